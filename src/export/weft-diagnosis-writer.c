#include "config.h"

#include "export/weft-diagnosis-writer.h"

#include <glib/gi18n-lib.h>

#include "analysis/findings/weft-wording.h"
#include "describe/weft-description.h"
#include "export/weft-json.h"
#include "util/weft-format.h"

/* How much of the critical path's profile is printed. */
#define MOST_REGIONS 10
#define MOST_LANES 3

/* Less would be printed as 0.0%. */
#define LEAST_SHARE 0.0005

static void
append_json_time (GString *json, WeftTrace *trace, const char *key, WeftTime time)
{
  g_string_append_printf (json, ", \"%s\": ", key);
  if (weft_trace_get_ticks_per_second (trace) == WEFT_AXIS_ORDER)
    g_string_append (json, "null");
  else
    weft_append_integer (json, weft_trace_to_nanoseconds (trace, time));
}

static void
append_json_lane (GString *json, WeftTrace *trace, WeftLaneId lane)
{
  if (lane == WEFT_NONE)
    g_string_append (json, "\"lane\": null");
  else
    g_string_append_printf (json, "\"lane\": %u", lane);

  if (lane != WEFT_NONE && weft_trace_get_lane_info (trace, lane)->rank != WEFT_NONE)
    g_string_append_printf (json, ", \"rank\": %u", weft_trace_get_lane_info (trace, lane)->rank);
}

static void
append_json_findings (GString *json, WeftTrace *trace, const GArray *findings)
{
  g_string_append (json, "  \"findings\": [");
  for (guint i = 0; i < findings->len; i++)
    {
      const WeftFinding *finding = &g_array_index (findings, WeftFinding, i);

      g_string_append (json, i == 0 ? "\n    {\"kind\": " : ",\n    {\"kind\": ");
      weft_json_append_string (json, weft_trace_get_string (trace, finding->kind));
      g_string_append (json, ", \"summary\": ");
      weft_json_append_string (json, weft_trace_get_string (trace, finding->summary));
      g_string_append_printf (json, ", \"cost_ns\": %" G_GINT64_FORMAT, finding->cost_ns);
      append_json_time (json, trace, "begin_ns", finding->range.begin);
      append_json_time (json, trace, "end_ns", finding->range.end);
      g_string_append (json, ", ");
      append_json_lane (json, trace, finding->lane);
      g_string_append_c (json, '}');
    }
  g_string_append (json, findings->len > 0 ? "\n  ]" : "]");
}

static void
append_json_profile (GString *json, WeftTrace *trace, WeftTable *profile)
{
  g_string_append (json, ",\n  \"critical_path\": [");
  for (guint32 row = 0; row < weft_table_get_n_rows (profile); row++)
    {
      guint32 parent = weft_table_get_parent (profile, row);

      if (parent == WEFT_NONE)
        {
          g_string_append (json, row == 0 ? "\n    {\"region\": " : "]},\n    {\"region\": ");
          weft_json_append_string (json, weft_table_get_cell (profile, row, 0).text);
        }
      else
        {
          g_string_append (json, row == parent + 1 ? "{" : ", {");
          append_json_lane (json, trace, weft_table_get_ref (profile, row).owner);
        }

      g_string_append (json, ", \"time_ns\": ");
      weft_append_integer (json, weft_table_get_cell (profile, row, 1).integer);
      g_string_append (json, parent == WEFT_NONE ? ", \"lanes\": [" : "}");
    }
  g_string_append (json, weft_table_get_n_rows (profile) > 0 ? "]}\n  ]" : "]");
}

static void
append_json_diagnosis (GString *json, const WeftDiagnosisReport *self)
{
  const WeftDiagnosis *diagnosis = self->diagnosis;
  WeftEfficiency efficiency = weft_measure_efficiency (self->trace, self->range);
  g_autoptr (WeftTable) profile =
      weft_critical_path_dup_profile (diagnosis->path, diagnosis->waits->trace);

  g_string_append (json, ",\n  \"notes\": [");
  for (guint i = 0; i < diagnosis->notes->len; i++)
    {
      g_string_append (json, i > 0 ? ", " : "");
      weft_json_append_string (json, diagnosis->notes->pdata[i]);
    }

  g_string_append_printf (
      json, "],\n  \"clocks_repaired\": %s,\n  \"waiting_ns\": {",
      weft_trace_get_recorded (self->trace) != diagnosis->waits->trace ? "true" : "false");
  for (WeftWaitKind kind = WEFT_WAIT_NONE + 1; kind < WEFT_WAIT_IDLE; kind++)
    g_string_append_printf (json, "%s\"%s\": %" G_GINT64_FORMAT,
                            kind > WEFT_WAIT_NONE + 1 ? ", " : "", weft_wait_kind_get_key (kind),
                            weft_sum_to_nanoseconds (self->trace, diagnosis->waits->totals[kind]));

  g_string_append (json, "},\n  \"efficiency\": {\"parallel\": ");
  weft_json_append_double (json, efficiency.parallel);
  g_string_append (json, ", \"load_balance\": ");
  weft_json_append_double (json, efficiency.load_balance);
  g_string_append (json, ", \"communication\": ");
  weft_json_append_double (json, efficiency.communication);
  g_string_append_c (json, '}');

  append_json_profile (json, self->trace, profile);
}

