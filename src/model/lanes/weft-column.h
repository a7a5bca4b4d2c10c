#pragma once

#include "model/weft-types.h"
#include "util/weft-arena.h"

G_BEGIN_DECLS

/**
 * WeftColumn:
 *
 * Integers stored as their distance from the smallest, in as few bytes as the largest needs.
 * A field that a format never fills, or that never varies, takes no room at all.
 */
typedef struct
{
  gconstpointer data;
  guint64 base;
  guint8 width;
} WeftColumn;

/* An unsigned field of a struct, of 32 or 64 bits, and the column that it is to become. */
typedef struct
{
  WeftColumn *column;
  gsize offset;
  gsize size;
  guint64 greatest; /* private, and 0 at first */
} WeftColumnField;

#define WEFT_COLUMN_FIELD(column, Row, field)                                                      \
  {                                                                                                \
    (column), offsetof (Row, field), G_SIZEOF_MEMBER (Row, field), 0                               \
  }

void weft_columns_pack (WeftArena *arena,
                        gconstpointer rows,
                        gsize stride,
                        gsize count,
                        WeftColumnField *fields,
                        guint n_fields);
WeftColumn weft_column_pack (WeftArena *arena,
                             gconstpointer first,
                             gsize field_size,
                             gsize stride,
                             gsize count);

/* Packs one unsigned @field, of 32 or 64 bits, out of an array of structs. */
#define weft_column_pack_field(arena, rows, field, count)                                          \
  ((count) == 0 ? (WeftColumn){ 0 }                                                                \
                : weft_column_pack ((arena), &(rows)->field, sizeof (rows)->field, sizeof *(rows), \
                                    (count)))

static inline guint64
weft_column_get (const WeftColumn *self, gsize row)
{
  switch (self->width)
    {
    case 0:
      return self->base;
    case 1:
      return self->base + ((const guint8 *) self->data)[row];
    case 2:
      return self->base + ((const guint16 *) self->data)[row];
    case 4:
      return self->base + ((const guint32 *) self->data)[row];
    default:
      return self->base + ((const guint64 *) self->data)[row];
    }
}

guint32 weft_column_count_below (const WeftColumn *self, guint32 count, guint64 value);

/* How many of the sorted @times are earlier than @time. */
static inline guint32
weft_times_count_before (const WeftTime *times, guint32 count, WeftTime time)
{
  guint32 first = 0;

  while (count > 0)
    {
      guint32 half = count / 2;

      first += times[first + half] < time ? count - half : 0;
      count = half;
    }

  return first;
}

void weft_times_count_before_each (const WeftTime *times,
                                   guint32 count,
                                   const WeftTime *bounds,
                                   guint n_bounds,
                                   guint32 *counts);

G_END_DECLS
