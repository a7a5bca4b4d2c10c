#include "config.h"

#include "analysis/weft-clock-repair.h"

#include <glib/gi18n-lib.h>

#include "analysis/weft-clock-repair-private.h"
#include "util/weft-format.h"

static gboolean
is_of_messages (WeftTrace *trace, const WeftChannel *channel)
{
  return weft_catalog_get_scope (weft_trace_get_catalog (trace), channel->scope)->kind
         == WEFT_LINK_MESSAGE;
}

/* Whether anything but teams of threads ties the lane to others. */
static gboolean
has_constraints (WeftTrace *trace, WeftLaneId lane)
{
  const WeftEndpoints *endpoints = &weft_trace_get_lane (trace, lane)->endpoints;

  for (guint32 i = 0; i < endpoints->n_channels; i++)
    if (endpoints->channels[i].role != WEFT_ROLE_MEMBER
        || is_of_messages (trace, &endpoints->channels[i]))
      return TRUE;

  return FALSE;
}

/* What the links of a process say about its clocks. */
typedef struct
{
  WeftLaneId leader;  /* the lane that drifted most */
  WeftLaneId speaker; /* one that deals with other processes, or %WEFT_NONE */
  gboolean has_threads;
  gboolean needs_several_clocks;
} Process;

static void
study_lane (WeftTrace *trace, WeftLaneId lane, Process *process)
{
  const WeftEndpoints *endpoints = &weft_trace_get_lane (trace, lane)->endpoints;
  const WeftEndpointRef *partners = weft_trace_get_partners (trace, lane);
  WeftLaneId own = weft_trace_get_lane_info (trace, lane)->process;
  gboolean speaks = FALSE;

  for (guint32 row = 0; row < endpoints->count; row++)
    {
      const WeftChannel *channel = weft_endpoints_get_channel (endpoints, row);
      WeftEndpointRef other = partners[row];

      if (channel->role == WEFT_ROLE_MEMBER)
        speaks |= is_of_messages (trace, channel);
      else if (weft_partner_is_endpoint (other)
               && weft_trace_get_lane_info (trace, other.lane)->process != own)
        speaks = TRUE;
      else if (weft_partner_is_endpoint (other) && channel->role == WEFT_ROLE_RECEIVE)
        process->needs_several_clocks |=
            weft_trace_get_lane (trace, other.lane)->endpoints.times[other.row]
            > endpoints->times[row];
    }

  process->needs_several_clocks |= speaks && process->speaker != WEFT_NONE;
  if (speaks)
    process->speaker = lane;
}

/* Threads that agree among themselves keep time with the one that deals with other processes. Else
 * only a lane with no constraints of its own goes with another. */
static WeftLaneId
choose_clock (WeftTrace *trace, WeftLaneId lane, const Process *process)
{
  if (process->speaker != WEFT_NONE && !process->needs_several_clocks)
    return process->speaker;

  return has_constraints (trace, lane) ? lane : process->leader;
}

static void
make_clocks (WeftTrace *trace, const WeftTime *shifts, WeftKnots *knots, WeftClock *clocks)
{
  guint n_lanes = weft_trace_get_n_lanes (trace);
  g_autofree Process *processes = g_new0 (Process, n_lanes);
  gboolean has_drift = FALSE;

  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    {
      WeftLaneId first = weft_trace_get_lane_info (trace, lane)->process;

      has_drift |= knots[lane].recorded.length > 0;
      if (knots[lane].recorded.length == 0)
        _weft_knots_add (&knots[lane], 0, shifts[first]);
      if (lane == first)
        processes[first] = (Process){ lane, WEFT_NONE, FALSE, FALSE };
      else if (knots[lane].recorded.length > knots[processes[first].leader].recorded.length)
        processes[first].leader = lane;
      processes[first].has_threads |= lane != first;
    }

  for (WeftLaneId lane = 0; has_drift && lane < n_lanes; lane++)
    {
      WeftLaneId first = weft_trace_get_lane_info (trace, lane)->process;

      if (processes[first].has_threads)
        study_lane (trace, lane, &processes[first]);
    }

  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    {
      const WeftKnots *own = &knots[choose_clock (
          trace, lane, &processes[weft_trace_get_lane_info (trace, lane)->process])];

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
