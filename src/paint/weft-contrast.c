#include "config.h"

#include "paint/weft-contrast.h"

/**
 * weft_palette_get_high_contrast:
 *
 * Returns: (transfer none): @self with text and lines at full strength. The categories keep their
 *   colours, since those carry the meaning.
 */
const WeftPalette *
weft_palette_get_high_contrast (const WeftPalette *self)
{
  static WeftPalette palettes[2];
  static gsize is_made[2];
  WeftPalette *strong = &palettes[self->is_dark];

  if (g_once_init_enter (&is_made[self->is_dark]))
    {
      WeftColour ink = self->is_dark ? 0xffffffff : 0xff000000;

      *strong = *self;
      strong->text = strong->dim_text = strong->link = ink;
      strong->stripe = weft_colour_mix (self->background, ink, 20);
      strong->grid = weft_colour_mix (self->background, ink, 64);
      strong->border = weft_colour_mix (self->background, ink, 150);
      strong->accent = weft_colour_mix (self->accent, ink, 48);
      g_once_init_leave (&is_made[self->is_dark], TRUE);
    }

  return strong;
}
