#include "config.h"

#include "util/weft-decimal.h"

/* Two numbers can be added, and the sum rounded, without overflow. */
#define MOST_UNITS (G_MAXINT64 / 4)
#define MOST_PLAIN_DIGITS 18
#define MOST_EXPONENT 9999

static const char *
skip_digits (const char *text, const char *end)
{
  while (text < end && (guchar) (*text - '0') < 10)
    text++;

  return text;
}

static const char *
skip_sign (const char *text, const char *end, int *sign)
{
  *sign = text < end && *text == '-' ? -1 : 1;

  return text + (text < end && (*text == '-' || *text == '+'));
}

static gboolean
parse_exponent (const char *text, const char *end, int *exponent)
{
  int sign;

  if (*text != 'e' && *text != 'E')
    return FALSE;

  text = skip_sign (text + 1, end, &sign);
  if (text == end || skip_digits (text, end) != end)
    return FALSE;

  for (; text < end; text++)
    *exponent = MIN (*exponent * 10 + (*text - '0'), MOST_EXPONENT);
  *exponent *= sign;

  return TRUE;
}

/* Most numbers are plain, and fit the units exactly. */
static inline gboolean
parse_plain (const char *text, gsize length, int shift, gint64 *units)
{
  gsize point = length - 1;
  gint64 value = 0;

  if (length < 2 || length > MOST_PLAIN_DIGITS)
    return FALSE;

  for (gsize i = 0; i < length; i++)
    if ((guchar) (text[i] - '0') < 10)
      value = value * 10 + (text[i] - '0');
    else if (text[i] == '.' && point == length - 1)
      point = i;
    else
      return FALSE;

  for (shift -= (int) (length - 1 - point); shift > 0 && value < MOST_UNITS / 10; shift--)
    value *= 10;
  *units = value;

  return shift == 0;
}

static gboolean
parse_any (WeftDecimal *self, const char *text, gsize length, int shift)
{
  static const gint32 weights[] = { 100000, 10000, 1000, 100, 10, 1 };
  const char *end = text + length;
  int sign, exponent = 0;
  const char *first = skip_sign (text, end, &sign);
  const char *point = skip_digits (first, end);
  const char *last = point < end && *point == '.' ? skip_digits (point + 1, end) : point;
  gint64 units = 0, places;
  gint32 millionths = 0;

  if ((point == first && last <= point + 1)
      || (last < end && !parse_exponent (last, end, &exponent)))
    return FALSE;

  /* How many of the digits that are still to come belong to the units. */
  places = point - first + shift + exponent;
  for (const char *digit = first; digit < last; digit++)
    {
      if (digit == point)
        continue;
      if (places > 0 && units >= MOST_UNITS / 10)
        return FALSE;

      if (places > 0)
        units = units * 10 + (*digit - '0');
      else if (-places < (gint64) G_N_ELEMENTS (weights))
        millionths += weights[-places] * (*digit - '0');
      places--;
    }

  for (; places > 0 && units != 0; places--, units *= 10)
    if (units >= MOST_UNITS / 10)
      return FALSE;

  *self = (WeftDecimal){ sign * units, sign * millionths };

  return TRUE;
}

/**
 * weft_decimal_parse:
 * @self: (out caller-allocates)
 * @text: (array length=length): such as "-12.5" or "1e-3", in any locale
 * @shift: the power of ten to multiply by
 *
 * Returns: whether all of @text is a number, of less than 2⁶¹ units
 */
gboolean
weft_decimal_parse (WeftDecimal *self, const char *text, gsize length, int shift)
{
  self->millionths = 0;

  return parse_plain (text, length, shift, &self->units) || parse_any (self, text, length, shift);
}

/**
 * weft_decimal_parse_count:
 * @text: such as "100000", or "100000.0" or "1e+05" as R, pandas and spreadsheets write that
 *
 * Returns: whether @text is a whole number from 0 to @limit, and less than 2⁶¹
 */
gboolean
weft_decimal_parse_count (const char *text, guint64 limit, guint64 *count)
{
  WeftDecimal number;

  if (!weft_decimal_parse (&number, text, strlen (text), 0) || number.millionths != 0
      || number.units < 0 || (guint64) number.units > limit)
    return FALSE;

  *count = number.units;

  return TRUE;
}
