#pragma once

#include "analysis/findings/weft-critical-path.h"
#include "analysis/findings/weft-efficiency.h"
#include "analysis/findings/weft-skew.h"
#include "analysis/findings/weft-verdicts.h"
#include "model/weft-finding.h"

G_BEGIN_DECLS

/**
 * WeftDiagnosis:
 * @waits: of the trace with any skew taken out of its clocks, like @path
 * @findings: (element-type WeftFinding): one for each verdict, in the same order, and then those
 *   that have no cost. The loader's are not among them.
 * @notes: (element-type utf8): what the results rest on, and what they leave out
 * @is_balanced: whether the trace holds all that is needed to say so, and it is
 *
 * Why a run was slow. It does not change, so threads can share it.
 */
typedef struct
{
  WeftWaits *waits;
  WeftBlame *blame;
  WeftVerdicts *verdicts;
  WeftCriticalPath *path;
  GArray *findings;
  GPtrArray *notes;
  gboolean is_balanced;
} WeftDiagnosis;

WeftDiagnosis *weft_diagnosis_new (WeftTrace *trace);
WeftDiagnosis *weft_diagnosis_ref (WeftDiagnosis *self);
void weft_diagnosis_unref (WeftDiagnosis *self);

WeftTable *weft_diagnosis_dup_wait_table (const WeftDiagnosis *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftDiagnosis, weft_diagnosis_unref)

G_END_DECLS
