#pragma once

#include "app/graph/weft-graph-canvas.h"

G_BEGIN_DECLS

/* What is remembered of the Graph view: the graph, how it is shown, and the part in sight. */

void weft_graph_canvas_save_state (WeftGraphCanvas *self, GVariantDict *state);
void weft_graph_canvas_restore_state (WeftGraphCanvas *self, GVariant *state);

G_END_DECLS
