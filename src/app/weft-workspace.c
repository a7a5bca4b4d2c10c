#include "config.h"

#include "app/weft-workspace.h"

#include <glib/gi18n.h>

#include "app/base/weft-settings.h"
#include "app/graph/weft-graph-view.h"
#include "app/lanes/weft-logical-view.h"
#include "app/lanes/weft-timeline-view.h"
#include "app/panel/weft-property-panel.h"
#include "app/query/weft-query-view.h"
#include "app/search/weft-search-area.h"
#include "app/statistics/weft-compare-view.h"
#include "app/statistics/weft-source-pane.h"
#include "app/statistics/weft-statistics-view.h"
#include "app/tables/weft-tables-view.h"
#include "app/views/weft-focus.h"
#include "app/weft-toolkit.h"
#include "statistics/weft-subject.h"

#define TIMELINE "timeline"
#define SEARCH "search"

/* In the order of the switcher. The first that has data is shown first, unless the loader prefers
 * another. */
static const struct
{
  const char *name;
  const char *title;
  GType (*get_type) (void);
  gboolean (*has_data) (WeftTrace *trace);
} view_kinds[] = {
  { TIMELINE, N_ ("Timeline"), weft_timeline_view_get_type, weft_trace_has_lanes },
  { "logical", N_ ("Logical"), weft_logical_view_get_type, weft_trace_has_communication },
  { "graph", N_ ("Graph"), weft_graph_view_get_type, weft_trace_has_graphs },
  { "statistics", N_ ("Statistics"), weft_statistics_view_get_type, weft_trace_has_statistics },
  { "compare", N_ ("Compare"), weft_compare_view_get_type, weft_trace_has_statistics },
  { "tables", N_ ("Tables"), weft_tables_view_get_type, weft_trace_has_tables },
  { "query", N_ ("Query"), weft_query_view_get_type, weft_trace_can_be_queried },
};

struct _WeftWorkspace
{
  AdwBin parent_instance;

  GtkWidget *loss_banner;
  GtkLabel *loss_label;
  GtkWidget *repair_banner;
  GtkLabel *repair_label;
  GtkSwitch *raw_clocks_switch;
  GtkWidget *empty_page;
  GtkStack *stack;
  GtkPaned *panel_paned;
  GtkPaned *timeline_paned;
  GtkPaned *source_paned;
  AdwBin *panel_holder;
  WeftSearchArea *search_area;

  /* The timeline lives outside of the stack, so that it can stay in sight with any page of it. Each
   * page is a holder, and its view is made when it is first wanted. */
  AdwBin *timeline_holder;

  WeftSession *session;
  GVariant *view_states; /* by name; a view takes its own when it is made */
  gboolean keeps_timeline;
  gboolean has_chosen_view;
};

enum
{
  PROP_SHOWS_PANEL = 1,
  PROP_KEEPS_TIMELINE
};

G_DEFINE_FINAL_TYPE (WeftWorkspace, weft_workspace, ADW_TYPE_BIN)

static AdwBin *
get_holder (WeftWorkspace *self, const char *name)
{
  return g_str_equal (name, TIMELINE) ? self->timeline_holder
                                      : ADW_BIN (gtk_stack_get_child_by_name (self->stack, name));
}

static void
restore_view (WeftWorkspace *self, const char *name)
{
  WeftView *view = WEFT_VIEW (adw_bin_get_child (get_holder (self, name)));
  g_autoptr (GVariant) state =
      self->view_states != NULL
          ? g_variant_lookup_value (self->view_states, name, G_VARIANT_TYPE_VARDICT)
          : NULL;

  if (view != NULL && state != NULL && WEFT_VIEW_GET_CLASS (view)->restore_state != NULL)
    WEFT_VIEW_GET_CLASS (view)->restore_state (view, state);
}

/**
 * weft_workspace_save_views:
 *
 * Returns: (transfer floating): the state of each view, by name, and of the search
 */
GVariant *
weft_workspace_save_views (WeftWorkspace *self)
{
  GVariantDict states, state;

  g_variant_dict_init (&states, self->view_states);
  for (gsize i = 0; i < G_N_ELEMENTS (view_kinds); i++)
    {
      WeftView *view = WEFT_VIEW (adw_bin_get_child (get_holder (self, view_kinds[i].name)));

      if (view == NULL || WEFT_VIEW_GET_CLASS (view)->save_state == NULL)
        continue;

      g_variant_dict_init (&state, NULL);
      WEFT_VIEW_GET_CLASS (view)->save_state (view, &state);
      g_variant_dict_insert_value (&states, view_kinds[i].name, g_variant_dict_end (&state));
    }

  g_variant_dict_insert_value (&states, SEARCH, weft_search_area_save_state (self->search_area));

  return g_variant_dict_end (&states);
}

