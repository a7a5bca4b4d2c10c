#include "config.h"

#include "app/graph/weft-graph-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/base/weft-files.h"
#include "app/base/weft-settings.h"
#include "app/graph/weft-filter-popover.h"
#include "app/graph/weft-graph-canvas.h"
#include "app/graph/weft-graph-inspector.h"
#include "app/graph/weft-graph-state.h"
#include "app/graph/weft-outline-pane.h"
#include "app/opening/weft-opening.h"
#include "graph/weft-graph-outline.h"
#include "paint/graph/weft-graph-navigate.h"
#include "paint/graph/weft-graph-picture.h"

struct _WeftGraphView
{
  WeftView parent_instance;

  WeftOutlinePane *outline;
  WeftGraphCanvas *canvas;
  WeftGraphInspector *inspector;
  WeftFilterPopover *filters;
  GtkRange *slider;
  GtkLabel *phase;
  GtkLabel *summary;
  GtkButton *show_all;
  GtkPopover *context_menu;
  GtkMenuButton *view_button;
  GtkMenuButton *focus_button;

  WeftGraphBrowser *browser;
  WeftOpening *other_trace;
  GSimpleAction *inspect;
};

G_DEFINE_FINAL_TYPE (WeftGraphView, weft_graph_view, WEFT_TYPE_VIEW)

static void
update_phase (WeftGraphView *self)
{
  const WeftGraph *graph = weft_graph_browser_get_graph (self->browser);
  WeftGraphSet *set = weft_graph_browser_get_set (self->browser);
  WeftRows phases;
  guint32 place = weft_graph_set_find_phase (set, graph, &phases);
  g_autofree char *name = weft_graph_set_dup_short_name (set, graph);
  g_autofree char *text = place != WEFT_NONE
                              ? g_strdup_printf (_ ("%u/%u  %s"), place + 1, phases.count, name)
                              : g_strdup (name);

  gtk_label_set_label (self->phase, text);
  gtk_widget_set_sensitive (GTK_WIDGET (self->slider), place != WEFT_NONE && phases.count > 1);
  gtk_range_set_range (self->slider, 0, MAX (phases.count, 2) - 1);
  gtk_range_set_value (self->slider, place != WEFT_NONE ? place : 0);
}

static gboolean
on_slide (WeftGraphView *self, GtkScrollType scroll, double value)
{
  WeftGraphSet *set = weft_graph_browser_get_set (self->browser);
  WeftRows phases =
      weft_graph_set_get_phases (set, weft_graph_browser_get_graph (self->browser)->group);

  weft_graph_browser_go_to_phase (self->browser,
                                  phases.rows[(guint) CLAMP (round (value), 0, phases.count - 1)]);

  return GDK_EVENT_STOP;
}

/* The button undoes whatever hides nodes, the narrowest first; with nothing to undo it filters. */
static void
update_summary (WeftGraphView *self)
{
  const WeftGraphScene *scene = weft_graph_browser_get_scene (self->browser);
  const WeftGraphRequest *request = weft_graph_browser_get_shown_request (self->browser);
  gboolean has_only_changes = request->shows_only_changes && request->base_set != NULL;
  g_autofree char *summary = scene != NULL ? weft_graph_scene_dup_summary (scene) : g_strdup ("");
  g_autoptr (GString) text = g_string_new (summary);

  if (scene != NULL && weft_graph_browser_get_selected_id (self->browser) != 0
      && !weft_graph_browser_is_busy (self->browser)
      && weft_graph_item_from_ref (
             scene, weft_session_get_selection (weft_view_get_session (WEFT_VIEW (self))))
                 .kind
             == WEFT_ITEM_NONE)
    g_string_append_printf (text, " · %s", _ ("the selected node is not in this phase"));

  gtk_label_set_label (self->summary, text->str);
  gtk_widget_set_visible (GTK_WIDGET (self->show_all),
                          request->book == NULL || request->focus != NULL || has_only_changes
                              || (scene != NULL && scene->reduction.is_reduced));
  gtk_button_set_label (self->show_all, request->focus != NULL || has_only_changes
                                            ? _ ("Show Whole Graph")
                                        : request->book != NULL ? _ ("Show All")
                                                                : _ ("Reduce Clutter"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->show_all),
                                  request->focus != NULL ? "graph.unfocus"
                                  : has_only_changes     ? "graph.only-changes"
                                                         : "graph.unfiltered");
}

