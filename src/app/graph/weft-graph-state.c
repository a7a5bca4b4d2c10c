#include "config.h"

#include "app/graph/weft-graph-state.h"

#include <math.h>

#include "app/graph/weft-graph-browser-private.h"
#include "app/graph/weft-graph-canvas-private.h"
#include "app/views/weft-switches.h"

static const char *const switches[] = { "only-changes", "unfiltered", "long-edges", "stable",
                                        "skips-unchanged" };

/* Tells a graph from another that has come to have its number. 0 if there is none. */
static guint32
get_fingerprint (const WeftGraphSet *set, WeftGraphId id)
{
  g_autofree char *name = weft_graph_set_dup_label (set, weft_ref_for_graph (id));
  g_autofree char *group = NULL;

  if (name == NULL)
    return 0;

  group = weft_graph_set_dup_label (
      set, (WeftRef){ .kind = WEFT_REF_GRAPH_GROUP,
                      .index = weft_graph_set_get_graph (set, id)->group });

  return (g_str_hash (name) + (group != NULL ? g_str_hash (group) : 0)) | 1;
}

void
weft_graph_canvas_save_state (WeftGraphCanvas *self, GVariantDict *state)
{
  WeftGraphBrowser *browser = self->browser;
  const WeftGraphViewport *viewport = &self->viewport;

  weft_save_switches (browser, switches, G_N_ELEMENTS (switches), state);
  g_variant_dict_insert (state, "compares", "b", browser->comparison == WEFT_COMPARISON_PREVIOUS);
  g_variant_dict_insert (state, "graph", "(uu)", browser->graph,
                         get_fingerprint (weft_graph_browser_get_set (browser), browser->graph));
  if (browser->has_chosen_mode)
    g_variant_dict_insert (state, "mode", "u", browser->mode);
  if (!self->is_untouched)
    g_variant_dict_insert (state, "viewport", "(ddddd)", viewport->x, viewport->y, viewport->width,
                           viewport->height, viewport->scale);
}

void
weft_graph_canvas_restore_state (WeftGraphCanvas *self, GVariant *state)
{
  WeftGraphBrowser *browser = self->browser;
  const WeftGraphSet *set = weft_graph_browser_get_set (browser);
  g_autoptr (GBytes) view = NULL;
  WeftSavedGraphView saved = { 0 };
  WeftGraphViewport *viewport = &saved.viewport;
  guint32 fingerprint, mode;
  gboolean compares;

  if (g_variant_lookup (state, "mode", "u", &mode) && mode <= WEFT_GRAPH_MODE_BLOCKS)
    {
      browser->mode = mode;
      browser->has_chosen_mode = TRUE;
      g_object_notify (G_OBJECT (browser), "mode");
    }
  if (g_variant_lookup (state, "compares", "b", &compares) && compares)
    g_object_set (browser, "comparison", "previous", NULL);
  weft_restore_switches (browser, switches, G_N_ELEMENTS (switches), state);

  if (!g_variant_lookup (state, "graph", "(uu)", &saved.graph, &fingerprint) || fingerprint == 0
      || get_fingerprint (set, saved.graph) != fingerprint)
    return;

  weft_graph_browser_show (browser, saved.graph);
  if (!g_variant_lookup (state, "viewport", "(ddddd)", &viewport->x, &viewport->y, &viewport->width,
                         &viewport->height, &viewport->scale)
      || !isfinite (viewport->x + viewport->y + viewport->width + viewport->height)
      || !(viewport->scale > 0 && viewport->scale <= WEFT_GRAPH_MAX_SCALE))
    return;

  /* The layout may be there before the canvas has a size. */
  if (gtk_widget_get_width (GTK_WIDGET (self)) == 0)
    self->viewport = *viewport;
  view = g_bytes_new (&saved, sizeof saved);
  WEFT_CANVAS_GET_CLASS (self)->restore_view (WEFT_CANVAS (self), view);
}
