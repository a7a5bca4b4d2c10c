#include "config.h"

#include "paint/lanes/weft-sheet-store.h"

#include "util/weft-parallel.h"

#define NICENESS 10

/* What painting from the lanes takes, roughly, in nanoseconds of one core. */
#define LANE_COST 200
#define EDGE_COST 3
#define PIXEL_COST 30
#define MOST_COST 4e6
#define LANES_ESTIMATED 32

/* A sheet has this many cells for each pixel of the view's width. They go to a finer grain and to
 * margins, or while the view is growing all to the margins. */
#define CELLS_PER_PIXEL 5
#define FINENESS 2.5
#define LEAST_FINENESS 1.6

/* A sheet that is more than this much too coarse is a worse draft than a sample. */
#define MOST_COARSENESS 4
#define MOST_SAMPLED_LANES 1024

#define MOST_BYTES (256 << 20)

/* A view, as far as sheets are concerned. */
typedef struct
{
  WeftScene scene;
  double scale;
  WeftRowRange rows;
  gboolean is_growing;
} Request;

struct _WeftSheetStore
{
  WeftSheetFunc on_ready;
  gpointer user_data;
  GThreadPool *pool;
  WeftPlotCache *cache; /* the thread's */

  GMutex mutex;
  GPtrArray *sheets; /* the last used at the end */
  Request newest;
  gboolean is_wanted;
  WeftSheet *filling;
  GCancellable *cancellable;
};

static double
get_pixel (const Request *request)
{
  return request->scene.viewport.length / (request->scene.viewport.width * request->scale);
}

static gboolean
has_same_lanes (const WeftScene *a, const WeftScene *b)
{
  return a->trace == b->trace && a->rows == b->rows && a->chart == b->chart && a->tint == b->tint
         && (a->viewport.row_height < WEFT_DETAILED_ROW_HEIGHT)
                == (b->viewport.row_height < WEFT_DETAILED_ROW_HEIGHT);
}

/* The rows of @request, and @margin times as many more on each side. */
static WeftRowRange
widen_rows (const Request *request, double margin)
{
  const WeftRowList *list = request->scene.rows;
  WeftRowRange rows = request->rows;
  guint32 more = margin * (rows.end - rows.first);

  return (WeftRowRange){ rows.first - MIN (more, rows.first - list->n_pinned),
                         rows.end + MIN (more, list->count - rows.end) };
}

/* Whether @sheet has all that is in view, and @margin times as much again on each side. */
static gboolean
covers (const WeftSheet *sheet, const Request *request, double margin)
{
  const WeftViewport *view = &request->scene.viewport;
  const WeftViewport *window = &sheet->scene.viewport;
  WeftRowRange rows = widen_rows (request, margin);

  return has_same_lanes (&sheet->scene, &request->scene) && sheet->rows.first <= rows.first
         && sheet->rows.end >= rows.end
         && window->begin <= MAX (weft_viewport_get_time (view, -margin * view->width), 0)
         && weft_viewport_get_time (window, window->width)
                >= MIN (weft_viewport_get_time (view, (1 + margin) * view->width),
                        weft_scene_get_extent (&request->scene));
}

/* How many pixels a cell or a line of @sheet spans. Up to 1, it gives the exact picture. */
static double
get_coarseness (const WeftSheet *sheet, const Request *request)
{
  double height = request->scene.viewport.row_height;
  double own_height = sheet->scene.viewport.row_height;
  double cell = weft_sheet_get_cell (sheet);
  double across = cell == 1 ? 0 : cell / get_pixel (request);

  if (height >= WEFT_DETAILED_ROW_HEIGHT
      || (height == own_height && sheet->scale == request->scale))
    return across;

  return MAX (across, MAX (height / own_height, 1) + DBL_EPSILON * 2);
}

/* The finest, or of those that are exact the one that was used last. */
static WeftSheet *
find_sheet (WeftSheetStore *self, const Request *request)
{
  WeftSheet *best = NULL;
  double least = MOST_COARSENESS;

  for (guint i = 0; i < self->sheets->len; i++)
    {
      WeftSheet *sheet = self->sheets->pdata[i];
      double coarseness = MAX (get_coarseness (sheet, request), 1);

      if (covers (sheet, request, 0) && coarseness <= least)
        {
          best = sheet;
          least = coarseness;
        }
    }

  return best;
}

static double
choose_cell (const Request *request)
{
  double pixel = get_pixel (request);

  return MAX (request->is_growing ? floor (pixel) : ceil (pixel / FINENESS), 1);
}

/* Whether there is a sheet that will do for the next few steps. */
static gboolean
is_prepared_for (WeftSheetStore *self, const Request *request)
{
  double cell = MAX (choose_cell (request), get_pixel (request) / LEAST_FINENESS);

  for (guint i = 0; i < self->sheets->len; i++)
    if (covers (self->sheets->pdata[i], request, request->is_growing ? 1 : 0.2)
        && get_coarseness (self->sheets->pdata[i], request) <= 1
        && weft_sheet_get_cell (self->sheets->pdata[i]) <= cell)
      return TRUE;

  return FALSE;
}

