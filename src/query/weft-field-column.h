#pragma once

#include "model/records/weft-field.h"
#include "util/weft-vector.h"

G_BEGIN_DECLS

/**
 * WeftFieldColumn:
 *
 * A value for each of perhaps millions of rows, without its attribute. A row that was never set has
 * %WEFT_FIELD_NONE, and a column that was never set takes no room. All zeroes is empty.
 */
typedef struct
{
  WeftVector numbers;
  WeftVector types;
} WeftFieldColumn;

static inline WeftField
weft_field_column_get (const WeftFieldColumn *self, gsize row)
{
  if (row >= self->types.length)
    return (WeftField){ 0 };

  return weft_field_number (0, weft_vector_index (&self->types, guint8, row),
                            weft_vector_index (&self->numbers, guint64, row));
}

static inline void
weft_field_column_set (WeftFieldColumn *self, gsize row, WeftField value)
{
  *weft_vector_reach (&self->numbers, guint64, row, 0) = value.number;
  *weft_vector_reach (&self->types, guint8, row, WEFT_FIELD_NONE) = value.type;
}

static inline void
weft_field_column_clear (WeftFieldColumn *self)
{
  weft_vector_clear (&self->numbers);
  weft_vector_clear (&self->types);
}

G_END_DECLS
