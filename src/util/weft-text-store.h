#pragma once

#include "util/weft-codec.h"

G_BEGIN_DECLS

/**
 * WeftTextStore:
 *
 * Keeps long texts that are seldom read, such as a compiler's listings, compressed. Any thread may
 * use it.
 */
typedef struct _WeftTextStore WeftTextStore;

WeftTextStore *weft_text_store_new (void);
void weft_text_store_free (WeftTextStore *self);

guint32 weft_text_store_add (WeftTextStore *self, const char *text, gsize length);
void weft_text_store_append_to (WeftTextStore *self, guint32 id, GString *text);

void weft_text_store_code (WeftTextStore *self, WeftCodec *codec);

G_END_DECLS
