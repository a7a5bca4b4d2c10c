#pragma once

#include "graph/layout/weft-layout.h"

G_BEGIN_DECLS

guint32 *weft_layout_rank (const WeftLayoutInput *input, guint32 *n_layers);

G_END_DECLS
