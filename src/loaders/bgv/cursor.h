#pragma once

#include <glib.h>
#include <string.h>

G_BEGIN_DECLS

/* Of definitions inside definitions, graphs inside graphs, and groups inside groups. */
#define MAX_DEPTH 1024

/**
 * Cursor:
 * @is_short: the bytes ran out, and more of them may help
 * @error: (nullable): the bytes make no sense
 * @text_credit: how much more text may be made of them, since three bytes can repeat any string
 *
 * Reads big-endian numbers. Once either has happened all reads give 0, so that a caller need only
 * check before it acts on what it has read.
 */
typedef struct
{
  const guint8 *next;
  const guint8 *end;
  gboolean is_short;
  GError *error;
  guint depth;
  gint64 text_credit;
} Cursor;

static inline gboolean
cursor_is_sound (const Cursor *self)
{
  return !self->is_short && self->error == NULL;
}

/* Whether @count things of at least @size bytes each can follow. */
static inline gboolean
cursor_has (Cursor *self, gsize count, gsize size)
{
  if (cursor_is_sound (self) && count > (gsize) (self->end - self->next) / size)
    self->is_short = TRUE;

  return cursor_is_sound (self);
}

static inline const guint8 *
cursor_take (Cursor *self, gsize size)
{
  if (!cursor_has (self, size, 1))
    return NULL;
  self->next += size;

  return self->next - size;
}

static inline guint64
cursor_read (Cursor *self, gsize size)
{
  const guint8 *bytes = cursor_take (self, size);
  guint64 value = 0;

  for (gsize i = 0; bytes != NULL && i < size; i++)
    value = value << 8 | bytes[i];

  return value;
}

static inline gint32
cursor_read_int (Cursor *self)
{
  return (gint32) cursor_read (self, 4);
}

static inline double
cursor_read_double (Cursor *self)
{
  guint64 bits = cursor_read (self, 8);
  double value;

  memcpy (&value, &bits, sizeof value);

  return value;
}

void cursor_fail (Cursor *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
guint32 cursor_read_count (Cursor *self);
const char *cursor_read_bytes (Cursor *self, gsize *length);
gboolean cursor_descend (Cursor *self);
void cursor_charge (Cursor *self, gsize text_length);

G_END_DECLS
