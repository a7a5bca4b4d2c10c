#pragma once

/* An index under a name: beside its trace, or in the cache. */

#include "index/weft-index.h"
#include "index/weft-part-file.h"
#include "util/weft-spill.h"

G_BEGIN_DECLS

WeftTrace *weft_index_open (const WeftSurvey *survey,
                            const char *path,
                            GPtrArray *offers,
                            GCancellable *cancellable,
                            GError **error);

WeftPartFile *
weft_index_begin (const WeftSurvey *survey, const char *path, gboolean is_shared, GError **error);
WeftThrift *weft_index_limit_memory (const char *path);
gboolean weft_index_publish (const WeftSurvey *survey, WeftPartFile *part, GError **error);

G_END_DECLS
