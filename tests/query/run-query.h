#pragma once

#include "support/weft-test.h"

G_BEGIN_DECLS

/* What @text prints for the records of the file or folder at @path. */
char *run_query_on_file (const char *text, const char *path);
/* The same for the events of @trace. @range may be %NULL. */
char *run_query_on_trace (const char *text, WeftTrace *trace, const WeftRange *range);

G_END_DECLS
