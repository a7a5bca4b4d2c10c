#include "config.h"

#include "loaders/bgv/cursor.h"

#include <glib/gi18n-lib.h>

#include "util/weft-error.h"

/* Does nothing after the first trouble, since what is read from there on is only zeroes. */
void
cursor_fail (Cursor *self, const char *format, ...)
{
  va_list arguments;

  if (!cursor_is_sound (self))
    return;

  va_start (arguments, format);
  self->error = g_error_new_valist (WEFT_ERROR, WEFT_ERROR_INVALID, format, arguments);
  va_end (arguments);
}

guint32
cursor_read_count (Cursor *self)
{
  gint32 count = cursor_read_int (self);

  if (count < 0)
    cursor_fail (self, _ ("A count is negative"));

  return MAX (count, 0);
}

/* A length and as many bytes. A negative length stands for none. */
const char *
cursor_read_bytes (Cursor *self, gsize *length)
{
  gint32 stated = cursor_read_int (self);
  const guint8 *bytes = cursor_take (self, MAX (stated, 0));

  *length = bytes != NULL ? MAX (stated, 0) : 0;

  return bytes != NULL ? (const char *) bytes : "";
}

/* If this succeeds, the caller takes one off the depth when it is done. */
gboolean
cursor_descend (Cursor *self)
{
  if (cursor_is_sound (self) && self->depth == MAX_DEPTH)
    weft_fail (&self->error, WEFT_ERROR_LIMIT, _ ("Values are nested more than %u deep"),
               MAX_DEPTH);
  self->depth += cursor_is_sound (self);

  return cursor_is_sound (self);
}

void
cursor_charge (Cursor *self, gsize text_length)
{
  self->text_credit -= (gint64) text_length;
  if (self->text_credit < 0 && cursor_is_sound (self))
    weft_fail (&self->error, WEFT_ERROR_LIMIT,
               _ ("Constants are repeated into far more text than the stream holds"));
}
