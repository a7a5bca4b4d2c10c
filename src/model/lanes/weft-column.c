#include "config.h"

#include "model/lanes/weft-column.h"

/* Rows are visited once for each field, so they go in blocks that stay in the first-level cache. */
#define BLOCK_SIZE (16 << 10)

/* With constant sizes, each use of these becomes a loop with no branch in it. */
G_ALWAYS_INLINE static inline guint64
read_field (const char *field, gsize size)
{
  return size == sizeof (guint32) ? *(const guint32 *) field : *(const guint64 *) field;
}

G_ALWAYS_INLINE static inline void
widen_bounds (WeftColumnField *field, const char *next, gsize size, gsize stride, gsize count)
{
  guint64 least = field->column->base;
  guint64 greatest = field->greatest;

  for (; count > 0; count--, next += stride)
    {
      least = MIN (least, read_field (next, size));
      greatest = MAX (greatest, read_field (next, size));
    }

  field->column->base = least;
  field->greatest = greatest;
}

G_ALWAYS_INLINE static inline void
store_distances (WeftColumn column,
                 gsize first,
                 const char *next,
                 gsize size,
                 gsize stride,
                 gsize count)
{
  if (column.width == 1)
    for (gsize i = 0; i < count; i++)
      ((guint8 *) column.data)[first + i] = read_field (next + i * stride, size) - column.base;
  else if (column.width == 2)
    for (gsize i = 0; i < count; i++)
      ((guint16 *) column.data)[first + i] = read_field (next + i * stride, size) - column.base;
  else if (column.width == 4)
    for (gsize i = 0; i < count; i++)
      ((guint32 *) column.data)[first + i] = read_field (next + i * stride, size) - column.base;
  else if (column.width == 8)
    for (gsize i = 0; i < count; i++)
      ((guint64 *) column.data)[first + i] = read_field (next + i * stride, size) - column.base;
}

static void
sweep (gboolean stores,
       const char *rows,
       gsize stride,
       gsize count,
       WeftColumnField *fields,
       guint n_fields)
{
  gsize rows_per_block = BLOCK_SIZE / stride + 1;

  for (gsize first = 0; first < count; first += rows_per_block)
    for (WeftColumnField *field = fields; field < fields + n_fields; field++)
      {
        const char *start = rows + first * stride + field->offset;
        gsize length = MIN (rows_per_block, count - first);

        if (stores && field->size == sizeof (guint32))
          store_distances (*field->column, first, start, sizeof (guint32), stride, length);
        else if (stores)
          store_distances (*field->column, first, start, sizeof (guint64), stride, length);
        else if (field->size == sizeof (guint32))
          widen_bounds (field, start, sizeof (guint32), stride, length);
        else
          widen_bounds (field, start, sizeof (guint64), stride, length);
      }
}

/**
 * weft_columns_pack:
 * @rows: @count structs, @stride bytes apart
 * @fields: (array length=n_fields): each gets its column filled in
 *
 * Packs several fields in two passes over the rows, however many fields there are.
 */
void
weft_columns_pack (WeftArena *arena,
                   gconstpointer rows,
                   gsize stride,
                   gsize count,
                   WeftColumnField *fields,
                   guint n_fields)
{
  for (guint i = 0; i < n_fields; i++)
    *fields[i].column = (WeftColumn){ .base = count > 0 ? G_MAXUINT64 : 0 };

  sweep (FALSE, rows, stride, count, fields, n_fields);

  for (guint i = 0; i < n_fields; i++)
    {
      WeftColumn *column = fields[i].column;
      guint64 spread = fields[i].greatest - column->base;

      if (spread == 0)
        continue;

      column->width = spread <= G_MAXUINT8    ? 1
                      : spread <= G_MAXUINT16 ? 2
                      : spread <= G_MAXUINT32 ? 4
                                              : 8;
      column->data = weft_arena_alloc (arena, count * column->width);
    }

  sweep (TRUE, rows, stride, count, fields, n_fields);
}

/**
 * weft_column_pack:
 * @first: the first of @count unsigned fields, @stride bytes apart
 * @field_size: 4 or 8
 */
WeftColumn
weft_column_pack (WeftArena *arena,
                  gconstpointer first,
                  gsize field_size,
                  gsize stride,
                  gsize count)
{
  WeftColumn column;

  weft_columns_pack (arena, first, stride, count, &(WeftColumnField){ &column, .size = field_size },
                     1);

  return column;
}

/* Searches outwards from @guess, so that the cost is the logarithm of how wrong it is. */
static guint32
count_before_near (const WeftTime *times, gsize low, gsize high, gsize guess, WeftTime time)
{
  gsize step = 1;

  if (guess < high && times[guess] < time)
    {
      for (low = guess + 1; low + step <= high && times[low + step - 1] < time; step *= 2)
        low += step;
      high = MIN (high, low + step - 1);
    }
  else
    {
      for (high = guess; high >= low + step && times[high - step] >= time; step *= 2)
        high -= step;
      if (high >= low + step)
        low = high - step + 1;
    }

  return low + weft_times_count_before (times + low, high - low, time);
}

/**
 * weft_times_count_before_each:
 * @bounds: (array length=n_bounds): never decreasing
 * @counts: (out caller-allocates) (array length=n_bounds)
 *
 * weft_times_count_before() for the edges of a row of pixels. Each pixel is expected to hold as
 * many times as the one before it, which keeps the search within a cache line or two.
 */
void
weft_times_count_before_each (const WeftTime *times,
                              guint32 count,
                              const WeftTime *bounds,
                              guint n_bounds,
                              guint32 *counts)
{
  const gsize pixels_ahead = 12;
  gsize position = 0;
  gsize stride = 0;

  for (guint i = 0; i < n_bounds; i++)
    {
      gsize next = position;

      if (position < count && times[position] < bounds[i])
        {
          __builtin_prefetch (times + MIN (position + pixels_ahead * stride, count));
          next = count_before_near (times, position + 1, count,
                                    MIN (position + MAX (stride, 1), count), bounds[i]);
        }

      stride = i == 0 ? 0 : next - position;
      counts[i] = position = next;
    }
}

/* How many of the first @count rows, which are sorted, are below @value. */
guint32
weft_column_count_below (const WeftColumn *self, guint32 count, guint64 value)
{
  guint32 first = 0;

  while (count > 0)
    {
      guint32 half = count / 2;

      first += weft_column_get (self, first + half) < value ? count - half : 0;
      count = half;
    }

  return first;
}
