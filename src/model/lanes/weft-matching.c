#include "config.h"

#include "model/lanes/weft-matching-private.h"

#include "util/weft-parallel.h"

/* Meetings are handed to threads in batches, since most are short. */
#define MEETINGS_PER_BATCH 16

/* One channel of one lane, with the key that sorts it beside those that it has to meet. */
typedef struct
{
  WeftScopeId scope;
  WeftLaneId sender;
  WeftLaneId receiver;
  WeftRole role;
  WeftLaneId party; /* the lane's process, or for a member of a team the lane itself */
  WeftLaneId lane;
  guint32 channel;
} Queue;

typedef struct
{
  guint64 tag;
  WeftEndpointRef endpoint;
} Item;

/* One member's calls in a scope. */
typedef struct
{
  guint32 rank;
  gsize next;
  gsize end;
} Party;

typedef struct
{
  WeftContents *contents;
  const WeftQueues *lane_queues;
  WeftVector link_queues;
  WeftVector member_queues;
  WeftVector meeting_starts;
  guint64 n_disagreements;
  GMutex mutex;
} Matching;

static const WeftEndpoints *
endpoints_of (const Matching *self, WeftLaneId lane)
{
  return &_weft_contents_get_lane (self->contents, lane)->events->endpoints;
}

static WeftEndpointRef *
partner_of (const Matching *self, WeftEndpointRef endpoint)
{
  return &_weft_contents_get_lane (self->contents, endpoint.lane)->partners[endpoint.row];
}

static WeftLaneId
process_of (const Matching *self, WeftLaneId lane)
{
  return _weft_contents_get_lane (self->contents, lane)->info.process;
}

static gboolean
carries_messages (const Matching *self, WeftScopeId scope)
{
  return weft_catalog_get_scope (self->contents->catalog, scope)->kind == WEFT_LINK_MESSAGE;
}

static int
compare_meetings (const Queue *a, const Queue *b)
{
  if (a->scope != b->scope)
    return WEFT_COMPARE (a->scope, b->scope);

  return a->sender != b->sender ? WEFT_COMPARE (a->sender, b->sender)
                                : WEFT_COMPARE (a->receiver, b->receiver);
}

static int
compare_queues (gconstpointer a, gconstpointer b)
{
  const Queue *first = a;
  const Queue *second = b;
  int order = compare_meetings (first, second);

  if (order != 0)
    return order;

  return first->role != second->role ? WEFT_COMPARE (first->role, second->role)
                                     : WEFT_COMPARE (first->party, second->party);
}

static void
list_queues (Matching *self, WeftLaneId lane)
{
  const WeftEndpoints *endpoints = endpoints_of (self, lane);

  for (guint32 i = 0; i < endpoints->n_channels; i++)
    {
      const WeftChannel *channel = &endpoints->channels[i];
      Queue queue = { channel->scope,          WEFT_NONE, WEFT_NONE, channel->role,
                      process_of (self, lane), lane,      i };

      if (channel->role == WEFT_ROLE_MEMBER)
        {
          if (!carries_messages (self, channel->scope))
            queue.party = lane;
          *weft_vector_push (&self->member_queues, Queue) = queue;
          continue;
        }

      if (channel->peer != WEFT_PEER_ANY)
        {
          if (channel->peer >= self->contents->lanes->len)
            continue;
          queue.sender =
              channel->role == WEFT_ROLE_SEND ? queue.party : process_of (self, channel->peer);
          queue.receiver =
              channel->role == WEFT_ROLE_SEND ? process_of (self, channel->peer) : queue.party;
        }
      *weft_vector_push (&self->link_queues, Queue) = queue;
    }
}

static int
compare_starts (gconstpointer a, gconstpointer b, gpointer self)
{
  WeftEndpointRef first = ((const Item *) a)->endpoint;
  WeftEndpointRef second = ((const Item *) b)->endpoint;

  return WEFT_COMPARE (weft_endpoints_get_start (endpoints_of (self, first.lane), first.row),
                       weft_endpoints_get_start (endpoints_of (self, second.lane), second.row));
}

static int
compare_tags (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const Item *) a)->tag, ((const Item *) b)->tag);
}

static int
compare_tags_and_starts (gconstpointer a, gconstpointer b, gpointer self)
{
  int order = compare_tags (a, b);

  return order != 0 ? order : compare_starts (a, b, self);
}

/* Appends the endpoints of several queues in order of posting. Order between the threads of a
 * process is not recorded, so time stands in for it. Links that any lane may take
 * have a tag each, which is quicker to sort by. */
