#include "config.h"

#include "window/lanes.h"

#include "app/base/weft-settings.h"
#include "app/search/weft-bookmarks.h"
#include "app/search/weft-finder.h"
#include "app/statistics/weft-report-view.h"
#include "app/tables/weft-table-widget.h"

#define TRACE "data/samples/eztrace-late/eztrace_log.otf2"

static void
search (WeftWindow *window, const char *text, const char *status)
{
  weft_test_input (GTK_WIDGET (window), "key ctrl+f");
  weft_test_type (GTK_WIDGET (window), text);
  weft_test_wait_for (weft_test_find_label (window, status) != NULL);
}

static gboolean
lists_selection (WeftWindow *window)
{
  WeftTable *table =
      weft_table_widget_get_table (weft_test_find_widget (window, WEFT_TYPE_TABLE_WIDGET));

  for (guint32 row = 0; table != NULL && row < weft_table_get_n_rows (table); row++)
    if (weft_ref_equal (weft_table_get_ref (table, row),
                        weft_session_get_selection (weft_test_window_get_session (window))))
      return TRUE;

  return FALSE;
}

static void
test_search (void)
{
  WeftWindow *window = weft_test_window_open (TRACE);
  WeftFinder *finder = weft_finder_for_session (weft_test_window_get_session (window));

  search (window, "recv", "40 events");
  weft_test_input (GTK_WIDGET (window), "key Return Return");
  g_assert_nonnull (weft_test_find_label (window, "2 of 40"));
  g_assert_true (weft_test_panel_shows (window, "MPI_Recv|"));

  weft_test_input (GTK_WIDGET (window), "key ctrl+shift+g ctrl+shift+g");
  g_assert_nonnull (weft_test_find_label (window, "40 of 40"));
  weft_test_wait_for (lists_selection (window));
  g_assert_nonnull (weft_finder_get_marked_hits (finder));

  search (window, "rank=x", "“rank” takes a number, or a range such as 2..5");
  weft_test_input (GTK_WIDGET (window), "key Escape");
  g_assert_null (weft_test_find_widget (window, WEFT_TYPE_TABLE_WIDGET));
  g_assert_true (WEFT_IS_LANE_CANVAS (gtk_window_get_focus (GTK_WINDOW (window))));

  weft_test_window_close (window);
}

static void
test_filter (void)
{
  WeftWindow *window = weft_test_window_open (TRACE);
  const WeftScene *scene = weft_lane_canvas_get_scene (get_lane_canvas (window, "timeline"));
  WeftReportView *view;

  search (window, "MPI_Send rank=1..2", "16 events");
  weft_test_click_widget (weft_test_find_label (window, "Use as Filter"));
  weft_test_wait_for (scene->tint != NULL);
  get_lane_canvas (window, "timeline");
  g_assert_cmpuint (scene->rows->row_of_lane[0], ==, WEFT_NONE);
  g_assert_cmpuint (scene->rows->row_of_lane[1], !=, WEFT_NONE);

  weft_test_click_widget (weft_test_find_label (window, "Statistics"));
  view = weft_test_find_widget (window, WEFT_TYPE_REPORT_VIEW);
  weft_test_wait_for (weft_report_view_get_report (view) != NULL);
  g_assert_cmpuint (weft_table_get_n_rows (weft_report_view_get_report (view)->table), ==, 1);

  weft_test_click_widget (weft_test_find_label (window, "Remove Filter"));
  weft_test_wait_for (weft_report_view_get_report (view) != NULL);
  g_assert_cmpuint (weft_table_get_n_rows (weft_report_view_get_report (view)->table), ==, 5);
  g_assert_null (scene->tint);

  weft_test_window_close (window);
}

static void
test_logical_filter (void)
{
  WeftWindow *window = weft_test_window_open (TRACE);
  WeftSession *session = weft_test_window_get_session (window);
  WeftLaneCanvas *canvas;
  const WeftScene *scene;
  guint32 n_all, n_linked, n_shown = 0, hidden = WEFT_NONE;

  weft_test_click_widget (weft_test_find_label (window, "Logical"));
  canvas = get_lane_canvas (window, "logical");
  scene = weft_lane_canvas_get_scene (canvas);
  weft_scene_get_shown_endpoints (scene, 1, &n_all);

  search (window, "sender=1 rank=1..2", "8 events");
  weft_test_click_widget (weft_test_find_label (window, "Use as Filter"));
  weft_test_wait_for (weft_scene_get_filter (scene) != NULL);
  g_assert_cmpuint (scene->rows->row_of_lane[0], ==, WEFT_NONE);
  for (guint32 row = 0; row < n_all; row++)
    if (weft_step_chart_shows (scene->chart, (WeftEndpointRef){ 1, row }))
      n_shown++;
    else
      hidden = row;
  weft_scene_get_shown_endpoints (scene, 1, &n_linked);
  g_assert_cmpuint (n_shown, ==, 8);
  g_assert_cmpuint (n_linked, ==, 8);

  weft_test_input (GTK_WIDGET (window), "key Escape");
  click_lane (canvas, 1, (double) weft_scene_get_endpoint_positions (scene, 1)[hidden]);
  g_assert_cmpint (weft_session_get_selection (session).kind, ==, WEFT_REF_NONE);

  weft_test_click_widget (weft_test_find_label (window, "Remove Filter"));
  weft_test_wait_for (weft_scene_get_filter (scene) == NULL);
  g_assert_cmpuint (scene->rows->row_of_lane[0], !=, WEFT_NONE);

  weft_test_window_close (window);
}

