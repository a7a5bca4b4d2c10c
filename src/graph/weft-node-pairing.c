/* Which node of one graph is which of another. */

#include "config.h"

#include "graph/weft-node-pairing.h"

#include "graph/algorithms/weft-buckets.h"
#include "util/weft-id-map.h"
#include "util/weft-vector.h"

/* How far around itself a node looks to tell itself from others of its name. */
#define MAX_RADIUS 3

/* A compiler has numbered its nodes afresh if at least this many ids, and one in this many, have
 * gone to a node of another kind. */
#define RENUMBERED_COUNT 3
#define RENUMBERED_SHARE 20

#define FORMER_ID_KEY "old_node_idx"

enum
{
  BEFORE,
  AFTER,
  N_SIDES
};

typedef struct
{
  guint64 key;
  guint32 row;
} Candidate;

typedef struct
{
  const WeftGraph *graph;
  guint32 *partners;
  guint64 *kinds;
  WeftBuckets inputs;
  WeftBuckets uses;
  WeftVector candidates;
} Side;

typedef struct
{
  Side sides[N_SIDES];
  WeftVector unvisited; /* rows of the later graph whose neighbours are yet to be paired */
} Pairing;

/* The first word of a label: what follows it are operands, which change or name other nodes. */
static guint64 *
find_kinds (const WeftCatalog *catalog, const WeftGraph *graph)
{
  guint64 *kinds = g_new (guint64, graph->n_nodes + 1);

  for (guint32 row = 0; row < graph->n_nodes; row++)
    {
      const char *label = weft_catalog_get_string (catalog, graph->nodes[row].label);

      kinds[row] = weft_hash_bytes (label, strcspn (label, " (#"));
    }

  return kinds;
}

static void
pair (Pairing *self, guint32 before, guint32 after)
{
  if (self->sides[BEFORE].partners[before] != WEFT_NONE
      || self->sides[AFTER].partners[after] != WEFT_NONE)
    return;

  self->sides[BEFORE].partners[before] = after;
  self->sides[AFTER].partners[after] = before;
  *weft_vector_push (&self->unvisited, guint32) = after;
}

/* For each node of the later graph, the row of the earlier one with its id. */
static guint32 *
find_namesakes (const WeftGraph *before, const WeftGraph *after)
{
  g_auto (WeftIdMap) rows = { 0 };
  guint32 *namesakes = g_new (guint32, after->n_nodes + 1);

  for (guint32 row = 0; row < before->n_nodes; row++)
    weft_id_map_insert (&rows, before->nodes[row].id, row);
  for (guint32 row = 0; row < after->n_nodes; row++)
    namesakes[row] = weft_id_map_lookup (&rows, after->nodes[row].id);

  return namesakes;
}

static gboolean
is_renumbered (const Pairing *self, const guint32 *namesakes)
{
  const Side *after = &self->sides[AFTER];
  guint32 n_shared = 0, n_strangers = 0;

  for (guint32 row = 0; row < after->graph->n_nodes; row++)
    if (namesakes[row] != WEFT_NONE)
      {
        n_shared++;
        n_strangers += self->sides[BEFORE].kinds[namesakes[row]] != after->kinds[row];
      }

  return n_strangers >= RENUMBERED_COUNT && n_strangers >= n_shared / RENUMBERED_SHARE;
}

static void
propose (Side *side, guint32 row, guint64 key)
{
  if (side->partners[row] == WEFT_NONE)
    *weft_vector_push (&side->candidates, Candidate) = (Candidate){ key, row };
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const Candidate *) a)->key, ((const Candidate *) b)->key);
}

static gboolean
is_alone (const WeftVector *candidates, gsize at)
{
  const Candidate *all = candidates->data;

  return (at == 0 || all[at - 1].key != all[at].key)
         && (at + 1 == candidates->length || all[at + 1].key != all[at].key);
}

/* Pairs the candidates with equal keys: those that have no rival, or else all in their order. */
static void
pair_candidates (Pairing *self, gboolean allows_rivals)
{
  WeftVector *before = &self->sides[BEFORE].candidates;
  WeftVector *after = &self->sides[AFTER].candidates;

  weft_sort (before->data, before->length, sizeof (Candidate), compare_candidates);
  weft_sort (after->data, after->length, sizeof (Candidate), compare_candidates);

  for (gsize b = 0, a = 0; b < before->length && a < after->length;)
    {
      const Candidate *earlier = &weft_vector_index (before, Candidate, b);
      const Candidate *later = &weft_vector_index (after, Candidate, a);
      int order = compare_candidates (earlier, later);

      if (order == 0 && (allows_rivals || (is_alone (before, b) && is_alone (after, a))))
        pair (self, earlier->row, later->row);
      b += order <= 0;
      a += order >= 0;
    }

  before->length = after->length = 0;
}

