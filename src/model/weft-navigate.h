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

/* Whether @ref is a span, an instant, an endpoint or a sample, and so has a lane and a time. */
static inline gboolean
weft_ref_is_event (WeftRef ref)
{
  return ref.kind >= WEFT_REF_SPAN && ref.kind <= WEFT_REF_SAMPLE;
}

WeftTime weft_trace_get_endpoint_time (WeftTrace *self, WeftEndpointRef endpoint);
WeftTime weft_trace_get_endpoint_start (WeftTrace *self, WeftEndpointRef endpoint);
WeftRange weft_trace_get_range (WeftTrace *self, WeftRef ref);
WeftNameId weft_trace_get_name (WeftTrace *self, WeftRef ref);

gboolean weft_trace_find_own_endpoints (WeftTrace *self, WeftRef ref, guint32 *first, guint32 *end);
WeftRef weft_trace_find_event_of (WeftTrace *self, WeftEndpointRef endpoint);
WeftRef weft_trace_find_neighbour (WeftTrace *self, WeftRef ref, gboolean forwards);
WeftRef weft_trace_follow_link (WeftTrace *self, WeftRef ref, gboolean forwards);

G_END_DECLS
