/* What the pointer and the keys do in a lane canvas. */

#include "config.h"

#include "app/lanes/weft-lane-canvas-private.h"

#include "paint/lanes/weft-pick.h"

#define FIT_MARGIN 0.08
#define DIVIDER_REACH 4
#define LEAST_LABELS_WIDTH 60

/* An event that takes no time is shown with this part of the visible range around it. */
#define POINT_ZOOM 16

typedef enum
{
  AREA_NONE,
  AREA_LABELS,
  AREA_OVERVIEW,
  AREA_RULER,
  AREA_PLOT
} Area;

static Area
find_area (WeftLaneCanvas *self, double x, double y)
{
  if (!_weft_lane_canvas_is_ready (self) || y >= WEFT_PLOT_TOP + self->scene.viewport.height)
    return AREA_NONE;
  if (x < self->labels_width)
    return y >= WEFT_PLOT_TOP ? AREA_LABELS : AREA_NONE;

  return y < WEFT_OVERVIEW_HEIGHT ? AREA_OVERVIEW : y < WEFT_PLOT_TOP ? AREA_RULER : AREA_PLOT;
}

/* Over the labels it is the rows that grow. */
static void
zoom (WeftCanvas *canvas, double factor, double x, double y)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (canvas);
  WeftViewport *viewport = &self->scene.viewport;
  Area area = find_area (self, x, y);

  if (!_weft_lane_canvas_is_ready (self))
    return;

  if (area == AREA_LABELS)
    _weft_lane_canvas_set_row_height (self, viewport->row_height * factor, y - WEFT_PLOT_TOP);
  else
    weft_viewport_zoom (viewport, factor,
                        area == AREA_PLOT || area == AREA_RULER ? x - self->labels_width
                                                                : viewport->width / 2,
                        weft_scene_get_extent (&self->scene));
  _weft_lane_canvas_moved (self);
}

static void
pan (WeftCanvas *canvas, double dx, double dy)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (canvas);

  if (!_weft_lane_canvas_is_ready (self))
    return;

  self->scene.viewport.begin = weft_viewport_get_time (&self->scene.viewport, dx);
  self->scene.viewport.scroll += dy;
  _weft_lane_canvas_moved (self);
}

/* With all rows in sight, the wheel has nothing to do but to move along them. */
static void
scroll (WeftCanvas *canvas, double dx, double dy)
{
  GtkAdjustment *adjustment = WEFT_LANE_CANVAS (canvas)->adjustment;
  gboolean can_scroll =
      gtk_adjustment_get_upper (adjustment) > gtk_adjustment_get_page_size (adjustment);

  pan (canvas, can_scroll ? dx : dx + dy, dy);
}

static WeftRef
pick_label (WeftLaneCanvas *self, double y)
{
  guint32 index = weft_scene_find_row (&self->scene, y - WEFT_PLOT_TOP);
  const WeftRow *row = index != WEFT_NONE ? &self->scene.rows->rows[index] : NULL;

  if (row == NULL)
    return (WeftRef){ 0 };
  if (row->kind < WEFT_ROW_LANE || row->kind == WEFT_ROW_COUNTER)
    return weft_scene_pick_in_row (&self->scene, index, 0);

  return (WeftRef){ .kind = WEFT_REF_LANE, .owner = row->owner };
}

static WeftRef
pick (WeftCanvas *canvas, double x, double y)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (canvas);

  switch (find_area (self, x, y))
    {
    case AREA_LABELS:
      return pick_label (self, y);
    case AREA_RULER:
      return weft_scene_pick_marker (&self->scene, x - self->labels_width);
    case AREA_PLOT:
      return weft_scene_pick (&self->scene,
                              weft_lane_canvas_is_current (self)
                                  ? &weft_frame_renderer_get_frame (self->plot_renderer)->plot
                                  : NULL,
                              x - self->labels_width, y - WEFT_PLOT_TOP);
    default:
      return (WeftRef){ 0 };
    }
}

static void
scroll_to_row (WeftLaneCanvas *self, WeftRef ref)
{
  WeftScene *scene = &self->scene;
  guint32 row;
  double top, bottom;

  if (weft_ref_is_event (ref) && scene->rows->row_of_lane[ref.owner] == WEFT_NONE)
    {
      weft_arrangement_set_flag (&self->arrangement, ref.owner, WEFT_LANE_HIDDEN, FALSE);
      _weft_lane_canvas_rearrange (self);
    }

  row = weft_scene_find_row_of (scene, ref);
  if (row == WEFT_NONE || row < scene->rows->n_pinned)
    return;

  top = weft_scene_get_row_top (scene, row) - weft_scene_get_pinned_height (scene);
  bottom = weft_scene_get_row_top (scene, row)
           + scene->rows->rows[row].height * scene->viewport.row_height - scene->viewport.height;
  scene->viewport.scroll += top < 0 ? top : MAX (bottom, 0);
}

