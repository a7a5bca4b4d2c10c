#include "config.h"

#include "paint/lanes/weft-scene.h"

#include "model/weft-navigate.h"

void
weft_scene_copy (const WeftScene *self, WeftScene *copy)
{
  *copy = *self;
  g_object_ref (copy->trace);
  if (copy->rows != NULL)
    weft_row_list_ref (copy->rows);
  if (copy->chart != NULL)
    weft_step_chart_ref (copy->chart);
  if (copy->tint != NULL)
    weft_tint_ref (copy->tint);
  if (copy->cone != NULL)
    weft_cone_ref (copy->cone);
  copy->overlay = weft_overlay_copy (&self->overlay);
}

void
weft_scene_clear (WeftScene *self)
{
  g_clear_object (&self->trace);
  g_clear_pointer (&self->rows, weft_row_list_unref);
  g_clear_pointer (&self->chart, weft_step_chart_unref);
  g_clear_pointer (&self->tint, weft_tint_unref);
  g_clear_pointer (&self->cone, weft_cone_unref);
  weft_overlay_clear (&self->overlay);
}

gboolean
weft_scene_equal (const WeftScene *a, const WeftScene *b)
{
  const WeftViewport *first = &a->viewport;
  const WeftViewport *second = &b->viewport;

  return a->trace == b->trace && a->rows == b->rows && a->chart == b->chart && a->cone == b->cone
         && a->tint == b->tint && weft_overlay_equal (&a->overlay, &b->overlay)
         && a->palette == b->palette && a->hides_links == b->hides_links
         && first->begin == second->begin && first->length == second->length
         && first->width == second->width && first->height == second->height
         && first->scroll == second->scroll && first->row_height == second->row_height;
}

/* Where the axis ends. It begins at 0. */
WeftTime
weft_scene_get_extent (const WeftScene *self)
{
  return self->chart != NULL ? weft_step_chart_get_extent (self->chart)
                             : weft_trace_get_duration (self->trace);
}

const WeftClock *
weft_scene_get_clock (const WeftScene *self, WeftLaneId lane)
{
  static const WeftTime zero = 0;
  static const WeftClock identity = { 1, &zero, &zero };

  return self->chart != NULL ? &identity : weft_trace_get_clock (self->trace, lane);
}

/**
 * weft_scene_get_track:
 *
 * Returns: (transfer none) (nullable)
 */
const WeftTrack *
weft_scene_get_track (const WeftScene *self, WeftLaneId lane, guint32 track)
{
  const WeftLane *events = weft_trace_get_lane (self->trace, lane);
  const WeftTrack *tracks = self->tint != NULL ? self->tint->lanes[lane].tracks : events->tracks;

  if (self->chart != NULL)
    return weft_step_chart_get_track (self->chart, lane);

  return track < events->n_tracks && tracks != NULL ? &tracks[track] : NULL;
}

/**
 * weft_scene_get_row_track:
 *
 * Returns: (transfer none) (nullable): the track that @row shows, or shows one level of
 */
const WeftTrack *
weft_scene_get_row_track (const WeftScene *self, const WeftRow *row)
{
  return row->kind < WEFT_ROW_LANE || row->kind == WEFT_ROW_COUNTER
             ? NULL
             : weft_scene_get_track (self, row->owner, row->series);
}

/* The edges of a track of @lane that are in @view. */
WeftRowRange
weft_scene_find_edges (const WeftScene *self,
                       WeftLaneId lane,
                       const WeftTrack *track,
                       WeftRange view)
{
  WeftRange range = weft_scene_get_lane_range (self, lane, view);

  return (WeftRowRange){
    weft_grid_count_before (&track->grid, track->times, track->n_edges, range.begin),
    weft_grid_count_before (&track->grid, track->times, track->n_edges, range.end)
  };
}

const WeftInstants *
weft_scene_get_instants (const WeftScene *self, WeftLaneId lane)
{
  return self->tint != NULL ? &self->tint->lanes[lane].instants
                            : &weft_trace_get_lane (self->trace, lane)->instants;
}

