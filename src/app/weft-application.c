#include "config.h"

#include "app/weft-application.h"

#include <glib/gi18n.h>

#include "app/base/weft-settings.h"
#include "app/opening/weft-cache-dialog.h"
#include "app/weft-toolkit.h"
#include "app/weft-window.h"
#include "loading/weft-loader-options.h"

#define EXIT_USAGE 2

struct _WeftApplication
{
  AdwApplication parent_instance;

  WeftListenOptions *listen_options;
  gboolean starts_listening;
  GVariantDict *own_options; /* of this process, until it is known to be the first instance */
  WeftOpening *first_opening;
};

G_DEFINE_FINAL_TYPE (WeftApplication, weft_application, ADW_TYPE_APPLICATION)

/* The ports are those of the loaders, so this loads every plugin. */
static WeftListenOptions *
get_listen_options (WeftApplication *self)
{
  if (self->listen_options == NULL)
    self->listen_options = weft_listen_options_new ();

  return self->listen_options;
}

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
                      get_listen_options (self));
}

static void
weft_application_activate (GApplication *application)
{
  gtk_window_present (GTK_WINDOW (get_window (application)));
}

static void
weft_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);

  for (int i = 0; i < n_files; i++)
    g_ptr_array_add (inputs, g_object_ref (files[i]));

  weft_window_open (get_window (application), inputs);
}

static GHashTable *
dup_loader_options (GVariantDict *options, GError **error)
{
  g_autofree char **pairs = NULL;

  g_variant_dict_lookup (options, "option", "^a&ay", &pairs);

  return weft_parse_loader_options (pairs, error);
}

/* Returns %NULL if no input is named. */
static WeftOpening *
begin_opening (GVariantDict *options, const char *folder)
{
  g_autoptr (GHashTable) loader_options = dup_loader_options (options, NULL);
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree const char **names = NULL;

  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &names);
  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    g_ptr_array_add (inputs, folder != NULL
                                 ? g_file_new_for_commandline_arg_and_cwd (names[i], folder)
                                 : g_file_new_for_commandline_arg (names[i]));

  return inputs->len > 0 ? weft_opening_new (inputs, loader_options) : NULL;
}

/* In the first instance, for its own command line and for that of each later one. */
static int
weft_application_command_line (GApplication *application, GApplicationCommandLine *line)
{
  WeftApplication *self = WEFT_APPLICATION (application);
  WeftOpening *opening = g_application_command_line_get_is_remote (line)
                             ? begin_opening (g_application_command_line_get_options_dict (line),
                                              g_application_command_line_get_cwd (line))
                             : g_steal_pointer (&self->first_opening);

  if (opening != NULL)
    weft_window_take_opening (get_window (application), opening);
  if (self->starts_listening)
    start_listening (self);
  else if (opening == NULL)
    g_application_activate (application);

  return EXIT_SUCCESS;
}

/* With inputs alone, the plugins are left to the thread that reads them. */
static gboolean
weft_application_local_command_line (GApplication *application, char ***arguments, int *status)
{
  char **word = *arguments;

  while (*word != NULL && **word != '-')
    word++;
  if (*word != NULL)
    {
      g_autofree GOptionEntry *entries =
          weft_listen_options_dup_entries (get_listen_options (WEFT_APPLICATION (application)));

      g_application_add_main_option_entries (application, entries);
    }

  return G_APPLICATION_CLASS (weft_application_parent_class)
      ->local_command_line (application, arguments, status);
}

static int
weft_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GHashTable) loader_options = dup_loader_options (options, &error);

  if (loader_options == NULL)
    {
      g_printerr ("weft: %s\n", error->message);
      return EXIT_USAGE;
    }

  WEFT_APPLICATION (application)->own_options = g_variant_dict_ref (options);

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

/* GtkApplication would build its own help overlay for every window, before the first frame. */
static void
activate_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (WEFT_RESOURCES "weft-shortcuts-window.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));

  gtk_window_set_transient_for (window, gtk_application_get_active_window (self));
  gtk_window_present (window);
}

static void
activate_cache (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present (
      GTK_WINDOW (weft_cache_dialog_new (gtk_application_get_active_window (self))));
}

static void
activate_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  weft_toolkit_add_logo ();
  adw_show_about_window (gtk_application_get_active_window (self), "application-name", "Weft",
                         "application-icon", "weft-logo", "version", PACKAGE_VERSION, "comments",
                         _ ("Shows what a program did as a graph of events"), "developer-name",
                         _ ("The Weft contributors"), "translator-credits",
                         _ ("translator-credits"), "license-type", GTK_LICENSE_MIT_X11, NULL);
}

