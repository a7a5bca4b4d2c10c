/* Links, collectives and the communicators that they are in.
 *
 * Readers pair the k-th send with the k-th receive, so one end whose other is cut off would shift
 * all later pairs. Such loose ends become instants, and what remains pairs up as it did. */

#include "config.h"

#include "loaders/otf2/writing/otf2-writer.h"

/* The groups after those of the categories. */
enum
{
  GROUP_RANKS = WEFT_N_CATEGORIES,
  GROUP_LANES,
  GROUP_FIRST_COMM,
};

/* Links that are no messages join lanes, where MPI joins processes. */
#define LANE_PARADIGM OTF2_PARADIGM_USER

/* A process or a lane, by its first lane. */
typedef struct
{
  WeftLaneId lane;
  guint32 rank;  /* in the trace, if it is known */
  guint32 index; /* in the group of all ranks or all lanes */
} Party;

/**
 * Comm:
 * @ranks: by party
 * @positions: where the parties are among the @n_members of the last collective
 */
typedef struct
{
  const WeftScope *scope;
  OTF2_CommRef id;
  WeftVector parties;
  WeftIdMap ranks;
  WeftVector positions;
  guint32 n_members;
} Comm;

static const WeftEndpoints *
get_endpoints (const Otf2Writer *self, WeftLaneId lane)
{
  return &weft_trace_get_lane (self->trace, lane)->endpoints;
}

static WeftLaneId
get_party (const Otf2Writer *self, const Comm *comm, WeftLaneId lane)
{
  return comm->scope->kind == WEFT_LINK_MESSAGE
             ? weft_trace_get_lane_info (self->trace, lane)->process
             : lane;
}

/* Returns %WEFT_NONE if @lane is not in @comm, or is no lane. */
static guint32
find_rank (const Otf2Writer *self, const Comm *comm, WeftLaneId lane)
{
  return lane < weft_trace_get_n_lanes (self->trace)
             ? weft_id_map_lookup (&comm->ranks, get_party (self, comm, lane))
             : WEFT_NONE;
}

static int
compare_parties (gconstpointer a, gconstpointer b)
{
  const Party *first = a;
  const Party *second = b;

  return first->rank != second->rank ? WEFT_COMPARE (first->rank, second->rank)
                                     : WEFT_COMPARE (first->index, second->index);
}

static gboolean
has_messages (const Otf2Writer *self, WeftLaneId lane)
{
  const WeftEndpoints *endpoints = get_endpoints (self, lane);

  for (guint32 i = 0; i < endpoints->n_channels; i++)
    if (weft_catalog_get_scope (self->catalog, endpoints->channels[i].scope)->kind
        == WEFT_LINK_MESSAGE)
      return TRUE;

  return FALSE;
}

/* The ranks keep their order, and close up. */
static void
list_world (Otf2Writer *self)
{
  g_auto (WeftVector) ranks = { 0 };

  for (guint i = 0; i < self->extract->n_lanes; i++)
    {
      const WeftLaneInfo *info = weft_trace_get_lane_info (self->trace, self->extract->lanes[i]);

      if (weft_id_map_lookup (&self->world_ranks, info->process) == WEFT_ID_MAP_MISSING
          && (info->rank != WEFT_NONE || has_messages (self, self->extract->lanes[i])))
        {
          weft_id_map_insert (&self->world_ranks, info->process, 0);
          *weft_vector_push (&ranks, Party) = (Party){ info->process, info->rank, i };
        }
    }

  weft_sort (ranks.data, ranks.length, sizeof (Party), compare_parties);
  for (gsize i = 0; i < ranks.length; i++)
    {
      weft_id_map_insert (&self->world_ranks, weft_vector_index (&ranks, Party, i).lane, i);
      *weft_vector_push (&self->world, guint64) = weft_vector_index (&ranks, Party, i).index;
    }
}

static void
add_party (Otf2Writer *self, Comm *comm, WeftLaneId lane, guint32 rank)
{
  WeftLaneId party = get_party (self, comm, lane);
  guint32 known = weft_id_map_lookup (&comm->ranks, party);
  guint32 index = weft_id_map_lookup (
      comm->scope->kind == WEFT_LINK_MESSAGE ? &self->world_ranks : &self->locations, party);

  if (known != WEFT_ID_MAP_MISSING && rank != WEFT_NONE)
    {
      weft_vector_index (&comm->parties, Party, known).rank = rank;
    }
  else if (known == WEFT_ID_MAP_MISSING && index != WEFT_ID_MAP_MISSING)
    {
      weft_id_map_insert (&comm->ranks, party, comm->parties.length);
      *weft_vector_push (&comm->parties, Party) = (Party){ party, rank, index };
    }
}

