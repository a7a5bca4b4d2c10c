#include "config.h"

#include "app/opening/weft-recent.h"

#define MOST_RECENT 8

void
weft_recent_add (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  GtkRecentData data = { .mime_type = (char *) "application/octet-stream",
                         .app_name = (char *) APPLICATION_ID,
                         .app_exec = (char *) "weft %u" };

  gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

/**
 * weft_recent_list:
 *
 * Returns: (transfer full) (element-type GFile): what Weft opened last and is still there
 */
GPtrArray *
weft_recent_list (void)
{
  GList *items = g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()),
                              compare_newest_first);
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  for (GList *item = items; item != NULL && files->len < MOST_RECENT; item = item->next)
    if (gtk_recent_info_has_application (item->data, APPLICATION_ID)
        && gtk_recent_info_exists (item->data))
      g_ptr_array_add (files, g_file_new_for_uri (gtk_recent_info_get_uri (item->data)));

  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);

  return files;
}

/**
 * weft_dup_folder_label:
 *
 * Returns: (transfer full): the folder of @file, with `~` for the home folder
 */
char *
weft_dup_folder_label (GFile *file)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  g_autofree char *relative = folder != NULL ? g_file_get_relative_path (home, folder) : NULL;
  g_autofree char *shown = relative != NULL ? g_filename_display_name (relative) : NULL;

  return shown != NULL ? g_strconcat ("~/", shown, NULL)
                       : g_file_get_parse_name (folder != NULL ? folder : file);
}