static void
on_request_changed (WeftGraphView *self)
{
  update_phase (self);
  if (weft_graph_browser_get_shown_request (self->browser) != NULL)
    update_summary (self);
}

static void
on_menu (WeftGraphView *self, double x, double y)
{
  gtk_popover_set_pointing_to (self->context_menu, &(GdkRectangle){ x, y, 1, 1 });
  gtk_popover_popup (self->context_menu);
}

static void
activate_menu (GtkWidget *widget, const char *name, GVariant *parameter)
{
  WeftGraphView *self = WEFT_GRAPH_VIEW (widget);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, 0, 0);

  weft_graph_canvas_locate (
      self->canvas, weft_session_get_selection (weft_view_get_session (WEFT_VIEW (self))), &bounds);
  on_menu (self,
           CLAMP (bounds.origin.x + bounds.size.width / 2, 0,
                  gtk_widget_get_width (GTK_WIDGET (self->canvas))),
           CLAMP (bounds.origin.y + bounds.size.height, 0,
                  gtk_widget_get_height (GTK_WIDGET (self->canvas))));
}

static void
open_page (WeftGraphView *self, const char *page)
{
  g_autofree char *comparison = NULL;

  g_object_get (self->browser, "comparison", &comparison, NULL);
  if (g_str_equal (page, "changes") && g_str_equal (comparison, "off"))
    g_object_set (self->browser, "comparison", "previous", NULL);

  g_object_set (self->inspector, "page", page, NULL);
}

/* Choosing the page that is open closes the inspector. */
static void
activate_inspect (GSimpleAction *action, GVariant *page, gpointer self)
{
  g_autoptr (GVariant) current = g_action_get_state (G_ACTION (action));

  open_page (self, g_variant_equal (current, page) ? "" : g_variant_get_string (page, NULL));
}

static void
activate_open_page (GtkWidget *widget, const char *name, GVariant *page)
{
  open_page (WEFT_GRAPH_VIEW (widget), g_variant_get_string (page, NULL));
}

static void
on_page_changed (WeftGraphView *self)
{
  g_autofree char *page = NULL;

  g_object_get (self->inspector, "page", &page, NULL);
  g_simple_action_set_state (self->inspect, g_variant_new_string (page));
  gtk_widget_grab_focus (g_str_equal (page, "search") ? GTK_WIDGET (self->inspector)
                                                      : GTK_WIDGET (self->canvas));
}

static void
on_other_trace (WeftGraphView *self, WeftTrace *trace)
{
  WeftSession *session = weft_view_get_session (WEFT_VIEW (self));
  guint count;
  const WeftDiagnostic *diagnostics = weft_trace_get_diagnostics (trace, &count);

  if (!weft_trace_is_final (trace))
    return;

  if (!weft_trace_is_complete (trace) && count > 0)
    weft_session_tell (session, weft_trace_get_string (trace, diagnostics[0].message));
  if (weft_trace_has_graphs (trace))
    weft_graph_browser_compare_with (self->browser, weft_trace_get_graphs (trace));
  else
    weft_session_tell (session, _ ("That file has no graphs to compare with"));
}

static void
on_other_failed (WeftGraphView *self, const GError *error)
{
  weft_session_tell (weft_view_get_session (WEFT_VIEW (self)), error->message);
}

static void
stop_opening (WeftGraphView *self)
{
  if (self->other_trace != NULL)
    g_object_run_dispose (G_OBJECT (self->other_trace));
  g_clear_object (&self->other_trace);
}

/**
 * weft_graph_view_compare_with_files:
 * @files: (element-type GFile): another input, whose graphs become the earlier side
 */
void
weft_graph_view_compare_with_files (WeftGraphView *self, GPtrArray *files)
{
  stop_opening (self);
  self->other_trace = weft_opening_new (files, NULL);
  g_signal_connect_object (self->other_trace, "trace", G_CALLBACK (on_other_trace), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->other_trace, "failed", G_CALLBACK (on_other_failed), self,
                           G_CONNECT_SWAPPED);
}

static void
on_files_chosen (GtkWidget *widget, GPtrArray *files)
{
  weft_graph_view_compare_with_files (WEFT_GRAPH_VIEW (widget), files);
}

