#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/**
 * WeftToolbar:
 *
 * A row of controls that goes on in further rows when it is too narrow for them.
 */
#define WEFT_TYPE_TOOLBAR (weft_toolbar_get_type ())
G_DECLARE_FINAL_TYPE (WeftToolbar, weft_toolbar, WEFT, TOOLBAR, GtkWidget)

G_END_DECLS
