#include "config.h"

#include "loaders/caliper/cali-mpi.h"

#include "util/weft-id-table.h"

#define MAX_RANKS_IN_NAME 8

/* The values of `mpi.coll.type`. */
enum
{
  COLLECTIVE_BARRIER = 1,
  COLLECTIVE_ALL_TO_ALL,
  COLLECTIVE_ONE_TO_ALL,
  COLLECTIVE_ALL_TO_ONE,
};

/* @members has the world rank for each rank of its own, and is empty for the world. */
typedef struct
{
  WeftScopeId scope;
  WeftVector members;
  guint32 own_rank;
} Communicator;

void
cali_mpi_clear (CaliMpi *self)
{
  for (gsize i = 0; i < self->communicators.length; i++)
    weft_vector_clear (&weft_vector_index (&self->communicators, Communicator, i).members);
  weft_vector_clear (&self->communicators);
  weft_id_map_clear (&self->rows);
}

/* The list is the bytes of 32-bit numbers, each in hexadecimal and followed by a colon. */
static void
parse_members (const char *list, WeftVector *members)
{
  guint32 rank = 0;
  char *end;

  for (guint n_bytes = 0; *list != '\0'; list = end + 1)
    {
      rank |= (guint32) (g_ascii_strtoull (list, &end, 16) & 0xff) << 8 * n_bytes;
      if (*end != ':')
        return;
      if (++n_bytes == sizeof rank)
        {
          *weft_vector_push (members, guint32) = rank;
          rank = n_bytes = 0;
        }
    }
}

/* A communicator's number means nothing to other processes, so it is known by its members. */
static WeftScopeId
add_scope (CaliMpi *self, const WeftVector *members, const char *list)
{
  WeftCatalog *catalog = self->run->catalog;
  g_autoptr (GString) name = g_string_new (members->length > 0 ? "Ranks" : "MPI_COMM_WORLD");

  for (gsize i = 0; i < MIN (members->length, MAX_RANKS_IN_NAME); i++)
    g_string_append_printf (name, " %u", weft_vector_index (members, guint32, i));
  if (members->length > MAX_RANKS_IN_NAME)
    g_string_append_printf (name, " … (%zu)", members->length);

  return weft_catalog_add_scope (
      catalog,
      &(WeftScope){
          .key = weft_id_pair (
              weft_catalog_add_string (catalog, self->thread->rank_has_channels
                                                    ? cali_file_get_channel (self->thread->file)
                                                    : ""),
              weft_catalog_add_string (catalog, list)),
          .kind = WEFT_LINK_MESSAGE,
          .name = weft_catalog_add_string (catalog, name->str),
      });
}

static const Communicator *
find_communicator (CaliMpi *self, const CaliFacts *facts)
{
  const WeftField *field = &facts->by_role[CALI_ROLE_COMMUNICATOR_MEMBERS];
  const char *list = field->type == WEFT_FIELD_OPAQUE ? field->text : NULL;
  guint32 row = weft_id_map_lookup (&self->rows, (guintptr) list);
  Communicator *communicator;

  if (row != WEFT_ID_MAP_MISSING)
    return &weft_vector_index (&self->communicators, Communicator, row);

  weft_id_map_insert (&self->rows, (guintptr) list, self->communicators.length);
  communicator = weft_vector_push (&self->communicators, Communicator);
  *communicator = (Communicator){ .own_rank = self->thread->rank };

  list = list != NULL ? list : "";
  parse_members (list, &communicator->members);
  communicator->scope = add_scope (self, &communicator->members, list);
  for (guint32 rank = 0; rank < communicator->members.length; rank++)
    if (weft_vector_index (&communicator->members, guint32, rank) == self->thread->rank)
      communicator->own_rank = rank;

  return communicator;
}

