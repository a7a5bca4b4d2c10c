/* The part of a lane builder that takes sends, receives, collectives and their requests. */

#include "config.h"

#include "model/lanes/weft-lane-builder-private.h"

/* The fields are those of #WeftEndpoints. */
typedef struct
{
  WeftTime time;
  guint64 lag;
  guint64 tag;
  guint64 bytes;
  guint64 bytes_received;
  guint64 request;
  guint32 channel;
  guint32 edge;
  guint32 overtaken;
  guint32 sequence; /* orders postings that share a time */
  WeftEventProperties properties;
} Row;

typedef struct
{
  WeftTime time;
  guint64 request;
  guint32 sequence;
  guint32 n_rows_before;
  WeftNameId name;
  gboolean needs_instant; /* if it is never completed */
} Posting;

G_ALWAYS_INLINE static inline guint32
find_channel (WeftEndpointBuilder *self, WeftChannel channel)
{
  guint64 key = (guint64) channel.scope << 34 | (guint64) channel.role << 32 | channel.peer;
  guint32 row = weft_id_map_lookup (&self->channel_rows, key);

  if (G_UNLIKELY (row == WEFT_ID_MAP_MISSING))
    {
      row = self->channels.length;
      weft_id_map_insert (&self->channel_rows, key, row);
      *weft_vector_push (&self->channels, WeftChannel) = channel;
    }

  return row;
}

/* Left to itself the compiler passes the channel through memory, and stalls reading it back. */
G_ALWAYS_INLINE static inline Row *
add_row (WeftLaneBuilder *self, WeftTime time, WeftChannel channel, WeftEventProperties properties)
{
  Row *row = weft_vector_push (&self->endpoints.rows, Row);

  self->endpoints.is_out_of_order |= self->endpoints.rows.length > 1 && time < row[-1].time;
  _weft_range_include (&self->range, time);
  *row = (Row){
    .time = time,
    .channel = find_channel (&self->endpoints, channel),
    .edge = self->calls.times.length,
    .sequence = self->endpoints.sequence++,
    .properties = properties,
  };

  return row;
}

G_ALWAYS_INLINE static inline Row *
add_link_end (WeftLaneBuilder *self, WeftRole role, const WeftLinkEnd *end)
{
  Row *row =
      add_row (self, end->time, (WeftChannel){ role, end->scope, end->peer }, end->properties);

  row->tag = end->tag;
  row->bytes = end->bytes;

  return row;
}

/* The posting stays readable until the next one is made. */
static Posting *
take_posting (WeftEndpointBuilder *self, guint64 request)
{
  guint32 slot = weft_id_map_steal (&self->posting_rows, request);

  if (slot == WEFT_ID_MAP_MISSING)
    return NULL;

  *weft_vector_push (&self->free_postings, guint32) = slot;

  return &weft_vector_index (&self->postings, Posting, slot);
}

static void
complete_posting (WeftEndpointBuilder *self, Row *row, guint64 request)
{
  Posting *posting = take_posting (self, request);

  row->request = request + 1;
  if (posting == NULL)
    return;

  posting->needs_instant = FALSE;
  row->lag = MAX (row->time - posting->time, 0);
  row->sequence = posting->sequence;
  row->overtaken = self->rows.length - 1 - posting->n_rows_before;
}

static void
drop_posting (WeftLaneBuilder *self, Posting *posting)
{
  WeftProperty request;

  if (!posting->needs_instant)
    return;

  posting->needs_instant = FALSE;
  request = weft_property_number (weft_catalog_add_string (self->catalog, "request"),
                                  WEFT_VALUE_UNSIGNED, posting->request);
  weft_lane_builder_add_instant (self, posting->time, posting->name,
                                 weft_lane_builder_add_properties (self, &request, 1));
}

void
weft_lane_builder_send (WeftLaneBuilder *self, const WeftLinkEnd *send)
{
  Row *row = add_link_end (self, WEFT_ROLE_SEND, send);

  if (send->has_request)
    {
      row->request = send->request + 1;
      weft_id_map_insert (&self->endpoints.send_rows, send->request,
                          self->endpoints.rows.length - 1);
    }
}

void
weft_lane_builder_receive (WeftLaneBuilder *self, const WeftLinkEnd *receive)
{
  Row *row = add_link_end (self, WEFT_ROLE_RECEIVE, receive);

  if (receive->has_request)
    complete_posting (&self->endpoints, row, receive->request);
}

void
weft_lane_builder_link (WeftLaneBuilder *self,
                        WeftTime sent,
                        WeftLaneBuilder *receiver,
                        WeftTime received,
                        WeftScopeId scope,
                        guint64 tag)
{
  WeftLinkEnd end = { .time = sent, .scope = scope, .peer = WEFT_PEER_ANY, .tag = tag };

  weft_lane_builder_send (self, &end);
  end.time = received;
  weft_lane_builder_receive (receiver, &end);
}

