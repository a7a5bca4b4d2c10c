#pragma once

/* What all the readers of a trace share. Once the events are being read, it does not change. */

#include "loaders/otf/otf-syntax.h"
#include "loading/weft-archive-folder.h"
#include "loading/weft-file-reports.h"
#include "loading/weft-loader.h"
#include "util/weft-id-table.h"

typedef enum
{
  TABLE_FUNCTION,
  TABLE_FUNCTION_GROUP,
  TABLE_PROCESS_GROUP,
  TABLE_COLLECTIVE,
  TABLE_COUNTER,
  TABLE_COUNTER_GROUP,
  TABLE_SOURCE,
  TABLE_SOURCE_FILE,
  TABLE_FILE,
  TABLE_KEY,
  TABLE_MARKER,
  N_TABLES,
} OtfTable;

/**
 * OtfDefinition:
 * @id: what it became in the catalog: a name, a scope or a counter; for a source, its file
 * @detail: a source's line, a counter's properties or a collective's pattern
 * @members: of a process group
 * @ranks: from the lane of a process to its position in @members
 */
typedef struct
{
  WeftStringId name;
  guint32 id;
  guint32 detail;
  gboolean is_barrier;
  WeftVector members; /* guint64 */
  WeftIdMap ranks;
} OtfDefinition;

/**
 * OtfProcess:
 * @top: the process that this one is a thread of, or itself
 * @has_stream: whether the anchor says where its events are
 */
typedef struct OtfProcess
{
  WeftStringId name;
  WeftPropertiesId properties;
  guint64 parent;
  struct OtfProcess *top;
  gboolean has_stream;
  guint64 stream;
  WeftLaneGroupId group;
  guint32 rank;
  WeftLaneId lane;
} OtfProcess;

/**
 * OtfArchive:
 * @name: the anchor's name without its suffix
 * @marks_ends: whether the writer is one that repeats the last time at the end of each stream
 */
typedef struct
{
  const WeftLoadRequest *request;
  WeftBuilder *builder;
  WeftCatalog *catalog;
  WeftFileReports *reports;
  GFile *folder;
  char *name;
  guint64 ticks_per_second;
  gboolean marks_ends;
  WeftIdTable processes; /* OtfProcess */
  WeftIdTable tables[N_TABLES];
} OtfArchive;

static inline OtfDefinition *
otf_archive_find (const OtfArchive *self, OtfTable table, guint64 token)
{
  return weft_id_table_find (&self->tables[table], token);
}

static inline WeftStringId
otf_archive_get_name (const OtfArchive *self, OtfTable table, guint64 token)
{
  const OtfDefinition *definition = otf_archive_find (self, table, token);

  return definition != NULL ? definition->name : 0;
}

static inline WeftStringId
otf_archive_add_text (const OtfArchive *self, const OtfRecord *record, OtfField field)
{
  gsize length;
  const char *text = otf_record_get_text (record, field, &length);

  return weft_catalog_add_string_len (self->catalog, text, length);
}

/**
 * OtfLinesFunc:
 * @end: just after the line feed of the last line
 *
 * Returns: (nullable): the first line that is damaged, which ends the reading
 */
typedef const char *(*OtfLinesFunc) (const char *lines, const char *end, gpointer user_data);

/* otf-file.c */
char *otf_archive_find_file (const OtfArchive *self, guint64 stream, const char *suffix);
gboolean otf_archive_read_file (const OtfArchive *self,
                                const char *name,
                                guint64 order,
                                OtfLinesFunc func,
                                gpointer user_data);

/**
 * OtfKeyValues:
 * @properties: those that wait for the record that they belong to
 * @bytes: an array that goes on in the next line
 */
typedef struct
{
  WeftVector properties; /* WeftProperty */
  WeftVector bytes;
} OtfKeyValues;

/* otf-key-values.c */
void otf_key_values_take (OtfKeyValues *self, const OtfArchive *archive, const OtfRecord *record);
void otf_key_values_clear (OtfKeyValues *self);
double otf_float_from_bits (guint64 bits, gboolean is_double);

/* otf-definitions.c */
void otf_archive_read_definitions (OtfArchive *self, GPtrArray *files, const WeftIdTable *homes);

/* otf-processes.c */
gboolean otf_read_anchor (WeftSource *anchor, WeftIdTable *homes, GError **error);
void otf_archive_add_lanes (OtfArchive *self, const WeftIdTable *homes);
guint32 otf_group_find_rank (const OtfDefinition *group, const OtfProcess *process);

/* otf-events.c */
void otf_archive_read_stream (const OtfArchive *self, guint64 id, const char *file);
