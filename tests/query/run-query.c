#include "config.h"

#include "query/run-query.h"

#include "model/records/weft-scan.h"
#include "query/weft-query-run.h"

static char *
run_query (const char *text, GFile *file, WeftTrace *trace, const WeftRange *range)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GOutputStream) output = g_memory_output_stream_new_resizable ();
  g_autoptr (WeftQuery) query = weft_query_parse (text, NULL, &error);
  g_autoptr (WeftQueryRun) run = NULL;
  g_autoptr (WeftTrace) diagnostics = NULL;

  g_assert_no_error (error);
  run = weft_query_run_new (query, output, NULL);
  if (trace != NULL)
    weft_trace_scan (trace, range, weft_query_run_get_cursor (run));
  else
    diagnostics = weft_load (
        &file, 1, &(WeftLoadOptions){ .cursor = weft_query_run_get_cursor (run) }, NULL, &error);
  g_assert_no_error (error);

  g_assert_true (weft_query_run_finish (run, NULL));
  g_assert_true (g_output_stream_write_all (output, "", 1, NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (output, NULL, NULL));

  return g_memory_output_stream_steal_data (G_MEMORY_OUTPUT_STREAM (output));
}

char *
run_query_on_file (const char *text, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return run_query (text, file, NULL, NULL);
}

char *
run_query_on_trace (const char *text, WeftTrace *trace, const WeftRange *range)
{
  return run_query (text, NULL, trace, range);
}
