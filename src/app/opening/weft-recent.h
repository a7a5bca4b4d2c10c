#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

void weft_recent_add (GFile *file);
GPtrArray *weft_recent_list (void);
char *weft_dup_folder_label (GFile *file);

G_END_DECLS