/* Closing the windows, where quitting would not, lets an export finish. */
static void
activate_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  while (gtk_application_get_windows (self) != NULL)
    gtk_window_destroy (gtk_application_get_windows (self)->data);
}

static void
on_style_changed (AdwApplication *self)
{
  adw_style_manager_set_color_scheme (adw_application_get_style_manager (self),
                                      g_settings_get_enum (weft_settings_get (), "style"));
}

static void
add_preferences (GApplication *self)
{
  static const char *const keys[] = { "reloads", "style" };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autoptr (GAction) action = g_settings_create_action (weft_settings_get (), keys[i]);

      g_action_map_add_action (G_ACTION_MAP (self), action);
    }

  g_signal_connect_object (weft_settings_get (), "changed::style", G_CALLBACK (on_style_changed),
                           self, G_CONNECT_SWAPPED);
  on_style_changed (ADW_APPLICATION (self));
}

static void
weft_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { .name = "new-window", .activate = activate_new_window },
    { .name = "listen", .activate = activate_listen },
    { .name = "shortcuts", .activate = activate_shortcuts },
    { .name = "cache", .activate = activate_cache },
    { .name = "about", .activate = activate_about },
    { .name = "quit", .activate = activate_quit },
  };
  static const char *const accelerators[][2] = {
    { "app.new-window", "<Control>n" },  { "app.shortcuts", "<Control>question" },
    { "app.quit", "<Control>q" },        { "window.close", "<Control>w" },
    { "win.open", "<Control>o" },        { "win.open-folder", "<Control><Shift>o" },
    { "win.reload", "<Control>r" },      { "win.export", "<Control>e" },
    { "win.save-graphs", "<Control>s" }, { "win.details", "<Control>i" },
    { "win.shows-panel", "F9" },         { "win.keeps-timeline", "<Control>t" },
    { "win.view::timeline", "<Alt>1" },  { "win.view::logical", "<Alt>2" },
    { "win.view::graph", "<Alt>3" },     { "win.view::statistics", "<Alt>4" },
    { "win.view::tables", "<Alt>5" },    { "win.view::query", "<Alt>6" },
    { "win.view::compare", "<Alt>7" },
  };
  WeftApplication *self = WEFT_APPLICATION (application);

  /* A small input is read by the time libadwaita has started. */
  weft_toolkit_start_gtk ();
  if (self->own_options != NULL)
    self->first_opening = begin_opening (self->own_options, NULL);
  weft_toolkit_start_adwaita (GTK_APPLICATION (application));
  G_APPLICATION_CLASS (weft_application_parent_class)->startup (application);
  add_preferences (application);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  for (gsize i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), accelerators[i][0],
                                           (const char *[]){ accelerators[i][1], NULL });
}

static void
weft_application_finalize (GObject *object)
{
  WeftApplication *self = WEFT_APPLICATION (object);

  g_clear_pointer (&self->listen_options, weft_listen_options_free);
  g_clear_pointer (&self->own_options, g_variant_dict_unref);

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
  application_class->command_line = weft_application_command_line;
  application_class->local_command_line = weft_application_local_command_line;
  application_class->handle_local_options = weft_application_handle_local_options;
}

static void
weft_application_init (WeftApplication *self)
{
  const GOptionEntry entries[] = {
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, _ ("Print the version"), NULL },
    { "option", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, _ ("Pass an option to the loader"),
      _ ("KEY=VALUE") },
    { "listen", 0, 0, G_OPTION_ARG_NONE, &self->starts_listening,
      _ ("Show the graphs that compilers send"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, _ ("[INPUT…]") },
    G_OPTION_ENTRY_NULL,
  };

  g_application_add_main_option_entries (G_APPLICATION (self), entries);
}

/**
 * weft_application_new:
 *
 * Returns: (transfer full)
 */
WeftApplication *
weft_application_new (GApplicationFlags flags)
{
  weft_toolkit_prepare ();

  return g_object_new (WEFT_TYPE_APPLICATION, "application-id", APPLICATION_ID, "flags",
                       flags | G_APPLICATION_HANDLES_OPEN | G_APPLICATION_HANDLES_COMMAND_LINE,
                       NULL);
}
