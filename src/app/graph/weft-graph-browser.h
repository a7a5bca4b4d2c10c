#pragma once

#include "app/base/weft-session.h"
#include "graph/weft-graph-request.h"

G_BEGIN_DECLS

/**
 * WeftGraphBrowser:
 *
 * What the parts of the Graph view share: the user's choices, and the scene that they give. It lays
 * out in the background, and goes on showing the old scene until the new one is there.
 *
 * Signals:
 * - `request-changed`: the choices, which the scene has yet to follow.
 * - `scene-changed (WeftGraphScene *before)`: @before may be %NULL.
 * - `marks-changed`
 *
 * Properties, which are also actions: `mode`, `comparison`, `only-changes`, `unfiltered`,
 * `long-edges`, `stable`, `skips-unchanged`.
 */
#define WEFT_TYPE_GRAPH_BROWSER (weft_graph_browser_get_type ())
G_DECLARE_FINAL_TYPE (WeftGraphBrowser, weft_graph_browser, WEFT, GRAPH_BROWSER, GObject)

WeftGraphBrowser *weft_graph_browser_new (WeftSession *session);
GSimpleActionGroup *weft_graph_browser_create_actions (WeftGraphBrowser *self);

WeftSession *weft_graph_browser_get_session (WeftGraphBrowser *self);
WeftGraphSet *weft_graph_browser_get_set (WeftGraphBrowser *self);
const WeftGraph *weft_graph_browser_get_graph (WeftGraphBrowser *self);
WeftGraphScene *weft_graph_browser_get_scene (WeftGraphBrowser *self);
const WeftGraphRequest *weft_graph_browser_get_shown_request (WeftGraphBrowser *self);
gboolean weft_graph_browser_is_busy (WeftGraphBrowser *self);
WeftStringId weft_graph_browser_get_selected_id (WeftGraphBrowser *self);

void weft_graph_browser_show (WeftGraphBrowser *self, WeftGraphId graph);
void weft_graph_browser_go_to_phase (WeftGraphBrowser *self, WeftGraphId graph);
gboolean weft_graph_browser_bring_out (WeftGraphBrowser *self, WeftRef ref);
void weft_graph_browser_compare_with (WeftGraphBrowser *self, WeftGraphSet *other);
void weft_graph_browser_nudge (WeftGraphBrowser *self, WeftSceneNudge nudge);

WeftFilterBook *weft_graph_browser_get_book (WeftGraphBrowser *self);
void weft_graph_browser_take_book (WeftGraphBrowser *self, WeftFilterBook *book);

const guint8 *weft_graph_browser_get_marks (WeftGraphBrowser *self);
void weft_graph_browser_take_marks (WeftGraphBrowser *self, guint8 *marks);

G_END_DECLS