static guint64
hash_link (const WeftEdge *edge, gboolean is_input, guint64 other_end)
{
  guint64 slots = (guint64) edge->from_slot << 32 | edge->to_slot;

  return weft_hash_mix (weft_hash_mix (weft_hash_mix (1 + is_input, other_end), slots), 0);
}

static void
propose_neighbours (Side *side, guint32 node)
{
  const WeftEdge *edges = side->graph->edges;

  WEFT_FOR_BUCKET (e, &side->inputs, node)
    propose (side, edges[e].from, hash_link (&edges[e], TRUE, side->kinds[edges[e].from]));
  WEFT_FOR_BUCKET (e, &side->uses, node)
    propose (side, edges[e].to, hash_link (&edges[e], FALSE, side->kinds[edges[e].to]));
}

/* Nodes of one kind that hang from a pair in the same way are a pair too. */
static void
spread (Pairing *self)
{
  for (gsize i = 0; i < self->unvisited.length; i++)
    {
      guint32 after = weft_vector_index (&self->unvisited, guint32, i);

      propose_neighbours (&self->sides[BEFORE], self->sides[AFTER].partners[after]);
      propose_neighbours (&self->sides[AFTER], after);
      pair_candidates (self, FALSE);
    }
  self->unvisited.length = 0;
}

