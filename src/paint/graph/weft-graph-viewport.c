#include "config.h"

#include "paint/graph/weft-graph-viewport.h"

/* In pixels, around what is fitted or revealed. */
#define MARGIN 24

/* Puts a point of the layout in the middle. */
void
weft_graph_viewport_centre (WeftGraphViewport *self, double x, double y)
{
  self->x = x - self->width / 2 / self->scale;
  self->y = y - self->height / 2 / self->scale;
}

void
weft_graph_viewport_fit (WeftGraphViewport *self, WeftLayoutRect area, double max_scale)
{
  double across = MAX (self->width - 2 * MARGIN, self->width / 2) / MAX (area.width, 1);
  double down = MAX (self->height - 2 * MARGIN, self->height / 2) / MAX (area.height, 1);

  self->scale = MAX (MIN (MIN (across, down), max_scale), 1e-9);
  weft_graph_viewport_centre (self, area.x + area.width / 2.0, area.y + area.height / 2.0);
}

/* The start of the visible stretch after the least move that shows @length from @start. */
static double
reveal_along (double shown, double shown_length, double start, double length, double margin)
{
  if (start + length < shown || start > shown + shown_length)
    return start - MAX ((shown_length - length) / 2, margin);

  return MIN (MAX (shown, start + length + margin - shown_length), start - margin);
}

/* Moves a little if @area is partly shown, and centres it if it is not. */
void
weft_graph_viewport_reveal (WeftGraphViewport *self, WeftLayoutRect area)
{
  double margin = MARGIN / self->scale;

  self->x = reveal_along (self->x, self->width / self->scale, area.x, area.width, margin);
  self->y = reveal_along (self->y, self->height / self->scale, area.y, area.height, margin);
}

/* Changes the scale, keeping what is under the pixel at @x and @y in place. */
void
weft_graph_viewport_zoom (WeftGraphViewport *self, double scale, double x, double y)
{
  self->x += x / self->scale - x / scale;
  self->y += y / self->scale - y / scale;
  self->scale = scale;
}

/* Keeps some of @bounds in sight. */
void
weft_graph_viewport_confine (WeftGraphViewport *self, WeftLayoutRect bounds)
{
  double across = MAX (self->width - 2 * MARGIN, 0) / self->scale;
  double down = MAX (self->height - 2 * MARGIN, 0) / self->scale;
  double margin = 2 * MARGIN / self->scale;

  self->x = MAX (MIN (self->x, bounds.x + bounds.width - margin), bounds.x - across);
  self->y = MAX (MIN (self->y, bounds.y + bounds.height - margin), bounds.y - down);
}

/* Whether any of @area, or of an outline around it, is shown. */
gboolean
weft_graph_viewport_shows (const WeftGraphViewport *self, WeftLayoutRect area)
{
  const int outline = 8;

  return area.y + area.height + outline >= self->y && area.x + area.width + outline >= self->x
         && (area.y - outline - self->y) * self->scale <= self->height
         && (area.x - outline - self->x) * self->scale <= self->width;
}

/* Whether all of @area is shown. */
gboolean
weft_graph_viewport_holds (const WeftGraphViewport *self, WeftLayoutRect area)
{
  return area.x >= self->x && area.y >= self->y
         && (area.x + area.width - self->x) * self->scale <= self->width
         && (area.y + area.height - self->y) * self->scale <= self->height;
}

WeftLayoutRect
weft_layout_rect_unite (WeftLayoutRect a, WeftLayoutRect b)
{
  int x = MIN (a.x, b.x), y = MIN (a.y, b.y);

  return (WeftLayoutRect){ x, y, MAX (a.x + a.width, b.x + b.width) - x,
                           MAX (a.y + a.height, b.y + b.height) - y };
}
