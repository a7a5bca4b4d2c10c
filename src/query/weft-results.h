#pragma once

/* What LET and aggregation share. */

#include "model/records/weft-dictionary.h"
#include "query/weft-query.h"

G_BEGIN_DECLS

/* Finds or makes the attribute of a result, with the alias and unit that @query gives it. */
static inline WeftAttributeId
weft_result_define (const WeftQuery *query,
                    WeftDictionary *dictionary,
                    const char *name,
                    WeftFieldType type,
                    WeftAttributeFlags flags)
{
  return weft_dictionary_add_attribute (
      dictionary, name, type, flags | WEFT_ATTRIBUTE_IMMEDIATE | WEFT_ATTRIBUTE_QUIET,
      g_hash_table_lookup (query->aliases, name), g_hash_table_lookup (query->units, name));
}

/* Starts @result with its first value, and else gives @value the type of @result. Returns whether
 * the two are numbers that have yet to be combined. */
static inline gboolean
weft_result_prepare (WeftField *result, WeftField *value)
{
  if (G_UNLIKELY (result->type == WEFT_FIELD_NONE))
    {
      *result = *value;
      return FALSE;
    }
  if (!weft_field_type_is_number (result->type))
    return FALSE;
  if (G_UNLIKELY (value->type != result->type))
    *value = weft_field_convert (value, result->type);

  return TRUE;
}

/* A sum of integers that outgrows them goes on as a real. */
static inline void
weft_result_add (WeftField *sum, WeftField value)
{
  WeftField exact;

  if (!weft_result_prepare (sum, &value))
    return;

  if (sum->type == WEFT_FIELD_REAL)
    sum->real += value.real;
  else if (G_UNLIKELY (sum->type == WEFT_FIELD_INT
                           ? __builtin_add_overflow (sum->integer, value.integer, &exact.integer)
                           : __builtin_add_overflow (sum->number, value.number, &exact.number)))
    *sum = weft_field_real (sum->attribute,
                            weft_field_to_double (sum) + weft_field_to_double (&value));
  else
    sum->number = exact.number;
}

G_END_DECLS
