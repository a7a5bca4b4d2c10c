#pragma once

#include "paint/graph/weft-graph-painter.h"

G_BEGIN_DECLS

/**
 * WeftGraphMap:
 * @area: where it was last painted; without a width if all of the graph was in sight
 *
 * The overview in a corner of the canvas. It keeps its picture until it is cleared. All zeroes is
 * a map that has not been painted.
 */
typedef struct
{
  cairo_surface_t *picture;
  const WeftPalette *palette;
  cairo_rectangle_int_t area;
} WeftGraphMap;

void weft_graph_map_paint (WeftGraphMap *self,
                           cairo_t *cr,
                           const WeftGraphFrame *frame,
                           int device_scale);
gboolean weft_graph_map_contains (const WeftGraphMap *self, double x, double y);
void weft_graph_map_steer (const WeftGraphMap *self,
                           WeftGraphViewport *viewport,
                           WeftLayoutRect bounds,
                           double x,
                           double y);
void weft_graph_map_clear (WeftGraphMap *self);

G_END_DECLS
