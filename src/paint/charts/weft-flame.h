#pragma once

#include "model/weft-call-tree.h"
#include "model/weft-trace.h"
#include "paint/lanes/weft-viewport.h"
#include "paint/weft-text.h"

G_BEGIN_DECLS

/* The ticks of a viewport that the root covers. */
#define WEFT_FLAME_EXTENT ((WeftTime) 1 << 40)
#define WEFT_FLAME_ROW_HEIGHT 24

/**
 * WeftFlame:
 * @selected: a frame, or %WEFT_NONE
 * @hovered: likewise
 * @trace: names the categories
 *
 * All that a flame graph depends on. The root is at the top, as in the call stacks of a timeline.
 */
typedef struct
{
  WeftCallTree *tree;
  const WeftPalette *palette;
  WeftViewport viewport;
  guint32 selected;
  guint32 hovered;
  WeftTrace *trace;
} WeftFlame;

void weft_flame_paint (const WeftFlame *self, cairo_t *cr, WeftText *text);
void weft_flame_paint_legend (const WeftFlame *self, cairo_t *cr, WeftText *text);
void weft_flame_paint_picture (cairo_t *cr, int width, int height, gpointer flame);

guint32 weft_flame_pick (const WeftFlame *self, double x, double y);
WeftRange weft_flame_get_range (const WeftFlame *self, guint32 frame);

G_END_DECLS
