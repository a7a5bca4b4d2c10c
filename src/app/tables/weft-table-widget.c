#include "config.h"

#include "app/tables/weft-table-widget.h"

#include <glib/gi18n.h>

#include "app/base/weft-files.h"
#include "app/base/weft-job.h"
#include "app/tables/weft-table-rows.h"
#include "app/views/weft-focus.h"
#include "export/weft-table-writer.h"

#define INDENT 14
#define MAX_INDENTED_DEPTH 40

/* Columns get their width from a sample of the rows, so that it does not change while scrolling. */
#define MEASURED_ROWS 60
#define MAX_COLUMN_WIDTH 380
#define CELL_PADDING 16
#define ARROW_WIDTH 18
#define WIDEST_USUAL_TIME "000.0 ms"

struct _WeftTableWidget
{
  AdwBin parent_instance;

  GtkColumnView *view;

  WeftSession *session;
  WeftTable *table;
  WeftTableRows *rows;
  WeftTableSort sort;
  WeftJobSlot sorting;
  gboolean is_paged;
};

/* What the factory and the sorter of one column know. */
typedef struct
{
  WeftTableWidget *self;
  guint column;
} Column;

typedef struct
{
  WeftTable *table;
  WeftTableSort sort;
  GArray *order;
} Sorting;

G_DEFINE_FINAL_TYPE (WeftTableWidget, weft_table_widget, ADW_TYPE_BIN)

static gboolean
is_text (WeftTable *table, guint column)
{
  return weft_table_get_column (table, column)->unit == WEFT_UNIT_TEXT;
}

static void
run_sorting (gpointer data, GCancellable *cancellable)
{
  Sorting *sorting = data;

  sorting->order = weft_table_dup_order (sorting->table, sorting->sort);
}

/* Before GTK 4.12, only the list inside the view can be told to scroll. Unlike its adjustment, it
 * copes with rows that are not yet laid out. */
static void
scroll_to (WeftTableWidget *self, guint position)
{
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->view)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_LIST_VIEW (child) && position != GTK_INVALID_LIST_POSITION)
      gtk_widget_activate_action (child, "list.scroll-to-item", "u", position);
}

static void
finish_sorting (gpointer owner, gpointer data)
{
  WeftTableWidget *self = owner;
  const Sorting *sorting = data;

  weft_table_rows_set_order (self->rows, sorting->order);
  scroll_to (self, 0);
}

static void
free_sorting (gpointer data)
{
  g_autofree Sorting *sorting = data;

  g_object_unref (sorting->table);
  g_clear_pointer (&sorting->order, g_array_unref);
}

static int
note_sort_column (gconstpointer a, gconstpointer b, gpointer data)
{
  const Column *column = data;

  column->self->sort.column = column->column;

  return GTK_ORDERING_SMALLER;
}

/* The table sorts itself, far faster than a GtkSortListModel would. Before GTK 4.10 the view does
 * not say which column it wants, so one comparison finds that out. Numbers start with the largest.
 */
static void
on_sorter_changed (WeftTableWidget *self, GtkSorterChange change, GtkSorter *sorter)
{
  static const WeftJobType job = { run_sorting, finish_sorting, free_sorting };
  guint column_before = self->sort.column;
  Sorting sorting;

  self->sort = WEFT_TABLE_UNSORTED;
  if (self->table == NULL)
    return;

  self->sort.is_descending = gtk_sorter_compare (sorter, self, self->view) == GTK_ORDERING_LARGER;
  if (self->sort.column != column_before && self->sort.column != WEFT_NONE
      && !self->sort.is_descending && !is_text (self->table, self->sort.column))
    {
      g_autoptr (GtkColumnViewColumn) column =
          g_list_model_get_item (gtk_column_view_get_columns (self->view), self->sort.column);

      gtk_column_view_sort_by_column (self->view, column, GTK_SORT_DESCENDING);
      return;
    }

  sorting = (Sorting){ .table = g_object_ref (self->table), .sort = self->sort };
  weft_job_slot_start (&self->sorting, &job, self, g_memdup2 (&sorting, sizeof sorting));
}

