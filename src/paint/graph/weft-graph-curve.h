#pragma once

#include "graph/layout/weft-layout.h"

G_BEGIN_DECLS

#define WEFT_CURVE_MAX_PIECES 16

typedef struct
{
  double x;
  double y;
} WeftCurvePoint;

guint weft_route_flatten (const WeftRoutePoint *from,
                          const WeftRoutePoint *to,
                          double scale,
                          WeftCurvePoint points[WEFT_CURVE_MAX_PIECES + 1]);
WeftLayoutRect weft_route_get_extent (const WeftRoutePoint *from, const WeftRoutePoint *to);

G_END_DECLS
