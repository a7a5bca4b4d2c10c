#include "config.h"

#include "app/statistics/weft-report-view.h"

#include "app/base/weft-job.h"
#include "app/statistics/weft-chart-canvas.h"
#include "app/statistics/weft-flame-canvas.h"
#include "app/tables/weft-table-widget.h"
#include "paint/weft-legend.h"
#include "util/weft-format.h"

/* The flame graph starts as tall as its rows, within these. */
#define FEWEST_FLAME_ROWS 4
#define MOST_FLAME_ROWS 14
#define CHART_SHARE 0.33
#define POINTS_SHARE 0.5

typedef struct
{
  AdwBin *controls;
  GtkLabel *remark;
  GtkSpinner *spinner;
  GtkLabel *note;
  GtkStack *pages;
  GtkPaned *paned;
  GtkStack *canvases;
  WeftFlameCanvas *flame;
  WeftChartCanvas *chart;
  WeftTableWidget *table;
  AdwBin *other_page;
  AdwStatusPage *status;

  WeftReport *report;
  WeftJobSlot making;
  gboolean is_stale;
} WeftReportViewPrivate;

typedef struct
{
  const WeftReportKind *kind;
  WeftSubject subject;
  WeftReport *report;
  GError *error;
} Job;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (WeftReportView, weft_report_view, WEFT_TYPE_VIEW)

static WeftReportViewPrivate *
get_private (gpointer self)
{
  return weft_report_view_get_instance_private (WEFT_REPORT_VIEW (self));
}

static void
follow_selection (WeftReportView *self)
{
  const WeftReportViewPrivate *priv = get_private (self);
  WeftRef selection = weft_session_get_selection (weft_view_get_session (WEFT_VIEW (self)));
  guint32 row = priv->report != NULL ? weft_report_find_row (priv->report, selection) : WEFT_NONE;

  /* In a tree of callers, several rows point at one event. */
  if (priv->report != NULL && priv->report->chart != WEFT_CHART_NONE)
    weft_table_widget_show_row (priv->table, row);
}

static double
choose_chart_size (WeftReportView *self, const WeftReport *report)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)));

  if (report->chart == WEFT_CHART_FLAME)
    return (CLAMP (report->tree->n_rows, FEWEST_FLAME_ROWS, MOST_FLAME_ROWS) + 0.5)
               * WEFT_FLAME_ROW_HEIGHT
           + WEFT_LEGEND_HEIGHT;

  return report->chart == WEFT_CHART_POINTS ? gtk_widget_get_height (window) * POINTS_SHARE
                                            : gtk_widget_get_width (window) * CHART_SHARE;
}

/* A flame graph needs width, and so does the metadata of runs, so those charts go above the table.
 * The others go beside it. */
