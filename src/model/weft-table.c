#include "config.h"

#include "model/weft-table.h"

#include <math.h>

#include "model/weft-coding-private.h"
#include "util/weft-format.h"

typedef struct
{
  WeftRef ref;
  guint32 parent;
  guint32 depth;
} Row;

struct _WeftTable
{
  GObject parent_instance;

  GStringChunk *strings;
  const char *id;
  const char *title;
  GArray *columns; /* WeftTableColumn */
  GArray *rows;    /* Row */
  GArray *cells;   /* WeftCell, row by row */
  gboolean is_tree;
};

G_DEFINE_FINAL_TYPE (WeftTable, weft_table, G_TYPE_OBJECT)

static void
weft_table_finalize (GObject *object)
{
  WeftTable *self = WEFT_TABLE (object);

  g_string_chunk_free (self->strings);
  g_array_unref (self->columns);
  g_array_unref (self->rows);
  g_array_unref (self->cells);

  G_OBJECT_CLASS (weft_table_parent_class)->finalize (object);
}

static void
weft_table_class_init (WeftTableClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = weft_table_finalize;
}

static void
weft_table_init (WeftTable *self)
{
  self->strings = g_string_chunk_new (4096);
  self->columns = g_array_new (FALSE, FALSE, sizeof (WeftTableColumn));
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->cells = g_array_new (FALSE, FALSE, sizeof (WeftCell));
}

static double
get_number (WeftCell cell)
{
  return cell.type == WEFT_CELL_INTEGER ? (double) cell.integer : cell.real;
}

/**
 * weft_cell_format:
 *
 * Returns: (transfer full): one line for people, in their locale
 */
char *
weft_cell_format (WeftCell cell, WeftUnit unit)
{
  if (cell.type == WEFT_CELL_EMPTY)
    return g_strdup ("");
  if (cell.type == WEFT_CELL_TEXT)
    return weft_format_printable (cell.text);

  if (unit == WEFT_UNIT_NANOSECONDS && isfinite (get_number (cell)))
    return weft_format_duration (get_number (cell));
  if (unit == WEFT_UNIT_FRACTION)
    return g_strdup_printf ("%.1f%%", 100 * get_number (cell));
  if (unit == WEFT_UNIT_BYTES && get_number (cell) >= 0 && get_number (cell) < (double) G_MAXINT64)
    return g_format_size_full (get_number (cell), G_FORMAT_SIZE_IEC_UNITS);
  if (cell.type == WEFT_CELL_REAL)
    return weft_format_number (cell.real);
  if (unit == WEFT_UNIT_ID)
    return g_strdup_printf ("%" G_GINT64_FORMAT, cell.integer);

  return g_strdup_printf ("%'" G_GINT64_FORMAT, cell.integer);
}

static const char *
keep_text (WeftTable *self, const char *text)
{
  g_autofree char *mended = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);

  return g_string_chunk_insert_const (self->strings, mended != NULL ? mended : text);
}

/**
 * weft_table_new:
 * @id: names the table on the command line and in the name of an exported file
 * @title: for people
 *
 * Returns: (transfer full): a table without columns
 */
WeftTable *
weft_table_new (const char *id, const char *title)
{
  WeftTable *self = g_object_new (WEFT_TYPE_TABLE, NULL);

  self->id = keep_text (self, id);
  self->title = keep_text (self, title);

  return self;
}

void
weft_table_add_column (WeftTable *self, const char *key, const char *title, WeftUnit unit)
{
  WeftTableColumn column = { keep_text (self, key), keep_text (self, title), unit, FALSE };

  g_return_if_fail (self->rows->len == 0);

  g_array_append_val (self->columns, column);
}

/**
 * weft_table_add_row:
 * @parent: an earlier row, or %WEFT_NONE
 * @ref: what the row is about; all zeroes for nothing
 * @cells: one for each column; their text is copied
 *
 * Returns: the number of the row, from 0
 */
