/* A counter, its rate and a ratio, chosen in the real window. */

#include "config.h"

#include "window/lanes.h"

#include "app/statistics/weft-report-view.h"
#include "model/weft-builder.h"
#include "statistics/random-calls.h"

#define LENGTH 1000

/* Every nanosecond has 4 cycles. "fast" does 2 instructions in each, and "slow" a half. */
static void
add_lane (WeftBuilder *builder, gboolean has_counters)
{
  static const char *const counters[] = { "instructions", "cycles" };
  static const double values[][3] = { { 0, 8 * LENGTH, 10 * LENGTH },
                                      { 0, 4 * LENGTH, 8 * LENGTH } };
  WeftCatalog *catalog = weft_builder_get_catalog (builder);
  WeftLaneBuilder *lane = weft_builder_open_lane (
      builder, weft_builder_add_lane (builder, &(WeftLaneInfo) WEFT_LANE_INFO_INIT));

  for (WeftTime i = 0; i < 2; i++)
    weft_lane_builder_add_span (
        lane, (WeftRange){ i * LENGTH, (i + 1) * LENGTH },
        weft_catalog_add_plain_name (catalog, i == 0 ? "fast" : "slow", WEFT_CATEGORY_COMPUTATION),
        WEFT_SPAN_NESTED, 0);

  for (gsize k = 0; has_counters && k < G_N_ELEMENTS (counters); k++)
    {
      WeftCounter counter = { .name = weft_catalog_add_string (catalog, counters[k]),
                              .mode = WEFT_COUNTER_ACCUMULATED };

      for (WeftTime i = 0; i < 3; i++)
        weft_lane_builder_add_sample (
            lane, i * LENGTH, weft_catalog_add_counter (catalog, &counter), values[k][i], 0);
    }
}

static double
get_own (WeftWindow *window, const char *function, const char *key)
{
  WeftReportView *view = weft_test_find_widget (window, WEFT_TYPE_REPORT_VIEW);
  WeftTable *table;

  weft_test_wait_for (weft_report_view_get_report (view) != NULL);
  table = weft_report_view_get_report (view)->table;

  return get_number (table, find_row (table, function), key);
}

/* In the list of the drop-down that reads @current. */
static void
choose_next (WeftWindow *window, const char *current, const char *keys, const char *next)
{
  GtkWidget *drop_down =
      gtk_widget_get_ancestor (weft_test_find_label (window, current), GTK_TYPE_DROP_DOWN);

  gtk_widget_grab_focus (drop_down);
  weft_test_input (drop_down, "key space");
  weft_test_wait_for (weft_test_find_widget (drop_down, GTK_TYPE_POPOVER) != NULL);
  weft_test_input (GTK_WIDGET (window), keys);
  weft_test_wait_for (weft_test_find_widget (drop_down, GTK_TYPE_POPOVER) == NULL);
  g_assert_nonnull (weft_test_find_label (drop_down, next));
}

static WeftColour
get_colour (const WeftScene *scene, WeftLaneId lane, guint32 edge)
{
  return weft_scene_get_colours (scene)[weft_name_id_get_category (
      weft_track_get_name (weft_scene_get_track (scene, lane, 0), edge))];
}

static void
test_counter_rate_ratio (void)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("counters");
  WeftWindow *window = weft_test_window_open (NULL);
  g_autoptr (WeftTrace) trace = NULL;
  const WeftScene *scene;

  add_lane (builder, TRUE);
  add_lane (builder, FALSE);
  trace = weft_builder_finish (builder, NULL);
  weft_window_show_trace (window, trace);
  scene = weft_lane_canvas_get_scene (get_lane_canvas (window, "timeline"));
  weft_test_click_widget (weft_test_find_label (window, "Statistics"));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.keeps-timeline", NULL);
  g_assert_cmpfloat (get_own (window, "fast", "self_ns"), ==, 2 * LENGTH);
  g_assert_null (weft_test_find_label (window, "Colour"));

  choose_next (window, "Time", "key Down Return", "instructions");
  g_assert_cmpfloat (get_own (window, "fast", "self"), ==, 8 * LENGTH);
  choose_next (window, "Undivided", "key Down Return", "Per Time");
  g_assert_cmpfloat_with_epsilon (get_own (window, "slow", "self"), 2e9, 1);
  choose_next (window, "Per Time", "key End Return", "Per cycles");
  g_assert_cmpfloat (get_own (window, "fast", "self"), ==, 2);
  g_assert_cmpfloat (get_own (window, "slow", "self"), ==, 0.5);

  g_assert_false (weft_scene_is_heat (scene));
  weft_test_wait_for_frame (GTK_WIDGET (window));
  weft_test_click_widget (weft_test_find_label (window, "Colour"));
  weft_test_wait_for (weft_scene_is_heat (scene));
  g_assert_cmphex (get_colour (scene, 0, 0), ==, weft_palette_get_heat (scene->palette, 1));
  g_assert_cmphex (get_colour (scene, 0, 2), ==, weft_palette_get_heat (scene->palette, 0));
  g_assert_cmphex (get_colour (scene, 1, 0), ==, scene->palette->border);

  weft_test_click_widget (weft_test_find_label (window, "Colour"));
  weft_test_wait_for (!weft_scene_is_heat (scene));
  weft_test_window_close (window);
}

static void
test_counter_of_a_process (void)
{
  g_autofree char *path = weft_test_write (
      "heap.json",
      "[{\"ph\":\"X\",\"name\":\"a\",\"pid\":1,\"tid\":1,\"ts\":0,\"dur\":4},"
      "{\"ph\":\"X\",\"name\":\"b\",\"pid\":2,\"tid\":1,\"ts\":0,\"dur\":4},"
      "{\"ph\":\"C\",\"name\":\"heap\",\"pid\":1,\"ts\":0,\"args\":{\"value\":10}},"
      "{\"ph\":\"C\",\"name\":\"heap\",\"pid\":1,\"ts\":1,\"args\":{\"value\":50}}]",
      -1);
  WeftWindow *window = weft_test_window_open (path);
  WeftReportView *view;

  weft_test_click_widget (weft_test_find_label (window, "Statistics"));
  view = weft_test_find_widget (window, WEFT_TYPE_REPORT_VIEW);
  choose_next (window, "Time", "key Down Return", "heap");
  g_assert_cmpfloat_with_epsilon (get_own (window, "a", "self"), 40, 1e-9);
  g_assert_cmpuint (find_row (weft_report_view_get_report (view)->table, "b"), ==, WEFT_NONE);

  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/counter-controls/counter-rate-ratio", test_counter_rate_ratio);
  g_test_add_func ("/counter-controls/counter-of-a-process", test_counter_of_a_process);

  return weft_test_window_run ();
}
