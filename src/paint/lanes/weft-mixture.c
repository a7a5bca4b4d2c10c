#include "config.h"

#include "paint/lanes/weft-mixture.h"

/* With more edges in a pixel than this, the track's sums are quicker than a walk. */
#define WALKED_EDGES_PER_PIXEL 8

/* A lower row has no room to stack the categories, and blends their colours instead. */
#define LEAST_STACKED_HEIGHT 7

#define PIXELS_AHEAD 8
#define LANES_AHEAD 2
#define CACHE_LINE 64
#define MOST_PREFETCHED 2048

/* A pixel's edge moves to a checkpoint that is less than this part of a pixel away. A dense view
 * then reads the checkpoints alone, which are an eighth of a track. */
#define SNAP 16

/* A step is a count of lanes, above the sum of how far into the pixel they came or went. */
#define COUNT_SHIFT 40
#define FRACTION_BITS 16

/* Pixels are blended this many at a time. */
#define N_AT_ONCE 4
typedef float Floats __attribute__ ((vector_size (N_AT_ONCE * sizeof (float))));
typedef gint32 Integers __attribute__ ((vector_size (N_AT_ONCE * sizeof (gint32))));

void
weft_mixture_init (WeftMixture *self, const WeftScene *scene, int width)
{
  *self = (WeftMixture){
    .scene = scene,
    .width = width,
    .edges_before = g_new (guint32, width + 1),
    .view = weft_viewport_get_range (&scene->viewport),
    .bounds = g_new (WeftTime, width + 1),
  };
  self->offset = scene->viewport.begin - self->view.begin;
}

void
weft_mixture_clear (WeftMixture *self)
{
  for (guint i = 0; i < WEFT_N_CATEGORIES; i++)
    {
      g_free (self->shares[i]);
      g_free (self->steps[i]);
    }
  g_free (self->edges_before);
  g_free (self->bounds);
}

void
weft_mixture_reset (WeftMixture *self, guint16 categories)
{
  WEFT_FOREACH_CATEGORY (category, categories)
    if (self->shares[category] == NULL)
      {
        self->shares[category] = g_new0 (float, self->width + N_AT_ONCE);
        self->steps[category] = g_new0 (guint64, self->width + 1);
      }
  self->categories = categories;
}

/* Time between spans gets a line too, so that the loops need no test for it. */
static void
include_categories (WeftMixture *self, guint16 categories)
{
  guint16 added = (categories | 1 << WEFT_CATEGORY_NONE) & ~self->categories;

  if (G_LIKELY (added == 0))
    return;

  weft_mixture_reset (self, self->categories | added);
  WEFT_FOREACH_CATEGORY (category, added)
    memset (self->shares[category], 0, self->width * sizeof (float));
}

static void
update_bounds (WeftMixture *self, WeftLaneId lane)
{
  const WeftClock *clock = weft_scene_get_clock (self->scene, lane);

  if (clock != self->bounds_clock)
    weft_scene_get_bounds (self->scene, lane, self->width, self->bounds);
  self->bounds_clock = clock;
}

/* Whether @n_before checkpoints and the next are within @reach of each other. */
static inline gboolean
can_snap (const WeftTrack *track, guint32 n_before, WeftTime reach)
{
  return n_before > 0 && n_before < weft_track_count_checkpoints (track->n_edges)
         && track->checkpoint_times[n_before] - track->checkpoint_times[n_before - 1] < reach;
}

/* Turns @count from checkpoints into edges, and returns the time that @sums are up to. */
static inline WeftTime
sum_before (const WeftTrack *track, WeftTime time, WeftTime reach, guint32 *count, WeftShares *sums)
{
  const WeftTime *stored;

  if (!can_snap (track, *count, reach))
    {
      *count = weft_track_sum_from_checkpoint (track, *count, time, sums);
      return time;
    }

  time = track->checkpoint_times[--*count];
  stored = track->checkpoint_sums + (gsize) *count * __builtin_popcount (track->categories);
  WEFT_FOREACH_CATEGORY (category, track->categories)
    sums->of[category] = *stored++;
  *count *= WEFT_TRACK_STRIDE;

  return time;
}