guint32
weft_table_add_row (WeftTable *self, guint32 parent, WeftRef ref, const WeftCell *cells)
{
  Row row = { .ref = ref, .parent = parent };

  g_return_val_if_fail (parent == WEFT_NONE || parent < self->rows->len, WEFT_NONE);

  if (parent != WEFT_NONE)
    {
      row.depth = weft_table_get_depth (self, parent) + 1;
      self->is_tree = TRUE;
    }

  g_array_append_vals (self->cells, cells, self->columns->len);
  for (guint i = self->cells->len - self->columns->len; i < self->cells->len; i++)
    {
      WeftCell *cell = &g_array_index (self->cells, WeftCell, i);

      if (cell->type == WEFT_CELL_TEXT)
        cell->text = keep_text (self, cell->text);
      else if (cell->type == WEFT_CELL_REAL && isnan (cell->real))
        *cell = WEFT_CELL_NONE;
    }
  g_array_append_val (self->rows, row);

  return self->rows->len - 1;
}

void
weft_table_mark_changes (WeftTable *self, guint column)
{
  g_array_index (self->columns, WeftTableColumn, column).is_change = TRUE;
}

/**
 * weft_table_format_cell:
 *
 * Returns: (transfer full): as from weft_cell_format(), in the way of its column
 */
char *
weft_table_format_cell (WeftTable *self, guint32 row, guint column)
{
  const WeftTableColumn *info = weft_table_get_column (self, column);
  WeftCell cell = weft_table_get_cell (self, row, column);
  g_autofree char *text = weft_cell_format (cell, info->unit);

  return info->is_change && cell.type != WEFT_CELL_EMPTY && get_number (cell) > 0
             ? g_strconcat ("+", text, NULL)
             : g_steal_pointer (&text);
}

static void
code_text (WeftTable *self, const char **text, WeftCodec *codec)
{
  const char *coded = weft_codec_string (codec, *text);

  if (weft_codec_reads (codec))
    *text = keep_text (self, coded != NULL ? coded : "");
}

static void
code_length (GArray *array, WeftCodec *codec)
{
  gsize length = weft_codec_count (codec, array->len);

  if (weft_codec_reads (codec) && length > 0)
    memset (g_array_set_size (array, length)->data, 0, length * g_array_get_element_size (array));
}

void
_weft_table_code (GObject *object, WeftCatalog *catalog, WeftCodec *codec)
{
  WeftTable *self = WEFT_TABLE (object);

  code_text (self, &self->id, codec);
  code_text (self, &self->title, codec);
  WEFT_CODE (codec, self->is_tree);
  weft_codec_garray (codec, self->rows);

  code_length (self->columns, codec);
  for (guint i = 0; i < self->columns->len; i++)
    {
      WeftTableColumn *column = &g_array_index (self->columns, WeftTableColumn, i);

      code_text (self, &column->key, codec);
      code_text (self, &column->title, codec);
      WEFT_CODE (codec, column->unit);
      WEFT_CODE (codec, column->is_change);
    }

  code_length (self->cells, codec);
  for (guint i = 0; i < self->cells->len; i++)
    {
      WeftCell *cell = &g_array_index (self->cells, WeftCell, i);

      WEFT_CODE (codec, cell->type);
      if (cell->type == WEFT_CELL_TEXT)
        code_text (self, &cell->text, codec);
      else
        WEFT_CODE (codec, cell->integer);
    }
}

const char *
weft_table_get_id (WeftTable *self)
{
  return self->id;
}

const char *
weft_table_get_title (WeftTable *self)
{
  return self->title;
}

guint
weft_table_get_n_columns (WeftTable *self)
{
  return self->columns->len;
}

const WeftTableColumn *
weft_table_get_column (WeftTable *self, guint column)
{
  return &g_array_index (self->columns, WeftTableColumn, column);
}

/**
 * weft_table_find_column:
 *
 * Returns: the column with @key, or %WEFT_NONE
 */
guint
weft_table_find_column (WeftTable *self, const char *key)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (g_str_equal (weft_table_get_column (self, i)->key, key))
      return i;

  return WEFT_NONE;
}

guint32
weft_table_get_n_rows (WeftTable *self)
{
  return self->rows->len;
}

