/* Messages and collectives. */

#include "config.h"

#include "loaders/otf/otf-stream.h"

/* Producers that know no communicators write 0, or numbers that they never define. */
static WeftScopeId
get_scope (OtfStream *self, guint64 token)
{
  const OtfDefinition *group = otf_archive_find (self->archive, TABLE_PROCESS_GROUP, token);

  if (G_LIKELY (group != NULL))
    return group->id;

  return weft_catalog_add_scope (self->archive->catalog,
                                 &(WeftScope){ .key = token, .kind = WEFT_LINK_MESSAGE });
}

void
otf_stream_add_message (OtfStream *self, const OtfRecord *record)
{
  WeftLinkEnd end = {
    .time = self->time,
    .scope = get_scope (self, otf_record_get (record, FIELD_COMM)),
    .peer = otf_stream_find_lane (self, otf_record_get (record, FIELD_FIRST), WEFT_PEER_NOBODY),
    .tag = otf_record_get (record, FIELD_TAG),
    .bytes = otf_record_get (record, FIELD_LENGTH),
    .properties = otf_stream_take_properties (self, otf_record_get (record, FIELD_SOURCE)),
  };

  (record->kind == OTF_SEND ? weft_lane_builder_send
                            : weft_lane_builder_receive) (self->thread->lane, &end);
}

static guint32
get_rank (OtfStream *self, guint64 token)
{
  const OtfDefinition *group = otf_archive_find (self->archive, TABLE_PROCESS_GROUP, token);
  guint32 *rank = weft_id_table_find (&self->thread->ranks, token);

  if (rank == NULL)
    {
      rank = weft_id_table_ensure (&self->thread->ranks, token);
      *rank = group != NULL ? otf_group_find_rank (group, self->thread->process)
                            : self->thread->process->top->lane;
    }

  return *rank;
}

/* A member that moved no data need not have waited, unless that is all that the operation does. */
static WeftOperationId
get_operation (OtfStream *self, guint64 token, guint64 root, gboolean moves_data)
{
  const OtfDefinition *collective = otf_archive_find (self->archive, TABLE_COLLECTIVE, token);
  WeftOperation operation = {
    .name = collective != NULL ? collective->name
                               : weft_catalog_cache_get_string (&self->cache, "Collective"),
    .pattern = collective != NULL && (moves_data || collective->is_barrier) ? collective->detail
                                                                            : WEFT_PATTERN_LOCAL,
    .root = root != 0 ? otf_stream_find_lane (self, root, WEFT_NONE) : WEFT_NONE,
  };

  self->n_undefined += collective == NULL;

  return weft_catalog_cache_get_operation (&self->cache, &operation);
}

static WeftMember
make_member (OtfStream *self, const OtfRecord *record)
{
  guint64 sent = otf_record_get (record, FIELD_SENT);
  guint64 received = otf_record_get (record, FIELD_RECEIVED);
  guint64 duration =
      MIN (otf_record_get (record, FIELD_DURATION), (guint64) (WEFT_TIME_LIMIT - self->time));

  return (WeftMember){
    .range = { self->time, self->time + (WeftTime) duration },
    .scope = get_scope (self, otf_record_get (record, FIELD_COMM)),
    .operation = get_operation (self, otf_record_get (record, FIELD_FIRST),
                                otf_record_get (record, FIELD_ROOT), sent > 0 || received > 0),
    .rank = get_rank (self, otf_record_get (record, FIELD_COMM)),
    .bytes_sent = sent,
    .bytes_received = received,
    .properties = otf_stream_take_properties (self, otf_record_get (record, FIELD_SOURCE)),
  };
}

void
otf_stream_add_collective (OtfStream *self, const OtfRecord *record)
{
  WeftMember member = make_member (self, record);

  weft_lane_builder_add_member (self->thread->lane, &member);
}

void
otf_stream_begin_collective (OtfStream *self, const OtfRecord *record)
{
  guint64 id = otf_record_get (record, FIELD_HANDLE);
  WeftMember *unfinished = weft_id_table_find (&self->thread->collectives, id);

  if (unfinished != NULL)
    weft_lane_builder_add_member (self->thread->lane, unfinished);
  *(WeftMember *) weft_id_table_ensure (&self->thread->collectives, id) =
      make_member (self, record);
}

/* Returns %FALSE if the record has more to say than that a collective has ended. */
gboolean
otf_stream_end_collective (OtfStream *self, const OtfRecord *record)
{
  WeftMember *member =
      weft_id_table_find (&self->thread->collectives, otf_record_get (record, FIELD_FIRST));

  if (member == NULL)
    return FALSE;

  member->range.end = self->time;
  weft_lane_builder_add_member (self->thread->lane, member);
  weft_id_table_remove (&self->thread->collectives, member);

  return self->extras.properties.length == 0;
}
