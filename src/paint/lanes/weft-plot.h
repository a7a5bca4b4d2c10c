#pragma once

#include "paint/lanes/weft-sheet-store.h"
#include "paint/weft-text.h"

G_BEGIN_DECLS

/**
 * WeftArrow:
 * @endpoint: the send, or whichever end or member it was drawn for
 *
 * A line that was drawn, in the viewport's coordinates, so that it can be clicked.
 */
typedef struct
{
  WeftEndpointRef endpoint;
  float x0;
  float y0;
  float x1;
  float y1;
} WeftArrow;

/**
 * WeftPlot:
 * @arrows: (element-type WeftArrow)
 * @is_crowded: arrows would have hidden the lanes; then @n_endpoints says how many are in view, or
 *   is 0 if there are too many lanes to look
 * @is_draft: see weft_plotter_hurry()
 *
 * What painting the lanes found out.
 */
typedef struct
{
  GArray *arrows;
  gboolean is_crowded;
  guint64 n_endpoints;
  gboolean is_draft;
} WeftPlot;

/**
 * WeftPlotter:
 *
 * Paints the lanes of a scene, at a cost that follows the pixels and not the events. It keeps
 * caches from one picture to the next, and serves one thread at a time.
 */
typedef struct _WeftPlotter WeftPlotter;

WeftPlotter *weft_plotter_new (void);
void weft_plotter_free (WeftPlotter *self);
void weft_plotter_hurry (WeftPlotter *self, WeftSheetFunc on_ready, gpointer user_data);
WeftText *weft_plotter_get_text (WeftPlotter *self);
void weft_plotter_paint (WeftPlotter *self, const WeftScene *scene, cairo_t *cr, WeftPlot *plot);
void weft_plotter_paint_overview (WeftPlotter *self,
                                  const WeftScene *scene,
                                  cairo_t *cr,
                                  WeftPlot *plot);

void weft_plot_clear (WeftPlot *self);
void weft_scene_list_overlay_legend (const WeftScene *scene, GArray *entries);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftPlotter, weft_plotter_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftPlot, weft_plot_clear)

G_END_DECLS