/* Of a link, only the selected end has to be in sight. */
static void
scroll_to (WeftCanvas *canvas, WeftRef ref)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (canvas);
  WeftViewport *viewport = &self->scene.viewport;
  WeftRange range;

  if (!_weft_lane_canvas_is_ready (self))
    return;

  range = weft_scene_get_range (&self->scene, ref);
  if (ref.kind == WEFT_REF_ENDPOINT && self->scene.chart == NULL)
    range.begin = range.end =
        weft_trace_get_endpoint_time (self->scene.trace, (WeftEndpointRef){ ref.owner, ref.index });

  if (weft_viewport_get_x (viewport, range.end) < 0
      || weft_viewport_get_x (viewport, range.begin) > viewport->width)
    viewport->begin = range.begin
                      - (long double) MAX ((viewport->length - (range.end - range.begin)) / 2,
                                           viewport->length * FIT_MARGIN);

  scroll_to_row (self, ref);
  _weft_lane_canvas_moved (self);
}

static void
fit (WeftCanvas *canvas, WeftRef ref)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (canvas);
  WeftScene *scene = &self->scene;
  WeftRange range;

  if (!_weft_lane_canvas_is_ready (self))
    return;

  range = weft_scene_get_range (scene, ref);
  if (scene->chart != NULL)
    {
      range = (WeftRange){ range.begin - 4 * WEFT_STEP_WIDTH, range.end + 4 * WEFT_STEP_WIDTH };
    }
  else if (range.begin == range.end)
    {
      WeftTime around = MAX (scene->viewport.length / POINT_ZOOM / 2, 4);

      range = (WeftRange){ range.begin - around, range.end + around };
    }

  weft_viewport_show (&scene->viewport, range, FIT_MARGIN);
  scroll_to_row (self, ref);
  _weft_lane_canvas_moved (self);
}

static void
fit_range (WeftCanvas *canvas, WeftRange times)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (canvas);

  if (!_weft_lane_canvas_is_ready (self))
    return;

  weft_viewport_show (
      &self->scene.viewport,
      self->scene.chart != NULL ? weft_step_chart_from_times (self->scene.chart, times) : times, 0);
  _weft_lane_canvas_moved (self);
}

/* The nearest row above or below that has something at the middle of @ref. */
static WeftRef
find_in_other_row (WeftLaneCanvas *self, WeftRef ref, int direction)
{
  const WeftScene *scene = &self->scene;
  WeftRange range = weft_scene_get_range (scene, ref);
  double left = MAX (weft_viewport_get_x (&scene->viewport, range.begin), 0);
  double right = MIN (weft_viewport_get_x (&scene->viewport, range.end), scene->viewport.width);
  guint32 row = weft_scene_find_row_of (scene, ref);

  for (row = row == WEFT_NONE ? 0 : row + direction; row < scene->rows->count; row += direction)
    {
      const WeftRow *own = &scene->rows->rows[row];
      WeftRef found =
          ref.kind != WEFT_REF_LANE    ? weft_scene_pick_in_row (scene, row, (left + right) / 2)
          : own->kind == WEFT_ROW_LANE ? (WeftRef){ .kind = WEFT_REF_LANE, .owner = own->owner }
                                       : ref;

      if (own->kind >= WEFT_ROW_LANE && found.kind != WEFT_REF_NONE && !weft_ref_equal (found, ref))
        return found;
    }

  return (WeftRef){ 0 };
}

static WeftRef
find_next_step (WeftLaneCanvas *self, WeftRef ref, gboolean forwards)
{
  guint32 first, end;
  gboolean is_operation = weft_trace_find_own_endpoints (self->scene.trace, ref, &first, &end);
  guint32 row = forwards ? end : first - !is_operation;

  if (row >= weft_trace_get_lane (self->scene.trace, ref.owner)->endpoints.count)
    return (WeftRef){ 0 };

  return (WeftRef){ is_operation ? WEFT_REF_COMPUTATION : WEFT_REF_ENDPOINT, ref.owner, 0, row };
}

/* From a lane, Right goes to its events. With nothing selected, any key starts at the top. */
static WeftRef
find_neighbour (WeftCanvas *canvas, WeftRef ref, WeftDirection direction)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (canvas);
  gboolean forwards = direction == WEFT_DIRECTION_RIGHT || direction == WEFT_DIRECTION_DOWN;

  if (!_weft_lane_canvas_is_ready (self))
    return (WeftRef){ 0 };
  if (ref.kind == WEFT_REF_MARKER && direction <= WEFT_DIRECTION_RIGHT)
    return weft_trace_find_neighbour (self->scene.trace, ref, forwards);
  if (direction >= WEFT_DIRECTION_UP || weft_scene_find_row_of (&self->scene, ref) == WEFT_NONE)
    return find_in_other_row (self, ref, direction == WEFT_DIRECTION_UP ? -1 : 1);
  if (ref.kind == WEFT_REF_LANE)
    return weft_scene_pick_in_row (&self->scene, weft_scene_find_row_of (&self->scene, ref),
                                   self->scene.viewport.width / 2);

  return self->scene.chart != NULL ? find_next_step (self, ref, forwards)
                                   : weft_trace_find_neighbour (self->scene.trace, ref, forwards);
}

