#include "config.h"

#include "app/statistics/weft-compare-view.h"

#include <glib/gi18n.h>

#include "app/base/weft-files.h"
#include "app/lanes/weft-lane-canvas.h"
#include "app/opening/weft-opening.h"
#include "app/search/weft-finder.h"
#include "app/statistics/weft-choices.h"
#include "statistics/weft-runs.h"

typedef enum
{
  PAGE_FUNCTIONS,
  PAGE_TREE,
  PAGE_TIMELINES,
} Page;

struct _WeftCompareView
{
  WeftReportView parent_instance;

  GtkDropDown *pages;
  GtkDropDown *baseline_runs;
  GtkDropDown *runs;
  GtkDropDown *metrics;

  WeftOpening *opening;
  char *failure;
  WeftSession *baseline; /* %NULL while the input itself has to give the baseline */
  GtkWidget *timelines;
  gboolean is_filling;
  gboolean is_linking;
};

G_DEFINE_FINAL_TYPE (WeftCompareView, weft_compare_view, WEFT_TYPE_REPORT_VIEW)

static WeftSession *
get_session (WeftCompareView *self)
{
  return weft_view_get_session (WEFT_VIEW (self));
}

static WeftTrace *
get_baseline (WeftCompareView *self)
{
  return weft_session_get_trace (self->baseline != NULL ? self->baseline : get_session (self));
}

static void
link_ranges (WeftCompareView *self, GObject *origin, WeftSession *moved)
{
  if (self->is_linking || self->timelines == NULL || !gtk_widget_get_mapped (self->timelines))
    return;

  self->is_linking = TRUE;
  weft_session_set_visible_range (moved == self->baseline ? get_session (self) : self->baseline,
                                  weft_session_get_visible_range (moved), self);
  self->is_linking = FALSE;
}

static GtkWidget *
make_timelines (WeftCompareView *self)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (WEFT_RESOURCES "weft-compare-timelines.ui");
  WeftSession *const sessions[] = { self->baseline, get_session (self) };
  const char *const ids[][2] = { { "before", "before_title" }, { "after", "after_title" } };

  for (gsize i = 0; i < G_N_ELEMENTS (sessions); i++)
    {
      weft_canvas_set_session (WEFT_CANVAS (gtk_builder_get_object (builder, ids[i][0])),
                               sessions[i]);
      gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, ids[i][1])),
                          weft_trace_get_title (weft_session_get_trace (sessions[i])));
    }

  return GTK_WIDGET (g_object_ref (gtk_builder_get_object (builder, "timelines")));
}

/* Returns %FALSE if the baseline lacks the metric. */
static gboolean
fill_subjects (WeftCompareView *self, WeftSubject *subject)
{
  WeftFinder *finder = weft_finder_for_session (get_session (self));
  WeftSubject *baseline = g_new (WeftSubject, 1);
  WeftProfile *profile, *other;

  weft_subject_init (subject, weft_session_get_trace (get_session (self)));
  weft_subject_init (baseline, get_baseline (self));
  subject->baseline = baseline;
  subject->profile = weft_drop_down_get_choice (self->runs);
  subject->metric = weft_drop_down_get_choice (self->metrics);
  baseline->profile = weft_drop_down_get_choice (self->baseline_runs);
  if ((subject->filter = weft_finder_dup_filter (finder)) != NULL)
    baseline->filter = weft_criteria_new (baseline->trace, weft_finder_get_filter_text (finder),
                                          WEFT_CRITERIA_FILTER, NULL);

  profile = weft_subject_get_profile (subject);
  other = weft_subject_get_profile (baseline);
  if (profile != NULL && other != NULL)
    baseline->metric =
        weft_profile_find_metric (other, weft_profile_get_metric_name (profile, subject->metric));

  return baseline->metric != WEFT_NONE;
}

static const WeftReportKind *
weft_compare_view_choose (WeftReportView *view, WeftSubject *subject)
{
  WeftCompareView *self = WEFT_COMPARE_VIEW (view);
  Page page = weft_drop_down_get_choice (self->pages);
  g_autofree char *remark =
      g_strdup_printf (_ ("Before: %s"), weft_trace_get_title (get_baseline (self)));
  g_autoptr (GError) error = NULL;
  const WeftReportKind *kind = NULL;

  weft_report_view_set_remark (view, self->baseline != NULL ? remark : "");
  if (self->opening != NULL || self->failure != NULL)
    weft_report_view_show_message (view, self->failure != NULL ? self->failure : _ ("Reading…"));
  else if (self->baseline == NULL && !gtk_widget_get_visible (GTK_WIDGET (self->runs)))
    weft_report_view_show_message (view,
                                   _ ("Open a baseline: an earlier run to compare this one with"));
  else if (page == PAGE_TIMELINES)
    {
      if (self->timelines == NULL)
        self->timelines = make_timelines (self);
      weft_report_view_show_widget (view, self->timelines);
    }
  else if (!fill_subjects (self, subject))
    weft_report_view_show_message (view, _ ("The baseline does not have this metric"));
  else if (subject->filter != NULL
           && (subject->profile == WEFT_NONE) != (subject->baseline->profile == WEFT_NONE))
    weft_report_view_show_message (
        view, _ ("A profile cannot be filtered. Clear the filter to compare with it"));
  else if ((kind =
                weft_report_kind_find (page == PAGE_TREE ? "tree" : "functions", subject, &error))
           == NULL)
    weft_report_view_show_message (view, error->message);

  return kind;
}

static void
on_choice_changed (WeftCompareView *self)
{
  if (!self->is_filling)
    weft_report_view_refresh (WEFT_REPORT_VIEW (self));
}