/* The positions of the endpoints that a filter leaves, for counting them. */
const WeftTime *
weft_scene_get_shown_endpoints (const WeftScene *self, WeftLaneId lane, guint32 *count)
{
  if (self->chart != NULL)
    return weft_step_chart_get_linked_positions (self->chart, lane, count);

  *count = self->tint != NULL ? self->tint->lanes[lane].n_endpoints
                              : weft_trace_get_lane (self->trace, lane)->endpoints.count;

  return self->tint != NULL ? self->tint->lanes[lane].endpoint_times
                            : weft_scene_get_endpoint_positions (self, lane);
}

/**
 * weft_scene_get_grid:
 * @positions: any of the columns that the scene shows of @lane
 *
 * Returns: (transfer none): their grid, which may have no cells
 */
const WeftGrid *
weft_scene_get_grid (const WeftScene *self, WeftLaneId lane, const WeftTime *positions)
{
  static const WeftGrid none;
  const WeftEndpoints *endpoints = &weft_trace_get_lane (self->trace, lane)->endpoints;

  return positions == endpoints->times ? &endpoints->grid : &none;
}

/**
 * weft_scene_count_in_cells:
 * @bounds: (array): from weft_scene_get_bounds()
 * @counts: (out caller-allocates) (array): how many of @positions are left of each of @n_cells
 *   cells, and of the right edge. Where they are dense, it is right to a quarter of a cell
 */
void
weft_scene_count_in_cells (const WeftScene *self,
                           WeftLaneId lane,
                           const WeftTime *positions,
                           guint32 count,
                           const WeftTime *bounds,
                           guint n_cells,
                           guint32 *counts)
{
  const WeftGrid *grid = weft_scene_get_grid (self, lane, positions);

  if (weft_grid_is_fine_enough (grid, self->viewport.length / n_cells))
    weft_grid_estimate_counts (grid, bounds, n_cells + 1, counts);
  else
    weft_times_count_before_each (positions, count, bounds, n_cells + 1, counts);
}

/* %NULL if there is none. */
const WeftCriteria *
weft_scene_get_filter (const WeftScene *self)
{
  if (self->chart != NULL)
    return weft_step_chart_get_filter (self->chart);

  return self->tint != NULL ? self->tint->subject.filter : NULL;
}

const WeftTime *
weft_scene_get_endpoint_positions (const WeftScene *self, WeftLaneId lane)
{
  return self->chart != NULL ? weft_step_chart_get_positions (self->chart, lane)
                             : weft_trace_get_lane (self->trace, lane)->endpoints.times;
}

/* The positions of @lane that are in @view, from the first to just after the last. */
WeftRange
weft_scene_get_lane_range (const WeftScene *self, WeftLaneId lane, WeftRange view)
{
  const WeftClock *clock = weft_scene_get_clock (self, lane);

  return (WeftRange){ weft_clock_to_recorded (clock, view.begin),
                      weft_clock_to_recorded (clock, view.end) + 1 };
}

/* What @ref covers on the viewport's axis. */
WeftRange
weft_scene_get_range (const WeftScene *self, WeftRef ref)
{
  return self->chart != NULL ? weft_step_chart_get_range (self->chart, ref)
                             : weft_trace_get_range (self->trace, ref);
}

double
weft_scene_get_x (const WeftScene *self, WeftLaneId lane, WeftTime position)
{
  return weft_viewport_get_x (&self->viewport,
                              weft_clock_to_drawn (weft_scene_get_clock (self, lane), position));
}

WeftTime
weft_scene_get_position (const WeftScene *self, WeftLaneId lane, double x)
{
  return weft_clock_to_recorded (weft_scene_get_clock (self, lane),
                                 floorl (weft_viewport_get_time (&self->viewport, x)));
}

