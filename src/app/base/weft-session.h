#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

/**
 * WeftSession:
 *
 * What all the views of one window share: the trace, the selection and the visible range.
 *
 * Signals:
 * - `trace-changed`: another snapshot of the same load, or other clocks. Ids stay valid.
 * - `selection-changed`
 * - `reveal`: views should bring the selection into sight.
 * - `range-changed (GObject *origin)`: the visible range.
 * - `measure-changed`: the measured range.
 * - `message (const char *text)`: something to tell the user in passing.
 *
 * Properties: `raw-clocks`.
 */
#define WEFT_TYPE_SESSION (weft_session_get_type ())
G_DECLARE_FINAL_TYPE (WeftSession, weft_session, WEFT, SESSION, GObject)

WeftSession *weft_session_new (WeftTrace *trace);

WeftTrace *weft_session_get_trace (WeftSession *self);
WeftTrace *weft_session_get_repaired_trace (WeftSession *self);
void weft_session_set_trace (WeftSession *self, WeftTrace *trace);

WeftRef weft_session_get_selection (WeftSession *self);
WeftRef weft_session_get_second_selection (WeftSession *self);
void weft_session_select (WeftSession *self, WeftRef ref);
void weft_session_select_second (WeftSession *self, WeftRef ref);
void weft_session_reveal (WeftSession *self, WeftRef ref);

/* In drawn time. @origin is passed on, so that a view can ignore its own changes. */
WeftRange weft_session_get_visible_range (WeftSession *self);
void weft_session_set_visible_range (WeftSession *self, WeftRange range, gpointer origin);
const WeftRange *weft_session_get_measured_range (WeftSession *self);
void weft_session_set_measured_range (WeftSession *self, const WeftRange *range);

void weft_session_tell (WeftSession *self, const char *text);

G_END_DECLS
