/* A row for each record: the `table` format, and its twin that fills a WeftTable. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "query/sinks/weft-cells.h"

#define DEFAULT_COLUMN_WIDTH 60

typedef struct
{
  const char *name;
  const char *title;
  WeftAttributeId attribute;
  gsize first_row; /* the rows before it end short of this column */
  gsize width;
} Column;

typedef struct
{
  WeftSink sink;
  gboolean is_grid;
  WeftRecordList records;
  WeftVector columns;
  WeftKeyTable seen;
} TableSink;

static void
add_column (TableSink *self, const char *name, const char *title, WeftAttributeId attribute)
{
  *weft_vector_push (&self->columns, Column) = (Column){
    name, title, attribute, weft_record_list_get_length (&self->records), strlen (title),
  };
}

/* A grid shows the nested attributes as the one path that they make up. */
static void
discover_columns (TableSink *self, const WeftRecord *record)
{
  WeftPrinter *printer = self->sink.printer;
  WeftRecordIter iter = WEFT_RECORD_ITER (printer->dictionary, record);

  for (WeftField field; weft_record_iter_next (&iter, &field);)
    {
      const WeftAttribute *attribute = weft_printer_get_attribute (printer, field.attribute);
      gboolean is_path = self->is_grid && (attribute->flags & WEFT_ATTRIBUTE_NESTED);
      guint64 id = is_path ? WEFT_ATTRIBUTE_ID_PATH : field.attribute;

      if (weft_attribute_is_ordinary (attribute)
          && weft_key_table_add (&self->seen, &id, 1) == self->columns.length)
        add_column (self, is_path ? WEFT_QUERY_PATH : attribute->name,
                    weft_printer_get_title (printer, field.attribute), id);
    }
}

static void
table_sink_add (WeftSink *sink, const WeftRecord *record)
{
  TableSink *self = (TableSink *) sink;

  if (sink->printer->query->selection->len == 0)
    discover_columns (self, record);
  weft_record_list_append (&self->records, record);
}

static void
add_selected_columns (TableSink *self)
{
  WeftPrinter *printer = self->sink.printer;
  GPtrArray *names = self->is_grid ? printer->query->selection : printer->selection;

  for (guint i = 0; i < names->len; i++)
    {
      add_column (self, names->pdata[i], weft_printer_get_label (printer, names->pdata[i]),
                  weft_record_resolve (printer->dictionary, names->pdata[i]));
      weft_vector_last (&self->columns, Column).first_row = 0;
    }
}

static const char *
get_text (WeftPrinter *printer,
          const WeftRecord *record,
          WeftAttributeId id,
          WeftFieldBuffer *buffer)
{
  WeftField value = weft_record_join (record, printer->dictionary, id, printer->scratch);

  return weft_printer_format (printer, &value, buffer);
}

/* Widens the columns for @row. Returns whether it has any text there, or in a sort key. */
static gboolean
measure_row (TableSink *self, gsize row)
{
  WeftPrinter *printer = self->sink.printer;
  WeftRecord record = weft_record_list_get (&self->records, row);
  GArray *order = printer->order;
  gboolean has_text = FALSE;
  WeftFieldBuffer buffer;

  for (gsize i = 0; i < self->columns.length; i++)
    {
      Column *column = &weft_vector_index (&self->columns, Column, i);
      gsize width = strlen (get_text (printer, &record, column->attribute, &buffer));

      column->width = MAX (column->width, width);
      has_text |= width > 0;
    }

  for (guint i = 0; i < order->len && !has_text; i++)
    {
      const char *name = g_array_index (order, WeftSortKey, i).attribute;
      WeftAttributeId key = weft_dictionary_find_attribute (printer->dictionary, name);

      has_text = *get_text (printer, &record, key, &buffer) != '\0';
    }

  return has_text;
}

