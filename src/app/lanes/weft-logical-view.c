#include "config.h"

#include "app/lanes/weft-logical-view.h"

#include "analysis/weft-clusters.h"
#include "app/base/weft-causality.h"
#include "app/base/weft-job.h"
#include "app/lanes/weft-transcript-list.h"
#include "app/search/weft-finder.h"
#include "model/weft-transcript.h"

struct _WeftLogicalView
{
  WeftLaneView parent_instance;

  GtkDropDown *steps;
  GtkDropDown *colouring;
  GtkToggleButton *clusters_button;
  GtkSpinner *spinner;

  WeftJobSlot slot;
  WeftLogical *logical; /* of the chart that is shown or under way */
  gboolean has_clusters;
};

typedef struct
{
  WeftLogical *logical;
  WeftStepKind kind;
  WeftColouring colouring;
  WeftCriteria *filter;
  gboolean wants_clusters;
  WeftStepChart *chart;
  guint32 *clusters;
} ChartJob;

G_DEFINE_FINAL_TYPE (WeftLogicalView, weft_logical_view, WEFT_TYPE_LANE_VIEW)

static void
run_chart_job (gpointer data, GCancellable *cancellable)
{
  ChartJob *job = data;

  job->chart = weft_step_chart_new (job->logical, job->kind, job->colouring, job->filter);
  if (job->wants_clusters)
    job->clusters = weft_cluster_lanes (job->logical);
}

static void
finish_chart_job (gpointer owner, gpointer data)
{
  WeftLogicalView *self = owner;
  WeftLaneCanvas *canvas = weft_lane_view_get_canvas (owner);
  ChartJob *job = data;

  weft_lane_canvas_set_chart (canvas, job->chart);
  if (self->has_clusters != gtk_toggle_button_get_active (self->clusters_button))
    {
      self->has_clusters = !self->has_clusters;
      weft_lane_canvas_take_clusters (canvas, g_steal_pointer (&job->clusters));
    }
  gtk_spinner_stop (self->spinner);
}

static void
free_chart_job (gpointer data)
{
  ChartJob *job = data;

  weft_logical_unref (job->logical);
  g_clear_pointer (&job->chart, weft_step_chart_unref);
  g_clear_pointer (&job->filter, weft_criteria_unref);
  g_free (job->clusters);
  g_free (job);
}

static void
update_chart (WeftLogicalView *self)
{
  static const WeftJobType type = { run_chart_job, finish_chart_job, free_chart_job };
  ChartJob job = {
    .kind = gtk_drop_down_get_selected (self->steps),
    .colouring = gtk_drop_down_get_selected (self->colouring),
    .wants_clusters = !self->has_clusters && gtk_toggle_button_get_active (self->clusters_button),
  };

  gtk_spinner_start (self->spinner);
  if (self->logical == NULL)
    return;

  job.logical = weft_logical_ref (self->logical);
  job.filter =
      weft_finder_dup_filter (weft_finder_for_session (weft_view_get_session (WEFT_VIEW (self))));
  weft_job_slot_start (&self->slot, &type, self, g_memdup2 (&job, sizeof job));
}

static void
on_causality_changed (WeftLogicalView *self, WeftCausality *causality)
{
  WeftLogical *logical = weft_causality_get_logical (causality);

  if (logical == NULL || logical == self->logical)
    return;

  g_clear_pointer (&self->logical, weft_logical_unref);
  self->logical = weft_logical_ref (logical);
  update_chart (self);
}

static void
weft_logical_view_constructed (GObject *object)
{
  WeftLogicalView *self = WEFT_LOGICAL_VIEW (object);
  WeftSession *session = weft_view_get_session (WEFT_VIEW (self));
  WeftCausality *causality = weft_causality_for_session (session);

  G_OBJECT_CLASS (weft_logical_view_parent_class)->constructed (object);

  gtk_drop_down_set_selected (self->colouring,
                              weft_colouring_get_default (weft_session_get_trace (session)));
  gtk_toggle_button_set_active (self->clusters_button,
                                weft_trace_get_n_lanes (weft_session_get_trace (session))
                                    >= WEFT_LANES_WORTH_CLUSTERING);

  g_signal_connect_object (self->steps, "notify::selected", G_CALLBACK (update_chart), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->colouring, "notify::selected", G_CALLBACK (update_chart), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->clusters_button, "toggled", G_CALLBACK (update_chart), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (weft_finder_for_session (session), "filter-changed",
                           G_CALLBACK (update_chart), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (causality, "changed", G_CALLBACK (on_causality_changed), self,
                           G_CONNECT_SWAPPED);

  if (weft_trace_get_transcript (weft_session_get_trace (session)) != NULL)
    weft_lane_view_set_sidebar (WEFT_LANE_VIEW (self),
                                weft_transcript_list_new_for_session (session));

  weft_causality_want_logical (causality);
  on_causality_changed (self, causality);
}

static void
weft_logical_view_save_state (WeftView *view, GVariantDict *state)
{
  WeftLogicalView *self = WEFT_LOGICAL_VIEW (view);

  WEFT_VIEW_CLASS (weft_logical_view_parent_class)->save_state (view, state);
  g_variant_dict_insert (state, "chart", "(uub)", gtk_drop_down_get_selected (self->steps),
                         gtk_drop_down_get_selected (self->colouring),
                         gtk_toggle_button_get_active (self->clusters_button));
}

static void
weft_logical_view_restore_state (WeftView *view, GVariant *state)
{
  WeftLogicalView *self = WEFT_LOGICAL_VIEW (view);
  guint32 steps, colouring;
  gboolean is_clustered;

  WEFT_VIEW_CLASS (weft_logical_view_parent_class)->restore_state (view, state);
  if (!g_variant_lookup (state, "chart", "(uub)", &steps, &colouring, &is_clustered))
    return;

  gtk_drop_down_set_selected (self->steps, steps);
  gtk_drop_down_set_selected (self->colouring, colouring);
  gtk_toggle_button_set_active (self->clusters_button, is_clustered);
}

static void
weft_logical_view_dispose (GObject *object)
{
  WeftLogicalView *self = WEFT_LOGICAL_VIEW (object);

  weft_job_slot_clear (&self->slot);
  g_clear_pointer (&self->logical, weft_logical_unref);

  G_OBJECT_CLASS (weft_logical_view_parent_class)->dispose (object);
}

static void
weft_logical_view_class_init (WeftLogicalViewClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = weft_logical_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = weft_logical_view_dispose;
  WEFT_VIEW_CLASS (klass)->save_state = weft_logical_view_save_state;
  WEFT_VIEW_CLASS (klass)->restore_state = weft_logical_view_restore_state;
}

static void
weft_logical_view_init (WeftLogicalView *self)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (WEFT_RESOURCES "weft-logical-controls.ui");

  self->steps = GTK_DROP_DOWN (gtk_builder_get_object (builder, "steps"));
  self->colouring = GTK_DROP_DOWN (gtk_builder_get_object (builder, "colouring"));
  self->clusters_button = GTK_TOGGLE_BUTTON (gtk_builder_get_object (builder, "clusters_button"));
  self->spinner = GTK_SPINNER (gtk_builder_get_object (builder, "spinner"));

  weft_lane_view_add_controls (WEFT_LANE_VIEW (self),
                               GTK_WIDGET (gtk_builder_get_object (builder, "controls")));
  weft_lane_canvas_make_logical (weft_lane_view_get_canvas (WEFT_LANE_VIEW (self)));
}
