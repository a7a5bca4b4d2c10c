/* Spans, instants, counter samples and markers. */

#include "config.h"

#include "describe/weft-describe-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/weft-navigate.h"
#include "util/weft-format.h"

static void
set_name (WeftDescription *self, WeftNameId id)
{
  const WeftName *name = weft_catalog_get_name (weft_trace_get_catalog (self->trace), id);

  self->name = id;
  self->title =
      g_strdup (name->text != 0 ? weft_trace_get_string (self->trace, name->text) : _ ("Unnamed"));
  self->subtitle = g_strdup (weft_trace_get_category_label (self->trace, name->category));
}

static void
add_definition (WeftDescription *self)
{
  const WeftName *name = weft_catalog_get_name (weft_trace_get_catalog (self->trace), self->name);
  const char *file = weft_trace_get_string (self->trace, name->source_file);

  weft_description_add_section (self, _ ("Definition"));
  if (name->source_file != 0)
    weft_description_take_fact (self, WEFT_FACT_SOURCE, _ ("Source"),
                                name->source_line != 0
                                    ? g_strdup_printf ("%s:%u", file, name->source_line)
                                    : g_strdup (file),
                                (WeftRef){ 0 });
  weft_description_add_properties (self, name->properties);
}

/* From @span outwards. */
static void
add_call_path (WeftDescription *self, WeftLaneId lane, guint32 series, guint32 span)
{
  const WeftTrack *track;
  guint32 depth;

  if (span == WEFT_NONE)
    return;

  track = &weft_trace_get_lane (self->trace, lane)->tracks[series];
  depth = weft_track_get_depth (track, span);
  weft_description_add_section (self, _ ("Call path"));

  for (guint i = 0; span != WEFT_NONE && i < WEFT_DESCRIPTION_MAX_LINKS; i++)
    {
      const char *name = weft_catalog_get_name_text (weft_trace_get_catalog (self->trace),
                                                     weft_track_get_name (track, span));

      weft_description_take_link (self, i == 0 ? _ ("Parent") : _ ("inside"), g_strdup (name),
                                  (WeftRef){ WEFT_REF_SPAN, lane, series, span });
      span = weft_track_find_parent (track, span);
    }
  weft_description_add_remainder (self, depth);
}

void
_weft_describe_span (WeftDescription *self, WeftRef ref)
{
  const WeftLane *lane = weft_trace_get_lane (self->trace, ref.owner);
  const WeftTrack *track = &lane->tracks[ref.series];
  guint32 end = weft_track_find_end (track, ref.index);
  WeftTime recorded = track->times[end] - track->times[ref.index];
  WeftRange drawn = weft_trace_get_range (self->trace, ref);
  double stretch = recorded == 0 ? 1 : (double) (drawn.end - drawn.begin) / recorded;
  guint32 first_endpoint, end_endpoint;

  set_name (self, weft_track_get_name (track, ref.index));
  self->summary = weft_trace_format_duration (self->trace, drawn.end - drawn.begin);

  weft_description_add_lane (self, _ ("Lane"), ref.owner);
  weft_description_add_time (self, _ ("Begins"), ref.owner, track->times[ref.index]);
  weft_description_add_time (self, _ ("Ends"), ref.owner, track->times[end]);
  weft_description_add (self, _ ("Duration"), self->summary);
  if (recorded != drawn.end - drawn.begin)
    weft_description_take (self, _ ("as recorded"),
                           weft_trace_format_duration (self->trace, recorded));
  weft_description_take (
      self, _ ("Self time"),
      weft_trace_format_duration (self->trace,
                                  round (stretch * weft_track_get_self_time (track, ref.index))));

  weft_description_add_section (self, _ ("Attributes"));
  weft_description_add_event_properties (self, ref.owner,
                                         weft_column_get (&track->properties, ref.index));
  weft_description_add_event_properties (self, ref.owner,
                                         weft_column_get (&track->properties, end));

  if (weft_trace_find_own_endpoints (self->trace, ref, &first_endpoint, &end_endpoint))
    _weft_description_add_endpoints (self, ref.owner, first_endpoint, end_endpoint);

  add_call_path (self, ref.owner, ref.series, weft_track_find_parent (track, ref.index));
  add_definition (self);
}

