#pragma once

/* The program weft-reader builds an index for the window, which survives whatever befalls it. */

#include "index/weft-survey.h"
#include "util/weft-block-file.h"

G_BEGIN_DECLS

gboolean weft_reader_run (const WeftSurvey *survey,
                          WeftBlockFile *file,
                          const char *path,
                          const WeftLoadOptions *options,
                          GCancellable *cancellable,
                          GError **error);

G_END_DECLS
