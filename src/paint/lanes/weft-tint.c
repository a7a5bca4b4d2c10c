#include "config.h"

#include "paint/lanes/weft-tint.h"

#include <math.h>

#include "util/weft-format.h"
#include "util/weft-parallel.h"

/* As categories: the shades count from 1, and the one after them is for no value. */
#define N_SHADES 8
#define SHADE_UNKNOWN (N_SHADES + 1)

/* The scale reaches this many standard deviations from the mean, so that a wild value in one short
 * call does not give all others the same colour. */
#define DEVIATIONS 2.5

/* Gives the quantity from each edge of a track to the next. */
typedef struct
{
  WeftMeter amount;
  WeftMeter per;
  double last_amount;
  double last_per;
  double scale;
} Gauge;

/* Of values, each weighted by how long it lasts. */
typedef struct
{
  double weight;
  double sum;
  double squares;
  double least;
  double greatest;
} Moments;

static Gauge
start_gauge (const WeftTint *tint, WeftLaneId lane, WeftTime time)
{
  const WeftSubject *subject = &tint->subject;
  WeftQuantity quantity = subject->quantity;
  Gauge self = {
    .amount = weft_meter_start (tint->samples.amount, lane, time),
    .per = weft_meter_start (tint->samples.per, lane, time),
    .scale = weft_quantity_get_scale (quantity, subject->trace, quantity.amount)
             / weft_quantity_get_scale (quantity, subject->trace, quantity.per),
  };

  self.last_amount = weft_meter_read (&self.amount, time);
  self.last_per = weft_meter_read (&self.per, time);

  return self;
}

/* The quantity since the last reading. */
static double
read_gauge (Gauge *self, WeftTime time)
{
  double amount = weft_meter_read (&self->amount, time), per = weft_meter_read (&self->per, time);
  double value = (amount - self->last_amount) / (per - self->last_per) * self->scale;

  self->last_amount = amount;
  self->last_per = per;

  return value;
}

static void
add_moments (const WeftTint *self, WeftLaneId id, Moments *moments)
{
  const WeftLane *lane = weft_trace_get_lane (self->subject.trace, id);
  const WeftTrack *track = lane->tracks;
  Gauge gauge = start_gauge (self, id, lane->range.begin);

  for (guint32 edge = 0; edge < track->n_edges; edge++)
    {
      double value = read_gauge (&gauge, track->times[edge]);
      double weight;

      if (edge == 0 || weft_track_get_name (track, edge - 1) == 0 || !isfinite (value))
        continue;
      weight = (double) (track->times[edge] - track->times[edge - 1]);
      *moments = (Moments){ moments->weight + weight, moments->sum + weight * value,
                            moments->squares + weight * value * value, MIN (moments->least, value),
                            MAX (moments->greatest, value) };
    }
}

static void
choose_scale (WeftTint *self)
{
  const WeftSubject *subject = &self->subject;
  Moments moments = { .least = HUGE_VAL, .greatest = -HUGE_VAL };
  double mean, reach;

  for (WeftLaneId id = 0; id < weft_trace_get_n_lanes (subject->trace); id++)
    {
      const WeftLane *lane = weft_trace_get_lane (subject->trace, id);

      if (lane->n_tracks > 0 && weft_criteria_accepts_lane (subject->filter, id)
          && weft_samples_cover (&self->samples, id))
        add_moments (self, id, &moments);
    }

  if (moments.weight > 0)
    {
      mean = moments.sum / moments.weight;
      reach = DEVIATIONS * sqrt (MAX (moments.squares / moments.weight - mean * mean, 0));
      self->least = MAX (moments.least, mean - reach);
      self->greatest = MIN (moments.greatest, mean + reach);
    }

  self->labels[0] = weft_quantity_dup_name (subject->quantity, subject->trace);
  self->labels[1] = weft_format_rounded (self->least);
  self->labels[2] = weft_format_rounded (self->greatest);
  for (guint is_dark = 0; is_dark < 2; is_dark++)
    {
      for (guint shade = 0; shade < N_SHADES; shade++)
        self->colours[is_dark][shade + 1] =
            weft_palette_get_heat (weft_palette_get (is_dark), shade / (N_SHADES - 1.0));
      self->colours[is_dark][SHADE_UNKNOWN] = weft_palette_get (is_dark)->border;
    }
}

static guint
get_shade (const WeftTint *self, double value)
{
  double fraction =
      self->greatest > self->least ? (value - self->least) / (self->greatest - self->least) : 0.5;

  return isfinite (value) ? 1 + (guint) CLAMP (fraction * N_SHADES, 0, N_SHADES - 1)
                          : SHADE_UNKNOWN;
}

static WeftTrack
tint_track (WeftTint *self, WeftLaneId id, guint32 series)
{
  const WeftSubject *subject = &self->subject;
  const WeftLane *lane = weft_trace_get_lane (subject->trace, id);
  WeftTrack track = lane->tracks[series];
  guint32 *words = weft_arena_array (self->arena, guint32, track.n_edges);
  g_autofree gboolean *is_shown = g_new0 (gboolean, (gsize) track.max_depth + 1);
  gboolean has_values = self->is_heat && weft_samples_cover (&self->samples, id);
  Gauge gauge =
      has_values && track.n_edges > 0 ? start_gauge (self, id, track.times[0]) : (Gauge){ 0 };

  for (guint32 edge = 0, depth = 0; edge < track.n_edges; edge++)
    {
      WeftNameId name = weft_track_get_name (&track, edge);
      gboolean enters = weft_track_enters (&track, edge);
      double value = has_values && edge + 1 < track.n_edges
                         ? read_gauge (&gauge, track.times[edge + 1])
                         : (double) NAN;

      depth = enters ? depth + 1 : depth - 1;
      if (enters)
        is_shown[depth] = weft_criteria_accepts_call (subject->filter, name,
                                                      (WeftRef){ WEFT_REF_SPAN, id, series, edge });
      if (self->is_heat)
        name = weft_name_id_get_index (name) << WEFT_CATEGORY_BITS | get_shade (self, value);
      words[edge] = weft_track_make_word (is_shown[depth] ? name : 0, enters);
    }

  track.words = words;
  weft_track_summarize (&track, self->arena);

  return track;
}

