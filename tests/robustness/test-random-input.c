/* Thousands of seeded random keys, clicks and drags in the real window, while inputs are opened,
 * reloaded, cancelled and closed. Warnings are fatal. `-m thorough` goes on ten times as long. */

#include "config.h"

#include "app/views/weft-canvas.h"
#include "support/weft-test-window.h"

#define BURSTS (g_test_thorough () ? 300 : 30)
#define INPUTS_A_BURST 8
#define BUSY_EVENTS 60000

#define CHOOSE(array) (array)[g_test_rand_int_range (0, G_N_ELEMENTS (array))]

static const char *const inputs[] = {
  "data/samples/caliper-mpi",
  "data/samples/caliper-profile.cali",
  "data/samples/eztrace-late",
  "data/samples/graal-fib.bgv.gz",
  "data/samples/job.Rprof",
  "data/samples/synthetic-gossip.log",
  "data/samples/synthetic-jit.rds.gz",
  "tests/fixtures/igv-xml/c2-loop.xml",
};

static const char *const keys[] = {
  "alt+1",    "alt+2",     "alt+3",     "alt+4",   "alt+5",       "alt+6",       "alt+7",
  "alt+Left", "alt+Right", "ctrl+0",    "ctrl+a",  "ctrl+b",      "ctrl+c",      "ctrl+e",
  "ctrl+f",   "ctrl+g",    "ctrl+i",    "ctrl+r",  "ctrl+t",      "ctrl+z",      "ctrl+Return",
  "F9",       "Menu",      "Escape",    "Escape",  "Return",      "Tab",         "shift+Tab",
  "space",    "Delete",    "BackSpace", "Home",    "End",         "Prior",       "Next",
  "Left",     "Right",     "Up",        "Down",    "shift+Right", "bracketleft", "bracketright",
  "comma",    "period",    "plus",      "minus",   "asterisk",    "a",           "c",
  "d",        "f",         "h",         "shift+h", "i",           "s",           "u",
  "w",        "x",         "1",
};

/* The widgets, sessions and traces that have been seen and are not yet freed. GTK 4.8 leaks a
 * popover that is hidden with the focus, unless a frame follows; that must not keep a trace. */
static GHashTable *alive;
static int n_traces_and_sessions;
G_LOCK_DEFINE_STATIC (alive);

/* Random input must not save over the files of whoever runs this. */
void
gtk_native_dialog_show (GtkNativeDialog *dialog)
{
}

/* GTK 4.8 says these when input comes faster than frames, and then goes on well. */
static gboolean
is_our_fault (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  /* The place that a popover points at is on no monitor, or has not been laid out yet. */
  return !g_str_has_prefix (message, "gdk_monitor_get_geometry: ")
         && strstr (message, "attempt to allocate GtkPopoverContent ") == NULL
         /* The wheel turns over a list whose new rows have no height yet. */
         && strstr (message, " failed to scroll to given position") == NULL
         /* A timer looks for the pointer in a popover that is gone. */
         && !g_str_has_prefix (message, "gdk_surface_get_device_position: ")
         && !g_str_has_prefix (message, "_gtk_widget_find_at_coords: ");
}

/* The test framework would give up on a message that it gets to see. */
static void
log_our_faults (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (is_our_fault (domain, level, message, NULL))
    g_log_default_handler (domain, level, message, NULL);
}

/* Likewise for warnings, which GTK logs as fields. */
static GLogWriterOutput
write_our_faults (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer data)
{
  for (gsize i = 0; i < n_fields; i++)
    if (g_str_equal (fields[i].key, "MESSAGE")
        && !is_our_fault (NULL, level, fields[i].value, NULL))
      return G_LOG_WRITER_HANDLED;

  return g_log_writer_default (level, fields, n_fields, NULL);
}

static void
note_freed (gpointer is_counted, GObject *object)
{
  G_LOCK (alive);
  g_hash_table_remove (alive, object);
  G_UNLOCK (alive);
  g_atomic_int_add (&n_traces_and_sessions, -GPOINTER_TO_INT (is_counted));
}

static void
watch (gpointer object)
{
  gboolean is_counted = !GTK_IS_WIDGET (object);

  G_LOCK (alive);
  if (g_hash_table_add (alive, object))
    {
      g_atomic_int_add (&n_traces_and_sessions, is_counted);
      g_object_weak_ref (object, note_freed, GINT_TO_POINTER (is_counted));
    }
  G_UNLOCK (alive);
}

static void
name_leak (gpointer object, gpointer value, gpointer data)
{
  if (g_str_has_prefix (G_OBJECT_TYPE_NAME (object), "Weft"))
    g_test_message ("Leaked: %s", G_OBJECT_TYPE_NAME (object));
}

