/* What the things in a set of graphs are called, wherever they are named. */

#include "config.h"

#include "model/graphs/weft-graph-set.h"

#include <glib/gi18n-lib.h>

static char *
dup_name (const WeftGraphSet *self, WeftStringId name)
{
  return g_strdup (name != 0 ? weft_catalog_get_string (weft_graph_set_get_catalog (self), name)
                             : _ ("Unnamed"));
}

static char *
dup_node_label (const WeftCatalog *catalog, const WeftNode *node)
{
  return g_strstrip (g_strconcat (weft_catalog_get_string (catalog, node->shown_id), " ",
                                  weft_catalog_get_string (catalog, node->label), NULL));
}

static char *
dup_edge_label (const WeftCatalog *catalog, const WeftGraph *graph, const WeftEdge *edge)
{
  g_autofree char *from = dup_node_label (catalog, &graph->nodes[edge->from]);
  g_autofree char *to = dup_node_label (catalog, &graph->nodes[edge->to]);

  return g_strconcat (from, " → ", to, NULL);
}

/* Compilers call the block that their files name "3" B3. */
static char *
dup_block_label (const WeftCatalog *catalog, const WeftBlock *block)
{
  const char *name = weft_catalog_get_string (catalog, block->name);

  return g_strconcat (g_ascii_isdigit (*name) ? "B" : "", name, NULL);
}

/**
 * weft_graph_dup_part_label:
 * @ref: a node, an edge or a block; its owner is not looked at
 *
 * Returns: (transfer full) (nullable): its name, or %NULL if @self does not hold it
 */
char *
weft_graph_dup_part_label (const WeftGraph *self, const WeftCatalog *catalog, WeftRef ref)
{
  if (ref.kind == WEFT_REF_NODE && ref.index < self->n_nodes)
    return dup_node_label (catalog, &self->nodes[ref.index]);
  if (ref.kind == WEFT_REF_EDGE && ref.index < self->n_edges)
    return dup_edge_label (catalog, self, &self->edges[ref.index]);
  if (ref.kind == WEFT_REF_BLOCK && ref.index < self->n_blocks)
    return dup_block_label (catalog, &self->blocks[ref.index]);

  return NULL;
}

/**
 * weft_graph_set_dup_label:
 * @ref: a group, a graph, a node, an edge or a block
 *
 * Returns: (transfer full) (nullable): its name, or %NULL if the snapshot does not hold it
 */
char *
weft_graph_set_dup_label (const WeftGraphSet *self, WeftRef ref)
{
  const WeftGraphGroup *group = weft_graph_set_get_group (self, ref.index);
  const WeftGraph *graph;

  if (ref.kind == WEFT_REF_GRAPH_GROUP)
    return group != NULL ? dup_name (self, group->name) : NULL;
  if ((graph = weft_graph_set_get_graph (self, ref.owner)) == NULL)
    return NULL;

  return ref.kind == WEFT_REF_GRAPH
             ? dup_name (self, graph->name)
             : weft_graph_dup_part_label (graph, weft_graph_set_get_catalog (self), ref);
}

/**
 * weft_graph_set_format_position:
 * @group: whose inlining tree names the method, if the position does not
 *
 * Returns: (transfer full): the innermost frame, as "Work.fib(Work.java:4) [bci: 2]"
 */
char *
weft_graph_set_format_position (const WeftGraphSet *self,
                                WeftGraphGroupId group,
                                WeftPositionId position)
{
  const WeftPosition *frame = weft_graph_set_get_position (self, position);
  const WeftMethod *method = weft_graph_set_get_method (self, frame->method);
  guint32 row =
      method == NULL ? weft_graph_set_find_inlined_method (self, group, position) : WEFT_NONE;
  GString *text = g_string_new (NULL);

  if (row != WEFT_NONE)
    method = weft_graph_set_get_method (
        self, weft_graph_set_get_group (self, group)->methods[row].method);

  weft_position_append (frame, method != NULL ? method->short_name : 0,
                        weft_graph_set_get_catalog (self), text);

  return g_strchug (g_string_free (text, FALSE));
}

void
weft_position_append (const WeftPosition *self,
                      WeftStringId method,
                      const WeftCatalog *catalog,
                      GString *text)
{
  g_string_append (text, weft_catalog_get_string (catalog, method));
  if (self->file != 0 || self->line != 0)
    g_string_append_printf (text, "(%s:%u)", weft_catalog_get_string (catalog, self->file),
                            self->line);
  g_string_append_printf (text, " [bci: %d]", self->bci);
}
