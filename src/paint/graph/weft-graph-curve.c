/* The shape of one step of a route, for painting and for hit tests alike. */

#include "config.h"

#include "paint/graph/weft-graph-curve.h"

#include <math.h>

/* A cubic curve that leaves and arrives vertically. */
static WeftCurvePoint
bend (const WeftRoutePoint *from, const WeftRoutePoint *to, double t)
{
  const double handle = 0.62;
  double u = 1 - t;
  double down = 3 * u * t * (u * handle + t * (1 - handle)) + t * t * t;

  return (WeftCurvePoint){ from->x + (to->x - from->x) * t * t * (3 - 2 * t),
                           from->y + (to->y - from->y) * down };
}

/* Two quarter circles, the first half of the points on one and the rest on the other. */
static WeftCurvePoint
turn (const WeftRoutePoint *from, const WeftRoutePoint *to, guint index, guint count)
{
  double radius = MIN (WEFT_TURN_RADIUS, ABS (to->x - from->x) / 2.0);
  gboolean is_first = index < count / 2;
  guint last = count / 2 - 1;
  double angle = G_PI_2 * (is_first ? index : count - 1 - index) / last;
  double inwards = (is_first == (to->x > from->x) ? radius : -radius) * (1 - cos (angle));

  return (WeftCurvePoint){
    (is_first ? from->x : to->x) + inwards,
    from->y + (to->step == WEFT_STEP_TURN_UNDER ? radius : -radius) * sin (angle)
  };
}

/**
 * weft_route_flatten:
 * @scale: at which the pieces should look smooth
 *
 * Returns: the number of @points, which are in the coordinates of the layout
 */
guint
weft_route_flatten (const WeftRoutePoint *from,
                    const WeftRoutePoint *to,
                    double scale,
                    WeftCurvePoint points[WEFT_CURVE_MAX_PIECES + 1])
{
  guint count;

  if (to->step != WEFT_STEP_BEND)
    {
      count = 2 * (guint) CLAMP (4 * scale, 2, WEFT_CURVE_MAX_PIECES / 2.0);
      for (guint i = 0; i < count; i++)
        points[i] = turn (from, to, i, count);
      return count;
    }

  count =
      from->x == to->x ? 1 : CLAMP (ABS (to->y - from->y) * scale / 2.5, 1, WEFT_CURVE_MAX_PIECES);
  for (guint i = 0; i <= count; i++)
    points[i] = bend (from, to, (double) i / count);

  return count + 1;
}

WeftLayoutRect
weft_route_get_extent (const WeftRoutePoint *from, const WeftRoutePoint *to)
{
  int bulge = to->step == WEFT_STEP_BEND ? 0 : WEFT_TURN_RADIUS;

  return (WeftLayoutRect){ MIN (from->x, to->x), MIN (from->y, to->y) - bulge,
                           ABS (to->x - from->x), ABS (to->y - from->y) + 2 * bulge };
}
