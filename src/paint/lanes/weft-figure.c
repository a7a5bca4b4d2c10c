#include "config.h"

#include "paint/lanes/weft-figure.h"

#include <glib/gi18n-lib.h>

#include "paint/lanes/weft-highlight.h"
#include "util/weft-format.h"

#define LABEL_HEIGHT 13
#define LABELS_MEASURED 64
#define LEAST_LABELS_WIDTH 110
#define MOST_LABELS_WIDTH 280
#define MARGIN 8

/* The rows of a few lanes do not grow to fill the picture. */
#define MOST_ROW_HEIGHT 52
#define MOST_STEP_ROW_HEIGHT 72

static WeftFont
get_font (const WeftRow *row)
{
  return row->kind < WEFT_ROW_LANE    ? WEFT_FONT_BOLD
         : row->kind == WEFT_ROW_LANE ? WEFT_FONT_NORMAL
                                      : WEFT_FONT_SMALL;
}

static double
get_label_x (const WeftRow *row)
{
  return WEFT_EXPANDER_WIDTH + row->indent * WEFT_LABEL_INDENT;
}

/* The width that the column of labels wants, in a figure that is @width wide. */
double
weft_figure_measure_labels (const WeftScene *scene, WeftText *text, double width)
{
  const WeftRowList *rows = scene->rows;
  double widest = LEAST_LABELS_WIDTH;

  for (guint32 i = 0; i < rows->count; i += 1 + rows->count / LABELS_MEASURED)
    {
      guint32 row = rows->count - 1 - i;
      g_autofree char *label = weft_row_list_dup_label (rows, scene->trace, row);

      widest = MAX (widest, get_label_x (&rows->rows[row])
                                + weft_text_measure (text, get_font (&rows->rows[row]), label)
                                + 2 * MARGIN);
    }

  return floor (MIN (widest, MIN (MOST_LABELS_WIDTH, width / 3)));
}

void
weft_figure_set_size (WeftScene *scene, double width, double height, double labels_width)
{
  scene->viewport.width = MAX (width - labels_width, 1);
  scene->viewport.height = MAX (
      height - WEFT_PLOT_TOP - weft_efficiency_track_get_height (scene) - WEFT_LEGEND_HEIGHT, 1);
}

double
weft_figure_get_fitting_row_height (const WeftScene *scene)
{
  double height = MIN (scene->viewport.height / MAX (scene->rows->height, 1),
                       scene->chart != NULL ? MOST_STEP_ROW_HEIGHT : MOST_ROW_HEIGHT);

  /* Whole pixels keep the rows even. */
  return height >= LABEL_HEIGHT ? floor (height) : height;
}

static void
paint_expander (cairo_t *cr, double x, double y, WeftExpander expander)
{
  gboolean is_open = expander == WEFT_EXPANDER_OPEN;

  cairo_move_to (cr, x - (is_open ? 3.5 : 1.5), y - (is_open ? 1.5 : 3.5));
  cairo_line_to (cr, x + (is_open ? 0 : 2), y + (is_open ? 2 : 0));
  cairo_line_to (cr, x + (is_open ? 3.5 : -1.5), y + (is_open ? -1.5 : 3.5));
  cairo_set_line_width (cr, 1.4);
  cairo_stroke (cr);
}

static void
paint_label (cairo_t *cr, WeftText *text, const WeftScene *scene, guint32 index, double width)
{
  const WeftRow *row = &scene->rows->rows[index];
  g_autofree char *label = weft_row_list_dup_label (scene->rows, scene->trace, index);
  gboolean has_two_lines = row->kind == WEFT_ROW_COUNTER && row->n_members > 0
                           && scene->viewport.row_height >= LABEL_HEIGHT;
  double x = get_label_x (row);
  double y = weft_scene_get_row_middle (scene, index);

  if (has_two_lines)
    {
      g_autofree char *lane = weft_trace_dup_lane_label (scene->trace, row->owner);

      weft_text_draw (text, cr,
                      &(WeftLabel){ lane, x, y - LABEL_HEIGHT / 2.0, 0, width - x - MARGIN,
                                    WEFT_FONT_NORMAL, scene->palette->text });
      y += LABEL_HEIGHT / 2.0;
    }

  weft_text_draw (
      text, cr,
      &(WeftLabel){ label, x, y, 0, width - x - MARGIN, get_font (row),
                    row->kind > WEFT_ROW_LANE ? scene->palette->dim_text : scene->palette->text });

  if (row->expander != WEFT_EXPANDER_NONE && !scene->is_exported
      && scene->viewport.row_height >= LABEL_HEIGHT)
    {
      weft_colour_apply (scene->palette->dim_text, cr);
      paint_expander (cr, x - WEFT_EXPANDER_WIDTH / 2.0, round (y), row->expander);
    }
}

/* Of rows that are too low for text, every @stride-th is labelled. A lane's name says more than the
 * labels of the rows that it expands into, so it takes their turn, and they leave room for the
 * next. */
