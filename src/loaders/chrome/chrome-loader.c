/* The JSON of Chrome's tracing, which Perfetto reads and many profilers write. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <stdint.h>

#include "loaders/chrome/chrome-run.h"
#include "loaders/chrome/chrome-writer.h"

static WeftConfidence
sniff (const char *head, gsize length, const char *name)
{
  const char *start = head + strspn (head, " \t\r\n");
  const char *inside = start + (*start != '\0');

  inside += strspn (inside, " \t\r\n");
  if (*start == '{' && *inside == '"')
    return strstr (inside, "\"traceEvents\"") != NULL ? WEFT_CONFIDENCE_CERTAIN
           : length == WEFT_SOURCE_HEAD_SIZE          ? WEFT_CONFIDENCE_POSSIBLE
                                                      : WEFT_CONFIDENCE_NONE;
  if (*start == '[' && (*inside == '{' || *inside == ']'))
    return strstr (inside, "\"ph\"") != NULL ? WEFT_CONFIDENCE_CERTAIN : WEFT_CONFIDENCE_POSSIBLE;

  /* Something stands before the JSON, and the parser can say where. */
  return strstr (start, "\"traceEvents\":") != NULL ? WEFT_CONFIDENCE_LIKELY : WEFT_CONFIDENCE_NONE;
}

static void
finish_thread (guint index, gpointer data)
{
  ChromeRun *run = data;
  ChromeThread *thread = run->threads->pdata[index];

  if (thread->lane == WEFT_NONE)
    return;

  chrome_thread_pair_edges (thread);
  chrome_run_add_links (run, thread);
  weft_builder_close_lane (run->builder, thread->events);
}

static void
finish (ChromeRun *run)
{
  guint64 n_unfinished = 0;

  chrome_run_add_lanes (run);
  chrome_run_pair_operations (run);
  chrome_run_pair_flows (run);
  weft_parallel_for (run->threads->len, finish_thread, run);

  for (guint i = 0; i < run->threads->len; i++)
    n_unfinished += ((const ChromeThread *) run->threads->pdata[i])->n_unfinished;
  if (n_unfinished > 0)
    weft_builder_report (run->builder, WEFT_SEVERITY_NOTE,
                         _ ("Spans that never end, drawn to the last event: %ju"),
                         (uintmax_t) n_unfinished);
}

static gboolean
load (const WeftLoadRequest *request, WeftBuilder *builder, GError **error)
{
  g_auto (ChromeRun) run;
  guint n_failures = 0;

  chrome_run_init (&run, request, builder);
  for (; run.file < request->n_sources; run.file++)
    {
      WeftSource *source = request->sources[run.file];
      g_autoptr (GError) problem = NULL;

      chrome_json_read (source, builder, chrome_run_add_event, &run, &problem);
      weft_source_close (source);
      if (problem != NULL && (++n_failures == request->n_sources || problem->domain != WEFT_ERROR))
        {
          if (request->n_sources > 1)
            g_prefix_error (&problem, "%s: ", weft_source_get_name (source));
          g_propagate_error (error, g_steal_pointer (&problem));
          return FALSE;
        }
      if (problem != NULL)
        weft_builder_report (builder, WEFT_SEVERITY_LOSS, "%s: %s", weft_source_get_name (source),
                             problem->message);
    }

  if (run.n_marks > CHROME_MAX_MARKS)
    return weft_fail (error, WEFT_ERROR_LIMIT,
                      _ ("The trace has more than %d flow and asynchronous events"),
                      CHROME_MAX_MARKS);

  finish (&run);

  return TRUE;
}

const WeftLoader *
weft_plugin_get_loader (void)
{
  static const char *const patterns[] = { "*.json", "*.json.gz", "node_trace.*.log", NULL };
  static const WeftExporter exporters[] = {
    { "chrome", N_ ("Trace for Perfetto"), "json", NULL, chrome_write },
    { 0 },
  };
  static const WeftLoader loader = {
    WEFT_LOADER_HEADER,
    .id = "chrome",
    .title = N_ ("Chrome trace events"),
    .patterns = patterns,
    .inputs = WEFT_INPUTS_TOGETHER,
    .sniff = sniff,
    .load = load,
    .exporters = exporters,
  };

  return &loader;
}
