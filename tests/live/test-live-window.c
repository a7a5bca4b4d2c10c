#include "config.h"

#include "app/graph/weft-graph-view.h"
#include "app/graph/weft-save-graphs.h"
#include "app/weft-live-bar.h"
#include "dumps/graph-dump.h"
#include "live/mock-compiler.h"
#include "support/weft-test-window.h"

#define GROUP(name)                                                                                \
  "<group><properties><p name='name'>" name "</p></properties><graph name='g'/></group>"

static WeftListenOptions *
new_options (int port)
{
  WeftListenOptions *options = weft_listen_options_new ();

  g_array_index (options->ports, WeftListenPort, 0).number = port;
  g_array_index (options->ports, WeftListenPort, 1).number = -1;
  options->patience_ms = 100;

  return options;
}

static WeftLiveBar *
get_bar (WeftWindow *window)
{
  weft_test_wait_for_frame (GTK_WIDGET (window));

  return weft_test_find_widget (window, WEFT_TYPE_LIVE_BAR);
}

static int
get_port (WeftWindow *window)
{
  const char *status = weft_live_bar_get_status (get_bar (window));

  g_assert_true (g_str_has_prefix (status, "Listening on 127.0.0.1:"));

  return (int) g_ascii_strtoull (strchr (status, ':') + 1, NULL, 10);
}

static void
compile (WeftWindow *window, const char *count)
{
  g_autoptr (GBytes) bytes = read_unpacked ("data/samples/graal2011-pick.igv.xml");
  g_autofree char *dump = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_assert_cmpint (mock_graal_2011 (get_port (window), dump), ==, 'y');
  weft_test_wait_for (weft_test_find_label (get_bar (window), count) != NULL);
}

static void
flip_switch (WeftWindow *window)
{
  GtkWidget *toggle = weft_test_find_widget (get_bar (window), GTK_TYPE_SWITCH);

  weft_test_click_widget (toggle);
  weft_test_wait_for (gtk_widget_get_sensitive (toggle));
}

static guint32
count_graphs (WeftTrace *trace)
{
  return weft_graph_set_get_n_graphs (weft_trace_get_graphs (trace));
}

static void
test_receiving (void)
{
  g_autoptr (WeftListenOptions) options = new_options (0);
  WeftWindow *window = weft_window_listen (weft_test_window_open (NULL), options);
  WeftSession *session;
  WeftRef phi;

  weft_test_wait_for (weft_test_find_label (window, "No Graphs Yet") != NULL);
  compile (window, "2 graphs");
  session = weft_test_window_get_session (window);
  phi = find_node (weft_session_get_trace (session), 1, "10");
  weft_session_reveal (session, phi);

  /* More graphs, even after a pause, leave the user where they are. */
  compile (window, "4 graphs");
  flip_switch (window);
  g_assert_cmpstr (weft_live_bar_get_status (get_bar (window)), ==, "Not listening");
  flip_switch (window);
  compile (window, "6 graphs");

  g_assert_cmpuint (count_graphs (weft_session_get_trace (session)), ==, 6);
  g_assert_true (weft_ref_equal (weft_session_get_selection (session), phi));
  g_assert_true (weft_test_panel_shows (window, "Phi or proxy"));
  weft_test_window_close (window);
}

static const WeftGraphScene *
wait_for_scene (WeftWindow *window)
{
  WeftView *view = weft_workspace_get_view (weft_window_get_workspace (window), "graph");
  WeftGraphBrowser *browser = weft_graph_view_get_browser (WEFT_GRAPH_VIEW (view));

  weft_test_wait_for (!weft_graph_browser_is_busy (browser)
                      && weft_graph_browser_get_scene (browser) != NULL);

  return weft_graph_browser_get_scene (browser);
}

