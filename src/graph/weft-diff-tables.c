/* Differences between graphs, as tables. */

#include "config.h"

#include "graph/weft-diff-tables.h"

#include <glib/gi18n-lib.h>

#include "util/weft-vector.h"

static char *
dup_value (const WeftCatalog *catalog, const WeftProperty *property)
{
  GString *text;

  if (property == NULL)
    return NULL;

  weft_catalog_append_value (catalog, property, text = g_string_new (NULL));

  return g_string_free (text, FALSE);
}

static char *
dup_slots (const WeftEdge *edge)
{
  return g_strdup_printf ("%u → %u", edge->from_slot, edge->to_slot);
}

/* @what is the property or the port, and the values are what it had before and has after. */
static void
add_change (WeftTable *table,
            const WeftGraphDiff *diff,
            WeftRef ref,
            const char *what,
            const char *before,
            const char *after)
{
  WeftChange change = (ref.kind == WEFT_REF_NODE ? diff->nodes : diff->edges).of[ref.index];
  g_autofree char *subject =
      weft_graph_dup_part_label (&diff->merged, weft_graph_set_get_catalog (diff->set), ref);

  weft_table_add_row (table, WEFT_NONE, weft_graph_diff_get_ref (diff, ref.kind, ref.index),
                      (WeftCell[]){ weft_cell_text (weft_change_get_name (change)),
                                    weft_cell_text (ref.kind == WEFT_REF_NODE ? "node" : "edge"),
                                    weft_cell_text (subject), weft_cell_text (what),
                                    weft_cell_text (before), weft_cell_text (after) });
}

static void
add_node (WeftTable *table, const WeftGraphDiff *diff, guint32 row)
{
  const WeftCatalog *catalog = weft_graph_set_get_catalog (diff->set);
  g_autoptr (GArray) changes = weft_graph_diff_dup_property_changes (diff, row);
  WeftRef ref = weft_ref_for_node (diff->after->id, row);
  guint32 n_rows = weft_table_get_n_rows (table);

  for (guint i = 0; i < changes->len; i++)
    {
      const WeftPropertyChange *change = &g_array_index (changes, WeftPropertyChange, i);
      g_autofree char *before = dup_value (catalog, change->before);
      g_autofree char *after = dup_value (catalog, change->after);

      if (!change->is_incidental)
        add_change (table, diff, ref, weft_catalog_get_string (catalog, change->key), before,
                    after);
    }

  if (diff->nodes.of[row] != WEFT_CHANGE_CHANGED)
    add_change (table, diff, ref, NULL, NULL, NULL);
  else if (weft_table_get_n_rows (table) == n_rows)
    add_change (
        table, diff, ref, "label",
        weft_catalog_get_string (catalog, diff->before->nodes[diff->nodes.before_rows[row]].label),
        weft_catalog_get_string (catalog, diff->merged.nodes[row].label));
}

static void
add_edge (WeftTable *table, const WeftGraphDiff *diff, guint32 row)
{
  guint32 before_row = diff->edges.before_rows[row];
  g_autofree char *before =
      before_row != WEFT_NONE ? dup_slots (&diff->before->edges[before_row]) : NULL;
  g_autofree char *after = row < diff->after->n_edges ? dup_slots (&diff->after->edges[row]) : NULL;

  add_change (table, diff, (WeftRef){ WEFT_REF_EDGE, diff->after->id, 0, row },
              weft_catalog_get_string (weft_graph_set_get_catalog (diff->set),
                                       diff->merged.edges[row].label),
              before, after);
}

/**
 * weft_graph_diff_to_table:
 *
 * Returns: (transfer full): a row for each node and edge that was added or removed, each property
 *   that changed, and each edge that moved
 */
