/* A stencil code on a periodic grid. In each step a rank computes, swaps its edges with its four
 * neighbours by nonblocking calls, and joins an allreduce. */

#include "trace-shapes.h"

#define N_NEIGHBOURS 4
#define EDGE_BYTES 1024
#define STEP_LENGTH 100000
#define FIRST_STEP 1000

/* For each rank and step, with and without the records of requests. */
#define RECORDS_PER_STEP(has_requests) ((has_requests) ? 46 : 38)

enum
{
  REGION_STEP = N_COMMON_REGIONS,
  REGION_COMPUTE,
  REGION_KERNEL,
  REGION_HALO,
};

/* East, west, south, north: direction ^ 1 is the opposite one. */
static void
find_neighbours (guint rank, guint n_ranks, guint32 *neighbours)
{
  guint width = 1;
  guint row;

  for (guint candidate = 2; candidate * candidate <= n_ranks; candidate++)
    if (n_ranks % candidate == 0)
      width = candidate;

  row = rank - rank % width;
  neighbours[0] = row + (rank + 1) % width;
  neighbours[1] = row + (rank + width - 1) % width;
  neighbours[2] = (rank + width) % n_ranks;
  neighbours[3] = (rank + n_ranks - width) % n_ranks;
}

/* Returns when it ends. */
static guint64
swap_edges (Run *run,
            guint64 time,
            guint64 arrival,
            const guint32 *neighbours,
            guint64 first_request)
{
  guint64 first_send = first_request + N_NEIGHBOURS;

  for (guint i = 0; i < N_NEIGHBOURS; i++, time += 300)
    {
      run_enter (run, time, REGION_IRECV);
      run_write (run, (Event){ EVENT_POST_RECEIVE, time + 50, .request = first_request + i });
      run_leave (run, time + 200, REGION_IRECV);
    }

  for (guint i = 0; i < N_NEIGHBOURS; i++, time += 500)
    {
      run_enter (run, time, REGION_ISEND);
      run_write (run,
                 (Event){ EVENT_SEND, time + 50, neighbours[i], i, EDGE_BYTES, first_send + i });
      run_leave (run, time + 400, REGION_ISEND);
    }

  run_enter (run, time, REGION_WAITALL);
  for (guint i = 0; i < N_NEIGHBOURS; i++, arrival += 100)
    {
      run_write (run, (Event){ EVENT_RECEIVE, arrival, neighbours[i], i ^ 1, EDGE_BYTES,
                               first_request + i });
      run_write (run, (Event){ EVENT_COMPLETE_SEND, arrival + 10, .request = first_send + i });
    }
  run_leave (run, arrival, REGION_WAITALL);

  return arrival;
}

/* Every send is made before 65 µs into the step, and every receive ends after 70 µs. */
static void
write_step (Run *run, guint64 step, const guint32 *neighbours)
{
  guint64 start = FIRST_STEP + step * STEP_LENGTH;
  guint64 time = start + g_rand_int_range (run->random, 30200, 60200);
  guint64 arrival = start + g_rand_int_range (run->random, 70100, 75100);

  run_enter (run, start, REGION_STEP);
  run_enter (run, start + 100, REGION_COMPUTE);
  run_enter (run, start + 200, REGION_KERNEL);
  run_leave (run, time, REGION_KERNEL);
  run_leave (run, time + 100, REGION_COMPUTE);

  run_enter (run, time + 200, REGION_HALO);
  time = swap_edges (run, time + 300, arrival, neighbours, 1 + step * 2 * N_NEIGHBOURS);
  run_leave (run, time + 100, REGION_HALO);

  run_allreduce (run, time + 200, start + 95100);
  run_leave (run, start + 95200, REGION_STEP);
}

void
generate_halo (Run *run)
{
  static const char *const names[] = { "step", "compute", "kernel", "halo" };
  guint64 records_per_step = (guint64) run->n_ranks * RECORDS_PER_STEP (run->writer->has_requests);
  guint64 n_steps = (run->n_events + records_per_step - 1) / records_per_step;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_ptr_array_add (run->regions, g_strdup (names[i]));

  for (guint rank = 0; rank < run->n_ranks; rank++)
    {
      guint32 neighbours[N_NEIGHBOURS];

      find_neighbours (rank, run->n_ranks, neighbours);
      run_begin_rank (run, rank);
      for (guint64 step = 0; step < n_steps; step++)
        write_step (run, step, neighbours);
      run_end_rank (run, FIRST_STEP + n_steps * STEP_LENGTH);
    }
}
