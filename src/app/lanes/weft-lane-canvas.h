#pragma once

#include "app/views/weft-canvas.h"
#include "export/weft-picture.h"
#include "paint/lanes/weft-scene.h"

G_BEGIN_DECLS

/**
 * WeftLaneCanvas:
 *
 * Lanes against time or against logical steps, with their labels, the ruler, the overview and the
 * legend. Its `lanes.*` actions arrange them.
 *
 * Properties: `fits-rows`, `shows-links`, `shows-counters`.
 */
#define WEFT_TYPE_LANE_CANVAS (weft_lane_canvas_get_type ())
G_DECLARE_FINAL_TYPE (WeftLaneCanvas, weft_lane_canvas, WEFT, LANE_CANVAS, WeftCanvas)

/* Before the session is set. The canvas is then empty until it gets a chart. */
void weft_lane_canvas_make_logical (WeftLaneCanvas *self);
void weft_lane_canvas_set_chart (WeftLaneCanvas *self, WeftStepChart *chart);
void weft_lane_canvas_take_clusters (WeftLaneCanvas *self, guint32 *clusters);

GtkAdjustment *weft_lane_canvas_get_adjustment (WeftLaneCanvas *self);
GActionGroup *weft_lane_canvas_get_actions (WeftLaneCanvas *self);
void weft_lane_canvas_list_sorts (WeftLaneCanvas *self, GMenu *menu);
void weft_lane_canvas_list_extracts (WeftLaneCanvas *self, GMenu *menu);
void weft_lane_canvas_save_extract (WeftLaneCanvas *self, const char *format, GFile *folder);

void weft_lane_canvas_save_state (WeftLaneCanvas *self, GVariantDict *state);
void weft_lane_canvas_restore_state (WeftLaneCanvas *self, GVariant *state);

const WeftScene *weft_lane_canvas_get_scene (WeftLaneCanvas *self);
double weft_lane_canvas_get_plot_left (WeftLaneCanvas *self);
gboolean weft_lane_canvas_is_current (WeftLaneCanvas *self);
gboolean weft_lane_canvas_is_sharp (WeftLaneCanvas *self);
GDestroyNotify weft_lane_canvas_prepare_picture (WeftLaneCanvas *self, WeftPicture *picture);

G_END_DECLS
