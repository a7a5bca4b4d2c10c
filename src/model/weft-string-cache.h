#pragma once

#include "model/weft-catalog.h"

G_BEGIN_DECLS

/**
 * WeftStringCache:
 *
 * One thread's memory of recent strings, for formats that spell the same text out again and again.
 * A repeat costs a hash and a comparison, and takes no lock.
 */
typedef struct _WeftStringCache WeftStringCache;

WeftStringCache *weft_string_cache_new (WeftCatalog *catalog);
void weft_string_cache_free (WeftStringCache *self);

WeftStringId weft_string_cache_add (WeftStringCache *self, const char *text, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftStringCache, weft_string_cache_free)

G_END_DECLS
