#include "config.h"

#include "paint/lanes/weft-ruler.h"

#include <glib/gi18n-lib.h>

#include "describe/weft-description.h"
#include "util/weft-format.h"

#define DIGIT_WIDTH 7
#define MINOR_TICKS 5
#define LABEL_GAP 8
#define MARKER_NAME_WIDTH 160
#define LABEL_MIDDLE 10

static gboolean
is_counted (const WeftScene *scene)
{
  return scene->chart != NULL || weft_trace_get_ticks_per_second (scene->trace) == WEFT_AXIS_ORDER;
}

const char *
weft_scene_get_axis_title (const WeftScene *scene)
{
  if (scene->chart != NULL)
    return weft_step_chart_get_axis_title (scene->chart);
  if (is_counted (scene))
    return _ ("Event order");

  return weft_trace_get_recorded (scene->trace) != scene->trace ? _ ("Time, repaired") : _ ("Time");
}

WeftTicks
weft_ticks_choose (const WeftScene *scene)
{
  const WeftViewport *viewport = &scene->viewport;
  WeftTicks ticks = { .unit = 1 };
  long double begin, length, least;
  double n_digits;

  if (scene->chart != NULL)
    ticks.unit = WEFT_STEP_WIDTH;
  else if (is_counted (scene))
    ticks.origin = weft_trace_get_recorded_range (scene->trace).begin;
  else
    ticks.unit =
        weft_trace_get_ticks_per_second (scene->trace) / (long double) WEFT_NANOSECONDS_PER_SECOND;

  begin = viewport->begin / ticks.unit + ticks.origin;
  length = (long double) viewport->length / ticks.unit;

  /* Labels get longer as the view gets narrower, or as the counts get greater. */
  n_digits = is_counted (scene) ? 1.3 * log10 (fabsl (begin) + length + 1)
                                : log10 (fabsl (begin) / length + 1) + 7;
  least = length * (long double) ((n_digits + 5) * DIGIT_WIDTH / MAX (viewport->width, 1));
  if (is_counted (scene))
    least = MAX (least, 1);

  ticks.step = powl (10, floorl (log10l (least)));
  ticks.step *= least <= ticks.step       ? 1
                : least <= 2 * ticks.step ? 2
                : least <= 5 * ticks.step ? 5
                                          : 10;
  ticks.first = floorl (begin / ticks.step) * ticks.step;
  ticks.count = (begin + length - ticks.first) / ticks.step + 1;

  return ticks;
}

static long double
get_value (const WeftTicks *self, double index)
{
  return self->first + (long double) index * self->step;
}

double
weft_ticks_get_x (const WeftTicks *self, const WeftScene *scene, double index)
{
  return floor (weft_viewport_get_x (&scene->viewport,
                                     (get_value (self, index) - self->origin) * self->unit));
}

static char *
dup_label (const WeftTicks *ticks, const WeftScene *scene, guint index)
{
  if (is_counted (scene))
    return weft_format_number (get_value (ticks, index));

  return weft_format_duration_to (get_value (ticks, index),
                                  MAX (get_value (ticks, ticks->count - 1), ticks->step),
                                  ticks->step);
}

/* Returns the part of the ruler that its label takes. */
static cairo_rectangle_t
paint_measure (cairo_t *cr, WeftText *text, const WeftScene *scene, WeftRange range)
{
  double width = scene->viewport.width;
  double left = CLAMP (weft_viewport_get_x (&scene->viewport, range.begin), -1, width + 1);
  double right = CLAMP (weft_viewport_get_x (&scene->viewport, range.end), -1, width + 1);
  g_autofree char *label =
      scene->chart != NULL
          ? g_strdup_printf (_ ("%.0f steps"), (double) (range.end - range.begin) / WEFT_STEP_WIDTH)
          : weft_trace_format_duration (scene->trace, range.end - range.begin);
  double half = weft_text_measure (text, WEFT_FONT_BOLD, label) / 2 + 6;
  double middle = round (CLAMP ((left + right) / 2, half, width - half));

  if (right < 0 || left > width)
    return (cairo_rectangle_t){ 0 };

  weft_fill_rectangle (cr, left, WEFT_RULER_HEIGHT - 4, MAX (right - left, 1), 4,
                       scene->palette->accent);
  weft_fill_rectangle (cr, middle - half, 2, 2 * half, WEFT_RULER_HEIGHT - 7,
                       scene->palette->accent);
  weft_text_draw (text, cr,
                  &(WeftLabel){ label, middle, LABEL_MIDDLE, 0.5, 0, WEFT_FONT_BOLD,
                                weft_colour_get_ink (scene->palette->accent) });

  return (cairo_rectangle_t){ middle - half, 0, 2 * half, WEFT_RULER_HEIGHT };
}

