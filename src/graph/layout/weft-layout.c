#include "config.h"

#include "graph/layout/weft-layout.h"

#include "graph/layout/weft-clusters.h"
#include "graph/layout/weft-flat-layout.h"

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
  WeftLayoutInput flat = *input;

  if (input->n_clusters > 0)
    return weft_layout_new_clustered (input, cancellable, error);

  if (flat.previous != NULL && flat.previous->n_clusters > 0)
    flat.previous = NULL;
  return weft_layout_new_flat (&flat, cancellable, error);
}

void
weft_layout_free (WeftLayout *self)
{
  g_free (self->boxes);
  g_free (self->layers);
  g_free (self->routes);
  g_free (self->points);
  g_free (self->clusters);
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
