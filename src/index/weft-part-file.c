#include "config.h"

#include "index/weft-part-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define PREFIX ".weft-part-"

/* A part is locked right after it is made. One this young may be in between. */
#define YOUNGEST_SWEPT_SECONDS 2

static gboolean
fail_from_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));

  return FALSE;
}

static char *
dup_hidden_path (const char *target)
{
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *id = g_uuid_string_random ();

  return g_strconcat (folder, "/" PREFIX, id, NULL);
}

/* Removes what killed builds have left. A living one holds a lock. */
void
weft_part_files_sweep (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path =
          g_str_has_prefix (name, PREFIX) ? g_build_filename (folder, name, NULL) : NULL;
      int fd = path != NULL ? g_open (path, O_RDWR | O_CLOEXEC | O_NOFOLLOW, 0) : -1;
      struct stat status;

      if (fd < 0)
        continue;
      if (fstat (fd, &status) == 0
          && (status.st_size > 0 || time (NULL) - status.st_mtime >= YOUNGEST_SWEPT_SECONDS)
          && flock (fd, LOCK_EX | LOCK_NB) == 0)
        g_unlink (path);
      close (fd);
    }
}

/**
 * weft_part_file_new:
 * @needs_path: other processes are to open it. Otherwise it has no name where the file system
 *   allows that, so that nothing is left after a kill
 *
 * Returns: (transfer full) (nullable)
 */
WeftPartFile *
weft_part_file_new (const char *target, int mode, gboolean needs_path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (target);
  g_autoptr (WeftPartFile) self = g_new0 (WeftPartFile, 1);

  weft_part_files_sweep (folder);
  self->target = g_strdup (target);
  self->fd = needs_path ? -1 : g_open (folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);

  if (self->fd < 0)
    {
      self->path = dup_hidden_path (target);
      self->fd = g_open (self->path, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
    }
  if (self->fd < 0)
    {
      fail_from_errno (error);
      return NULL;
    }

  flock (self->fd, LOCK_EX | LOCK_NB);

  return g_steal_pointer (&self);
}

/* Replaces the target. Whoever has that open goes on seeing the old one. */
gboolean
weft_part_file_publish (WeftPartFile *self, GError **error)
{
  if (self->path == NULL)
    {
      g_autofree char *link = g_strdup_printf ("/proc/self/fd/%d", self->fd);

      self->path = dup_hidden_path (self->target);
      if (linkat (AT_FDCWD, link, AT_FDCWD, self->path, AT_SYMLINK_FOLLOW) != 0)
        return fail_from_errno (error);
    }

  if (g_rename (self->path, self->target) != 0)
    return fail_from_errno (error);
  g_clear_pointer (&self->path, g_free);

  return TRUE;
}

void
weft_part_file_free (WeftPartFile *self)
{
  if (self->path != NULL)
    g_unlink (self->path);
  if (self->fd >= 0)
    close (self->fd);
  g_free (self->path);
  g_free (self->target);
  g_free (self);
}
