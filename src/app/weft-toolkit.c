#include "config.h"

#include "app/weft-toolkit.h"

#define THEME_VARIABLE "GTK_THEME"

typedef struct
{
  GWeakRef object;
  WeftDeferredFunc func;
} Deferred;

static gboolean hides_theme;
static gboolean has_painted;
static GQueue deferred = G_QUEUE_INIT;

/* GTK would parse a theme of its own, and read the icons for it, only for libadwaita to discard
 * both. Call this before there are threads: it adds to the environment. */
void
weft_toolkit_prepare (void)
{
  if (g_getenv (THEME_VARIABLE) == NULL)
    hides_theme = g_setenv (THEME_VARIABLE, "Empty", FALSE);
}

/* Returns a font map that has found and opened the font, and has shaped text with it. */
static gpointer
load_font (gpointer name)
{
  PangoFontMap *font_map = pango_cairo_font_map_new ();
  PangoContext *context = pango_font_map_create_context (font_map);
  g_autoptr (PangoLayout) layout = pango_layout_new (context);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (name);

  pango_layout_set_font_description (layout, font);
  pango_layout_set_markup (layout, "Weft 1… <b>Weft 1…</b>", -1);
  pango_layout_get_size (layout, NULL, NULL);
  g_object_unref (context);

  return font_map;
}

static void
add_style (void)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  gtk_css_provider_load_from_resource (style, WEFT_RESOURCES "style.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
run_deferred (gpointer data)
{
  has_painted = TRUE;
  while (!g_queue_is_empty (&deferred))
    {
      g_autofree Deferred *work = g_queue_pop_head (&deferred);
      g_autoptr (GObject) object = g_weak_ref_get (&work->object);

      g_weak_ref_clear (&work->object);
      if (object != NULL)
        work->func (object);
    }
}

static void
on_painted (GdkFrameClock *clock)
{
  g_signal_handlers_disconnect_by_func (clock, on_painted, NULL);
  g_idle_add_once (run_deferred, NULL);
}

static void
on_realized (GtkWidget *window)
{
  g_signal_connect (gtk_widget_get_frame_clock (window), "after-paint", G_CALLBACK (on_painted),
                    NULL);
}

/* On X11 this has the icon drawn in every size. */
static void
set_icon (gpointer window)
{
  gtk_window_set_icon_name (window, APPLICATION_ID);
}

static void
on_window_added (GtkApplication *application, GtkWindow *window)
{
  weft_toolkit_defer (window, set_icon);
  if (!has_painted)
    g_signal_connect_after (window, "realize", G_CALLBACK (on_realized), NULL);
}

/* It sets the locale and the environment, so threads that use them should start afterwards. */
void
weft_toolkit_start_gtk (void)
{
  gtk_init ();
  gtk_settings_get_default ();
  if (hides_theme)
    g_unsetenv (THEME_VARIABLE);
}

/* Before GtkApplication's own start-up, and before any widget is made. */
void
weft_toolkit_start_adwaita (GtkApplication *application)
{
  g_autoptr (PangoFontMap) font_map = NULL;
  g_autofree char *font_name = NULL;
  GThread *font_thread;

  g_object_get (gtk_settings_get_default (), "gtk-font-name", &font_name, NULL);
  font_thread = g_thread_new ("fonts", load_font, font_name);
  adw_init ();
  add_style ();
  font_map = g_thread_join (font_thread);
  pango_cairo_font_map_set_default (PANGO_CAIRO_FONT_MAP (font_map));

  /* With a path for icons, GTK would read the icon theme once more. */
  g_application_set_resource_base_path (G_APPLICATION (application), NULL);
  g_signal_connect (application, "window-added", G_CALLBACK (on_window_added), NULL);
}

/* Makes the icon `weft-logo` known, which unlike the application's needs no installation. */
void
weft_toolkit_add_logo (void)
{
  GtkIconTheme *theme = gtk_icon_theme_get_for_display (gdk_display_get_default ());

  if (!gtk_icon_theme_has_icon (theme, "weft-logo"))
    gtk_icon_theme_add_resource_path (theme, WEFT_RESOURCES "icons");
}

/* Calls @func when the program has drawn its first frame, which is usually at once, unless @object
 * is gone by then. */
void
weft_toolkit_defer (gpointer object, WeftDeferredFunc func)
{
  Deferred *work;

  if (has_painted)
    {
      func (object);
      return;
    }

  work = g_new (Deferred, 1);
  work->func = func;
  g_weak_ref_init (&work->object, object);
  g_queue_push_tail (&deferred, work);
}
