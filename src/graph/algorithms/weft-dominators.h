#pragma once

#include "graph/algorithms/weft-buckets.h"
#include "graph/algorithms/weft-depth-first.h"

G_BEGIN_DECLS

/**
 * WeftDominators:
 * @order: (array length=n_blocks): the blocks in reverse postorder
 * @parents: the immediate dominator of each block; @n_blocks stands above all entries
 * @leaps: a dominator further up, such that any is reached in logarithmically many steps
 * @entries: of each block, the jumps into it
 */
typedef struct
{
  guint32 n_blocks;
  guint32 *order;
  guint32 *parents;
  guint32 *leaps;
  guint32 *first;
  guint32 *sizes;
  WeftBuckets entries;
} WeftDominators;

void weft_dominators_init (WeftDominators *self,
                           guint32 n_blocks,
                           const WeftArc *jumps,
                           guint32 n_jumps);
void weft_dominators_clear (WeftDominators *self);
guint32 weft_dominators_find_common (const WeftDominators *self, guint32 a, guint32 b);

static inline gboolean
weft_dominators_test (const WeftDominators *self, guint32 above, guint32 below)
{
  return self->first[below] - self->first[above] < self->sizes[above];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftDominators, weft_dominators_clear)

G_END_DECLS
