#include "config.h"

#include "export/weft-table-writer.h"

#include <glib/gi18n-lib.h>

#include "export/weft-json.h"
#include "export/weft-output.h"
#include "util/weft-error.h"
#include "util/weft-format.h"
#include "util/weft-names.h"

/* Files have no indentation to show a tree with, so they get this column first. */
#define DEPTH_KEY "tree_depth"

#define INDENT 2
#define MAX_INDENTED_DEPTH 40
#define COLUMN_GAP 2
/* A longer cell pushes the rest of its own row aside, and not that of every row. */
#define MAX_ALIGNED_WIDTH 100

typedef struct
{
  WeftTable *table;
  guint n_columns;
  GString *text;
  guint *widths;
} Writer;

gboolean
weft_table_format_parse (const char *name, WeftTableFormat *format, GError **error)
{
  static const char *const names[] = { "text", "csv", "json" };
  guint position = weft_find_name (names, G_N_ELEMENTS (names), name);

  if (position == G_N_ELEMENTS (names))
    return weft_fail (error, WEFT_ERROR_USAGE,
                      _ ("A table is written as text, csv or json, not “%s”"), name);

  *format = position;
  return TRUE;
}

/* The cell as people see it. The row %WEFT_NONE is that of the titles. */
static char *
format_cell (const Writer *self, guint32 row, guint column)
{
  const WeftTableColumn *info = weft_table_get_column (self->table, column);
  g_autofree char *text = NULL;
  guint depth;

  if (row == WEFT_NONE)
    return weft_format_printable (info->title);

  text = weft_table_format_cell (self->table, row, column);
  depth = column == 0 ? MIN (weft_table_get_depth (self->table, row), MAX_INDENTED_DEPTH) : 0;

  return depth > 0 ? g_strdup_printf ("%*s%s", (int) depth * INDENT, "", text)
                   : g_steal_pointer (&text);
}

static guint
measure (const char *text)
{
  guint width = 0;

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      width += c < 0x80 ? 1 : g_unichar_iswide (c) ? 2 : !g_unichar_iszerowidth (c);
    }

  return width;
}

static void
widen_for_row (Writer *self, guint32 row)
{
  for (guint column = 0; column < self->n_columns; column++)
    {
      g_autofree char *text = format_cell (self, row, column);
      guint width = measure (text);

      self->widths[column] = MAX (self->widths[column], MIN (width, MAX_ALIGNED_WIDTH));
    }
}

static void
append_aligned_row (Writer *self, guint32 row)
{
  int spaces = 0;

  for (guint column = 0; column < self->n_columns; column++)
    {
      g_autofree char *text = format_cell (self, row, column);
      int slack = MAX ((int) self->widths[column] - (int) measure (text), 0);
      gboolean is_left = weft_table_get_column (self->table, column)->unit == WEFT_UNIT_TEXT;

      spaces += is_left ? 0 : slack;
      if (*text != '\0')
        {
          for (; spaces > 0; spaces--)
            g_string_append_c (self->text, ' ');
          g_string_append (self->text, text);
        }
      spaces += (is_left ? slack : 0) + COLUMN_GAP;
    }

  g_string_append_c (self->text, '\n');
}

/**
 * weft_csv_append_text:
 *
 * Quotes @text where RFC 4180 needs it. An apostrophe goes before what a spreadsheet would take
 * for a formula, and control characters that could steer a terminal become symbols.
 */
void
weft_csv_append_text (GString *csv, const char *text)
{
  const char *first = text + strspn (text, " ");
  gboolean is_quoted = strpbrk (text, ",;\t\"\r\n") != NULL;

  if (is_quoted)
    g_string_append_c (csv, '"');
  if (*first != '\0' && strchr ("=+-@\t\r", *first) != NULL)
    g_string_append_c (csv, '\'');

  for (const char *p = text; *p != '\0'; p++)
    {
      if (*p == '"')
        g_string_append (csv, "\"\"");
      else if (weft_is_high_control (p))
        {
          g_string_append (csv, "\uFFFD");
          p++;
        }
      else if (g_ascii_iscntrl (*p) && strchr ("\t\r\n", *p) == NULL)
        {
          g_autofree char *symbol = weft_format_printable ((char[]){ *p, '\0' });

          g_string_append (csv, symbol);
        }
      else
        g_string_append_c (csv, *p);
    }

  if (is_quoted)
    g_string_append_c (csv, '"');
}

