#pragma once

#include <glib-object.h>

#include "model/weft-types.h"

G_BEGIN_DECLS

/**
 * WeftTable:
 *
 * Rows of typed cells under titled columns: what a loader, an analysis or a query has to tell.
 * A loader passes one to weft_builder_attach(). Rows can form a tree, and each can point at the
 * thing that it is about. One thread fills a table, columns first; after that any thread may read
 * it.
 */
#define WEFT_TYPE_TABLE (weft_table_get_type ())
G_DECLARE_FINAL_TYPE (WeftTable, weft_table, WEFT, TABLE, GObject)

/* How a column's numbers are shown to people. Files get them plain. */
typedef enum
{
  WEFT_UNIT_TEXT, /* not a column of numbers */
  WEFT_UNIT_PLAIN,
  WEFT_UNIT_ID, /* a number that names something, so its digits are not grouped */
  WEFT_UNIT_NANOSECONDS,
  WEFT_UNIT_BYTES,
  WEFT_UNIT_FRACTION, /* of 1, shown as a percentage */
} WeftUnit;

/**
 * WeftTableColumn:
 * @key: for scripts: the CSV header and the JSON member, never translated
 * @title: for people
 * @is_change: its numbers are shown with their signs
 */
typedef struct
{
  const char *key;
  const char *title;
  WeftUnit unit;
  gboolean is_change;
} WeftTableColumn;

/* In the order that cells of different types sort. */
typedef enum
{
  WEFT_CELL_INTEGER,
  WEFT_CELL_REAL,
  WEFT_CELL_TEXT,
  WEFT_CELL_EMPTY,
} WeftCellType;

typedef struct
{
  WeftCellType type;
  union
  {
    gint64 integer;
    double real;
    const char *text;
  };
} WeftCell;

#define WEFT_CELL_NONE ((WeftCell){ .type = WEFT_CELL_EMPTY })

static inline WeftCell
weft_cell_integer (gint64 value)
{
  return (WeftCell){ .type = WEFT_CELL_INTEGER, .integer = value };
}

static inline WeftCell
weft_cell_real (double value)
{
  return (WeftCell){ .type = WEFT_CELL_REAL, .real = value };
}

static inline WeftCell
weft_cell_text (const char *text)
{
  return text != NULL ? (WeftCell){ .type = WEFT_CELL_TEXT, .text = text } : WEFT_CELL_NONE;
}

char *weft_cell_format (WeftCell cell, WeftUnit unit);
char *weft_table_format_cell (WeftTable *self, guint32 row, guint column);
void weft_table_mark_changes (WeftTable *self, guint column);

WeftTable *weft_table_new (const char *id, const char *title);
void weft_table_add_column (WeftTable *self, const char *key, const char *title, WeftUnit unit);
guint32 weft_table_add_row (WeftTable *self, guint32 parent, WeftRef ref, const WeftCell *cells);

const char *weft_table_get_id (WeftTable *self);
const char *weft_table_get_title (WeftTable *self);
guint weft_table_get_n_columns (WeftTable *self);
const WeftTableColumn *weft_table_get_column (WeftTable *self, guint column);
guint weft_table_find_column (WeftTable *self, const char *key);
guint32 weft_table_get_n_rows (WeftTable *self);
gboolean weft_table_is_tree (WeftTable *self);
WeftCell weft_table_get_cell (WeftTable *self, guint32 row, guint column);
guint32 weft_table_get_parent (WeftTable *self, guint32 row);
guint32 weft_table_get_depth (WeftTable *self, guint32 row);
WeftRef weft_table_get_ref (WeftTable *self, guint32 row);

/**
 * WeftTableSort:
 * @column: or %WEFT_NONE, for the order in which the rows were added
 */
typedef struct
{
  guint column;
  gboolean is_descending;
} WeftTableSort;

#define WEFT_TABLE_UNSORTED ((WeftTableSort){ .column = WEFT_NONE })

GArray *weft_table_dup_order (WeftTable *self, WeftTableSort sort);

G_END_DECLS