void
weft_lane_builder_add_member (WeftLaneBuilder *self, const WeftMember *member)
{
  Row *row =
      add_row (self, member->range.end,
               (WeftChannel){ WEFT_ROLE_MEMBER, member->scope, member->rank }, member->properties);

  row->tag = member->operation;
  row->bytes = member->bytes_sent;
  row->bytes_received = member->bytes_received;

  if (member->has_request)
    {
      complete_posting (&self->endpoints, row, member->request);
    }
  else if (member->range.begin < member->range.end)
    {
      row->lag = member->range.end - member->range.begin;
      _weft_range_include (&self->range, member->range.begin);
    }
}

void
weft_lane_builder_post_request (WeftLaneBuilder *self,
                                WeftTime time,
                                guint64 request,
                                WeftNameId name,
                                WeftEventProperties properties)
{
  WeftEndpointBuilder *endpoints = &self->endpoints;
  Posting *earlier = take_posting (endpoints, request);
  guint32 slot;

  if (G_UNLIKELY (earlier != NULL))
    {
      self->oddities[WEFT_ODDITY_OPEN_REQUEST]++;
      drop_posting (self, earlier);
    }

  if (endpoints->free_postings.length > 0)
    {
      slot =
          weft_vector_index (&endpoints->free_postings, guint32, --endpoints->free_postings.length);
    }
  else
    {
      slot = endpoints->postings.length;
      weft_vector_extend (&endpoints->postings, 1, sizeof (Posting));
    }

  weft_vector_index (&endpoints->postings, Posting, slot) = (Posting){
    .time = time,
    .request = request,
    .sequence = endpoints->sequence++,
    .n_rows_before = endpoints->rows.length,
    .name = name,
    .needs_instant = properties == 0,
  };
  weft_id_map_insert (&endpoints->posting_rows, request, slot);

  _weft_range_include (&self->range, time);
  if (properties != 0)
    weft_lane_builder_add_instant (self, time, name, properties);
}

static Row *
take_send (WeftEndpointBuilder *self, guint64 request)
{
  guint32 row = weft_id_map_steal (&self->send_rows, request);

  return row == WEFT_ID_MAP_MISSING ? NULL : &weft_vector_index (&self->rows, Row, row);
}

gboolean
weft_lane_builder_complete_send (WeftLaneBuilder *self, WeftTime time, guint64 request)
{
  Row *send = take_send (&self->endpoints, request);

  _weft_range_include (&self->range, time);
  if (send != NULL)
    send->lag = MAX (time - send->time, 0);

  return send != NULL;
}

/* A cancelled send meets no receive. */
void
weft_lane_builder_cancel_request (WeftLaneBuilder *self, guint64 request)
{
  Posting *posting = take_posting (&self->endpoints, request);
  Row *send = posting == NULL ? take_send (&self->endpoints, request) : NULL;

  if (posting != NULL)
    drop_posting (self, posting);

  if (send != NULL)
    {
      WeftChannel channel =
          weft_vector_index (&self->endpoints.channels, WeftChannel, send->channel);

      channel.peer = WEFT_PEER_NOBODY;
      send->channel = find_channel (&self->endpoints, channel);
    }
}

void
_weft_lane_builder_drop_postings (WeftLaneBuilder *self)
{
  self->oddities[WEFT_ODDITY_OPEN_REQUEST] += self->endpoints.posting_rows.count;
  for (gsize i = 0; i < self->endpoints.postings.length; i++)
    drop_posting (self, &weft_vector_index (&self->endpoints.postings, Posting, i));
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const Row *) a)->time, ((const Row *) b)->time);
}

static int
compare_postings (gconstpointer a, gconstpointer b, gpointer rows)
{
  const Row *first = (const Row *) rows + *(const guint32 *) a;
  const Row *second = (const Row *) rows + *(const guint32 *) b;
  int order =
      WEFT_COMPARE (first->time - (WeftTime) first->lag, second->time - (WeftTime) second->lag);

  return order != 0 ? order : WEFT_COMPARE (first->sequence, second->sequence);
}

/* An endpoint that came in step with the enters and leaves knows its place among equal times. */
static guint32
find_edge (const WeftTrack *calls, const Row *row)
{
  guint32 first, end;

  if ((row->edge == 0 || calls->times[row->edge - 1] <= row->time)
      && (row->edge == calls->n_edges || calls->times[row->edge] >= row->time)
      && (row->edge > 0 || calls->times[0] > row->time))
    return row->edge;

  first = weft_times_count_before (calls->times, calls->n_edges, row->time);
  end = weft_times_count_before (calls->times, calls->n_edges, row->time + 1);

  return end > first && weft_track_enters (calls, end - 1) ? end : first;
}