static void
update_expander (WeftTableWidget *self, GtkWidget *button, guint32 row)
{
  gboolean has_children = weft_table_rows_has_children (self->rows, row);

  gtk_button_set_icon_name (GTK_BUTTON (button), weft_table_rows_is_folded (self->rows, row)
                                                     ? "pan-end-symbolic"
                                                     : "pan-down-symbolic");
  gtk_widget_set_margin_start (
      button, INDENT * MIN (weft_table_get_depth (self->table, row), MAX_INDENTED_DEPTH));
  gtk_widget_set_opacity (button, has_children);
  gtk_widget_set_sensitive (button, has_children);
}

static void
on_expander_clicked (GtkWidget *button, GtkListItem *item)
{
  WeftTableWidget *self =
      WEFT_TABLE_WIDGET (gtk_widget_get_ancestor (button, WEFT_TYPE_TABLE_WIDGET));
  guint position = gtk_list_item_get_position (item);

  weft_table_rows_toggle (self->rows, position);
  update_expander (self, button, weft_table_rows_get_row (self->rows, position));
}

static GtkWidget *
add_expander (GtkWidget *label, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "tooltip-text",
                                    _ ("Fold or Unfold"), NULL);

  g_signal_connect_object (button, "clicked", G_CALLBACK (on_expander_clicked), item,
                           G_CONNECT_DEFAULT);
  gtk_box_append (GTK_BOX (box), button);
  gtk_box_append (GTK_BOX (box), label);

  return box;
}

static gboolean
on_query_tooltip (GtkLabel *label, int x, int y, gboolean is_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (label));

  return pango_layout_is_ellipsized (gtk_label_get_layout (label));
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, const Column *column)
{
  WeftTable *table = column->self->table;
  gboolean is_left = is_text (table, column->column);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", is_left ? 0.0 : 1.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, "has-tooltip", TRUE, NULL);

  if (!is_left)
    gtk_widget_add_css_class (label, "numeric");
  g_signal_connect (label, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  gtk_list_item_set_child (
      item, column->column == 0 && weft_table_is_tree (table) ? add_expander (label, item) : label);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item, const Column *column)
{
  guint32 row = weft_table_rows_get_item_row (gtk_list_item_get_item (item));
  g_autofree char *text = weft_table_format_cell (column->self->table, row, column->column);
  GtkWidget *child = gtk_list_item_get_child (item);

  if (GTK_IS_BOX (child))
    {
      update_expander (column->self, gtk_widget_get_first_child (child), row);
      child = gtk_widget_get_last_child (child);
    }
  gtk_label_set_text (GTK_LABEL (child), text);
}

static int
measure_text (PangoLayout *layout, const char *text)
{
  int width;

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);

  return width;
}

/* The first row from @row on that has a value in @column, or else a row past the end. */
static guint32
find_filled (WeftTable *table, guint32 row, guint column)
{
  while (row < weft_table_get_n_rows (table)
         && weft_table_get_cell (table, row, column).type == WEFT_CELL_EMPTY)
    row++;

  return row;
}

static int
choose_width (WeftTableWidget *self, guint column)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  guint32 n_rows = weft_table_get_n_rows (self->table);
  int width =
      measure_text (layout, weft_table_get_column (self->table, column)->title) + ARROW_WIDTH;

  for (guint32 row = find_filled (self->table, 0, column); row < n_rows;
       row = find_filled (self->table, row + n_rows / MEASURED_ROWS + 1, column))
    {
      g_autofree char *text = weft_table_format_cell (self->table, row, column);
      int indent =
          column == 0 && weft_table_is_tree (self->table)
              ? INDENT
                    * (2 + (int) MIN (weft_table_get_depth (self->table, row), MAX_INDENTED_DEPTH))
              : 0;

      width = MAX (width, indent + measure_text (layout, text));
    }
  if (weft_table_get_column (self->table, column)->unit == WEFT_UNIT_NANOSECONDS)
    width = MAX (width, measure_text (layout, WIDEST_USUAL_TIME));

  return MIN (width, MAX_COLUMN_WIDTH) + CELL_PADDING;
}

static void
add_column (WeftTableWidget *self, guint index)
{
  Column *data = g_memdup2 (&(Column){ self, index }, sizeof *data);
  g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (note_sort_column, data, NULL);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column =
      gtk_column_view_column_new (weft_table_get_column (self->table, index)->title, factory);

  g_object_set_data_full (G_OBJECT (column), "weft-column", data, g_free);
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), data);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), data);
  g_object_set (column, "sorter", self->is_paged ? NULL : sorter, "resizable", TRUE, "expand",
                is_text (self->table, index), "fixed-width", choose_width (self, index), NULL);
  gtk_column_view_append_column (self->view, column);
}

