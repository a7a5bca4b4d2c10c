/* The steps of a layered layout without clusters. */

#include "config.h"

#include "graph/layout/weft-flat-layout.h"

#include "graph/layout/weft-hints.h"
#include "graph/layout/weft-ranks.h"

/**
 * weft_layout_alloc:
 *
 * Returns: (transfer full): a layout of the size of @input, with no points yet
 */
WeftLayout *
weft_layout_alloc (const WeftLayoutInput *input)
{
  WeftLayout *self = g_new0 (WeftLayout, 1);

  self->n_boxes = input->n_boxes;
  self->n_edges = input->n_edges;
  self->boxes = g_new0 (WeftLayoutRect, input->n_boxes);
  self->routes = g_new0 (WeftRoute, input->n_edges);

  return self;
}

static void
measure_bounds (WeftLayout *self)
{
  int left = G_MAXINT, top = G_MAXINT, right = G_MININT, bottom = G_MININT;

  for (guint32 i = 0; i < self->n_boxes; i++)
    {
      left = MIN (left, self->boxes[i].x);
      top = MIN (top, self->boxes[i].y);
      right = MAX (right, self->boxes[i].x + self->boxes[i].width);
      bottom = MAX (bottom, self->boxes[i].y + self->boxes[i].height);
    }
  for (guint32 i = 0; i < self->n_points; i++)
    {
      const WeftRoutePoint *point = &self->points[i];

      left = MIN (left, point->x);
      top = MIN (top, point->y - (point->step == WEFT_STEP_TURN_OVER ? WEFT_TURN_RADIUS : 0));
      right = MAX (right, point->x);
      bottom =
          MAX (bottom, point->y + (point->step == WEFT_STEP_TURN_UNDER ? WEFT_TURN_RADIUS : 0));
    }

  self->bounds = (WeftLayoutRect){ left, top, right - left, bottom - top };
}

void
weft_layout_move (WeftLayout *self, int dx, int dy)
{
  self->bounds.x += dx;
  self->bounds.y += dy;
  for (guint32 i = 0; i < self->n_boxes; i++)
    {
      self->boxes[i].x += dx;
      self->boxes[i].y += dy;
    }
  for (guint32 i = 0; i < self->n_points; i++)
    {
      self->points[i].x += dx;
      self->points[i].y += dy;
    }
}

/**
 * weft_layout_new_flat:
 *
 * Returns: (transfer full) (nullable): as weft_layout_new(), ignoring clusters
 */
WeftLayout *
weft_layout_new_flat (const WeftLayoutInput *input, GCancellable *cancellable, GError **error)
{
  g_autoptr (WeftLayout) self = weft_layout_alloc (input);
  g_auto (WeftLayers) layers = { 0 };
  guint32 n_layers;

  if (input->n_boxes == 0)
    return g_steal_pointer (&self);

  self->layers = weft_layout_rank (input, &n_layers);
  if (g_cancellable_set_error_if_cancelled (cancellable, error)
      || !weft_layers_init (&layers, input, self->layers, n_layers, error))
    return NULL;

  if (input->previous != NULL)
    weft_layers_take_hints (&layers);
  weft_layers_order (&layers, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  weft_layers_place (&layers);
  weft_layers_route (&layers, self);
  measure_bounds (self);
  if (input->previous == NULL)
    weft_layout_move (self, -self->bounds.x, -self->bounds.y);

  return g_steal_pointer (&self);
}
