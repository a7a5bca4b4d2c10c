#pragma once

#include "paint/weft-text.h"

G_BEGIN_DECLS

#define WEFT_LEGEND_HEIGHT 26

/**
 * WeftLegendEntry:
 * @colour: 0 for text with no swatch
 * @label: (nullable): without one, the swatch runs into the next and they form a scale
 * @is_line: the colour is that of lines, not of areas
 */
typedef struct
{
  const char *label;
  WeftColour colour;
  gboolean is_line;
} WeftLegendEntry;

void weft_paint_legend (cairo_t *cr,
                        WeftText *text,
                        const WeftPalette *palette,
                        double width,
                        const WeftLegendEntry *entries,
                        guint n_entries,
                        const char *remark);

G_END_DECLS
