#pragma once

#include "analysis/findings/weft-diagnosis.h"

G_BEGIN_DECLS

/**
 * WeftLaneWaiting:
 * @edges: where each wait begins and ends, in recorded time
 * @sums: the waiting before each wait, and after the last
 */
typedef struct
{
  guint32 n_edges;
  const WeftTime *edges;
  const WeftTime *sums;
} WeftLaneWaiting;

/**
 * WeftWaitingTimes:
 *
 * Some of a diagnosis's waits, in a form that gives their share of any range at once. It does not
 * change, so threads can share it.
 */
typedef struct
{
  WeftLaneWaiting *lanes;
  WeftArena *arena;
} WeftWaitingTimes;

WeftWaitingTimes *weft_waiting_times_new (const WeftDiagnosis *diagnosis, guint32 verdict);
WeftWaitingTimes *weft_waiting_times_ref (WeftWaitingTimes *self);
void weft_waiting_times_unref (WeftWaitingTimes *self);

/* The waiting before @time, which @n_edges edges come before. */
static inline WeftTime
weft_lane_waiting_sum (const WeftLaneWaiting *self, guint32 n_edges, WeftTime time)
{
  return self->sums[n_edges / 2] + (n_edges % 2 == 1 ? time - self->edges[n_edges - 1] : 0);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftWaitingTimes, weft_waiting_times_unref)

G_END_DECLS
