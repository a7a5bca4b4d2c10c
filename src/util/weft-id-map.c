#include "config.h"

#include "util/weft-id-map.h"

#define FIRST_SIZE 32

static void
grow (WeftIdMap *self)
{
  g_autofree WeftIdMapSlot *old = self->slots;
  gsize old_size = old == NULL ? 0 : self->mask + 1;
  gsize size = MAX (FIRST_SIZE, old_size * 2);

  self->slots = memset (g_new (WeftIdMapSlot, size), 0xff, size * sizeof *old);
  self->mask = size - 1;

  for (gsize i = 0; i < old_size; i++)
    if (old[i].value != WEFT_ID_MAP_MISSING)
      self->slots[weft_id_map_find_slot (self, old[i].key)] = old[i];
}

/* Adds @key, or replaces its value. */
void
weft_id_map_insert (WeftIdMap *self, guint64 key, guint32 value)
{
  WeftIdMapSlot *slot;

  if (self->slots == NULL || self->count * 2 >= self->mask)
    grow (self);

  slot = &self->slots[weft_id_map_find_slot (self, key)];
  self->count += slot->value == WEFT_ID_MAP_MISSING;
  *slot = (WeftIdMapSlot){ key, value };
}

/* Removes @key, and returns the value that it had or %WEFT_ID_MAP_MISSING. */
guint32
weft_id_map_steal (WeftIdMap *self, guint64 key)
{
  gsize hole;
  guint32 value;

  if (self->count == 0)
    return WEFT_ID_MAP_MISSING;

  hole = weft_id_map_find_slot (self, key);
  value = self->slots[hole].value;
  if (value == WEFT_ID_MAP_MISSING)
    return value;

  /* Move up the entries that probed past the hole, so that no tombstone is needed. */
  for (gsize next = (hole + 1) & self->mask; self->slots[next].value != WEFT_ID_MAP_MISSING;
       next = (next + 1) & self->mask)
    {
      gsize home = weft_hash_mix (0, self->slots[next].key);

      if (((next - home) & self->mask) >= ((next - hole) & self->mask))
        {
          self->slots[hole] = self->slots[next];
          hole = next;
        }
    }

  self->slots[hole].value = WEFT_ID_MAP_MISSING;
  self->count--;

  return value;
}

void
weft_id_map_clear (WeftIdMap *self)
{
  g_free (self->slots);
  *self = (WeftIdMap){ 0 };
}
