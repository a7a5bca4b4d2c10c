#pragma once

#include "paint/graph/weft-graph-hit.h"
#include "paint/graph/weft-graph-viewport.h"
#include "paint/weft-text.h"

G_BEGIN_DECLS

/**
 * WeftGraphFrame:
 * @marked: (nullable): for each node, whether it stands out, as a result of a search does
 * @origins: (nullable): for each box, where it moves in from; one without a width fades in
 * @progress: of that move, from 0 to 1
 *
 * All that one picture of a graph depends on.
 */
typedef struct
{
  const WeftGraphScene *scene;
  const WeftPalette *palette;
  WeftText *text;
  WeftGraphViewport viewport;
  WeftGraphItem selected;
  WeftGraphItem hovered;
  const guint8 *marked;
  const WeftLayoutRect *origins;
  double progress;
} WeftGraphFrame;

void weft_paint_graph (cairo_t *cr, const WeftGraphFrame *frame);
void weft_paint_graph_map (cairo_t *cr, const WeftGraphFrame *frame, double width, double height);

G_END_DECLS
