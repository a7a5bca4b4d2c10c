#pragma once

#include "util/weft-id-map.h"
#include "util/weft-vector.h"

G_BEGIN_DECLS

/**
 * WeftIdTable:
 *
 * Records of one size, found by the 64-bit ids that a file gives them, however sparse those are.
 * Records never move, and are listed in order of adding until one is removed. Ids that count up
 * without gaps, as most do, are found without hashing. Several threads may read at once.
 */
typedef struct
{
  gsize record_size;
  WeftVector entries; /* WeftIdEntry *; past the live ones lie removed ones, to be used again */
  gsize length;
  guint64 first_id;
  WeftIdMap positions;
} WeftIdTable;

typedef struct
{
  guint64 id;
  guint64 position;
  guint64 record[];
} WeftIdEntry;

#define WEFT_ID_TABLE_INIT(Type) ((WeftIdTable){ .record_size = sizeof (Type) })

void weft_id_table_clear (WeftIdTable *self);
gpointer weft_id_table_ensure (WeftIdTable *self, guint64 id);
void weft_id_table_remove (WeftIdTable *self, gpointer record);

static inline gpointer
weft_id_table_get_nth (const WeftIdTable *self, gsize position)
{
  return weft_vector_index (&self->entries, WeftIdEntry *, position)->record;
}

static inline const WeftIdEntry *
weft_id_table_get_entry (gconstpointer record)
{
  return (const WeftIdEntry *) record - 1;
}

/* Returns the record with @id, or %NULL. */
static inline gpointer
weft_id_table_find (const WeftIdTable *self, guint64 id)
{
  guint64 position = id - self->first_id;

  if (position >= self->length
      || weft_vector_index (&self->entries, WeftIdEntry *, position)->id != id)
    position = weft_id_map_lookup (&self->positions, id);

  return position != WEFT_ID_MAP_MISSING ? weft_id_table_get_nth (self, position) : NULL;
}

/* For the ids that are pairs of 32-bit numbers. */
static inline guint64
weft_id_pair (guint32 high, guint32 low)
{
  return (guint64) high << 32 | low;
}

#define WEFT_ID_TABLE_FOREACH(self, Type, record)                                                  \
  /* NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot be parenthesised */                 \
  for (Type *record = weft_id_table_next ((self), NULL); (record) != NULL;                         \
       (record) = weft_id_table_next ((self), (record)))

static inline gpointer
weft_id_table_next (const WeftIdTable *self, gconstpointer record)
{
  gsize position = record == NULL ? 0 : weft_id_table_get_entry (record)->position + 1;

  return position < self->length ? weft_id_table_get_nth (self, position) : NULL;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftIdTable, weft_id_table_clear)

G_END_DECLS