WeftTable *
weft_graph_diff_to_table (const WeftGraphDiff *diff)
{
  WeftTable *table = weft_table_new ("changes", _ ("Changes"));

  weft_table_add_column (table, "change", _ ("Change"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "kind", _ ("Kind"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "subject", _ ("Subject"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "property", _ ("Property or port"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "before", _ ("Before"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "after", _ ("After"), WEFT_UNIT_TEXT);

  for (guint32 row = 0; row < diff->merged.n_nodes; row++)
    if (diff->nodes.of[row] != WEFT_CHANGE_NONE)
      add_node (table, diff, row);
  for (guint32 row = 0; row < diff->merged.n_edges; row++)
    if (diff->edges.of[row] != WEFT_CHANGE_NONE)
      add_edge (table, diff, row);

  return table;
}

/* What a graph has to share with its partner. */
typedef enum
{
  LIKENESS_METHOD_AND_PHASE,
  LIKENESS_PHASE,
} Likeness;

/* The name of a group may start with a thread and the number of the compilation, as in "T0:12:f()".
 */
static const char *
find_method (const char *name)
{
  for (const char *p = name; *p != '\0'; p++)
    if ((g_ascii_isdigit (p[0]) || p[0] == '%') && p[1] == ':' && p[2] != ':')
      name = p + 2;

  return name;
}

static char *
dup_key (const WeftGraphSet *set, WeftGraphId id, Likeness likeness)
{
  const WeftCatalog *catalog = weft_graph_set_get_catalog (set);
  const WeftGraph *graph = weft_graph_set_get_graph (set, id);
  GString *key = g_string_new (weft_catalog_get_string (catalog, graph->name));

  for (const WeftGraphGroup *group = weft_graph_set_get_group (set, graph->group);
       likeness == LIKENESS_METHOD_AND_PHASE && group != NULL;
       group = weft_graph_set_get_group (set, group->parent))
    g_string_append_printf (key, "\n%s",
                            find_method (weft_catalog_get_string (catalog, group->name)));

  return g_string_free (key, FALSE);
}

/* Of those that have no partner yet, pairs the k-th of a key with the k-th of that key. */
static void
pair_alike (const WeftGraphSet *before,
            const WeftGraphSet *after,
            Likeness likeness,
            WeftGraphId *partners,
            guint8 *is_taken)
{
  g_autoptr (GHashTable) unpaired =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_queue_free);

  for (WeftGraphId id = 0; id < weft_graph_set_get_n_graphs (before); id++)
    {
      g_autofree char *key = is_taken[id] ? NULL : dup_key (before, id, likeness);

      if (key == NULL)
        continue;

      if (!g_hash_table_contains (unpaired, key))
        g_hash_table_insert (unpaired, g_strdup (key), g_queue_new ());
      g_queue_push_tail (g_hash_table_lookup (unpaired, key), GUINT_TO_POINTER (id));
    }

  for (WeftGraphId id = 0; id < weft_graph_set_get_n_graphs (after); id++)
    {
      g_autofree char *key = partners[id] == WEFT_NONE ? dup_key (after, id, likeness) : NULL;
      GQueue *alike = key != NULL ? g_hash_table_lookup (unpaired, key) : NULL;

      if (alike != NULL && !g_queue_is_empty (alike))
        {
          partners[id] = GPOINTER_TO_UINT (g_queue_pop_head (alike));
          is_taken[partners[id]] = TRUE;
        }
    }
}

/**
 * weft_graph_sets_pair:
 *
 * In one trace, a graph is compared with the phase before it. In two, it is compared with the same
 * phase of the same method, or failing that with any of that name, in order.
 *
 * Returns: (transfer full) (element-type WeftGraphId): for each graph of @after, one of @before or
 *   %WEFT_NONE
 */
GArray *
weft_graph_sets_pair (const WeftGraphSet *before, const WeftGraphSet *after)
{
  GArray *partners = g_array_new (FALSE, FALSE, sizeof (WeftGraphId));
  g_autofree guint8 *is_taken = g_new0 (guint8, weft_graph_set_get_n_graphs (before));

  for (WeftGraphId id = 0; id < weft_graph_set_get_n_graphs (after); id++)
    {
      WeftGraphId partner =
          before == after ? weft_graph_set_get_graph (after, id)->previous : WEFT_NONE;

      g_array_append_val (partners, partner);
    }

  for (Likeness likeness = LIKENESS_METHOD_AND_PHASE; before != after && likeness <= LIKENESS_PHASE;
       likeness++)
    pair_alike (before, after, likeness, (WeftGraphId *) partners->data, is_taken);

  return partners;
}

/* Either graph may be missing. */
static void
add_pair (WeftTable *table,
          WeftGraphSet *before_set,
          WeftGraphId before_id,
          WeftGraphSet *after_set,
          WeftGraphId after_id)
{
  const WeftGraph *before = weft_graph_set_get_graph (before_set, before_id);
  const WeftGraph *after = weft_graph_set_get_graph (after_set, after_id);
  g_autoptr (WeftGraphDiff) diff = before != NULL && after != NULL
                                       ? weft_graph_diff_new (before_set, before, after_set, after)
                                       : NULL;
  g_autofree char *name =
      after != NULL ? weft_graph_set_dup_label (after_set, weft_ref_for_graph (after_id))
                    : weft_graph_set_dup_label (before_set, weft_ref_for_graph (before_id));
  WeftCell cells[3 + 2 * (WEFT_N_CHANGES - 1)] = {
    weft_cell_text (name),
    before != NULL ? weft_cell_integer (before_id) : WEFT_CELL_NONE,
    after != NULL ? weft_cell_integer (after_id) : WEFT_CELL_NONE,
  };

  for (WeftChange change = WEFT_CHANGE_ADDED; change < WEFT_N_CHANGES; change++)
    {
      cells[2 + change] =
          diff != NULL ? weft_cell_integer (diff->nodes.counts[change]) : WEFT_CELL_NONE;
      cells[5 + change] =
          diff != NULL ? weft_cell_integer (diff->edges.counts[change]) : WEFT_CELL_NONE;
    }
  weft_table_add_row (table, WEFT_NONE,
                      after != NULL ? weft_ref_for_graph (after_id) : (WeftRef){ 0 }, cells);
}

/**
 * weft_graph_sets_compare:
 *
 * Returns: (transfer full): how much differs in each pair of weft_graph_sets_pair(), and the graphs
 *   that have no partner
 */
WeftTable *
weft_graph_sets_compare (WeftGraphSet *before, WeftGraphSet *after)
{
  WeftTable *table = weft_table_new ("phases", _ ("Changes by phase"));
  g_autoptr (GArray) partners = weft_graph_sets_pair (before, after);
  g_autofree guint8 *is_paired = g_new0 (guint8, weft_graph_set_get_n_graphs (before));

  weft_table_add_column (table, "name", _ ("Name"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "before", _ ("Before"), WEFT_UNIT_ID);
  weft_table_add_column (table, "graph", _ ("Graph"), WEFT_UNIT_ID);
  weft_table_add_column (table, "nodes_added", _ ("Nodes added"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "nodes_removed", _ ("removed"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "nodes_changed", _ ("changed"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "edges_added", _ ("Edges added"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "edges_removed", _ ("removed"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "edges_changed", _ ("changed"), WEFT_UNIT_PLAIN);

  for (WeftGraphId id = 0; id < partners->len; id++)
    {
      WeftGraphId partner = g_array_index (partners, WeftGraphId, id);

      add_pair (table, before, partner, after, id);
      if (partner != WEFT_NONE)
        is_paired[partner] = TRUE;
    }
  for (WeftGraphId id = 0; before != after && id < weft_graph_set_get_n_graphs (before); id++)
    if (!is_paired[id])
      add_pair (table, before, id, after, WEFT_NONE);

  return table;
}

/**
 * weft_node_history_to_table:
 * @events: (element-type WeftNodeEvent)
 *
 * Returns: (transfer full): a row for each event
 */
WeftTable *
weft_node_history_to_table (const WeftGraphSet *set, const GArray *events)
{
  WeftTable *table = weft_table_new ("history", _ ("History"));

  weft_table_add_column (table, "graph", _ ("Graph"), WEFT_UNIT_ID);
  weft_table_add_column (table, "name", _ ("Name"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "change", _ ("Change"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "inputs", _ ("Inputs"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "node", _ ("Node"), WEFT_UNIT_TEXT);

  for (guint i = 0; i < events->len; i++)
    {
      const WeftNodeEvent *event = &g_array_index (events, WeftNodeEvent, i);
      g_autofree char *phase = weft_graph_set_dup_label (set, weft_ref_for_graph (event->phase));
      g_autofree char *node = weft_graph_set_dup_label (set, event->node);

      weft_table_add_row (
          table, WEFT_NONE, event->node,
          (WeftCell[]){ weft_cell_integer (event->phase), weft_cell_text (phase),
                        weft_cell_text (weft_change_get_name (event->change)),
                        weft_cell_text (event->has_other_inputs
                                            ? weft_change_get_name (WEFT_CHANGE_CHANGED)
                                            : NULL),
                        weft_cell_text (node) });
    }

  return table;
}
