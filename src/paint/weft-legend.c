#include "config.h"

#include "paint/weft-legend.h"

#define MARGIN 10
#define SWATCH 11
#define GAP 6

/**
 * weft_paint_legend:
 * @entries: (array length=n_entries)
 * @remark: (nullable): goes on the right, if there is room
 *
 * Paints a strip %WEFT_LEGEND_HEIGHT high at the origin of @cr.
 */
void
weft_paint_legend (cairo_t *cr,
                   WeftText *text,
                   const WeftPalette *palette,
                   double width,
                   const WeftLegendEntry *entries,
                   guint n_entries,
                   const char *remark)
{
  const double middle = WEFT_LEGEND_HEIGHT / 2.0 + 0.5;
  double x = MARGIN;

  weft_fill_rectangle (cr, 0, 0, width, WEFT_LEGEND_HEIGHT, palette->background);
  weft_fill_rectangle (cr, 0, 0, width, 1, palette->border);

  for (guint i = 0; i < n_entries && x + SWATCH + 2 * MARGIN < width; i++)
    {
      if (entries[i].colour != 0)
        {
          double height = entries[i].is_line ? 3 : SWATCH;

          weft_fill_rectangle (cr, x, middle - height / 2, SWATCH, height, entries[i].colour);
          x += SWATCH + (entries[i].label != NULL ? GAP : 0);
        }
      if (entries[i].label != NULL)
        x += weft_text_draw (text, cr,
                             &(WeftLabel){ entries[i].label, x, middle, 0, width - x - GAP,
                                           WEFT_FONT_NORMAL, palette->text })
             + (entries[i].colour != 0 ? 3 * GAP : GAP);
    }

  if (remark != NULL && x + MARGIN < width)
    weft_text_draw (text, cr,
                    &(WeftLabel){ remark, width - MARGIN, middle, 1, width - MARGIN - x,
                                  WEFT_FONT_SMALL, palette->dim_text });
}
