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

/* For a pane that may be hidden along with one inside or around it. GTK 4.8 moves the focus out of
 * a hidden widget after the next frame, and leaks that widget if another takes its turn. */
static inline void
weft_pane_set_visible (GtkWidget *pane, gboolean is_visible)
{
  GtkRoot *root = gtk_widget_get_root (pane);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  gboolean has_focus = focus != NULL && gtk_widget_is_ancestor (focus, pane);

  gtk_widget_set_visible (pane, is_visible);
  if (is_visible || !has_focus)
    return;

  gtk_root_set_focus (root, NULL);
  while ((pane = gtk_widget_get_parent (pane)) != NULL
         && (GTK_IS_PANED (pane) || !gtk_widget_grab_focus (pane)))
    continue;
}

G_END_DECLS
