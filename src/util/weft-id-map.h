#pragma once

#include "util/weft-hash.h"

G_BEGIN_DECLS

#define WEFT_ID_MAP_MISSING G_MAXUINT32

typedef struct
{
  guint64 key;
  guint32 value;
} WeftIdMapSlot;

/**
 * WeftIdMap:
 *
 * Maps sparse 64-bit ids to row numbers, for look-ups that happen once per event, where the two
 * indirect calls of a GHashTable show in a profile. All zeroes is an empty map.
 */
typedef struct
{
  WeftIdMapSlot *slots;
  gsize mask;
  gsize count;
} WeftIdMap;

void weft_id_map_insert (WeftIdMap *self, guint64 key, guint32 value);
guint32 weft_id_map_steal (WeftIdMap *self, guint64 key);
void weft_id_map_clear (WeftIdMap *self);

static inline gsize
weft_id_map_find_slot (const WeftIdMap *self, guint64 key)
{
  gsize slot = weft_hash_mix (0, key) & self->mask;

  while (self->slots[slot].value != WEFT_ID_MAP_MISSING && self->slots[slot].key != key)
    slot = (slot + 1) & self->mask;

  return slot;
}

/* The value of @key, or %WEFT_ID_MAP_MISSING. */
static inline guint32
weft_id_map_lookup (const WeftIdMap *self, guint64 key)
{
  return self->slots == NULL ? WEFT_ID_MAP_MISSING
                             : self->slots[weft_id_map_find_slot (self, key)].value;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftIdMap, weft_id_map_clear)

G_END_DECLS
