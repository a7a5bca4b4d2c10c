#include "config.h"

#include "analysis/findings/weft-self-times.h"

static void
add_piece (WeftKeyedRows *times, WeftNameId name, WeftLaneId lane, guint32 edge, WeftTime time)
{
  const gsize key_size = offsetof (WeftSelfTime, time);
  WeftSelfTime new = { .name = name, .lane = lane };
  guint32 row = weft_keyed_rows_find (times, &new, key_size, sizeof new);
  WeftSelfTime *own;

  if (row == WEFT_KEYED_ROWS_ABSENT)
    row = weft_keyed_rows_put (times, &new, key_size, sizeof new);

  own = &weft_vector_index (&times->rows, WeftSelfTime, row);
  own->time += time;
  if (time > own->longest)
    {
      own->longest = time;
      own->edge = edge;
    }
}

/**
 * weft_self_times_add:
 * @times: (element-type WeftSelfTime)
 * @range: in drawn time
 */
void
weft_self_times_add (WeftKeyedRows *times, WeftTrace *trace, WeftLaneId lane, WeftRange range)
{
  const WeftClock *clock = weft_trace_get_clock (trace, lane);
  const WeftLane *events = weft_trace_get_lane (trace, lane);
  const WeftTrack *track = events->tracks;
  guint32 count = events->n_tracks > 0 ? track->n_edges : 0;
  guint32 next = count > 0 ? weft_times_count_before (track->times, count,
                                                      weft_clock_to_recorded (clock, range.begin))
                           : 0;

  for (; range.begin < range.end; next++)
    {
      WeftTime end = next < count ? MIN (weft_clock_to_drawn (clock, track->times[next]), range.end)
                                  : range.end;

      if (end <= range.begin)
        continue;

      add_piece (times, next > 0 ? weft_track_get_name (track, next - 1) : 0, lane, next - 1,
                 end - range.begin);
      range.begin = end;
    }
}

/* The span of the first track that the longest piece is in. The name is not 0. */
guint32
weft_self_time_find_span (const WeftSelfTime *self, WeftTrace *trace)
{
  return weft_track_find_innermost (weft_trace_get_lane (trace, self->lane)->tracks, self->edge);
}
