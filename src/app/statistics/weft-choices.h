#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Drop-downs of texts, each of which stands for a number. */

GtkStringList *weft_choices_new (void);
void weft_choices_add (GtkStringList *self, const char *text, guint32 value);

void weft_drop_down_take_choices (GtkDropDown *self, GtkStringList *choices, guint32 preferred);
guint32 weft_drop_down_get_choice (GtkDropDown *self);

G_END_DECLS
