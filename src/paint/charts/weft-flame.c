#include "config.h"

#include "paint/charts/weft-flame.h"

#include <glib/gi18n-lib.h>

#include "paint/weft-function-label.h"
#include "paint/weft-legend.h"
#include "paint/weft-raster.h"

#define PADDING 5
#define NARROWEST_LABELLED 28
#define NARROWEST_PARTED 4
#define LOWEST_LABELLED 14
#define N_HEAT_SWATCHES 7

typedef struct
{
  const WeftFlame *flame;
  cairo_t *cr;
  WeftText *text;
  WeftRaster raster;
} Painter;

typedef void (*BarFunc) (Painter *painter, guint32 frame, const cairo_rectangle_t *bar);

WeftRange
weft_flame_get_range (const WeftFlame *self, guint32 frame)
{
  const WeftFrame *info = &self->tree->frames[frame];

  return (WeftRange){ info->start * WEFT_FLAME_EXTENT,
                      (info->start + info->width) * WEFT_FLAME_EXTENT };
}

static double
get_place (const WeftFlame *self, double x)
{
  return weft_viewport_get_time (&self->viewport, x) / WEFT_FLAME_EXTENT;
}

/* Cut to the view, so that a label stays in sight. */
static cairo_rectangle_t
get_bar (const WeftFlame *self, guint32 frame)
{
  const WeftViewport *viewport = &self->viewport;
  WeftRange range = weft_flame_get_range (self, frame);
  double left =
      CLAMP (round (weft_viewport_get_x (viewport, range.begin)), -2, viewport->width + 2);
  double right = CLAMP (round (weft_viewport_get_x (viewport, range.end)), -2, viewport->width + 2);
  double top = self->tree->frames[frame].depth * viewport->row_height - viewport->scroll;

  return (cairo_rectangle_t){ left, top, MAX (right - left, 1), viewport->row_height };
}

/* A difference runs from blue through grey, for no change, to red. */
static WeftColour
get_heat (const WeftFlame *self, double fraction)
{
  const WeftPalette *palette = self->palette;

  if (!self->tree->is_difference)
    return weft_palette_get_heat (palette, fraction);

  return weft_colour_mix (weft_colour_mix (palette->background, palette->text, 36),
                          fraction < 0.5 ? palette->accent
                                         : palette->categories[WEFT_CATEGORY_PROBLEM],
                          512 * fabs (fraction - 0.5));
}

/* A metric that does not add up cannot give the widths, so it gives the colours. */
static WeftColour
get_colour (const WeftFlame *self, guint32 frame)
{
  const WeftCallTree *tree = self->tree;
  double value = tree->frames[frame].own;
  gboolean shows_heat = tree->width_metric != tree->metric;

  if (frame == 0 || (shows_heat && isnan (value)))
    return weft_colour_mix (self->palette->background, self->palette->text, 36);
  if (shows_heat)
    return get_heat (self, tree->greatest > tree->least
                               ? (value - tree->least) / (tree->greatest - tree->least)
                               : 0.5);

  return weft_palette_get_name_colour (self->palette, weft_profile_get_catalog (tree->profile),
                                       weft_call_tree_get_name_id (tree, frame));
}

/* After each bar comes the frame at the next free pixel, so a row costs no more than its width. */
static void
for_each_bar (Painter *painter, BarFunc func)
{
  const WeftFlame *self = painter->flame;
  const WeftCallTree *tree = self->tree;
  const WeftViewport *viewport = &self->viewport;
  double end = MIN (tree->n_rows, (viewport->scroll + viewport->height) / viewport->row_height);

  for (guint32 depth = viewport->scroll / viewport->row_height; depth < end; depth++)
    for (double x = 0; x < viewport->width;)
      {
        guint32 frame = weft_call_tree_find_after (tree, depth, get_place (self, x + 0.5));
        cairo_rectangle_t bar;

        if (frame == tree->row_starts[depth + 1])
          break;
        bar = get_bar (self, frame);
        if (tree->frames[frame].width > 0)
          func (painter, frame, &bar);
        x = MAX (x + 1, bar.x + bar.width);
      }
}

static void
fill_bar (Painter *painter, guint32 frame, const cairo_rectangle_t *bar)
{
  const WeftFlame *self = painter->flame;
  double scale = painter->raster.scale;
  WeftColour colour = get_colour (self, frame);

  if (frame == self->hovered)
    colour = weft_colour_mix (colour, self->palette->text, 40);

  weft_raster_fill (&painter->raster, bar->x * scale, bar->y * scale,
                    (bar->x + bar->width - (bar->width >= NARROWEST_PARTED)) * scale,
                    (bar->y + bar->height - (bar->height >= NARROWEST_PARTED)) * scale, colour);
}

static char *
format_value (const WeftCallTree *tree, double value)
{
  g_autofree char *text = weft_profile_format_value (tree->profile, tree->metric, value);

  return g_strconcat (tree->is_difference && value > 0 ? "+" : "", text, NULL);
}

