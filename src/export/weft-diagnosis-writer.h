#pragma once

#include <gio/gio.h>

#include "analysis/findings/weft-diagnosis.h"

G_BEGIN_DECLS

/**
 * WeftDiagnosisReport:
 * @diagnosis: (nullable): without one, there are only the loader's findings
 * @range: of the efficiency figures
 *
 * The data of weft_diagnosis_report_write(), which is a #WeftWriteFunc.
 */
typedef struct
{
  WeftTrace *trace;
  const WeftDiagnosis *diagnosis;
  WeftRange range;
  gboolean is_json;
} WeftDiagnosisReport;

gboolean weft_diagnosis_report_write (GOutputStream *output, gpointer report, GError **error);

G_END_DECLS
