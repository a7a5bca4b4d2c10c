#pragma once

#include "statistics/weft-call-stats.h"

G_BEGIN_DECLS

/* Adds up @counter, which is one side of the subject's quantity, in the subject's calls. Their
 * paths become nodes of @profile, and @stats gets its tallies, shares and durations. */
void weft_walk_calls (const WeftSubject *subject,
                      WeftCounterId counter,
                      WeftProfile *profile,
                      WeftCallStats *stats,
                      GCancellable *cancellable);

G_END_DECLS
