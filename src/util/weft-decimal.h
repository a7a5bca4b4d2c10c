#pragma once

#include <glib.h>

G_BEGIN_DECLS

/**
 * WeftDecimal:
 * @millionths: of a unit, with the sign of the number
 *
 * A number read from text without passing through a double, which has too few digits for a time
 * stamp in nanoseconds.
 */
typedef struct
{
  gint64 units;
  gint32 millionths;
} WeftDecimal;

gboolean weft_decimal_parse (WeftDecimal *self, const char *text, gsize length, int shift);
gboolean weft_decimal_parse_count (const char *text, guint64 limit, guint64 *count);

static inline gint64
weft_decimal_round (WeftDecimal self)
{
  return self.units + (self.millionths + (self.millionths < 0 ? -500000 : 500000)) / 1000000;
}

G_END_DECLS