static gboolean
can_use_grid (const WeftMixture *self, const WeftTrack *track)
{
  return weft_grid_is_fine_enough (&track->grid, self->scene->viewport.length / self->width);
}

static inline void
add_pixel (WeftMixture *self,
           const WeftTrack *track,
           int x,
           const WeftShares sums[2],
           WeftTime length)
{
  float scale = length > 0 ? 1.0F / (float) length : 0;

  WEFT_FOREACH_CATEGORY (category, track->categories)
    self->shares[category][x] +=
        (float) (sums[1 - x % 2].of[category] - sums[x % 2].of[category]) * scale;
}

static void
add_by_grid (WeftMixture *self, WeftLaneId lane, const WeftTrack *track)
{
  guint32 *counts = self->edges_before;
  WeftShares sums[2];
  WeftTime begin;

  update_bounds (self, lane);
  begin = weft_track_sum_near (track, self->bounds[0], &counts[0], &sums[0]);

  for (int x = 0; x < self->width; x++)
    {
      WeftTime end =
          weft_track_sum_near (track, self->bounds[x + 1], &counts[x + 1], &sums[1 - x % 2]);

      add_pixel (self, track, x, sums, end - begin);
      begin = end;
    }
}

static void
add_by_sums (WeftMixture *self, WeftLaneId lane, const WeftTrack *track)
{
  guint32 *counts = self->edges_before;
  gsize n_categories = __builtin_popcount (track->categories);
  WeftTime reach = self->scene->viewport.length / self->width / SNAP;
  WeftShares sums[2];
  WeftTime begin;

  update_bounds (self, lane);
  weft_times_count_before_each (track->checkpoint_times,
                                weft_track_count_checkpoints (track->n_edges), self->bounds,
                                self->width + 1, counts);
  begin = sum_before (track, self->bounds[0], reach, &counts[0], &sums[0]);

  for (int x = 0; x < self->width; x++)
    {
      WeftTime end =
          sum_before (track, self->bounds[x + 1], reach, &counts[x + 1], &sums[1 - x % 2]);

      if (x + PIXELS_AHEAD <= self->width && counts[x + PIXELS_AHEAD] > 0)
        {
          gsize checkpoint = counts[x + PIXELS_AHEAD] - 1;
          gsize edge = checkpoint * WEFT_TRACK_STRIDE;

          __builtin_prefetch (track->checkpoint_sums + checkpoint * n_categories);
          if (!can_snap (track, checkpoint + 1, reach))
            {
              __builtin_prefetch (track->words + edge);
              __builtin_prefetch (track->times + edge);
              __builtin_prefetch (track->times + edge + WEFT_TRACK_STRIDE / 2);
            }
        }

      add_pixel (self, track, x, sums, end - begin);
      begin = end;
    }
}

void
weft_mixture_measure (WeftMixture *self, WeftLaneId lane, const WeftTrack *track)
{
  self->categories = 0;
  include_categories (self, track->categories);
  if (can_use_grid (self, track))
    add_by_grid (self, lane, track);
  else
    add_by_sums (self, lane, track);
}

static inline WeftCategory
get_category_before (const WeftTrack *track, guint32 edge)
{
  return edge == 0 ? WEFT_CATEGORY_NONE
                   : weft_name_id_get_category (weft_track_get_name (track, edge - 1));
}

/* Each change of category is a step down in one line and a step up in another. The steps of all
 * tracks are added up once, so a track costs its edges and nothing for each pixel. */
