#include "config.h"

#include "export/weft-output.h"

#define FULL_SIZE (128 << 10)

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
