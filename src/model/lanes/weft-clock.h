#pragma once

#include "model/weft-types.h"

G_BEGIN_DECLS

/**
 * WeftClock:
 * @recorded: strictly increasing
 * @drawn: never decreasing
 *
 * A monotone piecewise-linear map from a lane's recorded times to drawn ones. It runs at the
 * recorded speed before the first knot and after the last, so one knot is a constant shift.
 */
typedef struct
{
  guint32 n_knots;
  const WeftTime *recorded;
  const WeftTime *drawn;
} WeftClock;

WeftTime
weft_clock_interpolate (const WeftTime *from, const WeftTime *to, guint32 n_knots, WeftTime time);

static inline WeftTime
weft_clock_to_drawn (const WeftClock *self, WeftTime recorded)
{
  if (G_LIKELY (self->n_knots == 1))
    return recorded - self->recorded[0] + self->drawn[0];
  return weft_clock_interpolate (self->recorded, self->drawn, self->n_knots, recorded);
}

static inline WeftTime
weft_clock_to_recorded (const WeftClock *self, WeftTime drawn)
{
  if (G_LIKELY (self->n_knots == 1))
    return drawn - self->drawn[0] + self->recorded[0];
  return weft_clock_interpolate (self->drawn, self->recorded, self->n_knots, drawn);
}

G_END_DECLS
