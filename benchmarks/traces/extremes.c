/* Shapes that are hard on a viewer in one way each. */

#include "trace-shapes.h"

#define CALL_LENGTH 400
#define MOST_DEPTH 100000

/* In each round every rank sends to every other, and then receives from each. */
void
generate_all_to_all (Run *run)
{
  guint n_peers = MAX (run->n_ranks - 1, 1);
  guint64 n_rounds = 1 + run->n_events / (6 * (guint64) n_peers * run->n_ranks);

  for (guint rank = 0; rank < run->n_ranks; rank++)
    {
      guint64 time = 0;

      run_begin_rank (run, rank);
      for (guint64 call = 0; call < 2 * n_rounds * n_peers; call++, time += CALL_LENGTH)
        {
          gboolean sends = call / n_peers % 2 == 0;
          guint distance = sends ? 1 + call % n_peers : n_peers - call % n_peers;
          guint32 region = sends ? REGION_SEND : REGION_RECV;

          run_enter (run, time + g_rand_int_range (run->random, 10, 190), region);
          run_write (run, (Event){ sends ? EVENT_SEND : EVENT_RECEIVE, time + 200,
                                   (rank + distance) % run->n_ranks, .amount = 64 });
          run_leave (run, time + 300, region);
        }
      run_end_rank (run, time);
    }
}

/* Each rank descends very deep, joins an allreduce, and returns. */
void
generate_recursion (Run *run)
{
  guint64 depth = CLAMP (run->n_events / run->n_ranks / 2, 1, MOST_DEPTH);
  guint64 n_descents = MAX (run->n_events / run->n_ranks / (2 * depth), 1);

  g_ptr_array_add (run->regions, g_strdup ("divide"));
  g_ptr_array_add (run->regions, g_strdup ("conquer"));

  for (guint rank = 0; rank < run->n_ranks; rank++)
    {
      guint64 time = 0;

      run_begin_rank (run, rank);
      for (guint64 descent = 0; descent < n_descents; descent++)
        {
          for (guint64 level = 0; level < depth; level++)
            run_enter (run, time += CALL_LENGTH, N_COMMON_REGIONS + level % 2);
          run_allreduce (run, time + 1, time + depth * CALL_LENGTH);
          time += depth * CALL_LENGTH;
          for (guint64 level = depth; level-- > 0;)
            run_leave (run, time += CALL_LENGTH, N_COMMON_REGIONS + level % 2);
        }
      run_end_rank (run, time);
    }
}
