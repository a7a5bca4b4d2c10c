/* Hit tests: from a place in the plot to the thing that is drawn there. */

#include "config.h"

#include "paint/lanes/weft-pick.h"

#include "model/weft-navigate.h"
#include "paint/lanes/weft-arrows.h"

/* How near the pointer has to be, in pixels. */
#define ARROW_REACH 3.5
#define POINT_REACH 5

static const WeftRef nothing = { 0 };

/* The row of @times that is drawn nearest to @x, if it is within @reach; else %WEFT_NONE. */
static guint32
find_nearest (const WeftScene *self,
              WeftLaneId lane,
              const WeftTime *times,
              guint32 count,
              double x,
              double reach)
{
  guint32 after =
      weft_times_count_before (times, count, weft_scene_get_position (self, lane, x) + 1);
  guint32 nearest = WEFT_NONE;

  for (guint32 row = MAX (after, 1) - 1; row <= after && row < count; row++)
    {
      double distance = fabs (weft_scene_get_x (self, lane, times[row]) - x);

      if (distance <= reach)
        {
          reach = distance;
          nearest = row;
        }
    }

  return nearest;
}

static WeftRef
pick_arrow (const WeftScene *self, const WeftPlot *plot, double x, double y)
{
  const WeftArrow *nearest = NULL;
  double reach = ARROW_REACH;
  WeftEndpointRef other;

  for (guint i = 0; plot != NULL && i < plot->arrows->len; i++)
    {
      const WeftArrow *arrow = &g_array_index (plot->arrows, WeftArrow, i);
      gboolean is_collective =
          weft_trace_find_collective (self->trace, arrow->endpoint) != WEFT_NONE;

      /* A collective's thread yields to a message that runs along it. */
      double distance = weft_arrow_get_distance (arrow, x, y) + (is_collective ? 1 : 0);

      if (distance < reach)
        {
          reach = distance;
          nearest = arrow;
        }
    }
  if (nearest == NULL)
    return nothing;

  other = weft_trace_get_partner (self->trace, nearest->endpoint);

  return weft_endpoint_to_ref (other.lane != WEFT_NONE
                                       && hypot ((double) nearest->x1 - x, (double) nearest->y1 - y)
                                              < POINT_REACH
                                   ? other
                                   : nearest->endpoint);
}

static gboolean
passes_filter (const WeftScene *self, WeftRef call)
{
  return weft_criteria_accepts_call (weft_scene_get_filter (self),
                                     weft_trace_get_name (self->trace, call), call);
}

static WeftRef
pick_instant (const WeftScene *self, const WeftRow *row, double x)
{
  for (guint32 i = 0; i < row->n_members; i++)
    {
      WeftLaneId lane = self->rows->members[row->first_member + i];
      const WeftInstants *instants = &weft_trace_get_lane (self->trace, lane)->instants;
      guint32 problem =
          find_nearest (self, lane, instants->problem_times, instants->n_problems, x, POINT_REACH);
      guint32 nearest = problem != WEFT_NONE ? instants->problems[problem]
                                             : find_nearest (self, lane, instants->times,
                                                             instants->count, x, POINT_REACH);

      if (nearest != WEFT_NONE
          && passes_filter (self, (WeftRef){ WEFT_REF_INSTANT, lane, 0, nearest }))
        return (WeftRef){ WEFT_REF_INSTANT, lane, 0, nearest };
    }

  return nothing;
}

/* Beside a span, within reach of its edge, is as good as on it. */
static WeftRef
pick_span (const WeftScene *self, WeftLaneId lane, guint32 series, guint level, double x)
{
  const WeftTrack *track = weft_scene_get_track (self, lane, series);
  guint32 n_edges = track == NULL
                        ? 0
                        : weft_times_count_before (track->times, track->n_edges,
                                                   weft_scene_get_position (self, lane, x) + 1);
  guint32 near = track == NULL
                     ? WEFT_NONE
                     : find_nearest (self, lane, track->times, track->n_edges, x, POINT_REACH);
  const guint32 edges[] = { n_edges - 1, near, near - 1 };

  for (gsize i = 0; track != NULL && i < G_N_ELEMENTS (edges); i++)
    {
      guint32 span = edges[i] >= track->n_edges ? WEFT_NONE
                     : level == 0               ? weft_track_find_innermost (track, edges[i])
                                  : weft_track_find_open_span (track, edges[i], level);

      if (span != WEFT_NONE && passes_filter (self, (WeftRef){ WEFT_REF_SPAN, lane, series, span }))
        return (WeftRef){ WEFT_REF_SPAN, lane, series, span };
    }

  return nothing;
}

static WeftRef
pick_step (const WeftScene *self, WeftLaneId lane, double x)
{
  guint32 count = weft_trace_get_lane (self->trace, lane)->endpoints.count;
  const WeftTime *positions = weft_scene_get_endpoint_positions (self, lane);
  double radius = weft_scene_get_dot_radius (self);
  guint32 row = find_nearest (self, lane, positions, count, x,
                              radius > 0 ? radius + 1
                                         : MAX (self->viewport.width / self->viewport.length, 1));
  gboolean is_operation = row != WEFT_NONE;

  row = weft_times_count_before (positions, count,
                                 is_operation ? positions[row]
                                              : weft_scene_get_position (self, lane, x) + 1);
  if (row >= count || !weft_step_chart_shows (self->chart, (WeftEndpointRef){ lane, row }))
    return nothing;

  return (WeftRef){ is_operation ? WEFT_REF_ENDPOINT : WEFT_REF_COMPUTATION, lane, 0, row };
}

