/* Reads one stream of events. A bare number sets the time, *N the process, and records follow. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/otf/otf-archive.h"
#include "model/weft-catalog-cache.h"

#define COUNTER_TYPE(properties) ((properties) >> 5 & 0xf)
#define COUNTER_FLOAT 8
#define COUNTER_DOUBLE 9
#define IO_OPERATION_MASK 0x1f

/* What is known of one process while its stream is read. */
typedef struct
{
  const OtfProcess *process;
  WeftLaneBuilder *lane; /* NULL if it is not wanted */
  WeftTime time;
  guint64 n_records;
  gboolean has_ended;
  WeftIdTable ranks;       /* guint32, by process group */
  WeftIdTable collectives; /* WeftMember, by matching id */
} Thread;

typedef enum
{
  LINE_RECORD,
  LINE_TIME,
  LINE_PROCESS,
} LineKind;

typedef struct
{
  const OtfArchive *archive;
  guint64 id;
  WeftTime time;
  WeftTime record_time;
  LineKind last_line;
  Thread *thread;
  OtfKeyValues extras;
  WeftIdTable threads;
  WeftCatalogCache cache;
  guint64 n_undefined;
  guint64 n_unknown;
} Stream;

static void
add_property (Stream *self, const char *key, WeftValueType type, guint64 value)
{
  *weft_vector_push (&self->extras.properties, WeftProperty) =
      weft_property_number (weft_catalog_cache_get_string (&self->cache, key), type, value);
}

static inline WeftEventProperties
take_properties (Stream *self, guint64 source)
{
  WeftVector *properties = &self->extras.properties;
  gsize count;

  if (G_UNLIKELY (source != 0))
    add_property (self, "source", WEFT_VALUE_STRING,
                  otf_archive_get_name (self->archive, TABLE_SOURCE, source));
  if (G_LIKELY (properties->length == 0))
    return 0;

  count = properties->length;
  properties->length = 0;

  return weft_lane_builder_add_properties (self->thread->lane, properties->data, count);
}

static WeftNameId
name_undefined_function (Stream *self, guint64 token)
{
  char text[128];

  self->n_undefined++;
  g_snprintf (text, sizeof text, _ ("Undefined function %llu"), (unsigned long long) token);

  return weft_catalog_add_plain_name (self->archive->catalog, text, WEFT_CATEGORY_OTHER);
}

/* In a leave, 0 stands for the innermost function. In an enter it is a function like any other. */
static inline void
pass_edge (Stream *self, gboolean enters, guint64 token, guint64 source)
{
  WeftNameId name = 0;

  if (enters || token != 0)
    {
      const OtfDefinition *function = otf_archive_find (self->archive, TABLE_FUNCTION, token);

      name = G_LIKELY (function != NULL) ? function->id : name_undefined_function (self, token);
    }

  (enters ? weft_lane_builder_enter : weft_lane_builder_leave) (
      self->thread->lane, self->time, name, take_properties (self, source));
}

static WeftLaneId
find_lane (const Stream *self, guint64 token, WeftLaneId fallback)
{
  const OtfProcess *process = weft_id_table_find (&self->archive->processes, token);

  return process != NULL ? process->lane : fallback;
}

/* Producers that know no communicators write 0, or numbers that they never define. */
static WeftScopeId
get_scope (Stream *self, guint64 token)
{
  const OtfDefinition *group = otf_archive_find (self->archive, TABLE_PROCESS_GROUP, token);

  if (G_LIKELY (group != NULL))
    return group->id;

  return weft_catalog_add_scope (self->archive->catalog,
                                 &(WeftScope){ .key = token, .kind = WEFT_LINK_MESSAGE });
}

static void
add_message (Stream *self, const OtfRecord *record)
{
  WeftLinkEnd end = {
    .time = self->time,
    .scope = get_scope (self, otf_record_get (record, FIELD_COMM)),
    .peer = find_lane (self, otf_record_get (record, FIELD_FIRST), WEFT_PEER_NOBODY),
    .tag = otf_record_get (record, FIELD_TAG),
    .bytes = otf_record_get (record, FIELD_LENGTH),
    .properties = take_properties (self, otf_record_get (record, FIELD_SOURCE)),
  };

  (record->kind == OTF_SEND ? weft_lane_builder_send
                            : weft_lane_builder_receive) (self->thread->lane, &end);
}

