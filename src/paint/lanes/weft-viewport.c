#include "config.h"

#include "paint/lanes/weft-viewport.h"

/* Room on both sides of the trace, so that its first and last events can be seen and clicked. */
#define OUTER_MARGIN 0.01
#define LEAST_LENGTH 1.0

static double
get_greatest_length (WeftTime extent)
{
  return MAX (extent, LEAST_LENGTH) * (1 + 2 * OUTER_MARGIN);
}

/**
 * weft_viewport_show:
 * @margin: added on each side, as a fraction of @range
 */
void
weft_viewport_show (WeftViewport *self, WeftRange range, double margin)
{
  double length = range.end - range.begin;

  self->length = MAX (length, LEAST_LENGTH) * (1 + 2 * margin);
  self->begin = range.begin - (long double) ((self->length - length) / 2);
}

/* Keeps the view on a trace that runs from 0 to @extent. */
void
weft_viewport_clamp (WeftViewport *self, WeftTime extent)
{
  long double margin;

  self->length = CLAMP (self->length, LEAST_LENGTH, get_greatest_length (extent));
  margin = self->length * (OUTER_MARGIN / (1 + 2 * OUTER_MARGIN));
  self->begin = MIN (self->begin, extent + margin - (long double) self->length);
  self->begin = MAX (self->begin, -margin);
}

/* Magnifies by @factor. The time at @x stays there. */
void
weft_viewport_zoom (WeftViewport *self, double factor, double x, WeftTime extent)
{
  long double anchor = weft_viewport_get_time (self, x);

  self->length = CLAMP (self->length / factor, LEAST_LENGTH, get_greatest_length (extent));
  self->begin = anchor - (long double) (x * self->length / self->width);
  weft_viewport_clamp (self, extent);
}

void
weft_viewport_show_all (WeftViewport *self, WeftTime extent)
{
  self->length = get_greatest_length (extent);
  weft_viewport_clamp (self, extent);
}
