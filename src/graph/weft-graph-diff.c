#include "config.h"

#include "graph/weft-graph-diff.h"

#include <glib/gi18n-lib.h>

#include "graph/algorithms/weft-buckets.h"
#include "graph/weft-node-pairing.h"
#include "util/weft-id-map.h"
#include "util/weft-keyed-rows.h"

typedef struct
{
  WeftGraphDiff diff;
  WeftCatalog *catalog;
  WeftGraph translated;
  WeftIdMap incidental_keys;
  WeftBuckets before_inputs;
  WeftBuckets after_inputs;
} Comparison;

const char *
weft_change_get_name (WeftChange change)
{
  static const char *const names[WEFT_N_CHANGES] = {
    [WEFT_CHANGE_NONE] = N_ ("unchanged"),
    [WEFT_CHANGE_ADDED] = N_ ("added"),
    [WEFT_CHANGE_REMOVED] = N_ ("removed"),
    [WEFT_CHANGE_CHANGED] = N_ ("changed"),
  };

  return names[change];
}

static WeftStringId
translate_string (Comparison *self, const WeftCatalog *from, WeftStringId id)
{
  return weft_catalog_add_string (self->catalog, weft_catalog_get_string (from, id));
}

static WeftPropertiesId
translate_properties (Comparison *self, const WeftCatalog *from, WeftPropertiesId id)
{
  gsize count;
  const WeftProperty *original = weft_catalog_get_properties (from, id, &count);
  g_autofree WeftProperty *copy = g_memdup2 (original, count * sizeof *original);

  for (gsize i = 0; i < count; i++)
    {
      copy[i].key = translate_string (self, from, copy[i].key);
      if (copy[i].type == WEFT_VALUE_STRING || copy[i].type == WEFT_VALUE_TEXT)
        copy[i].number = translate_string (self, from, copy[i].number);
    }

  return weft_catalog_add_properties (self->catalog, copy, count);
}

/* Puts a graph of another trace into this one's terms, so that equal texts have equal ids. */
static const WeftGraph *
translate_graph (Comparison *self, const WeftCatalog *from, const WeftGraph *graph)
{
  WeftNode *nodes = g_memdup2 (graph->nodes, graph->n_nodes * sizeof *nodes);
  WeftEdge *edges = g_memdup2 (graph->edges, graph->n_edges * sizeof *edges);

  for (guint32 row = 0; row < graph->n_nodes; row++)
    nodes[row] = (WeftNode){
      .id = translate_string (self, from, nodes[row].id),
      .shown_id = translate_string (self, from, nodes[row].shown_id),
      .label = translate_string (self, from, nodes[row].label),
      .detail = translate_string (self, from, nodes[row].detail),
      .properties = translate_properties (self, from, nodes[row].properties),
      .block = WEFT_NONE,
      .category = nodes[row].category,
    };
  for (guint32 row = 0; row < graph->n_edges; row++)
    {
      edges[row].label = translate_string (self, from, edges[row].label);
      edges[row].type = translate_string (self, from, edges[row].type);
    }

  self->translated = (WeftGraph){
    .id = WEFT_NONE,
    .group = WEFT_NONE,
    .previous = WEFT_NONE,
    .name = translate_string (self, from, graph->name),
    .n_nodes = graph->n_nodes,
    .n_edges = graph->n_edges,
    .nodes = nodes,
    .edges = edges,
    .dialect = graph->dialect,
  };

  return &self->translated;
}

/* A node of the earlier graph and its partner. */
typedef struct
{
  guint32 before;
  guint32 after;
} Pair;

/* Leaves out the ids of the node's inputs, as in "Phi(14, 2)": the edges tell of those. */
static char *
dup_masked (const WeftCatalog *catalog,
            const WeftGraph *graph,
            const WeftBuckets *inputs,
            guint32 row,
            WeftStringId text)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *copy = g_strdup (weft_catalog_get_string (catalog, text));
  GString *masked = g_string_new (NULL);

  WEFT_FOR_BUCKET (edge, inputs, row)
    g_hash_table_add (ids, (gpointer) weft_catalog_get_string (
                               catalog, graph->nodes[graph->edges[edge].from].shown_id));

  for (char *word = g_strstrip (copy), separator = ' '; separator != '\0';
       word += strlen (word) + 1)
    {
      char *end = word + strcspn (word, " ,()[]:=");

      separator = *end;
      *end = '\0';
      g_string_append_c (g_string_append (masked, g_hash_table_contains (ids, word) ? "#" : word),
                         separator);
    }

  return g_string_free (masked, FALSE);
}