/* Work that was cancelled may hold on to its trace for a moment. */
static void
assert_all_freed (void)
{
  gint64 deadline = g_get_monotonic_time () + 20 * G_TIME_SPAN_SECOND;

  while (g_atomic_int_get (&n_traces_and_sessions) > 0 && g_get_monotonic_time () < deadline)
    weft_test_iterate ();

  G_LOCK (alive);
  g_hash_table_foreach (alive, name_leak, NULL);
  G_UNLOCK (alive);
  g_assert_cmpint (g_atomic_int_get (&n_traces_and_sessions), ==, 0);
}

/* So that the window stays in the corner, where the pointer is sent. */
static void
disable_controllers (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
}

static void
list_targets (GtkWidget *widget, GPtrArray *targets)
{
  if (!gtk_widget_get_mapped (widget) || GTK_IS_WINDOW_CONTROLS (widget))
    return;

  if (GTK_IS_WINDOW_HANDLE (widget))
    disable_controllers (widget);

  /* Those of an open popover would else be lost among the rest, and so would the views. */
  if (GTK_IS_POPOVER (widget) && g_test_rand_int_range (0, 4) > 0)
    g_ptr_array_set_size (targets, 0);
  if (gtk_widget_get_focusable (widget) || GTK_IS_LABEL (widget))
    for (int area = gtk_widget_get_width (widget) * gtk_widget_get_height (widget); area > 0;
         area -= 20000)
      g_ptr_array_add (targets, widget);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    list_targets (child, targets);
}

static void
append_move (GString *script, GtkWidget *widget)
{
  g_autofree char *move =
      weft_test_dup_move (widget, g_test_rand_double_range (0, gtk_widget_get_width (widget)),
                          g_test_rand_double_range (0, gtk_widget_get_height (widget)));

  g_string_append_printf (script, "%s ", move);
}

static void
append_input (GString *script, GtkWidget *target)
{
  static const char *const gestures[] = {
    "click --delay 0 1",
    "click --delay 0 1",
    "click --delay 0 1",
    "click --delay 0 1",
    "click --delay 0 --repeat 2 1",
    "click --delay 0 3",
    "click --delay 0 --repeat 3 5",
    "keydown --delay 0 ctrl click --delay 0 --repeat 4 4 keyup --delay 0 ctrl",
    "keydown --delay 0 ctrl click --delay 0 1 keyup --delay 0 ctrl",
  };
  int kind = g_test_rand_int_range (0, 10);

  if (kind < 4)
    {
      g_string_append_printf (script, "key --delay 0 %s ", CHOOSE (keys));
      return;
    }

  append_move (script, target);
  if (kind < 9)
    {
      g_string_append_printf (script, "%s ", CHOOSE (gestures));
      return;
    }

  g_string_append (script,
                   g_test_rand_bit () ? "keydown --delay 0 shift mousedown 1 " : "mousedown 1 ");
  append_move (script, target);
  g_string_append (script, "mouseup 1 keyup --delay 0 shift ");
}

static void
send_burst (GtkWindow *window)
{
  g_autoptr (GPtrArray) targets = g_ptr_array_new ();
  g_autoptr (GString) script = g_string_new (NULL);

  /* With no window manager, a drag of the edge stops GTK's frames for good. */
  gtk_window_set_resizable (window, FALSE);

  list_targets (GTK_WIDGET (window), targets);
  for (guint i = 0; i < INPUTS_A_BURST && targets->len > 0; i++)
    append_input (script, targets->pdata[g_test_rand_int_range (0, (gint32) targets->len)]);

  g_test_message ("%s", script->str);
  if (script->len > 0)
    weft_test_input (GTK_WIDGET (window), g_strchomp (script->str));
}

/* Returns the newest visible window other than @main, or %NULL. */
static GtkWindow *
find_other (gpointer main)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = g_list_model_get_n_items (windows); i-- > 0;)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

      if (window != main && gtk_widget_get_visible (GTK_WIDGET (window)))
        return window;
    }

  return NULL;
}

