#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Numbers for files and scripts, the same in every locale. */

void weft_append_unsigned (GString *text, guint64 value);
void weft_append_integer (GString *text, gint64 value);
void weft_append_real (GString *text, double value);

/* Text for people, in their locale. */

char *weft_format_count (guint64 count);
char *weft_format_number (double value);
char *weft_format_rounded (double value);
char *weft_format_bytes (guint64 bytes);
char *weft_format_duration (double nanoseconds);
char *weft_format_duration_to (double nanoseconds, double magnitude, double resolution);
char *weft_format_printable (const char *text);

/* Whether @text starts with one of U+0080 to U+009F, which take two bytes and can steer a terminal.
 */
static inline gboolean
weft_is_high_control (const char *text)
{
  return (guchar) text[0] == 0xc2 && ((guchar) text[1] & 0xe0) == 0x80;
}

G_END_DECLS