static void
add_by_walking (WeftMixture *self,
                WeftLaneId lane,
                const WeftTrack *track,
                guint32 first,
                WeftTime end)
{
  const WeftViewport *viewport = &self->scene->viewport;
  const WeftClock clock = *weft_scene_get_clock (self->scene, lane);
  const WeftTime origin = self->view.begin;
  const double offset = self->offset;
  const gint64 most = (gint64) self->width << FRACTION_BITS;
  const double scale = most / viewport->length;
  const WeftTime *times = track->times;
  const guint32 n_edges = track->n_edges;
  guint64 *current = self->steps[get_category_before (track, first)];

  current[0] += (guint64) 1 << COUNT_SHIFT;

  for (guint32 edge = first; edge < n_edges && times[edge] < end; edge++)
    {
      guint64 *next = self->steps[weft_name_id_get_category (weft_track_get_name (track, edge))];
      double exact = (weft_clock_to_drawn (&clock, times[edge]) - origin - offset) * scale;
      gint64 x = CLAMP ((gint64) exact, 0, most);
      guint64 step = (guint64) 1 << COUNT_SHIFT | (x & ((1 << FRACTION_BITS) - 1));

      current[x >> FRACTION_BITS] -= step;
      next[x >> FRACTION_BITS] += step;
      current = next;
    }
}

/* Adds up the steps of one category, and leaves none. */
static void
take_mean (WeftMixture *self, WeftCategory category)
{
  float *shares = self->shares[category];
  guint64 *steps = self->steps[category];
  const float scale = 1.0F / self->n_tracks;
  gint64 count = 0;

  for (int x = 0; x < self->width; x++)
    {
      gint64 late = (gint64) (steps[x] << (64 - COUNT_SHIFT)) >> (64 - COUNT_SHIFT);

      count += (gint64) (steps[x] - late) >> COUNT_SHIFT;
      shares[x] = (shares[x] + (float) (count * (1 << FRACTION_BITS) - late) / (1 << FRACTION_BITS))
                  * scale;
      steps[x] = 0;
    }
}

static void
add_by_edges (WeftMixture *self, WeftLaneId lane, const WeftTrack *track)
{
  WeftRange range = weft_scene_get_lane_range (self->scene, lane, self->view);
  guint32 n_checkpoints = weft_track_count_checkpoints (track->n_edges);
  guint32 n_before = weft_times_count_before (track->checkpoint_times, n_checkpoints, range.begin);
  guint32 beyond = n_before + self->width * WALKED_EDGES_PER_PIXEL / WEFT_TRACK_STRIDE;
  guint32 first = (MAX (n_before, 1) - 1) * WEFT_TRACK_STRIDE;

  if (beyond < n_checkpoints && track->checkpoint_times[beyond] < range.end
      && self->scene->viewport.length >= self->width)
    add_by_sums (self, lane, track);
  else
    add_by_walking (self, lane, track,
                    first
                        + weft_times_count_before (track->times + first,
                                                   MIN (WEFT_TRACK_STRIDE, track->n_edges - first),
                                                   range.begin),
                    range.end);
}

static void
add_track (WeftMixture *self, WeftLaneId lane, const WeftTrack *track)
{
  include_categories (self, track->categories);
  self->n_tracks++;

  if (can_use_grid (self, track))
    add_by_grid (self, lane, track);
  else
    add_by_edges (self, lane, track);
}

static inline void
prefetch (gconstpointer first, gsize size)
{
  for (gsize done = 0; done < MIN (size, MOST_PREFETCHED); done += CACHE_LINE)
    __builtin_prefetch ((const char *) first + done);
}