void
weft_workspace_restore_views (WeftWorkspace *self, GVariant *states)
{
  g_autoptr (GVariant) search = g_variant_lookup_value (states, SEARCH, G_VARIANT_TYPE_VARDICT);

  if (search != NULL)
    weft_search_area_restore_state (self->search_area, search);
  g_clear_pointer (&self->view_states, g_variant_unref);
  self->view_states = g_variant_ref (states);
  for (gsize i = 0; i < G_N_ELEMENTS (view_kinds); i++)
    restore_view (self, view_kinds[i].name);
}

/**
 * weft_workspace_get_view:
 *
 * Returns: (transfer none) (nullable): the view called @name, if the trace has data for it
 */
WeftView *
weft_workspace_get_view (WeftWorkspace *self, const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (view_kinds); i++)
    if (g_strcmp0 (view_kinds[i].name, name) == 0
        && view_kinds[i].has_data (weft_session_get_trace (self->session)))
      {
        AdwBin *holder = get_holder (self, name);

        if (adw_bin_get_child (holder) == NULL)
          {
            adw_bin_set_child (
                holder, g_object_new (view_kinds[i].get_type (), "session", self->session, NULL));
            restore_view (self, name);
          }
        return WEFT_VIEW (adw_bin_get_child (holder));
      }

  return NULL;
}

/**
 * weft_workspace_get_current_view:
 *
 * Returns: (transfer none) (nullable): the one that has the focus, or else the one that is chosen
 */
WeftView *
weft_workspace_get_current_view (WeftWorkspace *self)
{
  gboolean is_in_timeline =
      gtk_widget_get_visible (GTK_WIDGET (self->timeline_holder))
      && gtk_widget_get_focus_child (GTK_WIDGET (self->timeline_holder)) != NULL;

  return weft_workspace_get_view (
      self, is_in_timeline ? TIMELINE : gtk_stack_get_visible_child_name (self->stack));
}

static void
arrange_views (WeftWorkspace *self)
{
  const char *name = gtk_stack_get_visible_child_name (self->stack);
  WeftView *chosen = self->session != NULL ? weft_workspace_get_view (self, name) : NULL;
  gboolean is_timeline = g_strcmp0 (name, TIMELINE) == 0;

  if (chosen == NULL)
    return;

  gtk_widget_set_visible (
      GTK_WIDGET (self->timeline_holder),
      is_timeline || (self->keeps_timeline && weft_workspace_get_view (self, TIMELINE) != NULL));
  gtk_widget_set_visible (GTK_WIDGET (self->stack), !is_timeline);
  if (WEFT_IS_LANE_VIEW (chosen))
    weft_lane_view_set_shows_diagnosis (WEFT_LANE_VIEW (chosen),
                                        is_timeline || !self->keeps_timeline);
  gtk_widget_grab_focus (GTK_WIDGET (chosen));
}

static void
on_page_changed (WeftWorkspace *self)
{
  self->has_chosen_view = TRUE;
  arrange_views (self);
}

void
weft_workspace_show_view (WeftWorkspace *self, const char *name)
{
  if (weft_workspace_get_view (self, name) != NULL)
    gtk_stack_set_visible_child_name (self->stack, name);
}

/* Metadata and diagnostics are what the panel shows when nothing is selected. */
void
weft_workspace_show_trace_details (WeftWorkspace *self)
{
  weft_session_select (self->session, (WeftRef){ 0 });
  g_object_set (self, "shows-panel", TRUE, NULL);
}

static void
update_banners (WeftWorkspace *self)
{
  WeftTrace *trace = weft_session_get_repaired_trace (self->session);
  gboolean is_repaired = weft_trace_get_recorded (trace) != trace;
  guint count;
  const WeftDiagnostic *diagnostics = weft_trace_get_diagnostics (trace, &count);
  gboolean has_loss = count > 0 && diagnostics[0].severity == WEFT_SEVERITY_LOSS;

  gtk_label_set_label (self->loss_label,
                       has_loss ? weft_trace_get_string (trace, diagnostics[0].message) : "");
  gtk_widget_set_visible (self->loss_banner, has_loss);
  gtk_label_set_label (self->repair_label,
                       is_repaired ? weft_trace_get_string (trace, diagnostics[count - 1].message)
                                   : "");
  gtk_widget_set_visible (self->repair_banner, is_repaired);
}

