#include "config.h"

#include "support/weft-test-program.h"

#define N_COMMUNICATORS 2

typedef struct
{
  WeftLaneBuilder *lane;
  WeftTime now; /* the true time */
  WeftTime offset;
  double speed;

  /* In the collective that is under way on each communicator. */
  WeftTime entered[N_COMMUNICATORS];
  guint32 n_before_entry[N_COMMUNICATORS];
} Rank;

typedef struct
{
  WeftEndpointRef send;
  WeftLaneId receiver;
  guint tag;
  WeftTime sent;
} Message;

typedef struct
{
  WeftScopeId scope;
  guint stride; /* the members are every stride-th rank */
  WeftOperation operation;
  gboolean is_pending;
} Communicator;

typedef struct
{
  const WeftTestProgramShape *shape;
  WeftTestProgram *program;
  WeftCatalog *catalog;
  Rank *ranks;
  GArray *in_flight;
  Communicator communicators[N_COMMUNICATORS];
} Run;

static guint
pick (guint count)
{
  return g_test_rand_int_range (0, count);
}

static WeftTime
read_clock (const Run *self, WeftLaneId rank, WeftTime true_time)
{
  WeftTime tick = MAX (self->shape->tick, 1);

  return (self->ranks[rank].offset + (WeftTime) (true_time * self->ranks[rank].speed)) / tick
         * tick;
}

/* Lets a little time pass, and at least until @earliest. */
static WeftTime
advance (Run *self, WeftLaneId rank, WeftTime earliest)
{
  self->ranks[rank].now = MAX (self->ranks[rank].now, earliest) + 1 + pick (20);

  return read_clock (self, rank, self->ranks[rank].now);
}

static void
enter (Run *self, WeftLaneId rank, const char *name)
{
  self->ranks[rank].now += pick (300);
  weft_lane_builder_enter (
      self->ranks[rank].lane, advance (self, rank, 0),
      weft_catalog_add_plain_name (self->catalog, name, weft_category_guess (name)), 0);
}

static void
leave (Run *self, WeftLaneId rank)
{
  weft_lane_builder_leave (self->ranks[rank].lane, advance (self, rank, 0), 0, 0);
}

static GArray *
add_endpoint (Run *self, WeftLaneId rank)
{
  GArray *causes = g_array_new (FALSE, FALSE, sizeof (WeftEndpointRef));

  g_ptr_array_add (self->program->causes[rank], causes);

  return causes;
}

static void
send_message (Run *self)
{
  WeftLaneId sender = pick (self->shape->n_ranks);
  Message message = {
    { sender, self->program->causes[sender]->len }, pick (self->shape->n_ranks), pick (3), 0
  };

  enter (self, sender, "MPI_Send");
  weft_lane_builder_send (self->ranks[sender].lane,
                          &(WeftLinkEnd){ .time = advance (self, sender, 0),
                                          .scope = self->communicators[0].scope,
                                          .peer = message.receiver,
                                          .tag = message.tag,
                                          .bytes = 8 << message.tag });
  message.sent = self->ranks[sender].now;
  add_endpoint (self, sender);
  leave (self, sender);
  g_array_append_val (self->in_flight, message);
}

/* Messages overtake each other, unless they have the same ends and tag. */
static void
receive_message (Run *self)
{
  const Message *all = (const Message *) self->in_flight->data;
  Message wanted = all[pick (self->in_flight->len)];
  guint i = 0;

  while (all[i].send.lane != wanted.send.lane || all[i].receiver != wanted.receiver
         || all[i].tag != wanted.tag)
    i++;

  enter (self, wanted.receiver, "MPI_Recv");
  weft_lane_builder_receive (self->ranks[wanted.receiver].lane,
                             &(WeftLinkEnd){ .time = advance (self, wanted.receiver, all[i].sent),
                                             .scope = self->communicators[0].scope,
                                             .peer = wanted.send.lane,
                                             .tag = wanted.tag,
                                             .bytes = 8 << wanted.tag });
  g_array_append_val (add_endpoint (self, wanted.receiver), all[i].send);
  leave (self, wanted.receiver);
  g_array_remove_index (self->in_flight, i);
}

static gboolean
waits_for (const WeftOperation *operation, WeftLaneId member, WeftLaneId other)
{
  switch (operation->pattern)
    {
    case WEFT_PATTERN_ALL_TO_ALL:
      return other != member;
    case WEFT_PATTERN_ONE_TO_ALL:
      return other != member && other == operation->root;
    case WEFT_PATTERN_ALL_TO_ONE:
      return other != member && member == operation->root;
    case WEFT_PATTERN_SCAN:
      return other < member;
    default:
      return FALSE;
    }
}

