#pragma once

#include "analysis/weft-cone.h"
#include "analysis/weft-logical.h"
#include "paint/weft-legend.h"
#include "search/weft-criteria.h"

G_BEGIN_DECLS

/* Positions in a step. An operation takes the middle half, around its step times this. */
#define WEFT_STEP_WIDTH 4

typedef enum
{
  WEFT_COLOURING_OPERATION,
  WEFT_COLOURING_DURATION,
  WEFT_COLOURING_LATENESS,
  WEFT_COLOURING_DIFFERENTIAL_LATENESS,
} WeftColouring;

/**
 * WeftStepChart:
 *
 * The lanes laid out along logical steps. Each becomes a track like any other, whose categories
 * stand for the colours of the legend, so the Logical view has the timeline's painters and density
 * rules. It does not change, so threads can share it.
 */
typedef struct _WeftStepChart WeftStepChart;

/* An operation or a computation that stands out, and is marked however dense the view is. */
typedef struct
{
  WeftTime position;
  WeftCategory shade;
} WeftHotSpot;

WeftColouring weft_colouring_get_default (WeftTrace *trace);

WeftStepChart *weft_step_chart_new (WeftLogical *logical,
                                    WeftStepKind kind,
                                    WeftColouring colouring,
                                    WeftCriteria *filter);
WeftStepChart *weft_step_chart_ref (WeftStepChart *self);
void weft_step_chart_unref (WeftStepChart *self);

const WeftLogical *weft_step_chart_get_logical (const WeftStepChart *self);
WeftTime weft_step_chart_get_extent (const WeftStepChart *self);
const char *weft_step_chart_get_axis_title (const WeftStepChart *self);
const WeftTrack *weft_step_chart_get_track (const WeftStepChart *self, WeftLaneId lane);
const WeftTime *weft_step_chart_get_positions (const WeftStepChart *self, WeftLaneId lane);
const WeftCriteria *weft_step_chart_get_filter (const WeftStepChart *self);
gboolean weft_step_chart_shows (const WeftStepChart *self, WeftEndpointRef endpoint);
const WeftTime *
weft_step_chart_get_linked_positions (const WeftStepChart *self, WeftLaneId lane, guint32 *count);
const WeftLaneId *weft_step_chart_get_hot_lanes (const WeftStepChart *self, guint *count);
const WeftHotSpot *
weft_step_chart_get_hot_spots (const WeftStepChart *self, WeftLaneId lane, guint32 *count);
WeftCategory
weft_step_chart_get_shade (const WeftStepChart *self, WeftEndpointRef endpoint, WeftPart part);
const WeftColour *weft_step_chart_get_colours (const WeftStepChart *self,
                                               const WeftPalette *palette);
void weft_step_chart_list_legend (const WeftStepChart *self,
                                  const WeftPalette *palette,
                                  GArray *entries);

WeftRange weft_step_chart_get_range (const WeftStepChart *self, WeftRef ref);
WeftRange
weft_step_chart_get_concurrent (const WeftStepChart *self, const WeftCone *cone, WeftLaneId lane);
WeftRange weft_step_chart_from_times (const WeftStepChart *self, WeftRange times);
WeftRange weft_step_chart_to_times (const WeftStepChart *self, WeftRange positions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftStepChart, weft_step_chart_unref)

G_END_DECLS
