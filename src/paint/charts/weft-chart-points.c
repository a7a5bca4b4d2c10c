/* A point for each row: its value against another of its columns. */

#include "config.h"

#include "paint/charts/weft-chart-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define AXIS_WIDTH 76
#define INSET 36
#define RADIUS 5
#define N_GRID_LINES 4
#define LABEL_GAP 12

/* The top of the axis of values: the next multiple of a round step. */
static double
get_ceiling (const WeftChart *self)
{
  guint32 greatest = self->report->greatest_row;
  double step, power;

  step = fmax (weft_report_get_value (self->report, greatest) * 1.05, G_MINFLOAT) / N_GRID_LINES;
  power = pow (10, floor (log10 (step))) / 2;

  return ceil (step / power) * power * N_GRID_LINES;
}

static WeftChartLayout
lay_out (const WeftChart *self)
{
  cairo_rectangle_t plot = {
    AXIS_WIDTH, 2 * WEFT_CHART_MARGIN, MAX (self->width - AXIS_WIDTH - WEFT_CHART_MARGIN, 1),
    MAX (self->height - WEFT_LEGEND_HEIGHT - 2 * WEFT_CHART_LINE_HEIGHT - 3 * WEFT_CHART_MARGIN, 1)
  };

  return (WeftChartLayout){ plot, self->view.zoom, plot.width * self->view.zoom, 0,
                            get_ceiling (self) };
}

/* A row that lacks either number has a box at NaN, which nothing falls into. */
static cairo_rectangle_t
get_box (const WeftChart *self, const WeftChartLayout *layout, guint32 row)
{
  double across = weft_vector_index (&self->report->marks, double, row);

  return (cairo_rectangle_t){
    layout->plot.x + INSET + across * (layout->extent_x - 2 * INSET) - self->view.x - RADIUS - 1,
    layout->plot.y
        + layout->plot.height * (1 - weft_report_get_value (self->report, row) / layout->ceiling)
        - RADIUS - 1,
    2 * RADIUS + 2,
    2 * RADIUS + 2,
  };
}

static void
paint_grid (const WeftChart *self, const WeftChartLayout *layout, cairo_t *cr, WeftText *text)
{
  const WeftReport *report = self->report;
  const cairo_rectangle_t *plot = &layout->plot;
  const char *key = weft_table_get_column (report->table, report->axis_column)->title;
  g_autofree char *title =
      report->is_logarithmic ? g_strdup_printf (_ ("%s, logarithmic"), key) : g_strdup (key);

  for (guint i = 0; i <= N_GRID_LINES; i++)
    {
      double y = round (plot->y + plot->height * (N_GRID_LINES - i) / N_GRID_LINES);
      g_autofree char *label =
          weft_cell_format (weft_cell_real (layout->ceiling * i / N_GRID_LINES),
                            weft_table_get_column (report->table, report->value_column)->unit);

      weft_fill_rectangle (cr, plot->x, y, plot->width, 1,
                           i == 0 ? self->palette->border : self->palette->grid);
      weft_text_draw (text, cr,
                      &(WeftLabel){ label, plot->x - 6, y, 1, AXIS_WIDTH - 8, WEFT_FONT_SMALL,
                                    self->palette->text });
    }

  weft_text_draw (text, cr,
                  &(WeftLabel){ title, plot->x + plot->width / 2,
                                plot->y + plot->height + 2 * WEFT_CHART_LINE_HEIGHT, 0.5,
                                plot->width, WEFT_FONT_SMALL, self->palette->dim_text });
}

/* Through the mean of the rows at each place. */
static void
paint_trend (const WeftChart *self, const WeftChartLayout *layout, const GArray *order, cairo_t *cr)
{
  double x = NAN, sum = 0;
  guint count = 0;

  cairo_save (cr);
  cairo_rectangle (cr, layout->plot.x, layout->plot.y, layout->plot.width, layout->plot.height);
  cairo_clip (cr);
  for (guint i = 0; i < order->len; i++)
    {
      cairo_rectangle_t box = get_box (self, layout, g_array_index (order, guint32, i));

      if (isnan (box.x + box.y))
        continue;
      if (count > 0 && box.x + box.width / 2 > x)
        {
          cairo_line_to (cr, x, sum / count);
          sum = count = 0;
        }
      x = box.x + box.width / 2;
      sum += box.y + box.height / 2;
      count++;
    }
  if (count > 0)
    cairo_line_to (cr, x, sum / count);

  cairo_set_line_width (cr, 1.5);
  weft_colour_apply (weft_colour_fade (self->palette->accent, 0.5), cr);
  cairo_stroke (cr);
  cairo_restore (cr);
}

/* The axis is labelled under the points themselves, from the left, wherever there is room. */
static void
paint (const WeftChart *self, const WeftChartLayout *layout, cairo_t *cr, WeftText *text)
{
  const cairo_rectangle_t *plot = &layout->plot;
  gboolean is_text = self->report->labels->len > 0;
  g_autoptr (GArray) order = weft_table_dup_order (
      self->report->table,
      is_text ? WEFT_TABLE_UNSORTED : (WeftTableSort){ .column = self->report->axis_column });
  double free_from = 0;

  paint_grid (self, layout, cr, text);
  if (!is_text)
    paint_trend (self, layout, order, cr);
  for (guint i = 0; i < order->len; i++)
    {
      guint32 row = g_array_index (order, guint32, i);
      cairo_rectangle_t box = get_box (self, layout, row);
      double x = box.x + box.width / 2;
      g_autofree char *label =
          weft_table_format_cell (self->report->table, row, self->report->axis_column);
      double width = MIN (weft_text_measure (text, WEFT_FONT_SMALL, label) + 1, 2 * INSET);

      if (isnan (x + box.y) || x < plot->x || x > plot->x + plot->width)
        continue;

      cairo_new_path (cr);
      cairo_arc (cr, x, box.y + box.height / 2, RADIUS, 0, 2 * G_PI);
      weft_colour_apply (weft_colour_fade (self->palette->accent, 0.75), cr);
      cairo_fill (cr);
      if (x - width / 2 < free_from)
        continue;

      weft_text_draw (text, cr,
                      &(WeftLabel){ label, x, plot->y + plot->height + WEFT_CHART_LINE_HEIGHT - 2,
                                    0.5, width, WEFT_FONT_SMALL, self->palette->text });
      free_from = x + width / 2 + LABEL_GAP;
    }

  _weft_chart_paint_legend (self, cr, text, NULL, 0);
}

const WeftChartStyle _weft_points_style = { lay_out, get_box, paint };
