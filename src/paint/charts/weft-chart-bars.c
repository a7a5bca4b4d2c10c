/* A bar for each row, parted by category. */

#include "config.h"

#include "paint/charts/weft-chart-private.h"

#include "paint/weft-function-label.h"

#include <math.h>

#define LABELS_SHARE 0.3
#define WIDEST_LABELS 260
#define VALUE_WIDTH 84
#define RANKED_HEIGHT 22
#define GREATEST_HEIGHT 28

static WeftChartLayout
lay_out (const WeftChart *self)
{
  guint32 n_rows = MAX (weft_table_get_n_rows (self->report->table), 1);
  double left = floor (MIN (self->width * LABELS_SHARE, WIDEST_LABELS));
  cairo_rectangle_t plot = { left, WEFT_CHART_MARGIN,
                             MAX (self->width - left - WEFT_CHART_MARGIN, 1),
                             MAX (self->height - WEFT_LEGEND_HEIGHT - 2 * WEFT_CHART_MARGIN, 1) };
  double cell =
      self->view.zoom
      * CLAMP (plot.height / n_rows, self->report->is_ranking ? RANKED_HEIGHT : 0, GREATEST_HEIGHT);

  return (WeftChartLayout){ plot, cell, 0, cell * n_rows, 0 };
}

static cairo_rectangle_t
get_box (const WeftChart *self, const WeftChartLayout *layout, guint32 row)
{
  return (cairo_rectangle_t){ layout->plot.x, layout->plot.y + row * layout->cell - self->view.y,
                              layout->plot.width, layout->cell };
}

/* Returns a bit for each category that it drew. */
static guint
paint_bar (const WeftChart *self, cairo_t *cr, const WeftBar *bar, cairo_rectangle_t box)
{
  double whole = 0, done = 0;
  guint categories = 0;

  for (WeftCategory category = 0; category < WEFT_N_CATEGORIES; category++)
    whole += MAX (bar->of[category], 0);

  for (WeftCategory category = 0; category < WEFT_N_CATEGORIES; category++)
    if (bar->of[category] > 0)
      {
        double left = round (box.x + box.width * done / whole);

        done += bar->of[category];
        weft_fill_rectangle (cr, left, box.y, round (box.x + box.width * done / whole) - left,
                             box.height,
                             category == WEFT_CATEGORY_NONE ? self->palette->accent
                                                            : self->palette->categories[category]);
        categories |= 1 << category;
      }

  return categories;
}

static void
label_bar (const WeftChart *self, cairo_t *cr, WeftText *text, guint32 row, WeftLabel place)
{
  g_autofree char *label = weft_table_format_cell (
      self->report->table, row, place.align > 0 ? 0 : self->report->value_column);

  place.text = label;
  weft_draw_function_label (text, cr, place);
}

/* Of the rows in the line of pixels that starts with @row, the one with the longest bar. */
static guint32
choose_row (const WeftChart *self, guint32 row, guint32 step)
{
  guint32 end = MIN (row + step, weft_table_get_n_rows (self->report->table));

  for (guint32 other = row + 1; other < end; other++)
    if (weft_report_get_value (self->report, other) > weft_report_get_value (self->report, row))
      row = other;

  return row;
}

static guint
paint_bars (const WeftChart *self, const WeftChartLayout *layout, cairo_t *cr, WeftText *text)
{
  const WeftReport *report = self->report;
  guint32 step = ceil (1 / layout->cell);
  guint32 labelled = step * (guint32) ceil (WEFT_CHART_LINE_HEIGHT / (step * layout->cell));
  double end = MIN (report->marks.length, (self->view.y + layout->plot.height) / layout->cell);
  double gap = floor (MIN (layout->cell / 6, 3));
  guint32 least = self->report->least_row, greatest = self->report->greatest_row;
  double low, scale;
  guint categories = 0;

  low = fmin (weft_report_get_value (report, least), 0);
  scale = MAX (layout->plot.width - VALUE_WIDTH, 1)
          / fmax (fmax (weft_report_get_value (report, greatest), 0) - low, G_MINFLOAT);

  for (guint32 first = (guint32) (self->view.y / layout->cell) / step * step; first < end;
       first += step)
    {
      guint32 row = choose_row (self, first, step);
      double value =
          isnan (weft_report_get_value (report, row)) ? 0 : weft_report_get_value (report, row);
      double top = get_box (self, layout, first).y;
      cairo_rectangle_t box = { layout->plot.x + (MIN (value, 0) - low) * scale, round (top) + gap,
                                value != 0 ? MAX (fabs (value) * scale, 1) : 0,
                                round (top + step * layout->cell) - round (top) - 2 * gap };

      categories |= paint_bar (self, cr, &weft_vector_index (&report->marks, WeftBar, row), box);
      if (first % labelled == 0)
        label_bar (self, cr, text, first,
                   (WeftLabel){ NULL, layout->plot.x - 8, top + layout->cell / 2, 1,
                                MAX (layout->plot.x - 8 - WEFT_CHART_MARGIN, 1), WEFT_FONT_SMALL,
                                self->palette->text });
      if (labelled == 1)
        label_bar (self, cr, text, row,
                   (WeftLabel){ NULL, box.x + box.width + 6, top + layout->cell / 2, 0, VALUE_WIDTH,
                                WEFT_FONT_SMALL, self->palette->dim_text });
    }

  return categories;
}

static void
paint (const WeftChart *self, const WeftChartLayout *layout, cairo_t *cr, WeftText *text)
{
  WeftLegendEntry entries[WEFT_N_CATEGORIES] = { 0 };
  guint categories = paint_bars (self, layout, cr, text);
  guint count = 0;

  WEFT_FOREACH_CATEGORY (category, categories & ~(1U << WEFT_CATEGORY_NONE))
    entries[count++] =
        (WeftLegendEntry){ .colour = self->palette->categories[category],
                           .label = weft_trace_get_category_label (self->report->trace, category) };
  _weft_chart_paint_legend (self, cr, text, entries, count);
}

const WeftChartStyle _weft_bars_style = { lay_out, get_box, paint };
