#include "config.h"

#include "app/tables/weft-table-rows.h"

enum
{
  HAS_CHILDREN = 1 << 0,
  IS_FOLDED = 1 << 1,
};

struct _WeftTableRows
{
  GObject parent_instance;

  WeftTable *table;
  guint8 *flags;   /* by row */
  GArray *order;   /* every row */
  GArray *visible; /* those that no folded row hides */
};

static void list_model_init (GListModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE (WeftTableRows,
                               weft_table_rows,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return WEFT_TABLE_ROWS (model)->visible->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GObject *item;

  if (position >= get_n_items (model))
    return NULL;

  item = g_object_new (G_TYPE_OBJECT, NULL);
  g_object_set_data (
      item, "weft-row",
      GUINT_TO_POINTER (weft_table_rows_get_row (WEFT_TABLE_ROWS (model), position)));

  return item;
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

static void
weft_table_rows_finalize (GObject *object)
{
  WeftTableRows *self = WEFT_TABLE_ROWS (object);

  g_object_unref (self->table);
  g_free (self->flags);
  g_array_unref (self->order);
  g_array_unref (self->visible);

  G_OBJECT_CLASS (weft_table_rows_parent_class)->finalize (object);
}

static void
weft_table_rows_class_init (WeftTableRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = weft_table_rows_finalize;
}

static void
weft_table_rows_init (WeftTableRows *self)
{
}

/**
 * weft_table_rows_new:
 *
 * Returns: (transfer full): the rows of @table, unsorted
 */
WeftTableRows *
weft_table_rows_new (WeftTable *table)
{
  WeftTableRows *self = g_object_new (WEFT_TYPE_TABLE_ROWS, NULL);

  self->table = g_object_ref (table);
  self->order = weft_table_dup_order (table, WEFT_TABLE_UNSORTED);
  self->visible = g_array_copy (self->order);
  self->flags = g_new0 (guint8, self->order->len);
  for (guint32 row = 0; row < self->order->len; row++)
    if (weft_table_get_parent (table, row) != WEFT_NONE)
      self->flags[weft_table_get_parent (table, row)] |= HAS_CHILDREN;

  return self;
}

static void
list_visible (WeftTableRows *self)
{
  guint32 folded_depth = G_MAXUINT32;

  g_array_set_size (self->visible, 0);
  for (guint i = 0; i < self->order->len; i++)
    {
      guint32 row = g_array_index (self->order, guint32, i);
      guint32 depth = weft_table_get_depth (self->table, row);

      if (depth <= folded_depth)
        {
          folded_depth = weft_table_rows_is_folded (self, row) ? depth : G_MAXUINT32;
          g_array_append_val (self->visible, row);
        }
    }
}

/**
 * weft_table_rows_set_order:
 * @order: (transfer none): from weft_table_dup_order()
 */
void
weft_table_rows_set_order (WeftTableRows *self, GArray *order)
{
  g_array_unref (self->order);
  self->order = g_array_ref (order);
  list_visible (self);
  g_list_model_items_changed (G_LIST_MODEL (self), 0, self->visible->len, self->visible->len);
}

guint32
weft_table_rows_get_row (WeftTableRows *self, guint position)
{
  return g_array_index (self->visible, guint32, position);
}

guint32
weft_table_rows_get_item_row (gpointer item)
{
  return GPOINTER_TO_UINT (g_object_get_data (item, "weft-row"));
}

gboolean
weft_table_rows_has_children (WeftTableRows *self, guint32 row)
{
  return (self->flags[row] & HAS_CHILDREN) != 0;
}

gboolean
weft_table_rows_is_folded (WeftTableRows *self, guint32 row)
{
  return (self->flags[row] & IS_FOLDED) != 0;
}

/* Folds or unfolds the row at @position. That row itself does not count as changed. */
void
weft_table_rows_toggle (WeftTableRows *self, guint position)
{
  guint before = self->visible->len;
  guint common;

  self->flags[weft_table_rows_get_row (self, position)] ^= IS_FOLDED;
  list_visible (self);
  common = MIN (before, self->visible->len);
  g_list_model_items_changed (G_LIST_MODEL (self), position + 1, before - common,
                              self->visible->len - common);
}
