#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define WEFT_GZIP_SIGNATURE "\x1f\x8b\x08"

/* Reads packed bytes, like g_input_stream_read(). */
typedef gssize (*WeftReadFunc) (gpointer user_data, char *buffer, gsize size, GError **error);

/**
 * WeftGunzip:
 *
 * Inflates the members of a gzip file. libarchive never compares their checksums, and both it and
 * #GZlibDecompressor drop the last bytes that they inflated before a fault.
 */
typedef struct _WeftGunzip WeftGunzip;

WeftGunzip *weft_gunzip_new (const char *head, gsize length, WeftReadFunc read, gpointer user_data);
void weft_gunzip_free (WeftGunzip *self);
gssize weft_gunzip_read (gpointer gunzip, char *buffer, gsize size, GError **error);

gboolean weft_fail_unpacking (GError **error, const char *cause);

G_END_DECLS
