/* The waits that records prove: a call waits until the latest thing that it needed has happened. */

#include "config.h"

#include "analysis/findings/weft-waits-private.h"
#include "analysis/weft-causes.h"
#include "model/weft-navigate.h"
#include "util/weft-id-map.h"
#include "util/weft-id-table.h"
#include "util/weft-parallel.h"
#include "util/weft-spill.h"

/* What a call takes after its wait is transfer, waking up and the error of clocks, and no fault of
 * its lane; unless it is longer than this, and not the first call, which starts the library. */
#define MOST_OVERHEAD_SECONDS 0.1

/* A send whose receive is posted has not stalled for lack of progress in less than this. */
#define LEAST_STALL_SECONDS 1e-4

#define MOST_INNER_EDGES 256

/* For how many lanes the place of the last cause is remembered. */
#define N_HINTS 256

/* Something in another lane that a call may have waited for. */
typedef struct
{
  WeftTime time;
  WeftLaneId lane;
  WeftWaitKind kind;
} Release;

typedef struct
{
  WeftTime time;
  guint32 row;
} Completion;

typedef struct
{
  WeftWaits *waits;
  WeftCauses *causes;
  const guint8 *purposes;
  WeftTime least_stall;
  Release *last_entries; /* by collective */
  WeftIdMap scan_causes; /* from a member of a scan to the position of its last predecessor */
  WeftVector *silent_calls;
} Search;

typedef struct
{
  const Search *search;
  WeftLaneId id;
  const WeftLane *lane;
  const WeftCausalLane *causal;
  gboolean is_device;
  WeftLaneId host;
  WeftVector stops;
  WeftVector completions;
  gsize next_completion;
  guint32 first_poll; /* the edges up to the first of the polls that came just before, or 0 */
  guint32 last_poll;
} LaneSearch;

/* What one call needed. */
typedef struct
{
  WeftRange range;
  Release proven;
  Release likely; /* not demanded by the standard, but usual in libraries */
  gboolean has_partner;
  WeftLaneId peer;
} Needs;

static const Release no_release = { G_MININT64, WEFT_NONE, WEFT_WAIT_NONE };

static WeftTime
get_start (const WeftCauses *causes, WeftEndpointRef endpoint)
{
  const WeftCausalLane *lane = &causes->lanes[endpoint.lane];

  return weft_clock_to_drawn (lane->clock,
                              weft_endpoints_get_start (lane->endpoints, endpoint.row));
}

static void
find_last_entries (Search *self)
{
  for (guint32 id = 0; id < weft_trace_get_n_collectives (self->waits->trace); id++)
    {
      WeftCollective collective = weft_trace_get_collective (self->waits->trace, id);
      Release last = no_release;
      guint32 position = 0;

      for (guint32 i = 0; i < collective.n_members; i++)
        {
          WeftEndpointRef member = collective.members[i];
          WeftTime entry = get_start (self->causes, member);

          if (collective.pattern == WEFT_PATTERN_SCAN && i > 0)
            weft_id_map_insert (&self->scan_causes, weft_id_pair (member.lane, member.row),
                                position);
          if (entry > last.time)
            {
              last = (Release){ entry, member.lane, WEFT_WAIT_COLLECTIVE };
              position = i;
            }
        }

      if (weft_causes_is_team (self->causes, &collective))
        last.kind = WEFT_WAIT_THREADS;
      self->last_entries[id] = last;
    }
}

static void
keep_later (Release *latest, Release other)
{
  if (other.time > latest->time)
    *latest = other;
}

