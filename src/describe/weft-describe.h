#pragma once

#include "describe/weft-description.h"

G_BEGIN_DECLS

WeftDescription *weft_describe (WeftTrace *trace, WeftRef ref);

G_END_DECLS
