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

static void
save_graph (WeftGraphBrowser *browser, GVariantDict *state, const char *key, WeftGraphId id)
{
  g_variant_dict_insert (state, key, "(uu)", id,
                         get_fingerprint (weft_graph_browser_get_set (browser), id));
}

static gboolean
look_up_graph (WeftGraphBrowser *browser, GVariant *state, const char *key, WeftGraphId *id)
{
  guint32 fingerprint;

  return g_variant_lookup (state, key, "(uu)", id, &fingerprint) && fingerprint != 0
         && get_fingerprint (weft_graph_browser_get_set (browser), *id) == fingerprint;
}

/* Nodes go by the text of their ids, since the numbers of strings differ from load to load. */
static void
save_edits (WeftGraphBrowser *browser, GVariantDict *state)
{
  WeftTrace *trace = weft_session_get_trace (browser->session);
  GVariantBuilder list;

  if (browser->focus != NULL)
    {
      g_variant_builder_init (&list, G_VARIANT_TYPE_BYTESTRING_ARRAY);
      for (guint i = 0; i < browser->focus->len; i++)
        g_variant_builder_add (
            &list, "^ay",
            weft_trace_get_string (trace, g_array_index (browser->focus, WeftStringId, i)));
      g_variant_dict_insert_value (state, "focus", g_variant_builder_end (&list));
    }
  if (browser->colours != NULL)
    {
      g_variant_builder_init (&list, G_VARIANT_TYPE ("a(ayu)"));
      for (guint i = 0; i < browser->colours->len; i++)
        {
          const WeftNodeColour *colour = &g_array_index (browser->colours, WeftNodeColour, i);

          g_variant_builder_add (&list, "(^ayu)", weft_trace_get_string (trace, colour->id),
                                 colour->rgb);
        }
      g_variant_dict_insert_value (state, "colours", g_variant_builder_end (&list));
    }
}

static void
restore_edits (WeftGraphBrowser *browser, GVariant *state)
{
  WeftCatalog *catalog = weft_trace_get_catalog (weft_session_get_trace (browser->session));
  g_autoptr (GVariantIter) focus = NULL;
  g_autoptr (GVariantIter) colours = NULL;
  WeftNodeColour node;
  const char *id;

  if (g_variant_lookup (state, "focus", "aay", &focus))
    {
      g_clear_pointer (&browser->focus, g_array_unref);
      browser->focus = g_array_new (FALSE, FALSE, sizeof (WeftStringId));
      while (g_variant_iter_next (focus, "^&ay", &id))
        if (weft_catalog_find_string (catalog, id, &node.id))
          g_array_append_val (browser->focus, node.id);
    }
  if (g_variant_lookup (state, "colours", "a(ayu)", &colours))
    {
      g_clear_pointer (&browser->colours, g_array_unref);
      browser->colours = g_array_new (FALSE, FALSE, sizeof (WeftNodeColour));
      while (g_variant_iter_next (colours, "(^&ayu)", &id, &node.rgb))
        if (weft_catalog_find_string (catalog, id, &node.id))
          g_array_append_val (browser->colours, node);
    }

  if (focus != NULL || colours != NULL)
    _weft_graph_browser_lay_out (browser, NULL);
}

void
weft_graph_canvas_save_state (WeftGraphCanvas *self, GVariantDict *state)
{
  WeftGraphBrowser *browser = self->browser;
  const WeftGraphViewport *viewport = &self->viewport;

  weft_save_switches (browser, switches, G_N_ELEMENTS (switches), state);
  g_variant_dict_insert (state, "compares", "b", browser->comparison == WEFT_COMPARISON_PREVIOUS);
  save_graph (browser, state, "graph", browser->graph);
  if (browser->comparison == WEFT_COMPARISON_PINNED)
    save_graph (browser, state, "pinned", browser->pinned);
  save_edits (browser, state);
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
  g_autoptr (GBytes) view = NULL;
  WeftSavedGraphView saved = { 0 };
  WeftGraphViewport *viewport = &saved.viewport;
  WeftGraphId pinned;
  guint32 mode;
  gboolean compares = FALSE;

  if (g_variant_lookup (state, "mode", "u", &mode) && mode <= WEFT_GRAPH_MODE_BLOCKS)
    {
      browser->mode = mode;
      browser->has_chosen_mode = TRUE;
      g_object_notify (G_OBJECT (browser), "mode");
    }
  if (g_variant_lookup (state, "compares", "b", &compares) && compares)
    g_object_set (browser, "comparison", "previous", NULL);
  weft_restore_switches (browser, switches, G_N_ELEMENTS (switches), state);

  if (!look_up_graph (browser, state, "graph", &saved.graph))
    return;

  /* Where the user left off counts for more than a view that the file has saved. */
  if (browser->n_views_opened > 0)
    {
      g_clear_pointer (&browser->focus, g_array_unref);
      g_object_set (browser, "comparison", compares ? "previous" : "off", NULL);
    }
  if (look_up_graph (browser, state, "pinned", &pinned))
    {
      weft_graph_browser_show (browser, pinned);
      g_object_set (browser, "comparison", "pinned", NULL);
    }
  weft_graph_browser_show (browser, saved.graph);
  restore_edits (browser, state);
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
