#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

WeftTrace *weft_remove_skew (WeftTrace *trace);

G_END_DECLS
