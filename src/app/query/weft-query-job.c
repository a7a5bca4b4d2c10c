#include "config.h"

#include "app/query/weft-query-job.h"

#include "model/records/weft-scan.h"
#include "query/weft-query-run.h"

/* A file defines its attributes as it goes, and has shown nearly all of them by then. */
#define RECORDS_SURVEYED 2000000

/**
 * weft_query_job_new:
 * @reads_records: only for a trace that has a #WeftOrigin
 *
 * Returns: (transfer full)
 */
WeftQueryJob *
weft_query_job_new (WeftTrace *trace, gboolean reads_records)
{
  WeftQueryJob *self = g_new0 (WeftQueryJob, 1);

  self->trace = g_object_ref (trace);
  self->origin = reads_records ? g_object_ref (weft_trace_get_origin (trace)) : NULL;

  return self;
}

void
weft_query_job_free (gpointer job)
{
  g_autofree WeftQueryJob *self = job;

  g_object_unref (self->trace);
  g_clear_object (&self->origin);
  g_clear_pointer (&self->query, weft_query_free);
  g_clear_pointer (&self->hints, weft_query_hints_free);
  g_clear_object (&self->table);
  g_free (self->warning);
  g_clear_error (&self->error);
}

static gboolean
move_cursor (WeftQueryJob *self, WeftCursor *cursor, GCancellable *cancellable)
{
  if (self->origin != NULL)
    return weft_origin_read (self->origin, cursor, cancellable, &self->error);

  weft_trace_scan (self->trace, self->has_range ? &self->range : NULL, cursor);

  return TRUE;
}

static gboolean
count_down (const WeftRecord *record, gpointer n_left)
{
  return --*(guint *) n_left > 0;
}

static void
survey (WeftQueryJob *self, GCancellable *cancellable)
{
  guint n_left = self->origin != NULL ? RECORDS_SURVEYED : 1;
  g_auto (WeftCursor)
      cursor = { .dictionary = weft_dictionary_new (), .visit = count_down, .user_data = &n_left };

  move_cursor (self, &cursor, cancellable);
  self->hints = weft_query_hints_new (cursor.dictionary);
}

static void
answer (WeftQueryJob *self, GCancellable *cancellable)
{
  g_autoptr (WeftQueryRun) run =
      weft_query_run_new_for_table (self->query, WEFT_QUERY_MAX_TABLE_ROWS, cancellable);
  gint64 start = g_get_monotonic_time ();

  if (!move_cursor (self, weft_query_run_get_cursor (run), cancellable)
      || !weft_query_run_finish (run, &self->error))
    return;

  self->table = g_object_ref (weft_query_run_get_table (run));
  self->is_cut_short = weft_query_run_is_cut_short (run);
  self->warning = weft_query_run_dup_warning (run);
  self->elapsed = g_get_monotonic_time () - start;
}

void
weft_query_job_run (gpointer job, GCancellable *cancellable)
{
  WeftQueryJob *self = job;

  (self->query != NULL ? answer : survey) (self, cancellable);
}