/* A communicator has those of the extract's lanes that use it anywhere in the trace. */
void
otf2_writer_list_comms (Otf2Writer *self)
{
  self->comms = WEFT_ID_TABLE_INIT (Comm);
  list_world (self);

  for (guint i = 0; i < self->extract->n_lanes; i++)
    {
      const WeftEndpoints *endpoints = get_endpoints (self, self->extract->lanes[i]);

      for (guint32 k = 0; k < endpoints->n_channels; k++)
        {
          const WeftChannel *channel = &endpoints->channels[k];
          gboolean is_member = channel->role == WEFT_ROLE_MEMBER;
          Comm *comm = weft_id_table_ensure (&self->comms, channel->scope);

          comm->scope = weft_catalog_get_scope (self->catalog, channel->scope);
          comm->id = OTF2_UNDEFINED_COMM;
          add_party (self, comm, self->extract->lanes[i], is_member ? channel->peer : WEFT_NONE);
          if (!is_member && channel->peer < weft_trace_get_n_lanes (self->trace))
            add_party (self, comm, channel->peer, WEFT_NONE);
        }
    }

  WEFT_ID_TABLE_FOREACH (&self->comms, Comm, comm)
    {
      weft_sort (comm->parties.data, comm->parties.length, sizeof (Party), compare_parties);
      for (gsize i = 0; i < comm->parties.length; i++)
        weft_id_map_insert (&comm->ranks, weft_vector_index (&comm->parties, Party, i).lane, i);
    }
}

static void
define_comm (Otf2Writer *self, const Comm *comm)
{
  g_autofree guint64 *members = g_new (guint64, comm->parties.length);
  g_autofree char *kind = g_strconcat (otf2_extract_link_kinds[comm->scope->kind],
                                       comm->scope->is_structure ? EXTRACT_STRUCTURE : "", NULL);

  for (gsize i = 0; i < comm->parties.length; i++)
    members[i] = weft_vector_index (&comm->parties, Party, i).index;

  DEFINE (self, Group, GROUP_FIRST_COMM + comm->id, otf2_writer_get_text (self, kind),
          OTF2_GROUP_TYPE_COMM_GROUP,
          comm->scope->kind == WEFT_LINK_MESSAGE ? OTF2_PARADIGM_MPI : LANE_PARADIGM,
          OTF2_GROUP_FLAG_NONE, comm->parties.length, members);
  DEFINE (self, Comm, comm->id, otf2_writer_get_string (self, comm->scope->name),
          GROUP_FIRST_COMM + comm->id, OTF2_UNDEFINED_COMM, OTF2_COMM_FLAG_NONE);
}

void
otf2_writer_define_comms (Otf2Writer *self)
{
  g_autofree guint64 *lanes = g_new (guint64, self->extract->n_lanes);

  for (guint i = 0; i < self->extract->n_lanes; i++)
    lanes[i] = i;

  DEFINE (self, Group, GROUP_RANKS, otf2_writer_get_text (self, "ranks"),
          OTF2_GROUP_TYPE_COMM_LOCATIONS, OTF2_PARADIGM_MPI, OTF2_GROUP_FLAG_NONE,
          self->world.length, self->world.data);
  DEFINE (self, Group, GROUP_LANES, otf2_writer_get_text (self, "lanes"),
          OTF2_GROUP_TYPE_COMM_LOCATIONS, LANE_PARADIGM, OTF2_GROUP_FLAG_NONE,
          self->extract->n_lanes, lanes);
  for (gsize i = 0; i < self->used_comms.length; i++)
    define_comm (self, weft_vector_index (&self->used_comms, Comm *, i));
}

void
otf2_writer_clear_comms (Otf2Writer *self)
{
  WEFT_ID_TABLE_FOREACH (&self->comms, Comm, comm)
    {
      weft_vector_clear (&comm->parties);
      weft_id_map_clear (&comm->ranks);
      weft_vector_clear (&comm->positions);
    }
  weft_id_table_clear (&self->comms);
  weft_vector_clear (&self->used_comms);
  weft_vector_clear (&self->world);
  weft_id_map_clear (&self->world_ranks);
  weft_id_map_clear (&self->whole_collectives);
  weft_id_map_clear (&self->operations);
  weft_id_map_clear (&self->long_tags);
}

static gboolean
holds (const Otf2Writer *self, WeftEndpointRef endpoint)
{
  WeftRange range;
  WeftTime time;

  if (weft_id_map_lookup (&self->locations, endpoint.lane) == WEFT_ID_MAP_MISSING)
    return FALSE;

  range = otf2_writer_get_range (self, endpoint.lane);
  time = get_endpoints (self, endpoint.lane)->times[endpoint.row];

  return time >= range.begin && time <= range.end;
}

/* The parties keep their positions until one has made its last call, so a few lanes out of very
 * many cost only themselves. */
