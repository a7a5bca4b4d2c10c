#pragma once

#include <adwaita.h>

#include "app/base/weft-session.h"

G_BEGIN_DECLS

/**
 * WeftEventList:
 *
 * The hits of a session's search, following its selection. A list view counts its height in pixels,
 * which overflows long before the rows run out, so this scrolls by rows and makes a table of only
 * those in sight.
 */
#define WEFT_TYPE_EVENT_LIST (weft_event_list_get_type ())
G_DECLARE_FINAL_TYPE (WeftEventList, weft_event_list, WEFT, EVENT_LIST, AdwBin)

void weft_event_list_set_session (WeftEventList *self, WeftSession *session);
void weft_event_list_step (WeftEventList *self, gint64 distance);

G_END_DECLS
