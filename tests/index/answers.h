#pragma once

#include "index/weft-open.h"
#include "support/weft-test.h"

G_BEGIN_DECLS

/* All that weft-cli says and draws about @input, from an index or without. */
char *answers_collect (const char *input, gboolean uses_index);

/* Runs `weft-cli index`, and returns the path that it prints. */
char *answers_build_index (const char *input);

/* Opens @input as the programs do. @was_read tells whether its own files were. */
WeftTrace *answers_open (const char *input, const WeftOpenPolicy *policy, gboolean *was_read);

/* How many names in @folder contain @text. */
guint answers_count_files (const char *folder, const char *text);

/* The process that has begun to hang on a fragile @input, or 0. */
GPid answers_find_hanging (const char *input);

G_END_DECLS
