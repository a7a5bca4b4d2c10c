#include "config.h"

#include "window/lanes.h"

#define LATE "data/samples/eztrace-late"
#define MILLISECOND 1e6

typedef struct
{
  WeftWindow *window;
  WeftSession *session;
  WeftLaneCanvas *canvas;
  GtkWidget *widget;
  const WeftScene *scene;
} Fixture;

static void
set_up (Fixture *self, gconstpointer path)
{
  self->window = weft_test_window_open (path);
  self->session = weft_test_window_get_session (self->window);
  self->canvas = get_lane_canvas (self->window, "timeline");
  self->widget = GTK_WIDGET (self->canvas);
  self->scene = weft_lane_canvas_get_scene (self->canvas);
}

static void
tear_down (Fixture *self, gconstpointer path)
{
  weft_test_window_close (self->window);
}

static void
test_zoom_and_click_a_span (Fixture *self, gconstpointer path)
{
  const WeftViewport *viewport = &self->scene->viewport;
  double whole = viewport->length;
  double x = round (get_x (self->canvas, 300 * MILLISECOND));

  g_assert_nonnull (strstr (gtk_window_get_title (GTK_WINDOW (self->window)), "eztrace-late"));
  g_assert_true (gtk_widget_is_focus (self->widget));
  g_assert_true (weft_test_panel_shows (self->window, "Messages|40|"));

  weft_test_point (self->widget, x, get_y (self->canvas, 3));
  weft_test_input (self->widget, "keydown ctrl click --repeat 3 --delay 5 4 keyup ctrl");
  g_assert_cmpfloat (viewport->length, <, whole / 2);
  g_assert_cmpfloat_with_epsilon (get_x (self->canvas, 300 * MILLISECOND), x, 3);

  click_lane (self->canvas, 3, 300 * MILLISECOND);
  g_assert_true (weft_test_panel_shows (self->window, "MPI_Recv|MPI|Lane|P#3|"));
  g_assert_true (weft_test_panel_shows (self->window, "Duration|400."));

  weft_test_click_link (self->window, "Working");
  g_assert_true (weft_test_panel_shows (self->window, "Working|Computation|Lane|P#3|"));

  weft_test_click_widget (weft_test_find_widget (self->window, WEFT_TYPE_LANE_CANVAS));
  weft_test_input (self->widget, "key ctrl+0");
  g_assert_cmpfloat (viewport->length, ==, whole);
  weft_test_input (self->widget, "key alt+Left");
  g_assert_cmpfloat (viewport->length, <, whole / 2);
}

static void
test_click_an_arrow (Fixture *self, gconstpointer path)
{
  WeftEndpointRef send = { 2, 14 };
  WeftEndpointRef receive = weft_trace_get_partner (self->scene->trace, send);
  WeftRange flight = weft_trace_get_range (self->scene->trace, weft_endpoint_to_ref (send));

  g_assert_cmpuint (receive.lane, ==, 3);
  weft_test_click (self->widget, get_x (self->canvas, (flight.begin + flight.end) / 2.0),
                   (get_y (self->canvas, 2) + get_y (self->canvas, 3)) / 2);
  g_assert_true (weft_test_panel_shows (self->window, "Message|P#2 → P#3|Size|4"));
  g_assert_true (weft_test_panel_shows (self->window, "Tag|4|Communicator|MPI_COMM_WORLD|"));

  weft_test_input (self->widget, "key bracketright");
  g_assert_true (
      weft_ref_equal (weft_session_get_selection (self->session), weft_endpoint_to_ref (receive)));
  weft_test_input (self->widget, "key bracketleft");
  g_assert_true (
      weft_ref_equal (weft_session_get_selection (self->session), weft_endpoint_to_ref (send)));
}

static void
test_pan_measure_and_fit (Fixture *self, gconstpointer path)
{
  double y = get_y (self->canvas, 0);
  double before;

  weft_test_drag (self->widget, get_x (self->canvas, 200 * MILLISECOND), WEFT_PLOT_TOP - 8,
                  get_x (self->canvas, 300 * MILLISECOND), WEFT_PLOT_TOP - 8);
  g_assert_cmpfloat_with_epsilon (weft_session_get_measured_range (self->session)->begin,
                                  200 * MILLISECOND, 2 * MILLISECOND);

  weft_test_input (self->widget, "key f");
  g_assert_cmpfloat_with_epsilon (self->scene->viewport.length, 100 * MILLISECOND, 3 * MILLISECOND);

  before = get_x (self->canvas, 250 * MILLISECOND);
  weft_test_drag (self->widget, 600, y, 500, y);
  g_assert_cmpfloat_with_epsilon (get_x (self->canvas, 250 * MILLISECOND), before - 100, 0.01);

  weft_test_input (self->widget, "key --delay 0 --repeat 70 w");
  g_assert_cmpfloat (self->scene->viewport.length, ==, 1);
}

