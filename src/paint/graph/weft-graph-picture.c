/* A graph as a picture of its own, with a legend. */

#include "config.h"

#include "paint/graph/weft-graph-picture.h"

#include <math.h>

#include "paint/graph/weft-graph-colours.h"

#define MARGIN 48
#define MIN_WIDTH 1100
#define MIN_HEIGHT 200
#define MAX_SIDE 12000
#define MAX_AREA 16e6

/* For a graph that would be too large to read in any picture, an overview is all that is needed. */
#define OVERVIEW_SIDE 2400

/* The size that shows @scene best: at a scale of 1 if that is not too large. */
void
weft_graph_picture_measure (const WeftGraphScene *scene, int *width, int *height)
{
  double across = scene->layout->bounds.width + 1, down = scene->layout->bounds.height + 1;
  double scale = fmin (fmin (1, MAX_SIDE / fmax (across, down)), sqrt (MAX_AREA / across / down));

  if (scale < WEFT_GRAPH_TEXT_SCALE)
    scale = OVERVIEW_SIDE / fmax (across, down);

  *width = MAX (ceil (across * scale) + MARGIN, MIN_WIDTH);
  *height = MAX (ceil (down * scale) + MARGIN + WEFT_LEGEND_HEIGHT, MIN_HEIGHT);
}

/* The legend goes below the viewport, and takes %WEFT_LEGEND_HEIGHT. */
void
weft_paint_graph_with_legend (cairo_t *cr, const WeftGraphFrame *frame, const char *remark)
{
  weft_paint_graph (cr, frame);

  cairo_save (cr);
  cairo_translate (cr, 0, frame->viewport.height);
  weft_paint_graph_legend (cr, frame->text, frame->palette, frame->scene, frame->viewport.width,
                           remark);
  cairo_restore (cr);
}

/* A #WeftPaintFunc for a #WeftGraphFrame, whose viewport it does not use. */
void
weft_paint_whole_graph (cairo_t *cr, int width, int height, gpointer frame)
{
  WeftGraphFrame whole = *(WeftGraphFrame *) frame;
  g_autofree char *summary = weft_graph_scene_dup_summary (whole.scene);

  whole.viewport =
      (WeftGraphViewport){ .width = width, .height = MAX (height - WEFT_LEGEND_HEIGHT, 1) };
  weft_graph_viewport_fit (&whole.viewport, whole.scene->layout->bounds, 1);
  weft_paint_graph_with_legend (cr, &whole, summary);
}
