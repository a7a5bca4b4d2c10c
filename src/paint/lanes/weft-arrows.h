#pragma once

#include "paint/lanes/weft-plot.h"

G_BEGIN_DECLS

/* Strokes of an arrow's head, which are 0 long if it has none. */
typedef struct
{
  double x[2];
  double y[2];
} WeftArrowHead;

gboolean weft_arrow_for_link (const WeftScene *scene, WeftEndpointRef endpoint, WeftArrow *arrow);
WeftArrow weft_arrow_shorten (WeftArrow arrow, double radius);
void weft_arrow_get_head (const WeftArrow *self, double size, WeftArrowHead *head);
double weft_arrow_get_distance (const WeftArrow *self, double x, double y);
void weft_scene_get_endpoint_place (const WeftScene *scene,
                                    WeftEndpointRef endpoint,
                                    double *x,
                                    double *y);

G_END_DECLS
