#pragma once

#include "analysis/findings/weft-waiting-times.h"

G_BEGIN_DECLS

/**
 * WeftOverlay:
 * @waiting: (nullable): is shaded
 * @chain: (nullable): the waits that one finding set off
 * @path: (nullable): the diagnosis whose critical path is drawn
 *
 * What a diagnosis adds to a picture of lanes. It holds references; all zeroes adds nothing.
 */
typedef struct
{
  WeftWaitingTimes *waiting;
  WeftWaitingTimes *chain;
  WeftDiagnosis *path;
  gboolean shows_efficiency;
} WeftOverlay;

WeftOverlay weft_overlay_copy (const WeftOverlay *self);
void weft_overlay_clear (WeftOverlay *self);
gboolean weft_overlay_equal (const WeftOverlay *a, const WeftOverlay *b);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftOverlay, weft_overlay_clear)

G_END_DECLS
