/* Prints the median milliseconds that the window waits for a report, a search or a query, over the
 * whole of a trace: the worst range there is. */

#include "config.h"

#include <stdio.h>
#include <stdlib.h>

#include "loading/weft-load.h"
#include "model/records/weft-scan.h"
#include "query/weft-query-run.h"
#include "search/weft-hits.h"
#include "statistics/weft-report.h"

#define ROUNDS 5

static void
work (const WeftSubject *subject, const char *id)
{
  const WeftReportKind *kind = weft_report_kind_find (id, subject, NULL);
  g_autoptr (WeftReport) report = kind != NULL ? weft_report_new (kind, subject, NULL, NULL) : NULL;
  g_autoptr (WeftCriteria) search =
      kind == NULL ? weft_criteria_new (subject->trace, id, WEFT_CRITERIA_SEARCH, NULL) : NULL;
  g_autoptr (WeftHits) hits = search != NULL ? weft_hits_new (search, NULL, NULL) : NULL;

  if (hits != NULL)
    g_array_unref (weft_hits_dup_refs (hits, 0, 1));
}

static void
ask (const WeftSubject *subject, const char *text)
{
  WeftQueryPlace fault;
  g_autoptr (WeftQuery) query = weft_query_parse (text, &fault, NULL);
  g_autoptr (WeftQueryRun) run =
      weft_query_run_new_for_table (query, WEFT_QUERY_MAX_TABLE_ROWS, NULL);

  weft_trace_scan (subject->trace, NULL, weft_query_run_get_cursor (run));
  weft_query_run_finish (run, NULL);
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (*(const gint64 *) a, *(const gint64 *) b);
}

/* The arguments are the trace, and then names of reports, queries or terms to search for. */
int
main (int argc, char **argv)
{
  g_autoptr (GFile) file = g_file_new_for_path (argc > 1 ? argv[1] : "");
  g_autoptr (WeftTrace) trace = weft_load (&file, 1, &(WeftLoadOptions){ 0 }, NULL, NULL);
  g_auto (WeftSubject) subject = { 0 };

  if (trace == NULL)
    return EXIT_FAILURE;

  weft_subject_init (&subject, trace);
  for (int i = 2; i < argc; i++)
    {
      gint64 times[ROUNDS], median;

      for (guint round = 0; round < ROUNDS; round++)
        {
          times[round] = -g_get_monotonic_time ();
          (g_str_has_prefix (argv[i], "select ") ? ask : work) (&subject, argv[i]);
          times[round] += g_get_monotonic_time ();
        }
      weft_sort (times, ROUNDS, sizeof *times, compare_times);
      median = times[ROUNDS / 2];
      printf ("%.1f\n", (double) median / G_TIME_SPAN_MILLISECOND);
    }

  return EXIT_SUCCESS;
}
