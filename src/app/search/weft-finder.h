#pragma once

#include "app/base/weft-session.h"
#include "paint/lanes/weft-tint.h"
#include "search/weft-hits.h"

G_BEGIN_DECLS

/**
 * WeftFinder:
 *
 * A session's search, its filter and the counter that colours its timeline, with what is worked out
 * from them in the background.
 *
 * Signals: `filter-changed`, `hits-changed` and `tint-changed`.
 */
#define WEFT_TYPE_FINDER (weft_finder_get_type ())
G_DECLARE_FINAL_TYPE (WeftFinder, weft_finder, WEFT, FINDER, GObject)

WeftFinder *weft_finder_for_session (WeftSession *session);

/* %NULL ends the search; an empty text finds every event. */
void weft_finder_search (WeftFinder *self, const char *text);
const char *weft_finder_get_search_text (WeftFinder *self);
gboolean weft_finder_is_searching (WeftFinder *self);
const WeftHits *weft_finder_get_hits (WeftFinder *self);
const WeftHits *weft_finder_get_marked_hits (WeftFinder *self);
const GError *weft_finder_get_error (WeftFinder *self);

gboolean weft_finder_set_filter (WeftFinder *self, const char *text, GError **error);
const char *weft_finder_get_filter_text (WeftFinder *self);
WeftCriteria *weft_finder_dup_filter (WeftFinder *self);

void weft_finder_set_colouring (WeftFinder *self, WeftQuantity quantity);
WeftTint *weft_finder_get_tint (WeftFinder *self);

G_END_DECLS
