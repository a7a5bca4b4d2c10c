#include "config.h"

#include "paint/lanes/weft-plot-private.h"

#include "paint/lanes/weft-ruler.h"
#include "util/weft-parallel.h"

/* Labels come widest first, and stop here. */
#define MAX_LABELS 1500
#define BANDS_PER_JOB 4

struct _WeftPlotter
{
  WeftPlotCache *cache;
  WeftText *text;
};

/* One run of bands being painted. */
typedef struct
{
  const WeftBand *bands;
  guint n_bands;
  gint next;
  WeftPen *pens;
  gboolean shows_density;
} Job;

/**
 * weft_plotter_new:
 *
 * Returns: (transfer full)
 */
WeftPlotter *
weft_plotter_new (void)
{
  WeftPlotter *self = g_new0 (WeftPlotter, 1);

  self->cache = weft_plot_cache_new ();
  self->text = weft_text_new ();

  return self;
}

void
weft_plotter_free (WeftPlotter *self)
{
  weft_plot_cache_free (self->cache);
  weft_text_free (self->text);
  g_free (self);
}

/**
 * weft_plotter_get_text:
 *
 * Returns: (transfer none): for the text around the plot
 */
WeftText *
weft_plotter_get_text (WeftPlotter *self)
{
  return self->text;
}

void
weft_plot_clear (WeftPlot *self)
{
  g_clear_pointer (&self->arrows, g_array_unref);
}

/* Takes a copy of the label's text. */
void
_weft_pen_add_label (WeftPen *self, const WeftLabel *label)
{
  WeftLabel *copy = weft_vector_push (&self->labels, WeftLabel);

  *copy = *label;
  copy->text = g_string_chunk_insert (self->strings, label->text);
}

/* Sets @counts to how many of @times are left of each of @n_cells cells, and of the right edge. */
void
_weft_pen_count_in_cells (WeftPen *self,
                          WeftLaneId lane,
                          const WeftTime *times,
                          guint32 count,
                          guint n_cells)
{
  weft_scene_get_bounds (self->scene, lane, n_cells, self->bounds);
  weft_times_count_before_each (times, count, self->bounds, n_cells + 1, self->counts);
}

static int
get_device_top (const WeftScene *scene, const WeftRaster *raster, guint32 row)
{
  return floor (weft_scene_get_row_top (scene, row) * raster->scale + 0.5);
}

static void
list_bands (const WeftScene *scene, const WeftRaster *raster, WeftRowRange rows, WeftVector *bands)
{
  double row_height = scene->viewport.row_height;
  int padding = (row_height >= 20 ? 2 : row_height >= 6 ? 1 : 0) * raster->scale;

  bands->length = 0;
  for (guint32 first = rows.first, end = first; first < rows.end; first = end)
    {
      int top = get_device_top (scene, raster, first);
      const WeftRow *last;
      int bottom;

      while (end < rows.end && get_device_top (scene, raster, end) == top)
        end++;
      last = &scene->rows->rows[end - 1];
      bottom =
          MAX (top + 1, floor ((weft_scene_get_row_top (scene, end - 1) + last->height * row_height)
                                   * raster->scale
                               + 0.5));

      *weft_vector_push (bands, WeftBand) = (WeftBand){
        .rows = { first, end },
        .top = top + (last->kind == WEFT_ROW_LEVEL ? MIN (padding, raster->scale) : padding),
        .bottom =
            bottom
            - (last->kind != WEFT_ROW_LEVEL && row_height >= WEFT_LABELLED_ROW_HEIGHT ? padding
                                                                                      : 0),
        .background = last->kind < WEFT_ROW_LANE && row_height >= WEFT_DETAILED_ROW_HEIGHT
                          ? scene->palette->stripe
                          : scene->palette->background,
      };
    }
}

/* Greys out the part of each lane that is neither before nor after the cone's event. */
static void
paint_cone (WeftPen *pen, const WeftBand *band)
{
  const WeftScene *scene = pen->scene;
  guint32 n_rows = band->rows.end - band->rows.first;

  for (guint32 i = band->rows.first; i < band->rows.end; i += 1 + n_rows / 4)
    {
      const WeftRow *row = &scene->rows->rows[i];
      WeftRange range;

      if (row->kind < WEFT_ROW_LANE)
        continue;

      range = scene->chart != NULL
                  ? weft_step_chart_get_concurrent (scene->chart, scene->cone, row->owner)
                  : weft_cone_get_concurrent (scene->cone, scene->trace, row->owner);
      weft_raster_fill (
          pen->raster,
          CLAMP (weft_viewport_get_x (&scene->viewport, range.begin), 0, scene->viewport.width)
              * pen->raster->scale,
          band->top,
          CLAMP (weft_viewport_get_x (&scene->viewport, range.end), 0, scene->viewport.width)
              * pen->raster->scale,
          band->bottom, weft_colour_fade (scene->palette->background, n_rows == 1 ? 0.78 : 0.45));
    }
}