static void
on_run_changed (WeftCompareView *self)
{
  WeftSubject subject = { .trace = weft_session_get_trace (get_session (self)),
                          .profile = weft_drop_down_get_choice (self->runs) };

  if (self->is_filling)
    return;

  self->is_filling = TRUE;
  weft_drop_down_take_choices (
      self->metrics, weft_choices_new_for_metrics (weft_subject_get_profile (&subject)), 0);
  self->is_filling = FALSE;
  on_choice_changed (self);
}

static void
offer_choices (WeftCompareView *self)
{
  WeftTrace *trace = weft_session_get_trace (get_session (self));
  GtkStringList *pages = weft_choices_new ();

  weft_choices_add (pages, _ ("Functions"), PAGE_FUNCTIONS);
  weft_choices_add (pages, _ ("Call Tree"), PAGE_TREE);
  if (self->baseline != NULL && weft_trace_has_lanes (trace)
      && weft_trace_has_lanes (get_baseline (self)))
    weft_choices_add (pages, _ ("Timelines"), PAGE_TIMELINES);

  self->is_filling = TRUE;
  weft_drop_down_take_choices (self->pages, pages, PAGE_FUNCTIONS);
  weft_drop_down_take_choices (self->baseline_runs, weft_choices_new_for_runs (get_baseline (self)),
                               WEFT_NONE);
  weft_drop_down_take_choices (self->runs, weft_choices_new_for_runs (trace),
                               self->baseline == NULL ? 1 : WEFT_NONE);
  self->is_filling = FALSE;
  on_run_changed (self);
}

/* A baseline that is cut would make everything look slower, so the user is told. */
static void
on_baseline_read (WeftCompareView *self, WeftTrace *trace)
{
  guint count;

  if (!weft_trace_is_final (trace))
    return;
  if (!weft_trace_is_complete (trace))
    weft_session_tell (
        get_session (self),
        weft_trace_get_string (trace, weft_trace_get_diagnostics (trace, &count)->message));

  g_clear_object (&self->timelines);
  g_clear_object (&self->baseline);
  self->baseline = weft_session_new (trace);
  g_signal_connect_object (self->baseline, "range-changed", G_CALLBACK (link_ranges), self,
                           G_CONNECT_SWAPPED);
  g_clear_object (&self->opening);
  offer_choices (self);
}

static void
on_baseline_failed (WeftCompareView *self, const GError *error)
{
  self->failure = g_strdup (error->message);
  g_clear_object (&self->opening);
  on_choice_changed (self);
}

/**
 * weft_compare_view_open_baseline:
 * @files: (element-type GFile): of one run
 */
void
weft_compare_view_open_baseline (WeftCompareView *self, GPtrArray *files)
{
  g_clear_pointer (&self->failure, g_free);
  g_clear_object (&self->opening);
  self->opening = weft_opening_new (files, NULL);
  g_signal_connect_object (self->opening, "trace", G_CALLBACK (on_baseline_read), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->opening, "failed", G_CALLBACK (on_baseline_failed), self,
                           G_CONNECT_SWAPPED);
  on_choice_changed (self);
}

static void
on_files_chosen (GtkWidget *self, GPtrArray *files)
{
  weft_compare_view_open_baseline (WEFT_COMPARE_VIEW (self), files);
}

static void
choose_baseline (GtkWidget *widget, const char *action, GVariant *parameter)
{
  weft_choose_inputs (widget, on_files_chosen);
}

static void
weft_compare_view_constructed (GObject *object)
{
  WeftCompareView *self = WEFT_COMPARE_VIEW (object);
  WeftSession *session = get_session (self);

  G_OBJECT_CLASS (weft_compare_view_parent_class)->constructed (object);

  g_signal_connect_object (session, "trace-changed", G_CALLBACK (offer_choices), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "range-changed", G_CALLBACK (link_ranges), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (weft_finder_for_session (session), "filter-changed",
                           G_CALLBACK (on_choice_changed), self, G_CONNECT_SWAPPED);
  offer_choices (self);
}

static void
weft_compare_view_dispose (GObject *object)
{
  WeftCompareView *self = WEFT_COMPARE_VIEW (object);

  g_clear_object (&self->opening);
  g_clear_object (&self->timelines);
  g_clear_object (&self->baseline);
  g_clear_pointer (&self->failure, g_free);

  G_OBJECT_CLASS (weft_compare_view_parent_class)->dispose (object);
}

static void
weft_compare_view_class_init (WeftCompareViewClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = weft_compare_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = weft_compare_view_dispose;
  WEFT_REPORT_VIEW_CLASS (klass)->choose = weft_compare_view_choose;

  g_type_ensure (WEFT_TYPE_LANE_CANVAS);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "compare.open-baseline", NULL,
                                   choose_baseline);
}

static void
weft_compare_view_init (WeftCompareView *self)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (WEFT_RESOURCES "weft-compare-controls.ui");

  self->pages = weft_drop_down_watch (builder, "pages", G_CALLBACK (on_choice_changed), self);
  self->baseline_runs =
      weft_drop_down_watch (builder, "baseline_runs", G_CALLBACK (on_choice_changed), self);
  self->runs = weft_drop_down_watch (builder, "runs", G_CALLBACK (on_run_changed), self);
  self->metrics = weft_drop_down_watch (builder, "metrics", G_CALLBACK (on_choice_changed), self);
  weft_report_view_set_controls (WEFT_REPORT_VIEW (self),
                                 GTK_WIDGET (gtk_builder_get_object (builder, "controls")));
}
