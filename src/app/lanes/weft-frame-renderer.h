#pragma once

#include <gtk/gtk.h>

#include "paint/lanes/weft-plot.h"

G_BEGIN_DECLS

/* A scene as it was painted. */
typedef struct
{
  WeftScene scene;
  int scale;
  cairo_surface_t *surface;
  WeftPlot plot;
} WeftPlotFrame;

typedef void (*WeftFrameFunc) (WeftPlotter *plotter,
                               const WeftScene *scene,
                               cairo_t *cr,
                               WeftPlot *plot);

/**
 * WeftFrameRenderer:
 *
 * Paints scenes on a thread of its own, and gives it a few milliseconds for each frame. That is
 * nearly always enough. When it is not, the window shows the last picture, moved and stretched to
 * the new view, and is redrawn when the new one is there. So no trace can make the window stutter.
 */
typedef struct _WeftFrameRenderer WeftFrameRenderer;

WeftFrameRenderer *weft_frame_renderer_new (GtkWidget *widget, WeftFrameFunc paint);
void weft_frame_renderer_free (WeftFrameRenderer *self);

void weft_frame_renderer_request (WeftFrameRenderer *self, const WeftScene *scene);
const WeftPlotFrame *weft_frame_renderer_wait (WeftFrameRenderer *self, gint64 deadline);
const WeftPlotFrame *weft_frame_renderer_get_frame (WeftFrameRenderer *self);

void weft_plot_frame_draw (const WeftPlotFrame *self, cairo_t *cr, const WeftScene *scene);

G_END_DECLS
