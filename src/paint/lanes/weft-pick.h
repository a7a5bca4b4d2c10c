#pragma once

#include "paint/lanes/weft-plot.h"

G_BEGIN_DECLS

WeftRef weft_scene_pick (const WeftScene *self, const WeftPlot *plot, double x, double y);
WeftRef weft_scene_pick_in_row (const WeftScene *self, guint32 row, double x);
WeftRef weft_scene_pick_marker (const WeftScene *self, double x);
guint32 weft_scene_find_row_of (const WeftScene *self, WeftRef ref);

G_END_DECLS
