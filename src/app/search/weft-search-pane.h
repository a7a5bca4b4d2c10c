#pragma once

#include <adwaita.h>

#include "app/base/weft-session.h"

G_BEGIN_DECLS

/* The search entry above the table of its events, with the ways to the filter and the bookmarks. It
 * searches while it is in sight. */
#define WEFT_TYPE_SEARCH_PANE (weft_search_pane_get_type ())
G_DECLARE_FINAL_TYPE (WeftSearchPane, weft_search_pane, WEFT, SEARCH_PANE, AdwBin)

void weft_search_pane_set_session (WeftSearchPane *self, WeftSession *session);
void weft_search_pane_show (WeftSearchPane *self, const char *text);
void weft_search_pane_open (WeftSearchPane *self, const char *text);
void weft_search_pane_open_bookmarks (WeftSearchPane *self);
void weft_search_pane_step (WeftSearchPane *self, int direction);

G_END_DECLS
