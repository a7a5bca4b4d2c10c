#pragma once

#include "paint/lanes/weft-scene.h"
#include "paint/weft-text.h"

G_BEGIN_DECLS

#define WEFT_RULER_HEIGHT 24

/**
 * WeftTicks:
 * @first: a multiple of @step, in the unit of the labels: nanoseconds, events or steps
 * @unit: the length of that unit on the axis
 * @origin: the label at position 0
 *
 * The round values in view, which the ruler labels and the grid marks.
 */
typedef struct
{
  long double first;
  long double step;
  long double unit;
  long double origin;
  guint count;
} WeftTicks;

WeftTicks weft_ticks_choose (const WeftScene *scene);
double weft_ticks_get_x (const WeftTicks *self, const WeftScene *scene, double index);

void
weft_paint_ruler (cairo_t *cr, WeftText *text, const WeftScene *scene, const WeftRange *measured);
const char *weft_scene_get_axis_title (const WeftScene *scene);

G_END_DECLS
