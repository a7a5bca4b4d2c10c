#pragma once

#include <adwaita.h>

#include "query/weft-query-hints.h"

G_BEGIN_DECLS

/**
 * WeftQueryEditor:
 *
 * The text of a query, with completion. It emits `activate` on Enter.
 */
#define WEFT_TYPE_QUERY_EDITOR (weft_query_editor_get_type ())
G_DECLARE_FINAL_TYPE (WeftQueryEditor, weft_query_editor, WEFT, QUERY_EDITOR, GtkWidget)

char *weft_query_editor_dup_text (WeftQueryEditor *self);
void weft_query_editor_set_text (WeftQueryEditor *self, const char *text);
void weft_query_editor_take_hints (WeftQueryEditor *self, WeftQueryHints *hints);
void weft_query_editor_mark_fault (WeftQueryEditor *self, WeftQueryPlace fault);

G_END_DECLS