/* For each radius, a hash for each node of the kinds within that many edges of it. */
static guint64 *
hash_surroundings (const Side *side)
{
  const WeftGraph *graph = side->graph;
  gsize n = graph->n_nodes;
  guint64 *hashes = g_new (guint64, (MAX_RADIUS + 1) * n + 1);

  memcpy (hashes, side->kinds, n * sizeof *hashes);
  for (guint64 *inner = hashes, *outer = hashes + n; inner < hashes + MAX_RADIUS * n;
       inner += n, outer += n)
    {
      memcpy (outer, inner, n * sizeof *hashes);
      for (const WeftEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
        {
          outer[edge->to] += hash_link (edge, TRUE, inner[edge->from]);
          outer[edge->from] += hash_link (edge, FALSE, inner[edge->to]);
        }
    }

  return hashes;
}

static void
pair_by_surroundings (Pairing *self)
{
  g_autofree guint64 *before = hash_surroundings (&self->sides[BEFORE]);
  g_autofree guint64 *after = hash_surroundings (&self->sides[AFTER]);
  const guint64 *hashes[N_SIDES] = { before, after };

  for (Side *side = self->sides; side < self->sides + N_SIDES; side++)
    {
      weft_buckets_init_by (&side->inputs, side->graph->n_nodes, side->graph->edges, to,
                            side->graph->n_edges);
      weft_buckets_init_by (&side->uses, side->graph->n_nodes, side->graph->edges, from,
                            side->graph->n_edges);
    }

  /* The surest pairs come first. One kind alone in both graphs is no proof, so 0 is left out. */
  for (gsize radius = MAX_RADIUS; radius > 0; radius--)
    {
      for (guint s = 0; s < N_SIDES; s++)
        {
          const WeftGraph *graph = self->sides[s].graph;

          for (guint32 row = 0; row < graph->n_nodes; row++)
            propose (&self->sides[s], row, hashes[s][radius * graph->n_nodes + row]);
        }
      pair_candidates (self, FALSE);
      spread (self);
    }
}

static void
pair_by_labels (Pairing *self, gboolean needs_equal_ids, gboolean allows_rivals)
{
  for (Side *side = self->sides; side < self->sides + N_SIDES; side++)
    for (guint32 row = 0; row < side->graph->n_nodes; row++)
      {
        const WeftNode *node = &side->graph->nodes[row];

        propose (side, row, (guint64) node->label << 32 | (needs_equal_ids ? node->id : 0));
      }
  pair_candidates (self, allows_rivals);
  spread (self);
}

/* In a small graph, fresh numbers may move a single node. So where an id has gone to a node of
 * another kind, that is taken for the one node of its label that would otherwise be removed. */
static void
pair_by_ids (Pairing *self, const guint32 *namesakes)
{
  Side *before = &self->sides[BEFORE];
  Side *after = &self->sides[AFTER];

  for (guint32 row = 0; row < after->graph->n_nodes; row++)
    if (namesakes[row] != WEFT_NONE && before->kinds[namesakes[row]] == after->kinds[row])
      pair (self, namesakes[row], row);
    else if (namesakes[row] != WEFT_NONE)
      propose (after, row, after->graph->nodes[row].label);

  for (guint32 row = 0; after->candidates.length > 0 && row < before->graph->n_nodes; row++)
    propose (before, row, before->graph->nodes[row].label);
  pair_candidates (self, FALSE);

  for (guint32 row = 0; row < after->graph->n_nodes; row++)
    if (namesakes[row] != WEFT_NONE)
      pair (self, namesakes[row], row);
}

static gboolean
has_property (const WeftCatalog *catalog, const WeftGraph *graph, WeftStringId key)
{
  for (guint32 row = 0; row < graph->n_nodes; row++)
    if (weft_catalog_find_property (catalog, graph->nodes[row].properties, key) != NULL)
      return TRUE;

  return FALSE;
}

/* Matching says what each node was called just before it. Later phases only repeat that. */
static void
pair_by_former_ids (Pairing *self, WeftCatalog *catalog)
{
  gboolean is_backwards = self->sides[BEFORE].graph->previous == self->sides[AFTER].graph->id;
  Side *earlier = &self->sides[is_backwards ? AFTER : BEFORE];
  Side *later = &self->sides[is_backwards ? BEFORE : AFTER];
  WeftStringId key;

  if (later->graph->previous != earlier->graph->id
      || !weft_catalog_find_string (catalog, FORMER_ID_KEY, &key)
      || has_property (catalog, earlier->graph, key))
    return;

  for (guint32 row = 0; row < later->graph->n_nodes; row++)
    {
      const WeftProperty *id =
          weft_catalog_find_property (catalog, later->graph->nodes[row].properties, key);

      if (id != NULL && id->type == WEFT_VALUE_STRING)
        propose (later, row, id->number);
    }
  for (guint32 row = 0; later->candidates.length > 0 && row < earlier->graph->n_nodes; row++)
    propose (earlier, row, earlier->graph->nodes[row].shown_id);
  pair_candidates (self, TRUE);
}

/* A compiler that shows one number and writes another keeps that one through all phases. */
static gboolean
has_lasting_ids (const WeftGraph *graph)
{
  for (guint32 row = 0; row < graph->n_nodes; row++)
    if (graph->nodes[row].id != graph->nodes[row].shown_id)
      return TRUE;

  return FALSE;
}

static gboolean
can_trust_ids (Pairing *self, WeftCatalog *catalog, const guint32 *namesakes)
{
  if (has_lasting_ids (self->sides[BEFORE].graph) || has_lasting_ids (self->sides[AFTER].graph))
    return TRUE;

  pair_by_former_ids (self, catalog);

  return self->unvisited.length == 0 && !is_renumbered (self, namesakes);
}

static guint64
hash_properties (const WeftCatalog *catalog, const WeftGraph *graph, const WeftNode *node)
{
  const char *const *incidental = graph->dialect->incidental_keys;
  gsize count;
  const WeftProperty *properties = weft_catalog_get_properties (catalog, node->properties, &count);
  guint64 hash = weft_hash_mix (1, node->label);

  for (gsize i = 0; i < count; i++)
    if (incidental == NULL
        || !g_strv_contains (incidental, weft_catalog_get_string (catalog, properties[i].key)))
      hash += weft_hash_bytes (&properties[i], sizeof properties[i]);

  return hash;
}

static void
pair_by_properties (Pairing *self, const WeftCatalog *catalog)
{
  for (Side *side = self->sides; side < self->sides + N_SIDES; side++)
    for (guint32 row = 0; row < side->graph->n_nodes; row++)
      if (side->partners[row] == WEFT_NONE)
        propose (side, row, hash_properties (catalog, side->graph, &side->graph->nodes[row]));
  pair_candidates (self, FALSE);
  spread (self);
}

static void
pairing_clear (Pairing *self)
{
  for (Side *side = self->sides; side < self->sides + N_SIDES; side++)
    {
      g_free (side->partners);
      g_free (side->kinds);
      weft_buckets_clear (&side->inputs);
      weft_buckets_clear (&side->uses);
      weft_vector_clear (&side->candidates);
    }
  weft_vector_clear (&self->unvisited);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pairing, pairing_clear)

/**
 * weft_pair_nodes:
 * @are_phases: the graphs are of one compilation, so ids pair the nodes unless it changed them
 * @is_by_id: (out): whether they did
 *
 * Returns: (transfer full): for each node of @after, a row of @before or %WEFT_NONE
 */
guint32 *
weft_pair_nodes (WeftCatalog *catalog,
                 const WeftGraph *before,
                 const WeftGraph *after,
                 gboolean are_phases,
                 gboolean *is_by_id)
{
  g_auto (Pairing) self = { .sides = { { .graph = before }, { .graph = after } } };
  g_autofree guint32 *namesakes = are_phases ? find_namesakes (before, after) : NULL;

  for (Side *side = self.sides; side < self.sides + N_SIDES; side++)
    {
      side->partners = weft_rows_new_none (side->graph->n_nodes);
      side->kinds = find_kinds (catalog, side->graph);
    }

  /* In a listing, an id is only the place of an instruction. */
  *is_by_id =
      are_phases && !after->dialect->prefers_blocks && can_trust_ids (&self, catalog, namesakes);
  if (*is_by_id)
    {
      pair_by_ids (&self, namesakes);
    }
  else
    {
      pair_by_surroundings (&self);
      pair_by_labels (&self, FALSE, FALSE);
      pair_by_properties (&self, catalog);
      pair_by_labels (&self, TRUE, FALSE);
      pair_by_labels (&self, FALSE, TRUE);
    }

  return g_steal_pointer (&self.sides[AFTER].partners);
}