/* What fills @row at @x: a span, a counter's sample, an operation; failing that, an instant. */
WeftRef
weft_scene_pick_in_row (const WeftScene *self, guint32 row, double x)
{
  const WeftRow *own = &self->rows->rows[row];
  WeftRef found;

  if (own->kind < WEFT_ROW_LANE)
    return own->kind == WEFT_ROW_GROUP
               ? (WeftRef){ .kind = WEFT_REF_LANE_GROUP, .index = own->owner }
               : nothing;
  if (self->chart != NULL)
    return pick_step (self, own->owner, x);

  if (own->kind == WEFT_ROW_COUNTER)
    {
      const WeftSeries *series =
          &weft_trace_get_lane (self->trace, own->owner)->series[own->series];
      guint32 n_before = weft_times_count_before (
          series->times, series->count, weft_scene_get_position (self, own->owner, x) + 1);
      guint32 shown = series->mode == WEFT_COUNTER_TRAILING ? MIN (n_before, series->count - 1)
                                                            : MAX (n_before, 1) - 1;

      return (WeftRef){ WEFT_REF_SAMPLE, own->owner, own->series, shown };
    }

  found = pick_span (self, own->owner, own->series, own->level, x);
  if (found.kind == WEFT_REF_NONE)
    found = pick_instant (self, own, x);
  for (guint32 i = 1; found.kind == WEFT_REF_NONE && i < own->n_members; i++)
    found = pick_span (self, self->rows->members[own->first_member + i], 0, 0, x);

  return found;
}

WeftRef
weft_scene_pick_marker (const WeftScene *self, double x)
{
  guint count = 0;
  const WeftMarker *markers =
      self->chart == NULL ? weft_trace_get_markers (self->trace, &count) : NULL;
  double reach = POINT_REACH;
  WeftRef nearest = nothing;

  for (guint i = 0; i < count; i++)
    {
      double distance = fabs (weft_scene_get_x (self, markers[i].lane, markers[i].range.begin) - x);

      if (distance < reach)
        {
          reach = distance;
          nearest = (WeftRef){ .kind = WEFT_REF_MARKER, .index = i };
        }
    }

  return nearest;
}

/* Ordinary instants sit in the upper half of a row that has spans. */
static gboolean
prefers (const WeftScene *self, WeftRef instant, guint32 row, double y)
{
  return instant.kind != WEFT_REF_NONE
         && (y < weft_scene_get_row_middle (self, row)
             || weft_trace_get_lane (self->trace, instant.owner)->n_tracks == 0
             || weft_name_id_get_category (weft_trace_get_name (self->trace, instant))
                    == WEFT_CATEGORY_PROBLEM);
}

/**
 * weft_scene_pick:
 * @plot: (nullable): what painting this scene gave
 *
 * Returns: the topmost thing at a place, small things before large ones
 */
WeftRef
weft_scene_pick (const WeftScene *self, const WeftPlot *plot, double x, double y)
{
  guint32 row = weft_scene_find_row (self, y);
  WeftRef arrow = pick_arrow (self, plot, x, y);
  WeftRef under = row == WEFT_NONE ? nothing : weft_scene_pick_in_row (self, row, x);

  if (row != WEFT_NONE && self->chart == NULL)
    {
      WeftRef instant = pick_instant (self, &self->rows->rows[row], x);

      if (prefers (self, instant, row, y))
        return instant;
    }

  if (under.kind == WEFT_REF_ENDPOINT
      && fabs (y - weft_scene_get_row_middle (self, row)) <= weft_scene_get_dot_radius (self))
    return under;
  if (arrow.kind != WEFT_REF_NONE)
    return arrow;

  return under.kind != WEFT_REF_NONE ? under : weft_scene_pick_marker (self, x);
}

/* The row that shows @ref best, or %WEFT_NONE. */
guint32
weft_scene_find_row_of (const WeftScene *self, WeftRef ref)
{
  guint32 row = WEFT_NONE;

  if (!weft_ref_is_event (ref) && ref.kind != WEFT_REF_LANE)
    return WEFT_NONE;

  if (ref.kind == WEFT_REF_SAMPLE)
    {
      row = weft_row_list_find (self->rows, WEFT_ROW_COUNTER, ref.owner, ref.series, 0);
    }
  else if (ref.kind == WEFT_REF_SPAN)
    {
      guint32 depth = weft_track_get_depth (
          &weft_trace_get_lane (self->trace, ref.owner)->tracks[ref.series], ref.index);

      row = depth <= WEFT_MAX_LEVELS
                ? weft_row_list_find (self->rows, WEFT_ROW_LEVEL, ref.owner, ref.series, depth)
                : WEFT_NONE;
      if (row == WEFT_NONE)
        row = weft_row_list_find (self->rows, WEFT_ROW_TRACK, ref.owner, ref.series, 0);
    }

  return row != WEFT_NONE ? row : self->rows->row_of_lane[ref.owner];
}
