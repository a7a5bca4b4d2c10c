/* Makes a lane of each thread, once it is clear that all belong to one run. */

#include "config.h"

#include "loaders/caliper/cali-run.h"

#include <glib/gi18n-lib.h>

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const CaliThread *) a)->rank, ((const CaliThread *) b)->rank);
}

static gboolean
refuse (const CaliFile *first, const CaliFile *second, const char *reason, GError **error)
{
  return weft_fail (error, WEFT_ERROR_UNSUPPORTED,
                    _ ("%s and %s are traces of different runs: %s. Open one run at a time"),
                    weft_source_get_name (first->source), weft_source_get_name (second->source),
                    reason);
}

/* @thread is the first of its file within its rank, whose threads start at @first_of_rank. */
static gboolean
check_same_run (CaliRun *self,
                const CaliThread *thread,
                const CaliThread *first_of_rank,
                GError **error)
{
  const CaliFile *first = g_array_index (self->threads, CaliThread, 0).file;
  const char *difference = cali_find_difference (first, thread->file);
  g_autofree char *reason = NULL;

  if (first->has_clock != thread->file->has_clock)
    return refuse (first, thread->file, _ ("only one has a clock"), error);
  if (difference != NULL)
    {
      reason = g_strdup_printf (_ ("they differ in %s"), difference);
      return refuse (first, thread->file, reason, error);
    }

  for (const CaliThread *other = first_of_rank; other < thread && thread->rank != WEFT_NONE;
       other++)
    if (strcmp (cali_file_get_channel (other->file), cali_file_get_channel (thread->file)) == 0)
      {
        reason = g_strdup_printf (_ ("both hold rank %u"), thread->rank);
        return refuse (other->file, thread->file, reason, error);
      }

  return TRUE;
}

static void
add_lane (CaliRun *self, CaliThread *thread, guint number)
{
  g_auto (CaliLabels) labels = { .file = thread->file, .cache.catalog = self->catalog };
  g_autofree char *name =
      thread->rank_has_channels
          ? g_strdup_printf ("Thread %u (%s)", number, cali_file_get_channel (thread->file))
          : g_strdup_printf ("Thread %u", number);
  WeftPropertiesId properties = 0;

  if (thread->id.type != WEFT_FIELD_NONE)
    {
      WeftProperty id = cali_labels_get_property (&labels, &thread->id);

      properties = weft_catalog_add_properties (self->catalog, &id, 1);
    }

  thread->lane =
      cali_run_add_lane (self, thread->file, thread->rank, WEFT_LANE_THREAD, name, properties);
}

/* Adds the lanes of the threads from @first up to @end, which have one rank or none. */
static gboolean
add_rank (CaliRun *self, CaliThread *first, CaliThread *end, GError **error)
{
  gboolean has_channels = first->rank != WEFT_NONE && end[-1].file != first->file;
  guint number = 0;

  for (CaliThread *thread = first; thread < end; thread++)
    {
      if (thread == first || thread[-1].file != thread->file)
        {
          if (!check_same_run (self, thread, first, error))
            return FALSE;
          number = 0;
        }
      thread->rank_has_channels = has_channels;
      add_lane (self, thread, number++);
    }

  return TRUE;
}

static void
report_missing_ranks (CaliRun *self)
{
  CaliFile *file = g_array_index (self->threads, CaliThread, 0).file;
  WeftField size = cali_file_get_global (file, "mpi.world.size");
  gint64 n_ranks = weft_field_convert (&size, WEFT_FIELD_INT).integer;
  guint32 first_missing = 0;

  if (self->lanes_by_rank.count == 0 || (gint64) self->lanes_by_rank.count >= n_ranks)
    return;

  while (weft_id_map_lookup (&self->lanes_by_rank, first_missing) != WEFT_ID_MAP_MISSING)
    first_missing++;
  weft_builder_report (self->builder, WEFT_SEVERITY_WARNING,
                       _ ("The files hold %zu of the run’s %s ranks; the first one missing is %u"),
                       self->lanes_by_rank.count,
                       weft_field_get_text (&size, &(WeftFieldBuffer){ 0 }), first_missing);
}

static void
fill_lane (guint index, gpointer user_data)
{
  CaliRun *self = user_data;
  CaliThread *thread = &g_array_index (self->threads, CaliThread, index);
  WeftLaneBuilder *lane;

  if (!weft_load_request_wants_lane (self->request, thread->lane)
      || g_cancellable_is_cancelled (self->request->cancellable))
    return;

  lane = weft_builder_open_lane (self->builder, thread->lane);
  cali_run_fill_lane (self, thread, lane);

  /* Closing a lane takes memory of its own, so give back the file's rows first. */
  cali_thread_clear (thread);
  if (g_atomic_int_dec_and_test (&thread->file->n_unfilled_threads) && !thread->file->has_samples)
    weft_vector_clear (&thread->file->rows);
  weft_builder_close_lane (self->builder, lane);
}

gboolean
cali_run_add_threads (CaliRun *self, GError **error)
{
  CaliThread *threads;
  guint count;

  for (guint i = 0; i < self->files->len; i++)
    cali_find_threads (self->files->pdata[i], self->threads);
  g_array_sort (self->threads, compare_ranks);
  threads = (CaliThread *) self->threads->data;
  count = self->threads->len;
  if (count == 0)
    return TRUE;

  for (guint first = 0, end = 0; first < count; first = end)
    {
      for (; end < count && threads[end].rank == threads[first].rank; end++)
        threads[end].file->n_unfilled_threads++;
      if (!add_rank (self, threads + first, threads + end, error))
        return FALSE;
    }

  if (!threads->file->has_clock)
    weft_builder_set_ticks_per_second (self->builder, WEFT_AXIS_ORDER);
  report_missing_ranks (self);
  cali_run_align_clocks (self);
  weft_parallel_for (count, fill_lane, self);

  return TRUE;
}
