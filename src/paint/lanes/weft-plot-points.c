/* Instants, the density of endpoints, and counters: what is counted or measured cell by cell. */

#include "config.h"

#include "paint/lanes/weft-plot-private.h"

#include "util/weft-format.h"

#define INSTANT_CELL 5
#define CHARACTER_WIDTH 6
#define LEAST_CURVE_HEIGHT 4
#define DENSITY_CELL 4
#define JOINT_DENSITY_HEIGHT 4

/* The joint density has wider cells where there are more lanes, to keep within this many searches.
 */
#define JOINT_DENSITY_SEARCHES 50000

/* A folded row shows the instants of this many lanes, and the problems of all. */
#define MAX_FOLDED_LANES 32

static guint
get_n_cells (const WeftPen *pen, double cell_width)
{
  return CLAMP (pen->scene->viewport.width / cell_width, 1, pen->raster->width);
}

/* How dark a cell with @count events is: visible for one, and never quite solid. */
static double
get_opacity (guint32 count)
{
  return MIN (0.9, 0.25 + 0.06 * g_bit_storage (count));
}

static void
paint_diamond (WeftPen *pen,
               const WeftBand *band,
               double x,
               double y,
               double radius,
               WeftColour colour)
{
  if (radius >= 3)
    weft_raster_mark (pen->raster, WEFT_MARK_DIAMOND, x, y, radius,
                      weft_colour_mix (colour, pen->scene->palette->text, 150));
  weft_raster_mark (pen->raster, WEFT_MARK_DIAMOND, x, y,
                    radius >= 3 ? radius - 1.3 * pen->raster->scale : radius, colour);
}

static void
paint_ordinary_instants (WeftPen *pen,
                         const WeftBand *band,
                         WeftLaneId lane,
                         gboolean is_over_spans)
{
  const WeftScene *scene = pen->scene;
  const WeftInstants *instants = weft_scene_get_instants (scene, lane);
  guint n_cells = get_n_cells (pen, INSTANT_CELL);
  double scale = pen->raster->scale;
  double radius = MIN ((band->bottom - band->top) / (is_over_spans ? 4.0 : 2.0),
                       (is_over_spans ? 4 : 5) * scale);
  double y = is_over_spans ? band->top + radius : (band->top + band->bottom) / 2.0;

  _weft_pen_count_in_cells (pen, lane, instants->times, instants->count, n_cells);

  for (guint cell = 0; cell < n_cells; cell++)
    {
      const guint32 *counts = pen->counts + cell;
      gboolean is_crowded =
          cell > 0 && cell + 1 < n_cells && counts[0] > counts[-1] && counts[2] > counts[1];
      WeftColour colour;

      if (counts[1] == counts[0])
        continue;

      colour = weft_palette_get_name_colour (scene->palette, weft_trace_get_catalog (scene->trace),
                                             weft_column_get (&instants->names, counts[0]));
      if (is_crowded || radius < 1.5)
        weft_raster_fill (pen->raster, cell * pen->raster->width / n_cells,
                          MAX (y - radius / 2, band->top),
                          (cell + 1) * pen->raster->width / n_cells, ceil (y + radius / 2),
                          weft_colour_fade (weft_colour_mix (colour, scene->palette->text, 90),
                                            get_opacity (counts[1] - counts[0])));
      else
        paint_diamond (pen, band,
                       weft_scene_get_x (scene, lane, instants->times[counts[0]]) * scale, y,
                       radius, colour);
    }
}

static void
paint_problems (WeftPen *pen, const WeftBand *band, WeftLaneId lane)
{
  const WeftInstants *instants = weft_scene_get_instants (pen->scene, lane);
  WeftColour colour = pen->scene->palette->categories[WEFT_CATEGORY_PROBLEM];
  guint n_cells = get_n_cells (pen, 3);
  double scale = pen->raster->scale;
  double radius = MIN ((band->bottom - band->top) / 2.0, 6 * scale);

  _weft_pen_count_in_cells (pen, lane, instants->problem_times, instants->n_problems, n_cells);

  for (guint cell = 0; cell < n_cells; cell++)
    if (pen->counts[cell + 1] > pen->counts[cell])
      {
        double x =
            weft_scene_get_x (pen->scene, lane, instants->problem_times[pen->counts[cell]]) * scale;

        weft_raster_fill (pen->raster, x - scale, band->top, x + scale, band->bottom, colour);
        if (radius >= 3)
          paint_diamond (pen, band, x, (band->top + band->bottom) / 2.0, radius, colour);
      }
}

