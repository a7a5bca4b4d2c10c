#pragma once

#include "loading/weft-gunzip.h"

G_BEGIN_DECLS

/**
 * WeftUnpacker:
 *
 * Decompresses one file, however many times it has been packed.
 */
typedef struct _WeftUnpacker WeftUnpacker;

gboolean weft_unpacker_recognises (const char *head, gsize length);
WeftUnpacker *
weft_unpacker_new (const char *head, gsize length, WeftReadFunc read, gpointer user_data);
void weft_unpacker_free (WeftUnpacker *self);
gssize weft_unpacker_read (WeftUnpacker *self, char *buffer, gsize size, GError **error);

gboolean weft_check_expansion (guint64 packed, guint64 unpacked, GError **error);

G_END_DECLS