/* A library may hold any member until the last has come, as when it relays along a tree. */
static void
need_collective (const LaneSearch *self, guint32 row, Needs *needs)
{
  const Search *search = self->search;
  guint32 id = self->causal->partners[row].row;
  WeftCollective collective = weft_trace_get_collective (search->waits->trace, id);
  Release last = search->last_entries[id];
  guint32 awaited = WEFT_NONE;

  needs->has_partner = TRUE;
  if (collective.pattern == WEFT_PATTERN_ONE_TO_ALL)
    awaited = collective.root;
  else if (collective.pattern == WEFT_PATTERN_SCAN)
    awaited = weft_id_map_lookup (&search->scan_causes, weft_id_pair (self->id, row));

  if (awaited != WEFT_NONE)
    keep_later (&needs->proven, (Release){ get_start (search->causes, collective.members[awaited]),
                                           collective.members[awaited].lane, last.kind });

  if (collective.pattern == WEFT_PATTERN_ALL_TO_ALL
      || (collective.pattern == WEFT_PATTERN_ALL_TO_ONE
          && collective.members[collective.root].lane == self->id))
    keep_later (&needs->proven, last);
  else if (last.time <= needs->range.end)
    keep_later (&needs->likely, last);
}

static WeftWaitKind
get_receive_kind (const LaneSearch *self, guint32 row)
{
  switch (weft_catalog_get_scope (weft_trace_get_catalog (self->search->waits->trace),
                                  weft_endpoints_get_channel (self->causal->endpoints, row)->scope)
              ->kind)
    {
    case WEFT_LINK_MESSAGE:
      return WEFT_WAIT_LATE_SENDER;
    case WEFT_LINK_LOCK:
      return WEFT_WAIT_LOCK;
    case WEFT_LINK_COPY:
      return WEFT_WAIT_DEVICE;
    default:
      return WEFT_WAIT_THREADS;
    }
}

/* A send can block until its receive is posted, or, where a library makes no progress by itself,
 * until the receiver waits for it. */
static void
need_receiver (const LaneSearch *self, WeftEndpointRef receive, Needs *needs)
{
  const WeftCauses *causes = self->search->causes;
  Release release = { get_start (causes, receive), receive.lane, WEFT_WAIT_LATE_RECEIVER };

  if (weft_column_get (&causes->lanes[receive.lane].endpoints->requests, receive.row) != 0)
    {
      if (release.time < needs->range.end)
        keep_later (&needs->proven, release);
      if (needs->range.end - needs->range.begin < self->search->least_stall)
        return;
    }

  release.time = weft_clock_to_drawn (
      causes->lanes[receive.lane].clock,
      weft_lane_get_operation (weft_trace_get_lane (causes->trace, receive.lane), receive.row)
          .begin);
  if (release.time < needs->range.end)
    keep_later (&needs->likely, release);
}

static void
need_endpoint (const LaneSearch *self, guint32 row, Needs *needs)
{
  const WeftEndpoints *endpoints = self->causal->endpoints;
  const WeftChannel *channel = weft_endpoints_get_channel (endpoints, row);
  WeftEndpointRef other = weft_causal_lane_get_link (self->causal, row);

  if (self->causal->partners[row].lane == WEFT_PARTNER_COLLECTIVE)
    {
      need_collective (self, row, needs);
      return;
    }

  needs->has_partner |= other.lane != WEFT_NONE || channel->peer == WEFT_PEER_NOBODY;
  if (other.lane == WEFT_NONE)
    {
      if (channel->role == WEFT_ROLE_SEND && channel->peer < self->search->waits->n_lanes)
        needs->peer = channel->peer;
    }
  else if (channel->role == WEFT_ROLE_RECEIVE)
    {
      WeftTime sent = get_start (self->search->causes, other);

      if (sent > MAX (needs->proven.time, needs->range.begin))
        needs->proven = (Release){ sent, other.lane, get_receive_kind (self, row) };
    }
  else if (weft_column_get (&endpoints->requests, row) == 0
           && get_receive_kind (self, row) == WEFT_WAIT_LATE_SENDER)
    {
      need_receiver (self, other, needs);
    }
}

static WeftTime
to_drawn (const LaneSearch *self, WeftTime recorded)
{
  return weft_clock_to_drawn (self->causal->clock, recorded);
}

static Needs
begin_needs (const LaneSearch *self, WeftTime begin, WeftTime end)
{
  Needs needs = {
    { to_drawn (self, begin), to_drawn (self, end) }, no_release, no_release, FALSE, WEFT_NONE
  };

  if (self->stops.length > 0)
    needs.range.begin = MAX (needs.range.begin, weft_vector_last (&self->stops, WeftStop).end);
  needs.range.end = MAX (needs.range.end, needs.range.begin);

  return needs;
}

