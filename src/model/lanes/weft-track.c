#include "config.h"

#include "model/lanes/weft-track.h"

#define STRIDE WEFT_TRACK_STRIDE

static inline int
step_at (const WeftTrack *self, guint32 edge)
{
  return weft_track_enters (self, edge) ? 1 : -1;
}

static inline WeftCategory
category_at (const WeftTrack *self, guint32 edge)
{
  return weft_name_id_get_category (weft_track_get_name (self, edge));
}

gsize
weft_track_get_n_least_depths (const WeftTrack *self)
{
  gsize length = weft_track_count_checkpoints (self->n_edges);
  gsize count = length;

  while (length > 1)
    {
      length = (length + STRIDE - 1) / STRIDE;
      count += length;
    }

  return count;
}

static void
summarize_depths (WeftTrack *self, WeftArena *arena)
{
  guint32 n_checkpoints = weft_track_count_checkpoints (self->n_edges);
  g_auto (WeftVector) scratch = { 0 };
  guint32 *before =
      weft_vector_array (&scratch, guint32, n_checkpoints + weft_track_get_n_least_depths (self));
  guint32 *least = before + n_checkpoints;
  guint32 categories = 0;
  guint32 deepest = 0;
  guint32 depth = 0;
  gsize level = 0;
  gsize length = n_checkpoints;

  for (guint32 k = 0; k < n_checkpoints; k++)
    {
      guint32 end = MIN ((k + 1) * STRIDE, self->n_edges);
      guint32 lowest = G_MAXUINT32;

      before[k] = depth;
      for (guint32 edge = k * STRIDE; edge < end; edge++)
        {
          depth += step_at (self, edge);
          lowest = MIN (lowest, depth);
          deepest = MAX (deepest, depth);
          categories |= 1 << category_at (self, edge);
        }
      least[k] = lowest;
    }

  while (length - level > 1)
    {
      gsize level_end = length;

      for (; level < level_end; length++)
        {
          gsize end = MIN (level + STRIDE, level_end);

          for (least[length] = G_MAXUINT32; level < end; level++)
            least[length] = MIN (least[length], least[level]);
        }
    }

  self->max_depth = deepest;
  self->categories = categories & ~(1 << WEFT_CATEGORY_NONE);
  self->checkpoint_depths =
      weft_column_pack (arena, before, sizeof *before, sizeof *before, n_checkpoints);
  self->least_depths = weft_column_pack (arena, least, sizeof *least, sizeof *least, length);
}

static void
summarize_times (WeftTrack *self, WeftArena *arena)
{
  guint32 n_checkpoints = weft_track_count_checkpoints (self->n_edges);
  WeftTime *times = weft_arena_array (arena, WeftTime, n_checkpoints);
  WeftTime *sums = weft_arena_array (arena, WeftTime,
                                     (gsize) n_checkpoints * __builtin_popcount (self->categories));
  WeftShares shares = { { 0 } };

  self->checkpoint_times = times;
  self->checkpoint_sums = sums;

  for (guint32 k = 0; k < n_checkpoints; k++)
    {
      guint32 end = MIN ((k + 1) * STRIDE, self->n_edges - 1);

      times[k] = self->times[k * STRIDE];
      WEFT_FOREACH_CATEGORY (category, self->categories)
        *sums++ = shares.of[category];
      for (guint32 edge = k * STRIDE; edge < end; edge++)
        shares.of[category_at (self, edge)] += self->times[edge + 1] - self->times[edge];
    }
}

static void
summarize_cells (WeftTrack *self, WeftArena *arena)
{
  WeftTime *sums;

  self->grid = weft_grid_make (self->times, self->n_edges, arena);
  if (self->grid.step == 0)
    return;

  self->grid_sums = sums = weft_arena_array (
      arena, WeftTime, (WEFT_GRID_CELLS + 1) * __builtin_popcount (self->categories));
  for (guint32 cell = 0; cell <= WEFT_GRID_CELLS; cell++)
    {
      WeftShares shares;

      weft_track_sum_from_checkpoint (self, weft_track_count_checkpoints (self->grid.counts[cell]),
                                      weft_grid_get_start (&self->grid, cell), &shares);
      WEFT_FOREACH_CATEGORY (category, self->categories)
        *sums++ = shares.of[category];
    }
}

