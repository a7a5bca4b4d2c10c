#pragma once

#include "paint/graph/weft-graph-painter.h"
#include "paint/weft-raster.h"

G_BEGIN_DECLS

/**
 * WeftGraphPen:
 * @scale_x: device pixels for each unit of the layout; only a map has another @scale_y
 * @n_long_steps: how many have been asked for; past a few hundred the picture is crowded
 * @drawn: (nullable): in a crowded picture, hashes of the long steps that it has
 * @detail: the scale that decides what is worth drawing
 *
 * Draws shapes that are given in the coordinates of the layout.
 */
typedef struct
{
  const WeftGraphFrame *frame;
  const WeftGraphScene *scene;
  const WeftPalette *palette;
  WeftRaster raster;
  double scale_x;
  double scale_y;
  double origin_x;
  double origin_y;
  guint n_long_steps;
  guint64 *drawn;
  double detail;
} WeftGraphPen;

void weft_graph_pen_begin (WeftGraphPen *self, cairo_t *cr, const WeftGraphFrame *frame);
void weft_graph_pen_end (WeftGraphPen *self);

void weft_graph_pen_step (WeftGraphPen *self,
                          const WeftRoutePoint *from,
                          const WeftRoutePoint *to,
                          double width,
                          WeftColour colour);
void weft_graph_pen_dot (WeftGraphPen *self, double x, double y, double radius, WeftColour colour);
void weft_graph_pen_arrowhead (WeftGraphPen *self,
                               const WeftRoutePoint *tip,
                               double size,
                               WeftColour colour);
void weft_graph_pen_fill (WeftGraphPen *self,
                          WeftLayoutRect area,
                          double growth,
                          double radius,
                          WeftColour colour);
void weft_graph_pen_box (WeftGraphPen *self,
                         WeftLayoutRect area,
                         double radius,
                         WeftColour fill,
                         WeftColour border);
double weft_graph_pen_write (WeftGraphPen *self, WeftLayoutRect area, WeftLabel label);

WeftLayoutRect weft_graph_pen_locate (const WeftGraphPen *self, guint32 box);

/* The parts of a picture. */
void weft_graph_pen_paint_box (WeftGraphPen *self, guint32 box, const WeftColour *lights);
void weft_graph_pen_paint_bar (WeftGraphPen *self, const WeftSceneBar *bar);
void weft_graph_pen_paint_cluster (WeftGraphPen *self, guint32 cluster);

G_END_DECLS
