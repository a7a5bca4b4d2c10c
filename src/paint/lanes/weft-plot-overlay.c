/* Waiting and the critical path, over the lanes of either axis. */

#include "config.h"

#include "paint/lanes/weft-plot-private.h"

#include <glib/gi18n-lib.h>

#include "model/weft-navigate.h"

/* Of the lanes that share a band, this many stand for all. */
#define MOST_LANES 4
#define N_SHADES 8

#define WAITING_OPACITY 0.65
#define CHAIN_OPACITY 0.55

/* With fewer pixels than this for each leg, the path's changes of lane would hide the lanes. */
#define PIXELS_FOR_A_JUMP 4

/* In the timeline it washes the call out, which leaves its label readable. */
static WeftColour
get_waiting_colour (const WeftScene *scene)
{
  return scene->chart != NULL ? scene->palette->text : scene->palette->background;
}

static WeftColour
get_chain_colour (const WeftPalette *palette)
{
  return palette->categories[WEFT_CATEGORY_PROBLEM];
}

static WeftColour
get_path_colour (const WeftPalette *palette)
{
  return palette->is_dark ? 0xffffd7ff : 0xff7a0f8f;
}

/* Where an endpoint's operation is on a chart of steps, or in recorded time. */
static WeftRange
get_operation (const WeftScene *scene, WeftLaneId lane, guint32 row, gboolean is_on_chart)
{
  const WeftLane *events = weft_trace_get_lane (scene->trace, lane);

  return is_on_chart ? weft_step_chart_get_range (
             scene->chart, weft_endpoint_to_ref ((WeftEndpointRef){ lane, row }))
                     : weft_lane_get_operation (events, row);
}

/* The operation at @row, or the computation after it if @is_after. */
static WeftRange
get_part (const WeftScene *scene,
          WeftLaneId lane,
          gint64 row,
          gboolean is_after,
          gboolean is_on_chart)
{
  const WeftLane *events = weft_trace_get_lane (scene->trace, lane);
  WeftRange range = is_on_chart ? (WeftRange){ 0, weft_scene_get_extent (scene) } : events->range;

  if (!is_after)
    return get_operation (scene, lane, row, is_on_chart);

  if (row >= 0)
    range.begin = get_operation (scene, lane, row, is_on_chart).end;
  if (row + 1 < events->endpoints.count)
    range.end = get_operation (scene, lane, row + 1, is_on_chart).begin;

  return range;
}

/* From a recorded time to a position on the chart, or back: each operation and each computation is
 * stretched evenly over its cell. */
static long double
convert (const WeftScene *scene, WeftLaneId lane, long double value, gboolean is_on_chart)
{
  const WeftEndpoints *endpoints = &weft_trace_get_lane (scene->trace, lane)->endpoints;
  gint64 row = weft_times_count_before (
      is_on_chart ? weft_step_chart_get_positions (scene->chart, lane) : endpoints->times,
      endpoints->count, floorl (value));
  gboolean is_after = FALSE;
  WeftRange from, to;

  if (row == endpoints->count || value < get_operation (scene, lane, row, is_on_chart).begin)
    is_after = --row < 0 || value > get_operation (scene, lane, row, is_on_chart).end;

  from = get_part (scene, lane, row, is_after, is_on_chart);
  to = get_part (scene, lane, row, is_after, !is_on_chart);

  return to.begin
         + MAX (to.end - to.begin, 0)
               * CLAMP ((value - from.begin) / MAX (from.end - from.begin, 1), 0, 1);
}

static void
find_bounds (WeftPen *self, WeftLaneId lane, guint n_cells)
{
  const WeftScene *scene = self->scene;

  if (scene->chart == NULL)
    weft_scene_get_bounds (scene, lane, n_cells, self->bounds);

  for (guint i = 0; scene->chart != NULL && i <= n_cells; i++)
    {
      long double position =
          weft_viewport_get_time (&scene->viewport, scene->viewport.width * i / n_cells);

      self->bounds[i] = MAX ((WeftTime) convert (scene, lane, position, TRUE),
                             i > 0 ? self->bounds[i - 1] : G_MININT64);
    }
}

