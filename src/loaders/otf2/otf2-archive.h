#pragma once

/* What all the readers of an archive share. Once the events are being read, it does not change. */

#include <otf2/otf2.h>

#include "loading/weft-archive-folder.h"
#include "loading/weft-file-reports.h"
#include "loading/weft-loader.h"
#include "util/weft-id-map.h"
#include "util/weft-id-table.h"

/* A table of definitions. Those that a value can refer to have the number of its OTF2_Type. */
typedef enum
{
  KIND_STRING = OTF2_TYPE_STRING,
  KIND_ATTRIBUTE = OTF2_TYPE_ATTRIBUTE,
  KIND_LOCATION = OTF2_TYPE_LOCATION,
  KIND_REGION = OTF2_TYPE_REGION,
  KIND_GROUP = OTF2_TYPE_GROUP,
  KIND_METRIC = OTF2_TYPE_METRIC,
  KIND_COMM = OTF2_TYPE_COMM,
  KIND_PARAMETER = OTF2_TYPE_PARAMETER,
  KIND_RMA_WIN = OTF2_TYPE_RMA_WIN,
  KIND_SOURCE_PLACE = OTF2_TYPE_SOURCE_CODE_LOCATION,
  KIND_CALLING_CONTEXT = OTF2_TYPE_CALLING_CONTEXT,
  KIND_INTERRUPT_GENERATOR = OTF2_TYPE_INTERRUPT_GENERATOR,
  KIND_IO_FILE = OTF2_TYPE_IO_FILE,
  KIND_IO_HANDLE = OTF2_TYPE_IO_HANDLE,
  KIND_LOCATION_GROUP = OTF2_TYPE_LOCATION_GROUP,
  KIND_SYSTEM_TREE_NODE,
  KIND_METRIC_MEMBER,
  KIND_IO_PARADIGM,
  KIND_CART_DIMENSION,
  KIND_CART_TOPOLOGY,
  KIND_PARADIGM_LOCATIONS, /* the COMM_LOCATIONS group of each paradigm */
  N_KINDS,
} Otf2Kind;

/* How the record of every definition begins. Some are no more than this. */
typedef struct
{
  WeftStringId name;
  WeftVector properties; /* WeftProperty */
  WeftVector members;    /* guint64 */
} Otf2Definition;

/* A node of the system tree, or a location group. */
typedef struct
{
  Otf2Definition base;
  OTF2_SystemTreeNodeRef parent;
  OTF2_LocationGroupRef creator;
  gboolean is_placed;
  WeftLaneGroupId lane_group;
  WeftLaneId first_lane;
  guint32 rank;
} Otf2Container;

typedef struct
{
  Otf2Definition base;
  OTF2_LocationType type;
  OTF2_LocationGroupRef group;
  guint64 n_stated_events;
  Otf2Container *process;
  WeftLaneId lane;
} Otf2Location;

typedef struct
{
  Otf2Definition base;
  WeftNameId name;
} Otf2Region;

typedef struct
{
  Otf2Definition base;
  OTF2_GroupType type;
  OTF2_Paradigm paradigm;
  gboolean has_global_ranks;
} Otf2Group;

typedef struct
{
  Otf2Definition base;
  gboolean is_inter;
  OTF2_GroupRef groups[2];
  WeftLinkKind kind; /* only an extract has other links than messages in one */
  gboolean is_structure;
} Otf2Comm;

/* A window or a topology. */
typedef struct
{
  Otf2Definition base;
  OTF2_CommRef comm;
} Otf2CommUser;

typedef struct
{
  Otf2Definition base;
  WeftCounterId counter;
  double scale;
} Otf2MetricMember;

typedef struct Otf2CallingContext
{
  Otf2Definition base;
  OTF2_RegionRef region;
  OTF2_SourceCodeLocationRef place;
  const struct Otf2CallingContext *parent;
  guint depth; /* 1 for a root */
} Otf2CallingContext;

/**
 * Otf2Archive:
 * @stem: the anchor's path without its suffix
 * @name: the last part of @stem
 * @origin: the time that becomes 0
 * @expects_local_definitions: whether a location's events cannot be trusted without them
 */
typedef struct
{
  const WeftLoadRequest *request;
  WeftBuilder *builder;
  WeftCatalog *catalog;
  WeftFileReports *reports;
  char *stem;
  char *name;
  guint64 event_chunk_size;
  guint64 definition_chunk_size;
  OTF2_TimeStamp origin;
  guint64 length;
  guint64 ticks_per_second; /* 0 if the clock is not defined */
  gboolean expects_local_definitions;
  guint n_reserved_attributes; /* see otf2-extract.h */
  gboolean hides_ranks;        /* likewise */
  WeftIdMap metric_recorders;  /* the pairs of a class and a location that have an instance */
  WeftIdTable tables[N_KINDS];
} Otf2Archive;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OTF2_Reader, OTF2_Reader_Close)

#define otf2_name_in(names, value) ((value) < G_N_ELEMENTS (names) ? (names)[value] : NULL)

static inline gpointer
otf2_archive_find (const Otf2Archive *self, Otf2Kind kind, guint64 id)
{
  return weft_id_table_find (&self->tables[kind], id);
}

static inline WeftTime
otf2_archive_get_time (const Otf2Archive *self, OTF2_TimeStamp time)
{
  return CLAMP ((WeftTime) (time - self->origin), -WEFT_TIME_LIMIT, WEFT_TIME_LIMIT);
}

/* otf2-definitions.c */
void otf2_archive_init_tables (Otf2Archive *self);
void otf2_archive_clear_tables (Otf2Archive *self);
OTF2_Reader *otf2_archive_open_reader (const Otf2Archive *self);
gboolean otf2_archive_read_definitions (Otf2Archive *self, GError **error);
gpointer otf2_archive_define (Otf2Archive *self, Otf2Kind kind, guint64 id, OTF2_StringRef name);
WeftStringId otf2_archive_get_name (const Otf2Archive *self, Otf2Kind kind, guint64 id);
WeftProperty otf2_archive_convert (const Otf2Archive *self,
                                   WeftStringId key,
                                   OTF2_Type type,
                                   OTF2_AttributeValue value);
void otf2_definition_add (Otf2Definition *self,
                          const Otf2Archive *archive,
                          const char *key,
                          WeftValueType type,
                          guint64 value);
void otf2_definition_add_text (Otf2Definition *self,
                               const Otf2Archive *archive,
                               const char *key,
                               const char *text);
WeftPropertiesId otf2_definition_get_properties (const Otf2Definition *self,
                                                 const Otf2Archive *archive);

static inline const char *
otf2_archive_get_text (const Otf2Archive *self, Otf2Kind kind, guint64 id)
{
  return weft_catalog_get_string (self->catalog, otf2_archive_get_name (self, kind, id));
}

/* otf2-regions.c */
void otf2_regions_set_callbacks (OTF2_GlobalDefReaderCallbacks *callbacks);
const char *otf2_paradigm_get_name (OTF2_Paradigm paradigm);
const char *otf2_role_get_name (OTF2_RegionRole role);

/* otf2-lanes.c */
void otf2_archive_add_lanes (Otf2Archive *self);
const Otf2Location *
otf2_archive_find_member (const Otf2Archive *self, const Otf2Group *group, guint32 position);
const Otf2Location *
otf2_archive_find_rank (const Otf2Archive *self, const Otf2Group *group, guint32 rank);

/* otf2-markers.c */
void otf2_archive_read_markers (Otf2Archive *self);
