#pragma once

#include <gio/gio.h>

#include "model/weft-table.h"
#include "model/weft-trace.h"

G_BEGIN_DECLS

#define WEFT_SOURCE_MAX_BYTES (16 << 20)

char *weft_read_source_file (const char *path, const char *folder, GError **error);
WeftTable *weft_source_lines_to_table (WeftTrace *trace, WeftStringId file, const char *text);

G_END_DECLS