void
_weft_pen_paint_instants (WeftPen *self, const WeftBand *band)
{
  const WeftRowList *rows = self->scene->rows;
  const WeftRow *last = &rows->rows[band->rows.end - 1];
  guint32 first = rows->rows[band->rows.first].first_member;
  guint32 end = last->first_member + last->n_members;
  gboolean is_detailed = self->scene->viewport.row_height >= WEFT_DETAILED_ROW_HEIGHT;
  gboolean has_problems =
      weft_trace_get_categories (self->scene->trace) >> WEFT_CATEGORY_PROBLEM & 1;
  gboolean is_over_spans = FALSE;

  if (weft_trace_get_counts (self->scene->trace)->instants == 0)
    return;

  for (guint32 i = first; i < end && !is_over_spans; i++)
    is_over_spans = weft_trace_get_lane (self->scene->trace, rows->members[i])->n_tracks > 0;

  for (guint32 i = first;
       i < MIN (end, first + MAX_FOLDED_LANES) && (is_detailed || !is_over_spans); i++)
    if (weft_trace_get_lane (self->scene->trace, rows->members[i])->instants.count > 0)
      paint_ordinary_instants (self, band, rows->members[i], is_over_spans);

  for (guint32 i = first; i < end && has_problems; i++)
    if (weft_trace_get_lane (self->scene->trace, rows->members[i])->instants.n_problems > 0)
      paint_problems (self, band, rows->members[i]);
}

/* A thin line along the foot of the row, darker where more messages come and go. */
void
_weft_pen_paint_density (WeftPen *self, const WeftBand *band)
{
  const WeftRow *row = &self->scene->rows->rows[band->rows.first];
  guint n_cells = get_n_cells (self, DENSITY_CELL);
  int height = (self->scene->viewport.row_height >= 20 ? 2 : 1) * self->raster->scale;
  const WeftTime *times;
  guint32 n_times;

  if (row->kind != WEFT_ROW_LANE || self->scene->viewport.row_height < WEFT_DENSITY_ROW_HEIGHT)
    return;

  times = weft_scene_get_shown_endpoints (self->scene, row->owner, &n_times);
  _weft_pen_count_in_cells (self, row->owner, times, n_times, n_cells);

  for (guint cell = 0, end = 0; cell < n_cells; cell = end)
    {
      guint32 count = self->counts[cell + 1] - self->counts[cell];

      while (end < n_cells && (self->counts[end + 1] == self->counts[end]) == (count == 0)
             && g_bit_storage (self->counts[end + 1] - self->counts[end]) == g_bit_storage (count))
        end++;
      if (count > 0)
        weft_raster_fill (self->raster, cell * self->raster->width / n_cells, band->bottom - height,
                          end * self->raster->width / n_cells, band->bottom,
                          weft_colour_fade (self->scene->palette->link, 0.7 * get_opacity (count)));
    }
}

/* For rows that are too low for their own: one strip along the top of the plot. */
void
_weft_paint_joint_density (const WeftScene *scene, WeftRaster *raster)
{
  g_autoptr (GArray) lanes = _weft_scene_list_visible_lanes (scene);
  guint n_cells = MAX (MIN ((double) JOINT_DENSITY_SEARCHES / MAX (lanes->len, 1),
                            scene->viewport.width / DENSITY_CELL),
                       1);
  g_autofree WeftTime *bounds = g_new (WeftTime, n_cells + 1);
  g_autofree guint32 *counts = g_new (guint32, n_cells + 1);
  g_autofree guint64 *totals = g_new0 (guint64, n_cells);
  const WeftClock *clock = NULL;
  guint64 greatest = 1;

  for (guint i = 0; i < lanes->len; i++)
    {
      WeftLaneId lane = g_array_index (lanes, WeftLaneId, i);
      guint32 count;
      const WeftTime *positions = weft_scene_get_shown_endpoints (scene, lane, &count);

      if (clock != weft_scene_get_clock (scene, lane))
        weft_scene_get_bounds (scene, lane, n_cells, bounds);
      clock = weft_scene_get_clock (scene, lane);
      weft_scene_count_in_cells (scene, lane, positions, count, bounds, n_cells, counts);

      for (guint cell = 0; cell < n_cells; cell++)
        {
          totals[cell] += counts[cell + 1] - counts[cell];
          greatest = MAX (greatest, totals[cell]);
        }
    }

  for (guint cell = 0; cell < n_cells; cell++)
    if (totals[cell] > 0)
      weft_raster_fill (
          raster, cell * raster->width / n_cells, 0, (cell + 1) * raster->width / n_cells,
          JOINT_DENSITY_HEIGHT * raster->scale,
          weft_colour_fade (scene->palette->link, 0.1 + 0.4 * totals[cell] / greatest));
}

