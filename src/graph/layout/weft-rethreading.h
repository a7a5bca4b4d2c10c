#pragma once

#include "graph/layout/weft-layers.h"

G_BEGIN_DECLS

void weft_layers_rethread (WeftLayers *layers, guint64 budget);

G_END_DECLS
