#include "config.h"

#include "support/weft-test-window.h"

#include "app/base/weft-settings.h"
#include "app/findings/weft-diagnostician.h"
#include "app/panel/weft-property-panel.h"
#include "app/weft-application.h"

static WeftApplication *application;

void
weft_test_window_init (int *argc, char ***argv)
{
  g_autoptr (GError) error = NULL;

  weft_test_init (argc, argv);
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);

  application = weft_application_new (G_APPLICATION_NON_UNIQUE);
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, NULL);

  /* GTK 4.8 leaks a date whenever it forgets old recent files. */
  g_object_set (gtk_settings_get_default (), "gtk-recent-files-max-age", -1, NULL);
}

int
weft_test_window_run (void)
{
  int status = g_test_run ();

  g_clear_object (&application);

  return status;
}

void
weft_test_iterate (void)
{
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (500);
}

void
weft_test_wait_for_frame (GtkWidget *widget)
{
  g_autoptr (GtkWidget) root = NULL;
  g_autoptr (GdkFrameClock) clock = NULL;
  gint64 counter;

  if (gtk_widget_get_frame_clock (widget) == NULL)
    return;

  root = g_object_ref (GTK_WIDGET (gtk_widget_get_root (widget)));
  clock = g_object_ref (gtk_widget_get_frame_clock (widget));
  counter = gdk_frame_clock_get_frame_counter (clock);
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  weft_test_wait_for (!gtk_widget_get_mapped (root)
                      || gdk_frame_clock_get_frame_counter (clock) > counter);
}

WeftWindow *
weft_test_window_open (const char *path)
{
  WeftWindow *window = weft_window_new (GTK_APPLICATION (application));
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *absolute =
      path == NULL || g_path_is_absolute (path) ? g_strdup (path) : weft_test_source_path (path);

  if (path != NULL)
    {
      g_ptr_array_add (files, g_file_new_for_path (absolute));
      weft_window_open (window, files);
    }
  else
    gtk_window_present (GTK_WINDOW (window));
  weft_test_wait_for (!weft_window_is_loading (window)
                      && gtk_widget_get_width (GTK_WIDGET (window)) > 0);

  /* Findings that arrive later would take room from the lanes in the middle of a test. */
  if (weft_window_get_workspace (window) != NULL)
    weft_test_wait_for (!weft_diagnostician_is_busy (
        weft_diagnostician_for_session (weft_test_window_get_session (window))));

  /* With no window manager, the keys go to the window under the pointer. */
  weft_test_wait_for_frame (GTK_WIDGET (window));
  weft_test_point (GTK_WIDGET (window), 2, 2);

  return window;
}

void
weft_test_window_leave (WeftWindow *window)
{
  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
  gtk_window_destroy (GTK_WINDOW (window));
  weft_test_wait_for (g_atomic_pointer_get (&window) == NULL);
}

void
weft_test_window_close (WeftWindow *window)
{
  g_autoptr (GSettingsSchema) schema = NULL;
  g_auto (GStrv) keys = NULL;

  weft_test_window_leave (window);
  g_object_get (weft_settings_get (), "settings-schema", &schema, NULL);
  keys = g_settings_schema_list_keys (schema);
  for (guint i = 0; keys[i] != NULL; i++)
    g_settings_reset (weft_settings_get (), keys[i]);
}

WeftSession *
weft_test_window_get_session (WeftWindow *window)
{
  return weft_workspace_get_session (weft_window_get_workspace (window));
}

static void
run_xdotool (GtkWidget *widget, const char *const *arguments)
{
  g_autoptr (GtkWidget) root = g_object_ref (GTK_WIDGET (gtk_widget_get_root (widget)));
  g_auto (WeftTestRun) run = weft_test_spawn (arguments);

  g_assert_cmpstr (run.errors, ==, "");
  gdk_display_sync (gtk_widget_get_display (root));

  /* GTK holds motion back until a frame, and its effects show in the one after. */
  for (guint i = 0; i < 2; i++)
    {
      for (guint k = 0; k < 1000 && g_main_context_pending (NULL); k++)
        g_main_context_iteration (NULL, FALSE);
      weft_test_wait_for_frame (root);
    }
}

