#pragma once

#include "analysis/weft-causes.h"

G_BEGIN_DECLS

guint32 weft_find_stages (const WeftCauses *causes, guint32 *const *stages);

G_END_DECLS
