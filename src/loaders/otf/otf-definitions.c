/* Definitions and markers. They may lie in any stream and in any order, so their lines are gathered
 * and then read in stages, each of which refers only to those before it. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/otf/otf-archive.h"

#define COUNTER_KIND_AND_SCOPE 0xf
#define COUNTER_SCOPE 0xc
#define COUNTER_SINCE_LAST 0x8
#define COLLECTIVE_TYPE_BARRIER 1
#define MARKER_TYPE_ERROR 1

typedef struct
{
  OtfArchive *archive;
  OtfRecord record;
  OtfKeyValues extras;
  GString *comments;
} Reading;

typedef struct
{
  guint stage;    /* from 1 */
  OtfTable table; /* N_TABLES if it has none */
  void (*define) (Reading *self, OtfDefinition *definition);
} Rule;

static guint64
get (const Reading *self, OtfField field)
{
  return otf_record_get (&self->record, field);
}

static const char *
get_string (const Reading *self, WeftStringId id)
{
  return weft_catalog_get_string (self->archive->catalog, id);
}

/* Returns the record's key-value list, with one more property unless @value is empty. */
static WeftPropertiesId
make_properties (Reading *self, const char *key, WeftStringId value)
{
  WeftCatalog *catalog = self->archive->catalog;
  WeftVector *properties = &self->extras.properties;

  if (value != 0)
    *weft_vector_push (properties, WeftProperty) =
        weft_property_string (weft_catalog_add_string (catalog, key), value);

  return weft_catalog_add_properties (catalog, properties->data, properties->length);
}

static void
define_version (Reading *self, OtfDefinition *unused)
{
  const char *text =
      otf_record_has (&self->record, FIELD_FIRST) ? self->record.starts[FIELD_FIRST] : "";
  guint64 parts[3] = { 0 };
  char version[64];

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    text = otf_parse_number (text + (*text == '.'), &parts[i]);

  self->archive->marks_ends = parts[0] == 1 && parts[1] >= 12;
  g_snprintf (version, sizeof version, "%u.%u.%u", (guint) parts[0], (guint) parts[1],
              (guint) parts[2]);
  weft_builder_add_metadata_string (self->archive->builder, "OTF version", version);
}

static void
define_unique_id (Reading *self, OtfDefinition *unused)
{
  char text[32];

  g_snprintf (text, sizeof text, "%016" G_GINT64_MODIFIER "x", get (self, FIELD_FIRST));
  weft_builder_add_metadata_string (self->archive->builder, "trace id", text);
}

static void
define_remark (Reading *self, OtfDefinition *unused)
{
  const char *text =
      get_string (self, otf_archive_add_text (self->archive, &self->record, FIELD_FIRST));

  if (self->record.kind == OTF_DEF_CREATOR)
    weft_builder_add_metadata_string (self->archive->builder, "creator", text);
  else
    g_string_append_printf (self->comments, "%s\n", text);
}

static void
define_timer_resolution (Reading *self, OtfDefinition *unused)
{
  if (get (self, FIELD_FIRST) > 0)
    self->archive->ticks_per_second = get (self, FIELD_FIRST);
}

static void
define_process (Reading *self, OtfDefinition *unused)
{
  OtfProcess *process = weft_id_table_ensure (&self->archive->processes, get (self, FIELD_FIRST));

  process->name = otf_archive_add_text (self->archive, &self->record, FIELD_NAME);
  process->parent = get (self, FIELD_PARENT);
  process->properties = make_properties (self, NULL, 0);
}

static void
define_process_group (Reading *self, OtfDefinition *group)
{
  const char *text =
      otf_record_has (&self->record, FIELD_MEMBERS) ? self->record.starts[FIELD_MEMBERS] : "";

  group->members.length = 0;
  while (otf_is_digit (*text))
    {
      text = otf_parse_number (text, weft_vector_push (&group->members, guint64));
      text = otf_skip_blanks (text + (*text == ','));
    }

  group->id = weft_catalog_add_scope (self->archive->catalog,
                                      &(WeftScope){
                                          .key = get (self, FIELD_FIRST),
                                          .kind = WEFT_LINK_MESSAGE,
                                          .name = group->name,
                                          .properties = make_properties (self, NULL, 0),
                                      });
}

