/* The waits that no record proves: at barriers of threads, for devices, and in calls whose messages
 * the tracer left out. Each is taken to end with the last thing during it that could have ended it.
 */

#include "config.h"

#include "analysis/findings/weft-waits-private.h"
#include "util/weft-id-table.h"

/* Clocks that are a little off can put a cause after its effect. This many are looked at. */
#define MOST_LATE_SIGNALS 64

/* In place of a purpose, for signals that are not calls. */
enum
{
  SIGNAL_SEND = WEFT_PURPOSE_WAIT + 1,
  SIGNAL_KERNEL_END,
  SIGNAL_THREAD_END,
};

/* Who can end a wait: what they do, the process that it has to concern, and the call's name. */
typedef struct
{
  guint32 purpose;
  WeftLaneId process;
  WeftStringId name;
} Topic;

typedef struct
{
  Topic topic;
  WeftLaneId lane;
  WeftTime time;
} Signal;

typedef struct
{
  WeftWaits *waits;
  WeftVector signals;
} Inference;

static WeftPurpose
find_purpose (const char *name, WeftCategory category)
{
  static const struct
  {
    WeftCategory category;
    WeftPurpose purpose;
    const char *word;
  } words[] = {
    /* The first that fits counts. These are local, and only look like some below. */
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_NONE, "mpi_initialized" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_NONE, "mpi_finalized" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_NONE, "mpi_alloc_mem" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_NONE, "mpi_reduce_local" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_NONE, "_keyval" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_NONE, "_errhandler" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_POLL, "probe" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_POLL, "mpi_test" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_MEETING, "mpi_init" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_NONE, "_init" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_EXCHANGE, "mpi_wait" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_EXCHANGE, "mpi_send" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_EXCHANGE, "mpi_ssend" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_EXCHANGE, "mpi_recv" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_EXCHANGE, "mpi_neighbor" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_MEETING, "mpi_finalize" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_COLLECTIVE, "mpi_barrier" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_COLLECTIVE, "mpi_all" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_COLLECTIVE, "mpi_bcast" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_COLLECTIVE, "mpi_reduce" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_COLLECTIVE, "mpi_gather" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_COLLECTIVE, "mpi_scatter" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_COLLECTIVE, "mpi_scan" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_COLLECTIVE, "mpi_exscan" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_MEETING, "mpi_win_fence" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_MEETING, "mpi_win_free" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_MEETING, "mpi_comm_dup" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_MEETING, "mpi_comm_split" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_MEETING, "comm_create" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_MEETING, "cart_create" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_MEETING, "graph_create" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_MEETING, "mpi_win_create" },
    { WEFT_CATEGORY_MPI, WEFT_PURPOSE_MEETING, "mpi_win_allocate" },
    { WEFT_CATEGORY_IO, WEFT_PURPOSE_MEETING, "mpi_file_open" },
    { WEFT_CATEGORY_IO, WEFT_PURPOSE_MEETING, "mpi_file_close" },
    { WEFT_CATEGORY_IO, WEFT_PURPOSE_MEETING, "mpi_file_set_view" },
    { WEFT_CATEGORY_IO, WEFT_PURPOSE_MEETING, "mpi_file_read_all" },
    { WEFT_CATEGORY_IO, WEFT_PURPOSE_MEETING, "mpi_file_read_at_all" },
    { WEFT_CATEGORY_IO, WEFT_PURPOSE_MEETING, "mpi_file_write_all" },
    { WEFT_CATEGORY_IO, WEFT_PURPOSE_MEETING, "mpi_file_write_at_all" },
    { WEFT_CATEGORY_THREADS, WEFT_PURPOSE_UNLOCK, "unlock" },
    { WEFT_CATEGORY_OPENMP, WEFT_PURPOSE_UNLOCK, "unset_" },
    { WEFT_CATEGORY_OPENMP, WEFT_PURPOSE_BARRIER, "barrier" },
    { WEFT_CATEGORY_WAITING, WEFT_PURPOSE_BARRIER, "barrier" },
    { WEFT_CATEGORY_WAITING, WEFT_PURPOSE_LOCK, "_lock" },
    { WEFT_CATEGORY_WAITING, WEFT_PURPOSE_JOIN, "_join" },
    { WEFT_CATEGORY_WAITING, WEFT_PURPOSE_WAIT, "" },
    { WEFT_CATEGORY_TRANSFER, WEFT_PURPOSE_COPY, "" },
  };
  g_autofree char *folded = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    {
      if (words[i].category != category)
        continue;
      if (folded == NULL)
        folded = g_ascii_strdown (name, -1);
      if (strstr (folded, words[i].word) != NULL)
        return words[i].purpose;
    }

  return WEFT_PURPOSE_NONE;
}

