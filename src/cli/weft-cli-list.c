#include "config.h"

#include "cli/weft-cli.h"

#include <glib/gi18n.h>

#include "export/weft-table-writer.h"

static guint32
add_row (WeftTable *table, const WeftGraphSet *graphs, guint32 parent, WeftRef ref)
{
  g_autofree char *name = weft_graph_set_dup_label (graphs, ref);
  WeftCell cells[] = { weft_cell_text (name), weft_cell_integer (ref.index),
                       WEFT_CELL_NONE,        WEFT_CELL_NONE,
                       WEFT_CELL_NONE,        WEFT_CELL_NONE };

  if (ref.kind == WEFT_REF_GRAPH)
    {
      const WeftGraph *graph = weft_graph_set_get_graph (graphs, ref.owner);

      cells[1] = graph->group != WEFT_NONE ? weft_cell_integer (graph->group) : WEFT_CELL_NONE;
      cells[2] = weft_cell_integer (graph->id);
      cells[3] = weft_cell_integer (graph->n_nodes);
      cells[4] = weft_cell_integer (graph->n_edges);
      cells[5] = weft_cell_integer (graph->n_blocks);
    }

  return weft_table_add_row (table, parent, ref, cells);
}

static void
add_children (WeftTable *table,
              const WeftGraphSet *graphs,
              WeftGraphGroupId group,
              guint32 parent,
              gboolean skips_unchanged)
{
  guint32 count;
  const WeftRef *children = weft_graph_set_get_children (graphs, group, &count);

  for (const WeftRef *child = children; child < children + count; child++)
    if (child->kind == WEFT_REF_GRAPH_GROUP)
      add_children (table, graphs, child->index, add_row (table, graphs, parent, *child),
                    skips_unchanged);
    else if (!skips_unchanged || !weft_graph_set_is_unchanged (graphs, child->owner))
      add_row (table, graphs, parent, *child);
}

gboolean
weft_cli_list (WeftCall *call, GError **error)
{
  gboolean skips_unchanged = FALSE;
  g_autofree char *format = NULL;
  const GOptionEntry entries[] = {
    { "changed", 0, 0, G_OPTION_ARG_NONE, &skips_unchanged,
      N_ ("Leave out phases that changed nothing"), NULL },
    { "format", 0, 0, G_OPTION_ARG_STRING, &format, N_ ("Print text, csv or json"), N_ ("FORMAT") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (WeftTable) table = weft_table_new ("graphs", _ ("Graphs"));
  WeftTableExport export = { .table = table, .sort = WEFT_TABLE_UNSORTED };
  g_autoptr (WeftTrace) trace = NULL;

  if (!weft_call_parse (call, entries, WEFT_CALL_LOADS | WEFT_CALL_WRITES, error)
      || (format != NULL && !weft_table_format_parse (format, &export.format, error))
      || (trace = weft_call_load (call, call->arguments, error)) == NULL)
    return FALSE;

  weft_table_add_column (table, "name", _ ("Name"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "group", _ ("Group"), WEFT_UNIT_ID);
  weft_table_add_column (table, "graph", _ ("Graph"), WEFT_UNIT_ID);
  weft_table_add_column (table, "nodes", _ ("Nodes"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "edges", _ ("Edges"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "blocks", _ ("Blocks"), WEFT_UNIT_PLAIN);
  add_children (table, weft_trace_get_graphs (trace), WEFT_NONE, WEFT_NONE, skips_unchanged);

  if (weft_table_get_n_rows (table) == 0)
    return weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("This input has no graphs"));

  return weft_call_write (call, weft_table_export_write, &export, error);
}
