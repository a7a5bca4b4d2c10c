#pragma once

#include "graph/layout/weft-layers.h"

G_BEGIN_DECLS

void weft_layers_take_hints (WeftLayers *self);

G_END_DECLS