/**
 * _weft_list_purposes:
 *
 * Returns: (transfer full): a #WeftPurpose for the index of each name
 */
guint8 *
_weft_list_purposes (const WeftCatalog *catalog)
{
  guint32 n_names = weft_catalog_get_n_names (catalog);
  guint8 *purposes = g_new0 (guint8, n_names + 1);

  for (guint32 i = 0; i < n_names; i++)
    {
      WeftNameId id = weft_catalog_get_nth_name (catalog, i);

      purposes[weft_name_id_get_index (id)] =
          find_purpose (weft_catalog_get_name_text (catalog, id), weft_name_id_get_category (id));
    }

  return purposes;
}

static WeftLaneId
get_process (const Inference *self, WeftLaneId lane)
{
  return weft_trace_get_lane_info (self->waits->trace, lane)->process;
}

static Topic
get_topic (const Inference *self, WeftLaneId lane, const WeftSilentCall *call)
{
  gboolean is_local = call->purpose >= WEFT_PURPOSE_BARRIER;
  gboolean is_by_name =
      call->purpose >= WEFT_PURPOSE_COLLECTIVE && call->purpose <= WEFT_PURPOSE_BARRIER;

  return (Topic){ call->purpose, is_local ? get_process (self, lane) : WEFT_NONE,
                  is_by_name ? call->name : 0 };
}

static void
add_signal (Inference *self, Topic topic, WeftLaneId lane, WeftTime time)
{
  *weft_vector_push (&self->signals, Signal) = (Signal){ topic, lane, time };
}

static void
add_unmatched_sends (Inference *self, WeftLaneId id)
{
  WeftTrace *trace = self->waits->trace;
  const WeftEndpoints *endpoints = &weft_trace_get_lane (trace, id)->endpoints;
  const WeftEndpointRef *partners = weft_trace_get_partners (trace, id);

  for (guint32 row = 0; row < endpoints->count; row++)
    {
      const WeftChannel *channel = weft_endpoints_get_channel (endpoints, row);

      if (partners[row].lane == WEFT_NONE && channel->role == WEFT_ROLE_SEND
          && channel->peer < self->waits->n_lanes)
        add_signal (self, (Topic){ SIGNAL_SEND, get_process (self, channel->peer), 0 }, id,
                    weft_clock_to_drawn (weft_trace_get_clock (trace, id), endpoints->times[row]));
    }
}

static WeftLaneId
find_launcher (WeftTrace *trace, WeftLaneId stream)
{
  const WeftEndpointRef *partners = weft_trace_get_partners (trace, stream);

  for (guint32 row = 0; row < weft_trace_get_lane (trace, stream)->endpoints.count; row++)
    if (weft_partner_is_endpoint (partners[row])
        && weft_trace_get_lane_info (trace, partners[row].lane)->kind == WEFT_LANE_THREAD)
      return partners[row].lane;

  return WEFT_NONE;
}

/* The thread that gives a stream its work; else the first lane of its process. Some formats make a
 * device a process of its own, which only links tie to its host. */
WeftLaneId
_weft_find_host (WeftTrace *trace, WeftLaneId device)
{
  WeftLaneId process = weft_trace_get_lane_info (trace, device)->process;
  WeftLaneId host = WEFT_NONE;

  if (weft_trace_get_lane_info (trace, process)->kind == WEFT_LANE_DEVICE
      && (host = find_launcher (trace, device)) == WEFT_NONE)
    host = find_launcher (trace, process);

  return host != WEFT_NONE ? host : process;
}

static void
add_signals (Inference *self, WeftLaneId id, const WeftVector *calls)
{
  const WeftLaneStops *lane = &self->waits->lanes[id];

  for (gsize i = 0; i < calls->length; i++)
    {
      const WeftSilentCall *call = &weft_vector_index (calls, WeftSilentCall, i);

      add_signal (self, get_topic (self, id, call), id, lane->stops[call->stop].begin);
    }

  if (weft_trace_get_counts (self->waits->trace)->unmatched_sends > 0)
    add_unmatched_sends (self, id);

  if (weft_trace_get_lane_info (self->waits->trace, id)->kind == WEFT_LANE_DEVICE)
    {
      Topic topic = { SIGNAL_KERNEL_END,
                      get_process (self, _weft_find_host (self->waits->trace, id)), 0 };

      for (guint32 i = 1; i < lane->count; i++)
        add_signal (self, topic, id, lane->stops[i].begin);
    }
  else if (lane->count > 0 && id != get_process (self, id))
    {
      add_signal (self, (Topic){ SIGNAL_THREAD_END, get_process (self, id), 0 }, id,
                  lane->stops[lane->count - 1].begin);
    }
}

