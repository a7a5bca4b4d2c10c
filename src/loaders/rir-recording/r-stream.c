#include "config.h"

#include "loaders/rir-recording/r-stream.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* More than any number takes in ASCII, with its line end. */
#define MAX_WORD 40
/* A backslash and three octal digits. */
#define MAX_ESCAPE 4

guint64
r_stream_get_offset (const RStream *self)
{
  return weft_source_get_offset (self->source) + (self->cursor - self->start);
}

static void
stop (RStream *self)
{
  self->start = self->cursor = self->end = "";
}

void
r_stream_fail (RStream *self, WeftError code, const char *format, ...)
{
  va_list arguments;

  if (self->error != NULL)
    return;

  va_start (arguments, format);
  self->error = g_error_new_valist (WEFT_ERROR, code, format, arguments);
  va_end (arguments);

  weft_source_skip (self->source, self->cursor - self->start);
  stop (self);
}

static void
fail_at_end (RStream *self)
{
  self->cursor = self->end;
  r_stream_fail (self, WEFT_ERROR_INVALID, _ ("the file is cut short"));
}

/* Returns how many bytes are at hand: at least @wanted, unless the input ends first. */
static gsize
fill (RStream *self, gsize wanted)
{
  gsize length = self->end - self->cursor;

  if (length >= wanted || self->error != NULL)
    return length;

  weft_source_skip (self->source, self->cursor - self->start);
  self->start = self->cursor = weft_source_peek (self->source, wanted, &length, &self->error);
  if (self->error != NULL)
    {
      stop (self);
      return 0;
    }

  self->end = self->start + length;
  return length;
}

static gboolean
require (RStream *self, gsize wanted)
{
  if (fill (self, wanted) >= wanted)
    return TRUE;

  fail_at_end (self);
  return FALSE;
}

static gsize
measure_line_end (const char *p)
{
  return p[0] == '\n' ? 1 : p[0] == '\r' && p[1] == '\n' ? 2 : 0;
}

/**
 * r_stream_find_body:
 * @head: followed by a NUL
 *
 * Returns: how long the signature is, or 0 if @head has none
 */
gsize
r_stream_find_body (const char *head, gsize length, gboolean *is_ascii)
{
  const char *p = head;

  if (g_str_has_prefix (p, "RD") && (p[2] == 'A' || p[2] == 'X') && (p[3] == '2' || p[3] == '3'))
    p += 4 + measure_line_end (p + 4);
  if ((p[0] != 'A' && p[0] != 'X') || measure_line_end (p + 1) == 0)
    return 0;

  *is_ascii = p[0] == 'A';
  return p + 1 + measure_line_end (p + 1) - head;
}

/* Reads up to the first item. */
void
r_stream_open (RStream *self, WeftSource *source)
{
  gsize length, signature;
  gint32 version;

  *self = (RStream){ .source = source };
  stop (self);

  length = fill (self, MAX_WORD);
  signature = r_stream_find_body (self->cursor, length, &self->is_ascii);
  if (signature == 0)
    r_stream_fail (self, WEFT_ERROR_UNKNOWN_FORMAT, _ ("this is not serialized R data"));
  self->cursor += signature;

  version = r_stream_read_int (self);
  if (version != 2 && version != 3)
    r_stream_fail (self, WEFT_ERROR_UNSUPPORTED,
                   _ ("version %d of R’s serialization format is not supported"), version);

  /* The R that wrote it, the oldest that can read it, and the writer's encoding. */
  r_stream_read_int (self);
  r_stream_read_int (self);
  if (version == 3)
    r_stream_read_string (self, r_stream_read_length (self), NULL);
}

/* Packed data shows that it is damaged only at its end, where the checksum is. */
void
r_stream_expect_end (RStream *self)
{
  while (fill (self, 1) > 0)
    if (g_ascii_isspace (*self->cursor))
      self->cursor++;
    else
      r_stream_fail (
          self, WEFT_ERROR_INVALID,
          _ ("more data follows the recording; open each recording as a file of its own"));
}

void
r_stream_clear (RStream *self)
{
  g_clear_error (&self->error);
}

/* One line of an ASCII stream. */
static void
read_word (RStream *self, char word[MAX_WORD])
{
  gsize available = fill (self, MAX_WORD);
  gsize length = strcspn (self->cursor, "\r\n");
  gsize line_end = measure_line_end (self->cursor + length);

  word[0] = '\0';

  /* Every stream ends with a NULL, so only that one is whole without its line end. */
  if (line_end == 0 && length + 1 >= available && !g_str_equal (self->cursor, "254"))
    {
      fail_at_end (self);
      return;
    }
  if (length < MAX_WORD)
    {
      memcpy (word, self->cursor, length);
      word[length] = '\0';
      self->cursor += length + line_end;
    }
}

static void
fail_number (RStream *self)
{
  r_stream_fail (self, WEFT_ERROR_INVALID, _ ("a number was expected"));
}