static void
activate_compare_with_file (GtkWidget *widget, const char *name, GVariant *parameter)
{
  weft_choose_inputs (widget, on_files_chosen);
}

static void
free_frame (gpointer data)
{
  WeftGraphFrame *frame = data;

  weft_graph_scene_unref ((WeftGraphScene *) frame->scene);
  weft_text_free (frame->text);
  g_free (frame);
}

static GDestroyNotify
weft_graph_view_prepare_picture (WeftView *view, WeftPicture *picture)
{
  WeftGraphView *self = WEFT_GRAPH_VIEW (view);
  WeftGraphScene *scene = weft_graph_browser_get_scene (self->browser);
  WeftGraphFrame frame = { .palette = weft_canvas_get_palette (WEFT_CANVAS (self->canvas)) };

  if (scene == NULL)
    return NULL;

  frame.scene = weft_graph_scene_ref (scene);
  frame.text = weft_text_new ();
  weft_graph_picture_measure (scene, &picture->width, &picture->height);
  picture->scale =
      MIN (picture->scale, WEFT_PICTURE_MAX_SIZE / MAX (picture->width, picture->height));
  picture->paint = weft_paint_whole_graph;
  picture->user_data = g_memdup2 (&frame, sizeof frame);

  return free_frame;
}

static void
weft_graph_view_save_state (WeftView *view, GVariantDict *state)
{
  weft_graph_canvas_save_state (WEFT_GRAPH_VIEW (view)->canvas, state);
  weft_graph_inspector_save_state (WEFT_GRAPH_VIEW (view)->inspector, state);
}

static void
weft_graph_view_restore_state (WeftView *view, GVariant *state)
{
  weft_graph_canvas_restore_state (WEFT_GRAPH_VIEW (view)->canvas, state);
  weft_graph_inspector_restore_state (WEFT_GRAPH_VIEW (view)->inspector, state);
}

static gboolean
weft_graph_view_can_show (WeftView *view, WeftRef ref)
{
  return weft_ref_is_in_graph (ref) || ref.kind == WEFT_REF_GRAPH_GROUP;
}

static gboolean
weft_graph_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (WEFT_GRAPH_VIEW (widget)->canvas));
}

static void
weft_graph_view_constructed (GObject *object)
{
  WeftGraphView *self = WEFT_GRAPH_VIEW (object);
  WeftSession *session = weft_view_get_session (WEFT_VIEW (self));
  g_autoptr (GSimpleActionGroup) actions = NULL;

  G_OBJECT_CLASS (weft_graph_view_parent_class)->constructed (object);

  self->browser = weft_graph_browser_new (session);
  weft_graph_canvas_set_browser (self->canvas, self->browser);
  weft_outline_pane_set_browser (self->outline, self->browser);
  weft_graph_inspector_set_browser (self->inspector, self->browser);
  weft_filter_popover_set_browser (self->filters, self->browser);

  actions = weft_graph_browser_create_actions (self->browser);
  self->inspect =
      g_simple_action_new_stateful ("inspect", G_VARIANT_TYPE_STRING, g_variant_new_string (""));
  g_signal_connect_object (self->inspect, "activate", G_CALLBACK (activate_inspect), self, 0);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->inspect));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "graph", G_ACTION_GROUP (actions));
  weft_canvas_share_actions (WEFT_CANVAS (self->canvas), GTK_WIDGET (self));

  g_signal_connect_object (self->browser, "request-changed", G_CALLBACK (on_request_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->browser, "scene-changed", G_CALLBACK (update_summary), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "trace-changed", G_CALLBACK (update_phase), self,
                           G_CONNECT_SWAPPED);
  update_phase (self);
}

static void
weft_graph_view_dispose (GObject *object)
{
  WeftGraphView *self = WEFT_GRAPH_VIEW (object);

  stop_opening (self);
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_GRAPH_VIEW);
  g_clear_object (&self->inspect);
  g_clear_object (&self->browser);

  G_OBJECT_CLASS (weft_graph_view_parent_class)->dispose (object);
}

