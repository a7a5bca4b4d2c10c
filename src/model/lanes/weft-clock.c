#include "config.h"

#include "model/lanes/weft-clock.h"

#include "model/lanes/weft-column.h"

/* Exact at the knots, and monotone between them. */
WeftTime
weft_clock_interpolate (const WeftTime *from, const WeftTime *to, guint32 n_knots, WeftTime time)
{
  guint32 next = weft_times_count_before (from, n_knots, time);
  guint32 last = next - 1;

  if (next == 0)
    return time - from[0] + to[0];
  if (next == n_knots)
    return time - from[last] + to[last];

  return to[last]
         + (WeftTime) ((__int128) (time - from[last]) * (to[next] - to[last])
                       / (from[next] - from[last]));
}
