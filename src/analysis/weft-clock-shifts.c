/* One constant shift for each process: barriers first, then the constraints of causality. */

#include "config.h"

#include "analysis/weft-clock-repair-private.h"

#include "util/weft-id-map.h"
#include "util/weft-parallel.h"

#define BARRIERS_COMPARED 31

/* Shifts that have not settled after this many looks at a constraint, and this many rounds, are
 * taken to chase a drift. */
#define MOST_LOOKS 4000000
#define LEAST_ROUNDS 12

/* With drift, the shifts are fitted to at most this many endpoints at the start of each lane. */
#define START_OF_RUN 64

/* The receiver's shift has to exceed the sender's by @least. */
typedef struct
{
  WeftLaneId sender;
  WeftLaneId receiver;
  WeftTime least;
} Constraint;

typedef struct
{
  const WeftCauses *causes;
  guint32 n_rows;
  WeftVector *constraints; /* by the lane that receives */
  gsize size;
  guint32 most_members;
} System;

static WeftLaneId
get_process (const System *self, WeftLaneId lane)
{
  return weft_trace_get_lane_info (self->causes->trace, lane)->process;
}

static WeftTime
get_time (const System *self, WeftEndpointRef endpoint)
{
  return self->causes->lanes[endpoint.lane].endpoints->times[endpoint.row];
}

/* Of the links from one lane, only the quickest counts. */
static void
gather_constraints (guint id, gpointer data)
{
  System *self = data;
  const WeftCausalLane *lane = &self->causes->lanes[id];
  WeftVector *constraints = &self->constraints[id];
  g_auto (WeftIdMap) by_sender = { 0 };

  constraints->length = 0;
  for (guint32 row = 0; row < MIN (lane->count, self->n_rows); row++)
    {
      WeftEndpointRef send = weft_causal_lane_get_link (lane, row);
      WeftTime least;
      guint32 known;

      if (send.lane == WEFT_NONE || send.row >= self->n_rows
          || weft_causal_lane_get_role (lane, row) != WEFT_ROLE_RECEIVE)
        continue;

      least = get_time (self, send) - lane->endpoints->times[row];
      known = weft_id_map_lookup (&by_sender, send.lane);
      if (known == WEFT_ID_MAP_MISSING)
        {
          weft_id_map_insert (&by_sender, send.lane, constraints->length);
          *weft_vector_push (constraints, Constraint) =
              (Constraint){ get_process (self, send.lane), get_process (self, id), least };
        }
      else if (least > weft_vector_index (constraints, Constraint, known).least)
        {
          weft_vector_index (constraints, Constraint, known).least = least;
        }
    }
}

static void
count_collectives (System *self, guint32 n_rows)
{
  WeftTrace *trace = self->causes->trace;

  self->n_rows = n_rows;
  self->size = 1;
  for (guint32 id = 0; id < weft_trace_get_n_collectives (trace); id++)
    {
      WeftCollective collective = weft_trace_get_collective (trace, id);

      self->size += collective.members[0].row < n_rows ? collective.n_members : 1;
      self->most_members = MAX (self->most_members, collective.n_members);
    }
}

static void
set_up (System *self, guint32 n_rows)
{
  count_collectives (self, n_rows);
  weft_parallel_for (self->causes->n_lanes, gather_constraints, self);
  for (WeftLaneId lane = 0; lane < self->causes->n_lanes; lane++)
    self->size += self->constraints[lane].length;
}

static gboolean
raise_to (WeftTime *shift, WeftTime least)
{
  if (least <= *shift)
    return FALSE;

  *shift = MIN (least, WEFT_TIME_LIMIT);

  return TRUE;
}

static gboolean
counts (const System *self, const WeftCollective *collective)
{
  return collective->members[0].row < self->n_rows && collective->pattern != WEFT_PATTERN_LOCAL
         && !weft_causes_is_team (self->causes, collective);
}

static gboolean
relax_collectives (const System *self, WeftTime *shifts)
{
  g_autofree WeftTime *entries = g_new (WeftTime, self->most_members);
  g_autofree WeftTime *latest = g_new (WeftTime, self->most_members);
  gboolean has_changed = FALSE;

  for (guint32 id = 0; id < weft_trace_get_n_collectives (self->causes->trace); id++)
    {
      WeftCollective collective = weft_trace_get_collective (self->causes->trace, id);
      const WeftEndpointRef *members = collective.members;

      if (!counts (self, &collective))
        continue;

      for (guint32 i = 0; i < collective.n_members; i++)
        entries[i] = weft_endpoints_get_start (self->causes->lanes[members[i].lane].endpoints,
                                               members[i].row)
                     + shifts[get_process (self, members[i].lane)];
      weft_collective_find_latest_causes (&collective, entries, latest);

      for (guint32 i = 0; i < collective.n_members; i++)
        if (latest[i] != G_MININT64)
          has_changed |= raise_to (&shifts[get_process (self, members[i].lane)],
                                   latest[i] - get_time (self, members[i]));
    }

  return has_changed;
}

