/* The formats that print a plain line for each record: `expand` and `format`. */

#include "config.h"

#include "query/sinks/weft-sink.h"

#define MAX_PADDING 80

typedef struct
{
  WeftSink sink;
  GArray *fields;
} ExpandSink;

/* Prints @fields from the last to the first, and those of one attribute as one item. */
static void
expand_fields (WeftPrinter *printer, const WeftField *fields, guint count, gboolean *has_items)
{
  for (guint i = count; i-- > 0;)
    {
      const char *name = weft_printer_get_attribute (printer, fields[i].attribute)->name;
      WeftFieldBuffer buffer;

      if (printer->selection->len > 0 && !weft_printer_selects (printer, name))
        continue;

      if (i + 1 < count && fields[i + 1].attribute == fields[i].attribute)
        g_string_append_c (printer->text, '/');
      else
        {
          if (*has_items)
            g_string_append_c (printer->text, ',');
          g_string_append (printer->text, weft_printer_get_label (printer, name));
          g_string_append_c (printer->text, '=');
          *has_items = TRUE;
        }
      g_string_append (printer->text, weft_printer_format (printer, &fields[i], &buffer));
    }
}

static void
expand_sink_add (WeftSink *sink, const WeftRecord *record)
{
  GArray *fields = ((ExpandSink *) sink)->fields;
  WeftPrinter *printer = sink->printer;
  gboolean has_items = FALSE;

  for (guint32 i = 0; i < record->n_leading_fields; i++)
    expand_fields (printer, &record->fields[i], 1, &has_items);
  for (guint32 i = 0; i < record->n_contexts; i++)
    {
      WeftRecord chain = { .contexts = &record->contexts[i], .n_contexts = 1 };
      WeftRecordIter iter = WEFT_RECORD_ITER (printer->dictionary, &chain);

      g_array_set_size (fields, 0);
      for (WeftField field; weft_record_iter_next (&iter, &field);)
        g_array_append_val (fields, field);
      g_array_sort (fields, weft_field_compare_attributes);
      expand_fields (printer, (WeftField *) fields->data, fields->len, &has_items);
    }
  for (guint32 i = record->n_leading_fields; i < record->n_fields; i++)
    expand_fields (printer, &record->fields[i], 1, &has_items);

  if (has_items)
    g_string_append_c (printer->text, '\n');
}

static void
expand_sink_clear (WeftSink *sink)
{
  g_array_unref (((ExpandSink *) sink)->fields);
}

WeftSink *
weft_expand_sink_new (WeftPrinter *printer)
{
  ExpandSink *self = g_new0 (ExpandSink, 1);

  self->sink = (WeftSink){ .printer = printer, .add = expand_sink_add, .clear = expand_sink_clear };
  self->fields = g_array_new (FALSE, FALSE, sizeof (WeftField));

  return &self->sink;
}

typedef struct
{
  WeftSink sink;
  GStrv pieces; /* literal text and the names of attributes, in turn */
  gsize *widths;
} TemplateSink;

static void
template_sink_add (WeftSink *sink, const WeftRecord *record)
{
  TemplateSink *self = (TemplateSink *) sink;
  WeftPrinter *printer = sink->printer;

  for (guint i = 0; self->pieces[i] != NULL; i++)
    {
      const char *text = self->pieces[i];
      WeftFieldBuffer buffer;
      WeftField value;

      if (i % 2 == 1)
        {
          value = weft_record_join (record, printer->dictionary,
                                    weft_dictionary_find_attribute (printer->dictionary, text),
                                    printer->scratch);
          text = weft_printer_format (printer, &value, &buffer);
        }

      g_string_append (printer->text, text);
      for (gsize length = strlen (text), end = MIN (self->widths[i], length + MAX_PADDING);
           length < end; length++)
        g_string_append_c (printer->text, ' ');
    }
  g_string_append_c (printer->text, '\n');
}

static void
template_sink_clear (WeftSink *sink)
{
  g_strfreev (((TemplateSink *) sink)->pieces);
  g_free (((TemplateSink *) sink)->widths);
}

/* Leaves only the name in `[width]name` or `name[width]`. */
static gsize
take_width (char *piece)
{
  char *open = strchr (piece, '[');
  char *close = open != NULL ? strchr (open, ']') : NULL;
  gsize width;

  if (close == NULL)
    return 0;

  width = g_ascii_strtoull (open + 1, NULL, 10);
  if (open == piece)
    memmove (piece, close + 1, strlen (close + 1) + 1);
  else
    *open = '\0';

  return width;
}

WeftSink *
weft_template_sink_new (WeftPrinter *printer)
{
  TemplateSink *self = g_new0 (TemplateSink, 1);
  const char *template = weft_printer_get_parameter (printer, "format");
  const char *title = weft_printer_get_parameter (printer, "title");

  self->sink =
      (WeftSink){ .printer = printer, .add = template_sink_add, .clear = template_sink_clear };
  self->pieces = g_strsplit (template != NULL ? template : "", "%", -1);
  self->widths = g_new0 (gsize, g_strv_length (self->pieces));
  for (guint i = 0; self->pieces[i] != NULL; i++)
    if (i % 2 == 1)
      self->widths[i] = take_width (self->pieces[i]);

  if (title != NULL)
    g_string_append_c (g_string_append (printer->text, title), '\n');

  return &self->sink;
}
