/* The k-th call of each member in a scope is one collective. */

#include "config.h"

#include "model/lanes/weft-matching-private.h"

/* One member's calls in a scope. */
typedef struct
{
  guint32 rank;
  gsize next;
  gsize end;
} Party;

/* The queues of one scope. */
typedef struct
{
  const WeftQueue *first;
  const WeftQueue *end;
} Scope;

typedef struct
{
  WeftMatching *matching;
  WeftVector collectives; /* WeftStoredCollective */
  WeftEndpointRef *members;
  guint64 n_members;
  WeftVector items;
  WeftVector parties;
} Gathering;

static const WeftItem *
get_next_call (const Gathering *self, guint32 party)
{
  return &weft_vector_index (&self->items, WeftItem,
                             weft_vector_index (&self->parties, Party, party).next);
}

/* A collective orders its members only as far as they agree on what it is and who its root is. */
static void
settle_operation (Gathering *self, WeftStoredCollective *collective, gboolean by_process)
{
  WeftMatching *matching = self->matching;
  const WeftCatalog *catalog = matching->contents->catalog;
  const WeftOperation *first = weft_catalog_get_operation (catalog, collective->operation);
  WeftLaneId root = first->root;
  gboolean agree = TRUE;

  collective->pattern = first->pattern;
  for (guint32 i = 1; i < collective->n_members; i++)
    {
      WeftOperationId id = get_next_call (self, i)->tag;
      const WeftOperation *other =
          id == collective->operation ? first : weft_catalog_get_operation (catalog, id);

      agree &= other->name == first->name;
      root = MIN (root, other->root);
      if (other->pattern != first->pattern)
        collective->pattern = WEFT_PATTERN_LOCAL;
    }

  for (guint32 i = 0; root < matching->contents->lanes->len && i < collective->n_members; i++)
    {
      WeftLaneId lane = get_next_call (self, i)->endpoint.lane;

      if (by_process ? _weft_matching_get_process (matching, lane)
                           == _weft_matching_get_process (matching, root)
                     : lane == root)
        collective->root = i;
    }

  matching->n_disagreements += !agree;
  if (!agree
      || (collective->root == WEFT_NONE
          && (first->pattern == WEFT_PATTERN_ONE_TO_ALL
              || first->pattern == WEFT_PATTERN_ALL_TO_ONE)))
    collective->pattern = WEFT_PATTERN_LOCAL;
}

/* Takes the next call of each party, and drops the parties that have no more. */
static void
deal_collective (Gathering *self, gboolean by_process)
{
  WeftStoredCollective collective = { self->n_members, self->parties.length, WEFT_NONE,
                                      get_next_call (self, 0)->tag, WEFT_PATTERN_LOCAL };
  Party *parties = self->parties.data;

  settle_operation (self, &collective, by_process);

  self->parties.length = 0;
  for (guint32 i = 0; i < collective.n_members; i++)
    {
      const WeftItem *call = get_next_call (self, i);

      self->members[self->n_members++] = call->endpoint;
      _weft_matching_set_partner (
          self->matching, call,
          (WeftEndpointRef){ WEFT_PARTNER_COLLECTIVE, self->collectives.length });
      if (++parties[i].next < parties[i].end)
        parties[self->parties.length++] = parties[i];
    }

  *weft_vector_push (&self->collectives, WeftStoredCollective) = collective;
  self->matching->contents->counts.collectives += by_process;
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const Party *) a)->rank, ((const Party *) b)->rank);
}

static void
gather_scope (Gathering *self, const WeftQueue *first, const WeftQueue *end)
{
  gboolean by_process = _weft_matching_carries_messages (self->matching, first->scope);

  self->items.length = 0;
  for (const WeftQueue *queue = first, *next; queue < end; queue = next)
    {
      Party party = { .rank = queue->rank, .next = self->items.length };

      for (next = queue; next < end && next->party == queue->party;)
        next++;
      _weft_matching_merge_queues (self->matching, queue, next, &self->items);
      party.end = self->items.length;
      *weft_vector_push (&self->parties, Party) = party;
    }

  weft_sort (self->parties.data, self->parties.length, sizeof (Party), compare_ranks);
  while (self->parties.length > 0)
    deal_collective (self, by_process);
}

static guint32
get_first_row (const WeftQueue *queue)
{
  return queue->visitors != NULL ? queue->visitors[0].ref.row : queue->rows[0];
}

/* Not by id, which depends on the thread or the rank that met the scope first. */
static int
compare_first_calls (gconstpointer a, gconstpointer b)
{
  const WeftQueue *first = ((const Scope *) a)->first;
  const WeftQueue *second = ((const Scope *) b)->first;

  return first->lane != second->lane ? WEFT_COMPARE (first->lane, second->lane)
                                     : WEFT_COMPARE (get_first_row (first), get_first_row (second));
}

/* The member queues are in order. */
void
_weft_matching_gather_collectives (WeftMatching *self)
{
  const WeftQueue *queues = self->member_queues.data;
  WeftContents *contents = self->contents;
  Gathering gathering = { .matching = self };
  g_auto (WeftVector) scopes = { 0 };

  for (gsize i = 0; i < self->member_queues.length; i++)
    contents->n_members += queues[i].count;
  contents->members = gathering.members =
      weft_arena_array (contents->arena, WeftEndpointRef, contents->n_members);

  for (gsize first = 0, end = 0; first < self->member_queues.length; first = end)
    {
      while (end < self->member_queues.length && queues[end].scope == queues[first].scope)
        end++;
      *weft_vector_push (&scopes, Scope) = (Scope){ queues + first, queues + end };
    }

  weft_sort (scopes.data, scopes.length, sizeof (Scope), compare_first_calls);
  for (gsize i = 0; i < scopes.length; i++)
    gather_scope (&gathering, weft_vector_index (&scopes, Scope, i).first,
                  weft_vector_index (&scopes, Scope, i).end);

  contents->n_collectives = gathering.collectives.length;
  contents->collectives =
      weft_arena_take (contents->arena, &gathering.collectives, sizeof (WeftStoredCollective));

  weft_vector_clear (&gathering.collectives);
  weft_vector_clear (&gathering.items);
  weft_vector_clear (&gathering.parties);
}
