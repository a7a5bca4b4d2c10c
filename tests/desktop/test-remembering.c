/* What outlasts a window or a load: settings, places, and the view across a reload. */

#include "config.h"

#include "app/base/weft-settings.h"
#include "app/graph/weft-graph-inspector.h"
#include "app/graph/weft-graph-view.h"
#include "app/panel/weft-property-panel.h"
#include "app/query/weft-query-editor.h"
#include "app/search/weft-finder.h"
#include "window/lanes.h"

#define LATE "data/samples/eztrace-late"
#define MILLISECOND 1e6

static WeftRange
get_visible (WeftWindow *window)
{
  return weft_session_get_visible_range (weft_test_window_get_session (window));
}

static WeftRef
get_selection (WeftWindow *window)
{
  return weft_session_get_selection (weft_test_window_get_session (window));
}

static WeftTrace *
get_trace (WeftWindow *window)
{
  return weft_session_get_trace (weft_test_window_get_session (window));
}

static GtkWidget *
get_panel (WeftWindow *window)
{
  return weft_test_find_widget (window, WEFT_TYPE_PROPERTY_PANEL);
}

static void
test_reopens_where_left (void)
{
  WeftWindow *window = weft_test_window_open (LATE);
  WeftLaneCanvas *canvas = get_lane_canvas (window, "timeline");
  WeftRange visible;
  double y;

  click_lane (canvas, 3, 300 * MILLISECOND);
  weft_test_input (GTK_WIDGET (canvas), "key w w");
  g_action_group_activate_action (weft_lane_canvas_get_actions (canvas), "pin", NULL);
  visible = get_visible (window);
  y = get_y (canvas, 3);
  g_assert_cmpint (visible.begin, >, 0);
  g_assert_cmpfloat (y, <, get_y (canvas, 0));
  weft_test_input (GTK_WIDGET (canvas), "key alt+2");
  weft_test_window_leave (window);

  window = weft_test_window_open (LATE);
  g_assert_cmpstr (gtk_stack_get_visible_child_name (
                       weft_workspace_get_stack (weft_window_get_workspace (window))),
                   ==, "logical");
  g_assert_true (weft_test_panel_shows (window, "MPI_Recv|MPI|Lane|P#3|"));

  weft_test_input (GTK_WIDGET (window), "key alt+1");
  canvas = get_lane_canvas (window, "timeline");
  g_assert_cmpfloat (weft_lane_canvas_get_scene (canvas)->viewport.begin, ==, visible.begin);
  g_assert_cmpint (get_visible (window).end, ==, visible.end);
  g_assert_cmpfloat (get_y (canvas, 3), ==, y);
  weft_test_window_close (window);
}

static WeftGraphBrowser *
settle_graph (WeftWindow *window)
{
  WeftGraphBrowser *browser =
      weft_graph_view_get_browser (weft_test_find_widget (window, WEFT_TYPE_GRAPH_VIEW));

  weft_test_wait_for (!weft_graph_browser_is_busy (browser));
  weft_test_wait_for_frame (GTK_WIDGET (window));

  return browser;
}

static GVariant *
dup_graph_state (WeftWindow *window)
{
  g_autoptr (GVariant) views =
      g_variant_ref_sink (weft_workspace_save_views (weft_window_get_workspace (window)));

  return g_variant_lookup_value (views, "graph", NULL);
}

static void
test_reopens_a_graph (void)
{
  WeftWindow *window = weft_test_window_open ("data/samples/graal-fib.bgv.gz");
  g_autoptr (GVariant) left = NULL;
  g_autoptr (GVariant) found = NULL;

  settle_graph (window);
  weft_test_input (GTK_WIDGET (window), "key period period c");
  settle_graph (window);
  weft_test_input (GTK_WIDGET (window), "key w w");
  left = dup_graph_state (window);
  g_assert_true (g_variant_lookup (left, "viewport", "*", NULL));
  weft_test_window_leave (window);

  window = weft_test_window_open ("data/samples/graal-fib.bgv.gz");
  g_assert_cmpuint (weft_graph_browser_get_graph (settle_graph (window))->id, ==, 2);
  found = dup_graph_state (window);
  g_assert_cmpvariant (found, left);
  weft_test_window_close (window);
}

