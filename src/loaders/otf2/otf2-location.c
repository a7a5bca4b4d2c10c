/* Reads the two files of each location, on all cores. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <malloc.h>

#include "loaders/otf2/otf2-framing.h"
#include "loaders/otf2/otf2-record.h"

/* Between looks at the cancellable. */
#define RECORDS_PER_STEP 65536

/* Opening a reader costs as much as thousands of events, but its lists of locations are searched
 * from the start. So where there are many locations, a reader serves a batch of them. */
#define MAX_BATCH 64
#define BATCHES_PER_THREAD 32

#define MANY_LOCATIONS 16

typedef struct
{
  Otf2Archive *archive;
  OTF2_EvtReaderCallbacks *callbacks;
  gsize *sizes;
  guint batch_size;
} Job;

static char *
make_path (const char *stem, const Otf2Location *location, const char *suffix)
{
  return g_strdup_printf ("%s/%" G_GUINT64_FORMAT "%s", stem,
                          weft_id_table_get_entry (location)->id, suffix);
}

static void
report_loss (const Otf2Archive *archive,
             const Otf2Location *location,
             const char *suffix,
             const char *cause)
{
  g_autofree char *file = make_path (archive->name, location, suffix);

  weft_file_reports_add (archive->reports, 1 + location->lane, WEFT_SEVERITY_LOSS, file,
                         "%s (%s, %s)", cause,
                         weft_catalog_get_string (archive->catalog, location->process->base.name),
                         weft_catalog_get_string (archive->catalog, location->base.name));
}

/* They hold the mapping of ids and the clock offsets, which the library applies to the events.
 * Returns whether there are any. */
static gboolean
read_local_definitions (const Otf2Archive *archive,
                        const Otf2Location *location,
                        OTF2_Reader *reader)
{
  g_autofree char *path = make_path (archive->stem, location, ".def");
  g_auto (Otf2Framing) framing =
      otf2_framing_check_definitions (path, archive->definition_chunk_size);
  const char *damage = framing.damage;

  if (framing.n_records > 0)
    {
      OTF2_DefReader *definitions =
          OTF2_Reader_GetDefReader (reader, weft_id_table_get_entry (location)->id);
      OTF2_ErrorCode code = OTF2_ERROR_FILE_CAN_NOT_OPEN;
      guint64 n_read;

      if (definitions != NULL)
        {
          code = OTF2_Reader_ReadLocalDefinitions (reader, definitions, framing.n_records, &n_read);
          OTF2_Reader_CloseDefReader (reader, definitions);
        }
      if (code != OTF2_SUCCESS)
        damage = OTF2_Error_GetDescription (code);
    }

  if (damage != NULL && (!framing.is_missing || archive->expects_local_definitions))
    {
      g_autofree char *cause =
          g_strdup_printf (_ ("%s, so names, peers and times may be wrong"), damage);

      report_loss (archive, location, ".def", cause);
    }

  return framing.n_records > 0;
}

static void
read_events (const Job *job, OTF2_Reader *reader, Otf2Reading *reading, guint64 count)
{
  const Otf2Archive *archive = job->archive;
  const Otf2Location *location = reading->location;
  OTF2_LocationRef id = weft_id_table_get_entry (location)->id;
  OTF2_EvtReader *events = reader != NULL ? OTF2_Reader_GetEvtReader (reader, id) : NULL;
  OTF2_ErrorCode code = OTF2_ERROR_FILE_CAN_NOT_OPEN;
  guint64 n_read = 0;
  guint64 done = 0;

  if (events != NULL)
    {
      gboolean has_definitions = read_local_definitions (archive, location, reader);

      OTF2_EvtReader_ApplyMappingTables (events, has_definitions);
      OTF2_EvtReader_ApplyClockOffsets (events, has_definitions);
      code = OTF2_Reader_RegisterEvtCallbacks (reader, events, job->callbacks, reading);
    }

  for (; code == OTF2_SUCCESS && done < count; done += n_read)
    {
      if (g_cancellable_is_cancelled (archive->request->cancellable))
        break;

      n_read = 0;
      code = OTF2_Reader_ReadLocalEvents (reader, events, MIN (count - done, RECORDS_PER_STEP),
                                          &n_read);
      if (code == OTF2_SUCCESS && n_read == 0)
        code = OTF2_ERROR_INVALID_DATA;
      weft_progress_advance (archive->request->progress,
                             (gsize) ((double) job->sizes[location->lane] * n_read / count));
    }

  if (events != NULL)
    OTF2_Reader_CloseEvtReader (reader, events);

  weft_lane_builder_count_records (reading->lane, done);
  if (code != OTF2_SUCCESS)
    {
      g_autofree char *cause =
          g_strdup_printf (_ ("unreadable after %llu records: %s"), (unsigned long long) done,
                           OTF2_Error_GetDescription (code));

      report_loss (archive, location, ".evt", cause);
    }
}

