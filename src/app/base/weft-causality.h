#pragma once

#include "app/base/weft-session.h"
#include "describe/weft-describe-causality.h"

G_BEGIN_DECLS

/**
 * WeftCausality:
 *
 * Works out logical time, the cones of the selection and the order of two selected events, in the
 * background and only when they are wanted. Each getter gives %NULL until its result is there, and
 * `changed` is emitted when one arrives or goes.
 *
 * Properties: `shows-cones`.
 */
#define WEFT_TYPE_CAUSALITY (weft_causality_get_type ())
G_DECLARE_FINAL_TYPE (WeftCausality, weft_causality, WEFT, CAUSALITY, GObject)

WeftCausality *weft_causality_for_session (WeftSession *session);

void weft_causality_want_logical (WeftCausality *self);
WeftLogical *weft_causality_get_logical (WeftCausality *self);
WeftCone *weft_causality_get_cone (WeftCausality *self);
const WeftDescription *weft_causality_get_order (WeftCausality *self);

G_END_DECLS
