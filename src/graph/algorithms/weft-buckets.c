#include "config.h"

#include "graph/algorithms/weft-buckets.h"
#include "util/weft-vector.h"

#include <string.h>

/**
 * weft_buckets_init:
 * @first_key: the key of row 0: below @n_keys, or %WEFT_NONE
 * @stride: bytes from one key to the next
 */
void
weft_buckets_init (WeftBuckets *self,
                   guint32 n_keys,
                   const guint32 *first_key,
                   gsize stride,
                   guint32 n_rows)
{
  guint32 *starts = g_new0 (guint32, (gsize) n_keys + 2);

  for (guint32 row = 0; row < n_rows; row++)
    {
      guint32 key = G_STRUCT_MEMBER (guint32, first_key, row * stride);

      if (key != WEFT_NONE)
        starts[key + 2]++;
    }
  for (guint32 key = 0; key < n_keys; key++)
    starts[key + 2] += starts[key + 1];

  self->starts = starts;
  self->rows = g_new (guint32, (gsize) starts[n_keys + 1] + 1);
  for (guint32 row = 0; row < n_rows; row++)
    {
      guint32 key = G_STRUCT_MEMBER (guint32, first_key, row * stride);

      if (key != WEFT_NONE)
        self->rows[starts[key + 1]++] = row;
    }
}

void
weft_buckets_clear (WeftBuckets *self)
{
  g_clear_pointer (&self->starts, g_free);
  g_clear_pointer (&self->rows, g_free);
}

/**
 * weft_rows_new_none:
 *
 * Returns: (transfer full): @count times %WEFT_NONE
 */
guint32 *
weft_rows_new_none (gsize count)
{
  return memset (g_new (guint32, count + 1), 0xff, (count + 1) * sizeof (guint32));
}

/* A stable sort that is quick for the few rows that most nodes have. */
void
weft_rows_sort (guint32 *rows, guint32 count, GCompareDataFunc compare, gpointer user_data)
{
  if (count > 16)
    {
      g_qsort_with_data (rows, count, sizeof *rows, compare, user_data);
      return;
    }

  for (guint32 i = 1; i < count; i++)
    {
      guint32 row = rows[i], at = i;

      for (; at > 0 && compare (&rows[at - 1], &row, user_data) > 0; at--)
        rows[at] = rows[at - 1];
      rows[at] = row;
    }
}

static int
compare_slots (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const WeftEdge *edges = user_data;
  guint32 p = edges[*(const guint32 *) a].to_slot, q = edges[*(const guint32 *) b].to_slot;

  return WEFT_COMPARE (p, q);
}

/* The edges into each node, in the order of their slots. */
void
weft_buckets_init_inputs (WeftBuckets *self, const WeftGraph *graph)
{
  weft_buckets_init_by (self, graph->n_nodes, graph->edges, to, graph->n_edges);
  for (guint32 i = 0; i < graph->n_nodes; i++)
    weft_rows_sort (weft_buckets_get (self, i), weft_buckets_count (self, i), compare_slots,
                    (gpointer) graph->edges);
}