void
weft_test_input (GtkWidget *widget, const char *script)
{
  g_autofree char *command = g_strconcat ("xdotool ", script, NULL);
  g_auto (GStrv) arguments = g_strsplit (command, " ", -1);

  run_xdotool (widget, (const char *const *) arguments);
}

void
weft_test_type (GtkWidget *widget, const char *text)
{
  run_xdotool (widget, (const char *[]){ "xdotool", "type", "--delay", "2", "--", text, NULL });
}

char *
weft_test_dup_move (GtkWidget *widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  GdkSurface *surface = gtk_native_get_surface (native);
  graphene_point_t point;

  g_assert_true (
      gtk_widget_compute_point (widget, GTK_WIDGET (native), &GRAPHENE_POINT_INIT (x, y), &point));
  gtk_native_get_surface_transform (native, &x, &y);

  /* Toplevels stay at the corner of the screen. */
  for (; GDK_IS_POPUP (surface); surface = gdk_popup_get_parent (GDK_POPUP (surface)))
    {
      x += gdk_popup_get_position_x (GDK_POPUP (surface));
      y += gdk_popup_get_position_y (GDK_POPUP (surface));
    }

  return g_strdup_printf ("mousemove %.0f %.0f", MAX (x + (double) point.x, 0),
                          MAX (y + (double) point.y, 0));
}

void
weft_test_point (GtkWidget *widget, double x, double y)
{
  g_autofree char *script = weft_test_dup_move (widget, x, y);

  weft_test_input (widget, script);
}

void
weft_test_click (GtkWidget *widget, double x, double y)
{
  weft_test_point (widget, x, y);
  weft_test_input (widget, "click --delay 0 1");
}

void
weft_test_click_widget (GtkWidget *widget)
{
  g_assert_nonnull (widget);
  weft_test_click (widget, gtk_widget_get_width (widget) / 2.0,
                   gtk_widget_get_height (widget) / 2.0);
}

void
weft_test_drag (GtkWidget *widget, double x0, double y0, double x1, double y1)
{
  weft_test_point (widget, x0, y0);
  weft_test_input (widget, "mousedown 1");
  weft_test_point (widget, (x0 + x1) / 2, (y0 + y1) / 2);
  weft_test_point (widget, x1, y1);
  weft_test_input (widget, "mouseup 1");
}

static void
list_mapped (GtkWidget *widget, GType type, GPtrArray *found)
{
  if (!gtk_widget_get_mapped (widget))
    return;
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type))
    g_ptr_array_add (found, widget);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    list_mapped (child, type, found);
}

gpointer
weft_test_find_widget (gpointer root, GType type)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  list_mapped (root, type, found);

  return found->len > 0 ? found->pdata[0] : NULL;
}

GtkWidget *
weft_test_find_label (gpointer root, const char *text)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new ();

  list_mapped (root, GTK_TYPE_LABEL, labels);
  for (guint i = 0; i < labels->len; i++)
    if (g_str_equal (gtk_label_get_text (labels->pdata[i]), text))
      return labels->pdata[i];

  return NULL;
}

gboolean
weft_test_panel_shows (WeftWindow *window, const char *text)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new ();
  g_autoptr (GString) shown = g_string_new (NULL);

  list_mapped (weft_test_find_widget (window, WEFT_TYPE_PROPERTY_PANEL), GTK_TYPE_LABEL, labels);
  for (guint i = 0; i < labels->len; i++)
    g_string_append_printf (shown, "%s|", gtk_label_get_text (labels->pdata[i]));

  return strstr (shown->str, text) != NULL;
}

void
weft_test_click_link (WeftWindow *window, const char *text)
{
  GtkWidget *label =
      weft_test_find_label (weft_test_find_widget (window, WEFT_TYPE_PROPERTY_PANEL), text);

  g_assert_nonnull (label);
  weft_test_click (label, 6, 8);
}
