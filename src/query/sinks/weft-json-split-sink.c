/* The `json-split` format: rows of columns, with stacks as numbers in a list of labels. */

#include "config.h"

#include "query/sinks/weft-json-text.h"

typedef struct
{
  const char *title;
  WeftAttributeId attribute; /* the path's is %WEFT_NONE, unless it has only one */
  gboolean is_path;
  gboolean is_value;
} Column;

typedef struct
{
  const char *text;
  const char *column;
  guint32 parent;
} Label;

typedef struct
{
  WeftSink sink;
  WeftRecordList records;
  WeftVector columns;
  gboolean *is_in_path;
  WeftKeyTable label_ids;
  WeftVector labels;
  WeftVector stack;
} SplitSink;

static void
split_sink_add (WeftSink *sink, const WeftRecord *record)
{
  weft_record_list_append (&((SplitSink *) sink)->records, record);
}

static gboolean
is_column (const WeftQuery *query, const WeftAttribute *attribute)
{
  GPtrArray *names = query->selection->len > 0 ? query->selection : query->keys;

  if (names->len == 0)
    return weft_attribute_is_ordinary (attribute);

  for (guint i = 0; names == query->keys && i < query->aggregations->len; i++)
    if (strcmp (g_array_index (query->aggregations, WeftQueryCall, i).result, attribute->name) == 0)
      return TRUE;

  return weft_query_has_name (names, attribute->name)
         || ((attribute->flags & WEFT_ATTRIBUTE_NESTED)
             && weft_query_has_name (names, WEFT_QUERY_PATH));
}

static void
choose_columns (SplitSink *self)
{
  WeftPrinter *printer = self->sink.printer;
  g_autoptr (GPtrArray) names = weft_printer_dup_sorted_names (printer, NULL);
  Column path = { .title = WEFT_QUERY_PATH };

  self->is_in_path = g_new0 (gboolean, weft_dictionary_get_n_attributes (printer->dictionary));
  for (guint i = 0; i < names->len; i++)
    {
      WeftAttributeId id = weft_dictionary_find_attribute (printer->dictionary, names->pdata[i]);
      const WeftAttribute *attribute = weft_printer_get_attribute (printer, id);

      if (!is_column (printer->query, attribute))
        continue;

      if (attribute->flags & WEFT_ATTRIBUTE_NESTED)
        {
          path.attribute = path.is_path ? WEFT_NONE : id;
          path.is_path = self->is_in_path[id] = TRUE;
        }
      else
        *weft_vector_push (&self->columns, Column) = (Column){
          .title = weft_printer_get_label (printer, attribute->name),
          .attribute = id,
          .is_value = (attribute->flags & WEFT_ATTRIBUTE_IMMEDIATE) != 0,
        };
    }

  if (path.is_path)
    *weft_vector_push (&self->columns, Column) = path;
}

static void
append_value (WeftPrinter *printer, const WeftRecord *record, WeftAttributeId attribute)
{
  WeftField value = weft_record_join (record, printer->dictionary, attribute, printer->scratch);
  WeftFieldBuffer buffer;

  if (value.type == WEFT_FIELD_NONE)
    g_string_append (printer->text, "null");
  else if (weft_json_text_can_be_bare (&value) && value.type != WEFT_FIELD_BOOLEAN)
    g_string_append (printer->text, weft_printer_format (printer, &value, &buffer));
  else
    weft_json_text_append_string (printer->text, weft_printer_format (printer, &value, &buffer));
}

static void
stack_values (SplitSink *self, WeftContextId context, const Column *column)
{
  WeftRecord chain = { .contexts = &context, .n_contexts = 1 };
  WeftRecordIter iter = WEFT_RECORD_ITER (self->sink.printer->dictionary, &chain);

  for (WeftField field; weft_record_iter_next (&iter, &field);)
    if (column->is_path ? self->is_in_path[field.attribute] : field.attribute == column->attribute)
      *weft_vector_push (&self->stack, WeftField) = field;
}

/* A field stands here for the definition of its attribute, so that its alias and unit show. */
static void
append_label (SplitSink *self, const WeftRecord *record, const Column *column)
{
  WeftPrinter *printer = self->sink.printer;
  guint32 label = WEFT_NONE;

  for (guint32 i = 0; i < record->n_contexts; i++)
    stack_values (self, record->contexts[i], column);
  for (guint32 i = 0; i < record->n_fields; i++)
    stack_values (self,
                  weft_printer_get_attribute (printer, record->fields[i].attribute)->definition,
                  column);

  while (self->stack.length > 0)
    {
      const WeftField *field = &weft_vector_index (&self->stack, WeftField, --self->stack.length);
      WeftFieldBuffer buffer;
      Label next = {
        weft_dictionary_add_text (printer->dictionary,
                                  weft_printer_format (printer, field, &buffer)),
        column->title,
        label,
      };

      label = weft_key_table_add (&self->label_ids, (guint64[]){ (guintptr) next.text, label }, 2);
      if (label == self->labels.length)
        *weft_vector_push (&self->labels, Label) = next;
    }

  if (label == WEFT_NONE)
    g_string_append (printer->text, "null");
  else
    g_string_append_printf (printer->text, "%u", label);
}

