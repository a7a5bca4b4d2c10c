#pragma once

#include "graph/layout/weft-layout.h"

G_BEGIN_DECLS

/* A box's cluster, and its number among the boxes of that. */
typedef struct
{
  guint32 cluster;
  guint32 box;
} WeftClusterHome;

/**
 * WeftEdgePieces:
 * @from: the cluster of its source
 * @to: that of its target
 * @first: to the gate @exit; an edge and a box of @from
 * @outer: from gate to gate, or %WEFT_NONE
 * @last: from the gate @entry to the target; an edge and a box of @to
 *
 * Within a cluster an edge has only @last.
 */
typedef struct
{
  guint32 from;
  guint32 to;
  guint32 first;
  guint32 exit;
  guint32 outer;
  guint32 entry;
  guint32 last;
} WeftEdgePieces;

/**
 * WeftClusterPlan:
 * @parts: (element-type WeftLayout): each cluster at its place, then the graph of their frames
 * @homes: for each box
 * @pieces: for each edge
 *
 * The flat layouts that a layout with clusters was made of, kept as hints for the next.
 */
struct _WeftClusterPlan
{
  GPtrArray *parts;
  WeftClusterHome *homes;
  WeftEdgePieces *pieces;
};

WeftClusterPlan *weft_cluster_plan_new (const WeftLayoutInput *input);
WeftClusterPlan *weft_cluster_plan_ref (WeftClusterPlan *self);
void weft_cluster_plan_unref (WeftClusterPlan *self);

guint32 *weft_layout_input_match_clusters (const WeftLayoutInput *input);

static inline WeftLayout *
weft_cluster_plan_get_part (const WeftClusterPlan *self, guint32 part)
{
  return g_ptr_array_index (self->parts, part);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftClusterPlan, weft_cluster_plan_unref)

G_END_DECLS
