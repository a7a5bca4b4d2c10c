#pragma once

#include <adwaita.h>

#include "app/graph/weft-graph-canvas.h"
#include "paint/graph/weft-graph-map.h"

G_BEGIN_DECLS

typedef struct
{
  WeftGraphId graph;
  WeftGraphViewport viewport;
} WeftSavedGraphView;

struct _WeftGraphCanvas
{
  WeftCanvas parent_instance;

  WeftGraphBrowser *browser;
  WeftGraphViewport viewport;
  WeftGraphMap map;
  cairo_surface_t *surfaces[2];

  /* The user has not moved since the graph opened, so it may be fitted again. */
  gboolean is_untouched;

  /* What to do once the scene on its way has come. */
  WeftRef wanted;
  GBytes *wanted_view;

  /* Where each box comes from, while a new scene moves in or one box is dragged. */
  WeftLayoutRect *origins;
  AdwAnimation *animation;
  double progress;
  guint32 dragged_box;
  gboolean is_steering;
};

void _weft_graph_canvas_install_input (WeftCanvasClass *klass);
void _weft_graph_canvas_stop_moving (WeftGraphCanvas *self);
void _weft_graph_canvas_show (WeftGraphCanvas *self, WeftLayoutRect area);

G_END_DECLS
