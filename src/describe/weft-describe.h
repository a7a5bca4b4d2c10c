#pragma once

#include "describe/weft-description.h"
#include "model/weft-call-tree.h"

G_BEGIN_DECLS

WeftDescription *weft_describe (WeftTrace *trace, WeftRef ref);
char *weft_describe_frame (const WeftCallTree *tree, guint32 frame);

G_END_DECLS