static WeftSheet *
plan_sheet (const Request *request)
{
  WeftScene window = request->scene;
  const WeftViewport *view = &request->scene.viewport;
  g_auto (WeftVector) bands = { 0 };
  WeftTime extent = weft_scene_get_extent (&window);
  double cell = choose_cell (request);
  long double middle = weft_viewport_get_time (view, view->width / 2);
  double reach = MAX (cell * view->width * request->scale * CELLS_PER_PIXEL / 2,
                      view->length * (request->is_growing ? 1.6 : 0.8));
  long double begin = floorl (CLAMP (middle - reach, 0, extent));

  window.viewport.begin = begin;
  window.viewport.width = MAX (ceill ((MIN (middle + reach, extent) - begin) / cell), 1);
  window.viewport.length = window.viewport.width * cell;
  weft_scene_list_bands (&request->scene, request->scale,
                         widen_rows (request, request->is_growing ? 1 : 0.5), &bands);

  return weft_sheet_new (&window, request->scale, &bands);
}

/* The widest stays, since every view comes back to it. */
static void
make_room (WeftSheetStore *self)
{
  const WeftSheet *widest = NULL;
  gsize size = 0;

  for (guint i = 0; i < self->sheets->len; i++)
    {
      const WeftSheet *sheet = self->sheets->pdata[i];

      size += sheet->size;
      if (widest == NULL || sheet->scene.viewport.length >= widest->scene.viewport.length)
        widest = sheet;
    }

  for (guint i = 0; size > MOST_BYTES && i + 2 < self->sheets->len;)
    if (self->sheets->pdata[i] == widest)
      {
        i++;
      }
    else
      {
        size -= ((const WeftSheet *) self->sheets->pdata[i])->size;
        g_ptr_array_remove_index (self->sheets, i);
      }
}

static void
make_sheet (gpointer ticket, gpointer data)
{
  WeftSheetStore *self = data;
  g_autoptr (WeftSheet) sheet = NULL;
  gboolean is_whole;

  g_mutex_lock (&self->mutex);
  if (self->is_wanted && !is_prepared_for (self, &self->newest))
    self->filling = sheet = plan_sheet (&self->newest);
  self->is_wanted = FALSE;
  g_cancellable_reset (self->cancellable);
  g_mutex_unlock (&self->mutex);
  if (sheet == NULL)
    return;

  weft_thread_step_back (NICENESS);
  weft_plot_cache_prepare (self->cache, &sheet->scene);
  weft_sheet_fill (sheet, self->cache, self->cancellable);

  g_mutex_lock (&self->mutex);
  self->filling = NULL;
  is_whole = !g_cancellable_is_cancelled (self->cancellable);
  if (is_whole)
    g_ptr_array_add (self->sheets, weft_sheet_ref (sheet));
  make_room (self);
  g_mutex_unlock (&self->mutex);

  if (is_whole)
    self->on_ready (self->user_data);
}

/**
 * weft_sheet_store_new:
 *
 * Returns: (transfer full)
 */
WeftSheetStore *
weft_sheet_store_new (WeftSheetFunc on_ready, gpointer user_data)
{
  WeftSheetStore *self = g_new0 (WeftSheetStore, 1);

  self->on_ready = on_ready;
  self->user_data = user_data;
  self->cache = weft_plot_cache_new ();
  self->sheets = g_ptr_array_new_with_free_func ((GDestroyNotify) weft_sheet_unref);
  self->cancellable = g_cancellable_new ();
  g_mutex_init (&self->mutex);

  return self;
}

/* Waits for the thread, after which there are no more calls of the function. */
void
weft_sheet_store_free (WeftSheetStore *self)
{
  g_mutex_lock (&self->mutex);
  self->is_wanted = FALSE;
  g_cancellable_cancel (self->cancellable);
  g_mutex_unlock (&self->mutex);

  if (self->pool != NULL)
    g_thread_pool_free (self->pool, TRUE, TRUE);
  weft_plot_cache_free (self->cache);
  g_ptr_array_unref (self->sheets);
  weft_scene_clear (&self->newest.scene);
  g_object_unref (self->cancellable);
  g_mutex_clear (&self->mutex);
  g_free (self);
}

/* Drops what is no longer of use, and has the thread look ahead if painting is slow or soon will
 * be. A snapshot of a load would be out of date before it had a sheet. */