static gboolean
have_equal_texts (const Comparison *self, Pair pair, WeftStringId before, WeftStringId after)
{
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;

  if (before == after)
    return TRUE;

  first = dup_masked (self->catalog, self->diff.before, &self->before_inputs, pair.before, before);
  second = dup_masked (self->catalog, self->diff.after, &self->after_inputs, pair.after, after);

  return g_str_equal (first, second);
}

/* One format has numbers where another has their text. */
static gboolean
have_equal_values (const WeftCatalog *catalog, const WeftProperty *a, const WeftProperty *b)
{
  g_autoptr (GString) first = NULL;
  g_autoptr (GString) second = NULL;

  /* Each phase has its own copy of a nested graph, under a new id. */
  if (a->type == WEFT_VALUE_GRAPH || b->type == WEFT_VALUE_GRAPH)
    return TRUE;
  if (a->type == b->type)
    return a->number == b->number;

  weft_catalog_append_value (catalog, a, first = g_string_new (NULL));
  weft_catalog_append_value (catalog, b, second = g_string_new (NULL));

  return g_string_equal (first, second);
}

/* Only such a text names inputs. In any other, an equal number is chance. */
static gboolean
is_caption (const Comparison *self, const WeftNode *node, const WeftProperty *property)
{
  return property->type == WEFT_VALUE_STRING
         && (property->number == node->label || self->diff.after->dialect->prefers_blocks);
}

static void
note_change (const Comparison *self,
             GArray *changes,
             Pair pair,
             WeftStringId key,
             const WeftProperty *before,
             const WeftProperty *after)
{
  WeftPropertyChange change = {
    key, before, after, weft_id_map_lookup (&self->incidental_keys, key) != WEFT_ID_MAP_MISSING
  };
  const WeftProperty *only = before == NULL ? after : after == NULL ? before : NULL;
  const WeftNode *earlier = &self->diff.before->nodes[pair.before];
  const WeftNode *later = &self->diff.after->nodes[pair.after];

  if (before != NULL && after != NULL && have_equal_values (self->catalog, before, after))
    return;

  /* One format states as a property the label that another makes up. */
  if (only != NULL)
    change.is_incidental |= only->type == WEFT_VALUE_STRING
                            && only->number == (only == before ? earlier : later)->label;
  else if (before != NULL && is_caption (self, earlier, before) && is_caption (self, later, after))
    change.is_incidental |= have_equal_texts (self, pair, before->number, after->number);

  g_array_append_val (changes, change);
}

static void
list_property_changes (const Comparison *self, Pair pair, GArray *changes)
{
  gsize n_before, n_after, same = 0;
  const WeftProperty *before = weft_catalog_get_properties (
      self->catalog, self->diff.before->nodes[pair.before].properties, &n_before);
  const WeftProperty *after = weft_catalog_get_properties (
      self->catalog, self->diff.after->nodes[pair.after].properties, &n_after);
  g_auto (WeftIdMap) unpaired = { 0 };

  /* Mostly the keys come in the same order. */
  for (; same < MIN (n_before, n_after) && before[same].key == after[same].key; same++)
    note_change (self, changes, pair, after[same].key, &before[same], &after[same]);

  for (gsize i = same; i < n_before; i++)
    weft_id_map_insert (&unpaired, before[i].key, i);
  for (gsize i = same; i < n_after; i++)
    {
      guint32 earlier = weft_id_map_steal (&unpaired, after[i].key);

      note_change (self, changes, pair, after[i].key,
                   earlier != WEFT_ID_MAP_MISSING ? &before[earlier] : NULL, &after[i]);
    }
  for (gsize i = same; i < n_before; i++)
    if (weft_id_map_lookup (&unpaired, before[i].key) != WEFT_ID_MAP_MISSING)
      note_change (self, changes, pair, before[i].key, &before[i], NULL);
}

static gboolean
has_changed (const Comparison *self, Pair pair, GArray *scratch)
{
  const WeftNode *before = &self->diff.before->nodes[pair.before];
  const WeftNode *after = &self->diff.after->nodes[pair.after];

  /* Another format may make up another label from the same properties. */
  if ((self->diff.is_by_id || after->properties == 0)
      && (!have_equal_texts (self, pair, before->label, after->label)
          || before->detail != after->detail))
    return TRUE;
  if (before->properties == after->properties)
    return FALSE;

  list_property_changes (self, pair, g_array_set_size (scratch, 0));
  for (guint i = 0; i < scratch->len; i++)
    if (!g_array_index (scratch, WeftPropertyChange, i).is_incidental)
      return TRUE;

  return FALSE;
}

static void
changes_init (WeftChanges *self, gsize capacity)
{
  self->of = g_new (guint8, capacity + 1);
  self->before_rows = weft_rows_new_none (capacity);
}

static void
changes_set (WeftChanges *self, guint32 row, WeftChange change, guint32 before_row)
{
  self->of[row] = change;
  self->before_rows[row] = before_row;
  self->counts[change]++;
}

