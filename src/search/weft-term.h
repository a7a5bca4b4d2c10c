#pragma once

#include "model/weft-catalog.h"

G_BEGIN_DECLS

#define WEFT_TERM_N_REMEMBERED 1024

/**
 * WeftTerm:
 * @key: (nullable): what stands before the operator
 * @intervals: (nullable): pairs of long doubles, if the value is made of numbers. Times are in
 *   nanoseconds and sizes in bytes
 *
 * One word of a search, such as `MPI_*`, `-tag=3,4` or `duration>2ms`. Any thread may match it.
 */
typedef struct
{
  char *key;
  gboolean is_negated;
  GRegex *pattern;
  GArray *intervals;

  /*< private >*/
  guint64 remembered[WEFT_TERM_N_REMEMBERED];
} WeftTerm;

GPtrArray *weft_terms_parse (const char *text, GError **error);

/* None of these heeds @is_negated. */
gboolean weft_term_matches_number (const WeftTerm *self, long double number);
gboolean weft_term_matches_text (const WeftTerm *self, const char *text);
gboolean weft_term_matches_string (WeftTerm *self, const WeftCatalog *catalog, WeftStringId id);
gboolean
weft_term_matches_value (WeftTerm *self, const WeftCatalog *catalog, const WeftProperty *property);

G_END_DECLS
