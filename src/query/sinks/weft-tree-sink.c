/* Records under their paths: the `tree` format, and its twin that fills a WeftTable. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "query/sinks/weft-cells.h"
#include "query/weft-record-tree.h"

#define DEFAULT_COLUMN_WIDTH 48
#define INDENT 2
#define MARK " |-"

/* What the records have of one attribute. Only the first value in a record is shown. */
typedef struct
{
  gboolean is_needed;
  gsize width;
  WeftFieldColumn values;
} Usage;

typedef struct
{
  WeftSink sink;
  GPtrArray *path_names;
  WeftRecordTree tree;
  WeftProjection data;
  WeftVector usages; /* for each attribute */
  WeftVector events; /* for each row, up to the last that has one */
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

static gboolean
is_shown_unasked (const TreeSink *self, WeftAttributeId attribute)
{
  const WeftPrinter *printer = self->sink.printer;

  return printer->query->selection->len == 0
         && (printer->query->selects_all
             || weft_attribute_is_ordinary (weft_printer_get_attribute (printer, attribute)));
}

static gboolean
is_needed (TreeSink *self, WeftAttributeId attribute)
{
  const WeftPrinter *printer = self->sink.printer;
  const char *name = weft_printer_get_attribute (printer, attribute)->name;
  gboolean is_named = weft_printer_selects (printer, name);

  for (guint i = 0; i < printer->order->len; i++)
    is_named |= g_str_equal (name, g_array_index (printer->order, WeftSortKey, i).attribute);

  return (is_named || is_shown_unasked (self, attribute))
         && !keep_in_path (printer->dictionary, attribute, self);
}

static inline Usage *
get_usage (TreeSink *self, WeftAttributeId attribute)
{
  for (WeftAttributeId id = self->usages.length; G_UNLIKELY (id <= attribute); id++)
    *weft_vector_push (&self->usages, Usage) = (Usage){ .is_needed = is_needed (self, id) };

  return &weft_vector_index (&self->usages, Usage, attribute);
}

static gboolean
is_used (const Usage *usage)
{
  return usage->values.types.length > 0;
}

static gboolean
keep_as_data (const WeftDictionary *dictionary, WeftAttributeId attribute, gpointer self)
{
  return get_usage (self, attribute)->is_needed;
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
  guint32 row = weft_record_tree_add (&self->tree, record);
  WeftContextId context = weft_projection_apply (&self->data, record);
  WeftRecord data = *record;
  WeftRecordIter iter = WEFT_RECORD_ITER (sink->printer->dictionary, &data);

  if (row == WEFT_NONE)
    return;

  data.contexts = &context;
  data.n_contexts = context != WEFT_NONE;
  for (WeftField field; weft_record_iter_next (&iter, &field);)
    {
      Usage *usage = get_usage (self, field.attribute);

      if (usage->is_needed && usage->values.types.length <= row)
        weft_field_column_set (&usage->values, row, field);
    }

  if (record->event.kind != WEFT_REF_NONE && sink->printer->stream == NULL)
    *weft_vector_reach (&self->events, WeftRef, row, (WeftRef){ 0 }) = record->event;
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

  for (WeftAttributeId id = 0; id < self->usages.length; id++)
    if (is_used (get_usage (self, id)) && is_shown_unasked (self, id))
      g_array_append_val (self->columns, id);
}

static void
walk (TreeSink *self, gboolean is_newest_first, WeftTreeLineFunc func)
{
  const WeftPrinter *printer = self->sink.printer;
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (WeftTreeKey));

  /* From here on, no usage moves. */
  get_usage (self, weft_dictionary_get_n_attributes (printer->dictionary) - 1);

  for (guint i = 0; i < printer->order->len; i++)
    {
      const WeftSortKey *key = &g_array_index (printer->order, WeftSortKey, i);
      WeftAttributeId id = weft_dictionary_find_attribute (printer->dictionary, key->attribute);

      if (id != WEFT_NONE)
        g_array_append_vals (
            keys, &(WeftTreeKey){ &get_usage (self, id)->values, key->is_descending }, 1);
    }

  weft_record_tree_walk (&self->tree, keys, is_newest_first, func, self);
}