gint32
r_stream_read_int_slowly (RStream *self)
{
  char word[MAX_WORD];
  gint64 value = 0;

  if (!self->is_ascii)
    return require (self, sizeof (gint32)) ? r_stream_read_int (self) : 0;

  read_word (self, word);
  if (g_str_equal (word, "NA"))
    return R_NA_INTEGER;
  if (!g_ascii_string_to_signed (word, 10, G_MININT32, G_MAXINT32, &value, NULL))
    fail_number (self);

  return value;
}

guint64
r_stream_read_length (RStream *self)
{
  gint32 length = r_stream_read_int (self);
  guint64 high;

  if (G_LIKELY (length >= 0))
    return length;

  if (length != -1)
    r_stream_fail (self, WEFT_ERROR_INVALID, _ ("a length is negative"));
  high = (guint32) r_stream_read_int (self);
  return high << 32 | (guint32) r_stream_read_int (self);
}

double
r_stream_read_double (RStream *self)
{
  char word[MAX_WORD];
  char *end;
  double value;

  if (!self->is_ascii)
    {
      guint64 bits = (guint64) (guint32) r_stream_read_int (self) << 32;

      bits |= (guint32) r_stream_read_int (self);
      memcpy (&value, &bits, sizeof value);
      return value;
    }

  read_word (self, word);
  if (g_str_equal (word, "NA"))
    return NAN;
  value = g_ascii_strtod (word, &end);
  if (end == word || *end != '\0')
    fail_number (self);

  return value;
}

static void
read_plain_bytes (RStream *self, guint64 length, WeftVector *bytes)
{
  while (length > 0 && require (self, 1))
    {
      gsize count = MIN (length, (gsize) (self->end - self->cursor));

      if (bytes != NULL)
        memcpy (weft_vector_extend (bytes, count, 1), self->cursor, count);
      self->cursor += count;
      length -= count;
    }
}

/* @cursor is just after a backslash. */
static inline char
decode_escape (const char **cursor)
{
  static const char letters[] = "abtnvfr";
  const char *p = *cursor;
  const char *letter;
  guint value = 0;

  for (; p - *cursor < 3 && (guint) (*p - '0') < 8; p++)
    value = value * 8 + (*p - '0');
  if (p > *cursor || *p == '\0')
    {
      *cursor = p;
      return value;
    }

  *cursor = p + 1;
  letter = strchr (letters, *p);
  return letter != NULL ? '\a' + (letter - letters) : *p;
}

/* R escapes both, so a length that claims too much is caught there, and so is a block of zeroes. */
static inline gboolean
ends_string (char byte)
{
  return byte == '\n' || byte == '\0';
}

/* Decodes up to @length bytes of those at hand, and returns how many. */
static gsize
decode_some (RStream *self, gsize length, char *decoded)
{
  const char *p = self->cursor;
  const char *limit = self->end - p >= MAX_ESCAPE ? self->end - MAX_ESCAPE + 1 : self->end;
  gsize count = 0;

  while (count < length && p < limit && !ends_string (*p))
    {
      char c = *p++;

      decoded[count++] = c == '\\' ? decode_escape (&p) : c;
    }

  self->cursor = p;
  return count;
}

void
r_stream_read_string (RStream *self, gsize length, WeftVector *bytes)
{
  char discarded[256];

  if (!self->is_ascii)
    {
      read_plain_bytes (self, length, bytes);
      return;
    }

  while (length > 0 && fill (self, MAX_ESCAPE) > 0 && !ends_string (*self->cursor))
    {
      gsize room =
          MIN (length, bytes != NULL ? (gsize) (self->end - self->cursor) : sizeof discarded);
      gsize count =
          decode_some (self, room, bytes ? weft_vector_extend (bytes, room, 1) : discarded);

      if (bytes != NULL)
        bytes->length -= room - count;
      length -= count;
    }

  if (fill (self, 2) < 2 && (length > 0 || *self->cursor != '\n'))
    fail_at_end (self);
  else if (length > 0 || measure_line_end (self->cursor) == 0)
    r_stream_fail (self, WEFT_ERROR_INVALID,
                   _ ("a string does not have the length that it states"));
  self->cursor += measure_line_end (self->cursor);
}

void
r_stream_read_raw (RStream *self, guint64 length, WeftVector *bytes)
{
  if (!self->is_ascii)
    {
      read_plain_bytes (self, length, bytes);
      return;
    }

  for (; length > 0 && self->error == NULL; length--)
    {
      gsize available = self->end - self->cursor >= 4 ? 4 : fill (self, 4);
      const char *p = self->cursor;

      if (available < 3 || (available == 3 && p[2] == '\r'))
        fail_at_end (self);
      else if (!g_ascii_isxdigit (p[0]) || !g_ascii_isxdigit (p[1]) || !measure_line_end (p + 2))
        fail_number (self);
      else
        {
          if (bytes != NULL)
            *weft_vector_push (bytes, guint8) =
                g_ascii_xdigit_value (p[0]) << 4 | g_ascii_xdigit_value (p[1]);
          self->cursor += 2 + measure_line_end (p + 2);
        }
    }
}
