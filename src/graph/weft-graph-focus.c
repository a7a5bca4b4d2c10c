#include "config.h"

#include "graph/weft-graph-focus.h"

#include "graph/algorithms/weft-buckets.h"
#include "util/weft-id-map.h"

/* Searches breadth first from all of @starts.
 * Returns: (transfer full): for each node, the one that it was reached from, or %WEFT_NONE */
static guint32 *
search (const WeftGraph *graph, const guint8 *starts, WeftTowards towards, guint32 n_steps)
{
  guint32 *parents = weft_rows_new_none (graph->n_nodes);
  g_autofree guint32 *queue = g_new (guint32, graph->n_nodes);
  g_autofree guint32 *ends = g_new (guint32, 2 * (gsize) graph->n_edges);
  g_auto (WeftBuckets) incident = { 0 };
  guint32 length = 0, next = 0;

  for (gsize i = 0; i < graph->n_edges; i++)
    {
      ends[2 * i] = towards & WEFT_TOWARDS_USES ? graph->edges[i].from : WEFT_NONE;
      ends[2 * i + 1] = towards & WEFT_TOWARDS_INPUTS ? graph->edges[i].to : WEFT_NONE;
    }
  weft_buckets_init (&incident, graph->n_nodes, ends, sizeof *ends, 2 * graph->n_edges);

  for (guint32 i = 0; i < graph->n_nodes; i++)
    if (starts[i])
      queue[length++] = parents[i] = i;

  for (guint32 step = 0; step < n_steps && next < length; step++)
    for (guint32 level_end = length; next < level_end; next++)
      WEFT_FOR_BUCKET (end, &incident, queue[next])
        {
          guint32 other = end % 2 == 0 ? graph->edges[end / 2].to : graph->edges[end / 2].from;

          if (parents[other] == WEFT_NONE)
            parents[queue[length++] = other] = queue[next];
        }

  return parents;
}

/* Adds what is up to @n_steps edges away. With %WEFT_ALL_STEPS that makes a slice. */
void
weft_focus_grow (guint8 *focus, const WeftGraph *graph, WeftTowards towards, guint32 n_steps)
{
  g_autofree guint32 *parents = search (graph, focus, towards, n_steps);

  for (guint32 i = 0; i < graph->n_nodes; i++)
    focus[i] = parents[i] != WEFT_NONE;
}

/* Adds a shortest path: along the edges if there is one, else against them, else either way. */
gboolean
weft_focus_add_path (guint8 *focus, const WeftGraph *graph, guint32 from, guint32 to)
{
  static const WeftTowards ways[] = { WEFT_TOWARDS_USES, WEFT_TOWARDS_INPUTS, WEFT_TOWARDS_BOTH };
  g_autofree guint8 *starts = g_new0 (guint8, graph->n_nodes);

  starts[from] = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      g_autofree guint32 *parents = search (graph, starts, ways[i], WEFT_ALL_STEPS);

      if (parents[to] == WEFT_NONE)
        continue;

      for (focus[from] = TRUE; to != from; to = parents[to])
        focus[to] = TRUE;
      return TRUE;
    }

  return FALSE;
}

/**
 * weft_focus_dup_ids:
 *
 * Returns: (transfer full) (element-type WeftStringId): the form that holds for other phases too
 */
GArray *
weft_focus_dup_ids (const guint8 *focus, const WeftGraph *graph)
{
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (WeftStringId));

  for (guint32 i = 0; i < graph->n_nodes; i++)
    if (focus[i])
      g_array_append_val (ids, graph->nodes[i].id);

  return ids;
}

/**
 * weft_focus_new_from_ids:
 * @ids: (element-type WeftStringId)
 *
 * Returns: (transfer full)
 */
guint8 *
weft_focus_new_from_ids (const WeftGraph *graph, const GArray *ids)
{
  guint8 *focus = g_new (guint8, graph->n_nodes + 1);
  g_auto (WeftIdMap) wanted = { 0 };

  for (guint i = 0; i < ids->len; i++)
    weft_id_map_insert (&wanted, g_array_index (ids, WeftStringId, i), i);
  for (guint32 i = 0; i < graph->n_nodes; i++)
    focus[i] = weft_id_map_lookup (&wanted, graph->nodes[i].id) != WEFT_ID_MAP_MISSING;

  return focus;
}