/* Not by address, since an index has its own copy of a dialect. */
static gboolean
have_same_colours (const WeftGraphDialect *a, const WeftGraphDialect *b)
{
  return g_strcmp0 (a->name, b->name) == 0 && a->n_categories == b->n_categories
         && a->n_edge_kinds == b->n_edge_kinds;
}

/* Returns the merged row of each node of the earlier graph. */
static guint32 *
compare_nodes (Comparison *self, const guint32 *partners)
{
  WeftGraphDiff *diff = &self->diff;
  gsize capacity = (gsize) diff->before->n_nodes + diff->after->n_nodes;
  gboolean keeps_colours = have_same_colours (diff->before->dialect, diff->after->dialect);
  WeftNode *nodes = g_new (WeftNode, capacity + 1);
  guint32 *merged_rows = weft_rows_new_none (diff->before->n_nodes);
  g_autoptr (GArray) scratch = g_array_new (FALSE, FALSE, sizeof (WeftPropertyChange));

  diff->merged.nodes = nodes;
  changes_init (&diff->nodes, capacity);

  for (guint32 row = 0; row < diff->after->n_nodes; row++)
    {
      WeftChange change = WEFT_CHANGE_ADDED;

      nodes[row] = diff->after->nodes[row];
      if (partners[row] != WEFT_NONE)
        {
          merged_rows[partners[row]] = row;
          change = has_changed (self, (Pair){ partners[row], row }, scratch) ? WEFT_CHANGE_CHANGED
                                                                             : WEFT_CHANGE_NONE;
        }
      changes_set (&diff->nodes, row, change, partners[row]);
    }

  for (guint32 before = 0; before < diff->before->n_nodes; before++)
    if (merged_rows[before] == WEFT_NONE)
      {
        guint32 row = merged_rows[before] = diff->merged.n_nodes++;

        nodes[row] = diff->before->nodes[before];
        nodes[row].block = WEFT_NONE;
        if (!keeps_colours)
          nodes[row].category = 0;
        changes_set (&diff->nodes, row, WEFT_CHANGE_REMOVED, before);
      }

  return merged_rows;
}

static guint64
get_ends (const WeftEdge *edge)
{
  return (guint64) edge->from << 32 | edge->to;
}

/* Pairs the edges that are left over but join the same nodes, and marks them as changed. */
static void
pair_moved_edges (WeftGraphDiff *diff, const WeftEdge *before, guint8 *is_paired)
{
  g_autofree guint32 *parallels = g_new (guint32, diff->before->n_edges + 1);
  g_auto (WeftIdMap) firsts = { 0 };

  for (guint32 row = diff->before->n_edges; row-- > 0;)
    if (!is_paired[row])
      {
        parallels[row] = weft_id_map_steal (&firsts, get_ends (&before[row]));
        weft_id_map_insert (&firsts, get_ends (&before[row]), row);
      }

  for (guint32 row = 0; row < diff->after->n_edges; row++)
    if (diff->edges.before_rows[row] == WEFT_NONE)
      {
        guint64 ends = get_ends (&diff->after->edges[row]);
        guint32 partner = weft_id_map_steal (&firsts, ends);

        changes_set (&diff->edges, row,
                     partner == WEFT_NONE ? WEFT_CHANGE_ADDED : WEFT_CHANGE_CHANGED, partner);
        if (partner == WEFT_NONE)
          continue;
        is_paired[partner] = TRUE;
        if (parallels[partner] != WEFT_NONE)
          weft_id_map_insert (&firsts, ends, parallels[partner]);
      }
}

static void
compare_edges (WeftGraphDiff *diff, const guint32 *merged_rows)
{
  gsize capacity = (gsize) diff->before->n_edges + diff->after->n_edges;
  gboolean keeps_colours = have_same_colours (diff->before->dialect, diff->after->dialect);
  WeftEdge *edges = g_new (WeftEdge, capacity + 1);
  g_autofree guint8 *is_paired = g_new0 (guint8, diff->before->n_edges + 1);
  g_auto (WeftKeyedRows) before = { 0 };

  diff->merged.edges = edges;
  changes_init (&diff->edges, capacity);

  for (guint32 row = 0; row < diff->before->n_edges; row++)
    {
      WeftEdge edge = diff->before->edges[row];

      edge.from = merged_rows[edge.from];
      edge.to = merged_rows[edge.to];
      if (!keeps_colours)
        edge.kind = 0;
      weft_keyed_rows_put (&before, &edge, WEFT_EDGE_KEY_SIZE, sizeof edge);
    }

  for (guint32 row = 0; row < diff->after->n_edges; row++)
    {
      guint32 partner = weft_keyed_rows_find (&before, &diff->after->edges[row], WEFT_EDGE_KEY_SIZE,
                                              sizeof *edges);

      edges[row] = diff->after->edges[row];
      if (partner != WEFT_NONE)
        {
          is_paired[partner] = TRUE;
          changes_set (&diff->edges, row, WEFT_CHANGE_NONE, partner);
        }
    }
  pair_moved_edges (diff, before.rows.data, is_paired);

  for (guint32 row = 0; row < before.rows.length; row++)
    if (!is_paired[row])
      {
        edges[diff->merged.n_edges] = weft_vector_index (&before.rows, WeftEdge, row);
        changes_set (&diff->edges, diff->merged.n_edges++, WEFT_CHANGE_REMOVED, row);
      }
}

