/* What GPUs did: a record for each interval, on the vendor's clock. */

#include "config.h"

#include "loaders/caliper/cali-run.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  CaliRun *run;
  CaliLabels labels;
  WeftKeyTable queue_ids;
  GPtrArray *queues; /* WeftLaneBuilder */
  WeftVector shifts;
  WeftVector properties;
} Devices;

static WeftTime
get_begin (const CaliFacts *facts)
{
  return cali_to_time (&facts->by_role[CALI_ROLE_ACTIVITY_BEGIN], 1);
}

/* Where no host record has read the vendor's clock, only the intervals' own spacing is known. */
static void
ensure_shift (CaliRun *run, CaliFile *file)
{
  WeftTime earliest = G_MAXINT64;

  if (file->device_shift != CALI_TIME_UNKNOWN)
    return;

  for (gsize i = 0; i < file->activities.length; i++)
    {
      CaliFacts facts;

      cali_file_gather (file, &weft_vector_index (&file->activities, CaliRow, i), &facts);
      earliest = MIN (earliest, get_begin (&facts));
    }
  file->device_shift = -earliest;

  if (file->stretches.length > 0)
    weft_builder_report (run->builder, WEFT_SEVERITY_WARNING,
                         _ ("%s: No record ties the GPU’s clock to the host’s, so the GPU’s first "
                            "activity is drawn at the start"),
                         weft_source_get_name (file->source));
}

static void
add_queue (Devices *self, guint32 rank, const WeftField *device, const WeftField *queue)
{
  CaliFile *file = self->labels.file;
  g_autoptr (GString) name = g_string_new ("GPU");
  WeftTime shift = file->device_shift;
  WeftPropertiesId properties = 0;
  WeftFieldBuffer buffer;

  if (device->type != WEFT_FIELD_NONE)
    {
      WeftCatalog *catalog = self->run->catalog;
      WeftProperty property;

      g_string_append_printf (name, " %s", weft_field_get_text (device, &buffer));
      property = weft_property_string (weft_catalog_add_string (catalog, "device"),
                                       weft_catalog_add_string (catalog, name->str));
      properties = weft_catalog_add_properties (catalog, &property, 1);
    }
  if (queue->type != WEFT_FIELD_NONE)
    g_string_append_printf (name, ", queue %s", weft_field_get_text (queue, &buffer));

  for (guint i = 0; i < self->run->threads->len; i++)
    {
      const CaliThread *host = &g_array_index (self->run->threads, CaliThread, i);

      if (host->file == file && host->rank == rank)
        shift = file->device_shift + host->shift;
    }

  *weft_vector_push (&self->shifts, WeftTime) = shift;
  g_ptr_array_add (self->queues, weft_builder_open_lane (
                                     self->run->builder,
                                     cali_run_add_lane (self->run, file, rank, WEFT_LANE_DEVICE,
                                                        name->str, properties)));
}

static void
add_activity (Devices *self, const CaliRow *row)
{
  CaliFile *file = self->labels.file;
  const WeftField *device, *queue;
  WeftLaneBuilder *lane;
  WeftNameId name;
  WeftRange range;
  CaliFacts facts;
  WeftTime duration, shift;
  guint32 id;

  cali_file_gather (file, row, &facts);
  device = &facts.by_role[CALI_ROLE_DEVICE];
  queue = &facts.by_role[CALI_ROLE_QUEUE];
  id = weft_key_table_add (&self->queue_ids,
                           (guint64[]){ device->number, queue->number, row->rank }, 3);
  if (id == self->queues->len)
    add_queue (self, row->rank, device, queue);
  lane = self->queues->pdata[id];
  shift = weft_vector_index (&self->shifts, WeftTime, id);

  duration = cali_to_time (&facts.by_role[CALI_ROLE_ACTIVITY_DURATION], 1);
  range.begin = get_begin (&facts);
  range.end = cali_facts_have (&facts, CALI_ROLE_ACTIVITY_END)
                  ? cali_to_time (&facts.by_role[CALI_ROLE_ACTIVITY_END], 1)
                  : range.begin + MIN (duration, WEFT_TIME_LIMIT);
  range.begin = CLAMP (range.begin + shift, -WEFT_TIME_LIMIT, WEFT_TIME_LIMIT);
  range.end = CLAMP (range.end + shift, -WEFT_TIME_LIMIT, WEFT_TIME_LIMIT);

  name = cali_labels_get_activity (&self->labels, &facts);
  if (name == 0)
    name = weft_catalog_cache_get_name (&self->labels.cache, "Activity", WEFT_CATEGORY_DEVICE);

  self->properties.length = 0;
  cali_labels_add_contexts (&self->labels, cali_file_get_shape (file, row), &self->properties);
  cali_labels_add_kept (&self->labels, row, &self->properties);
  weft_lane_builder_add_span (
      lane, range, name, WEFT_SPAN_NESTED,
      weft_lane_builder_add_properties (lane, self->properties.data, self->properties.length));
}

/* Adds a lane for each queue of each device, under the process that drove it. */
void
cali_run_add_devices (CaliRun *self, CaliFile *file)
{
  g_autoptr (GPtrArray) queues = g_ptr_array_new ();
  Devices devices = { .run = self,
                      .labels = { .file = file, .cache.catalog = self->catalog },
                      .queues = queues };

  if (file->activities.length > 0)
    ensure_shift (self, file);
  for (gsize i = 0; i < file->activities.length; i++)
    add_activity (&devices, &weft_vector_index (&file->activities, CaliRow, i));
  for (guint i = 0; i < queues->len; i++)
    weft_builder_close_lane (self->builder, queues->pdata[i]);

  cali_labels_clear (&devices.labels);
  weft_key_table_clear (&devices.queue_ids);
  weft_vector_clear (&devices.shifts);
  weft_vector_clear (&devices.properties);
}
