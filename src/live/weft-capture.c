#include "config.h"

#include "live/weft-capture.h"

#include <glib/gi18n-lib.h>

#include "util/weft-error.h"

struct _WeftCapture
{
  GFile *folder;
  guint64 limit;
  gsize size;
  gint n_names;
};

static gboolean
make_folder (GFile *folder, GError **error)
{
  return g_file_query_file_type (folder, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY
         || g_file_make_directory_with_parents (folder, NULL, error);
}

/**
 * weft_capture_new:
 * @folder: is made if need be; files that it has already are left alone
 *
 * Returns: (transfer full) (nullable)
 */
WeftCapture *
weft_capture_new (GFile *folder, guint64 limit, GError **error)
{
  WeftCapture *self;

  if (!make_folder (folder, error))
    return NULL;

  self = g_new0 (WeftCapture, 1);
  self->folder = g_object_ref (folder);
  self->limit = limit;

  return self;
}

void
weft_capture_free (WeftCapture *self)
{
  g_object_unref (self->folder);
  g_free (self);
}

/**
 * weft_capture_add_file:
 * @file: (out) (transfer full): set even if it could not be made
 *
 * Returns: (transfer full) (nullable): a new, empty file
 */
GFileIOStream *
weft_capture_add_file (WeftCapture *self, const char *extension, GFile **file, GError **error)
{
  for (;;)
    {
      g_autofree char *name =
          g_strdup_printf ("%06d.%s", g_atomic_int_add (&self->n_names, 1) + 1, extension);
      g_autoptr (GFile) candidate = g_file_get_child (self->folder, name);
      g_autoptr (GError) problem = NULL;
      GFileIOStream *stream =
          g_file_create_readwrite (candidate, G_FILE_CREATE_NONE, NULL, &problem);

      if (g_error_matches (problem, G_IO_ERROR, G_IO_ERROR_EXISTS))
        continue;

      if (problem != NULL)
        g_propagate_error (error, g_steal_pointer (&problem));
      *file = g_steal_pointer (&candidate);

      return stream;
    }
}

/* Nothing is buffered, so the bytes outlive a crash of this process. */
gboolean
weft_capture_append (WeftCapture *self,
                     GFileIOStream *stream,
                     const char *bytes,
                     gsize length,
                     GError **error)
{
  if ((guint64) g_atomic_pointer_add (&self->size, length) + length > self->limit)
    {
      g_autofree char *limit = g_format_size_full (self->limit, G_FORMAT_SIZE_IEC_UNITS);

      return weft_fail (error, WEFT_ERROR_LIMIT, _ ("The capture has reached its limit of %s"),
                        limit);
    }

  return g_seekable_seek (G_SEEKABLE (stream), 0, G_SEEK_END, NULL, error)
         && g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)), bytes,
                                       length, NULL, NULL, error);
}

/**
 * weft_capture_copy:
 * @destination: a folder, which is made if need be; no file in it is replaced
 *
 * Copies the files of a capture as they are now.
 */
gboolean
weft_capture_copy (GFile *folder, GFile *destination, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileEnumerator) files = g_file_enumerate_children (
      folder, G_FILE_ATTRIBUTE_STANDARD_NAME, G_FILE_QUERY_INFO_NONE, cancellable, error);
  GFileInfo *info;
  GFile *file;

  if (files == NULL || !make_folder (destination, error))
    return FALSE;

  while (g_file_enumerator_iterate (files, &info, &file, cancellable, error))
    {
      g_autoptr (GFile) copy = NULL;

      if (info == NULL)
        return TRUE;

      copy = g_file_get_child (destination, g_file_info_get_name (info));
      if (!g_file_copy (file, copy, G_FILE_COPY_NONE, cancellable, NULL, NULL, error))
        break;
    }

  return FALSE;
}
