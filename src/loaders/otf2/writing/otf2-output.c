/* Puts an extract in its place. It is written in a hidden folder beside its target, and moved. */

#include "config.h"

#include "loaders/otf2/writing/otf2-writer.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "loading/weft-overwriting.h"

#define DEFAULT_NAME "traces"
#define MOST_OPEN_FOLDERS 8

/* The parts of an archive, the anchor first. */
static const char *const suffixes[] = { ".otf2", ".def", ".marker", "" };

typedef struct
{
  char *folder;
  char *name;
  gboolean owns_folder; /* the output is the folder, which holds nothing else if it exists */
  char *staging;
} Output;

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *place)
{
  g_remove (path);

  return 0;
}

static void
output_clear (Output *self)
{
  if (self->staging != NULL)
    nftw (self->staging, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
  g_free (self->staging);
  g_free (self->folder);
  g_free (self->name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Output, output_clear)

static gboolean
fail_with_errno (const char *path, GError **error)
{
  int code = errno;
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s: %s", name, g_strerror (code));

  return FALSE;
}

static char *
dup_part_path (const Output *self, const char *folder, gsize part)
{
  return g_strconcat (folder, G_DIR_SEPARATOR_S, self->name, suffixes[part], NULL);
}

static gboolean
exists (const char *path)
{
  GStatBuf status;

  return g_lstat (path, &status) == 0;
}

static gboolean
holds_only (const char *folder, const char *pattern)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);

  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    if (!g_regex_match (regex, name, 0, NULL))
      return FALSE;

  return listing != NULL;
}

/* Only an earlier archive of the same name is replaced, and never an input. */
static gboolean
check_target (const Output *self, WeftTrace *trace, GError **error)
{
  g_autofree char *anchor = dup_part_path (self, self->folder, 0);

  for (gsize part = 0; part < G_N_ELEMENTS (suffixes); part++)
    {
      g_autofree char *path = dup_part_path (self, self->folder, part);
      g_autofree char *name = g_filename_display_name (path);
      g_autoptr (GFile) file = g_file_new_for_path (path);
      gboolean is_folder = *suffixes[part] == '\0';

      if (!weft_check_not_source (file, trace, error))
        return FALSE;
      if (exists (path)
          && !(exists (anchor)
               && (is_folder ? holds_only (path, "^\\d+\\.(evt|def|snap)$")
                             : g_file_test (path, G_FILE_TEST_IS_REGULAR))))
        return weft_fail (error, WEFT_ERROR_USAGE,
                          _ ("%s is in the way, and is not just part of an OTF2 trace"), name);
    }

  return TRUE;
}

static gboolean
move_part (const Output *self, const char *from, const char *to, gsize part)
{
  g_autofree char *source = dup_part_path (self, from, part);
  g_autofree char *target = dup_part_path (self, to, part);

  return g_rename (source, target) == 0 || errno == ENOENT;
}

/* No call renames several files at once. The old anchor goes first and the new one comes last, so
 * an anchor never stands for a mixture. After a failure the old archive is put back. */
static gboolean
replace_parts (const Output *self, const char *fresh, GError **error)
{
  const gsize n_parts = G_N_ELEMENTS (suffixes);
  gsize n_gone = 0, n_missing = n_parts;

  while (n_gone < n_parts && move_part (self, self->folder, self->staging, n_gone))
    n_gone++;
  while (n_gone == n_parts && n_missing > 0 && move_part (self, fresh, self->folder, n_missing - 1))
    n_missing--;
  if (n_missing == 0)
    return TRUE;

  fail_with_errno (self->folder, error);
  for (; n_missing < n_parts; n_missing++)
    move_part (self, self->folder, fresh, n_missing);
  while (n_gone > 0)
    move_part (self, self->staging, self->folder, --n_gone);

  return FALSE;
}

static gboolean
put_in_place (const Output *self, const char *fresh, GError **error)
{
  if (self->owns_folder && !exists (self->folder))
    return g_rename (fresh, self->folder) == 0 || fail_with_errno (self->folder, error);

  /* Not every file system can exchange two folders. */
  return (self->owns_folder
          && renameat2 (AT_FDCWD, fresh, AT_FDCWD, self->folder, RENAME_EXCHANGE) == 0)
         || replace_parts (self, fresh, error);
}

static gboolean
choose_place (Output *self, GFile *output, GError **error)
{
  const char *path = g_file_peek_path (output);
  g_autofree char *name = g_file_get_basename (output);
  g_autofree char *here = g_get_current_dir ();
  g_autofree char *anchor = NULL;

  if (path == NULL)
    return weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("An OTF2 trace needs a local folder"));

  if (g_str_has_suffix (name, suffixes[0]) && name[0] != '.'
      && !g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      self->folder = g_path_get_dirname (path);
      self->name = g_strndup (name, strlen (name) - strlen (suffixes[0]));
      return TRUE;
    }

  self->folder = g_strdup (path);
  self->name = g_strdup (DEFAULT_NAME);
  anchor = dup_part_path (self, path, 0);
  self->owns_folder =
      !exists (path)
      || (!g_file_test (path, G_FILE_TEST_IS_SYMLINK) && !g_str_equal (path, here)
          && exists (anchor) && holds_only (path, "^" DEFAULT_NAME "(\\.(otf2|def|marker))?$"));

  errno = ENOTDIR;

  return self->owns_folder || g_file_test (path, G_FILE_TEST_IS_DIR)
         || fail_with_errno (path, error);
}

/* @output is the anchor if it is named like one, and else a folder for the archive. */
gboolean
otf2_write_extract (const WeftExtract *extract, GFile *output, GError **error)
{
  WeftTime duration = weft_trace_get_duration (extract->trace);
  WeftExtract own = *extract;
  g_auto (Output) self = { 0 };
  g_autofree char *parent = NULL;
  g_autofree char *fresh = NULL;

  if (!weft_check_not_source (output, extract->trace, error) || !choose_place (&self, output, error)
      || !check_target (&self, extract->trace, error))
    return FALSE;

  parent = self.owns_folder ? g_path_get_dirname (self.folder) : g_strdup (self.folder);
  self.staging = g_build_filename (parent, ".weft-XXXXXX", NULL);
  if (g_mkdtemp (self.staging) == NULL)
    {
      fail_with_errno (parent, error);
      g_clear_pointer (&self.staging, g_free);
      return FALSE;
    }

  /* No archive has this name, so the parts of the old one can be put beside it. */
  fresh = g_build_filename (self.staging, ".new", NULL);

  own.range =
      (WeftRange){ CLAMP (own.range.begin, 0, duration), CLAMP (own.range.end, 0, duration) };

  return otf2_write_archive (&own, fresh, self.name, error) && put_in_place (&self, fresh, error);
}