/* Fills in everything else, given the edges. */
void
weft_track_summarize (WeftTrack *self, WeftArena *arena)
{
  summarize_depths (self, arena);
  summarize_times (self, arena);
  summarize_cells (self, arena);
}

/* How many spans are open after @edge. For an edge that enters a span, its depth from 1. */
guint32
weft_track_get_depth (const WeftTrack *self, guint32 edge)
{
  guint32 depth = weft_column_get (&self->checkpoint_depths, edge / STRIDE);

  for (guint32 i = edge / STRIDE * STRIDE; i <= edge; i++)
    depth += step_at (self, i);

  return depth;
}

/* The nearest entry of a level of least_depths, from @start on in @direction, that is below @depth.
 * The recursion is as deep as there are levels. */
static gint64
find_shallow_entry (const WeftTrack *self,
                    gsize level,
                    gint64 length,
                    gint64 start,
                    int direction,
                    guint32 depth)
{
  gint64 i = start;

  while (i >= 0 && i < length && weft_column_get (&self->least_depths, level + i) >= depth)
    {
      gint64 group = i / STRIDE;

      i += direction;
      if (i >= 0 && i < length && i / STRIDE != group)
        {
          group = find_shallow_entry (self, level + length, (length + STRIDE - 1) / STRIDE,
                                      group + direction, direction, depth);
          if (group < 0)
            return -1;
          i = direction > 0 ? group * STRIDE : MIN (group * STRIDE + STRIDE, length) - 1;
        }
    }

  return i < length ? i : -1;
}

/* The nearest edge, from @edge on in @direction, that leaves fewer than @depth spans open; or -1.
 */
static gint64
find_shallow_edge (const WeftTrack *self, gint64 edge, int direction, guint32 depth)
{
  for (;;)
    {
      gint64 stride = edge / STRIDE;
      gint64 last =
          direction > 0 ? MIN (stride * STRIDE + STRIDE, self->n_edges) - 1 : stride * STRIDE;
      guint32 open = weft_track_get_depth (self, edge);

      for (; open >= depth && edge != last; edge += direction)
        open += direction > 0 ? step_at (self, edge + 1) : -step_at (self, edge);
      if (open < depth)
        return edge;

      stride = find_shallow_entry (self, 0, weft_track_count_checkpoints (self->n_edges),
                                   stride + direction, direction, depth);
      if (stride < 0)
        return -1;
      edge = stride * STRIDE + (direction > 0 ? 0 : STRIDE - 1);
    }
}

/* The edge that leaves @span. */
guint32
weft_track_find_end (const WeftTrack *self, guint32 span)
{
  if (!weft_track_enters (self, span + 1))
    return span + 1;

  return find_shallow_edge (self, span, 1, weft_track_get_depth (self, span));
}

/* The span at @depth, from 1, that is open after @edge; or %WEFT_NONE. */
guint32
weft_track_find_open_span (const WeftTrack *self, guint32 edge, guint32 depth)
{
  gint64 before = depth == 0 ? edge : find_shallow_edge (self, edge, -1, depth);

  return before == edge ? WEFT_NONE : before + 1;
}

/* The innermost span that is open after @edge, or %WEFT_NONE. */
guint32
weft_track_find_innermost (const WeftTrack *self, guint32 edge)
{
  if (weft_track_enters (self, edge))
    return edge;

  return weft_track_find_open_span (self, edge, weft_track_get_depth (self, edge));
}

guint32
weft_track_find_parent (const WeftTrack *self, guint32 span)
{
  return span == 0 ? WEFT_NONE : weft_track_find_innermost (self, span - 1);
}

