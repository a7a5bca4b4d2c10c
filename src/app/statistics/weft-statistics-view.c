#include "config.h"

#include "app/statistics/weft-statistics-view.h"

#include <glib/gi18n.h>

#include "app/statistics/weft-flame-canvas.h"
#include "app/tables/weft-table-widget.h"
#include "app/weft-job.h"
#include "paint/weft-legend.h"
#include "util/weft-format.h"

/* The flame graph starts as tall as its rows, within these. */
#define FEWEST_FLAME_ROWS 4
#define MOST_FLAME_ROWS 14

struct _WeftStatisticsView
{
  WeftView parent_instance;

  GtkDropDown *runs;
  GtkDropDown *metrics;
  GtkDropDown *parts;
  GtkPaned *paned;
  WeftFlameCanvas *canvas;
  WeftTableWidget *table;

  GPtrArray *profiles;
  WeftJobSlot layout;
  gboolean is_filling;
};

typedef struct
{
  WeftProfile *profile;
  guint32 index;
  guint32 metric;
  guint32 part;
  WeftCallTree *tree;
  WeftTable *table;
} Layout;

G_DEFINE_FINAL_TYPE (WeftStatisticsView, weft_statistics_view, WEFT_TYPE_VIEW)

static void
follow_selection (WeftStatisticsView *self)
{
  WeftRef selection = weft_session_get_selection (weft_view_get_session (WEFT_VIEW (self)));

  weft_table_widget_show_row (self->table, weft_flame_canvas_find_frame (self->canvas, selection));
}

static void
run_layout (gpointer data, GCancellable *cancellable)
{
  Layout *layout = data;

  layout->tree = weft_call_tree_new (layout->profile, layout->metric, layout->part);
  layout->table = weft_call_tree_to_table (layout->tree, layout->index);
}

/* A selected call stays selected in the new metric or rank. With a new run, the run itself is. */
static void
finish_layout (gpointer owner, gpointer data)
{
  WeftStatisticsView *self = owner;
  const Layout *layout = data;
  WeftSession *session = weft_view_get_session (WEFT_VIEW (self));
  WeftRef selection = weft_session_get_selection (session);
  guint32 frame;

  if (weft_flame_canvas_get_flame (self->canvas)->tree == NULL)
    gtk_paned_set_position (self->paned,
                            CLAMP (layout->tree->n_rows, FEWEST_FLAME_ROWS, MOST_FLAME_ROWS)
                                    * WEFT_FLAME_ROW_HEIGHT
                                + WEFT_LEGEND_HEIGHT + WEFT_FLAME_ROW_HEIGHT / 2);

  weft_flame_canvas_set_tree (self->canvas, layout->tree, layout->index);
  weft_table_widget_set_table (self->table, layout->table);

  frame = weft_flame_canvas_find_frame (self->canvas, selection);
  if (selection.kind == WEFT_REF_CALL
      || (selection.kind == WEFT_REF_NONE && self->profiles->len > 1))
    weft_session_select (session,
                         weft_flame_canvas_get_ref (self->canvas, frame != WEFT_NONE ? frame : 0));
  follow_selection (self);
}

static void
free_layout (gpointer data)
{
  g_autofree Layout *layout = data;

  g_object_unref (layout->profile);
  g_clear_pointer (&layout->tree, weft_call_tree_unref);
  g_clear_object (&layout->table);
}

static void
on_choice_changed (WeftStatisticsView *self)
{
  static const WeftJobType job = { run_layout, finish_layout, free_layout };
  guint part = gtk_drop_down_get_selected (self->parts);
  Layout layout = {
    .index = gtk_drop_down_get_selected (self->runs),
    .metric = gtk_drop_down_get_selected (self->metrics),
    .part = part == 0 ? WEFT_PROFILE_ALL_PARTS : part - 1,
  };

  if (self->is_filling || self->profiles == NULL)
    return;

  layout.profile = g_object_ref (self->profiles->pdata[layout.index]);
  weft_job_slot_start (&self->layout, &job, self, g_memdup2 (&layout, sizeof layout));
}

static void
append_choice (GtkStringList *list, const char *text)
{
  gtk_string_list_take (list, weft_format_printable (text));
}

/* The choice stays if the new list has it too, so that runs can be compared. */
static void
set_choices (GtkDropDown *drop_down, GtkStringList *list)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (drop_down);
  g_autofree char *chosen = item != NULL ? g_strdup (gtk_string_object_get_string (item)) : NULL;

  gtk_drop_down_set_model (drop_down, G_LIST_MODEL (list));
  for (guint i = g_list_model_get_n_items (G_LIST_MODEL (list)); i-- > 0;)
    if (g_strcmp0 (gtk_string_list_get_string (list, i), chosen) == 0)
      gtk_drop_down_set_selected (drop_down, i);
}

