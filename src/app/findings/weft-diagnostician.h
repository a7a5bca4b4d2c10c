#pragma once

#include "app/base/weft-session.h"
#include "paint/lanes/weft-overlay.h"

G_BEGIN_DECLS

/**
 * WeftDiagnostician:
 *
 * Diagnoses a session's trace in the background once it is loaded, and keeps what the views draw of
 * the result.
 *
 * Signals:
 * - `diagnosed`: a diagnosis has come or gone, or its findings have other times.
 * - `overlay-changed`
 *
 * Properties: `shows-waiting`, `shows-path`, `shows-efficiency`.
 */
#define WEFT_TYPE_DIAGNOSTICIAN (weft_diagnostician_get_type ())
G_DECLARE_FINAL_TYPE (WeftDiagnostician, weft_diagnostician, WEFT, DIAGNOSTICIAN, GObject)

WeftDiagnostician *weft_diagnostician_for_session (WeftSession *session);

gboolean weft_diagnostician_is_deferred (WeftDiagnostician *self);
void weft_diagnostician_ask (WeftDiagnostician *self);
gboolean weft_diagnostician_is_busy (WeftDiagnostician *self);
WeftDiagnosis *weft_diagnostician_get_diagnosis (WeftDiagnostician *self);
WeftTable *weft_diagnostician_get_profile (WeftDiagnostician *self);
GArray *weft_diagnostician_dup_findings (WeftDiagnostician *self);
WeftOverlay weft_diagnostician_dup_overlay (WeftDiagnostician *self);
void weft_diagnostician_show_chain (WeftDiagnostician *self, const WeftFinding *finding);

G_END_DECLS
