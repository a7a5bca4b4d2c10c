#include "config.h"

#include "analysis/weft-clock-repair.h"

#include <glib/gi18n-lib.h>

#include "analysis/weft-clock-repair-private.h"
#include "util/weft-format.h"

/* Whether anything but teams of threads ties the lane to others. */
static gboolean
has_constraints (WeftTrace *trace, WeftLaneId lane)
{
  const WeftEndpoints *endpoints = &weft_trace_get_lane (trace, lane)->endpoints;

  for (guint32 i = 0; i < endpoints->n_channels; i++)
    if (endpoints->channels[i].role != WEFT_ROLE_MEMBER
        || weft_catalog_get_scope (weft_trace_get_catalog (trace), endpoints->channels[i].scope)
                   ->kind
               == WEFT_LINK_MESSAGE)
      return TRUE;

  return FALSE;
}

/* A lane with no constraints of its own keeps time with the lane of its process that drifted most.
 */
static void
make_clocks (WeftTrace *trace, const WeftTime *shifts, WeftKnots *knots, WeftClock *clocks)
{
  guint n_lanes = weft_trace_get_n_lanes (trace);
  g_autofree WeftLaneId *leaders = g_new (WeftLaneId, n_lanes);

  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    {
      WeftLaneId process = weft_trace_get_lane_info (trace, lane)->process;

      if (knots[lane].recorded.length == 0)
        _weft_knots_add (&knots[lane], 0, shifts[process]);
      if (lane == process || knots[lane].recorded.length > knots[leaders[process]].recorded.length)
        leaders[process] = lane;
    }

  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    {
      const WeftKnots *own = &knots[has_constraints (trace, lane)
                                        ? lane
                                        : leaders[weft_trace_get_lane_info (trace, lane)->process]];

      clocks[lane] = (WeftClock){ own->recorded.length, own->recorded.data, own->drawn.data };
    }
}

static void
move_start_to_zero (WeftTrace *trace, WeftKnots *knots, const WeftClock *clocks)
{
  WeftTime start = G_MAXINT64;

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    if (weft_trace_get_lane (trace, lane)->has_events)
      start = MIN (start, weft_clock_to_drawn (&clocks[lane],
                                               weft_trace_get_lane (trace, lane)->range.begin));

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    for (gsize i = 0; i < knots[lane].drawn.length; i++)
      weft_vector_index (&knots[lane].drawn, WeftTime, i) -= start;
}

static char *
dup_note (WeftTrace *trace, const WeftClock *clocks, WeftCycles cycles)
{
  WeftRange shifts = { G_MAXINT64, G_MININT64 };
  WeftTime most_drift = 0;
  g_autofree char *shift = NULL;
  g_autofree char *drift = NULL;
  GString *note = g_string_new (NULL);

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    {
      const WeftClock *clock = &clocks[lane];
      WeftTime first = clock->drawn[0] - clock->recorded[0];

      if (!weft_trace_get_lane (trace, lane)->has_events)
        continue;

      shifts = (WeftRange){ MIN (shifts.begin, first), MAX (shifts.end, first) };
      most_drift = MAX (most_drift, clock->drawn[clock->n_knots - 1]
                                        - clock->recorded[clock->n_knots - 1] - first);
    }

  shift = weft_format_duration (weft_trace_to_nanoseconds (trace, shifts.end - shifts.begin));
  drift = weft_format_duration (weft_trace_to_nanoseconds (trace, most_drift));

  if (most_drift == 0)
    g_string_printf (note, _ ("The clocks broke causality, and were shifted by up to %s"), shift);
  else
    g_string_printf (note,
                     _ ("The clocks broke causality, and were shifted by up to %s and corrected "
                        "for up to %s of drift"),
                     shift, drift);
  if (cycles.count > 0)
    g_string_append_printf (
        note, _ (". No clock can order the events on a cycle of causes; the first is in lane %u"),
        cycles.first.lane);

  return g_string_free (note, FALSE);
}

/**
 * weft_repair_clocks:
 * @trace: with its clocks as recorded
 *
 * Makes every event come after its causes, and keeps the order within each lane.
 *
 * Returns: (transfer full): @trace itself if it is consistent, or else a repaired one
 */
WeftTrace *
weft_repair_clocks (WeftTrace *trace)
{
  guint n_lanes = weft_trace_get_n_lanes (trace);
  g_autofree WeftTime *shifts = g_new0 (WeftTime, n_lanes);
  g_autofree WeftKnots *knots = g_new0 (WeftKnots, n_lanes);
  g_autofree WeftClock *clocks = g_new0 (WeftClock, n_lanes);
  g_autoptr (WeftCauses) causes = NULL;
  g_autofree char *note = NULL;
  WeftCycles cycles = { 0 };
  WeftShiftsResult result;
  WeftTrace *repaired;

  if (weft_trace_get_ticks_per_second (trace) == WEFT_AXIS_ORDER
      || weft_trace_get_counts (trace)->endpoints == 0)
    return g_object_ref (trace);

  causes = weft_causes_new (trace);
  result = _weft_find_shifts (causes, shifts);
  if (result == WEFT_SHIFTS_NEEDLESS)
    return g_object_ref (trace);
  if (result == WEFT_SHIFTS_TOO_RIGID)
    cycles = _weft_correct_drift (causes, shifts, knots);

  make_clocks (trace, shifts, knots, clocks);
  move_start_to_zero (trace, knots, clocks);
  note = dup_note (trace, clocks, cycles);
  repaired = weft_trace_dup_with_clocks (trace, clocks, note);

  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    {
      weft_vector_clear (&knots[lane].recorded);
      weft_vector_clear (&knots[lane].drawn);
    }

  return repaired;
}