static void
fill_lane (const Job *job,
           OTF2_Reader *reader,
           const Otf2Location *location,
           const Otf2Framing *framing)
{
  Otf2Reading reading = {
    .archive = job->archive,
    .location = location,
    .lane = weft_builder_open_lane (job->archive->builder, location->lane),
    .has_attributes = framing->has_attributes,
    .cache = { .catalog = job->archive->catalog },
  };

  otf2_communication_start (&reading);
  otf2_threads_start (&reading);
  otf2_operations_start (&reading);

  read_events (job, reader, &reading, framing->n_records);

  otf2_calling_contexts_finish (&reading);
  otf2_operations_finish (&reading);
  otf2_threads_finish (&reading);
  otf2_communication_finish (&reading);
  weft_catalog_cache_clear (&reading.cache);
  weft_vector_clear (&reading.scratch);
  weft_builder_close_lane (job->archive->builder, reading.lane);

  if (reading.n_undefined > 0)
    {
      g_autofree char *cause =
          g_strdup_printf (_ ("references to definitions that do not exist: %llu"),
                           (unsigned long long) reading.n_undefined);

      report_loss (job->archive, location, ".evt", cause);
    }
}

static void
read_location (const Job *job, OTF2_Reader *reader, const Otf2Location *location)
{
  const Otf2Archive *archive = job->archive;
  g_autofree char *path = make_path (archive->stem, location, ".evt");
  g_auto (Otf2Framing) framing = { 0 };

  if (!weft_load_request_wants_lane (archive->request, location->lane)
      || g_cancellable_is_cancelled (archive->request->cancellable))
    return;

  framing = otf2_framing_check_events (path, archive->event_chunk_size, archive->origin);
  if (framing.damage != NULL && (!framing.is_missing || location->n_stated_events > 0))
    report_loss (archive, location, ".evt", framing.damage);
  if (framing.n_records > 0)
    fill_lane (job, reader, location, &framing);
}

static void
read_batch (guint batch, gpointer data)
{
  const Job *job = data;
  const WeftIdTable *locations = &job->archive->tables[KIND_LOCATION];
  gsize first = (gsize) batch * job->batch_size;
  gsize end = MIN (first + job->batch_size, locations->length);
  g_autoptr (OTF2_Reader) reader = otf2_archive_open_reader (job->archive);

  if (reader != NULL)
    {
      for (gsize i = first; i < end; i++)
        OTF2_Reader_SelectLocation (
            reader, weft_id_table_get_entry (weft_id_table_get_nth (locations, i))->id);
      OTF2_Reader_OpenDefFiles (reader);
      OTF2_Reader_OpenEvtFiles (reader);
    }

  for (gsize i = first; i < end; i++)
    read_location (job, reader, weft_id_table_get_nth (locations, i));
}

/* The library allocates and clears megabytes for each file, however small. If glibc hands them back
 * to the system in between, page faults take most of the time. These are the values at which its
 * own tuning stops. */
static void
keep_freed_chunks (void)
{
#ifdef __GLIBC__
  mallopt (M_MMAP_THRESHOLD, 2 * OTF2_CHUNK_SIZE_MAX);
  mallopt (M_TRIM_THRESHOLD, 4 * OTF2_CHUNK_SIZE_MAX);
#endif
}

void
otf2_archive_read_locations (Otf2Archive *self)
{
  const WeftIdTable *locations = &self->tables[KIND_LOCATION];
  g_autofree gsize *sizes = g_new0 (gsize, locations->length);
  guint batch_size =
      MIN (1 + locations->length / weft_parallel_get_n_threads () / BATCHES_PER_THREAD, MAX_BATCH);
  Job job = { self, OTF2_EvtReaderCallbacks_New (), sizes, batch_size };

  WEFT_ID_TABLE_FOREACH (locations, const Otf2Location, location)
    {
      g_autofree char *events = make_path (self->stem, location, ".evt");
      g_autofree char *definitions = make_path (self->stem, location, ".def");
      GStatBuf status;

      if (weft_load_request_wants_lane (self->request, location->lane)
          && g_stat (events, &status) == 0)
        sizes[location->lane] = status.st_size;
      weft_progress_expect (self->request->progress, sizes[location->lane]);

      /* A producer writes them for every location or for none. */
      self->expects_local_definitions =
          self->expects_local_definitions || g_file_test (definitions, G_FILE_TEST_EXISTS);
    }

  otf2_events_set_callbacks (job.callbacks);
  otf2_communication_set_callbacks (job.callbacks);
  otf2_threads_set_callbacks (job.callbacks);
  otf2_operations_set_callbacks (job.callbacks);
  otf2_calling_contexts_set_callbacks (job.callbacks);

  if (locations->length >= MANY_LOCATIONS)
    keep_freed_chunks ();
  weft_parallel_for ((locations->length + batch_size - 1) / batch_size, read_batch, &job);
  OTF2_EvtReaderCallbacks_Delete (job.callbacks);
}
