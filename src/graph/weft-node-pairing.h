#pragma once

#include "model/graphs/weft-graph-set.h"

G_BEGIN_DECLS

guint32 *weft_pair_nodes (WeftCatalog *catalog,
                          const WeftGraph *before,
                          const WeftGraph *after,
                          gboolean are_phases,
                          gboolean *is_by_id);

G_END_DECLS
