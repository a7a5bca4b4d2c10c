#pragma once

#include "app/graph/weft-graph-browser.h"
#include "app/views/weft-canvas.h"

G_BEGIN_DECLS

/**
 * WeftGraphCanvas:
 *
 * Draws the scene of a browser, with a map and a legend. It emits `menu (double x, double y)` on a
 * right click, having selected what is there.
 */
#define WEFT_TYPE_GRAPH_CANVAS (weft_graph_canvas_get_type ())
G_DECLARE_FINAL_TYPE (WeftGraphCanvas, weft_graph_canvas, WEFT, GRAPH_CANVAS, WeftCanvas)

void weft_graph_canvas_set_browser (WeftGraphCanvas *self, WeftGraphBrowser *browser);
gboolean weft_graph_canvas_locate (WeftGraphCanvas *self, WeftRef ref, graphene_rect_t *bounds);

G_END_DECLS
