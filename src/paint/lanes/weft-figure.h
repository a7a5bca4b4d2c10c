#pragma once

#include "paint/lanes/weft-efficiency-track.h"
#include "paint/lanes/weft-plot.h"
#include "paint/lanes/weft-ruler.h"
#include "paint/weft-legend.h"

G_BEGIN_DECLS

/* A whole picture of lanes: the plot, and what stands around it.
 *
 *     title  | overview
 *            | ruler
 *     labels | plot
 *            | efficiency, if it is shown
 *     legend
 */

#define WEFT_OVERVIEW_HEIGHT 36
#define WEFT_PLOT_TOP (WEFT_OVERVIEW_HEIGHT + WEFT_RULER_HEIGHT)
#define WEFT_LABEL_INDENT 12
#define WEFT_EXPANDER_WIDTH 20

double weft_figure_measure_labels (const WeftScene *scene, WeftText *text, double width);
void weft_figure_set_size (WeftScene *scene, double width, double height, double labels_width);
double weft_figure_get_fitting_row_height (const WeftScene *scene);

void weft_paint_row_labels (cairo_t *cr,
                            WeftText *text,
                            const WeftScene *scene,
                            double width,
                            guint32 selected_row);
void weft_paint_corner (cairo_t *cr, WeftText *text, const WeftScene *scene, double width);
WeftScene weft_scene_get_overview (const WeftScene *scene);
void weft_paint_overview_window (cairo_t *cr, const WeftScene *scene);
void weft_paint_scene_legend (cairo_t *cr,
                              WeftText *text,
                              const WeftScene *scene,
                              const WeftPlot *plot,
                              double width);

/**
 * WeftFigure:
 * @scene: the size of its viewport is set when it is painted; with a row height of 0, all rows fit
 */
typedef struct
{
  WeftScene scene;
  WeftRef selection;
  gboolean hides_overview;
} WeftFigure;

void weft_figure_paint (cairo_t *cr, int width, int height, gpointer figure);

G_END_DECLS
