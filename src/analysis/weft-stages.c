/* Finds the phases of communication, after Isaacs and others' work on Ravel.
 *
 * The two ends of a link belong together, and so do the members of a collective and the endpoints
 * of one call. Where such groups follow each other in a circle, as in a halo exchange, they are one
 * phase: a strongly connected component. Each phase is put as early as those before it allow, in a
 * *leap*. Leaps are then joined into *stages* until every process takes part. */

#include "config.h"

#include "analysis/weft-stages.h"

#include "model/weft-navigate.h"

#define N_EDGES 3
#define UNSEEN 0

typedef struct
{
  WeftEndpointRef endpoint;
  guint32 next_edge;
  guint32 number;
} Frame;

/* Pearce's variant of Tarjan's search, which needs one number an endpoint: first the lowest that it
 * reaches, and then its component, counted down from the top. */
typedef struct
{
  const WeftCauses *causes;
  guint32 *const *numbers;
  guint32 **next_members; /* by lane and row: the position of the member after this one */
  guint32 next_number;
  guint32 next_component;
  WeftVector frames;
  WeftVector pending;
  WeftVector finished; /* endpoints, the components in reverse order of causes */
} Search;

static guint32 *
get_number (const Search *self, WeftEndpointRef endpoint)
{
  return &self->numbers[endpoint.lane][endpoint.row];
}

static WeftEndpointRef
follow_edge (const Search *self, WeftEndpointRef from, guint32 edge)
{
  const WeftCausalLane *lane = &self->causes->lanes[from.lane];
  const WeftEndpointRef none = { WEFT_NONE, 0 };

  if (edge == 0)
    {
      if (lane->partners[from.row].lane != WEFT_PARTNER_COLLECTIVE)
        return weft_causal_lane_get_link (lane, from.row);
      return weft_trace_get_collective (self->causes->trace, lane->partners[from.row].row)
          .members[self->next_members[from.lane][from.row]];
    }
  if (edge == 1)
    return weft_lane_continues_call (weft_trace_get_lane (self->causes->trace, from.lane), from.row)
               ? (WeftEndpointRef){ from.lane, from.row - 1 }
               : none;

  return from.row + 1 < lane->count ? (WeftEndpointRef){ from.lane, from.row + 1 } : none;
}

static void
begin_visit (Search *self, WeftEndpointRef endpoint)
{
  *get_number (self, endpoint) = self->next_number;
  *weft_vector_push (&self->frames, Frame) = (Frame){ endpoint, 0, self->next_number++ };
}

static void
end_visit (Search *self, const Frame *frame)
{
  *weft_vector_push (&self->pending, WeftEndpointRef) = frame->endpoint;
  if (*get_number (self, frame->endpoint) < frame->number)
    return;

  while (self->pending.length > 0
         && *get_number (self, weft_vector_last (&self->pending, WeftEndpointRef)) >= frame->number)
    {
      WeftEndpointRef member =
          weft_vector_index (&self->pending, WeftEndpointRef, --self->pending.length);

      *get_number (self, member) = self->next_component;
      *weft_vector_push (&self->finished, WeftEndpointRef) = member;
    }
  self->next_component--;
}

static void
search_from (Search *self, WeftEndpointRef start)
{
  begin_visit (self, start);

  while (self->frames.length > 0)
    {
      Frame *frame = &weft_vector_last (&self->frames, Frame);
      guint32 *own = get_number (self, frame->endpoint);
      WeftEndpointRef next;

      if (frame->next_edge == N_EDGES)
        {
          end_visit (self, frame);
          if (--self->frames.length > 0)
            {
              guint32 *parent = get_number (self, frame[-1].endpoint);

              *parent = MIN (*parent, *own);
            }
        }
      else if ((next = follow_edge (self, frame->endpoint, frame->next_edge++)).lane != WEFT_NONE)
        {
          if (*get_number (self, next) == UNSEEN)
            begin_visit (self, next);
          else
            *own = MIN (*own, *get_number (self, next));
        }
    }
}

/* The members of a collective are tied in a ring, at a cost linear in their number. */
static void
tie_members (Search *self, WeftArena *arena)
{
  WeftTrace *trace = self->causes->trace;

  self->next_members = weft_arena_array (arena, guint32 *, self->causes->n_lanes);
  for (WeftLaneId lane = 0; lane < self->causes->n_lanes; lane++)
    self->next_members[lane] = weft_arena_array (arena, guint32, self->causes->lanes[lane].count);

  for (guint32 id = 0; id < weft_trace_get_n_collectives (trace); id++)
    {
      WeftCollective collective = weft_trace_get_collective (trace, id);

      for (guint32 i = 0; i < collective.n_members; i++)
        self->next_members[collective.members[i].lane][collective.members[i].row] =
            (i + 1) % collective.n_members;
    }
}

