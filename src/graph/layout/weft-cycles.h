#pragma once

#include "graph/layout/weft-layout.h"

G_BEGIN_DECLS

guint8 *weft_layout_find_back_edges (const WeftLayoutInput *input);

G_END_DECLS
