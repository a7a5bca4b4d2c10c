#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Weft finds its files from where its library is, so it works under any prefix and after a move. */

char *weft_install_dup_library_folder (void);
char *weft_install_dup_loader_folder (void);
char *weft_install_dup_samples_folder (void);
char *weft_install_dup_cache_folder (void);
void weft_install_init_locale (void);

G_END_DECLS
