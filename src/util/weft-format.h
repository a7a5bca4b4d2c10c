#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Text for people, in their locale. Files and scripts get plain numbers instead. */

char *weft_format_count (guint64 count);
char *weft_format_number (double value);
char *weft_format_bytes (guint64 bytes);
char *weft_format_duration (double nanoseconds);
char *weft_format_duration_to (double nanoseconds, double magnitude, double resolution);
char *weft_format_printable (const char *text);

G_END_DECLS