static double
decode_counter (guint type, guint64 bits)
{
  if (type == COUNTER_FLOAT || type == COUNTER_DOUBLE)
    return otf_float_from_bits (bits, type == COUNTER_DOUBLE);

  /* The odd types are signed, and of 8, 4 and 2 bytes. */
  if (type % 2 == 1 && type < 6)
    return type == 1   ? (double) (gint64) bits
           : type == 3 ? (double) (gint32) bits
                       : (double) (gint16) bits;

  return (double) bits;
}

static guint32
get_rank (Stream *self, guint64 token)
{
  const OtfDefinition *group = otf_archive_find (self->archive, TABLE_PROCESS_GROUP, token);
  guint32 *rank = weft_id_table_find (&self->thread->ranks, token);

  if (rank == NULL)
    {
      rank = weft_id_table_ensure (&self->thread->ranks, token);
      *rank = group != NULL ? otf_archive_find_rank (self->archive, group, self->thread->process)
                            : self->thread->process->top->lane;
    }

  return *rank;
}

/* A member that moved no data need not have waited, unless that is all that the operation does. */
static WeftOperationId
get_operation (Stream *self, guint64 token, guint64 root, gboolean moves_data)
{
  const OtfDefinition *collective = otf_archive_find (self->archive, TABLE_COLLECTIVE, token);
  WeftOperation operation = {
    .name = collective != NULL ? collective->name
                               : weft_catalog_cache_get_string (&self->cache, "Collective"),
    .pattern = collective != NULL && (moves_data || collective->is_barrier) ? collective->detail
                                                                            : WEFT_PATTERN_LOCAL,
    .root = root != 0 ? find_lane (self, root, WEFT_NONE) : WEFT_NONE,
  };

  self->n_undefined += collective == NULL;

  return weft_catalog_cache_get_operation (&self->cache, &operation);
}

static WeftMember
make_member (Stream *self, const OtfRecord *record)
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
    .properties = take_properties (self, otf_record_get (record, FIELD_SOURCE)),
  };
}

static void
begin_collective (Stream *self, const OtfRecord *record)
{
  guint64 id = otf_record_get (record, FIELD_HANDLE);
  WeftMember *unfinished = weft_id_table_find (&self->thread->collectives, id);

  if (unfinished != NULL)
    weft_lane_builder_add_member (self->thread->lane, unfinished);
  *(WeftMember *) weft_id_table_ensure (&self->thread->collectives, id) =
      make_member (self, record);
}

/* Returns %FALSE if the record has more to say than that a collective has ended. */
static gboolean
end_collective (Stream *self, const OtfRecord *record)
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

typedef enum
{
  AS_NUMBER,
  AS_BYTES,
  AS_TEXT,
  AS_TICKS,
  AS_PROCESS,
  AS_GROUP,
  AS_FILE,
  AS_IO_OPERATION,
} Meaning;

/* The records with no better picture, and what their first value is. */
static const struct
{
  const char *name;
  WeftCategory category;
  const char *key;
  Meaning meaning;
} instants[OTF_N_KINDS] = {
  [OTF_COMMENT] = { "Comment", WEFT_CATEGORY_OTHER, "text", AS_TEXT },
  [OTF_NOTHING] = { "NoOp", WEFT_CATEGORY_OTHER, "value", AS_NUMBER },
  [OTF_COUNTER] = { "Counter", WEFT_CATEGORY_OTHER, "counter", AS_NUMBER },
  [OTF_COLLECTIVE_END] = { "EndCollective", WEFT_CATEGORY_MPI, "id", AS_NUMBER },
  [OTF_PROCESS_BEGIN] = { "BeginProcess", WEFT_CATEGORY_MEASUREMENT, "value", AS_NUMBER },
  [OTF_PROCESS_END] = { "EndProcess", WEFT_CATEGORY_MEASUREMENT, "value", AS_NUMBER },
  [OTF_IO] = { "FileOperation", WEFT_CATEGORY_IO, "file", AS_FILE },
  [OTF_IO_BEGIN] = { "BeginFileOperation", WEFT_CATEGORY_IO, "id", AS_NUMBER },
  [OTF_IO_END] = { "EndFileOperation", WEFT_CATEGORY_IO, "file", AS_FILE },
  [OTF_OLD_IO_BEGIN] = { "BeginFileOperation", WEFT_CATEGORY_IO, "handle", AS_NUMBER },
  [OTF_OLD_IO_END] = { "EndFileOperation", WEFT_CATEGORY_IO, "file", AS_FILE },
  [OTF_RMA_PUT] = { "RmaPut", WEFT_CATEGORY_TRANSFER, "origin", AS_PROCESS },
  [OTF_RMA_PUT_REMOTE_END] = { "RmaPutRemoteEnd", WEFT_CATEGORY_TRANSFER, "origin", AS_PROCESS },
  [OTF_RMA_GET] = { "RmaGet", WEFT_CATEGORY_TRANSFER, "origin", AS_PROCESS },
  [OTF_RMA_END] = { "RmaEnd", WEFT_CATEGORY_TRANSFER, "remote", AS_PROCESS },
};

