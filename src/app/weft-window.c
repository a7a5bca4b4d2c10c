#include "config.h"

#include "app/weft-window.h"

#include <glib/gi18n.h>

#include "app/base/weft-files.h"
#include "app/base/weft-settings.h"
#include "app/graph/weft-save-graphs.h"
#include "app/opening/weft-option-bar.h"
#include "app/opening/weft-recent.h"
#include "app/opening/weft-start-page.h"
#include "app/opening/weft-watch.h"
#include "app/search/weft-bookmarks.h"
#include "app/views/weft-css.h"
#include "app/views/weft-menu.h"
#include "app/weft-conversions.h"
#include "app/weft-live-bar.h"
#include "app/weft-place.h"
#include "app/weft-toolkit.h"
#include "loading/weft-registry.h"

/* A quicker load shows no progress at all, and a new window appears only with its result. */
#define PROGRESS_INTERVAL_MS 150

struct _WeftWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *window_title;
  GtkStackSwitcher *switcher;
  GtkWidget *trace_buttons;
  GMenu *conversions;
  GtkMenuButton *menu_button;
  GMenuModel *main_menu;
  GMenu *recent_menu;
  AdwBin *live_holder;
  WeftOptionBar *option_bar;
  AdwToastOverlay *toasts;
  AdwBin *content;
  GtkWidget *progress_row;
  GtkProgressBar *progress_bar;

  GPtrArray *files;
  GHashTable *options; /* for the loader */
  WeftWatch *watch;
  WeftOpening *opening;
  gboolean has_new_options;
  WeftWorkspace *workspace; /* in the content, when there is one */
  guint progress_id;
};

G_DEFINE_FINAL_TYPE (WeftWindow, weft_window, ADW_TYPE_APPLICATION_WINDOW)

static void
set_title (WeftWindow *self, const char *title, const char *subtitle)
{
  g_autofree char *full = title != NULL ? g_strdup_printf ("%s – Weft", title) : NULL;

  gtk_window_set_title (GTK_WINDOW (self), full != NULL ? full : "Weft");
  adw_window_title_set_title (self->window_title, title != NULL ? title : "");
  adw_window_title_set_subtitle (self->window_title, subtitle != NULL ? subtitle : "");
}

/* Each window has its own switch, and the next starts as the last was set. */
static void
follow_workspace (WeftWindow *self, const char *name)
{
  g_autoptr (GPropertyAction) action =
      self->workspace != NULL ? g_property_action_new (name, self->workspace, name) : NULL;

  g_action_map_remove_action (G_ACTION_MAP (self), name);
  if (action == NULL)
    return;

  g_settings_bind (weft_settings_get (), name, self->workspace, name,
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_SET);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

static void
set_content (WeftWindow *self, gpointer content)
{
  self->workspace = WEFT_IS_WORKSPACE (content) ? content : NULL;

  /* GTK 4.8 leaks what is hidden with the focus in it, if the same happens again before a frame. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->content)) != NULL)
    gtk_window_set_focus (GTK_WINDOW (self), NULL);

  gtk_stack_switcher_set_stack (
      self->switcher, self->workspace != NULL ? weft_workspace_get_stack (self->workspace) : NULL);
  gtk_widget_set_visible (self->trace_buttons, self->workspace != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.export", self->workspace != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.convert", self->workspace != NULL);
  if (self->workspace != NULL && g_menu_model_get_n_items (G_MENU_MODEL (self->conversions)) == 0)
    weft_conversions_list (self->conversions, "win.convert");
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.details", self->workspace != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.save-graphs", FALSE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.reload", self->files != NULL);
  follow_workspace (self, "shows-panel");
  follow_workspace (self, "keeps-timeline");
  adw_bin_set_child (self->content, content);
}

static void
stop_loading (WeftWindow *self)
{
  g_clear_object (&self->opening);
  g_clear_handle_id (&self->progress_id, g_source_remove);
  gtk_widget_set_visible (self->progress_row, FALSE);
}

static void
on_message (WeftWindow *self, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_toast_overlay_add_toast (self->toasts, adw_toast_new (markup));
}

/* Shows a trace, or a later snapshot of the one that is shown. */
void
weft_window_show_trace (WeftWindow *self, WeftTrace *trace)
{
  if (self->workspace != NULL)
    {
      weft_session_set_trace (weft_workspace_get_session (self->workspace), trace);
    }
  else
    {
      set_content (self, weft_workspace_new (trace));
      g_signal_connect_object (weft_workspace_get_session (self->workspace), "message",
                               G_CALLBACK (on_message), self, G_CONNECT_SWAPPED);
      if (self->files == NULL)
        set_title (self, weft_trace_get_title (trace), NULL);
      else
        weft_bookmarks_set_files (
            weft_bookmarks_for_session (weft_workspace_get_session (self->workspace)), self->files);
    }

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.save-graphs",
                                 weft_trace_has_graphs (trace));
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->content)) == NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->workspace));
}

