#pragma once

#include "graph/weft-graph-scene.h"
#include "paint/weft-legend.h"

G_BEGIN_DECLS

/* The shades of one hue, as a dialect or a rule gives it, on a light or a dark background. */
WeftColour weft_graph_shade_fill (const WeftPalette *palette, guint32 hue);
WeftColour weft_graph_shade_border (const WeftPalette *palette, guint32 hue);
WeftColour weft_graph_shade_line (const WeftPalette *palette, guint32 hue);

guint32 weft_graph_get_node_hue (const WeftGraphScene *scene, guint32 node);
guint32 weft_graph_get_arrow_hue (const WeftGraphScene *scene, guint32 arrow);
guint32 weft_graph_get_block_hue (const WeftGraphScene *scene, guint32 block);

WeftColour weft_graph_get_change_ink (const WeftPalette *palette, WeftChange change);
const char *weft_graph_get_change_sign (WeftChange change);

void weft_paint_graph_legend (cairo_t *cr,
                              WeftText *text,
                              const WeftPalette *palette,
                              const WeftGraphScene *scene,
                              double width,
                              const char *remark);

G_END_DECLS
