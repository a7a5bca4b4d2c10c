#include "config.h"

#include "paint/lanes/weft-efficiency-track.h"

#include <glib/gi18n-lib.h>

#define HEIGHT 56
#define PADDING 4
#define LINE_HEIGHT 16
#define SWATCH 8
#define MARGIN 8

/* Each cell looks into every lane, so the cells get wider with the lanes. */
#define LEAST_CELL_WIDTH 6
#define LEAST_CELLS 12
#define MOST_LOOKS 50000

/* From the foot up, they fill the strip: what is used, and what is lost in each of two ways. */
enum
{
  PART_USEFUL,
  PART_IMBALANCE,
  PART_COMMUNICATION,
  N_PARTS,
};

static WeftColour
get_colour (const WeftPalette *palette, guint part)
{
  static const WeftCategory categories[N_PARTS] = { WEFT_CATEGORY_COMPUTATION,
                                                    WEFT_CATEGORY_WAITING, WEFT_CATEGORY_IO };

  return palette->categories[categories[part]];
}

double
weft_efficiency_track_get_height (const WeftScene *scene)
{
  return scene->overlay.shows_efficiency ? HEIGHT : 0;
}

/* A power of two, so that the cells keep their places in the run while the view is panned. */
static WeftTime
choose_cell_length (const WeftScene *scene)
{
  double most_cells = MIN (scene->viewport.width / LEAST_CELL_WIDTH,
                           (double) MOST_LOOKS / weft_trace_get_n_lanes (scene->trace));
  double length = scene->viewport.length / MAX (most_cells, LEAST_CELLS);

  return exp2 (ceil (log2 (MAX (length, scene->chart != NULL ? WEFT_STEP_WIDTH : 1))));
}

static WeftTime
get_time (const WeftScene *scene, WeftTime position)
{
  if (scene->chart == NULL || position == 0)
    return position;

  return weft_step_chart_to_times (scene->chart,
                                   (WeftRange){ position - 2 * WEFT_STEP_WIDTH, position - 1 })
      .end;
}

static void
paint_cell (cairo_t *cr, const WeftScene *scene, WeftRange cell, WeftEfficiency figures)
{
  const double tops[N_PARTS] = { figures.parallel, figures.communication, 1 };
  double left = round (MAX (weft_viewport_get_x (&scene->viewport, cell.begin), 0));
  double right =
      round (MIN (weft_viewport_get_x (&scene->viewport, cell.end), scene->viewport.width));
  double bottom = HEIGHT;

  for (guint part = 0; part < N_PARTS && left < right; part++)
    {
      double top = round (HEIGHT - tops[part] * (HEIGHT - PADDING));

      weft_fill_rectangle (cr, left, top, right - left, bottom - top,
                           get_colour (scene->palette, part));
      bottom = top;
    }
}

/**
 * weft_paint_efficiency_track:
 * @cr: its origin is the left of the plot and the top of the strip
 */
void
weft_paint_efficiency_track (cairo_t *cr, const WeftScene *scene)
{
  WeftTime extent = weft_scene_get_extent (scene);
  WeftRange view = weft_viewport_get_range (&scene->viewport);
  WeftTime length = choose_cell_length (scene);
  WeftTime begin = CLAMP (view.begin, 0, extent) / length * length;
  guint n_cells = MAX (MIN (view.end, extent) - begin + length - 1, 0) / length;
  g_autofree WeftTime *bounds = g_new (WeftTime, n_cells + 1);
  g_autofree WeftEfficiency *figures = g_new (WeftEfficiency, n_cells);

  for (guint i = 0; i <= n_cells; i++)
    bounds[i] = MAX (get_time (scene, MIN (begin + i * length, extent)), i > 0 ? bounds[i - 1] : 0);
  weft_measure_efficiencies (scene->trace, bounds, n_cells, figures);

  weft_fill_rectangle (cr, 0, 0, scene->viewport.width, HEIGHT, scene->palette->background);
  weft_fill_rectangle (cr, 0, 0, scene->viewport.width, 1, scene->palette->border);
  for (guint i = 0; i < n_cells; i++)
    if (bounds[i] < bounds[i + 1])
      paint_cell (cr, scene,
                  (WeftRange){ begin + i * length, MIN (begin + (i + 1) * length, extent) },
                  figures[i]);
}

/* Left of the strip, in the column of labels. */
void
weft_paint_efficiency_labels (cairo_t *cr, WeftText *text, const WeftScene *scene, double width)
{
  static const char *const labels[N_PARTS] = { N_ ("Useful"), N_ ("Imbalance"),
                                               N_ ("Communication") };

  weft_fill_rectangle (cr, 0, 0, width, HEIGHT, scene->palette->border);
  weft_fill_rectangle (cr, 0, 1, width - 1, HEIGHT - 1, scene->palette->stripe);

  for (guint part = 0; part < N_PARTS; part++)
    {
      double y = HEIGHT - PADDING - (part + 0.5) * LINE_HEIGHT;

      weft_fill_rectangle (cr, MARGIN, y - SWATCH / 2.0, SWATCH, SWATCH,
                           get_colour (scene->palette, part));
      weft_text_draw (text, cr,
                      &(WeftLabel){ _ (labels[part]), MARGIN + SWATCH + PADDING, y, 0,
                                    width - MARGIN - SWATCH - PADDING, WEFT_FONT_SMALL,
                                    scene->palette->dim_text });
    }
}
