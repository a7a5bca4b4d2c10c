/* The trace, its groups and its lanes. */

#include "config.h"

#include "describe/weft-describe-private.h"

#include <glib/gi18n-lib.h>

#include "loading/weft-registry.h"
#include "util/weft-format.h"

/* A count of 0 is left out. */
void
_weft_description_add_count (WeftDescription *self, const char *key, guint64 count)
{
  if (count > 0)
    weft_description_take (self, key, weft_format_count (count));
}

static void
add_diagnostics (WeftDescription *self)
{
  guint count;
  const WeftDiagnostic *diagnostics = weft_trace_get_diagnostics (self->trace, &count);

  weft_description_add_section (self, _ ("Diagnostics"));
  for (guint i = 0; i < count; i++)
    weft_description_take_fact (
        self, diagnostics[i].severity == WEFT_SEVERITY_NOTE ? WEFT_FACT_VALUE : WEFT_FACT_PROBLEM,
        "", g_strdup (weft_trace_get_string (self->trace, diagnostics[i].message)), (WeftRef){ 0 });
}

void
_weft_describe_trace (WeftDescription *self, WeftRef ref)
{
  const WeftCounts *counts = weft_trace_get_counts (self->trace);
  const WeftLoader *loader = weft_registry_find (weft_trace_get_format (self->trace));
  guint64 ticks_per_second = weft_trace_get_ticks_per_second (self->trace);
  guint n_metadata;
  const WeftProperty *metadata = weft_trace_get_metadata (self->trace, &n_metadata);

  self->title = g_strdup (weft_trace_get_title (self->trace));
  self->subtitle = loader != NULL ? g_strdup (_ (loader->title)) : NULL;

  if (!weft_trace_is_complete (self->trace))
    weft_description_take_fact (self, WEFT_FACT_PROBLEM, "",
                                g_strdup (_ ("Part of the input is missing or damaged")), ref);

  if (ticks_per_second == WEFT_AXIS_ORDER)
    {
      weft_description_add (self, _ ("Axis"), _ ("Order of events; the input has no clock"));
    }
  else if (weft_trace_get_n_lanes (self->trace) > 0)
    {
      weft_description_take (
          self, _ ("Duration"),
          weft_trace_format_duration (self->trace, weft_trace_get_duration (self->trace)));
      weft_description_take (self, _ ("Clock tick"), weft_trace_format_duration (self->trace, 1));
    }

  _weft_description_add_count (self, _ ("Records"), counts->records);
  _weft_description_add_count (self, _ ("Lanes"), weft_trace_get_n_lanes (self->trace));
  _weft_description_add_count (self, _ ("Spans"), counts->spans);
  _weft_description_add_count (self, _ ("Instants"), counts->instants);
  _weft_description_add_count (self, _ ("Counter samples"), counts->samples);
  _weft_description_add_count (self, _ ("Messages"), counts->messages);
  _weft_description_add_count (self, _ ("Recorded backwards"), counts->backward_messages);
  _weft_description_add_count (self, _ ("Other links"), counts->links - counts->messages);
  _weft_description_add_count (self, _ ("Collectives"), counts->collectives);
  _weft_description_add_count (self, _ ("Groups"),
                               weft_graph_set_get_n_groups (weft_trace_get_graphs (self->trace)));
  _weft_description_add_count (self, _ ("Graphs"),
                               weft_graph_set_get_n_graphs (weft_trace_get_graphs (self->trace)));
  _weft_description_add_count (self, _ ("Nodes"),
                               weft_graph_set_get_n_nodes (weft_trace_get_graphs (self->trace)));
  _weft_description_add_count (self, _ ("Edges"),
                               weft_graph_set_get_n_edges (weft_trace_get_graphs (self->trace)));

  add_diagnostics (self);

  weft_description_add_section (self, _ ("Metadata"));
  for (guint i = 0; i < n_metadata; i++)
    weft_description_add_property (self, &metadata[i]);
}

static void
add_ancestors (WeftDescription *self, WeftLaneGroupId group)
{
  weft_description_add_section (self, _ ("Part of"));

  for (guint i = 0; group != WEFT_NONE && i < WEFT_DESCRIPTION_MAX_LINKS; i++)
    {
      const WeftLaneGroup *info = weft_trace_get_lane_group (self->trace, group);

      weft_description_take_link (self, "",
                                  g_strdup (weft_trace_get_string (self->trace, info->name)),
                                  (WeftRef){ .kind = WEFT_REF_LANE_GROUP, .index = group });
      group = info->parent;
    }
}

void
_weft_describe_lane_group (WeftDescription *self, WeftRef ref)
{
  const WeftLaneGroup *group = weft_trace_get_lane_group (self->trace, ref.index);

  self->title = g_strdup (weft_trace_get_string (self->trace, group->name));
  self->subtitle =
      g_strdup (group->kind == WEFT_LANE_GROUP_PROCESS ? _ ("Process") : _ ("Group of lanes"));
  weft_description_add_properties (self, group->properties);
  add_ancestors (self, group->parent);
}

static void
add_shares (WeftDescription *self, const WeftTrack *track)
{
  WeftTime total = 0;
  WeftShares shares;

  weft_track_sum_before (track, track->times[track->n_edges - 1], &shares);
  WEFT_FOREACH_CATEGORY (category, track->categories)
    total += shares.of[category];

  weft_description_add_section (self, _ ("By category"));
  WEFT_FOREACH_CATEGORY (category, total > 0 ? track->categories : 0)
    {
      g_autofree char *duration = weft_trace_format_duration (self->trace, shares.of[category]);

      weft_description_take (
          self, weft_trace_get_category_label (self->trace, category),
          g_strdup_printf ("%s (%.1f %%)", duration, 100.0 * shares.of[category] / total));
    }
}

void
_weft_describe_lane (WeftDescription *self, WeftRef ref)
{
  const WeftLaneInfo *info = weft_trace_get_lane_info (self->trace, ref.owner);
  const WeftLane *lane = weft_trace_get_lane (self->trace, ref.owner);
  guint64 n_spans = 0;

  self->title = weft_trace_dup_lane_label (self->trace, ref.owner);
  self->subtitle = g_strdup_printf (_ ("Lane %u"), ref.owner);

  weft_description_add (self, _ ("Name"), weft_trace_get_string (self->trace, info->name));
  if (info->rank != WEFT_NONE)
    weft_description_take (self, _ ("Rank"), g_strdup_printf ("%u", info->rank));
  if (lane->has_events)
    {
      weft_description_add_time (self, _ ("First event"), ref.owner, lane->range.begin);
      weft_description_add_time (self, _ ("Last event"), ref.owner, lane->range.end);
    }

  for (guint32 i = 0; i < lane->n_tracks; i++)
    n_spans += lane->tracks[i].n_edges / 2;
  _weft_description_add_count (self, _ ("Records"), lane->n_records);
  _weft_description_add_count (self, _ ("Spans"), n_spans);
  _weft_description_add_count (self, _ ("Instants"), lane->instants.count);
  _weft_description_add_count (self, _ ("Communication events"), lane->endpoints.count);
  _weft_description_add_count (self, _ ("Counters"), lane->n_series);
  weft_description_add_properties (self, info->properties);

  if (lane->n_tracks > 0)
    add_shares (self, &lane->tracks[0]);
  add_ancestors (self, info->group);
}
