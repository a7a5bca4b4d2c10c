#include "config.h"

#include "app/statistics/weft-source-pane.h"
#include "app/tables/weft-table-widget.h"
#include "search/weft-hits.h"
#include "statistics/random-calls.h"
#include "support/weft-test-window.h"

static void
select_first (WeftSession *session, const char *terms)
{
  g_autoptr (WeftCriteria) search =
      weft_criteria_new (weft_session_get_trace (session), terms, WEFT_CRITERIA_SEARCH, NULL);
  g_autoptr (WeftHits) hits = weft_hits_new (search, NULL, NULL);
  g_autoptr (GArray) refs = weft_hits_dup_refs (hits, 0, 1);

  weft_session_select (session, g_array_index (refs, WeftRef, 0));
}

/* Two clicks at the same @x would be a double click. */
static WeftSourcePane *
follow_link (WeftWindow *window, double x)
{
  weft_test_wait_for (weft_test_panel_shows (window, "Source|profiled.R:3|"));
  weft_test_wait_for_frame (GTK_WIDGET (window));
  weft_test_click (gtk_widget_get_next_sibling (weft_test_find_label (window, "Source")), x, 8);
  weft_test_wait_for (weft_test_find_widget (window, WEFT_TYPE_SOURCE_PANE) != NULL);

  return weft_test_find_widget (window, WEFT_TYPE_SOURCE_PANE);
}

static void
wait_for_line (WeftSourcePane *pane, guint line)
{
  weft_test_wait_for (weft_test_find_label (pane, "c <- '<b>'") != NULL);
  weft_test_wait_for (
      gtk_single_selection_get_selected (GTK_SINGLE_SELECTION (
          gtk_column_view_get_model (weft_test_find_widget (pane, GTK_TYPE_COLUMN_VIEW))))
      == line - 1);
}

static void
test_asks_once (void)
{
  WeftWindow *window = weft_test_window_open ("data/samples/job.Rprof");
  WeftSession *session = weft_test_window_get_session (window);
  g_autofree char *path =
      weft_test_write ("sources/profiled.R", "a\r\n\tb\r\nc <- '<b>'\r\nd\r\ne\r\n", -1);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autoptr (GFile) folder = g_file_new_for_path (parent);
  WeftSourcePane *pane;
  WeftRef selection;

  select_first (session, "profiled.R:3");
  selection = weft_session_get_selection (session);
  pane = follow_link (window, 6);
  weft_test_wait_for (weft_test_find_label (pane, "profiled.R was not found") != NULL);
  weft_source_pane_set_folder (pane, folder);
  wait_for_line (pane, 3);
  g_assert_cmpfloat (get_number (weft_table_widget_get_table (
                                     weft_test_find_widget (pane, WEFT_TYPE_TABLE_WIDGET)),
                                 2, "self"),
                     ==, 635e6);
  g_assert_true (weft_ref_equal (weft_session_get_selection (session), selection));

  select_first (session, "profiled.R:4");
  wait_for_line (pane, 4);

  gtk_widget_grab_focus (weft_test_find_widget (pane, WEFT_TYPE_TABLE_WIDGET));
  weft_test_input (GTK_WIDGET (window), "key Escape");
  g_assert_null (weft_test_find_widget (window, WEFT_TYPE_SOURCE_PANE));

  select_first (session, "profiled.R:3");
  wait_for_line (follow_link (window, 50), 3);

  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/source/asks-once", test_asks_once);

  return weft_test_window_run ();
}
