#include "config.h"

#include "util/weft-id-table.h"

void
weft_id_table_clear (WeftIdTable *self)
{
  for (gsize i = 0; i < self->entries.length; i++)
    g_free (weft_vector_index (&self->entries, WeftIdEntry *, i));
  weft_vector_clear (&self->entries);
  weft_id_map_clear (&self->positions);
  self->length = 0;
}

/**
 * weft_id_table_ensure:
 *
 * Returns: (transfer none): the record with @id, which is added as all zeroes if there is none
 */
gpointer
weft_id_table_ensure (WeftIdTable *self, guint64 id)
{
  gpointer record = weft_id_table_find (self, id);
  WeftIdEntry *entry;

  if (record != NULL)
    return record;

  if (self->length == 0)
    self->first_id = id;
  if (self->length == self->entries.length)
    *weft_vector_push (&self->entries, WeftIdEntry *) =
        g_malloc (sizeof *entry + self->record_size);

  entry = weft_vector_index (&self->entries, WeftIdEntry *, self->length);
  entry->id = id;
  entry->position = self->length++;
  weft_id_map_insert (&self->positions, id, entry->position);

  return memset (entry->record, 0, self->record_size);
}

/* The last record takes the place of @record. */
void
weft_id_table_remove (WeftIdTable *self, gpointer record)
{
  WeftIdEntry **entries = self->entries.data;
  WeftIdEntry *entry = entries[weft_id_table_get_entry (record)->position];
  WeftIdEntry *last = entries[--self->length];

  weft_id_map_insert (&self->positions, last->id, entry->position);
  weft_id_map_steal (&self->positions, entry->id);
  last->position = entry->position;
  entries[last->position] = last;
  entries[self->length] = entry;
}