static gboolean
holds_collective (const Otf2Writer *self, Comm *comm, WeftCollective collective)
{
  if (comm->n_members != collective.n_members)
    {
      comm->n_members = collective.n_members;
      comm->positions.length = 0;
      for (guint32 i = 0; i < collective.n_members; i++)
        if (find_rank (self, comm, collective.members[i].lane) != WEFT_NONE)
          *weft_vector_push (&comm->positions, guint32) = i;
    }

  for (gsize i = 0; i < comm->positions.length; i++)
    if (!holds (self, collective.members[weft_vector_index (&comm->positions, guint32, i)]))
      return FALSE;

  return TRUE;
}

/* Whether an endpoint in the extract is written as one, and is not a loose end. */
gboolean
otf2_writer_keeps_endpoint (Otf2Writer *self, WeftEndpointRef endpoint)
{
  const WeftChannel *channel =
      weft_endpoints_get_channel (get_endpoints (self, endpoint.lane), endpoint.row);
  WeftEndpointRef partner = weft_trace_get_partners (self->trace, endpoint.lane)[endpoint.row];
  Comm *comm = weft_id_table_find (&self->comms, channel->scope);
  guint32 is_whole;

  if (weft_partner_is_endpoint (partner))
    return holds (self, partner);

  /* What has no partner in the trace comes after all pairs of its kind, and shifts none. */
  if (partner.lane == WEFT_NONE)
    return find_rank (self, comm, channel->peer) != WEFT_NONE;

  is_whole = weft_id_map_lookup (&self->whole_collectives, partner.row);
  if (is_whole == WEFT_ID_MAP_MISSING)
    {
      is_whole =
          holds_collective (self, comm, weft_trace_get_collective (self->trace, partner.row));
      weft_id_map_insert (&self->whole_collectives, partner.row, is_whole);
    }

  return is_whole;
}

static void
append_letters (GString *letters, const char *text)
{
  for (; *text != '\0'; text++)
    if (g_ascii_isalpha (*text))
      g_string_append_c (letters, g_ascii_tolower (*text));
}

/* By its name, however the input spells that, or else by who waits for whom. */
static OTF2_CollectiveOp
choose_operation (Otf2Writer *self, const WeftOperation *operation)
{
  static const OTF2_CollectiveOp by_pattern[] = {
    [WEFT_PATTERN_ALL_TO_ALL] = OTF2_COLLECTIVE_OP_BARRIER,
    [WEFT_PATTERN_ONE_TO_ALL] = OTF2_COLLECTIVE_OP_BCAST,
    [WEFT_PATTERN_ALL_TO_ONE] = OTF2_COLLECTIVE_OP_REDUCE,
    [WEFT_PATTERN_SCAN] = OTF2_COLLECTIVE_OP_SCAN,
    [WEFT_PATTERN_LOCAL] = OTF2_COLLECTIVE_OP_ALLTOALLV,
  };
  g_autoptr (GString) own = g_string_new (NULL);
  g_autoptr (GString) other = g_string_new (NULL);

  append_letters (own, weft_catalog_get_string (self->catalog, operation->name));
  g_string_erase (own, 0, g_str_has_prefix (own->str, "mpi") ? strlen ("mpi") : 0);

  for (OTF2_CollectiveOp kind = 0; otf2_collective_get_name (kind) != NULL; kind++)
    {
      append_letters (g_string_truncate (other, 0), otf2_collective_get_name (kind));
      if (g_string_equal (own, other))
        return kind;
    }

  return by_pattern[operation->pattern];
}

static void
write_member (Otf2Writer *self,
              OTF2_EvtWriter *events,
              OTF2_TimeStamp stamp,
              WeftEndpointRef member,
              const Comm *comm)
{
  const WeftEndpoints *endpoints = get_endpoints (self, member.lane);
  WeftCollective collective =
      weft_trace_get_collective (self->trace, weft_trace_find_collective (self->trace, member));
  WeftOperationId id = weft_column_get (&endpoints->tags, member.row);
  const WeftOperation *operation = weft_catalog_get_operation (self->catalog, id);
  guint32 root = find_rank (self, comm, operation->root);
  guint64 sent = weft_column_get (&endpoints->bytes, member.row);
  guint64 received = weft_column_get (&endpoints->bytes_received, member.row);
  guint64 request = weft_column_get (&endpoints->requests, member.row);
  guint32 kind = weft_id_map_lookup (&self->operations, id);

  if (kind == WEFT_ID_MAP_MISSING)
    weft_id_map_insert (&self->operations, id, kind = choose_operation (self, operation));

  OTF2_AttributeList_AddStringRef (self->attributes, EXTRACT_ATTRIBUTE_OPERATION,
                                   otf2_writer_get_string (self, operation->name));
  OTF2_AttributeList_AddStringRef (
      self->attributes, EXTRACT_ATTRIBUTE_PATTERN,
      otf2_writer_get_text (self, otf2_extract_patterns[collective.pattern]));

  if (request != 0)
    RECORD (self, events, NonBlockingCollectiveComplete, stamp, kind, comm->id, root, sent,
            received, request - 1);
  else
    RECORD (self, events, MpiCollectiveEnd, stamp, kind, comm->id, root, sent, received);
}

