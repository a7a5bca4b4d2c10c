#include "config.h"

#include "dumps/graph-dump.h"

#include "describe/weft-describe.h"
#include "loading/weft-registry.h"

WeftTrace *
load_contents (gconstpointer contents, gssize length)
{
  g_autofree char *path = weft_test_write ("dump", contents, length);

  return weft_test_load (path);
}

GBytes *
read_unpacked (const char *relative)
{
  g_autofree char *path = weft_test_source_path (relative);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  WeftProgress progress = { 0 };
  g_autoptr (WeftSource) source = weft_source_new (file, &progress, NULL);
  gsize length;
  const char *contents = weft_source_peek (source, WEFT_SOURCE_MAX_LINE, &length, NULL);

  g_assert_nonnull (contents);

  return g_bytes_new (contents, length);
}

WeftTrace *
load_in_pieces (const char *format, GBytes *bytes, int longest)
{
  const WeftFeed *feed = weft_registry_find (format)->feed;
  g_autoptr (WeftBuilder) builder = weft_builder_new ("pieces");
  gpointer parser = feed->open (builder, "pieces");
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  for (gsize at = 0, length; at < size; at += length)
    {
      length = g_test_rand_int_range (1, longest + 1);
      length = MIN (length, size - at);
      g_assert_true (feed->write (parser, data + at, length, NULL));
      if (g_test_rand_int_range (0, 10) == 0)
        g_assert_true (feed->flush (parser, NULL));
    }
  feed->finish (parser, NULL);
  feed->free (parser);

  return weft_builder_finish (builder, NULL);
}

const WeftGraph *
get_graph (WeftTrace *trace, WeftGraphId id)
{
  const WeftGraph *graph = weft_graph_set_get_graph (weft_trace_get_graphs (trace), id);

  g_assert_nonnull (graph);

  return graph;
}

WeftRef
find_node (WeftTrace *trace, WeftGraphId graph, const char *id)
{
  guint32 row = weft_graph_find_node (get_graph (trace, graph),
                                      weft_catalog_add_string (weft_trace_get_catalog (trace), id));

  g_assert_cmpuint (row, !=, WEFT_NONE);

  return weft_ref_for_node (graph, row);
}

static const char *
id_of (WeftTrace *trace, const WeftGraph *graph, guint32 row)
{
  return weft_trace_get_string (trace, graph->nodes[row].id);
}

static GString *
separate (GString *text, const char *separator)
{
  return g_string_append (text, text->len > 0 && text->str[text->len - 1] != '(' ? separator : "");
}

char *
dump_nodes (WeftTrace *trace, WeftGraphId id)
{
  GString *text = g_string_new (NULL);

  for (guint32 row = 0; row < get_graph (trace, id)->n_nodes; row++)
    {
      g_autofree char *label =
          weft_graph_set_dup_label (weft_trace_get_graphs (trace), weft_ref_for_node (id, row));

      g_string_append (separate (text, ", "), label);
    }

  return g_string_free (text, FALSE);
}