/* Where rows share a line of pixels, spans go before counters. */
static void
paint_counters (WeftPen *pen, const WeftBand *band)
{
  const WeftRow *rows = pen->scene->rows->rows;
  guint32 n_counters = 0;

  for (guint32 i = band->rows.first; i < band->rows.end; i++)
    {
      if (rows[i].kind == WEFT_ROW_COUNTER)
        n_counters++;
      else if (rows[i].kind >= WEFT_ROW_LANE
               && weft_scene_get_track (pen->scene, rows[i].owner, 0) != NULL)
        return;
    }

  for (guint32 i = band->rows.first; i < band->rows.end; i++)
    if (rows[i].kind == WEFT_ROW_COUNTER)
      _weft_pen_paint_counter (pen, band, &rows[i], n_counters);
}

static void
paint_band (WeftPen *pen, const WeftBand *band, gboolean shows_density)
{
  const WeftScene *scene = pen->scene;

  if (band->background != scene->palette->background)
    weft_raster_fill (pen->raster, 0, band->top, pen->raster->width, band->bottom,
                      band->background);

  if (scene->chart != NULL)
    {
      _weft_pen_paint_steps (pen, band);
      _weft_pen_paint_waiting (pen, band);
    }
  else
    {
      _weft_pen_paint_spans (pen, band);
      paint_counters (pen, band);
      _weft_pen_paint_waiting (pen, band);
      if (shows_density)
        _weft_pen_paint_density (pen, band);
      _weft_pen_paint_instants (pen, band);
    }
}

static void
run_pen (guint index, gpointer data)
{
  Job *job = data;

  for (guint first; (first = g_atomic_int_add (&job->next, BANDS_PER_JOB)) < job->n_bands;)
    for (guint i = first; i < MIN (first + BANDS_PER_JOB, job->n_bands); i++)
      paint_band (&job->pens[index], &job->bands[i], job->shows_density);
}

static int
compare_widths (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const WeftLabel *) b)->max_width, ((const WeftLabel *) a)->max_width);
}

static void
draw_labels (WeftPlotter *self, WeftRaster *raster, WeftPen *pens, guint n_pens)
{
  WeftVector *labels = &pens[0].labels;

  for (guint i = 1; i < n_pens; i++)
    for (gsize k = 0; k < pens[i].labels.length; k++)
      *weft_vector_push (labels, WeftLabel) = weft_vector_index (&pens[i].labels, WeftLabel, k);

  /* Labels of one width go or stay together, so the picture does not depend on the threads. */
  if (labels->length > MAX_LABELS)
    {
      const WeftLabel *sorted = labels->data;

      weft_sort (labels->data, labels->length, sizeof (WeftLabel), compare_widths);
      for (labels->length = MAX_LABELS;
           labels->length > 0
           && sorted[labels->length - 1].max_width == sorted[MAX_LABELS].max_width;)
        labels->length--;
    }

  cairo_save (raster->cr);
  cairo_rectangle (raster->cr, 0, raster->top / raster->scale, raster->width / raster->scale,
                   raster->height / raster->scale);
  cairo_clip (raster->cr);
  for (gsize i = 0; i < labels->length; i++)
    weft_text_draw (self->text, raster->cr, &weft_vector_index (labels, WeftLabel, i));
  cairo_restore (raster->cr);
}

