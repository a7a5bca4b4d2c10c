#include "config.h"

#include "app/lanes/weft-frame-renderer.h"

#include "util/weft-parallel.h"

#define NICENESS 5

/* cairo cannot stretch an image much further than this. */
#define MOST_STRETCH 200

struct _WeftFrameRenderer
{
  GtkWidget *widget;
  WeftFrameFunc paint;
  GThreadPool *pool;
  WeftPlotter *plotter; /* the thread's */

  /* The main thread's. */
  WeftPlotFrame *shown;
  WeftPlotFrame
      *retired; /* GTK still draws from it, and cairo would copy its pixels if it went now */

  GMutex mutex;
  GCond cond;
  WeftScene requested; /* only the main thread changes it */
  int requested_scale;
  WeftPlotFrame *waiting;
  WeftPlotFrame *finished;
  gboolean is_painting;
  gboolean is_awaited;
  gboolean was_draft;
  gboolean can_improve; /* since the last picture was begun */
  gboolean is_closing;
  gint64 last_duration;
  guint redraw_id;
};

static void
frame_free (WeftPlotFrame *frame)
{
  weft_scene_clear (&frame->scene);
  weft_plot_clear (&frame->plot);
  cairo_surface_destroy (frame->surface);
  g_free (frame);
}

static gboolean
redraw (gpointer data)
{
  WeftFrameRenderer *self = data;

  g_mutex_lock (&self->mutex);
  self->redraw_id = 0;
  g_mutex_unlock (&self->mutex);
  gtk_widget_queue_draw (self->widget);

  return G_SOURCE_REMOVE;
}

/* With the lock held. */
static void
queue_requested (WeftFrameRenderer *self)
{
  g_clear_pointer (&self->waiting, frame_free);
  self->waiting = g_new0 (WeftPlotFrame, 1);
  self->waiting->scale = self->requested_scale;
  weft_scene_copy (&self->requested, &self->waiting->scene);
  g_thread_pool_push (self->pool, self, NULL);
}

/* With the lock held. */
static void
improve_draft (WeftFrameRenderer *self)
{
  if (self->was_draft && self->can_improve && !self->is_painting && self->waiting == NULL
      && !self->is_closing)
    queue_requested (self);
}

static void
on_ready (gpointer data)
{
  WeftFrameRenderer *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->can_improve = TRUE;
  improve_draft (self);
}

static void
paint_frame (WeftFrameRenderer *self, WeftPlotFrame *frame)
{
  cairo_t *cr;

  /* A long picture must not take the cores from the window.
   */
  if (self->plotter == NULL)
    {
      self->plotter = weft_plotter_new ();
      weft_plotter_hurry (self->plotter, on_ready, self);
      weft_thread_step_back (NICENESS);
    }

  frame->surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, frame->scene.viewport.width * frame->scale,
                                  frame->scene.viewport.height * frame->scale);
  cairo_surface_set_device_scale (frame->surface, frame->scale, frame->scale);
  cr = cairo_create (frame->surface);
  if (cairo_status (cr) == CAIRO_STATUS_SUCCESS)
    self->paint (self->plotter, &frame->scene, cr, &frame->plot);
  cairo_destroy (cr);
}

static void
paint_waiting (gpointer ticket, gpointer data)
{
  WeftFrameRenderer *self = data;
  gint64 start = g_get_monotonic_time ();
  WeftPlotFrame *frame;

  g_mutex_lock (&self->mutex);
  frame = g_steal_pointer (&self->waiting);
  self->is_painting = frame != NULL;
  self->can_improve &= frame == NULL;
  g_mutex_unlock (&self->mutex);
  if (frame == NULL)
    return;

  paint_frame (self, frame);

  g_mutex_lock (&self->mutex);
  g_clear_pointer (&self->finished, frame_free);
  self->finished = frame;
  self->is_painting = FALSE;
  self->last_duration = g_get_monotonic_time () - start;
  self->was_draft = frame->plot.is_draft;
  improve_draft (self);
  if (self->is_awaited)
    g_cond_signal (&self->cond);
  else if (self->redraw_id == 0)
    self->redraw_id = g_idle_add_full (G_PRIORITY_DEFAULT, redraw, self, NULL);
  g_mutex_unlock (&self->mutex);
}

/**
 * weft_frame_renderer_new:
 * @widget: owns the renderer, and is redrawn when a picture comes late
 *
 * Returns: (transfer full)
 */
