/* Senders down the side, receivers along the top. */

#include "config.h"

#include "paint/charts/weft-chart-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define GREATEST_CELL 72
#define CHARACTER_WIDTH 7
#define MOST_CHARACTERS 20
#define LEAST_PARTED_CELL 8
#define LEAST_LABELLED_CELL 44
#define N_SWATCHES 6

static double
get_label_width (const WeftChart *self)
{
  gsize longest = 1;

  for (guint i = 0; i < self->report->labels->len; i++)
    longest = MAX (longest, strlen (self->report->labels->pdata[i]));

  return (double) MIN (longest, MOST_CHARACTERS) * CHARACTER_WIDTH + 8;
}

static WeftChartLayout
lay_out (const WeftChart *self)
{
  guint side = MAX (self->report->labels->len, 1);
  double left = WEFT_CHART_MARGIN + MAX (get_label_width (self), 48);
  double top = WEFT_CHART_MARGIN + 2 * WEFT_CHART_LINE_HEIGHT + 4;
  double width = MAX (self->width - left - WEFT_CHART_MARGIN, 1);
  double height = MAX (self->height - top - WEFT_LEGEND_HEIGHT - WEFT_CHART_MARGIN, 1);
  double cell = self->view.zoom * MIN (MIN (width, height) / side, GREATEST_CELL);
  double extent = cell * side;

  return (WeftChartLayout){
    { left, top, MIN (width, extent), MIN (height, extent) }, cell, extent, extent, 0
  };
}

static cairo_rectangle_t
get_box (const WeftChart *self, const WeftChartLayout *layout, guint32 row)
{
  WeftMatrixCell cell = weft_vector_index (&self->report->marks, WeftMatrixCell, row);

  return (cairo_rectangle_t){ layout->plot.x + cell.receiver * layout->cell - self->view.x,
                              layout->plot.y + cell.sender * layout->cell - self->view.y,
                              layout->cell, layout->cell };
}

static void
paint_axes (const WeftChart *self, const WeftChartLayout *layout, cairo_t *cr, WeftText *text)
{
  const cairo_rectangle_t *plot = &layout->plot;
  double width = get_label_width (self);
  guint across = ceil (MIN (width, GREATEST_CELL) / layout->cell);
  guint down = ceil (WEFT_CHART_LINE_HEIGHT / layout->cell);
  WeftLabel label = {
    _ ("Receiver"),  plot->x + plot->width / 2, plot->y - 1.5 * WEFT_CHART_LINE_HEIGHT - 4, 0.5, 0,
    WEFT_FONT_SMALL, self->palette->dim_text
  };

  weft_text_draw (text, cr, &label);
  weft_text_draw (
      text, cr, &(WeftLabel){ _ ("Sender"), plot->x - 6, label.y, 1, 0, label.font, label.colour });

  for (guint i = 0; i < self->report->labels->len; i++)
    {
      const char *name = self->report->labels->pdata[i];
      double x = (i + 0.5) * layout->cell - self->view.x;
      double y = (i + 0.5) * layout->cell - self->view.y;

      if (i % across == 0 && x >= 0 && x <= plot->width)
        weft_text_draw (text, cr,
                        &(WeftLabel){ name, plot->x + x, plot->y - WEFT_CHART_LINE_HEIGHT / 2.0 - 2,
                                      0.5, across * layout->cell - 2, label.font,
                                      self->palette->text });
      if (i % down == 0 && y >= 0 && y <= plot->height)
        weft_text_draw (text, cr,
                        &(WeftLabel){ name, plot->x - 6, plot->y + y, 1, width, label.font,
                                      self->palette->text });
    }
}

static WeftColour
get_colour (const WeftChart *self, guint32 row, double least, double greatest)
{
  double value = weft_report_get_value (self->report, row);

  return weft_palette_get_heat (self->palette,
                                greatest > least ? (value - least) / (greatest - least) : 0.5);
}

