#pragma once

#include <adwaita.h>

#include "app/graph/weft-graph-browser.h"

G_BEGIN_DECLS

/**
 * WeftFilterPopover:
 *
 * Switches the filters of the graph's dialect, says what each does to it, and adds the user's own.
 */
#define WEFT_TYPE_FILTER_POPOVER (weft_filter_popover_get_type ())
G_DECLARE_FINAL_TYPE (WeftFilterPopover, weft_filter_popover, WEFT, FILTER_POPOVER, GtkPopover)

void weft_filter_popover_set_browser (WeftFilterPopover *self, WeftGraphBrowser *browser);

G_END_DECLS
