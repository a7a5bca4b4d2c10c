#pragma once

#include "paint/weft-palette.h"

G_BEGIN_DECLS

/**
 * WeftText:
 *
 * Draws one-line labels, and remembers how it shaped them. For one thread at a time.
 */
typedef struct _WeftText WeftText;

typedef enum
{
  WEFT_FONT_NORMAL,
  WEFT_FONT_SMALL,
  WEFT_FONT_BOLD,
  WEFT_FONT_MONOSPACE,
  WEFT_N_FONTS,
} WeftFont;

/**
 * WeftLabel:
 * @x: where the point of the text that @align names goes
 * @y: the middle of the line
 * @align: 0 for the left end, 0.5 for the centre, 1 for the right end
 * @max_width: longer text is ellipsized, or left out if that leaves nothing; 0 for no limit
 */
typedef struct
{
  const char *text;
  double x;
  double y;
  double align;
  double max_width;
  WeftFont font;
  WeftColour colour;
} WeftLabel;

WeftText *weft_text_new (void);
void weft_text_free (WeftText *self);

double weft_text_measure (WeftText *self, WeftFont font, const char *text);
double weft_text_draw (WeftText *self, cairo_t *cr, const WeftLabel *label);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftText, weft_text_free)

G_END_DECLS
