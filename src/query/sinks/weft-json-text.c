#include "config.h"

#include "query/sinks/weft-json-text.h"

#include <math.h>

#include "util/weft-format.h"

/* These formats drop control characters other than a newline. */
void
weft_json_text_append_string (GString *text, const char *value)
{
  g_autofree char *valid = g_utf8_validate (value, -1, NULL) ? NULL : g_utf8_make_valid (value, -1);

  g_string_append_c (text, '"');
  for (const char *p = valid != NULL ? valid : value; *p != '\0'; p++)
    {
      if (*p == '\\' || *p == '"' || *p == '\n')
        g_string_append_c (text, '\\');
      if (weft_is_high_control (p))
        g_string_append_printf (text, "\\u%04x", (guchar) * ++p);
      else if (*p == '\n' || (guchar) *p >= ' ')
        g_string_append_c (text, *p == '\n' ? 'n' : *p);
    }
  g_string_append_c (text, '"');
}

/* As `"name": "value"`. */
void
weft_json_text_append_fact (WeftPrinter *printer, const WeftField *field)
{
  WeftFieldBuffer buffer;

  weft_json_text_append_string (printer->text,
                                weft_printer_get_attribute (printer, field->attribute)->name);
  g_string_append (printer->text, ": ");
  weft_json_text_append_string (printer->text, weft_printer_format (printer, field, &buffer));
}

/* Whether the text of @field is JSON as it stands. */
gboolean
weft_json_text_can_be_bare (const WeftField *field)
{
  if (field->type == WEFT_FIELD_REAL)
    return isfinite (field->real);

  return weft_field_type_is_number (field->type) || field->type == WEFT_FIELD_BOOLEAN;
}

/* One member for each attribute, in their order, with its values from all runs joined. */
void
weft_json_text_append_globals (WeftPrinter *printer,
                               const WeftRecord *globals,
                               const char *before_first,
                               const char *before_others)
{
  guint32 n_attributes = weft_dictionary_get_n_attributes (printer->dictionary);
  g_autofree GString **values = g_new0 (GString *, n_attributes);
  WeftRecordIter iter = WEFT_RECORD_ITER (printer->dictionary, globals);
  const char *before = before_first;

  for (WeftField field; weft_record_iter_next (&iter, &field);)
    {
      GString **value = &values[field.attribute];
      WeftFieldBuffer buffer;

      if (*value == NULL)
        *value = g_string_new (NULL);
      if ((*value)->len > 0)
        g_string_prepend_c (*value, '/');
      g_string_prepend (*value, weft_printer_format (printer, &field, &buffer));
    }

  for (WeftAttributeId id = 0; id < n_attributes; id++)
    if (values[id] != NULL)
      {
        g_autoptr (GString) value = values[id];
        WeftField field = weft_field_string (id, value->str);

        g_string_append (printer->text, before);
        weft_json_text_append_fact (printer, &field);
        before = before_others;
      }
}
