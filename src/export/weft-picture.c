#include "config.h"

#include "export/weft-picture.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n-lib.h>
#include <png.h>
#include <zlib.h>

#include "util/weft-error.h"

typedef struct
{
  GOutputStream *output;
  GError *error;
} Sink;

/**
 * weft_picture_format_from_name:
 * @format: (out)
 */
gboolean
weft_picture_format_from_name (const char *filename, WeftPictureFormat *format, GError **error)
{
  static const char *const extensions[] = {
    [WEFT_PICTURE_PNG] = ".png", [WEFT_PICTURE_SVG] = ".svg", [WEFT_PICTURE_PDF] = ".pdf"
  };
  const char *extension = strrchr (filename, '.');

  for (*format = 0; extension != NULL && *format < G_N_ELEMENTS (extensions); (*format)++)
    if (g_ascii_strcasecmp (extension, extensions[*format]) == 0)
      return TRUE;

  return weft_fail (error, WEFT_ERROR_USAGE,
                    _ ("The name of a picture ends in .png, .svg or .pdf"));
}

static cairo_status_t
write_to_sink (void *data, const unsigned char *bytes, unsigned int length)
{
  Sink *sink = data;

  if (sink->error == NULL)
    g_output_stream_write_all (sink->output, bytes, length, NULL, NULL, &sink->error);

  return sink->error == NULL ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

static void
write_png_bytes (png_structp png, png_bytep bytes, size_t length)
{
  write_to_sink (png_get_io_ptr (png), bytes, length);
}

static void
flush_png (png_structp png)
{
}

/* cairo's own writer tries every filter at full effort, and takes ten times as long. */
static void
write_png (cairo_surface_t *image, Sink *sink)
{
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct (png);
  int height = cairo_image_surface_get_height (image);
  gsize stride = cairo_image_surface_get_stride (image);

  png_set_write_fn (png, sink, write_png_bytes, flush_png);
  png_set_IHDR (png, info, cairo_image_surface_get_width (image), height, 8, PNG_COLOR_TYPE_RGB,
                PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
  png_set_compression_level (png, Z_BEST_SPEED);
  png_set_compression_strategy (png, Z_RLE);
  png_write_info (png, info);

  png_set_filler (png, 0, G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_bgr (png);

  for (int y = 0; y < height; y++)
    png_write_row (png, cairo_image_surface_get_data (image) + y * stride);

  png_write_end (png, NULL);
  png_destroy_write_struct (&png, &info);
}

static cairo_surface_t *
create_surface (const WeftPicture *picture, Sink *sink)
{
  cairo_surface_t *surface;

  if (picture->format == WEFT_PICTURE_PDF)
    return cairo_pdf_surface_create_for_stream (write_to_sink, sink, picture->width,
                                                picture->height);

  if (picture->format == WEFT_PICTURE_SVG)
    {
      surface = cairo_svg_surface_create_for_stream (write_to_sink, sink, picture->width,
                                                     picture->height);
      cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
      return surface;
    }

  surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, picture->width * picture->scale,
                                        picture->height * picture->scale);
  cairo_surface_set_device_scale (surface, picture->scale, picture->scale);

  return surface;
}

/**
 * weft_picture_write:
 * @picture: (type WeftPicture)
 *
 * A #WeftWriteFunc.
 */
gboolean
weft_picture_write (GOutputStream *output, gpointer picture, GError **error)
{
  const WeftPicture *self = picture;
  Sink sink = { output, NULL };
  cairo_surface_t *surface = create_surface (self, &sink);
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  if (cairo_status (cr) == CAIRO_STATUS_SUCCESS)
    self->paint (cr, self->width, self->height, self->user_data);
  status = cairo_status (cr);
  cairo_destroy (cr);

  cairo_surface_flush (surface);
  if (self->format == WEFT_PICTURE_PNG && status == CAIRO_STATUS_SUCCESS)
    write_png (surface, &sink);
  cairo_surface_finish (surface);
  cairo_surface_destroy (surface);

  if (sink.error != NULL)
    {
      g_propagate_error (error, sink.error);
      return FALSE;
    }

  return status == CAIRO_STATUS_SUCCESS
         || weft_fail (error, WEFT_ERROR_LIMIT, _ ("The picture cannot be drawn: %s"),
                       cairo_status_to_string (status));
}
