#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

void weft_listing_window_present (GtkWidget *parent, const char *title, const char *text);

G_END_DECLS
