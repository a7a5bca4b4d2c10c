/* Groups of graphs, graphs, and their nodes, edges and blocks. */

#include "config.h"

#include "describe/weft-describe-private.h"

#include <glib/gi18n-lib.h>

#include "util/weft-format.h"

static const char *
text_of (const WeftDescription *self, WeftStringId id)
{
  return weft_trace_get_string (self->trace, id);
}

static const WeftGraph *
graph_of (const WeftDescription *self, WeftGraphId id)
{
  return weft_graph_set_get_graph (weft_trace_get_graphs (self->trace), id);
}

static void
add_rows (WeftDescription *self, const char *title, WeftRef first, WeftRows rows)
{
  weft_description_add_section (self, title);
  for (guint32 i = 0; i < MIN (rows.count, WEFT_DESCRIPTION_MAX_LINKS); i++)
    weft_description_add_graph_link (self, "",
                                     (WeftRef){ first.kind, first.owner, 0, rows.rows[i] });
  weft_description_add_remainder (self, rows.count);
}

static void
add_ancestors (WeftDescription *self, WeftGraphId graph, WeftGraphGroupId group)
{
  WeftGraphSet *graphs = weft_trace_get_graphs (self->trace);

  weft_description_add_section (self, _ ("Part of"));
  if (graph != WEFT_NONE)
    weft_description_add_graph_link (self, "", weft_ref_for_graph (graph));

  for (guint i = 0; group != WEFT_NONE && i < WEFT_DESCRIPTION_MAX_LINKS; i++)
    {
      weft_description_add_graph_link (self, "", weft_ref_for_graph_group (group));
      group = weft_graph_set_get_group (graphs, group)->parent;
    }
}

static void
set_title (WeftDescription *self, WeftRef ref, const char *subtitle)
{
  self->title = weft_graph_set_dup_label (weft_trace_get_graphs (self->trace), ref);
  self->subtitle = g_strdup (subtitle);
}

static void
add_methods (WeftDescription *self, const WeftGraphGroup *group)
{
  WeftGraphSet *graphs = weft_trace_get_graphs (self->trace);
  guint32 n_inlined = 0;

  weft_description_add_section (self, _ ("Code"));
  for (guint32 row = 0; row < group->n_methods; row++)
    {
      const WeftMethod *method = weft_graph_set_get_method (graphs, group->methods[row].method);

      if (group->methods[row].parent != WEFT_NONE || row - n_inlined >= WEFT_DESCRIPTION_MAX_LINKS)
        {
          n_inlined++;
          continue;
        }

      weft_description_add (self, _ ("Method"), text_of (self, method->name));
      weft_description_add_properties (self, method->properties);
      if (method->bytecodes != 0)
        weft_description_take_fact (self, WEFT_FACT_LISTING, _ ("Bytecodes"),
                                    g_strdup (text_of (self, method->bytecodes)), (WeftRef){ 0 });
    }
  _weft_description_add_count (self, _ ("Inlined methods"), n_inlined);
}

void
_weft_describe_graph_group (WeftDescription *self, WeftRef ref)
{
  WeftGraphSet *graphs = weft_trace_get_graphs (self->trace);
  const WeftGraphGroup *group = weft_graph_set_get_group (graphs, ref.index);
  WeftRows phases = weft_graph_set_get_phases (graphs, ref.index);
  guint32 n_children;

  set_title (self, ref, _ ("Group of graphs"));
  weft_graph_set_get_children (graphs, ref.index, &n_children);
  _weft_description_add_count (self, _ ("Graphs"), phases.count);
  _weft_description_add_count (self, _ ("Groups"), n_children - phases.count);
  weft_description_add (self, _ ("Read from"), text_of (self, group->origin));

  weft_description_add_section (self, _ ("Properties"));
  weft_description_add_properties (self, group->properties);
  add_methods (self, group);
  weft_description_add_section (self, _ ("Document"));
  weft_description_add_properties (self, group->document);
  add_ancestors (self, WEFT_NONE, group->parent);
}

