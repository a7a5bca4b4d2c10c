#include "config.h"

#include "model/lanes/weft-matching-private.h"

#include "util/weft-parallel.h"

/* Meetings are handed to threads in batches, since most are short. */
#define MEETINGS_PER_BATCH 16

typedef struct
{
  WeftContents *contents;
  WeftArena *arena;
} Clearing;

static const WeftEndpointRef no_partner = { WEFT_NONE, WEFT_NONE };

static int
compare_meetings (const WeftQueue *a, const WeftQueue *b)
{
  if (a->scope != b->scope)
    return WEFT_COMPARE (a->scope, b->scope);

  return a->sender != b->sender ? WEFT_COMPARE (a->sender, b->sender)
                                : WEFT_COMPARE (a->receiver, b->receiver);
}

/* The queues of one lane stay in order, so it does not matter which rank a lane came from. */
static int
compare_queues (gconstpointer a, gconstpointer b)
{
  const WeftQueue *first = a;
  const WeftQueue *second = b;
  int order = compare_meetings (first, second);

  if (order != 0)
    return order;
  if (first->role != second->role)
    return WEFT_COMPARE (first->role, second->role);

  return first->party != second->party ? WEFT_COMPARE (first->party, second->party)
                                       : WEFT_COMPARE (first->lane, second->lane);
}

void
_weft_matching_add_queue (WeftMatching *self, const WeftQueue *queue)
{
  WeftVector *queues = queue->role == WEFT_ROLE_MEMBER ? &self->member_queues : &self->link_queues;

  if (_weft_matching_get_host (self, queue) != self->team->rank)
    queues = &self->absent_queues;
  *weft_vector_push (queues, WeftQueue) = *queue;
}

static void
list_queues (WeftMatching *self, WeftLaneId lane, const WeftQueues *queues)
{
  const WeftEndpoints *endpoints = _weft_matching_get_endpoints (self, lane);

  for (guint32 i = 0; i < endpoints->n_channels; i++)
    {
      const WeftChannel *channel = &endpoints->channels[i];
      guint32 first = i == 0 ? 0 : queues->ends[i - 1];
      WeftQueue queue = {
        .scope = channel->scope,
        .sender = WEFT_NONE,
        .receiver = WEFT_NONE,
        .role = channel->role,
        .party = _weft_matching_get_process (self, lane),
        .lane = lane,
        .count = queues->ends[i] - first,
        .rows = queues->rows + first,
      };

      if (channel->role == WEFT_ROLE_MEMBER)
        {
          queue.rank = channel->peer;
          if (!_weft_matching_carries_messages (self, channel->scope))
            queue.party = lane;
        }
      else if (channel->peer != WEFT_PEER_ANY)
        {
          WeftLaneId peer;

          if (channel->peer >= self->contents->lanes->len)
            continue;
          peer = _weft_matching_get_process (self, channel->peer);
          queue.sender = channel->role == WEFT_ROLE_SEND ? queue.party : peer;
          queue.receiver = channel->role == WEFT_ROLE_SEND ? peer : queue.party;
        }
      _weft_matching_add_queue (self, &queue);
    }
}

static WeftTime
get_start (const WeftMatching *self, const WeftItem *item)
{
  if (item->visitor != NULL)
    return item->visitor->start;

  return weft_endpoints_get_start (_weft_matching_get_endpoints (self, item->endpoint.lane),
                                   item->endpoint.row);
}

static WeftTime
get_time (const WeftMatching *self, const WeftItem *item)
{
  if (item->visitor != NULL)
    return item->visitor->time;

  return _weft_matching_get_endpoints (self, item->endpoint.lane)->times[item->endpoint.row];
}

static int
compare_starts (gconstpointer a, gconstpointer b, gpointer self)
{
  return WEFT_COMPARE (get_start (self, a), get_start (self, b));
}

static int
compare_tags (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const WeftItem *) a)->tag, ((const WeftItem *) b)->tag);
}

static int
compare_tags_and_starts (gconstpointer a, gconstpointer b, gpointer self)
{
  int order = compare_tags (a, b);

  return order != 0 ? order : compare_starts (a, b, self);
}

static void
append_items (const WeftMatching *self, const WeftQueue *queue, WeftVector *items)
{
  const WeftColumn *tags = &_weft_matching_get_endpoints (self, queue->lane)->tags;
  WeftItem *added = weft_vector_extend (items, queue->count, sizeof *added);

  for (guint32 i = 0; queue->visitors == NULL && i < queue->count; i++)
    added[i] =
        (WeftItem){ weft_column_get (tags, queue->rows[i]), { queue->lane, queue->rows[i] }, NULL };

  for (guint32 i = 0; queue->visitors != NULL && i < queue->count; i++)
    {
      added[i] = (WeftItem){ queue->visitors[i].tag, queue->visitors[i].ref, &queue->visitors[i] };
      queue->visitors[i].ref = no_partner;
    }
}

/* Appends the endpoints of several queues in order of posting. Order between the threads of a
 * process is not recorded, so time stands in for it. Links that any lane may take
 * have a tag each, which is quicker to sort by. */
void
_weft_matching_merge_queues (const WeftMatching *self,
                             const WeftQueue *first,
                             const WeftQueue *end,
                             WeftVector *items)
{
  gsize start = items->length;

  for (const WeftQueue *queue = first; queue < end; queue++)
    if (queue->count > 0)
      append_items (self, queue, items);

  if (end - first > 1 && items->length > start)
    g_qsort_with_data (
        &weft_vector_index (items, WeftItem, start), items->length - start, sizeof (WeftItem),
        first->role != WEFT_ROLE_MEMBER && first->sender == WEFT_NONE ? compare_tags_and_starts
                                                                      : compare_starts,
        (gpointer) self);
}

