#include "config.h"

#include "model/lanes/weft-grid.h"

/* With fewer, the column is not much larger than its grid. */
#define LEAST_TIMES (12 * WEFT_GRID_CELLS)

/* A short column gets none. */
WeftGrid
weft_grid_make (const WeftTime *times, guint32 count, WeftArena *arena)
{
  g_autofree WeftTime *starts = NULL;
  WeftGrid self = { 0 };
  guint32 *counts;

  if (count < LEAST_TIMES)
    return self;

  self.origin = times[0];
  self.step = (times[count - 1] - times[0]) / WEFT_GRID_CELLS + 1;
  self.counts = counts = weft_arena_array (arena, guint32, WEFT_GRID_CELLS + 1);

  starts = g_new (WeftTime, WEFT_GRID_CELLS + 1);
  for (guint32 cell = 0; cell <= WEFT_GRID_CELLS; cell++)
    starts[cell] = weft_grid_get_start (&self, cell);
  weft_times_count_before_each (times, count, starts, WEFT_GRID_CELLS + 1, counts);

  return self;
}

/* weft_times_count_before(), which looks at the times of one cell at most. */
guint32
weft_grid_count_before (const WeftGrid *self, const WeftTime *times, guint32 count, WeftTime time)
{
  guint32 cell, first;

  if (self->step == 0)
    return weft_times_count_before (times, count, time);

  cell = weft_grid_find_cell (self, time);
  first = self->counts[cell];
  if (time <= self->origin || cell == WEFT_GRID_CELLS)
    return first;

  return first + weft_times_count_before (times + first, self->counts[cell + 1] - first, time);
}

/**
 * weft_grid_estimate_counts:
 * @bounds: (array length=n_bounds): never decreasing
 * @counts: (out caller-allocates) (array length=n_bounds)
 *
 * weft_times_count_before_each(), as if the times of each cell were spread evenly over it.
 */
void
weft_grid_estimate_counts (const WeftGrid *self,
                           const WeftTime *bounds,
                           guint n_bounds,
                           guint32 *counts)
{
  for (guint i = 0; i < n_bounds; i++)
    {
      guint32 cell = weft_grid_find_cell (self, bounds[i]);
      WeftTime into = bounds[i] - weft_grid_get_start (self, cell);

      counts[i] = self->counts[cell];
      if (into > 0 && cell < WEFT_GRID_CELLS)
        counts[i] +=
            (guint32) ((double) (self->counts[cell + 1] - self->counts[cell]) * into / self->step);
    }
}
