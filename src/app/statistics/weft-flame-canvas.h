#pragma once

#include "app/views/weft-canvas.h"
#include "export/weft-picture.h"
#include "paint/charts/weft-flame.h"
#include "statistics/weft-report.h"

G_BEGIN_DECLS

/**
 * WeftFlameCanvas:
 *
 * A flame graph to zoom into. A frame selects what its row of the report points at.
 */
#define WEFT_TYPE_FLAME_CANVAS (weft_flame_canvas_get_type ())
G_DECLARE_FINAL_TYPE (WeftFlameCanvas, weft_flame_canvas, WEFT, FLAME_CANVAS, WeftCanvas)

void weft_flame_canvas_set_report (WeftFlameCanvas *self, WeftReport *report);
const WeftFlame *weft_flame_canvas_get_flame (WeftFlameCanvas *self);
GDestroyNotify weft_flame_canvas_prepare_picture (WeftFlameCanvas *self, WeftPicture *picture);

G_END_DECLS