static void
test_size_and_panes (void)
{
  WeftWindow *window;
  int width;

  g_settings_set (weft_settings_get (), "window", "(iib)", 1100, 640, FALSE);
  window = weft_test_window_open (LATE);
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), <=, 1100);

  width = gtk_widget_get_width (get_panel (window));
  weft_test_drag (get_panel (window), -1, 200, -101, 200);
  g_assert_cmpint (gtk_widget_get_width (get_panel (window)), >, width + 50);
  width = gtk_widget_get_width (get_panel (window));
  gtk_window_set_default_size (GTK_WINDOW (window), 1400, 700);
  weft_test_wait_for (gtk_widget_get_width (GTK_WIDGET (window)) > 1300);
  weft_test_window_leave (window);

  window = weft_test_window_open (LATE);
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), >, 1300);
  weft_test_wait_for (gtk_widget_get_width (get_panel (window)) == width);
  weft_test_input (GTK_WIDGET (window), "key F9");
  weft_test_window_leave (window);

  window = weft_test_window_open (LATE);
  g_assert_null (get_panel (window));
  weft_test_window_close (window);
}

/* Version 1 of the format, as text, so that a change to it cannot pass unnoticed. */
static void
store_place (const char *place)
{
  g_autofree char *path = weft_test_source_path (LATE);
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  g_autofree char *name =
      g_compute_checksum_for_data (G_CHECKSUM_SHA256, (const guchar *) uri, strlen (uri) + 1);
  g_autofree char *text = g_strdup_printf ("@a{sa{sv}} {'%s': %s}", name, place);
  g_autoptr (GVariant) places = g_variant_parse (NULL, text, NULL, NULL, NULL);

  g_assert_true (g_settings_set_value (weft_settings_get (), "places", places));
}

static void
test_reads_version_1 (void)
{
  WeftWindow *window;
  WeftLaneCanvas *canvas;

  store_place ("{'view': <'timeline'>, 'visible': <@(xx) (1000, 5000)>,"
               " 'measured': <@(xx) (2000, 3000)>, 'views': <{'timeline': <{'n-lanes': <@u 6>,"
               " 'lanes': <@ay [2]>, 'shows-links': <false>, 'rows': <(false, 33.0)>}>}>}");
  window = weft_test_window_open (LATE);
  canvas = get_lane_canvas (window, "timeline");

  g_assert_cmpint (get_visible (window).end, ==, 5000);
  g_assert_cmpint (weft_session_get_measured_range (weft_test_window_get_session (window))->begin,
                   ==, 2000);
  g_assert_true (weft_lane_canvas_get_scene (canvas)->hides_links);
  g_assert_cmpuint (weft_lane_canvas_get_scene (canvas)->rows->n_hidden, ==, 1);
  g_assert_cmpfloat (weft_lane_canvas_get_scene (canvas)->viewport.row_height, ==, 33);
  weft_test_window_close (window);
}

static void
test_ignores_what_does_not_fit (gconstpointer place)
{
  WeftWindow *window;

  store_place (place);
  window = weft_test_window_open (LATE);
  g_assert_cmpint (get_visible (window).end, ==, weft_trace_get_duration (get_trace (window)));
  g_assert_cmpint (get_selection (window).kind, ==, WEFT_REF_NONE);
  g_assert_cmpuint (
      weft_lane_canvas_get_scene (get_lane_canvas (window, "timeline"))->rows->n_hidden, ==, 0);
  weft_test_window_close (window);
}

static void
test_leaves_a_later_version_alone (void)
{
  g_autoptr (GVariant) before = NULL;
  g_autoptr (GVariant) after = NULL;
  WeftWindow *window;

  store_place ("{'visible': <@(xx) (1000, 5000)>}");
  g_settings_set_uint (weft_settings_get (), "version", WEFT_SETTINGS_VERSION + 1);
  before = g_settings_get_value (weft_settings_get (), "places");

  window = weft_test_window_open (LATE);
  g_assert_cmpint (get_visible (window).begin, ==, 0);
  weft_test_window_leave (window);

  after = g_settings_get_value (weft_settings_get (), "places");
  g_assert_cmpvariant (before, after);
  weft_test_window_close (weft_test_window_open (NULL));
}

static void
move_file (const char *from_folder, const char *to_folder, const char *name)
{
  g_autofree char *from = g_build_filename (from_folder, name, NULL);
  g_autofree char *to = g_build_filename (to_folder, name, NULL);

  g_assert_no_errno (rename (from, to));
}