/* Where cells share a pixel the greatest is drawn, so that one heavy pair never vanishes. */
static GArray *
list_visible (const WeftChart *self, const WeftChartLayout *layout)
{
  const cairo_rectangle_t *plot = &layout->plot;
  gsize stride = ceil (plot->width) + 1;
  g_autofree guint32 *owners = g_new0 (guint32, stride * (gsize) (ceil (plot->height) + 1));
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 row = 0; row < self->report->marks.length; row++)
    {
      cairo_rectangle_t box = get_box (self, layout, row);
      double x = box.x - plot->x, y = box.y - plot->y;
      guint32 *owner;

      if (x <= -box.width || y <= -box.height || x >= plot->width || y >= plot->height)
        continue;

      owner = &owners[(gsize) round (MAX (y, 0)) * stride + (gsize) round (MAX (x, 0))];
      if (*owner == 0 || layout->cell >= 1)
        *owner = g_array_append_val (rows, row)->len;
      else if (weft_report_get_value (self->report, row)
               > weft_report_get_value (self->report, g_array_index (rows, guint32, *owner - 1)))
        g_array_index (rows, guint32, *owner - 1) = row;
    }

  return rows;
}

static void
paint_cells (const WeftChart *self,
             const WeftChartLayout *layout,
             cairo_t *cr,
             WeftText *text,
             double least,
             double greatest)
{
  g_autoptr (GArray) rows = list_visible (self, layout);
  double gap = layout->cell >= LEAST_PARTED_CELL;
  const cairo_rectangle_t *plot = &layout->plot;

  cairo_save (cr);
  cairo_rectangle (cr, plot->x, plot->y, ceil (plot->width), ceil (plot->height));
  cairo_clip (cr);
  weft_fill_rectangle (cr, plot->x, plot->y, ceil (plot->width), ceil (plot->height),
                       weft_colour_mix (self->palette->background, self->palette->text, 12));

  for (guint i = 0; i < rows->len; i++)
    {
      guint32 row = g_array_index (rows, guint32, i);
      cairo_rectangle_t box = get_box (self, layout, row);
      WeftColour colour = get_colour (self, row, least, greatest);
      g_autofree char *value = NULL;

      weft_fill_rectangle (cr, round (box.x), round (box.y),
                           MAX (round (box.x + box.width) - round (box.x) - gap, 1),
                           MAX (round (box.y + box.height) - round (box.y) - gap, 1), colour);
      if (layout->cell < LEAST_LABELLED_CELL)
        continue;

      value = weft_table_format_cell (self->report->table, row, self->report->value_column);
      if (weft_text_measure (text, WEFT_FONT_SMALL, value) < box.width - 4)
        weft_text_draw (text, cr,
                        &(WeftLabel){ value, box.x + box.width / 2, box.y + box.height / 2, 0.5, 0,
                                      WEFT_FONT_SMALL, weft_colour_get_ink (colour) });
    }
  cairo_restore (cr);
}

static void
paint (const WeftChart *self, const WeftChartLayout *layout, cairo_t *cr, WeftText *text)
{
  WeftLegendEntry entries[N_SWATCHES + 1] = { 0 };
  g_autofree char *low = NULL;
  g_autofree char *high = NULL;
  guint32 least = self->report->least_row, greatest = self->report->greatest_row;

  paint_axes (self, layout, cr, text);
  paint_cells (self, layout, cr, text, weft_report_get_value (self->report, least),
               weft_report_get_value (self->report, greatest));

  entries[0].label = low =
      weft_table_format_cell (self->report->table, least, self->report->value_column);
  for (guint i = 0; i < N_SWATCHES; i++)
    entries[i + 1].colour = weft_palette_get_heat (self->palette, i / (N_SWATCHES - 1.0));
  entries[N_SWATCHES].label = high =
      weft_table_format_cell (self->report->table, greatest, self->report->value_column);
  _weft_chart_paint_legend (self, cr, text, entries, G_N_ELEMENTS (entries));
}

const WeftChartStyle _weft_matrix_style = { lay_out, get_box, paint };