static int
compare_topics (const Topic *a, const Topic *b)
{
  int order =
      WEFT_COMPARE (weft_id_pair (a->purpose, a->process), weft_id_pair (b->purpose, b->process));

  return order != 0 ? order : WEFT_COMPARE (a->name, b->name);
}

static int
compare_signals (gconstpointer first, gconstpointer second)
{
  const Signal *a = first;
  const Signal *b = second;
  int order = compare_topics (&a->topic, &b->topic);

  return order != 0 ? order : WEFT_COMPARE (a->time, b->time);
}

/* How many signals do not come after @time in @topic. */
static gsize
count_signals (const Inference *self, Topic topic, WeftTime time)
{
  const Signal *signals = self->signals.data;
  Signal key = { topic, 0, time };
  gsize first = 0;

  for (gsize count = self->signals.length; count > 0; count /= 2)
    first += compare_signals (&signals[first + count / 2], &key) <= 0 ? count - count / 2 : 0;

  return first;
}

static void
set_cause (WeftStop *stop, WeftLaneId cause, WeftTime ready, WeftWaitKind kind)
{
  stop->cause = cause;
  stop->ready = ready;
  stop->end = MAX (stop->end, ready);
  stop->kind = kind;
}

/* Ends the wait of @stop at the last signal in its call, if that is later than it ends now. */
static void
try_topic (const Inference *self, WeftLaneId lane, WeftStop *stop, Topic topic, WeftWaitKind kind)
{
  const Signal *signals = self->signals.data;

  for (gsize i = count_signals (self, topic, stop->end); i > 0; i--)
    {
      const Signal *signal = &signals[i - 1];

      if (compare_topics (&signal->topic, &topic) != 0 || signal->time <= stop->ready)
        return;
      if (signal->lane != lane)
        set_cause (stop, signal->lane, signal->time, kind);
    }
}

/* The longest of the last few stretches up to that of @stop that ends after @time. */
static WeftTime
find_longest_stretch (const WeftLaneStops *lane, guint32 stop, WeftTime time)
{
  WeftTime longest = 0;

  for (guint32 i = 0; i <= MIN (stop, MOST_LATE_SIGNALS) && lane->stops[stop - i].begin > time; i++)
    longest = MAX (longest, weft_lane_stops_get_busy_time (lane, stop - i));

  return longest;
}

/* Of those who came just too late by their clocks, takes one who was busy for most of the wait. */
static void
try_late_signals (const Inference *self,
                  WeftLaneId lane,
                  WeftStop *stop,
                  Topic topic,
                  WeftWaitKind kind)
{
  const Signal *signals = self->signals.data;
  gsize first = count_signals (self, topic, stop->end);
  WeftTime length = stop->end - stop->begin;
  WeftTime longest = length / 2;

  for (gsize i = first; i < MIN (first + MOST_LATE_SIGNALS, self->signals.length); i++)
    {
      const WeftLaneStops *other = &self->waits->lanes[signals[i].lane];
      guint32 arrival;
      WeftTime busy;

      if (compare_topics (&signals[i].topic, &topic) != 0
          || signals[i].time - stop->end > length / 4)
        return;

      arrival = MAX (weft_lane_stops_find (other, signals[i].time + 1), 1) - 1;
      busy = find_longest_stretch (other, arrival, stop->begin + length / 2);
      if (busy > longest && signals[i].lane != lane)
        {
          longest = busy;
          set_cause (stop, signals[i].lane, stop->end, kind);
          stop->cause_stop = arrival;
        }
    }
}

static gboolean
is_explained (const WeftStop *stop)
{
  return stop->ready - stop->begin >= stop->end - stop->ready;
}

/* The receiver of a send that blocked was the last thing that it waited for. */
static void
try_receiver (const Inference *self, WeftStop *stop, const WeftSilentCall *call)
{
  const WeftLaneStops *peer = &self->waits->lanes[call->peer];
  guint32 after = peer->count > 0 ? weft_lane_stops_find (peer, stop->end) : 0;

  if (after > 0 && peer->stops[after - 1].begin > stop->ready)
    set_cause (stop, call->peer, peer->stops[after - 1].begin, WEFT_WAIT_LATE_RECEIVER);
}

static void
infer_exchange (Inference *self, WeftLaneId lane, WeftStop *stop, const WeftSilentCall *call)
{
  Topic sends = { SIGNAL_SEND, get_process (self, lane), 0 };
  Topic calls = get_topic (self, lane, call);

  if (call->peer != WEFT_NONE && call->peer != lane)
    try_receiver (self, stop, call);
  if (!is_explained (stop))
    try_topic (self, lane, stop, sends, WEFT_WAIT_LATE_SENDER);
  if (!is_explained (stop))
    try_late_signals (self, lane, stop, sends, WEFT_WAIT_LATE_SENDER);
  if (stop->kind == WEFT_WAIT_NONE)
    try_topic (self, lane, stop, calls, WEFT_WAIT_LATE_SENDER);
  if (!is_explained (stop))
    try_late_signals (self, lane, stop, calls, WEFT_WAIT_LATE_SENDER);
  if (stop->kind == WEFT_WAIT_NONE && stop->end > stop->begin)
    set_cause (stop, WEFT_NONE, stop->end, WEFT_WAIT_UNEXPLAINED);
}

