#pragma once

#include "app/lanes/weft-lane-view.h"
#include "paint/lanes/weft-figure.h"
#include "support/weft-test-window.h"

/* The canvas of a view, once it shows its scene. */
static inline WeftLaneCanvas *
get_lane_canvas (WeftWindow *window, const char *view)
{
  WeftLaneCanvas *canvas = weft_lane_view_get_canvas (
      WEFT_LANE_VIEW (weft_workspace_get_view (weft_window_get_workspace (window), view)));

  weft_test_wait_for (weft_lane_canvas_is_sharp (canvas));

  return canvas;
}

/* Of a position on the axis, in the canvas. */
static inline double
get_x (WeftLaneCanvas *canvas, double position)
{
  return weft_lane_canvas_get_plot_left (canvas)
         + weft_viewport_get_x (&weft_lane_canvas_get_scene (canvas)->viewport, position);
}

/* Of the middle of a lane's own row. */
static inline double
get_y (WeftLaneCanvas *canvas, WeftLaneId lane)
{
  const WeftScene *scene = weft_lane_canvas_get_scene (canvas);

  return WEFT_PLOT_TOP + weft_scene_get_row_middle (scene, scene->rows->row_of_lane[lane]);
}

static inline void
click_lane (WeftLaneCanvas *canvas, WeftLaneId lane, double position)
{
  weft_test_wait_for (weft_lane_canvas_is_sharp (canvas));
  weft_test_click (GTK_WIDGET (canvas), get_x (canvas, position), get_y (canvas, lane));
}