/* Raises each shift as far as its constraints ask. Chains run both ways, so the rounds do too. */
static gboolean
relax (const System *self, WeftTime *shifts, guint round)
{
  guint n_lanes = self->causes->n_lanes;
  gboolean has_changed = relax_collectives (self, shifts);

  for (guint i = 0; i < n_lanes; i++)
    {
      const WeftVector *constraints = &self->constraints[round % 2 == 0 ? i : n_lanes - 1 - i];

      for (gsize k = 0; k < constraints->length; k++)
        {
          const Constraint *constraint = &weft_vector_index (constraints, Constraint, k);

          has_changed |= raise_to (&shifts[constraint->receiver],
                                   shifts[constraint->sender] + constraint->least);
        }
    }

  return has_changed;
}

/* A shift is raised by another, so if all have been, they chase each other in a circle. */
static gboolean
are_all_raised (const System *self, const WeftTime *shifts, const WeftTime *first)
{
  for (WeftLaneId lane = 0; lane < self->causes->n_lanes; lane++)
    if (self->causes->lanes[lane].count > 0
        && shifts[get_process (self, lane)] == first[get_process (self, lane)])
      return FALSE;

  return TRUE;
}

static gboolean
settle (const System *self, WeftTime *shifts)
{
  g_autofree WeftTime *first = g_memdup2 (shifts, self->causes->n_lanes * sizeof *shifts);
  gsize n_rounds = MIN (self->causes->n_lanes + 1, MAX (MOST_LOOKS / self->size, LEAST_ROUNDS));

  for (guint round = 0; round < n_rounds && !are_all_raised (self, shifts, first); round++)
    if (!relax (self, shifts, round))
      return TRUE;

  return FALSE;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (*(const WeftTime *) a, *(const WeftTime *) b);
}

/* The members of a barrier leave it at about the same moment. This takes the median over the first
 * few of the widest ones. */
static void
align_on_barriers (const System *self, WeftTime *shifts)
{
  WeftTrace *trace = self->causes->trace;
  WeftCollective barriers[BARRIERS_COMPARED];
  guint n_barriers = 0;

  memset (shifts, 0, self->causes->n_lanes * sizeof *shifts);

  for (guint32 id = 0; id < weft_trace_get_n_collectives (trace); id++)
    {
      WeftCollective collective = weft_trace_get_collective (trace, id);

      if (collective.pattern != WEFT_PATTERN_ALL_TO_ALL || !counts (self, &collective))
        continue;
      if (n_barriers > 0 && collective.n_members > barriers[0].n_members)
        n_barriers = 0;

      /* The collectives of one scope are neighbours, so the same positions hold the same processes.
       */
      if (n_barriers == 0
          || (n_barriers < BARRIERS_COMPARED && collective.n_members == barriers[0].n_members
              && weft_causes_get_scope (self->causes, &collective)
                     == weft_causes_get_scope (self->causes, &barriers[0])))
        barriers[n_barriers++] = collective;
    }

  for (guint32 i = 0; n_barriers > 0 && i < barriers[0].n_members; i++)
    {
      WeftTime lags[BARRIERS_COMPARED];

      for (guint k = 0; k < n_barriers; k++)
        lags[k] = get_time (self, barriers[k].members[0]) - get_time (self, barriers[k].members[i]);
      weft_sort (lags, n_barriers, sizeof *lags, compare_times);
      shifts[get_process (self, barriers[0].members[i].lane)] = lags[n_barriers / 2];
    }
}

/**
 * _weft_find_shifts:
 * @shifts: all zeroes; set for the first lane of each process
 */
WeftShiftsResult
_weft_find_shifts (const WeftCauses *causes, WeftTime *shifts)
{
  g_autofree WeftVector *constraints = g_new0 (WeftVector, causes->n_lanes);
  System self = { .causes = causes, .constraints = constraints };
  WeftShiftsResult result = WEFT_SHIFTS_NEEDLESS;

  /* Matching has already looked at every link. */
  count_collectives (&self, G_MAXUINT32);
  if (weft_trace_get_counts (causes->trace)->backward_links == 0
      && !relax_collectives (&self, shifts))
    return result;

  memset (shifts, 0, causes->n_lanes * sizeof *shifts);
  set_up (&self, G_MAXUINT32);
  if (relax (&self, shifts, 0))
    {
      align_on_barriers (&self, shifts);
      result = settle (&self, shifts) ? WEFT_SHIFTS_ENOUGH : WEFT_SHIFTS_TOO_RIGID;
    }

  /* With no rows, nothing is left to be broken. */
  for (guint32 n_rows = START_OF_RUN; result == WEFT_SHIFTS_TOO_RIGID; n_rows /= 4)
    {
      set_up (&self, n_rows);
      align_on_barriers (&self, shifts);
      if (settle (&self, shifts))
        break;
    }

  for (WeftLaneId lane = 0; lane < causes->n_lanes; lane++)
    weft_vector_clear (&constraints[lane]);

  return result;
}
