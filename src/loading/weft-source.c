#include "config.h"

#include "loading/weft-source.h"

#include <glib/gi18n-lib.h>
#include <stdint.h>

#include "loading/weft-unpacker.h"
#include "loading/weft-utf16.h"
#include "util/weft-error.h"

/* Small enough to stay in the cache between the kernel's copy and the parser. */
#define READ_SIZE (128 << 10)
#define SIGNATURE_SIZE 6

struct _WeftSource
{
  GObject parent_instance;

  GFile *file;
  char *name;
  gboolean is_regular;
  WeftProgress *progress;
  GCancellable *cancellable;

  GInputStream *stream;
  WeftUnpacker *unpacker;
  WeftUtf16 *utf16;
  gboolean is_started;
  gboolean is_at_end;
  GError *error; /* held back until the bytes before it are used */
  guint64 n_raw;
  guint64 n_counted;

  char *buffer;
  gsize capacity;
  gsize start;
  gsize end;
  guint64 offset;
  guint64 n_lines;
};

G_DEFINE_FINAL_TYPE (WeftSource, weft_source, G_TYPE_OBJECT)

static void
reset (WeftSource *self)
{
  g_clear_pointer (&self->utf16, weft_utf16_free);
  g_clear_pointer (&self->unpacker, weft_unpacker_free);
  g_clear_object (&self->stream);
  g_clear_error (&self->error);
  g_clear_pointer (&self->buffer, g_free);
  self->is_started = self->is_at_end = FALSE;
  self->capacity = self->start = self->end = 0;
  self->n_raw = self->offset = self->n_lines = 0;
}

static void
weft_source_finalize (GObject *object)
{
  WeftSource *self = WEFT_SOURCE (object);

  reset (self);
  g_clear_object (&self->file);
  g_clear_object (&self->cancellable);
  g_free (self->name);

  G_OBJECT_CLASS (weft_source_parent_class)->finalize (object);
}

static void
weft_source_class_init (WeftSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = weft_source_finalize;
}

static void
weft_source_init (WeftSource *self)
{
}

/**
 * weft_source_new:
 * @progress: (nullable): must outlive the source; it expects the file's size from now on
 *
 * Returns: (transfer full): a source whose first read fails if the file cannot be opened
 */
WeftSource *
weft_source_new (GFile *file, WeftProgress *progress, GCancellable *cancellable)
{
  g_autofree char *basename = g_file_get_basename (file);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                         G_FILE_QUERY_INFO_NONE, cancellable, NULL);
  WeftSource *self = g_object_new (WEFT_TYPE_SOURCE, NULL);

  g_set_object (&self->cancellable, cancellable);
  self->name = g_filename_display_name (basename);
  self->progress = progress;
  self->file = g_object_ref (file);
  self->is_regular = info != NULL && g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR;
  if (self->is_regular && progress != NULL)
    weft_progress_expect (progress, g_file_info_get_size (info));

  return self;
}

/**
 * weft_source_get_file:
 *
 * Returns: (transfer none)
 */
GFile *
weft_source_get_file (WeftSource *self)
{
  return self->file;
}

/* Tells it from others of the same name. @folder holds it, at any depth. */
void
weft_source_name_within (WeftSource *self, GFile *folder)
{
  g_autofree char *path = g_file_get_relative_path (folder, self->file);

  g_free (self->name);
  self->name = g_filename_display_name (path);
}

/* In UTF-8. Without its folder, unless another input has the same name. */
const char *
weft_source_get_name (WeftSource *self)
{
  return self->name;
}

/* Of the next unread byte, counted in unpacked bytes. */
guint64
weft_source_get_offset (WeftSource *self)
{
  return self->offset;
}

static void
count_raw (WeftSource *self, gsize length)
{
  self->n_raw += length;
  if (self->progress != NULL && self->n_raw > self->n_counted)
    {
      weft_progress_advance (self->progress, self->n_raw - self->n_counted);
      self->n_counted = self->n_raw;
    }
}

static gssize
read_raw (gpointer data, char *buffer, gsize size, GError **error)
{
  WeftSource *self = data;
  gssize length = g_input_stream_read (self->stream, buffer, size, self->cancellable, error);

  count_raw (self, MAX (length, 0));

  return length;
}

