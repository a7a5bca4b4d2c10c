/* Records under their paths: the `tree` format, and its twin that fills a WeftTable. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "query/sinks/weft-cells.h"
#include "query/weft-record-tree.h"

#define DEFAULT_COLUMN_WIDTH 48
#define INDENT 2

typedef struct
{
  gboolean is_used;
  gsize width;
  gsize last_row; /* plus one; only the first value in a record is shown */
} Usage;

typedef struct
{
  WeftSink sink;
  GPtrArray *path_names;
  WeftRecordTree tree;
  GArray *usages; /* for each attribute */
  GArray *columns;
  gsize path_width;
  WeftCell *cells;
  GArray *parents; /* the table's row at each depth */
} TreeSink;

static gboolean
keep_in_path (const WeftDictionary *dictionary, WeftAttributeId attribute, gpointer user_data)
{
  const TreeSink *self = user_data;
  const char *name = weft_dictionary_get_attribute (dictionary, attribute)->name;

  if (self->path_names->len == 0)
    return weft_keep_nested (dictionary, attribute, NULL);

  return weft_query_has_name (self->path_names, name)
         && weft_dictionary_find_attribute (dictionary, name) == attribute;
}

static Usage *
get_usage (TreeSink *self, WeftAttributeId attribute)
{
  if (self->usages->len <= attribute)
    g_array_set_size (self->usages, attribute + 1);

  return &g_array_index (self->usages, Usage, attribute);
}

static gboolean
tree_sink_shows (WeftSink *sink, const WeftRecord *record)
{
  return weft_record_tree_find_path (&((TreeSink *) sink)->tree, record) != WEFT_NONE;
}

static void
tree_sink_add (WeftSink *sink, const WeftRecord *record)
{
  TreeSink *self = (TreeSink *) sink;
  gsize row = weft_record_list_get_length (&self->tree.records);
  WeftRecord data;
  WeftRecordIter iter = WEFT_RECORD_ITER (sink->printer->dictionary, &data);

  if (!weft_record_tree_add (&self->tree, record))
    return;

  data = weft_record_list_get (&self->tree.records, row++);
  for (WeftField field; weft_record_iter_next (&iter, &field);)
    {
      Usage *usage = get_usage (self, field.attribute);
      WeftFieldBuffer buffer;
      gsize width;

      if (usage->last_row == row || keep_in_path (sink->printer->dictionary, field.attribute, self))
        continue;
      width = strlen (weft_field_get_text (&field, &buffer));
      *usage = (Usage){ TRUE, MAX (usage->width, width), row };
    }
}

static void
choose_columns (TreeSink *self)
{
  WeftPrinter *printer = self->sink.printer;

  for (guint i = 0; i < printer->selection->len; i++)
    {
      WeftAttributeId id = weft_record_resolve (printer->dictionary, printer->selection->pdata[i]);

      if (id < WEFT_ATTRIBUTE_ID_PATH)
        g_array_append_val (self->columns, id);
    }

  for (WeftAttributeId id = 0; printer->query->selection->len == 0 && id < self->usages->len; id++)
    if (get_usage (self, id)->is_used
        && (printer->query->selects_all
            || weft_attribute_is_ordinary (weft_printer_get_attribute (printer, id))))
      g_array_append_val (self->columns, id);
}

/* A @label of %NULL marks one of the several records of a node. */
static void
append_path_cell (TreeSink *self, gsize depth, const char *label)
{
  GString *text = self->sink.printer->text;
  gsize start = text->len;

  while (text->len < start + MIN (INDENT * depth, self->path_width - INDENT))
    g_string_append_c (text, ' ');

  if (INDENT * depth >= self->path_width)
    g_string_append (text, "..");
  else if (label == NULL)
    g_string_append (text, " |-");
  else
    weft_cells_append_clipped (text, label, self->path_width - INDENT * depth);

  do
    g_string_append_c (text, ' ');
  while (text->len <= start + self->path_width);
}

static void
append_line (const WeftTreeLine *line, gpointer user_data)
{
  TreeSink *self = user_data;
  WeftPrinter *printer = self->sink.printer;
  WeftFieldBuffer buffer;

  append_path_cell (self, line->depth, weft_field_get_text (&line->label, &buffer));
  for (guint32 i = 0; i < line->n_rows && weft_printer_drain (printer, FALSE); i++)
    {
      if (line->n_rows > 1)
        {
          g_string_append_c (printer->text, '\n');
          append_path_cell (self, line->depth, NULL);
        }

      for (guint k = 0; k < self->columns->len; k++)
        {
          WeftAttributeId id = g_array_index (self->columns, WeftAttributeId, k);
          WeftFieldType type = weft_printer_get_attribute (printer, id)->type;
          WeftField value = weft_record_tree_get_value (&self->tree, line->rows[i], id);

          weft_cells_append (printer->text, weft_field_get_text (&value, &buffer),
                             get_usage (self, id)->width,
                             weft_field_type_is_number (type) || type == WEFT_FIELD_ADDRESS);
        }
    }
  g_string_append_c (printer->text, '\n');
  weft_printer_drain (printer, FALSE);
}

