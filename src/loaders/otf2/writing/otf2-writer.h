#pragma once

/* The writing of an extract, and what its parts share. */

#include "loaders/otf2/otf2-extract.h"

/* A record has to fit into one chunk. */
#define LONGEST_STRING (OTF2_CHUNK_SIZE_MIN / 2)

/* What is defined when it is first used, and numbered in that order. */
typedef enum
{
  DEFINED_STRING,
  DEFINED_ATTRIBUTE,
  DEFINED_REGION,
  DEFINED_PARAMETER,
  DEFINED_METRIC,
  DEFINED_NODE,
  DEFINED_MARKER,
  N_DEFINED,
} Otf2Defined;

/* One track of a lane. The first tracks come first, in the order of the extract's lanes. */
typedef struct
{
  WeftLaneId lane;
  guint32 track;
  guint64 n_events;
} Otf2Stream;

/**
 * Otf2Writer:
 * @texts: a catalog of the writer's own, whose strings are the archive's
 * @failure: the first, after which nothing that is written counts
 * @locations: by lane
 */
typedef struct
{
  const WeftExtract *extract;
  WeftTrace *trace;
  const WeftCatalog *catalog;
  WeftCatalog *texts;

  OTF2_Archive *archive;
  OTF2_GlobalDefWriter *definitions;
  OTF2_AttributeList *attributes;
  OTF2_ErrorCode failure;

  WeftIdMap defined[N_DEFINED];
  WeftIdMap strings;                     /* by the id of the trace's string */
  WeftVector regions[WEFT_N_CATEGORIES]; /* guint64 */
  WeftIdMap locations;
  WeftVector streams;

  /* otf2-write-links.c */
  WeftVector world; /* guint64: the first location of each rank */
  WeftIdMap world_ranks;
  WeftIdTable comms;
  WeftVector used_comms;
  WeftIdMap whole_collectives;
  WeftIdMap operations;
  WeftIdMap long_tags;
} Otf2Writer;

static inline void
otf2_writer_check (Otf2Writer *self, OTF2_ErrorCode code)
{
  if (G_UNLIKELY (code != OTF2_SUCCESS) && self->failure == OTF2_SUCCESS)
    self->failure = code;
}

#define DEFINE(self, Record, ...)                                                                  \
  otf2_writer_check ((self), OTF2_GlobalDefWriter_Write##Record ((self)->definitions, __VA_ARGS__))

/* The record takes the attributes that have been added since the last one. */
#define RECORD(self, events, Record, ...)                                                          \
  otf2_writer_check ((self), OTF2_EvtWriter_##Record ((events), (self)->attributes, __VA_ARGS__))

/* The recorded times of @lane that are in the extract, with both ends. */
static inline WeftRange
otf2_writer_get_range (const Otf2Writer *self, WeftLaneId lane)
{
  const WeftClock *clock = weft_trace_get_clock (self->trace, lane);
  WeftRange range = self->extract->range;

  return (WeftRange){
    range.begin > 0 ? weft_clock_to_recorded (clock, range.begin) : -WEFT_TIME_LIMIT,
    range.end < weft_trace_get_duration (self->trace) ? weft_clock_to_recorded (clock, range.end)
                                                      : WEFT_TIME_LIMIT,
  };
}

static inline OTF2_TimeStamp
otf2_writer_get_stamp (const Otf2Writer *self, WeftLaneId lane, WeftTime recorded)
{
  WeftTime drawn = weft_clock_to_drawn (weft_trace_get_clock (self->trace, lane), recorded);

  return CLAMP (drawn, self->extract->range.begin, self->extract->range.end);
}

/* otf2-output.c */
gboolean otf2_write_extract (const WeftExtract *extract, GFile *output, GError **error);

/* otf2-writer.c */
gboolean otf2_write_archive (const WeftExtract *extract,
                             const char *folder,
                             const char *name,
                             GError **error);

/* otf2-write-definitions.c */
gboolean otf2_writer_number (Otf2Writer *self, Otf2Defined kind, guint64 key, guint32 *id);
OTF2_StringRef otf2_writer_get_text (Otf2Writer *self, const char *text);
OTF2_StringRef otf2_writer_get_string (Otf2Writer *self, WeftStringId string);
OTF2_RegionRef otf2_writer_get_region (Otf2Writer *self, WeftNameId name);
void otf2_writer_write_note (Otf2Writer *self,
                             OTF2_EvtWriter *events,
                             OTF2_TimeStamp stamp,
                             const char *text);
OTF2_MetricRef otf2_writer_get_metric (Otf2Writer *self, WeftCounterId counter);
OTF2_Type
otf2_writer_convert (Otf2Writer *self, const WeftProperty *property, OTF2_AttributeValue *value);
void otf2_writer_describe (const Otf2Writer *self,
                           const WeftProperty *property,
                           const char *bare_key,
                           GString *text);
void otf2_writer_add_text (Otf2Writer *self, const char *key, const char *text);
void otf2_writer_add_number (Otf2Writer *self, const char *key, guint64 number);
void otf2_writer_add_properties (Otf2Writer *self, const WeftLane *lane, WeftEventProperties set);
void otf2_writer_define_reserved_attributes (Otf2Writer *self);
void otf2_writer_define_categories (Otf2Writer *self);

/* otf2-write-places.c */
void otf2_writer_define_locations (Otf2Writer *self);

/* otf2-write-links.c */
void otf2_writer_list_comms (Otf2Writer *self);
void otf2_writer_define_comms (Otf2Writer *self);
void otf2_writer_clear_comms (Otf2Writer *self);
gboolean otf2_writer_keeps_endpoint (Otf2Writer *self, WeftEndpointRef endpoint);
void otf2_writer_write_endpoint (Otf2Writer *self,
                                 OTF2_EvtWriter *events,
                                 OTF2_TimeStamp stamp,
                                 WeftEndpointRef endpoint);
void otf2_writer_write_loose_end (Otf2Writer *self,
                                  OTF2_EvtWriter *events,
                                  OTF2_TimeStamp stamp,
                                  WeftEndpointRef endpoint);

/* otf2-write-events.c */
void otf2_writer_write_stream (Otf2Writer *self, OTF2_EvtWriter *events, const Otf2Stream *stream);
