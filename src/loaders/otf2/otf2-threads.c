/* Threads, teams, tasks and locks: the causal edges within a process. */

#include "config.h"

#include "loaders/otf2/otf2-record.h"
#include "util/weft-hash.h"

typedef void (*AddEnd) (WeftLaneBuilder *lane, const WeftLinkEnd *end);

/* A fork does not say which team it starts. The master's next TeamBegin does. */
typedef struct
{
  WeftTime time;
  WeftEventProperties properties;
  Otf2CommView *team;
} Fork;

typedef struct
{
  WeftScopeId scope;
  guint depth;
} Lock;

static WeftCategory
get_category (OTF2_Paradigm paradigm)
{
  return paradigm == OTF2_PARADIGM_OPENMP ? WEFT_CATEGORY_OPENMP : WEFT_CATEGORY_THREADS;
}

static void
add_link_end (const Otf2Record *record,
              AddEnd add,
              WeftScopeId scope,
              guint64 id,
              const Otf2Field *fields)
{
  add (record->reading->lane, &(WeftLinkEnd){
                                  .time = record->time,
                                  .scope = scope,
                                  .peer = WEFT_PEER_ANY,
                                  .tag = id,
                                  .properties = otf2_record_add_properties (record, fields),
                              });
}

static void
link_thread (const Otf2Record *record,
             AddEnd add,
             WeftLinkKind kind,
             OTF2_CommRef contingent,
             guint64 number)
{
  Otf2Reading *self = record->reading;
  Otf2CommView *view = otf2_reading_get_comm (self, contingent);

  /* EZTrace records no creation, and nobody waits for a detached thread. */
  if (view->comm == NULL || number == OTF2_UNDEFINED_UINT64)
    INSTANT (THREADS, REFERENCE ("contingent", COMM, contingent),
             NUMBER ("sequence count", number));
  else
    add_link_end (record, add, otf2_reading_get_scope (self, view, kind), number, FIELDS ());
}

static void
add_team_member (Otf2Reading *self,
                 Otf2CommView *team,
                 WeftLinkKind kind,
                 WeftTime time,
                 WeftEventProperties properties)
{
  const Otf2Location *master =
      team->is_self ? self->location : otf2_archive_find_member (self->archive, team->peers, 0);
  WeftOperation operation = {
    .name = weft_catalog_cache_get_string (&self->cache, kind == WEFT_LINK_FORK ? "Fork" : "Join"),
    .pattern = kind == WEFT_LINK_FORK ? WEFT_PATTERN_ONE_TO_ALL : WEFT_PATTERN_ALL_TO_ONE,
    .root = master != NULL ? master->lane : WEFT_NONE,
  };

  weft_lane_builder_add_member (
      self->lane, &(WeftMember){
                      .range = { time, time },
                      .scope = otf2_reading_get_scope (self, team, kind),
                      .operation = weft_catalog_cache_get_operation (&self->cache, &operation),
                      .rank = team->rank,
                      .properties = properties,
                  });
}

static Fork *
get_innermost_fork (Otf2Reading *self)
{
  return self->forks.length > 0 ? &weft_vector_last (&self->forks, Fork) : NULL;
}

/* Returns the team that it started, if any. */
static Otf2CommView *
pop_fork (Otf2Reading *self)
{
  const Fork *fork = get_innermost_fork (self);

  if (fork == NULL)
    return NULL;

  if (fork->team == NULL)
    weft_lane_builder_add_instant (
        self->lane, fork->time,
        weft_catalog_cache_get_name (&self->cache, "ThreadFork", WEFT_CATEGORY_THREADS),
        fork->properties);
  self->forks.length--;

  return fork->team;
}

static void
fork_team (const Otf2Record *record, const Otf2Field *fields)
{
  *weft_vector_push (&record->reading->forks, Fork) =
      (Fork){ record->time, otf2_record_add_properties (record, fields), NULL };
}

static void
join_team (const Otf2Record *record, const Otf2Field *fields)
{
  Otf2CommView *team = pop_fork (record->reading);

  if (team == NULL)
    otf2_record_add_instant (record, WEFT_CATEGORY_THREADS, fields);
  else
    add_team_member (record->reading, team, WEFT_LINK_JOIN, record->time,
                     otf2_record_add_properties (record, fields));
}

/* The master takes part at its fork and its join, so its own beginning and end are instants. */
static void
pass_team_edge (const Otf2Record *record, WeftLinkKind kind, OTF2_CommRef id)
{
  Otf2Reading *self = record->reading;
  Otf2CommView *team = otf2_reading_get_comm (self, id);
  Fork *fork = get_innermost_fork (self);

  if (kind == WEFT_LINK_FORK && fork != NULL && fork->team == NULL)
    {
      fork->team = team;
      add_team_member (self, team, kind, fork->time, fork->properties);
    }

  if (fork != NULL && fork->team == team)
    INSTANT (OPENMP, REFERENCE ("team", COMM, id));
  else
    add_team_member (self, team, kind, record->time, otf2_record_add_attributes (record));
}

static Lock *
get_lock (Otf2Reading *self, OTF2_Paradigm paradigm, guint32 id)
{
  Lock *lock = weft_id_table_find (&self->locks, weft_id_pair (paradigm, id));
  char name[128];

  if (lock != NULL)
    return lock;

  g_snprintf (name, sizeof name, "Lock %u", id);
  lock = weft_id_table_ensure (&self->locks, weft_id_pair (paradigm, id));
  lock->scope = weft_catalog_add_scope (
      self->archive->catalog,
      &(WeftScope){
          .key = weft_id_pair (paradigm, self->location->process->first_lane),
          .kind = WEFT_LINK_LOCK,
          .name = weft_catalog_add_string (self->archive->catalog, name),
      });

  return lock;
}

