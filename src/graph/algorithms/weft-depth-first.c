#include "config.h"

#include "graph/algorithms/weft-depth-first.h"

#include "graph/algorithms/weft-buckets.h"

/**
 * weft_number_depth_first:
 *
 * Numbers vertices in reverse postorder, from those without inputs first. An arc that does not
 * lead to a higher number closes a cycle.
 *
 * Returns: (transfer full): the number of each vertex
 */
guint32 *
weft_number_depth_first (guint32 n_vertices, const WeftArc *arcs, guint32 n_arcs)
{
  guint32 *numbers = g_new0 (guint32, n_vertices);
  g_autofree guint32 *cursors = weft_rows_new_none (n_vertices);
  g_autofree guint32 *stack = g_new (guint32, n_vertices);
  g_autofree guint8 *has_input = g_new0 (guint8, n_vertices);
  g_auto (WeftBuckets) outputs = { 0 };
  guint32 left = n_vertices;

  weft_buckets_init_by (&outputs, n_vertices, arcs, from, n_arcs);
  for (guint32 i = 0; i < n_arcs; i++)
    has_input[arcs[i].to] = TRUE;

  for (gsize i = 0; i < 2 * (gsize) n_vertices; i++)
    {
      guint32 root = i % n_vertices, depth = 0;

      if (cursors[root] != WEFT_NONE || (i < n_vertices && has_input[root]))
        continue;

      cursors[root] = 0;
      stack[depth++] = root;
      while (depth > 0)
        {
          guint32 at = stack[depth - 1], next;

          if (cursors[at] == weft_buckets_count (&outputs, at))
            {
              numbers[stack[--depth]] = --left;
              continue;
            }

          next = arcs[weft_buckets_get (&outputs, at)[cursors[at]++]].to;
          if (cursors[next] == WEFT_NONE)
            {
              cursors[next] = 0;
              stack[depth++] = next;
            }
        }
    }

  return numbers;
}

/**
 * weft_rows_invert:
 * @numbers: (array length=count): a permutation
 *
 * Returns: (transfer full): for each number, the row that has it
 */
guint32 *
weft_rows_invert (const guint32 *numbers, guint32 count)
{
  guint32 *rows = g_new (guint32, count);

  for (guint32 i = 0; i < count; i++)
    rows[numbers[i]] = i;

  return rows;
}
