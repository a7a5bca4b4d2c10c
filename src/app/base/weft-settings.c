#include "config.h"

#include "app/base/weft-settings.h"

#include "util/weft-install.h"

#define MOST_PLACES 100

/**
 * weft_settings_get:
 *
 * Returns: (transfer none): for the main thread
 */
GSettings *
weft_settings_get (void)
{
  static GSettings *settings;

  if (settings == NULL)
    {
      g_autofree char *folder = weft_install_dup_library_folder ();
      g_autoptr (GError) error = NULL;
      g_autoptr (GSettingsSchemaSource) source =
          g_settings_schema_source_new_from_directory (folder, NULL, TRUE, &error);
      g_autoptr (GSettingsSchema) schema = NULL;

      if (source == NULL)
        g_error ("Weft is not completely installed: %s", error->message);

      schema = g_settings_schema_source_lookup (source, APPLICATION_ID, FALSE);
      settings = g_settings_new_full (schema, NULL, NULL);
    }

  return settings;
}

static gboolean
is_understood (void)
{
  return g_settings_get_uint (weft_settings_get (), "version") <= WEFT_SETTINGS_VERSION;
}

/**
 * store_first:
 * @value: (transfer floating)
 *
 * Makes @name the first of the @most entries of the dictionary @key.
 */
static void
store_first (const char *key, const char *name, GVariant *value, guint most)
{
  g_autoptr (GVariant) entry =
      g_variant_ref_sink (g_variant_new_dict_entry (g_variant_new_string (name), value));
  g_autoptr (GVariant) old = g_settings_get_value (weft_settings_get (), key);
  GVariantBuilder entries;

  if (!is_understood ())
    return;

  g_variant_builder_init (&entries, g_variant_get_type (old));
  g_variant_builder_add_value (&entries, entry);
  for (gsize i = 0, count = 1; i < g_variant_n_children (old) && count < most; i++)
    {
      g_autoptr (GVariant) other = g_variant_get_child_value (old, i);
      const char *other_name;

      g_variant_get_child (other, 0, "&s", &other_name);
      if (!g_str_equal (other_name, name))
        {
          g_variant_builder_add_value (&entries, other);
          count++;
        }
    }

  g_settings_set_uint (weft_settings_get (), "version", WEFT_SETTINGS_VERSION);
  g_settings_set_value (weft_settings_get (), key, g_variant_builder_end (&entries));
}

static GVariant *
look_up (const char *key, const char *name)
{
  g_autoptr (GVariant) entries = g_settings_get_value (weft_settings_get (), key);

  return is_understood () ? g_variant_lookup_value (entries, name, NULL) : NULL;
}

static int
get_extent (GtkPaned *paned)
{
  return gtk_widget_get_size (GTK_WIDGET (paned),
                              gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)));
}

/* A pane at the end that does not grow with the window is measured from the end, and back. */
static int
convert_position (GtkPaned *paned, int position)
{
  return gtk_paned_get_resize_end_child (paned) ? position : get_extent (paned) - position;
}

static gboolean
restore_pane (GtkWidget *widget, GdkFrameClock *clock, gpointer name)
{
  GtkPaned *paned = GTK_PANED (widget);
  g_autoptr (GVariant) size = look_up ("panes", name);

  if (size != NULL && get_extent (paned) == 0)
    return gtk_widget_get_mapped (widget);
  if (size != NULL)
    gtk_paned_set_position (paned, convert_position (paned, g_variant_get_int32 (size)));

  return G_SOURCE_REMOVE;
}

static void
on_pane_mapped (GtkWidget *paned, gpointer name)
{
  gtk_widget_add_tick_callback (paned, restore_pane, name, NULL);
}

static void
on_pane_unmapped (GtkPaned *paned, const char *name)
{
  GtkWidget *start = gtk_paned_get_start_child (paned), *end = gtk_paned_get_end_child (paned);
  gboolean is_set;

  g_object_get (paned, "position-set", &is_set, NULL);
  if (is_set && get_extent (paned) > 0 && start != NULL && gtk_widget_get_visible (start)
      && end != NULL && gtk_widget_get_visible (end))
    store_first ("panes", name,
                 g_variant_new_int32 (convert_position (paned, gtk_paned_get_position (paned))),
                 G_MAXUINT);
}

/**
 * weft_settings_keep_pane:
 * @name: a static string
 */
void
weft_settings_keep_pane (GtkPaned *paned, const char *name)
{
  g_signal_connect (paned, "map", G_CALLBACK (on_pane_mapped), (gpointer) name);
  g_signal_connect (paned, "unmap", G_CALLBACK (on_pane_unmapped), (gpointer) name);
}

/* A digest has one length for any number of files, and does not tell what the user has opened. */
static char *
dup_place_name (GPtrArray *files)
{
  g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_SHA256);

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *uri = g_file_get_uri (files->pdata[i]);

      g_checksum_update (digest, (const guchar *) uri, (gssize) strlen (uri) + 1);
    }

  return g_strdup (g_checksum_get_string (digest));
}

/**
 * weft_settings_dup_place:
 * @files: (element-type GFile)
 *
 * Returns: (transfer full) (nullable): where the trace of @files was left; see weft_place_save()
 */
GVariant *
weft_settings_dup_place (GPtrArray *files)
{
  g_autofree char *name = dup_place_name (files);

  return look_up ("places", name);
}

/**
 * weft_settings_set_place:
 * @files: (element-type GFile)
 * @place: (transfer floating)
 */
void
weft_settings_set_place (GPtrArray *files, GVariant *place)
{
  g_autofree char *name = dup_place_name (files);

  store_first ("places", name, place, MOST_PLACES);
}

/**
 * weft_settings_dup_bookmarks:
 * @files: (element-type GFile)
 *
 * Returns: (transfer full) (nullable): an `a{sv}`; see #WeftBookmarks
 */
GVariant *
weft_settings_dup_bookmarks (GPtrArray *files)
{
  g_autofree char *name = dup_place_name (files);

  return look_up ("bookmarks", name);
}

/**
 * weft_settings_set_bookmarks:
 * @files: (element-type GFile)
 * @bookmarks: (transfer floating): unlike places, they never make way for those of other inputs
 *
 * Returns: whether they are stored
 */
gboolean
weft_settings_set_bookmarks (GPtrArray *files, GVariant *bookmarks)
{
  g_autofree char *name = dup_place_name (files);

  store_first ("bookmarks", name, bookmarks, G_MAXUINT);

  return is_understood () && g_settings_is_writable (weft_settings_get (), "bookmarks");
}