static void
paint_rows (WeftPlotter *self,
            const WeftScene *scene,
            WeftRaster *raster,
            WeftRowRange rows,
            gboolean shows_density)
{
  g_auto (WeftVector) bands = { 0 };
  g_autofree WeftPen *pens = NULL;
  guint n_pens;

  list_bands (scene, raster, rows, &bands);
  if (bands.length == 0)
    return;

  n_pens = raster->is_vector
               ? 1
               : MIN (weft_parallel_get_n_threads (), 1 + bands.length / (2 * BANDS_PER_JOB));
  pens = g_new (WeftPen, n_pens);
  for (guint i = 0; i < n_pens; i++)
    {
      pens[i] = (WeftPen){
        .scene = scene,
        .cache = self->cache,
        .raster = raster,
        .strings = g_string_chunk_new (4096),
        .bounds = g_new (WeftTime, raster->width + 1),
        .counts = g_new (guint32, raster->width + 1),
        .colours = g_new (WeftColour, raster->width),
      };
      weft_mixture_init (&pens[i].mixture, scene, raster->width);
    }

  weft_parallel_for (n_pens, run_pen, &(Job){ bands.data, bands.length, 0, pens, shows_density });
  weft_raster_flush (raster);
  draw_labels (self, raster, pens, n_pens);

  for (gsize i = 0; scene->cone != NULL && i < bands.length; i++)
    paint_cone (&pens[0], &weft_vector_index (&bands, WeftBand, i));

  for (guint i = 0; i < n_pens; i++)
    {
      weft_mixture_clear (&pens[i].mixture);
      weft_vector_clear (&pens[i].labels);
      g_string_chunk_free (pens[i].strings);
      g_free (pens[i].bounds);
      g_free (pens[i].counts);
      g_free (pens[i].colours);
    }
}

static void
paint_background (const WeftScene *scene, WeftRaster *raster)
{
  WeftTicks ticks = weft_ticks_choose (scene);

  weft_raster_fill (raster, 0, 0, raster->width, raster->height, scene->palette->background);
  for (guint i = 0; i < ticks.count; i++)
    {
      int x = weft_ticks_get_x (&ticks, scene, i) * raster->scale;

      weft_raster_fill (raster, x, 0, x + raster->scale, raster->height, scene->palette->grid);
    }
}

static void
paint_markers (const WeftScene *scene, WeftRaster *raster)
{
  guint count = 0;
  const WeftMarker *markers =
      scene->chart == NULL ? weft_trace_get_markers (scene->trace, &count) : NULL;
  WeftColour colour = weft_colour_fade (scene->palette->text, 0.45);
  double free_from = 0;

  for (guint i = 0; i < count; i++)
    {
      double x = weft_scene_get_x (scene, markers[i].lane, markers[i].range.begin);
      guint32 row =
          markers[i].lane == WEFT_NONE ? WEFT_NONE : scene->rows->row_of_lane[markers[i].lane];
      double top = row == WEFT_NONE ? 0 : weft_scene_get_row_top (scene, row);
      double bottom = row == WEFT_NONE ? scene->viewport.height : top + scene->viewport.row_height;

      if (x < free_from || x > scene->viewport.width)
        continue;

      weft_raster_fill (raster, x * raster->scale, top * raster->scale, (x + 1) * raster->scale,
                        bottom * raster->scale, colour);
      if (row == WEFT_NONE)
        free_from = x + 8;
    }
}

/**
 * weft_plotter_paint:
 * @cr: its origin is the corner of the viewport
 * @plot: (out caller-allocates)
 */
void
weft_plotter_paint (WeftPlotter *self, const WeftScene *scene, cairo_t *cr, WeftPlot *plot)
{
  WeftRowRange visible[2];
  gboolean shows_density;
  WeftRaster raster;

  *plot = (WeftPlot){ .arrows = g_array_new (FALSE, FALSE, sizeof (WeftArrow)) };
  weft_plot_cache_prepare (self->cache, scene);
  weft_scene_get_visible_rows (scene, visible);
  shows_density = !scene->hides_links && !_weft_collect_arrows (scene, self->cache, plot);

  weft_raster_begin (&raster, cr, scene->viewport.width, scene->viewport.height);
  if (raster.width > 0)
    {
      int pinned = round (weft_scene_get_pinned_height (scene) * raster.scale);

      paint_background (scene, &raster);
      raster.top = pinned;
      paint_rows (self, scene, &raster, visible[0], shows_density);
      raster.top = 0;
      paint_rows (self, scene, &raster, visible[1], shows_density);
      if (pinned > 0)
        weft_raster_fill (&raster, 0, pinned - raster.scale, raster.width, pinned,
                          scene->palette->dim_text);

      if (shows_density && scene->viewport.row_height < WEFT_DENSITY_ROW_HEIGHT
          && scene->chart == NULL)
        _weft_paint_joint_density (scene, &raster);
      paint_markers (scene, &raster);
      _weft_paint_arrows (scene, &raster, plot->arrows);
      _weft_paint_critical_path (scene, &raster);
    }
  weft_raster_end (&raster);
}