static void
add_scale_label (WeftPen *pen,
                 const WeftBand *band,
                 const WeftSeries *series,
                 WeftExtremes extremes)
{
  WeftTrace *trace = pen->scene->trace;
  guint64 ticks_per_second = weft_trace_get_ticks_per_second (trace);
  gboolean is_rate =
      series->mode == WEFT_COUNTER_ACCUMULATED && ticks_per_second != WEFT_AXIS_ORDER;
  g_autofree char *least =
      weft_format_rounded ((double) extremes.least * (is_rate ? ticks_per_second : 1));
  g_autofree char *greatest =
      weft_format_rounded ((double) extremes.greatest * (is_rate ? ticks_per_second : 1));
  g_autofree char *text = g_strdup_printf (
      "%s … %s %s%s", least, greatest,
      weft_trace_get_string (
          trace, weft_catalog_get_counter (weft_trace_get_catalog (trace), series->counter)->unit),
      is_rate ? "/s" : "");

  weft_raster_fill (pen->raster, 0, band->top,
                    (g_utf8_strlen (text, -1) * CHARACTER_WIDTH + 8) * pen->raster->scale,
                    band->top + 14 * pen->raster->scale, weft_colour_fade (band->background, 0.75));
  _weft_pen_add_label (pen, &(WeftLabel){ text, 4, band->top / pen->raster->scale + 7, 0,
                                          pen->scene->viewport.width, WEFT_FONT_SMALL,
                                          pen->scene->palette->text });
}

/* Each pixel shows the least and the greatest level in it, so no spike is lost. The scale is that
 * of what is in view. A row that is too low for a curve is darker where the level is higher. */
void
_weft_pen_paint_counter (WeftPen *self, const WeftBand *band, const WeftRow *row, guint n_sharing)
{
  const WeftLane *lane = weft_trace_get_lane (self->scene->trace, row->owner);
  const WeftSeries *series = &lane->series[row->series];
  const WeftPalette *palette = self->scene->palette;
  WeftColour line = weft_colour_mix (palette->categories[WEFT_CATEGORY_OPENMP], palette->text, 40);
  WeftColour area =
      weft_colour_mix (band->background, palette->categories[WEFT_CATEGORY_OPENMP], 80);
  const int thickness = self->raster->scale;
  const guint32 *counts = self->counts;
  WeftExtremes all;
  double base, scale;

  _weft_pen_count_in_cells (self, row->owner, series->times, series->count, self->raster->width);
  all = weft_series_get_extremes (series, MAX (counts[0], 1) - 1, counts[self->raster->width]);
  if (all.least > all.greatest)
    return;

  base = MIN (all.least, 0);
  scale = (double) all.greatest > base
              ? (band->bottom - band->top - thickness) / ((double) all.greatest - base)
              : 0;

  for (int left = 0, right = 1;
       left < self->raster->width
       && self->bounds[left] <= MAX (lane->range.end, series->times[0] + 1);
       left = right++)
    {
      WeftExtremes own =
          weft_series_get_extremes (series, MAX (counts[left], 1) - 1, counts[left + 1]);
      int low, high;

      while (right < self->raster->width && counts[right + 1] == counts[left]
             && self->bounds[right] <= lane->range.end)
        right++;
      if (own.least > own.greatest)
        continue;

      if (band->bottom - band->top < LEAST_CURVE_HEIGHT * thickness)
        {
          double level = all.greatest > base ? (own.greatest - base) / (all.greatest - base) : 0;

          weft_raster_fill (self->raster, left, band->top, right, band->bottom,
                            weft_colour_fade (line, (0.15 + 0.85 * level) / n_sharing));
          continue;
        }

      low = band->bottom - ((double) own.least - base) * scale;
      high = band->bottom - ((double) own.greatest - base) * scale;
      weft_raster_fill (self->raster, left, low, right, band->bottom, area);
      weft_raster_fill (self->raster, left, high - thickness, right, low, line);
    }

  if (self->scene->viewport.row_height >= WEFT_LABELLED_ROW_HEIGHT)
    add_scale_label (self, band, series, all);
}