/* A release leads to the next acquisition. Taking a lock that the thread holds leads nowhere. */
static void
pass_lock (const Otf2Record *record,
           gboolean acquires,
           OTF2_Paradigm paradigm,
           guint32 id,
           guint32 order)
{
  Lock *lock = get_lock (record->reading, paradigm, id);
  const Otf2Field *fields =
      FIELDS (PARADIGM (paradigm), NUMBER ("lock", id), NUMBER ("acquisition order", order));

  if (!acquires && lock->depth > 0)
    lock->depth--;

  if (lock->depth > 0)
    otf2_record_add_instant (record, get_category (paradigm), fields);
  else if (acquires)
    add_link_end (record, weft_lane_builder_receive, lock->scope, order, fields);
  else
    add_link_end (record, weft_lane_builder_send, lock->scope, order + (guint64) 1, fields);

  lock->depth += acquires;
}

typedef enum
{
  TASK_CREATE,
  TASK_SWITCH,
  TASK_COMPLETE,
} TaskStep;

/* A task's creation leads to the first switch to it. Generation 0 is a thread's implicit task. */
static void
pass_task (const Otf2Record *record,
           TaskStep step,
           OTF2_CommRef team,
           guint32 creator,
           guint32 generation)
{
  Otf2Reading *self = record->reading;
  guint64 id = weft_id_pair (creator, generation);
  guint64 key = weft_hash_mix (weft_hash_mix (0, team), id);
  gboolean has_started = weft_id_map_lookup (&self->started_tasks, key) != WEFT_ID_MAP_MISSING;
  const Otf2Field *fields =
      FIELDS (REFERENCE ("team", COMM, team), NUMBER ("creating thread", creator),
              NUMBER ("generation", generation));

  if (step == TASK_COMPLETE)
    weft_id_map_steal (&self->started_tasks, key);

  if (step == TASK_COMPLETE || generation == 0 || (step == TASK_SWITCH && has_started))
    {
      otf2_record_add_instant (record, WEFT_CATEGORY_OPENMP, fields);
      return;
    }

  if (step == TASK_SWITCH)
    weft_id_map_insert (&self->started_tasks, key, TRUE);
  add_link_end (record, step == TASK_CREATE ? weft_lane_builder_send : weft_lane_builder_receive,
                otf2_reading_get_scope (self, otf2_reading_get_comm (self, team), WEFT_LINK_CAUSE),
                id, fields);
}

/* clang-format off */
#define THREAD(X, Kind, add, kind) \
  X (Kind, (OTF2_CommRef contingent, uint64_t number), \
     link_thread (record, weft_lane_builder_##add, WEFT_LINK_##kind, contingent, number))
#define TASK(X, Kind, step) \
  X (Kind, (OTF2_CommRef team, uint32_t creator, uint32_t generation), \
     pass_task (record, step, team, creator, generation))
#define LOCK uint32_t id, uint32_t order

#define EVENTS(X) \
  THREAD (X, ThreadCreate, send, FORK) \
  THREAD (X, ThreadBegin, receive, FORK) \
  THREAD (X, ThreadEnd, send, JOIN) \
  THREAD (X, ThreadWait, receive, JOIN) \
  TASK (X, ThreadTaskCreate, TASK_CREATE) \
  TASK (X, ThreadTaskSwitch, TASK_SWITCH) \
  TASK (X, ThreadTaskComplete, TASK_COMPLETE) \
  X (ThreadFork, (OTF2_Paradigm paradigm, uint32_t count), \
     fork_team (record, FIELDS (PARADIGM (paradigm), NUMBER ("requested threads", count)))) \
  X (ThreadJoin, (OTF2_Paradigm paradigm), join_team (record, FIELDS (PARADIGM (paradigm)))) \
  X (ThreadTeamBegin, (OTF2_CommRef team), pass_team_edge (record, WEFT_LINK_FORK, team)) \
  X (ThreadTeamEnd, (OTF2_CommRef team), pass_team_edge (record, WEFT_LINK_JOIN, team)) \
  X (ThreadAcquireLock, (OTF2_Paradigm paradigm, LOCK), \
     pass_lock (record, TRUE, paradigm, id, order)) \
  X (ThreadReleaseLock, (OTF2_Paradigm paradigm, LOCK), \
     pass_lock (record, FALSE, paradigm, id, order)) \
  X (OmpAcquireLock, (LOCK), pass_lock (record, TRUE, OTF2_PARADIGM_OPENMP, id, order)) \
  X (OmpReleaseLock, (LOCK), pass_lock (record, FALSE, OTF2_PARADIGM_OPENMP, id, order)) \
  X (OmpFork, (uint32_t count), INSTANT (OPENMP, NUMBER ("requested threads", count))) \
  X (OmpJoin, (), INSTANT (OPENMP,)) \
  X (OmpTaskCreate, (uint64_t task), INSTANT (OPENMP, NUMBER ("task", task))) \
  X (OmpTaskSwitch, (uint64_t task), INSTANT (OPENMP, NUMBER ("task", task))) \
  X (OmpTaskComplete, (uint64_t task), INSTANT (OPENMP, NUMBER ("task", task)))

DEFINE_EVENTS (EVENTS, otf2_threads_set_callbacks)
/* clang-format on */

void
otf2_threads_start (Otf2Reading *self)
{
  self->locks = WEFT_ID_TABLE_INIT (Lock);
}

void
otf2_threads_finish (Otf2Reading *self)
{
  while (self->forks.length > 0)
    pop_fork (self);
  weft_vector_clear (&self->forks);
  weft_id_table_clear (&self->locks);
  weft_id_map_clear (&self->started_tasks);
}
