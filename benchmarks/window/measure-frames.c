/* Usage: measure-frames INPUT timeline|logical [cones]
 *
 * Opens the real window at 1920x1080, zooms from the whole run to single ticks and back, panning at
 * each scale, scrolls, groups and fits the lanes, and clicks. Prints what it measured, in
 * milliseconds, as one JSON object. */

#include "config.h"

#include "app/base/weft-causality.h"
#include "app/lanes/weft-lane-view.h"
#include "app/weft-application.h"
#include "app/weft-window.h"
#include "paint/lanes/weft-figure.h"
#include "window/frame-timer.h"

#define ZOOM_STEP 1.25
#define PANS_PER_SCALE 5
#define N_CLICKS 60
#define SCROLLS_PER_HEIGHT 12
#define N_GROUPINGS 10

/* A frame is current if it shows the view itself, and sharp if that is more than a draft. */
typedef struct
{
  GArray *times;
  GArray *sharpenings;
  guint n_current;
  guint n_sharp;
} Frames;

typedef struct
{
  WeftCanvas *canvas;
  const WeftScene *scene;
  FrameTimer timer;

  Frames moves;
  Frames scrolls;
  Frames groupings;
  GArray *clicks;
  GArray *cones;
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

/* The frame after a change that began at @start. */
static void
time_frame (Bench *self, Frames *frames, gint64 start)
{
  gint64 handling = g_get_monotonic_time () - start;

  samples_add (frames->times, handling + frame_timer_draw (&self->timer));
  frames->n_current += weft_lane_canvas_is_current (WEFT_LANE_CANVAS (self->canvas));
  frames->n_sharp += is_sharp (self);
}

static void
zoom (Bench *self, Frames *frames, double factor, double x)
{
  gint64 start = g_get_monotonic_time ();

  weft_canvas_zoom (self->canvas, factor, x, 500);
  time_frame (self, frames, start);
}

static void
pan (Bench *self, Frames *frames, double dx, double dy)
{
  gint64 start = g_get_monotonic_time ();

  weft_canvas_pan (self->canvas, dx, dy);
  time_frame (self, frames, start);
}

static void
sweep_scales (Bench *self)
{
  guint n_scales = 0;

  for (; self->scene->viewport.length > 2; n_scales++)
    {
      zoom (self, &self->moves, ZOOM_STEP, 777);
      for (guint i = 0; i < PANS_PER_SCALE; i++)
        pan (self, &self->moves, n_scales % 2 == 0 ? 37 : -37, 0);
      samples_add (self->moves.sharpenings, wait_until_sharp (self));
    }

  for (; n_scales > 0; n_scales--)
    zoom (self, &self->moves, 1 / ZOOM_STEP, 777);
  samples_add (self->moves.sharpenings, wait_until_sharp (self));
}

/* From fitted rows to readable ones, scrolling at each height. */
static void
sweep_heights (Bench *self)
{
  do
    {
      zoom (self, &self->scrolls, 2, 5);
      samples_add (self->scrolls.sharpenings, wait_until_sharp (self));
      for (guint i = 0; i < SCROLLS_PER_HEIGHT; i++)
        pan (self, &self->scrolls, 0, 53);
      samples_add (self->scrolls.sharpenings, wait_until_sharp (self));
    }
  while (self->scene->viewport.row_height < 20);
}

/* Fits and unfits the rows, and folds and unfolds their groups. */
static void
regroup (Bench *self)
{
  GActionGroup *actions = weft_lane_canvas_get_actions (WEFT_LANE_CANVAS (self->canvas));

  for (guint i = 0; i < 4 * N_GROUPINGS + 1; i++)
    {
      gint64 start = g_get_monotonic_time ();

      if (i % 4 == 0 || i % 4 == 3)
        g_object_set (self->canvas, "fits-rows", i % 4 == 0, NULL);
      else
        g_action_group_activate_action (actions, "fold-all", g_variant_new_boolean (i % 4 == 1));
      time_frame (self, &self->groupings, start);
      samples_add (self->groupings.sharpenings, wait_until_sharp (self));
    }
}

/* From the hit test to the frame with the panel filled; or to the cone. */
static void
click_around (Bench *self, gboolean waits_for_cone)
{
  WeftSession *session = weft_canvas_get_session (self->canvas);
  WeftCausality *causality = weft_causality_for_session (session);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_events = 0;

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
      n_events += weft_ref_is_event (ref);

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

  g_assert_cmpuint (n_events, >, 0);
}

static Frames
frames_new (void)
{
  return (Frames){ .times = g_array_new (FALSE, FALSE, sizeof (gint64)),
                   .sharpenings = g_array_new (FALSE, FALSE, sizeof (gint64)) };
}

static void
print_frames (const char *name, const Frames *frames)
{
  g_print (
      "\"%s\": {\"median\": %.2f, \"99\": %.2f, \"current\": %.3f, \"sharp\": %.3f, "
      "\"sharp_after\": %.1f},\n",
      name, samples_get_quantile (frames->times, 0.5), samples_get_quantile (frames->times, 0.99),
      (double) frames->n_current / frames->times->len,
      (double) frames->n_sharp / frames->times->len, samples_get_quantile (frames->sharpenings, 1));
}

static void
print_results (Bench *self)
{
  g_print ("{");
  print_frames ("zoom and pan", &self->moves);
  print_frames ("scroll", &self->scrolls);
  print_frames ("group and fit", &self->groupings);
  g_print ("\"click_95\": %.2f, \"cone_95\": %.1f}\n", samples_get_quantile (self->clicks, 0.95),
           samples_get_quantile (self->cones, 0.95));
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

  if (argc < 3 || !g_application_register (G_APPLICATION (application), NULL, NULL))
    return 2;

  self.canvas = WEFT_CANVAS (open_view (GTK_APPLICATION (application), argv[1], argv[2]));
  self.scene = weft_lane_canvas_get_scene (WEFT_LANE_CANVAS (self.canvas));
  self.moves = frames_new ();
  self.scrolls = frames_new ();
  self.groupings = frames_new ();
  self.clicks = g_array_new (FALSE, FALSE, sizeof (gint64));
  self.cones = g_array_copy (self.clicks);
  wait_until_sharp (&self);

  frame_timer_init (&self.timer, GTK_WIDGET (self.canvas));

  sweep_scales (&self);
  weft_canvas_fit (self.canvas, (WeftRef){ 0 });
  sweep_heights (&self);
  regroup (&self);

  /* Only now are the lanes sure to be unfolded, so that there are events to click. */
  click_around (&self, FALSE);
  if (argc > 3)
    click_around (&self, TRUE);
  print_results (&self);

  return 0;
}
