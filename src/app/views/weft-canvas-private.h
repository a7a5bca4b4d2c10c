#pragma once

#include "app/views/weft-canvas.h"

G_BEGIN_DECLS

typedef struct
{
  WeftSession *session;
  WeftText *text;
  GSimpleActionGroup *actions;

  GQueue past;
  GQueue future;
  gint64 last_move;

  WeftRef hover;
  gboolean has_pointer;
  double pointer_x;
  double pointer_y;
  double pinch_scale;
  WeftDrag drag;
  gboolean is_dragging;
  gboolean is_panning;
  gboolean is_double_click;
} WeftCanvasPrivate;

WeftCanvasPrivate *_weft_canvas_get_private (WeftCanvas *self);
void _weft_canvas_add_input (WeftCanvas *self);
void _weft_canvas_begin_move (WeftCanvas *self);
void _weft_canvas_set_hover (WeftCanvas *self, WeftRef ref);
void _weft_canvas_travel (WeftCanvas *self, gboolean forwards);

G_END_DECLS
