#include "config.h"

#include "export/weft-output.h"

#include <glib/gi18n-lib.h>

#include "util/weft-error.h"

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

static char *
dup_identity (GFile *file)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info != NULL ? g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE))
                      : NULL;
}

/* Fails if writing @file would overwrite @input, under whatever name or link. */
gboolean
weft_output_check_not_input (GFile *file, GFile *input, GError **error)
{
  g_autofree char *ours = dup_identity (file);
  g_autofree char *theirs = dup_identity (input);
  g_autofree char *name = g_file_get_parse_name (file);

  if (ours == NULL || g_strcmp0 (ours, theirs) != 0)
    return TRUE;

  return weft_fail (error, WEFT_ERROR_USAGE, _ ("%s is an input, and Weft never writes to those"),
                    name);
}
