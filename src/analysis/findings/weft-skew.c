/* A clock that is ahead breaks no causality as long as messages only flow towards it, as in a
 * pipeline, so repair leaves it alone. But it hides late senders: every message seems to have been
 * sent long before the call that blocked on it returned. Such a clock is put back. */

#include "config.h"

#include "analysis/findings/weft-skew.h"

#include <glib/gi18n-lib.h>

#include "model/weft-navigate.h"
#include "util/weft-arena.h"
#include "util/weft-id-map.h"

/* A call of this length has blocked, and a message that was waited for takes less to arrive. */
#define LONG_SECONDS 0.001

/* Shifts that do not settle chase a latency that is real, around a cycle. */
#define MOST_ROUNDS 32

typedef struct
{
  WeftLaneId sender;
  WeftTime latency; /* the least */
} Route;

typedef struct
{
  WeftVector routes;
  WeftIdMap by_sender;
  gboolean has_blocked;
  gboolean is_tied; /* by a collective that would have shown its skew */
  WeftTime shift;
} Process;

typedef struct
{
  WeftTrace *trace;
  Process *processes; /* by their first lanes */
  WeftTime long_time;
} Survey;

static WeftLaneId
get_process (const Survey *self, WeftLaneId lane)
{
  return weft_trace_get_lane_info (self->trace, lane)->process;
}

static WeftRange
get_operation (const Survey *self, WeftEndpointRef endpoint)
{
  const WeftClock *clock = weft_trace_get_clock (self->trace, endpoint.lane);
  WeftRange range =
      weft_lane_get_operation (weft_trace_get_lane (self->trace, endpoint.lane), endpoint.row);

  return (WeftRange){ weft_clock_to_drawn (clock, range.begin),
                      weft_clock_to_drawn (clock, range.end) };
}

/* A send that blocked was taken at its end, and not at its beginning. A member of a collective may
 * have blocked on somebody else. */
static void
add_route (const Survey *self, WeftEndpointRef from, WeftEndpointRef to)
{
  Process *process = &self->processes[get_process (self, to.lane)];
  Route route = { get_process (self, from.lane), 0 };
  WeftRange send = get_operation (self, from), receive = get_operation (self, to);
  guint32 known = weft_id_map_lookup (&process->by_sender, route.sender);

  if (process == &self->processes[route.sender])
    return;

  route.latency = weft_trace_get_endpoint_time (self->trace, to) - send.end;
  process->has_blocked |= receive.end - receive.begin >= self->long_time
                          || (send.end - send.begin >= self->long_time
                              && weft_trace_find_collective (self->trace, from) == WEFT_NONE);

  if (known == WEFT_ID_MAP_MISSING)
    {
      weft_id_map_insert (&process->by_sender, route.sender, process->routes.length);
      *weft_vector_push (&process->routes, Route) = route;
    }
  else if (route.latency < weft_vector_index (&process->routes, Route, known).latency)
    {
      weft_vector_index (&process->routes, Route, known) = route;
    }
}

static void
survey_collective (const Survey *self, guint32 id)
{
  WeftCollective collective = weft_trace_get_collective (self->trace, id);

  for (guint32 i = 0; collective.n_members > 1 && i < collective.n_members; i++)
    {
      WeftEndpointRef member = collective.members[i];

      if (collective.pattern == WEFT_PATTERN_ONE_TO_ALL)
        add_route (self, collective.members[collective.root], member);
      else if (collective.pattern == WEFT_PATTERN_ALL_TO_ONE)
        add_route (self, member, collective.members[collective.root]);
      else if (collective.pattern == WEFT_PATTERN_SCAN)
        for (guint32 k = i - MIN (i, MOST_ROUNDS); k < i; k++)
          add_route (self, collective.members[k], member);
      else if (collective.pattern == WEFT_PATTERN_ALL_TO_ALL)
        self->processes[get_process (self, member.lane)].is_tied = TRUE;
    }
}

