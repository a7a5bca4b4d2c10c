#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

static inline void
weft_css_set_class (gpointer widget, const char *name, gboolean is_set)
{
  (is_set ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, name);
}

G_END_DECLS
