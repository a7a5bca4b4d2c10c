/* The Statistics view beside the timeline. */

#include "config.h"

#include "window/lanes.h"

#include "app/statistics/weft-chart-canvas.h"
#include "app/statistics/weft-report-view.h"
#include "app/weft-conversions.h"

#define TRACE "data/samples/eztrace-late/eztrace_log.otf2"

static WeftReportView *
get_view (WeftWindow *window)
{
  return weft_test_find_widget (window, WEFT_TYPE_REPORT_VIEW);
}

static WeftReport *
wait_for_report (WeftWindow *window)
{
  weft_test_wait_for (get_view (window) != NULL
                      && weft_report_view_get_report (get_view (window)) != NULL);
  weft_test_wait_for_frame (GTK_WIDGET (window));

  return weft_report_view_get_report (get_view (window));
}

static WeftWindow *
open_docked (void)
{
  WeftWindow *window = weft_test_window_open (TRACE);

  weft_test_click_widget (weft_test_find_label (window, "Statistics"));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.keeps-timeline", NULL);
  wait_for_report (window);

  return window;
}

static WeftReport *
choose_report (WeftWindow *window, const char *title)
{
  GtkDropDown *reports = weft_test_find_widget (get_view (window), GTK_TYPE_DROP_DOWN);
  GtkStringList *titles = GTK_STRING_LIST (gtk_drop_down_get_model (reports));
  guint position = 0;

  while (!g_str_equal (gtk_string_list_get_string (titles, position), title))
    position++;
  gtk_drop_down_set_selected (reports, position);

  return wait_for_report (window);
}

static void
test_follows_zoom (void)
{
  WeftWindow *window = open_docked ();
  WeftLaneCanvas *lanes = get_lane_canvas (window, "timeline");
  WeftSession *session = weft_test_window_get_session (window);
  WeftTime middle = weft_trace_get_duration (weft_session_get_trace (session)) / 2;
  double whole = weft_report_get_value (wait_for_report (window), 0), visible;

  g_assert_nonnull (weft_test_find_label (window, "The whole run"));
  weft_test_point (GTK_WIDGET (lanes), get_x (lanes, middle), get_y (lanes, 0));
  weft_test_input (GTK_WIDGET (lanes), "keydown ctrl click --repeat 6 --delay 1 4 keyup ctrl");
  visible = weft_report_get_value (wait_for_report (window), 0);
  g_assert_cmpfloat (visible, <, 0.8 * whole);
  g_assert_null (weft_test_find_label (window, "The whole run"));

  weft_session_set_measured_range (session, &(WeftRange){ middle, middle + 100 });
  g_assert_cmpfloat (weft_report_get_value (wait_for_report (window), 0), <=, 600);

  weft_test_window_close (window);
}

static void
test_cell_to_message (void)
{
  WeftWindow *window = open_docked ();
  WeftSession *session = weft_test_window_get_session (window);
  WeftTrace *trace = weft_session_get_trace (session);
  WeftReport *report = choose_report (window, "Message Counts");
  WeftChartCanvas *canvas = weft_test_find_widget (window, WEFT_TYPE_CHART_CANVAS);
  const WeftChart *chart = weft_chart_canvas_get_chart (canvas);
  cairo_rectangle_t box = weft_chart_get_box (chart, 1);
  WeftEndpointRef send;
  WeftRange message, visible;

  weft_test_click (GTK_WIDGET (canvas), box.x + box.width / 2, box.y + box.height / 2);
  g_assert_cmpint (weft_session_get_selection (session).kind, ==, WEFT_REF_ENDPOINT);
  send = (WeftEndpointRef){ weft_session_get_selection (session).owner,
                            weft_session_get_selection (session).index };
  g_assert_cmpint (weft_trace_get_lane_info (trace, send.lane)->rank, ==,
                   weft_table_get_cell (report->table, 1, 0).integer);
  g_assert_cmpint (
      weft_trace_get_lane_info (trace, weft_trace_get_partner (trace, send).lane)->rank, ==,
      weft_table_get_cell (report->table, 1, 1).integer);

  gtk_widget_activate_action (GTK_WIDGET (canvas), "search.similar", NULL);
  weft_test_wait_for (weft_test_find_widget (window, GTK_TYPE_SEARCH_ENTRY) != NULL);
  g_assert_cmpstr (gtk_editable_get_text (weft_test_find_widget (window, GTK_TYPE_SEARCH_ENTRY)),
                   ==, "sender=1 receiver=2");
  weft_test_input (GTK_WIDGET (window), "key Escape");
  gtk_widget_grab_focus (GTK_WIDGET (canvas));

  box = weft_chart_get_box (chart, 1);
  weft_test_input (GTK_WIDGET (canvas), "key plus");
  g_assert_cmpfloat (weft_chart_get_box (chart, 1).width, >, box.width);

  message = weft_trace_get_range (trace, weft_session_get_selection (session));
  weft_session_set_visible_range (session, (WeftRange){ 0, message.begin / 4 }, NULL);
  weft_test_input (GTK_WIDGET (canvas), "key f");
  visible = weft_session_get_visible_range (session);
  g_assert_true (visible.begin <= message.end && message.begin <= visible.end);

  weft_test_window_close (window);
}

static void
test_every_report (void)
{
  WeftWindow *window = open_docked ();
  g_autofree char *path = weft_test_scratch_path ("chart.svg");
  g_autofree char *saved = g_strconcat ("Saved ", path, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  const char *const titles[] = { "Call Tree", "Callers", "Processes and Threads", "Durations",
                                 "Message Sizes" };

  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    {
      WeftReport *report = choose_report (window, titles[i]);

      g_assert_cmpstr (weft_table_get_title (report->table), ==, titles[i]);
      g_assert_cmpuint (weft_table_get_n_rows (report->table), >, 0);
    }

  weft_view_export_picture (WEFT_VIEW (get_view (window)), file);
  weft_test_wait_for (weft_test_find_label (window, saved) != NULL);

  weft_test_window_close (window);
}

static void
test_conversion (void)
{
  WeftWindow *window = weft_test_window_open (TRACE);
  WeftSession *session = weft_test_window_get_session (window);
  g_autofree char *path = weft_test_scratch_path ("run.json");
  g_autofree char *saved = g_strconcat ("Saved ", path, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (WeftTrace) copy = NULL;

  weft_test_input (GTK_WIDGET (window), "key F10");
  weft_test_wait_for (weft_test_find_label (window, "Save as Trace for Perfetto…") != NULL);
  weft_test_input (GTK_WIDGET (window), "key Escape");

  weft_conversion_save (session, "chrome", file);
  weft_test_wait_for (weft_test_find_label (window, saved) != NULL);
  copy = weft_test_load (path);
  g_assert_cmpuint (weft_trace_get_counts (copy)->messages, ==,
                    weft_trace_get_counts (weft_session_get_trace (session))->messages);

  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/range/follows-zoom", test_follows_zoom);
  g_test_add_func ("/range/cell-to-message", test_cell_to_message);
  g_test_add_func ("/range/every-report", test_every_report);
  g_test_add_func ("/range/conversion", test_conversion);

  return weft_test_window_run ();
}