/* The value follows the name where both fit whole. */
static void
label_bar (Painter *painter, guint32 frame, const cairo_rectangle_t *bar)
{
  const WeftCallTree *tree = painter->flame->tree;
  double value = weft_call_tree_get_value (tree, frame);
  WeftLabel label = {
    .text = weft_call_tree_get_name (tree, frame),
    .x = MAX (bar->x, 0) + PADDING,
    .y = bar->y + (bar->height - 1) / 2,
    .max_width = bar->width - 2 * PADDING,
  };
  g_autofree char *amount = NULL;
  double used;

  if (bar->width < NARROWEST_LABELLED)
    return;

  label.colour = weft_colour_get_ink (get_colour (painter->flame, frame));
  used = weft_draw_function_label (painter->text, painter->cr, label) + 2 * PADDING;
  if (isnan (value) || label.max_width - used < NARROWEST_LABELLED)
    return;

  amount = format_value (tree, value);
  if (used + weft_text_measure (painter->text, WEFT_FONT_SMALL, amount) <= label.max_width)
    weft_text_draw (painter->text, painter->cr,
                    &(WeftLabel){ amount, label.x + used, label.y, 0, 0, WEFT_FONT_SMALL,
                                  weft_colour_fade (label.colour, 0.75) });
}

/* Covers the viewport, at the origin of @cr. */
void
weft_flame_paint (const WeftFlame *self, cairo_t *cr, WeftText *text)
{
  Painter painter = { .flame = self, .cr = cr, .text = text };

  weft_raster_begin (&painter.raster, cr, self->viewport.width, self->viewport.height);
  weft_raster_fill (&painter.raster, 0, 0, painter.raster.width, painter.raster.height,
                    self->palette->background);
  for_each_bar (&painter, fill_bar);
  weft_raster_flush (&painter.raster);

  if (self->viewport.row_height >= LOWEST_LABELLED)
    for_each_bar (&painter, label_bar);

  if (self->selected != WEFT_NONE)
    {
      cairo_rectangle_t bar = get_bar (self, self->selected);

      cairo_rectangle (cr, bar.x + 0.5, bar.y + 0.5, MAX (bar.width - 2, 1), bar.height - 2);
      cairo_set_line_width (cr, 2);
      weft_colour_apply (self->palette->text, cr);
      cairo_stroke (cr);
    }
  weft_raster_end (&painter.raster);
}

/* Paints a strip %WEFT_LEGEND_HEIGHT high that says what colours and widths stand for. */
void
weft_flame_paint_legend (const WeftFlame *self, cairo_t *cr, WeftText *text)
{
  const WeftCallTree *tree = self->tree;
  g_autofree char *least = format_value (tree, tree->least);
  g_autofree char *greatest = format_value (tree, tree->greatest);
  g_autofree char *remark =
      tree->width_metric == WEFT_NONE
          ? g_strdup (_ ("No metric adds up, so all leaves are equally wide"))
          : g_strdup_printf (_ ("Widths show %s"),
                             weft_profile_get_metric_name (tree->profile, tree->width_metric));
  WeftLegendEntry entries[WEFT_N_CATEGORIES] = { 0 };
  guint count = 0;

  if (tree->width_metric == tree->metric)
    {
      for (WeftCategory category = 1; category < WEFT_N_CATEGORIES; category++)
        if (tree->categories & 1 << category)
          entries[count++] =
              (WeftLegendEntry){ .colour = self->palette->categories[category],
                                 .label = weft_trace_get_category_label (self->trace, category) };
    }
  else if (tree->least <= tree->greatest)
    {
      entries[count++].label = weft_profile_get_metric_name (tree->profile, tree->metric);
      entries[count++].label = least;
      for (guint i = 0; i < N_HEAT_SWATCHES; i++)
        entries[count++].colour = get_heat (self, i / (N_HEAT_SWATCHES - 1.0));
      entries[count - 1].label = greatest;
    }

  weft_paint_legend (cr, text, self->palette, self->viewport.width, entries, count, remark);
}

/**
 * weft_flame_paint_picture:
 *
 * A #WeftPaintFunc for a #WeftFlame: the part of it that its viewport runs across, with every row
 * and the legend.
 */
void
weft_flame_paint_picture (cairo_t *cr, int width, int height, gpointer flame)
{
  g_autoptr (WeftText) text = weft_text_new ();
  WeftFlame self = *(const WeftFlame *) flame;

  self.viewport.width = width;
  self.viewport.height = height - WEFT_LEGEND_HEIGHT;
  self.viewport.scroll = 0;
  self.viewport.row_height =
      CLAMP (floor (self.viewport.height / self.tree->n_rows), 1, 1.5 * WEFT_FLAME_ROW_HEIGHT);
  weft_flame_paint (&self, cr, text);

  cairo_save (cr);
  cairo_translate (cr, 0, self.viewport.height);
  weft_flame_paint_legend (&self, cr, text);
  cairo_restore (cr);
}

/* The frame whose bar is at a point of the viewport, or %WEFT_NONE. */
guint32
weft_flame_pick (const WeftFlame *self, double x, double y)
{
  double depth = floor ((y + self->viewport.scroll) / self->viewport.row_height);
  guint32 frame;

  if (depth < 0 || depth >= self->tree->n_rows)
    return WEFT_NONE;

  frame = weft_call_tree_find_after (self->tree, depth, get_place (self, floor (x) + 0.5));
  if (frame == self->tree->row_starts[(guint32) depth + 1] || self->tree->frames[frame].width == 0
      || get_bar (self, frame).x > x)
    return WEFT_NONE;

  return frame;
}
