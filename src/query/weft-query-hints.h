#pragma once

#include "model/records/weft-dictionary.h"
#include "query/weft-query.h"

G_BEGIN_DECLS

typedef struct
{
  const char *title;
  char *text;
} WeftQueryExample;

/**
 * WeftQueryHints:
 * @examples: (element-type WeftQueryExample): those that the input has the attributes for
 *
 * What helps someone to write a query for one input.
 */
typedef struct
{
  GArray *examples;

  /*< private >*/
  GPtrArray *names;
  GStrv vocabulary;
} WeftQueryHints;

WeftQueryHints *weft_query_hints_new (const WeftDictionary *dictionary);
void weft_query_hints_free (WeftQueryHints *self);
GPtrArray *
weft_query_hints_complete (const WeftQueryHints *self, const char *before, guint *n_typed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftQueryHints, weft_query_hints_free)

G_END_DECLS
