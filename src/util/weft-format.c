#include "config.h"

#include "util/weft-format.h"

#include <math.h>

/* An export writes millions of these, and g_string_append_printf() allocates for each. */
void
weft_append_unsigned (GString *text, guint64 value)
{
  char digits[20];
  char *first = digits + sizeof digits;

  do
    *--first = '0' + value % 10;
  while ((value /= 10) != 0);

  g_string_append_len (text, first, digits + sizeof digits - first);
}

void
weft_append_integer (GString *text, gint64 value)
{
  if (value < 0)
    g_string_append_c (text, '-');
  weft_append_unsigned (text, value < 0 ? -(guint64) value : (guint64) value);
}

/* Reads back equal, and is short where it can be. */
void
weft_append_real (GString *text, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.15g", value), NULL) != value)
    g_ascii_dtostr (digits, sizeof digits, value);
  g_string_append (text, digits);
}

/**
 * weft_format_count:
 *
 * Returns: (transfer full): @count with its thousands grouped
 */
char *
weft_format_count (guint64 count)
{
  return g_strdup_printf ("%'" G_GUINT64_FORMAT, count);
}

/**
 * weft_format_number:
 *
 * Returns: (transfer full): a whole @value in full, and any other to six digits
 */
char *
weft_format_number (double value)
{
  if (fabs (value) < 1e15 && (value == floor (value) || fabs (value) >= 1e5))
    return g_strdup_printf ("%'.0f", value);

  return g_strdup_printf ("%'.6g", value);
}

/**
 * weft_format_bytes:
 *
 * Returns: (transfer full): a size such as "1.5 KiB (1,536 bytes)"
 */
char *
weft_format_bytes (guint64 bytes)
{
  return g_format_size_full (bytes, G_FORMAT_SIZE_IEC_UNITS | G_FORMAT_SIZE_LONG_FORMAT);
}

/**
 * weft_format_duration_to:
 * @magnitude: a duration that chooses the unit, so that a row of labels can share one
 * @resolution: the smallest difference that the text has to show
 *
 * Returns: (transfer full): a duration such as "1.250 ms"
 */
char *
weft_format_duration_to (double nanoseconds, double magnitude, double resolution)
{
  static const char *const units[] = { "ns", "µs", "ms", "s" };
  double scale = 1;
  guint unit = 0;
  double decimals;

  for (; unit + 1 < G_N_ELEMENTS (units) && fabs (magnitude) >= scale * 1000; unit++)
    scale *= 1000;

  /* Unlike CLAMP, these leave no NaN. */
  decimals = fmin (fmax (ceil (log10 (scale / resolution) - 1e-6), 0), 15);

  return g_strdup_printf ("%.*f %s", (int) decimals, nanoseconds / scale, units[unit]);
}

/**
 * weft_format_duration:
 *
 * Returns: (transfer full): a duration to four digits, or to the nanosecond if that is fewer
 */
char *
weft_format_duration (double nanoseconds)
{
  double size = fabs (nanoseconds);
  double resolution = size >= 1000           ? pow (10, floor (log10 (size)) - 3)
                      : size > 0 && size < 1 ? 0.001
                                             : 1;

  return weft_format_duration_to (nanoseconds, size, resolution);
}

/**
 * weft_format_printable:
 *
 * Text from a file must not steer a terminal or break a one-line label.
 *
 * Returns: (transfer full): @text with its control characters shown as symbols
 */
char *
weft_format_printable (const char *text)
{
  const gunichar control_pictures = 0x2400;
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *printable = g_string_new (NULL);

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (g_unichar_iscntrl (c))
        c = c < ' ' ? control_pictures + c : 0xfffd;
      g_string_append_unichar (printable, c);
    }

  return g_string_free (printable, FALSE);
}

/**
 * weft_format_rounded:
 *
 * Returns: (transfer full): @value to three digits, such as "2.41G"
 */
char *
weft_format_rounded (double value)
{
  static const char *const prefixes[] = { "", "k", "M", "G", "T", "P", "E" };
  guint prefix = 0;

  for (; fabs (value) >= 999.5 && prefix + 1 < G_N_ELEMENTS (prefixes); prefix++)
    value /= 1000;

  return g_strdup_printf ("%.3g%s", value, prefixes[prefix]);
}
