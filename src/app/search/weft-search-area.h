#pragma once

#include <adwaita.h>

#include "app/base/weft-session.h"

G_BEGIN_DECLS

/**
 * WeftSearchArea:
 *
 * Puts the filter's banner above the views and the search pane below them, and has the keys for
 * both. Those come last in the window, so a view with a search of its own answers Ctrl+F first.
 *
 * Properties: `content`.
 */
#define WEFT_TYPE_SEARCH_AREA (weft_search_area_get_type ())
G_DECLARE_FINAL_TYPE (WeftSearchArea, weft_search_area, WEFT, SEARCH_AREA, AdwBin)

void weft_search_area_set_session (WeftSearchArea *self, WeftSession *session);
GVariant *weft_search_area_save_state (WeftSearchArea *self);
void weft_search_area_restore_state (WeftSearchArea *self, GVariant *state);

G_END_DECLS
