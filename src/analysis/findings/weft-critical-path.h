#pragma once

#include "analysis/findings/weft-waits.h"
#include "model/weft-table.h"

G_BEGIN_DECLS

/* A time that the path spends in one lane. */
typedef struct
{
  WeftRange range;
  WeftLaneId lane;
} WeftLeg;

/**
 * WeftCriticalPath:
 * @legs: in order, each beginning when the one before it ends
 *
 * The work that the end of the run waited for: from the last event backwards, changing lanes at
 * each wait to whoever ended it. Only by shortening this can the run get shorter.
 */
typedef struct
{
  WeftLeg *legs;
  gsize count;
} WeftCriticalPath;

WeftCriticalPath *weft_critical_path_new (const WeftWaits *waits);
void weft_critical_path_free (WeftCriticalPath *self);

gsize weft_critical_path_count_before (const WeftCriticalPath *self, WeftTime time);
WeftTable *weft_critical_path_dup_profile (const WeftCriticalPath *self, WeftTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftCriticalPath, weft_critical_path_free)

G_END_DECLS
