#pragma once

#include "app/views/weft-canvas.h"
#include "export/weft-picture.h"
#include "paint/charts/weft-chart.h"

G_BEGIN_DECLS

/**
 * WeftChartCanvas:
 *
 * The chart of a report. A click on a mark selects what its row points at, and a double click
 * brings that into sight.
 */
#define WEFT_TYPE_CHART_CANVAS (weft_chart_canvas_get_type ())
G_DECLARE_FINAL_TYPE (WeftChartCanvas, weft_chart_canvas, WEFT, CHART_CANVAS, WeftCanvas)

void weft_chart_canvas_set_report (WeftChartCanvas *self, WeftReport *report);
const WeftChart *weft_chart_canvas_get_chart (WeftChartCanvas *self);
GDestroyNotify weft_chart_canvas_prepare_picture (WeftChartCanvas *self, WeftPicture *picture);

G_END_DECLS