static void
append_csv_row (Writer *self, guint32 row)
{
  if (weft_table_is_tree (self->table) && row == WEFT_NONE)
    g_string_append (self->text, DEPTH_KEY ",");
  else if (weft_table_is_tree (self->table))
    g_string_append_printf (self->text, "%u,", weft_table_get_depth (self->table, row));

  for (guint column = 0; column < self->n_columns; column++)
    {
      WeftCell cell = row == WEFT_NONE
                          ? weft_cell_text (weft_table_get_column (self->table, column)->key)
                          : weft_table_get_cell (self->table, row, column);

      if (column > 0)
        g_string_append_c (self->text, ',');

      if (cell.type == WEFT_CELL_TEXT)
        weft_csv_append_text (self->text, cell.text);
      else if (cell.type == WEFT_CELL_INTEGER)
        g_string_append_printf (self->text, "%" G_GINT64_FORMAT, cell.integer);
      else if (cell.type == WEFT_CELL_REAL)
        weft_append_real (self->text, cell.real);
    }

  g_string_append_c (self->text, '\n');
}

static void
append_json_row (Writer *self, guint32 row)
{
  g_string_append_c (self->text, '{');
  if (weft_table_is_tree (self->table))
    g_string_append_printf (self->text, "\"" DEPTH_KEY "\": %u, ",
                            weft_table_get_depth (self->table, row));

  for (guint column = 0; column < self->n_columns; column++)
    {
      WeftCell cell = weft_table_get_cell (self->table, row, column);

      g_string_append (self->text, column > 0 ? ", " : "");
      weft_json_append_string (self->text, weft_table_get_column (self->table, column)->key);
      g_string_append (self->text, ": ");

      if (cell.type == WEFT_CELL_TEXT)
        weft_json_append_string (self->text, cell.text);
      else if (cell.type == WEFT_CELL_INTEGER)
        g_string_append_printf (self->text, "%" G_GINT64_FORMAT, cell.integer);
      else if (cell.type == WEFT_CELL_REAL)
        weft_json_append_double (self->text, cell.real);
      else
        g_string_append (self->text, "null");
    }

  g_string_append_c (self->text, '}');
}

gboolean
weft_table_write (WeftTable *table,
                  WeftTableSort sort,
                  WeftTableFormat format,
                  GOutputStream *output,
                  GError **error)
{
  void (*const append_row[]) (Writer *, guint32) = { append_aligned_row, append_csv_row,
                                                     append_json_row };
  g_autoptr (GArray) order = weft_table_dup_order (table, sort);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree guint *widths = g_new0 (guint, weft_table_get_n_columns (table));
  Writer writer = { table, weft_table_get_n_columns (table), text, widths };
  gboolean is_json = format == WEFT_TABLE_FORMAT_JSON;

  if (format == WEFT_TABLE_FORMAT_TEXT)
    {
      widen_for_row (&writer, WEFT_NONE);
      for (guint32 row = 0; row < order->len; row++)
        widen_for_row (&writer, row);
    }

  if (is_json)
    g_string_append_c (text, '[');
  else
    append_row[format](&writer, WEFT_NONE);

  for (guint32 i = 0; i < order->len; i++)
    {
      if (is_json)
        g_string_append (text, i > 0 ? ",\n  " : "\n  ");
      append_row[format](&writer, g_array_index (order, guint32, i));
      if (!weft_output_flush_if_full (output, text, error))
        return FALSE;
    }

  if (is_json)
    g_string_append (text, "\n]\n");

  return weft_output_flush (output, text, error);
}

/**
 * weft_table_export_write:
 * @export: (type WeftTableExport)
 */
gboolean
weft_table_export_write (GOutputStream *output, gpointer export, GError **error)
{
  const WeftTableExport *self = export;

  return weft_table_write (self->table, self->sort, self->format, output, error);
}