void
_weft_describe_instant (WeftDescription *self, WeftRef ref)
{
  const WeftLane *lane = weft_trace_get_lane (self->trace, ref.owner);
  WeftTime time = lane->instants.times[ref.index];
  guint32 first_endpoint, end_endpoint;

  set_name (self, weft_column_get (&lane->instants.names, ref.index));
  self->summary =
      weft_trace_format_time (self->trace, weft_trace_get_range (self->trace, ref).begin);

  weft_description_add_lane (self, _ ("Lane"), ref.owner);
  weft_description_add_time (self, _ ("At"), ref.owner, time);
  weft_description_add_event_properties (self, ref.owner,
                                         weft_column_get (&lane->instants.properties, ref.index));

  if (weft_trace_find_own_endpoints (self->trace, ref, &first_endpoint, &end_endpoint))
    _weft_description_add_endpoints (self, ref.owner, first_endpoint, end_endpoint);

  if (lane->n_tracks > 0)
    add_call_path (self, ref.owner, 0, weft_track_find_at (&lane->tracks[0], time));
  add_definition (self);
}

/* The innermost span at the middle stands for what was going on. */
void
_weft_describe_computation (WeftDescription *self, WeftRef ref)
{
  const WeftLane *lane = weft_trace_get_lane (self->trace, ref.owner);
  WeftRange recorded = weft_lane_get_computation (lane, ref.index);
  WeftRange drawn = weft_trace_get_range (self->trace, ref);

  self->title = g_strdup (_ ("Computation"));
  self->subtitle = g_strdup (_ ("Between communication events"));
  self->summary = weft_trace_format_duration (self->trace, drawn.end - drawn.begin);

  weft_description_add_lane (self, _ ("Lane"), ref.owner);
  weft_description_add_time (self, _ ("Begins"), ref.owner, recorded.begin);
  weft_description_add_time (self, _ ("Ends"), ref.owner, recorded.end);
  weft_description_add (self, _ ("Duration"), self->summary);

  _weft_description_add_endpoints (self, ref.owner, MAX (ref.index, 1) - 1, ref.index + 1);
  if (lane->n_tracks > 0)
    add_call_path (self, ref.owner, 0,
                   weft_track_find_at (&lane->tracks[0],
                                       recorded.begin + (recorded.end - recorded.begin) / 2));
}

void
_weft_describe_sample (WeftDescription *self, WeftRef ref)
{
  const WeftSeries *series = &weft_trace_get_lane (self->trace, ref.owner)->series[ref.series];
  const WeftCounter *counter =
      weft_catalog_get_counter (weft_trace_get_catalog (self->trace), series->counter);
  const char *unit = weft_trace_get_string (self->trace, counter->unit);
  guint64 ticks_per_second = weft_trace_get_ticks_per_second (self->trace);
  double rate = weft_series_get_level (series, ref.index) * ticks_per_second;
  g_autofree char *value = weft_format_number (series->values[ref.index]);

  self->title = g_strdup (weft_trace_get_string (self->trace, counter->name));
  self->subtitle =
      g_strdup (series->mode == WEFT_COUNTER_ACCUMULATED ? _ ("Running total, drawn as its rate")
                                                         : _ ("Counter"));
  self->summary = g_strchomp (g_strconcat (value, " ", unit, NULL));

  weft_description_add_lane (self, _ ("Lane"), ref.owner);
  weft_description_add_time (self, _ ("At"), ref.owner, series->times[ref.index]);
  weft_description_add (self, _ ("Value"), self->summary);

  if (series->mode == WEFT_COUNTER_ACCUMULATED && ticks_per_second != WEFT_AXIS_ORDER
      && isfinite (rate))
    {
      g_autofree char *number = weft_format_number (rate);

      weft_description_take (self, _ ("Rate to the next"),
                             g_strdup_printf ("%s %s/s", number, unit));
    }

  weft_description_take (self, _ ("Samples"), weft_format_count (series->count));
  weft_description_add_event_properties (self, ref.owner,
                                         weft_column_get (&series->properties, ref.index));
  weft_description_add_section (self, _ ("Definition"));
  weft_description_add_properties (self, counter->properties);
}

void
_weft_describe_marker (WeftDescription *self, WeftRef ref)
{
  guint count;
  const WeftMarker *marker = &weft_trace_get_markers (self->trace, &count)[ref.index];

  set_name (self, marker->name);
  g_free (self->subtitle);
  self->subtitle = g_strdup (_ ("Marker"));

  if (marker->lane != WEFT_NONE)
    weft_description_add_lane (self, _ ("Lane"), marker->lane);
  weft_description_add_time (self, _ ("At"), marker->lane, marker->range.begin);
  if (marker->range.end > marker->range.begin)
    weft_description_take (
        self, _ ("Duration"),
        weft_trace_format_duration (self->trace, marker->range.end - marker->range.begin));
  weft_description_add_properties (self, marker->properties);
  add_definition (self);
}
