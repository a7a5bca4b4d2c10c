#pragma once

#include <cairo.h>
#include <gio/gio.h>

G_BEGIN_DECLS

/* The longest side of a picture, in pixels. */
#define WEFT_PICTURE_MAX_SIZE 16000

typedef enum
{
  WEFT_PICTURE_PNG,
  WEFT_PICTURE_SVG,
  WEFT_PICTURE_PDF,
} WeftPictureFormat;

typedef void (*WeftPaintFunc) (cairo_t *cr, int width, int height, gpointer user_data);

/**
 * WeftPicture:
 * @scale: pixels of a PNG in a unit of @width
 * @paint: covers the whole picture
 */
typedef struct
{
  WeftPictureFormat format;
  int width;
  int height;
  int scale;
  WeftPaintFunc paint;
  gpointer user_data;
} WeftPicture;

gboolean
weft_picture_format_from_name (const char *filename, WeftPictureFormat *format, GError **error);
gboolean weft_picture_write (GOutputStream *output, gpointer picture, GError **error);

G_END_DECLS
