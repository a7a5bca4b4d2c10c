#pragma once

#include "loading/weft-loader.h"
#include "util/weft-vector.h"

G_BEGIN_DECLS

/**
 * RStream:
 * @error: the first failure. After it every read gives zeroes, so callers check only in loops
 *
 * The atoms of R's serialization format, in ASCII or XDR, parsed in place in the source's buffer.
 */
typedef struct
{
  WeftSource *source;
  const char *start;
  const char *cursor;
  const char *end;
  gboolean is_ascii;
  GError *error;
} RStream;

/* What R writes for a missing integer or logical. */
#define R_NA_INTEGER G_MININT32

gsize r_stream_find_body (const char *head, gsize length, gboolean *is_ascii);
void r_stream_open (RStream *self, WeftSource *source);
void r_stream_expect_end (RStream *self);
void r_stream_clear (RStream *self);

guint64 r_stream_get_offset (const RStream *self);
void r_stream_fail (RStream *self, WeftError code, const char *format, ...) G_GNUC_PRINTF (3, 4);

gint32 r_stream_read_int_slowly (RStream *self);
guint64 r_stream_read_length (RStream *self);
double r_stream_read_double (RStream *self);
/* These two append to @bytes as the data arrives, whatever @length claims. It may be %NULL. */
void r_stream_read_string (RStream *self, gsize length, WeftVector *bytes);
void r_stream_read_raw (RStream *self, guint64 length, WeftVector *bytes);

/* Most of a recording is small integers, so the plain case is inlined. The source puts a NUL after
 * its buffer, which stops the digits. */
static inline gint32
r_stream_read_int (RStream *self)
{
  const char *p = self->cursor;
  guint32 value = 0;

  if (self->is_ascii)
    {
      for (; (guint) (*p - '0') < 10; p++)
        value = value * 10 + (*p - '0');
      if (G_UNLIKELY (*p != '\n' || p == self->cursor || p - self->cursor > 9))
        return r_stream_read_int_slowly (self);
      self->cursor = p + 1;
      return (gint32) value;
    }

  if (G_UNLIKELY (self->end - p < (gssize) sizeof value))
    return r_stream_read_int_slowly (self);
  memcpy (&value, p, sizeof value);
  self->cursor = p + sizeof value;
  return (gint32) GUINT32_FROM_BE (value);
}

G_END_DECLS
