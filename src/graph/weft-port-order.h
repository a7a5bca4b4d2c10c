#pragma once

#include "graph/weft-graph-scene.h"

G_BEGIN_DECLS

void weft_graph_scene_order_ports (WeftGraphScene *self,
                                   const WeftLayoutInput *input,
                                   const WeftGraphScene *previous,
                                   GCancellable *cancellable);

G_END_DECLS
