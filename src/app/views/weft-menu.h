#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

void weft_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target);
void weft_menu_button_set_lazy_model (GtkMenuButton *button, GMenuModel *model);

G_END_DECLS
