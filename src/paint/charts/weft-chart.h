#pragma once

#include "paint/weft-text.h"
#include "statistics/weft-report.h"

G_BEGIN_DECLS

/**
 * WeftChartView:
 * @zoom: 1 for the chart's own size
 * @x: how far it is scrolled, like @y
 */
typedef struct
{
  double zoom;
  double x;
  double y;
} WeftChartView;

/**
 * WeftChart:
 * @report: of any chart but a flame graph
 * @selected: a row of its table, or %WEFT_NONE; likewise @hovered
 *
 * All that the picture of a report depends on.
 */
typedef struct
{
  WeftReport *report;
  const WeftPalette *palette;
  double width;
  double height;
  WeftChartView view;
  guint32 selected;
  guint32 hovered;
} WeftChart;

#define WEFT_CHART_INIT                                                                            \
  {                                                                                                \
    .view.zoom = 1, .selected = WEFT_NONE, .hovered = WEFT_NONE                                    \
  }

void weft_chart_paint (const WeftChart *self, cairo_t *cr, WeftText *text);
void weft_chart_paint_picture (cairo_t *cr, int width, int height, gpointer chart);

cairo_rectangle_t weft_chart_get_box (const WeftChart *self, guint32 row);
guint32 weft_chart_pick (const WeftChart *self, double x, double y);
void weft_chart_zoom (WeftChart *self, double factor, double x, double y);
void weft_chart_pan (WeftChart *self, double dx, double dy);

G_END_DECLS
