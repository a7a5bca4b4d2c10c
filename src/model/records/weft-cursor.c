#include "config.h"

#include "model/records/weft-cursor.h"

gboolean
weft_record_iter_next (WeftRecordIter *self, WeftField *field)
{
  const WeftRecord *record = self->record;

  if (self->next == WEFT_NONE)
    {
      guint32 entry = self->n_entered;

      if (entry == record->n_contexts + record->n_fields)
        return FALSE;

      self->n_entered++;
      self->is_in_context = entry - record->n_leading_fields < record->n_contexts;
      if (!self->is_in_context)
        {
          *field =
              record->fields[entry < record->n_leading_fields ? entry : entry - record->n_contexts];
          return TRUE;
        }
      self->next = record->contexts[entry - record->n_leading_fields];
    }

  *field = *weft_dictionary_get_innermost (self->dictionary, self->next);
  self->next = weft_dictionary_get_parent (self->dictionary, self->next);

  return TRUE;
}

/* Frees the dictionary and the set of wanted names too. */
void
weft_cursor_clear (WeftCursor *self)
{
  g_clear_pointer (&self->dictionary, weft_dictionary_free);
  g_clear_pointer (&self->wanted, g_hash_table_unref);
  weft_vector_clear (&self->global_contexts);
  weft_vector_clear (&self->global_fields);
  weft_key_table_clear (&self->known_globals);
  weft_key_table_clear (&self->global_attributes);
}

gboolean
weft_cursor_wants (const WeftCursor *self, const char *name)
{
  return self->wanted == NULL || g_hash_table_contains (self->wanted, name);
}

/**
 * weft_cursor_add_globals:
 *
 * Adds to what describes the whole run. Equal contexts are kept once, and a field replaces an
 * earlier one of its attribute.
 */
void
weft_cursor_add_globals (WeftCursor *self, const WeftRecord *globals)
{
  for (guint32 i = 0; i < globals->n_contexts; i++)
    if (weft_key_table_add (&self->known_globals, &(guint64){ globals->contexts[i] }, 1)
        == self->global_contexts.length)
      *weft_vector_push (&self->global_contexts, WeftContextId) = globals->contexts[i];

  for (guint32 i = 0; i < globals->n_fields; i++)
    {
      guint64 attribute = globals->fields[i].attribute;
      guint32 position = weft_key_table_add (&self->global_attributes, &attribute, 1);

      if (position == self->global_fields.length)
        weft_vector_push (&self->global_fields, WeftField);
      weft_vector_index (&self->global_fields, WeftField, position) = globals->fields[i];
    }
}

/**
 * weft_cursor_get_globals:
 *
 * Returns: a record that lasts until more globals are added
 */
WeftRecord
weft_cursor_get_globals (const WeftCursor *self)
{
  return (WeftRecord){
    .contexts = self->global_contexts.data,
    .fields = self->global_fields.data,
    .n_contexts = self->global_contexts.length,
    .n_fields = self->global_fields.length,
  };
}
