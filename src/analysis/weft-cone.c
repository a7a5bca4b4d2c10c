#include "config.h"

#include "analysis/weft-cone.h"

#include "model/weft-navigate.h"
#include "util/weft-parallel.h"

/* Where an event stands among its lane's endpoints. A call stands for those that are its own. */
typedef struct
{
  WeftLaneId lane;
  guint32 n_past;
  guint32 first_future;
  gboolean precedes_entry; /* it comes before a collective at @first_future is entered */
} Moment;

/* Endpoints that have just joined the cone, and whose links are still to be followed. */
typedef struct
{
  WeftLaneId lane;
  guint32 first;
  guint32 end;
  guint32 trail;
} Stretch;

/* How a stretch was reached. */
typedef struct
{
  WeftHop hop;
  guint32 previous;
} Trail;

typedef struct
{
  const WeftCauses *causes;
  WeftConeLane *lanes;
  WeftVector stretches;
  guint32 *n_done; /* by collective: how many members have been taken in */

  /* Only when a chain is wanted. */
  const Moment *goal;
  WeftVector trails;
  guint32 trail_to_goal;
} Walk;

static Moment
get_moment (WeftTrace *trace, WeftRef event)
{
  Moment moment = { .lane = event.owner };

  moment.precedes_entry =
      !weft_trace_find_own_endpoints (trace, event, &moment.first_future, &moment.n_past);

  return moment;
}

/* Each member is taken in once: for a scan those up to @position, counted from the far end if
 * @is_reversed, and for any other pattern all that @position is ordered with. */
static WeftRange
claim_members (Walk *self,
               guint32 id,
               const WeftCollective *collective,
               WeftEndpointRef own,
               gboolean is_reversed)
{
  guint32 *n_done = &self->n_done[id];
  guint32 count = collective->n_members;
  gboolean is_root =
      collective->root != WEFT_NONE && collective->members[collective->root].lane == own.lane;
  WeftPattern to_root = is_reversed ? WEFT_PATTERN_ALL_TO_ONE : WEFT_PATTERN_ONE_TO_ALL;
  guint32 first = *n_done;

  if (collective->pattern == WEFT_PATTERN_SCAN)
    {
      guint32 rank =
          weft_endpoints_get_channel (self->causes->lanes[own.lane].endpoints, own.row)->peer;

      for (; *n_done < count; (*n_done)++)
        {
          WeftEndpointRef next = collective->members[is_reversed ? count - 1 - *n_done : *n_done];
          guint32 other =
              weft_endpoints_get_channel (self->causes->lanes[next.lane].endpoints, next.row)->peer;

          if (next.lane == own.lane || (is_reversed ? other < rank : other > rank))
            break;
        }
      return is_reversed ? (WeftRange){ count - *n_done, count - first }
                         : (WeftRange){ first, *n_done };
    }

  if (collective->pattern == to_root)
    return is_root ? (WeftRange){ 0 } : (WeftRange){ collective->root, collective->root + 1 };
  if (collective->pattern == WEFT_PATTERN_LOCAL
      || (collective->pattern != WEFT_PATTERN_ALL_TO_ALL && !is_root))
    return (WeftRange){ 0 };

  *n_done = count;

  return (WeftRange){ first, count };
}

static void
extend_past (Walk *self, WeftHop hop, guint32 n_past, guint32 previous)
{
  WeftConeLane *lane = &self->lanes[hop.from.lane];
  const Moment *goal = self->goal;
  gboolean reaches_goal = goal != NULL && goal->lane == hop.from.lane
                          && self->trail_to_goal == WEFT_NONE
                          && n_past + goal->precedes_entry > goal->first_future;

  if (n_past < lane->n_past)
    return;

  lane->concurrent.begin =
      MAX (lane->concurrent.begin,
           weft_endpoints_get_start (self->causes->lanes[hop.from.lane].endpoints, hop.from.row));
  if (n_past <= lane->n_past && !reaches_goal)
    return;

  if (reaches_goal)
    self->trail_to_goal = self->trails.length;
  *weft_vector_push (&self->stretches, Stretch) =
      (Stretch){ hop.from.lane, lane->n_past, n_past, self->trails.length };
  if (goal != NULL)
    *weft_vector_push (&self->trails, Trail) = (Trail){ hop, previous };
  lane->n_past = MAX (lane->n_past, n_past);
}

