#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

WeftTrace *weft_remove_skew (WeftTrace *trace);
WeftRange weft_convert_range (WeftTrace *from, WeftTrace *to, WeftLaneId lane, WeftRange range);

G_END_DECLS
