#include "config.h"

#include "paint/charts/weft-chart-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define LARGEST_CELL 120

static const WeftChartStyle *
get_style (const WeftChart *self)
{
  static const WeftChartStyle *const styles[] = {
    [WEFT_CHART_BARS] = &_weft_bars_style,
    [WEFT_CHART_MATRIX] = &_weft_matrix_style,
    [WEFT_CHART_POINTS] = &_weft_points_style,
  };

  return styles[self->report->chart];
}

/* Along the bottom, with the name of what is shown. */
void
_weft_chart_paint_legend (const WeftChart *self,
                          cairo_t *cr,
                          WeftText *text,
                          const WeftLegendEntry *entries,
                          guint n_entries)
{
  cairo_save (cr);
  cairo_translate (cr, 0, self->height - WEFT_LEGEND_HEIGHT);
  weft_paint_legend (
      cr, text, self->palette, self->width, entries, n_entries,
      weft_table_get_column (self->report->table, self->report->value_column)->title);
  cairo_restore (cr);
}

static void
outline (const WeftChart *self, cairo_t *cr, guint32 row, WeftColour colour)
{
  WeftChartLayout layout = get_style (self)->lay_out (self);
  cairo_rectangle_t box;

  if (row == WEFT_NONE)
    return;

  box = get_style (self)->get_box (self, &layout, row);
  if (isnan (box.x + box.y))
    return;

  cairo_save (cr);
  cairo_rectangle (cr, layout.plot.x - 1, layout.plot.y - 1, layout.plot.width + 2,
                   layout.plot.height + 2);
  cairo_clip (cr);
  cairo_rectangle (cr, round (box.x), round (box.y), MAX (round (box.width), 1),
                   MAX (round (box.height), 1));
  cairo_set_line_width (cr, 2);
  weft_colour_apply (colour, cr);
  cairo_stroke (cr);
  cairo_restore (cr);
}

void
weft_chart_paint (const WeftChart *self, cairo_t *cr, WeftText *text)
{
  WeftChartLayout layout = get_style (self)->lay_out (self);

  weft_fill_rectangle (cr, 0, 0, self->width, self->height, self->palette->background);
  if (weft_table_get_n_rows (self->report->table) == 0)
    {
      weft_text_draw (text, cr,
                      &(WeftLabel){ _ ("Nothing in this range"), self->width / 2, self->height / 2,
                                    0.5, self->width, WEFT_FONT_NORMAL, self->palette->dim_text });
      return;
    }

  get_style (self)->paint (self, &layout, cr, text);
  outline (self, cr, self->hovered, self->palette->dim_text);
  outline (self, cr, self->selected, self->palette->text);
}

/* A #WeftPaintFunc for a #WeftChart. */
void
weft_chart_paint_picture (cairo_t *cr, int width, int height, gpointer chart)
{
  g_autoptr (WeftText) text = weft_text_new ();
  WeftChart self = *(const WeftChart *) chart;

  self.width = width;
  self.height = height;
  weft_chart_paint (&self, cr, text);
}

/* Where a click means @row. */
cairo_rectangle_t
weft_chart_get_box (const WeftChart *self, guint32 row)
{
  WeftChartLayout layout = get_style (self)->lay_out (self);

  return get_style (self)->get_box (self, &layout, row);
}

static gboolean
contains (cairo_rectangle_t box, double x, double y)
{
  return x >= box.x && x < box.x + MAX (box.width, 1) && y >= box.y
         && y < box.y + MAX (box.height, 1);
}

/* Of the rows that share a pixel, the greatest is drawn and picked. Gives %WEFT_NONE for none. */
guint32
weft_chart_pick (const WeftChart *self, double x, double y)
{
  WeftChartLayout layout = get_style (self)->lay_out (self);
  guint32 n_rows = contains (layout.plot, x, y) ? weft_table_get_n_rows (self->report->table) : 0;
  guint32 first = 0, best = WEFT_NONE;

  /* There may be a million bars, and only those within a pixel of @y can be meant. */
  if (self->report->chart == WEFT_CHART_BARS && n_rows > 0)
    {
      double place = y - layout.plot.y + self->view.y;

      first = CLAMP ((place - 1) / layout.cell - 1, 0, n_rows);
      n_rows = CLAMP (place / layout.cell + 1, 0, n_rows);
    }

  for (guint32 row = first; row < n_rows; row++)
    if (contains (get_style (self)->get_box (self, &layout, row), x, y)
        && (best == WEFT_NONE
            || weft_report_get_value (self->report, row)
                   > weft_report_get_value (self->report, best)))
      best = row;

  return best;
}

/* Also brings a view that no longer fits back within the chart. */
void
weft_chart_pan (WeftChart *self, double dx, double dy)
{
  WeftChartLayout layout = get_style (self)->lay_out (self);

  self->view.x = MAX (0, MIN (self->view.x + dx, layout.extent_x - layout.plot.width));
  self->view.y = MAX (0, MIN (self->view.y + dy, layout.extent_y - layout.plot.height));
}

/* Keeps the point (@x, @y) still. */
void
weft_chart_zoom (WeftChart *self, double factor, double x, double y)
{
  WeftChartLayout layout = get_style (self)->lay_out (self);

  factor = MAX (MIN (factor, MAX (LARGEST_CELL / layout.cell, 1)), 1 / self->view.zoom);
  self->view.zoom *= factor;
  weft_chart_pan (self, (self->view.x + x - layout.plot.x) * (factor - 1),
                  (self->view.y + y - layout.plot.y) * (factor - 1));
}
