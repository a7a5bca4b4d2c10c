#pragma once

#include <adwaita.h>

#include "app/views/weft-line-row.h"

G_BEGIN_DECLS

typedef void (*WeftListLineFunc) (gpointer owner, guint index, WeftListLine *line);

/**
 * WeftLineList:
 *
 * A list of any length, which asks its owner for the rows that are in sight. It emits
 * `chosen (guint index)` when the user moves to a row, and `activated (guint index)` on a click or
 * on Enter.
 */
#define WEFT_TYPE_LINE_LIST (weft_line_list_get_type ())
G_DECLARE_FINAL_TYPE (WeftLineList, weft_line_list, WEFT, LINE_LIST, AdwBin)

void weft_line_list_set_source (WeftLineList *self, WeftListLineFunc func, gpointer owner);
void weft_line_list_splice (WeftLineList *self, guint index, guint n_removed, guint n_added);
void weft_line_list_reset (WeftLineList *self, guint length);
void weft_line_list_refresh (WeftLineList *self);
void weft_line_list_select (WeftLineList *self, guint index, gboolean scrolls);
guint weft_line_list_get_selected (WeftLineList *self);

G_END_DECLS
