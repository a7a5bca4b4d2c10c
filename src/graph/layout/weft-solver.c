/*
 * Moving one variable at a time soon gets stuck, since what is best for a variable is to stay with
 * its neighbours. So a cycle moves each to its best place, glues it to whatever holds it there,
 * and goes on with the groups, until one is left. Every move keeps the limits and lowers the cost.
 */

#include "config.h"

#include "graph/layout/weft-solver.h"

#include <stdlib.h>

#include "graph/algorithms/weft-buckets.h"

#define MAX_ROUNDS 24

typedef struct
{
  guint32 ends[2];
  int distance; /* as stated, the gap; during a cycle, how far beyond that the ends are */
  guint weight : 31;
  guint is_limit : 1;
} Arc;

/* A move after which an arc begins to pull the other way. */
typedef struct
{
  int distance;
  guint32 arc;
} Stop;

typedef struct
{
  Arc *arcs;
  guint32 n_arcs;
  guint32 n_groups;
  WeftBuckets ends; /* of each group: 2 * arc + side */
  Stop *stops;
} Level;

static void
add_arc (WeftSolver *self, Arc arc)
{
  if (arc.ends[0] != arc.ends[1])
    *weft_vector_push (&self->arcs, Arc) = arc;
}

void
weft_solver_keep_apart (WeftSolver *self, guint32 a, guint32 b, int gap, int weight)
{
  add_arc (self, (Arc){ { a, b }, gap, weight, TRUE });
}

void
weft_solver_attract (WeftSolver *self, guint32 a, guint32 b, int offset, int weight)
{
  add_arc (self, (Arc){ { a, b }, offset, weight, FALSE });
}

void
weft_solver_clear (WeftSolver *self)
{
  weft_vector_clear (&self->arcs);
}

static void
push_until_feasible (const WeftSolver *self, int *x)
{
  const Arc *arcs = self->arcs.data;
  g_autofree guint32 *waiting = g_new0 (guint32, self->n_variables);
  g_autofree guint32 *queue = g_new (guint32, self->n_variables);
  g_auto (WeftBuckets) outputs = { 0 };
  guint32 length = 0;

  weft_buckets_init_by (&outputs, self->n_variables, arcs, ends[0], self->arcs.length);
  for (gsize i = 0; i < self->arcs.length; i++)
    waiting[arcs[i].ends[1]] += arcs[i].is_limit;
  for (guint32 i = 0; i < self->n_variables; i++)
    if (waiting[i] == 0)
      queue[length++] = i;

  for (guint32 i = 0; i < length; i++)
    WEFT_FOR_BUCKET (arc, &outputs, queue[i])
      {
        guint32 next = arcs[arc].ends[1];

        if (!arcs[arc].is_limit)
          continue;
        x[next] = MAX (x[next], x[queue[i]] + arcs[arc].distance);
        if (--waiting[next] == 0)
          queue[length++] = next;
      }

  g_assert (length == self->n_variables);
}

static int
compare_stops (gconstpointer a, gconstpointer b)
{
  const Stop *p = a, *q = b;

  if (p->distance != q->distance)
    return p->distance < q->distance ? -1 : 1;
  return p->arc < q->arc ? -1 : 1;
}

/* How far the group with this end of an arc has to move for the arc to be at rest. */
static inline int
get_pull (const Level *level, guint32 end)
{
  int distance = level->arcs[end / 2].distance;

  return end % 2 == 0 ? distance : -distance;
}

/* Where @group stops when it goes in @direction, driven by a force of @surplus. */
static Stop
find_stop (const Level *level, guint32 group, int direction, gint64 surplus)
{
  Stop last = { G_MAXINT, WEFT_NONE };
  guint32 n_stops = 0;

  WEFT_FOR_BUCKET (end, &level->ends, group)
    {
      const Arc *arc = &level->arcs[end / 2];
      Stop stop = { get_pull (level, end) * direction, end / 2 };
      gboolean blocks = arc->is_limit && (end % 2 == 0) == (direction > 0);

      if (stop.distance >= last.distance)
        continue;
      if (blocks || (stop.distance > 0 && 2 * (gint64) arc->weight >= surplus))
        last = stop;
      else if (stop.distance > 0 && arc->weight > 0)
        level->stops[n_stops++] = stop;
    }

  if (n_stops < 2 || last.distance == 0)
    return last;

  qsort (level->stops, n_stops, sizeof (Stop), compare_stops);
  for (guint32 i = 0; i < n_stops && level->stops[i].distance < last.distance; i++)
    {
      surplus -= 2 * (gint64) level->arcs[level->stops[i].arc].weight;
      if (surplus <= 0)
        return level->stops[i];
    }

  return last;
}

