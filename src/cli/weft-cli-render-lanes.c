/* `weft-cli render` for the Timeline and the Logical view. */

#include "config.h"

#include "cli/weft-cli-render.h"

#include <glib/gi18n.h>

#include "analysis/weft-clusters.h"
#include "paint/lanes/weft-figure.h"

static gboolean
choose_range (WeftRender *self, WeftScene *scene, GError **error)
{
  WeftRange range;

  if (self->subject.from == NULL && self->subject.to == NULL)
    {
      weft_viewport_show_all (&scene->viewport, weft_scene_get_extent (scene));
      return TRUE;
    }

  if (!weft_cli_parse_range (scene->trace, self->subject.from, self->subject.to, &range, error))
    return FALSE;

  weft_viewport_show (
      &scene->viewport,
      scene->chart != NULL ? weft_step_chart_from_times (scene->chart, range) : range, 0);

  return TRUE;
}

static gboolean
choose_overlay (WeftRender *self, WeftTrace *trace, WeftOverlay *overlay, GError **error)
{
  g_autoptr (WeftDiagnosis) diagnosis = NULL;

  if (!self->shows_waiting && !self->shows_path && !self->shows_efficiency)
    return TRUE;
  if (!weft_trace_is_parallel (trace))
    return weft_fail (error, WEFT_ERROR_USAGE,
                      _ ("The input has no timed lanes that wait for each other"));
  if (self->call->wants_raw_clocks)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("Waits cannot be measured on raw clocks"));

  diagnosis = weft_diagnosis_new (trace);
  *overlay = (WeftOverlay){
    .waiting = self->shows_waiting ? weft_waiting_times_new (diagnosis, WEFT_NONE) : NULL,
    .path = self->shows_path ? weft_diagnosis_ref (diagnosis) : NULL,
    .shows_efficiency = self->shows_efficiency,
  };

  return TRUE;
}

static gboolean
render_lanes (WeftRender *self,
              WeftTrace *trace,
              WeftStepChart *chart,
              WeftTint *tint,
              const WeftArrangement *arrangement,
              GError **error)
{
  g_autoptr (WeftRowList) rows = weft_row_list_new (trace, arrangement);
  g_auto (WeftOverlay) overlay = { 0 };
  WeftFigure figure = { .scene = { .trace = trace,
                                   .rows = rows,
                                   .chart = chart,
                                   .tint = tint,
                                   .palette = self->palette,
                                   .hides_links = self->hides_links },
                        .hides_overview = self->hides_overview };

  if (!choose_overlay (self, trace, &overlay, error))
    return FALSE;
  figure.scene.overlay = overlay;

  return choose_range (self, &figure.scene, error)
         && weft_render_write (self, weft_figure_paint, &figure, error);
}

static gboolean
is_tinted (const WeftRender *self)
{
  return self->subject.filter != NULL || self->subject.metric != NULL || self->subject.per != NULL;
}

gboolean
weft_render_timeline (WeftRender *self, WeftTrace *trace, GError **error)
{
  g_auto (WeftArrangement) arrangement = { 0 };
  g_auto (WeftSubject) subject = { 0 };
  g_autoptr (WeftTint) tint = NULL;

  if (is_tinted (self) && !weft_subject_options_apply (&self->subject, trace, &subject, error))
    return FALSE;

  weft_arrangement_init (&arrangement);
  tint = is_tinted (self) ? weft_tint_new (&subject) : NULL;
  arrangement.kept_lanes = subject.filter != NULL ? subject.filter->lanes : NULL;
  if (self->expands)
    weft_arrangement_expand_all (&arrangement, trace, TRUE);

  return render_lanes (self, trace, NULL, tint, &arrangement, error);
}

gboolean
weft_render_logical (WeftRender *self, WeftTrace *trace, GError **error)
{
  static const char *const kinds[] = {
    [WEFT_STEPS_LAMPORT] = "lamport", [WEFT_STEPS_ALIGNED] = "aligned", NULL
  };
  static const char *const colourings[] = { "operation", "duration", "lateness",
                                            "differential-lateness", NULL };
  g_auto (WeftArrangement) arrangement = { 0 };
  g_auto (WeftSubject) subject = { 0 };
  g_autoptr (WeftLogical) logical = NULL;
  g_autoptr (WeftStepChart) chart = NULL;
  g_autofree guint32 *clusters = NULL;
  guint kind = WEFT_STEPS_ALIGNED;
  guint colouring = weft_colouring_get_default (trace);

  if (self->subject.metric != NULL || self->subject.per != NULL)
    return weft_fail (error, WEFT_ERROR_USAGE,
                      _ ("--metric and --per do not apply to the Logical view"));
  if ((is_tinted (self) && !weft_subject_options_apply (&self->subject, trace, &subject, error))
      || !weft_cli_parse_choice ("--steps", self->steps, kinds, &kind, error)
      || !weft_cli_parse_choice ("--colour", self->colour, colourings, &colouring, error)
      || (logical = weft_logical_new (trace, error)) == NULL)
    return FALSE;

  weft_cli_warn_of_cycles (logical->steps[kind]);
  chart = weft_step_chart_new (logical, kind, colouring, subject.filter);

  weft_arrangement_init (&arrangement);
  arrangement.has_only_lanes = TRUE;
  arrangement.kept_lanes = subject.filter != NULL ? subject.filter->lanes : NULL;
  if (weft_trace_get_n_lanes (trace) >= WEFT_LANES_WORTH_CLUSTERING && !self->expands)
    arrangement.clusters = clusters = weft_cluster_lanes (logical);

  return render_lanes (self, trace, chart, NULL, &arrangement, error);
}
