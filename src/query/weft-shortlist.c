#include "config.h"

#include "query/weft-shortlist.h"

#include "query/weft-query.h"

#define LEAST_SURPLUS 1024

struct _WeftShortlist
{
  WeftDictionary *dictionary;
  const GArray *keys;
  const WeftSortKey *main_key;
  guint64 size;
  WeftRecordList records;
  GString *scratch;

  /* The main key of the last record that made the list, once it has been full. */
  WeftAttributeId bar_attribute;
  WeftField bar;
};

/**
 * weft_shortlist_new:
 * @keys: (element-type WeftSortKey): at least one
 *
 * Returns: (transfer full)
 */
WeftShortlist *
weft_shortlist_new (WeftDictionary *dictionary, const GArray *keys, guint64 size)
{
  WeftShortlist *self = g_new0 (WeftShortlist, 1);

  self->dictionary = dictionary;
  self->keys = keys;
  self->main_key = &g_array_index (keys, WeftSortKey, keys->len - 1);
  self->size = size;
  self->scratch = g_string_new (NULL);
  self->bar_attribute = WEFT_NONE;

  return self;
}

void
weft_shortlist_free (WeftShortlist *self)
{
  weft_record_list_clear (&self->records);
  g_string_free (self->scratch, TRUE);
  g_free (self);
}

/* A quick test that turns most records away. */
gboolean
weft_shortlist_admits (WeftShortlist *self, const WeftRecord *record)
{
  WeftField value;
  int order;

  if (self->bar_attribute == WEFT_NONE)
    return TRUE;

  value = weft_record_get_sort_value (record, self->dictionary, self->bar_attribute, self->scratch);
  order = weft_field_compare (&value, &self->bar) * (self->main_key->is_descending ? -1 : 1);

  return order < 0 || (order == 0 && self->keys->len > 1);
}

void
weft_shortlist_add (WeftShortlist *self, const WeftRecord *record)
{
  WeftRecord last;

  weft_record_list_append (&self->records, record);
  if (weft_record_list_get_length (&self->records) / 2 < MAX (self->size, LEAST_SURPLUS))
    return;

  if (weft_record_list_get_length (weft_shortlist_settle (self)) == 0)
    return;
  last = weft_record_list_get (&self->records, self->size - 1);
  self->bar_attribute = weft_record_resolve (self->dictionary, self->main_key->attribute);
  self->bar =
      weft_record_get_sort_value (&last, self->dictionary, self->bar_attribute, self->scratch);
}

/**
 * weft_shortlist_settle:
 *
 * Returns: (transfer none): the best records so far, in order
 */
const WeftRecordList *
weft_shortlist_settle (WeftShortlist *self)
{
  g_auto (WeftRecordList) all = self->records;
  g_autofree guint32 *order =
      weft_record_list_dup_order (&all, self->dictionary, self->keys, WEFT_SORT_EXACT);

  self->records = (WeftRecordList){ 0 };
  for (gsize i = 0; i < MIN (self->size, weft_record_list_get_length (&all)); i++)
    {
      WeftRecord record = weft_record_list_get (&all, order[i]);

      weft_record_list_append (&self->records, &record);
    }

  return &self->records;
}
