#pragma once

#include "model/graphs/weft-graph.h"

G_BEGIN_DECLS

/**
 * WeftBuckets:
 *
 * The rows of an array, grouped by one of their fields in linear time: the edges of each node, the
 * boxes of each layer. Rows keep their order. All zeroes can be cleared.
 */
typedef struct
{
  guint32 *starts;
  guint32 *rows;
} WeftBuckets;

void weft_buckets_init (WeftBuckets *self,
                        guint32 n_keys,
                        const guint32 *first_key,
                        gsize stride,
                        guint32 n_rows);
void weft_buckets_init_inputs (WeftBuckets *self, const WeftGraph *graph);
void weft_buckets_clear (WeftBuckets *self);

/* Groups @array by its member @field. Rows whose key is %WEFT_NONE are left out. */
#define weft_buckets_init_by(self, n_keys, array, field, n_rows)                                   \
  weft_buckets_init ((self), (n_keys), (n_rows) > 0 ? &(array)->field : NULL, sizeof *(array),     \
                     (n_rows))

static inline guint32
weft_buckets_count (const WeftBuckets *self, guint32 key)
{
  return self->starts[key + 1] - self->starts[key];
}

static inline guint32 *
weft_buckets_get (const WeftBuckets *self, guint32 key)
{
  return self->rows + self->starts[key];
}

/* Declares @row, and runs it over the rows with @key. */
#define WEFT_FOR_BUCKET(row, self, key)                                                            \
  for (guint32 row, *row##_at = weft_buckets_get ((self), (key)),                                  \
                    *row##_end = weft_buckets_get ((self), (key) + 1);                             \
       row##_at < row##_end && ((row) = *row##_at, TRUE); row##_at++)

guint32 *weft_rows_new_none (gsize count);
void weft_rows_sort (guint32 *rows, guint32 count, GCompareDataFunc compare, gpointer user_data);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftBuckets, weft_buckets_clear)

G_END_DECLS
