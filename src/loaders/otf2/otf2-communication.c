/* Communicators, messages and collectives. */

#include "config.h"

#include "loaders/otf2/otf2-extract.h"

/* What a member has to have moved, for the others to have depended on it. */
typedef enum
{
  NEEDS_NOTHING,
  NEEDS_DATA,
  NEEDS_TO_SEND,
  NEEDS_TO_RECEIVE,
} Need;

/* In a sparse all-to-all only some pairs meet, and handles can be made and freed locally. */
static const struct
{
  const char *name;
  WeftPattern pattern;
  Need need;
} collectives[] = {
  [OTF2_COLLECTIVE_OP_BARRIER] = { "Barrier", WEFT_PATTERN_ALL_TO_ALL, NEEDS_NOTHING },
  [OTF2_COLLECTIVE_OP_BCAST] = { "Broadcast", WEFT_PATTERN_ONE_TO_ALL, NEEDS_DATA },
  [OTF2_COLLECTIVE_OP_GATHER] = { "Gather", WEFT_PATTERN_ALL_TO_ONE, NEEDS_DATA },
  [OTF2_COLLECTIVE_OP_GATHERV] = { "Gatherv", WEFT_PATTERN_ALL_TO_ONE, NEEDS_DATA },
  [OTF2_COLLECTIVE_OP_SCATTER] = { "Scatter", WEFT_PATTERN_ONE_TO_ALL, NEEDS_DATA },
  [OTF2_COLLECTIVE_OP_SCATTERV] = { "Scatterv", WEFT_PATTERN_ONE_TO_ALL, NEEDS_DATA },
  [OTF2_COLLECTIVE_OP_ALLGATHER] = { "Allgather", WEFT_PATTERN_ALL_TO_ALL, NEEDS_DATA },
  [OTF2_COLLECTIVE_OP_ALLGATHERV] = { "Allgatherv", WEFT_PATTERN_ALL_TO_ALL, NEEDS_TO_SEND },
  [OTF2_COLLECTIVE_OP_ALLTOALL] = { "Alltoall", WEFT_PATTERN_ALL_TO_ALL, NEEDS_DATA },
  [OTF2_COLLECTIVE_OP_ALLTOALLV] = { "Alltoallv", WEFT_PATTERN_LOCAL, NEEDS_NOTHING },
  [OTF2_COLLECTIVE_OP_ALLTOALLW] = { "Alltoallw", WEFT_PATTERN_LOCAL, NEEDS_NOTHING },
  [OTF2_COLLECTIVE_OP_ALLREDUCE] = { "Allreduce", WEFT_PATTERN_ALL_TO_ALL, NEEDS_DATA },
  [OTF2_COLLECTIVE_OP_REDUCE] = { "Reduce", WEFT_PATTERN_ALL_TO_ONE, NEEDS_DATA },
  [OTF2_COLLECTIVE_OP_REDUCE_SCATTER] = { "Reduce-scatter", WEFT_PATTERN_ALL_TO_ALL,
                                          NEEDS_TO_RECEIVE },
  [OTF2_COLLECTIVE_OP_SCAN] = { "Scan", WEFT_PATTERN_SCAN, NEEDS_DATA },
  [OTF2_COLLECTIVE_OP_EXSCAN] = { "Exscan", WEFT_PATTERN_SCAN, NEEDS_DATA },
  [OTF2_COLLECTIVE_OP_REDUCE_SCATTER_BLOCK] = { "Reduce-scatter block", WEFT_PATTERN_ALL_TO_ALL,
                                                NEEDS_DATA },
  [OTF2_COLLECTIVE_OP_CREATE_HANDLE] = { "Create handle", WEFT_PATTERN_LOCAL, NEEDS_NOTHING },
  [OTF2_COLLECTIVE_OP_DESTROY_HANDLE] = { "Destroy handle", WEFT_PATTERN_LOCAL, NEEDS_NOTHING },
  [OTF2_COLLECTIVE_OP_ALLOCATE] = { "Allocate", WEFT_PATTERN_LOCAL, NEEDS_NOTHING },
  [OTF2_COLLECTIVE_OP_DEALLOCATE] = { "Deallocate", WEFT_PATTERN_LOCAL, NEEDS_NOTHING },
  [OTF2_COLLECTIVE_OP_CREATE_HANDLE_AND_ALLOCATE] = { "Create handle and allocate",
                                                      WEFT_PATTERN_LOCAL, NEEDS_NOTHING },
  [OTF2_COLLECTIVE_OP_DESTROY_HANDLE_AND_DEALLOCATE] = { "Destroy handle and deallocate",
                                                         WEFT_PATTERN_LOCAL, NEEDS_NOTHING },
};

