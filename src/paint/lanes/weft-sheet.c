#include "config.h"

#include "paint/lanes/weft-sheet.h"

#include "util/weft-parallel.h"

/* A share of 1. The totals hold the sum of 64 such cells, far more than a pixel has. */
#define WHOLE 1023

/* Of a cell. A pixel can be a thousandth of one, where a cell is a tick. */
#define FRACTION_BITS 15

typedef struct
{
  WeftSheet *sheet;
  WeftPlotCache *cache;
  GCancellable *cancellable;
  gint next;
} Filling;

/**
 * weft_sheet_new:
 * @bands: (element-type WeftBand): at least one; those that show one track are left out
 *
 * Returns: (transfer full): a sheet that has yet to be filled
 */
WeftSheet *
weft_sheet_new (const WeftScene *window, double scale, const WeftVector *bands)
{
  WeftSheet *self = g_atomic_rc_box_new0 (WeftSheet);

  weft_scene_copy (&(WeftScene){ .trace = window->trace,
                                 .rows = window->rows,
                                 .chart = window->chart,
                                 .tint = window->tint,
                                 .viewport = window->viewport },
                   &self->scene);
  self->scale = scale;
  self->rows = (WeftRowRange){ weft_vector_index (bands, WeftBand, 0).rows.first,
                               weft_vector_last (bands, WeftBand).rows.end };
  self->most_lanes = G_MAXUINT;
  self->lines = g_new (WeftSheetLine, bands->length);
  for (gsize i = 0; i < bands->length; i++)
    if (!weft_band_is_one_track (&weft_vector_index (bands, WeftBand, i), window))
      self->lines[self->n_lines++] =
          (WeftSheetLine){ .rows = weft_vector_index (bands, WeftBand, i).rows };

  return self;
}

WeftSheet *
weft_sheet_ref (WeftSheet *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
weft_sheet_finalize (gpointer data)
{
  WeftSheet *self = data;

  for (guint i = 0; i < self->n_lines; i++)
    g_free (self->lines[i].totals);
  g_free (self->lines);
  weft_scene_clear (&self->scene);
}

void
weft_sheet_unref (WeftSheet *self)
{
  g_atomic_rc_box_release_full (self, weft_sheet_finalize);
}

/* Makes an empty sheet a sample of about @n_lanes lanes. Thin lines stand for their neighbours. */
void
weft_sheet_thin_out (WeftSheet *self, guint n_lanes)
{
  guint stride = self->scene.viewport.row_height < WEFT_DETAILED_ROW_HEIGHT
                     ? (self->n_lines + n_lanes - 1) / n_lanes
                     : 1;
  guint count = 0;

  for (guint i = 0; i < self->n_lines; i += stride)
    self->lines[count++].rows =
        (WeftRowRange){ self->lines[i].rows.first,
                        self->lines[MIN (i + stride, self->n_lines) - 1].rows.end };
  self->n_lines = count;
  self->most_lanes = MAX (n_lanes / MAX (count, 1), 1);
}

static void
store_line (WeftSheetLine *line, const WeftMixture *mixture)
{
  guint16 *totals;

  line->categories = mixture->categories & ~(1 << WEFT_CATEGORY_NONE);
  line->totals = totals =
      g_new (guint16, (gsize) __builtin_popcount (line->categories) * (mixture->width + 2));

  WEFT_FOREACH_CATEGORY (category, line->categories)
    {
      const float *shares = mixture->shares[category];
      guint16 total = 0;

      for (int x = 0; x < mixture->width; x++)
        {
          int share = (int) (shares[x] * WHOLE + 0.5F);

          *totals++ = total;
          total += CLAMP (share, 0, WHOLE);
        }
      *totals++ = total;
      *totals++ = total;
    }
}

static void
fill_lines (guint thread, gpointer data)
{
  Filling *job = data;
  WeftSheet *self = job->sheet;
  g_auto (WeftMixture) mixture = { 0 };

  weft_mixture_init (&mixture, &self->scene, self->scene.viewport.width);
  mixture.cancellable = job->cancellable;

  for (guint i; !g_cancellable_is_cancelled (job->cancellable)
                && (i = g_atomic_int_add (&job->next, 1)) < self->n_lines;)
    {
      weft_mixture_measure_rows (&mixture, job->cache, self->lines[i].rows, self->most_lanes);
      store_line (&self->lines[i], &mixture);
    }
}

/* On all cores. A sheet whose filling was cancelled is of no use. */
void
weft_sheet_fill (WeftSheet *self, WeftPlotCache *cache, GCancellable *cancellable)
{
  weft_parallel_for (MIN (weft_parallel_get_n_threads (), self->n_lines), fill_lines,
                     &(Filling){ self, cache, cancellable, 0 });

  for (guint i = 0; i < self->n_lines; i++)
    self->size += __builtin_popcount (self->lines[i].categories) * sizeof (guint16)
                  * (gsize) self->scene.viewport.width;
}

/**
 * weft_sheet_dup_places:
 *
 * Returns: (transfer full): where each of @width pixels of @view begins, and where the last ends
 */
WeftSheetPlace *
weft_sheet_dup_places (const WeftSheet *self, const WeftViewport *view, int width)
{
  const WeftViewport *window = &self->scene.viewport;
  const gint64 one = 1 << FRACTION_BITS;
  gint64 next = 0;
  double first = weft_viewport_get_x (window, view->begin);
  double step = view->length / width / weft_sheet_get_cell (self);
  WeftSheetPlace *places = g_new (WeftSheetPlace, width + 1);

  /* A pixel that hangs over the window's edge is as empty there as the run is. */
  for (int x = width; x >= 0; x--)
    {
      gint64 place = CLAMP (first + x * step, 0, window->width) * one;

      places[x] = (WeftSheetPlace){ place / one, place % one,
                                    1 / (WHOLE * fmax (next - place, floor (step * one))) };
      next = place;
    }

  return places;
}

static const WeftSheetLine *
find_line (const WeftSheet *self, guint32 row)
{
  guint first = 0;

  for (guint count = self->n_lines; count > 0; count /= 2)
    first += self->lines[first + count / 2].rows.end <= row ? count - count / 2 : 0;

  return &self->lines[MIN (first, self->n_lines - 1)];
}

static inline guint32
get_total (const guint16 *totals, const WeftSheetPlace *place)
{
  const guint16 *cell = totals + place->cell;

  return ((guint32) cell[0] << FRACTION_BITS) + (guint16) (cell[1] - cell[0]) * place->fraction;
}

/* Sets @mixture from the line that has the middle of @rows. */
void
weft_sheet_read (const WeftSheet *self,
                 const WeftSheetPlace *places,
                 WeftRowRange rows,
                 WeftMixture *mixture)
{
  const guint32 wrap = (1U << (16 + FRACTION_BITS)) - 1;
  const WeftSheetLine *line = find_line (self, rows.first + (rows.end - rows.first) / 2);
  const guint16 *totals = line->totals;

  weft_mixture_reset (mixture, line->categories);
  WEFT_FOREACH_CATEGORY (category, line->categories)
    {
      float *shares = mixture->shares[category];
      guint32 before = get_total (totals, places);

      for (int x = 0; x < mixture->width; x++)
        {
          guint32 after = get_total (totals, &places[x + 1]);

          shares[x] = (float) (gint32) ((after - before) & wrap) * places[x].scale;
          before = after;
        }
      totals += (gsize) self->scene.viewport.width + 2;
    }
}