/* What is only likely has to explain most of the call, or it may be a coincidence. */
static WeftStop *
add_stop (LaneSearch *self, guint32 n_edges, const Needs *needs)
{
  WeftRange range = needs->range;
  WeftStop *stop = weft_vector_push (&self->stops, WeftStop);
  Release release = needs->proven;

  if (needs->likely.time > MAX (release.time, range.begin) + (range.end - range.begin) / 2)
    release = needs->likely;

  *stop = (WeftStop){ range.begin, range.begin, range.end, n_edges, WEFT_NONE, 0, WEFT_WAIT_NONE };
  if (MIN (release.time, range.end) > range.begin && release.lane != self->id)
    {
      stop->ready = MIN (release.time, range.end);
      stop->cause = release.lane;
      stop->kind = release.kind;
    }

  return stop;
}

static void
need_completed_sends (LaneSearch *self, WeftTime begin, WeftTime end, Needs *needs)
{
  for (; self->next_completion < self->completions.length; self->next_completion++)
    {
      Completion send = weft_vector_index (&self->completions, Completion, self->next_completion);

      if (send.time > end)
        break;
      if (send.time < begin)
        continue;

      needs->has_partner = TRUE;
      if (needs->proven.time < needs->range.begin + (needs->range.end - needs->range.begin) / 2)
        need_receiver (self, self->causal->partners[send.row], needs);
    }
}

static void
add_silent_call (LaneSearch *self, guint32 n_edges, WeftPurpose purpose, WeftLaneId peer)
{
  const WeftName *name =
      weft_catalog_get_name (weft_trace_get_catalog (self->search->waits->trace),
                             weft_track_get_name (self->lane->tracks, n_edges - 1));

  *weft_vector_push (&self->search->silent_calls[self->id], WeftSilentCall) =
      (WeftSilentCall){ self->stops.length, peer, purpose, name->text };
}

/* Polls that lead to no receive may have found a message that the tracer left out. */
static void
end_polls (LaneSearch *self)
{
  const WeftTime *times;
  Needs needs;

  if (self->first_poll == 0)
    return;

  times = self->lane->tracks[0].times;
  needs = begin_needs (self, times[self->first_poll - 1], times[self->last_poll]);
  add_silent_call (self, self->first_poll, WEFT_PURPOSE_POLL, WEFT_NONE);
  add_stop (self, self->first_poll, &needs);
  self->first_poll = 0;
}

/* A lane that polls may work in between, so only the time until the release is taken for waiting.
 */
static void
keep_work_between_polls (const LaneSearch *self, WeftStop *stop)
{
  const WeftTime *times = self->lane->tracks[0].times;

  if (stop->kind == WEFT_WAIT_NONE)
    stop->begin = stop->ready = MAX (stop->begin, to_drawn (self, times[stop->n_edges - 1]));
  else if (stop->ready < to_drawn (self, times[self->last_poll - 1]))
    stop->end = stop->ready;
}

/* The library call from after @n_edges edges to the edge @leave, which holds the endpoints from
 * @first to @end. */
static void
visit_call (LaneSearch *self,
            guint32 n_edges,
            guint32 leave,
            guint32 first,
            guint32 end,
            WeftPurpose purpose)
{
  const WeftTime *times = self->lane->tracks[0].times;
  gboolean takes_polled =
      self->first_poll != 0 && first < end
      && (purpose == WEFT_PURPOSE_POLL
          || weft_causal_lane_get_role (self->causal, end - 1) == WEFT_ROLE_RECEIVE);
  gboolean has_records = first < end;
  WeftStop *stop;
  Needs needs;

  if (!has_records && purpose == WEFT_PURPOSE_POLL)
    {
      self->first_poll = self->first_poll != 0 ? self->first_poll : n_edges;
      self->last_poll = n_edges;
      return;
    }
  if (!takes_polled)
    end_polls (self);
  if (!has_records && purpose == WEFT_PURPOSE_NONE)
    return;

  needs = begin_needs (self, times[(takes_polled ? self->first_poll : n_edges) - 1], times[leave]);
  for (guint32 row = first; row < end; row++)
    need_endpoint (self, row, &needs);
  need_completed_sends (self, times[n_edges - 1], times[leave], &needs);

  if (!needs.has_partner && purpose > WEFT_PURPOSE_POLL)
    add_silent_call (self, n_edges, purpose, needs.peer);
  stop = add_stop (self, n_edges, &needs);
  if (takes_polled)
    keep_work_between_polls (self, stop);
  self->first_poll = 0;
}

