#pragma once

#include "trace-writer.h"

/**
 * Run:
 * @regions: (element-type utf8): a shape adds its own names
 * @skew: the most nanoseconds by which a rank's clock is ahead
 * @drift: the most parts per million by which a rank's clock runs fast
 *
 * A trace that is being generated. Shapes give true times, which obey causality.
 */
typedef struct
{
  const TraceWriter *writer;
  guint64 n_events;
  guint n_ranks;
  guint64 skew;
  double drift;
  GPtrArray *regions;
  GRand *random;

  guint64 clock_offset;
  double clock_gain;
  guint64 last_time;
} Run;

void run_begin_rank (Run *self, guint rank);
void run_write (Run *self, Event event);
void run_end_rank (Run *self, guint64 time);

static inline void
run_enter (Run *self, guint64 time, guint32 region)
{
  run_write (self, (Event){ EVENT_ENTER, time, .subject = region });
}

static inline void
run_leave (Run *self, guint64 time, guint32 region)
{
  run_write (self, (Event){ EVENT_LEAVE, time, .subject = region });
}

void run_allreduce (Run *self, guint64 begin, guint64 end);

gboolean run_generate (Run *self, const char *shape, const char *folder);

void generate_all_to_all (Run *run);
void generate_recursion (Run *run);
void generate_halo (Run *run);
void generate_irregular (Run *run);
