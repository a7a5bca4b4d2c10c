/* The nodes of graphs as records. */

#include "config.h"

#include "model/records/weft-scanner-private.h"

#include "model/graphs/weft-graph-set.h"

typedef struct
{
  guint32 inputs;
  guint32 outputs;
} Degree;

void
_weft_scan_note_graphs (WeftScanner *scanner)
{
  const WeftGraphSet *graphs = weft_trace_get_graphs (scanner->trace);
  g_auto (WeftIdMap) seen = { 0 };

  for (WeftGraphId id = 0; id < weft_graph_set_get_n_graphs (graphs); id++)
    {
      const WeftGraph *graph = weft_graph_set_get_graph (graphs, id);

      for (guint32 row = 0; row < graph->n_nodes; row++)
        if (weft_id_map_lookup (&seen, graph->nodes[row].properties) == WEFT_ID_MAP_MISSING)
          {
            weft_id_map_insert (&seen, graph->nodes[row].properties, TRUE);
            _weft_scanner_note_properties (scanner, graph->nodes[row].properties);
          }
    }
}

static void
visit_graph (WeftScanner *scanner, const WeftGraph *graph, WeftContextId path, WeftStringId group)
{
  g_autofree Degree *degrees = g_new0 (Degree, graph->n_nodes);
  g_auto (WeftIdMap) identities = { 0 };

  for (guint32 i = 0; i < graph->n_edges; i++)
    {
      degrees[graph->edges[i].from].outputs++;
      degrees[graph->edges[i].to].inputs++;
    }

  for (guint32 row = 0; row < graph->n_nodes; row++)
    {
      const WeftNode *node = &graph->nodes[row];
      guint64 key = weft_id_pair (node->category, node->label);
      WeftContextId identity = weft_id_map_lookup (&identities, key);

      if (identity == WEFT_ID_MAP_MISSING)
        {
          identity = _weft_scanner_identify (
              scanner, "node", weft_catalog_get_string (scanner->catalog, node->label),
              graph->dialect->categories[node->category].label);
          if (identity != WEFT_NONE)
            weft_id_map_insert (&identities, key, identity);
        }

      _weft_scanner_put (scanner, WEFT_SCAN_GRAPH, graph->id);
      _weft_scanner_put_string (scanner, WEFT_SCAN_GRAPH_NAME, graph->name);
      _weft_scanner_put_string (scanner, WEFT_SCAN_GROUP_NAME, group);
      _weft_scanner_put_string (scanner, WEFT_SCAN_NODE_ID, node->shown_id);
      if (node->block != WEFT_NONE)
        _weft_scanner_put_string (scanner, WEFT_SCAN_BLOCK, graph->blocks[node->block].name);
      _weft_scanner_put (scanner, WEFT_SCAN_INPUTS, degrees[row].inputs);
      _weft_scanner_put (scanner, WEFT_SCAN_OUTPUTS, degrees[row].outputs);
      if (scanner->wants_properties)
        _weft_scanner_put_properties (scanner, node->properties);
      _weft_scanner_emit (scanner, identity, path, weft_ref_for_node (graph->id, row));
    }
}

/* A node's path is its groups and then its graph. */
void
_weft_scan_graphs (WeftScanner *scanner)
{
  const WeftGraphSet *graphs = weft_trace_get_graphs (scanner->trace);
  guint32 n_groups = weft_graph_set_get_n_groups (graphs);
  g_autofree WeftContextId *paths = g_new (WeftContextId, n_groups);

  for (WeftGraphGroupId id = 0; id < n_groups; id++)
    {
      const WeftGraphGroup *group = weft_graph_set_get_group (graphs, id);

      paths[id] = _weft_scanner_nest (
          scanner, group->parent != WEFT_NONE ? paths[group->parent] : WEFT_NONE, WEFT_SCAN_PATH,
          _weft_scanner_get_text (scanner, group->name));
    }

  for (WeftGraphId id = 0; id < weft_graph_set_get_n_graphs (graphs) && !scanner->cursor->is_done;
       id++)
    {
      const WeftGraph *graph = weft_graph_set_get_graph (graphs, id);
      gboolean has_group = graph->group != WEFT_NONE;

      visit_graph (scanner, graph,
                   _weft_scanner_nest (scanner, has_group ? paths[graph->group] : WEFT_NONE,
                                       WEFT_SCAN_PATH,
                                       _weft_scanner_get_text (scanner, graph->name)),
                   has_group ? weft_graph_set_get_group (graphs, graph->group)->name : 0);
    }
}