static void
arrange (WeftReportView *self, const WeftReport *report)
{
  const WeftReportViewPrivate *priv = get_private (self);
  gboolean is_flame = report->chart == WEFT_CHART_FLAME;
  GtkWidget *canvas = is_flame ? GTK_WIDGET (priv->flame) : GTK_WIDGET (priv->chart);
  gboolean has_focus = gtk_widget_get_focus_child (GTK_WIDGET (priv->paned)) != NULL;

  gtk_widget_set_visible (GTK_WIDGET (priv->canvases), report->chart != WEFT_CHART_NONE);
  if (report->chart != WEFT_CHART_NONE)
    {
      gtk_stack_set_visible_child (priv->canvases, canvas);
      weft_canvas_share_actions (WEFT_CANVAS (canvas), GTK_WIDGET (self));
    }
  gtk_orientable_set_orientation (GTK_ORIENTABLE (priv->paned),
                                  is_flame || report->chart == WEFT_CHART_POINTS
                                      ? GTK_ORIENTATION_VERTICAL
                                      : GTK_ORIENTATION_HORIZONTAL);
  gtk_paned_set_resize_start_child (priv->paned, !is_flame);
  gtk_paned_set_position (priv->paned, (int) choose_chart_size (self, report));
  if (has_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

/* A selected call of a profile stays selected in another metric or rank. */
static void
show_report (WeftReportView *self, WeftReport *report)
{
  WeftReportViewPrivate *priv = get_private (self);
  WeftSession *session = weft_view_get_session (WEFT_VIEW (self));
  g_autoptr (WeftReport) old = priv->report;
  guint32 row = weft_report_find_row (report, weft_session_get_selection (session));

  priv->report = weft_report_ref (report);
  if (report->chart == WEFT_CHART_FLAME)
    weft_flame_canvas_set_report (priv->flame, report);
  else if (report->chart != WEFT_CHART_NONE)
    weft_chart_canvas_set_report (priv->chart, report);
  gtk_label_set_text (priv->note, report->note != NULL ? report->note : "");
  gtk_widget_set_visible (GTK_WIDGET (priv->note), report->note != NULL);
  weft_table_widget_set_table (priv->table, report->table);
  gtk_stack_set_visible_child (priv->pages, GTK_WIDGET (priv->paned));
  if (old == NULL || old->chart != report->chart)
    arrange (self, report);

  if (row != WEFT_NONE && weft_session_get_selection (session).kind == WEFT_REF_CALL)
    weft_session_select (session, weft_table_get_ref (report->table, row));
  follow_selection (self);
}

static void
run_job (gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  job->report = weft_report_new (job->kind, &job->subject, cancellable, &job->error);
}

static void
finish_job (gpointer self, gpointer data)
{
  const Job *job = data;

  gtk_spinner_stop (get_private (self)->spinner);
  if (job->report != NULL)
    show_report (self, job->report);
  else
    weft_report_view_show_message (self, job->error->message);
  if (get_private (self)->is_stale)
    weft_report_view_refresh (self);
}

static void
free_job (gpointer data)
{
  g_autofree Job *job = data;

  weft_subject_clear (&job->subject);
  g_clear_pointer (&job->report, weft_report_unref);
  g_clear_error (&job->error);
}

/* A report that is being made is finished first, so that a long zoom shows some on its way. */
void
weft_report_view_refresh (WeftReportView *self)
{
  static const WeftJobType type = { run_job, finish_job, free_job };
  WeftReportViewPrivate *priv = get_private (self);
  Job job = { 0 };

  priv->is_stale =
      !gtk_widget_get_mapped (GTK_WIDGET (self)) || weft_job_slot_is_busy (&priv->making);
  if (priv->is_stale)
    return;

  job.kind = WEFT_REPORT_VIEW_GET_CLASS (self)->choose (self, &job.subject);

  /* It would only flicker while one report follows a zoom. */
  gtk_spinner_set_spinning (
      priv->spinner,
      job.kind != NULL
          && (priv->report == NULL
              || !g_str_equal (job.kind->id, weft_table_get_id (priv->report->table))));
  if (job.kind != NULL)
    weft_job_slot_start (&priv->making, &type, self, g_memdup2 (&job, sizeof job));
  else
    weft_subject_clear (&job.subject);
}

static void
export_picture (GtkWidget *widget, const char *action, GVariant *parameter)
{
  weft_view_export (WEFT_VIEW (widget));
}

static void
export_table (GtkWidget *widget, const char *action, GVariant *parameter)
{
  weft_table_widget_export (get_private (widget)->table);
}

static GDestroyNotify
weft_report_view_prepare_picture (WeftView *view, WeftPicture *picture)
{
  const WeftReportViewPrivate *priv = get_private (view);

  if (gtk_widget_get_mapped (GTK_WIDGET (priv->flame)))
    return weft_flame_canvas_prepare_picture (priv->flame, picture);

  return gtk_widget_get_mapped (GTK_WIDGET (priv->chart))
             ? weft_chart_canvas_prepare_picture (priv->chart, picture)
             : NULL;
}

static gboolean
weft_report_view_grab_focus (GtkWidget *widget)
{
  const WeftReportViewPrivate *priv = get_private (widget);

  return gtk_widget_grab_focus (gtk_widget_get_visible (GTK_WIDGET (priv->canvases))
                                    ? gtk_stack_get_visible_child (priv->canvases)
                                    : GTK_WIDGET (priv->table));
}

static void
weft_report_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (weft_report_view_parent_class)->map (widget);

  if (get_private (widget)->is_stale)
    weft_report_view_refresh (WEFT_REPORT_VIEW (widget));
}

static void
weft_report_view_constructed (GObject *object)
{
  const WeftReportViewPrivate *priv = get_private (object);
  WeftSession *session = weft_view_get_session (WEFT_VIEW (object));

  G_OBJECT_CLASS (weft_report_view_parent_class)->constructed (object);

  weft_canvas_set_session (WEFT_CANVAS (priv->flame), session);
  weft_canvas_set_session (WEFT_CANVAS (priv->chart), session);
  weft_table_widget_set_session (priv->table, session);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (follow_selection), object,
                           G_CONNECT_SWAPPED);
}