static void
add_shares (WeftPen *self,
            const WeftLaneWaiting *waiting,
            WeftLaneId lane,
            guint n_cells,
            float *shares)
{
  const WeftTime *bounds = self->bounds;
  const guint32 *counts = self->counts;

  if (waiting->n_edges == 0)
    return;

  find_bounds (self, lane, n_cells);
  weft_times_count_before_each (waiting->edges, waiting->n_edges, bounds, n_cells + 1,
                                self->counts);

  for (guint i = 0; i < n_cells; i++)
    shares[i] += counts[i] == counts[i + 1]
                     ? counts[i] % 2
                     : (float) (weft_lane_waiting_sum (waiting, counts[i + 1], bounds[i + 1])
                                - weft_lane_waiting_sum (waiting, counts[i], bounds[i]))
                           / (bounds[i + 1] - bounds[i]);
}

/* Returns how many lanes of @band it has added. */
static guint
add_band (WeftPen *self,
          const WeftBand *band,
          const WeftWaitingTimes *times,
          guint n_cells,
          float *shares)
{
  const WeftRowList *rows = self->scene->rows;
  guint32 n_rows = band->rows.end - band->rows.first;
  guint n_lanes = 0;

  for (guint32 i = band->rows.first; i < band->rows.end; i += 1 + (n_rows - 1) / MOST_LANES)
    {
      const WeftRow *row = &rows->rows[i];

      for (guint32 k = 0; row->kind <= WEFT_ROW_LANE && k < row->n_members;
           k += 1 + (row->n_members - 1) / MOST_LANES, n_lanes++)
        {
          WeftLaneId lane = rows->members[row->first_member + k];

          add_shares (self, &times->lanes[lane], lane, n_cells, shares);
        }
    }

  return n_lanes;
}

static void
shade_band (WeftPen *self, const WeftBand *band, const WeftWaitingTimes *times, WeftColour colour)
{
  const WeftScene *scene = self->scene;
  int width = self->raster->width;
  gboolean is_fine = scene->viewport.row_height >= WEFT_LABELLED_ROW_HEIGHT;
  guint n_cells = MAX (width / (is_fine ? 1 : 4), 1);
  g_autofree float *shares = g_new0 (float, n_cells);
  guint n_lanes = add_band (self, band, times, n_cells, shares);

  /* On a chart, the colours are the point of the picture, so the shade keeps to the foot. */
  int top =
      scene->chart != NULL && is_fine ? band->bottom - (band->bottom - band->top) / 6 : band->top;

  for (guint first = 0, end = 0; n_lanes > 0 && first < n_cells; first = end)
    {
      int shade = lroundf (shares[first] / n_lanes * N_SHADES);

      while (end < n_cells && lroundf (shares[end] / n_lanes * N_SHADES) == shade)
        end++;
      if (shade > 0)
        weft_raster_fill (self->raster, (gint64) first * width / n_cells, top,
                          (gint64) end * width / n_cells, band->bottom,
                          weft_colour_fade (colour, (double) shade / N_SHADES));
    }
}

void
_weft_pen_paint_waiting (WeftPen *self, const WeftBand *band)
{
  const WeftOverlay *overlay = &self->scene->overlay;
  const WeftPalette *palette = self->scene->palette;

  if (overlay->waiting != NULL)
    shade_band (self, band, overlay->waiting,
                weft_colour_fade (get_waiting_colour (self->scene), WAITING_OPACITY));
  if (overlay->chain != NULL)
    shade_band (self, band, overlay->chain,
                weft_colour_fade (get_chain_colour (palette), CHAIN_OPACITY));
}

/* A leg as it is drawn, in device pixels. */
typedef struct
{
  double left;
  double right;
  double y;
  gboolean is_visible;
} Stroke;

static double
get_leg_x (const WeftScene *scene, WeftLaneId lane, WeftTime time)
{
  WeftTime recorded =
      weft_clock_to_recorded (weft_trace_get_clock (scene->overlay.path->waits->trace, lane), time);

  return scene->chart != NULL
             ? weft_viewport_get_x (&scene->viewport, convert (scene, lane, recorded, FALSE))
             : weft_scene_get_x (scene, lane, recorded);
}

