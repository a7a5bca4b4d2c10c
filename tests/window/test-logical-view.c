#include "config.h"

#include "window/lanes.h"

#define LATE "data/samples/eztrace-late"

/* Rank 2 receives at step 49 and, 400 ms later, sends at step 50. */
static void
test_find_the_delay (void)
{
  WeftWindow *window = weft_test_window_open (LATE);
  WeftLaneCanvas *timeline = get_lane_canvas (window, "timeline");
  WeftLaneCanvas *canvas;
  WeftRange visible;

  click_lane (timeline, 3, 300e6);
  weft_test_input (GTK_WIDGET (timeline), "key f");
  weft_test_click_widget (weft_test_find_label (window, "Logical"));
  canvas = get_lane_canvas (window, "logical");

  visible = weft_viewport_get_range (&weft_lane_canvas_get_scene (canvas)->viewport);
  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (canvas)));
  g_assert_cmpint (visible.begin, >, 20 * WEFT_STEP_WIDTH);
  g_assert_cmpint (visible.end, <, 80 * WEFT_STEP_WIDTH);
  g_assert_true (weft_test_panel_shows (window, "MPI_Recv|"));
  g_assert_true (weft_test_panel_shows (window, "Lamport clock|51|"));

  weft_test_input (GTK_WIDGET (canvas), "key f");
  click_lane (canvas, 2, 49.5 * WEFT_STEP_WIDTH);
  g_assert_true (
      weft_test_panel_shows (window, "Computation|Between communication events|Lane|P#2|"));
  g_assert_true (weft_test_panel_shows (window, "Differential lateness|400."));

  weft_test_input (GTK_WIDGET (canvas), "key ctrl+t");
  g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (timeline))
                 && gtk_widget_get_mapped (GTK_WIDGET (canvas)));

  weft_test_window_close (window);
}

static void
test_cones_and_order (void)
{
  WeftWindow *window = weft_test_window_open (LATE);
  WeftLaneCanvas *canvas;

  weft_test_input (GTK_WIDGET (window), "key alt+2");
  canvas = get_lane_canvas (window, "logical");
  weft_test_click_widget (weft_test_find_label (window, "Causality"));

  click_lane (canvas, 1, 4 * WEFT_STEP_WIDTH);
  weft_test_wait_for (weft_lane_canvas_get_scene (canvas)->cone != NULL);
  g_assert_cmpuint (weft_lane_canvas_get_scene (canvas)->cone->lanes[0].n_past, >,
                    weft_lane_canvas_get_scene (canvas)->cone->lanes[5].n_past);

  weft_test_input (GTK_WIDGET (canvas), "keydown ctrl");
  click_lane (canvas, 3, 8 * WEFT_STEP_WIDTH);
  weft_test_wait_for (weft_test_panel_shows (window, "Happened before|"));
  g_assert_true (
      weft_test_panel_shows (window, "Chain of causes|Message|P#1 → P#2|Message|P#2 → P#3|"));

  click_lane (canvas, 5, 6 * WEFT_STEP_WIDTH);
  weft_test_input (GTK_WIDGET (canvas), "keyup ctrl");
  weft_test_wait_for (weft_test_panel_shows (window, "Concurrent|"));

  weft_test_window_close (window);
}

static void
test_narrow_window (void)
{
  WeftWindow *window = weft_test_window_open (LATE);
  GtkWidget *canvas;
  graphene_rect_t bounds;

  weft_test_input (GTK_WIDGET (window), "key alt+2");
  canvas = GTK_WIDGET (get_lane_canvas (window, "logical"));
  gtk_window_set_default_size (GTK_WINDOW (window), 900, 700);
  weft_test_wait_for (gtk_widget_get_width (GTK_WIDGET (window)) <= 900);
  weft_test_wait_for_frame (canvas);

  g_assert_true (
      gtk_widget_compute_bounds (weft_test_find_label (window, "Lateness"), canvas, &bounds));
  g_assert_cmpfloat (bounds.origin.x + bounds.size.width, <=, gtk_widget_get_width (canvas));
  g_assert_cmpfloat (bounds.origin.y + bounds.size.height, <=, 0);

  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/logical/find-the-delay", test_find_the_delay);
  g_test_add_func ("/logical/cones-and-order", test_cones_and_order);
  g_test_add_func ("/logical/narrow-window", test_narrow_window);

  return weft_test_window_run ();
}
