#pragma once

#include "model/records/weft-cursor.h"
#include "model/weft-trace.h"

G_BEGIN_DECLS

void weft_trace_scan (WeftTrace *self, const WeftRange *range, WeftCursor *cursor);

G_END_DECLS
