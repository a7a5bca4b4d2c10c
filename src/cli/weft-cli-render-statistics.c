#include "config.h"

#include "cli/weft-cli-render.h"

#include <glib/gi18n.h>

#include "paint/charts/weft-chart.h"
#include "paint/charts/weft-flame.h"

static gboolean
render_report (WeftRender *self, WeftReport *report, GError **error)
{
  WeftFlame flame = { report->tree, self->palette, .selected = WEFT_NONE, .hovered = WEFT_NONE,
                      .trace = report->trace };
  WeftChart chart = WEFT_CHART_INIT;

  if (report->chart == WEFT_CHART_NONE)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("The report “%s” is only a table"),
                      weft_table_get_id (report->table));

  if (report->note != NULL)
    weft_cli_complain (_ ("warning"), report->note);
  if (report->chart == WEFT_CHART_FLAME)
    {
      weft_viewport_show_all (&flame.viewport, WEFT_FLAME_EXTENT);
      return weft_render_write (self, weft_flame_paint_picture, &flame, error);
    }

  chart.report = report;
  chart.palette = self->palette;

  return weft_render_write (self, weft_chart_paint_picture, &chart, error);
}

gboolean
weft_render_statistics (WeftRender *self, WeftTrace *trace, GError **error)
{
  const char *id = self->subject.report != NULL ? self->subject.report : "tree";
  g_auto (WeftSubject) subject = { 0 };
  g_autoptr (WeftReport) report = NULL;
  const WeftReportKind *kind;

  return weft_subject_options_apply (&self->subject, trace, &subject, error)
         && (kind = weft_report_kind_find (id, &subject, error)) != NULL
         && (report = weft_report_new (kind, &subject, NULL, error)) != NULL
         && render_report (self, report, error);
}
