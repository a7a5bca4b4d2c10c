#include "config.h"

#include "analysis/weft-steps.h"

#include "analysis/weft-stages.h"

typedef struct
{
  const WeftCauses *causes;
  WeftSteps *steps;
  guint32 **stages; /* %NULL for Lamport clocks */
} Counting;

static guint32 **
new_table (const WeftCauses *causes, WeftArena *arena)
{
  guint32 **table = weft_arena_array (arena, guint32 *, causes->n_lanes);

  for (WeftLaneId lane = 0; lane < causes->n_lanes; lane++)
    table[lane] = weft_arena_array (arena, guint32, causes->lanes[lane].count);

  return table;
}

static guint32
get_stage (const Counting *self, WeftLaneId lane, guint32 row)
{
  return self->stages != NULL ? self->stages[lane][row] : 0;
}

/* The count of the lane after @n_rows endpoints, in the stage of @endpoint. */
static guint32
get_count_after (const Counting *self, WeftEndpointRef endpoint, guint32 n_rows)
{
  if (n_rows == 0
      || get_stage (self, endpoint.lane, n_rows - 1)
             != get_stage (self, endpoint.lane, endpoint.row))
    return 0;

  return self->steps->of[endpoint.lane][n_rows - 1];
}

static WeftTime
offer (WeftEndpointRef endpoint, gboolean is_member, gpointer data)
{
  const Counting *self = data;

  return get_count_after (self, endpoint,
                          is_member ? weft_causes_get_entry (self->causes, endpoint)
                                    : endpoint.row + 1);
}

static void
visit (WeftEndpointRef endpoint, WeftTime cause, gpointer data)
{
  const Counting *self = data;
  guint32 *length = &self->steps->stage_ends[get_stage (self, endpoint.lane, endpoint.row)];
  WeftTime count = get_count_after (self, endpoint, endpoint.row);

  if (weft_causes_ticks (self->causes, endpoint))
    count = MAX (count, cause) + 1;

  self->steps->of[endpoint.lane][endpoint.row] = count;
  *length = MAX (*length, count);
}

/**
 * weft_steps_new:
 *
 * Returns: (transfer full)
 */
WeftSteps *
weft_steps_new (const WeftCauses *causes, WeftStepKind kind)
{
  g_autoptr (WeftArena) scratch = weft_arena_new ();
  WeftSteps *self = g_new0 (WeftSteps, 1);
  Counting counting = { causes, self,
                        kind == WEFT_STEPS_ALIGNED ? new_table (causes, scratch) : NULL };

  self->arena = weft_arena_new ();
  self->of = new_table (causes, self->arena);
  self->n_stages = counting.stages != NULL ? weft_find_stages (causes, counting.stages) : 1;
  self->stage_ends = g_new0 (guint32, self->n_stages);
  self->cycles = weft_sweep_run (
      &(WeftSweep){ .offer = offer, .visit = visit, .user_data = &counting, .step = 1 }, causes);

  for (guint32 stage = 0; stage < self->n_stages; stage++)
    self->count = self->stage_ends[stage] += self->count;

  for (WeftLaneId lane = 0; counting.stages != NULL && lane < causes->n_lanes; lane++)
    for (guint32 row = 0; row < causes->lanes[lane].count; row++)
      if (counting.stages[lane][row] > 0)
        self->of[lane][row] += self->stage_ends[counting.stages[lane][row] - 1];

  return self;
}

void
weft_steps_free (WeftSteps *self)
{
  weft_arena_unref (self->arena);
  g_free (self->stage_ends);
  g_free (self);
}
