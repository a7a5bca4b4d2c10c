/* The window for everybody: by keyboard, by screen reader, on a small screen and in high contrast.
 */

#include "config.h"

#include "app/base/weft-settings.h"
#include "app/findings/weft-diagnosis-bar.h"
#include "util/weft-install.h"
#include "window/lanes.h"

#define MOST_TAB_STOPS 200

static gboolean
has_text (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget))
    return *gtk_label_get_text (GTK_LABEL (widget)) != '\0';

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (has_text (child))
      return TRUE;

  return FALSE;
}

static gboolean
is_labelled (GtkWidget *widget)
{
  g_autoptr (GList) labels = gtk_widget_list_mnemonic_labels (widget);

  return labels != NULL
         || gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget),
                                              GTK_ACCESSIBLE_PROPERTY_LABEL)
         || gtk_test_accessible_has_relation (GTK_ACCESSIBLE (widget),
                                              GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

static gboolean
is_control (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget)
         || GTK_IS_SWITCH (widget) || GTK_IS_DROP_DOWN (widget) || GTK_IS_EDITABLE (widget)
         || GTK_IS_TEXT_VIEW (widget) || GTK_IS_SCALE (widget) || WEFT_IS_CANVAS (widget);
}

/* The window's own buttons are GTK's, and the rows of lists are reached by the arrow keys. */
static void
check_controls (GtkWidget *widget, GHashTable *reached, GString *faults)
{
  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget)
      || GTK_IS_WINDOW_CONTROLS (widget) || GTK_IS_LIST_VIEW (widget))
    return;

  if (is_control (widget))
    {
      const char *fault = !has_text (widget) && !is_labelled (widget) ? "has no name"
                          : !g_hash_table_contains (reached, widget)  ? "is not reached by Tab"
                                                                      : NULL;

      if (fault != NULL)
        g_string_append_printf (faults, "%s (%s) %s; ", G_OBJECT_TYPE_NAME (widget),
                                gtk_widget_get_tooltip_text (widget), fault);
      return;
    }

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    check_controls (child, reached, faults);
}

static void
check_window (WeftWindow *window, const char *what)
{
  g_autoptr (GHashTable) reached = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) faults = g_string_new (NULL);
  int width, height;

  weft_test_wait_for_frame (GTK_WIDGET (window));
  gtk_widget_measure (GTK_WIDGET (window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL,
                      NULL);
  gtk_widget_measure (GTK_WIDGET (window), GTK_ORIENTATION_VERTICAL, MAX (width, 1024), &height,
                      NULL, NULL, NULL);
  if (width > 1024 || height > 600)
    g_string_append_printf (faults, "it needs %dx%d; ", width, height);

  for (guint i = 0; i < MOST_TAB_STOPS; i++)
    {
      g_signal_emit_by_name (window, "move-focus", GTK_DIR_TAB_FORWARD);
      for (GtkWidget *widget = gtk_window_get_focus (GTK_WINDOW (window)); widget != NULL;
           widget = gtk_widget_get_parent (widget))
        g_hash_table_add (reached, widget);
    }
  check_controls (GTK_WIDGET (window), reached, faults);

  if (faults->len > 0)
    g_test_fail_printf ("%s: %s", what, faults->str);
}

static void
test_every_view (gconstpointer path)
{
  WeftWindow *window = weft_test_window_open (path);
  GtkStack *stack = weft_workspace_get_stack (weft_window_get_workspace (window));

  for (GtkWidget *page = gtk_widget_get_first_child (GTK_WIDGET (stack)); page != NULL;
       page = gtk_widget_get_next_sibling (page))
    if (gtk_widget_get_visible (page))
      {
        gtk_stack_set_visible_child (stack, page);
        check_window (window, gtk_stack_get_visible_child_name (stack));
      }
  weft_test_window_close (window);
}

static void
list_targets (GtkWidget *widget, GPtrArray *uris)
{
  if (ADW_IS_ACTION_ROW (widget))
    g_ptr_array_add (uris,
                     g_variant_dup_string (
                         gtk_actionable_get_action_target_value (GTK_ACTIONABLE (widget)), NULL));

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    list_targets (child, uris);
}

static void
test_start_page (void)
{
  WeftWindow *window = weft_test_window_open (NULL);
  g_autoptr (GPtrArray) uris = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *folder = weft_install_dup_samples_folder ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint n_samples = 0;

  list_targets (GTK_WIDGET (window), uris);
  while (g_dir_read_name (dir) != NULL)
    n_samples++;
  g_assert_cmpuint (uris->len, ==, n_samples);

  check_window (window, "start page");
  gtk_widget_grab_focus (weft_test_find_widget (window, ADW_TYPE_ACTION_ROW));
  weft_test_input (GTK_WIDGET (window), "key Return");
  weft_test_wait_for (weft_window_get_workspace (window) != NULL);
  weft_test_window_close (window);
}