static void
append_rows (SplitSink *self)
{
  WeftPrinter *printer = self->sink.printer;
  const Column *columns = self->columns.data;

  for (gsize row = 0;
       row < weft_record_list_get_length (&self->records) && weft_printer_drain (printer, FALSE);
       row++)
    {
      WeftRecord record = weft_record_list_get (&self->records, row);

      g_string_append (printer->text, row > 0 ? ",\n    [ " : "\n    [ ");
      for (gsize i = 0; i < self->columns.length; i++)
        {
          g_string_append (printer->text, i > 0 ? ", " : "");
          if (columns[i].is_value)
            append_value (printer, &record, columns[i].attribute);
          else
            append_label (self, &record, &columns[i]);
        }
      g_string_append (printer->text, " ]");
    }
}

static void
append_column_facts (WeftPrinter *printer, const Column *column)
{
  WeftRecord definition = { .n_contexts = 1 };
  WeftRecordIter iter = WEFT_RECORD_ITER (printer->dictionary, &definition);

  g_string_append_printf (printer->text, "\"is_value\": %s", column->is_value ? "true" : "false");
  if (column->attribute == WEFT_NONE)
    return;

  definition.contexts = &weft_printer_get_attribute (printer, column->attribute)->definition;
  for (WeftField fact; weft_record_iter_next (&iter, &fact);)
    if (fact.attribute >= WEFT_ATTRIBUTE_ID_ALIAS
        && !(weft_printer_get_attribute (printer, fact.attribute)->flags & WEFT_ATTRIBUTE_HIDDEN))
      {
        g_string_append (printer->text, ", ");
        weft_json_text_append_fact (printer, &fact);
      }
}

static void
append_labels (SplitSink *self)
{
  GString *text = self->sink.printer->text;

  for (gsize i = 0; i < self->labels.length; i++)
    {
      const Label *label = &weft_vector_index (&self->labels, Label, i);

      g_string_append (text, i > 0 ? ", { \"label\": " : " { \"label\": ");
      weft_json_text_append_string (text, label->text);
      weft_json_text_append_string (g_string_append (text, ", \"column\": "), label->column);
      if (label->parent != WEFT_NONE)
        g_string_append_printf (text, ", \"parent\": %u", label->parent);
      g_string_append (text, " }");
    }
}

static void
split_sink_finish (WeftSink *sink, const WeftRecord *globals)
{
  SplitSink *self = (SplitSink *) sink;
  GString *text = sink->printer->text;
  const Column *columns;

  choose_columns (self);
  columns = self->columns.data;

  g_string_append (text, "{\n  \"data\": [");
  append_rows (self);

  g_string_append (text, "\n  ],\n  \"columns\": [");
  for (gsize i = 0; i < self->columns.length; i++)
    weft_json_text_append_string (g_string_append (text, i > 0 ? ", " : " "), columns[i].title);

  g_string_append (text, " ],\n  \"column_metadata\": [");
  for (gsize i = 0; i < self->columns.length; i++)
    {
      g_string_append (text, i > 0 ? " }, { " : " { ");
      append_column_facts (sink->printer, &columns[i]);
    }
  g_string_append (text, self->columns.length > 0 ? " } " : "");

  g_string_append (text, " ],\n  \"nodes\": [");
  append_labels (self);
  g_string_append (text, " ]");

  weft_json_text_append_globals (sink->printer, globals, ",\n  ", ",\n  ");
  g_string_append (text, "\n}\n");
}

static void
split_sink_clear (WeftSink *sink)
{
  SplitSink *self = (SplitSink *) sink;

  weft_record_list_clear (&self->records);
  weft_vector_clear (&self->columns);
  weft_key_table_clear (&self->label_ids);
  weft_vector_clear (&self->labels);
  weft_vector_clear (&self->stack);
  g_free (self->is_in_path);
}

WeftSink *
weft_json_split_sink_new (WeftPrinter *printer)
{
  SplitSink *self = g_new0 (SplitSink, 1);

  self->sink = (WeftSink){
    .printer = printer,
    .add = split_sink_add,
    .finish = split_sink_finish,
    .clear = split_sink_clear,
  };

  return &self->sink;
}
