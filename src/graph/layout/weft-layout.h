#pragma once

#include <gio/gio.h>

#include "model/weft-types.h"

G_BEGIN_DECLS

typedef struct
{
  int x;
  int y;
  int width;
  int height;
} WeftLayoutRect;

typedef enum
{
  WEFT_PIN_NONE,
  WEFT_PIN_TOP,    /* in a layer above all other boxes; it has no inputs */
  WEFT_PIN_BOTTOM, /* in a layer below them; it has no outputs */
} WeftLayoutPin;

/**
 * WeftLayoutBox:
 * @cluster: the frame around it; unused without clusters
 * @previous: the same box in the previous layout, or %WEFT_NONE; unused without one
 * @is_held: it stays at its previous place even if that stretches its edges
 * @has_loose_outputs: its edges are arranged as if they all left by its middle
 */
typedef struct
{
  int width;
  int height;
  guint32 cluster;
  guint32 previous;
  WeftLayoutPin pin;
  gboolean is_held;
  gboolean has_loose_outputs;
} WeftLayoutBox;

/* How hard an edge tries to be short and straight. */
typedef enum
{
  WEFT_PULL_NORMAL,
  WEFT_PULL_ANCHOR, /* holds a floating box beside the spine */
  WEFT_PULL_TIGHT,  /* to a box that exists for this edge alone */
  WEFT_PULL_SPINE,
} WeftLayoutPull;

/**
 * WeftLayoutEdge:
 * @from_x: its port, along the bottom of @from; edges from one port share a trunk
 * @to_x: its port, along the top of @to
 * @previous: the same edge in the previous layout, or %WEFT_NONE; unused without one
 * @closes_loop: it is known to run upwards; other cycles are found
 */
typedef struct
{
  guint32 from;
  guint32 to;
  int from_x;
  int to_x;
  guint32 previous;
  WeftLayoutPull pull;
  gboolean closes_loop;
} WeftLayoutEdge;

typedef struct _WeftLayout WeftLayout;
typedef struct _WeftClusterPlan WeftClusterPlan;

/**
 * WeftLayoutInput:
 * @cut_long_edges: draw edges that span many layers as two stubs
 * @previous: (nullable): boxes and edges stay near where they were in it
 */
typedef struct
{
  const WeftLayoutBox *boxes;
  const WeftLayoutEdge *edges;
  guint32 n_boxes;
  guint32 n_edges;
  guint32 n_clusters;
  gboolean cut_long_edges;
  const WeftLayout *previous;
} WeftLayoutInput;

/* How a route comes to a point from the one before. */
typedef enum
{
  WEFT_STEP_BEND,       /* leaves and arrives vertically */
  WEFT_STEP_TURN_UNDER, /* level, and bulging down by up to %WEFT_TURN_RADIUS */
  WEFT_STEP_TURN_OVER,
} WeftRouteStep;

#define WEFT_TURN_RADIUS 6

/**
 * WeftRoutePoint:
 * @parent: the point before it, or %WEFT_NONE at the start of a route or a stub
 * @edge: one of the edges that run through it
 *
 * The routes form a forest, so that a shared trunk is stored and drawn once.
 */
typedef struct
{
  int x;
  int y;
  guint32 parent;
  guint32 edge;
  WeftRouteStep step;
} WeftRoutePoint;

/**
 * WeftRoute:
 * @end: the point at the target's port; its parents lead back to the source, or to a loose end
 * @stub: if the edge is cut, the loose end of the stub at its source, else %WEFT_NONE
 */
typedef struct
{
  guint32 end;
  guint32 stub;
} WeftRoute;

/**
 * WeftLayout:
 * @boxes: (array length=n_boxes): as numbered in the input
 * @layers: (array length=n_boxes): the layer of each box, from the top of its cluster
 * @routes: (array length=n_edges): as numbered in the input
 * @clusters: (array length=n_clusters): their frames
 * @plan: (nullable): how it was put together from its clusters
 * @fresh_sprawl: the mean length of an edge when the graph was last laid out without hints
 *
 * A drawing in whole pixels. It depends on nothing but the input, and never changes.
 */
struct _WeftLayout
{
  WeftLayoutRect bounds;
  WeftLayoutRect *boxes;
  guint32 *layers;
  WeftRoute *routes;
  WeftRoutePoint *points;
  WeftLayoutRect *clusters;
  WeftClusterPlan *plan;
  guint32 n_boxes;
  guint32 n_edges;
  guint32 n_points;
  guint32 n_clusters;
  double fresh_sprawl;
};

WeftLayout *
weft_layout_new (const WeftLayoutInput *input, GCancellable *cancellable, GError **error);
WeftLayout *weft_layout_dup_nudged (const WeftLayout *self, guint32 box, int dx, int dy);
void weft_layout_free (WeftLayout *self);

guint32 weft_layout_find_route_start (const WeftLayout *self, guint32 point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftLayout, weft_layout_free)

G_END_DECLS
