#include "config.h"

#include "query/weft-matcher.h"

void
weft_matcher_init (WeftMatcher *self, WeftDictionary *dictionary, const WeftCondition *condition)
{
  *self =
      (WeftMatcher){ .dictionary = dictionary, .condition = *condition, .attribute = WEFT_NONE };

  if (condition->test == WEFT_TEST_LIKE)
    self->glob = g_pattern_spec_new (condition->literal);
}

/**
 * weft_matcher_init_operand:
 * @name: (nullable): the attribute whose innermost value is wanted, or %NULL for any nested one
 */
void
weft_matcher_init_operand (WeftMatcher *self, WeftDictionary *dictionary, const char *name)
{
  weft_matcher_init (self, dictionary, &(WeftCondition){ .attribute = name });
  self->takes_nested = name == NULL;
}

void
weft_matcher_clear (WeftMatcher *self)
{
  g_clear_pointer (&self->glob, g_pattern_spec_free);
  weft_vector_clear (&self->nearest);
}

/* Returns whether the input has defined the attribute by now. */
gboolean
weft_matcher_bind (WeftMatcher *self)
{
  guint32 n_attributes = weft_dictionary_get_n_attributes (self->dictionary);

  if (self->attribute != WEFT_NONE || self->takes_nested)
    return TRUE;
  if (self->n_attributes_seen == n_attributes)
    return FALSE;

  self->n_attributes_seen = n_attributes;
  self->attribute = weft_dictionary_find_attribute (self->dictionary, self->condition.attribute);
  if (self->attribute == WEFT_NONE)
    return FALSE;

  if (self->condition.literal != NULL)
    self->literal = weft_field_parse (
        self->attribute, weft_dictionary_get_attribute (self->dictionary, self->attribute)->type,
        self->condition.literal);

  return TRUE;
}

static gboolean
matches_pattern (const WeftMatcher *self, const WeftField *field)
{
  WeftFieldBuffer buffer;
  g_autofree char *text = g_utf8_make_valid (weft_field_get_text (field, &buffer), -1);

  if (self->glob != NULL)
    return g_pattern_spec_match_string (self->glob, text);

  return g_regex_match (self->condition.pattern, text, 0, NULL);
}

static gboolean
passes_test (const WeftMatcher *self, const WeftField *field)
{
  switch (self->condition.test)
    {
    case WEFT_TEST_PRESENT:
      return TRUE;
    case WEFT_TEST_EQUAL:
      return field->type != WEFT_FIELD_OPAQUE && weft_field_compare (field, &self->literal) == 0;
    case WEFT_TEST_LESS:
      return weft_field_compare (field, &self->literal) < 0;
    case WEFT_TEST_LESS_OR_EQUAL:
      return weft_field_compare (field, &self->literal) <= 0;
    case WEFT_TEST_GREATER:
      return weft_field_compare (field, &self->literal) > 0;
    case WEFT_TEST_GREATER_OR_EQUAL:
      return weft_field_compare (field, &self->literal) >= 0;
    default:
      return matches_pattern (self, field);
    }
}

static inline gboolean
passes (const WeftMatcher *self, const WeftField *field)
{
  if (self->takes_nested)
    return (weft_dictionary_get_attribute (self->dictionary, field->attribute)->flags
            & WEFT_ATTRIBUTE_NESTED)
           != 0;

  return field->attribute == self->attribute && passes_test (self, field);
}

/* Parents come first, so the answers fill in in order, without a walk. */
static inline WeftContextId
find_nearest (WeftMatcher *self, WeftContextId wanted)
{
  while (G_UNLIKELY (self->nearest.length <= wanted))
    {
      WeftContextId id = self->nearest.length;
      const WeftField *field = weft_dictionary_get_innermost (self->dictionary, id);
      WeftContextId parent = weft_dictionary_get_parent (self->dictionary, id);
      WeftContextId nearest = WEFT_NONE;

      if (passes (self, field))
        nearest = id;
      else if (parent != WEFT_NONE)
        nearest = weft_vector_index (&self->nearest, WeftContextId, parent);
      *weft_vector_push (&self->nearest, WeftContextId) = nearest;
    }

  return weft_vector_index (&self->nearest, WeftContextId, wanted);
}

/**
 * weft_matcher_find:
 *
 * Returns: (transfer none) (nullable): the first value in scan order that passes the test, negated
 *   or not
 */
const WeftField *
weft_matcher_find (WeftMatcher *self, const WeftRecord *record)
{
  if (G_UNLIKELY (self->attribute == WEFT_NONE) && !weft_matcher_bind (self))
    return NULL;

  for (guint32 i = 0; i < record->n_contexts; i++)
    {
      WeftContextId nearest = find_nearest (self, record->contexts[i]);

      if (nearest != WEFT_NONE)
        return weft_dictionary_get_innermost (self->dictionary, nearest);
    }

  for (guint32 i = 0; i < record->n_fields; i++)
    if (passes (self, &record->fields[i]))
      return &record->fields[i];

  return NULL;
}
