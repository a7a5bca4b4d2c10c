#pragma once

#include "analysis/weft-cone.h"
#include "analysis/weft-logical.h"
#include "describe/weft-description.h"

G_BEGIN_DECLS

void
weft_description_add_logical (WeftDescription *self, const WeftLogical *logical, WeftRef event);
WeftDescription *weft_describe_order (const WeftCauses *causes, WeftRef a, WeftRef b);

G_END_DECLS
