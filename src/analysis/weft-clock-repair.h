#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

WeftTrace *weft_repair_clocks (WeftTrace *trace);

G_END_DECLS
