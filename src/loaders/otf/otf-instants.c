/* Records with no better picture become instants, with their fields as properties. */

#include "config.h"

#include "loaders/otf/otf-stream.h"

#define IO_OPERATION_MASK 0x1f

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

/* What each is called, and what its first value is. */
static const struct
{
  const char *name;
  const char *key;
  Meaning meaning;
  WeftCategory category;
} instants[OTF_N_KINDS] = {
  [OTF_COMMENT] = { "Comment", "text", AS_TEXT, WEFT_CATEGORY_OTHER },
  [OTF_NOTHING] = { "NoOp", "value", AS_NUMBER, WEFT_CATEGORY_OTHER },
  [OTF_COUNTER] = { "Counter", "counter", AS_NUMBER, WEFT_CATEGORY_OTHER },
  [OTF_COLLECTIVE_END] = { "EndCollective", "id", AS_NUMBER, WEFT_CATEGORY_MPI },
  [OTF_PROCESS_BEGIN] = { "BeginProcess", "value", AS_NUMBER, WEFT_CATEGORY_MEASUREMENT },
  [OTF_PROCESS_END] = { "EndProcess", "value", AS_NUMBER, WEFT_CATEGORY_MEASUREMENT },
  [OTF_IO] = { "FileOperation", "file", AS_FILE, WEFT_CATEGORY_IO },
  [OTF_IO_BEGIN] = { "BeginFileOperation", "id", AS_NUMBER, WEFT_CATEGORY_IO },
  [OTF_IO_END] = { "EndFileOperation", "file", AS_FILE, WEFT_CATEGORY_IO },
  [OTF_OLD_IO_BEGIN] = { "BeginFileOperation", "handle", AS_NUMBER, WEFT_CATEGORY_IO },
  [OTF_OLD_IO_END] = { "EndFileOperation", "file", AS_FILE, WEFT_CATEGORY_IO },
  [OTF_RMA_PUT] = { "RmaPut", "origin", AS_PROCESS, WEFT_CATEGORY_TRANSFER },
  [OTF_RMA_PUT_REMOTE_END] = { "RmaPutRemoteEnd", "origin", AS_PROCESS, WEFT_CATEGORY_TRANSFER },
  [OTF_RMA_GET] = { "RmaGet", "origin", AS_PROCESS, WEFT_CATEGORY_TRANSFER },
  [OTF_RMA_END] = { "RmaEnd", "remote", AS_PROCESS, WEFT_CATEGORY_TRANSFER },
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
describe_io_operation (OtfStream *self, const char *key, guint64 value)
{
  static const char *const operations[] = {
    "open",   "close",     "read", "write", "seek",   "unlink",
    "rename", "duplicate", "sync", "lock",  "unlock",
  };
  static const char *const flags[] = { "failed", "asynchronous", "collective",
                                       "direct", "synchronous",  "read lock" };
  guint operation = value & IO_OPERATION_MASK;

  otf_stream_add_property (
      self, key, WEFT_VALUE_STRING,
      weft_catalog_cache_get_string (
          &self->cache, operation < G_N_ELEMENTS (operations) ? operations[operation] : "other"));
  for (guint i = 0; i < G_N_ELEMENTS (flags); i++)
    if (value >> i & (IO_OPERATION_MASK + 1))
      otf_stream_add_property (self, flags[i], WEFT_VALUE_BOOLEAN, TRUE);
}

static void
describe_field (OtfStream *self,
                const OtfRecord *record,
                OtfField field,
                const char *key,
                Meaning meaning)
{
  const OtfArchive *archive = self->archive;
  guint64 value = otf_record_get (record, field);
  WeftLaneId lane =
      meaning == AS_PROCESS ? otf_stream_find_lane (self, value, WEFT_NONE) : WEFT_NONE;
  WeftStringId text = meaning == AS_TEXT ? otf_archive_add_text (archive, record, field)
                      : meaning == AS_GROUP
                          ? otf_archive_get_name (archive, TABLE_PROCESS_GROUP, value)
                      : meaning == AS_FILE ? otf_archive_get_name (archive, TABLE_FILE, value)
                                           : 0;

  if (text != 0 || meaning == AS_TEXT)
    otf_stream_add_property (self, key, WEFT_VALUE_STRING, text);
  else if (lane != WEFT_NONE)
    otf_stream_add_property (self, key, WEFT_VALUE_LANE, lane);
  else if (meaning == AS_IO_OPERATION)
    describe_io_operation (self, key, value);
  else if (meaning == AS_TICKS)
    otf_stream_add_property (
        self, key, WEFT_VALUE_DURATION,
        weft_ticks_to_nanoseconds (MIN (value, WEFT_TIME_LIMIT), archive->ticks_per_second));
  else
    otf_stream_add_property (self, key,
                             meaning == AS_BYTES ? WEFT_VALUE_BYTES : WEFT_VALUE_UNSIGNED, value);
}

void
otf_stream_add_instant (OtfStream *self, const OtfRecord *record, const char *next_line)
{
  WeftCatalog *catalog = self->archive->catalog;
  gboolean is_known = instants[record->kind].name != NULL;
  WeftNameId name =
      is_known ? weft_catalog_cache_get_name (&self->cache, instants[record->kind].name,
                                              instants[record->kind].category)
               : weft_catalog_cache_get_name (&self->cache, "Unknown", WEFT_CATEGORY_OTHER);

  self->n_unknown += !is_known;
  if (!is_known)
    otf_stream_add_property (
        self, "record", WEFT_VALUE_STRING,
        weft_catalog_add_string_len (catalog, record->line, next_line - record->line - 1));
  else if (otf_record_has (record, FIELD_FIRST))
    describe_field (self, record, FIELD_FIRST, instants[record->kind].key,
                    instants[record->kind].meaning);

  for (gsize i = 0; is_known && i < G_N_ELEMENTS (instant_fields); i++)
    if (otf_record_has (record, instant_fields[i].field))
      describe_field (self, record, instant_fields[i].field, instant_fields[i].key,
                      instant_fields[i].meaning);

  weft_lane_builder_add_instant (
      self->thread->lane, self->time, name,
      otf_stream_take_properties (self, otf_record_get (record, FIELD_SOURCE)));
}
