#include "config.h"

#include "graph/layout/weft-layout.h"

#include "graph/layout/weft-cluster-plan.h"
#include "graph/layout/weft-clusters.h"
#include "graph/layout/weft-flat-layout.h"
#include "util/weft-spill.h"

/* Hints from hints pile up detours. Past this factor on the length of the edges, start again. */
#define MAX_SPRAWL 1.4

static double
measure_sprawl (const WeftLayout *self)
{
  double length = 1;

  for (const WeftRoutePoint *to = self->points; to < self->points + self->n_points; to++)
    if (to->parent != WEFT_NONE)
      length += ABS (to->x - self->points[to->parent].x) + ABS (to->y - self->points[to->parent].y);

  return length / (self->n_edges + 1);
}

static WeftLayout *
lay_out (const WeftLayoutInput *input, GCancellable *cancellable, GError **error)
{
  return input->n_clusters > 0 ? weft_layout_new_clustered (input, cancellable, error)
                               : weft_layout_new_flat (input, cancellable, error);
}

static WeftLayout *
lay_out_afresh (WeftLayoutInput input, GCancellable *cancellable, GError **error)
{
  WeftLayout *self;

  input.previous = NULL;
  self = lay_out (&input, cancellable, error);
  if (self != NULL)
    self->fresh_sprawl = measure_sprawl (self);

  return self;
}

/* How long edges have to be depends much on the clusters. */
static gboolean
has_similar_clusters (const WeftLayoutInput *input)
{
  guint64 before = input->previous->n_clusters, now = input->n_clusters;

  return 4 * MAX (before, now) <= 5 * MIN (before, now);
}

static WeftLayout *
lay_out_stably (const WeftLayoutInput *input, GCancellable *cancellable, GError **error)
{
  g_autoptr (WeftLayout) stable = lay_out (input, cancellable, error);
  g_autoptr (WeftLayout) fresh = NULL;
  double sprawl;

  if (stable == NULL)
    return NULL;

  sprawl = measure_sprawl (stable);
  stable->fresh_sprawl = input->previous->fresh_sprawl;
  if (sprawl / MAX_SPRAWL <= stable->fresh_sprawl && has_similar_clusters (input))
    return g_steal_pointer (&stable);

  /* The graph itself may have become more tangled. */
  fresh = lay_out_afresh (*input, cancellable, error);
  if (fresh == NULL || sprawl > MAX_SPRAWL * fresh->fresh_sprawl)
    return g_steal_pointer (&fresh);

  stable->fresh_sprawl = fresh->fresh_sprawl;
  return g_steal_pointer (&stable);
}

/**
 * weft_layout_new:
 *
 * Draws a graph in layers, from top to bottom. Any thread may call it.
 *
 * Returns: (transfer full) (nullable): %NULL if it was cancelled, or is past the limit of size
 */
WeftLayout *
weft_layout_new (const WeftLayoutInput *input, GCancellable *cancellable, GError **error)
{
  if (input->previous == NULL || (input->previous->n_clusters > 0) != (input->n_clusters > 0))
    return lay_out_afresh (*input, cancellable, error);

  return lay_out_stably (input, cancellable, error);
}

static gboolean
share_cluster (const WeftLayout *self, guint32 a, guint32 b)
{
  return self->plan == NULL || self->plan->homes[a].cluster == self->plan->homes[b].cluster;
}

/**
 * weft_layout_dup_nudged:
 *
 * Returns: (transfer full): good only as a previous layout: @box has moved, to the nearest layer
 *   of its cluster
 */
WeftLayout *
weft_layout_dup_nudged (const WeftLayout *self, guint32 box, int dx, int dy)
{
  WeftLayout *copy = g_memdup2 (self, sizeof *self);
  int y = self->boxes[box].y + dy;

  copy->boxes = g_memdup2 (self->boxes, self->n_boxes * sizeof *self->boxes);
  copy->routes = g_memdup2 (self->routes, self->n_edges * sizeof *self->routes);
  copy->points = g_memdup2 (self->points, self->n_points * sizeof *self->points);
  copy->layers = g_memdup2 (self->layers, self->n_boxes * sizeof *self->layers);
  copy->clusters = NULL;
  copy->plan = self->plan != NULL ? weft_cluster_plan_ref (self->plan) : NULL;
  copy->fresh_sprawl = G_MAXDOUBLE;

  copy->boxes[box].x += dx;
  for (guint32 i = 0; i < self->n_boxes; i++)
    if (share_cluster (self, i, box) && ABS (self->boxes[i].y - y) < ABS (copy->boxes[box].y - y))
      {
        copy->boxes[box].y = self->boxes[i].y;
        copy->layers[box] = self->layers[i];
      }

  return copy;
}

void
weft_layout_free (WeftLayout *self)
{
  g_free (self->boxes);
  g_free (self->layers);
  g_free (self->routes);
  weft_spill_free (self->points);
  g_free (self->clusters);
  g_clear_pointer (&self->plan, weft_cluster_plan_unref);
  g_free (self);
}

/* The point at the source's port, or the loose end of a stub. */
guint32
weft_layout_find_route_start (const WeftLayout *self, guint32 point)
{
  while (self->points[point].parent != WEFT_NONE)
    point = self->points[point].parent;

  return point;
}
