#include "config.h"

#include "window/lanes.h"

#include <glib/gstdio.h>

#include "app/query/weft-query-editor.h"
#include "app/query/weft-query-history.h"
#include "app/tables/weft-table-widget.h"

#define LATE "data/samples/eztrace-late"

static WeftTable *
get_result (WeftWindow *window)
{
  return weft_table_widget_get_table (weft_test_find_widget (window, WEFT_TYPE_TABLE_WIDGET));
}

static gboolean
has_column (WeftWindow *window, const char *key)
{
  return get_result (window) != NULL
         && weft_table_find_column (get_result (window), key) != WEFT_NONE;
}

/* The view starts by answering its first example. */
static WeftWindow *
open_view (const char *path)
{
  WeftWindow *window = weft_test_window_open (path);

  weft_test_click_widget (weft_test_find_label (window, "Query"));
  weft_test_wait_for (get_result (window) != NULL);
  g_assert_cmpuint (weft_table_get_n_rows (get_result (window)), >, 0);

  return window;
}

static void
write_query (WeftWindow *window, const char *text)
{
  weft_test_input (GTK_WIDGET (window), "key ctrl+a");
  weft_test_type (GTK_WIDGET (window), text);
}

static void
run_query (WeftWindow *window, const char *text, const char *column)
{
  weft_query_editor_set_text (weft_test_find_widget (window, WEFT_TYPE_QUERY_EDITOR), text);
  weft_test_input (GTK_WIDGET (window), "key Return");
  weft_test_wait_for (has_column (window, column));
  weft_test_wait_for_frame (GTK_WIDGET (window));
}

static gint64
get_first_number (WeftWindow *window)
{
  return weft_table_get_cell (get_result (window), 0, 0).integer;
}

static void
test_complete_and_run (void)
{
  WeftWindow *window = open_view (LATE);
  g_autofree char *text = NULL;
  g_auto (GStrv) history = NULL;

  write_query (window, "select recei");
  g_assert_nonnull (weft_test_find_label (window, "receiver.lane"));
  weft_test_input (GTK_WIDGET (window), "key Down Tab");
  g_assert_null (weft_test_find_label (window, "receiver.lane"));
  weft_test_input (GTK_WIDGET (window), "key Return");
  weft_test_wait_for (has_column (window, "receiver.rank"));

  text = weft_query_editor_dup_text (weft_test_find_widget (window, WEFT_TYPE_QUERY_EDITOR));
  history = weft_query_history_list ();
  g_assert_cmpstr (text, ==, "select receiver.rank");
  g_assert_cmpstr (history[0], ==, text);
  g_assert_cmpuint (weft_table_get_n_rows (get_result (window)), ==, 40);

  weft_test_window_close (window);
}

/* Adds a query to a history of @stored, and returns how many are then listed. */
static guint
add_to_history (const char *stored, const char *expected)
{
  g_autofree char *path = g_build_filename (g_get_user_state_dir (), "weft", "queries.ini", NULL);
  g_autofree char *contents = NULL;
  g_auto (GStrv) history = NULL;

  weft_query_history_add ("makes the folder");
  g_assert_true (g_file_set_contents (path, stored, -1, NULL));
  weft_query_history_add ("new");
  history = weft_query_history_list ();
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, expected);
  g_assert_cmpint (g_remove (path), ==, 0);

  return g_strv_length (history);
}

static void
test_history_has_a_version (void)
{
  const char *later = "[History]\nversion=2\nQueries=old;\n";

  g_assert_cmpuint (
      add_to_history ("[History]\nQueries=old;\n", "[History]\nQueries=new;old;\nversion=1\n"), ==,
      2);
  g_assert_cmpuint (add_to_history (later, later), ==, 0);
}

static void
test_error_points_at_the_column (void)
{
  WeftWindow *window = open_view (LATE);
  GtkTextBuffer *buffer =
      gtk_text_view_get_buffer (weft_test_find_widget (window, GTK_TYPE_TEXT_VIEW));
  GtkTextIter caret;

  write_query (window, "format pie ");
  weft_test_input (GTK_WIDGET (window), "key Return");
  g_assert_nonnull (weft_test_find_label (window, "Column 8: “pie” is not a format"));

  gtk_text_buffer_get_iter_at_mark (buffer, &caret, gtk_text_buffer_get_insert (buffer));
  g_assert_cmpint (gtk_text_iter_get_offset (&caret), ==, 7);
  g_assert_true (gtk_text_iter_starts_tag (&caret, NULL));

  weft_test_window_close (window);
}

static void
test_jump_and_range (void)
{
  WeftWindow *window = open_view (LATE);

  run_query (window, "select name order by time.inclusive.duration.ns where name=MPI_Send limit 1",
             "name");
  weft_test_wait_for (weft_table_get_n_rows (get_result (window)) == 1);
  weft_test_wait_for_frame (GTK_WIDGET (window));
  weft_test_click_widget (weft_test_find_label (window, "MPI_Send"));
  weft_test_input (GTK_WIDGET (window), "key Return");
  g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (get_lane_canvas (window, "timeline"))));
  g_assert_true (weft_test_panel_shows (window, "MPI_Send|"));

  weft_test_input (GTK_WIDGET (window), "key f");
  weft_test_click_widget (weft_test_find_label (window, "Query"));
  run_query (window, "select count() as spans where kind=span group by kind", "spans");
  g_assert_cmpint (get_first_number (window), ==, 146);
  weft_test_click_widget (weft_test_find_label (window, "Visible Range"));
  weft_test_wait_for (get_first_number (window) < 30);

  weft_test_window_close (window);
}

static void
test_records_and_events (void)
{
  WeftWindow *window = open_view ("data/samples/caliper-mpi");

  g_assert_true (weft_table_is_tree (get_result (window)));
  run_query (window, "select count() as n group by nothing", "n");
  g_assert_cmpint (get_first_number (window), ==, 578);
  g_assert_nonnull (weft_test_find_label (window, "The input has no attribute called “nothing”"));

  gtk_drop_down_set_selected (weft_test_find_widget (window, GTK_TYPE_DROP_DOWN), 1);
  run_query (window, "select count() as m where kind=message group by kind", "m");
  g_assert_cmpint (get_first_number (window), ==, 48);

  weft_test_window_close (window);
}

/* The answer is taken on the main loop, so it cannot come between these two calls. */
static void
test_cancel (void)
{
  WeftWindow *window = open_view (LATE);

  g_signal_emit_by_name (weft_test_find_widget (window, WEFT_TYPE_QUERY_EDITOR), "activate");
  g_signal_emit_by_name (gtk_widget_get_parent (weft_test_find_label (window, "Cancel")),
                         "clicked");
  weft_test_wait_for_frame (GTK_WIDGET (window));
  g_assert_nonnull (weft_test_find_label (window, "Cancelled"));
  g_assert_null (get_result (window));

  weft_test_click_widget (weft_test_find_label (window, "Run"));
  weft_test_wait_for (get_result (window) != NULL);

  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/query/complete-and-run", test_complete_and_run);
  g_test_add_func ("/query/history-has-a-version", test_history_has_a_version);
  g_test_add_func ("/query/error-points-at-the-column", test_error_points_at_the_column);
  g_test_add_func ("/query/jump-and-range", test_jump_and_range);
  g_test_add_func ("/query/records-and-events", test_records_and_events);
  g_test_add_func ("/query/cancel", test_cancel);

  return weft_test_window_run ();
}
