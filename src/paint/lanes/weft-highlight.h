#pragma once

#include "paint/lanes/weft-scene.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_EMPHASIS_HOVER,
  WEFT_EMPHASIS_SELECTION,
} WeftEmphasis;

void weft_paint_highlight (cairo_t *cr, const WeftScene *scene, WeftRef ref, WeftEmphasis emphasis);
void weft_paint_measured_range (cairo_t *cr, const WeftScene *scene, WeftRange range);

G_END_DECLS
