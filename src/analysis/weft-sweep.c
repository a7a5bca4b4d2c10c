#include "config.h"

#include "analysis/weft-sweep.h"

#include "util/weft-id-map.h"

typedef struct
{
  guint32 cursor;
  guint32 next_early_entry;
  gboolean is_blocked;
  guint32 stamp;
} LaneState;

typedef struct
{
  WeftTime cause;
  guint32 n_entered; /* of the members that are waited for, in order */
} CollectiveState;

typedef struct
{
  const WeftSweep *sweep;
  const WeftCauses *causes;
  LaneState *lanes;
  CollectiveState *collectives;
  WeftVector runnable;

  /* Each member of a scan has a cause of its own. */
  WeftIdMap scan_rows;
  WeftVector scan_causes;
} Walk;

static guint64
get_key (WeftEndpointRef endpoint)
{
  return (guint64) endpoint.lane << 32 | endpoint.row;
}

static void
wake (Walk *self, WeftEndpointRef endpoint)
{
  LaneState *lane = &self->lanes[endpoint.lane];

  if (lane->is_blocked && lane->cursor == endpoint.row)
    {
      lane->is_blocked = FALSE;
      *weft_vector_push (&self->runnable, WeftLaneId) = endpoint.lane;
    }
}

static WeftCollective
get_collective (const Walk *self, guint32 id)
{
  WeftCollective collective = weft_trace_get_collective (self->causes->trace, id);

  if (self->sweep->skips_teams && weft_causes_is_team (self->causes, &collective))
    collective.pattern = WEFT_PATTERN_LOCAL;

  return collective;
}

static guint32
get_awaited (const WeftCollective *collective, const CollectiveState *state)
{
  return collective->pattern == WEFT_PATTERN_ONE_TO_ALL ? collective->root : state->n_entered;
}

/* Takes in the members that have entered since the last time, and wakes those that can leave. */
static void
advance_collective (Walk *self, const WeftCollective *collective, CollectiveState *state)
{
  const WeftSweep *sweep = self->sweep;

  while (collective->pattern != WEFT_PATTERN_LOCAL && state->n_entered < collective->n_members)
    {
      guint32 position = get_awaited (collective, state);
      WeftEndpointRef member = collective->members[position];
      WeftTime offer;

      if (self->lanes[member.lane].cursor < weft_causes_get_entry (self->causes, member))
        return;

      offer = sweep->offer (member, TRUE, sweep->user_data);
      if (collective->pattern == WEFT_PATTERN_SCAN)
        {
          weft_id_map_insert (&self->scan_rows, get_key (member), self->scan_causes.length);
          *weft_vector_push (&self->scan_causes, WeftTime) = state->cause;
          wake (self, member);
          offer = MAX (offer, state->cause);
        }
      if (weft_causes_passes_itself_on (self->causes, collective, member)
          && (collective->pattern != WEFT_PATTERN_ALL_TO_ONE || position != collective->root))
        offer += sweep->step;

      state->cause = MAX (state->cause, offer);
      state->n_entered = collective->pattern == WEFT_PATTERN_ONE_TO_ALL ? collective->n_members
                                                                        : state->n_entered + 1;

      for (guint32 i = 0; state->n_entered == collective->n_members && i < collective->n_members;
           i++)
        wake (self, collective->members[i]);
    }
}

static gboolean
try_member (Walk *self, WeftEndpointRef member, guint32 id, WeftTime *cause)
{
  WeftCollective collective = get_collective (self, id);
  CollectiveState *state = &self->collectives[id];
  gboolean is_root = collective.root != WEFT_NONE
                     && get_key (collective.members[collective.root]) == get_key (member);

  advance_collective (self, &collective, state);

  if (collective.pattern == WEFT_PATTERN_SCAN)
    {
      guint32 row = weft_id_map_lookup (&self->scan_rows, get_key (member));

      if (row != WEFT_ID_MAP_MISSING)
        *cause = weft_vector_index (&self->scan_causes, WeftTime, row);
      return row != WEFT_ID_MAP_MISSING;
    }

  if (collective.pattern == WEFT_PATTERN_LOCAL
      || collective.pattern == (is_root ? WEFT_PATTERN_ONE_TO_ALL : WEFT_PATTERN_ALL_TO_ONE))
    return TRUE;
  if (state->n_entered < collective.n_members)
    return FALSE;

  *cause = state->cause;

  return TRUE;
}

