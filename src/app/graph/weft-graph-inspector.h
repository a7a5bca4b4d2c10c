#pragma once

#include <adwaita.h>

#include "app/graph/weft-graph-browser.h"

G_BEGIN_DECLS

/**
 * WeftGraphInspector:
 *
 * The pane below the graph. Its `page` is "search", "changes", "history" or "code", or "" to hide
 * it. Each page follows the browser, is worked out in the background, and leads back to nodes.
 */
#define WEFT_TYPE_GRAPH_INSPECTOR (weft_graph_inspector_get_type ())
G_DECLARE_FINAL_TYPE (WeftGraphInspector, weft_graph_inspector, WEFT, GRAPH_INSPECTOR, AdwBin)

void weft_graph_inspector_set_browser (WeftGraphInspector *self, WeftGraphBrowser *browser);
void weft_graph_inspector_save_state (WeftGraphInspector *self, GVariantDict *state);
void weft_graph_inspector_restore_state (WeftGraphInspector *self, GVariant *state);

G_END_DECLS
