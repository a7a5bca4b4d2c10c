#pragma once

#include "model/weft-catalog.h"
#include "util/weft-id-map.h"

G_BEGIN_DECLS

/**
 * WeftCatalogCache:
 *
 * One thread's memory of what it has added to a catalog, for definitions that events imply over
 * and over, where the catalog's lock would show. A *constant* is a string that keeps its address
 * and its text for as long as the cache lives. Set @catalog, and leave the rest zero.
 */
typedef struct
{
  WeftCatalog *catalog;
  WeftIdMap constants;
  WeftIdMap operations;
} WeftCatalogCache;

WeftStringId weft_catalog_cache_get_string (WeftCatalogCache *self, const char *constant);
WeftNameId
weft_catalog_cache_get_name (WeftCatalogCache *self, const char *constant, WeftCategory category);
WeftOperationId weft_catalog_cache_get_operation (WeftCatalogCache *self,
                                                  const WeftOperation *operation);
void weft_catalog_cache_clear (WeftCatalogCache *self);

G_END_DECLS
