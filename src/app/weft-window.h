#pragma once

#include "app/opening/weft-opening.h"
#include "app/weft-workspace.h"
#include "live/weft-listen-options.h"

G_BEGIN_DECLS

/**
 * WeftWindow:
 *
 * Shows one trace, or on the way there the start page, the progress of the load or why it failed.
 */
#define WEFT_TYPE_WINDOW (weft_window_get_type ())
G_DECLARE_FINAL_TYPE (WeftWindow, weft_window, WEFT, WINDOW, AdwApplicationWindow)

WeftWindow *weft_window_new (GtkApplication *application);
WeftWindow *weft_window_open (WeftWindow *self, GPtrArray *files);
WeftWindow *weft_window_listen (WeftWindow *self, const WeftListenOptions *options);
WeftWindow *weft_window_take_opening (WeftWindow *self, WeftOpening *opening);
void weft_window_show_trace (WeftWindow *self, WeftTrace *trace);

WeftWorkspace *weft_window_get_workspace (WeftWindow *self);
gboolean weft_window_is_loading (WeftWindow *self);
gboolean weft_window_is_live (WeftWindow *self);

G_END_DECLS
