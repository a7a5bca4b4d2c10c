#pragma once

#include <glib.h>

G_BEGIN_DECLS

GHashTable *weft_parse_loader_options (char *const *pairs, GError **error);

G_END_DECLS