static void
watch_widgets (GtkWidget *widget)
{
  watch (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    watch_widgets (child);
}

static void
watch_window (WeftWindow *window)
{
  watch_widgets (GTK_WIDGET (window));
  if (weft_window_get_workspace (window) == NULL)
    return;

  watch (weft_test_window_get_session (window));
  watch (weft_session_get_trace (weft_test_window_get_session (window)));
}

/* Dialogs get a burst of their own, and are closed. Returns %FALSE if the window was. */
static gboolean
play (WeftWindow *window)
{
  g_autoptr (WeftWindow) held = g_object_ref (window);

  watch_window (held);
  send_burst (GTK_WINDOW (held));
  if (find_other (held) != NULL)
    send_burst (find_other (held));
  while (find_other (held) != NULL)
    {
      watch_widgets (GTK_WIDGET (find_other (held)));
      gtk_window_destroy (find_other (held));
    }
  watch_window (held);

  return gtk_widget_get_visible (GTK_WIDGET (held));
}

static void
test_input (gconstpointer path)
{
  WeftWindow *window = weft_test_window_open (path);

  g_test_log_set_fatal_handler (is_our_fault, NULL);
  for (int burst = 0; burst < BURSTS; burst++)
    if (!play (window))
      window = weft_test_window_open (path);

  weft_test_window_close (window);
  assert_all_freed ();
}

/* Two threads that send each other flows, and take a while to load, analyse and draw. */
static char *
write_busy_trace (void)
{
  g_autoptr (GString) json = g_string_new ("[");

  for (guint i = 0; i < BUSY_EVENTS / 3; i++)
    g_string_append_printf (
        json,
        "{\"ph\":\"X\",\"name\":\"f%u\",\"pid\":1,\"tid\":%u,\"ts\":%u0,\"dur\":8},\n"
        "{\"ph\":\"f\",\"bp\":\"e\",\"id\":%u,\"pid\":1,\"tid\":%u,\"ts\":%u1},\n"
        "{\"ph\":\"s\",\"id\":%u,\"pid\":1,\"tid\":%u,\"ts\":%u7},\n",
        i % 50, i % 2, i + 1, i, i % 2, i + 1, i + 1, i % 2, i + 1);

  return weft_test_write ("busy.json", json->str, -1);
}

static void
pause_a_little (void)
{
  gint64 end = g_get_monotonic_time () + (G_TIME_SPAN_MILLISECOND << g_test_rand_int_range (0, 7));

  while (g_get_monotonic_time () < end)
    weft_test_iterate ();
}

static void
test_interruptions (void)
{
  static const char *const actions[] = { "win.reload", "win.reload", "win.cancel" };
  static const char *const views[] = { "timeline", "logical", "statistics", "query" };
  g_autofree char *path = write_busy_trace ();
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (files, g_file_new_for_path (path));
  for (int round = 0; round < BURSTS / 3; round++)
    {
      WeftWindow *window = weft_test_window_open (g_test_rand_bit () ? path : NULL);

      for (int step = g_test_rand_int_range (1, 8); step > 0; step--)
        {
          if (weft_window_get_workspace (window) == NULL && !weft_window_is_loading (window))
            weft_window_open (window, files);
          else if (g_test_rand_bit ())
            gtk_widget_activate_action (GTK_WIDGET (window), CHOOSE (actions), NULL);
          else
            gtk_widget_activate_action (GTK_WIDGET (window), "win.view", "s", CHOOSE (views));
          pause_a_little ();
          watch_window (window);
        }

      weft_test_window_close (window);
    }

  assert_all_freed ();
}

static void
test_closing_in_a_drag (void)
{
  WeftWindow *window = weft_test_window_open ("data/samples/eztrace-late");
  g_auto (WeftTestRun) release = { 0 };

  watch_window (window);
  weft_test_point (weft_test_find_widget (window, WEFT_TYPE_CANVAS), 300, 100);
  weft_test_input (GTK_WIDGET (window), "mousedown 1 mousemove_relative 30 0");
  weft_test_window_close (window);
  release = weft_test_spawn ((const char *[]){ "xdotool", "mouseup", "1", NULL });
  g_assert_cmpint (release.status, ==, 0);
  assert_all_freed ();
}

static void
test_hiding_the_focus (void)
{
  WeftWindow *window = weft_test_window_open ("tests/fixtures/igv-xml/c2-loop.xml");

  weft_test_input (GTK_WIDGET (window), "key ctrl+f");
  g_assert_true (GTK_IS_TEXT (gtk_window_get_focus (GTK_WINDOW (window))));
  watch_window (window);
  gtk_widget_activate_action (gtk_window_get_focus (GTK_WINDOW (window)), "graph.inspect", "s",
                              "search");
  weft_test_wait_for_frame (GTK_WIDGET (window));
  g_assert_true (WEFT_IS_CANVAS (gtk_window_get_focus (GTK_WINDOW (window))));
  weft_test_window_close (window);
  assert_all_freed ();
}

int
main (int argc, char **argv)
{
  /* These would open ports, offer links to a browser, or end the test. */
  static const char *const withheld[] = { "listen", "about", "quit" };

  g_log_set_writer_func (write_our_faults, NULL, NULL);
  weft_test_window_init (&argc, &argv);
  g_log_set_handler ("Gdk", G_LOG_LEVEL_CRITICAL | G_LOG_FLAG_FATAL, log_our_faults, NULL);
  g_log_set_handler ("Gtk", G_LOG_LEVEL_CRITICAL | G_LOG_FLAG_FATAL, log_our_faults, NULL);
  alive = g_hash_table_new (NULL, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (withheld); i++)
    g_action_map_remove_action (G_ACTION_MAP (g_application_get_default ()), withheld[i]);

  g_test_add_func ("/random-input/hiding-the-focus", test_hiding_the_focus);
  for (gsize i = 0; i < G_N_ELEMENTS (inputs); i++)
    {
      g_autofree char *name = g_strconcat ("/random-input", strrchr (inputs[i], '/'), NULL);

      g_test_add_data_func (name, inputs[i], test_input);
    }
  g_test_add_func ("/random-input/closing-in-a-drag", test_closing_in_a_drag);

  g_test_add_func ("/random-input/interruptions", test_interruptions);

  return weft_test_window_run ();
}
