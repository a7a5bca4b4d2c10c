#include "config.h"

#include "graph/weft-graph-request.h"

#include "graph/weft-graph-focus.h"

/**
 * weft_graph_request_copy:
 *
 * Returns: (transfer full): a request with references of its own
 */
WeftGraphRequest *
weft_graph_request_copy (const WeftGraphRequest *self)
{
  weft_graph_set_ref (self->set);
  if (self->base_set != NULL)
    weft_graph_set_ref (self->base_set);
  if (self->book != NULL)
    weft_filter_book_ref (self->book);
  if (self->focus != NULL)
    g_array_ref (self->focus);
  if (self->colours != NULL)
    g_array_ref (self->colours);
  if (self->previous != NULL)
    weft_graph_scene_ref (self->previous);

  return g_memdup2 (self, sizeof *self);
}

void
weft_graph_request_free (WeftGraphRequest *self)
{
  weft_graph_set_unref (self->set);
  g_clear_pointer (&self->base_set, weft_graph_set_unref);
  g_clear_pointer (&self->book, weft_filter_book_unref);
  g_clear_pointer (&self->focus, g_array_unref);
  g_clear_pointer (&self->colours, g_array_unref);
  g_clear_pointer (&self->previous, weft_graph_scene_unref);
  g_free (self);
}

static guint8 *
focus_on_changes (const WeftGraphDiff *diff, const guint8 *within)
{
  const WeftGraph *graph = &diff->merged;
  guint8 *focus = g_new (guint8, graph->n_nodes + 1);

  for (guint32 i = 0; i < graph->n_nodes; i++)
    focus[i] = diff->nodes.of[i] != WEFT_CHANGE_NONE;
  weft_focus_grow (focus, graph, WEFT_TOWARDS_BOTH, 1);

  for (guint32 i = 0; i < graph->n_edges; i++)
    if (diff->edges.of[i] != WEFT_CHANGE_NONE)
      focus[graph->edges[i].from] = focus[graph->edges[i].to] = TRUE;
  for (guint32 i = 0; within != NULL && i < graph->n_nodes; i++)
    focus[i] &= within[i];

  return focus;
}

/**
 * weft_graph_request_run:
 *
 * Compares, filters and lays out. Any thread may call it.
 *
 * Returns: (transfer full) (nullable)
 */
WeftGraphScene *
weft_graph_request_run (const WeftGraphRequest *self, GCancellable *cancellable, GError **error)
{
  const WeftGraph *graph = weft_graph_set_get_graph (self->set, self->graph);
  const WeftGraphDialect *dialect = graph->dialect;
  WeftSceneOptions options = { .mode = self->mode,
                               .filters.spared = self->spared,
                               .filters.colours = self->colours,
                               .keeps_long_edges = self->keeps_long_edges,
                               .previous = self->previous,
                               .nudge = self->nudge };
  g_autoptr (WeftGraphDiff) diff = NULL;
  g_autoptr (GArray) rules = NULL;
  g_autofree guint8 *chosen = NULL;
  g_autofree guint8 *changed = NULL;

  if (self->base_set != NULL)
    {
      options.diff = diff = weft_graph_diff_new (
          self->base_set, weft_graph_set_get_graph (self->base_set, self->base), self->set, graph);
      graph = &diff->merged;
    }

  if (self->focus != NULL)
    options.filters.focus = chosen = weft_focus_new_from_ids (graph, self->focus);
  if (diff != NULL && self->shows_only_changes)
    options.filters.focus = changed = focus_on_changes (diff, chosen);

  if (self->book != NULL)
    {
      rules = weft_filter_book_list_active (self->book, dialect);
      options.filters.rules = (const WeftGraphRule *) rules->data;
      options.filters.n_rules = rules->len;
    }

  return weft_graph_scene_new (self->set, graph, &options, cancellable, error);
}
