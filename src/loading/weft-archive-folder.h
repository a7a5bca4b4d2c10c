#pragma once

/* For loaders of traces that are a folder of files, with one anchor file that stands for all. */

#include "loading/weft-source.h"

G_BEGIN_DECLS

GFile *weft_folder_find_anchor (GFile *folder, const char *suffix, GError **error);
GFile *weft_folder_find_file (GFile *folder, const char *stem, const char *suffix);
char *weft_anchor_dup_stem (WeftSource *anchor, const char *suffix, GError **error);

void
weft_folder_list (const char *folder, const char *prefix, const GRegex *pattern, GPtrArray *paths);

G_END_DECLS