static void
on_trace_changed (WeftWorkspace *self)
{
  WeftTrace *trace = weft_session_get_trace (self->session);
  gboolean has_chosen_view = self->has_chosen_view;
  const char *best = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (view_kinds); i++)
    if (view_kinds[i].has_data (trace)
        && (best == NULL
            || g_str_equal (view_kinds[i].name, weft_trace_get_preferred_view (trace))))
      best = view_kinds[i].name;

  /* The best comes first, so that the stack does not make a view that nobody sees. */
  if (best != NULL)
    gtk_widget_set_visible (gtk_stack_get_child_by_name (self->stack, best), TRUE);
  if (best != NULL && !has_chosen_view)
    gtk_stack_set_visible_child_name (self->stack, best);
  for (gsize i = 0; i < G_N_ELEMENTS (view_kinds); i++)
    gtk_widget_set_visible (gtk_stack_get_child_by_name (self->stack, view_kinds[i].name),
                            view_kinds[i].has_data (trace));

  self->has_chosen_view = has_chosen_view;
  gtk_widget_set_visible (self->empty_page, best == NULL && weft_trace_is_final (trace));
  update_banners (self);
}

static void
on_reveal (WeftWorkspace *self)
{
  WeftRef selection = weft_session_get_selection (self->session);
  WeftView *view = weft_workspace_get_view (self, gtk_stack_get_visible_child_name (self->stack));

  for (gsize i = 0;
       i < G_N_ELEMENTS (view_kinds) && (view == NULL || !weft_view_can_show (view, selection));
       i++)
    {
      view = weft_workspace_get_view (self, view_kinds[i].name);
      if (view != NULL && weft_view_can_show (view, selection)
          && !gtk_widget_get_mapped (GTK_WIDGET (view)))
        gtk_stack_set_visible_child_name (self->stack, view_kinds[i].name);
    }
}

static void
show_source (GtkWidget *widget, const char *action, GVariant *name)
{
  WeftWorkspace *self = WEFT_WORKSPACE (widget);
  GtkWidget *pane = gtk_paned_get_end_child (self->source_paned);

  if (pane == NULL)
    {
      pane = GTK_WIDGET (weft_source_pane_new (self->session));
      gtk_paned_set_end_child (self->source_paned, pane);
    }
  gtk_widget_set_visible (pane, TRUE);
  weft_source_pane_show (WEFT_SOURCE_PANE (pane), g_variant_get_uint32 (name));
}

static void
close_source (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (widget);
  gtk_widget_set_visible (gtk_paned_get_end_child (WEFT_WORKSPACE (widget)->source_paned), FALSE);
}

static gboolean
weft_workspace_grab_focus (GtkWidget *widget)
{
  WeftView *view = weft_workspace_get_current_view (WEFT_WORKSPACE (widget));

  return view != NULL && gtk_widget_grab_focus (GTK_WIDGET (view));
}

static void
reset_gestures (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_GESTURE (controller))
        gtk_event_controller_reset (controller);
    }

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    reset_gestures (child);
}

/* A gesture that missed its release holds its own widget, which would keep the trace for good. */
static void
weft_workspace_unroot (GtkWidget *widget)
{
  reset_gestures (widget);

  GTK_WIDGET_CLASS (weft_workspace_parent_class)->unroot (widget);
}

static void
weft_workspace_dispose (GObject *object)
{
  WeftWorkspace *self = WEFT_WORKSPACE (object);

  g_clear_object (&self->session);
  g_clear_pointer (&self->view_states, g_variant_unref);
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_WORKSPACE);

  G_OBJECT_CLASS (weft_workspace_parent_class)->dispose (object);
}

static void
weft_workspace_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  WeftWorkspace *self = WEFT_WORKSPACE (object);

  g_value_set_boolean (value, id == PROP_SHOWS_PANEL
                                  ? gtk_widget_get_visible (GTK_WIDGET (self->panel_holder))
                                  : self->keeps_timeline);
}

static void
weft_workspace_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  WeftWorkspace *self = WEFT_WORKSPACE (object);

  if (id == PROP_SHOWS_PANEL)
    {
      gtk_widget_set_visible (GTK_WIDGET (self->panel_holder), g_value_get_boolean (value));
    }
  else
    {
      self->keeps_timeline = g_value_get_boolean (value);
      arrange_views (self);
    }
}

