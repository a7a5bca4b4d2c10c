#pragma once

#include "paint/weft-text.h"

G_BEGIN_DECLS

double weft_draw_function_label (WeftText *text, cairo_t *cr, WeftLabel label);

G_END_DECLS