/* The fields that the three records for the end of a collective share. */
typedef struct
{
  OTF2_CollectiveOp kind;
  guint32 root;
  guint64 sent;
  guint64 received;
} Collective;

const char *
otf2_collective_get_name (OTF2_CollectiveOp kind)
{
  return kind < G_N_ELEMENTS (collectives) ? collectives[kind].name : NULL;
}

/* This location's position in @group, or else that of another thread of its process. */
static guint32
find_own_rank (const Otf2Reading *self, const Otf2Group *group)
{
  const Otf2Location *me = self->location;
  const Otf2Location *likely = otf2_archive_find_member (self->archive, group, me->process->rank);
  guint32 found = WEFT_NONE;

  if (likely == me)
    return me->process->rank;

  for (guint32 i = 0; group != NULL && i < group->base.members.length; i++)
    {
      const Otf2Location *member = otf2_archive_find_member (self->archive, group, i);

      if (member == me)
        return i;
      if (member != NULL && member->process == me->process && found == WEFT_NONE)
        found = i;
    }

  return found;
}

static Otf2CommView *
add_view (Otf2Reading *self, OTF2_CommRef id)
{
  Otf2CommView *view = weft_id_table_ensure (&self->comms, id);
  const Otf2Group *first;
  const Otf2Group *second;

  view->comm = otf2_archive_find (self->archive, KIND_COMM, id);
  if (view->comm == NULL)
    return view;

  first = otf2_archive_find (self->archive, KIND_GROUP, view->comm->groups[0]);
  second = otf2_archive_find (self->archive, KIND_GROUP, view->comm->groups[1]);
  view->is_self = first != NULL && first->type == OTF2_GROUP_TYPE_COMM_SELF;
  view->rank = view->is_self ? 0 : find_own_rank (self, first);
  view->peers = first;

  if (view->comm->is_inter && view->rank != WEFT_NONE)
    view->peers = second;
  else if (view->comm->is_inter && first != NULL)
    view->rank = first->base.members.length + find_own_rank (self, second);

  return view;
}

Otf2CommView *
otf2_reading_get_comm (Otf2Reading *self, OTF2_CommRef id)
{
  Otf2CommView *view = weft_id_table_find (&self->comms, id);

  return G_LIKELY (view != NULL) ? view : add_view (self, id);
}

static WeftScopeId
add_scope (const Otf2Reading *self, const Otf2CommView *view, WeftLinkKind kind)
{
  /* One id may stand for a different communicator or team in each process. */
  gboolean is_local = view->is_self || kind != WEFT_LINK_MESSAGE;
  WeftCatalog *catalog = self->archive->catalog;
  WeftScope scope = {
    .key = weft_id_pair (is_local ? self->location->process->first_lane + 1 : 0,
                         weft_id_table_get_entry (view)->id),
    .kind = kind,
  };

  if (view->comm == NULL)
    scope.name = weft_catalog_add_string (catalog, "Undefined communicator");
  else
    {
      scope.kind = kind == WEFT_LINK_MESSAGE ? view->comm->kind : kind;
      scope.is_structure = view->comm->is_structure;
      scope.name = view->comm->base.name;
      scope.properties = otf2_definition_get_properties (&view->comm->base, self->archive);
    }

  return weft_catalog_add_scope (catalog, &scope);
}

WeftScopeId
otf2_reading_get_scope (Otf2Reading *self, Otf2CommView *view, WeftLinkKind kind)
{
  if (G_UNLIKELY ((view->scopes_made >> kind & 1) == 0))
    {
      view->scopes[kind] = add_scope (self, view, kind);
      view->scopes_made |= 1U << kind;
    }

  /* Producers write the undefined id itself for MPI_COMM_NULL. */
  if (G_UNLIKELY (view->comm == NULL))
    self->n_undefined += weft_id_table_get_entry (view)->id != OTF2_UNDEFINED_COMM;

  return view->scopes[kind];
}

static WeftLaneId
resolve_peer (const Otf2Reading *self, const Otf2CommView *view, guint32 rank)
{
  const Otf2Location *peer;

  if (G_UNLIKELY (view->is_self && !view->comm->is_inter))
    return rank == 0 ? self->location->lane : WEFT_PEER_NOBODY;

  peer = otf2_archive_find_rank (self->archive, view->peers, rank);

  return peer != NULL ? peer->lane : WEFT_PEER_NOBODY;
}

WeftLaneId
otf2_reading_find_peer (Otf2Reading *self, const Otf2CommView *view, guint32 rank)
{
  guint64 key = weft_id_pair (weft_id_table_get_entry (view)->id, rank);
  WeftLaneId lane = weft_id_map_lookup (&self->peers, key);

  if (G_UNLIKELY (lane == WEFT_ID_MAP_MISSING))
    {
      lane = resolve_peer (self, view, rank);
      weft_id_map_insert (&self->peers, key, lane);
    }

  return lane;
}

