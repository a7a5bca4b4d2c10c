#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

/* Where the things in lanes are, in drawn time, and how to get from one to another. */

typedef enum
{
  WEFT_DIRECTION_LEFT,
  WEFT_DIRECTION_RIGHT,
  WEFT_DIRECTION_UP,
  WEFT_DIRECTION_DOWN,
} WeftDirection;

static inline WeftRef
weft_endpoint_to_ref (WeftEndpointRef endpoint)
{
  return (WeftRef){ .kind = WEFT_REF_ENDPOINT, .owner = endpoint.lane, .index = endpoint.row };
}

/* Whether @ref is in a lane and has a time. */
static inline gboolean
weft_ref_is_event (WeftRef ref)
{
  return ref.kind >= WEFT_REF_SPAN && ref.kind <= WEFT_REF_SAMPLE;
}

/* Whether the innermost span after @n_edges edges is a call that is there to communicate. */
static inline gboolean
weft_lane_is_communicating (const WeftLane *self, guint32 n_edges)
{
  const guint categories =
      1 << WEFT_CATEGORY_MPI | 1 << WEFT_CATEGORY_TRANSFER | 1 << WEFT_CATEGORY_WAITING;

  return n_edges > 0
         && (categories
                 >> weft_name_id_get_category (weft_track_get_name (&self->tracks[0], n_edges - 1))
             & 1)
                != 0;
}

/* Whether an endpoint is in the same library call as the one before it, as in MPI_Waitall. */
static inline gboolean
weft_lane_continues_call (const WeftLane *self, guint32 row)
{
  guint32 n_edges = weft_column_get (&self->endpoints.edges, row);

  return row > 0 && n_edges == weft_column_get (&self->endpoints.edges, row - 1)
         && weft_lane_is_communicating (self, n_edges);
}

WeftRange weft_lane_get_operation (const WeftLane *self, guint32 row);
WeftRange weft_lane_get_computation (const WeftLane *self, guint32 row);

WeftTime weft_trace_get_endpoint_time (WeftTrace *self, WeftEndpointRef endpoint);
WeftTime weft_trace_get_endpoint_start (WeftTrace *self, WeftEndpointRef endpoint);
WeftRange weft_trace_get_range (WeftTrace *self, WeftRef ref);
WeftNameId weft_trace_get_name (WeftTrace *self, WeftRef ref);

gboolean weft_trace_find_own_endpoints (WeftTrace *self, WeftRef ref, guint32 *first, guint32 *end);
WeftRef weft_trace_find_event_of (WeftTrace *self, WeftEndpointRef endpoint);
WeftRef weft_trace_find_neighbour (WeftTrace *self, WeftRef ref, gboolean forwards);
WeftRef weft_trace_follow_link (WeftTrace *self, WeftRef ref, gboolean forwards);

G_END_DECLS
