/* What the pointer and the keys do in a graph, beyond moving the view. */

#include "config.h"

#include "app/graph/weft-graph-canvas-private.h"

#include <math.h>

#include "paint/graph/weft-graph-navigate.h"

#define REACH 4

static WeftGraphHit
hit_test (WeftGraphCanvas *self, double x, double y)
{
  const WeftGraphScene *scene = weft_graph_browser_get_scene (self->browser);
  const WeftGraphViewport *viewport = &self->viewport;

  if (scene == NULL || y > viewport->height || weft_graph_map_contains (&self->map, x, y))
    return (WeftGraphHit){ { WEFT_ITEM_NONE, 0 }, WEFT_NONE, WEFT_NONE };

  return weft_graph_hit_test (scene, viewport->x + x / viewport->scale,
                              viewport->y + y / viewport->scale, REACH / viewport->scale);
}

static WeftRef
to_ref (WeftGraphCanvas *self, WeftGraphItem item)
{
  return weft_graph_item_to_ref (weft_graph_browser_get_scene (self->browser), item);
}

static WeftRef
pick (WeftCanvas *canvas, double x, double y)
{
  WeftGraphCanvas *self = WEFT_GRAPH_CANVAS (canvas);
  WeftGraphHit hit = hit_test (self, x, y);

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), hit.far_box != WEFT_NONE ? "pointer" : NULL);

  return to_ref (self, hit.item);
}

static void
steer (WeftGraphCanvas *self, double x, double y)
{
  const WeftGraphScene *scene = weft_graph_browser_get_scene (self->browser);

  if (scene != NULL)
    weft_graph_map_steer (&self->map, &self->viewport, scene->layout->bounds, x, y);
  self->is_untouched = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
click (WeftCanvas *canvas, double x, double y, guint button)
{
  WeftGraphCanvas *self = WEFT_GRAPH_CANVAS (canvas);
  const WeftGraphScene *scene = weft_graph_browser_get_scene (self->browser);
  WeftGraphHit hit = hit_test (self, x, y);

  if (button == GDK_BUTTON_SECONDARY)
    {
      if (hit.item.kind != WEFT_ITEM_NONE)
        weft_session_select (weft_canvas_get_session (canvas), to_ref (self, hit.item));
      g_signal_emit_by_name (self, "menu", x, y);
    }
  else if (weft_graph_map_contains (&self->map, x, y))
    {
      weft_canvas_remember (canvas);
      steer (self, x, y);
    }
  else if (hit.far_box != WEFT_NONE)
    {
      weft_canvas_remember (canvas);
      weft_session_select (weft_canvas_get_session (canvas),
                           to_ref (self, weft_graph_item_for_box (scene, hit.far_box)));
      _weft_graph_canvas_show (self, scene->layout->boxes[hit.far_box]);
    }
  else
    return FALSE;

  return TRUE;
}

/* A drag moves a box only once it is selected, so that a dense graph can still be panned. */
static guint32
find_draggable_box (WeftGraphCanvas *self, double x, double y)
{
  WeftGraphHit hit = hit_test (self, x, y);
  WeftRef selection = weft_session_get_selection (weft_canvas_get_session (WEFT_CANVAS (self)));

  if (hit.box == WEFT_NONE || weft_graph_browser_is_busy (self->browser))
    return WEFT_NONE;

  return weft_ref_equal (to_ref (self, hit.item), selection) ? hit.box : WEFT_NONE;
}

static gboolean
begin_drag (WeftGraphCanvas *self, double x, double y)
{
  guint32 box = find_draggable_box (self, x, y);

  self->is_steering = weft_graph_map_contains (&self->map, x, y);
  if (self->is_steering)
    weft_canvas_remember (WEFT_CANVAS (self));

  if (box != WEFT_NONE)
    {
      const WeftLayout *layout = weft_graph_browser_get_scene (self->browser)->layout;

      _weft_graph_canvas_stop_moving (self);
      self->origins = g_memdup2 (layout->boxes, layout->n_boxes * sizeof *layout->boxes);
      self->progress = 0;
      self->dragged_box = box;
      self->is_untouched = FALSE;
    }

  return self->is_steering || box != WEFT_NONE;
}

static gboolean
drag (WeftCanvas *canvas, const WeftDrag *state)
{
  WeftGraphCanvas *self = WEFT_GRAPH_CANVAS (canvas);

  if (state->is_first && !begin_drag (self, state->start_x, state->start_y))
    return FALSE;

  if (self->is_steering)
    steer (self, state->x, state->y);
  else if (self->dragged_box != WEFT_NONE)
    {
      WeftLayoutRect home =
          weft_graph_browser_get_scene (self->browser)->layout->boxes[self->dragged_box];
      WeftSceneNudge nudge = { self->dragged_box,
                               round ((state->x - state->start_x) / self->viewport.scale),
                               round ((state->y - state->start_y) / self->viewport.scale) };

      self->origins[nudge.box].x = home.x + nudge.dx;
      self->origins[nudge.box].y = home.y + nudge.dy;
      if (state->is_last)
        weft_graph_browser_nudge (self->browser, nudge);
    }

  return TRUE;
}

static WeftRef
find_neighbour (WeftCanvas *canvas, WeftRef ref, WeftDirection direction)
{
  WeftGraphCanvas *self = WEFT_GRAPH_CANVAS (canvas);
  const WeftGraphScene *scene = weft_graph_browser_get_scene (self->browser);
  WeftGraphItem item;

  if (scene == NULL)
    return (WeftRef){ 0 };

  item = weft_graph_item_from_ref (scene, ref);
  return to_ref (self, item.kind == WEFT_ITEM_NONE
                           ? weft_graph_find_central (scene, &self->viewport)
                           : weft_graph_find_neighbour (scene, item, direction));
}

static WeftRef
follow_link (WeftCanvas *canvas, WeftRef ref, gboolean forwards)
{
  WeftGraphCanvas *self = WEFT_GRAPH_CANVAS (canvas);
  const WeftGraphScene *scene = weft_graph_browser_get_scene (self->browser);

  if (scene == NULL)
    return (WeftRef){ 0 };

  return to_ref (self,
                 weft_graph_follow_edge (scene, weft_graph_item_from_ref (scene, ref), forwards));
}

void
_weft_graph_canvas_install_input (WeftCanvasClass *klass)
{
  klass->pick = pick;
  klass->click = click;
  klass->drag = drag;
  klass->find_neighbour = find_neighbour;
  klass->follow_link = follow_link;
}