static void
test_reloads_a_folder (void)
{
  g_autofree char *folder = weft_test_copy_folder ("data/samples/caliper-mpi");
  g_autofree char *aside = weft_test_scratch_path (".");
  WeftWindow *window;
  WeftRange visible;
  guint n_lanes;

  move_file (folder, aside, "rank-3.cali");
  window = weft_test_window_open (folder);
  n_lanes = weft_trace_get_n_lanes (get_trace (window));
  weft_test_input (GTK_WIDGET (get_lane_canvas (window, "timeline")), "key w w");
  visible = get_visible (window);

  move_file (aside, folder, "rank-3.cali");
  weft_test_wait_for (weft_trace_get_n_lanes (get_trace (window)) > n_lanes);
  g_assert_cmpint (get_visible (window).begin, ==, visible.begin);
  g_assert_cmpint (get_visible (window).end, ==, visible.end);
  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (get_lane_canvas (window, "timeline"))));
  weft_test_window_close (window);
}

static void
reload (WeftWindow *window)
{
  g_autoptr (WeftTrace) before = g_object_ref (get_trace (window));

  weft_test_input (GTK_WIDGET (window), "key ctrl+r");
  weft_test_wait_for (get_trace (window) != before);
  weft_test_wait_for_frame (GTK_WIDGET (window));
}

static void
test_reload_keeps_query_and_report (void)
{
  WeftWindow *window = weft_test_window_open (LATE);

  weft_test_input (GTK_WIDGET (window), "key alt+4");
  weft_test_wait_for (weft_test_find_widget (window, GTK_TYPE_DROP_DOWN) != NULL);
  gtk_drop_down_set_selected (weft_test_find_widget (window, GTK_TYPE_DROP_DOWN), 2);
  weft_test_input (GTK_WIDGET (window), "key alt+6");
  weft_query_editor_set_text (weft_test_find_widget (window, WEFT_TYPE_QUERY_EDITOR),
                              "select count() as kept");

  reload (window);
  weft_test_wait_for (weft_test_find_label (window, "kept") != NULL);
  weft_test_input (GTK_WIDGET (window), "key alt+4");
  weft_test_wait_for (weft_test_find_widget (window, GTK_TYPE_DROP_DOWN) != NULL);
  g_assert_cmpuint (gtk_drop_down_get_selected (weft_test_find_widget (window, GTK_TYPE_DROP_DOWN)),
                    ==, 2);
  weft_test_window_close (window);
}

static void
test_reload_keeps_search_and_filter (void)
{
  WeftWindow *window = weft_test_window_open (LATE);
  WeftFinder *finder = weft_finder_for_session (weft_test_window_get_session (window));
  guint64 n_hits;

  g_assert_true (weft_finder_set_filter (finder, "rank=0..2", NULL));
  weft_test_input (GTK_WIDGET (window), "key ctrl+f");
  weft_test_type (GTK_WIDGET (window), "MPI_Recv");
  weft_test_wait_for (!weft_finder_is_searching (finder));
  n_hits = weft_finder_get_hits (finder)->count;
  g_assert_cmpuint (n_hits, >, 0);

  reload (window);
  finder = weft_finder_for_session (weft_test_window_get_session (window));
  weft_test_wait_for (!weft_finder_is_searching (finder));
  g_assert_cmpstr (weft_finder_get_filter_text (finder), ==, "rank=0..2");
  g_assert_cmpstr (gtk_editable_get_text (weft_test_find_widget (window, GTK_TYPE_SEARCH_ENTRY)),
                   ==, "MPI_Recv");
  g_assert_cmpuint (weft_finder_get_hits (finder)->count, ==, n_hits);
  weft_test_window_close (window);
}

static void
test_reload_keeps_graph_edits (void)
{
  WeftWindow *window = weft_test_window_open ("data/samples/graal-fib.bgv.gz");
  WeftGraphBrowser *browser = settle_graph (window);
  GtkWidget *view = weft_test_find_widget (window, WEFT_TYPE_GRAPH_VIEW);
  g_autoptr (GVariant) before = NULL;
  g_autoptr (GVariant) after = NULL;
  const WeftGraphRequest *shown;
  guint n_focused;

  g_object_set (browser, "comparison", "pinned", NULL);
  weft_test_input (view, "key period");
  settle_graph (window);
  weft_session_select (weft_test_window_get_session (window), weft_ref_for_node (1, 3));
  gtk_widget_activate_action (view, "graph.colour", "i", 0x123456);
  weft_test_input (view, "key x");
  settle_graph (window);
  weft_test_input (view, "key ctrl+f");
  weft_test_type (view, "Add");
  n_focused = weft_graph_browser_get_shown_request (settle_graph (window))->focus->len;
  before = dup_graph_state (window);

  reload (window);
  shown = weft_graph_browser_get_shown_request (settle_graph (window));
  g_assert_cmpuint (shown->graph, ==, 1);
  g_assert_cmpuint (shown->base, ==, 0);
  g_assert_cmpuint (shown->focus->len, ==, n_focused);
  g_assert_cmphex (g_array_index (shown->colours, WeftNodeColour, 0).rgb, ==, 0x123456);
  view = weft_test_find_widget (window, WEFT_TYPE_GRAPH_INSPECTOR);
  weft_test_wait_for (weft_test_find_widget (view, GTK_TYPE_SEARCH_ENTRY) != NULL);
  g_assert_cmpstr (gtk_editable_get_text (weft_test_find_widget (view, GTK_TYPE_SEARCH_ENTRY)), ==,
                   "Add");
  after = dup_graph_state (window);
  g_assert_cmpvariant (before, after);
  weft_test_window_close (window);
}

