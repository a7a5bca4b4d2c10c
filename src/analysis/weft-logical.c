#include "config.h"

#include "analysis/weft-logical.h"

#include <glib/gi18n-lib.h>

#include "model/weft-navigate.h"
#include "util/weft-error.h"
#include "util/weft-format.h"
#include "util/weft-parallel.h"

static gsize
get_cell (guint32 step, WeftPart part)
{
  return (gsize) step * WEFT_N_PARTS + part;
}

static WeftTime
get_end (const WeftLogical *self, WeftEndpointRef endpoint, WeftPart part)
{
  WeftRange operation = weft_lane_get_operation (
      weft_trace_get_lane (self->causes->trace, endpoint.lane), endpoint.row);

  return weft_clock_to_drawn (self->causes->lanes[endpoint.lane].clock,
                              part == WEFT_PART_OPERATION ? operation.end : operation.begin);
}

static WeftTime
get_lateness (const WeftLogical *self, WeftEndpointRef endpoint, WeftPart part)
{
  WeftTime earliest = self->earliest_ends[get_cell (
      self->steps[WEFT_STEPS_ALIGNED]->of[endpoint.lane][endpoint.row], part)];
  WeftTime end = get_end (self, endpoint, part);

  return end > earliest ? end - earliest : 0;
}

/* In a pipeline each step has one event, which would never be late. So a step is also held against
 * the lanes that had got further: to a later step of its stage, or to the start of the next. */
static void
find_earliest_ends (WeftLogical *self)
{
  const WeftSteps *steps = self->steps[WEFT_STEPS_ALIGNED];
  gsize n_cells = get_cell (steps->count + 2, 0);
  WeftTime *earliest = self->earliest_ends = g_new (WeftTime, n_cells);

  for (gsize cell = 0; cell < n_cells; cell++)
    earliest[cell] = G_MAXINT64;

  for (WeftLaneId id = 0; id < self->causes->n_lanes; id++)
    {
      const WeftLane *lane = weft_trace_get_lane (self->causes->trace, id);
      const WeftClock *clock = self->causes->lanes[id].clock;

      for (guint32 row = 0; row < lane->endpoints.count; row++)
        {
          WeftTime *cells = &earliest[get_cell (steps->of[id][row], 0)];
          WeftRange operation = weft_lane_get_operation (lane, row);

          if (!weft_causes_ticks (self->causes, (WeftEndpointRef){ id, row }))
            continue;

          cells[WEFT_PART_COMPUTATION] =
              MIN (cells[WEFT_PART_COMPUTATION], weft_clock_to_drawn (clock, operation.begin));
          cells[WEFT_PART_OPERATION] =
              MIN (cells[WEFT_PART_OPERATION], weft_clock_to_drawn (clock, operation.end));
        }
    }

  for (guint32 stage = 0; stage < steps->n_stages; stage++)
    {
      gsize first = get_cell (stage == 0 ? 0 : steps->stage_ends[stage - 1] + 1, 0);

      for (gsize cell = get_cell (steps->stage_ends[stage] + 1, 0); cell > first; cell--)
        earliest[cell - 1] = MIN (earliest[cell - 1], earliest[cell]);
    }
}

static void
find_entry_lateness (WeftLogical *self)
{
  WeftTrace *trace = self->causes->trace;

  self->entry_lateness = g_new0 (WeftTime, weft_trace_get_n_collectives (trace));

  for (guint32 id = 0; id < weft_trace_get_n_collectives (trace); id++)
    {
      WeftCollective collective = weft_trace_get_collective (trace, id);

      for (guint32 i = 0; i < collective.n_members; i++)
        if (collective.pattern != WEFT_PATTERN_ONE_TO_ALL || i == collective.root)
          self->entry_lateness[id] =
              MAX (self->entry_lateness[id],
                   get_lateness (self, collective.members[i], WEFT_PART_COMPUTATION));
    }
}

static void
count_steps (guint kind, gpointer data)
{
  WeftLogical *self = data;

  self->steps[kind] = weft_steps_new (self->causes, kind);
}

/**
 * weft_logical_new:
 *
 * Returns: (transfer full) (nullable): %NULL if the trace is past the limit
 */
