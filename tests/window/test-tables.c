/* The table widget, the Tables view and the list of findings. */

#include "config.h"

#include "app/findings/weft-finding-list.h"
#include "app/tables/weft-table-widget.h"
#include "window/lanes.h"

#define RECORDING "data/samples/synthetic-jit.rds.gz"

static WeftTableWidget *
show_tables (WeftWindow *window)
{
  weft_test_click_widget (weft_test_find_label (window, "Tables"));
  weft_test_wait_for (weft_test_find_label (window, "Pollution") != NULL);

  return weft_test_find_widget (window, WEFT_TYPE_TABLE_WIDGET);
}

static gboolean
is_above (gpointer root, const char *upper, const char *lower)
{
  GtkWidget *a = weft_test_find_label (root, upper);
  GtkWidget *b = weft_test_find_label (root, lower);
  graphene_point_t offset;

  return a != NULL && b != NULL
         && gtk_widget_compute_point (a, b, &GRAPHENE_POINT_INIT (0, 0), &offset) && offset.y < 0;
}

static void
test_sort_and_export (void)
{
  WeftWindow *window = weft_test_window_open (RECORDING);
  WeftTableWidget *table = show_tables (window);
  g_autofree char *path = weft_test_scratch_path ("functions.csv");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *saved = g_strconcat ("Saved ", path, NULL);
  g_autofree char *csv = NULL;

  g_assert_true (is_above (table, "step_4", "norm2"));
  weft_test_click_widget (weft_test_find_label (table, "Calls"));
  weft_test_wait_for (is_above (table, "norm2", "log_caller")
                      && is_above (table, "log_caller", "step_4"));
  /* Elsewhere on the title, or it would be a double click. */
  weft_test_click (weft_test_find_label (table, "Calls"), 2, 8);
  weft_test_wait_for (is_above (table, "step_4", "log_caller"));

  weft_test_click_widget (weft_test_find_label (table, "Function"));
  weft_test_wait_for (is_above (table, "step_9", "step_10")
                      && is_above (table, "log_caller", "step_9"));
  weft_table_widget_export_to (table, file);
  weft_test_wait_for (weft_test_find_label (window, saved) != NULL);
  g_file_get_contents (path, &csv, NULL, NULL);
  g_assert_nonnull (
      strstr (csv, ",deopts_by_site\nlog_caller,.GlobalEnv,\"Deopt loop, gave up\",88,12,"));

  weft_test_window_close (window);
}

static void
test_jump_to_a_row (void)
{
  WeftWindow *window = weft_test_window_open (RECORDING);
  GtkWidget *stack = gtk_widget_get_parent (GTK_WIDGET (show_tables (window)));

  weft_test_click_widget (weft_test_find_label (
      weft_test_find_widget (gtk_widget_get_parent (stack), GTK_TYPE_STACK_SWITCHER), "Deopts"));
  weft_test_click_widget (weft_test_find_label (stack, "Call#unknown"));
  g_assert_true (weft_test_panel_shows (window, "Deopt: EnvStubMaterialized|"));
  g_assert_null (weft_test_find_widget (window, WEFT_TYPE_LANE_CANVAS));

  weft_test_input (GTK_WIDGET (window), "key Return");
  g_assert_nonnull (weft_test_find_widget (window, WEFT_TYPE_LANE_CANVAS));

  weft_test_window_close (window);
}

static void
test_long_tree (void)
{
  WeftWindow *window = weft_test_window_open (RECORDING);
  WeftTableWidget *widget = show_tables (window);
  g_autoptr (WeftTable) table = weft_table_new ("tree", "Tree");
  guint32 root;

  weft_table_add_column (table, "name", "Name", WEFT_UNIT_TEXT);
  root = weft_table_add_row (table, WEFT_NONE, (WeftRef){ 0 },
                             (WeftCell[]){ weft_cell_text ("<b>root") });
  for (guint i = 0; i < 200000; i++)
    weft_table_add_row (table, root, (WeftRef){ 0 }, (WeftCell[]){ weft_cell_text ("leaf") });
  weft_table_add_row (table, WEFT_NONE, (WeftRef){ 0 }, (WeftCell[]){ weft_cell_text ("last") });
  weft_table_widget_set_table (widget, table);
  weft_test_wait_for (is_above (widget, "<b>root", "leaf"));
  g_assert_null (weft_test_find_label (widget, "last"));

  weft_test_click_widget (gtk_widget_get_prev_sibling (weft_test_find_label (widget, "<b>root")));
  g_assert_null (weft_test_find_label (widget, "leaf"));
  g_assert_true (is_above (widget, "<b>root", "last"));

  weft_test_window_close (window);
}

static void
test_findings (void)
{
  WeftWindow *window = weft_test_window_open (RECORDING);
  WeftSession *session = weft_test_window_get_session (window);
  WeftTrace *trace = weft_session_get_trace (session);
  WeftFindingList *list = weft_test_find_widget (window, WEFT_TYPE_FINDING_LIST);
  g_autoptr (GArray) own = weft_trace_dup_findings (trace);
  const WeftFinding *loop = &g_array_index (own, WeftFinding, 0);
  const char *summary = weft_trace_get_string (trace, loop->summary);
  g_autoptr (GArray) more = g_array_new (FALSE, FALSE, sizeof (WeftFinding));
  WeftFinding worse = {
    .summary = weft_catalog_add_string (weft_trace_get_catalog (trace), "Worse"),
    .cost_ns = loop->cost_ns + 1,
    .range = { 300, 400 },
    .lane = 0,
  };

  g_assert_nonnull (weft_test_find_label (list, "3 Findings"));
  weft_test_click_widget (weft_test_find_label (list, summary));
  g_assert_true (weft_ref_equal (weft_session_get_selection (session), loop->ref));

  weft_finding_list_set_source (list, "analysis", g_array_append_val (more, worse));
  weft_test_wait_for_frame (GTK_WIDGET (list));
  weft_test_wait_for (is_above (list, "Worse", summary));
  weft_test_click_widget (weft_test_find_label (list, "Worse"));
  g_assert_cmpint (weft_session_get_selection (session).kind, ==, WEFT_REF_LANE);
  g_assert_cmpfloat_with_epsilon (
      weft_lane_canvas_get_scene (get_lane_canvas (window, "timeline"))->viewport.length, 120, 5);
  weft_test_window_close (window);

  window = weft_test_window_open ("data/samples/job.Rprof");
  g_assert_null (weft_test_find_widget (window, WEFT_TYPE_FINDING_LIST));
  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/tables/sort-and-export", test_sort_and_export);
  g_test_add_func ("/tables/jump-to-a-row", test_jump_to_a_row);
  g_test_add_func ("/tables/long-tree", test_long_tree);
  g_test_add_func ("/tables/findings", test_findings);

  return weft_test_window_run ();
}
