#include "config.h"

#include "loading/weft-archive-folder.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "util/weft-error.h"

static gboolean
ends_in (const char *name, const char *suffix)
{
  return strlen (name) >= strlen (suffix)
         && g_ascii_strcasecmp (name + strlen (name) - strlen (suffix), suffix) == 0;
}

/**
 * weft_folder_find_anchor:
 *
 * Returns: (transfer full) (nullable): the one file in @folder that ends in @suffix. Several are an
 *   error, and none is not
 */
GFile *
weft_folder_find_anchor (GFile *folder, const char *suffix, GError **error)
{
  const char *path = g_file_peek_path (folder);
  g_autoptr (GDir) dir = path != NULL ? g_dir_open (path, 0, NULL) : NULL;
  g_autofree char *found = NULL;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      if (name[0] == '.' || !ends_in (name, suffix))
        continue;
      if (found != NULL)
        {
          weft_fail (error, WEFT_ERROR_USAGE,
                     _ ("The folder holds several traces, such as “%s” and “%s”: open one of them"),
                     found, name);
          return NULL;
        }
      found = g_strdup (name);
    }

  return found != NULL ? g_file_get_child (folder, found) : NULL;
}

/**
 * weft_folder_find_file:
 * @folder: (nullable)
 *
 * Returns: (transfer full) (nullable): the file named @stem and then @suffix, in either case
 */
GFile *
weft_folder_find_file (GFile *folder, const char *stem, const char *suffix)
{
  g_autofree char *capitals = g_ascii_strup (suffix, -1);

  for (guint i = 0; i < 2 && folder != NULL; i++)
    {
      g_autofree char *name = g_strconcat (stem, i == 0 ? suffix : capitals, NULL);
      g_autoptr (GFile) file = g_file_get_child (folder, name);

      if (g_file_query_exists (file, NULL))
        return g_steal_pointer (&file);
    }

  return NULL;
}

/* How many files beside @path share its name up to @suffix. */
static guint
count_namesakes (const char *path, const char *suffix)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *stem = g_path_get_basename (path);
  g_autoptr (GDir) dir = ends_in (stem, suffix) ? g_dir_open (folder, 0, NULL) : NULL;
  gsize length = strlen (stem) - strlen (suffix);
  guint count = 0;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    count += strncmp (name, stem, length) == 0 && (name[length] == '.' || name[length] == '\0');

  return count;
}

/* A lone link stands for its target. In a folder of links, each stands for itself. */
static char *
dup_anchor_path (const char *path, const char *suffix)
{
  g_autofree char *target =
      g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? realpath (path, NULL) : NULL;

  return target != NULL && count_namesakes (target, suffix) > count_namesakes (path, suffix)
             ? g_steal_pointer (&target)
             : g_strdup (path);
}

/**
 * weft_anchor_dup_stem:
 *
 * Returns: (transfer full) (type filename): the path of @anchor without @suffix, which is how the
 *   paths of its siblings begin
 */
char *
weft_anchor_dup_stem (WeftSource *anchor, const char *suffix, GError **error)
{
  const char *named = g_file_peek_path (weft_source_get_file (anchor));
  g_autofree char *path = named != NULL ? dup_anchor_path (named, suffix) : NULL;

  if (path == NULL || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    weft_fail (
        error, WEFT_ERROR_MISSING_SIBLINGS,
        _ ("This is only the anchor of a trace of many files: open it where the others are"));
  else if (!ends_in (path, suffix))
    weft_fail (
        error, WEFT_ERROR_UNSUPPORTED,
        _ ("This is the anchor of a trace of many files, which are found by its name: it has "
           "to be unpacked and to end in “%s”"),
        suffix);
  else
    return g_strndup (path, strlen (path) - strlen (suffix));

  return NULL;
}

/**
 * weft_folder_list:
 * @pattern: (nullable)
 * @paths: (element-type filename): gets those whose names start with @prefix and match @pattern
 */
void
weft_folder_list (const char *folder, const char *prefix, const GRegex *pattern, GPtrArray *paths)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (g_str_has_prefix (name, prefix)
        && (pattern == NULL || g_regex_match (pattern, name, 0, NULL)))
      g_ptr_array_add (paths, g_strconcat (folder, "/", name, NULL));
}
