/* Generates the MPI traces that the benchmarks read. The same arguments give the same events. */

#include <err.h>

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

int
main (int argc, char **argv)
{
  static const char *const common_regions[N_COMMON_REGIONS] = {
    "MPI_Send", "MPI_Recv", "MPI_Isend", "MPI_Irecv", "MPI_Waitall", "MPI_Allreduce", "main",
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("halo|irregular otf2|otf FOLDER");
  g_autoptr (GPtrArray) regions = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GError) error = NULL;
  Run run = { .n_events = 10000000, .n_ranks = 64, .regions = regions, .random = random };
  const GOptionEntry options[] = {
    { "events", 0, 0, G_OPTION_ARG_INT64, &run.n_events, "At least this many events", "N" },
    { "lanes", 0, 0, G_OPTION_ARG_INT, &run.n_ranks, "This many ranks", "N" },
    { "skew", 0, 0, G_OPTION_ARG_INT64, &run.skew, "Clocks are up to this far ahead", "NS" },
    { "drift", 0, 0, G_OPTION_ARG_DOUBLE, &run.drift, "Clocks run up to this much fast", "PPM" },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, options, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    errx (2, "%s", error->message);
  if (argc != 4 || !g_regex_match_simple ("^(halo|irregular)$", argv[1], 0, 0)
      || !g_regex_match_simple ("^otf2?$", argv[2], 0, 0))
    errx (2, "give a shape, a format and a folder; see --help");
  if ((gint) run.n_ranks < 1 || (gint64) run.n_events < 0 || (gint64) run.skew < 0 || run.drift < 0)
    errx (2, "there has to be a lane, and no number may be negative");

  for (guint i = 0; i < N_COMMON_REGIONS; i++)
    g_ptr_array_add (regions, g_strdup (common_regions[i]));

  run.writer = g_str_equal (argv[2], "otf2") ? &otf2_writer : &otf_writer;
  run.writer->open (argv[3], argv[1], run.n_ranks);
  (g_str_equal (argv[1], "halo") ? generate_halo : generate_irregular) (&run);
  run.writer->close (regions, run.last_time);

  return 0;
}
