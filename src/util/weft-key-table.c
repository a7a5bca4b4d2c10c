#include "config.h"

#include "util/weft-key-table.h"

#define FIRST_N_SLOTS 64

void
weft_key_table_clear (WeftKeyTable *self)
{
  weft_vector_clear (&self->words);
  weft_vector_clear (&self->starts);
  g_free (self->slots);
  *self = (WeftKeyTable){ 0 };
}

static void
put (WeftKeyTable *self, WeftKeySlot slot)
{
  gsize place = slot.hash;

  while (self->slots[place &= self->mask].hash != 0)
    place++;
  self->slots[place] = slot;
}

static void
grow (WeftKeyTable *self)
{
  g_autofree WeftKeySlot *old = self->slots;
  gsize n_old = old != NULL ? self->mask + 1 : 0;

  self->mask = MAX (FIRST_N_SLOTS, 2 * n_old) - 1;
  self->slots = g_new0 (WeftKeySlot, self->mask + 1);
  for (gsize i = 0; i < n_old; i++)
    if (old[i].hash != 0)
      put (self, old[i]);
}

/* The slow half of weft_key_table_add(), for a key that is not in the table. */
guint32
weft_key_table_insert (WeftKeyTable *self, const guint64 *key, guint32 length, guint32 hash)
{
  guint32 id;

  if (self->starts.length == 0)
    *weft_vector_push (&self->starts, gsize) = 0;
  id = self->starts.length - 1;

  memcpy (weft_vector_extend (&self->words, length, sizeof *key), key, length * sizeof *key);
  *weft_vector_push (&self->starts, gsize) = self->words.length;
  if (2 * (gsize) id >= self->mask)
    grow (self);
  put (self, (WeftKeySlot){ hash, id });

  return id;
}