/* When the lane last ran anything, if it has been idle until the endpoint at @row. */
static gboolean
find_idle_start (const LaneSearch *self, guint32 n_edges, guint32 row, WeftTime *start)
{
  const WeftTrack *track = self->lane->tracks;

  if (n_edges > 0 && weft_track_enters (track, n_edges - 1)
      && track->times[n_edges - 1] == self->lane->endpoints.times[row])
    n_edges--;
  if (n_edges > 0 && weft_track_get_name (track, n_edges - 1) != 0)
    return FALSE;

  *start =
      n_edges > 0 ? track->times[n_edges - 1] : weft_clock_to_recorded (self->causal->clock, 0);

  return TRUE;
}

/* An endpoint that is in no library call, such as the start of a thread or of a task. */
static void
visit_lone_endpoint (LaneSearch *self, guint32 n_edges, guint32 row)
{
  WeftRange range = weft_lane_get_operation (self->lane, row);
  gboolean is_idle = range.begin == range.end
                     && weft_causal_lane_get_role (self->causal, row) != WEFT_ROLE_SEND
                     && find_idle_start (self, n_edges, row, &range.begin);
  Needs needs = begin_needs (self, range.begin, range.end);
  WeftStop *stop;

  need_endpoint (self, row, &needs);
  stop = add_stop (self, n_edges, &needs);
  if (is_idle && stop->kind != WEFT_WAIT_NONE)
    stop->kind = WEFT_WAIT_IDLE;
  else if (is_idle)
    stop->begin = stop->ready = needs.range.end;
}

/* Between its kernels a device waits for its host. */
static void
visit_device_gap (LaneSearch *self, guint32 n_edges)
{
  const WeftTime *times = self->lane->tracks[0].times;
  Needs needs = begin_needs (
      self, n_edges > 0 ? times[n_edges - 1] : weft_clock_to_recorded (self->causal->clock, 0),
      times[n_edges]);

  needs.proven =
      (Release){ needs.range.end, self->host != self->id ? self->host : WEFT_NONE, WEFT_WAIT_IDLE };
  add_stop (self, n_edges, &needs);
}

static int
compare_completions (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const Completion *) a)->time, ((const Completion *) b)->time);
}

static void
list_completions (LaneSearch *self)
{
  const WeftEndpoints *endpoints = self->causal->endpoints;

  for (guint32 row = 0; row < endpoints->count; row++)
    {
      WeftTime lag = weft_column_get (&endpoints->lags, row);

      if (lag > 0 && weft_causal_lane_get_role (self->causal, row) == WEFT_ROLE_SEND
          && weft_partner_is_endpoint (self->causal->partners[row]))
        *weft_vector_push (&self->completions, Completion) =
            (Completion){ endpoints->times[row] + lag, row };
    }

  weft_sort (self->completions.data, self->completions.length, sizeof (Completion),
             compare_completions);
}

/* A tracer may record what MPI does inside, such as malloc(). Returns the edge that leaves the call
 * after @n_edges edges if it holds only a few such, and else the next edge. */
static guint32
skip_inner_calls (const LaneSearch *self, guint32 n_edges)
{
  const WeftTrack *track = self->lane->tracks;
  guint depth = 0;

  if (G_LIKELY (!weft_track_enters (track, n_edges)) || !weft_track_enters (track, n_edges - 1)
      || weft_name_id_get_category (weft_track_get_name (track, n_edges - 1)) != WEFT_CATEGORY_MPI)
    return n_edges;

  for (guint32 edge = n_edges; edge - n_edges < MOST_INNER_EDGES; edge++)
    if (!weft_track_enters (track, edge))
      {
        if (depth-- == 0)
          return edge;
      }
    else if (weft_name_id_get_category (weft_track_get_name (track, edge)) == WEFT_CATEGORY_MPI)
      {
        break;
      }
    else
      {
        depth++;
      }

  return n_edges;
}

