#include "config.h"

#include "analysis/findings/weft-waiting-times.h"

static void
list_lane (WeftWaitingTimes *self, const WeftDiagnosis *diagnosis, guint32 verdict, WeftLaneId id)
{
  const WeftLaneStops *lane = &diagnosis->waits->lanes[id];
  const WeftClock *clock = weft_trace_get_clock (diagnosis->waits->trace, id);
  g_auto (WeftVector) edges = { 0 };
  g_auto (WeftVector) sums = { 0 };
  WeftTime total = 0;

  for (guint32 i = 0; i < lane->count; i++)
    {
      const WeftStop *stop = &lane->stops[i];
      WeftTime *wait;

      if (verdict == WEFT_NONE
              ? !weft_wait_kind_blocks (stop->kind)
              : weft_verdicts_find (diagnosis->verdicts, diagnosis->blame, id, i) != verdict)
        continue;

      wait = weft_vector_extend (&edges, 2, sizeof (WeftTime));
      wait[0] = weft_clock_to_recorded (clock, stop->begin);
      wait[1] = weft_clock_to_recorded (clock, stop->ready);
      *weft_vector_push (&sums, WeftTime) = total;
      total += wait[1] - wait[0];
    }
  *weft_vector_push (&sums, WeftTime) = total;

  self->lanes[id].n_edges = edges.length;
  self->lanes[id].edges = weft_arena_take (self->arena, &edges, sizeof (WeftTime));
  self->lanes[id].sums = weft_arena_take (self->arena, &sums, sizeof (WeftTime));
}

/**
 * weft_waiting_times_new:
 * @verdict: takes the waits that this one set off; %WEFT_NONE takes all that block
 *
 * Returns: (transfer full)
 */
WeftWaitingTimes *
weft_waiting_times_new (const WeftDiagnosis *diagnosis, guint32 verdict)
{
  WeftWaitingTimes *self = g_atomic_rc_box_new (WeftWaitingTimes);

  self->arena = weft_arena_new ();
  self->lanes = weft_arena_array (self->arena, WeftLaneWaiting, diagnosis->waits->n_lanes);
  for (WeftLaneId lane = 0; lane < diagnosis->waits->n_lanes; lane++)
    list_lane (self, diagnosis, verdict, lane);

  return self;
}

WeftWaitingTimes *
weft_waiting_times_ref (WeftWaitingTimes *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_times (gpointer data)
{
  weft_arena_unref (((WeftWaitingTimes *) data)->arena);
}

void
weft_waiting_times_unref (WeftWaitingTimes *self)
{
  g_atomic_rc_box_release_full (self, clear_times);
}