static void
append_text_findings (GString *text, const WeftDiagnosisReport *self, const GArray *findings)
{
  for (guint i = 0; i < findings->len; i++)
    {
      const WeftFinding *finding = &g_array_index (findings, WeftFinding, i);
      g_autofree char *summary =
          weft_format_printable (weft_trace_get_string (self->trace, finding->summary));
      g_autofree char *kind =
          weft_format_printable (weft_trace_get_string (self->trace, finding->kind));
      g_autofree char *begin = weft_trace_format_time (self->trace, finding->range.begin);
      g_autofree char *end = weft_trace_format_time (self->trace, finding->range.end);

      g_string_append_printf (text, "%2u. %s\n    ", i + 1, summary);
      if (finding->range.begin == finding->range.end)
        g_string_append_printf (text, _ ("%s, at %s"), kind, begin);
      else
        g_string_append_printf (text, _ ("%s, from %s to %s"), kind, begin, end);
      g_string_append_c (text, '\n');
    }

  if (findings->len == 0)
    g_string_append_printf (
        text, "%s\n",
        self->diagnosis == NULL
            ? _ ("No findings. The input has no timed lanes that wait for each other.")
        : self->diagnosis->is_balanced ? _ ("No findings. The run is balanced.")
                                       : _ ("No findings."));
}

/* The rows of a profile or of the table of waits have a label, a time and a share. */
static void
append_text_rows (GString *text, const char *title, WeftTable *table)
{
  gsize start = text->len;
  guint n_top_rows = 0;

  for (guint32 row = 0; row < weft_table_get_n_rows (table); row++)
    {
      guint32 parent = weft_table_get_parent (table, row);
      g_autofree char *label = NULL;
      g_autofree char *time = NULL;

      if (parent == WEFT_NONE && ++n_top_rows > MOST_REGIONS)
        return;
      if ((parent != WEFT_NONE && row - parent > MOST_LANES)
          || weft_table_get_cell (table, row, 2).real < LEAST_SHARE)
        continue;

      if (text->len == start)
        g_string_append_printf (text, "\n%s\n", title);

      label = weft_cell_format (weft_table_get_cell (table, row, 0), WEFT_UNIT_TEXT);
      time = weft_cell_format (weft_table_get_cell (table, row, 1), WEFT_UNIT_NANOSECONDS);
      g_string_append_printf (text, "  %5.1f%%  %*s%s  %s%s\n",
                              100 * weft_table_get_cell (table, row, 2).real,
                              (int) MAX (9 - g_utf8_strlen (time, -1), 0), "", time,
                              parent == WEFT_NONE ? "" : "  ", label);
    }
}

static void
append_text_diagnosis (GString *text, const WeftDiagnosisReport *self)
{
  const WeftDiagnosis *diagnosis = self->diagnosis;
  WeftEfficiency efficiency = weft_measure_efficiency (self->trace, self->range);
  g_autoptr (WeftTable) waiting = weft_diagnosis_dup_wait_table (diagnosis);
  g_autoptr (WeftTable) profile =
      weft_critical_path_dup_profile (diagnosis->path, diagnosis->waits->trace);

  for (guint i = 0; i < diagnosis->notes->len; i++)
    g_string_append_printf (text, "%s%s\n", i == 0 ? "\n" : "",
                            (const char *) diagnosis->notes->pdata[i]);

  g_string_append_printf (text, "\n%s\n  %5.1f%%  %s\n  %5.1f%%  %s\n  %5.1f%%  %s\n",
                          self->range.begin > 0
                                  || self->range.end < weft_trace_get_duration (self->trace)
                              ? _ ("Efficiency, in the given range only")
                              : _ ("Efficiency"),
                          100 * efficiency.parallel, _ ("Parallel"), 100 * efficiency.load_balance,
                          _ ("Load balance"), 100 * efficiency.communication, _ ("Communication"));
  append_text_rows (text, _ ("Waiting, summed over threads"), waiting);
  append_text_rows (text, _ ("Critical path"), profile);
}

gboolean
weft_diagnosis_report_write (GOutputStream *output, gpointer report, GError **error)
{
  const WeftDiagnosisReport *self = report;
  g_autoptr (GArray) findings = weft_trace_dup_findings (self->trace);
  g_autoptr (GString) text = g_string_new (self->is_json ? "{\n" : NULL);

  if (self->diagnosis != NULL)
    g_array_append_vals (findings, self->diagnosis->findings->data, self->diagnosis->findings->len);
  weft_findings_rank (findings);

  if (self->is_json)
    append_json_findings (text, self->trace, findings);
  else
    append_text_findings (text, self, findings);
  if (self->diagnosis != NULL)
    (self->is_json ? append_json_diagnosis : append_text_diagnosis) (text, self);
  if (self->is_json)
    g_string_append (text, "\n}\n");

  return g_output_stream_write_all (output, text->str, text->len, NULL, NULL, error);
}
