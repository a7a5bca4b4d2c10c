#pragma once

#include "paint/weft-palette.h"

G_BEGIN_DECLS

/**
 * WeftRaster:
 * @scale: device pixels in a unit of the cairo context
 * @top: nothing above this line is drawn
 *
 * Simple shapes in device pixels. On an image surface they are written straight into the pixels,
 * which is five to ten times as quick as cairo; threads may then draw at once, on different lines.
 * On any other surface they become cairo paths, so that SVG and PDF stay vectors.
 */
typedef struct
{
  cairo_t *cr;
  gboolean is_vector;
  double scale;
  int width;
  int height;
  int top;

  guint32 *pixels;
  gsize stride;
  cairo_surface_t *layer;
} WeftRaster;

typedef enum
{
  WEFT_MARK_DOT,
  WEFT_MARK_DIAMOND,
} WeftMark;

void weft_raster_begin (WeftRaster *self, cairo_t *cr, double width, double height);
void weft_raster_end (WeftRaster *self);
void weft_raster_flush (WeftRaster *self);

guint32 *weft_raster_get_line (WeftRaster *self, int y);
void
weft_raster_fill (WeftRaster *self, int left, int top, int right, int bottom, WeftColour colour);
void weft_raster_line (WeftRaster *self,
                       double x0,
                       double y0,
                       double x1,
                       double y1,
                       double width,
                       WeftColour colour);
void weft_raster_mark (WeftRaster *self,
                       WeftMark mark,
                       double x,
                       double y,
                       double radius,
                       WeftColour colour);

gboolean
weft_clip_line (double *x0, double *y0, double *x1, double *y1, const cairo_rectangle_t *box);

G_END_DECLS