static void
announce_early_entries (Walk *self, WeftLaneId id)
{
  const WeftCausalLane *lane = &self->causes->lanes[id];
  LaneState *state = &self->lanes[id];

  for (; state->next_early_entry < lane->n_early_entries; state->next_early_entry++)
    {
      guint32 row = lane->early_entries[state->next_early_entry];
      WeftCollective collective;

      if (weft_causes_get_entry (self->causes, (WeftEndpointRef){ id, row }) > state->cursor)
        return;

      collective = get_collective (self, lane->partners[row].row);
      advance_collective (self, &collective, &self->collectives[lane->partners[row].row]);
    }
}

static void
run_lane (Walk *self, WeftLaneId id, gboolean forces_first)
{
  const WeftCausalLane *lane = &self->causes->lanes[id];
  const WeftSweep *sweep = self->sweep;
  LaneState *state = &self->lanes[id];

  for (state->is_blocked = FALSE; state->cursor < lane->count; forces_first = FALSE)
    {
      WeftEndpointRef own = { id, state->cursor };
      WeftEndpointRef other = weft_causal_lane_get_link (lane, own.row);
      gboolean is_send =
          other.lane != WEFT_NONE && weft_causal_lane_get_role (lane, own.row) == WEFT_ROLE_SEND;
      WeftTime cause = G_MININT64;
      gboolean is_ready = TRUE;

      if (G_UNLIKELY (lane->n_early_entries > 0))
        announce_early_entries (self, id);

      if (lane->partners[own.row].lane == WEFT_PARTNER_COLLECTIVE)
        is_ready = try_member (self, own, lane->partners[own.row].row, &cause);
      else if (other.lane != WEFT_NONE && !is_send
               && (is_ready = self->lanes[other.lane].cursor > other.row))
        cause = sweep->offer (other, FALSE, sweep->user_data);

      if (!is_ready && !forces_first)
        {
          state->is_blocked = TRUE;
          return;
        }

      sweep->visit (own, cause, sweep->user_data);
      state->cursor++;
      if (is_send)
        wake (self, other);
    }
}

static WeftLaneId
get_blocker (const Walk *self, WeftLaneId lane)
{
  WeftEndpointRef partner = self->causes->lanes[lane].partners[self->lanes[lane].cursor];
  WeftCollective collective;

  if (partner.lane != WEFT_PARTNER_COLLECTIVE)
    return partner.lane;

  collective = get_collective (self, partner.row);

  return collective.members[get_awaited (&collective, &self->collectives[partner.row])].lane;
}

/* When nothing can run, every blocked lane waits for another, so the chain comes round. */
static WeftLaneId
find_lane_on_cycle (Walk *self, WeftLaneId lane, guint32 stamp)
{
  for (; self->lanes[lane].stamp != stamp; lane = get_blocker (self, lane))
    self->lanes[lane].stamp = stamp;

  return lane;
}

static void
run_runnable (Walk *self)
{
  while (self->runnable.length > 0)
    run_lane (self, weft_vector_index (&self->runnable, WeftLaneId, --self->runnable.length),
              FALSE);
}

WeftCycles
weft_sweep_run (const WeftSweep *sweep, const WeftCauses *causes)
{
  guint32 n_collectives = weft_trace_get_n_collectives (causes->trace);
  g_autofree LaneState *lanes = g_new0 (LaneState, causes->n_lanes);
  g_auto (WeftVector) states = { 0 };
  CollectiveState *collectives = weft_vector_array (&states, CollectiveState, n_collectives);
  Walk self = { .sweep = sweep, .causes = causes, .lanes = lanes, .collectives = collectives };
  WeftCycles cycles = { 0 };

  for (guint32 i = 0; i < n_collectives; i++)
    collectives[i] = (CollectiveState){ G_MININT64, 0 };
  for (WeftLaneId lane = causes->n_lanes; lane > 0; lane--)
    *weft_vector_push (&self.runnable, WeftLaneId) = lane - 1;
  run_runnable (&self);

  for (WeftLaneId lane = 0; lane < causes->n_lanes; lane++)
    for (WeftLaneId forced = lane; lanes[lane].is_blocked;)
      {
        forced =
            find_lane_on_cycle (&self, lanes[forced].is_blocked ? forced : lane, ++cycles.count);
        if (cycles.count == 1)
          cycles.first = (WeftEndpointRef){ forced, lanes[forced].cursor };
        run_lane (&self, forced, TRUE);
        run_runnable (&self);
      }

  weft_vector_clear (&self.runnable);
  weft_vector_clear (&self.scan_causes);
  weft_id_map_clear (&self.scan_rows);

  return cycles;
}
