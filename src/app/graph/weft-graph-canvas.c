#include "config.h"

#include "app/graph/weft-graph-canvas-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "paint/graph/weft-graph-navigate.h"
#include "paint/graph/weft-graph-picture.h"
#include "paint/weft-legend.h"

#define ANIMATION_MS 260
#define READABLE_SCALE 0.85
#define FIT_SCALE 1.25

G_DEFINE_FINAL_TYPE (WeftGraphCanvas, weft_graph_canvas, WEFT_TYPE_CANVAS)

static WeftGraphScene *
get_scene (WeftGraphCanvas *self)
{
  return weft_graph_browser_get_scene (self->browser);
}

/* GTK holds on to the last frame while the next is painted, so two surfaces take turns. */
static cairo_surface_t *
take_turn (WeftGraphCanvas *self, int width, int height)
{
  cairo_surface_t *surface = self->surfaces[0];

  if (surface == NULL || cairo_image_surface_get_width (surface) != width
      || cairo_image_surface_get_height (surface) != height)
    {
      cairo_surface_destroy (surface);
      surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
    }

  self->surfaces[0] = self->surfaces[1];
  return self->surfaces[1] = surface;
}

/* The painter is quick only where it can write pixels, and GTK's context records instead. */
static void
paint_through_pixels (WeftGraphCanvas *self,
                      cairo_t *cr,
                      const WeftGraphFrame *frame,
                      int width,
                      int height)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  cairo_surface_t *pixels = take_turn (self, width * scale, height * scale);
  cairo_t *inner;

  cairo_surface_set_device_scale (pixels, scale, scale);
  inner = cairo_create (pixels);
  weft_paint_graph_with_legend (inner, frame, NULL);
  weft_graph_map_paint (&self->map, inner, frame, scale);
  cairo_destroy (inner);

  cairo_set_source_surface (cr, pixels, 0, 0);
  cairo_paint (cr);
}

static void
weft_graph_canvas_draw (WeftCanvas *canvas, cairo_t *cr, int width, int height)
{
  WeftGraphCanvas *self = WEFT_GRAPH_CANVAS (canvas);
  WeftGraphFrame frame = { .scene = get_scene (self),
                           .palette = weft_canvas_get_palette (canvas),
                           .text = weft_canvas_get_text (canvas),
                           .viewport = self->viewport,
                           .marked = weft_graph_browser_get_marks (self->browser),
                           .origins = self->origins,
                           .progress = self->progress };
  const char *remark = weft_graph_browser_is_busy (self->browser)
                           ? _ ("Laying out…")
                           : _ ("This graph cannot be laid out");

  if (frame.scene != NULL)
    {
      frame.selected = weft_graph_item_from_ref (
          frame.scene, weft_session_get_selection (weft_canvas_get_session (canvas)));
      frame.hovered = weft_graph_item_from_ref (frame.scene, weft_canvas_get_hover (canvas));
      paint_through_pixels (self, cr, &frame, width, height);
      remark = frame.scene->graph->n_nodes == 0 ? _ ("This graph is empty")
                                                : _ ("No nodes are left to show");
    }
  else
    weft_fill_rectangle (cr, 0, 0, width, height, frame.palette->background);

  if (frame.scene == NULL || frame.scene->n_boxes == 0)
    weft_text_draw (frame.text, cr,
                    &(WeftLabel){ remark, width / 2.0, height / 2.0, 0.5, width, WEFT_FONT_NORMAL,
                                  frame.palette->dim_text });
}

static void
weft_graph_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  WeftGraphCanvas *self = WEFT_GRAPH_CANVAS (widget);

  self->viewport.x -= (width - self->viewport.width) / 2 / self->viewport.scale;
  self->viewport.width = width;
  self->viewport.height = MAX (height - WEFT_LEGEND_HEIGHT, 1);
  if (self->is_untouched && get_scene (self) != NULL)
    weft_graph_viewport_open (&self->viewport, get_scene (self));
}

