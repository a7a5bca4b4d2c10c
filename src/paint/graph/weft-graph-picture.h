#pragma once

#include "paint/graph/weft-graph-painter.h"

G_BEGIN_DECLS

void weft_graph_picture_measure (const WeftGraphScene *scene, int *width, int *height);
void weft_paint_graph_with_legend (cairo_t *cr, const WeftGraphFrame *frame, const char *remark);
void weft_paint_whole_graph (cairo_t *cr, int width, int height, gpointer frame);

G_END_DECLS
