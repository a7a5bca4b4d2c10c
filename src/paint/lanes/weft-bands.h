#pragma once

#include "paint/lanes/weft-scene.h"

G_BEGIN_DECLS

/* From this height on, a row shows single spans, instants and arrows. */
#define WEFT_DETAILED_ROW_HEIGHT 3
/* From this height on, it has room for the density of its own endpoints. */
#define WEFT_DENSITY_ROW_HEIGHT 6
/* From this height on, it shows text. */
#define WEFT_LABELLED_ROW_HEIGHT 13

/**
 * WeftBand:
 * @top: in device pixels, like @bottom; the padding between rows is left out
 *
 * A row, or all the rows that share a line of pixels.
 */
typedef struct
{
  WeftRowRange rows;
  int top;
  int bottom;
  WeftColour background;
} WeftBand;

void
weft_scene_list_bands (const WeftScene *self, double scale, WeftRowRange rows, WeftVector *bands);
gboolean weft_band_is_one_track (const WeftBand *self, const WeftScene *scene);

G_END_DECLS
