#pragma once

#include "graph/layout/weft-layout.h"

G_BEGIN_DECLS

/* Below this scale, boxes have no text. */
#define WEFT_GRAPH_TEXT_SCALE 0.42
#define WEFT_GRAPH_MAX_SCALE 4.0

/**
 * WeftGraphViewport:
 * @x: of the layout, at the left side
 * @y: of the layout, at the top
 * @scale: pixels for each unit of the layout
 *
 * The part of a layout that is shown, and how large.
 */
typedef struct
{
  double x;
  double y;
  double scale;
  double width;
  double height;
} WeftGraphViewport;

void weft_graph_viewport_centre (WeftGraphViewport *self, double x, double y);
void weft_graph_viewport_fit (WeftGraphViewport *self, WeftLayoutRect area, double max_scale);
void weft_graph_viewport_reveal (WeftGraphViewport *self, WeftLayoutRect area);
void weft_graph_viewport_zoom (WeftGraphViewport *self, double scale, double x, double y);
void weft_graph_viewport_confine (WeftGraphViewport *self, WeftLayoutRect bounds);
gboolean weft_graph_viewport_shows (const WeftGraphViewport *self, WeftLayoutRect area);
gboolean weft_graph_viewport_holds (const WeftGraphViewport *self, WeftLayoutRect area);

WeftLayoutRect weft_layout_rect_unite (WeftLayoutRect a, WeftLayoutRect b);

G_END_DECLS