static void
sort_into_queues (WeftEndpointBuilder *self, WeftQueues *queues)
{
  Row *rows = self->rows.data;
  guint32 total = 0;

  queues->rows = weft_arena_array (queues->arena, guint32, self->rows.length);
  queues->ends = weft_arena_array (queues->arena, guint32, self->channels.length);
  memset (queues->ends, 0, self->channels.length * sizeof *queues->ends);

  for (gsize i = 0; i < self->rows.length; i++)
    queues->ends[rows[i].channel]++;
  for (gsize channel = 0; channel < self->channels.length; channel++)
    {
      guint32 length = queues->ends[channel];

      queues->ends[channel] = total;
      total += length;
    }
  for (gsize i = 0; i < self->rows.length; i++)
    queues->rows[queues->ends[rows[i].channel]++] = i;

  for (gsize channel = 0; channel < self->channels.length; channel++)
    {
      guint32 first = channel == 0 ? 0 : queues->ends[channel - 1];

      if (weft_vector_index (&self->channels, WeftChannel, channel).role == WEFT_ROLE_SEND)
        continue;

      for (guint32 i = first + 1; i < queues->ends[channel]; i++)
        if (compare_postings (&queues->rows[i - 1], &queues->rows[i], rows) > 0)
          {
            g_qsort_with_data (queues->rows + first, queues->ends[channel] - first,
                               sizeof (guint32), compare_postings, rows);
            break;
          }
    }
}

/* Needs the tracks of @lane. Leaves the builder empty. */
void
_weft_endpoint_builder_finish (WeftEndpointBuilder *self,
                               WeftArena *arena,
                               WeftLane *lane,
                               WeftQueues *queues)
{
  Row *rows = self->rows.data;
  guint32 count = self->rows.length;
  WeftTime *times = weft_arena_array (arena, WeftTime, count);
  gboolean reordered =
      self->is_out_of_order && weft_sort (rows, count, sizeof *rows, compare_times);
  WeftColumnField fields[] = {
    WEFT_COLUMN_FIELD (&lane->endpoints.channel_rows, Row, channel),
    WEFT_COLUMN_FIELD (&lane->endpoints.tags, Row, tag),
    WEFT_COLUMN_FIELD (&lane->endpoints.bytes, Row, bytes),
    WEFT_COLUMN_FIELD (&lane->endpoints.bytes_received, Row, bytes_received),
    WEFT_COLUMN_FIELD (&lane->endpoints.lags, Row, lag),
    WEFT_COLUMN_FIELD (&lane->endpoints.requests, Row, request),
    WEFT_COLUMN_FIELD (&lane->endpoints.overtaken, Row, overtaken),
    WEFT_COLUMN_FIELD (&lane->endpoints.edges, Row, edge),
    WEFT_COLUMN_FIELD (&lane->endpoints.properties, Row, properties),
  };

  for (guint32 i = 0; i < count; i++)
    {
      times[i] = rows[i].time;
      if (lane->n_tracks > 0)
        rows[i].edge = find_edge (&lane->tracks[0], &rows[i]);
      if (reordered && rows[i].overtaken > 0)
        rows[i].overtaken =
            i - weft_times_count_before (times, i, times[i] - (WeftTime) rows[i].lag + 1);
    }

  sort_into_queues (self, queues);

  lane->endpoints = (WeftEndpoints){
    .count = count,
    .n_channels = self->channels.length,
    .times = times,
    .grid = weft_grid_make (times, count, arena),
  };
  weft_columns_pack (arena, rows, sizeof *rows, count, fields, G_N_ELEMENTS (fields));
  lane->endpoints.channels = weft_arena_take (arena, &self->channels, sizeof (WeftChannel));

  self->rows.length = self->postings.length = self->free_postings.length = self->sequence = 0;
  self->is_out_of_order = FALSE;
  weft_id_map_clear (&self->channel_rows);
  weft_id_map_clear (&self->posting_rows);
  weft_id_map_clear (&self->send_rows);
}

void
_weft_endpoint_builder_clear (WeftEndpointBuilder *self)
{
  weft_vector_clear (&self->rows);
  weft_vector_clear (&self->channels);
  weft_vector_clear (&self->postings);
  weft_vector_clear (&self->free_postings);
  weft_id_map_clear (&self->channel_rows);
  weft_id_map_clear (&self->posting_rows);
  weft_id_map_clear (&self->send_rows);
}
