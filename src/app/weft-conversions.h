#pragma once

#include <gtk/gtk.h>

#include "app/base/weft-session.h"

G_BEGIN_DECLS

/* Saving the open trace in the formats of other tools, as the plugins offer them. */

/* Fills @menu with an item for each, which runs @action with the exporter's id. */
void weft_conversions_list (GMenu *menu, const char *action);
void weft_conversion_ask (GtkWidget *widget, WeftSession *session, const char *id);
void weft_conversion_save (WeftSession *session, const char *id, GFile *file);

G_END_DECLS
