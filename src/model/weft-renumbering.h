#pragma once

#include "model/lanes/weft-lane.h"

G_BEGIN_DECLS

/**
 * WeftRenumbering:
 * @is_needed: whether any id changes
 *
 * For each definition of one catalog, its id in another: a vector of ids for each kind. Names are
 * listed by their index. Listings from weft_catalog_pack_text() are not renumbered.
 */
typedef struct
{
  WeftVector strings;
  WeftVector properties;
  WeftVector names;
  WeftVector counters;
  WeftVector scopes;
  WeftVector operations;
  gboolean is_needed;
} WeftRenumbering;

WeftRenumbering weft_catalog_merge (WeftCatalog *self, const WeftCatalog *other);
const WeftLane *
weft_renumbering_apply (const WeftRenumbering *self, const WeftLane *lane, WeftArena *arena);
void weft_renumbering_clear (WeftRenumbering *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftRenumbering, weft_renumbering_clear)

G_END_DECLS
