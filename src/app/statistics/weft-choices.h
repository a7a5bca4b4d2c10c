#pragma once

#include <gtk/gtk.h>

#include "model/weft-profile.h"

G_BEGIN_DECLS

/* Drop-downs of texts, each of which stands for a number. */

GtkStringList *weft_choices_new (void);
GtkStringList *weft_choices_new_for_runs (WeftTrace *trace);
GtkStringList *weft_choices_new_for_metrics (WeftProfile *profile);
void weft_choices_add (GtkStringList *self, const char *text, guint32 value);

GtkDropDown *
weft_drop_down_watch (GtkBuilder *builder, const char *id, GCallback on_changed, gpointer owner);
void weft_drop_down_take_choices (GtkDropDown *self, GtkStringList *choices, guint32 preferred);
guint32 weft_drop_down_get_choice (GtkDropDown *self);

G_END_DECLS
