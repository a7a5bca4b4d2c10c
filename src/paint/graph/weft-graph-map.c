#include "config.h"

#include "paint/graph/weft-graph-map.h"

#include <math.h>

#define MARGIN 12
#define PADDING 5
#define MOST_WIDTH 150
#define MOST_HEIGHT 240
#define LEAST_SIDE 44
#define LEAST_WINDOW 5

/* A graph that is far longer than it is wide is stretched, or the map would be a line. */
static cairo_rectangle_int_t
choose_area (const WeftGraphViewport *viewport, WeftLayoutRect bounds)
{
  double scale = fmin (fmin (MOST_WIDTH, viewport->width / 5) / (bounds.width + 1),
                       fmin (MOST_HEIGHT, viewport->height / 2.5) / (bounds.height + 1));
  int width = MAX (bounds.width * scale, LEAST_SIDE),
      height = MAX (bounds.height * scale, LEAST_SIDE);

  return (cairo_rectangle_int_t){ viewport->width - MARGIN - PADDING - width,
                                  viewport->height - MARGIN - PADDING - height, width, height };
}

static void
paint_picture (WeftGraphMap *self, const WeftGraphFrame *frame, int device_scale)
{
  cairo_t *cr;

  weft_graph_map_clear (self);
  self->palette = frame->palette;
  self->picture = cairo_image_surface_create (CAIRO_FORMAT_RGB24, self->area.width * device_scale,
                                              self->area.height * device_scale);
  cairo_surface_set_device_scale (self->picture, device_scale, device_scale);

  cr = cairo_create (self->picture);
  weft_paint_graph_map (cr, frame, self->area.width, self->area.height);
  cairo_destroy (cr);
}

static void
outline (cairo_t *cr,
         double x,
         double y,
         double width,
         double height,
         WeftColour fill,
         WeftColour border)
{
  cairo_rectangle (cr, round (x) - 0.5, round (y) - 0.5, round (width) + 1, round (height) + 1);
  weft_colour_apply (fill, cr);
  cairo_fill_preserve (cr);
  weft_colour_apply (border, cr);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
}

static void
paint_window (const WeftGraphMap *self, cairo_t *cr, const WeftGraphFrame *frame)
{
  const WeftGraphViewport *viewport = &frame->viewport;
  WeftLayoutRect bounds = frame->scene->layout->bounds;
  double left = (viewport->x - bounds.x) / (bounds.width + 1),
         top = (viewport->y - bounds.y) / (bounds.height + 1);
  double right = fmin (left + viewport->width / viewport->scale / (bounds.width + 1), 1);
  double bottom = fmin (top + viewport->height / viewport->scale / (bounds.height + 1), 1);

  left = CLAMP (left, 0, 1);
  top = CLAMP (top, 0, 1);
  outline (cr, self->area.x + left * self->area.width, self->area.y + top * self->area.height,
           fmax ((right - left) * self->area.width, LEAST_WINDOW),
           fmax ((bottom - top) * self->area.height, LEAST_WINDOW),
           weft_colour_fade (frame->palette->accent, 0.16), frame->palette->accent);
}

void
weft_graph_map_paint (WeftGraphMap *self,
                      cairo_t *cr,
                      const WeftGraphFrame *frame,
                      int device_scale)
{
  WeftLayoutRect bounds = frame->scene->layout->bounds;
  const cairo_rectangle_int_t *area = &self->area;

  self->area = choose_area (&frame->viewport, bounds);
  if (weft_graph_viewport_holds (&frame->viewport, bounds))
    {
      self->area.width = 0;
      return;
    }

  if (self->picture == NULL || self->palette != frame->palette
      || cairo_image_surface_get_width (self->picture) != area->width * device_scale
      || cairo_image_surface_get_height (self->picture) != area->height * device_scale)
    paint_picture (self, frame, device_scale);

  outline (cr, area->x - PADDING, area->y - PADDING, area->width + 2 * PADDING,
           area->height + 2 * PADDING, frame->palette->background, frame->palette->border);
  cairo_set_source_surface (cr, self->picture, area->x, area->y);
  cairo_paint (cr);
  paint_window (self, cr, frame);
}

gboolean
weft_graph_map_contains (const WeftGraphMap *self, double x, double y)
{
  const cairo_rectangle_int_t *area = &self->area;

  return area->width > 0 && x >= area->x - PADDING && x <= area->x + area->width + PADDING
         && y >= area->y - PADDING && y <= area->y + area->height + PADDING;
}

/* Centres @viewport on what the map shows at a point of the canvas. */
void
weft_graph_map_steer (const WeftGraphMap *self,
                      WeftGraphViewport *viewport,
                      WeftLayoutRect bounds,
                      double x,
                      double y)
{
  double across = (x - self->area.x) / self->area.width,
         down = (y - self->area.y) / self->area.height;

  if (self->area.width > 0)
    weft_graph_viewport_centre (viewport, bounds.x + CLAMP (across, 0, 1) * bounds.width,
                                bounds.y + CLAMP (down, 0, 1) * bounds.height);
}

void
weft_graph_map_clear (WeftGraphMap *self)
{
  g_clear_pointer (&self->picture, cairo_surface_destroy);
}