static void
appear (WeftWindow *self)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    gtk_window_present (GTK_WINDOW (self));
}

static gboolean
shows_whole_input (WeftWindow *self)
{
  return self->files != NULL && self->workspace != NULL
         && weft_trace_is_final (
             weft_session_get_trace (weft_workspace_get_session (self->workspace)));
}

/* Whether the user has begun to look around in the snapshots of a long load. */
static gboolean
has_moved (WeftWindow *self)
{
  g_autoptr (GVariant) place = g_variant_ref_sink (weft_place_save (self->workspace));

  return g_variant_lookup (place, "visible", "*", NULL)
         || g_variant_lookup (place, "selection", "*", NULL);
}

static void
set_offers (WeftWindow *self, GPtrArray *offers)
{
  weft_option_bar_set_offers (self->option_bar, self->files, self->options, offers);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.options",
                                 offers != NULL && offers->len > 0);
}

/* A reload keeps the old trace in sight until the new one is whole. Its ids mean nothing in the new
 * one, so that gets a workspace of its own. */
static void
on_trace (WeftWindow *self, WeftTrace *trace)
{
  gboolean is_reload = shows_whole_input (self);
  g_autoptr (GVariant) place = NULL;
  gboolean keeps_position;

  if (!weft_trace_is_final (trace))
    {
      if (!is_reload)
        weft_window_show_trace (self, trace);
      appear (self);
      return;
    }

  if (is_reload)
    {
      place = g_variant_ref_sink (weft_place_save (self->workspace));
      set_content (self, NULL);
    }
  else if (!self->has_new_options)
    {
      place = weft_settings_dup_place (self->files);
    }

  keeps_position = self->workspace != NULL && has_moved (self);
  weft_window_show_trace (self, trace);
  appear (self);
  if (place != NULL && keeps_position)
    weft_place_restore_views (self->workspace, place);
  else if (place != NULL)
    weft_place_restore (self->workspace, place);

  self->has_new_options = FALSE;
  set_offers (self, weft_opening_get_offers (self->opening));
  weft_watch_set_format (self->watch, weft_trace_get_format (trace));
  if (weft_opening_get_notice (self->opening) != NULL)
    on_message (self, weft_opening_get_notice (self->opening));
  stop_loading (self);
  if (is_reload)
    on_message (self, _ ("Reloaded"));
  else if (self->files->len == 1)
    weft_toolkit_defer (self->files->pdata[0], (WeftDeferredFunc) weft_recent_add);
}

static void
show_failure (WeftWindow *self, const GError *error)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (WEFT_RESOURCES "weft-failure-page.ui");
  gboolean lacks_siblings = g_error_matches (error, WEFT_ERROR, WEFT_ERROR_MISSING_SIBLINGS);
  g_autoptr (GString) text = g_string_new (error->message);
  GObject *page = gtk_builder_get_object (builder, "page");
  g_autofree char *markup = NULL;

  if (lacks_siblings)
    g_string_append_printf (text, "\n\n%s",
                            _ ("A sandbox lets Weft see only the file that was chosen. Choose the "
                               "folder of the trace to let it see them all."));
  if (g_error_matches (error, WEFT_ERROR, WEFT_ERROR_UNKNOWN_FORMAT))
    for (const char *const *refusal = weft_registry_get_refusals (); *refusal != NULL; refusal++)
      g_string_append_printf (text, "\n\n%s", *refusal);

  markup = g_markup_escape_text (text->str, -1);
  adw_status_page_set_description (ADW_STATUS_PAGE (page), markup);
  gtk_widget_set_visible (GTK_WIDGET (gtk_builder_get_object (builder, "folder_button")),
                          lacks_siblings);
  gtk_widget_set_visible (GTK_WIDGET (gtk_builder_get_object (builder, "options_button")),
                          weft_option_bar_needs_answer (self->option_bar));
  set_content (self, page);
  gtk_widget_child_focus (GTK_WIDGET (page), GTK_DIR_TAB_FORWARD);
}

