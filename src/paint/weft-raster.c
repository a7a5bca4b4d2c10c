#include "config.h"

#include "paint/weft-raster.h"

#include <math.h>

/* How finely a vector picture resolves what is too dense for paths. */
#define VECTOR_SCALE 2

/* Covers a rectangle at the origin of @cr, which may be translated but not scaled. */
void
weft_raster_begin (WeftRaster *self, cairo_t *cr, double width, double height)
{
  cairo_surface_t *target = cairo_get_target (cr);
  double left = 0, top = 0;

  *self = (WeftRaster){ .cr = cr,
                        .is_vector = cairo_surface_get_type (target) != CAIRO_SURFACE_TYPE_IMAGE,
                        .scale = VECTOR_SCALE };
  if (!self->is_vector)
    cairo_surface_get_device_scale (target, &self->scale, &self->scale);
  self->width = MAX (0, round (width * self->scale));
  self->height = MAX (0, round (height * self->scale));

  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, width, height);
  cairo_clip (cr);
  if (self->is_vector)
    return;

  cairo_user_to_device (cr, &left, &top);
  left = round (left * self->scale);
  top = round (top * self->scale);
  self->width = CLAMP (cairo_image_surface_get_width (target) - left, 0, self->width);
  self->height = CLAMP (cairo_image_surface_get_height (target) - top, 0, self->height);
  self->stride = cairo_image_surface_get_stride (target) / sizeof (guint32);

  cairo_surface_flush (target);
  self->pixels =
      (guint32 *) cairo_image_surface_get_data (target) + (gsize) top * self->stride + (gsize) left;
}

/* Call it between writing to lines and drawing over them. */
void
weft_raster_flush (WeftRaster *self)
{
  if (!self->is_vector)
    cairo_surface_mark_dirty (cairo_get_target (self->cr));
  if (self->layer == NULL)
    return;

  cairo_surface_mark_dirty (self->layer);
  cairo_save (self->cr);
  cairo_scale (self->cr, 1 / self->scale, 1 / self->scale);
  cairo_set_source_surface (self->cr, self->layer, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (self->cr), CAIRO_FILTER_NEAREST);
  cairo_paint (self->cr);
  cairo_restore (self->cr);
  g_clear_pointer (&self->layer, cairo_surface_destroy);
}

void
weft_raster_end (WeftRaster *self)
{
  weft_raster_flush (self);
  cairo_restore (self->cr);
}

/* A line of pixels to write opaque colours to. In a vector picture they become an embedded image.
 */
guint32 *
weft_raster_get_line (WeftRaster *self, int y)
{
  if (self->is_vector && self->layer == NULL)
    {
      self->layer = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, self->width, self->height);
      self->pixels = (guint32 *) cairo_image_surface_get_data (self->layer);
      self->stride = cairo_image_surface_get_stride (self->layer) / sizeof (guint32);
    }

  return self->pixels + y * self->stride;
}

static inline void
blend (guint32 *pixel, WeftColour colour, double coverage)
{
  *pixel = weft_colour_mix (*pixel, colour, coverage * ((colour >> 24) + 1));
}

void
weft_raster_fill (WeftRaster *self, int left, int top, int right, int bottom, WeftColour colour)
{
  guint amount = (colour >> 24) + 1;

  left = MAX (left, 0);
  top = MAX (top, self->top);
  right = MIN (right, self->width);
  bottom = MIN (bottom, self->height);
  if (left >= right || top >= bottom)
    return;

  if (self->is_vector)
    {
      weft_fill_rectangle (self->cr, left / self->scale, top / self->scale,
                           (right - left) / self->scale, (bottom - top) / self->scale, colour);
      return;
    }

  for (int y = top; y < bottom; y++)
    {
      guint32 *line = self->pixels + y * self->stride;

      if (amount == 256)
        for (int x = left; x < right; x++)
          line[x] = colour;
      else
        for (int x = left; x < right; x++)
          line[x] = weft_colour_mix (line[x], colour, amount);
    }
}

/* Shortens a line to its part inside @box, if it has one. Lines cost by their length, and cairo's
 * coordinates overflow at a few million. */