void
_weft_describe_graph (WeftDescription *self, WeftRef ref)
{
  const WeftGraph *graph = graph_of (self, ref.owner);
  g_autofree char *subtitle = g_strdup_printf (_ ("Graph %u"), graph->id);
  g_autofree char *n_nodes = weft_format_count (graph->n_nodes);

  set_title (self, ref, graph->id & WEFT_GRAPH_NESTED ? _ ("Nested graph") : subtitle);
  self->summary = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s node", "%s nodes", graph->n_nodes), n_nodes);

  weft_description_add (self, _ ("Nodes"), n_nodes);
  weft_description_take (self, _ ("Edges"), weft_format_count (graph->n_edges));
  _weft_description_add_count (self, _ ("Blocks"), graph->n_blocks);
  _weft_description_add_count (self, _ ("Live ranges"), graph->n_live_ranges);
  _weft_description_add_count (self, _ ("Saved views"), graph->n_views);
  weft_description_add_graph_link (
      self,
      weft_graph_set_is_unchanged (weft_trace_get_graphs (self->trace), graph->id) ? _ ("Same as")
                                                                                   : _ ("Follows"),
      weft_ref_for_graph (graph->previous));

  weft_description_add_section (self, _ ("Properties"));
  weft_description_add_properties (self, graph->properties);
  add_ancestors (self, WEFT_NONE, graph->group);
}

static int
compare_slots (gconstpointer a, gconstpointer b)
{
  const WeftEdge *first = *(const WeftEdge *const *) a;
  const WeftEdge *second = *(const WeftEdge *const *) b;

  return WEFT_COMPARE (first->to_slot, second->to_slot);
}