static void
begin_collective (Run *self, guint id, gboolean is_blocking)
{
  Communicator *communicator = &self->communicators[id];
  WeftPattern pattern = pick (WEFT_PATTERN_LOCAL + 1);
  gboolean is_rooted = pattern == WEFT_PATTERN_ONE_TO_ALL || pattern == WEFT_PATTERN_ALL_TO_ONE;

  communicator->operation =
      (WeftOperation){ weft_catalog_add_string (self->catalog, "Collective"), pattern,
                       is_rooted ? pick (self->shape->n_ranks) / communicator->stride
                                       * communicator->stride
                                 : WEFT_NONE };
  communicator->is_pending = TRUE;

  for (WeftLaneId rank = 0; rank < self->shape->n_ranks; rank += communicator->stride)
    {
      enter (self, rank, is_blocking ? "MPI_Collective" : "MPI_Icollective");
      self->ranks[rank].entered[id] = self->ranks[rank].now;
      self->ranks[rank].n_before_entry[id] = self->program->causes[rank]->len;
      if (is_blocking)
        continue;

      weft_lane_builder_post_request (self->ranks[rank].lane,
                                      read_clock (self, rank, self->ranks[rank].now), id, 0, 0);
      leave (self, rank);
    }
}

static void
end_collective (Run *self, guint id, gboolean is_blocking)
{
  Communicator *communicator = &self->communicators[id];
  const WeftOperation *operation = &communicator->operation;
  guint n_ranks = self->shape->n_ranks;

  for (WeftLaneId rank = 0; rank < n_ranks; rank += communicator->stride)
    add_endpoint (self, rank);

  for (WeftLaneId rank = 0; rank < n_ranks; rank += communicator->stride)
    {
      GPtrArray *own = self->program->causes[rank];
      WeftTime earliest = 0;

      for (WeftLaneId other = 0; other < n_ranks; other += communicator->stride)
        {
          guint32 n_before = self->ranks[other].n_before_entry[id];
          guint32 n_causing = n_before
                              + (operation->pattern != WEFT_PATTERN_ALL_TO_ALL
                                 && n_before + 1 == self->program->causes[other]->len);

          if (!waits_for (operation, rank, other))
            continue;

          earliest = MAX (earliest, self->ranks[other].entered[id]);
          if (n_causing > 0)
            g_array_append_vals (own->pdata[own->len - 1],
                                 &(WeftEndpointRef){ other, n_causing - 1 }, 1);
        }

      if (!is_blocking)
        enter (self, rank, "MPI_Wait");
      weft_lane_builder_add_member (
          self->ranks[rank].lane,
          &(WeftMember){
              .range = { read_clock (self, rank, self->ranks[rank].entered[id]),
                         advance (self, rank, earliest) },
              .scope = communicator->scope,
              .operation = weft_catalog_add_operation (self->catalog, operation),
              .rank = rank / communicator->stride,
              .request = id,
              .has_request = !is_blocking,
          });
      leave (self, rank);
    }

  communicator->is_pending = FALSE;
}

static void
do_something (Run *self)
{
  guint choice = pick (12);
  guint id = pick (N_COMMUNICATORS);

  if (choice < 5 && self->in_flight->len > 0)
    receive_message (self);
  else if (choice < 10)
    send_message (self);
  else if (self->communicators[id].is_pending)
    end_collective (self, id, FALSE);
  else
    {
      begin_collective (self, id, choice == 10);
      if (choice == 10)
        end_collective (self, id, TRUE);
    }
}

WeftTestProgram *
weft_test_program_new (const WeftTestProgramShape *shape)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("random");
  g_autoptr (GArray) in_flight = g_array_new (FALSE, FALSE, sizeof (Message));
  g_autofree Rank *ranks = g_new0 (Rank, shape->n_ranks);
  WeftTestProgram *program = g_new0 (WeftTestProgram, 1);
  Run self = { .shape = shape,
               .program = program,
               .catalog = weft_builder_get_catalog (builder),
               .ranks = ranks,
               .in_flight = in_flight };

  program->n_ranks = shape->n_ranks;
  program->causes = g_new (GPtrArray *, shape->n_ranks);
  for (guint id = 0; id < N_COMMUNICATORS; id++)
    self.communicators[id] =
        (Communicator){ .scope = weft_catalog_add_scope (self.catalog, &(WeftScope){ .key = id }),
                        .stride = id + 1 };

  for (WeftLaneId rank = 0; rank < shape->n_ranks; rank++)
    {
      WeftLaneInfo info = WEFT_LANE_INFO_INIT;

      info.rank = rank;
      program->causes[rank] = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
      ranks[rank] =
          (Rank){ .lane = weft_builder_open_lane (builder, weft_builder_add_lane (builder, &info)),
                  .offset = pick (shape->skew + 1),
                  .speed = 1 + shape->drift * g_test_rand_double () };
      enter (&self, rank, "main");
    }

  for (guint i = 0; i < shape->n_operations; i++)
    do_something (&self);
  for (guint id = 0; id < N_COMMUNICATORS; id++)
    if (self.communicators[id].is_pending)
      end_collective (&self, id, FALSE);
  for (WeftLaneId rank = 0; rank < shape->n_ranks; rank++)
    leave (&self, rank);

  program->trace = weft_builder_finish (builder, NULL);

  return program;
}

void
weft_test_program_free (WeftTestProgram *self)
{
  for (guint rank = 0; rank < self->n_ranks; rank++)
    g_ptr_array_unref (self->causes[rank]);
  g_free (self->causes);
  g_object_unref (self->trace);
  g_free (self);
}