static gboolean
is_label_due (const WeftScene *scene, guint32 row, guint32 stride)
{
  const WeftRowList *list = scene->rows;
  guint32 last = row;

  if (list->rows[row].height * scene->viewport.row_height >= LABEL_HEIGHT)
    return TRUE;
  if (list->rows[row].kind > WEFT_ROW_LANE && row % stride != 0)
    return FALSE;

  while (last + 1 < MIN (row + stride, list->count) && list->rows[last + 1].kind > WEFT_ROW_LANE)
    last++;

  return list->rows[row].kind > WEFT_ROW_LANE ? last + 1 == row + stride
                                              : last / stride * stride >= row;
}

/* Among very low rows, only those at and just before a stride can be due. */
static guint32
find_next_label (const WeftScene *scene, guint32 row, guint32 stride)
{
  guint32 next = (row / stride + 1) * stride;

  if (next >= scene->rows->count || scene->viewport.row_height >= 1)
    return row + 1;

  while (next - 1 > row && scene->rows->rows[next].kind > WEFT_ROW_LANE)
    next--;

  return next;
}

static void
paint_labels (cairo_t *cr,
              WeftText *text,
              const WeftScene *scene,
              WeftRowRange rows,
              double width,
              double top,
              double bottom)
{
  double row_height = scene->viewport.row_height;
  guint32 stride = 1u << g_bit_storage (1.3 * LABEL_HEIGHT / row_height);
  double free_from = top + LABEL_HEIGHT / 3.0;

  for (guint32 row = rows.first; row < rows.end; row = find_next_label (scene, row, stride))
    {
      double middle = weft_scene_get_row_middle (scene, row);

      if (row_height >= LABEL_HEIGHT
          || (is_label_due (scene, row, stride) && middle >= free_from
              && middle <= bottom - LABEL_HEIGHT / 3.0))
        {
          paint_label (cr, text, scene, row, width);
          free_from = middle + LABEL_HEIGHT;
        }
    }
}

/**
 * weft_paint_row_labels:
 * @selected_row: or %WEFT_NONE
 */
void
weft_paint_row_labels (cairo_t *cr,
                       WeftText *text,
                       const WeftScene *scene,
                       double width,
                       guint32 selected_row)
{
  const WeftViewport *viewport = &scene->viewport;
  WeftRowRange visible[2];

  weft_scene_get_visible_rows (scene, visible);

  for (guint run = 0; run < 2; run++)
    {
      double top = run == 0 ? weft_scene_get_pinned_height (scene) : 0;
      double height = run == 0 ? viewport->height - top : weft_scene_get_pinned_height (scene);

      cairo_save (cr);
      cairo_rectangle (cr, 0, top, width, height);
      cairo_clip (cr);
      weft_fill_rectangle (cr, 0, top, width, height, scene->palette->stripe);

      if (selected_row >= visible[run].first && selected_row < visible[run].end)
        weft_fill_rectangle (
            cr, 0, round (weft_scene_get_row_top (scene, selected_row)), width,
            MAX (2, round (scene->rows->rows[selected_row].height * viewport->row_height)),
            weft_colour_fade (scene->palette->accent, 0.22));

      paint_labels (cr, text, scene, visible[run], width, top, top + height);

      cairo_restore (cr);
    }

  weft_fill_rectangle (cr, width - 1, 0, 1, viewport->height, scene->palette->border);
}

/* Above the labels. It says what the axis is. */
void
weft_paint_corner (cairo_t *cr, WeftText *text, const WeftScene *scene, double width)
{
  weft_fill_rectangle (cr, 0, 0, width, WEFT_PLOT_TOP, scene->palette->stripe);
  weft_fill_rectangle (cr, width - 1, 0, 1, WEFT_PLOT_TOP, scene->palette->border);
  weft_fill_rectangle (cr, 0, WEFT_PLOT_TOP - 1, width, 1, scene->palette->border);

  weft_text_draw (text, cr,
                  &(WeftLabel){ _ ("Whole run"), width - MARGIN, WEFT_OVERVIEW_HEIGHT / 2.0, 1,
                                width - 2 * MARGIN, WEFT_FONT_SMALL, scene->palette->dim_text });
  weft_text_draw (text, cr,
                  &(WeftLabel){ weft_scene_get_axis_title (scene), width - MARGIN,
                                WEFT_OVERVIEW_HEIGHT + 10, 1, width - 2 * MARGIN, WEFT_FONT_SMALL,
                                scene->palette->dim_text });
}

/* What the overview of @scene shows. It holds no references of its own. */
WeftScene
weft_scene_get_overview (const WeftScene *scene)
{
  WeftScene whole = {
    .trace = scene->trace,
    .chart = scene->chart,
    .tint = scene->tint,
    .palette = scene->palette,
    .viewport = { .width = scene->viewport.width,
                  .height = WEFT_OVERVIEW_HEIGHT,
                  .row_height = WEFT_OVERVIEW_HEIGHT },
  };

  weft_viewport_show_all (&whole.viewport, weft_scene_get_extent (scene));

  return whole;
}