static const struct
{
  const char *key;
  OtfField field;
  Meaning meaning;
} instant_fields[] = {
  { "operation", FIELD_OPERATION, AS_IO_OPERATION },
  { "target", FIELD_PROCESS, AS_PROCESS },
  { "communicator", FIELD_COMM, AS_GROUP },
  { "tag", FIELD_TAG, AS_NUMBER },
  { "bytes", FIELD_LENGTH, AS_BYTES },
  { "bytes", FIELD_BYTES, AS_BYTES },
  { "duration", FIELD_DURATION, AS_TICKS },
  { "handle", FIELD_HANDLE, AS_NUMBER },
  { "id", FIELD_MATCH, AS_NUMBER },
  { "value", FIELD_VALUE, AS_NUMBER },
};

static void
describe_io_operation (Stream *self, const char *key, guint64 value)
{
  static const char *const operations[] = {
    "open",   "close",     "read", "write", "seek",   "unlink",
    "rename", "duplicate", "sync", "lock",  "unlock",
  };
  static const char *const flags[] = { "failed", "asynchronous", "collective",
                                       "direct", "synchronous",  "read lock" };
  guint operation = value & IO_OPERATION_MASK;

  add_property (self, key, WEFT_VALUE_STRING,
                weft_catalog_cache_get_string (&self->cache, operation < G_N_ELEMENTS (operations)
                                                                 ? operations[operation]
                                                                 : "other"));
  for (guint i = 0; i < G_N_ELEMENTS (flags); i++)
    if (value >> i & (IO_OPERATION_MASK + 1))
      add_property (self, flags[i], WEFT_VALUE_BOOLEAN, TRUE);
}

static void
describe_field (Stream *self,
                const OtfRecord *record,
                OtfField field,
                const char *key,
                Meaning meaning)
{
  const OtfArchive *archive = self->archive;
  guint64 value = otf_record_get (record, field);
  WeftLaneId lane = meaning == AS_PROCESS ? find_lane (self, value, WEFT_NONE) : WEFT_NONE;
  WeftStringId text = meaning == AS_TEXT ? otf_archive_add_text (archive, record, field)
                      : meaning == AS_GROUP
                          ? otf_archive_get_name (archive, TABLE_PROCESS_GROUP, value)
                      : meaning == AS_FILE ? otf_archive_get_name (archive, TABLE_FILE, value)
                                           : 0;

  if (text != 0 || meaning == AS_TEXT)
    add_property (self, key, WEFT_VALUE_STRING, text);
  else if (lane != WEFT_NONE)
    add_property (self, key, WEFT_VALUE_LANE, lane);
  else if (meaning == AS_IO_OPERATION)
    describe_io_operation (self, key, value);
  else if (meaning == AS_TICKS)
    add_property (
        self, key, WEFT_VALUE_DURATION,
        weft_ticks_to_nanoseconds (MIN (value, WEFT_TIME_LIMIT), archive->ticks_per_second));
  else
    add_property (self, key, meaning == AS_BYTES ? WEFT_VALUE_BYTES : WEFT_VALUE_UNSIGNED, value);
}