static void
paint_markers (cairo_t *cr, const WeftScene *scene)
{
  guint count = 0;
  const WeftMarker *markers =
      scene->chart == NULL ? weft_trace_get_markers (scene->trace, &count) : NULL;
  double free_from = 0;

  weft_colour_apply (scene->palette->text, cr);
  for (guint i = 0; i < count; i++)
    {
      double x = floor (weft_scene_get_x (scene, markers[i].lane, markers[i].range.begin)) + 0.5;

      if (x < free_from || x > scene->viewport.width)
        continue;

      cairo_move_to (cr, x - 4, WEFT_RULER_HEIGHT - 7);
      cairo_line_to (cr, x + 4, WEFT_RULER_HEIGHT - 7);
      cairo_line_to (cr, x, WEFT_RULER_HEIGHT);
      cairo_fill (cr);
      free_from = x + 4;
    }
}

static gboolean
is_free (const GArray *taken, double left, double width)
{
  for (guint i = 0; i < taken->len; i++)
    {
      const cairo_rectangle_t *other = &g_array_index (taken, cairo_rectangle_t, i);

      if (left < other->x + other->width + LABEL_GAP && other->x < left + width + LABEL_GAP)
        return FALSE;
    }

  return TRUE;
}

/* Names the markers while they are few enough to leave room for the scale. */
static void
paint_marker_names (cairo_t *cr, WeftText *text, const WeftScene *scene, GArray *taken)
{
  const double width = scene->viewport.width;
  guint count = 0;
  const WeftMarker *markers =
      scene->chart == NULL ? weft_trace_get_markers (scene->trace, &count) : NULL;
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (WeftLabel));

  for (guint i = 0; i < count; i++)
    {
      WeftLabel label = {
        .x = weft_scene_get_x (scene, markers[i].lane, markers[i].range.begin),
        .y = LABEL_MIDDLE,
        .max_width = MARKER_NAME_WIDTH,
        .font = WEFT_FONT_SMALL,
        .colour = scene->palette->text,
      };

      if (label.x < 0 || label.x > width)
        continue;
      if (labels->len * MARKER_NAME_WIDTH * 1.5 > width)
        return;
      label.text =
          weft_catalog_get_name_text (weft_trace_get_catalog (scene->trace), markers[i].name);
      g_array_append_val (labels, label);
    }

  for (guint i = 0; i < labels->len; i++)
    {
      WeftLabel *label = &g_array_index (labels, WeftLabel, i);
      cairo_rectangle_t box = { .width = MIN (weft_text_measure (text, label->font, label->text),
                                              label->max_width) };

      box.x = label->x = CLAMP (label->x - box.width / 2, 2, MAX (width - box.width - 2, 2));
      if (is_free (taken, box.x, box.width))
        {
          weft_text_draw (text, cr, label);
          g_array_append_val (taken, box);
        }
    }
}

/**
 * weft_paint_ruler:
 * @measured: (nullable): a range on the viewport's axis, to show with its length
 */
void
weft_paint_ruler (cairo_t *cr, WeftText *text, const WeftScene *scene, const WeftRange *measured)
{
  const WeftPalette *palette = scene->palette;
  const double width = scene->viewport.width;
  WeftTicks ticks = weft_ticks_choose (scene);
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (cairo_rectangle_t));

  weft_fill_rectangle (cr, 0, 0, width, WEFT_RULER_HEIGHT, palette->background);
  weft_fill_rectangle (cr, 0, WEFT_RULER_HEIGHT - 1, width, 1, palette->border);
  if (measured != NULL)
    {
      cairo_rectangle_t box = paint_measure (cr, text, scene, *measured);

      g_array_append_val (taken, box);
    }
  paint_marker_names (cr, text, scene, taken);

  for (guint i = 0; i < ticks.count; i++)
    {
      g_autofree char *label = dup_label (&ticks, scene, i);
      double x = weft_ticks_get_x (&ticks, scene, i);
      double label_width = weft_text_measure (text, WEFT_FONT_SMALL, label);
      double left = x - label_width / 2;

      for (guint k = 0; k < (is_counted (scene) && ticks.step < MINOR_TICKS ? 1 : MINOR_TICKS); k++)
        {
          double minor = weft_ticks_get_x (&ticks, scene, i + (double) k / MINOR_TICKS);

          if (minor >= 0 && minor < width)
            weft_fill_rectangle (cr, minor, WEFT_RULER_HEIGHT - (k == 0 ? 7 : 4), 1, k == 0 ? 6 : 3,
                                 k == 0 ? palette->dim_text : palette->border);
        }

      left = CLAMP (left, 2, MAX (width - label_width - 2, 2));
      if (x >= 0 && get_value (&ticks, i) >= 0 && fabs (left + label_width / 2 - x) < 30
          && is_free (taken, left, label_width))
        weft_text_draw (
            text, cr,
            &(WeftLabel){ label, left, LABEL_MIDDLE, 0, 0, WEFT_FONT_SMALL, palette->dim_text });
    }

  paint_markers (cr, scene);
}
