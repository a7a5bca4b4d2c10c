#pragma once

/* The reading of one stream of events. */

#include "loaders/otf/otf-archive.h"
#include "model/weft-catalog-cache.h"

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
} OtfThread;

typedef enum
{
  LINE_RECORD,
  LINE_TIME,
  LINE_PROCESS,
} OtfLineKind;

typedef struct
{
  const OtfArchive *archive;
  guint64 id;
  WeftTime first_time; /* negative until there is one */
  WeftTime time;
  WeftTime record_time;
  OtfLineKind last_line;
  OtfThread *thread;
  OtfKeyValues extras;
  WeftIdTable threads;
  WeftCatalogCache cache;
  guint64 n_undefined;
  guint64 n_unknown;
} OtfStream;

static inline void
otf_stream_add_property (OtfStream *self, const char *key, WeftValueType type, guint64 value)
{
  *weft_vector_push (&self->extras.properties, WeftProperty) =
      weft_property_number (weft_catalog_cache_get_string (&self->cache, key), type, value);
}

static inline WeftEventProperties
otf_stream_take_properties (OtfStream *self, guint64 source)
{
  WeftVector *properties = &self->extras.properties;
  gsize count;

  if (G_UNLIKELY (source != 0))
    otf_stream_add_property (self, "source", WEFT_VALUE_STRING,
                             otf_archive_get_name (self->archive, TABLE_SOURCE, source));
  if (G_LIKELY (properties->length == 0))
    return 0;

  count = properties->length;
  properties->length = 0;

  return weft_lane_builder_add_properties (self->thread->lane, properties->data, count);
}

static inline WeftLaneId
otf_stream_find_lane (const OtfStream *self, guint64 token, WeftLaneId fallback)
{
  const OtfProcess *process = weft_id_table_find (&self->archive->processes, token);

  return process != NULL ? process->lane : fallback;
}

/* otf-communication.c */
void otf_stream_add_message (OtfStream *self, const OtfRecord *record);
void otf_stream_add_collective (OtfStream *self, const OtfRecord *record);
void otf_stream_begin_collective (OtfStream *self, const OtfRecord *record);
gboolean otf_stream_end_collective (OtfStream *self, const OtfRecord *record);

/* otf-instants.c */
void otf_stream_add_instant (OtfStream *self, const OtfRecord *record, const char *next_line);