/* The bytes in the longest value. */
static gsize
measure_column (const WeftPrinter *printer, const WeftFieldColumn *column)
{
  WeftField widest = { 0 };
  gsize width = 0;

  for (gsize row = 0; row < column->types.length; row++)
    {
      WeftField value = weft_field_column_get (column, row);
      WeftFieldBuffer buffer;
      gsize length;

      /* Most are whole numbers, and plainly no longer than one before them. */
      if (value.type == widest.type
          && (value.type == WEFT_FIELD_INT || value.type == WEFT_FIELD_UINT) && value.integer >= 0
          && value.integer <= widest.integer)
        continue;

      length = strlen (weft_printer_format (printer, &value, &buffer));
      if (length >= width)
        {
          widest = value;
          width = length;
        }
    }

  return width;
}

/* A @label of %NULL marks one of the several records of a node. */
static void
append_path_cell (TreeSink *self, gsize depth, const char *label)
{
  GString *text = self->sink.printer->text;
  gsize indent = MIN (INDENT * depth, self->path_width - INDENT);
  gboolean is_too_deep = INDENT * depth >= self->path_width;
  gsize width = self->path_width - indent;

  weft_cells_append_blanks (text, indent);
  if (is_too_deep)
    weft_cells_append (self->sink.printer, "..", width, FALSE);
  else if (label != NULL)
    {
      gsize room = self->path_width - INDENT * depth;

      weft_cells_append (self->sink.printer, label, room, FALSE);
      weft_cells_append_blanks (text, width - room);
    }
  else /* The mark is never clipped, though it may push the line aside. */
    weft_cells_append (self->sink.printer, MARK, MAX (width, strlen (MARK)), FALSE);
}

static void
append_line (const WeftTreeLine *line, gpointer user_data)
{
  TreeSink *self = user_data;
  WeftPrinter *printer = self->sink.printer;
  WeftFieldBuffer buffer;

  append_path_cell (self, line->depth, weft_printer_format (printer, &line->label, &buffer));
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
          WeftField value = weft_field_column_get (&get_usage (self, id)->values, line->rows[i]);

          weft_cells_append (printer, weft_printer_format (printer, &value, &buffer),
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
  weft_cells_append (printer, "Path", self->path_width, FALSE);
  for (guint i = 0; i < self->columns->len; i++)
    {
      WeftAttributeId id = g_array_index (self->columns, WeftAttributeId, i);
      Usage *usage = get_usage (self, id);
      const char *title = is_used (usage) ? weft_printer_get_title (printer, id) : "";
      gsize width = measure_column (printer, &usage->values);

      usage->width =
          weft_cells_limit_width (printer, MAX (width, strlen (title)), DEFAULT_COLUMN_WIDTH);
      weft_cells_append (printer, title, usage->width, FALSE);
    }
  g_string_append_c (printer->text, '\n');

  walk (self, TRUE, append_line);
}

/* @row is a record of the tree, or %WEFT_NONE for a node that only leads to others. */
static guint32
add_grid_row (TreeSink *self, guint32 parent, const WeftTreeLine *line, guint32 row)
{
  WeftPrinter *printer = self->sink.printer;
  WeftRef event = { 0 };

  self->cells[0] = weft_cells_convert (printer, line->label);
  for (guint i = 0; i < self->columns->len; i++)
    {
      const Usage *usage = get_usage (self, g_array_index (self->columns, WeftAttributeId, i));

      self->cells[i + 1] =
          weft_cells_convert (printer, weft_field_column_get (&usage->values, row));
    }
  if (row < self->events.length)
    event = weft_vector_index (&self->events, WeftRef, row);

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

  walk (self, FALSE, add_grid_line);
}

static void
tree_sink_clear (WeftSink *sink)
{
  TreeSink *self = (TreeSink *) sink;

  g_ptr_array_unref (self->path_names);
  weft_record_tree_clear (&self->tree);
  weft_projection_clear (&self->data);
  for (gsize i = 0; i < self->usages.length; i++)
    weft_field_column_clear (&weft_vector_index (&self->usages, Usage, i).values);
  weft_vector_clear (&self->usages);
  weft_vector_clear (&self->events);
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
  self->data = (WeftProjection){ .dictionary = printer->dictionary,
                                 .keeps = keep_as_data,
                                 .user_data = self };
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
