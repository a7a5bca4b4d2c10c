#include "config.h"

#include "statistics/weft-subject.h"

gboolean
weft_trace_has_statistics (WeftTrace *trace)
{
  const WeftCounts *counts = weft_trace_get_counts (trace);

  return counts->spans > 0 || counts->messages > 0 || weft_trace_has_profiles (trace);
}

/* Of what weft_trace_to_nanoseconds() gives. Order is never labelled as time. */
WeftUnit
weft_trace_get_time_unit (WeftTrace *trace)
{
  return weft_trace_get_ticks_per_second (trace) == WEFT_AXIS_ORDER ? WEFT_UNIT_PLAIN
                                                                    : WEFT_UNIT_NANOSECONDS;
}

/* The time in all the calls of @trace or, if it has none, its first profile. */
void
weft_subject_init (WeftSubject *self, WeftTrace *trace)
{
  gboolean is_profile =
      weft_trace_get_counts (trace)->spans == 0 && weft_trace_has_profiles (trace);

  *self = (WeftSubject){
    .trace = g_object_ref (trace),
    .profile = is_profile ? 0 : WEFT_NONE,
    .part = WEFT_PROFILE_ALL_PARTS,
    .range = { 0, weft_trace_get_duration (trace) },
    .quantity = WEFT_QUANTITY_DEFAULT,
  };
}

void
weft_subject_clear (WeftSubject *self)
{
  if (self->baseline != NULL)
    weft_subject_clear (self->baseline);
  g_clear_pointer (&self->baseline, g_free);
  g_clear_object (&self->trace);
  g_clear_pointer (&self->filter, weft_criteria_unref);
}

/**
 * weft_subject_get_profile:
 *
 * Returns: (transfer none) (nullable)
 */
WeftProfile *
weft_subject_get_profile (const WeftSubject *self)
{
  return weft_trace_get_attachment (self->trace, WEFT_TYPE_PROFILE, self->profile);
}

/* A detail takes the place of its lane only where that has no calls, or is filtered out. */
gboolean
weft_subject_has_calls_of (const WeftSubject *self, WeftLaneId lane)
{
  WeftLaneId whole = weft_trace_get_lane_info (self->trace, lane)->detail_of;

  return weft_criteria_accepts_lane (self->filter, lane)
         && (self->counts_details || whole == WEFT_NONE
             || !weft_criteria_accepts_lane (self->filter, whole)
             || weft_trace_get_lane (self->trace, whole)->n_tracks == 0);
}

/* In recorded time, without its end. Durations are those that were recorded: a repair of the clocks
 * only decides where the range falls in each lane. */
WeftRange
weft_subject_get_lane_range (const WeftSubject *self, WeftLaneId lane)
{
  const WeftClock *clock = weft_trace_get_clock (self->trace, lane);
  WeftRange own = weft_trace_get_lane (self->trace, lane)->range;
  WeftRange range = { weft_clock_to_recorded (clock, self->range.begin),
                      weft_clock_to_recorded (clock, self->range.end) };

  if (self->range.begin <= 0)
    range.begin = MIN (range.begin, own.begin);
  if (self->range.end >= weft_trace_get_duration (self->trace))
    range.end = MAX (range.end, own.end + 1);

  return range;
}
