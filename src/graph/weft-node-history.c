/* Follows one node through the phases of its group. */

#include "config.h"

#include "graph/weft-graph-diff.h"

#include "util/weft-vector.h"

static WeftGraphDiff *
compare_with_previous (WeftGraphSet *set, const WeftGraph *phase)
{
  return weft_graph_diff_new (set, weft_graph_set_get_graph (set, phase->previous), set, phase);
}

static void
note_event (GArray *events, const WeftGraphDiff *diff, guint32 row)
{
  WeftNodeEvent event = { diff->after->id, weft_ref_for_node (diff->after->id, row),
                          diff->nodes.of[row], FALSE };

  if (event.change == WEFT_CHANGE_REMOVED)
    event.node = weft_ref_for_node (diff->before->id, diff->nodes.before_rows[row]);
  else if (event.change != WEFT_CHANGE_ADDED)
    for (guint32 edge = 0; edge < diff->merged.n_edges; edge++)
      event.has_other_inputs |=
          diff->merged.edges[edge].to == row && diff->edges.of[edge] != WEFT_CHANGE_NONE;

  if (event.change != WEFT_CHANGE_NONE || event.has_other_inputs)
    g_array_append_val (events, event);
}

static void
follow_back (WeftGraphSet *set, WeftRef node, GArray *events, GCancellable *cancellable)
{
  const WeftGraph *phase = weft_graph_set_get_graph (set, node.owner);
  guint32 row = node.index;

  while (row != WEFT_NONE && phase->previous != WEFT_NONE
         && !g_cancellable_is_cancelled (cancellable))
    {
      g_autoptr (WeftGraphDiff) diff = compare_with_previous (set, phase);

      note_event (events, diff, row);
      row = diff->nodes.before_rows[row];
      phase = diff->before;
    }

  if (row != WEFT_NONE)
    {
      WeftNodeEvent first = { phase->id, weft_ref_for_node (phase->id, row), WEFT_CHANGE_ADDED,
                              FALSE };

      g_array_append_val (events, first);
    }
}

static void
follow_forward (WeftGraphSet *set, WeftRef node, GArray *events, GCancellable *cancellable)
{
  WeftRows phases =
      weft_graph_set_get_phases (set, weft_graph_set_get_graph (set, node.owner)->group);

  for (guint32 i = 0; i < phases.count && !g_cancellable_is_cancelled (cancellable); i++)
    if (phases.rows[i] > node.owner)
      {
        g_autoptr (WeftGraphDiff) diff =
            compare_with_previous (set, weft_graph_set_get_graph (set, phases.rows[i]));
        guint32 row = 0;

        while (diff->nodes.before_rows[row] != node.index)
          row++;

        note_event (events, diff, row);
        if (diff->nodes.of[row] == WEFT_CHANGE_REMOVED)
          return;
        node = weft_ref_for_node (phases.rows[i], row);
      }
}

static int
compare_phases (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const WeftNodeEvent *) a)->phase, ((const WeftNodeEvent *) b)->phase);
}

/**
 * weft_graph_set_dup_node_history:
 * @cancellable: (nullable): cuts the history short
 *
 * Compares each phase that the node lives through with the one before, so the window calls it on a
 * thread. A node of the group's first graph counts as added there.
 *
 * Returns: (transfer full) (element-type WeftNodeEvent): the phases that touched @node, in order
 */
GArray *
weft_graph_set_dup_node_history (WeftGraphSet *set, WeftRef node, GCancellable *cancellable)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (WeftNodeEvent));

  follow_back (set, node, events, cancellable);
  g_array_sort (events, compare_phases);
  follow_forward (set, node, events, cancellable);

  return events;
}