static WeftRef
follow_link (WeftCanvas *canvas, WeftRef ref, gboolean forwards)
{
  return weft_trace_follow_link (WEFT_LANE_CANVAS (canvas)->scene.trace, ref, forwards);
}

static GBytes *
save_view (WeftCanvas *canvas)
{
  return g_bytes_new (&WEFT_LANE_CANVAS (canvas)->scene.viewport, sizeof (WeftViewport));
}

static void
restore_view (WeftCanvas *canvas, GBytes *view)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (canvas);
  const WeftViewport *saved = g_bytes_get_data (view, NULL);
  WeftViewport *viewport = &self->scene.viewport;

  if (!_weft_lane_canvas_is_ready (self) || saved->length == 0 || saved->row_height == 0)
    return;

  viewport->begin = saved->begin;
  viewport->length = saved->length;
  viewport->scroll = saved->scroll * viewport->row_height / saved->row_height;
  _weft_lane_canvas_moved (self);
}

static void
centre_on_overview (WeftLaneCanvas *self, double x)
{
  WeftViewport whole = self->scene.viewport;

  weft_viewport_show_all (&whole, weft_scene_get_extent (&self->scene));
  self->scene.viewport.begin = weft_viewport_get_time (&whole, x - self->labels_width)
                               - (long double) self->scene.viewport.length / 2;
  _weft_lane_canvas_moved (self);
}

static gboolean
click (WeftCanvas *canvas, double x, double y, guint button)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (canvas);
  Area area = find_area (self, x, y);
  guint32 index = area == AREA_LABELS || area == AREA_PLOT
                      ? weft_scene_find_row (&self->scene, y - WEFT_PLOT_TOP)
                      : WEFT_NONE;
  const WeftRow *row = index != WEFT_NONE ? &self->scene.rows->rows[index] : NULL;

  if (button == GDK_BUTTON_SECONDARY && row != NULL && row->kind >= WEFT_ROW_LANE)
    {
      _weft_lane_canvas_show_menu (self, row->owner, x, y);
    }
  else if (button == GDK_BUTTON_PRIMARY && area == AREA_OVERVIEW)
    {
      weft_canvas_remember (canvas);
      centre_on_overview (self, x);
    }
  else if (button == GDK_BUTTON_PRIMARY && row != NULL && row->expander != WEFT_EXPANDER_NONE
           && (row->kind == WEFT_ROW_CLUSTER
               || (area == AREA_LABELS
                   && x < WEFT_EXPANDER_WIDTH + row->indent * WEFT_LABEL_INDENT)))
    {
      _weft_lane_canvas_toggle_row (self, index);
    }
  else
    {
      return FALSE;
    }

  return TRUE;
}

static void
measure (WeftLaneCanvas *self, const WeftDrag *drag)
{
  const WeftScene *scene = &self->scene;
  WeftTime extent = weft_scene_get_extent (scene);
  WeftTime from = llroundl (
      weft_viewport_get_time (&scene->viewport, MIN (drag->start_x, drag->x) - self->labels_width));
  WeftTime to = llroundl (
      weft_viewport_get_time (&scene->viewport, MAX (drag->start_x, drag->x) - self->labels_width));
  WeftRange range = { CLAMP (from, 0, extent), CLAMP (to, 0, extent) };

  self->measured_steps = range;
  if (scene->chart != NULL)
    range = weft_step_chart_to_times (scene->chart, range);
  self->measured_times = range;
  weft_session_set_measured_range (weft_canvas_get_session (WEFT_CANVAS (self)), &range);
}

static gboolean
drag (WeftCanvas *canvas, const WeftDrag *own)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (canvas);
  Area area = find_area (self, own->start_x, own->start_y);

  if (own->is_first)
    self->is_moving_divider =
        area != AREA_NONE && fabs (own->start_x - self->labels_width) <= DIVIDER_REACH;
  if (own->is_first && area == AREA_OVERVIEW)
    weft_canvas_remember (canvas);

  if (self->is_moving_divider)
    {
      self->wanted_labels_width = MAX (own->x, LEAST_LABELS_WIDTH);
      gtk_widget_queue_allocate (GTK_WIDGET (self));
    }
  else if (area == AREA_OVERVIEW)
    {
      centre_on_overview (self, own->x);
    }
  else if (area == AREA_RULER || (area == AREA_PLOT && (own->modifiers & GDK_SHIFT_MASK)))
    {
      measure (self, own);
    }
  else
    {
      return FALSE;
    }

  return TRUE;
}

void
_weft_lane_canvas_class_add_navigation (WeftCanvasClass *klass)
{
  klass->zoom = zoom;
  klass->pan = pan;
  klass->scroll = scroll;
  klass->pick = pick;
  klass->fit = fit;
  klass->fit_range = fit_range;
  klass->scroll_to = scroll_to;
  klass->find_neighbour = find_neighbour;
  klass->follow_link = follow_link;
  klass->save_view = save_view;
  klass->restore_view = restore_view;
  klass->click = click;
  klass->drag = drag;
}
