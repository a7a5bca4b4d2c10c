#include "config.h"

#include "paint/lanes/weft-plot-private.h"

#include "paint/lanes/weft-ruler.h"
#include "paint/weft-function-label.h"
#include "util/weft-parallel.h"

/* Labels come widest first, and stop here. */
#define MAX_LABELS 1500
#define BANDS_PER_JOB 4
#define LINK_SEARCH_TIME (3 * G_TIME_SPAN_MILLISECOND)

struct _WeftPlotter
{
  WeftPlotCache *cache;
  WeftText *text;
  WeftSheetStore *sheets;
  WeftSheetFunc on_ready;
  gpointer user_data;
  WeftRowList *all_lanes;
};

typedef void (*PaintFunc) (WeftPen *pen, const WeftBand *band);

/* One run of bands being painted. */
typedef struct
{
  const WeftBand *bands;
  guint n_bands;
  gint next;
  WeftPen *pens;
  PaintFunc paint;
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
  g_clear_pointer (&self->sheets, weft_sheet_store_free);
  g_clear_pointer (&self->all_lanes, weft_row_list_unref);
  weft_plot_cache_free (self->cache);
  weft_text_free (self->text);
  g_free (self);
}

/**
 * weft_plotter_hurry:
 * @on_ready: called from any thread, when painting again may improve on a draft
 *
 * For a view that moves. Where many lanes would take longer than a frame, they are painted from
 * sheets that are made ahead; and until there is one that is fine enough, as a draft. Long links
 * are searched for a little in each picture.
 */
void
weft_plotter_hurry (WeftPlotter *self, WeftSheetFunc on_ready, gpointer user_data)
{
  self->sheets = weft_sheet_store_new (on_ready, user_data);
  self->on_ready = on_ready;
  self->user_data = user_data;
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
  weft_scene_count_in_cells (self->scene, lane, times, count, self->bounds, n_cells, self->counts);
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

  if (weft_trace_get_counts (pen->scene->trace)->samples == 0)
    return;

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
paint_band (WeftPen *pen, const WeftBand *band)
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
      if (pen->shows_density)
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
      job->paint (&job->pens[index], &job->bands[i]);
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
    weft_draw_function_label (self->text, raster->cr, weft_vector_index (labels, WeftLabel, i));
  cairo_restore (raster->cr);
}

