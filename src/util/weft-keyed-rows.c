#include "config.h"

#include "util/weft-keyed-rows.h"

#define FEWEST_SLOTS 64

static void
empty_slots (WeftKeyedRows *self, guint32 n_slots)
{
  if (n_slots != self->n_slots)
    {
      g_free (self->slots);
      self->slots = g_new (guint32, n_slots);
      self->n_slots = n_slots;
    }
  memset (self->slots, 0xff, n_slots * sizeof *self->slots);
}

void
weft_keyed_rows_grow (WeftKeyedRows *self, gsize key_size, gsize row_size)
{
  const char *rows = self->rows.data;

  empty_slots (self, MAX (FEWEST_SLOTS, self->n_slots * 4));
  for (guint32 row = 0; row < self->rows.length; row++)
    *weft_keyed_rows_probe (self, rows + row * row_size, key_size, row_size) = row;
}

/* Empties it in time that follows the rows it held, and keeps room for as many. */
void
weft_keyed_rows_reset (WeftKeyedRows *self)
{
  empty_slots (self, MAX (FEWEST_SLOTS, 2u << g_bit_storage (self->rows.length)));
  self->rows.length = 0;
}

void
weft_keyed_rows_clear (WeftKeyedRows *self)
{
  weft_vector_clear (&self->rows);
  g_free (self->slots);
  *self = (WeftKeyedRows){ 0 };
}