static void
add_instant (Stream *self, const OtfRecord *record, const char *next_line)
{
  WeftCatalog *catalog = self->archive->catalog;
  gboolean is_known = instants[record->kind].name != NULL;
  WeftNameId name =
      is_known ? weft_catalog_cache_get_name (&self->cache, instants[record->kind].name,
                                              instants[record->kind].category)
               : weft_catalog_cache_get_name (&self->cache, "Unknown", WEFT_CATEGORY_OTHER);

  self->n_unknown += !is_known;
  if (!is_known)
    add_property (
        self, "record", WEFT_VALUE_STRING,
        weft_catalog_add_string_len (catalog, record->line, next_line - record->line - 1));
  else if (otf_record_has (record, FIELD_FIRST))
    describe_field (self, record, FIELD_FIRST, instants[record->kind].key,
                    instants[record->kind].meaning);

  for (gsize i = 0; is_known && i < G_N_ELEMENTS (instant_fields); i++)
    if (otf_record_has (record, instant_fields[i].field))
      describe_field (self, record, instant_fields[i].field, instant_fields[i].key,
                      instant_fields[i].meaning);

  weft_lane_builder_add_instant (self->thread->lane, self->time, name,
                                 take_properties (self, otf_record_get (record, FIELD_SOURCE)));
}

/* Returns %FALSE for a counter that is not defined. */
static gboolean
add_sample (Stream *self, const OtfRecord *record)
{
  const OtfDefinition *counter =
      otf_archive_find (self->archive, TABLE_COUNTER, otf_record_get (record, FIELD_FIRST));

  self->n_undefined += counter == NULL;
  if (counter != NULL)
    weft_lane_builder_add_sample (
        self->thread->lane, self->time, counter->id,
        decode_counter (COUNTER_TYPE (counter->detail), otf_record_get (record, FIELD_VALUE)),
        take_properties (self, 0));

  return counter != NULL;
}

/* Returns %FALSE if the record is best shown as an instant. */
static gboolean
add_event (Stream *self, const OtfRecord *record)
{
  WeftMember member;

  switch (record->kind)
    {
    case OTF_ENTER:
    case OTF_LEAVE:
      pass_edge (self, record->kind == OTF_ENTER, otf_record_get (record, FIELD_FIRST),
                 otf_record_get (record, FIELD_SOURCE));
      return TRUE;
    case OTF_SEND:
    case OTF_RECEIVE:
      add_message (self, record);
      return TRUE;
    case OTF_COUNTER:
      return add_sample (self, record);
    case OTF_COLLECTIVE:
      member = make_member (self, record);
      weft_lane_builder_add_member (self->thread->lane, &member);
      return TRUE;
    case OTF_COLLECTIVE_BEGIN:
      begin_collective (self, record);
      return TRUE;
    case OTF_COLLECTIVE_END:
      return end_collective (self, record);
    case OTF_PROCESS_END:
      self->thread->has_ended = TRUE;
      return FALSE;
    default:
      return FALSE;
    }
}

/* The writer lets no time run backwards, so one that does is damage. */
static inline gboolean
count_record (Stream *self)
{
  Thread *thread = self->thread;

  if (G_UNLIKELY (thread == NULL || self->time < thread->time))
    return FALSE;

  thread->time = self->record_time = self->time;
  thread->n_records++;
  self->last_line = LINE_RECORD;

  return TRUE;
}

/* The readers of lines return the start of the next, or %NULL if theirs is damaged. */

static const char *
read_record (Stream *self, const char *line)
{
  OtfRecord record;
  const char *next = otf_parse_record (line, &record);

  if (next == NULL)
    return NULL;

  if (record.kind == OTF_KEY_VALUE)
    {
      otf_key_values_take (&self->extras, self->archive, &record);
      return next;
    }

  /* A snapshot only repeats what the events before it have said. */
  if (record.kind == OTF_UNKNOWN && line[0] == 'T')
    self->record_time = self->time;
  else if (!count_record (self))
    return NULL;
  else if (self->thread->lane != NULL && !add_event (self, &record))
    add_instant (self, &record, next);
  self->extras.properties.length = 0;

  return next;
}

/* Most records are a short enter or leave with nothing after the function. */
static inline const char *
read_edge (Stream *self, const char *line)
{
  guint64 token;
  const char *end = otf_parse_number (line + 1, &token);

  if (G_UNLIKELY (*end != '\n' || self->thread == NULL || self->thread->lane == NULL))
    return read_record (self, line);
  if (G_UNLIKELY (!count_record (self)))
    return NULL;

  pass_edge (self, line[0] == 'E', token, 0);

  return end + 1;
}

static inline const char *
read_time (Stream *self, const char *line)
{
  guint64 time;
  const char *end = otf_parse_number (line, &time);

  self->time = (WeftTime) time;
  self->last_line = LINE_TIME;

  return time <= WEFT_TIME_LIMIT ? otf_finish_line (end) : NULL;
}

