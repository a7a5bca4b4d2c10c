#include "config.h"

#include "app/findings/weft-diagnosis-bar.h"
#include "app/findings/weft-diagnostician.h"
#include "findings/script.h"
#include "window/lanes.h"

#define LATE "data/samples/eztrace-late"
#define FINDING                                                                                    \
  "P#2 (rank 2) spent 400 ms longer in step 5; 5 ranks waited 2.00 s in total. The time passed "   \
  "before "                                                                                        \
  "MPI_Send."

/* Of the plot as it is now, at @position on the axis and @drop rows below the middle of @lane. */
static guint32
get_pixel (WeftLaneCanvas *canvas, WeftLaneId lane, double position, double drop)
{
  const WeftScene *scene = weft_lane_canvas_get_scene (canvas);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, scene->viewport.width,
                                                         scene->viewport.height);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (WeftPlotter) plotter = weft_plotter_new ();
  g_auto (WeftPlot) plot = { 0 };
  gsize x = weft_viewport_get_x (&scene->viewport, position);
  gsize y = get_y (canvas, lane) - WEFT_PLOT_TOP + drop * (scene->viewport.row_height / 2 - 4);
  guint32 pixel;

  weft_plotter_paint (plotter, scene, cr, &plot);
  cairo_surface_flush (surface);
  memcpy (&pixel,
          cairo_image_surface_get_data (surface) + y * cairo_image_surface_get_stride (surface)
              + 4 * x,
          sizeof pixel);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);

  return pixel & 0xffffff;
}

static void
click_in_bar (WeftWindow *window, const char *label)
{
  weft_test_click_widget (
      weft_test_find_label (weft_test_find_widget (window, WEFT_TYPE_DIAGNOSIS_BAR), label));
}

static void
test_click_a_finding (void)
{
  WeftWindow *window = weft_test_window_open (LATE);
  WeftSession *session = weft_test_window_get_session (window);
  WeftLaneCanvas *canvas = get_lane_canvas (window, "timeline");
  const WeftScene *scene = weft_lane_canvas_get_scene (canvas);
  guint32 waiting = get_pixel (canvas, 4, 400 * MILLISECOND, -1);
  guint32 working = get_pixel (canvas, 2, 400 * MILLISECOND, -1);
  WeftRange visible;

  weft_test_click_widget (weft_test_find_label (window, FINDING));
  weft_test_wait_for (scene->overlay.chain != NULL);

  visible = weft_session_get_visible_range (session);
  g_assert_cmpuint (weft_session_get_selection (session).owner, ==, 2);
  g_assert_cmpfloat_with_epsilon (visible.begin, 88 * MILLISECOND, 5 * MILLISECOND);
  g_assert_cmpfloat_with_epsilon (visible.end, 568 * MILLISECOND, 5 * MILLISECOND);
  g_assert_cmphex (get_pixel (canvas, 4, 400 * MILLISECOND, -1), !=, waiting);
  g_assert_cmphex (get_pixel (canvas, 2, 400 * MILLISECOND, -1), ==, working);

  click_lane (canvas, 4, 400 * MILLISECOND);
  g_assert_null (scene->overlay.chain);

  weft_test_window_close (window);
}

static void
test_overlays (void)
{
  WeftWindow *window = weft_test_window_open (LATE);
  WeftLaneCanvas *canvas = get_lane_canvas (window, "timeline");
  const WeftScene *scene = weft_lane_canvas_get_scene (canvas);
  guint32 waiting = get_pixel (canvas, 4, 400 * MILLISECOND, 1);
  guint32 working = get_pixel (canvas, 2, 400 * MILLISECOND, 1);
  double height = scene->viewport.height;

  click_in_bar (window, "Critical Path");
  g_assert_cmphex (get_pixel (canvas, 2, 400 * MILLISECOND, 1), !=, working);
  g_assert_cmphex (get_pixel (canvas, 4, 400 * MILLISECOND, 1), ==, waiting);

  click_in_bar (window, "Waiting");
  g_assert_cmphex (get_pixel (canvas, 4, 400 * MILLISECOND, 1), !=, waiting);

  click_in_bar (window, "Efficiency");
  g_assert_cmpfloat (scene->viewport.height, <, height);

  weft_workspace_show_view (weft_window_get_workspace (window), "logical");
  scene = weft_lane_canvas_get_scene (get_lane_canvas (window, "logical"));
  g_assert_nonnull (scene->overlay.path);
  g_assert_true (scene->overlay.shows_efficiency);

  weft_test_window_close (window);
}

/* In the stall one rank of six works. */
static void
test_figures_and_profile (void)
{
  WeftWindow *window = weft_test_window_open (LATE);
  WeftLaneCanvas *canvas = get_lane_canvas (window, "timeline");
  GtkWidget *bar = weft_test_find_widget (window, WEFT_TYPE_DIAGNOSIS_BAR);

  g_assert_nonnull (
      weft_test_find_label (bar, "Parallel efficiency 38% · load balance 41% · communication 94%"));

  weft_test_drag (GTK_WIDGET (canvas), get_x (canvas, 200 * MILLISECOND), WEFT_PLOT_TOP - 8,
                  get_x (canvas, 400 * MILLISECOND), WEFT_PLOT_TOP - 8);
  g_assert_nonnull (weft_test_find_label (
      bar, "Parallel efficiency 17% · load balance 17% · communication 100%"));

  weft_test_click_widget (weft_test_find_widget (bar, GTK_TYPE_MENU_BUTTON));
  weft_test_wait_for (weft_test_find_label (bar, "Working") != NULL);

  weft_test_window_close (window);
}

static void
test_large_trace_waits_to_be_asked (void)
{
  Script script = script_begin (2, SCRIPT_RANKS);
  g_autoptr (WeftTrace) trace = NULL;
  g_autoptr (WeftSession) session = NULL;
  WeftDiagnostician *diagnostician;

  script_work (&script, 0, MILLISECOND);
  script_synchronous_send (&script, 0, 1);
  weft_builder_count_records (script.builder, 100000000);
  trace = script_finish (&script);
  session = weft_session_new (trace);
  diagnostician = weft_diagnostician_for_session (session);
  g_assert_true (weft_diagnostician_is_deferred (diagnostician));
  g_assert_false (weft_diagnostician_is_busy (diagnostician));

  g_object_set (diagnostician, "shows-path", TRUE, NULL);
  weft_test_wait_for (weft_diagnostician_get_diagnosis (diagnostician) != NULL);
  g_assert_false (weft_diagnostician_is_deferred (diagnostician));
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/findings/window/click-a-finding", test_click_a_finding);
  g_test_add_func ("/findings/window/large-trace", test_large_trace_waits_to_be_asked);
  g_test_add_func ("/findings/window/overlays", test_overlays);
  g_test_add_func ("/findings/window/figures-and-profile", test_figures_and_profile);

  return weft_test_window_run ();
}
