#pragma once

#include "model/weft-profile.h"

G_BEGIN_DECLS

/* What the profiles of an input's several runs have between them, as ids of strings. */

GArray *weft_runs_list_regions (WeftTrace *trace);
GArray *weft_runs_list_keys (WeftTrace *trace);
guint32 weft_profile_find_metric (WeftProfile *profile, const char *name);

G_END_DECLS