static gboolean
tags_agree (const WeftItem *sends, const WeftItem *receives, gsize count)
{
  for (gsize i = 0; i < count; i++)
    if (sends[i].tag != receives[i].tag)
      return FALSE;

  return TRUE;
}

static void
pair_up (WeftMatching *self,
         const WeftQueue *first,
         const WeftQueue *end,
         WeftVector *items,
         WeftCounts *counts)
{
  const WeftQueue *middle = first;
  guint64 n_pairs = 0, n_backward = 0, longest = counts->longest_link;
  gsize n_sends, n_receives;
  WeftItem *sends, *receives;

  while (middle < end && middle->role == WEFT_ROLE_SEND)
    middle++;

  items->length = 0;
  _weft_matching_merge_queues (self, first, middle, items);
  n_sends = items->length;
  _weft_matching_merge_queues (self, middle, end, items);
  n_receives = items->length - n_sends;
  if (items->length == 0)
    return;
  sends = items->data;
  receives = sends + n_sends;

  /* Programs mostly receive in the order of sending, whatever the tags. */
  if (!tags_agree (sends, receives, MIN (n_sends, n_receives)))
    {
      weft_sort (sends, n_sends, sizeof *sends, compare_tags);
      weft_sort (receives, n_receives, sizeof *receives, compare_tags);
    }

  for (gsize s = 0, r = 0; s < n_sends && r < n_receives;)
    {
      int order = WEFT_COMPARE (sends[s].tag, receives[r].tag);

      if (order == 0)
        {
          WeftTime flight = get_time (self, &receives[r]) - get_time (self, &sends[s]);

          _weft_matching_set_partner (self, &sends[s], receives[r].endpoint);
          _weft_matching_set_partner (self, &receives[r], sends[s].endpoint);
          longest = MAX (longest, (guint64) ABS (flight));
          n_backward += flight < 0;
          n_pairs++;
        }
      s += order <= 0;
      r += order >= 0;
    }

  counts->links += n_pairs;
  counts->backward_links += n_backward;
  counts->longest_link = longest;
  if (_weft_matching_carries_messages (self, first->scope))
    {
      counts->messages += n_pairs;
      counts->backward_messages += n_backward;
      counts->unmatched_sends += n_sends - n_pairs;
      counts->unmatched_receives += n_receives - n_pairs;
    }
}

static void
match_batch (WeftMatching *self, gsize batch)
{
  const WeftQueue *queues = self->link_queues.data;
  const gsize *starts = self->meeting_starts.data;
  gsize end = MIN ((batch + 1) * MEETINGS_PER_BATCH, self->meeting_starts.length - 1);
  g_auto (WeftVector) items = { 0 };
  WeftCounts counts = { 0 };

  for (gsize i = batch * MEETINGS_PER_BATCH; i < end; i++)
    pair_up (self, queues + starts[i], queues + starts[i + 1], &items, &counts);

  g_mutex_lock (&self->mutex);
  _weft_counts_add_links (&self->contents->counts, &counts);
  g_mutex_unlock (&self->mutex);
}

static void
run_job (guint job, gpointer self)
{
  if (job == 0)
    _weft_matching_gather_collectives (self);
  else
    match_batch (self, job - 1);
}

static void
clear_partners (guint lane, gpointer data)
{
  const Clearing *clearing = data;
  WeftLaneEntry *entry = _weft_contents_get_lane (clearing->contents, lane);
  guint32 count = entry->events->endpoints.count;

  entry->partners = weft_arena_array (clearing->arena, WeftEndpointRef, count);
  for (guint32 i = 0; i < count; i++)
    entry->partners[i] = no_partner;
}

static void
match_queues (WeftMatching *self)
{
  const WeftQueue *links = self->link_queues.data;
  gsize n_links = self->link_queues.length;

  weft_sort (self->member_queues.data, self->member_queues.length, sizeof *links, compare_queues);
  weft_sort (self->link_queues.data, n_links, sizeof *links, compare_queues);
  for (gsize i = 0; i <= n_links; i++)
    if (i == 0 || i == n_links || compare_meetings (&links[i - 1], &links[i]) != 0)
      *weft_vector_push (&self->meeting_starts, gsize) = i;

  weft_parallel_for (
      1 + (self->meeting_starts.length - 1 + MEETINGS_PER_BATCH - 1) / MEETINGS_PER_BATCH, run_job,
      self);
}

guint64
_weft_match_endpoints (WeftContents *contents,
                       const WeftQueues *queues,
                       const WeftTeam *team,
                       WeftArena *arena)
{
  WeftMatching self = { .contents = contents, .team = team };
  g_auto (WeftParcels) visits = { 0 };

  g_mutex_init (&self.mutex);
  weft_parallel_for (contents->lanes->len, clear_partners, &(Clearing){ contents, arena });
  for (WeftLaneId lane = 0; lane < contents->lanes->len; lane++)
    list_queues (&self, lane, &queues[lane]);

  visits = _weft_matching_exchange_queues (&self);
  match_queues (&self);
  _weft_matching_return_partners (&self, &visits);

  weft_vector_clear (&self.link_queues);
  weft_vector_clear (&self.member_queues);
  weft_vector_clear (&self.absent_queues);
  weft_vector_clear (&self.meeting_starts);
  g_mutex_clear (&self.mutex);

  return self.n_disagreements;
}
