#pragma once

#include "loaders/shiviz/shiviz-execution.h"

/* Logs in any layout, by a regular expression with the groups `host`, `clock` and `event`. */
typedef struct _ShivizPattern ShivizPattern;

ShivizPattern *shiviz_pattern_new (const char *source, GError **error);
void shiviz_pattern_free (ShivizPattern *self);

gboolean shiviz_pattern_read (ShivizPattern *self,
                              ShivizExecution *execution,
                              const ShivizSection *section,
                              GCancellable *cancellable,
                              GError **error);

GRegex *shiviz_compile (const char *source, GError **error);
ShivizText shiviz_fetch (const GMatchInfo *match, int group);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ShivizPattern, shiviz_pattern_free)