static void
on_failed (WeftWindow *self, const GError *error)
{
  g_autofree char *text = g_strdup_printf (_ ("Could not reload: %s"), error->message);

  if (shows_whole_input (self))
    on_message (self, text);
  else
    {
      set_offers (self, weft_opening_get_offers (self->opening));
      show_failure (self, error);
    }
  stop_loading (self);
  appear (self);
}

static gboolean
update_progress (gpointer data)
{
  WeftWindow *self = data;

  gtk_progress_bar_set_fraction (self->progress_bar, weft_opening_get_fraction (self->opening));
  gtk_widget_set_visible (self->progress_row, TRUE);
  appear (self);

  return G_SOURCE_CONTINUE;
}

static void
follow_opening (WeftWindow *self, WeftOpening *opening)
{
  stop_loading (self);
  if (!shows_whole_input (self))
    set_content (self, NULL);

  self->opening = opening;
  self->progress_id = g_timeout_add (PROGRESS_INTERVAL_MS, update_progress, self);
  g_signal_connect_swapped (self->opening, "trace", G_CALLBACK (on_trace), self);
  g_signal_connect_swapped (self->opening, "failed", G_CALLBACK (on_failed), self);
}

static void
start_loading (WeftWindow *self)
{
  follow_opening (self, weft_opening_new (self->files, self->options));
}

/* With other options it is another trace, where the old place means nothing. */
static void
on_options_chosen (WeftWindow *self, GHashTable *options)
{
  g_autoptr (GHashTable) before = self->options;

  self->options = options != NULL ? g_hash_table_ref (options) : NULL;
  self->has_new_options = TRUE;
  set_content (self, NULL);
  start_loading (self);
}

static void
on_input_changed (WeftWindow *self)
{
  /* An input that grows more often than it can be read would otherwise never be shown. */
  if (self->opening != NULL)
    weft_watch_postpone (self->watch);
  else if (g_settings_get_boolean (weft_settings_get (), "reloads"))
    start_loading (self);
}

static void
forget_input (WeftWindow *self)
{
  stop_loading (self);
  set_offers (self, NULL);
  g_clear_object (&self->watch);
  g_clear_pointer (&self->files, g_ptr_array_unref);
  g_clear_pointer (&self->options, g_hash_table_unref);
  self->has_new_options = FALSE;
}

static WeftWindow *
find_free_window (WeftWindow *self)
{
  if (self->workspace != NULL || self->opening != NULL || weft_window_is_live (self))
    return weft_window_new (gtk_window_get_application (GTK_WINDOW (self)));

  return self;
}

/**
 * weft_window_take_opening:
 * @opening: (transfer full): begun since the main loop last ran
 *
 * Returns: (transfer none): @self if it was free, or else a new window, so that no work is lost
 */
WeftWindow *
weft_window_take_opening (WeftWindow *self, WeftOpening *opening)
{
  GPtrArray *files = weft_opening_get_files (opening);
  GHashTable *options = weft_opening_get_options (opening);
  g_autofree char *title = weft_load_dup_title ((GFile *const *) files->pdata, files->len);
  g_autofree char *folder = weft_dup_folder_label (files->pdata[0]);

  self = find_free_window (self);
  forget_input (self);
  self->files = g_ptr_array_ref (files);
  self->options = options != NULL ? g_hash_table_ref (options) : NULL;
  self->watch = weft_watch_new (files);
  g_signal_connect_swapped (self->watch, "changed", G_CALLBACK (on_input_changed), self);
  follow_opening (self, opening);

  set_title (self, title, folder);
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    gtk_window_present (GTK_WINDOW (self));

  return self;
}

WeftWindow *
weft_window_open (WeftWindow *self, GPtrArray *files)
{
  return weft_window_take_opening (self, weft_opening_new (files, NULL));
}

/**
 * weft_window_listen:
 * @options: (transfer none): must outlive the window
 *
 * Returns: (transfer none): the window that shows what compilers send: @self if it does so already
 *   or is free, or else a new one
 */