static gssize
read_unpacked (gpointer data, char *buffer, gsize size, GError **error)
{
  WeftSource *self = data;

  if (self->unpacker == NULL)
    return read_raw (self, buffer, size, error);

  return weft_check_expansion (self->n_raw, self->offset + self->end - self->start, error)
             ? weft_unpacker_read (self->unpacker, buffer, size, error)
             : -1;
}

static void
read_more (WeftSource *self, gsize size)
{
  gssize length;

  if (self->start > 0)
    {
      memmove (self->buffer, self->buffer + self->start, self->end - self->start);
      self->end -= self->start;
      self->start = 0;
    }
  if (self->capacity <= self->end + size)
    {
      self->capacity = MAX (self->capacity * 2, self->end + size + 1);
      self->buffer = g_realloc (self->buffer, self->capacity);
    }

  if (self->error != NULL || g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    length = -1;
  else if (self->utf16 != NULL)
    length = weft_utf16_read (self->utf16, self->buffer + self->end, size, &self->error);
  else
    length = read_unpacked (self, self->buffer + self->end, size, &self->error);

  self->is_at_end = length <= 0;
  self->end += MAX (length, 0);
  self->buffer[self->end] = '\0';
}

static void
read_signature (WeftSource *self)
{
  self->end = 0;
  self->is_at_end = FALSE;
  while (!self->is_at_end && self->end < SIGNATURE_SIZE)
    read_more (self, WEFT_SOURCE_HEAD_SIZE);
}

static void
start (WeftSource *self)
{
  self->is_started = TRUE;
  self->stream = G_INPUT_STREAM (g_file_read (self->file, self->cancellable, &self->error));

  read_signature (self);

  if (weft_unpacker_recognises (self->buffer, self->end))
    {
      self->unpacker = weft_unpacker_new (self->buffer, self->end, read_raw, self);
      read_signature (self);
    }
  if ((self->utf16 = weft_utf16_new (self->buffer, self->end, read_unpacked, self)) != NULL)
    read_signature (self);

  if (g_str_has_prefix (self->buffer, WEFT_BYTE_ORDER_MARK))
    weft_source_skip (self, strlen (WEFT_BYTE_ORDER_MARK));
}

/**
 * weft_source_peek:
 * @length: (out)
 *
 * Returns: (transfer none) (nullable): the unread bytes; %NULL on an error. Damage in packed data
 *   is an error only once the bytes before it have been skipped.
 */
const char *
weft_source_peek (WeftSource *self, gsize wanted, gsize *length, GError **error)
{
  *length = 0;
  if (wanted > WEFT_SOURCE_MAX_LINE)
    {
      weft_fail (error, WEFT_ERROR_LIMIT,
                 _ ("The line or record at byte %ju is longer than %d MiB"),
                 (uintmax_t) self->offset, WEFT_SOURCE_MAX_LINE >> 20);
      return NULL;
    }

  if (!self->is_started)
    start (self);
  while (!self->is_at_end && self->end - self->start < wanted)
    read_more (self, READ_SIZE);

  if (self->error != NULL && (self->start == self->end || self->error->domain != WEFT_ERROR))
    {
      g_propagate_error (error, g_error_copy (self->error));
      return NULL;
    }

  *length = self->end - self->start;

  return self->buffer + self->start;
}

void
weft_source_skip (WeftSource *self, gsize length)
{
  g_return_if_fail (length <= self->end - self->start);

  self->start += length;
  self->offset += length;
}

/**
 * weft_source_read_line:
 * @line: (out caller-allocates): lasts until the next call
 */
gboolean
weft_source_read_line (WeftSource *self, WeftLine *line, GError **error)
{
  gsize searched = 0;
  gsize length = self->end - self->start;
  char *text = length > 0 ? self->buffer + self->start : NULL;
  char *newline = NULL;

  while (length == searched
         || (newline = memchr (text + searched, '\n', length - searched)) == NULL)
    {
      searched = length;
      text = (char *) weft_source_peek (self, searched + 1, &length, error);
      if (length == 0)
        return FALSE;
      if (length == searched)
        break;
    }

  *line = (WeftLine){ text, newline != NULL ? (gsize) (newline - text) : length, ++self->n_lines,
                      newline != NULL };
  weft_source_skip (self, line->length + line->is_terminated);

  if (line->length > 0 && text[line->length - 1] == '\r')
    line->length--;
  text[line->length] = '\0';

  return TRUE;
}

void
weft_source_close (WeftSource *self)
{
  if (self->is_regular)
    reset (self);
}
