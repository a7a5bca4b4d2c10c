#pragma once

#include "app/graph/weft-graph-browser.h"
#include "app/views/weft-view.h"

G_BEGIN_DECLS

/**
 * WeftGraphView:
 *
 * Compiler graphs: the outline, one graph, and the inspector below it.
 */
#define WEFT_TYPE_GRAPH_VIEW (weft_graph_view_get_type ())
G_DECLARE_FINAL_TYPE (WeftGraphView, weft_graph_view, WEFT, GRAPH_VIEW, WeftView)

WeftGraphBrowser *weft_graph_view_get_browser (WeftGraphView *self);
void weft_graph_view_compare_with_files (WeftGraphView *self, GPtrArray *files);

G_END_DECLS