WeftWindow *
weft_window_listen (WeftWindow *self, const WeftListenOptions *options)
{
  if (!weft_window_is_live (self))
    {
      g_autoptr (GtkBuilder) builder =
          gtk_builder_new_from_resource (WEFT_RESOURCES "weft-waiting-page.ui");
      WeftLiveBar *bar = weft_live_bar_new (options);

      self = find_free_window (self);
      forget_input (self);
      g_signal_connect_object (bar, "trace", G_CALLBACK (weft_window_show_trace), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (bar, "message", G_CALLBACK (on_message), self, G_CONNECT_SWAPPED);
      adw_bin_set_child (self->live_holder, GTK_WIDGET (bar));
      set_title (self, _ ("Live Capture"), NULL);
      set_content (self, gtk_builder_get_object (builder, "page"));
    }

  weft_live_bar_switch_on (WEFT_LIVE_BAR (adw_bin_get_child (self->live_holder)));
  gtk_window_present (GTK_WINDOW (self));

  return self;
}

static void
open_chosen (GtkWidget *self, GPtrArray *files)
{
  weft_window_open (WEFT_WINDOW (self), files);
}

static gboolean
on_drop (WeftWindow *self, const GValue *value)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  for (const GSList *item = g_value_get_boxed (value); item != NULL; item = item->next)
    g_ptr_array_add (files, g_object_ref (item->data));
  if (files->len > 0)
    weft_window_open (self, files);

  return files->len > 0;
}

static void
fill_recent_menu (WeftWindow *self)
{
  g_autoptr (GPtrArray) files = weft_recent_list ();

  g_menu_remove_all (self->recent_menu);
  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *uri = g_file_get_uri (files->pdata[i]);
      g_autofree char *name = g_file_get_parse_name (files->pdata[i]);

      weft_menu_append_text (self->recent_menu, name, "win.open-uri", g_variant_new_string (uri));
    }
}

static void
activate_open (GtkWidget *self, const char *name, GVariant *parameter)
{
  weft_choose_inputs (self, open_chosen);
}

static void
activate_open_folder (GtkWidget *self, const char *name, GVariant *parameter)
{
  weft_choose_folder (self, _ ("Open the Folder of a Trace"), open_chosen);
}

static void
activate_open_uri (GtkWidget *self, const char *name, GVariant *uri)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (files, g_file_new_for_uri (g_variant_get_string (uri, NULL)));
  open_chosen (self, files);
}

static void
activate_cancel (GtkWidget *widget, const char *name, GVariant *parameter)
{
  WeftWindow *self = WEFT_WINDOW (widget);

  stop_loading (self);
  if (shows_whole_input (self))
    return;

  forget_input (self);
  set_title (self, NULL, NULL);
  weft_toolkit_add_logo ();
  set_content (self, g_object_new (WEFT_TYPE_START_PAGE, NULL));
}

static void
activate_reload (GtkWidget *self, const char *name, GVariant *parameter)
{
  start_loading (WEFT_WINDOW (self));
}

static void
activate_options (GtkWidget *self, const char *name, GVariant *parameter)
{
  weft_option_bar_ask (WEFT_WINDOW (self)->option_bar);
}

static void
activate_convert (GtkWidget *self, const char *name, GVariant *id)
{
  WeftWorkspace *workspace = WEFT_WINDOW (self)->workspace;

  weft_conversion_ask (GTK_WIDGET (workspace), weft_workspace_get_session (workspace),
                       g_variant_get_string (id, NULL));
}

static void
activate_export (GtkWidget *self, const char *name, GVariant *parameter)
{
  WeftView *view = weft_workspace_get_current_view (WEFT_WINDOW (self)->workspace);

  if (view != NULL)
    weft_view_export (view);
}

static void
activate_save_graphs (GtkWidget *self, const char *name, GVariant *parameter)
{
  weft_save_graphs_present (GTK_WINDOW (self),
                            weft_workspace_get_session (WEFT_WINDOW (self)->workspace));
}

static void
activate_details (GtkWidget *self, const char *name, GVariant *parameter)
{
  weft_workspace_show_trace_details (WEFT_WINDOW (self)->workspace);
}

static void
activate_view (GtkWidget *widget, const char *name, GVariant *view)
{
  WeftWindow *self = WEFT_WINDOW (widget);

  if (self->workspace != NULL)
    weft_workspace_show_view (self->workspace, g_variant_get_string (view, NULL));
}

/* The start page is made only if the window appears with nothing else to show. */
static void
weft_window_map (GtkWidget *widget)
{
  WeftWindow *self = WEFT_WINDOW (widget);

  if (self->opening == NULL && adw_bin_get_child (self->content) == NULL)
    activate_cancel (widget, NULL, NULL);

  GTK_WIDGET_CLASS (weft_window_parent_class)->map (widget);
}