static void
test_arrange_lanes (Fixture *self, gconstpointer path)
{
  weft_test_click (self->widget, 10, get_y (self->canvas, 1));
  g_assert_cmpuint (self->scene->rows->rows[2].kind, ==, WEFT_ROW_LEVEL);

  weft_test_click (self->widget, 50, get_y (self->canvas, 4));
  g_assert_true (weft_test_panel_shows (self->window, "P#4|Lane 4|"));
  weft_test_input (self->widget, "key p");
  g_assert_cmpuint (self->scene->rows->row_of_lane[4], ==, 0);
  weft_test_input (self->widget, "key Down key h");
  g_assert_cmpuint (self->scene->rows->row_of_lane[0], ==, WEFT_NONE);

  weft_test_click_widget (weft_test_find_label (self->window, "Lanes"));
  weft_test_click_widget (weft_test_find_label (self->window, "Most Computation First"));
  g_assert_cmpuint (self->scene->rows->row_of_lane[2], ==, 1);
}

static void
test_raw_clocks (Fixture *self, gconstpointer path)
{
  WeftTrace *repaired = self->scene->trace;

  click_lane (self->canvas, 3, 300 * MILLISECOND);
  g_assert_true (weft_test_panel_shows (self->window, "as recorded|"));

  weft_test_click_widget (weft_test_find_widget (self->window, GTK_TYPE_SWITCH));
  g_assert_true (self->scene->trace != repaired
                 && self->scene->trace == weft_trace_get_recorded (repaired));
  g_assert_false (weft_test_panel_shows (self->window, "as recorded|"));
}

