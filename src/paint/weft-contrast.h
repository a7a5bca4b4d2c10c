#pragma once

#include "paint/weft-palette.h"

G_BEGIN_DECLS

const WeftPalette *weft_palette_get_high_contrast (const WeftPalette *self);

G_END_DECLS