/* Only a process's own stream may fill its lane, since other streams are read at the same time. */
static Thread *
add_thread (Stream *self, guint64 token)
{
  const OtfArchive *archive = self->archive;
  const OtfProcess *process = weft_id_table_find (&archive->processes, token);
  Thread *thread;

  if (process == NULL || !process->has_stream || process->stream != self->id)
    return NULL;

  thread = weft_id_table_ensure (&self->threads, token);
  thread->process = process;
  thread->ranks = WEFT_ID_TABLE_INIT (guint32);
  thread->collectives = WEFT_ID_TABLE_INIT (WeftMember);
  if (weft_load_request_wants_lane (archive->request, process->lane))
    thread->lane = weft_builder_open_lane (archive->builder, process->lane);

  return thread;
}

static inline const char *
read_process (Stream *self, const char *line)
{
  guint64 token;
  const char *end = otf_parse_number (otf_skip_blanks (line + 1), &token);

  self->thread = weft_id_table_find (&self->threads, token);
  if (G_UNLIKELY (self->thread == NULL))
    self->thread = add_thread (self, token);
  self->last_line = LINE_PROCESS;

  return otf_finish_line (end);
}

static const char *
read_lines (const char *line, const char *end, gpointer data)
{
  Stream *self = data;

  for (const char *next; line < end; line = next)
    {
      if (otf_is_digit (*line))
        {
          /* A process and a record follow nearly every time, which is easier to predict here. */
          next = read_time (self, line);
          if (G_LIKELY (next != NULL && next < end && *next == '*'))
            next = read_process (self, line = next);
        }
      else if (*line == 'E' || *line == 'L')
        next = read_edge (self, line);
      else if (*line == '*')
        next = read_process (self, line);
      else if (g_ascii_isspace (*line))
        next = line + 1;
      else
        next = read_record (self, line);

      if (G_UNLIKELY (next == NULL))
        return line;
    }

  return NULL;
}

/* Whether a stream that ends at the end of a line has still been cut. */
static gboolean
is_cut (const Stream *self)
{
  if (self->last_line != LINE_RECORD)
    return self->last_line == LINE_TIME || self->time != self->record_time;
  if (self->archive->marks_ends)
    return TRUE;

  WEFT_ID_TABLE_FOREACH (&self->threads, const Thread, thread)
    if (thread->lane != NULL && !thread->has_ended
        && weft_lane_builder_get_depth (thread->lane) > 0)
      return TRUE;

  return FALSE;
}

static void
finish_thread (Stream *self, Thread *thread)
{
  if (thread->lane != NULL)
    {
      WEFT_ID_TABLE_FOREACH (&thread->collectives, const WeftMember, unfinished)
        weft_lane_builder_add_member (thread->lane, unfinished);
      weft_lane_builder_count_records (thread->lane, thread->n_records);
      weft_builder_close_lane (self->archive->builder, thread->lane);
    }

  weft_id_table_clear (&thread->ranks);
  weft_id_table_clear (&thread->collectives);
}

void
otf_archive_read_stream (const OtfArchive *self, guint64 id, const char *file)
{
  Stream stream = {
    .archive = self,
    .id = id,
    .threads = WEFT_ID_TABLE_INIT (Thread),
    .cache = { .catalog = self->catalog },
  };

  if (otf_archive_read_file (self, file, id, read_lines, &stream) && is_cut (&stream))
    weft_file_reports_add (self->reports, id, WEFT_SEVERITY_LOSS, file,
                           _ ("cut short after time %llx"),
                           (unsigned long long) stream.record_time);
  if (stream.n_undefined > 0)
    weft_file_reports_add (self->reports, id, WEFT_SEVERITY_LOSS, file,
                           _ ("references to definitions that do not exist: %llu"),
                           (unsigned long long) stream.n_undefined);
  if (stream.n_unknown > 0)
    weft_file_reports_add (self->reports, id, WEFT_SEVERITY_LOSS, file,
                           _ ("records of no known kind, shown as instants: %llu"),
                           (unsigned long long) stream.n_unknown);

  WEFT_ID_TABLE_FOREACH (&stream.threads, Thread, thread)
    finish_thread (&stream, thread);
  otf_key_values_clear (&stream.extras);
  weft_id_table_clear (&stream.threads);
  weft_catalog_cache_clear (&stream.cache);
}