static void
weft_workspace_class_init (WeftWorkspaceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = weft_workspace_dispose;
  widget_class->unroot = weft_workspace_unroot;
  object_class->get_property = weft_workspace_get_property;
  object_class->set_property = weft_workspace_set_property;
  widget_class->focus = weft_focus_through;
  widget_class->grab_focus = weft_workspace_grab_focus;

  g_object_class_install_property (
      object_class, PROP_SHOWS_PANEL,
      g_param_spec_boolean ("shows-panel", NULL, NULL, TRUE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (
      object_class, PROP_KEEPS_TIMELINE,
      g_param_spec_boolean ("keeps-timeline", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  gtk_widget_class_install_action (widget_class, "source.show", "u", show_source);
  gtk_widget_class_install_action (widget_class, "source.close", NULL, close_source);

  g_type_ensure (WEFT_TYPE_SEARCH_AREA);
  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-workspace.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftWorkspace, loss_banner);
  gtk_widget_class_bind_template_child (widget_class, WeftWorkspace, loss_label);
  gtk_widget_class_bind_template_child (widget_class, WeftWorkspace, repair_banner);
  gtk_widget_class_bind_template_child (widget_class, WeftWorkspace, repair_label);
  gtk_widget_class_bind_template_child (widget_class, WeftWorkspace, raw_clocks_switch);
  gtk_widget_class_bind_template_child (widget_class, WeftWorkspace, empty_page);
  gtk_widget_class_bind_template_child (widget_class, WeftWorkspace, timeline_holder);
  gtk_widget_class_bind_template_child (widget_class, WeftWorkspace, stack);
  gtk_widget_class_bind_template_child (widget_class, WeftWorkspace, panel_holder);
  gtk_widget_class_bind_template_child (widget_class, WeftWorkspace, search_area);
  gtk_widget_class_bind_template_child (widget_class, WeftWorkspace, panel_paned);
  gtk_widget_class_bind_template_child (widget_class, WeftWorkspace, timeline_paned);
  gtk_widget_class_bind_template_child (widget_class, WeftWorkspace, source_paned);
  gtk_widget_class_bind_template_callback (widget_class, on_page_changed);
}

static void
weft_workspace_init (WeftWorkspace *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  weft_settings_keep_pane (self->panel_paned, "properties");
  weft_settings_keep_pane (self->timeline_paned, "timeline");

  for (gsize i = 0; i < G_N_ELEMENTS (view_kinds); i++)
    {
      GtkWidget *holder = g_object_new (ADW_TYPE_BIN, "visible", FALSE, NULL);
      GtkStackPage *page =
          gtk_stack_add_titled (self->stack, holder, view_kinds[i].name, _ (view_kinds[i].title));

      /* A switcher hides the button of a hidden page, but not that of a hidden child. */
      g_object_bind_property (holder, "visible", page, "visible", G_BINDING_SYNC_CREATE);
    }
}

/* Laying out its text takes as long as drawing the trace does, so it must not delay that. */
static void
add_panel (gpointer data)
{
  WeftWorkspace *self = data;
  WeftPropertyPanel *panel = g_object_new (WEFT_TYPE_PROPERTY_PANEL, NULL);

  weft_property_panel_set_session (panel, self->session);
  adw_bin_set_child (self->panel_holder, GTK_WIDGET (panel));
}

/**
 * weft_workspace_new:
 *
 * Returns: (transfer floating)
 */
WeftWorkspace *
weft_workspace_new (WeftTrace *trace)
{
  WeftWorkspace *self = g_object_new (WEFT_TYPE_WORKSPACE, NULL);

  self->session = weft_session_new (trace);
  weft_toolkit_defer (self, add_panel);
  weft_search_area_set_session (self->search_area, self->session);
  g_object_bind_property (self->raw_clocks_switch, "active", self->session, "raw-clocks",
                          G_BINDING_BIDIRECTIONAL);
  g_signal_connect_object (self->session, "trace-changed", G_CALLBACK (on_trace_changed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (self->session, "reveal", G_CALLBACK (on_reveal), self,
                           G_CONNECT_SWAPPED);
  on_trace_changed (self);

  return self;
}

/**
 * weft_workspace_get_session:
 *
 * Returns: (transfer none)
 */
WeftSession *
weft_workspace_get_session (WeftWorkspace *self)
{
  return self->session;
}

/**
 * weft_workspace_get_stack:
 *
 * Returns: (transfer none): a page for each view, for a switcher
 */
GtkStack *
weft_workspace_get_stack (WeftWorkspace *self)
{
  return self->stack;
}