/* In the timeline it runs below the middle, clear of the labels and the arrows' ends. */
static Stroke
place_leg (const WeftScene *scene, const WeftLeg *leg, double scale)
{
  guint32 row = scene->rows->row_of_lane[leg->lane];
  double height = scene->viewport.row_height;
  double drop = scene->chart == NULL && height >= WEFT_LABELLED_ROW_HEIGHT ? height / 2 - 4 : 0;

  if (row == WEFT_NONE)
    return (Stroke){ .y = NAN };

  return (Stroke){ get_leg_x (scene, leg->lane, leg->range.begin) * scale,
                   get_leg_x (scene, leg->lane, leg->range.end) * scale,
                   (weft_scene_get_row_middle (scene, row) + drop) * scale,
                   weft_scene_is_row_visible (scene, row) };
}

/* The part of the path's time that can be in view. Each lane's clock may differ from the path's. */
static WeftRange
find_path_range (const WeftScene *scene)
{
  WeftRange view = weft_viewport_get_range (&scene->viewport);
  WeftRange range = { G_MAXINT64, G_MININT64 };

  if (scene->chart != NULL)
    view = weft_step_chart_to_times (scene->chart, view);

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (scene->trace); lane++)
    {
      WeftRange own =
          weft_convert_range (scene->trace, scene->overlay.path->waits->trace, lane, view);

      range = (WeftRange){ MIN (range.begin, own.begin), MAX (range.end, own.end) };
    }

  return range;
}

static void
paint_legs (const WeftScene *scene, WeftRaster *raster, double thickness, WeftColour colour)
{
  const WeftCriticalPath *path = scene->overlay.path->path;
  WeftRange range = find_path_range (scene);
  gsize first = MAX (weft_critical_path_count_before (path, range.begin), 1) - 1;
  gsize end = MIN (weft_critical_path_count_before (path, range.end) + 2, path->count);
  gboolean has_jumps = (end - first) * PIXELS_FOR_A_JUMP <= scene->viewport.width;
  WeftTime step = has_jumps ? 0 : (range.end - range.begin) / (2 * raster->width);
  Stroke last = { .y = NAN };

  /* Where legs are short it looks twice in each pixel, which misses none that would show. */
  for (gsize i = first; i < end;
       i = MAX (i + 1, weft_critical_path_count_before (path, path->legs[i].range.end + step)))
    {
      Stroke own = place_leg (scene, &path->legs[i], raster->scale);

      if (has_jumps && !isnan (last.y) && !isnan (own.y))
        weft_raster_line (raster, last.right, last.y, own.left, own.y, thickness - raster->scale,
                          colour);
      if (own.is_visible && own.right >= 0 && own.left < raster->width)
        weft_raster_fill (raster, MAX (own.left, 0), round (own.y - thickness / 2),
                          MIN (own.right + 1, raster->width), round (own.y + thickness / 2),
                          colour);
      last = own;
    }
}

void
_weft_paint_critical_path (const WeftScene *scene, WeftRaster *raster)
{
  if (scene->overlay.path == NULL)
    return;

  paint_legs (scene, raster, 5 * raster->scale, weft_colour_fade (scene->palette->background, 0.8));
  paint_legs (scene, raster, 3 * raster->scale, get_path_colour (scene->palette));
}

/**
 * weft_scene_list_overlay_legend:
 * @entries: (element-type WeftLegendEntry)
 */
void
weft_scene_list_overlay_legend (const WeftScene *scene, GArray *entries)
{
  const WeftPalette *palette = scene->palette;
  WeftColour calls =
      scene->chart != NULL ? palette->background : palette->categories[WEFT_CATEGORY_MPI];
  const struct
  {
    gconstpointer layer;
    WeftLegendEntry entry;
  } layers[] = {
    { scene->overlay.waiting,
      { .colour = weft_colour_mix (calls, get_waiting_colour (scene), WAITING_OPACITY * 256),
        .label = _ ("Waiting for others") } },
    { scene->overlay.chain,
      { .colour = weft_colour_mix (calls, get_chain_colour (palette), CHAIN_OPACITY * 256),
        .label = _ ("Waiting caused by the finding") } },
    { scene->overlay.path, { .colour = get_path_colour (palette), .label = _ ("Critical path") } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (layers); i++)
    if (layers[i].layer != NULL)
      g_array_append_val (entries, layers[i].entry);
}