/* @request: (nullable) */
static inline void
add_message (const Otf2Record *record,
             void (*add) (WeftLaneBuilder *, const WeftLinkEnd *),
             guint32 peer,
             OTF2_CommRef comm,
             guint32 tag,
             guint64 bytes,
             const guint64 *request)
{
  Otf2Reading *self = record->reading;
  Otf2CommView *view = otf2_reading_get_comm (self, comm);

  add (self->lane, &(WeftLinkEnd){
                       .time = record->time,
                       .scope = otf2_reading_get_scope (self, view, WEFT_LINK_MESSAGE),
                       .peer = otf2_reading_find_peer (self, view, peer),
                       .tag = tag,
                       .bytes = bytes,
                       .request = request != NULL ? *request : 0,
                       .has_request = request != NULL,
                       .properties = otf2_record_add_attributes (record),
                   });
}

static inline void
post_request (const Otf2Record *record, guint64 request, WeftNameId name)
{
  weft_lane_builder_post_request (record->reading->lane, record->time, request, name,
                                  otf2_record_add_attributes (record));
}

static inline void
complete_send (const Otf2Record *record, guint64 request)
{
  if (!weft_lane_builder_complete_send (record->reading->lane, record->time, request)
      || record->attributes != NULL)
    INSTANT (MPI, NUMBER ("request", request));
}

static void
cancel_request (const Otf2Record *record, guint64 request)
{
  weft_lane_builder_cancel_request (record->reading->lane, request);
  INSTANT (MPI, NUMBER ("request", request));
}

/* A beginning that has no end, as in EZTrace's MPI_Ibarrier, stays as an instant. */
static void
abandon_collective (Otf2Reading *self)
{
  const Otf2Record *record =
      &(Otf2Record){ self, self->collective_begin, self->collective_time, NULL };

  if (g_steal_pointer (&self->collective_begin) != NULL)
    INSTANT (MPI, );
}

static void
begin_collective (const Otf2Record *record)
{
  abandon_collective (record->reading);
  record->reading->collective_begin = record->kind;
  record->reading->collective_time = record->time;
  if (record->attributes != NULL)
    INSTANT (MPI, );
}

static WeftRange
take_collective_range (const Otf2Record *record)
{
  Otf2Reading *self = record->reading;
  gboolean has_begun = g_steal_pointer (&self->collective_begin) != NULL;

  return (WeftRange){ has_begun ? MIN (self->collective_time, record->time) : record->time,
                      record->time };
}

static WeftPattern
get_pattern (Collective call)
{
  gboolean is_met[] = {
    [NEEDS_NOTHING] = TRUE,
    [NEEDS_DATA] = call.sent > 0 || call.received > 0,
    [NEEDS_TO_SEND] = call.sent > 0,
    [NEEDS_TO_RECEIVE] = call.received > 0,
  };

  return is_met[collectives[call.kind].need] ? collectives[call.kind].pattern : WEFT_PATTERN_LOCAL;
}

/* Fills in the rest of @member. Across an inter-communicator each group waits only for the other,
 * which no pattern says. */
static void
add_member (const Otf2Record *record,
            const Otf2CommView *view,
            Collective call,
            gboolean synchronizes,
            WeftMember *member)
{
  Otf2Reading *self = record->reading;
  WeftOperation operation;
  gboolean is_known = call.kind < G_N_ELEMENTS (collectives);
  WeftLaneId root = call.root == OTF2_COLLECTIVE_ROOT_SELF
                        ? self->location->lane
                        : otf2_reading_find_peer (self, view, call.root);

  synchronizes = synchronizes && is_known && view->comm != NULL && !view->comm->is_inter;

  operation = (WeftOperation){
    .name = weft_catalog_cache_get_string (&self->cache,
                                           is_known ? collectives[call.kind].name : "Collective"),
    .pattern = synchronizes ? get_pattern (call) : WEFT_PATTERN_LOCAL,
    .root = root != WEFT_PEER_NOBODY ? root : WEFT_NONE,
  };
  otf2_record_get_extracted_operation (record, &operation);
  member->operation = weft_catalog_cache_get_operation (&self->cache, &operation);
  member->rank = view->rank;
  member->bytes_sent = call.sent;
  member->bytes_received = call.received;
  weft_lane_builder_add_member (self->lane, member);
}

/* @request: (nullable) */
static void
end_collective (const Otf2Record *record,
                OTF2_CommRef comm,
                Collective call,
                const guint64 *request)
{
  Otf2Reading *self = record->reading;
  Otf2CommView *view = otf2_reading_get_comm (self, comm);

  add_member (record, view, call, TRUE,
              &(WeftMember){
                  .range = request != NULL ? (WeftRange){ record->time, record->time }
                                           : take_collective_range (record),
                  .scope = otf2_reading_get_scope (self, view, WEFT_LINK_MESSAGE),
                  .request = request != NULL ? *request : 0,
                  .has_request = request != NULL,
                  .properties = otf2_record_add_attributes (record),
              });
}

