#pragma once

#include "paint/lanes/weft-scene.h"
#include "paint/weft-text.h"

G_BEGIN_DECLS

/* The efficiency figures along the axis, in a strip below the plot. */

double weft_efficiency_track_get_height (const WeftScene *scene);
void weft_paint_efficiency_track (cairo_t *cr, const WeftScene *scene);
void
weft_paint_efficiency_labels (cairo_t *cr, WeftText *text, const WeftScene *scene, double width);

G_END_DECLS
