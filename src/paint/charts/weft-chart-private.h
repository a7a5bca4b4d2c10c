#pragma once

#include "paint/charts/weft-chart.h"
#include "paint/weft-legend.h"

G_BEGIN_DECLS

#define WEFT_CHART_MARGIN 10
#define WEFT_CHART_LINE_HEIGHT 14

/**
 * WeftChartLayout:
 * @plot: where the marks are
 * @cell: the side of a matrix's cell, the height of a bar's line, or else the zoom
 * @extent_x: of all the marks, of which @plot shows a part
 * @ceiling: the value at the top of a plot of points
 */
typedef struct
{
  cairo_rectangle_t plot;
  double cell;
  double extent_x;
  double extent_y;
  double ceiling;
} WeftChartLayout;

/* What differs from one #WeftChartKind to another. */
typedef struct
{
  WeftChartLayout (*lay_out) (const WeftChart *self);
  cairo_rectangle_t (*get_box) (const WeftChart *self, const WeftChartLayout *layout, guint32 row);
  void (*paint) (const WeftChart *self, const WeftChartLayout *layout, cairo_t *cr, WeftText *text);
} WeftChartStyle;

extern const WeftChartStyle _weft_bars_style;
extern const WeftChartStyle _weft_matrix_style;
extern const WeftChartStyle _weft_points_style;

void _weft_chart_paint_legend (const WeftChart *self,
                               cairo_t *cr,
                               WeftText *text,
                               const WeftLegendEntry *entries,
                               guint n_entries);

G_END_DECLS
