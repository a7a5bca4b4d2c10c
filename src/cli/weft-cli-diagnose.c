#include "config.h"

#include "cli/weft-cli.h"

#include <glib/gi18n.h>

#include "analysis/findings/weft-diagnosis.h"
#include "export/weft-diagnosis-writer.h"

gboolean
weft_cli_diagnose (WeftCall *call, GError **error)
{
  WeftDiagnosisReport report = { 0 };
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &report.is_json, N_ ("Print JSON"), NULL },
    { "from", 0, 0, G_OPTION_ARG_STRING, &from, N_ ("Measure efficiency from this time"), "T" },
    { "to", 0, 0, G_OPTION_ARG_STRING, &to, N_ ("Measure efficiency up to this time"), "T" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (WeftTrace) trace = NULL;
  g_autoptr (WeftDiagnosis) diagnosis = NULL;

  if (!weft_call_parse (call, entries, WEFT_CALL_LOADS | WEFT_CALL_WRITES, error))
    return FALSE;
  if (call->wants_raw_clocks)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("Waits cannot be measured on raw clocks"));
  if ((trace = weft_call_load (call, call->arguments, error)) == NULL
      || !weft_cli_parse_range (trace, from, to, &report.range, error))
    return FALSE;

  report.trace = trace;
  if (weft_trace_is_parallel (trace))
    report.diagnosis = diagnosis = weft_diagnosis_new (trace);

  return weft_call_write (call, weft_diagnosis_report_write, &report, error);
}
