#pragma once

#include <adwaita.h>

#include "app/base/weft-session.h"
#include "model/weft-table.h"

G_BEGIN_DECLS

/**
 * WeftTableWidget:
 *
 * Shows a #WeftTable of any length. A click on a title sorts by that column, a click on a row
 * selects what the row points at, and a double click or Enter brings that into sight.
 */
#define WEFT_TYPE_TABLE_WIDGET (weft_table_widget_get_type ())
G_DECLARE_FINAL_TYPE (WeftTableWidget, weft_table_widget, WEFT, TABLE_WIDGET, AdwBin)

/* The session has to be set before the first table. */
void weft_table_widget_set_session (WeftTableWidget *self, WeftSession *session);
void weft_table_widget_set_table (WeftTableWidget *self, WeftTable *table);
WeftTable *weft_table_widget_get_table (WeftTableWidget *self);
void weft_table_widget_show_row (WeftTableWidget *self, guint32 row);
void weft_table_widget_centre_row (WeftTableWidget *self, guint32 row);
GtkAdjustment *weft_table_widget_make_paged (WeftTableWidget *self);

/* Both write every row, sorted as shown. The first asks for the file. */
void weft_table_widget_export (WeftTableWidget *self);
void weft_table_widget_export_to (WeftTableWidget *self, GFile *file);

G_END_DECLS