static void
add_bookmark (WeftWindow *window, const char *name)
{
  weft_test_input (GTK_WIDGET (window), "key ctrl+b");
  weft_test_wait_for (weft_test_find_widget (window, GTK_TYPE_POPOVER) != NULL);
  weft_test_type (GTK_WIDGET (window), name);
  weft_test_input (GTK_WIDGET (window), "key Return");
}

static void
test_bookmarks (void)
{
  WeftWindow *window = weft_test_window_open (TRACE);
  WeftSession *session = weft_test_window_get_session (window);
  WeftRef event = { WEFT_REF_SPAN, 3, 0, 0 };
  WeftBookmarks *bookmarks;

  weft_session_select (session, event);
  add_bookmark (window, "start");
  weft_session_set_measured_range (session, &(WeftRange){ 1000, 9000 });
  add_bookmark (window, "gap");
  weft_session_set_measured_range (session, NULL);
  weft_test_window_leave (window);

  window = weft_test_window_open (TRACE);
  session = weft_test_window_get_session (window);
  bookmarks = weft_bookmarks_for_session (session);
  g_assert_cmpuint (weft_bookmarks_get_count (bookmarks), ==, 2);
  g_assert_true (weft_ref_equal (weft_bookmarks_get (bookmarks, 0).ref, event));

  weft_test_input (GTK_WIDGET (window), "key ctrl+b");
  weft_test_wait_for (weft_test_find_label (window, "gap") != NULL);
  gtk_widget_activate (
      gtk_widget_get_ancestor (weft_test_find_label (window, "gap"), GTK_TYPE_LIST_BOX_ROW));
  g_assert_cmpint (weft_session_get_measured_range (session)->end, ==, 9000);

  weft_bookmarks_remove (bookmarks, 0);
  g_assert_cmpstr (weft_bookmarks_get (bookmarks, 0).name, ==, "gap");
  weft_test_window_close (window);
}

static GPtrArray *
store_bookmarks (const char *text)
{
  g_autofree char *path = weft_test_source_path (TRACE);
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (files, g_file_new_for_path (path));
  weft_settings_set_bookmarks (files, g_variant_new_parsed (text));

  return files;
}

/* The event of this bookmark is not the one that now has its number, so it becomes a range. */
static void
test_version_1 (void)
{
  g_autoptr (GPtrArray) files = store_bookmarks (
      "{'version': <uint32 1>, 'entries': <@a(s(xx)(uuuu)u) [('old', (5, 70), (3, 0, 0, 0), 1)]>}");
  WeftWindow *window = weft_test_window_open (TRACE);
  WeftBookmark bookmark =
      weft_bookmarks_get (weft_bookmarks_for_session (weft_test_window_get_session (window)), 0);

  g_assert_cmpstr (bookmark.name, ==, "old");
  g_assert_cmpint (bookmark.range.end, ==, 70);
  g_assert_cmpint (bookmark.ref.kind, ==, WEFT_REF_NONE);

  weft_test_window_close (window);
}

static void
test_later_version (void)
{
  g_autoptr (GPtrArray) files = store_bookmarks ("{'version': <uint32 2>, 'entries': <'new'>}");
  WeftWindow *window = weft_test_window_open (TRACE);
  g_autoptr (GVariant) stored = NULL;

  add_bookmark (window, "mine");
  g_assert_nonnull (weft_test_find_label (
      window, "These bookmarks cannot be stored, and last until the window closes"));
  stored = weft_settings_dup_bookmarks (files);
  g_assert_true (g_variant_lookup (stored, "entries", "&s", NULL));

  weft_test_window_close (window);
}

/* The list has a message under its send. */
static void
test_selection_stays (void)
{
  WeftWindow *window = weft_test_window_open (TRACE);
  WeftSession *session = weft_test_window_get_session (window);
  WeftEndpointRef send;
  WeftRef receive;

  search (window, "sender=2", "8 events");
  weft_test_input (GTK_WIDGET (window), "key Return Return");
  send = (WeftEndpointRef){ weft_session_get_selection (session).owner,
                            weft_session_get_selection (session).index };
  receive = weft_endpoint_to_ref (weft_trace_get_partner (weft_session_get_trace (session), send));
  weft_test_input (GTK_WIDGET (window), "key ctrl+shift+g");

  weft_session_select (session, receive);
  weft_test_wait_for_frame (GTK_WIDGET (window));
  g_assert_true (weft_ref_equal (weft_session_get_selection (session), receive));

  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/search-pane/search", test_search);
  g_test_add_func ("/search-pane/selection-stays", test_selection_stays);
  g_test_add_func ("/search-pane/filter", test_filter);
  g_test_add_func ("/search-pane/logical-filter", test_logical_filter);
  g_test_add_func ("/search-pane/bookmarks", test_bookmarks);
  g_test_add_func ("/search-pane/bookmarks/version-1", test_version_1);
  g_test_add_func ("/search-pane/bookmarks/later-version", test_later_version);

  return weft_test_window_run ();
}
