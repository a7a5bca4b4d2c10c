#include "config.h"

#include "cli/weft-cli-subject.h"

#include <glib/gi18n.h>

#include "export/weft-table-writer.h"
#include "statistics/weft-report.h"

gboolean
weft_cli_stats (WeftCall *call, GError **error)
{
  g_auto (WeftSubjectOptions) options = { 0 };
  g_autofree char *format = NULL;
  gboolean wants_json = FALSE;
  const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_STRING, &format, N_ ("Print text, csv or json"), N_ ("FORMAT") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("The same as --format json"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autofree GOptionEntry *all_entries = weft_subject_options_extend (&options, entries);
  WeftTableExport export = { .sort = WEFT_TABLE_UNSORTED };
  g_autoptr (WeftTrace) trace = NULL;
  g_auto (WeftSubject) subject = { 0 };
  g_autoptr (WeftReport) report = NULL;
  const WeftReportKind *kind;

  if (!weft_call_parse (call, all_entries, WEFT_CALL_LOADS | WEFT_CALL_WRITES, error)
      || (format != NULL && !weft_table_format_parse (format, &export.format, error))
      || (trace = weft_call_load (call, call->arguments, error)) == NULL
      || !weft_subject_options_apply (&options, trace, &subject, error)
      || (kind = weft_report_kind_find (options.report, &subject, error)) == NULL
      || (report = weft_report_new (kind, &subject, NULL, error)) == NULL)
    return FALSE;

  if (report->note != NULL)
    weft_cli_complain (_ ("warning"), report->note);
  export.table = report->table;
  if (wants_json)
    export.format = WEFT_TABLE_FORMAT_JSON;

  return weft_call_write (call, weft_table_export_write, &export, error);
}
