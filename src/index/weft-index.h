#pragma once

/* An index is a block file that holds a whole trace: the columns of its lanes, a directory of all
 * the rest, a table of checksums, and a head, which is written last. */

#include "index/weft-survey.h"
#include "util/weft-block-file.h"

G_BEGIN_DECLS

#define WEFT_INDEX_ERROR (weft_index_error_quark ())

/**
 * WeftIndexError:
 * @WEFT_INDEX_ERROR_UNFIT: the index is stale, damaged or from another version
 * @WEFT_INDEX_ERROR_WRITE: the input is fine, but its index could not be written
 */
typedef enum
{
  WEFT_INDEX_ERROR_UNFIT,
  WEFT_INDEX_ERROR_WRITE,
} WeftIndexError;

GQuark weft_index_error_quark (void);

gboolean weft_index_build (const WeftSurvey *survey,
                           WeftBlockFile *file,
                           const WeftLoadOptions *options,
                           GCancellable *cancellable,
                           GError **error);
gboolean weft_index_write (const WeftSurvey *survey,
                           WeftBlockFile *file,
                           WeftTrace *trace,
                           GPtrArray *offers,
                           GError **error);

gboolean weft_index_check_head (const WeftSurvey *survey, WeftBlockFile *file, GError **error);
gboolean weft_index_verify (WeftBlockFile *file, GCancellable *cancellable, GError **error);
WeftTrace *
weft_index_read (const WeftSurvey *survey, WeftBlockFile *file, GPtrArray *offers, GError **error);

G_END_DECLS
