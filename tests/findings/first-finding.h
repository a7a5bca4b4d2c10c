#pragma once

#include "analysis/findings/weft-diagnosis.h"

/* Checks the worst finding of @trace, and returns it. Its summary has to contain @words. */
static inline WeftFinding
check_first_finding (WeftTrace *trace, const char *kind, WeftLaneId lane, const char *words)
{
  g_autoptr (WeftDiagnosis) diagnosis = weft_diagnosis_new (trace);
  WeftFinding first;

  g_assert_true (weft_trace_is_parallel (trace));
  g_assert_false (diagnosis->is_balanced);
  g_assert_cmpuint (diagnosis->findings->len, >, 0);

  first = g_array_index (diagnosis->findings, WeftFinding, 0);
  g_test_message ("%s", weft_trace_get_string (trace, first.summary));
  g_assert_cmpstr (weft_trace_get_string (trace, first.kind), ==, kind);
  g_assert_cmpuint (first.lane, ==, lane);
  g_assert_nonnull (strstr (weft_trace_get_string (trace, first.summary), words));

  return first;
}

static inline guint
count_findings (WeftTrace *trace)
{
  g_autoptr (WeftDiagnosis) diagnosis = weft_diagnosis_new (trace);

  return diagnosis->findings->len;
}
