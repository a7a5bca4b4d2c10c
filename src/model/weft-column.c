#include "config.h"

#include "model/weft-column.h"

static inline guint64
read_field (const char *field, gsize size)
{
  return size == sizeof (guint32) ? *(const guint32 *) field : *(const guint64 *) field;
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
  const char *fields = first;
  guint64 least = G_MAXUINT64;
  guint64 greatest = 0;
  guint64 spread;
  guint8 width;
  gpointer data;

  if (count == 0)
    return (WeftColumn){ 0 };

  for (gsize i = 0; i < count; i++)
    {
      guint64 value = read_field (fields + i * stride, field_size);

      least = MIN (least, value);
      greatest = MAX (greatest, value);
    }

  spread = greatest - least;
  if (spread == 0)
    return (WeftColumn){ .base = least };

  width = spread <= G_MAXUINT8 ? 1 : spread <= G_MAXUINT16 ? 2 : spread <= G_MAXUINT32 ? 4 : 8;
  data = weft_arena_alloc (arena, count * width);

  for (gsize i = 0; i < count; i++)
    {
      guint64 distance = read_field (fields + i * stride, field_size) - least;

      if (width == 1)
        ((guint8 *) data)[i] = distance;
      else if (width == 2)
        ((guint16 *) data)[i] = distance;
      else if (width == 4)
        ((guint32 *) data)[i] = distance;
      else
        ((guint64 *) data)[i] = distance;
    }

  return (WeftColumn){ data, least, width };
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
