#include "config.h"

#include "app/statistics/weft-source-window.h"
#include "app/tables/weft-table-widget.h"
#include "search/weft-hits.h"
#include "statistics/random-calls.h"
#include "support/weft-test-window.h"

static GtkWindow *
find_source_window (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *item = windows; item != NULL; item = item->next)
    if (WEFT_IS_SOURCE_WINDOW (item->data))
      return item->data;

  return NULL;
}

/* Two clicks at the same @x would be a double click. */
static GtkWindow *
follow_link (WeftWindow *window, double x)
{
  weft_test_wait_for (weft_test_panel_shows (window, "Source|profiled.R:3|"));
  weft_test_wait_for_frame (GTK_WIDGET (window));
  weft_test_click (gtk_widget_get_next_sibling (weft_test_find_label (window, "Source")), x, 8);
  weft_test_wait_for (find_source_window () != NULL);

  return find_source_window ();
}

static void
check_lines (GtkWindow *source)
{
  WeftTable *table;

  weft_test_wait_for (weft_test_find_label (source, "c <- '<b>'") != NULL);
  table = weft_table_widget_get_table (weft_test_find_widget (source, WEFT_TYPE_TABLE_WIDGET));
  g_assert_cmpfloat (get_number (table, 2, "self"), ==, 635e6);
  weft_test_wait_for (
      gtk_single_selection_get_selected (GTK_SINGLE_SELECTION (
          gtk_column_view_get_model (weft_test_find_widget (source, GTK_TYPE_COLUMN_VIEW))))
      == 2);
  gtk_window_destroy (source);
}

static void
test_asks_once (void)
{
  WeftWindow *window = weft_test_window_open ("data/samples/job.Rprof");
  WeftSession *session = weft_test_window_get_session (window);
  g_autoptr (WeftCriteria) search = weft_criteria_new (weft_session_get_trace (session),
                                                       "profiled.R:3", WEFT_CRITERIA_SEARCH, NULL);
  g_autoptr (WeftHits) hits = weft_hits_new (search, NULL, NULL);
  g_autoptr (GArray) refs = weft_hits_dup_refs (hits, 0, 1);
  g_autofree char *path = weft_test_write ("sources/profiled.R", "a\r\n\tb\r\nc <- '<b>'\r\n", -1);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autoptr (GFile) folder = g_file_new_for_path (parent);
  GtkWindow *source;

  weft_session_select (session, g_array_index (refs, WeftRef, 0));
  source = follow_link (window, 6);
  weft_test_wait_for (weft_test_find_label (source, "profiled.R was not found") != NULL);
  weft_source_window_set_folder (WEFT_SOURCE_WINDOW (source), folder);
  check_lines (source);
  check_lines (follow_link (window, 50));

  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/source/asks-once", test_asks_once);

  return weft_test_window_run ();
}
