#pragma once

#include "model/weft-catalog.h"
#include "util/weft-codec.h"

G_BEGIN_DECLS

/* A definition refers only to those of the kinds before its own. */
typedef enum
{
  WEFT_CATALOG_STRINGS,
  WEFT_CATALOG_PROPERTIES,
  WEFT_CATALOG_NAMES,
  WEFT_CATALOG_COUNTERS,
  WEFT_CATALOG_SCOPES,
  WEFT_CATALOG_OPERATIONS,
  WEFT_CATALOG_N_KINDS,
} WeftCatalogKind;

guint32 _weft_catalog_count (const WeftCatalog *self, WeftCatalogKind kind);

void _weft_catalog_code (WeftCatalog *self, WeftCodec *codec);

G_END_DECLS
