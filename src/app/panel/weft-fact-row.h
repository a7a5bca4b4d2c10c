#pragma once

#include <gtk/gtk.h>

#include "describe/weft-description.h"

G_BEGIN_DECLS

/**
 * WeftFactRow:
 *
 * One line of the property panel. It emits `activated` when its link or listing is clicked.
 */
#define WEFT_TYPE_FACT_ROW (weft_fact_row_get_type ())
G_DECLARE_FINAL_TYPE (WeftFactRow, weft_fact_row, WEFT, FACT_ROW, GtkWidget)

void weft_fact_row_show (WeftFactRow *self, const WeftFact *fact);
const WeftFact *weft_fact_row_get_fact (WeftFactRow *self);

G_END_DECLS
