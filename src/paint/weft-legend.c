#include "config.h"

#include "paint/weft-legend.h"

#define MARGIN 10
#define SWATCH 11
#define GAP 6

/* A legend that is too long shrinks this far before it loses its end. */
#define LEAST_SCALE 0.65

static double
get_swatch_width (const WeftLegendEntry *entry)
{
  return entry->colour == 0 ? 0 : SWATCH + (entry->label != NULL ? GAP : 0);
}

static double
get_gap (const WeftLegendEntry *entry)
{
  return entry->label == NULL ? 0 : entry->colour != 0 ? 3 * GAP : GAP;
}

static double
choose_scale (WeftText *text, double width, const WeftLegendEntry *entries, guint n_entries)
{
  double wanted = 2 * MARGIN;

  for (const WeftLegendEntry *entry = entries; entry < entries + n_entries; entry++)
    wanted +=
        get_swatch_width (entry) + (entry + 1 < entries + n_entries ? get_gap (entry) : 0)
        + (entry->label != NULL ? weft_text_measure (text, WEFT_FONT_NORMAL, entry->label) : 0);

  return CLAMP (width / wanted, LEAST_SCALE, 1);
}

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
  const double scale = choose_scale (text, width, entries, n_entries);
  const double middle = (WEFT_LEGEND_HEIGHT / 2.0 + 0.5) / scale;
  double x = MARGIN;

  weft_fill_rectangle (cr, 0, 0, width, WEFT_LEGEND_HEIGHT, palette->background);
  weft_fill_rectangle (cr, 0, 0, width, 1, palette->border);

  cairo_save (cr);
  cairo_scale (cr, scale, scale);
  width /= scale;

  for (guint i = 0; i < n_entries && x + SWATCH + 2 * MARGIN < width; i++)
    {
      if (entries[i].colour != 0)
        {
          double height = entries[i].is_line ? 3 : SWATCH;

          weft_fill_rectangle (cr, x, middle - height / 2, SWATCH, height, entries[i].colour);
          x += get_swatch_width (&entries[i]);
        }
      if (entries[i].label != NULL)
        x += weft_text_draw (text, cr,
                             &(WeftLabel){ entries[i].label, x, middle, 0, width - x - GAP,
                                           WEFT_FONT_NORMAL, palette->text })
             + get_gap (&entries[i]);
    }

  if (remark != NULL && x + MARGIN < width)
    weft_text_draw (text, cr,
                    &(WeftLabel){ remark, width - MARGIN, middle, 1, width - MARGIN - x,
                                  WEFT_FONT_SMALL, palette->dim_text });
  cairo_restore (cr);
}
