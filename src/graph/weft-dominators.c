/* The iterative algorithm of Cooper, Harvey and Kennedy. */

#include "config.h"

#include "graph/weft-dominators.h"

static guint32
intersect (const WeftDominators *self, const guint32 *numbers, guint32 a, guint32 b)
{
  while (a != b && a != self->n_blocks && b != self->n_blocks)
    if (numbers[a] > numbers[b])
      a = self->parents[a];
    else
      b = self->parents[b];

  return a == b ? a : self->n_blocks;
}

static gboolean
improve (WeftDominators *self, const guint32 *numbers, const WeftArc *jumps)
{
  gboolean changed = FALSE;

  for (guint32 i = 0; i < self->n_blocks; i++)
    {
      guint32 block = self->order[i], parent = WEFT_NONE;

      if (self->parents[block] == self->n_blocks)
        continue;

      WEFT_FOR_BUCKET (jump, &self->entries, block)
        {
          guint32 from = jumps[jump].from;

          if (self->parents[from] != WEFT_NONE)
            parent = parent == WEFT_NONE ? from : intersect (self, numbers, parent, from);
        }

      parent = parent == WEFT_NONE ? self->n_blocks : parent;
      changed |= parent != self->parents[block];
      self->parents[block] = parent;
    }

  return changed;
}

/* Numbers the tree so that what a block dominates is a range. */
static void
number_subtrees (WeftDominators *self)
{
  g_autofree guint32 *next = g_new0 (guint32, self->n_blocks + 1);

  self->first = g_new0 (guint32, self->n_blocks + 1);
  self->sizes = g_new0 (guint32, self->n_blocks + 1);
  for (guint32 i = self->n_blocks; i > 0; i--)
    self->sizes[self->parents[self->order[i - 1]]] += ++self->sizes[self->order[i - 1]];

  for (guint32 i = 0; i < self->n_blocks; i++)
    {
      guint32 block = self->order[i];

      self->first[block] = next[self->parents[block]];
      next[self->parents[block]] += self->sizes[block];
      next[block] = self->first[block] + 1;
    }
}

void
weft_dominators_init (WeftDominators *self, guint32 n_blocks, const WeftArc *jumps, guint32 n_jumps)
{
  g_autofree guint32 *numbers = weft_number_depth_first (n_blocks, jumps, n_jumps);

  self->n_blocks = n_blocks;
  self->order = weft_rows_invert (numbers, n_blocks);
  self->parents = weft_rows_new_none (n_blocks);
  weft_buckets_init_by (&self->entries, n_blocks, jumps, to, n_jumps);

  while (improve (self, numbers, jumps))
    continue;
  number_subtrees (self);
}

void
weft_dominators_clear (WeftDominators *self)
{
  g_clear_pointer (&self->order, g_free);
  g_clear_pointer (&self->parents, g_free);
  g_clear_pointer (&self->first, g_free);
  g_clear_pointer (&self->sizes, g_free);
  weft_buckets_clear (&self->entries);
}
