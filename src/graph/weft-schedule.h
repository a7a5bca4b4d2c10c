#pragma once

#include "graph/algorithms/weft-buckets.h"
#include "graph/algorithms/weft-depth-first.h"
#include "model/graphs/weft-graph.h"
#include "model/weft-catalog.h"

G_BEGIN_DECLS

/**
 * WeftScheduledBlock:
 * @loop_depth: the number of loops around it
 * @frequency: how often it runs, on the compiler's own scale; negative if that is not known
 */
typedef struct
{
  guint32 loop_depth;
  gboolean is_loop_header;
  double frequency;
} WeftScheduledBlock;

/**
 * WeftSchedule:
 * @is_estimated: the graph has no blocks, so these were worked out from its edges. Otherwise the
 *   first are the graph's own
 * @leftover: the last block if it only holds the nodes that are in no other, else %WEFT_NONE
 * @max_frequency: of any block; 0 if none is known
 * @node_blocks: for each node
 * @nodes: of each block, in order
 * @jumps: (array length=n_jumps): the edges between blocks
 *
 * The control-flow graph, with every node in exactly one block.
 */
typedef struct
{
  gboolean is_estimated;
  guint32 n_blocks;
  guint32 n_jumps;
  guint32 leftover;
  double max_frequency;
  WeftScheduledBlock *blocks;
  guint32 *node_blocks;
  WeftBuckets nodes;
  WeftArc *jumps;
} WeftSchedule;

WeftSchedule *weft_schedule_new (WeftCatalog *catalog, const WeftGraph *graph);
void weft_schedule_free (WeftSchedule *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftSchedule, weft_schedule_free)

G_END_DECLS
