#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Starting GTK and libadwaita with as little as possible before the first frame. The first three
 * are called in this order. */

void weft_toolkit_prepare (void);
void weft_toolkit_start_gtk (void);
void weft_toolkit_start_adwaita (GtkApplication *application);
void weft_toolkit_add_logo (void);

typedef void (*WeftDeferredFunc) (gpointer object);

void weft_toolkit_defer (gpointer object, WeftDeferredFunc func);

G_END_DECLS
