#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

void weft_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target);

G_END_DECLS