static void
follow_back (Walk *self, WeftEndpointRef own, guint32 trail)
{
  const WeftCausalLane *lane = &self->causes->lanes[own.lane];
  WeftEndpointRef other = lane->partners[own.row];

  if (other.lane == WEFT_PARTNER_COLLECTIVE)
    {
      WeftCollective collective = weft_trace_get_collective (self->causes->trace, other.row);
      WeftRange claimed = claim_members (self, other.row, &collective, own, FALSE);

      for (WeftTime i = claimed.begin; i < claimed.end; i++)
        {
          WeftEndpointRef member = collective.members[i];

          extend_past (self, (WeftHop){ member, own },
                       weft_causes_get_entry (self->causes, member)
                           + weft_causes_passes_itself_on (self->causes, &collective, member),
                       trail);
        }
    }
  else if (weft_causal_lane_get_role (lane, own.row) == WEFT_ROLE_RECEIVE
           && weft_causal_lane_get_link (lane, own.row).lane != WEFT_NONE)
    {
      extend_past (self, (WeftHop){ other, own }, other.row + 1, trail);
    }
}

/* Breadth first, so that a chain has few hops. */
static void
walk_back (Walk *self, const Moment *from)
{
  self->lanes[from->lane].n_past = from->n_past;
  *weft_vector_push (&self->stretches, Stretch) =
      (Stretch){ from->lane, 0, from->n_past, WEFT_NONE };

  for (gsize i = 0; i < self->stretches.length && self->trail_to_goal == WEFT_NONE; i++)
    {
      Stretch stretch = weft_vector_index (&self->stretches, Stretch, i);

      for (guint32 row = stretch.end; row > stretch.first; row--)
        follow_back (self, (WeftEndpointRef){ stretch.lane, row - 1 }, stretch.trail);
    }
}

static void
extend_future (Walk *self, WeftEndpointRef endpoint)
{
  WeftConeLane *lane = &self->lanes[endpoint.lane];

  if (endpoint.row >= lane->first_future)
    return;

  *weft_vector_push (&self->stretches, Stretch) =
      (Stretch){ endpoint.lane, endpoint.row, lane->first_future, WEFT_NONE };
  lane->first_future = endpoint.row;
  lane->concurrent.end = self->causes->lanes[endpoint.lane].endpoints->times[endpoint.row];
}

/* Takes in the members that wait for @own. If @is_itself, only its own endpoint is known to be in
 * the future, and not its entry. */
static void
follow_member (Walk *self, WeftEndpointRef own, gboolean is_itself)
{
  guint32 id = self->causes->lanes[own.lane].partners[own.row].row;
  WeftCollective collective = weft_trace_get_collective (self->causes->trace, id);
  WeftRange claimed;

  if (is_itself && !weft_causes_passes_itself_on (self->causes, &collective, own))
    return;

  claimed = claim_members (self, id, &collective, own, TRUE);
  for (WeftTime i = claimed.begin; i < claimed.end; i++)
    extend_future (self, collective.members[i]);
}

/* The collectives that are entered after @entry endpoints of the lane. */
static void
follow_entries (Walk *self, WeftLaneId id, guint32 entry)
{
  const WeftCausalLane *lane = &self->causes->lanes[id];

  if (entry < lane->count && lane->partners[entry].lane == WEFT_PARTNER_COLLECTIVE
      && weft_causes_get_entry (self->causes, (WeftEndpointRef){ id, entry }) == entry)
    follow_member (self, (WeftEndpointRef){ id, entry }, FALSE);

  for (guint32 i = lane->n_early_entries == 0 ? 0 : weft_causal_lane_find_early_entry (lane, entry);
       i < lane->n_early_entries; i++)
    {
      WeftEndpointRef member = { id, lane->early_entries[i] };

      if (weft_causes_get_entry (self->causes, member) != entry)
        break;
      follow_member (self, member, FALSE);
    }
}

static void
walk_forwards (Walk *self, const Moment *from)
{
  extend_future (self, (WeftEndpointRef){ from->lane, from->first_future });
  if (from->precedes_entry)
    follow_entries (self, from->lane, from->first_future);

  for (gsize i = 0; i < self->stretches.length; i++)
    {
      Stretch stretch = weft_vector_index (&self->stretches, Stretch, i);
      const WeftCausalLane *lane = &self->causes->lanes[stretch.lane];

      for (guint32 row = stretch.first; row < stretch.end; row++)
        {
          if (lane->partners[row].lane == WEFT_PARTNER_COLLECTIVE)
            follow_member (self, (WeftEndpointRef){ stretch.lane, row }, TRUE);
          else if (weft_causal_lane_get_role (lane, row) == WEFT_ROLE_SEND
                   && weft_causal_lane_get_link (lane, row).lane != WEFT_NONE)
            extend_future (self, lane->partners[row]);
          follow_entries (self, stretch.lane, row + 1);
        }
    }
}

static WeftConeLane *
new_lanes (const WeftCauses *causes)
{
  WeftConeLane *lanes = g_new (WeftConeLane, causes->n_lanes);

  for (WeftLaneId lane = 0; lane < causes->n_lanes; lane++)
    lanes[lane] =
        (WeftConeLane){ 0, causes->lanes[lane].count, { -WEFT_TIME_LIMIT, WEFT_TIME_LIMIT } };

  return lanes;
}

