#pragma once

#include "analysis/weft-causes.h"

G_BEGIN_DECLS

/**
 * WeftConeLane:
 * @n_past: how many of the lane's endpoints are in the past
 * @first_future: the first that is in the future; the count of endpoints if none is
 * @concurrent: in recorded time, from the end of the past to the start of the future
 */
typedef struct
{
  guint32 n_past;
  guint32 first_future;
  WeftRange concurrent;
} WeftConeLane;

/**
 * WeftCone:
 *
 * What happened before an event and what after it. Both are a prefix or a suffix of each lane, so
 * this is one vector clock each way, found by a walk. The event itself counts as both.
 */
typedef struct
{
  WeftRef event;
  WeftConeLane *lanes;
} WeftCone;

typedef enum
{
  WEFT_ORDER_CONCURRENT,
  WEFT_ORDER_BEFORE,
  WEFT_ORDER_AFTER,
  WEFT_ORDER_SAME,
} WeftOrder;

/* A link, or one member of a collective waiting for another. */
typedef struct
{
  WeftEndpointRef from;
  WeftEndpointRef to;
} WeftHop;

WeftCone *weft_cone_new (const WeftCauses *causes, WeftRef event);
WeftCone *weft_cone_ref (WeftCone *self);
void weft_cone_unref (WeftCone *self);

WeftRange weft_cone_get_concurrent (const WeftCone *self, WeftTrace *trace, WeftLaneId lane);
gboolean weft_cone_holds_link (const WeftCone *self, WeftTrace *trace, WeftEndpointRef endpoint);

WeftOrder weft_causes_compare (const WeftCauses *causes, WeftRef a, WeftRef b, GArray *chain);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftCone, weft_cone_unref)

G_END_DECLS
