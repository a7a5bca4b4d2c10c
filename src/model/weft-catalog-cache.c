#include "config.h"

#include "model/weft-catalog-cache.h"

/* With no category, the constant is a string and not a name. */
static guint32
get_constant (WeftCatalogCache *self, const char *constant, WeftCategory category)
{
  guint64 key = (guint64) GPOINTER_TO_SIZE (constant) << WEFT_CATEGORY_BITS | category;
  guint32 id = weft_id_map_lookup (&self->constants, key);

  if (id == WEFT_ID_MAP_MISSING)
    {
      id = category == WEFT_CATEGORY_NONE
               ? weft_catalog_add_string (self->catalog, constant)
               : weft_catalog_add_plain_name (self->catalog, constant, category);
      weft_id_map_insert (&self->constants, key, id);
    }

  return id;
}

WeftStringId
weft_catalog_cache_get_string (WeftCatalogCache *self, const char *constant)
{
  return get_constant (self, constant, WEFT_CATEGORY_NONE);
}

WeftNameId
weft_catalog_cache_get_name (WeftCatalogCache *self, const char *constant, WeftCategory category)
{
  g_return_val_if_fail (category != WEFT_CATEGORY_NONE, 0);

  return get_constant (self, constant, category);
}

WeftOperationId
weft_catalog_cache_get_operation (WeftCatalogCache *self, const WeftOperation *operation)
{
  guint64 key = ((guint64) operation->name * (WEFT_PATTERN_LOCAL + 1) + operation->pattern) << 32
                | operation->root;
  WeftOperationId id = weft_id_map_lookup (&self->operations, key);

  if (id == WEFT_ID_MAP_MISSING)
    {
      id = weft_catalog_add_operation (self->catalog, operation);
      weft_id_map_insert (&self->operations, key, id);
    }

  return id;
}

void
weft_catalog_cache_clear (WeftCatalogCache *self)
{
  weft_id_map_clear (&self->constants);
  weft_id_map_clear (&self->operations);
}
