#pragma once

/* Writes a generated MPI trace, one rank after the other, in one of the formats. */

#include <glib.h>

#define TRACE_N_COUNTERS 2

/* The first regions of every trace. Those of the program follow. */
enum
{
  REGION_SEND,
  REGION_RECV,
  REGION_ISEND,
  REGION_IRECV,
  REGION_WAITALL,
  REGION_ALLREDUCE,
  REGION_MAIN,
  N_COMMON_REGIONS,
};

typedef enum
{
  EVENT_ENTER,
  EVENT_LEAVE,
  EVENT_SEND,
  EVENT_RECEIVE,
  EVENT_POST_RECEIVE,
  EVENT_COMPLETE_SEND,
  EVENT_BEGIN_ALLREDUCE,
  EVENT_END_ALLREDUCE,
  EVENT_SAMPLE,
} EventKind;

/**
 * Event:
 * @time: in nanoseconds
 * @subject: a region, a peer or a counter
 * @amount: bytes, or a counter's value
 * @request: 0 for a blocking call
 */
typedef struct
{
  EventKind kind;
  guint64 time;
  guint32 subject;
  guint32 tag;
  guint64 amount;
  guint64 request;
} Event;

typedef struct
{
  const char *name;
  const char *unit;
  gboolean is_accumulated;
} TraceCounter;

extern const TraceCounter trace_counters[TRACE_N_COUNTERS];

/**
 * TraceWriter:
 * @has_requests: whether the format has records for posting and completing
 * @close: writes the definitions; @regions are their names
 *
 * A generator has nothing better to do with a failure than to end, and these do.
 */
typedef struct
{
  gboolean has_requests;
  void (*open) (const char *folder, const char *name, guint n_ranks);
  void (*begin_rank) (guint rank);
  void (*write) (const Event *event);
  void (*end_rank) (void);
  void (*close) (GPtrArray *regions, guint64 last_time);
} TraceWriter;

extern const TraceWriter otf_writer;
extern const TraceWriter otf2_writer;
