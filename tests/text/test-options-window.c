#include "config.h"

#include "app/opening/weft-option-bar.h"
#include "app/opening/weft-options-dialog.h"
#include "window/lanes.h"

#define FIRST "a {\"a\":1}\nSend it\nb {\"b\":1,\"a\":1}\nGot it\n"
#define SECOND "c {\"c\":1}\nAsk\nd {\"d\":1,\"c\":1}\nAnswer\n"

static WeftWindow *
open_log (const char *text)
{
  g_autofree char *path = weft_test_write ("run.log", text, -1);

  return weft_test_window_open (path);
}

static GtkWidget *
find_dialog (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *item = windows; item != NULL; item = item->next)
    if (WEFT_IS_OPTIONS_DIALOG (item->data) && gtk_widget_get_width (item->data) > 0)
      return item->data;

  return NULL;
}

static gboolean
is_row_selected (WeftWindow *window, const char *text)
{
  GtkWidget *label =
      weft_test_find_label (weft_test_find_widget (window, GTK_TYPE_LIST_VIEW), text);

  return (gtk_widget_get_state_flags (gtk_widget_get_parent (gtk_widget_get_parent (label)))
          & GTK_STATE_FLAG_SELECTED)
         != 0;
}

static void
test_lines_share_the_selection (void)
{
  WeftWindow *window = open_log (FIRST);
  WeftLaneCanvas *canvas = get_lane_canvas (window, "logical");

  weft_test_click_widget (weft_test_find_label (window, "Got it"));
  g_assert_true (weft_test_panel_shows (window, "line|3|"));

  weft_test_input (GTK_WIDGET (canvas), "key ctrl+0");
  click_lane (canvas, 0, WEFT_STEP_WIDTH);
  g_assert_true (is_row_selected (window, "Send it"));
  g_assert_false (is_row_selected (window, "Got it"));

  weft_test_window_close (window);
}

static void
test_choose_an_execution (void)
{
  WeftWindow *window = open_log ("=== one ===\n" FIRST "=== two ===\n" SECOND);
  GtkWidget *bar = weft_test_find_widget (window, WEFT_TYPE_OPTION_BAR);

  g_assert_nonnull (weft_test_find_label (window, "Got it"));
  weft_test_click_widget (weft_test_find_widget (bar, GTK_TYPE_DROP_DOWN));
  weft_test_wait_for (weft_test_find_label (bar, "two") != NULL);
  weft_test_click_widget (weft_test_find_label (bar, "two"));
  weft_test_wait_for (weft_test_find_label (window, "Answer") != NULL);
  g_assert_null (weft_test_find_label (window, "Got it"));

  weft_test_window_close (window);
}

static void
test_give_a_pattern (void)
{
  WeftWindow *window = open_log ("{\"a\":1};Send it;a\n{\"b\":1,\"a\":1};Got it;b\n");
  GtkWidget *dialog;

  g_assert_null (weft_window_get_workspace (window));
  weft_test_click_widget (weft_test_find_label (window, "Reading Options…"));
  weft_test_wait_for ((dialog = find_dialog ()) != NULL);

  weft_test_click_widget (weft_test_find_widget (dialog, GTK_TYPE_ENTRY));
  weft_test_type (dialog, "(?<clock>.*);(?<event>.*);(?<host>.*)");
  weft_test_wait_for (weft_test_find_label (dialog, "Got it") != NULL);
  g_assert_nonnull (weft_test_find_label (dialog, "Records: 2 · Lanes: 2 · Messages: 1"));

  weft_test_input (GTK_WIDGET (window), "key Return");
  weft_test_wait_for (weft_test_find_label (window, "Got it") != NULL);
  g_assert_null (find_dialog ());

  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);
  g_test_add_func ("/options/lines-share-the-selection", test_lines_share_the_selection);
  g_test_add_func ("/options/choose-an-execution", test_choose_an_execution);
  g_test_add_func ("/options/give-a-pattern", test_give_a_pattern);

  return weft_test_window_run ();
}
