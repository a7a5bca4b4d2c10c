#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* The `focus` of an #AdwBin that has its own `grab_focus`. By default Tab would call that, and so
 * jump over everything before the widget that it names. */
static inline gboolean
weft_focus_through (GtkWidget *bin, GtkDirectionType direction)
{
  GtkWidget *child = adw_bin_get_child (ADW_BIN (bin));

  return child != NULL && gtk_widget_child_focus (child, direction);
}

G_END_DECLS