WeftFrameRenderer *
weft_frame_renderer_new (GtkWidget *widget, WeftFrameFunc paint)
{
  WeftFrameRenderer *self = g_new0 (WeftFrameRenderer, 1);

  self->widget = widget;
  self->paint = paint;
  g_mutex_init (&self->mutex);
  g_cond_init (&self->cond);
  self->pool = g_thread_pool_new (paint_waiting, self, 1, TRUE, NULL);

  return self;
}

void
weft_frame_renderer_free (WeftFrameRenderer *self)
{
  g_mutex_lock (&self->mutex);
  self->is_closing = TRUE;
  g_mutex_unlock (&self->mutex);

  g_thread_pool_free (self->pool, TRUE, TRUE);
  g_clear_handle_id (&self->redraw_id, g_source_remove);
  g_clear_pointer (&self->waiting, frame_free);
  g_clear_pointer (&self->finished, frame_free);
  g_clear_pointer (&self->shown, frame_free);
  g_clear_pointer (&self->retired, frame_free);
  g_clear_pointer (&self->plotter, weft_plotter_free);
  weft_scene_clear (&self->requested);
  g_cond_clear (&self->cond);
  g_mutex_clear (&self->mutex);
  g_free (self);
}

/* Has @scene painted next, unless it is the one that was asked for last. */
void
weft_frame_renderer_request (WeftFrameRenderer *self, const WeftScene *scene)
{
  int scale = gtk_widget_get_scale_factor (self->widget);

  if (scale == self->requested_scale && weft_scene_equal (scene, &self->requested))
    return;

  g_mutex_lock (&self->mutex);
  weft_scene_clear (&self->requested);
  weft_scene_copy (scene, &self->requested);
  self->requested_scale = scale;
  queue_requested (self);
  g_mutex_unlock (&self->mutex);
}

/**
 * weft_frame_renderer_wait:
 * @deadline: in monotonic time. There is no waiting if the last picture took longer than is left.
 *
 * Returns: (transfer none) (nullable): the newest picture, which may be of an earlier scene
 */
const WeftPlotFrame *
weft_frame_renderer_wait (WeftFrameRenderer *self, gint64 deadline)
{
  g_mutex_lock (&self->mutex);

  self->is_awaited = g_get_monotonic_time () + self->last_duration < deadline;
  while (self->is_awaited && (self->is_painting || self->waiting != NULL))
    self->is_awaited = g_cond_wait_until (&self->cond, &self->mutex, deadline);
  self->is_awaited = FALSE;

  if (self->finished != NULL)
    {
      g_clear_pointer (&self->retired, frame_free);
      self->retired = self->shown;
      self->shown = g_steal_pointer (&self->finished);
    }

  g_mutex_unlock (&self->mutex);

  return self->shown;
}

/**
 * weft_frame_renderer_get_frame:
 *
 * Returns: (transfer none) (nullable): what weft_frame_renderer_wait() last gave
 */
const WeftPlotFrame *
weft_frame_renderer_get_frame (WeftFrameRenderer *self)
{
  return self->shown;
}

/**
 * weft_plot_frame_draw:
 * @self: (nullable)
 *
 * Covers the viewport of @scene with the picture, placed where its events are in @scene.
 */
void
weft_plot_frame_draw (const WeftPlotFrame *self, cairo_t *cr, const WeftScene *scene)
{
  const WeftViewport *now = &scene->viewport;
  const WeftViewport *then = self != NULL ? &self->scene.viewport : now;
  gboolean is_current = self != NULL && weft_scene_equal (&self->scene, scene);
  double stretch = (now->width / now->length) / (then->width / then->length);
  double left = weft_viewport_get_x (now, then->begin);

  if (!is_current)
    weft_fill_rectangle (cr, 0, 0, now->width, now->height, scene->palette->background);
  if (self == NULL || stretch > MOST_STRETCH || stretch < 1.0 / MOST_STRETCH || left > now->width
      || left + stretch * then->width < 0)
    return;

  cairo_save (cr);
  if (!is_current)
    {
      double vertical = now->row_height / then->row_height;

      cairo_translate (cr, round (left), round (then->scroll * vertical - now->scroll));
      cairo_scale (cr, stretch, CLAMP (vertical, 1.0 / MOST_STRETCH, MOST_STRETCH));
    }
  cairo_set_source_surface (cr, self->surface, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);
}
