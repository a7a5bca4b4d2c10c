#pragma once

#include "app/views/weft-view.h"

G_BEGIN_DECLS

/**
 * WeftWorkspace:
 *
 * An open trace: the views that it has data for, the property panel, and the banners above them.
 *
 * Properties: `shows-panel`, and `keeps-timeline`, which shows the timeline above any other view.
 */
#define WEFT_TYPE_WORKSPACE (weft_workspace_get_type ())
G_DECLARE_FINAL_TYPE (WeftWorkspace, weft_workspace, WEFT, WORKSPACE, AdwBin)

WeftWorkspace *weft_workspace_new (WeftTrace *trace);

WeftSession *weft_workspace_get_session (WeftWorkspace *self);
GtkStack *weft_workspace_get_stack (WeftWorkspace *self);
WeftView *weft_workspace_get_view (WeftWorkspace *self, const char *name);
WeftView *weft_workspace_get_current_view (WeftWorkspace *self);
void weft_workspace_show_view (WeftWorkspace *self, const char *name);
void weft_workspace_show_trace_details (WeftWorkspace *self);

GVariant *weft_workspace_save_views (WeftWorkspace *self);
void weft_workspace_restore_views (WeftWorkspace *self, GVariant *states);

G_END_DECLS