gboolean
weft_table_is_tree (WeftTable *self)
{
  return self->is_tree;
}

WeftCell
weft_table_get_cell (WeftTable *self, guint32 row, guint column)
{
  return g_array_index (self->cells, WeftCell, (gsize) row * self->columns->len + column);
}

guint32
weft_table_get_parent (WeftTable *self, guint32 row)
{
  return g_array_index (self->rows, Row, row).parent;
}

guint32
weft_table_get_depth (WeftTable *self, guint32 row)
{
  return g_array_index (self->rows, Row, row).depth;
}

WeftRef
weft_table_get_ref (WeftTable *self, guint32 row)
{
  return g_array_index (self->rows, Row, row).ref;
}

static int
compare_cells (WeftCell a, WeftCell b)
{
  if (a.type == WEFT_CELL_INTEGER && b.type == WEFT_CELL_INTEGER)
    return WEFT_COMPARE (a.integer, b.integer);
  if (a.type <= WEFT_CELL_REAL && b.type <= WEFT_CELL_REAL)
    return WEFT_COMPARE (get_number (a), get_number (b));
  if (a.type == WEFT_CELL_TEXT && b.type == WEFT_CELL_TEXT)
    return strverscmp (a.text, b.text);

  return WEFT_COMPARE (a.type, b.type);
}

typedef struct
{
  WeftTable *table;
  WeftTableSort sort;
} Sorting;

static int
compare_rows (gconstpointer first, gconstpointer second, gpointer user_data)
{
  const Sorting *sorting = user_data;
  WeftCell a = weft_table_get_cell (sorting->table, *(const guint32 *) first, sorting->sort.column);
  WeftCell b =
      weft_table_get_cell (sorting->table, *(const guint32 *) second, sorting->sort.column);
  gboolean has_gap = a.type == WEFT_CELL_EMPTY || b.type == WEFT_CELL_EMPTY;

  return sorting->sort.is_descending && !has_gap ? compare_cells (b, a) : compare_cells (a, b);
}

/* Moves each row to just after its parent and the subtrees of the siblings that precede it. */
static void
arrange_as_tree (WeftTable *self, GArray *order)
{
  guint32 n_rows = order->len;
  g_autofree guint32 *sizes = g_new0 (guint32, n_rows);
  g_autofree guint32 *places = g_new (guint32, n_rows);
  g_autofree guint32 *filled = g_new0 (guint32, n_rows);
  guint32 filled_at_top = 0;

  for (guint32 row = n_rows; row-- > 0;)
    {
      sizes[row]++;
      if (weft_table_get_parent (self, row) != WEFT_NONE)
        sizes[weft_table_get_parent (self, row)] += sizes[row];
    }

  for (guint32 i = 0; i < n_rows; i++)
    {
      guint32 row = g_array_index (order, guint32, i);
      guint32 parent = weft_table_get_parent (self, row);
      guint32 *before = parent == WEFT_NONE ? &filled_at_top : &filled[parent];

      places[row] = *before;
      *before += sizes[row];
    }

  for (guint32 row = 0; row < n_rows; row++)
    {
      if (weft_table_get_parent (self, row) != WEFT_NONE)
        places[row] += places[weft_table_get_parent (self, row)] + 1;
      g_array_index (order, guint32, places[row]) = row;
    }
}

/**
 * weft_table_dup_order:
 *
 * Sorts stably, with empty cells last in either direction. In a tree, siblings are sorted among
 * themselves and each row is followed by its descendants.
 *
 * Returns: (transfer full) (element-type guint32): every row, in the order to show them
 */
GArray *
weft_table_dup_order (WeftTable *self, WeftTableSort sort)
{
  GArray *order = g_array_sized_new (FALSE, FALSE, sizeof (guint32), self->rows->len);

  for (guint32 row = 0; row < self->rows->len; row++)
    g_array_append_val (order, row);

  if (sort.column != WEFT_NONE)
    g_array_sort_with_data (order, compare_rows, &(Sorting){ self, sort });
  if (self->is_tree)
    arrange_as_tree (self, order);

  return order;
}