static void
paint_bands (WeftPlotter *self,
             const WeftPen *model,
             const WeftVector *bands,
             PaintFunc paint,
             WeftPlot *plot)
{
  const WeftScene *scene = model->scene;
  WeftRaster *raster = model->raster;
  guint n_pens = raster->is_vector ? 1
                                   : MIN (weft_parallel_get_n_threads (),
                                          1 + bands->length / (2 * BANDS_PER_JOB));
  g_autofree WeftPen *pens = g_new (WeftPen, n_pens);
  gboolean is_draft = FALSE;
  g_autoptr (WeftSheet) sheet =
      self->sheets != NULL
              && weft_vector_index (bands, WeftBand, 0).rows.first >= scene->rows->n_pinned
          ? weft_sheet_store_provide (self->sheets, scene, raster->scale, bands, self->cache,
                                      &is_draft)
          : NULL;
  g_autofree WeftSheetPlace *places =
      sheet != NULL ? weft_sheet_dup_places (sheet, &scene->viewport, raster->width) : NULL;

  for (guint i = 0; i < n_pens; i++)
    {
      pens[i] = (WeftPen){
        .scene = scene,
        .cache = self->cache,
        .raster = raster,
        .shows_density = model->shows_density,
        .sheet = sheet,
        .places = places,
        .strings = g_string_chunk_new (4096),
        .bounds = g_new (WeftTime, raster->width + 1),
        .counts = g_new (guint32, raster->width + 1),
        .colours = g_new (WeftColour, raster->width),
      };
      weft_mixture_init (&pens[i].mixture, scene, raster->width);
    }

  plot->is_draft |= is_draft;
  weft_parallel_for (n_pens, run_pen, &(Job){ bands->data, bands->length, 0, pens, paint });
  weft_raster_flush (raster);
  draw_labels (self, raster, pens, n_pens);

  for (gsize i = 0; scene->cone != NULL && i < bands->length; i++)
    paint_cone (&pens[0], &weft_vector_index (bands, WeftBand, i));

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
paint_rows (WeftPlotter *self, const WeftPen *model, WeftRowRange rows, WeftPlot *plot)
{
  g_auto (WeftVector) bands = { 0 };

  weft_scene_list_bands (model->scene, model->raster->scale, rows, &bands);
  if (bands.length > 0)
    paint_bands (self, model, &bands, paint_band, plot);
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
  GTimeSpan patience = self->sheets != NULL ? LINK_SEARCH_TIME : G_MAXINT32 * G_TIME_SPAN_SECOND;
  WeftRowRange visible[2];
  WeftRaster raster;
  WeftPen model = { .scene = scene, .raster = &raster };

  *plot = (WeftPlot){ .arrows = g_array_new (FALSE, FALSE, sizeof (WeftArrow)) };
  weft_plot_cache_prepare (self->cache, scene);
  weft_scene_get_visible_rows (scene, visible);
  model.shows_density =
      !scene->hides_links && !_weft_collect_arrows (scene, self->cache, patience, plot);
  if (plot->is_draft)
    self->on_ready (self->user_data);

  weft_raster_begin (&raster, cr, scene->viewport.width, scene->viewport.height);
  if (raster.width > 0)
    {
      int pinned = round (weft_scene_get_pinned_height (scene) * raster.scale);

      paint_background (scene, &raster);
      raster.top = pinned;
      paint_rows (self, &model, visible[0], plot);
      raster.top = 0;
      paint_rows (self, &model, visible[1], plot);
      if (pinned > 0)
        weft_raster_fill (&raster, 0, pinned - raster.scale, raster.width, pinned,
                          scene->palette->dim_text);

      if (plot->n_endpoints > 0 && scene->viewport.row_height < WEFT_DENSITY_ROW_HEIGHT
          && scene->chart == NULL)
        _weft_paint_joint_density (scene, &raster);
      paint_markers (scene, &raster);
      _weft_paint_arrows (scene, &raster, plot->arrows);
      _weft_paint_critical_path (scene, &raster);
    }
  weft_raster_end (&raster);
}

/**
 * weft_plotter_paint_overview:
 * @scene: its rows do not count
 * @plot: (out caller-allocates)
 *
 * Paints the share of each category over all lanes.
 */
void
weft_plotter_paint_overview (WeftPlotter *self, const WeftScene *scene, cairo_t *cr, WeftPlot *plot)
{
  WeftScene whole = { .trace = scene->trace,
                      .chart = scene->chart,
                      .tint = scene->tint,
                      .palette = scene->palette,
                      .viewport = scene->viewport };
  guint n_lanes = weft_trace_get_n_lanes (scene->trace);
  WeftBand band = { .rows = { 0, 1 }, .background = scene->palette->background };
  WeftRaster raster;

  if (self->all_lanes != NULL && self->all_lanes->rows[0].n_members != n_lanes)
    g_clear_pointer (&self->all_lanes, weft_row_list_unref);
  if (self->all_lanes == NULL)
    self->all_lanes = weft_row_list_new_folded (n_lanes);
  whole.rows = self->all_lanes;

  *plot = (WeftPlot){ 0 };
  weft_raster_begin (&raster, cr, whole.viewport.width, whole.viewport.height);
  band.top = 3 * raster.scale;
  band.bottom = raster.height - raster.scale;
  weft_raster_fill (&raster, 0, 0, raster.width, band.bottom, scene->palette->background);
  weft_raster_fill (&raster, 0, band.bottom, raster.width, raster.height, scene->palette->border);
  if (raster.width > 0)
    paint_bands (self, &(WeftPen){ .scene = &whole, .raster = &raster },
                 &(WeftVector){ &band, 1, 1 }, _weft_pen_paint_mixture, plot);
  weft_raster_end (&raster);
}
