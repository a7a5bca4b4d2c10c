#pragma once

#include "model/weft-profile.h"
#include "model/weft-table.h"
#include "search/weft-criteria.h"
#include "statistics/weft-quantity.h"

G_BEGIN_DECLS

/**
 * WeftSubject:
 * @profile: one of the trace's profiles, or %WEFT_NONE for the events of its lanes
 * @range: in drawn time, without its end unless that is the end of the trace
 * @filter: (nullable)
 * @counts_details: also lanes that show the time of another lane again, in more detail
 * @baseline: (nullable) (transfer full): an earlier run; reports then show the difference
 * @region: the name that is followed through several runs, or 0 for all calls
 * @axis: the key of their metadata that it is plotted against, or 0
 *
 * What statistics are taken of. @metric and @part count for a profile, and the rest for lanes.
 */
typedef struct _WeftSubject
{
  WeftTrace *trace;
  guint32 profile;
  guint32 metric;
  guint32 part;
  WeftRange range;
  WeftCriteria *filter;
  WeftQuantity quantity;
  gboolean counts_details;
  struct _WeftSubject *baseline;
  WeftStringId region;
  WeftStringId axis;
} WeftSubject;

gboolean weft_trace_has_statistics (WeftTrace *trace);
WeftUnit weft_trace_get_time_unit (WeftTrace *trace);

void weft_subject_init (WeftSubject *self, WeftTrace *trace);
void weft_subject_clear (WeftSubject *self);
WeftProfile *weft_subject_get_profile (const WeftSubject *self);
gboolean weft_subject_has_calls_of (const WeftSubject *self, WeftLaneId lane);
WeftRange weft_subject_get_lane_range (const WeftSubject *self, WeftLaneId lane);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftSubject, weft_subject_clear)

G_END_DECLS
