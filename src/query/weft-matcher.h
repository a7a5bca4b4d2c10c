#pragma once

#include "model/records/weft-cursor.h"
#include "query/weft-query.h"

G_BEGIN_DECLS

/**
 * WeftMatcher:
 *
 * Finds the first value of a record that passes the test of a condition. It remembers the answer
 * for each context, so a record costs the same at any depth.
 */
typedef struct
{
  WeftDictionary *dictionary;
  WeftCondition condition;
  WeftAttributeId attribute; /* %WEFT_NONE until the input defines it */

  /*< private >*/
  gboolean takes_nested;
  guint32 n_attributes_seen;
  WeftField literal;
  GPatternSpec *glob;
  WeftVector nearest;
} WeftMatcher;

void
weft_matcher_init (WeftMatcher *self, WeftDictionary *dictionary, const WeftCondition *condition);
void weft_matcher_init_operand (WeftMatcher *self, WeftDictionary *dictionary, const char *name);
void weft_matcher_clear (WeftMatcher *self);

gboolean weft_matcher_bind (WeftMatcher *self);
const WeftField *weft_matcher_find (WeftMatcher *self, const WeftRecord *record);

static inline gboolean
weft_matcher_holds (WeftMatcher *self, const WeftRecord *record)
{
  return self->condition.attribute == NULL
         || (weft_matcher_find (self, record) != NULL) != self->condition.is_negated;
}

G_END_DECLS
