#pragma once

#include "paint/lanes/weft-scene.h"

G_BEGIN_DECLS

/* How many endpoints share a reach. */
#define WEFT_REACH_STRIDE 32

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
const WeftRange *
weft_plot_cache_get_reaches (WeftPlotCache *self, const WeftScene *scene, WeftLaneId lane);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftPlotCache, weft_plot_cache_free)

G_END_DECLS