/* Frames the visible part of the overview. */
void
weft_paint_overview_window (cairo_t *cr, const WeftScene *scene)
{
  WeftViewport whole = weft_scene_get_overview (scene).viewport;
  double left = round (weft_viewport_get_x (&whole, scene->viewport.begin));
  double width = MAX (round (whole.width * scene->viewport.length / whole.length), 3);

  if (width >= whole.width)
    return;

  weft_fill_rectangle (cr, 0, 0, left, WEFT_OVERVIEW_HEIGHT - 1,
                       weft_colour_fade (scene->palette->background, 0.6));
  weft_fill_rectangle (cr, left + width, 0, whole.width - left - width, WEFT_OVERVIEW_HEIGHT - 1,
                       weft_colour_fade (scene->palette->background, 0.6));
  weft_colour_apply (scene->palette->accent, cr);
  cairo_rectangle (cr, left, 1, width, WEFT_OVERVIEW_HEIGHT - 2);
  cairo_set_line_width (cr, 2);
  cairo_stroke (cr);
}

void
weft_paint_scene_legend (cairo_t *cr,
                         WeftText *text,
                         const WeftScene *scene,
                         const WeftPlot *plot,
                         double width)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (WeftLegendEntry));
  g_autofree char *count = weft_format_count (plot->n_endpoints);
  g_autofree char *remark = NULL;

  if (weft_scene_is_heat (scene))
    weft_tint_list_legend (scene->tint, scene->palette, entries);
  if (scene->chart != NULL)
    weft_step_chart_list_legend (scene->chart, scene->palette, entries);

  WEFT_FOREACH_CATEGORY (category, scene->chart == NULL && !weft_scene_is_heat (scene)
                                       ? weft_trace_get_categories (scene->trace)
                                       : 0)
    g_array_append_vals (
        entries,
        &(WeftLegendEntry){ .colour = scene->palette->categories[category],
                            .label = weft_trace_get_category_label (scene->trace, category) },
        1);

  weft_scene_list_overlay_legend (scene, entries);

  if (plot->is_draft)
    remark = g_strdup (_ ("Preview"));
  else if (plot->is_crowded && plot->n_endpoints == 0)
    remark = g_strdup (scene->is_exported
                           ? _ ("Too many lanes for arrows")
                           : _ ("Too many lanes for arrows; enlarge the rows or select an event"));
  else if (plot->is_crowded && scene->is_exported)
    remark = g_strdup (_ ("Too dense for arrows"));
  else if (plot->is_crowded)
    remark = g_strdup_printf (
        _ ("Too dense for arrows (%s communication events in view); zoom in or select an event"),
        count);
  else if (scene->rows->count == 0)
    remark = g_strdup (_ ("There are no lanes to show"));

  weft_paint_legend (cr, text, scene->palette, width, (const WeftLegendEntry *) entries->data,
                     entries->len, remark);
}

/**
 * weft_figure_paint:
 * @figure: (type WeftFigure)
 *
 * A #WeftPaintFunc.
 */
void
weft_figure_paint (cairo_t *cr, int width, int height, gpointer figure)
{
  const WeftFigure *self = figure;
  g_autoptr (WeftPlotter) plotter = weft_plotter_new ();
  WeftText *text = weft_plotter_get_text (plotter);
  g_auto (WeftPlot) plot = { 0 };
  WeftScene scene = self->scene;
  double left = weft_figure_measure_labels (&scene, text, width);
  double cut = self->hides_overview ? WEFT_OVERVIEW_HEIGHT : 0;
  WeftScene whole;

  scene.is_exported = TRUE;
  weft_figure_set_size (&scene, width, height + cut, left);
  if (scene.viewport.row_height == 0)
    scene.viewport.row_height = weft_figure_get_fitting_row_height (&scene);

  cairo_translate (cr, 0, -cut);
  weft_paint_corner (cr, text, &scene, left);
  cairo_translate (cr, left, 0);
  if (!self->hides_overview)
    {
      whole = weft_scene_get_overview (&scene);
      weft_plotter_paint_overview (plotter, &whole, cr, &plot);
      weft_paint_overview_window (cr, &scene);
    }
  cairo_translate (cr, 0, WEFT_OVERVIEW_HEIGHT);
  weft_paint_ruler (cr, text, &scene, NULL);
  cairo_translate (cr, 0, WEFT_RULER_HEIGHT);
  weft_plotter_paint (plotter, &scene, cr, &plot);

  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, scene.viewport.width, scene.viewport.height);
  cairo_clip (cr);
  weft_paint_highlight (cr, &scene, self->selection, WEFT_EMPHASIS_SELECTION);
  cairo_restore (cr);

  cairo_translate (cr, -left, 0);
  weft_paint_row_labels (cr, text, &scene, left, WEFT_NONE);
  cairo_translate (cr, 0, scene.viewport.height);
  if (scene.overlay.shows_efficiency)
    {
      weft_paint_efficiency_labels (cr, text, &scene, left);
      cairo_translate (cr, left, 0);
      weft_paint_efficiency_track (cr, &scene);
      cairo_translate (cr, -left, weft_efficiency_track_get_height (&scene));
    }
  weft_paint_scene_legend (cr, text, &scene, &plot, width);
}
