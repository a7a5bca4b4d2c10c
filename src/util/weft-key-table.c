#include "config.h"

#include "util/weft-key-table.h"

#define FIRST_N_SLOTS 64

void
weft_key_table_clear (WeftKeyTable *self)
{
  weft_vector_clear (&self->words);
  g_free (self->slots);
  *self = (WeftKeyTable){ 0 };
}

static void
grow (WeftKeyTable *self)
{
  g_autofree WeftKeySlot *old = self->slots;
  gsize n_old = self->n_slots;

  self->n_slots = MAX (FIRST_N_SLOTS, 2 * n_old);
  self->slots = g_new0 (WeftKeySlot, self->n_slots);

  for (gsize i = 0; i < n_old; i++)
    if (old[i].length > 0)
      *weft_key_table_probe (self, (guint64 *) self->words.data + old[i].start, old[i].length) =
          old[i];
}

/* The slow half of weft_key_table_add(), for a key that is not in the table. */
guint32
weft_key_table_insert (WeftKeyTable *self, const guint64 *key, guint32 length)
{
  gsize start = self->words.length;

  memcpy (weft_vector_extend (&self->words, length, sizeof *key), key, length * sizeof *key);
  if (2 * (gsize) self->count >= self->n_slots)
    grow (self);
  *weft_key_table_probe (self, key, length) = (WeftKeySlot){ start, length, self->count };

  return self->count++;
}
