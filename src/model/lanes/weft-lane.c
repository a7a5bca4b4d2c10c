#include "config.h"

#include "model/lanes/weft-lane.h"

#include <math.h>

#define STRIDE 16

guint32
weft_lane_get_n_properties (const WeftLane *self, WeftEventProperties set)
{
  return set == 0
             ? 0
             : weft_column_get (&self->set_ends, set) - weft_column_get (&self->set_ends, set - 1);
}

WeftProperty
weft_lane_get_property (const WeftLane *self, WeftEventProperties set, guint32 position)
{
  gsize row = weft_column_get (&self->set_ends, set - 1) + position;

  return weft_property_number (weft_column_get (&self->keys, row),
                               weft_column_get (&self->types, row),
                               weft_column_get (&self->values, row));
}

/* The innermost span of the first track around @endpoint, such as its MPI_Send; or %WEFT_NONE. */
guint32
weft_lane_find_call (const WeftLane *self, guint32 endpoint)
{
  guint32 n_edges = weft_column_get (&self->endpoints.edges, endpoint);

  return n_edges == 0 ? WEFT_NONE : weft_track_find_innermost (&self->tracks[0], n_edges - 1);
}

/* What is drawn from a sample to the next: a value, or for a running total the rate per tick. */
double
weft_series_get_level (const WeftSeries *self, guint32 row)
{
  if (self->mode == WEFT_COUNTER_ABSOLUTE)
    return self->values[row];
  if (row + 1 == self->count || self->times[row + 1] == self->times[row])
    return NAN;
  if (self->mode == WEFT_COUNTER_TRAILING)
    return self->values[row + 1];

  return (self->values[row + 1] - self->values[row])
         / (double) (self->times[row + 1] - self->times[row]);
}

static inline void
widen (WeftExtremes *extremes, WeftExtremes other)
{
  extremes->least = MIN (extremes->least, other.least);
  extremes->greatest = MAX (extremes->greatest, other.greatest);
}

/* Over a run of samples if @level is %NULL, or else of that level's entries. */
static void
widen_over (const WeftSeries *self,
            const WeftExtremes *level,
            gsize first,
            gsize end,
            WeftExtremes *extremes)
{
  for (gsize i = first; i < end; i++)
    {
      float value;

      if (level != NULL)
        widen (extremes, level[i]);
      else if (isfinite (value = weft_series_get_level (self, i)))
        widen (extremes, (WeftExtremes){ value, value });
    }
}

gsize
weft_series_get_n_extremes (const WeftSeries *self)
{
  gsize count = 0;

  for (gsize length = self->count / STRIDE; length > 0; length /= STRIDE)
    count += length;

  return count;
}

void
weft_series_summarize (WeftSeries *self, WeftArena *arena)
{
  WeftExtremes *next = weft_arena_array (arena, WeftExtremes, weft_series_get_n_extremes (self));
  const WeftExtremes *below = NULL;

  self->extremes = next;

  for (gsize length = self->count / STRIDE; length > 0; length /= STRIDE)
    {
      for (gsize i = 0; i < length; i++)
        {
          next[i] = (WeftExtremes){ INFINITY, -INFINITY };
          widen_over (self, below, i * STRIDE, (i + 1) * STRIDE, &next[i]);
        }
      below = next;
      next += length;
    }
}

/* Of the levels of the samples in [@first, @end). With none, the least is above the greatest. */
WeftExtremes
weft_series_get_extremes (const WeftSeries *self, guint32 first, guint32 end)
{
  WeftExtremes extremes = { INFINITY, -INFINITY };
  const WeftExtremes *level = NULL;
  gsize length = self->count;

  while (end / STRIDE > (first + STRIDE - 1) / STRIDE)
    {
      guint32 first_whole = (first + STRIDE - 1) / STRIDE;

      widen_over (self, level, first, (gsize) first_whole * STRIDE, &extremes);
      widen_over (self, level, (gsize) end / STRIDE * STRIDE, end, &extremes);
      level = level == NULL ? self->extremes : level + length;
      length /= STRIDE;
      first = first_whole;
      end /= STRIDE;
    }
  widen_over (self, level, first, end, &extremes);

  return extremes;
}