static void
append_row (TableSink *self, gsize row)
{
  WeftPrinter *printer = self->sink.printer;
  WeftRecord record = weft_record_list_get (&self->records, row);
  const Column *columns = self->columns.data;

  for (gsize i = 0; i < self->columns.length && columns[i].first_row <= row; i++)
    {
      WeftAttributeId id = columns[i].attribute;
      WeftFieldBuffer buffer;

      weft_cells_append (
          printer, get_text (printer, &record, id, &buffer), columns[i].width,
          id < WEFT_ATTRIBUTE_ID_PATH
              && weft_field_type_is_number (weft_printer_get_attribute (printer, id)->type));
    }
  g_string_append_c (printer->text, '\n');
}

static void
table_sink_finish (WeftSink *sink, const WeftRecord *globals)
{
  TableSink *self = (TableSink *) sink;
  WeftPrinter *printer = sink->printer;
  gsize n_rows = weft_record_list_get_length (&self->records);
  g_autofree guint8 *has_text = g_new (guint8, n_rows);
  g_autofree guint32 *order =
      weft_record_list_dup_order (&self->records, printer->dictionary, printer->order,
                                  printer->is_of_events ? WEFT_SORT_EXACT : WEFT_SORT_AS_PRINTED);

  add_selected_columns (self);
  for (gsize row = 0; row < n_rows; row++)
    has_text[row] = measure_row (self, row);

  weft_cells_append_globals (printer, globals);
  for (gsize i = 0; i < self->columns.length; i++)
    {
      Column *column = &weft_vector_index (&self->columns, Column, i);

      column->width = weft_cells_limit_width (printer, column->width, DEFAULT_COLUMN_WIDTH);
      weft_cells_append (printer, column->title, column->width, FALSE);
    }
  g_string_append_c (printer->text, '\n');

  for (gsize i = 0; i < n_rows && weft_printer_drain (printer, FALSE); i++)
    if (has_text[order[i]])
      append_row (self, order[i]);
}

static void
grid_sink_finish (WeftSink *sink, const WeftRecord *globals)
{
  TableSink *self = (TableSink *) sink;
  WeftPrinter *printer = sink->printer;
  g_autofree guint32 *order = weft_record_list_dup_order (&self->records, printer->dictionary,
                                                          printer->order, WEFT_SORT_EXACT);
  g_autofree WeftCell *cells = NULL;
  const Column *columns;

  add_selected_columns (self);
  columns = self->columns.data;
  cells = g_new (WeftCell, self->columns.length);

  printer->table = weft_table_new ("query", _ ("Query"));
  for (gsize i = 0; i < self->columns.length; i++)
    weft_cells_add_column (printer, columns[i].name, columns[i].attribute);

  for (gsize row = 0; row < weft_record_list_get_length (&self->records); row++)
    {
      WeftRecord record = weft_record_list_get (&self->records, order[row]);
      gboolean has_cells = FALSE;

      for (gsize i = 0; i < self->columns.length; i++)
        {
          cells[i] = weft_cells_convert (printer,
                                         weft_record_join (&record, printer->dictionary,
                                                           columns[i].attribute, printer->scratch));
          has_cells |= cells[i].type != WEFT_CELL_EMPTY;
        }
      if (has_cells)
        weft_table_add_row (printer->table, WEFT_NONE, record.event, cells);
    }
}

static void
table_sink_clear (WeftSink *sink)
{
  TableSink *self = (TableSink *) sink;

  weft_record_list_clear (&self->records);
  weft_vector_clear (&self->columns);
  weft_key_table_clear (&self->seen);
}

WeftSink *
weft_table_sink_new (WeftPrinter *printer)
{
  TableSink *self = g_new0 (TableSink, 1);

  self->sink = (WeftSink){
    .printer = printer,
    .add = table_sink_add,
    .finish = table_sink_finish,
    .clear = table_sink_clear,
  };

  return &self->sink;
}

WeftSink *
weft_grid_sink_new (WeftPrinter *printer)
{
  TableSink *self = (TableSink *) weft_table_sink_new (printer);

  self->sink.finish = grid_sink_finish;
  self->is_grid = TRUE;

  return &self->sink;
}