static void
test_selection_is_spoken (void)
{
  WeftWindow *window = weft_test_window_open ("data/samples/eztrace-late");
  WeftLaneCanvas *canvas = get_lane_canvas (window, "timeline");

  weft_session_select (weft_test_window_get_session (window),
                       (WeftRef){ .kind = WEFT_REF_LANE, .owner = 2 });
  weft_test_input (GTK_WIDGET (canvas), "key Down");
  gtk_test_accessible_assert_property (canvas, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, "P#3, Lane 3");

  weft_test_input (GTK_WIDGET (canvas), "key alt+2");
  gtk_test_accessible_assert_property (get_lane_canvas (window, "logical"),
                                       GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, "P#3, Lane 3");
  weft_test_window_leave (window);

  window = weft_test_window_open ("data/samples/eztrace-late");
  gtk_test_accessible_assert_property (get_lane_canvas (window, "logical"),
                                       GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, "P#3, Lane 3");
  weft_test_window_close (window);
}

static void
test_styles (void)
{
  WeftWindow *window = weft_test_window_open ("data/samples/eztrace-late");
  const WeftScene *scene = weft_lane_canvas_get_scene (get_lane_canvas (window, "timeline"));

  g_assert_cmphex (scene->palette->dim_text, ==, 0xff000000);
  gtk_widget_activate_action (GTK_WIDGET (window), "app.style", "s", "dark");
  weft_test_wait_for (scene->palette->is_dark);
  g_assert_cmphex (scene->palette->dim_text, ==, 0xffffffff);
  weft_test_window_close (window);
}

static void
test_main_menu_and_shortcuts (void)
{
  WeftWindow *window = weft_test_window_open (NULL);
  GListModel *windows = gtk_window_get_toplevels ();
  GtkWidget *shortcuts;

  weft_test_input (GTK_WIDGET (window), "key F10");
  weft_test_wait_for (weft_test_find_label (window, "Keyboard Shortcuts") != NULL);
  gtk_popover_popdown (weft_test_find_widget (window, GTK_TYPE_POPOVER));

  gtk_widget_activate_action (GTK_WIDGET (window), "app.shortcuts", NULL);
  shortcuts = g_list_model_get_item (windows, g_list_model_get_n_items (windows) - 1);
  g_object_unref (shortcuts);
  weft_test_wait_for (gtk_widget_get_height (shortcuts) > 0);
  g_assert_nonnull (weft_test_find_label (shortcuts, "Zoom in"));
  g_assert_cmpint (gtk_widget_get_width (shortcuts), <=, 1024);
  g_assert_cmpint (gtk_widget_get_height (shortcuts), <=, 600);
  weft_test_window_close (window);
}

static void
test_one_diagnosis_bar (void)
{
  WeftWindow *window = weft_test_window_open ("data/samples/eztrace-late");
  WeftView *logical = weft_workspace_get_view (weft_window_get_workspace (window), "logical");

  weft_test_input (GTK_WIDGET (window), "key alt+2 ctrl+t");
  g_assert_nonnull (weft_test_find_widget (window, WEFT_TYPE_DIAGNOSIS_BAR));
  g_assert_null (weft_test_find_widget (logical, WEFT_TYPE_DIAGNOSIS_BAR));
  weft_test_input (GTK_WIDGET (window), "key ctrl+t");
  g_assert_nonnull (weft_test_find_widget (logical, WEFT_TYPE_DIAGNOSIS_BAR));
  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  g_setenv ("GTK_A11Y", "test", TRUE);
  g_setenv ("ADW_DEBUG_HIGH_CONTRAST", "1", TRUE);
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/access/start-page", test_start_page);
  g_test_add_data_func ("/access/views/lanes", "data/samples/eztrace-late", test_every_view);
  g_test_add_data_func ("/access/views/graphs", "data/samples/graal-fib.bgv.gz", test_every_view);
  g_test_add_data_func ("/access/views/tables", "data/samples/synthetic-jit.rds.gz",
                        test_every_view);
  g_test_add_data_func ("/access/views/profiles", "data/samples/job.Rprof", test_every_view);
  g_test_add_func ("/access/selection-is-spoken", test_selection_is_spoken);
  g_test_add_func ("/access/main-menu-and-shortcuts", test_main_menu_and_shortcuts);
  g_test_add_func ("/access/one-diagnosis-bar", test_one_diagnosis_bar);
  g_test_add_func ("/access/styles", test_styles);

  return weft_test_window_run ();
}
