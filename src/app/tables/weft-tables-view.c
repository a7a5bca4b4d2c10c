#include "config.h"

#include "app/tables/weft-tables-view.h"

#include <glib/gi18n.h>

#include "app/tables/weft-table-widget.h"
#include "util/weft-format.h"

struct _WeftTablesView
{
  WeftView parent_instance;

  GtkStack *stack; /* a page for each table */
  GtkLabel *count;
  guint n_tables;
};

G_DEFINE_FINAL_TYPE (WeftTablesView, weft_tables_view, WEFT_TYPE_VIEW)

gboolean
weft_trace_has_tables (WeftTrace *trace)
{
  g_autoptr (GPtrArray) tables = weft_trace_dup_attachments (trace, WEFT_TYPE_TABLE);

  for (guint i = 0; i < tables->len; i++)
    if (weft_table_get_n_rows (tables->pdata[i]) > 0)
      return TRUE;

  return FALSE;
}

static WeftTableWidget *
get_current (gpointer self)
{
  return WEFT_TABLE_WIDGET (gtk_stack_get_visible_child (WEFT_TABLES_VIEW (self)->stack));
}

/* A page makes its rows only once it is shown. */
static void
on_page_changed (WeftTablesView *self)
{
  WeftTable *table = get_current (self) != NULL
                         ? g_object_get_data (G_OBJECT (get_current (self)), "weft-table")
                         : NULL;
  g_autofree char *number = NULL;
  g_autofree char *text = NULL;

  if (table == NULL)
    return;

  number = weft_format_count (weft_table_get_n_rows (table));
  text = g_strdup_printf (ngettext ("%s row", "%s rows", weft_table_get_n_rows (table)), number);
  gtk_label_set_label (self->count, text);
  weft_table_widget_set_table (get_current (self), table);
}

/* Later snapshots only add to the tables of earlier ones. */
static void
on_trace_changed (WeftTablesView *self, WeftSession *session)
{
  g_autoptr (GPtrArray) tables =
      weft_trace_dup_attachments (weft_session_get_trace (session), WEFT_TYPE_TABLE);

  for (; self->n_tables < tables->len; self->n_tables++)
    {
      WeftTable *table = tables->pdata[self->n_tables];
      WeftTableWidget *page = g_object_new (WEFT_TYPE_TABLE_WIDGET, NULL);

      weft_table_widget_set_session (page, session);
      g_object_set_data_full (G_OBJECT (page), "weft-table", g_object_ref (table), g_object_unref);
      gtk_stack_add_titled (self->stack, GTK_WIDGET (page), NULL, weft_table_get_title (table));
    }
}

static void
weft_tables_view_export (WeftView *view)
{
  weft_table_widget_export (get_current (view));
}

static gboolean
weft_tables_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (get_current (widget)));
}

static void
weft_tables_view_constructed (GObject *object)
{
  WeftSession *session = weft_view_get_session (WEFT_VIEW (object));

  G_OBJECT_CLASS (weft_tables_view_parent_class)->constructed (object);

  g_signal_connect_object (session, "trace-changed", G_CALLBACK (on_trace_changed), object,
                           G_CONNECT_SWAPPED);
  on_trace_changed (WEFT_TABLES_VIEW (object), session);
}

static void
weft_tables_view_dispose (GObject *object)
{
  WeftTablesView *self = WEFT_TABLES_VIEW (object);

  if (self->stack != NULL)
    g_signal_handlers_disconnect_by_func (self->stack, on_page_changed, self);
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_TABLES_VIEW);

  G_OBJECT_CLASS (weft_tables_view_parent_class)->dispose (object);
}

static void
weft_tables_view_class_init (WeftTablesViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = weft_tables_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = weft_tables_view_dispose;
  widget_class->grab_focus = weft_tables_view_grab_focus;
  WEFT_VIEW_CLASS (klass)->export = weft_tables_view_export;

  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-tables-view.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftTablesView, stack);
  gtk_widget_class_bind_template_child (widget_class, WeftTablesView, count);
  gtk_widget_class_bind_template_callback (widget_class, on_page_changed);
  gtk_widget_class_bind_template_callback (widget_class, weft_view_export);
}

static void
weft_tables_view_init (WeftTablesView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
