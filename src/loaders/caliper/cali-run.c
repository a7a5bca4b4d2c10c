/* What the globals of the files say: about the run, its processes, and whether it is one run. */

#include "config.h"

#include "loaders/caliper/cali-run.h"

#include "util/weft-id-table.h"

/* How far apart the clocks of two hosts may be, and the starts of their processes. */
#define START_SLACK (300 * (WeftTime) WEFT_NANOSECONDS_PER_SECOND)

static void
list_globals (CaliRun *self, CaliFile *file, WeftVector *properties)
{
  g_auto (CaliLabels) labels = { .file = file, .cache.catalog = self->catalog };
  WeftRecord globals = weft_cursor_get_globals (&file->cursor);
  WeftRecordIter iter = WEFT_RECORD_ITER (file->cursor.dictionary, &globals);
  g_auto (WeftKeyTable) seen = { 0 };

  for (WeftField field; weft_record_iter_next (&iter, &field);)
    if (!(cali_file_get_attribute (file, field.attribute)->flags & WEFT_ATTRIBUTE_HIDDEN)
        && weft_key_table_add (&seen, &(guint64){ field.attribute }, 1) == properties->length)
      *weft_vector_push (properties, WeftProperty) = cali_labels_get_property (&labels, &field);
}

/* The globals in which all files agree describe the trace. The rest go to processes and profiles.
 */
void
cali_run_add_metadata (CaliRun *self)
{
  g_auto (WeftKeyTable) ids = { 0 };
  g_auto (WeftVector) counts = { 0 };

  for (guint i = 0; i < self->files->len; i++)
    {
      g_auto (WeftVector) properties = { 0 };

      list_globals (self, self->files->pdata[i], &properties);
      for (gsize k = 0; k < properties.length; k++)
        {
          WeftProperty property = weft_vector_index (&properties, WeftProperty, k);
          const guint64 key[] = { property.number, weft_id_pair (property.key, property.type) };
          guint32 id = weft_key_table_add (&ids, key, G_N_ELEMENTS (key));

          while (counts.length <= id)
            *weft_vector_push (&counts, guint) = 0;
          if (++weft_vector_index (&counts, guint, id) == self->files->len)
            {
              weft_builder_add_metadata (self->builder, property);
              weft_id_map_insert (&self->shared_globals, property.key, TRUE);
            }
        }
    }
}

WeftPropertiesId
cali_run_get_globals (CaliRun *self, CaliFile *file, gboolean with_shared)
{
  g_auto (WeftVector) all = { 0 };
  WeftProperty *properties;
  gsize count = 0;

  list_globals (self, file, &all);
  properties = all.data;
  for (gsize i = 0; i < all.length; i++)
    if (with_shared
        || weft_id_map_lookup (&self->shared_globals, properties[i].key) == WEFT_ID_MAP_MISSING)
      properties[count++] = properties[i];

  return weft_catalog_add_properties (self->catalog, properties, count);
}

/**
 * cali_run_dup_process_name:
 *
 * Returns: (transfer full): the rank or, as a file without one is a process, the file's name
 */
char *
cali_run_dup_process_name (const CaliFile *file, guint32 rank)
{
  if (rank != WEFT_NONE)
    return g_strdup_printf ("Rank %u", rank);

  return g_strdup (weft_source_get_name (file->source));
}

/* Adds a lane to the process of @file and @rank, and first the process if need be. */
WeftLaneId
cali_run_add_lane (CaliRun *self,
                   CaliFile *file,
                   guint32 rank,
                   WeftLaneKind kind,
                   const char *name,
                   WeftPropertiesId properties)
{
  guint64 process = rank != WEFT_NONE ? 2 * (guint64) rank + 1 : (guintptr) file;
  WeftLaneInfo info = WEFT_LANE_INFO_INIT;
  WeftLaneId lane;

  info.group = weft_id_map_lookup (&self->groups, process);
  if (info.group == WEFT_ID_MAP_MISSING)
    {
      g_autofree char *title = cali_run_dup_process_name (file, rank);

      info.group = weft_builder_add_lane_group (
          self->builder, &(WeftLaneGroup){
                             .name = weft_catalog_add_string (self->catalog, title),
                             .kind = WEFT_LANE_GROUP_PROCESS,
                             .parent = WEFT_NONE,
                             .properties = cali_run_get_globals (self, file, FALSE),
                         });
      weft_id_map_insert (&self->groups, process, info.group);
    }

  info.name = weft_catalog_add_string (self->catalog, name);
  info.kind = kind;
  info.rank = rank;
  info.properties = properties;
  lane = weft_builder_add_lane (self->builder, &info);
  if (rank != WEFT_NONE && weft_id_map_lookup (&self->lanes_by_rank, rank) == WEFT_ID_MAP_MISSING)
    weft_id_map_insert (&self->lanes_by_rank, rank, lane);

  return lane;
}

/* Empty if the file does not say. */
const char *
cali_file_get_channel (const CaliFile *file)
{
  WeftField channel = cali_file_get_global (file, "cali.channel");

  return channel.type == WEFT_FIELD_STRING ? channel.text : "";
}

/* When the file's channel was made, by the wall clock, or %CALI_TIME_UNKNOWN. */
WeftTime
cali_file_get_start (const CaliFile *file)
{
  WeftField seconds = cali_file_get_global (file, "starttime.sec");
  WeftField rest = cali_file_get_global (file, "starttime.nsec");

  if (seconds.type != WEFT_FIELD_UINT || seconds.number > G_MAXUINT32)
    return CALI_TIME_UNKNOWN;

  return (WeftTime) seconds.number * WEFT_NANOSECONDS_PER_SECOND
         + cali_to_time (&rest, 1) % WEFT_NANOSECONDS_PER_SECOND;
}

static WeftTime
get_launch (const CaliFile *file)
{
  WeftField date = cali_file_get_global (file, "launchdate");

  if (!weft_field_type_is_number (date.type))
    return CALI_TIME_UNKNOWN;

  return cali_to_time (&date, WEFT_NANOSECONDS_PER_SECOND);
}

static gboolean
are_far_apart (WeftTime a, WeftTime b)
{
  return a != CALI_TIME_UNKNOWN && b != CALI_TIME_UNKNOWN && ABS (a - b) > START_SLACK;
}

/**
 * cali_find_difference:
 *
 * Returns: (nullable): the name of a global which shows that the files are of different runs
 */
const char *
cali_find_difference (const CaliFile *first, const CaliFile *second)
{
  static const char *const names[] = { "mpi.world.size", "jobsize", "cali.caliper.version",
                                       "cluster", "user" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      WeftField a = cali_file_get_global (first, names[i]);
      WeftField b = cali_file_get_global (second, names[i]);

      if (a.type != WEFT_FIELD_NONE && a.type == b.type && weft_field_compare (&a, &b) != 0)
        return names[i];
    }

  if (are_far_apart (get_launch (first), get_launch (second)))
    return "launchdate";

  /* A program may make another channel at any time. */
  if (strcmp (cali_file_get_channel (first), cali_file_get_channel (second)) == 0
      && are_far_apart (cali_file_get_start (first), cali_file_get_start (second)))
    return "starttime.sec";

  return NULL;
}