static void
on_selected (WeftTableWidget *self, GParamSpec *spec, GtkSingleSelection *selection)
{
  gpointer item = gtk_single_selection_get_selected_item (selection);
  WeftRef ref = item != NULL ? weft_table_get_ref (self->table, weft_table_rows_get_item_row (item))
                             : (WeftRef){ 0 };

  if (ref.kind != WEFT_REF_NONE)
    weft_session_select (self->session, ref);
}

static void
on_activated (WeftTableWidget *self, guint position)
{
  WeftRef ref = weft_table_get_ref (self->table, weft_table_rows_get_row (self->rows, position));

  if (ref.kind != WEFT_REF_NONE)
    weft_session_reveal (self->session, ref);
}

static void
forget_table (WeftTableWidget *self)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);

  gtk_column_view_set_model (self->view, NULL);
  g_clear_object (&self->rows);
  g_clear_object (&self->table);
  weft_job_slot_cancel (&self->sorting);
  gtk_column_view_sort_by_column (self->view, NULL, GTK_SORT_ASCENDING);

  while (g_list_model_get_n_items (columns) > 0)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, 0);

      gtk_column_view_remove_column (self->view, column);
    }
}

static gboolean
have_same_columns (WeftTable *a, WeftTable *b)
{
  gboolean are_same = g_str_equal (weft_table_get_id (a), weft_table_get_id (b))
                      && weft_table_is_tree (a) == weft_table_is_tree (b)
                      && weft_table_get_n_columns (a) == weft_table_get_n_columns (b);

  for (guint i = 0; are_same && i < weft_table_get_n_columns (a); i++)
    are_same =
        g_str_equal (weft_table_get_column (a, i)->title, weft_table_get_column (b, i)->title)
        && is_text (a, i) == is_text (b, i);

  return are_same;
}

/**
 * weft_table_widget_set_table:
 * @table: (nullable): must not change any more
 *
 * If @table has the id and the columns of the one before, the user's sorting and widths stay.
 */
void
weft_table_widget_set_table (WeftTableWidget *self, WeftTable *table)
{
  g_autoptr (GtkSingleSelection) selection = NULL;
  gboolean is_alike =
      table != NULL && self->table != NULL && have_same_columns (self->table, table);

  if (table == self->table)
    return;
  if (!is_alike)
    forget_table (self);
  if (table == NULL)
    return;

  gtk_column_view_set_model (self->view, NULL);
  g_set_object (&self->table, table);
  g_clear_object (&self->rows);
  self->rows = weft_table_rows_new (table);
  for (guint i = 0; !is_alike && i < weft_table_get_n_columns (table); i++)
    add_column (self, i);
  if (self->sort.column != WEFT_NONE)
    on_sorter_changed (self, GTK_SORTER_CHANGE_DIFFERENT, gtk_column_view_get_sorter (self->view));

  selection =
      g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "model", self->rows, NULL);
  g_signal_connect_object (selection, "notify::selected-item", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);
  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (selection));
}

/**
 * weft_table_widget_get_table:
 *
 * Returns: (transfer none) (nullable)
 */
WeftTable *
weft_table_widget_get_table (WeftTableWidget *self)
{
  return self->table;
}

static guint
find_position (WeftTableWidget *self, guint32 row)
{
  guint position = row != WEFT_NONE ? g_list_model_get_n_items (G_LIST_MODEL (self->rows)) : 0;

  while (--position != GTK_INVALID_LIST_POSITION
         && weft_table_rows_get_row (self->rows, position) != row)
    ;

  return position;
}

/* The session keeps its own selection. */
static void
mark_position (WeftTableWidget *self, guint position)
{
  GtkSelectionModel *selection = gtk_column_view_get_model (self->view);

  g_signal_handlers_block_by_func (selection, on_selected, self);
  gtk_single_selection_set_selected (GTK_SINGLE_SELECTION (selection), position);
  g_signal_handlers_unblock_by_func (selection, on_selected, self);
}