static void
survey_lane (const Survey *self, WeftLaneId lane)
{
  const WeftEndpoints *endpoints = &weft_trace_get_lane (self->trace, lane)->endpoints;
  const WeftEndpointRef *partners = weft_trace_get_partners (self->trace, lane);

  if (self->processes[get_process (self, lane)].is_tied
      || weft_trace_get_lane_info (self->trace, lane)->rank == WEFT_NONE)
    return;

  for (guint32 row = 0; row < endpoints->count; row++)
    if (weft_partner_is_endpoint (partners[row])
        && weft_endpoints_get_channel (endpoints, row)->role == WEFT_ROLE_RECEIVE)
      add_route (self, partners[row], (WeftEndpointRef){ lane, row });
}

static gboolean
put_back (const Survey *self, Process *process)
{
  WeftTime least = G_MAXINT64;

  if (process->is_tied || !process->has_blocked)
    return FALSE;

  for (gsize i = 0; i < process->routes.length; i++)
    {
      const Route *route = &weft_vector_index (&process->routes, Route, i);

      least = MIN (least, route->latency + process->shift - self->processes[route->sender].shift);
    }
  if (least < self->long_time)
    return FALSE;

  process->shift = MAX (process->shift - least, -WEFT_TIME_LIMIT);

  return TRUE;
}

/* Returns whether there are shifts, and they have settled. */
static gboolean
find_shifts (const Survey *self, guint n_lanes)
{
  for (guint round = 0; round < MOST_ROUNDS; round++)
    {
      gboolean has_moved = FALSE;

      for (guint i = 0; i < n_lanes; i++)
        has_moved |= put_back (self, &self->processes[round % 2 == 0 ? i : n_lanes - 1 - i]);
      if (!has_moved)
        return round > 0;
    }

  return FALSE;
}

static WeftTrace *
dup_shifted (const Survey *self, guint n_lanes)
{
  g_autoptr (WeftArena) arena = weft_arena_new ();
  WeftClock *clocks = weft_arena_array (arena, WeftClock, n_lanes);

  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    {
      const WeftClock *clock = weft_trace_get_clock (self->trace, lane);
      WeftTime *drawn = weft_arena_array (arena, WeftTime, clock->n_knots);

      for (guint32 i = 0; i < clock->n_knots; i++)
        drawn[i] = clock->drawn[i] + self->processes[get_process (self, lane)].shift;
      clocks[lane] = (WeftClock){ clock->n_knots, clock->recorded, drawn };
    }

  return weft_trace_dup_with_clocks (weft_trace_get_recorded (self->trace), clocks,
                                     _ ("Clocks that were ahead were put back"));
}

/**
 * weft_remove_skew:
 * @trace: with consistent clocks
 *
 * Returns: (transfer full): @trace itself, or one whose drawn time may begin before 0
 */
WeftTrace *
weft_remove_skew (WeftTrace *trace)
{
  guint n_lanes = weft_trace_get_n_lanes (trace);
  g_autofree Process *processes = g_new0 (Process, n_lanes);
  Survey self = { trace, processes,
                  MAX (LONG_SECONDS * weft_trace_get_ticks_per_second (trace), 1) };
  WeftTrace *result;

  for (guint32 id = 0; id < weft_trace_get_n_collectives (trace); id++)
    survey_collective (&self, id);
  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    survey_lane (&self, lane);
  result = find_shifts (&self, n_lanes) ? dup_shifted (&self, n_lanes) : g_object_ref (trace);

  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    {
      weft_vector_clear (&processes[lane].routes);
      weft_id_map_clear (&processes[lane].by_sender);
    }

  return result;
}

/* From the drawn time of a lane in one trace to that in the same trace with other clocks. */
WeftRange
weft_convert_range (WeftTrace *from, WeftTrace *to, WeftLaneId lane, WeftRange range)
{
  const WeftClock *old = weft_trace_get_clock (from, lane);
  const WeftClock *new = weft_trace_get_clock (to, lane);

  return (WeftRange){ weft_clock_to_drawn (new, weft_clock_to_recorded (old, range.begin)),
                      weft_clock_to_drawn (new, weft_clock_to_recorded (old, range.end)) };
}