static void
visit_edges (LaneSearch *self)
{
  const WeftEndpoints *endpoints = &self->lane->endpoints;
  const WeftTrack *track = self->lane->tracks;
  guint32 last = self->lane->n_tracks > 0 ? track->n_edges : 0;
  guint32 row = 0;

  for (guint32 n_edges = 0; n_edges <= last; n_edges++)
    {
      WeftNameId name = n_edges > 0 ? weft_track_get_name (track, n_edges - 1) : 0;
      WeftPurpose purpose = self->search->purposes[weft_name_id_get_index (name)];
      gboolean is_call =
          !self->is_device && n_edges < last
          && (purpose != WEFT_PURPOSE_NONE || weft_lane_is_communicating (self->lane, n_edges));
      guint32 leave = is_call && n_edges > 0 && purpose > WEFT_PURPOSE_POLL
                          ? skip_inner_calls (self, n_edges)
                          : n_edges;
      guint32 first = row;

      while (row < endpoints->count && weft_column_get (&endpoints->edges, row) <= leave)
        row++;

      if (is_call)
        {
          visit_call (self, n_edges, leave, first, row, purpose);
          n_edges = leave;
          continue;
        }

      if (first < row || (n_edges > 0 && weft_track_enters (track, n_edges - 1)))
        end_polls (self);
      for (; first < row; first++)
        visit_lone_endpoint (self, n_edges, first);
      if (self->is_device && name == 0 && n_edges < last)
        visit_device_gap (self, n_edges);
    }
}

static void
search_lane (guint id, gpointer data)
{
  const Search *search = data;
  WeftTrace *trace = search->waits->trace;
  LaneSearch self = {
    .search = search,
    .id = id,
    .lane = weft_trace_get_lane (trace, id),
    .causal = &search->causes->lanes[id],
    .is_device = weft_trace_get_lane_info (trace, id)->kind == WEFT_LANE_DEVICE,
  };
  Needs end;

  if (self.lane->n_tracks == 0 && self.lane->endpoints.count == 0)
    return;

  self.host = self.is_device ? _weft_find_host (trace, id) : WEFT_NONE;
  weft_vector_reserve (&self.stops, self.lane->endpoints.count + 1, sizeof (WeftStop));
  list_completions (&self);
  visit_edges (&self);
  end_polls (&self);
  end = begin_needs (&self, self.lane->range.end, self.lane->range.end);
  add_stop (&self, 0, &end);
  weft_vector_clear (&self.completions);

  search->waits->lanes[id] =
      (WeftLaneStops){ self.stops.data, self.stops.length,
                       MIN (to_drawn (&self, self.lane->range.begin),
                            weft_vector_index (&self.stops, WeftStop, 0).begin) };
}

static guint32
find_among (const WeftLaneStops *self, guint32 first, guint32 count, WeftTime time)
{
  for (; count > 0; count /= 2)
    first += self->stops[first + count / 2].begin < time ? count - count / 2 : 0;

  return first;
}

/* The first stop that does not begin before @time, or else the last. The lane has stops. */
guint32
weft_lane_stops_find (const WeftLaneStops *self, WeftTime time)
{
  return find_among (self, 0, self->count - 1, time);
}

/* The same, but quicker if the stop is a little after @hint. */
static guint32
find_from_hint (const WeftLaneStops *self, guint32 hint, WeftTime time)
{
  guint32 last = self->count - 1;
  guint64 stride = 8;

  if (hint >= last || self->stops[hint].begin >= time)
    return weft_lane_stops_find (self, time);

  for (; stride < last - hint && self->stops[hint + stride].begin < time; stride *= 2)
    hint += stride;

  return find_among (self, hint, MIN (stride, last - hint), time);
}

