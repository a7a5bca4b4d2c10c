#pragma once

#include "graph/layout/weft-layout.h"

G_BEGIN_DECLS

WeftLayout *
weft_layout_new_clustered (const WeftLayoutInput *input, GCancellable *cancellable, GError **error);

G_END_DECLS
