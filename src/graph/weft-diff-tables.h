#pragma once

#include "graph/weft-graph-diff.h"
#include "model/weft-table.h"

G_BEGIN_DECLS

WeftTable *weft_graph_diff_to_table (const WeftGraphDiff *diff);
WeftTable *weft_graph_sets_compare (WeftGraphSet *before, WeftGraphSet *after);
WeftTable *weft_node_history_to_table (const WeftGraphSet *set, const GArray *events);

GArray *weft_graph_sets_pair (const WeftGraphSet *before, const WeftGraphSet *after);

G_END_DECLS
