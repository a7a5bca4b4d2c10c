#pragma once

#include "model/weft-trace.h"
#include "util/weft-keyed-rows.h"

G_BEGIN_DECLS

/**
 * WeftSelfTime:
 * @name: 0 for the time outside of any span
 * @longest: the longest piece of @time
 * @edge: where that piece begins
 *
 * How long a name was the innermost in a lane.
 */
typedef struct
{
  WeftNameId name;
  WeftLaneId lane;
  WeftTime time;
  WeftTime longest;
  guint32 edge;
} WeftSelfTime;

void weft_self_times_add (WeftKeyedRows *times, WeftTrace *trace, WeftLaneId lane, WeftRange range);
guint32 weft_self_time_find_span (const WeftSelfTime *self, WeftTrace *trace);

G_END_DECLS