static void
test_export (Fixture *self, gconstpointer path)
{
  g_autofree char *output = weft_test_scratch_path ("figure.png");
  g_autofree char *saved = g_strconcat ("Saved ", output, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (output);
  g_autoptr (GdkTexture) picture = NULL;

  weft_view_export_picture (
      weft_workspace_get_current_view (weft_window_get_workspace (self->window)), file);
  weft_test_wait_for (weft_test_find_label (self->window, saved) != NULL);

  picture = gdk_texture_new_from_file (file, NULL);
  g_assert_cmpint (gdk_texture_get_width (picture), ==, gtk_widget_get_width (self->widget));
}

static void
test_extract (Fixture *self, gconstpointer path)
{
  g_autofree char *taken = weft_test_write ("home/eztrace-late-extract-1", "", 0);
  g_autofree char *home = g_path_get_dirname (taken);
  g_autofree char *output = g_build_filename (home, "eztrace-late-extract-2", NULL);
  g_autofree char *saved = g_strconcat ("Saved ", output, NULL);
  g_autoptr (GFile) folder = g_file_new_for_path (home);
  g_autoptr (WeftTrace) extract = NULL;

  weft_test_click (self->widget, 50, get_y (self->canvas, 4));
  weft_test_input (self->widget, "key h");
  weft_test_drag (self->widget, get_x (self->canvas, 200 * MILLISECOND), WEFT_PLOT_TOP - 8,
                  get_x (self->canvas, 300 * MILLISECOND), WEFT_PLOT_TOP - 8);
  weft_lane_canvas_save_extract (self->canvas, "otf2", folder);
  weft_test_wait_for (weft_test_find_label (self->window, saved) != NULL);

  extract = weft_test_load (output);
  g_assert_true (weft_test_has_diagnostic (extract, "in 5 of its 6 lanes"));
  g_assert_cmpfloat_with_epsilon (weft_trace_get_duration (extract), 100 * MILLISECOND,
                                  3 * MILLISECOND);
}

/* So many that they are painted from sheets, and arranged on a thread. */
static void
test_many_lanes (void)
{
  const guint n_lanes = 30000;
  g_autoptr (GString) text = g_string_new ("[");
  g_autofree char *path = NULL;
  Fixture self;

  for (guint i = 0; i < n_lanes; i++)
    g_string_append_printf (
        text, "%s{\"ph\":\"X\",\"name\":\"f\",\"pid\":1,\"tid\":%u,\"ts\":0,\"dur\":%u}",
        i > 0 ? ",\n" : "", i + 1, i + 1);
  path = weft_test_write ("many.json", g_string_append (text, "]")->str, -1);

  set_up (&self, path);
  weft_test_wait_for (weft_lane_canvas_is_sharp (self.canvas));
  weft_test_point (self.widget, 600, 300);
  weft_test_input (self.widget, "key --repeat 20 --delay 0 w");
  weft_test_wait_for (weft_lane_canvas_is_sharp (self.canvas));

  weft_test_click (self.widget, 50, 300);
  weft_test_input (self.widget, "key h");
  weft_test_wait_for (weft_lane_canvas_is_sharp (self.canvas) && self.scene->rows->n_hidden == 1);
  g_assert_cmpuint (self.scene->rows->n_members, ==, n_lanes - 1);

  /* Closing does not wait for a picture. */
  weft_test_input (self.widget, "key shift+h");
  tear_down (&self, path);
}

static void
wait_for_lanes (WeftWindow *window, guint n_lanes)
{
  weft_test_wait_for (weft_window_get_workspace (window) != NULL
                      && !weft_window_is_loading (window));
  g_assert_cmpuint (
      weft_trace_get_n_lanes (weft_session_get_trace (weft_test_window_get_session (window))), ==,
      n_lanes);
}

static void
test_failure_then_sample (void)
{
  g_autofree char *empty = weft_test_write ("<b>empty.otf2", "", 0);
  WeftWindow *window = weft_test_window_open (empty);

  g_assert_nonnull (weft_test_find_label (window, "<b>empty.otf2: The file is empty"));
  weft_test_window_close (window);

  window = weft_test_window_open (NULL);
  weft_test_click_widget (weft_test_find_label (window, "An MPI pipeline with one late rank"));
  wait_for_lanes (window, 6);
  weft_test_window_close (window);
}

static void
test_drop (void)
{
  g_autofree char *path = weft_test_source_path ("tests/fixtures/otf2/eztrace-ring");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_typed (GDK_TYPE_FILE_LIST, &(GSList){ file, NULL });
  WeftWindow *window = weft_test_window_open (NULL);
  GtkWidget *manager = g_object_new (GTK_TYPE_WINDOW, "default-width", 200, "default-height", 200,
                                     "child", gtk_label_new ("A file"), NULL);

  gtk_widget_add_controller (gtk_window_get_child (GTK_WINDOW (manager)),
                             g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
  gtk_window_present (GTK_WINDOW (manager));
  weft_test_wait_for (gtk_widget_get_width (manager) > 0);
  weft_test_wait_for_frame (manager);

  /* A drag begins only after a tenth of a second. */
  weft_test_point (manager, 100, 100);
  weft_test_input (manager, "mousedown 1");
  for (int x = 120; x < 700; x += 100)
    {
      weft_test_input (manager, "sleep 0.06");
      weft_test_point (manager, x, 120);
    }
  weft_test_input (manager, "mouseup 1");

  wait_for_lanes (window, 4);
  gtk_window_destroy (GTK_WINDOW (manager));
  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/window/failure-then-sample", test_failure_then_sample);
  g_test_add_func ("/window/drop", test_drop);
  g_test_add ("/timeline/zoom-and-click-a-span", Fixture, LATE, set_up, test_zoom_and_click_a_span,
              tear_down);
  g_test_add ("/timeline/click-an-arrow", Fixture, LATE, set_up, test_click_an_arrow, tear_down);
  g_test_add ("/timeline/pan-measure-and-fit", Fixture, LATE, set_up, test_pan_measure_and_fit,
              tear_down);
  g_test_add ("/timeline/arrange-lanes", Fixture, LATE, set_up, test_arrange_lanes, tear_down);
  g_test_add ("/timeline/raw-clocks", Fixture, LATE, set_up, test_raw_clocks, tear_down);
  g_test_add_func ("/timeline/many-lanes", test_many_lanes);
  g_test_add ("/timeline/extract", Fixture, LATE, set_up, test_extract, tear_down);
  g_test_add ("/timeline/export", Fixture, LATE, set_up, test_export, tear_down);

  return weft_test_window_run ();
}
