#include "config.h"

#include "paint/lanes/weft-mixture.h"

/* With more edges in a pixel than this, the track's sums are quicker than a walk. */
#define WALKED_EDGES_PER_PIXEL 8

/* A lower row has no room to stack the categories, and blends their colours instead. */
#define LEAST_STACKED_HEIGHT 7

#define PIXELS_AHEAD 8
#define CHUNK 256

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
    g_free (self->shares[i]);
  g_free (self->edges_before);
  g_free (self->bounds);
}

void
weft_mixture_begin (WeftMixture *self)
{
  self->categories = 0;
  self->n_tracks = 0;
}

/* Time between spans gets a line too, so that the loops need no test for it. */
static void
include_categories (WeftMixture *self, guint16 categories)
{
  WEFT_FOREACH_CATEGORY (category, (categories | 1 << WEFT_CATEGORY_NONE) & ~self->categories)
    {
      if (self->shares[category] == NULL)
        self->shares[category] = g_new (float, self->width + 2);
      memset (self->shares[category], 0, (self->width + 2) * sizeof (float));
    }
  self->categories |= categories | 1 << WEFT_CATEGORY_NONE;
}

static void
update_bounds (WeftMixture *self, WeftLaneId lane)
{
  const WeftClock *clock = weft_scene_get_clock (self->scene, lane);

  if (clock != self->bounds_clock)
    weft_scene_get_bounds (self->scene, lane, self->width, self->bounds);
  self->bounds_clock = clock;
}

/* Adds each pixel's shares to @shares, or if @as_steps their differences from pixel to pixel. */
static inline void
add_by_sums (WeftMixture *self, WeftLaneId lane, const WeftTrack *track, gboolean as_steps)
{
  guint32 *counts = self->edges_before;
  gsize n_categories = __builtin_popcount (track->categories);
  WeftShares sums[2];

  update_bounds (self, lane);
  weft_times_count_before_each (track->checkpoint_times, weft_track_get_n_checkpoints (track),
                                self->bounds, self->width + 1, counts);
  counts[0] = weft_track_sum_from_checkpoint (track, counts[0], self->bounds[0], &sums[0]);

  for (int x = 0; x < self->width; x++)
    {
      const WeftShares *before = &sums[x % 2];
      WeftShares *after = &sums[1 - x % 2];
      WeftTime length = self->bounds[x + 1] - self->bounds[x];
      float scale = length > 0 ? 1.0F / (float) length : 0;

      if (x + PIXELS_AHEAD <= self->width && counts[x + PIXELS_AHEAD] > 0)
        {
          gsize checkpoint = counts[x + PIXELS_AHEAD] - 1;

          __builtin_prefetch (track->checkpoint_sums + checkpoint * n_categories);
          __builtin_prefetch (track->words + checkpoint * WEFT_TRACK_STRIDE);
          __builtin_prefetch (track->times + checkpoint * WEFT_TRACK_STRIDE);
          __builtin_prefetch (track->times + checkpoint * WEFT_TRACK_STRIDE
                              + WEFT_TRACK_STRIDE / 2);
        }

      counts[x + 1] =
          weft_track_sum_from_checkpoint (track, counts[x + 1], self->bounds[x + 1], after);
      WEFT_FOREACH_CATEGORY (category, track->categories)
        {
          float share = (float) (after->of[category] - before->of[category]) * scale;

          self->shares[category][x] += share;
          if (as_steps)
            self->shares[category][x + 1] -= share;
        }
    }
}

void
weft_mixture_measure (WeftMixture *self, WeftLaneId lane, const WeftTrack *track)
{
  weft_mixture_begin (self);
  include_categories (self, track->categories);
  add_by_sums (self, lane, track, FALSE);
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
                guint32 end)
{
  const WeftViewport *viewport = &self->scene->viewport;
  const WeftClock clock = *weft_scene_get_clock (self->scene, lane);
  const WeftTime origin = self->view.begin;
  const double offset = self->offset;
  const double scale = self->width / viewport->length;
  WeftCategory current = get_category_before (track, first);

  self->shares[current][0] += 1;

  for (guint32 edge = first; edge < end; edge++)
    {
      WeftCategory next = weft_name_id_get_category (weft_track_get_name (track, edge));
      float x, past;
      int pixel;

      if (next == current)
        continue;

      x = (weft_clock_to_drawn (&clock, track->times[edge]) - origin - offset) * scale;
      x = CLAMP (x, 0, self->width);
      pixel = x;
      past = x - pixel;
      self->shares[current][pixel] -= 1 - past;
      self->shares[current][pixel + 1] -= past;
      self->shares[next][pixel] += 1 - past;
      self->shares[next][pixel + 1] += past;
      current = next;
    }
}

void
weft_mixture_add (WeftMixture *self, WeftLaneId lane, const WeftTrack *track)
{
  WeftRange range = weft_scene_get_lane_range (self->scene, lane, self->view);
  guint32 first = weft_times_count_before (track->times, track->n_edges, range.begin);
  guint32 count = weft_times_count_before (track->times + first, track->n_edges - first, range.end);

  include_categories (self, track->categories);
  self->n_tracks++;

  if (count > (guint32) self->width * WALKED_EDGES_PER_PIXEL
      && self->scene->viewport.length >= self->width)
    add_by_sums (self, lane, track, TRUE);
  else
    add_by_walking (self, lane, track, first, first + count);
}

void
weft_mixture_end (WeftMixture *self)
{
  WEFT_FOREACH_CATEGORY (category, self->categories & ~(1 << WEFT_CATEGORY_NONE))
    {
      float *shares = self->shares[category];
      float scale = 1.0F / self->n_tracks;
      float sum = 0;

      for (int x = 0; x < self->width; x++)
        {
          sum += shares[x];
          shares[x] = sum * scale;
        }
    }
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

/* A category at a time, so that the compiler can do several pixels at once. */
void
weft_mixture_blend (const WeftMixture *self,
                    int left,
                    int right,
                    WeftColour background,
                    WeftColour *pixels)
{
  const WeftColour *colours = weft_scene_get_colours (self->scene);

  for (int first = left; first < right; first += CHUNK)
    {
      int count = MIN (right - first, CHUNK);
      float channels[3][CHUNK];

      for (int channel = 0; channel < 3; channel++)
        {
          float base = background >> 8 * channel & 0xff;

          for (int x = 0; x < count; x++)
            channels[channel][x] = base + 0.5F;

          WEFT_FOREACH_CATEGORY (category, self->categories & ~(1 << WEFT_CATEGORY_NONE))
            {
              const float *shares = self->shares[category] + first;
              float difference = (colours[category] >> 8 * channel & 0xff) - base;

              for (int x = 0; x < count; x++)
                channels[channel][x] += shares[x] * difference;
            }
        }

      for (int x = 0; x < count; x++)
        pixels[first - left + x] = 0xff000000 | (int) channels[2][x] << 16
                                   | (int) channels[1][x] << 8 | (int) channels[0][x];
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
