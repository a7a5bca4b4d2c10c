#pragma once

#include "paint/lanes/weft-plot.h"
#include "paint/lanes/weft-sheet.h"

G_BEGIN_DECLS

/**
 * WeftPen:
 * @sheet: (nullable): has the mixtures, with the @places of the pixels in it
 * @labels: #WeftLabel, to be drawn when all threads are done
 * @strings: keeps the texts of the labels that have no other home
 *
 * What one thread paints bands with.
 */
typedef struct
{
  const WeftScene *scene;
  WeftPlotCache *cache;
  WeftRaster *raster;
  gboolean shows_density;
  const WeftSheet *sheet;
  const WeftSheetPlace *places;
  WeftMixture mixture;
  WeftVector labels;
  GStringChunk *strings;
  WeftTime *bounds;
  guint32 *counts;
  WeftColour *colours;
} WeftPen;

void _weft_pen_add_label (WeftPen *self, const WeftLabel *label);
void _weft_pen_count_in_cells (WeftPen *self,
                               WeftLaneId lane,
                               const WeftTime *times,
                               guint32 count,
                               guint n_cells);

void _weft_pen_paint_mixture (WeftPen *self, const WeftBand *band);
void _weft_pen_paint_spans (WeftPen *self, const WeftBand *band);
void _weft_pen_paint_instants (WeftPen *self, const WeftBand *band);
void
_weft_pen_paint_counter (WeftPen *self, const WeftBand *band, const WeftRow *row, guint n_sharing);
void _weft_pen_paint_density (WeftPen *self, const WeftBand *band);
void _weft_pen_paint_steps (WeftPen *self, const WeftBand *band);
void _weft_pen_paint_waiting (WeftPen *self, const WeftBand *band);

GArray *_weft_scene_list_visible_lanes (const WeftScene *scene);
void _weft_paint_joint_density (const WeftScene *scene, WeftRaster *raster);
gboolean _weft_collect_arrows (const WeftScene *scene,
                               WeftPlotCache *cache,
                               GTimeSpan patience,
                               WeftPlot *plot);
void _weft_paint_arrows (const WeftScene *scene, WeftRaster *raster, const GArray *arrows);
void _weft_paint_critical_path (const WeftScene *scene, WeftRaster *raster);

G_END_DECLS