/* The innermost span that is open at @time, or %WEFT_NONE. */
guint32
weft_track_find_at (const WeftTrack *self, WeftTime time)
{
  guint32 n_edges = weft_times_count_before (self->times, self->n_edges, time + 1);

  return n_edges == 0 ? WEFT_NONE : weft_track_find_innermost (self, n_edges - 1);
}

/**
 * weft_track_sum_from_checkpoint:
 * @n_checkpoints_before: how many checkpoints are earlier than @time
 * @shares: (out caller-allocates): only the track's own categories are written
 *
 * Sums the time before @time by the category of the innermost span.
 *
 * Returns: how many edges are earlier than @time
 */
guint32
weft_track_sum_from_checkpoint (const WeftTrack *self,
                                guint32 n_checkpoints_before,
                                WeftTime time,
                                WeftShares *shares)
{
  const WeftTime *sums;
  guint32 edge;

  shares->of[WEFT_CATEGORY_NONE] = 0;
  if (n_checkpoints_before == 0)
    {
      WEFT_FOREACH_CATEGORY (category, self->categories)
        shares->of[category] = 0;
      return 0;
    }

  sums = self->checkpoint_sums
         + (gsize) (n_checkpoints_before - 1) * __builtin_popcount (self->categories);
  WEFT_FOREACH_CATEGORY (category, self->categories)
    shares->of[category] = *sums++;

  for (edge = (n_checkpoints_before - 1) * STRIDE;
       edge + 1 < self->n_edges && self->times[edge + 1] < time; edge++)
    shares->of[category_at (self, edge)] += self->times[edge + 1] - self->times[edge];
  shares->of[category_at (self, edge)] += time - self->times[edge];

  return edge + 1;
}

/**
 * weft_track_sum_near:
 * @self: a track that has a grid
 * @n_edges: (out): how many edges are earlier than the result
 * @shares: (out caller-allocates): only the track's own categories are written
 *
 * Sums the time before the start of the cell of @time, if that is busy. Elsewhere single spans can
 * be seen, so it sums up to @time itself.
 *
 * Returns: the time that it summed up to
 */
WeftTime
weft_track_sum_near (const WeftTrack *self, WeftTime time, guint32 *n_edges, WeftShares *shares)
{
  const WeftGrid *grid = &self->grid;
  guint32 cell = weft_grid_find_cell (grid, time);
  gboolean is_inside = time > grid->origin && cell < WEFT_GRID_CELLS;
  const WeftTime *sums = self->grid_sums + (gsize) cell * __builtin_popcount (self->categories);

  if (is_inside && grid->counts[cell + 1] - grid->counts[cell] < 2)
    {
      guint32 before = weft_grid_count_before (grid, self->times, self->n_edges, time);

      *n_edges = weft_track_sum_from_checkpoint (self, weft_track_count_checkpoints (before), time,
                                                 shares);
      return time;
    }

  *n_edges = grid->counts[cell];
  WEFT_FOREACH_CATEGORY (category, self->categories)
    shares->of[category] = *sums++;

  return is_inside ? weft_grid_get_start (grid, cell) : time;
}

/**
 * weft_track_sum_before:
 * @shares: (out caller-allocates)
 */
void
weft_track_sum_before (const WeftTrack *self, WeftTime time, WeftShares *shares)
{
  guint32 n_before = weft_times_count_before (self->checkpoint_times,
                                              weft_track_count_checkpoints (self->n_edges), time);

  *shares = (WeftShares){ { 0 } };
  weft_track_sum_from_checkpoint (self, n_before, time, shares);
  shares->of[WEFT_CATEGORY_NONE] = 0;
}

/* The time in @span that is in none of the spans inside it. */
WeftTime
weft_track_get_self_time (const WeftTrack *self, guint32 span)
{
  WeftTime total = self->times[span + 1] - self->times[span];

  for (guint32 edge = span + 1; weft_track_enters (self, edge); edge++)
    {
      edge = weft_track_find_end (self, edge);
      total += self->times[edge + 1] - self->times[edge];
    }

  return total;
}