static void
tree_sink_finish (WeftSink *sink, const WeftRecord *globals)
{
  TreeSink *self = (TreeSink *) sink;
  WeftPrinter *printer = sink->printer;

  choose_columns (self);
  weft_cells_append_globals (printer, globals);

  self->path_width = weft_cells_limit_width (
      printer, weft_record_tree_measure (&self->tree, INDENT), DEFAULT_COLUMN_WIDTH);
  weft_cells_append (printer->text, "Path", self->path_width, FALSE);
  for (guint i = 0; i < self->columns->len; i++)
    {
      WeftAttributeId id = g_array_index (self->columns, WeftAttributeId, i);
      Usage *usage = get_usage (self, id);
      const char *title = usage->is_used ? weft_printer_get_title (printer, id) : "";

      usage->width = weft_cells_limit_width (printer, MAX (usage->width, strlen (title)),
                                             DEFAULT_COLUMN_WIDTH);
      weft_cells_append (printer->text, title, usage->width, FALSE);
    }
  g_string_append_c (printer->text, '\n');

  weft_record_tree_walk (&self->tree, printer->order, TRUE, append_line, self);
}

/* @row is a record of the tree, or %WEFT_NONE for a node that only leads to others. */
static guint32
add_grid_row (TreeSink *self, guint32 parent, const WeftTreeLine *line, guint32 row)
{
  WeftPrinter *printer = self->sink.printer;
  WeftRef event = { 0 };

  self->cells[0] = weft_cells_convert (printer, line->label);
  for (guint i = 0; i < self->columns->len; i++)
    self->cells[i + 1] =
        row == WEFT_NONE
            ? WEFT_CELL_NONE
            : weft_cells_convert (
                printer, weft_record_tree_get_value (
                             &self->tree, row, g_array_index (self->columns, WeftAttributeId, i)));
  if (row != WEFT_NONE)
    event = weft_record_list_get (&self->tree.records, row).event;

  return weft_table_add_row (printer->table, parent, event, self->cells);
}

static void
add_grid_line (const WeftTreeLine *line, gpointer user_data)
{
  TreeSink *self = user_data;
  guint32 parent =
      line->depth > 0 ? g_array_index (self->parents, guint32, line->depth - 1) : WEFT_NONE;
  guint32 node = add_grid_row (self, parent, line, line->n_rows == 1 ? line->rows[0] : WEFT_NONE);

  for (guint32 i = 0; line->n_rows > 1 && i < line->n_rows; i++)
    add_grid_row (self, node, line, line->rows[i]);

  g_array_append_val (g_array_set_size (self->parents, line->depth), node);
}

static void
tree_grid_sink_finish (WeftSink *sink, const WeftRecord *globals)
{
  TreeSink *self = (TreeSink *) sink;
  WeftPrinter *printer = sink->printer;

  choose_columns (self);
  self->cells = g_new (WeftCell, self->columns->len + 1);

  printer->table = weft_table_new ("query", _ ("Query"));
  weft_cells_add_column (printer, WEFT_QUERY_PATH, WEFT_ATTRIBUTE_ID_PATH);
  for (guint i = 0; i < self->columns->len; i++)
    {
      WeftAttributeId id = g_array_index (self->columns, WeftAttributeId, i);

      weft_cells_add_column (printer, weft_printer_get_attribute (printer, id)->name, id);
    }

  weft_record_tree_walk (&self->tree, printer->order, FALSE, add_grid_line, self);
}

static void
tree_sink_clear (WeftSink *sink)
{
  TreeSink *self = (TreeSink *) sink;

  g_ptr_array_unref (self->path_names);
  weft_record_tree_clear (&self->tree);
  g_array_unref (self->usages);
  g_array_unref (self->columns);
  g_array_unref (self->parents);
  g_free (self->cells);
}

WeftSink *
weft_tree_sink_new (WeftPrinter *printer)
{
  TreeSink *self = g_new0 (TreeSink, 1);
  const char *parameter = weft_printer_get_parameter (printer, "path-attributes");
  g_auto (GStrv) names = g_strsplit (parameter != NULL ? parameter : "", ",", -1);

  self->sink = (WeftSink){
    .printer = printer,
    .add = tree_sink_add,
    .finish = tree_sink_finish,
    .shows = tree_sink_shows,
    .clear = tree_sink_clear,
  };
  self->tree.path = (WeftProjection){ .dictionary = printer->dictionary,
                                      .keeps = keep_in_path,
                                      .user_data = self };
  self->usages = g_array_new (FALSE, TRUE, sizeof (Usage));
  self->columns = g_array_new (FALSE, FALSE, sizeof (WeftAttributeId));
  self->parents = g_array_new (FALSE, FALSE, sizeof (guint32));

  self->path_names = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; names[i] != NULL; i++)
    if (strcmp (weft_query_respell (names[i]), WEFT_QUERY_PATH) != 0)
      g_ptr_array_add (self->path_names, g_strdup (names[i]));

  return &self->sink;
}

WeftSink *
weft_tree_grid_sink_new (WeftPrinter *printer)
{
  WeftSink *sink = weft_tree_sink_new (printer);

  sink->finish = tree_grid_sink_finish;

  return sink;
}