/* Moves @group to its best place, and gives the arc that holds it there, if any. */
static guint32
settle (Level *level, guint32 group, gboolean glue_all, int *shift)
{
  gint64 force = 0, grip = 0, best = 0;
  guint32 firmest = WEFT_NONE;
  int direction;
  Stop stop;

  WEFT_FOR_BUCKET (end, &level->ends, group)
    {
      gint64 weight = level->arcs[end / 2].weight;
      int pull = get_pull (level, end);
      gint64 firmness = pull == 0 ? weight << 20 : weight;

      force += pull > 0 ? weight : pull < 0 ? -weight : 0;
      grip += pull == 0 ? weight : 0;
      if (firmness > best)
        {
          best = firmness;
          firmest = end / 2;
        }
    }

  *shift = 0;
  if (ABS (force) <= grip)
    return glue_all ? firmest : WEFT_NONE;

  direction = force > 0 ? 1 : -1;
  stop = find_stop (level, group, direction, ABS (force) - grip);
  *shift = stop.distance * direction;
  if (*shift != 0)
    WEFT_FOR_BUCKET (end, &level->ends, group)
      level->arcs[end / 2].distance += end % 2 == 0 ? -*shift : *shift;

  return stop.arc;
}

static void
index_level (Level *level)
{
  g_autofree guint32 *keys = g_new (guint32, 2 * (gsize) level->n_arcs);

  for (guint32 i = 0; i < level->n_arcs; i++)
    {
      keys[2 * i] = level->arcs[i].ends[0];
      keys[2 * i + 1] = level->arcs[i].ends[1];
    }

  weft_buckets_clear (&level->ends);
  weft_buckets_init (&level->ends, level->n_groups, keys, sizeof *keys, 2 * level->n_arcs);
}

static void
contract_level (Level *level, const guint32 *merged, guint32 n_merged)
{
  guint32 n_arcs = 0;

  for (guint32 i = 0; i < level->n_arcs; i++)
    {
      Arc arc = level->arcs[i];

      arc.ends[0] = merged[arc.ends[0]];
      arc.ends[1] = merged[arc.ends[1]];
      level->arcs[n_arcs] = arc;
      n_arcs += arc.ends[0] != arc.ends[1];
    }

  level->n_arcs = n_arcs;
  level->n_groups = n_merged;
}

/* Settles every group, and says in @merged which group of the next level each joins. */
static void
run_round (Level *level, gboolean glue_all, gboolean backwards, int *shifts, guint32 *merged)
{
  guint32 n_merged = 0;

  index_level (level);
  for (guint32 i = 0; i < level->n_groups; i++)
    {
      guint32 group = backwards ? level->n_groups - 1 - i : i;
      guint32 arc = settle (level, group, glue_all, &shifts[group]);
      guint32 partner;

      if (arc == WEFT_NONE || merged[group] != WEFT_NONE)
        continue;

      partner = level->arcs[arc].ends[level->arcs[arc].ends[0] == group];
      if (merged[partner] == WEFT_NONE)
        merged[partner] = n_merged++;
      merged[group] = merged[partner];
    }

  for (guint32 group = 0; group < level->n_groups; group++)
    if (merged[group] == WEFT_NONE)
      merged[group] = n_merged++;

  contract_level (level, merged, n_merged);
}

/* Returns: whether anything moved. The cycles differ, so that they get stuck in different ways. */
static gboolean
run_cycle (const WeftSolver *self, int *x, guint cycle)
{
  g_autofree Arc *arcs = g_memdup2 (self->arcs.data, self->arcs.length * sizeof (Arc));
  g_autofree Stop *stops = g_new (Stop, self->arcs.length);
  Level level = { arcs, self->arcs.length, self->n_variables, { 0 }, stops };
  int *shifts[MAX_ROUNDS];
  guint32 *merged[MAX_ROUNDS];
  guint32 sizes[MAX_ROUNDS];
  gboolean moved = FALSE;
  guint n_rounds = 0;

  for (guint32 i = 0; i < level.n_arcs; i++)
    arcs[i].distance = x[arcs[i].ends[1]] - x[arcs[i].ends[0]] - arcs[i].distance;

  for (gboolean stuck = FALSE; n_rounds < MAX_ROUNDS && !stuck; n_rounds++)
    {
      gboolean glue_all = n_rounds >= cycle % 3 * 2;

      sizes[n_rounds] = level.n_groups;
      shifts[n_rounds] = g_new (int, level.n_groups);
      merged[n_rounds] = weft_rows_new_none (level.n_groups);
      run_round (&level, glue_all, (cycle + n_rounds) % 2, shifts[n_rounds], merged[n_rounds]);
      stuck = level.n_arcs == 0 || (glue_all && level.n_groups == sizes[n_rounds]);
    }
  weft_buckets_clear (&level.ends);

  for (guint round = n_rounds - 1; round > 0; round--)
    for (guint32 i = 0; i < sizes[round - 1]; i++)
      shifts[round - 1][i] += shifts[round][merged[round - 1][i]];
  for (guint32 i = 0; i < self->n_variables; i++)
    {
      x[i] += shifts[0][i];
      moved |= shifts[0][i] != 0;
    }

  for (guint round = 0; round < n_rounds; round++)
    {
      g_free (shifts[round]);
      g_free (merged[round]);
    }

  return moved;
}

/**
 * weft_solver_solve:
 * @x: (inout): a first guess, which need not keep the limits
 *
 * The result is fixed only up to a shift of all variables.
 */
void
weft_solver_solve (const WeftSolver *self, int *x, guint max_cycles)
{
  guint n_idle = 0;

  if (self->arcs.length == 0)
    return;

  push_until_feasible (self, x);
  for (guint cycle = 0; cycle < max_cycles && n_idle < 2; cycle++)
    n_idle = run_cycle (self, x, cycle) ? 0 : n_idle + 1;
}