/* Selects @row and scrolls to it. If it is folded away, or is %WEFT_NONE, no row is selected. */
void
weft_table_widget_show_row (WeftTableWidget *self, guint32 row)
{
  guint position;

  if (gtk_column_view_get_model (self->view) == NULL)
    return;

  position = find_position (self, row);
  mark_position (self, position);
  scroll_to (self, position);
}

/* Likewise, but the row comes to the middle. */
void
weft_table_widget_centre_row (WeftTableWidget *self, guint32 row)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  GtkSelectionModel *selection = gtk_column_view_get_model (self->view);
  guint position = selection != NULL ? find_position (self, row) : GTK_INVALID_LIST_POSITION;

  if (position == GTK_INVALID_LIST_POSITION)
    return;

  mark_position (self, position);
  gtk_adjustment_set_value (adjustment,
                            gtk_adjustment_get_upper (adjustment) * (position + 0.5)
                                    / g_list_model_get_n_items (G_LIST_MODEL (selection))
                                - gtk_adjustment_get_page_size (adjustment) / 2);
}

void
weft_table_widget_set_session (WeftTableWidget *self, WeftSession *session)
{
  g_set_object (&self->session, session);
}

/**
 * weft_table_widget_make_paged:
 *
 * For tables that are each a page of a longer list, which their owner scrolls. They cannot be
 * sorted.
 *
 * Returns: (transfer none): tells how much of a page is in sight
 */
GtkAdjustment *
weft_table_widget_make_paged (WeftTableWidget *self)
{
  GtkScrolledWindow *scroller = GTK_SCROLLED_WINDOW (adw_bin_get_child (ADW_BIN (self)));

  self->is_paged = TRUE;
  gtk_scrolled_window_set_policy (scroller, GTK_POLICY_AUTOMATIC, GTK_POLICY_EXTERNAL);

  return gtk_scrolled_window_get_vadjustment (scroller);
}

static void
free_export (gpointer data)
{
  g_autofree WeftTableExport *export = data;

  g_object_unref (export->table);
}

/* The name of @file chooses the format: JSON, aligned text, or else CSV. */
void
weft_table_widget_export_to (WeftTableWidget *self, GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *lower = g_ascii_strdown (name, -1);
  WeftTableExport export = {
    .sort = self->sort,
    .format = g_str_has_suffix (lower, ".json")  ? WEFT_TABLE_FORMAT_JSON
              : g_str_has_suffix (lower, ".txt") ? WEFT_TABLE_FORMAT_TEXT
                                                 : WEFT_TABLE_FORMAT_CSV,
  };

  if (self->table == NULL)
    return;

  export.table = g_object_ref (self->table);
  weft_save_file (self->session, file, weft_table_export_write, g_memdup2 (&export, sizeof export),
                  free_export);
}

static void
on_file_chosen (GtkWidget *self, GPtrArray *files)
{
  weft_table_widget_export_to (WEFT_TABLE_WIDGET (self), files->pdata[0]);
}

void
weft_table_widget_export (WeftTableWidget *self)
{
  static const char *const extensions[] = { "csv", "json", "txt", NULL };

  if (self->table == NULL)
    weft_session_tell (self->session, _ ("There is nothing to export yet"));
  else
    weft_choose_output (GTK_WIDGET (self), _ ("Export the Table (CSV, JSON or Text)"),
                        weft_session_get_trace (self->session), extensions, on_file_chosen);
}

static gboolean
weft_table_widget_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (WEFT_TABLE_WIDGET (widget)->view));
}

static void
weft_table_widget_dispose (GObject *object)
{
  WeftTableWidget *self = WEFT_TABLE_WIDGET (object);

  if (self->view != NULL)
    forget_table (self);
  weft_job_slot_clear (&self->sorting);
  g_clear_object (&self->session);
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_TABLE_WIDGET);

  G_OBJECT_CLASS (weft_table_widget_parent_class)->dispose (object);
}

static void
weft_table_widget_class_init (WeftTableWidgetClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_table_widget_dispose;
  widget_class->focus = weft_focus_through;
  widget_class->grab_focus = weft_table_widget_grab_focus;

  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-table-widget.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftTableWidget, view);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
weft_table_widget_init (WeftTableWidget *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->sort = WEFT_TABLE_UNSORTED;
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed",
                           G_CALLBACK (on_sorter_changed), self, G_CONNECT_SWAPPED);
}
