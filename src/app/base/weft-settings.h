#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Of what the schema's keys mean. What a later version has stored is neither used nor replaced. */
#define WEFT_SETTINGS_VERSION 1

GSettings *weft_settings_get (void);

/* Gives @paned the size that the user last dragged the pane called @name to. */
void weft_settings_keep_pane (GtkPaned *paned, const char *name);

GVariant *weft_settings_dup_place (GPtrArray *files);
void weft_settings_set_place (GPtrArray *files, GVariant *place);

GVariant *weft_settings_dup_bookmarks (GPtrArray *files);
gboolean weft_settings_set_bookmarks (GPtrArray *files, GVariant *bookmarks);

G_END_DECLS
