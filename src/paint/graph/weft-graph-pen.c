#include "config.h"

#include "paint/graph/weft-graph-pen.h"

#include <math.h>

#include "paint/graph/weft-graph-curve.h"
#include "util/weft-hash.h"

/* Below these scales so much is in sight that pixels are written directly, and corners are square.
 */
#define ROUND_SCALE 0.7
#define SMOOTH_SCALE 1.4

/* A node with thousands of uses has them all cross the view, mostly on the same pixels. */
#define LONG_STEP 48
#define CROWD 256
#define N_DRAWN 4096
#define FAR_PLACES_PER_OCTAVE 8

void
weft_graph_pen_begin (WeftGraphPen *self, cairo_t *cr, const WeftGraphFrame *frame)
{
  const WeftGraphViewport *viewport = &frame->viewport;

  *self = (WeftGraphPen){ .frame = frame, .scene = frame->scene, .palette = frame->palette };
  weft_raster_begin (&self->raster, cr, viewport->width, viewport->height);
  self->scale_x = self->scale_y = viewport->scale * self->raster.scale;

  /* Whole pixels, so that nothing shimmers while panning. */
  self->origin_x = round (viewport->x * self->scale_x);
  self->origin_y = round (viewport->y * self->scale_y);

  /* A vector picture can be magnified. */
  self->detail = self->raster.is_vector ? MAX (viewport->scale, 1) : viewport->scale;
}

void
weft_graph_pen_end (WeftGraphPen *self)
{
  weft_raster_end (&self->raster);
  g_free (self->drawn);
}

static inline double
to_x (const WeftGraphPen *self, double x)
{
  return x * self->scale_x - self->origin_x;
}

static inline double
to_y (const WeftGraphPen *self, double y)
{
  return y * self->scale_y - self->origin_y;
}

/* Makes the units of the cairo context device pixels, until cairo_restore(). */
static cairo_t *
enter_cairo (WeftGraphPen *self, WeftColour colour)
{
  cairo_t *cr = self->raster.cr;

  cairo_save (cr);
  cairo_scale (cr, 1 / self->raster.scale, 1 / self->raster.scale);
  weft_colour_apply (colour, cr);

  return cr;
}

static inline double
snap (const WeftGraphPen *self, double coordinate)
{
  return self->raster.is_vector ? coordinate : floor (coordinate + 0.5);
}

/* The further a place is beyond the picture, the less it matters where exactly. */
static guint32
coarsen (double place, double size)
{
  if (place < 0)
    return (gint32) (-FAR_PLACES_PER_OCTAVE * log2 (1 - place));

  return place <= size ? place : size + FAR_PLACES_PER_OCTAVE * log2 (1 + place - size);
}

static guint64
hash_place (const WeftGraphPen *self, const WeftRoutePoint *point)
{
  return (guint64) coarsen (to_x (self, point->x), self->raster.width) << 32
         | coarsen (to_y (self, point->y), self->raster.height);
}

/* Whether a crowded picture already has a step that looks the same. */
static gboolean
is_covered (WeftGraphPen *self,
            const WeftRoutePoint *from,
            const WeftRoutePoint *to,
            WeftColour colour)
{
  guint64 hash, *entry;

  if (self->raster.is_vector
      || ABS (to->x - from->x) * self->scale_x + ABS (to->y - from->y) * self->scale_y < LONG_STEP
      || ++self->n_long_steps <= CROWD)
    return FALSE;

  if (self->drawn == NULL)
    self->drawn = g_new0 (guint64, N_DRAWN);
  hash = weft_hash_mix (weft_hash_mix (colour, hash_place (self, from)), hash_place (self, to));
  entry = &self->drawn[weft_hash_mix (hash, 0) % N_DRAWN];
  if (*entry == hash)
    return TRUE;

  *entry = hash;
  return FALSE;
}

static void
draw_step (WeftGraphPen *self,
           const WeftRoutePoint *from,
           const WeftRoutePoint *to,
           double width,
           WeftColour colour)
{
  WeftCurvePoint points[WEFT_CURVE_MAX_PIECES + 1];
  double pixels = width * self->scale_x, centre = 0;
  guint count = weft_route_flatten (from, to, self->detail * self->raster.scale, points);
  double from_shift = snap (self, to_x (self, from->x)) - to_x (self, from->x);
  double to_shift = snap (self, to_x (self, to->x)) - to_x (self, to->x);
  cairo_t *cr;

  if (!self->raster.is_vector)
    {
      colour = weft_colour_fade (colour, CLAMP (0.3 + pixels, 0, 1));
      pixels = pixels < 1.25 ? 1 : pixels;
      centre = fmod (round (pixels), 2) / 2;
    }
  for (guint i = 0; i < count; i++)
    points[i] = (WeftCurvePoint){ to_x (self, points[i].x) + centre + from_shift
                                      + (to_shift - from_shift) * i / (count - 1),
                                  to_y (self, points[i].y) };

  if (count == 2 || self->drawn != NULL || (!self->raster.is_vector && self->detail < SMOOTH_SCALE))
    {
      for (guint i = 1; i < count; i++)
        weft_raster_line (&self->raster, points[i - 1].x, points[i - 1].y, points[i].x, points[i].y,
                          pixels, colour);
      return;
    }

  cr = enter_cairo (self, colour);
  for (guint i = 0; i < count; i++)
    cairo_line_to (cr, points[i].x, points[i].y);
  cairo_set_line_width (cr, pixels);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_stroke (cr);
  cairo_restore (cr);
}