static void
finish_move (WeftGraphCanvas *self)
{
  self->is_untouched = FALSE;
  if (get_scene (self) != NULL)
    weft_graph_viewport_confine (&self->viewport, get_scene (self)->layout->bounds);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
weft_graph_canvas_zoom (WeftCanvas *canvas, double factor, double x, double y)
{
  WeftGraphCanvas *self = WEFT_GRAPH_CANVAS (canvas);
  WeftGraphViewport whole = self->viewport;

  if (get_scene (self) == NULL)
    return;

  weft_graph_viewport_fit (&whole, get_scene (self)->layout->bounds, 1);
  weft_graph_viewport_zoom (
      &self->viewport, CLAMP (self->viewport.scale * factor, whole.scale / 2, WEFT_GRAPH_MAX_SCALE),
      x, y);
  finish_move (self);
}

static void
weft_graph_canvas_pan (WeftCanvas *canvas, double dx, double dy)
{
  WeftGraphCanvas *self = WEFT_GRAPH_CANVAS (canvas);

  self->viewport.x += dx / self->viewport.scale;
  self->viewport.y += dy / self->viewport.scale;
  finish_move (self);
}

/* An edge that is not drawn is represented by its target. */
static gboolean
find_area (WeftGraphCanvas *self, WeftRef ref, WeftLayoutRect *area)
{
  const WeftGraphScene *scene = get_scene (self);

  if (scene == NULL)
    return FALSE;
  if (weft_graph_item_get_area (scene, weft_graph_item_from_ref (scene, ref), area))
    return TRUE;

  return ref.kind == WEFT_REF_EDGE && ref.owner == scene->graph->id
         && weft_graph_item_get_area (
             scene, (WeftGraphItem){ WEFT_ITEM_NODE, scene->graph->edges[ref.index].to }, area);
}

static void
weft_graph_canvas_fit (WeftCanvas *canvas, WeftRef ref)
{
  WeftGraphCanvas *self = WEFT_GRAPH_CANVAS (canvas);
  WeftLayoutRect area;

  if (find_area (self, ref, &area))
    weft_graph_viewport_fit (&self->viewport, area, FIT_SCALE);
  else if (get_scene (self) != NULL)
    weft_graph_viewport_fit (&self->viewport, get_scene (self)->layout->bounds, 1);
  finish_move (self);
}

/* Brings @area into sight, and close enough to be read. */
void
_weft_graph_canvas_show (WeftGraphCanvas *self, WeftLayoutRect area)
{
  if (self->viewport.scale < WEFT_GRAPH_TEXT_SCALE)
    weft_graph_viewport_fit (&self->viewport, area, READABLE_SCALE);
  else if (!weft_graph_viewport_holds (&self->viewport, area))
    weft_graph_viewport_reveal (&self->viewport, area);
  finish_move (self);
}

static void
weft_graph_canvas_scroll_to (WeftCanvas *canvas, WeftRef ref)
{
  WeftGraphCanvas *self = WEFT_GRAPH_CANVAS (canvas);
  WeftLayoutRect area;

  self->wanted = (WeftRef){ 0 };
  if (!weft_ref_is_in_graph (ref))
    return;

  if (!weft_graph_browser_bring_out (self->browser, ref))
    self->wanted = ref;
  else if (find_area (self, ref, &area))
    _weft_graph_canvas_show (self, area);
}

static GBytes *
weft_graph_canvas_save_view (WeftCanvas *canvas)
{
  WeftGraphCanvas *self = WEFT_GRAPH_CANVAS (canvas);
  const WeftGraph *graph = get_scene (self) != NULL ? get_scene (self)->graph
                                                    : weft_graph_browser_get_graph (self->browser);

  return g_bytes_new (&(WeftSavedGraphView){ graph->id, self->viewport },
                      sizeof (WeftSavedGraphView));
}

static void
weft_graph_canvas_restore_view (WeftCanvas *canvas, GBytes *view)
{
  WeftGraphCanvas *self = WEFT_GRAPH_CANVAS (canvas);
  const WeftSavedGraphView *saved = g_bytes_get_data (view, NULL);

  g_clear_pointer (&self->wanted_view, g_bytes_unref);
  self->wanted = (WeftRef){ 0 };
  weft_graph_browser_show (self->browser, saved->graph);
  if (weft_graph_browser_is_busy (self->browser))
    {
      self->wanted_view = g_bytes_ref (view);
      return;
    }

  self->viewport.x = saved->viewport.x;
  self->viewport.y = saved->viewport.y;
  self->viewport.scale = saved->viewport.scale;
  finish_move (self);
}

void
_weft_graph_canvas_stop_moving (WeftGraphCanvas *self)
{
  adw_animation_reset (self->animation);
  g_clear_pointer (&self->origins, g_free);
  self->dragged_box = WEFT_NONE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_progress (double value, gpointer data)
{
  WeftGraphCanvas *self = data;

  self->progress = value;
  if (value >= 1)
    g_clear_pointer (&self->origins, g_free);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* Each box starts where it was on the screen, at one of @places as seen through @viewport. */
static void
move_in (WeftGraphCanvas *self,
         const WeftGraphScene *before,
         const WeftLayoutRect *places,
         const WeftGraphViewport *viewport)
{
  const WeftGraphScene *scene = get_scene (self);
  g_autofree guint32 *matches = weft_graph_scene_match_boxes (scene, before);
  double ratio = viewport->scale / self->viewport.scale;

  self->origins = g_new0 (WeftLayoutRect, scene->n_boxes + 1);
  for (guint32 i = 0; i < scene->n_boxes; i++)
    if (matches[i] != WEFT_NONE)
      {
        double x = self->viewport.x + (places[matches[i]].x - viewport->x) * ratio;
        double y = self->viewport.y + (places[matches[i]].y - viewport->y) * ratio;

        self->origins[i] =
            (WeftLayoutRect){ round (CLAMP (x, -1e9, 1e9)), round (CLAMP (y, -1e9, 1e9)), 1, 1 };
      }

  adw_animation_play (self->animation);
}

/* Whether the scene differs from @before by a box that was dragged, or put back. */
static gboolean
is_rearranged (WeftGraphCanvas *self, const WeftGraphScene *before)
{
  const WeftGraphScene *scene = get_scene (self);
  const WeftSceneNudge *nudge = &weft_graph_browser_get_shown_request (self->browser)->nudge;
  gboolean had_held_box = FALSE;

  for (guint32 i = 0; i < before->n_boxes; i++)
    had_held_box |= before->boxes[i].is_held;

  return nudge->dx != 0 || nudge->dy != 0
         || (had_held_box && before->graph == scene->graph && before->n_boxes == scene->n_boxes);
}

/* The view stays as it is if it can, and opens anew if the user has no place in it to lose. */
static void
carry_viewport (WeftGraphCanvas *self, const WeftGraphScene *before)
{
  const WeftGraphScene *scene = get_scene (self);
  const WeftGraphRequest *request = weft_graph_browser_get_shown_request (self->browser);
  WeftStringId anchor = weft_graph_browser_get_selected_id (self->browser);
  gboolean is_part = request->focus != NULL || (request->shows_only_changes && scene->diff != NULL);
  gboolean is_dropped = is_rearranged (self, before);
  WeftGraphViewport opening = self->viewport;
  gboolean had_all = weft_graph_viewport_holds (&self->viewport, before->layout->bounds);
  gboolean is_carried =
      weft_graph_viewport_carry (&self->viewport, before, scene, is_dropped ? 0 : anchor);

  weft_graph_viewport_open (&opening, scene);
  if (is_carried
      && (is_dropped || weft_graph_viewport_holds (&self->viewport, scene->layout->bounds)))
    return;

  if (!is_carried || (self->is_untouched && anchor == 0 && had_all)
      || (is_part && before->graph->id == scene->graph->id
          && weft_graph_viewport_holds (&opening, scene->layout->bounds)))
    self->viewport = opening;
}

static void
on_scene_changed (WeftGraphCanvas *self, const WeftGraphScene *before)
{
  const WeftGraphScene *scene = get_scene (self);
  g_autofree WeftLayoutRect *dragged =
      self->dragged_box != WEFT_NONE ? g_steal_pointer (&self->origins) : NULL;
  g_autoptr (GBytes) view = g_steal_pointer (&self->wanted_view);
  WeftGraphViewport viewport = self->viewport;
  gboolean is_related =
      scene != NULL && before != NULL && before->graph->group == scene->graph->group;

  _weft_graph_canvas_stop_moving (self);
  weft_graph_map_clear (&self->map);
  if (scene == NULL)
    return;

  if (is_related)
    carry_viewport (self, before);
  else
    weft_graph_viewport_open (&self->viewport, scene);
  self->is_untouched |= !is_related;

  if (view != NULL)
    weft_graph_canvas_restore_view (WEFT_CANVAS (self), view);
  else if (self->wanted.kind != WEFT_REF_NONE)
    weft_graph_canvas_scroll_to (WEFT_CANVAS (self), self->wanted);

  if (is_related && before->mode == scene->mode)
    move_in (self, before, dragged != NULL ? dragged : before->layout->boxes, &viewport);
}

static void
on_marks_changed (WeftGraphCanvas *self)
{
  weft_graph_map_clear (&self->map);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* A step to another phase overtakes a jump that is still waiting for its scene. */
static void
on_request_changed (WeftGraphCanvas *self)
{
  if (!weft_ref_equal (self->wanted,
                       weft_session_get_selection (weft_canvas_get_session (WEFT_CANVAS (self)))))
    self->wanted = (WeftRef){ 0 };
}

static void
weft_graph_canvas_dispose (GObject *object)
{
  WeftGraphCanvas *self = WEFT_GRAPH_CANVAS (object);

  g_clear_object (&self->animation);
  g_clear_object (&self->browser);
  g_clear_pointer (&self->origins, g_free);
  g_clear_pointer (&self->wanted_view, g_bytes_unref);
  g_clear_pointer (&self->surfaces[0], cairo_surface_destroy);
  g_clear_pointer (&self->surfaces[1], cairo_surface_destroy);
  weft_graph_map_clear (&self->map);

  G_OBJECT_CLASS (weft_graph_canvas_parent_class)->dispose (object);
}

static void
weft_graph_canvas_class_init (WeftGraphCanvasClass *klass)
{
  WeftCanvasClass *canvas_class = WEFT_CANVAS_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_graph_canvas_dispose;
  GTK_WIDGET_CLASS (klass)->size_allocate = weft_graph_canvas_size_allocate;
  canvas_class->draw = weft_graph_canvas_draw;
  canvas_class->zoom = weft_graph_canvas_zoom;
  canvas_class->pan = weft_graph_canvas_pan;
  canvas_class->fit = weft_graph_canvas_fit;
  canvas_class->scroll_to = weft_graph_canvas_scroll_to;
  canvas_class->save_view = weft_graph_canvas_save_view;
  canvas_class->restore_view = weft_graph_canvas_restore_view;
  _weft_graph_canvas_install_input (canvas_class);

  g_signal_new ("menu", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
}

static void
weft_graph_canvas_init (WeftGraphCanvas *self)
{
  self->viewport = (WeftGraphViewport){ .scale = 1, .width = 800, .height = 600 };
  self->dragged_box = WEFT_NONE;
  self->animation =
      adw_timed_animation_new (GTK_WIDGET (self), 0, 1, ANIMATION_MS,
                               adw_callback_animation_target_new (on_progress, self, NULL));
}

/* Once, before the canvas is shown. */
void
weft_graph_canvas_set_browser (WeftGraphCanvas *self, WeftGraphBrowser *browser)
{
  WeftSession *session = weft_graph_browser_get_session (browser);

  self->browser = g_object_ref (browser);
  g_signal_connect_object (browser, "request-changed", G_CALLBACK (on_request_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (browser, "scene-changed", G_CALLBACK (on_scene_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (browser, "marks-changed", G_CALLBACK (on_marks_changed), self,
                           G_CONNECT_SWAPPED);
  weft_canvas_set_session (WEFT_CANVAS (self), session);
  weft_graph_canvas_scroll_to (WEFT_CANVAS (self), weft_session_get_selection (session));
}

/**
 * weft_graph_canvas_locate:
 * @bounds: (out): in the coordinates of the widget, which they may lie outside of
 *
 * Returns: whether @ref is drawn
 */
gboolean
weft_graph_canvas_locate (WeftGraphCanvas *self, WeftRef ref, graphene_rect_t *bounds)
{
  const WeftGraphViewport *viewport = &self->viewport;
  WeftLayoutRect area;

  if (!find_area (self, ref, &area))
    return FALSE;

  graphene_rect_init (bounds, (area.x - viewport->x) * viewport->scale,
                      (area.y - viewport->y) * viewport->scale, area.width * viewport->scale,
                      area.height * viewport->scale);
  return TRUE;
}
