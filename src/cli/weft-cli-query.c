#include "config.h"

#include "cli/weft-cli.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#include "loading/weft-origin.h"
#include "model/records/weft-scan.h"
#include "query/weft-query-run.h"
#include "util/weft-format.h"

typedef struct
{
  WeftCall *call;
  const WeftQuery *query;
  gboolean reads_events;
} Job;

static gboolean
write_result (GOutputStream *output, gpointer user_data, GError **error)
{
  const Job *job = user_data;
  g_autoptr (WeftQueryRun) run = weft_query_run_new (job->query, output, NULL);
  WeftCursor *cursor = weft_query_run_get_cursor (run);
  g_autoptr (WeftTrace) trace = NULL;
  g_autofree char *warning = NULL;

  job->call->cursor = job->reads_events ? NULL : cursor;
  trace = weft_call_load (job->call, job->call->arguments + 1, error);
  if (trace == NULL)
    return FALSE;

  if (job->reads_events || weft_trace_get_origin (trace) == NULL)
    weft_trace_scan (trace, NULL, cursor);
  if (!weft_query_run_finish (run, error))
    return FALSE;

  warning = weft_query_run_dup_warning (run);
  if (warning != NULL)
    weft_cli_complain (_ ("warning"), warning);

  return TRUE;
}

/* Scripts get the bytes of the input as they are, but those must not steer a terminal. */
static gboolean
write_to_terminal (GOutputStream *output, gpointer user_data, GError **error)
{
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GString) text = g_string_new (NULL);

  if (!write_result (memory, user_data, error)
      || !g_output_stream_write_all (memory, "", 1, NULL, NULL, error))
    return FALSE;

  for (const char *p = g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (memory));
       *p != '\0';)
    {
      gsize length = strcspn (p, "\t\n");
      gsize n_breaks = strspn (p + length, "\t\n");
      g_autofree char *piece = g_strndup (p, length);
      g_autofree char *printable = weft_format_printable (piece);

      g_string_append_len (g_string_append (text, printable), p + length, n_breaks);
      p += length + n_breaks;
    }

  return weft_output_flush (output, text, error);
}

/* Shows the query on one line, with the fault underlined. */
static void
point_at (const char *text, WeftQueryPlace fault)
{
  g_autofree char *printable = weft_format_printable (text);
  g_autofree char *underline = g_strnfill (fault.end - fault.begin, '^');

  fprintf (stderr, "  %s\n  %*s%s\n", printable, (int) fault.begin, "", underline);
}

gboolean
weft_cli_query (WeftCall *call, GError **error)
{
  Job job = { .call = call };
  const GOptionEntry entries[] = {
    { "events", 0, 0, G_OPTION_ARG_NONE, &job.reads_events,
      N_ ("Query spans and messages, even if the input has records of its own"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (WeftQuery) query = NULL;
  WeftQueryPlace fault;

  if (!weft_call_parse (call, entries, WEFT_CALL_LOADS | WEFT_CALL_WRITES, error))
    return FALSE;
  if (call->arguments[0] == NULL || call->arguments[1] == NULL)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("Give a query, and then at least one input"));

  job.query = query = weft_query_parse (call->arguments[0], &fault, error);
  if (query == NULL)
    {
      point_at (call->arguments[0], fault);
      g_prefix_error (error, "%s: ", _ ("Invalid query"));
      return FALSE;
    }

  return weft_call_write (
      call, call->output == NULL && isatty (STDOUT_FILENO) ? write_to_terminal : write_result, &job,
      error);
}
