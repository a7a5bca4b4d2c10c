#pragma once

#include <gio/gio.h>

#include "paint/lanes/weft-plot-cache.h"
#include "paint/weft-raster.h"

G_BEGIN_DECLS

/**
 * WeftMixture:
 * @shares: for each category in @categories, its share of each pixel, from 0 to 1
 * @cancellable: (nullable): stops weft_mixture_measure_rows() early
 * @edges_before: after weft_mixture_measure(), how many edges are left of each pixel
 *
 * The true share of time per category in each pixel of one line, over one track or many. This is
 * what keeps a dense view free of sampling: no span is left out, however short.
 */
typedef struct
{
  const WeftScene *scene;
  int width;
  guint16 categories;
  guint n_tracks;
  float *shares[WEFT_N_CATEGORIES];
  guint32 *edges_before;
  GCancellable *cancellable;

  guint64 *steps[WEFT_N_CATEGORIES];
  WeftRange view;
  double offset; /* of the left edge, from the start of the view's first tick */
  WeftTime *bounds;
  const WeftClock *bounds_clock;
} WeftMixture;

void weft_mixture_init (WeftMixture *self, const WeftScene *scene, int width);
void weft_mixture_clear (WeftMixture *self);

/* One track, with its edges. */
void weft_mixture_measure (WeftMixture *self, WeftLaneId lane, const WeftTrack *track);

/* The mean of many. */
void weft_mixture_measure_rows (WeftMixture *self,
                                WeftPlotCache *cache,
                                WeftRowRange rows,
                                guint most_lanes);

/* For shares that come from elsewhere: these categories get room, which the caller fills. */
void weft_mixture_reset (WeftMixture *self, guint16 categories);

void weft_mixture_blend (const WeftMixture *self,
                         int left,
                         int right,
                         WeftColour background,
                         WeftColour *pixels);
void weft_mixture_paint (const WeftMixture *self,
                         WeftRaster *raster,
                         int left,
                         int top,
                         int right,
                         int bottom,
                         WeftColour background);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftMixture, weft_mixture_clear)

G_END_DECLS
