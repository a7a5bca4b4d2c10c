/* Where no constant shift will do, a clock is put forward each time that an event would come before
 * its cause, and by no more than that. The time is added to the wait that the event ends, so the
 * computation keeps its durations. */

#include "config.h"

#include "analysis/weft-clock-repair-private.h"

/* A further pass is needed only where events share a tick. */
#define MOST_PASSES 64

typedef struct
{
  const WeftCauses *causes;
  WeftTime *first_offsets; /* by lane, before its first endpoint */
  WeftTime **offsets;      /* by lane and endpoint; they never decrease */
  gboolean needs_another_pass;
} Drift;

static WeftTime
get_offset_before (const Drift *self, WeftLaneId lane, guint32 row)
{
  return row == 0 ? self->first_offsets[lane] : self->offsets[lane][row - 1];
}

static WeftTime
offer (WeftEndpointRef endpoint, gboolean is_member, gpointer data)
{
  const Drift *self = data;
  const WeftEndpoints *endpoints = self->causes->lanes[endpoint.lane].endpoints;
  WeftTime start = weft_endpoints_get_start (endpoints, endpoint.row);
  guint32 entry = is_member ? weft_causes_get_entry (self->causes, endpoint) : endpoint.row;

  /* An entry before other endpoints may lie in the stretch that the next of them ends. */
  if (start >= endpoints->times[entry] || entry < endpoint.row)
    return start
           + MAX (self->offsets[endpoint.lane][entry],
                  get_offset_before (self, endpoint.lane, entry));

  return start + get_offset_before (self, endpoint.lane, entry);
}

static void
visit (WeftEndpointRef endpoint, WeftTime cause, gpointer data)
{
  Drift *self = data;
  const WeftCausalLane *lane = &self->causes->lanes[endpoint.lane];
  const WeftTime *times = lane->endpoints->times;
  WeftTime *offsets = self->offsets[endpoint.lane];
  guint32 row = endpoint.row;
  WeftTime offset = MAX (offsets[row], get_offset_before (self, endpoint.lane, row));

  if (cause > times[row] + offset)
    {
      offset = MIN (cause - times[row], WEFT_TIME_LIMIT);
      self->needs_another_pass |=
          lane->n_early_entries > 0
          || (lane->partners[row].lane == WEFT_PARTNER_COLLECTIVE
              && weft_endpoints_get_start (lane->endpoints, row) == times[row]);
    }
  offsets[row] = offset;

  if (row + 1 < lane->count && times[row + 1] == times[row])
    return;

  /* One recorded tick is one drawn time, so the last endpoint of a tick takes the others along. */
  for (; row > 0 && times[row - 1] == times[row]; row--)
    {
      self->needs_another_pass |= offsets[row - 1] < offset;
      offsets[row - 1] = offset;
    }
}

/* The last moment before an endpoint at which anything else happened in its lane. */
static WeftTime
find_start_of_wait (const WeftLane *lane, guint32 row)
{
  const WeftEndpoints *endpoints = &lane->endpoints;
  WeftTime time = endpoints->times[row];
  WeftTime start = row > 0 ? endpoints->times[row - 1] : lane->range.begin;
  guint32 n_edges = weft_column_get (&endpoints->edges, row);

  if (weft_endpoints_get_start (endpoints, row) < time)
    start = MAX (start, weft_endpoints_get_start (endpoints, row));
  if (n_edges > 0)
    start = MAX (start, lane->tracks[0].times[n_edges - 1]);

  return MIN (start, time - 1);
}

static void
place_knots (const Drift *self, WeftLaneId id, WeftKnots *knots)
{
  const WeftLane *lane = weft_trace_get_lane (self->causes->trace, id);

  for (guint32 row = 0; row < lane->endpoints.count; row++)
    {
      WeftTime before = get_offset_before (self, id, row);
      WeftTime start;

      if (self->offsets[id][row] == before)
        continue;

      start = find_start_of_wait (lane, row);
      if (knots->recorded.length == 0 || weft_vector_last (&knots->recorded, WeftTime) < start)
        _weft_knots_add (knots, start, start + before);
      _weft_knots_add (knots, lane->endpoints.times[row],
                       lane->endpoints.times[row] + self->offsets[id][row]);
    }
}

/**
 * _weft_correct_drift:
 * @knots: (out caller-allocates): for each lane; left empty if its shift is enough
 */
WeftCycles
_weft_correct_drift (const WeftCauses *causes, const WeftTime *shifts, WeftKnots *knots)
{
  g_autoptr (WeftArena) arena = weft_arena_new ();
  Drift self = { causes, weft_arena_array (arena, WeftTime, causes->n_lanes),
                 weft_arena_array (arena, WeftTime *, causes->n_lanes), TRUE };
  WeftCycles cycles = { 0 };

  for (WeftLaneId lane = 0; lane < causes->n_lanes; lane++)
    {
      self.first_offsets[lane] = shifts[weft_trace_get_lane_info (causes->trace, lane)->process];
      self.offsets[lane] = weft_arena_array (arena, WeftTime, causes->lanes[lane].count);
      for (guint32 row = 0; row < causes->lanes[lane].count; row++)
        self.offsets[lane][row] = self.first_offsets[lane];
    }

  for (guint pass = 0; self.needs_another_pass && pass < MOST_PASSES; pass++)
    {
      self.needs_another_pass = FALSE;
      cycles = weft_sweep_run (
          &(WeftSweep){ .offer = offer, .visit = visit, .user_data = &self, .skips_teams = TRUE },
          causes);
    }

  for (WeftLaneId lane = 0; lane < causes->n_lanes; lane++)
    place_knots (&self, lane, &knots[lane]);

  return cycles;
}
