/* What all shapes of trace share. The same run gives the same events. */

#include "trace-shapes.h"

#define SEED 1

const TraceCounter trace_counters[TRACE_N_COUNTERS] = {
  { "heap", "bytes", FALSE },
  { "cache misses", "", TRUE },
};

void
run_begin_rank (Run *self, guint rank)
{
  /* Apart from the shape's numbers, so that a trace with bad clocks has a twin with true ones. */
  g_autoptr (GRand) random = g_rand_new_with_seed (rank);
  double share = rank == 0 ? 0 : 1;

  self->clock_offset = (guint64) (share * g_rand_double (random) * (double) self->skew);
  self->clock_gain = share * g_rand_double (random) * self->drift * 1e-6;
  self->writer->begin_rank (rank);
  run_enter (self, 0, REGION_MAIN);
}

void
run_write (Run *self, Event event)
{
  if (!self->writer->has_requests
      && (event.kind == EVENT_POST_RECEIVE || event.kind == EVENT_COMPLETE_SEND))
    return;

  event.time += self->clock_offset + (guint64) ((double) event.time * self->clock_gain);
  self->last_time = MAX (self->last_time, event.time);
  self->writer->write (&event);
}

void
run_end_rank (Run *self, guint64 time)
{
  run_leave (self, time, REGION_MAIN);
  self->writer->end_rank ();
}

void
run_allreduce (Run *self, guint64 begin, guint64 end)
{
  run_enter (self, begin, REGION_ALLREDUCE);
  run_write (self, (Event){ EVENT_BEGIN_ALLREDUCE, begin + 10, .amount = sizeof (double) });
  run_write (self, (Event){ EVENT_END_ALLREDUCE, end - 100, .amount = sizeof (double) });
  run_leave (self, end, REGION_ALLREDUCE);
}

/* Returns %FALSE, and writes nothing, if there is no such shape. */
gboolean
run_generate (Run *self, const char *shape, const char *folder)
{
  static const char *const common_regions[N_COMMON_REGIONS] = {
    "MPI_Send", "MPI_Recv", "MPI_Isend", "MPI_Irecv", "MPI_Waitall", "MPI_Allreduce", "main",
  };
  static const struct
  {
    const char *name;
    void (*generate) (Run *run);
  } shapes[] = {
    { "halo", generate_halo },
    { "irregular", generate_irregular },
    { "all-to-all", generate_all_to_all },
    { "recursion", generate_recursion },
  };
  g_autoptr (GPtrArray) regions = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  self->regions = regions;
  self->random = random;
  for (guint i = 0; i < N_COMMON_REGIONS; i++)
    g_ptr_array_add (regions, g_strdup (common_regions[i]));

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    if (g_str_equal (shape, shapes[i].name))
      {
        self->writer->open (folder, shape, self->n_ranks);
        shapes[i].generate (self);
        self->writer->close (regions, self->last_time);
        return TRUE;
      }

  return FALSE;
}
