#pragma once

#include "loading/weft-origin.h"
#include "model/weft-table.h"
#include "query/weft-query-hints.h"

G_BEGIN_DECLS

/**
 * WeftQueryJob:
 * @origin: (nullable): the records to read, in place of the events of @trace
 * @query: (nullable): without one, the job only finds the @hints
 * @warning: (nullable)
 *
 * The data of a job for a #WeftJobSlot. It owns all that it points to.
 */
typedef struct
{
  WeftTrace *trace;
  WeftOrigin *origin;
  WeftQuery *query;
  gboolean has_range;
  WeftRange range;

  WeftQueryHints *hints;
  WeftTable *table;
  gboolean is_cut_short;
  GTimeSpan elapsed;
  char *warning;
  GError *error;
} WeftQueryJob;

WeftQueryJob *weft_query_job_new (WeftTrace *trace, gboolean reads_records);
void weft_query_job_run (gpointer job, GCancellable *cancellable);
void weft_query_job_free (gpointer job);

G_END_DECLS
