#pragma once

#include "paint/lanes/weft-bands.h"
#include "paint/lanes/weft-mixture.h"

G_BEGIN_DECLS

/**
 * WeftSheetLine:
 * @totals: for each of @categories, the running total of its share up to each cell. They wrap
 *   around, which the difference over a pixel does not mind
 */
typedef struct
{
  WeftRowRange rows;
  guint16 categories;
  guint16 *totals;
} WeftSheetLine;

/**
 * WeftSheet:
 * @scene: its viewport is the window in time, with a cell for each unit of width
 * @scale: that the lines were cut for
 * @most_lanes: of a line; any but %G_MAXUINT makes the sheet a sample
 *
 * The mixtures of some bands over a window of time. Any view inside the window is painted from it
 * at a cost that follows the pixels, however many lanes and events there are.
 */
typedef struct
{
  WeftScene scene;
  double scale;
  WeftRowRange rows;
  guint most_lanes;
  WeftSheetLine *lines;
  guint n_lines;
  gsize size;
} WeftSheet;

/* Where a pixel begins in a sheet, and what turns its total into a share. */
typedef struct
{
  guint32 cell;
  guint32 fraction;
  float scale;
} WeftSheetPlace;

WeftSheet *weft_sheet_new (const WeftScene *window, double scale, const WeftVector *bands);
WeftSheet *weft_sheet_ref (WeftSheet *self);
void weft_sheet_unref (WeftSheet *self);

void weft_sheet_thin_out (WeftSheet *self, guint n_lanes);
void weft_sheet_fill (WeftSheet *self, WeftPlotCache *cache, GCancellable *cancellable);

WeftSheetPlace *weft_sheet_dup_places (const WeftSheet *self, const WeftViewport *view, int width);
void weft_sheet_read (const WeftSheet *self,
                      const WeftSheetPlace *places,
                      WeftRowRange rows,
                      WeftMixture *mixture);

static inline double
weft_sheet_get_cell (const WeftSheet *self)
{
  return self->scene.viewport.length / self->scene.viewport.width;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftSheet, weft_sheet_unref)

G_END_DECLS
