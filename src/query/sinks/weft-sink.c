#include "config.h"

#include "query/sinks/weft-sink.h"

#include <math.h>

#include "export/weft-output.h"

void
weft_sink_free (WeftSink *self)
{
  if (self->clear != NULL)
    self->clear (self);
  g_free (self);
}

/* Whether @record would leave a mark, and so counts towards a LIMIT. */
gboolean
weft_sink_shows (WeftSink *self, const WeftRecord *record)
{
  WeftPrinter *printer = self->printer;
  GPtrArray *names = printer->query->selection;

  if (self->shows != NULL)
    return self->shows (self, record);

  /* A record's own values settle it without a walk along its path. */
  for (guint32 i = 0; i < record->n_fields; i++)
    if (record->fields[i].type != WEFT_FIELD_NONE
        && weft_query_has_name (
            names, weft_printer_get_attribute (printer, record->fields[i].attribute)->name))
      return TRUE;

  for (guint i = 0; i < names->len; i++)
    {
      WeftAttributeId attribute = weft_record_resolve (printer->dictionary, names->pdata[i]);

      if (weft_record_join (record, printer->dictionary, attribute, printer->scratch).type
          != WEFT_FIELD_NONE)
        return TRUE;
    }

  return names->len == 0;
}

/**
 * weft_printer_drain:
 *
 * Writes the text out once there is enough of it. Formats call this after each line.
 *
 * Returns: %FALSE if there is no point in going on
 */
gboolean
weft_printer_drain (WeftPrinter *self, gboolean is_last)
{
  if (self->error != NULL)
    g_string_truncate (self->text, 0);
  else if (self->stream != NULL)
    (is_last ? weft_output_flush : weft_output_flush_if_full) (self->stream, self->text,
                                                               &self->error);

  return self->error == NULL;
}

/* An argument of the format, or %NULL. */
const char *
weft_printer_get_parameter (const WeftPrinter *self, const char *name)
{
  return g_hash_table_lookup (self->query->parameters, name);
}

gboolean
weft_printer_selects (const WeftPrinter *self, const char *name)
{
  return weft_query_has_name (self->selection, name);
}

/* The name that AS gives, or else @name. */
const char *
weft_printer_get_label (const WeftPrinter *self, const char *name)
{
  const char *alias = g_hash_table_lookup (self->query->aliases, name);

  return alias != NULL ? alias : name;
}

/* The name that AS gives, or else the input's own alias, or else the name. */
const char *
weft_printer_get_title (const WeftPrinter *self, WeftAttributeId attribute)
{
  const WeftAttribute *info = weft_printer_get_attribute (self, attribute);
  const WeftField *alias =
      weft_dictionary_find_field (self->dictionary, info->definition, WEFT_ATTRIBUTE_ID_ALIAS);

  if (alias != NULL && !g_hash_table_contains (self->query->aliases, info->name))
    return alias->text;

  return weft_printer_get_label (self, info->name);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/**
 * weft_printer_dup_sorted_names:
 * @names: (nullable) (element-type utf8): if there are none, those of all attributes
 *
 * Returns: (transfer container) (element-type utf8): each name once
 */
GPtrArray *
weft_printer_dup_sorted_names (const WeftPrinter *self, GPtrArray *names)
{
  GPtrArray *sorted = g_ptr_array_new ();

  for (guint i = 0; names != NULL && i < names->len; i++)
    if (!weft_query_has_name (sorted, names->pdata[i]))
      g_ptr_array_add (sorted, names->pdata[i]);

  for (WeftAttributeId id = 0; (names == NULL || names->len == 0)
                               && id < weft_dictionary_get_n_attributes (self->dictionary);
       id++)
    {
      const char *name = weft_printer_get_attribute (self, id)->name;

      if (weft_dictionary_find_attribute (self->dictionary, name) == id)
        g_ptr_array_add (sorted, (gpointer) name);
    }
  g_ptr_array_sort (sorted, compare_names);

  return sorted;
}

/**
 * weft_printer_format:
 *
 * Returns: (transfer none): as weft_field_get_text(), but on events no real is lost in its decimals
 */
const char *
weft_printer_format (const WeftPrinter *self, const WeftField *field, WeftFieldBuffer *buffer)
{
  if (field->type == WEFT_FIELD_REAL && self->is_of_events && field->real != 0
      && fabs (field->real) < 1e-3)
    return g_ascii_formatd (buffer->bytes, sizeof buffer->bytes, "%e", field->real);

  return weft_field_get_text (field, buffer);
}
