#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_WAIT_NONE,
  WEFT_WAIT_LATE_SENDER,
  WEFT_WAIT_LATE_RECEIVER,
  WEFT_WAIT_COLLECTIVE,
  WEFT_WAIT_THREADS, /* at their barrier, or for one to end */
  WEFT_WAIT_LOCK,
  WEFT_WAIT_DEVICE,
  WEFT_WAIT_UNEXPLAINED, /* the trace does not say for whom */
  WEFT_WAIT_END,         /* a rank that has finished, until the last one has */
  WEFT_WAIT_IDLE,        /* a thread or a device that has been given nothing to do */
  WEFT_N_WAIT_KINDS,
} WeftWaitKind;

/**
 * WeftStop:
 * @ready: when what it waited for happened; @begin if it did not wait
 * @end: when the call returned; but @ready if the rest of it was too long to be overhead
 * @n_edges: of the lane's first track, up to and including the one that enters its call
 * @cause: the lane that it waited for, or %WEFT_NONE
 * @cause_stop: the stop of that lane whose stretch ended the wait
 *
 * A place where a lane deals with others, and may have to wait. Times are drawn. From one stop's
 * @end to the next one's @begin the lane is busy: that is the *stretch* of the later stop.
 */
typedef struct
{
  WeftTime begin;
  WeftTime ready;
  WeftTime end;
  guint32 n_edges;
  WeftLaneId cause;
  guint32 cause_stop;
  WeftWaitKind kind;
} WeftStop;

/**
 * WeftLaneStops:
 * @stops: in order of time. The last is the end of the lane; a lane that runs nothing has none.
 */
typedef struct
{
  WeftStop *stops;
  guint32 count;
  WeftTime begin;
} WeftLaneStops;

/**
 * WeftWaits:
 * @totals: the time in each kind of wait
 * @unrecorded: the time in calls that exchange messages of which the trace has no record
 * @thread_time: how long all threads ran, which is what waiting is measured against
 *
 * Who waited for whom in a final trace.
 */
typedef struct
{
  WeftTrace *trace;
  guint n_lanes;
  WeftLaneStops *lanes;
  double totals[WEFT_N_WAIT_KINDS];
  double unrecorded;
  double thread_time;
  guint64 n_stops;
} WeftWaits;

WeftWaits *weft_waits_new (WeftTrace *trace);
void weft_waits_free (WeftWaits *self);

/* Whether the lane was held up in a call, and did not just have nothing to do. */
static inline gboolean
weft_wait_kind_blocks (WeftWaitKind kind)
{
  return kind != WEFT_WAIT_NONE && kind < WEFT_WAIT_END;
}

/* For ticks that are summed over lanes, and so may not fit a #WeftTime. */
static inline gint64
weft_sum_to_nanoseconds (WeftTrace *trace, double ticks)
{
  const WeftTime most = WEFT_TIME_LIMIT;

  return weft_trace_to_nanoseconds (trace, MIN (ticks, (double) most));
}

/* Whether the lane is the main thread of an MPI process. */
static inline gboolean
weft_lane_is_rank (WeftTrace *trace, WeftLaneId lane)
{
  const WeftLaneInfo *info = weft_trace_get_lane_info (trace, lane);

  return info->rank != WEFT_NONE && info->process == lane;
}

static inline WeftRange
weft_lane_stops_get_stretch (const WeftLaneStops *self, guint32 stop)
{
  return (WeftRange){ stop == 0 ? self->begin : self->stops[stop - 1].end,
                      self->stops[stop].begin };
}

static inline WeftTime
weft_lane_stops_get_busy_time (const WeftLaneStops *self, guint32 stop)
{
  WeftRange stretch = weft_lane_stops_get_stretch (self, stop);

  return stretch.end - stretch.begin;
}

guint32 weft_lane_stops_find (const WeftLaneStops *self, WeftTime time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftWaits, weft_waits_free)

G_END_DECLS