static void
test_reload_keeps_logical_controls (void)
{
  WeftWindow *window = weft_test_window_open (LATE);

  weft_test_input (GTK_WIDGET (window), "key alt+2");
  gtk_drop_down_set_selected (weft_test_find_widget (window, GTK_TYPE_DROP_DOWN), 1);
  reload (window);
  g_assert_cmpuint (gtk_drop_down_get_selected (weft_test_find_widget (window, GTK_TYPE_DROP_DOWN)),
                    ==, 1);
  weft_test_window_close (window);
}

static void
test_reloads_a_file (void)
{
  g_autofree char *sample = weft_test_source_path ("data/samples/caliper-mpi/rank-0.cali");
  g_autofree char *text = NULL;
  g_autofree char *path = NULL;
  g_autoptr (WeftTrace) first = NULL;
  WeftWindow *window;
  WeftRef selection;

  g_assert_true (g_file_get_contents (sample, &text, NULL, NULL));
  path = weft_test_write ("growing.cali", text, (gssize) strlen (text) * 3 / 4);
  window = weft_test_window_open (path);
  first = g_object_ref (get_trace (window));
  weft_test_input (GTK_WIDGET (get_lane_canvas (window, "timeline")), "key Right");
  selection = get_selection (window);
  g_assert_cmpint (selection.kind, !=, WEFT_REF_NONE);

  g_assert_true (g_file_set_contents (path, "not a trace", -1, NULL));
  weft_test_wait_for (weft_window_is_loading (window));
  weft_test_wait_for (!weft_window_is_loading (window));
  g_assert_true (get_trace (window) == first);

  g_settings_set_boolean (weft_settings_get (), "reloads", FALSE);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  reload (window);
  g_assert_cmpuint (weft_trace_get_counts (get_trace (window))->records, >,
                    weft_trace_get_counts (first)->records);
  g_assert_true (weft_ref_equal (get_selection (window), selection));
  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/remembering/reopens-where-left", test_reopens_where_left);
  g_test_add_func ("/remembering/reopens-a-graph", test_reopens_a_graph);
  g_test_add_func ("/remembering/size-and-panes", test_size_and_panes);
  g_test_add_func ("/remembering/version-1", test_reads_version_1);
  g_test_add_func ("/remembering/later-version", test_leaves_a_later_version_alone);
  g_test_add_data_func ("/remembering/unfit/out-of-range",
                        "{'view': <'none'>, 'visible': <@(xx) (5000000000000, 6000000000000)>,"
                        " 'selection': <@(uuuuu) (3, 2, 0, 99999, 0)>,"
                        " 'views': <{'timeline': <{'n-lanes': <@u 64>, 'lanes': <@ay [2]>}>}>}",
                        test_ignores_what_does_not_fit);
  g_test_add_data_func ("/remembering/unfit/another-event",
                        "{'view': <1>, 'visible': <'all'>, 'views': <{'timeline': <2>}>,"
                        " 'selection': <@(uuuuu) (3, 2, 0, 0, 12345)>}",
                        test_ignores_what_does_not_fit);
  g_test_add_func ("/remembering/reload/folder", test_reloads_a_folder);
  g_test_add_func ("/remembering/reload/query-and-report", test_reload_keeps_query_and_report);
  g_test_add_func ("/remembering/reload/search-and-filter", test_reload_keeps_search_and_filter);
  g_test_add_func ("/remembering/reload/graph-edits", test_reload_keeps_graph_edits);
  g_test_add_func ("/remembering/reload/logical-controls", test_reload_keeps_logical_controls);
  g_test_add_func ("/remembering/reload/file", test_reloads_a_file);

  return weft_test_window_run ();
}