gboolean
weft_clip_line (double *x0, double *y0, double *x1, double *y1, const cairo_rectangle_t *box)
{
  const double dx = *x1 - *x0, dy = *y1 - *y0;
  const double towards[] = { -dx, dx, -dy, dy };
  const double room[] = { *x0 - box->x, box->x + box->width - *x0, *y0 - box->y,
                          box->y + box->height - *y0 };
  double enter = 0, leave = 1;

  for (guint side = 0; side < G_N_ELEMENTS (room); side++)
    {
      if (towards[side] < 0)
        enter = MAX (enter, room[side] / towards[side]);
      else if (towards[side] > 0)
        leave = MIN (leave, room[side] / towards[side]);
      else if (room[side] < 0)
        return FALSE;
    }
  if (enter > leave)
    return FALSE;

  *x1 = CLAMP (*x0 + leave * dx, box->x, box->x + box->width);
  *y1 = CLAMP (*y0 + leave * dy, box->y, box->y + box->height);
  *x0 = CLAMP (*x0 + enter * dx, box->x, box->x + box->width);
  *y0 = CLAMP (*y0 + enter * dy, box->y, box->y + box->height);

  return TRUE;
}

/* Steps along the longer axis, and covers the pixels across the line by their share of its width.
 */
static void
write_line (WeftRaster *self,
            double x0,
            double y0,
            double x1,
            double y1,
            double width,
            WeftColour colour)
{
  gboolean is_steep = fabs (y1 - y0) > fabs (x1 - x0);
  double along0 = is_steep ? y0 : x0, along1 = is_steep ? y1 : x1;
  double across0 = is_steep ? x0 : y0, across1 = is_steep ? x1 : y1;
  gsize along_step = is_steep ? self->stride : 1, across_step = is_steep ? 1 : self->stride;
  double least = is_steep ? 0 : self->top, most = is_steep ? self->width : self->height;
  double slope = along0 == along1 ? 0 : (across1 - across0) / (along1 - along0);
  double half = width / 2 * sqrt (1 + slope * slope);
  int end = round (MAX (along0, along1));

  for (int along = round (MIN (along0, along1)); along < end; along++)
    {
      double centre = across0 + (along + 0.5 - along0) * slope;
      double low = MAX (centre - half, least), high = MIN (centre + half, most);

      for (int across = low; across < high; across++)
        blend (self->pixels + along * along_step + across * across_step, colour,
               MIN (high, across + 1) - MAX (low, across));
    }
}

void
weft_raster_line (WeftRaster *self,
                  double x0,
                  double y0,
                  double x1,
                  double y1,
                  double width,
                  WeftColour colour)
{
  if (self->height <= self->top
      || !weft_clip_line (
          &x0, &y0, &x1, &y1,
          &(cairo_rectangle_t){ 0, self->top, self->width, self->height - self->top }))
    return;

  if (!self->is_vector)
    {
      write_line (self, x0, y0, x1, y1, width, colour);
      return;
    }

  weft_colour_apply (colour, self->cr);
  cairo_set_line_width (self->cr, width / self->scale);
  cairo_move_to (self->cr, x0 / self->scale, y0 / self->scale);
  cairo_line_to (self->cr, x1 / self->scale, y1 / self->scale);
  cairo_stroke (self->cr);
}

static void
trace_mark (cairo_t *cr, WeftMark mark, double x, double y, double radius)
{
  if (mark == WEFT_MARK_DOT)
    {
      cairo_arc (cr, x, y, radius, 0, 2 * G_PI);
      return;
    }

  cairo_move_to (cr, x - radius, y);
  cairo_line_to (cr, x, y - radius);
  cairo_line_to (cr, x + radius, y);
  cairo_line_to (cr, x, y + radius);
}

void
weft_raster_mark (WeftRaster *self,
                  WeftMark mark,
                  double x,
                  double y,
                  double radius,
                  WeftColour colour)
{
  if (x < -radius || x > self->width + radius || y < self->top || y > self->height + radius)
    return;

  if (self->is_vector)
    {
      weft_colour_apply (colour, self->cr);
      trace_mark (self->cr, mark, x / self->scale, y / self->scale, radius / self->scale);
      cairo_fill (self->cr);
      return;
    }

  for (int row = MAX (y - radius, self->top); row < MIN (y + radius, self->height); row++)
    for (int column = MAX (x - radius, 0); column < MIN (x + radius, self->width); column++)
      {
        double dx = fabs (column + 0.5 - x), dy = fabs (row + 0.5 - y);
        double coverage =
            radius + 0.5 - (mark == WEFT_MARK_DOT ? sqrt (dx * dx + dy * dy) : dx + dy);

        if (coverage > 0)
          blend (self->pixels + row * self->stride + column, colour, MIN (coverage, 1));
      }
}