static void
add_keys (GtkWidgetClass *widget_class)
{
  static const struct
  {
    guint key;
    GdkModifierType modifiers;
    const char *action;
    const char *target;
  } keys[] = {
    { GDK_KEY_comma, 0, "graph.previous", NULL },
    { GDK_KEY_period, 0, "graph.next", NULL },
    { GDK_KEY_c, 0, "graph.compare", NULL },
    { GDK_KEY_x, 0, "graph.focus", "neighbours" },
    { GDK_KEY_x, GDK_SHIFT_MASK, "graph.unfocus", NULL },
    { GDK_KEY_i, 0, "graph.grow", "inputs" },
    { GDK_KEY_u, 0, "graph.grow", "uses" },
    { GDK_KEY_Delete, 0, "graph.hide", NULL },
    { GDK_KEY_h, 0, "graph.inspect", "history" },
    { GDK_KEY_z, GDK_CONTROL_MASK, "graph.undo", NULL },
    { GDK_KEY_f, GDK_CONTROL_MASK, "view.open-page", "search" },
    { GDK_KEY_Menu, 0, "view.menu", NULL },
    { GDK_KEY_F10, GDK_SHIFT_MASK, "view.menu", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_widget_class_add_binding_action (widget_class, keys[i].key, keys[i].modifiers,
                                         keys[i].action, keys[i].target != NULL ? "s" : NULL,
                                         keys[i].target);
}

static void
weft_graph_view_class_init (WeftGraphViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = weft_graph_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = weft_graph_view_dispose;
  widget_class->grab_focus = weft_graph_view_grab_focus;
  WEFT_VIEW_CLASS (klass)->can_show = weft_graph_view_can_show;
  WEFT_VIEW_CLASS (klass)->save_state = weft_graph_view_save_state;
  WEFT_VIEW_CLASS (klass)->restore_state = weft_graph_view_restore_state;
  WEFT_VIEW_CLASS (klass)->prepare_picture = weft_graph_view_prepare_picture;

  gtk_widget_class_install_action (widget_class, "view.open-page", "s", activate_open_page);
  gtk_widget_class_install_action (widget_class, "view.menu", NULL, activate_menu);
  gtk_widget_class_install_action (widget_class, "view.compare-with-file", NULL,
                                   activate_compare_with_file);
  add_keys (widget_class);

  g_type_ensure (WEFT_TYPE_FILTER_POPOVER);
  g_type_ensure (WEFT_TYPE_GRAPH_CANVAS);
  g_type_ensure (WEFT_TYPE_GRAPH_INSPECTOR);
  g_type_ensure (WEFT_TYPE_OUTLINE_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-graph-view.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftGraphView, outline);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphView, canvas);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphView, inspector);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphView, filters);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphView, slider);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphView, phase);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphView, summary);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphView, show_all);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphView, context_menu);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphView, view_button);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphView, focus_button);
  gtk_widget_class_bind_template_callback (widget_class, on_slide);
  gtk_widget_class_bind_template_callback (widget_class, on_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_page_changed);
}

/* A newer GTK gives the focus to the menu's button once the menu has closed. */
static gboolean
take_keys_from_button (GtkWidget *canvas, GdkFrameClock *clock, gpointer data)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (canvas));

  if (focus != NULL && GTK_IS_MENU_BUTTON (gtk_widget_get_parent (focus)))
    gtk_widget_grab_focus (canvas);

  return G_SOURCE_REMOVE;
}

static void
on_popover_closed (GtkWidget *canvas)
{
  gtk_widget_grab_focus (canvas);
  gtk_widget_add_tick_callback (canvas, take_keys_from_button, NULL, NULL);
}

static void
return_keys_after (WeftGraphView *self, gpointer popover)
{
  g_signal_connect_object (popover, "closed", G_CALLBACK (on_popover_closed), self->canvas,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
weft_graph_view_init (WeftGraphView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  return_keys_after (self, gtk_menu_button_get_popover (self->view_button));
  return_keys_after (self, gtk_menu_button_get_popover (self->focus_button));
  return_keys_after (self, self->context_menu);
  return_keys_after (self, self->filters);
  weft_settings_keep_pane (GTK_PANED (adw_bin_get_child (ADW_BIN (self))), "graph-outline");
  weft_settings_keep_pane (GTK_PANED (gtk_widget_get_parent (GTK_WIDGET (self->inspector))),
                           "graph-inspector");
}

/**
 * weft_graph_view_get_browser:
 *
 * Returns: (transfer none)
 */
WeftGraphBrowser *
weft_graph_view_get_browser (WeftGraphView *self)
{
  return self->browser;
}
