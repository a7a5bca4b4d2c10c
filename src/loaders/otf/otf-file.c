/* Reads one file of a trace, plain or compressed, in blocks of whole lines. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "loaders/otf/otf-archive.h"
#include "loading/weft-unpacker.h"

#define BLOCK_SIZE (128 << 10)

/**
 * otf_archive_find_file:
 *
 * Counts the file among those to be read.
 *
 * Returns: (transfer full) (nullable): the name of a stream's file, whether it is compressed or not
 */
char *
otf_archive_find_file (const OtfArchive *self, guint64 stream, const char *suffix)
{
  for (guint compressed = 0; compressed < 2; compressed++)
    {
      g_autofree char *name = g_strdup_printf ("%s.%" G_GINT64_MODIFIER "x.%s%s", self->name,
                                               stream, suffix, compressed ? ".z" : "");
      g_autofree char *path = g_build_filename (g_file_peek_path (self->folder), name, NULL);
      GStatBuf status;

      if (g_stat (path, &status) == 0)
        {
          weft_progress_expect (self->request->progress, status.st_size);
          return g_steal_pointer (&name);
        }
    }

  return NULL;
}

/* The text of a file, and how far the reading has come in the file itself. */
typedef struct
{
  const WeftLoadRequest *request;
  GSeekable *file;
  GInputStream *text;
  goffset position;
} Input;

static GInputStream *
open_text (GFileInputStream *file, const char *name)
{
  g_autoptr (GZlibDecompressor) inflater = NULL;

  if (!g_str_has_suffix (name, ".z"))
    return g_object_ref (G_INPUT_STREAM (file));

  inflater = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB);

  return g_converter_input_stream_new (G_INPUT_STREAM (file), G_CONVERTER (inflater));
}

static gssize
read_block (Input *input, char *block, GError **error)
{
  gssize count =
      g_input_stream_read (input->text, block, BLOCK_SIZE, input->request->cancellable, error);
  goffset position = g_seekable_tell (input->file);

  weft_progress_advance (input->request->progress, position - input->position);
  input->position = position;

  return count;
}

static gboolean
fail_at (GError **error, guint64 offset, const char *cause)
{
  return weft_fail (error, WEFT_ERROR_INVALID,
                    _ ("%s at byte %llu of its text; the rest is not shown"), cause,
                    (unsigned long long) offset);
}

static const char *
skip_byte_order_mark (const char *line)
{
  gsize length = strlen (WEFT_BYTE_ORDER_MARK);

  return strncmp (line, WEFT_BYTE_ORDER_MARK, length) == 0 ? line + length : line;
}

static gboolean
read_lines (Input *input, OtfLinesFunc func, gpointer user_data, GError **error)
{
  g_auto (WeftVector) buffer = { 0 };
  g_autoptr (GError) cause = NULL;
  guint64 offset = 0;

  while (buffer.length <= WEFT_SOURCE_MAX_LINE
         && weft_check_expansion (input->position, offset + buffer.length, &cause))
    {
      const char *damage, *last;
      gssize count;
      char *text;

      weft_vector_reserve (&buffer, buffer.length + BLOCK_SIZE, 1);
      text = buffer.data;
      count = read_block (input, text + buffer.length, &cause);
      if (count <= 0)
        break;

      last = memrchr (text + buffer.length, '\n', count);
      buffer.length += count;
      if (last++ == NULL)
        continue;

      damage = func (offset == 0 ? skip_byte_order_mark (text) : text, last, user_data);
      if (damage != NULL)
        return fail_at (error, offset + (damage - text), _ ("damaged"));

      offset += last - text;
      buffer.length -= last - text;
      memmove (text, last, buffer.length);
    }

  /* The writer flushes its compressor and never finishes it, so those files always seem cut. */
  if (cause != NULL && !g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
    return fail_at (error, offset, cause->message);
  if (buffer.length > 0)
    return fail_at (error, offset, _ ("cut short: there is no end to the line"));

  return offset > 0 || weft_fail (error, WEFT_ERROR_INVALID, _ ("the file is empty"));
}

/**
 * otf_archive_read_file:
 * @order: of this file's report among the others
 *
 * Returns: %FALSE if it was not read to its end, which has then been reported
 */
gboolean
otf_archive_read_file (const OtfArchive *self,
                       const char *name,
                       guint64 order,
                       OtfLinesFunc func,
                       gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) path = g_file_get_child (self->folder, name);
  g_autoptr (GFileInputStream) file = g_file_read (path, NULL, &error);
  g_autoptr (GInputStream) text = file != NULL ? open_text (file, name) : NULL;

  if (text != NULL
      && read_lines (&(Input){ self->request, G_SEEKABLE (file), text, 0 }, func, user_data,
                     &error))
    return TRUE;

  weft_file_reports_add (self->reports, order, WEFT_SEVERITY_LOSS, name, "%s", error->message);

  return FALSE;
}
