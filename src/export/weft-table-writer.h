#pragma once

#include <gio/gio.h>

#include "model/weft-table.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_TABLE_FORMAT_TEXT, /* aligned, with titles and units, for people */
  WEFT_TABLE_FORMAT_CSV,  /* keys and plain numbers */
  WEFT_TABLE_FORMAT_JSON, /* likewise, as an array with an object for each row */
} WeftTableFormat;

/* Takes "text", "csv" or "json". */
gboolean weft_table_format_parse (const char *name, WeftTableFormat *format, GError **error);

gboolean weft_table_write (WeftTable *table,
                           WeftTableSort sort,
                           WeftTableFormat format,
                           GOutputStream *output,
                           GError **error);

/**
 * WeftTableExport:
 *
 * The arguments of weft_table_write(), for weft_table_export_write(), which is a #WeftWriteFunc.
 */
typedef struct
{
  WeftTable *table;
  WeftTableSort sort;
  WeftTableFormat format;
} WeftTableExport;

gboolean weft_table_export_write (GOutputStream *output, gpointer export, GError **error);

/* For CSV that is too long to be made a table first. */
void weft_csv_append_text (GString *csv, const char *text);

G_END_DECLS
