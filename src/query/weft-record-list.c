#include "config.h"

#include "query/weft-record-list.h"

#include <stdlib.h>

#include "model/records/weft-projection.h"
#include "query/weft-query.h"

typedef struct
{
  gsize first_context;
  gsize first_field;
  guint32 n_contexts;
  guint32 n_fields;
  guint32 n_leading_fields;
  WeftRef event;
} Row;

/* The attribute that a query means by @name: one, %WEFT_ATTRIBUTE_ID_PATH, or %WEFT_NONE. */
WeftAttributeId
weft_record_resolve (const WeftDictionary *dictionary, const char *name)
{
  if (strcmp (name, WEFT_QUERY_PATH) == 0)
    return WEFT_ATTRIBUTE_ID_PATH;

  return weft_dictionary_find_attribute (dictionary, name);
}

/* Values are met from the inside out, so the text grows backwards and is turned round at the end.
 */
static void
append_reversed (GString *scratch, const WeftField *field)
{
  WeftFieldBuffer buffer;
  const char *text = weft_field_get_text (field, &buffer);

  if (scratch->len > 0)
    g_string_append_c (scratch, '/');
  for (gsize i = strlen (text); i-- > 0;)
    g_string_append_c (scratch, text[i]);
}

/**
 * weft_record_join:
 * @attribute: as from weft_record_resolve()
 * @scratch: holds the text of a stack, until the next call
 *
 * Returns: the value of @attribute, or its stack as a string, outermost first and joined by "/",
 *   or a field of %WEFT_FIELD_NONE
 */
WeftField
weft_record_join (const WeftRecord *self,
                  const WeftDictionary *dictionary,
                  WeftAttributeId attribute,
                  GString *scratch)
{
  gboolean is_path = attribute == WEFT_ATTRIBUTE_ID_PATH;
  WeftField first = { 0 };
  guint n_values = 0;

  /* This spares a walk along the path, which may be very long. */
  if (attribute == WEFT_NONE)
    return first;
  for (guint32 i = 0; i < self->n_fields; i++)
    if (self->fields[i].attribute == attribute
        && (weft_dictionary_get_attribute (dictionary, attribute)->flags
            & WEFT_ATTRIBUTE_IMMEDIATE))
      return self->fields[i];

  for (guint32 i = 0; i < self->n_contexts && (n_values == 0 || is_path); i++)
    for (WeftContextId id = self->contexts[i]; id != WEFT_NONE;)
      {
        const WeftField *field = weft_dictionary_get_innermost (dictionary, id);

        id = weft_dictionary_get_parent (dictionary, id);
        if (is_path ? !weft_keep_nested (dictionary, field->attribute, NULL)
                    : field->attribute != attribute)
          continue;

        if (++n_values == 1)
          first = *field;
        else if (n_values == 2)
          append_reversed (g_string_truncate (scratch, 0), &first);
        if (n_values > 1)
          append_reversed (scratch, field);
      }

  if (n_values > 1)
    return weft_field_string (attribute, g_strreverse (scratch->str));

  for (guint32 i = 0; i < self->n_fields && n_values == 0; i++)
    if (self->fields[i].attribute == attribute)
      return self->fields[i];

  return first;
}

void
weft_record_list_clear (WeftRecordList *self)
{
  weft_vector_clear (&self->rows);
  weft_vector_clear (&self->contexts);
  weft_vector_clear (&self->fields);
}

void
weft_record_list_append (WeftRecordList *self, const WeftRecord *record)
{
  *weft_vector_push (&self->rows, Row) = (Row){
    self->contexts.length, self->fields.length,      record->n_contexts,
    record->n_fields,      record->n_leading_fields, record->event,
  };
  for (guint32 i = 0; i < record->n_contexts; i++)
    *weft_vector_push (&self->contexts, WeftContextId) = record->contexts[i];
  for (guint32 i = 0; i < record->n_fields; i++)
    *weft_vector_push (&self->fields, WeftField) = record->fields[i];
}

/**
 * weft_record_list_get:
 *
 * Returns: a record that lasts until the next is appended
 */
WeftRecord
weft_record_list_get (const WeftRecordList *self, gsize row)
{
  const Row *info = &weft_vector_index (&self->rows, Row, row);

  return (WeftRecord){
    info->n_contexts > 0 ? (WeftContextId *) self->contexts.data + info->first_context : NULL,
    info->n_fields > 0 ? (WeftField *) self->fields.data + info->first_field : NULL,
    info->n_contexts,
    info->n_fields,
    info->n_leading_fields,
    info->event,
  };
}

/* The joined value, made to last. A stack of numbers sorts by its outermost. */
WeftField
weft_record_get_sort_value (const WeftRecord *self,
                            WeftDictionary *dictionary,
                            WeftAttributeId attribute,
                            GString *scratch)
{
  WeftField value = weft_record_join (self, dictionary, attribute, scratch);
  WeftFieldType type = WEFT_FIELD_STRING;

  if (value.type == WEFT_FIELD_OPAQUE || (value.type == WEFT_FIELD_STRING && *value.text == '\0'))
    return (WeftField){ 0 };
  if (value.type != WEFT_FIELD_STRING || value.text != scratch->str)
    return value;

  if (attribute != WEFT_ATTRIBUTE_ID_PATH)
    type = weft_dictionary_get_attribute (dictionary, attribute)->type;

  return weft_field_parse (attribute, type, weft_dictionary_add_text (dictionary, value.text));
}

typedef struct
{
  const WeftField *values;
  int direction;
} Sorting;

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Sorting *sorting = user_data;

  return sorting->direction
         * weft_field_compare (&sorting->values[*(const guint32 *) a],
                               &sorting->values[*(const guint32 *) b]);
}

/* Sorts @rows by their entries in @values, and keeps the order of equal ones. */
void
weft_sort_rows (guint32 *rows, gsize count, const WeftField *values, gboolean is_descending)
{
  g_qsort_with_data (rows, count, sizeof *rows, compare_rows,
                     &(Sorting){ values, is_descending ? -1 : 1 });
}

/**
 * weft_record_list_dup_order:
 * @keys: (element-type WeftSortKey): the last is the most significant
 *
 * Returns: (transfer full): the rows in sorted order
 */
guint32 *
weft_record_list_dup_order (const WeftRecordList *self,
                            WeftDictionary *dictionary,
                            const GArray *keys,
                            WeftSortStyle style)
{
  gsize count = self->rows.length;
  g_autofree WeftField *values = g_new (WeftField, keys->len > 0 ? count : 0);
  g_autoptr (GString) scratch = g_string_new (NULL);
  guint32 *order = g_new (guint32, count);

  for (gsize row = 0; row < count; row++)
    order[row] = row;

  for (guint i = 0; i < keys->len; i++)
    {
      const WeftSortKey *key = &g_array_index (keys, WeftSortKey, i);
      WeftAttributeId attribute = style == WEFT_SORT_EXACT
                                      ? weft_record_resolve (dictionary, key->attribute)
                                      : weft_dictionary_find_attribute (dictionary, key->attribute);

      for (gsize row = 0; row < count; row++)
        {
          WeftRecord record = weft_record_list_get (self, row);
          WeftFieldBuffer buffer;

          values[row] = weft_record_get_sort_value (&record, dictionary, attribute, scratch);
          if (style == WEFT_SORT_AS_PRINTED && values[row].type == WEFT_FIELD_REAL)
            values[row].real = g_ascii_strtod (weft_field_get_text (&values[row], &buffer), NULL);
        }
      weft_sort_rows (order, count, values, key->is_descending);
    }

  return order;
}