/**
 * weft_scene_get_bounds:
 * @bounds: (out caller-allocates): @n_cells + 1 positions
 *
 * Cuts the width into equal cells. A cell holds the ticks that begin in it, which may be none.
 */
void
weft_scene_get_bounds (const WeftScene *self, WeftLaneId lane, guint n_cells, WeftTime *bounds)
{
  const WeftClock *clock = weft_scene_get_clock (self, lane);
  WeftTime origin = floorl (self->viewport.begin);
  double offset = self->viewport.begin - origin;
  double cell = self->viewport.length / n_cells;

  for (guint i = 0; i <= n_cells; i++)
    {
      double exact = offset + i * cell;
      WeftTime whole = exact;

      bounds[i] = weft_clock_to_recorded (clock, origin + whole + (whole < exact));
    }
}

/* Whether the colours stand for the values of a counter. */
gboolean
weft_scene_is_heat (const WeftScene *self)
{
  return self->tint != NULL && self->tint->is_heat;
}

/* By category. On a chart of steps, the categories stand for the colours of its legend. */
const WeftColour *
weft_scene_get_colours (const WeftScene *self)
{
  if (weft_scene_is_heat (self))
    return weft_tint_get_colours (self->tint, self->palette);

  return self->chart != NULL ? weft_step_chart_get_colours (self->chart, self->palette)
                             : self->palette->categories;
}

double
weft_scene_get_row_top (const WeftScene *self, guint32 row)
{
  return self->rows->rows[row].top * self->viewport.row_height
         - (row < self->rows->n_pinned ? 0 : self->viewport.scroll);
}

double
weft_scene_get_row_middle (const WeftScene *self, guint32 row)
{
  return weft_scene_get_row_top (self, row)
         + self->rows->rows[row].height * self->viewport.row_height / 2;
}

double
weft_scene_get_pinned_height (const WeftScene *self)
{
  return MIN (self->rows->pinned_height * self->viewport.row_height, self->viewport.height);
}

void
weft_scene_get_visible_rows (const WeftScene *self, WeftRowRange ranges[2])
{
  const WeftViewport *viewport = &self->viewport;
  const WeftRowList *rows = self->rows;
  guint32 first = weft_row_list_find_at (
      rows, (viewport->scroll + weft_scene_get_pinned_height (self)) / viewport->row_height);
  guint32 last =
      weft_row_list_find_at (rows, (viewport->scroll + viewport->height) / viewport->row_height);

  ranges[0] = (WeftRowRange){ MAX (first, rows->n_pinned),
                              MAX (MIN (last + 1, rows->count), rows->n_pinned) };
  ranges[1] = (WeftRowRange){
    0,
    MIN (weft_row_list_find_at (rows, viewport->height / viewport->row_height) + 1, rows->n_pinned)
  };
}

/* The row at @y, or %WEFT_NONE. */
guint32
weft_scene_find_row (const WeftScene *self, double y)
{
  double scroll = y < weft_scene_get_pinned_height (self) ? 0 : self->viewport.scroll;
  guint32 row = weft_row_list_find_at (self->rows, (y + scroll) / self->viewport.row_height);

  return y >= 0 && row < self->rows->count ? row : WEFT_NONE;
}

/* By its middle, which is where arrows meet it. */
gboolean
weft_scene_is_row_visible (const WeftScene *self, guint32 row)
{
  double middle = row == WEFT_NONE ? -1 : weft_scene_get_row_middle (self, row);

  return middle >= (row < self->rows->n_pinned ? 0 : weft_scene_get_pinned_height (self))
         && middle <= self->viewport.height;
}

/* Of an operation on a chart of steps, or 0 where there is no room for dots. */
double
weft_scene_get_dot_radius (const WeftScene *self)
{
  double step = WEFT_STEP_WIDTH * self->viewport.width / self->viewport.length;
  double radius = MIN (MIN (step * 0.4, self->viewport.row_height * 0.42), 12);

  return self->chart != NULL && radius >= 4.5 ? radius : 0;
}