/**
 * weft_graph_diff_new:
 * @before_set: holds @before; it may be of another trace
 * @after_set: holds @after
 *
 * Takes time in proportion to the two graphs. Nodes of one group are paired by id, unless the
 * compiler has numbered them afresh; any others by their names and their neighbours.
 *
 * Returns: (transfer full): what changed from @before to @after
 */
WeftGraphDiff *
weft_graph_diff_new (WeftGraphSet *before_set,
                     const WeftGraph *before,
                     WeftGraphSet *after_set,
                     const WeftGraph *after)
{
  Comparison *self = g_atomic_rc_box_new0 (Comparison);
  const WeftCatalog *before_catalog = weft_graph_set_get_catalog (before_set);
  WeftGraphDiff *diff = &self->diff;
  g_autofree guint32 *partners = NULL;
  g_autofree guint32 *merged_rows = NULL;
  gboolean are_phases;

  self->catalog = weft_graph_set_get_catalog (after_set);
  diff->set = weft_graph_set_ref (after_set);
  diff->before =
      before_catalog == self->catalog ? before : translate_graph (self, before_catalog, before);
  diff->after = after;
  diff->merged = *after;

  for (const char *const *key = after->dialect->incidental_keys; key != NULL && *key != NULL; key++)
    weft_id_map_insert (&self->incidental_keys, weft_catalog_add_string (self->catalog, *key),
                        TRUE);

  are_phases = diff->before == before && before->group == after->group
               && !((before->id | after->id) & WEFT_GRAPH_NESTED);
  partners = weft_pair_nodes (self->catalog, diff->before, after, are_phases, &diff->is_by_id);
  weft_buckets_init_inputs (&self->before_inputs, diff->before);
  weft_buckets_init_inputs (&self->after_inputs, after);
  merged_rows = compare_nodes (self, partners);
  compare_edges (diff, merged_rows);

  return diff;
}

WeftGraphDiff *
weft_graph_diff_ref (WeftGraphDiff *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
comparison_finalize (gpointer data)
{
  Comparison *self = data;

  weft_graph_set_unref (self->diff.set);
  g_free ((gpointer) self->diff.merged.nodes);
  g_free ((gpointer) self->diff.merged.edges);
  g_free (self->diff.nodes.of);
  g_free (self->diff.nodes.before_rows);
  g_free (self->diff.edges.of);
  g_free (self->diff.edges.before_rows);
  g_free ((gpointer) self->translated.nodes);
  g_free ((gpointer) self->translated.edges);
  weft_id_map_clear (&self->incidental_keys);
  weft_buckets_clear (&self->before_inputs);
  weft_buckets_clear (&self->after_inputs);
}

void
weft_graph_diff_unref (WeftGraphDiff *self)
{
  g_atomic_rc_box_release_full (self, comparison_finalize);
}

/**
 * weft_graph_diff_dup_property_changes:
 * @node: a row of the merged graph
 *
 * Returns: (transfer full) (element-type WeftPropertyChange): the properties that differ; none for
 *   a node that was added or removed
 */
GArray *
weft_graph_diff_dup_property_changes (const WeftGraphDiff *self, guint32 node)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (WeftPropertyChange));
  guint32 before = self->nodes.before_rows[node];

  if (before != WEFT_NONE && node < self->after->n_nodes)
    list_property_changes ((const Comparison *) self, (Pair){ before, node }, changes);

  return changes;
}

/* A node or an edge of the merged graph, as the trace has it: nothing if only another trace does.
 */
WeftRef
weft_graph_diff_get_ref (const WeftGraphDiff *self, WeftRefKind kind, guint32 row)
{
  const WeftChanges *changes = kind == WEFT_REF_NODE ? &self->nodes : &self->edges;

  if (changes->of[row] != WEFT_CHANGE_REMOVED)
    return (WeftRef){ kind, self->after->id, 0, row };
  if (self->before != weft_graph_set_get_graph (self->set, self->before->id))
    return (WeftRef){ 0 };

  return (WeftRef){ kind, self->before->id, 0, changes->before_rows[row] };
}