static void
end_rma_collective (const Otf2Record *record,
                    OTF2_RmaWinRef id,
                    OTF2_RmaSyncLevel level,
                    Collective call)
{
  static const char *const levels[] = { "nothing", "processes", "memory", "processes and memory" };
  Otf2Reading *self = record->reading;
  const Otf2CommUser *window = otf2_archive_find (self->archive, KIND_RMA_WIN, id);
  const Otf2CommView *view =
      otf2_reading_get_comm (self, window ? window->comm : OTF2_UNDEFINED_COMM);
  WeftScope scope = {
    .key = weft_id_pair (view->is_self ? self->location->lane + 1 : 0, id),
    .kind = WEFT_LINK_COPY,
    .name = window != NULL ? window->base.name : 0,
  };

  /* A fence is recorded as a barrier, but only one that synchronises processes is one. */
  self->n_undefined += window == NULL;
  add_member (record, view, call,
              call.kind != OTF2_COLLECTIVE_OP_BARRIER || (level & OTF2_RMA_SYNC_LEVEL_PROCESS) != 0,
              &(WeftMember){
                  .range = take_collective_range (record),
                  .scope = weft_catalog_add_scope (self->archive->catalog, &scope),
                  .properties = otf2_record_add_properties (
                      record, FIELDS (CHOICE ("synchronises", levels, level))),
              });
}

/* clang-format off */
#define ENVELOPE uint32_t peer, OTF2_CommRef comm, uint32_t tag, uint64_t bytes
#define MESSAGE(add, request) \
  add_message (record, weft_lane_builder_##add, peer, comm, tag, bytes, request)
#define ROOT_AND_SIZES uint32_t root, uint64_t sent, uint64_t received
#define CALL ((Collective) { kind, root, sent, received })

#define EVENTS(X) \
  X (MpiSend, (ENVELOPE), MESSAGE (send, NULL)) \
  X (MpiRecv, (ENVELOPE), MESSAGE (receive, NULL)) \
  X (MpiIsend, (ENVELOPE, uint64_t request), MESSAGE (send, &request)) \
  X (MpiIrecv, (ENVELOPE, uint64_t request), MESSAGE (receive, &request)) \
  X (MpiIsendComplete, (uint64_t request), complete_send (record, request)) \
  X (MpiIrecvRequest, (uint64_t request), \
     post_request (record, request, record->reading->receive_request_name)) \
  X (MpiRequestTest, (uint64_t request), INSTANT (MPI, NUMBER ("request", request))) \
  X (MpiRequestCancelled, (uint64_t request), cancel_request (record, request)) \
  X (MpiCollectiveBegin, (), begin_collective (record)) \
  X (MpiCollectiveEnd, (OTF2_CollectiveOp kind, OTF2_CommRef comm, ROOT_AND_SIZES), \
     end_collective (record, comm, CALL, NULL)) \
  X (NonBlockingCollectiveRequest, (uint64_t request), \
     post_request (record, request, \
                   weft_catalog_cache_get_name (&record->reading->cache, record->kind, WEFT_CATEGORY_MPI))) \
  X (NonBlockingCollectiveComplete, \
     (OTF2_CollectiveOp kind, OTF2_CommRef comm, ROOT_AND_SIZES, uint64_t request), \
     end_collective (record, comm, CALL, &request)) \
  X (RmaCollectiveBegin, (), begin_collective (record)) \
  X (RmaCollectiveEnd, \
     (OTF2_CollectiveOp kind, OTF2_RmaSyncLevel level, OTF2_RmaWinRef window, ROOT_AND_SIZES), \
     end_rma_collective (record, window, level, CALL)) \
  X (CommCreate, (OTF2_CommRef comm), INSTANT (MPI, REFERENCE ("communicator", COMM, comm))) \
  X (CommDestroy, (OTF2_CommRef comm), INSTANT (MPI, REFERENCE ("communicator", COMM, comm)))

DEFINE_EVENTS (EVENTS, otf2_communication_set_callbacks)
/* clang-format on */

void
otf2_communication_start (Otf2Reading *self)
{
  self->comms = WEFT_ID_TABLE_INIT (Otf2CommView);
  self->receive_request_name =
      weft_catalog_cache_get_name (&self->cache, "MpiIrecvRequest", WEFT_CATEGORY_MPI);
}

void
otf2_communication_finish (Otf2Reading *self)
{
  abandon_collective (self);
  weft_id_table_clear (&self->comms);
  weft_id_map_clear (&self->peers);
}
