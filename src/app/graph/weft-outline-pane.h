#pragma once

#include <adwaita.h>

#include "app/graph/weft-graph-browser.h"

G_BEGIN_DECLS

/**
 * WeftOutlinePane:
 *
 * The tree of groups and graphs, with the size of each graph and how much it changed.
 */
#define WEFT_TYPE_OUTLINE_PANE (weft_outline_pane_get_type ())
G_DECLARE_FINAL_TYPE (WeftOutlinePane, weft_outline_pane, WEFT, OUTLINE_PANE, AdwBin)

void weft_outline_pane_set_browser (WeftOutlinePane *self, WeftGraphBrowser *browser);

G_END_DECLS
