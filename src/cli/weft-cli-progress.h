#pragma once

#include "loading/weft-progress.h"

G_BEGIN_DECLS

/**
 * WeftProgressLine:
 *
 * Shows @progress on standard error for as long as it exists, if that is a terminal.
 */
typedef struct
{
  WeftProgress progress;
  GAsyncQueue *stop;
  GThread *display;
} WeftProgressLine;

WeftProgressLine *weft_progress_line_new (gboolean is_shown);
void weft_progress_line_free (WeftProgressLine *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftProgressLine, weft_progress_line_free)

G_END_DECLS
