#include "config.h"

#include "util/weft-parallel.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

/* Each worker of a load holds a file or two open, which has to fit `ulimit -n 1024`. */
#define MAX_THREADS 64

typedef struct
{
  WeftParallelFunc func;
  gpointer user_data;
  guint count;
  gint next;
} Loop;

static gpointer
run_loop (gpointer data)
{
  Loop *loop = data;

  for (guint i; (i = g_atomic_int_add (&loop->next, 1)) < loop->count;)
    loop->func (i, loop->user_data);

  return NULL;
}

/* g_get_num_processors() ignores the affinity that a batch system sets, before GLib 2.80. */
guint
weft_parallel_get_n_threads (void)
{
  cpu_set_t allowed;

  if (sched_getaffinity (0, sizeof allowed, &allowed) != 0)
    return MAX_THREADS;

  return MIN (CPU_COUNT (&allowed), MAX_THREADS);
}

/**
 * weft_parallel_for:
 * @func: (scope call): called once for each index below @count, from any thread
 *
 * Runs a loop on all cores, the caller's included, and waits for it. Indexes start in order.
 */
void
weft_parallel_for (guint count, WeftParallelFunc func, gpointer user_data)
{
  Loop loop = { func, user_data, count, 0 };
  guint n_threads = MIN (count, weft_parallel_get_n_threads ());
  GThread *threads[MAX_THREADS] = { NULL };

  for (guint i = 1; i < n_threads; i++)
    threads[i] = g_thread_try_new ("weft-worker", run_loop, &loop, NULL);

  run_loop (&loop);

  for (guint i = 1; i < n_threads; i++)
    g_clear_pointer (&threads[i], g_thread_join);
}

/* Gives the calling thread, and those that it starts, less priority than the main thread has. */
void
weft_thread_step_back (int steps)
{
  setpriority (PRIO_PROCESS, gettid (), getpriority (PRIO_PROCESS, getpid ()) + steps);
}
