/* The window with a reader that crashes or hangs, and with the cache. */

#include "config.h"

#include <signal.h>

#include "app/opening/weft-cache-dialog.h"
#include "app/opening/weft-start-page.h"
#include "index/answers.h"
#include "index/weft-cache.h"
#include "support/weft-test-window.h"

static void
start_opening (WeftWindow *window, const char *input)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (files, g_file_new_for_path (input));
  weft_window_open (window, files);
}

static guint64
count_spans (WeftWindow *window)
{
  if (weft_window_get_workspace (window) == NULL)
    return 0;

  return weft_trace_get_counts (weft_session_get_trace (weft_test_window_get_session (window)))
      ->spans;
}

static void
test_crash (void)
{
  g_autofree char *bad = weft_test_write ("bad.fragile", "fragile crash\n", -1);
  g_autofree char *good = weft_test_write ("good.fragile", "fragile finish\n", -1);
  WeftWindow *window = weft_test_window_open (bad);

  weft_test_wait_for (weft_test_find_label (window,
                                            "bad.fragile: The reader of this format (Fragile) "
                                            "crashed: Alarm clock. The trace is probably damaged")
                      != NULL);

  start_opening (window, good);
  weft_test_wait_for (count_spans (window) == 60000);
  weft_test_window_close (window);
}

static void
test_out_of_memory (void)
{
  g_autofree char *input = weft_test_write ("big.fragile", "fragile starve\n", -1);
  WeftWindow *window = weft_test_window_open (input);

  weft_test_wait_for (
      weft_test_find_label (
          window, "big.fragile: Reading was stopped by the system, probably because memory ran out")
      != NULL);
  weft_test_window_close (window);
}

static void
test_stale_index (void)
{
  g_autofree char *input = weft_test_write ("stale.fragile", "fragile finish\n", -1);
  g_auto (WeftTestRun) run = weft_test_run_cli ("index", input, NULL);
  g_autofree char *changed = weft_test_write ("stale.fragile", "fragile finish\n\n", -1);
  WeftWindow *window = weft_test_window_open (changed);

  weft_test_wait_for (
      weft_test_find_label (
          window,
          "The index stale.fragile.weft-index was not used: the files of the trace have changed")
      != NULL);
  weft_test_window_close (window);
}

static void
test_hang (void)
{
  g_autofree char *input = weft_test_write ("slow.fragile", "fragile hang\n", -1);
  WeftWindow *window = weft_test_window_open (NULL);
  GtkWidget *cancel;

  start_opening (window, input);
  weft_test_wait_for (count_spans (window) == 40000 && answers_find_hanging (input) != 0);
  g_assert_cmpint (answers_find_hanging (input), !=, getpid ());
  weft_test_wait_for ((cancel = weft_test_find_label (window, "Cancel")) != NULL);

  weft_test_wait_for_frame (GTK_WIDGET (window));
  weft_test_click_widget (cancel);
  weft_test_wait_for (kill (answers_find_hanging (input), 0) != 0);
  g_assert_nonnull (weft_test_find_widget (window, WEFT_TYPE_START_PAGE));
  weft_test_window_close (window);
}

static void
test_cache_dialog (void)
{
  g_autofree char *input = weft_test_write ("cached.fragile", "fragile finish\n", -1);
  g_auto (WeftTestRun) run = weft_test_run_cli ("index", "--cache", input, NULL);
  g_autofree char *size = g_format_size (weft_cache_get_usage ().size);
  g_autofree char *usage = g_strdup_printf ("1 index, %s", size);
  WeftWindow *window = weft_test_window_open (input);
  GtkWidget *dialog = GTK_WIDGET (weft_cache_dialog_new (GTK_WINDOW (window)));

  gtk_window_present (GTK_WINDOW (dialog));
  weft_test_wait_for (weft_test_find_label (dialog, usage) != NULL);
  weft_test_wait_for_frame (dialog);

  weft_test_click_widget (weft_test_find_widget (dialog, GTK_TYPE_TEXT));
  weft_test_input (dialog, "key ctrl+a 7 Return");
  weft_test_wait_for (weft_cache_get_limit () == 7000000000);

  weft_test_click_widget (weft_test_find_label (dialog, "Clear"));
  weft_test_wait_for (weft_cache_get_usage ().count == 0);
  gtk_window_destroy (GTK_WINDOW (dialog));

  /* The trace that is open goes on being read from the index that was removed. */
  weft_test_point (GTK_WIDGET (window), 600, 300);
  weft_test_input (GTK_WIDGET (window), "key w w w");
  g_assert_cmpuint (count_spans (window), ==, 60000);
  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  g_setenv ("WEFT_LOADER_PATH", FRAGILE_LOADER_FOLDER, TRUE);
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/window/crash", test_crash);
  g_test_add_func ("/window/out-of-memory", test_out_of_memory);
  g_test_add_func ("/window/stale-index", test_stale_index);
  g_test_add_func ("/window/hang", test_hang);
  g_test_add_func ("/window/cache-dialog", test_cache_dialog);

  return weft_test_window_run ();
}