static void
weft_window_unmap (GtkWidget *widget)
{
  WeftWindow *self = WEFT_WINDOW (widget);
  int width, height;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_settings_set (weft_settings_get (), "window", "(iib)", width, height,
                  gtk_window_is_maximized (GTK_WINDOW (self)));
  if (shows_whole_input (self))
    weft_settings_set_place (self->files, weft_place_save (self->workspace));

  GTK_WIDGET_CLASS (weft_window_parent_class)->unmap (widget);
}

static void
on_contrast_changed (GtkWidget *self)
{
  weft_css_set_class (self, "high-contrast",
                      adw_style_manager_get_high_contrast (adw_style_manager_get_default ()));
}

static void
weft_window_dispose (GObject *object)
{
  WeftWindow *self = WEFT_WINDOW (object);

  if (self->content != NULL)
    {
      forget_input (self);
      set_content (self, NULL);
    }
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_WINDOW);

  G_OBJECT_CLASS (weft_window_parent_class)->dispose (object);
}

static void
weft_window_class_init (WeftWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_window_dispose;
  widget_class->map = weft_window_map;
  widget_class->unmap = weft_window_unmap;

  gtk_widget_class_install_action (widget_class, "win.open", NULL, activate_open);
  gtk_widget_class_install_action (widget_class, "win.open-folder", NULL, activate_open_folder);
  gtk_widget_class_install_action (widget_class, "win.open-uri", "s", activate_open_uri);
  gtk_widget_class_install_action (widget_class, "win.cancel", NULL, activate_cancel);
  gtk_widget_class_install_action (widget_class, "win.reload", NULL, activate_reload);
  gtk_widget_class_install_action (widget_class, "win.options", NULL, activate_options);
  gtk_widget_class_install_action (widget_class, "win.export", NULL, activate_export);
  gtk_widget_class_install_action (widget_class, "win.convert", "s", activate_convert);
  gtk_widget_class_install_action (widget_class, "win.save-graphs", NULL, activate_save_graphs);
  gtk_widget_class_install_action (widget_class, "win.details", NULL, activate_details);
  gtk_widget_class_install_action (widget_class, "win.view", "s", activate_view);

  g_type_ensure (WEFT_TYPE_OPTION_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-window.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftWindow, window_title);
  gtk_widget_class_bind_template_child (widget_class, WeftWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, WeftWindow, trace_buttons);
  gtk_widget_class_bind_template_child (widget_class, WeftWindow, conversions);
  gtk_widget_class_bind_template_child (widget_class, WeftWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, WeftWindow, main_menu);
  gtk_widget_class_bind_template_child (widget_class, WeftWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, WeftWindow, live_holder);
  gtk_widget_class_bind_template_child (widget_class, WeftWindow, option_bar);
  gtk_widget_class_bind_template_child (widget_class, WeftWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, WeftWindow, content);
  gtk_widget_class_bind_template_child (widget_class, WeftWindow, progress_row);
  gtk_widget_class_bind_template_child (widget_class, WeftWindow, progress_bar);
  gtk_widget_class_bind_template_callback (widget_class, on_options_chosen);
  gtk_widget_class_bind_template_callback (widget_class, fill_recent_menu);
}

static void
weft_window_init (WeftWindow *self)
{
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  gboolean is_maximized;
  int width, height;

  gtk_widget_init_template (GTK_WIDGET (self));
  weft_menu_button_set_lazy_model (self->menu_button, self->main_menu);
  g_settings_get (weft_settings_get (), "window", "(iib)", &width, &height, &is_maximized);
  g_object_set (self, "default-width", MAX (width, -1), "default-height", MAX (height, -1),
                "maximized", is_maximized, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::high-contrast",
                           G_CALLBACK (on_contrast_changed), self, G_CONNECT_SWAPPED);
  on_contrast_changed (GTK_WIDGET (self));
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
}

/**
 * weft_window_new:
 *
 * Returns: (transfer none): a window that is not yet shown
 */
WeftWindow *
weft_window_new (GtkApplication *application)
{
  return g_object_new (WEFT_TYPE_WINDOW, "application", application, NULL);
}

/**
 * weft_window_get_workspace:
 *
 * Returns: (transfer none) (nullable)
 */
WeftWorkspace *
weft_window_get_workspace (WeftWindow *self)
{
  return self->workspace;
}

gboolean
weft_window_is_loading (WeftWindow *self)
{
  return self->opening != NULL;
}

/* Whether it shows what compilers send, even if it is not listening just now. */
gboolean
weft_window_is_live (WeftWindow *self)
{
  return adw_bin_get_child (self->live_holder) != NULL;
}
