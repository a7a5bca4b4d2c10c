#pragma once

#include <glib.h>
#include <string.h>

G_BEGIN_DECLS

static inline gboolean
_weft_digits_fit (const char *first, const char *end)
{
  static const char greatest[] = "18446744073709551615";
  const gssize most = sizeof greatest - 1;

  while (end - first > most && *first == '0')
    first++;

  return end - first < most || (end - first == most && strncmp (first, greatest, most) <= 0);
}

/**
 * weft_parse_digits:
 * @end: (nullable): where @text ends, unless something that is no digit does
 * @value: (out)
 *
 * Reads a decimal number with no sign, for loops that run once per event. GLib's parsers need a
 * terminator, and go through the locale and errno.
 *
 * Returns: (nullable): what follows the digits; %NULL if there are none, or more than 64 bits hold
 */
static inline const char *
weft_parse_digits (const char *text, const char *end, guint64 *value)
{
  const char *next = text;
  guint64 sum = 0;

  for (guint digit; (end == NULL || next < end) && (digit = (guchar) *next - '0') <= 9; next++)
    sum = sum * 10 + digit;
  *value = sum;

  return next > text && G_LIKELY (_weft_digits_fit (text, next)) ? next : NULL;
}

/* Whether all of @text is such a number. */
static inline gboolean
weft_parse_unsigned (const char *text, gsize length, guint64 *value)
{
  return weft_parse_digits (text, text + length, value) == text + length;
}

G_END_DECLS
