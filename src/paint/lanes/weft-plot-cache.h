#pragma once

#include "paint/lanes/weft-scene.h"

G_BEGIN_DECLS

/* How many endpoints share a reach, and how many a wide one. */
#define WEFT_REACH_STRIDE 32
#define WEFT_WIDE_REACH_STRIDE 4096

/**
 * WeftReaches:
 * @n_measured: how many of the endpoints they are known for: all, or whole wide strides
 *
 * For each stride of a lane's endpoints, where their partners are. These find the links that cross
 * the view with neither end in it.
 */
typedef struct
{
  guint32 n_measured;
  WeftRange *narrow;
  WeftRange *wide;
} WeftReaches;

/**
 * WeftPlotCache:
 *
 * What painting derives from a lane the first time that it needs it. Any thread may ask.
 */
typedef struct _WeftPlotCache WeftPlotCache;

WeftPlotCache *weft_plot_cache_new (void);
void weft_plot_cache_free (WeftPlotCache *self);
void weft_plot_cache_prepare (WeftPlotCache *self, const WeftScene *scene);

const WeftTrack *
weft_plot_cache_get_track (WeftPlotCache *self, const WeftScene *scene, const WeftRow *row);
const WeftReaches *weft_plot_cache_get_reaches (WeftPlotCache *self,
                                                const WeftScene *scene,
                                                WeftLaneId lane,
                                                GTimeSpan *patience);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftPlotCache, weft_plot_cache_free)

G_END_DECLS
