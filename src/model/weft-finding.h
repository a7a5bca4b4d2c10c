#pragma once

#include "model/weft-builder.h"

G_BEGIN_DECLS

/**
 * WeftFinding:
 * @kind: for scripts, such as "deopt-loop"; never translated
 * @summary: a sentence or two for people
 * @cost_ns: the time that it wasted, or 0 if that is not known; findings are ranked by it
 * @range: where to look. A loader gives it in the recorded time of @lane, and everybody else
 *   deals in drawn time
 * @lane: where the cause lies, or %WEFT_NONE
 * @ref: what to select, or all zeroes
 *
 * Something that the user should look at, whether a loader or an analysis noticed it.
 */
typedef struct
{
  WeftStringId kind;
  WeftStringId summary;
  gint64 cost_ns;
  WeftRange range;
  WeftLaneId lane;
  WeftRef ref;
} WeftFinding;

void weft_builder_add_findings (WeftBuilder *self, const WeftFinding *findings, guint count);
GArray *weft_trace_dup_findings (WeftTrace *self);
void weft_findings_rank (GArray *findings);

G_END_DECLS
