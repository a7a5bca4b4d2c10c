#include "config.h"

#include "paint/weft-palette.h"

/* The categories that meet most often take the hues of Okabe and Ito, which stay apart for
 * colour-blind readers: blue against orange first, then green, yellow and pink. */
static const WeftPalette light = {
  .background = 0xffffffff,
  .stripe = 0xfff6f6f7,
  .grid = 0xffebebed,
  .border = 0xffd5d5d8,
  .text = 0xff2e3036,
  .dim_text = 0xff6b6d75,
  .accent = 0xff1c71d8,
  .link = 0xff1d1f27,
  .categories = {
    [WEFT_CATEGORY_NONE] = 0xffffffff,
    [WEFT_CATEGORY_COMPUTATION] = 0xff7db4e6,
    [WEFT_CATEGORY_LIBRARY] = 0xff9bd6d8,
    [WEFT_CATEGORY_RUNTIME] = 0xffb3b9dd,
    [WEFT_CATEGORY_DEVICE] = 0xff8cc665,
    [WEFT_CATEGORY_COMPILATION] = 0xffb184d1,
    [WEFT_CATEGORY_MEMORY] = 0xffc4a57b,
    [WEFT_CATEGORY_IO] = 0xffefd95a,
    [WEFT_CATEGORY_OPENMP] = 0xff45b598,
    [WEFT_CATEGORY_THREADS] = 0xff8f7fd0,
    [WEFT_CATEGORY_MPI] = 0xfff2a14e,
    [WEFT_CATEGORY_TRANSFER] = 0xffe096bf,
    [WEFT_CATEGORY_WAITING] = 0xffd4704f,
    [WEFT_CATEGORY_MEASUREMENT] = 0xffc6c6ca,
    [WEFT_CATEGORY_OTHER] = 0xff98a0a6,
    [WEFT_CATEGORY_PROBLEM] = 0xffd7191c,
  },
};

static const WeftPalette dark = {
  .is_dark = TRUE,
  .background = 0xff1e1e1e,
  .stripe = 0xff252526,
  .grid = 0xff303032,
  .border = 0xff434346,
  .text = 0xffe6e6e9,
  .dim_text = 0xffa2a2a9,
  .accent = 0xff99c1f1,
  .link = 0xfff6f6fa,
  .categories = {
    [WEFT_CATEGORY_NONE] = 0xff1e1e1e,
    [WEFT_CATEGORY_COMPUTATION] = 0xff3a72a8,
    [WEFT_CATEGORY_LIBRARY] = 0xff4a8f96,
    [WEFT_CATEGORY_RUNTIME] = 0xff6a7199,
    [WEFT_CATEGORY_DEVICE] = 0xff588f3a,
    [WEFT_CATEGORY_COMPILATION] = 0xff8d5bb3,
    [WEFT_CATEGORY_MEMORY] = 0xff8c7350,
    [WEFT_CATEGORY_IO] = 0xffbba835,
    [WEFT_CATEGORY_OPENMP] = 0xff23896f,
    [WEFT_CATEGORY_THREADS] = 0xff6b59b5,
    [WEFT_CATEGORY_MPI] = 0xffc4772a,
    [WEFT_CATEGORY_TRANSFER] = 0xffad608b,
    [WEFT_CATEGORY_WAITING] = 0xffa44a30,
    [WEFT_CATEGORY_MEASUREMENT] = 0xff5a5a5f,
    [WEFT_CATEGORY_OTHER] = 0xff71797f,
    [WEFT_CATEGORY_PROBLEM] = 0xffff5c5c,
  },
};

const WeftPalette *
weft_palette_get (gboolean is_dark)
{
  return is_dark ? &dark : &light;
}

/* A shade of the category's colour. It follows from the text, so it is the same in every run. */
WeftColour
weft_palette_get_name_colour (const WeftPalette *self, const WeftCatalog *catalog, WeftNameId name)
{
  static const int lightnesses[] = { 0, 26, -20, 52, -38 };
  static const int turns[] = { 0, 24, -24 };
  const WeftName *definition = weft_catalog_get_name (catalog, name);
  guint hash = g_str_hash (weft_catalog_get_string (catalog, definition->text));
  int lightness = lightnesses[hash % G_N_ELEMENTS (lightnesses)];
  int turn = turns[hash / G_N_ELEMENTS (lightnesses) % G_N_ELEMENTS (turns)];
  WeftColour colour = self->categories[definition->category] & 0xffffff;

  if (definition->colour != 0)
    return definition->colour | 0xff000000;

  /* Mixing a colour with its own channels, rotated, turns its hue a little. */
  colour = weft_colour_mix (
      colour, turn > 0 ? colour >> 8 | colour << 16 : colour << 8 | colour >> 16, ABS (turn));

  return weft_colour_mix (colour, lightness > 0 ? 0xffffff : 0x101838, ABS (lightness));
}

/* From quiet at 0 to alarming at 1. Lightness alone tells the order. */
WeftColour
weft_palette_get_heat (const WeftPalette *self, double fraction)
{
  static const WeftColour stops[2][4] = {
    { 0xffdbe7f1, 0xfffbd98a, 0xffee7a3b, 0xff9c0d2c },
    { 0xff2f3b4b, 0xff8a3f6b, 0xffe8703a, 0xffffe680 },
  };
  guint position = CLAMP (fraction, 0, 1) * (3 * 256 - 1);

  return weft_colour_mix (stops[self->is_dark][position / 256],
                          stops[self->is_dark][position / 256 + 1], position % 256);
}

/* The colour of text that can be read on @background. */
WeftColour
weft_colour_get_ink (WeftColour background)
{
  guint luma =
      299 * (background >> 16 & 0xff) + 587 * (background >> 8 & 0xff) + 114 * (background & 0xff);

  return luma > 132000 ? 0xff16181d : 0xffffffff;
}

void
weft_colour_apply (WeftColour colour, cairo_t *cr)
{
  cairo_set_source_rgba (cr, (colour >> 16 & 0xff) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0, (colour >> 24) / 255.0);
}

void
weft_fill_rectangle (cairo_t *cr,
                     double x,
                     double y,
                     double width,
                     double height,
                     WeftColour colour)
{
  weft_colour_apply (colour, cr);
  cairo_rectangle (cr, x, y, width, height);
  cairo_fill (cr);
}
