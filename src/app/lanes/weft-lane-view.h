#pragma once

#include "app/lanes/weft-lane-canvas.h"
#include "app/views/weft-view.h"

G_BEGIN_DECLS

/**
 * WeftLaneView:
 *
 * A lane canvas with its toolbar: what the Timeline and the Logical view have in common.
 */
#define WEFT_TYPE_LANE_VIEW (weft_lane_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (WeftLaneView, weft_lane_view, WEFT, LANE_VIEW, WeftView)

struct _WeftLaneViewClass
{
  WeftViewClass parent_class;
};

WeftLaneCanvas *weft_lane_view_get_canvas (WeftLaneView *self);
void weft_lane_view_add_controls (WeftLaneView *self, GtkWidget *controls);
void weft_lane_view_add_footer (WeftLaneView *self, GtkWidget *footer);
void weft_lane_view_set_shows_diagnosis (WeftLaneView *self, gboolean is_shown);
void weft_lane_view_set_sidebar (WeftLaneView *self, GtkWidget *sidebar);

G_END_DECLS
