#pragma once

#include <cairo.h>

#include "model/weft-catalog.h"

G_BEGIN_DECLS

/* 0xAARRGGBB, not premultiplied. */
typedef guint32 WeftColour;

/**
 * WeftPalette:
 * @stripe: behind every other row
 * @grid: lines that should hardly be noticed
 * @link: arrows
 */
typedef struct
{
  gboolean is_dark;
  WeftColour background;
  WeftColour stripe;
  WeftColour grid;
  WeftColour border;
  WeftColour text;
  WeftColour dim_text;
  WeftColour accent;
  WeftColour link;
  WeftColour categories[WEFT_N_CATEGORIES];
} WeftPalette;

const WeftPalette *weft_palette_get (gboolean is_dark);
WeftColour
weft_palette_get_name_colour (const WeftPalette *self, const WeftCatalog *catalog, WeftNameId name);
WeftColour weft_palette_get_heat (const WeftPalette *self, double fraction);

WeftColour weft_colour_get_ink (WeftColour background);
void weft_colour_apply (WeftColour colour, cairo_t *cr);
void weft_fill_rectangle (cairo_t *cr,
                          double x,
                          double y,
                          double width,
                          double height,
                          WeftColour colour);

/* From @a at 0 to @b at 256. The result is opaque. */
static inline WeftColour
weft_colour_mix (WeftColour a, WeftColour b, guint amount)
{
  guint32 red_blue = (a & 0xff00ff) * (256 - amount) + (b & 0xff00ff) * amount;
  guint32 green = (a & 0xff00) * (256 - amount) + (b & 0xff00) * amount;

  return 0xff000000 | (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

static inline WeftColour
weft_colour_fade (WeftColour colour, double opacity)
{
  return (colour & 0xffffff) | (guint32) (opacity * (colour >> 24)) << 24;
}

G_END_DECLS
