#pragma once

#include "analysis/findings/weft-verdicts.h"
#include "model/weft-finding.h"

G_BEGIN_DECLS

WeftFinding
weft_word_verdict (const WeftVerdict *verdict, const WeftWaits *waits, const WeftHabits *habits);
gboolean weft_word_unmatched (WeftTrace *trace, WeftFinding *finding);

const char *weft_wait_kind_get_key (WeftWaitKind kind);
const char *weft_wait_kind_get_label (WeftWaitKind kind);

G_END_DECLS
