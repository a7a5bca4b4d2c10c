#include "config.h"

#include "graph/layout/weft-cluster-plan.h"

#include "graph/algorithms/weft-buckets.h"

/**
 * weft_cluster_plan_new:
 *
 * Returns: (transfer full): a plan of the size of @input, with no parts yet
 */
WeftClusterPlan *
weft_cluster_plan_new (const WeftLayoutInput *input)
{
  WeftClusterPlan *self = g_atomic_rc_box_new (WeftClusterPlan);

  self->parts = g_ptr_array_new_with_free_func ((GDestroyNotify) weft_layout_free);
  self->homes = g_new (WeftClusterHome, input->n_boxes);
  self->pieces = g_new0 (WeftEdgePieces, input->n_edges);

  return self;
}

WeftClusterPlan *
weft_cluster_plan_ref (WeftClusterPlan *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  WeftClusterPlan *self = data;

  g_ptr_array_unref (self->parts);
  g_free (self->homes);
  g_free (self->pieces);
}

void
weft_cluster_plan_unref (WeftClusterPlan *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/**
 * weft_layout_input_match_clusters:
 *
 * Compilers number their blocks anew in each phase, so a cluster is known by its boxes, in a
 * majority vote. The halves of one that was split both come from it.
 *
 * Returns: (transfer full): for each cluster, the one in the previous layout, or %WEFT_NONE
 */
guint32 *
weft_layout_input_match_clusters (const WeftLayoutInput *input)
{
  guint32 *matches = weft_rows_new_none (input->n_clusters);
  g_autofree guint32 *leads = g_new0 (guint32, input->n_clusters);

  for (guint32 i = 0; input->previous != NULL && i < input->n_boxes; i++)
    if (input->boxes[i].previous != WEFT_NONE)
      {
        guint32 cluster = input->boxes[i].cluster;
        guint32 former = input->previous->plan->homes[input->boxes[i].previous].cluster;

        if (leads[cluster] == 0)
          matches[cluster] = former;
        leads[cluster] += matches[cluster] == former ? 1 : -1;
      }

  return matches;
}