static void
infer_wait (Inference *self, WeftLaneId lane, const WeftSilentCall *call)
{
  WeftStop *stop = &self->waits->lanes[lane].stops[call->stop];
  Topic topic = get_topic (self, lane, call);

  if (call->purpose == WEFT_PURPOSE_EXCHANGE || call->purpose == WEFT_PURPOSE_COLLECTIVE)
    self->waits->unrecorded += stop->end - stop->begin;

  switch (call->purpose)
    {
    case WEFT_PURPOSE_POLL:
      topic = (Topic){ SIGNAL_SEND, get_process (self, lane), 0 };
      try_topic (self, lane, stop, topic, WEFT_WAIT_LATE_SENDER);
      stop->end = stop->ready;
      break;
    case WEFT_PURPOSE_EXCHANGE:
      infer_exchange (self, lane, stop, call);
      break;
    case WEFT_PURPOSE_COLLECTIVE:
    case WEFT_PURPOSE_MEETING:
      try_topic (self, lane, stop, topic, WEFT_WAIT_COLLECTIVE);
      if (!is_explained (stop))
        try_late_signals (self, lane, stop, topic, WEFT_WAIT_COLLECTIVE);
      break;
    case WEFT_PURPOSE_BARRIER:
      try_topic (self, lane, stop, topic, WEFT_WAIT_THREADS);
      break;
    case WEFT_PURPOSE_LOCK:
      topic.purpose = WEFT_PURPOSE_UNLOCK;
      try_topic (self, lane, stop, topic, WEFT_WAIT_LOCK);
      break;
    case WEFT_PURPOSE_JOIN:
      topic.purpose = SIGNAL_THREAD_END;
      try_topic (self, lane, stop, topic, WEFT_WAIT_THREADS);
      break;
    case WEFT_PURPOSE_COPY:
    case WEFT_PURPOSE_WAIT:
      topic.purpose = SIGNAL_KERNEL_END;
      try_topic (self, lane, stop, topic, WEFT_WAIT_DEVICE);
      break;
    default:
      break;
    }

  if ((call->purpose == WEFT_PURPOSE_JOIN || call->purpose == WEFT_PURPOSE_WAIT)
      && stop->kind == WEFT_WAIT_NONE && stop->end > stop->begin)
    set_cause (stop, WEFT_NONE, stop->end, WEFT_WAIT_UNEXPLAINED);
}

static WeftStop *
get_end_of_rank (const Inference *self, WeftLaneId id)
{
  const WeftLaneStops *lane = &self->waits->lanes[id];

  return weft_lane_is_rank (self->waits->trace, id) && lane->count > 0
             ? &lane->stops[lane->count - 1]
             : NULL;
}

/* A job keeps all of its processors until its last rank has finished. */
static void
infer_end (const Inference *self)
{
  WeftLaneId last = WEFT_NONE;

  for (WeftLaneId lane = 0; lane < self->waits->n_lanes; lane++)
    if (get_end_of_rank (self, lane) != NULL
        && (last == WEFT_NONE
            || get_end_of_rank (self, lane)->begin > get_end_of_rank (self, last)->begin))
      last = lane;

  for (WeftLaneId lane = 0; lane < self->waits->n_lanes; lane++)
    {
      WeftStop *end = get_end_of_rank (self, lane);

      if (end != NULL && end->begin < get_end_of_rank (self, last)->begin)
        set_cause (end, last, get_end_of_rank (self, last)->begin, WEFT_WAIT_END);
    }
}

/**
 * _weft_waits_infer:
 * @silent_calls: (array): for each lane, a vector of #WeftSilentCall
 */
void
_weft_waits_infer (WeftWaits *self, const WeftVector *silent_calls)
{
  Inference inference = { self, { 0 } };

  for (WeftLaneId lane = 0; lane < self->n_lanes; lane++)
    add_signals (&inference, lane, &silent_calls[lane]);
  weft_sort (inference.signals.data, inference.signals.length, sizeof (Signal), compare_signals);

  for (WeftLaneId lane = 0; lane < self->n_lanes; lane++)
    for (gsize i = 0; i < silent_calls[lane].length; i++)
      infer_wait (&inference, lane, &weft_vector_index (&silent_calls[lane], WeftSilentCall, i));
  infer_end (&inference);

  weft_vector_clear (&inference.signals);
}