static void
merge_queues (Matching *self, const Queue *first, const Queue *end, WeftVector *items)
{
  gsize start = items->length;

  for (const Queue *queue = first; queue < end; queue++)
    {
      const WeftQueues *queues = &self->lane_queues[queue->lane];
      const WeftColumn *tags = &endpoints_of (self, queue->lane)->tags;

      for (guint32 i = queue->channel == 0 ? 0 : queues->ends[queue->channel - 1];
           i < queues->ends[queue->channel]; i++)
        *weft_vector_push (items, Item) =
            (Item){ weft_column_get (tags, queues->rows[i]), { queue->lane, queues->rows[i] } };
    }

  if (end - first > 1 && items->length > start)
    g_qsort_with_data (
        &weft_vector_index (items, Item, start), items->length - start, sizeof (Item),
        first->role != WEFT_ROLE_MEMBER && first->sender == WEFT_NONE ? compare_tags_and_starts
                                                                      : compare_starts,
        self);
}

static WeftTime
time_of (const Matching *self, WeftEndpointRef endpoint)
{
  return endpoints_of (self, endpoint.lane)->times[endpoint.row];
}

static gboolean
tags_agree (const Item *sends, const Item *receives, gsize count)
{
  for (gsize i = 0; i < count; i++)
    if (sends[i].tag != receives[i].tag)
      return FALSE;

  return TRUE;
}

static void
pair_up (Matching *self,
         const Queue *first,
         const Queue *end,
         WeftVector *items,
         WeftCounts *counts)
{
  const Queue *middle = first;
  guint64 n_pairs = 0, n_backward = 0;
  gsize n_sends, n_receives;
  Item *sends, *receives;

  while (middle < end && middle->role == WEFT_ROLE_SEND)
    middle++;

  items->length = 0;
  merge_queues (self, first, middle, items);
  n_sends = items->length;
  merge_queues (self, middle, end, items);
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
          *partner_of (self, sends[s].endpoint) = receives[r].endpoint;
          *partner_of (self, receives[r].endpoint) = sends[s].endpoint;
          n_backward += time_of (self, receives[r].endpoint) < time_of (self, sends[s].endpoint);
          n_pairs++;
        }
      s += order <= 0;
      r += order >= 0;
    }

  counts->links += n_pairs;
  if (carries_messages (self, first->scope))
    {
      counts->messages += n_pairs;
      counts->backward_messages += n_backward;
      counts->unmatched_sends += n_sends - n_pairs;
      counts->unmatched_receives += n_receives - n_pairs;
    }
}

static void
match_batch (Matching *self, gsize batch)
{
  const Queue *queues = self->link_queues.data;
  const gsize *starts = self->meeting_starts.data;
  gsize end = MIN ((batch + 1) * MEETINGS_PER_BATCH, self->meeting_starts.length - 1);
  WeftCounts *total = &self->contents->counts;
  g_auto (WeftVector) items = { 0 };
  WeftCounts counts = { 0 };

  for (gsize i = batch * MEETINGS_PER_BATCH; i < end; i++)
    pair_up (self, queues + starts[i], queues + starts[i + 1], &items, &counts);

  g_mutex_lock (&self->mutex);
  total->links += counts.links;
  total->messages += counts.messages;
  total->backward_messages += counts.backward_messages;
  total->unmatched_sends += counts.unmatched_sends;
  total->unmatched_receives += counts.unmatched_receives;
  g_mutex_unlock (&self->mutex);
}

/* A collective orders its members only as far as they agree on what it is and who its root is. */
static void
settle_operation (Matching *self, WeftCollective *collective, gboolean by_process)
{
  const WeftCatalog *catalog = self->contents->catalog;
  const WeftOperation *first = weft_catalog_get_operation (catalog, collective->operation);
  WeftLaneId root = first->root;
  gboolean agree = TRUE;

  collective->pattern = first->pattern;
  for (guint32 i = 1; i < collective->n_members; i++)
    {
      WeftEndpointRef member = collective->members[i];
      WeftOperationId id = weft_column_get (&endpoints_of (self, member.lane)->tags, member.row);
      const WeftOperation *other =
          id == collective->operation ? first : weft_catalog_get_operation (catalog, id);

      agree &= other->name == first->name;
      root = MIN (root, other->root);
      if (other->pattern != first->pattern)
        collective->pattern = WEFT_PATTERN_LOCAL;
    }

  for (guint32 i = 0; root < self->contents->lanes->len && i < collective->n_members; i++)
    {
      WeftLaneId lane = collective->members[i].lane;

      if (by_process ? process_of (self, lane) == process_of (self, root) : lane == root)
        collective->root = i;
    }

  self->n_disagreements += !agree;
  if (!agree
      || (collective->root == WEFT_NONE
          && (first->pattern == WEFT_PATTERN_ONE_TO_ALL
              || first->pattern == WEFT_PATTERN_ALL_TO_ONE)))
    collective->pattern = WEFT_PATTERN_LOCAL;
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const Party *) a)->rank, ((const Party *) b)->rank);
}

