#pragma once

#include "graph/algorithms/weft-buckets.h"
#include "graph/layout/weft-layout.h"

G_BEGIN_DECLS

#define WEFT_NO_HINT G_MININT

/* The weight of the hint of a box that is held: more than all its edges. */
#define WEFT_HELD_WEIGHT 100000

/**
 * WeftVertex:
 * @width: of a box with the lanes beside it; 0 for a waypoint
 * @hint: its x in the previous layout, or %WEFT_NO_HINT
 *
 * A box, or a waypoint: the place where a trunk passes through a layer.
 */
typedef struct
{
  guint32 layer;
  int width;
  int x;
  int hint;
} WeftVertex;

enum
{
  WEFT_UPPER,
  WEFT_LOWER,
};

/**
 * WeftSegment:
 * @ends: vertices in neighbouring layers, the upper first
 * @offsets: from the left sides of the ends
 * @pull: a #WeftLayoutPull; the way back up a loop is of the spine, but does not pull as hard
 */
typedef struct
{
  guint32 ends[2];
  int offsets[2];
  guint8 pull;
  guint8 is_spine;
} WeftSegment;

/**
 * WeftTrunk:
 * @edges: (array length=n_edges): the nearest target first
 * @first_waypoint: the vertex in the layer after the source's; those further on follow it
 * @direction: 1 if it runs down, -1 if up
 * @lane: where a trunk that runs up passes its source
 *
 * The uncut edges that leave one port in one direction.
 */
typedef struct
{
  const guint32 *edges;
  guint32 n_edges;
  guint32 first_waypoint;
  guint32 n_waypoints;
  int direction;
  guint32 lane;
} WeftTrunk;

/**
 * WeftLayers:
 * @vertices: the boxes, then the waypoints
 * @rows: the vertices of each layer, from left to right
 * @incident: by the side of the segment that they are on, the segments of each vertex, by offset
 * @cut: the edges that are drawn as stubs
 * @lanes: for each edge that runs up, where it passes its target
 * @n_lanes: for each box. Edges leave at the bottom and arrive at the top, so those that run up go
 *   round the right side of both boxes, each in a lane.
 *
 * The graph that the steps of the layout work on, in which no segment skips a layer.
 */
typedef struct
{
  const WeftLayoutInput *input;
  WeftVertex *vertices;
  WeftSegment *segments;
  WeftTrunk *trunks;
  guint32 *cut;
  guint32 *lanes;
  guint32 *n_lanes;
  guint32 *sorted_edges;
  guint32 n_layers;
  guint32 n_vertices;
  guint32 n_segments;
  guint32 n_trunks;
  guint32 n_cut;
  WeftBuckets rows;
  WeftBuckets incident[2];
} WeftLayers;

gboolean weft_layers_init (WeftLayers *self,
                           const WeftLayoutInput *input,
                           const guint32 *layers,
                           guint32 n_layers,
                           GError **error);
void weft_layers_clear (WeftLayers *self);

int weft_layers_get_lane_x (const WeftLayers *self, guint32 box, guint32 lane);
int weft_layers_get_lane_rise (const WeftLayers *self, guint32 box, guint32 lane);

/* The steps, in order. */
void weft_layers_order (WeftLayers *layers, GCancellable *cancellable);
void weft_layers_place (WeftLayers *layers);
void weft_layers_route (const WeftLayers *layers, WeftLayout *layout);

/* How often to repeat a step that takes time in proportion to @size. It looks at no clock, so that
 * the result is the same on every machine. */
static inline guint
weft_layout_get_effort (guint32 size, guint least, guint most)
{
  return CLAMP (most * 1500 / (size + 1), least, most);
}

static inline const WeftLayoutRect *
weft_layout_input_find_hint (const WeftLayoutInput *self, guint32 box)
{
  if (self->previous == NULL || self->boxes[box].previous == WEFT_NONE)
    return NULL;

  return &self->previous->boxes[self->boxes[box].previous];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftLayers, weft_layers_clear)

G_END_DECLS
