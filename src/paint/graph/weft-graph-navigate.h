#pragma once

#include "model/weft-navigate.h"
#include "paint/graph/weft-graph-hit.h"
#include "paint/graph/weft-graph-viewport.h"

G_BEGIN_DECLS

WeftRef weft_graph_item_to_ref (const WeftGraphScene *scene, WeftGraphItem item);
WeftGraphItem weft_graph_item_from_ref (const WeftGraphScene *scene, WeftRef ref);

WeftGraphItem weft_graph_find_neighbour (const WeftGraphScene *scene,
                                         WeftGraphItem item,
                                         WeftDirection direction);
WeftGraphItem
weft_graph_follow_edge (const WeftGraphScene *scene, WeftGraphItem item, gboolean forwards);
WeftGraphItem weft_graph_find_central (const WeftGraphScene *scene,
                                       const WeftGraphViewport *viewport);

void weft_graph_viewport_open (WeftGraphViewport *self, const WeftGraphScene *scene);
gboolean weft_graph_viewport_carry (WeftGraphViewport *self,
                                    const WeftGraphScene *from,
                                    const WeftGraphScene *to,
                                    WeftStringId anchor);

G_END_DECLS
