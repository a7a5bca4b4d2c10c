#pragma once

/* A directory is all that a load gave, as bytes, but for the columns of the lanes. It lists where
 * those are in a block file. */

#include "index/weft-survey.h"
#include "util/weft-block-file.h"

G_BEGIN_DECLS

WeftVector weft_directory_write (const WeftSurvey *survey,
                                 WeftBlockFile *file,
                                 WeftTrace *trace,
                                 GPtrArray *offers);
WeftTrace *weft_directory_read (const WeftSurvey *survey,
                                WeftBlockFile *file,
                                GBytes *bytes,
                                GPtrArray *offers);

G_END_DECLS