static void
add_neighbours (WeftDescription *self, const WeftGraph *graph, guint32 node, gboolean are_inputs)
{
  g_autoptr (GPtrArray) edges = g_ptr_array_new ();

  for (const WeftEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    if ((are_inputs ? edge->to : edge->from) == node)
      g_ptr_array_add (edges, (gpointer) edge);
  g_ptr_array_sort (edges, compare_slots);

  weft_description_add_section (self, are_inputs ? _ ("Inputs") : _ ("Uses"));
  for (guint i = 0; i < MIN (edges->len, WEFT_DESCRIPTION_MAX_LINKS); i++)
    {
      const WeftEdge *edge = edges->pdata[i];
      g_autofree char *slot = g_strdup_printf (_ ("slot %u"), edge->to_slot);

      weft_description_add_graph_link (
          self, edge->label != 0 ? text_of (self, edge->label) : slot,
          weft_ref_for_node (graph->id, are_inputs ? edge->from : edge->to));
    }
  weft_description_add_remainder (self, edges->len);
}

static void
add_source (WeftDescription *self, const WeftGraph *graph, WeftPositionId id)
{
  WeftGraphSet *graphs = weft_trace_get_graphs (self->trace);
  guint64 depth = 0;

  weft_description_add_section (self, _ ("Source"));
  for (const WeftPosition *frame; (frame = weft_graph_set_get_position (graphs, id)) != NULL;
       id = frame->caller)
    if (depth++ < WEFT_DESCRIPTION_MAX_LINKS)
      weft_description_take (self, depth == 1 ? _ ("At") : _ ("inlined at"),
                             weft_graph_set_format_position (graphs, graph->group, id));
  weft_description_add_remainder (self, depth);
}

static void
add_live_range (WeftDescription *self, const WeftGraph *graph, const WeftNode *node)
{
  WeftCatalog *catalog = weft_trace_get_catalog (self->trace);
  const WeftProperty *defined = weft_catalog_find_property (
      catalog, node->properties, weft_catalog_add_string (catalog, graph->dialect->live_range_key));

  weft_description_add_section (self, _ ("Live range"));
  for (guint32 row = 0; defined != NULL && row < graph->n_live_ranges; row++)
    if (defined->type == WEFT_VALUE_STRING && defined->number == graph->live_ranges[row].id)
      weft_description_add_properties (self, graph->live_ranges[row].properties);
}

void
_weft_describe_node (WeftDescription *self, WeftRef ref)
{
  const WeftGraph *graph = graph_of (self, ref.owner);
  const WeftNode *node = &graph->nodes[ref.index];

  set_title (self, ref, _ (graph->dialect->categories[node->category].label));
  if (node->detail != 0)
    self->summary = g_strdup (text_of (self, node->detail));

  if (node->id != node->shown_id)
    weft_description_add (self, _ ("Id across phases"), text_of (self, node->id));
  weft_description_add_graph_link (self, _ ("Block"),
                                   (WeftRef){ WEFT_REF_BLOCK, graph->id, 0, node->block });
  add_neighbours (self, graph, ref.index, TRUE);
  add_neighbours (self, graph, ref.index, FALSE);

  weft_description_add_section (self, _ ("Properties"));
  weft_description_add_properties (self, node->properties);
  add_live_range (self, graph, node);
  add_source (self, graph, node->position);
  add_ancestors (self, graph->id, graph->group);
}

void
_weft_describe_edge (WeftDescription *self, WeftRef ref)
{
  const WeftGraph *graph = graph_of (self, ref.owner);
  const WeftEdge *edge = &graph->edges[ref.index];

  set_title (self, ref, _ (graph->dialect->edge_kinds[edge->kind].label));
  if (edge->label != 0)
    self->summary = g_strdup (text_of (self, edge->label));

  weft_description_add_graph_link (self, _ ("From"), weft_ref_for_node (graph->id, edge->from));
  weft_description_take (self, _ ("Output slot"), g_strdup_printf ("%u", edge->from_slot));
  weft_description_add_graph_link (self, _ ("To"), weft_ref_for_node (graph->id, edge->to));
  weft_description_take (self, _ ("Input slot"), g_strdup_printf ("%u", edge->to_slot));
  weft_description_add (self, _ ("Label"), text_of (self, edge->label));
  weft_description_add (self, _ ("Type"), text_of (self, edge->type));
  if (edge->flow == WEFT_FLOW_CONTROL_REVERSED)
    weft_description_add (self, "",
                          _ ("Control runs against this edge, back to the loop’s header"));
  add_ancestors (self, graph->id, graph->group);
}

static void
add_live_out (WeftDescription *self, const WeftGraph *graph, WeftRows rows)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint32 i = 0; i < rows.count; i++)
    g_string_append_printf (ids, "%s%s", i > 0 ? ", " : "",
                            text_of (self, graph->live_ranges[rows.rows[i]].id));
  weft_description_add (self, _ ("Live at the end"), ids->str);
}

void
_weft_describe_block (WeftDescription *self, WeftRef ref)
{
  const WeftGraph *graph = graph_of (self, ref.owner);
  const WeftBlock *block = &graph->blocks[ref.index];
  g_autoptr (GArray) predecessors = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 row = 0; row < graph->n_blocks; row++)
    for (guint32 i = 0; i < graph->blocks[row].successors.count; i++)
      if (graph->blocks[row].successors.rows[i] == ref.index)
        g_array_append_val (predecessors, row);

  set_title (self, ref, _ ("Block"));
  weft_description_add_properties (self, block->properties);
  add_live_out (self, graph, block->live_out);
  add_rows (self, _ ("Predecessors"), ref,
            (WeftRows){ (const guint32 *) predecessors->data, predecessors->len });
  add_rows (self, _ ("Successors"), ref, block->successors);
  add_rows (self, _ ("Nodes"), weft_ref_for_node (graph->id, 0), block->nodes);
  add_ancestors (self, graph->id, graph->group);
}
