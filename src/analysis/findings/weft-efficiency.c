#include "config.h"

#include "analysis/findings/weft-efficiency.h"

#include "analysis/findings/weft-self-times.h"
#include "analysis/findings/weft-waits.h"

#define PARALLEL_OVERHEAD                                                                          \
  (1 << WEFT_CATEGORY_MPI | 1 << WEFT_CATEGORY_TRANSFER | 1 << WEFT_CATEGORY_WAITING)
#define NOT_USEFUL (PARALLEL_OVERHEAD | 1 << WEFT_CATEGORY_MEASUREMENT)

static gboolean
is_thread (WeftTrace *trace, WeftLaneId lane)
{
  return weft_trace_get_lane_info (trace, lane)->kind == WEFT_LANE_THREAD
         && weft_trace_get_lane (trace, lane)->n_tracks > 0;
}

/* Whether the trace has a clock, and lanes that could wait for each other. */
gboolean
weft_trace_is_parallel (WeftTrace *trace)
{
  return weft_trace_is_final (trace) && weft_trace_get_ticks_per_second (trace) != WEFT_AXIS_ORDER
         && weft_trace_get_n_lanes (trace) > 1
         && (weft_trace_has_communication (trace)
             || (weft_trace_get_categories (trace)
                 & (PARALLEL_OVERHEAD | 1 << WEFT_CATEGORY_OPENMP))
                    != 0);
}

/* Between its spans a rank runs code that was not traced, while any other thread is idle. */
static WeftTime
sum_useful_time (WeftTrace *trace, WeftLaneId id, WeftTime drawn)
{
  const WeftLane *lane = weft_trace_get_lane (trace, id);
  WeftTime time = CLAMP (weft_clock_to_recorded (weft_trace_get_clock (trace, id), drawn),
                         lane->range.begin, lane->range.end);
  WeftTime in_spans = 0, lost = 0;
  WeftShares shares;

  weft_track_sum_before (lane->tracks, time, &shares);
  WEFT_FOREACH_CATEGORY (category, lane->tracks->categories)
    {
      in_spans += shares.of[category];
      lost += (NOT_USEFUL >> category & 1) != 0 ? shares.of[category] : 0;
    }

  return (weft_lane_is_rank (trace, id) ? time - lane->range.begin : in_spans) - lost;
}

/**
 * weft_measure_efficiencies:
 * @bounds: (array): @n_ranges + 1 drawn times, in order
 * @figures: (out caller-allocates) (array length=n_ranges): where nothing useful was done, the load
 *   counts as balanced
 */
void
weft_measure_efficiencies (WeftTrace *trace,
                           const WeftTime *bounds,
                           guint n_ranges,
                           WeftEfficiency *figures)
{
  g_autofree double *totals = g_new0 (double, n_ranges);
  g_autofree WeftTime *greatest = g_new0 (WeftTime, n_ranges);
  guint n_threads = 0;

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    {
      WeftTime before;

      if (!is_thread (trace, lane))
        continue;

      n_threads++;
      before = sum_useful_time (trace, lane, bounds[0]);
      for (guint i = 0; i < n_ranges; i++)
        {
          WeftTime useful = sum_useful_time (trace, lane, bounds[i + 1]) - before;

          totals[i] += useful;
          greatest[i] = MAX (greatest[i], useful);
          before += useful;
        }
    }

  for (guint i = 0; i < n_ranges; i++)
    {
      double balance = greatest[i] > 0 ? totals[i] / n_threads / greatest[i] : 1;
      double communication = MIN ((double) greatest[i] / MAX (bounds[i + 1] - bounds[i], 1), 1);

      figures[i] = (WeftEfficiency){ balance, communication, balance * communication };
    }
}

/* Of the part of @range that is in the run. */
WeftEfficiency
weft_measure_efficiency (WeftTrace *trace, WeftRange range)
{
  WeftTime end = CLAMP (range.end, 0, weft_trace_get_duration (trace));
  WeftEfficiency figures;

  weft_measure_efficiencies (trace, (WeftTime[]){ CLAMP (range.begin, 0, end), end }, 1, &figures);

  return figures;
}

/**
 * weft_find_main_overhead:
 * @ticks: (out): its self time, summed over the threads
 *
 * Returns: the name that takes the most time that is not useful, or 0
 */
WeftNameId
weft_find_main_overhead (WeftTrace *trace, double *ticks)
{
  g_autofree double *sums =
      g_new0 (double, weft_catalog_get_n_names (weft_trace_get_catalog (trace)));
  WeftNameId most = 0;

  *ticks = 0;
  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    {
      g_auto (WeftKeyedRows) times = { 0 };

      if (is_thread (trace, lane))
        weft_self_times_add (&times, trace, lane,
                             (WeftRange){ 0, weft_trace_get_duration (trace) });

      for (gsize i = 0; i < times.rows.length; i++)
        {
          const WeftSelfTime *own = &weft_vector_index (&times.rows, WeftSelfTime, i);
          double sum = sums[weft_name_id_get_index (own->name)] += (double) own->time;

          if ((NOT_USEFUL >> weft_name_id_get_category (own->name) & 1) != 0 && sum > *ticks)
            {
              most = own->name;
              *ticks = sum;
            }
        }
    }

  return most;
}