/* A send is recorded just after its call begins, so the stretch that it lies in has hardly begun,
 * and the one before is what led up to it. */
static void
find_cause_stops (guint id, gpointer data)
{
  const WeftWaits *self = data;
  guint32 hints[N_HINTS] = { 0 };

  for (guint32 i = 0; i < self->lanes[id].count; i++)
    {
      WeftStop *stop = &self->lanes[id].stops[i];
      const WeftLaneStops *cause = stop->cause != WEFT_NONE ? &self->lanes[stop->cause] : NULL;
      WeftRange stretch;

      if (cause == NULL || cause->count == 0)
        {
          stop->cause = WEFT_NONE;
          continue;
        }
      if (stop->cause_stop != 0)
        continue;

      stop->cause_stop = find_from_hint (cause, hints[stop->cause % N_HINTS], stop->ready);
      hints[stop->cause % N_HINTS] = MAX (stop->cause_stop, 1) - 1;
      stretch = weft_lane_stops_get_stretch (cause, stop->cause_stop);
      if (stop->cause_stop > 0 && stop->ready - stretch.begin < stretch.end - stop->ready
          && stop->ready < stretch.end)
        stop->cause_stop--;
    }
}

static void
add_up (WeftWaits *self)
{
  WeftTime most_overhead = MOST_OVERHEAD_SECONDS * weft_trace_get_ticks_per_second (self->trace);

  for (WeftLaneId id = 0; id < self->n_lanes; id++)
    {
      const WeftLaneStops *lane = &self->lanes[id];
      WeftTime totals[WEFT_N_WAIT_KINDS] = { 0 };

      if (lane->count == 0 || weft_trace_get_lane_info (self->trace, id)->kind != WEFT_LANE_THREAD)
        continue;

      for (WeftStop *stop = lane->stops; stop < lane->stops + lane->count; stop++)
        {
          totals[stop->kind] += stop->ready - stop->begin;
          if (stop->end - stop->ready > most_overhead && stop > lane->stops)
            stop->end = stop->ready;
        }
      self->n_stops += lane->count;
      for (guint kind = 0; kind < WEFT_N_WAIT_KINDS; kind++)
        self->totals[kind] += totals[kind];
      self->thread_time +=
          lane->stops[lane->count - 1].ready - lane->begin - totals[WEFT_WAIT_IDLE];
    }
}

/**
 * weft_waits_new:
 * @trace: final
 *
 * Returns: (transfer full)
 */
WeftWaits *
weft_waits_new (WeftTrace *trace)
{
  guint n_lanes = weft_trace_get_n_lanes (trace);
  WeftWaits *self = g_new (WeftWaits, 1);
  g_autoptr (WeftCauses) causes = weft_causes_new (trace);
  g_autofree guint8 *purposes = _weft_list_purposes (weft_trace_get_catalog (trace));
  g_autofree Release *last_entries = g_new (Release, weft_trace_get_n_collectives (trace));
  g_autofree WeftVector *silent_calls = g_new0 (WeftVector, n_lanes);
  Search search = { self,         causes,
                    purposes,     LEAST_STALL_SECONDS * weft_trace_get_ticks_per_second (trace),
                    last_entries, { 0 },
                    silent_calls };

  *self = (WeftWaits){ .trace = g_object_ref (trace),
                       .n_lanes = n_lanes,
                       .lanes = g_new0 (WeftLaneStops, n_lanes) };

  find_last_entries (&search);
  weft_parallel_for (n_lanes, search_lane, &search);
  _weft_waits_infer (self, silent_calls);
  weft_parallel_for (n_lanes, find_cause_stops, self);
  add_up (self);

  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    weft_vector_clear (&silent_calls[lane]);
  weft_id_map_clear (&search.scan_causes);

  return self;
}

void
weft_waits_free (WeftWaits *self)
{
  for (WeftLaneId lane = 0; lane < self->n_lanes; lane++)
    weft_spill_free (self->lanes[lane].stops);
  g_free (self->lanes);
  g_object_unref (self->trace);
  g_free (self);
}
