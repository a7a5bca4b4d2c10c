#pragma once

#include "analysis/weft-logical.h"

G_BEGIN_DECLS

/* From this many on, the Logical view starts with its lanes in clusters. */
#define WEFT_LANES_WORTH_CLUSTERING 1000

guint32 *weft_cluster_lanes (const WeftLogical *logical);

G_END_DECLS