/* Lanes lie far apart, and each is a chain of four misses of the cache. @members are the next. */
static void
prefetch_lanes (const WeftMixture *self, const WeftLaneId *members)
{
  const WeftScene *scene = self->scene;
  const WeftTrack *track;

  if (members + 4 * LANES_AHEAD >= scene->rows->members + scene->rows->n_members)
    return;

  __builtin_prefetch (&weft_trace_get_lane (scene->trace, members[4 * LANES_AHEAD])->tracks);
  if ((track = weft_scene_get_track (scene, members[3 * LANES_AHEAD], 0)) != NULL)
    prefetch (track, sizeof *track);

  if ((track = weft_scene_get_track (scene, members[2 * LANES_AHEAD], 0)) != NULL)
    prefetch (track->checkpoint_times,
              weft_track_count_checkpoints (track->n_edges) * sizeof (WeftTime));

  if ((track = weft_scene_get_track (scene, members[LANES_AHEAD], 0)) != NULL
      && track->grid.step == 0)
    {
      WeftRange range = weft_scene_get_lane_range (scene, members[LANES_AHEAD], self->view);
      guint32 count = weft_track_count_checkpoints (track->n_edges);
      gsize first =
          MAX (weft_times_count_before (track->checkpoint_times, count, range.begin), 1) - 1;
      gsize end = MAX (weft_times_count_before (track->checkpoint_times, count, range.end), 1);

      prefetch (track->times + first * WEFT_TRACK_STRIDE,
                (end - first) * WEFT_TRACK_STRIDE * sizeof (WeftTime));
      prefetch (track->words + first * WEFT_TRACK_STRIDE,
                (end - first) * WEFT_TRACK_STRIDE * sizeof (guint32));
    }
}

/* A row with no spans of its own shows those of the lanes that are folded into it. */
static void
add_row (WeftMixture *self, WeftPlotCache *cache, const WeftRow *row, guint most_lanes)
{
  const WeftTrack *own = weft_plot_cache_get_track (cache, self->scene, row);
  guint32 stride = own == NULL ? 1 + (MAX (row->n_members, 1) - 1) / most_lanes : 0;

  if (own != NULL)
    {
      if (most_lanes == G_MAXUINT)
        prefetch_lanes (self, self->scene->rows->members + row->first_member);
      add_track (self, row->owner, own);
    }

  for (guint32 i = stride / 2;
       own == NULL && i < row->n_members && !g_cancellable_is_cancelled (self->cancellable);
       i += stride)
    {
      WeftLaneId lane = self->scene->rows->members[row->first_member + i];
      const WeftTrack *track = weft_scene_get_track (self->scene, lane, 0);

      if (most_lanes == G_MAXUINT)
        prefetch_lanes (self, self->scene->rows->members + row->first_member + i);
      if (track != NULL)
        add_track (self, lane, track);
    }
}

/* Of more than @most_lanes lanes, it takes an even sample. */
void
weft_mixture_measure_rows (WeftMixture *self,
                           WeftPlotCache *cache,
                           WeftRowRange rows,
                           guint most_lanes)
{
  const WeftRow *list = self->scene->rows->rows;
  guint32 n_rows = rows.end - rows.first;
  guint32 stride = 1 + (n_rows - 1) / most_lanes;

  self->categories = 0;
  self->n_tracks = 0;
  for (guint32 row = rows.first + stride / 2; row < rows.end; row += stride)
    {
      /* A sample has no use for a heading that only stands above its lanes. */
      while (list[row].kind < WEFT_ROW_LANE && list[row].n_members == 0 && row + 1 < rows.end)
        row++;
      add_row (self, cache, &list[row],
               most_lanes == G_MAXUINT ? most_lanes : MAX (most_lanes / n_rows, 1));
    }

  WEFT_FOREACH_CATEGORY (category, self->categories & ~(1 << WEFT_CATEGORY_NONE))
    take_mean (self, category);
}

