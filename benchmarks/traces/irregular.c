/* A trace with nothing regular in it: ranks that differ a hundredfold in their number of events,
 * deep call stacks of many functions, random peers, sizes and tags, stalls, and counters.
 *
 * The communication of all ranks is planned first, in an order that keeps it causal. Each rank is
 * then written on its own, with random calls in the time between its planned ones. */

#include <math.h>

#include "trace-shapes.h"

#define N_FUNCTIONS 3000
#define MAX_DEPTH 48
#define MESSAGES_PER_ALLREDUCE 60 /* for each rank */
#define MESSAGES_PER_STALL 2000   /* likewise */
#define CALLS_PER_SAMPLE 8
#define CALL_OVERHEAD 200

/**
 * Call:
 * @region: the MPI function
 * @n_edges: how many enters and leaves come between the call before and this one
 */
typedef struct
{
  guint64 begin;
  guint64 end;
  guint32 region;
  guint32 n_edges;
  guint32 peer;
  guint32 tag;
  guint32 bytes;
} Call;

typedef struct
{
  guint64 time;
  double edges_per_call;
  GArray *calls;
} Rank;

/* As likely in one order of magnitude as in the next. */
static double
draw_magnitude (Run *run, double least, double greatest)
{
  return least * pow (greatest / least, g_rand_double (run->random));
}

static guint
draw_below (Run *run, guint limit)
{
  return g_rand_int_range (run->random, 0, (gint32) limit);
}

/* Adds work and then @call, which cannot end before @earliest_end. Returns its number of events. */
static guint64
plan_call (Run *run, Rank *rank, Call call, guint64 work, guint64 earliest_end)
{
  call.n_edges = (guint32) (2 * rank->edges_per_call * g_rand_double (run->random));
  call.begin = rank->time + work + 2 * call.n_edges;
  call.end = rank->time = MAX (call.begin, earliest_end) + CALL_OVERHEAD + call.bytes / 512;
  g_array_append_val (rank->calls, call);

  return call.n_edges + 3;
}

/* Taking the earliest of a few keeps the ranks roughly abreast. */
static guint
draw_early_rank (Run *run, const Rank *ranks, guint first, guint spread)
{
  guint earliest = (first + draw_below (run, spread)) % run->n_ranks;

  for (guint i = 0; i < 3; i++)
    {
      guint other = (first + draw_below (run, spread)) % run->n_ranks;

      if (ranks[other].time < ranks[earliest].time)
        earliest = other;
    }

  return earliest;
}

static guint64
plan_message (Run *run, Rank *ranks)
{
  guint others = MAX (run->n_ranks - 1, 1);
  guint from = draw_early_rank (run, ranks, 0, run->n_ranks);
  guint to = draw_early_rank (run, ranks, from + 1,
                              g_rand_boolean (run->random) ? others : MIN (others, 4));
  gboolean stalls = draw_below (run, MESSAGES_PER_STALL * run->n_ranks / 16 + 1) == 0;
  Call call = { .region = REGION_SEND,
                .peer = to,
                .tag = draw_below (run, 1000),
                .bytes = (guint32) draw_magnitude (run, 4, 4 << 20) };
  guint64 work =
      (guint64) (stalls ? draw_magnitude (run, 1e6, 1e7) : draw_magnitude (run, 5e3, 1e5));
  guint64 n_events = plan_call (run, &ranks[from], call, work, 0);
  guint64 arrival = ranks[from].time + (guint64) draw_magnitude (run, 800, 8000);

  call.region = REGION_RECV;
  call.peer = from;

  return n_events
         + plan_call (run, &ranks[to], call, (guint64) draw_magnitude (run, 2e4, 2e5), arrival);
}

static guint64
plan_allreduce (Run *run, Rank *ranks)
{
  guint64 n_events = 0;
  guint64 end = 0;

  for (guint i = 0; i < run->n_ranks; i++)
    {
      n_events += 1 + plan_call (run, &ranks[i], (Call){ .region = REGION_ALLREDUCE }, 1000, 0);
      end = MAX (end, ranks[i].time);
    }

  for (guint i = 0; i < run->n_ranks; i++)
    ranks[i].time = g_array_index (ranks[i].calls, Call, ranks[i].calls->len - 1).end =
        end + draw_below (run, 2000);

  return n_events;
}

