#pragma once

#include "model/lanes/weft-column.h"

G_BEGIN_DECLS

/* Four for each pixel of a wide screen. */
#define WEFT_GRID_CELLS 16384
#define WEFT_GRID_CELLS_PER_PIXEL 4

/**
 * WeftGrid:
 * @step: the width of a cell, or 0 if there is no grid
 * @counts: (array): how many times are before each cell, and before the end of the last
 *
 * Equal cells over a long column of sorted times. A picture of the whole run reads these, which lie
 * together, and not a page of the column for each pixel. So it costs the same at any size, also
 * from a disk.
 */
typedef struct
{
  WeftTime origin;
  WeftTime step;
  const guint32 *counts;
} WeftGrid;

WeftGrid weft_grid_make (const WeftTime *times, guint32 count, WeftArena *arena);
guint32
weft_grid_count_before (const WeftGrid *self, const WeftTime *times, guint32 count, WeftTime time);
void weft_grid_estimate_counts (const WeftGrid *self,
                                const WeftTime *bounds,
                                guint n_bounds,
                                guint32 *counts);

static inline gboolean
weft_grid_is_fine_enough (const WeftGrid *self, double pixel)
{
  return self->step > 0 && (double) self->step * WEFT_GRID_CELLS_PER_PIXEL <= pixel;
}

/* 0 before the first cell, and %WEFT_GRID_CELLS after the last. */
static inline guint32
weft_grid_find_cell (const WeftGrid *self, WeftTime time)
{
  return time <= self->origin ? 0 : MIN ((time - self->origin) / self->step, WEFT_GRID_CELLS);
}

static inline WeftTime
weft_grid_get_start (const WeftGrid *self, guint32 cell)
{
  return self->origin + cell * self->step;
}

G_END_DECLS
