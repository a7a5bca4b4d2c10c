#pragma once

#include "app/weft-canvas.h"
#include "export/weft-picture.h"
#include "paint/weft-flame.h"

G_BEGIN_DECLS

/**
 * WeftFlameCanvas:
 *
 * A flame graph to zoom into. Its frames are selected in the session as %WEFT_REF_CALL.
 */
#define WEFT_TYPE_FLAME_CANVAS (weft_flame_canvas_get_type ())
G_DECLARE_FINAL_TYPE (WeftFlameCanvas, weft_flame_canvas, WEFT, FLAME_CANVAS, WeftCanvas)

void weft_flame_canvas_set_tree (WeftFlameCanvas *self, WeftCallTree *tree, guint32 profile);
const WeftFlame *weft_flame_canvas_get_flame (WeftFlameCanvas *self);
WeftRef weft_flame_canvas_get_ref (WeftFlameCanvas *self, guint32 frame);
guint32 weft_flame_canvas_find_frame (WeftFlameCanvas *self, WeftRef ref);
GDestroyNotify weft_flame_canvas_prepare_picture (WeftFlameCanvas *self, WeftPicture *picture);

G_END_DECLS