static WeftInstants
filter_instants (WeftTint *self, WeftLaneId id, const WeftInstants *all)
{
  WeftTime *times = weft_arena_array (self->arena, WeftTime, all->count);
  WeftNameId *names = weft_arena_array (self->arena, WeftNameId, all->count);
  WeftTime *problem_times = weft_arena_array (self->arena, WeftTime, all->n_problems);
  guint32 *problems = weft_arena_array (self->arena, guint32, all->n_problems);
  WeftInstants kept = { .categories = all->categories,
                        .times = times,
                        .names = { .data = names, .width = sizeof *names },
                        .problems = problems,
                        .problem_times = problem_times };

  for (guint32 row = 0; row < all->count; row++)
    {
      WeftNameId name = weft_column_get (&all->names, row);

      if (!weft_criteria_accepts_call (self->subject.filter, name,
                                       (WeftRef){ WEFT_REF_INSTANT, id, 0, row }))
        continue;
      if (weft_name_id_get_category (name) == WEFT_CATEGORY_PROBLEM)
        {
          problem_times[kept.n_problems] = all->times[row];
          problems[kept.n_problems++] = kept.count;
        }
      times[kept.count] = all->times[row];
      names[kept.count++] = name;
    }

  return kept;
}

static void
tint_lane (guint id, gpointer data)
{
  WeftTint *self = data;
  const WeftLane *lane = weft_trace_get_lane (self->subject.trace, id);
  WeftTintedLane *tinted = &self->lanes[id];
  WeftTrack *tracks;
  WeftTime *times;

  *tinted = (WeftTintedLane){ lane->tracks, lane->instants, lane->endpoints.times,
                              lane->endpoints.count };
  if (!weft_criteria_accepts_lane (self->subject.filter, id))
    {
      *tinted = (WeftTintedLane){ 0 };
      return;
    }

  tinted->tracks = tracks = weft_arena_array (self->arena, WeftTrack, lane->n_tracks);
  for (guint32 i = 0; i < lane->n_tracks; i++)
    tracks[i] = tint_track (self, id, i);
  if (self->subject.filter == NULL)
    return;

  tinted->instants = filter_instants (self, id, &lane->instants);
  tinted->endpoint_times = times = weft_arena_array (self->arena, WeftTime, lane->endpoints.count);
  tinted->n_endpoints = 0;
  for (guint32 row = 0; row < lane->endpoints.count; row++)
    if (weft_criteria_accepts_endpoint (self->subject.filter, (WeftEndpointRef){ id, row }))
      times[tinted->n_endpoints++] = lane->endpoints.times[row];
}

/**
 * weft_tint_new:
 *
 * Returns: (transfer full): any quantity but plain time gives the colours, as a rate if it is not
 *   yet a quotient
 */
WeftTint *
weft_tint_new (const WeftSubject *subject)
{
  WeftTint *self = g_atomic_rc_box_new0 (WeftTint);
  WeftQuantity *quantity = &self->subject.quantity;

  self->subject = *subject;
  g_object_ref (subject->trace);
  if (subject->filter != NULL)
    weft_criteria_ref (subject->filter);
  self->arena = weft_arena_new ();
  self->lanes = g_new (WeftTintedLane, weft_trace_get_n_lanes (subject->trace));
  self->is_heat = !weft_quantity_is_time (*quantity);

  if (self->is_heat)
    {
      quantity->per = quantity->per == WEFT_NONE ? WEFT_QUANTITY_TIME : quantity->per;
      self->samples = weft_samples_find (subject->trace, *quantity);
      choose_scale (self);
    }
  weft_parallel_for (weft_trace_get_n_lanes (subject->trace), tint_lane, self);

  return self;
}

WeftTint *
weft_tint_ref (WeftTint *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
weft_tint_finalize (gpointer data)
{
  WeftTint *self = data;

  weft_subject_clear (&self->subject);
  weft_arena_unref (self->arena);
  weft_samples_clear (&self->samples);
  g_free (self->lanes);
  for (gsize i = 0; i < G_N_ELEMENTS (self->labels); i++)
    g_free (self->labels[i]);
}

void
weft_tint_unref (WeftTint *self)
{
  g_atomic_rc_box_release_full (self, weft_tint_finalize);
}

/* By category, for a tint that is heat; likewise the next function. */
const WeftColour *
weft_tint_get_colours (const WeftTint *self, const WeftPalette *palette)
{
  return self->colours[palette->is_dark];
}

/**
 * weft_tint_list_legend:
 * @entries: (element-type WeftLegendEntry)
 */
void
weft_tint_list_legend (const WeftTint *self, const WeftPalette *palette, GArray *entries)
{
  g_array_append_vals (entries, &(WeftLegendEntry){ .label = self->labels[0] }, 1);
  g_array_append_vals (entries, &(WeftLegendEntry){ .label = self->labels[1] }, 1);
  for (guint shade = 1; shade <= N_SHADES; shade++)
    g_array_append_vals (entries,
                         &(WeftLegendEntry){ .colour = weft_tint_get_colours (self, palette)[shade],
                                             .label = shade == N_SHADES ? self->labels[2] : NULL },
                         1);
}