/* By the names that VampirTrace gives its groups of functions. */
static WeftCategory
categorize (const char *function, const char *group)
{
  static const struct
  {
    const char *group;
    WeftCategory category;
  } groups[] = {
    { "MPI", WEFT_CATEGORY_MPI },
    { "OMP", WEFT_CATEGORY_OPENMP },
    { "OMP-PREG", WEFT_CATEGORY_OPENMP },
    { "OMP-SYNC", WEFT_CATEGORY_WAITING },
    { "PTHREAD", WEFT_CATEGORY_THREADS },
    { "I/O", WEFT_CATEGORY_IO },
    { "LIBC-I/O", WEFT_CATEGORY_IO },
    { "MEM", WEFT_CATEGORY_MEMORY },
    { "LIBC-MALLOC", WEFT_CATEGORY_MEMORY },
    { "VT_API", WEFT_CATEGORY_MEASUREMENT },
    { "CUDA_KERNEL", WEFT_CATEGORY_DEVICE },
    { "CUDART_API", WEFT_CATEGORY_DEVICE },
    { "CUDA_SYNC", WEFT_CATEGORY_WAITING },
    { "GPU_IDLE", WEFT_CATEGORY_WAITING },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    if (g_str_equal (group, groups[i].group))
      return groups[i].category;

  return weft_category_guess (function);
}

static void
define_function (Reading *self, OtfDefinition *function)
{
  const OtfDefinition *source =
      otf_archive_find (self->archive, TABLE_SOURCE, get (self, FIELD_SOURCE));
  WeftStringId group =
      otf_archive_get_name (self->archive, TABLE_FUNCTION_GROUP, get (self, FIELD_GROUP));

  function->id = weft_catalog_add_name (
      self->archive->catalog,
      &(WeftName){
          .text = function->name,
          .category = categorize (get_string (self, function->name), get_string (self, group)),
          .source_file = source != NULL ? source->id : 0,
          .source_line = source != NULL ? source->detail : 0,
          .properties = make_properties (self, "group", group),
      });
}

static void
define_collective (Reading *self, OtfDefinition *collective)
{
  static const WeftPattern patterns[] = {
    WEFT_PATTERN_LOCAL,      WEFT_PATTERN_ALL_TO_ALL, WEFT_PATTERN_ONE_TO_ALL,
    WEFT_PATTERN_ALL_TO_ONE, WEFT_PATTERN_ALL_TO_ALL,
  };
  const char *name = get_string (self, collective->name);
  guint64 type = get (self, FIELD_TYPE);

  /* The format has no type for a scan, and none for calls that need not wait for everyone. */
  if (g_regex_match_simple ("scan$", name, G_REGEX_CASELESS, 0))
    collective->detail = WEFT_PATTERN_SCAN;
  else if (type >= G_N_ELEMENTS (patterns)
           || g_regex_match_simple (
               "(alltoall[vw]|allgatherv|reduce_scatter)$|^MPI_(Win|Comm|File)_", name,
               G_REGEX_CASELESS, 0))
    collective->detail = WEFT_PATTERN_LOCAL;
  else
    collective->detail = patterns[type];

  collective->is_barrier = type == COLLECTIVE_TYPE_BARRIER;
}

static void
define_counter (Reading *self, OtfDefinition *counter)
{
  WeftStringId group =
      otf_archive_get_name (self->archive, TABLE_COUNTER_GROUP, get (self, FIELD_GROUP));

  counter->detail = get (self, FIELD_PROPERTIES);
  counter->id = weft_catalog_add_counter (
      self->archive->catalog,
      &(WeftCounter){
          .name = counter->name,
          .unit = otf_archive_add_text (self->archive, &self->record, FIELD_UNIT),
          .mode = (counter->detail & COUNTER_KIND_AND_SCOPE) == 0 ? WEFT_COUNTER_ACCUMULATED
                  : (counter->detail & COUNTER_SCOPE) == COUNTER_SINCE_LAST ? WEFT_COUNTER_TRAILING
                                                                            : WEFT_COUNTER_ABSOLUTE,
          .properties = make_properties (self, "group", group),
      });
}

static void
define_source (Reading *self, OtfDefinition *source)
{
  g_autofree char *place = NULL;

  source->id = otf_archive_get_name (self->archive, TABLE_SOURCE_FILE, get (self, FIELD_FILE));
  source->detail = get (self, FIELD_LINE);
  place = g_strdup_printf ("%s:%u", get_string (self, source->id), source->detail);
  source->name = weft_catalog_add_string (self->archive->catalog, place);
}

static void
define_marker (Reading *self, OtfDefinition *marker)
{
  marker->id = weft_catalog_add_plain_name (
      self->archive->catalog, get_string (self, marker->name),
      get (self, FIELD_TYPE) == MARKER_TYPE_ERROR ? WEFT_CATEGORY_PROBLEM : WEFT_CATEGORY_OTHER);
}

static void
add_marker (Reading *self, OtfDefinition *unused)
{
  OtfArchive *archive = self->archive;
  const OtfDefinition *marker = otf_archive_find (archive, TABLE_MARKER, get (self, FIELD_FIRST));
  const OtfProcess *process = weft_id_table_find (&archive->processes, get (self, FIELD_PROCESS));
  WeftTime time = MIN (get (self, FIELD_TIME), WEFT_TIME_LIMIT);

  weft_builder_add_marker (
      archive->builder,
      &(WeftMarker){
          .range = { time, time },
          .name = marker != NULL ? marker->id
                                 : weft_catalog_add_plain_name (archive->catalog, "Marker",
                                                                WEFT_CATEGORY_OTHER),
          .lane = process != NULL ? process->lane : WEFT_NONE,
          .properties = make_properties (
              self, "text", otf_archive_add_text (archive, &self->record, FIELD_VALUE)),
      });
}

enum
{
  STAGE_NAMES = 1,
  STAGE_SOURCES,
  STAGE_USERS,
  STAGE_MARKERS,
};

static const Rule rules[OTF_N_KINDS] = {
  [OTF_DEF_VERSION] = { STAGE_NAMES, N_TABLES, define_version },
  [OTF_DEF_UNIQUE_ID] = { STAGE_NAMES, N_TABLES, define_unique_id },
  [OTF_DEF_CREATOR] = { STAGE_NAMES, N_TABLES, define_remark },
  [OTF_DEF_COMMENT] = { STAGE_NAMES, N_TABLES, define_remark },
  [OTF_DEF_TIMER_RESOLUTION] = { STAGE_NAMES, N_TABLES, define_timer_resolution },
  [OTF_DEF_FUNCTION_GROUP] = { STAGE_NAMES, TABLE_FUNCTION_GROUP, NULL },
  [OTF_DEF_COUNTER_GROUP] = { STAGE_NAMES, TABLE_COUNTER_GROUP, NULL },
  [OTF_DEF_SOURCE_FILE] = { STAGE_NAMES, TABLE_SOURCE_FILE, NULL },
  [OTF_DEF_FILE] = { STAGE_NAMES, TABLE_FILE, NULL },
  [OTF_DEF_KEY] = { STAGE_NAMES, TABLE_KEY, NULL },
  [OTF_DEF_COLLECTIVE] = { STAGE_NAMES, TABLE_COLLECTIVE, define_collective },
  [OTF_DEF_MARKER] = { STAGE_NAMES, TABLE_MARKER, define_marker },
  [OTF_DEF_SOURCE] = { STAGE_SOURCES, TABLE_SOURCE, define_source },
  [OTF_DEF_PROCESS] = { STAGE_USERS, N_TABLES, define_process },
  [OTF_DEF_PROCESS_GROUP] = { STAGE_USERS, TABLE_PROCESS_GROUP, define_process_group },
  [OTF_DEF_FUNCTION] = { STAGE_USERS, TABLE_FUNCTION, define_function },
  [OTF_DEF_COUNTER] = { STAGE_USERS, TABLE_COUNTER, define_counter },
  [OTF_MARKER] = { STAGE_MARKERS, N_TABLES, add_marker },
};

static void
apply (Reading *self, const Rule *rule)
{
  OtfDefinition *definition = NULL;

  if (rule->table != N_TABLES)
    {
      definition =
          weft_id_table_ensure (&self->archive->tables[rule->table], get (self, FIELD_FIRST));
      definition->name = otf_archive_add_text (self->archive, &self->record, FIELD_NAME);
    }
  if (rule->define != NULL)
    rule->define (self, definition);
}

static void
read_stage (Reading *self, const char *line, guint stage)
{
  while (*line != '\0')
    {
      line = otf_parse_record (line, &self->record);
      if (self->record.kind == OTF_KEY_VALUE && stage > STAGE_NAMES)
        {
          otf_key_values_take (&self->extras, self->archive, &self->record);
          continue;
        }

      if (rules[self->record.kind].stage == stage)
        apply (self, &rules[self->record.kind]);
      self->extras.properties.length = 0;
    }
}

/* Keeps only the lines that are records. */
static const char *
gather_lines (const char *line, const char *end, gpointer gathered)
{
  for (const char *next; line < end; line = next)
    {
      OtfRecord record;

      line = otf_skip_blanks (line);
      next = *line == '\n' ? line + 1 : otf_parse_record (line, &record);
      if (next == NULL)
        return line;
      if (*line != '\n')
        g_string_append_len (gathered, line, next - line);
    }

  return NULL;
}

/**
 * otf_archive_read_definitions:
 * @files: (element-type filename): those with definitions and those with markers
 *
 * Also adds the lanes and the markers.
 */
void
otf_archive_read_definitions (OtfArchive *self, GPtrArray *files, const WeftIdTable *homes)
{
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autoptr (GString) comments = g_string_new (NULL);
  Reading reading = { .archive = self, .comments = comments };

  for (guint i = 0; i < files->len; i++)
    otf_archive_read_file (self, files->pdata[i], 0, gather_lines, lines);

  for (guint stage = STAGE_NAMES; stage < STAGE_MARKERS; stage++)
    read_stage (&reading, lines->str, stage);

  weft_builder_set_ticks_per_second (self->builder, self->ticks_per_second);
  if (comments->len > 0)
    weft_builder_add_metadata (
        self->builder,
        weft_property_number (weft_catalog_add_string (self->catalog, "comments"), WEFT_VALUE_TEXT,
                              weft_catalog_add_string (self->catalog, g_strchomp (comments->str))));
  otf_archive_add_lanes (self, homes);

  read_stage (&reading, lines->str, STAGE_MARKERS);
  otf_key_values_clear (&reading.extras);
}