static void
follow (WeftSheetStore *self, Request *request, double cost)
{
  const Request *last = &self->newest;
  gboolean wants_sheet;

  /* A picture that is painted again says nothing about where the view is going. */
  if (last->scene.trace != NULL
      && request->scene.viewport.length < weft_scene_get_extent (&request->scene))
    request->is_growing = request->scene.viewport.length > last->scene.viewport.length
                          || (last->is_growing && weft_scene_equal (&request->scene, &last->scene));

  wants_sheet = cost > (request->is_growing ? MOST_COST / 3 : MOST_COST)
                && weft_trace_is_final (request->scene.trace);

  for (guint i = self->sheets->len; i-- > 0;)
    if (!has_same_lanes (&((WeftSheet *) self->sheets->pdata[i])->scene, &request->scene))
      g_ptr_array_remove_index (self->sheets, i);
  if (self->filling != NULL
      && (!covers (self->filling, request, 0)
          || get_coarseness (self->filling, request) > MOST_COARSENESS))
    g_cancellable_cancel (self->cancellable);

  weft_scene_clear (&self->newest.scene);
  self->newest = *request;
  weft_scene_copy (&request->scene, &self->newest.scene);

  if (wants_sheet && self->pool == NULL)
    self->pool = g_thread_pool_new (make_sheet, self, 1, TRUE, NULL);
  if (wants_sheet && !self->is_wanted)
    g_thread_pool_push (self->pool, self, NULL);
  self->is_wanted = wants_sheet;
}

/* How many tracks are mixed, about, in the bands. */
static guint64
count_tracks (const WeftScene *scene, const WeftVector *bands)
{
  guint64 count = 0;

  for (gsize i = 0; i < bands->length; i++)
    {
      const WeftBand *band = &weft_vector_index (bands, WeftBand, i);
      const WeftRow *last = &scene->rows->rows[band->rows.end - 1];

      if (!weft_band_is_one_track (band, scene))
        count += MAX (band->rows.end - band->rows.first,
                      last->first_member + last->n_members
                          - scene->rows->rows[band->rows.first].first_member);
    }

  return count;
}

/* Of one lane, from a few of them. */
static double
estimate_cost (const Request *request)
{
  const WeftScene *scene = &request->scene;
  const WeftRow *last = &scene->rows->rows[request->rows.end - 1];
  guint32 end = last->first_member + last->n_members;
  guint32 first = MIN (scene->rows->rows[request->rows.first].first_member, MAX (end, 1) - 1);
  double most = scene->viewport.width * request->scale * PIXEL_COST;
  double total = 0;

  for (guint64 i = 0; i < LANES_ESTIMATED && first < end; i++)
    {
      WeftLaneId lane = scene->rows->members[first + i * (end - first) / LANES_ESTIMATED];
      const WeftTrack *track = weft_scene_get_track (scene, lane, 0);
      WeftRowRange edges = track != NULL ? weft_scene_find_edges (
                               scene, lane, track, weft_viewport_get_range (&scene->viewport))
                                         : (WeftRowRange){ 0 };

      total += MIN ((double) (edges.end - edges.first) * EDGE_COST, most);
    }

  return LANE_COST + total / LANES_ESTIMATED;
}

/* As many lanes as there is time for, at a coarser grain if they are dense. */
static WeftSheet *
take_sample (const Request *request, const WeftVector *bands, double cost, WeftPlotCache *cache)
{
  WeftScene window = request->scene;
  double width = ceil (window.viewport.width * request->scale);
  double coarse = ceil (width / MOST_COARSENESS);
  WeftSheet *sheet;

  window.viewport.width = cost > coarse * PIXEL_COST ? coarse : width;
  cost = MIN (cost, coarse * PIXEL_COST) + window.viewport.width * EDGE_COST;
  sheet = weft_sheet_new (&window, request->scale, bands);
  weft_sheet_thin_out (sheet, CLAMP (MOST_COST / cost, 1, MOST_SAMPLED_LANES));
  weft_sheet_fill (sheet, cache, NULL);

  return sheet;
}

/**
 * weft_sheet_store_provide:
 * @bands: (element-type WeftBand): those in view that are not pinned; at least one
 * @cache: the calling thread's
 * @is_draft: (out): whether the sheet is too coarse, or a sample. In a final trace, a better one is
 * then on its way
 *
 * Returns: (transfer full) (nullable): %NULL if it is quick enough to paint from the lanes
 */
WeftSheet *
weft_sheet_store_provide (WeftSheetStore *self,
                          const WeftScene *scene,
                          double scale,
                          const WeftVector *bands,
                          WeftPlotCache *cache,
                          gboolean *is_draft)
{
  Request request = {
    .scene = *scene,
    .scale = scale,
    .rows = { weft_vector_index (bands, WeftBand, 0).rows.first,
              weft_vector_last (bands, WeftBand).rows.end },
  };
  guint64 n_tracks = count_tracks (scene, bands);
  double cost = n_tracks > 0 ? estimate_cost (&request) : 0;
  gboolean is_quick = cost * n_tracks <= MOST_COST;
  WeftSheet *sheet;
  guint position;

  g_mutex_lock (&self->mutex);
  follow (self, &request, cost * n_tracks);
  sheet = is_quick ? NULL : find_sheet (self, &request);
  if (sheet != NULL && g_ptr_array_find (self->sheets, sheet, &position))
    g_ptr_array_add (self->sheets,
                     weft_sheet_ref (g_ptr_array_steal_index (self->sheets, position)));
  g_mutex_unlock (&self->mutex);

  *is_draft = !is_quick && (sheet == NULL || get_coarseness (sheet, &request) > 1);

  return is_quick || sheet != NULL ? sheet : take_sample (&request, bands, cost, cache);
}