/* The categories lie on each other from the bottom up, each as high as its share. */
static void
paint_stacked (const WeftMixture *self,
               WeftRaster *raster,
               int left,
               int top,
               int right,
               int bottom,
               WeftColour background)
{
  const WeftColour *colours = weft_scene_get_colours (self->scene);
  const int height = bottom - top;
  guint32 *column = weft_raster_get_line (raster, 0);

  for (int x = left; x < right; x++)
    {
      WeftColour partial = background; /* of the pixel that the categories so far end in */
      int filled = 0;                  /* in 256ths of a pixel */
      int y = bottom - 1;

      WEFT_FOREACH_CATEGORY (category, self->categories)
        {
          WeftColour colour = colours[category];
          int amount = category == WEFT_CATEGORY_NONE
                           ? 0
                           : (int) (self->shares[category][x] * (height * 256) + 0.5F);

          if (amount <= 0)
            continue;

          if (filled + amount >= 256)
            {
              WeftColour first = weft_colour_mix (colour, partial, filled);

              for (amount += filled; amount >= 256 && y >= top; amount -= 256, y--, first = colour)
                if (y >= raster->top && y < raster->height)
                  column[y * raster->stride + x] = first;
              filled = 0;
            }
          partial = filled == 0
                        ? colour
                        : weft_colour_mix (colour, partial, 256 * filled / (filled + amount));
          filled += amount;
        }

      if (y >= MAX (top, raster->top) && y < raster->height && filled > 0)
        column[y * raster->stride + x] = weft_colour_mix (background, partial, MIN (filled, 256));
    }
}

void
weft_mixture_blend (const WeftMixture *self,
                    int left,
                    int right,
                    WeftColour background,
                    WeftColour *pixels)
{
  const WeftColour *colours = weft_scene_get_colours (self->scene);
  const float *lines[WEFT_N_CATEGORIES];
  Floats differences[WEFT_N_CATEGORIES][3];
  Floats bases[3];
  guint n_lines = 0;

  for (int channel = 0; channel < 3; channel++)
    bases[channel] = (Floats){ 0 } + (float) (background >> 8 * channel & 0xff);

  WEFT_FOREACH_CATEGORY (category, self->categories & ~(1 << WEFT_CATEGORY_NONE))
    {
      for (int channel = 0; channel < 3; channel++)
        differences[n_lines][channel] =
            (float) (colours[category] >> 8 * channel & 0xff) - bases[channel];
      lines[n_lines++] = self->shares[category];
    }

  for (int x = left; x < right; x += N_AT_ONCE)
    {
      Floats blue = bases[0] + 0.5F, green = bases[1] + 0.5F, red = bases[2] + 0.5F;
      Integers blend;

      for (guint i = 0; i < n_lines; i++)
        {
          Floats shares;

          memcpy (&shares, lines[i] + x, sizeof shares);
          blue += shares * differences[i][0];
          green += shares * differences[i][1];
          red += shares * differences[i][2];
        }

      blend = (gint32) 0xff000000 | __builtin_convertvector(red, Integers) << 16
              | __builtin_convertvector(green, Integers) << 8
              | __builtin_convertvector(blue, Integers);
      if (G_LIKELY (x + N_AT_ONCE <= right))
        memcpy (pixels + x - left, &blend, sizeof blend);
      else
        memcpy (pixels + x - left, &blend, (right - x) * sizeof *pixels);
    }
}

/* Paints the pixels from @left to @right, over a row that has been filled with @background. */
void
weft_mixture_paint (const WeftMixture *self,
                    WeftRaster *raster,
                    int left,
                    int top,
                    int right,
                    int bottom,
                    WeftColour background)
{
  int first = MAX (top, raster->top);
  guint32 *line;

  if (first >= MIN (bottom, raster->height))
    return;

  if (bottom - top >= LEAST_STACKED_HEIGHT * raster->scale)
    {
      paint_stacked (self, raster, left, top, right, bottom, background);
      return;
    }

  line = weft_raster_get_line (raster, first);
  weft_mixture_blend (self, left, right, background, line + left);
  for (int y = first + 1; y < MIN (bottom, raster->height); y++)
    memcpy (weft_raster_get_line (raster, y) + left, line + left, (right - left) * sizeof *line);
}
