#include "config.h"

#include "export/weft-output.h"

#define FULL_SIZE (128 << 10)

static gboolean
replace (GFile *file,
         WeftWriteFunc write,
         gpointer user_data,
         GCancellable *cancellable,
         GError **error)
{
  gboolean existed = g_file_query_exists (file, NULL);
  gboolean is_device =
      g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_SPECIAL;
  g_autoptr (GFileOutputStream) output =
      is_device ? g_file_append_to (file, G_FILE_CREATE_NONE, cancellable, error)
                : g_file_replace (file, NULL, FALSE, G_FILE_CREATE_NONE, cancellable, error);
  g_autoptr (GCancellable) abandon = g_cancellable_new ();

  if (output == NULL)
    return FALSE;
  if (write (G_OUTPUT_STREAM (output), user_data, error)
      && g_output_stream_close (G_OUTPUT_STREAM (output), cancellable, error))
    return TRUE;

  /* A cancelled close is how GIO is told not to move the new file into place. */
  g_cancellable_cancel (abandon);
  g_output_stream_close (G_OUTPUT_STREAM (output), abandon, NULL);
  if (!existed)
    g_file_delete (file, NULL, NULL);

  return FALSE;
}

/* GIO empties such a file as it opens it, where it writes any other under a temporary name. */
static gboolean
is_replaced_in_place (GFile *file)
{
  g_autoptr (GFileInfo) info = g_file_query_info (
      file, "standard::type,standard::is-symlink,unix::nlink", G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info != NULL && g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR
         && (g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_STANDARD_IS_SYMLINK)
             || g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_UNIX_NLINK) > 1);
}

static gboolean
copy_draft (GOutputStream *output, gpointer draft, GError **error)
{
  return g_seekable_seek (draft, 0, G_SEEK_SET, NULL, error)
         && g_output_stream_splice (output, g_io_stream_get_input_stream (draft),
                                    G_OUTPUT_STREAM_SPLICE_NONE, NULL, error)
                >= 0;
}

/**
 * weft_output_replace:
 * @write: (scope call)
 *
 * Replaces @file only if @write succeeds. A failure leaves the old file, or none. A pipe or a
 * device is simply written to.
 */
gboolean
weft_output_replace (GFile *file,
                     WeftWriteFunc write,
                     gpointer user_data,
                     GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (GFileIOStream) draft = NULL;
  g_autoptr (GFile) temporary = NULL;

  if (!is_replaced_in_place (file))
    return replace (file, write, user_data, cancellable, error);

  temporary = g_file_new_tmp ("weft-XXXXXX", &draft, error);

  return temporary != NULL && g_file_delete (temporary, NULL, error)
         && write (g_io_stream_get_output_stream (G_IO_STREAM (draft)), user_data, error)
         && replace (file, copy_draft, draft, cancellable, error);
}

/* Writes @text out and empties it. */
gboolean
weft_output_flush (GOutputStream *output, GString *text, GError **error)
{
  gboolean is_written = g_output_stream_write_all (output, text->str, text->len, NULL, NULL, error);

  g_string_truncate (text, 0);

  return is_written;
}

/* For long outputs: call it after each row, and weft_output_flush() at the end. */
gboolean
weft_output_flush_if_full (GOutputStream *output, GString *text, GError **error)
{
  return text->len < FULL_SIZE || weft_output_flush (output, text, error);
}
