#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

/* For a ref that comes from elsewhere, such as an earlier load of the same input. */
gboolean weft_trace_holds (WeftTrace *self, WeftRef ref);

G_END_DECLS