/* Deals out the k-th call of each party in one scope. */
static void
gather_scope (Matching *self, const Queue *first, const Queue *end, WeftVector *collectives)
{
  gboolean by_process = carries_messages (self, first->scope);
  g_auto (WeftVector) parties = { 0 };
  g_auto (WeftVector) items = { 0 };
  WeftEndpointRef *members;

  for (const Queue *queue = first, *next; queue < end; queue = next)
    {
      Party *party = weft_vector_push (&parties, Party);

      for (next = queue; next < end && next->party == queue->party;)
        next++;
      party->rank = endpoints_of (self, queue->lane)->channels[queue->channel].peer;
      party->next = items.length;
      merge_queues (self, queue, next, &items);
      party->end = items.length;
    }

  weft_sort (parties.data, parties.length, sizeof (Party), compare_ranks);
  members = weft_arena_array (self->contents->arena, WeftEndpointRef, items.length);

  while (parties.length > 0)
    {
      WeftOperationId operation =
          weft_vector_index (&items, Item, weft_vector_index (&parties, Party, 0).next).tag;
      WeftCollective collective = { members, parties.length, WEFT_NONE, operation,
                                    WEFT_PATTERN_LOCAL };

      parties.length = 0;
      for (guint32 i = 0; i < collective.n_members; i++)
        {
          Party party = weft_vector_index (&parties, Party, i);

          *members = weft_vector_index (&items, Item, party.next++).endpoint;
          *partner_of (self, *members++) =
              (WeftEndpointRef){ WEFT_PARTNER_COLLECTIVE, collectives->length };
          if (party.next < party.end)
            weft_vector_index (&parties, Party, parties.length++) = party;
        }

      settle_operation (self, &collective, by_process);
      *weft_vector_push (collectives, WeftCollective) = collective;
      self->contents->counts.collectives += by_process;
    }
}

static void
gather_collectives (Matching *self)
{
  const Queue *queues = self->member_queues.data;
  g_auto (WeftVector) collectives = { 0 };

  weft_sort (self->member_queues.data, self->member_queues.length, sizeof (Queue), compare_queues);
  for (gsize first = 0, end = 0; first < self->member_queues.length; first = end)
    {
      while (end < self->member_queues.length && queues[end].scope == queues[first].scope)
        end++;
      gather_scope (self, queues + first, queues + end, &collectives);
    }

  self->contents->n_collectives = collectives.length;
  self->contents->collectives =
      weft_arena_take (self->contents->arena, &collectives, sizeof (WeftCollective));
}

static void
run_job (guint job, gpointer self)
{
  if (job == 0)
    gather_collectives (self);
  else
    match_batch (self, job - 1);
}

static void
clear_partners (guint lane, gpointer data)
{
  Matching *self = data;
  guint32 count = endpoints_of (self, lane)->count;
  WeftEndpointRef *partners = weft_arena_array (self->contents->arena, WeftEndpointRef, count);

  for (guint32 i = 0; i < count; i++)
    partners[i] = (WeftEndpointRef){ WEFT_NONE, WEFT_NONE };
  _weft_contents_get_lane (self->contents, lane)->partners = partners;
}

guint64
_weft_match_endpoints (WeftContents *contents, const WeftQueues *queues)
{
  Matching self = { .contents = contents, .lane_queues = queues };
  const Queue *links;

  g_mutex_init (&self.mutex);
  weft_parallel_for (contents->lanes->len, clear_partners, &self);
  for (WeftLaneId lane = 0; lane < contents->lanes->len; lane++)
    list_queues (&self, lane);

  links = self.link_queues.data;
  weft_sort (self.link_queues.data, self.link_queues.length, sizeof (Queue), compare_queues);
  for (gsize i = 0; i <= self.link_queues.length; i++)
    if (i == 0 || i == self.link_queues.length || compare_meetings (&links[i - 1], &links[i]) != 0)
      *weft_vector_push (&self.meeting_starts, gsize) = i;

  weft_parallel_for (
      1 + (self.meeting_starts.length - 1 + MEETINGS_PER_BATCH - 1) / MEETINGS_PER_BATCH, run_job,
      &self);

  weft_vector_clear (&self.link_queues);
  weft_vector_clear (&self.member_queues);
  weft_vector_clear (&self.meeting_starts);
  g_mutex_clear (&self.mutex);

  return self.n_disagreements;
}
