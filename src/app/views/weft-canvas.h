#pragma once

#include <gtk/gtk.h>

#include "app/base/weft-session.h"
#include "model/weft-navigate.h"
#include "paint/weft-text.h"

G_BEGIN_DECLS

/**
 * WeftCanvas:
 *
 * A picture to move around in. It turns the pointer and the keys into a few calls, so that they
 * mean the same in every view, and keeps the history, the hover and the tooltip.
 */
#define WEFT_TYPE_CANVAS (weft_canvas_get_type ())
G_DECLARE_DERIVABLE_TYPE (WeftCanvas, weft_canvas, WEFT, CANVAS, GtkWidget)

typedef struct
{
  double start_x;
  double start_y;
  double x;
  double y;
  GdkModifierType modifiers;
  gboolean is_first;
  gboolean is_last;
} WeftDrag;

/**
 * WeftCanvasClass:
 * @zoom: keeps the point (@x, @y) still
 * @pan: moves the view, so the picture goes the other way
 * @scroll: (nullable): the wheel, if it does more than @pan
 * @pick: what is drawn at a point, or nothing
 * @fit: shows @ref as large as suits it; with nothing, everything
 * @fit_range: (nullable): for a canvas with a time axis
 * @scroll_to: moves as little as will bring @ref into sight
 * @find_neighbour: (nullable): for the arrow keys; @ref may be nothing
 * @follow_link: (nullable): for `[` and `]`
 * @save_view: the state that the history goes back to
 * @click: (nullable): returns %TRUE if it took the click, which then selects nothing
 * @drag: (nullable): returns %TRUE if it takes the drag, which then does not pan
 * @trace_changed: (nullable): also called when the session is set
 *
 * Points are in the widget's coordinates. The canvas redraws itself after each call that moves it.
 */
struct _WeftCanvasClass
{
  GtkWidgetClass parent_class;

  void (*draw) (WeftCanvas *self, cairo_t *cr, int width, int height);
  void (*zoom) (WeftCanvas *self, double factor, double x, double y);
  void (*pan) (WeftCanvas *self, double dx, double dy);
  void (*scroll) (WeftCanvas *self, double dx, double dy);
  WeftRef (*pick) (WeftCanvas *self, double x, double y);
  void (*fit) (WeftCanvas *self, WeftRef ref);
  void (*fit_range) (WeftCanvas *self, WeftRange times);
  void (*scroll_to) (WeftCanvas *self, WeftRef ref);
  WeftRef (*find_neighbour) (WeftCanvas *self, WeftRef ref, WeftDirection direction);
  WeftRef (*follow_link) (WeftCanvas *self, WeftRef ref, gboolean forwards);
  GBytes *(*save_view) (WeftCanvas *self);
  void (*restore_view) (WeftCanvas *self, GBytes *view);
  gboolean (*click) (WeftCanvas *self, double x, double y, guint button);
  gboolean (*drag) (WeftCanvas *self, const WeftDrag *drag);
  void (*trace_changed) (WeftCanvas *self);
};

/* The canvas installs these actions: canvas.zoom-in, .zoom-out, .fit-all, .fit-selection, .back and
 * .forward. This gives them to a toolbar that is not inside it. */
void weft_canvas_share_actions (WeftCanvas *self, GtkWidget *widget);

void weft_canvas_set_session (WeftCanvas *self, WeftSession *session);
WeftSession *weft_canvas_get_session (WeftCanvas *self);
WeftRef weft_canvas_get_hover (WeftCanvas *self);
WeftText *weft_canvas_get_text (WeftCanvas *self);
const WeftPalette *weft_canvas_get_palette (WeftCanvas *self);

void weft_canvas_zoom (WeftCanvas *self, double factor, double x, double y);
void weft_canvas_pan (WeftCanvas *self, double dx, double dy);
void weft_canvas_fit (WeftCanvas *self, WeftRef ref);

/* Call it before a jump, so that Alt+Left comes back. */
void weft_canvas_remember (WeftCanvas *self);

G_END_DECLS