WeftLogical *
weft_logical_new (WeftTrace *trace, GError **error)
{
  WeftLogical *self;

  if (weft_trace_get_counts (trace)->endpoints > WEFT_MAX_LOGICAL_ENDPOINTS)
    {
      weft_fail (error, WEFT_ERROR_LIMIT,
                 _ ("Logical time is worked out for at most %u communication events"),
                 WEFT_MAX_LOGICAL_ENDPOINTS);
      return NULL;
    }

  self = g_atomic_rc_box_new0 (WeftLogical);
  self->causes = weft_causes_new (trace);
  weft_parallel_for (G_N_ELEMENTS (self->steps), count_steps, self);
  find_earliest_ends (self);
  find_entry_lateness (self);

  return self;
}

WeftLogical *
weft_logical_ref (WeftLogical *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
weft_logical_finalize (gpointer data)
{
  WeftLogical *self = data;

  for (gsize i = 0; i < G_N_ELEMENTS (self->steps); i++)
    weft_steps_free (self->steps[i]);
  weft_causes_free (self->causes);
  g_free (self->earliest_ends);
  g_free (self->entry_lateness);
}

void
weft_logical_unref (WeftLogical *self)
{
  g_atomic_rc_box_release_full (self, weft_logical_finalize);
}

static WeftTime
get_inherited_lateness (const WeftLogical *self, WeftEndpointRef endpoint, WeftPart part)
{
  const WeftCausalLane *lane = &self->causes->lanes[endpoint.lane];
  WeftEndpointRef partner = lane->partners[endpoint.row];
  WeftTime own, other = 0;

  if (part == WEFT_PART_COMPUTATION)
    {
      while (endpoint.row-- > 0)
        if (weft_causes_ticks (self->causes, endpoint))
          return get_lateness (self, endpoint, WEFT_PART_OPERATION);
      return 0;
    }

  own = get_lateness (self, endpoint, WEFT_PART_COMPUTATION);
  if (partner.lane == WEFT_PARTNER_COLLECTIVE)
    other = self->entry_lateness[partner.row];
  else if (weft_causal_lane_get_link (lane, endpoint.row).lane != WEFT_NONE)
    other = get_lateness (self, partner,
                          weft_causal_lane_get_role (lane, endpoint.row) == WEFT_ROLE_RECEIVE
                              ? WEFT_PART_OPERATION
                              : WEFT_PART_COMPUTATION);

  return MAX (own, other);
}

/* In drawn ticks. A send counts the posting of its receive among its causes, since a large or
 * synchronous one has to wait for that. */
WeftTime
weft_logical_measure (const WeftLogical *self,
                      WeftMeasure measure,
                      WeftEndpointRef endpoint,
                      WeftPart part)
{
  WeftTime lateness;

  if (measure == WEFT_MEASURE_DURATION)
    {
      const WeftLane *lane = weft_trace_get_lane (self->causes->trace, endpoint.lane);
      const WeftClock *clock = self->causes->lanes[endpoint.lane].clock;
      WeftRange range = part == WEFT_PART_OPERATION
                            ? weft_lane_get_operation (lane, endpoint.row)
                            : weft_lane_get_computation (lane, endpoint.row);

      return weft_clock_to_drawn (clock, range.end) - weft_clock_to_drawn (clock, range.begin);
    }

  lateness = get_lateness (self, endpoint, part);
  if (measure == WEFT_MEASURE_DIFFERENTIAL_LATENESS && lateness > 0)
    lateness -= get_inherited_lateness (self, endpoint, part);

  return MAX (lateness, 0);
}

/**
 * weft_cycles_dup_warning:
 *
 * Returns: (transfer full) (nullable): a message, if there were cycles
 */
char *
weft_cycles_dup_warning (WeftCycles cycles)
{
  g_autofree char *count = weft_format_count (cycles.count);

  if (cycles.count == 0)
    return NULL;

  return g_strdup_printf (_ ("Cycles of causes, each broken at one event: %s, the first at "
                             "communication event %u of lane %u"),
                          count, cycles.first.row + 1, cycles.first.lane);
}
