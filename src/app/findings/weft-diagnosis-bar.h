#pragma once

#include <adwaita.h>

#include "app/base/weft-session.h"

G_BEGIN_DECLS

/**
 * WeftDiagnosisBar:
 *
 * Below the lanes of a parallel run: the switches of the overlays, the critical path's profile, the
 * efficiency of the measured or visible range, and the notes of the diagnosis.
 */
#define WEFT_TYPE_DIAGNOSIS_BAR (weft_diagnosis_bar_get_type ())
G_DECLARE_FINAL_TYPE (WeftDiagnosisBar, weft_diagnosis_bar, WEFT, DIAGNOSIS_BAR, AdwBin)

GtkWidget *weft_diagnosis_bar_new (WeftSession *session);

G_END_DECLS
