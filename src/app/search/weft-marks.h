#pragma once

#include "app/base/weft-session.h"
#include "paint/lanes/weft-scene.h"

G_BEGIN_DECLS

/* Over the overview of a timeline: search hits along the bottom, and bookmarks along the top. */
void weft_draw_marks (cairo_t *cr, const WeftScene *whole, WeftSession *session);

G_END_DECLS