static void
on_run_changed (WeftStatisticsView *self)
{
  g_autoptr (GtkStringList) metrics = gtk_string_list_new (NULL);
  g_autoptr (GtkStringList) parts = gtk_string_list_new ((const char *[]){ _ ("All ranks"), NULL });
  WeftProfile *profile;

  if (self->is_filling || self->profiles == NULL)
    return;

  profile = self->profiles->pdata[gtk_drop_down_get_selected (self->runs)];
  for (guint32 i = 0; i < weft_profile_get_n_metrics (profile); i++)
    append_choice (metrics, weft_profile_get_metric_name (profile, i));
  for (guint32 i = 0; i < weft_profile_get_n_parts (profile); i++)
    append_choice (parts, weft_profile_get_part (profile, i)->label);

  self->is_filling = TRUE;
  set_choices (self->metrics, metrics);
  set_choices (self->parts, parts);
  self->is_filling = FALSE;

  gtk_widget_set_visible (GTK_WIDGET (self->parts), weft_profile_get_n_parts (profile) > 1);
  on_choice_changed (self);
}

/* Later snapshots only add to the profiles of earlier ones. */
static void
on_trace_changed (WeftStatisticsView *self, WeftSession *session)
{
  g_autoptr (GPtrArray) profiles =
      weft_trace_dup_attachments (weft_session_get_trace (session), WEFT_TYPE_PROFILE);
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  if (self->profiles == NULL || profiles->len == self->profiles->len)
    return;

  for (guint i = self->profiles->len; i < profiles->len; i++)
    g_ptr_array_add (self->profiles, g_object_ref (profiles->pdata[i]));
  for (guint i = 0; i < profiles->len; i++)
    append_choice (titles, weft_profile_get_title (profiles->pdata[i]));

  self->is_filling = TRUE;
  set_choices (self->runs, titles);
  self->is_filling = FALSE;

  gtk_widget_set_visible (GTK_WIDGET (self->runs), profiles->len > 1);
  on_run_changed (self);
}

static void
export_picture (GtkWidget *widget, const char *action, GVariant *parameter)
{
  weft_view_export (WEFT_VIEW (widget));
}

static void
export_table (GtkWidget *widget, const char *action, GVariant *parameter)
{
  weft_table_widget_export (WEFT_STATISTICS_VIEW (widget)->table);
}

static gboolean
weft_statistics_view_can_show (WeftView *view, WeftRef ref)
{
  return ref.kind == WEFT_REF_CALL;
}

static GDestroyNotify
weft_statistics_view_prepare_picture (WeftView *view, WeftPicture *picture)
{
  return weft_flame_canvas_prepare_picture (WEFT_STATISTICS_VIEW (view)->canvas, picture);
}

static gboolean
weft_statistics_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (WEFT_STATISTICS_VIEW (widget)->canvas));
}

static void
weft_statistics_view_constructed (GObject *object)
{
  WeftStatisticsView *self = WEFT_STATISTICS_VIEW (object);
  WeftSession *session = weft_view_get_session (WEFT_VIEW (self));

  G_OBJECT_CLASS (weft_statistics_view_parent_class)->constructed (object);

  self->profiles = g_ptr_array_new_with_free_func (g_object_unref);
  weft_canvas_set_session (WEFT_CANVAS (self->canvas), session);
  weft_table_widget_set_session (self->table, session);
  g_signal_connect_object (session, "trace-changed", G_CALLBACK (on_trace_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (follow_selection), self,
                           G_CONNECT_SWAPPED);
  on_trace_changed (self, session);
}

static void
weft_statistics_view_dispose (GObject *object)
{
  WeftStatisticsView *self = WEFT_STATISTICS_VIEW (object);

  weft_job_slot_clear (&self->layout);
  g_clear_pointer (&self->profiles, g_ptr_array_unref);
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_STATISTICS_VIEW);

  G_OBJECT_CLASS (weft_statistics_view_parent_class)->dispose (object);
}

static void
weft_statistics_view_class_init (WeftStatisticsViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = weft_statistics_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = weft_statistics_view_dispose;
  widget_class->grab_focus = weft_statistics_view_grab_focus;
  WEFT_VIEW_CLASS (klass)->can_show = weft_statistics_view_can_show;
  WEFT_VIEW_CLASS (klass)->prepare_picture = weft_statistics_view_prepare_picture;

  gtk_widget_class_install_action (widget_class, "statistics.export-picture", NULL, export_picture);
  gtk_widget_class_install_action (widget_class, "statistics.export-table", NULL, export_table);

  g_type_ensure (WEFT_TYPE_FLAME_CANVAS);
  g_type_ensure (WEFT_TYPE_TABLE_WIDGET);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               WEFT_RESOURCES "weft-statistics-view.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftStatisticsView, runs);
  gtk_widget_class_bind_template_child (widget_class, WeftStatisticsView, metrics);
  gtk_widget_class_bind_template_child (widget_class, WeftStatisticsView, parts);
  gtk_widget_class_bind_template_child (widget_class, WeftStatisticsView, paned);
  gtk_widget_class_bind_template_child (widget_class, WeftStatisticsView, canvas);
  gtk_widget_class_bind_template_child (widget_class, WeftStatisticsView, table);
  gtk_widget_class_bind_template_callback (widget_class, on_choice_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_run_changed);
}

static void
weft_statistics_view_init (WeftStatisticsView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  weft_canvas_share_actions (WEFT_CANVAS (self->canvas), GTK_WIDGET (self));
}
