#pragma once

#include "graph/weft-graph-scene.h"

G_BEGIN_DECLS

/* These are a #WeftWriteFunc each, whose data is a #WeftGraphScene. */
gboolean weft_graph_write_dot (GOutputStream *output, gpointer data, GError **error);
gboolean weft_graph_write_layout (GOutputStream *output, gpointer data, GError **error);

G_END_DECLS
