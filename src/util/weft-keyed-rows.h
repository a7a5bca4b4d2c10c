#pragma once

#include "util/weft-hash.h"
#include "util/weft-vector.h"

G_BEGIN_DECLS

/**
 * WeftKeyedRows:
 * @rows: in order of first sight
 *
 * Structs in a vector that are found by their first few bytes. Unlike a #GHashTable it takes keys
 * of several words with no allocation for each. All zeroes is empty. The sizes are arguments, so
 * that the compiler can specialise each use.
 */
typedef struct
{
  WeftVector rows;
  guint32 *slots;
  guint32 n_slots;
} WeftKeyedRows;

#define WEFT_KEYED_ROWS_ABSENT G_MAXUINT32

void weft_keyed_rows_grow (WeftKeyedRows *self, gsize key_size, gsize row_size);
void weft_keyed_rows_reset (WeftKeyedRows *self);
void weft_keyed_rows_clear (WeftKeyedRows *self);

static inline guint32 *
weft_keyed_rows_probe (const WeftKeyedRows *self, gconstpointer key, gsize key_size, gsize row_size)
{
  const char *rows = self->rows.data;
  guint32 mask = self->n_slots - 1;
  guint32 i = weft_hash_bytes (key, key_size) & mask;

  while (self->slots[i] != WEFT_KEYED_ROWS_ABSENT
         && memcmp (rows + self->slots[i] * row_size, key, key_size) != 0)
    i = (i + 1) & mask;

  return &self->slots[i];
}

/* The row that starts with @key, or %WEFT_KEYED_ROWS_ABSENT. */
static inline guint32
weft_keyed_rows_find (const WeftKeyedRows *self, gconstpointer key, gsize key_size, gsize row_size)
{
  if (self->n_slots == 0)
    return WEFT_KEYED_ROWS_ABSENT;
  return *weft_keyed_rows_probe (self, key, key_size, row_size);
}

/* Appends @row, or overwrites the row with its key, and says where it is. */
static inline guint32
weft_keyed_rows_put (WeftKeyedRows *self, gconstpointer row, gsize key_size, gsize row_size)
{
  guint32 *slot;

  if (G_UNLIKELY (self->rows.length * 2 >= self->n_slots))
    weft_keyed_rows_grow (self, key_size, row_size);

  slot = weft_keyed_rows_probe (self, row, key_size, row_size);
  if (*slot == WEFT_KEYED_ROWS_ABSENT)
    {
      *slot = self->rows.length;
      weft_vector_extend (&self->rows, 1, row_size);
    }
  memcpy ((char *) self->rows.data + *slot * row_size, row, row_size);

  return *slot;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftKeyedRows, weft_keyed_rows_clear)

G_END_DECLS
