#pragma once

#include <gio/gio.h>

#include "model/weft-table.h"

G_BEGIN_DECLS

/**
 * WeftTableRows:
 *
 * The rows of a table that are in sight, as a #GListModel. Its items are empty objects, made when
 * a widget asks, that stand for a row each. In a tree, the rows start unfolded.
 */
#define WEFT_TYPE_TABLE_ROWS (weft_table_rows_get_type ())
G_DECLARE_FINAL_TYPE (WeftTableRows, weft_table_rows, WEFT, TABLE_ROWS, GObject)

WeftTableRows *weft_table_rows_new (WeftTable *table);
void weft_table_rows_set_order (WeftTableRows *self, GArray *order);

guint32 weft_table_rows_get_row (WeftTableRows *self, guint position);
guint32 weft_table_rows_get_item_row (gpointer item);

gboolean weft_table_rows_has_children (WeftTableRows *self, guint32 row);
gboolean weft_table_rows_is_folded (WeftTableRows *self, guint32 row);
void weft_table_rows_toggle (WeftTableRows *self, guint position);

G_END_DECLS
