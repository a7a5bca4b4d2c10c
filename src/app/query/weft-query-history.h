#pragma once

#include <glib.h>

G_BEGIN_DECLS

GStrv weft_query_history_list (void);
void weft_query_history_add (const char *text);

G_END_DECLS
