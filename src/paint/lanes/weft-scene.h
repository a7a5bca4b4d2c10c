#pragma once

#include "analysis/weft-cone.h"
#include "paint/lanes/weft-overlay.h"
#include "paint/lanes/weft-row-list.h"
#include "paint/lanes/weft-step-chart.h"
#include "paint/lanes/weft-tint.h"
#include "paint/lanes/weft-viewport.h"
#include "paint/weft-palette.h"

G_BEGIN_DECLS

/**
 * WeftScene:
 * @rows: (nullable): only the overview does without
 * @chart: (nullable): with one, the axis is logical steps, and without one it is drawn time
 * @tint: (nullable): of the same trace; never together with a chart
 * @cone: (nullable): dims what is concurrent with an event
 *
 * All that a picture of lanes depends on. What it points to does not change, so a copy can be
 * painted on another thread.
 */
typedef struct
{
  WeftTrace *trace;
  WeftRowList *rows;
  WeftStepChart *chart;
  WeftTint *tint;
  WeftCone *cone;
  WeftOverlay overlay;
  const WeftPalette *palette;
  WeftViewport viewport;
  gboolean hides_links;
  gboolean is_exported; /* so it shows nothing that invites a click */
} WeftScene;

/* A run of rows. */
typedef struct
{
  guint32 first;
  guint32 end;
} WeftRowRange;

void weft_scene_copy (const WeftScene *self, WeftScene *copy);
void weft_scene_clear (WeftScene *self);
gboolean weft_scene_equal (const WeftScene *a, const WeftScene *b);

/* Along the axis. Each lane has positions of its own, which its clock maps to the viewport's. */
WeftTime weft_scene_get_extent (const WeftScene *self);
const WeftClock *weft_scene_get_clock (const WeftScene *self, WeftLaneId lane);
const WeftTrack *weft_scene_get_track (const WeftScene *self, WeftLaneId lane, guint32 track);
const WeftTrack *weft_scene_get_row_track (const WeftScene *self, const WeftRow *row);
WeftRowRange weft_scene_find_edges (const WeftScene *self,
                                    WeftLaneId lane,
                                    const WeftTrack *track,
                                    WeftRange view);
const WeftInstants *weft_scene_get_instants (const WeftScene *self, WeftLaneId lane);
const WeftTime *
weft_scene_get_shown_endpoints (const WeftScene *self, WeftLaneId lane, guint32 *count);
const WeftGrid *
weft_scene_get_grid (const WeftScene *self, WeftLaneId lane, const WeftTime *positions);
void weft_scene_count_in_cells (const WeftScene *self,
                                WeftLaneId lane,
                                const WeftTime *positions,
                                guint32 count,
                                const WeftTime *bounds,
                                guint n_cells,
                                guint32 *counts);
const WeftCriteria *weft_scene_get_filter (const WeftScene *self);
const WeftTime *weft_scene_get_endpoint_positions (const WeftScene *self, WeftLaneId lane);
WeftRange weft_scene_get_lane_range (const WeftScene *self, WeftLaneId lane, WeftRange view);
WeftRange weft_scene_get_range (const WeftScene *self, WeftRef ref);
double weft_scene_get_x (const WeftScene *self, WeftLaneId lane, WeftTime position);
WeftTime weft_scene_get_position (const WeftScene *self, WeftLaneId lane, double x);
void
weft_scene_get_bounds (const WeftScene *self, WeftLaneId lane, guint n_cells, WeftTime *bounds);
const WeftColour *weft_scene_get_colours (const WeftScene *self);
gboolean weft_scene_is_heat (const WeftScene *self);
double weft_scene_get_dot_radius (const WeftScene *self);

/* Down the rows. The visible ones are two runs: those that scroll, then those that are pinned. */
double weft_scene_get_row_top (const WeftScene *self, guint32 row);
double weft_scene_get_row_middle (const WeftScene *self, guint32 row);
double weft_scene_get_pinned_height (const WeftScene *self);
void weft_scene_get_visible_rows (const WeftScene *self, WeftRowRange ranges[2]);
guint32 weft_scene_find_row (const WeftScene *self, double y);
gboolean weft_scene_is_row_visible (const WeftScene *self, guint32 row);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftScene, weft_scene_clear)

G_END_DECLS