static void
walk_init (Walk *self, const WeftCauses *causes, WeftConeLane *lanes)
{
  *self = (Walk){ .causes = causes,
                  .lanes = lanes,
                  .n_done = g_new0 (guint32, weft_trace_get_n_collectives (causes->trace)),
                  .trail_to_goal = WEFT_NONE };
}

static void
walk_clear (Walk *self)
{
  weft_vector_clear (&self->stretches);
  weft_vector_clear (&self->trails);
  g_free (self->n_done);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Walk, walk_clear)

typedef struct
{
  const WeftCauses *causes;
  WeftCone *cone;
} Job;

/* The two walks write different fields. */
static void
walk_one_way (guint is_forwards, gpointer data)
{
  const Job *job = data;
  Moment moment = get_moment (job->causes->trace, job->cone->event);
  g_auto (Walk) walk = { 0 };

  walk_init (&walk, job->causes, job->cone->lanes);
  if (is_forwards)
    walk_forwards (&walk, &moment);
  else
    walk_back (&walk, &moment);
}

/**
 * weft_cone_new:
 * @event: see weft_ref_is_event()
 *
 * Returns: (transfer full)
 */
WeftCone *
weft_cone_new (const WeftCauses *causes, WeftRef event)
{
  WeftCone *self = g_atomic_rc_box_new (WeftCone);

  *self = (WeftCone){ event, new_lanes (causes) };
  weft_parallel_for (2, walk_one_way, &(Job){ causes, self });
  self->lanes[event.owner].concurrent = (WeftRange){ 0 };

  return self;
}

WeftCone *
weft_cone_ref (WeftCone *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
weft_cone_finalize (gpointer data)
{
  g_free (((WeftCone *) data)->lanes);
}

void
weft_cone_unref (WeftCone *self)
{
  g_atomic_rc_box_release_full (self, weft_cone_finalize);
}

/* In drawn time. */
WeftRange
weft_cone_get_concurrent (const WeftCone *self, WeftTrace *trace, WeftLaneId lane)
{
  const WeftClock *clock = weft_trace_get_clock (trace, lane);

  return (WeftRange){ weft_clock_to_drawn (clock, self->lanes[lane].concurrent.begin),
                      weft_clock_to_drawn (clock, self->lanes[lane].concurrent.end) };
}

/* Whether the link or collective at @endpoint leads to the event or away from it. */
gboolean
weft_cone_holds_link (const WeftCone *self, WeftTrace *trace, WeftEndpointRef endpoint)
{
  WeftEndpointRef other = weft_trace_get_partner (trace, endpoint);

  if (other.lane == WEFT_NONE)
    other = endpoint;

  return (endpoint.row < self->lanes[endpoint.lane].n_past
          && other.row < self->lanes[other.lane].n_past)
         || (endpoint.row >= self->lanes[endpoint.lane].first_future
             && other.row >= self->lanes[other.lane].first_future);
}

static gboolean
find_chain (const WeftCauses *causes, const Moment *first, const Moment *second, GArray *chain)
{
  g_autofree WeftConeLane *lanes = new_lanes (causes);
  g_auto (Walk) walk = { 0 };

  walk_init (&walk, causes, lanes);
  walk.goal = first;
  walk_back (&walk, second);

  for (guint32 i = walk.trail_to_goal; i != WEFT_NONE;
       i = weft_vector_index (&walk.trails, Trail, i).previous)
    g_array_append_val (chain, weft_vector_index (&walk.trails, Trail, i).hop);

  return walk.trail_to_goal != WEFT_NONE;
}

/**
 * weft_causes_compare:
 * @chain: (element-type WeftHop): gets the hops from the earlier event to the later one
 *
 * Returns: whether @a happened before @b
 */
WeftOrder
weft_causes_compare (const WeftCauses *causes, WeftRef a, WeftRef b, GArray *chain)
{
  Moment first = get_moment (causes->trace, a);
  Moment second = get_moment (causes->trace, b);
  int order = WEFT_COMPARE ((guint64) first.first_future + first.n_past,
                            (guint64) second.first_future + second.n_past);

  if (first.lane != second.lane)
    return find_chain (causes, &first, &second, chain)   ? WEFT_ORDER_BEFORE
           : find_chain (causes, &second, &first, chain) ? WEFT_ORDER_AFTER
                                                         : WEFT_ORDER_CONCURRENT;

  if (order == 0)
    order = WEFT_COMPARE (weft_trace_get_range (causes->trace, a).begin,
                          weft_trace_get_range (causes->trace, b).begin);

  return order < 0 ? WEFT_ORDER_BEFORE : order > 0 ? WEFT_ORDER_AFTER : WEFT_ORDER_SAME;
}
