#include "config.h"

#include "app/weft-application.h"

#include <glib/gi18n.h>

#include "app/weft-window.h"

struct _WeftApplication
{
  AdwApplication parent_instance;

  WeftListenOptions *listen_options;
  gboolean starts_listening;
};

G_DEFINE_FINAL_TYPE (WeftApplication, weft_application, ADW_TYPE_APPLICATION)

static WeftWindow *
get_window (GApplication *application)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));

  return WEFT_IS_WINDOW (window) ? WEFT_WINDOW (window)
                                 : weft_window_new (GTK_APPLICATION (application));
}

/* The ports can be opened only once, so a window that has them is the one to go on. */
static void
start_listening (WeftApplication *self)
{
  GList *windows = gtk_application_get_windows (GTK_APPLICATION (self));

  while (windows != NULL
         && !(WEFT_IS_WINDOW (windows->data) && weft_window_is_live (windows->data)))
    windows = windows->next;

  weft_window_listen (windows != NULL ? windows->data : get_window (G_APPLICATION (self)),
                      self->listen_options);
}

static void
weft_application_activate (GApplication *application)
{
  if (WEFT_APPLICATION (application)->starts_listening)
    start_listening (WEFT_APPLICATION (application));
  else
    gtk_window_present (GTK_WINDOW (get_window (application)));
}

static void
weft_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);

  for (int i = 0; i < n_files; i++)
    g_ptr_array_add (inputs, g_object_ref (files[i]));

  weft_window_open (get_window (application), inputs);
  if (WEFT_APPLICATION (application)->starts_listening)
    start_listening (WEFT_APPLICATION (application));
}

static int
weft_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  /* A running Weft would not know the ports that this call names. */
  if (WEFT_APPLICATION (application)->starts_listening)
    g_application_set_flags (application,
                             g_application_get_flags (application) | G_APPLICATION_NON_UNIQUE);

  if (!g_variant_dict_contains (options, "version"))
    return -1;

  g_print ("weft %s\n", PACKAGE_VERSION);

  return EXIT_SUCCESS;
}

static void
activate_new_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present (GTK_WINDOW (weft_window_new (self)));
}

static void
activate_listen (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  start_listening (self);
}

static void
activate_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window (gtk_application_get_active_window (self), "application-name", "Weft",
                         "application-icon", APPLICATION_ID, "version", PACKAGE_VERSION, "comments",
                         _ ("Shows what a program did as a graph of events"), "developer-name",
                         _ ("The Weft contributors"), "license-type", GTK_LICENSE_MIT_X11, NULL);
}

/* Closing the windows, where quitting would not, lets an export finish. */
static void
activate_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  while (gtk_application_get_windows (self) != NULL)
    gtk_window_destroy (gtk_application_get_windows (self)->data);
}

static void
weft_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { .name = "new-window", .activate = activate_new_window },
    { .name = "listen", .activate = activate_listen },
    { .name = "about", .activate = activate_about },
    { .name = "quit", .activate = activate_quit },
  };
  static const char *const accelerators[][2] = {
    { "app.new-window", "<Control>n" },
    { "app.quit", "<Control>q" },
    { "window.close", "<Control>w" },
    { "win.open", "<Control>o" },
    { "win.open-folder", "<Control><Shift>o" },
    { "win.export", "<Control>e" },
    { "win.save-graphs", "<Control>s" },
    { "win.details", "<Control>i" },
    { "win.shows-panel", "F9" },
    { "win.keeps-timeline", "<Control>t" },
    { "win.view::timeline", "<Alt>1" },
    { "win.view::logical", "<Alt>2" },
  };

  G_APPLICATION_CLASS (weft_application_parent_class)->startup (application);

  gtk_window_set_default_icon_name (APPLICATION_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  for (gsize i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), accelerators[i][0],
                                           (const char *[]){ accelerators[i][1], NULL });
}

static void
weft_application_finalize (GObject *object)
{
  weft_listen_options_free (WEFT_APPLICATION (object)->listen_options);

  G_OBJECT_CLASS (weft_application_parent_class)->finalize (object);
}

static void
weft_application_class_init (WeftApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = weft_application_finalize;
  application_class->startup = weft_application_startup;
  application_class->activate = weft_application_activate;
  application_class->open = weft_application_open;
  application_class->handle_local_options = weft_application_handle_local_options;
}

static void
weft_application_init (WeftApplication *self)
{
  const GOptionEntry listen[] = {
    { "listen", 0, 0, G_OPTION_ARG_NONE, &self->starts_listening,
      _ ("Show the graphs that compilers send"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autofree GOptionEntry *details = NULL;

  self->listen_options = weft_listen_options_new ();
  details = weft_listen_options_dup_entries (self->listen_options);
  g_application_add_main_option_entries (G_APPLICATION (self), listen);
  g_application_add_main_option_entries (G_APPLICATION (self), details);
  g_application_set_option_context_parameter_string (G_APPLICATION (self), _ ("[INPUT…]"));
  g_application_add_main_option (G_APPLICATION (self), "version", 0, G_OPTION_FLAG_NONE,
                                 G_OPTION_ARG_NONE, _ ("Print the version"), NULL);
}

/**
 * weft_application_new:
 *
 * Returns: (transfer full)
 */
WeftApplication *
weft_application_new (GApplicationFlags flags)
{
  WeftApplication *self = g_object_new (WEFT_TYPE_APPLICATION, "application-id", APPLICATION_ID,
                                        "flags", flags | G_APPLICATION_HANDLES_OPEN, NULL);

  g_application_set_resource_base_path (G_APPLICATION (self), "/weft");

  return self;
}
