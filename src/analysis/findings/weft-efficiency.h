#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

/**
 * WeftEfficiency:
 * @load_balance: the threads' mean useful time over the greatest
 * @communication: the greatest useful time over the length of the range
 * @parallel: their product
 *
 * Useful time is what a thread spends outside of MPI, transfers, waiting and the tracer.
 */
typedef struct
{
  double load_balance;
  double communication;
  double parallel;
} WeftEfficiency;

gboolean weft_trace_is_parallel (WeftTrace *trace);
WeftNameId weft_find_main_overhead (WeftTrace *trace, double *ticks);
WeftEfficiency weft_measure_efficiency (WeftTrace *trace, WeftRange range);
void weft_measure_efficiencies (WeftTrace *trace,
                                const WeftTime *bounds,
                                guint n_ranges,
                                WeftEfficiency *figures);

G_END_DECLS
