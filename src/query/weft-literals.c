/* Literals that CalQL takes without a word, though not as their writer meant them. */

#include "config.h"

#include "query/weft-literals.h"

/* Those of WHERE, and then those of LET. Returns %NULL after the last. */
static const WeftCondition *
get_condition (const WeftQuery *query, guint index)
{
  if (index < query->conditions->len)
    return &g_array_index (query->conditions, WeftCondition, index);

  index -= query->conditions->len;

  return index < query->lets->len ? &g_array_index (query->lets, WeftQueryCall, index).condition
                                  : NULL;
}

static gboolean
fits_type (const char *literal, WeftFieldType type)
{
  char *end;

  switch (type)
    {
    case WEFT_FIELD_INT:
      return g_ascii_string_to_signed (literal, 10, G_MININT64, G_MAXINT64, NULL, NULL);
    case WEFT_FIELD_UINT:
      return g_ascii_string_to_unsigned (literal, 10, 0, G_MAXUINT64, NULL, NULL);
    case WEFT_FIELD_REAL:
      g_ascii_strtod (literal, &end);
      return end != literal && *end == '\0';
    default:
      return TRUE;
    }
}

/**
 * weft_query_find_bad_number:
 *
 * Returns: (transfer none) (nullable): a condition that compares a number with something like
 *   `100ms`, of which only the start would be read
 */
const WeftCondition *
weft_query_find_bad_number (const WeftQuery *query, WeftDictionary *dictionary)
{
  const WeftCondition *condition;

  for (guint i = 0; (condition = get_condition (query, i)) != NULL; i++)
    {
      gboolean compares = condition->literal != NULL && condition->test != WEFT_TEST_LIKE
                          && condition->test != WEFT_TEST_MATCHES;
      WeftAttributeId id =
          compares ? weft_dictionary_find_attribute (dictionary, condition->attribute) : WEFT_NONE;

      if (id != WEFT_NONE
          && !fits_type (condition->literal, weft_dictionary_get_attribute (dictionary, id)->type))
        return condition;
    }

  return NULL;
}

/**
 * weft_query_find_single_quotes:
 *
 * Returns: (transfer none) (nullable): a condition whose literal is quoted as in SQL
 */
const WeftCondition *
weft_query_find_single_quotes (const WeftQuery *query)
{
  const WeftCondition *condition;

  for (guint i = 0; (condition = get_condition (query, i)) != NULL; i++)
    if (condition->literal != NULL && g_pattern_match_simple ("'*'", condition->literal))
      return condition;

  return NULL;
}