/* A tag that is the id of its link can be too long, and a short one takes its place. Those count
 * down from the top, which MPI's own tags do not reach. */
static guint32
shorten_tag (Otf2Writer *self, guint64 tag)
{
  guint32 position;

  if (tag <= G_MAXINT32)
    return tag;

  position = weft_id_map_lookup (&self->long_tags, tag);
  if (position == WEFT_ID_MAP_MISSING)
    weft_id_map_insert (&self->long_tags, tag, position = self->long_tags.count);

  return G_MAXUINT32 - 1 - position;
}

void
otf2_writer_write_endpoint (Otf2Writer *self,
                            OTF2_EvtWriter *events,
                            OTF2_TimeStamp stamp,
                            WeftEndpointRef endpoint)
{
  const WeftEndpoints *endpoints = get_endpoints (self, endpoint.lane);
  const WeftChannel *channel = weft_endpoints_get_channel (endpoints, endpoint.row);
  WeftEndpointRef partner = weft_trace_get_partner (self->trace, endpoint);
  Comm *comm = weft_id_table_find (&self->comms, channel->scope);
  guint64 bytes = weft_column_get (&endpoints->bytes, endpoint.row);
  guint64 request = weft_column_get (&endpoints->requests, endpoint.row);
  guint32 peer, tag;

  if (comm->id == OTF2_UNDEFINED_COMM)
    {
      comm->id = self->used_comms.length;
      *weft_vector_push (&self->used_comms, Comm *) = comm;
    }

  if (channel->role == WEFT_ROLE_MEMBER)
    {
      write_member (self, events, stamp, endpoint, comm);
      return;
    }

  peer = find_rank (self, comm, partner.lane != WEFT_NONE ? partner.lane : channel->peer);
  tag = shorten_tag (self, weft_column_get (&endpoints->tags, endpoint.row));
  if (channel->role == WEFT_ROLE_SEND && request != 0)
    RECORD (self, events, MpiIsend, stamp, peer, comm->id, tag, bytes, request - 1);
  else if (channel->role == WEFT_ROLE_SEND)
    RECORD (self, events, MpiSend, stamp, peer, comm->id, tag, bytes);
  else if (request != 0)
    RECORD (self, events, MpiIrecv, stamp, peer, comm->id, tag, bytes, request - 1);
  else
    RECORD (self, events, MpiRecv, stamp, peer, comm->id, tag, bytes);
}

void
otf2_writer_write_loose_end (Otf2Writer *self,
                             OTF2_EvtWriter *events,
                             OTF2_TimeStamp stamp,
                             WeftEndpointRef endpoint)
{
  static const char *const names[][2] = {
    [WEFT_ROLE_SEND] = { "Send across the cut", "Unmatched send" },
    [WEFT_ROLE_RECEIVE] = { "Receive across the cut", "Unmatched receive" },
    [WEFT_ROLE_MEMBER] = { "Collective across the cut" },
  };
  const WeftEndpoints *endpoints = get_endpoints (self, endpoint.lane);
  const WeftChannel *channel = weft_endpoints_get_channel (endpoints, endpoint.row);
  WeftEndpointRef partner = weft_trace_get_partners (self->trace, endpoint.lane)[endpoint.row];
  WeftLaneId peer = partner.lane != WEFT_NONE ? partner.lane : channel->peer;
  guint64 tag = weft_column_get (&endpoints->tags, endpoint.row);
  const WeftCatalog *catalog = self->catalog;

  if (peer < weft_trace_get_n_lanes (self->trace))
    {
      g_autofree char *label = weft_trace_dup_lane_label (self->trace, peer);

      otf2_writer_add_text (self, "peer", label);
    }

  if (channel->role == WEFT_ROLE_MEMBER)
    otf2_writer_add_text (
        self, "operation",
        weft_catalog_get_string (catalog, weft_catalog_get_operation (catalog, tag)->name));
  else
    otf2_writer_add_number (self, "tag", tag);
  otf2_writer_add_number (self, "bytes", weft_column_get (&endpoints->bytes, endpoint.row));
  otf2_writer_add_text (
      self, "communicator",
      weft_catalog_get_string (catalog, weft_catalog_get_scope (catalog, channel->scope)->name));

  otf2_writer_write_note (self, events, stamp, names[channel->role][partner.lane == WEFT_NONE]);
}
