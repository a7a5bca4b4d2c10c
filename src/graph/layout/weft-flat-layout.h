#pragma once

#include "graph/layout/weft-layout.h"

G_BEGIN_DECLS

WeftLayout *weft_layout_alloc (const WeftLayoutInput *input);
WeftLayout *
weft_layout_new_flat (const WeftLayoutInput *input, GCancellable *cancellable, GError **error);
void weft_layout_move (WeftLayout *self, int dx, int dy);

G_END_DECLS