/* Gives %WEFT_NONE for a rank that none of the files holds. */
static WeftLaneId
find_lane (const CaliMpi *self, const Communicator *communicator, gint64 rank)
{
  if (communicator->members.length > 0)
    rank = (guint64) rank < communicator->members.length
               ? weft_vector_index (&communicator->members, guint32, rank)
               : G_MAXINT64;

  return weft_id_map_lookup (&self->run->lanes_by_rank, rank);
}

static gboolean
add_member (CaliMpi *self, WeftLaneBuilder *lane, const CaliFacts *facts, WeftMember *member)
{
  const Communicator *communicator = find_communicator (self, facts);
  const WeftField *call = &facts->by_role[CALI_ROLE_MPI_CALL];
  const char *name = call->type == WEFT_FIELD_STRING ? call->text : "Collective";
  WeftOperation operation = {
    .name = weft_catalog_cache_get_string (&self->labels->cache, name),
    .root = WEFT_NONE,
  };

  switch (cali_facts_get_integer (facts, CALI_ROLE_COLLECTIVE))
    {
    case COLLECTIVE_BARRIER:
    case COLLECTIVE_ALL_TO_ALL:
      operation.pattern =
          g_str_has_suffix (name, "can") ? WEFT_PATTERN_SCAN : WEFT_PATTERN_ALL_TO_ALL;
      break;
    case COLLECTIVE_ONE_TO_ALL:
      operation.pattern = WEFT_PATTERN_ONE_TO_ALL;
      break;
    case COLLECTIVE_ALL_TO_ONE:
      operation.pattern = WEFT_PATTERN_ALL_TO_ONE;
      break;
    default:
      return FALSE;
    }

  /* Where the counts vary from rank to rank, one that gets nothing waits for nobody. */
  if (g_str_has_suffix (name, "v") || g_str_has_suffix (name, "w")
      || g_str_has_suffix (name, "educe_scatter"))
    operation.pattern = WEFT_PATTERN_LOCAL;
  if (cali_facts_have (facts, CALI_ROLE_ROOT))
    operation.root = find_lane (self, communicator, cali_facts_get_integer (facts, CALI_ROLE_ROOT));

  member->scope = communicator->scope;
  member->operation = weft_catalog_cache_get_operation (&self->labels->cache, &operation);
  member->rank = communicator->own_rank;
  weft_lane_builder_add_member (lane, member);

  return TRUE;
}

/**
 * cali_mpi_add:
 * @call: from the begin of the MPI call to the record
 *
 * Every record is taken after the real call returned, which for a send can be after the receive.
 * So a message leaves at the begin of its call.
 *
 * Returns: %FALSE if the record is neither a message nor a collective, as one to `MPI_PROC_NULL`
 */
gboolean
cali_mpi_add (CaliMpi *self,
              WeftLaneBuilder *lane,
              const CaliFacts *facts,
              WeftRange call,
              WeftEventProperties properties)
{
  gboolean is_send = cali_facts_have (facts, CALI_ROLE_DESTINATION);
  gint64 peer = cali_facts_get_integer (facts, is_send ? CALI_ROLE_DESTINATION : CALI_ROLE_SOURCE);
  guint64 bytes = MAX (0, cali_facts_get_integer (facts, CALI_ROLE_SIZE));
  const Communicator *communicator;
  WeftLinkEnd end;

  if (cali_facts_have (facts, CALI_ROLE_COLLECTIVE))
    return add_member (
        self, lane, facts,
        &(WeftMember){ .range = call, .bytes_sent = bytes, .properties = properties });
  if (peer < 0)
    return FALSE;

  communicator = find_communicator (self, facts);
  end = (WeftLinkEnd){
    .time = is_send ? call.begin : call.end,
    .scope = communicator->scope,
    .peer = MIN (find_lane (self, communicator, peer), WEFT_PEER_NOBODY),
    .tag = cali_facts_get_integer (facts, CALI_ROLE_TAG),
    .bytes = bytes,
    .properties = properties,
  };
  (is_send ? weft_lane_builder_send : weft_lane_builder_receive) (lane, &end);

  return TRUE;
}
