#pragma once

#include "app/base/weft-job.h"
#include "app/lanes/weft-frame-renderer.h"
#include "app/lanes/weft-lane-canvas.h"
#include "paint/lanes/weft-figure.h"

G_BEGIN_DECLS

/* Of rows that do not fit: the least that shows text well. */
#define WEFT_READABLE_ROW_HEIGHT 20

struct _WeftLaneCanvas
{
  WeftCanvas parent_instance;

  WeftScene scene;
  WeftArrangement arrangement;
  guint32 *clusters;
  gboolean is_logical;
  gboolean fits_rows;
  gboolean has_chosen_row_height;
  gboolean owes_range;      /* the session's visible range changed while we could not follow */
  WeftRange measured_times; /* the last that was measured here, with its exact steps */
  WeftRange measured_steps;
  gboolean is_moving_divider;
  double wanted_labels_width;
  double labels_width;

  WeftJobSlot rows_slot;
  WeftFrameRenderer *plot_renderer;
  WeftFrameRenderer *overview_renderer;
  WeftFrameRenderer *efficiency_renderer;
  GtkAdjustment *adjustment;
  GSimpleActionGroup *actions;
  GtkPopover *menu;
  const char *extract_format; /* while the user chooses a folder */
};

gboolean _weft_lane_canvas_is_ready (WeftLaneCanvas *self);
void _weft_lane_canvas_rearrange (WeftLaneCanvas *self);
void _weft_lane_canvas_rearrange_soon (WeftLaneCanvas *self);
void _weft_lane_canvas_take_rows (WeftLaneCanvas *self, WeftRowList *rows);
void _weft_lane_canvas_moved (WeftLaneCanvas *self);
void _weft_lane_canvas_set_row_height (WeftLaneCanvas *self, double height, double y);
void _weft_lane_canvas_show_menu (WeftLaneCanvas *self, WeftLaneId lane, double x, double y);
void _weft_lane_canvas_toggle_row (WeftLaneCanvas *self, guint32 row);
void _weft_lane_canvas_ask_for_extract (GSimpleAction *action, GVariant *format, gpointer data);

void _weft_lane_canvas_class_add_navigation (WeftCanvasClass *klass);
void _weft_lane_canvas_add_actions (WeftLaneCanvas *self);

G_END_DECLS
