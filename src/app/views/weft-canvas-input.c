/* The pointer and the keys of every canvas. */

#include "config.h"

#include "app/views/weft-canvas-private.h"

#include <math.h>

#define ZOOM_STEP 1.4
#define KEY_PAN 0.1 /* of the width */
#define WHEEL_PIXELS 48
#define DRAG_THRESHOLD 4

#define MOUSE_BACK 8
#define MOUSE_FORWARD 9

static WeftRef
get_selection (WeftCanvas *self)
{
  return weft_session_get_selection (weft_canvas_get_session (self));
}

static void
zoom_at_pointer (WeftCanvas *self, double factor)
{
  const WeftCanvasPrivate *priv = _weft_canvas_get_private (self);

  if (priv->has_pointer)
    weft_canvas_zoom (self, factor, priv->pointer_x, priv->pointer_y);
  else
    weft_canvas_zoom (self, factor, gtk_widget_get_width (GTK_WIDGET (self)) / 2.0,
                      gtk_widget_get_height (GTK_WIDGET (self)) / 2.0);
}

static void
on_motion (WeftCanvas *self, double x, double y)
{
  WeftCanvasPrivate *priv = _weft_canvas_get_private (self);

  /* GTK repeats the last position after each frame. */
  if (priv->has_pointer && x == priv->pointer_x && y == priv->pointer_y)
    return;

  priv->has_pointer = TRUE;
  priv->pointer_x = x;
  priv->pointer_y = y;
  if (!priv->is_dragging)
    _weft_canvas_set_hover (self, WEFT_CANVAS_GET_CLASS (self)->pick (self, x, y));
}

static void
on_leave (WeftCanvas *self)
{
  _weft_canvas_get_private (self)->has_pointer = FALSE;
  _weft_canvas_set_hover (self, (WeftRef){ 0 });
}