static void
weft_report_view_dispose (GObject *object)
{
  WeftReportViewPrivate *priv = get_private (object);

  weft_job_slot_clear (&priv->making);
  g_clear_pointer (&priv->report, weft_report_unref);

  G_OBJECT_CLASS (weft_report_view_parent_class)->dispose (object);
}

static void
weft_report_view_class_init (WeftReportViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = weft_report_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = weft_report_view_dispose;
  widget_class->grab_focus = weft_report_view_grab_focus;
  widget_class->map = weft_report_view_map;
  WEFT_VIEW_CLASS (klass)->prepare_picture = weft_report_view_prepare_picture;

  gtk_widget_class_install_action (widget_class, "report.export-picture", NULL, export_picture);
  gtk_widget_class_install_action (widget_class, "report.export-table", NULL, export_table);

  g_type_ensure (WEFT_TYPE_CHART_CANVAS);
  g_type_ensure (WEFT_TYPE_FLAME_CANVAS);
  g_type_ensure (WEFT_TYPE_TABLE_WIDGET);
  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-report-view.ui");
  gtk_widget_class_bind_template_child_private (widget_class, WeftReportView, controls);
  gtk_widget_class_bind_template_child_private (widget_class, WeftReportView, remark);
  gtk_widget_class_bind_template_child_private (widget_class, WeftReportView, spinner);
  gtk_widget_class_bind_template_child_private (widget_class, WeftReportView, note);
  gtk_widget_class_bind_template_child_private (widget_class, WeftReportView, pages);
  gtk_widget_class_bind_template_child_private (widget_class, WeftReportView, paned);
  gtk_widget_class_bind_template_child_private (widget_class, WeftReportView, canvases);
  gtk_widget_class_bind_template_child_private (widget_class, WeftReportView, flame);
  gtk_widget_class_bind_template_child_private (widget_class, WeftReportView, chart);
  gtk_widget_class_bind_template_child_private (widget_class, WeftReportView, table);
  gtk_widget_class_bind_template_child_private (widget_class, WeftReportView, status);
  gtk_widget_class_bind_template_child_private (widget_class, WeftReportView, other_page);
}

static void
weft_report_view_init (WeftReportView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  get_private (self)->is_stale = TRUE;
}

/**
 * weft_report_view_get_report:
 *
 * Returns: (transfer none) (nullable): the report, once it is that of the latest choices
 */
WeftReport *
weft_report_view_get_report (WeftReportView *self)
{
  const WeftReportViewPrivate *priv = get_private (self);

  return priv->is_stale || weft_job_slot_is_busy (&priv->making) ? NULL : priv->report;
}

void
weft_report_view_set_controls (WeftReportView *self, GtkWidget *controls)
{
  adw_bin_set_child (get_private (self)->controls, controls);
}

/* Says in the toolbar what the report is of. */
void
weft_report_view_set_remark (WeftReportView *self, const char *remark)
{
  g_autofree char *printable = weft_format_printable (remark);

  gtk_label_set_text (get_private (self)->remark, printable);
}

static void
show_page (WeftReportView *self, GtkWidget *page)
{
  WeftReportViewPrivate *priv = get_private (self);

  gtk_widget_set_visible (GTK_WIDGET (priv->note), FALSE);
  gtk_stack_set_visible_child (priv->pages, page);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "canvas", NULL);
  weft_table_widget_set_table (priv->table, NULL);
  g_clear_pointer (&priv->report, weft_report_unref);
}

/* In place of a report; likewise the next function. */
void
weft_report_view_show_widget (WeftReportView *self, GtkWidget *widget)
{
  adw_bin_set_child (get_private (self)->other_page, widget);
  show_page (self, GTK_WIDGET (get_private (self)->other_page));
}

void
weft_report_view_show_message (WeftReportView *self, const char *message)
{
  const WeftReportViewPrivate *priv = get_private (self);
  g_autofree char *printable = weft_format_printable (message);
  g_autofree char *markup = g_markup_escape_text (printable, -1);

  adw_status_page_set_description (priv->status, markup);
  show_page (self, GTK_WIDGET (priv->status));
}
