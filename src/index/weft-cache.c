#include "config.h"

#include "index/weft-cache.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <utime.h>

#include "index/weft-part-file.h"
#include "util/weft-install.h"

/* Room for a billion events. */
#define DEFAULT_LIMIT (G_GUINT64_CONSTANT (20) * 1000 * 1000 * 1000)
#define SETTINGS_VERSION 1
#define STAMP_SUFFIX ".sound"

typedef struct
{
  char *path;
  guint64 size;
  gint64 last_use;
} Entry;

/**
 * weft_cache_dup_folder:
 *
 * Returns: (transfer full) (type filename): it may not exist yet
 */
char *
weft_cache_dup_folder (void)
{
  g_autofree char *top = weft_install_dup_cache_folder ();

  return g_build_filename (top, "indexes", NULL);
}

static char *
dup_path_for_key (const char *key, const char *suffix)
{
  g_autofree char *folder = weft_cache_dup_folder ();
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, key, -1);

  return g_strdup_printf ("%s/%.32s%s", folder, digest, suffix);
}

/**
 * weft_cache_dup_index_path:
 *
 * Returns: (transfer full) (type filename): where the index is, if there is one. An index holds its
 *   warnings as text, so each language has its own
 */
char *
weft_cache_dup_index_path (const WeftSurvey *survey)
{
  g_autofree char *beside = weft_survey_dup_index_path (survey);
  g_autofree char *key = g_strconcat (beside, "\n", g_get_language_names ()[0], NULL);

  return dup_path_for_key (key, WEFT_INDEX_SUFFIX);
}

static char *
dup_settings_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "weft", "cache.ini", NULL);
}

/* In bytes. It is not in GSettings, which weft-cli does without on a cluster. */
guint64
weft_cache_get_limit (void)
{
  const char *overridden = g_getenv ("WEFT_CACHE_LIMIT");
  g_autofree char *path = dup_settings_path ();
  g_autoptr (GKeyFile) settings = g_key_file_new ();
  g_autoptr (GError) error = NULL;
  guint64 limit;

  if (overridden != NULL
      && g_ascii_string_to_unsigned (overridden, 10, 0, G_MAXUINT64, &limit, NULL))
    return limit;

  g_key_file_load_from_file (settings, path, G_KEY_FILE_NONE, NULL);
  limit = g_key_file_get_uint64 (settings, "Indexes", "limit", &error);

  return error == NULL ? limit : DEFAULT_LIMIT;
}

/* What no longer fits stays until weft_cache_shrink(). */
gboolean
weft_cache_set_limit (guint64 limit, GError **error)
{
  g_autofree char *path = dup_settings_path ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GKeyFile) settings = g_key_file_new ();

  g_key_file_load_from_file (settings, path, G_KEY_FILE_KEEP_COMMENTS, NULL);
  g_key_file_set_integer (settings, "Indexes", "version", SETTINGS_VERSION);
  g_key_file_set_uint64 (settings, "Indexes", "limit", limit);
  g_mkdir_with_parents (folder, 0700);

  return g_key_file_save_to_file (settings, path, error);
}

static void
clear_entry (gpointer entry)
{
  g_free (((Entry *) entry)->path);
}

static int
compare_last_uses (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const Entry *) a)->last_use, ((const Entry *) b)->last_use);
}

/* The oldest first. Each use of an index touches its stamp. */
static GArray *
list_entries (const char *suffix)
{
  g_autofree char *folder = weft_cache_dup_folder ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  g_array_set_clear_func (entries, clear_entry);
  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *stamp = dup_path_for_key (path, STAMP_SUFFIX);
      GStatBuf status;
      Entry entry;

      if (!g_str_has_suffix (name, suffix) || g_stat (path, &status) != 0)
        continue;

      entry = (Entry){ g_steal_pointer (&path), status.st_size, 0 };
      g_stat (stamp, &status);
      entry.last_use = status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
      g_array_append_val (entries, entry);
    }
  g_array_sort (entries, compare_last_uses);

  return entries;
}

static WeftCacheUsage
add_up (const GArray *entries)
{
  WeftCacheUsage usage = { entries->len, 0 };

  for (guint i = 0; i < entries->len; i++)
    usage.size += g_array_index (entries, Entry, i).size;

  return usage;
}

WeftCacheUsage
weft_cache_get_usage (void)
{
  g_autoptr (GArray) entries = list_entries (WEFT_INDEX_SUFFIX);

  return add_up (entries);
}

/* Removes indexes until the rest take at most @size. One that is open stays readable. */
gboolean
weft_cache_shrink (guint64 size, GError **error)
{
  g_autoptr (GArray) entries = list_entries (WEFT_INDEX_SUFFIX);
  guint64 total = add_up (entries).size;

  for (guint i = 0; i < entries->len && (total > size || size == 0); i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      g_autofree char *stamp = dup_path_for_key (entry->path, STAMP_SUFFIX);
      int code = g_unlink (entry->path) == 0 ? 0 : errno;

      if (code != 0 && code != ENOENT)
        {
          g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s: %s", entry->path,
                       g_strerror (code));
          return FALSE;
        }
      g_unlink (stamp);
      total -= entry->size;
    }

  return TRUE;
}

gboolean
weft_cache_clear (GError **error)
{
  g_autofree char *folder = weft_cache_dup_folder ();
  g_autoptr (GArray) stamps = list_entries (STAMP_SUFFIX);

  weft_part_files_sweep (folder);
  for (guint i = 0; i < stamps->len; i++)
    g_unlink (g_array_index (stamps, Entry, i).path);

  return weft_cache_shrink (0, error);
}

/* Any write to a file changes this. */
static char *
dup_identity (int fd)
{
  struct stat status = { 0 };

  fstat (fd, &status);

  return g_strdup_printf ("%ju %jd %jd.%09ld\n", (uintmax_t) status.st_ino,
                          (intmax_t) status.st_size, (intmax_t) status.st_ctim.tv_sec,
                          status.st_ctim.tv_nsec);
}

/* Whether nothing has written to the index since it was built or verified. */
gboolean
weft_cache_knows_sound (const char *path, int fd)
{
  g_autofree char *stamp = dup_path_for_key (path, STAMP_SUFFIX);
  g_autofree char *identity = dup_identity (fd);
  g_autofree char *noted = NULL;

  if (!g_file_get_contents (stamp, &noted, NULL, NULL) || !g_str_equal (noted, identity))
    return FALSE;

  g_utime (stamp, NULL);

  return TRUE;
}

/* If this fails, the index is only verified again. */
void
weft_cache_note_sound (const char *path, int fd)
{
  g_autofree char *folder = weft_cache_dup_folder ();
  g_autofree char *stamp = dup_path_for_key (path, STAMP_SUFFIX);
  g_autofree char *identity = dup_identity (fd);

  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents_full (stamp, identity, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}
