#include "config.h"

#include "cli/weft-cli.h"

#include <glib/gi18n.h>

#include "export/weft-table-writer.h"

static WeftTable *
find_table (GPtrArray *tables, const char *id, GError **error)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; i < tables->len; i++)
    {
      if (id == NULL || g_str_equal (id, weft_table_get_id (tables->pdata[i])))
        return tables->pdata[i];
      g_string_append_printf (ids, "%s%s", i > 0 ? ", " : "", weft_table_get_id (tables->pdata[i]));
    }

  if (tables->len == 0)
    weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("This input brings no tables"));
  else
    weft_fail (error, WEFT_ERROR_USAGE, _ ("There is no table “%s”. This input has: %s"), id,
               ids->str);
  return NULL;
}

/* @key is a column, with a minus sign before it to sort downwards. */
static gboolean
parse_sort (WeftTable *table, const char *key, WeftTableSort *sort, GError **error)
{
  g_autoptr (GString) keys = g_string_new (NULL);

  sort->is_descending = key[0] == '-';
  sort->column = weft_table_find_column (table, key + sort->is_descending);
  if (sort->column != WEFT_NONE)
    return TRUE;

  for (guint i = 0; i < weft_table_get_n_columns (table); i++)
    g_string_append_printf (keys, "%s%s", i > 0 ? ", " : "", weft_table_get_column (table, i)->key);

  return weft_fail (error, WEFT_ERROR_USAGE, _ ("There is no column “%s”. This table has: %s"),
                    key + sort->is_descending, keys->str);
}

static gboolean
list_tables (WeftCall *call, GPtrArray *tables, WeftTableExport *export, GError **error)
{
  g_autoptr (WeftTable) list = weft_table_new ("tables", _ ("Tables"));

  weft_table_add_column (list, "name", _ ("Name"), WEFT_UNIT_TEXT);
  weft_table_add_column (list, "title", _ ("Title"), WEFT_UNIT_TEXT);
  weft_table_add_column (list, "rows", _ ("Rows"), WEFT_UNIT_PLAIN);
  for (guint i = 0; i < tables->len; i++)
    weft_table_add_row (list, WEFT_NONE, (WeftRef){ 0 },
                        (WeftCell[]){
                            weft_cell_text (weft_table_get_id (tables->pdata[i])),
                            weft_cell_text (weft_table_get_title (tables->pdata[i])),
                            weft_cell_integer (weft_table_get_n_rows (tables->pdata[i])),
                        });
  export->table = list;

  return weft_call_write (call, weft_table_export_write, export, error);
}

gboolean
weft_cli_table (WeftCall *call, GError **error)
{
  gboolean wants_list = FALSE;
  g_autofree char *name = NULL;
  g_autofree char *format = NULL;
  g_autofree char *sort = NULL;
  const GOptionEntry entries[] = {
    { "list", 0, 0, G_OPTION_ARG_NONE, &wants_list, N_ ("List the input’s tables"), NULL },
    { "name", 0, 0, G_OPTION_ARG_STRING, &name, N_ ("Print this table, and not the first"),
      N_ ("NAME") },
    { "format", 0, 0, G_OPTION_ARG_STRING, &format, N_ ("Print text, csv or json"), N_ ("FORMAT") },
    { "sort", 0, 0, G_OPTION_ARG_STRING, &sort,
      N_ ("Sort by a column; a minus sign puts the largest first"), N_ ("[-]COLUMN") },
    G_OPTION_ENTRY_NULL,
  };
  WeftTableExport export = { .sort = WEFT_TABLE_UNSORTED };
  g_autoptr (WeftTrace) trace = NULL;
  g_autoptr (GPtrArray) tables = NULL;

  if (!weft_call_parse (call, entries, WEFT_CALL_LOADS | WEFT_CALL_WRITES, error)
      || (format != NULL && !weft_table_format_parse (format, &export.format, error))
      || (trace = weft_call_load (call, call->arguments, error)) == NULL)
    return FALSE;

  tables = weft_trace_dup_attachments (trace, WEFT_TYPE_TABLE);
  if (wants_list)
    return list_tables (call, tables, &export, error);

  return (export.table = find_table (tables, name, error)) != NULL
         && (sort == NULL || parse_sort (export.table, sort, &export.sort, error))
         && weft_call_write (call, weft_table_export_write, &export, error);
}
