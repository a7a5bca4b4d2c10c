/* Usage: measure-frames INPUT timeline|logical
 *
 * Opens the real window at 1920x1080, zooms from the whole run to single ticks and back, panning at
 * each scale, and clicks. Prints what it measured, in milliseconds, as one JSON object. */

#include "config.h"

#include "app/lanes/weft-lane-view.h"
#include "app/weft-application.h"
#include "app/weft-causality.h"
#include "app/weft-window.h"
#include "paint/lanes/weft-figure.h"
#include "window/frame-timer.h"

#define ZOOM_STEP 1.25
#define PANS_PER_SCALE 5
#define N_CLICKS 60

typedef struct
{
  WeftCanvas *canvas;
  const WeftScene *scene;
  FrameTimer timer;

  GArray *frames;
  GArray *clicks;
  GArray *sharpenings;
  GArray *cones;
  guint n_sharp_frames;
} Bench;

static gboolean
is_sharp (const Bench *self)
{
  return weft_lane_canvas_is_sharp (WEFT_LANE_CANVAS (self->canvas));
}

static gint64
wait_until_sharp (Bench *self)
{
  gint64 start = g_get_monotonic_time ();

  while (!is_sharp (self))
    g_main_context_iteration (NULL, TRUE);

  return g_get_monotonic_time () - start;
}

static void
move (Bench *self, double factor, double dx)
{
  gint64 start = g_get_monotonic_time ();
  gint64 handling;

  if (dx != 0)
    weft_canvas_pan (self->canvas, dx, 0);
  else
    weft_canvas_zoom (self->canvas, factor, 777, 500);

  handling = g_get_monotonic_time () - start;
  samples_add (self->frames, handling + frame_timer_draw (&self->timer));
  self->n_sharp_frames += is_sharp (self);
}

static void
sweep_scales (Bench *self)
{
  guint n_scales = 0;

  for (; self->scene->viewport.length > 2; n_scales++)
    {
      move (self, ZOOM_STEP, 0);
      for (guint i = 0; i < PANS_PER_SCALE; i++)
        move (self, 1, n_scales % 2 == 0 ? 37 : -37);
      samples_add (self->sharpenings, wait_until_sharp (self));
    }

  for (; n_scales > 0; n_scales--)
    move (self, 1 / ZOOM_STEP, 0);
}

/* From the hit test to the frame with the panel filled; or to the cone. */
static void
click_around (Bench *self, gboolean waits_for_cone)
{
  WeftSession *session = weft_canvas_get_session (self->canvas);
  WeftCausality *causality = weft_causality_for_session (session);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  g_object_set (causality, "shows-cones", waits_for_cone, NULL);
  weft_canvas_fit (self->canvas, (WeftRef){ 0 });

  for (guint i = 0; i < N_CLICKS; i++)
    {
      gint64 start;
      WeftRef ref;

      weft_canvas_zoom (self->canvas, 1.2, 777, 500);
      frame_timer_draw (&self->timer);
      wait_until_sharp (self);

      start = g_get_monotonic_time ();
      ref = WEFT_CANVAS_GET_CLASS (self->canvas)
                ->pick (self->canvas, g_rand_double_range (random, 300, 1400),
                        WEFT_PLOT_TOP + g_rand_double_range (random, 0, 400));
      weft_session_select (session, ref);

      if (!waits_for_cone)
        {
          gint64 handling = g_get_monotonic_time () - start;

          samples_add (self->clicks, handling + frame_timer_draw (&self->timer));
        }
      else if (weft_ref_is_event (ref))
        {
          while (self->scene->cone == NULL || !weft_ref_equal (self->scene->cone->event, ref)
                 || !is_sharp (self))
            g_main_context_iteration (NULL, TRUE);
          samples_add (self->cones, g_get_monotonic_time () - start);
        }
    }
}

static void
print_results (Bench *self)
{
  g_print ("{\"frames\": %u, \"frame_median\": %.2f, \"frame_99\": %.2f, \"sharp_share\": %.3f, "
           "\"sharp_after_worst\": %.1f, "
           "\"click_median\": %.2f, \"click_95\": %.2f, \"cone_95\": %.1f}\n",
           self->frames->len, samples_get_quantile (self->frames, 0.5),
           samples_get_quantile (self->frames, 0.99),
           (double) self->n_sharp_frames / self->frames->len,
           samples_get_quantile (self->sharpenings, 1), samples_get_quantile (self->clicks, 0.5),
           samples_get_quantile (self->clicks, 0.95), samples_get_quantile (self->cones, 0.95));
}

static WeftLaneCanvas *
open_view (GtkApplication *application, const char *path, const char *view)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  WeftWindow *window = weft_window_new (application);

  gtk_window_set_default_size (GTK_WINDOW (window), 1920, 1080);
  g_ptr_array_add (files, g_file_new_for_path (path));
  weft_window_open (window, files);
  while (weft_window_is_loading (window))
    g_main_context_iteration (NULL, TRUE);

  weft_workspace_show_view (weft_window_get_workspace (window), view);

  return weft_lane_view_get_canvas (
      WEFT_LANE_VIEW (weft_workspace_get_view (weft_window_get_workspace (window), view)));
}

int
main (int argc, char **argv)
{
  g_autoptr (WeftApplication) application = weft_application_new (G_APPLICATION_NON_UNIQUE);
  Bench self = { 0 };

  if (argc != 3 || !g_application_register (G_APPLICATION (application), NULL, NULL))
    return 2;

  self.canvas = WEFT_CANVAS (open_view (GTK_APPLICATION (application), argv[1], argv[2]));
  self.scene = weft_lane_canvas_get_scene (WEFT_LANE_CANVAS (self.canvas));
  self.frames = g_array_new (FALSE, FALSE, sizeof (gint64));
  self.clicks = g_array_copy (self.frames);
  self.sharpenings = g_array_copy (self.frames);
  self.cones = g_array_copy (self.frames);
  wait_until_sharp (&self);

  frame_timer_init (&self.timer, GTK_WIDGET (self.canvas));

  sweep_scales (&self);
  click_around (&self, FALSE);
  click_around (&self, TRUE);
  print_results (&self);

  return 0;
}