/* Draws one step of a route. Far out, lines fade instead of getting thinner than a pixel. */
void
weft_graph_pen_step (WeftGraphPen *self,
                     const WeftRoutePoint *from,
                     const WeftRoutePoint *to,
                     double width,
                     WeftColour colour)
{
  if (!is_covered (self, from, to, colour))
    draw_step (self, from, to, width, colour);
}

static double
to_line_x (const WeftGraphPen *self, double x)
{
  return snap (self, to_x (self, x)) + (self->raster.is_vector ? 0 : 0.5);
}

void
weft_graph_pen_dot (WeftGraphPen *self, double x, double y, double radius, WeftColour colour)
{
  weft_raster_mark (&self->raster, WEFT_MARK_DOT, to_line_x (self, x), to_y (self, y),
                    radius * self->scale_x, colour);
}

/* Points down. */
void
weft_graph_pen_arrowhead (WeftGraphPen *self,
                          const WeftRoutePoint *tip,
                          double size,
                          WeftColour colour)
{
  double x = to_line_x (self, tip->x), y = snap (self, to_y (self, tip->y));
  double length = size * self->scale_x;
  cairo_t *cr;

  if (!self->raster.is_vector && self->detail < SMOOTH_SCALE)
    {
      for (int row = 0; row < length; row++)
        weft_raster_line (&self->raster, x, y - row - 1, x, y - row, row + 1, colour);
      return;
    }

  cr = enter_cairo (self, colour);
  cairo_move_to (cr, x, y + 1);
  cairo_line_to (cr, x - length / 2, y - length);
  cairo_line_to (cr, x + length / 2, y - length);
  cairo_fill (cr);
  cairo_restore (cr);
}

/* Fills @area, made larger by @growth pixels on every side. It covers at least one pixel. */
void
weft_graph_pen_fill (WeftGraphPen *self,
                     WeftLayoutRect area,
                     double growth,
                     double radius,
                     WeftColour colour)
{
  const double beyond = 64;
  double grow = growth * self->raster.scale;
  double left = MAX (snap (self, to_x (self, area.x) - grow), -beyond);
  double top = MAX (snap (self, to_y (self, area.y) - grow), -beyond);
  double right =
      MIN (snap (self, to_x (self, area.x + area.width) + grow), self->raster.width + beyond);
  double bottom =
      MIN (snap (self, to_y (self, area.y + area.height) + grow), self->raster.height + beyond);
  cairo_t *cr;

  if (right < 0 || bottom < 0 || left > self->raster.width || top > self->raster.height)
    return;

  if (!self->raster.is_vector && (self->detail < ROUND_SCALE || radius == 0))
    {
      weft_raster_fill (&self->raster, left, top, MAX (right, left + 1), MAX (bottom, top + 1),
                        colour);
      return;
    }

  radius = MAX (radius * self->scale_x + grow, 0);
  cr = enter_cairo (self, colour);
  cairo_arc (cr, right - radius, top + radius, radius, -G_PI_2, 0);
  cairo_arc (cr, right - radius, bottom - radius, radius, 0, G_PI_2);
  cairo_arc (cr, left + radius, bottom - radius, radius, G_PI_2, G_PI);
  cairo_arc (cr, left + radius, top + radius, radius, G_PI, 3 * G_PI_2);
  cairo_fill (cr);
  cairo_restore (cr);
}

void
weft_graph_pen_box (WeftGraphPen *self,
                    WeftLayoutRect area,
                    double radius,
                    WeftColour fill,
                    WeftColour border)
{
  double scale = self->frame->viewport.scale;

  if (MIN (area.width, area.height) * self->detail < 4)
    {
      weft_graph_pen_fill (self, area, 0, 0, weft_colour_mix (fill, border, 110));
      return;
    }

  weft_graph_pen_fill (self, area, 0, radius, border);
  weft_graph_pen_fill (self, area, self->raster.is_vector ? -scale : -MAX (floor (scale), 1),
                       radius, fill);
}

/* Writes @label, whose place is given within @area. Returns the width that was drawn. */
double
weft_graph_pen_write (WeftGraphPen *self, WeftLayoutRect area, WeftLabel label)
{
  double scale = self->frame->viewport.scale, width;
  cairo_t *cr = self->raster.cr;

  if (*label.text == '\0' || label.max_width <= 0)
    return 0;

  cairo_save (cr);
  cairo_translate (cr, snap (self, to_x (self, area.x)) / self->raster.scale,
                   snap (self, to_y (self, area.y)) / self->raster.scale);
  cairo_scale (cr, scale, scale);
  width = weft_text_draw (self->frame->text, cr, &label);
  cairo_restore (cr);

  return width;
}

/* Where @box is just now. */
WeftLayoutRect
weft_graph_pen_locate (const WeftGraphPen *self, guint32 box)
{
  WeftLayoutRect area = self->scene->layout->boxes[box];
  const WeftLayoutRect *origin = self->frame->origins != NULL ? &self->frame->origins[box] : NULL;

  if (origin != NULL && origin->width > 0)
    {
      area.x += round ((origin->x - area.x) * (1 - self->frame->progress));
      area.y += round ((origin->y - area.y) * (1 - self->frame->progress));
    }

  return area;
}