char *
dump_edges (WeftTrace *trace, WeftGraphId id)
{
  const WeftGraph *graph = get_graph (trace, id);
  GString *text = g_string_new (NULL);

  for (const WeftEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    g_string_append_printf (separate (text, " "), "%s.%u>%s.%u", id_of (trace, graph, edge->from),
                            edge->from_slot, id_of (trace, graph, edge->to), edge->to_slot);

  return g_string_free (text, FALSE);
}

char *
dump_flow (WeftTrace *trace, WeftGraphId id, WeftFlow flow)
{
  const WeftGraph *graph = get_graph (trace, id);
  GString *text = g_string_new (NULL);

  for (const WeftEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    if (edge->flow == flow)
      g_string_append_printf (separate (text, " "), "%s>%s", id_of (trace, graph, edge->from),
                              id_of (trace, graph, edge->to));

  return g_string_free (text, FALSE);
}

char *
dump_blocks (WeftTrace *trace, WeftGraphId id)
{
  const WeftGraph *graph = get_graph (trace, id);
  GString *text = g_string_new (NULL);

  for (const WeftBlock *block = graph->blocks; block < graph->blocks + graph->n_blocks; block++)
    {
      g_string_append_printf (separate (text, " "), "B%s(",
                              weft_trace_get_string (trace, block->name));
      for (guint32 i = 0; i < block->nodes.count; i++)
        {
          g_assert_true (&graph->blocks[graph->nodes[block->nodes.rows[i]].block] == block);
          g_string_append (separate (text, " "), id_of (trace, graph, block->nodes.rows[i]));
        }
      g_string_append_c (text, ')');
      for (guint32 i = 0; i < block->successors.count; i++)
        g_string_append_printf (
            text, ">B%s",
            weft_trace_get_string (trace, graph->blocks[block->successors.rows[i]].name));
    }

  return g_string_free (text, FALSE);
}

static void
append_children (GString *text, const WeftGraphSet *set, WeftGraphGroupId group)
{
  guint32 count;
  const WeftRef *children = weft_graph_set_get_children (set, group, &count);

  for (guint32 i = 0; i < count; i++)
    {
      g_autofree char *name = weft_graph_set_dup_label (set, children[i]);

      g_string_append (separate (text, " "), name);
      if (children[i].kind == WEFT_REF_GRAPH_GROUP)
        {
          append_children (g_string_append_c (text, '('), set, children[i].index);
          g_string_append_c (text, ')');
        }
    }
}

char *
dump_outline (WeftTrace *trace)
{
  GString *text = g_string_new (NULL);

  append_children (text, weft_trace_get_graphs (trace), WEFT_NONE);

  return g_string_free (text, FALSE);
}

char *
dump_description (WeftTrace *trace, WeftRef ref)
{
  g_autoptr (WeftDescription) description = weft_describe (trace, ref);

  return weft_description_to_text (description);
}

static void
take_line (GString *text, char *line)
{
  g_string_append_c (g_string_append (text, line), '\n');
  g_free (line);
}

/* Saving adds a node's label and its callers as properties, so those two are left out. */
static void
append_properties (GString *text, WeftTrace *trace, WeftPropertiesId id)
{
  gsize count;
  const WeftProperty *properties =
      weft_catalog_get_properties (weft_trace_get_catalog (trace), id, &count);

  for (gsize i = 0; i < count; i++)
    {
      const char *key = weft_trace_get_string (trace, properties[i].key);

      if (g_str_equal (key, "name") || g_str_equal (key, "inlinedAt"))
        continue;
      g_string_append_printf (text, " %s=", key);
      weft_catalog_append_value (weft_trace_get_catalog (trace), &properties[i], text);
    }
  g_string_append_c (text, '\n');
}

static void
append_graph (GString *text, WeftTrace *trace, const WeftGraph *graph)
{
  WeftGraphSet *set = weft_trace_get_graphs (trace);

  append_properties (text, trace, graph->properties);
  take_line (text, dump_nodes (trace, graph->id));
  take_line (text, dump_edges (trace, graph->id));
  take_line (text, dump_blocks (trace, graph->id));

  for (const WeftNode *node = graph->nodes; node < graph->nodes + graph->n_nodes; node++)
    {
      guint32 method = weft_graph_set_find_inlined_method (set, graph->group, node->position);

      g_string_append_printf (text, "%u %s", node->category, method != WEFT_NONE ? "placed" : "");
      append_properties (text, trace, node->properties);
      for (WeftPositionId at = node->position; at != 0;
           at = weft_graph_set_get_position (set, at)->caller)
        take_line (text, weft_graph_set_format_position (set, graph->group, at));
    }
  for (const WeftEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    g_string_append_printf (text, "%s %s %u %u\n", weft_trace_get_string (trace, edge->label),
                            weft_trace_get_string (trace, edge->type), edge->kind, edge->flow);
  for (guint32 row = 0; row < graph->n_live_ranges; row++)
    append_properties (text, trace, graph->live_ranges[row].properties);
  for (guint32 row = 0; row < graph->n_blocks; row++)
    g_string_append_printf (text, "%u live\n", graph->blocks[row].live_out.count);
}

static void
append_callees (GString *text, WeftTrace *trace, const WeftGraphGroup *group, guint32 caller)
{
  for (guint32 row = 0; row < group->n_methods; row++)
    if (group->methods[row].parent == caller)
      {
        const WeftMethod *method =
            weft_graph_set_get_method (weft_trace_get_graphs (trace), group->methods[row].method);

        g_string_append_printf (text, "%s@%d\n%s\n", weft_trace_get_string (trace, method->name),
                                group->methods[row].bci,
                                weft_trace_get_string (trace, method->bytecodes));
        append_callees (text, trace, group, row);
        g_string_append (text, "end\n");
      }
}

char *
dump_everything (WeftTrace *trace)
{
  WeftGraphSet *set = weft_trace_get_graphs (trace);
  GString *text = g_string_new (NULL);

  take_line (text, dump_outline (trace));
  for (WeftGraphGroupId id = 0; id < weft_graph_set_get_n_groups (set); id++)
    {
      append_properties (text, trace, weft_graph_set_get_group (set, id)->properties);
      append_callees (text, trace, weft_graph_set_get_group (set, id), WEFT_NONE);
    }
  for (WeftGraphId id = 0; id < weft_graph_set_get_n_graphs (set); id++)
    append_graph (text, trace, get_graph (trace, id));

  return g_string_free (text, FALSE);
}
