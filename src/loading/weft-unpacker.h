#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Reads packed bytes, like g_input_stream_read(). */
typedef gssize (*WeftReadFunc) (gpointer user_data, char *buffer, gsize size, GError **error);

/**
 * WeftUnpacker:
 *
 * Decompresses one file through libarchive.
 */
typedef struct _WeftUnpacker WeftUnpacker;

gboolean weft_unpacker_recognises (const char *head, gsize length);
WeftUnpacker *
weft_unpacker_new (const char *head, gsize length, WeftReadFunc read, gpointer user_data);
void weft_unpacker_free (WeftUnpacker *self);
gssize weft_unpacker_read (WeftUnpacker *self, char *buffer, gsize size, GError **error);

G_END_DECLS