/* Replaces each endpoint's component by its leap, and returns how many leaps there are. */
static guint32
assign_leaps (Search *self)
{
  const WeftEndpointRef *finished = self->finished.data;
  guint32 n_leaps = 0;

  for (gsize end = self->finished.length, first = end; end > 0; end = first)
    {
      guint32 component = *get_number (self, finished[end - 1]);
      guint32 leap = 0;

      for (; first > 0 && *get_number (self, finished[first - 1]) == component; first--)
        {
          const guint32 *own = get_number (self, finished[first - 1]);

          if (finished[first - 1].row > 0 && own[-1] != component)
            leap = MAX (leap, own[-1] + 1);
        }

      for (gsize i = first; i < end; i++)
        *get_number (self, finished[i]) = leap;
      n_leaps = MAX (n_leaps, leap + 1);
    }

  return n_leaps;
}

typedef struct
{
  guint32 reach; /* the last leap that some process first takes part in, counting from this one */
  gboolean has_collective;
} Leap;

/* A collective stands apart from the messages before and after it. A process that has finished no
 * longer holds a stage open. */
static guint32
join_leaps (const WeftCauses *causes, guint32 *const *stages, guint32 n_leaps)
{
  g_autofree Leap *leaps = g_new0 (Leap, n_leaps + 1);
  g_autofree guint32 *stage_of = g_new (guint32, n_leaps);
  guint32 n_stages = 0;
  guint32 reach = 0;

  for (WeftLaneId id = 0; id < causes->n_lanes; id++)
    {
      const WeftCausalLane *lane = &causes->lanes[id];
      gboolean leads_process = weft_trace_get_lane_info (causes->trace, id)->process == id;

      for (guint32 row = 0; row < lane->count; row++)
        {
          Leap *after_previous = &leaps[row == 0 ? 0 : stages[id][row - 1] + 1];

          if (leads_process)
            after_previous->reach = MAX (after_previous->reach, stages[id][row]);
          leaps[stages[id][row]].has_collective |=
              lane->partners[row].lane == WEFT_PARTNER_COLLECTIVE;
        }
    }

  for (guint32 leap = 0, last = 0; leap < n_leaps; leap++)
    {
      reach = MAX (reach, MAX (leap, leaps[leap].reach));
      if (leap == 0 || leap > last || leaps[leap].has_collective || leaps[leap - 1].has_collective)
        {
          n_stages++;
          last = reach;
        }
      stage_of[leap] = n_stages - 1;
    }

  for (WeftLaneId id = 0; id < causes->n_lanes; id++)
    for (guint32 row = 0; row < causes->lanes[id].count; row++)
      stages[id][row] = stage_of[stages[id][row]];

  return n_stages;
}

/**
 * weft_find_stages:
 * @stages: (out caller-allocates): by lane and row. An endpoint is in the stage of the other end of
 *   its link and of the rest of its collective, and in no earlier one than the endpoint before it.
 *
 * Returns: the number of stages
 */
guint32
weft_find_stages (const WeftCauses *causes, guint32 *const *stages)
{
  g_autoptr (WeftArena) arena = weft_arena_new ();
  Search self = {
    .causes = causes, .numbers = stages, .next_number = 1, .next_component = G_MAXUINT32
  };
  guint32 n_leaps;

  tie_members (&self, arena);
  for (WeftLaneId lane = 0; lane < causes->n_lanes; lane++)
    memset (stages[lane], UNSEEN, causes->lanes[lane].count * sizeof (guint32));

  /* From the end, since what a search finds finished keeps its stack short. */
  for (WeftLaneId lane = 0; lane < causes->n_lanes; lane++)
    for (guint32 row = causes->lanes[lane].count; row > 0; row--)
      if (stages[lane][row - 1] == UNSEEN)
        search_from (&self, (WeftEndpointRef){ lane, row - 1 });

  n_leaps = assign_leaps (&self);
  weft_vector_clear (&self.frames);
  weft_vector_clear (&self.pending);
  weft_vector_clear (&self.finished);

  return join_leaps (causes, stages, n_leaps);
}
