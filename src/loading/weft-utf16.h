#pragma once

#include "loading/weft-gunzip.h"

G_BEGIN_DECLS

/**
 * WeftUtf16:
 *
 * Reads UTF-16 text as UTF-8.
 */
typedef struct _WeftUtf16 WeftUtf16;

WeftUtf16 *weft_utf16_new (const char *head, gsize length, WeftReadFunc read, gpointer user_data);
void weft_utf16_free (WeftUtf16 *self);
gssize weft_utf16_read (WeftUtf16 *self, char *buffer, gsize size, GError **error);

G_END_DECLS
