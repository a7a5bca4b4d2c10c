#pragma once

#include "paint/lanes/weft-sheet.h"

G_BEGIN_DECLS

/**
 * WeftSheetStore:
 *
 * Keeps the sheets around the views that were asked for, and makes the next on a thread of its own
 * before the view gets there. It serves one painting thread at a time.
 */
typedef struct _WeftSheetStore WeftSheetStore;

/* Called from the store's thread when it has a new sheet. */
typedef void (*WeftSheetFunc) (gpointer user_data);

WeftSheetStore *weft_sheet_store_new (WeftSheetFunc on_ready, gpointer user_data);
void weft_sheet_store_free (WeftSheetStore *self);

WeftSheet *weft_sheet_store_provide (WeftSheetStore *self,
                                     const WeftScene *scene,
                                     double scale,
                                     const WeftVector *bands,
                                     WeftPlotCache *cache,
                                     gboolean *is_draft);

G_END_DECLS