typedef struct
{
  guint32 regions[MAX_DEPTH];
  guint depth;
  guint favoured_depth;
} Stack;

/* A function calls the same few others wherever it is called. */
static void
write_edge (Run *run, Stack *stack, guint64 time)
{
  guint32 caller = stack->depth > 0 ? stack->regions[stack->depth - 1] : REGION_MAIN;
  guint chance_to_enter = stack->depth < stack->favoured_depth ? 65 : 35;

  if (stack->depth == 0 || (stack->depth < MAX_DEPTH && draw_below (run, 100) < chance_to_enter))
    {
      stack->regions[stack->depth] =
          N_COMMON_REGIONS + (caller * 31 + draw_below (run, 6) * 577) % N_FUNCTIONS;
      run_enter (run, time, stack->regions[stack->depth++]);
    }
  else
    {
      run_leave (run, time, stack->regions[--stack->depth]);
    }
}

static void
write_work (Run *run, Stack *stack, guint64 time, const Call *next)
{
  if (draw_below (run, 10) == 0)
    stack->favoured_depth = (guint) draw_magnitude (run, 2, MAX_DEPTH);

  for (guint left = next->n_edges; left > 0; left--)
    {
      time +=
          (guint64) ((double) (next->begin - time) / (left + 1) * 2 * g_rand_double (run->random));
      write_edge (run, stack, time);
    }
}

static void
write_call (Run *run, const Call *call)
{
  gboolean sends = call->region == REGION_SEND;

  if (call->region == REGION_ALLREDUCE)
    {
      run_allreduce (run, call->begin, call->end);
      return;
    }

  run_enter (run, call->begin, call->region);
  run_write (run,
             (Event){ sends ? EVENT_SEND : EVENT_RECEIVE, sends ? call->begin + 50 : call->end - 50,
                      call->peer, call->tag, call->bytes, 0 });
  run_leave (run, call->end, call->region);
}

static void
write_rank (Run *run, guint number, const Rank *rank)
{
  Stack stack = { .favoured_depth = 4 };
  guint64 values[TRACE_N_COUNTERS] = { 0 };
  guint64 time = 0;

  run_begin_rank (run, number);
  for (guint i = 0; i < rank->calls->len; i++)
    {
      const Call *call = &g_array_index (rank->calls, Call, i);

      write_work (run, &stack, time, call);
      write_call (run, call);
      time = call->end;

      for (guint k = 0; number % 4 == 0 && i % CALLS_PER_SAMPLE == 0 && k < TRACE_N_COUNTERS; k++)
        {
          values[k] =
              (trace_counters[k].is_accumulated ? values[k] : values[k] / 50 * 49) + call->bytes;
          run_write (run, (Event){ EVENT_SAMPLE, time, k, .amount = values[k] });
        }
    }

  while (stack.depth > 0)
    run_leave (run, time += 100, stack.regions[--stack.depth]);
  run_end_rank (run, time + 100);
}

void
generate_irregular (Run *run)
{
  static const char *const modules[] = { "mesh",      "solver",   "balance",
                                         "particles", "boundary", "tree" };
  static const char *const verbs[] = { "refine", "assemble", "visit", "update", "search" };
  g_autofree Rank *ranks = g_new0 (Rank, run->n_ranks);
  guint64 n_events = 0;

  for (guint i = 0; i < N_FUNCTIONS; i++)
    g_ptr_array_add (run->regions,
                     g_strdup_printf ("%s::%s_%u", modules[i % G_N_ELEMENTS (modules)],
                                      verbs[i % G_N_ELEMENTS (verbs)], i));

  for (guint i = 0; i < run->n_ranks; i++)
    ranks[i] = (Rank){ 0, draw_magnitude (run, 1, 100), g_array_new (FALSE, FALSE, sizeof (Call)) };

  for (guint64 i = 1; n_events < run->n_events; i++)
    n_events += i % (MESSAGES_PER_ALLREDUCE * run->n_ranks) == 0 ? plan_allreduce (run, ranks)
                                                                 : plan_message (run, ranks);

  for (guint i = 0; i < run->n_ranks; i++)
    {
      write_rank (run, i, &ranks[i]);
      g_array_unref (ranks[i].calls);
    }
}
