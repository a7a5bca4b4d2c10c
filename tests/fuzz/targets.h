#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Each parser, with all that follows from what it accepts: one target for each loader, and those
 * for what users type and what Weft stores. A fault ends the process. */

GStrv target_list (void);

/* Returns sound inputs, as #GBytes. Those of loaders are the files in @folders that they claim. */
GPtrArray *target_dup_seeds (const char *name, const char *const *folders);

/* The same input always takes the same path. */
void target_run (const char *name, GBytes *input);

G_END_DECLS
