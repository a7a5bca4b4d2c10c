#pragma once

#include <adwaita.h>

#include "app/base/weft-session.h"

G_BEGIN_DECLS

/**
 * WeftPropertyPanel:
 *
 * Describes the selection, or with none the trace.
 */
#define WEFT_TYPE_PROPERTY_PANEL (weft_property_panel_get_type ())
G_DECLARE_FINAL_TYPE (WeftPropertyPanel, weft_property_panel, WEFT, PROPERTY_PANEL, AdwBin)

void weft_property_panel_set_session (WeftPropertyPanel *self, WeftSession *session);

G_END_DECLS
