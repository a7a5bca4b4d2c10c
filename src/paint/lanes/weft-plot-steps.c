/* A lane of the Logical view: the textbook's dots on a line where there is room, else bars. */

#include "config.h"

#include "paint/lanes/weft-plot-private.h"

#define LEAST_LABELLED_RADIUS 7

static void
paint_hot_spots (WeftPen *pen,
                 const WeftBand *band,
                 WeftLaneId lane,
                 double half_width,
                 double opacity)
{
  const WeftColour *colours = weft_scene_get_colours (pen->scene);
  double scale = pen->raster->scale;
  guint32 count;
  const WeftHotSpot *spots = weft_step_chart_get_hot_spots (pen->scene->chart, lane, &count);

  for (guint32 i = 0; i < count; i++)
    {
      double x = CLAMP (weft_scene_get_x (pen->scene, lane, spots[i].position), -half_width,
                        pen->scene->viewport.width + half_width);

      weft_raster_fill (pen->raster, (x - half_width) * scale, band->top, (x + half_width) * scale,
                        band->bottom, weft_colour_fade (colours[spots[i].shade], opacity));
    }
}

static void
paint_dot (WeftPen *pen, WeftEndpointRef endpoint, double x, double y, double radius)
{
  const WeftScene *scene = pen->scene;
  WeftColour colour = weft_scene_get_colours (
      scene)[weft_step_chart_get_shade (scene->chart, endpoint, WEFT_PART_OPERATION)];
  double scale = pen->raster->scale;
  char clock[16];
  int n_digits = g_snprintf (clock, sizeof clock, "%u",
                             weft_step_chart_get_logical (scene->chart)
                                 ->steps[WEFT_STEPS_LAMPORT]
                                 ->of[endpoint.lane][endpoint.row]);
  gboolean fits = n_digits * 3.2 <= radius - 0.5;

  weft_raster_mark (pen->raster, WEFT_MARK_DOT, x * scale, y * scale, radius * scale,
                    weft_colour_mix (colour, scene->palette->text, 130));
  weft_raster_mark (pen->raster, WEFT_MARK_DOT, x * scale, y * scale, (radius - 1) * scale, colour);

  if (radius >= LEAST_LABELLED_RADIUS && fits)
    _weft_pen_add_label (
        pen, &(WeftLabel){ clock, x, y, 0.5, 100, WEFT_FONT_SMALL, weft_colour_get_ink (colour) });
  else if (scene->viewport.row_height >= 2 * radius + 24
           && n_digits * 7 + 8 < WEFT_STEP_WIDTH * scene->viewport.width / scene->viewport.length)
    _weft_pen_add_label (pen, &(WeftLabel){ clock, x + 3, y - radius - 7, 0, 100, WEFT_FONT_SMALL,
                                            scene->palette->dim_text });
}

static void
paint_diagram (WeftPen *pen, const WeftBand *band, WeftLaneId lane, double radius)
{
  const WeftScene *scene = pen->scene;
  const WeftCauses *causes = weft_step_chart_get_logical (scene->chart)->causes;
  const WeftTime *positions = weft_scene_get_endpoint_positions (scene, lane);
  WeftRange view =
      weft_scene_get_lane_range (scene, lane, weft_viewport_get_range (&scene->viewport));
  guint32 first =
      weft_times_count_before (positions, causes->lanes[lane].count, view.begin - WEFT_STEP_WIDTH);
  guint32 end = MIN (weft_times_count_before (positions, causes->lanes[lane].count, view.end) + 1,
                     causes->lanes[lane].count);
  double scale = pen->raster->scale;
  double y = weft_scene_get_row_middle (scene, band->rows.first);

  paint_hot_spots (pen, band, lane, radius + 6, 0.55);
  weft_raster_fill (pen->raster, 0, (y - 0.5) * scale, pen->raster->width, (y + 0.5) * scale,
                    scene->palette->border);

  for (WeftPart part = 0; part < WEFT_N_PARTS; part++)
    for (WeftEndpointRef own = { lane, first }; own.row < end; own.row++)
      {
        double right = MIN (weft_scene_get_x (scene, lane, positions[own.row]),
                            scene->viewport.width + 2 * radius);
        double left =
            MAX (weft_scene_get_x (scene, lane, own.row == 0 ? 0 : positions[own.row - 1]), 0);

        if (!weft_causes_ticks (causes, own) || !weft_step_chart_shows (scene->chart, own))
          continue;

        if (part == WEFT_PART_OPERATION)
          paint_dot (pen, own, right, y, radius);
        else
          weft_raster_fill (
              pen->raster, left * scale, round ((y - 0.62 * radius) * scale), right * scale,
              round ((y + 0.62 * radius) * scale),
              weft_scene_get_colours (scene)[weft_step_chart_get_shade (scene->chart, own, part)]);
      }
}

void
_weft_pen_paint_steps (WeftPen *self, const WeftBand *band)
{
  const WeftRowList *rows = self->scene->rows;
  const WeftRow *first = &rows->rows[band->rows.first];
  guint n_hot_lanes;
  const WeftLaneId *hot_lanes = weft_step_chart_get_hot_lanes (self->scene->chart, &n_hot_lanes);
  double radius = weft_scene_get_dot_radius (self->scene);

  if (radius > 0 && first->kind == WEFT_ROW_LANE)
    {
      for (guint32 i = 0; i < first->n_members; i++)
        paint_diagram (self, band, rows->members[first->first_member + i], radius);
      return;
    }

  _weft_pen_paint_spans (self, band);
  for (guint i = 0; i < n_hot_lanes; i++)
    if (rows->row_of_lane[hot_lanes[i]] >= band->rows.first
        && rows->row_of_lane[hot_lanes[i]] < band->rows.end)
      paint_hot_spots (self, band, hot_lanes[i], 1.5, 1);
}