static gboolean
on_scroll (WeftCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  double pixels =
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_PIXELS : 1;
  WeftCanvasClass *klass = WEFT_CANVAS_GET_CLASS (self);

  if (modifiers & GDK_CONTROL_MASK)
    {
      zoom_at_pointer (self, pow (ZOOM_STEP, -dy * pixels / WHEEL_PIXELS));
    }
  else if (modifiers & GDK_SHIFT_MASK)
    {
      weft_canvas_pan (self, (dx + dy) * pixels, 0);
    }
  else
    {
      _weft_canvas_begin_move (self);
      (klass->scroll != NULL ? klass->scroll : klass->pan) (self, dx * pixels, dy * pixels);
    }

  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (WeftCanvas *self)
{
  _weft_canvas_get_private (self)->pinch_scale = 1;
}

static void
on_pinch (WeftCanvas *self, double scale, GtkGesture *gesture)
{
  WeftCanvasPrivate *priv = _weft_canvas_get_private (self);
  double x, y;

  if (scale > 0 && gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    {
      weft_canvas_zoom (self, scale / priv->pinch_scale, x, y);
      priv->pinch_scale = scale;
    }
}

static gboolean
offer_click (WeftCanvas *self, double x, double y, guint button)
{
  return WEFT_CANVAS_GET_CLASS (self)->click != NULL
         && WEFT_CANVAS_GET_CLASS (self)->click (self, x, y, button);
}

static void
on_pressed (WeftCanvas *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  _weft_canvas_get_private (self)->is_double_click = n_presses == 2;

  if (button == MOUSE_BACK || button == MOUSE_FORWARD)
    _weft_canvas_travel (self, button == MOUSE_FORWARD);
  else if (button != GDK_BUTTON_PRIMARY)
    offer_click (self, x, y, button);
}

static void
click (WeftCanvas *self, const WeftDrag *drag)
{
  const WeftCanvasPrivate *priv = _weft_canvas_get_private (self);
  WeftRef ref;

  if (offer_click (self, drag->x, drag->y, GDK_BUTTON_PRIMARY))
    return;

  ref = WEFT_CANVAS_GET_CLASS (self)->pick (self, drag->x, drag->y);
  if (drag->modifiers & GDK_CONTROL_MASK)
    {
      weft_session_select_second (priv->session, ref);
      return;
    }

  weft_session_set_measured_range (priv->session, NULL);
  weft_session_select (priv->session, ref);
  if (priv->is_double_click && ref.kind != WEFT_REF_NONE)
    weft_canvas_fit (self, ref);
}

static void
on_drag_begin (WeftCanvas *self, double x, double y, GtkEventController *gesture)
{
  _weft_canvas_get_private (self)->drag =
      (WeftDrag){ x, y, x, y, gtk_event_controller_get_current_event_state (gesture), TRUE, FALSE };
}

static void
on_drag_update (WeftCanvas *self, double offset_x, double offset_y)
{
  WeftCanvasPrivate *priv = _weft_canvas_get_private (self);
  WeftCanvasClass *klass = WEFT_CANVAS_GET_CLASS (self);
  WeftDrag *drag = &priv->drag;
  double dx = round (drag->x - (drag->start_x + offset_x));
  double dy = round (drag->y - (drag->start_y + offset_y));

  if (!priv->is_dragging && hypot (offset_x, offset_y) < DRAG_THRESHOLD)
    return;

  /* By whole pixels, so that dense rows slide and do not shimmer. */
  drag->x -= dx;
  drag->y -= dy;
  priv->is_dragging = TRUE;

  if (drag->is_first || !priv->is_panning)
    priv->is_panning = klass->drag == NULL || !klass->drag (self, drag);
  if (priv->is_panning)
    weft_canvas_pan (self, dx, dy);
  if (drag->is_first)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), priv->is_panning ? "grabbing" : NULL);

  drag->is_first = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_end (WeftCanvas *self, double offset_x, double offset_y)
{
  WeftCanvasPrivate *priv = _weft_canvas_get_private (self);

  priv->drag.is_last = TRUE;
  on_drag_update (self, offset_x, offset_y);
  if (!priv->is_dragging)
    click (self, &priv->drag);

  priv->is_dragging = FALSE;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
}

static void
go_to (WeftCanvas *self, WeftRef ref)
{
  if (ref.kind == WEFT_REF_NONE)
    {
      gtk_widget_error_bell (GTK_WIDGET (self));
      return;
    }

  _weft_canvas_begin_move (self);
  weft_session_select (weft_canvas_get_session (self), ref);
  WEFT_CANVAS_GET_CLASS (self)->scroll_to (self, ref);
}

/* A measured range goes before the selected thing. */
static void
fit_selection (WeftCanvas *self)
{
  const WeftRange *measured = weft_session_get_measured_range (weft_canvas_get_session (self));

  if (measured == NULL || WEFT_CANVAS_GET_CLASS (self)->fit_range == NULL)
    {
      weft_canvas_fit (self, get_selection (self));
      return;
    }

  weft_canvas_remember (self);
  WEFT_CANVAS_GET_CLASS (self)->fit_range (self, *measured);
}

static gboolean
press_plain_key (WeftCanvas *self, guint key)
{
  WeftCanvasClass *klass = WEFT_CANVAS_GET_CLASS (self);
  double step = round (gtk_widget_get_width (GTK_WIDGET (self)) * KEY_PAN);
  double page = round (gtk_widget_get_height (GTK_WIDGET (self)) * 0.8);

  switch (key)
    {
    case GDK_KEY_w:
    case GDK_KEY_plus:
    case GDK_KEY_equal:
    case GDK_KEY_KP_Add:
      zoom_at_pointer (self, ZOOM_STEP);
      return TRUE;
    case GDK_KEY_s:
    case GDK_KEY_minus:
    case GDK_KEY_KP_Subtract:
      zoom_at_pointer (self, 1 / ZOOM_STEP);
      return TRUE;
    case GDK_KEY_a:
    case GDK_KEY_d:
      weft_canvas_pan (self, key == GDK_KEY_a ? -step : step, 0);
      return TRUE;
    case GDK_KEY_Page_Up:
    case GDK_KEY_Page_Down:
      weft_canvas_pan (self, 0, key == GDK_KEY_Page_Up ? -page : page);
      return TRUE;
    case GDK_KEY_f:
      fit_selection (self);
      return TRUE;
    case GDK_KEY_Escape:
      weft_session_set_measured_range (weft_canvas_get_session (self), NULL);
      weft_session_select (weft_canvas_get_session (self), (WeftRef){ 0 });
      return TRUE;
    case GDK_KEY_bracketleft:
    case GDK_KEY_bracketright:
      if (klass->follow_link != NULL)
        go_to (self, klass->follow_link (self, get_selection (self), key == GDK_KEY_bracketright));
      return TRUE;
    case GDK_KEY_Left:
    case GDK_KEY_Right:
    case GDK_KEY_Up:
    case GDK_KEY_Down:
      if (klass->find_neighbour != NULL)
        go_to (self, klass->find_neighbour (self, get_selection (self),
                                            key == GDK_KEY_Left    ? WEFT_DIRECTION_LEFT
                                            : key == GDK_KEY_Right ? WEFT_DIRECTION_RIGHT
                                            : key == GDK_KEY_Up    ? WEFT_DIRECTION_UP
                                                                   : WEFT_DIRECTION_DOWN));
      return TRUE;
    default:
      return FALSE;
    }
}

static gboolean
on_key_pressed (WeftCanvas *self, guint keyval, guint keycode, GdkModifierType state)
{
  GdkModifierType modifiers = state & (GDK_CONTROL_MASK | GDK_ALT_MASK);
  guint key = gdk_keyval_to_lower (keyval);

  if (modifiers == GDK_ALT_MASK && (key == GDK_KEY_Left || key == GDK_KEY_Right))
    _weft_canvas_travel (self, key == GDK_KEY_Right);
  else if (modifiers == GDK_CONTROL_MASK && (key == GDK_KEY_0 || key == GDK_KEY_KP_0))
    weft_canvas_fit (self, (WeftRef){ 0 });
  else if (modifiers == 0
           || (modifiers == GDK_CONTROL_MASK
               && (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_minus)))
    return press_plain_key (self, key);
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}

static void
activate (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *name = g_action_get_name (G_ACTION (action));

  if (g_str_has_prefix (name, "zoom"))
    zoom_at_pointer (self, g_str_equal (name, "zoom-in") ? ZOOM_STEP : 1 / ZOOM_STEP);
  else if (g_str_equal (name, "fit-all"))
    weft_canvas_fit (self, (WeftRef){ 0 });
  else if (g_str_equal (name, "fit-selection"))
    fit_selection (self);
  else
    _weft_canvas_travel (self, g_str_equal (name, "forward"));
}

static GObject *
add_controller (WeftCanvas *self, gpointer controller)
{
  gtk_widget_add_controller (GTK_WIDGET (self), controller);

  return controller;
}

void
_weft_canvas_add_input (WeftCanvas *self)
{
  static const GActionEntry entries[] = {
    { .name = "zoom-in", .activate = activate }, { .name = "zoom-out", .activate = activate },
    { .name = "fit-all", .activate = activate }, { .name = "fit-selection", .activate = activate },
    { .name = "back", .activate = activate },    { .name = "forward", .activate = activate },
  };
  WeftCanvasPrivate *priv = _weft_canvas_get_private (self);
  GObject *motion = add_controller (self, gtk_event_controller_motion_new ());
  GObject *scroll = add_controller (
      self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
  GObject *pinch = add_controller (self, gtk_gesture_zoom_new ());
  GObject *press = add_controller (self, gtk_gesture_click_new ());
  GObject *drag = add_controller (self, gtk_gesture_drag_new ());
  GObject *keys = add_controller (self, gtk_event_controller_key_new ());

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (press), 0);

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect_swapped (press, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);

  priv->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (priv->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  weft_canvas_share_actions (self, GTK_WIDGET (self));
}
