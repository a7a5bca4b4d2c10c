#pragma once

#include "util/weft-id-table.h"

G_BEGIN_DECLS

typedef struct
{
  gsize start;
  guint32 length;
  guint32 id;
} WeftKeySlot;

/**
 * WeftKeyTable:
 *
 * Numbers distinct sequences of words from 0, in order of first sight. It is the #WeftInterner of
 * loops that run once per event: it takes no lock, and belongs to one thread. All zeroes is empty.
 */
typedef struct
{
  WeftVector words;
  WeftKeySlot *slots;
  gsize n_slots;
  guint32 count;
} WeftKeyTable;

void weft_key_table_clear (WeftKeyTable *self);
guint32 weft_key_table_insert (WeftKeyTable *self, const guint64 *key, guint32 length);

static inline WeftKeySlot *
weft_key_table_probe (const WeftKeyTable *self, const guint64 *key, guint32 length)
{
  guint64 hash = 0;

  for (guint32 i = 0; i < length; i++)
    hash = weft_hash_mix (hash + 1, key[i]);

  for (;; hash++)
    {
      WeftKeySlot *slot = &self->slots[hash & (self->n_slots - 1)];
      const guint64 *words = (const guint64 *) self->words.data + slot->start;
      guint32 same = 0;

      if (slot->length == 0)
        return slot;
      if (slot->length != length)
        continue;
      while (same < length && words[same] == key[same])
        same++;
      if (same == length)
        return slot;
    }
}

/* @length is at least 1. The key is new if its number equals the count before the call. */
static inline guint32
weft_key_table_add (WeftKeyTable *self, const guint64 *key, guint32 length)
{
  if (G_LIKELY (self->n_slots > 0))
    {
      const WeftKeySlot *slot = weft_key_table_probe (self, key, length);

      if (G_LIKELY (slot->length > 0))
        return slot->id;
    }

  return weft_key_table_insert (self, key, length);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftKeyTable, weft_key_table_clear)

G_END_DECLS