static void
test_where_a_node_went (void)
{
  g_autoptr (WeftListenOptions) options = new_options (0);
  WeftWindow *window = weft_window_listen (weft_test_window_open (NULL), options);
  WeftSession *session;
  WeftRef sum;

  compile (window, "2 graphs");
  session = weft_test_window_get_session (window);
  g_assert_cmpuint (wait_for_scene (window)->graph->id, ==, 0);

  sum = find_node (weft_session_get_trace (session), 0, "14");
  weft_session_reveal (session, sum);
  weft_test_input (GTK_WIDGET (window), "key h");
  weft_test_wait_for (weft_test_find_label (window, "Removed: Graph 1") != NULL);

  /* The comparison draws the two removed nodes with the fourteen that are left. */
  weft_test_input (GTK_WIDGET (window), "key period key c");
  g_assert_cmpuint (wait_for_scene (window)->graph->id, ==, 1);
  g_assert_cmpuint (wait_for_scene (window)->graph->n_nodes, ==, 16);

  compile (window, "4 graphs");
  g_assert_cmpuint (wait_for_scene (window)->graph->id, ==, 1);
  weft_test_window_close (window);
}

static gboolean
has_toast (WeftWindow *window, GFile *file)
{
  g_autofree char *text = g_strconcat ("Saved ", g_file_peek_path (file), NULL);

  return weft_test_find_label (window, text) != NULL;
}

static void
test_saving_the_capture (void)
{
  g_autoptr (WeftListenOptions) options = new_options (0);
  WeftWindow *window = weft_window_listen (weft_test_window_open (NULL), options);
  g_autofree char *path = weft_test_scratch_path ("saved");
  g_autoptr (GFile) destination = g_file_new_for_path (path);
  g_autoptr (GFile) capture = g_object_ref (weft_live_bar_get_folder (get_bar (window)));
  g_autoptr (WeftTrace) saved = NULL;
  g_autoptr (WeftTrace) kept = NULL;

  compile (window, "2 graphs");
  weft_live_bar_save (get_bar (window), destination);
  weft_test_wait_for (has_toast (window, destination));
  weft_test_window_close (window);

  saved = weft_test_load (path);
  kept = weft_test_load (g_file_peek_path (capture));
  g_assert_cmpuint (count_graphs (saved), ==, 2);
  g_assert_cmpuint (count_graphs (kept), ==, 2);
}

static void
test_port_in_use (void)
{
  g_autoptr (WeftListenOptions) options = new_options (0);
  WeftWindow *first = weft_window_listen (weft_test_window_open (NULL), options);
  g_autoptr (WeftListenOptions) same_port = new_options (get_port (first));
  WeftWindow *second = weft_window_listen (weft_test_window_open (NULL), same_port);

  assert_contains (weft_live_bar_get_status (get_bar (second)), "is in use");
  g_assert_false (
      gtk_switch_get_active (weft_test_find_widget (get_bar (second), GTK_TYPE_SWITCH)));
  weft_test_window_close (second);
  weft_test_window_close (first);
}

static void
test_saving_groups (void)
{
  g_autofree char *input = weft_test_write (
      "three.xml", "<graphDocument>" GROUP ("a") GROUP ("b") GROUP ("c") "</graphDocument>", -1);
  g_autofree char *path = weft_test_scratch_path ("chosen.xml");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  WeftWindow *window = weft_test_window_open (input);
  g_autoptr (WeftTrace) saved = NULL;
  WeftSaveGraphs *dialog;

  weft_session_select (weft_test_window_get_session (window), weft_ref_for_graph (2));
  dialog = weft_save_graphs_present (GTK_WINDOW (window), weft_test_window_get_session (window));
  weft_test_wait_for (weft_test_find_label (dialog, "a") != NULL);
  weft_test_wait_for_frame (GTK_WIDGET (dialog));
  weft_test_click_widget (weft_test_find_label (dialog, "a"));
  weft_save_graphs_save (dialog, file);
  weft_test_wait_for (has_toast (window, file));

  saved = weft_test_load (path);
  assert_text (dump_outline (saved), "a(g) c(g)");
  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);
  g_test_add_func ("/live-window/receiving", test_receiving);
  g_test_add_func ("/live-window/where-a-node-went", test_where_a_node_went);
  g_test_add_func ("/live-window/saving-the-capture", test_saving_the_capture);
  g_test_add_func ("/live-window/port-in-use", test_port_in_use);
  g_test_add_func ("/live-window/saving-groups", test_saving_groups);

  return weft_test_window_run ();
}
