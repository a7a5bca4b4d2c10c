#pragma once

#include "util/weft-id-table.h"

G_BEGIN_DECLS

typedef struct
{
  guint32 hash; /* 0 in an empty slot */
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
  WeftVector starts; /* of each key in @words, and then their end */
  WeftKeySlot *slots;
  gsize mask;
} WeftKeyTable;

void weft_key_table_clear (WeftKeyTable *self);
guint32
weft_key_table_insert (WeftKeyTable *self, const guint64 *key, guint32 length, guint32 hash);

/* @length is at least 1. The key is new if its number equals the count before the call. */
static inline guint32
weft_key_table_add (WeftKeyTable *self, const guint64 *key, guint32 length)
{
  guint64 mixed = 0;
  guint32 hash;

  for (guint32 i = 0; i < length; i++)
    mixed = weft_hash_mix (mixed + 1, key[i]);
  hash = MAX ((guint32) mixed, 1);

  for (gsize place = hash; self->slots != NULL && self->slots[place &= self->mask].hash != 0;
       place++)
    if (self->slots[place].hash == hash)
      {
        const gsize *start = &weft_vector_index (&self->starts, gsize, self->slots[place].id);
        const guint64 *words = &weft_vector_index (&self->words, guint64, *start);
        guint32 same = 0;

        while (start[1] - start[0] == length && same < length && words[same] == key[same])
          same++;
        if (G_LIKELY (same == length))
          return self->slots[place].id;
      }

  return weft_key_table_insert (self, key, length, hash);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftKeyTable, weft_key_table_clear)

G_END_DECLS
