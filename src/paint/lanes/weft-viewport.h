#pragma once

#include <math.h>

#include "model/weft-types.h"

G_BEGIN_DECLS

/**
 * WeftViewport:
 * @begin: the drawn time at the left edge. A double would lose single ticks in a long run.
 * @length: in ticks
 * @scroll: how far the rows are moved up
 * @row_height: of a row that is one unit high
 *
 * The part of the lanes that a plot of @width by @height shows.
 */
typedef struct
{
  long double begin;
  double length;
  double width;
  double height;
  double scroll;
  double row_height;
} WeftViewport;

static inline double
weft_viewport_get_x (const WeftViewport *self, long double time)
{
  return (double) (time - self->begin) * self->width / self->length;
}

static inline long double
weft_viewport_get_time (const WeftViewport *self, double x)
{
  return self->begin + (long double) (x * self->length / self->width);
}

/* The ticks that are at least partly in view. */
static inline WeftRange
weft_viewport_get_range (const WeftViewport *self)
{
  return (WeftRange){ floorl (self->begin), ceill (weft_viewport_get_time (self, self->width)) };
}

void weft_viewport_show (WeftViewport *self, WeftRange range, double margin);
void weft_viewport_show_all (WeftViewport *self, WeftTime extent);
void weft_viewport_zoom (WeftViewport *self, double factor, double x, WeftTime extent);
void weft_viewport_clamp (WeftViewport *self, WeftTime extent);

G_END_DECLS
