#include "config.h"

#include "app/views/weft-line-list.h"

#include "app/views/weft-blank-model.h"
#include "app/views/weft-line-row.h"

struct _WeftLineList
{
  AdwBin parent_instance;

  GtkListView *view;
  GtkSingleSelection *selection;
  WeftBlankModel *model;

  GHashTable *bound; /* GtkListItem */
  WeftListLineFunc func;
  gpointer owner;
  gboolean is_changing;
};

enum
{
  CHOSEN,
  ACTIVATED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (WeftLineList, weft_line_list, ADW_TYPE_BIN)

static guint
get_length (WeftLineList *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->model));
}

static void
fill_row (WeftLineList *self, GtkListItem *item)
{
  WeftListLine line = { 0 };

  if (gtk_list_item_get_position (item) >= get_length (self))
    return;

  self->func (self->owner, gtk_list_item_get_position (item), &line);
  weft_line_row_take (WEFT_LINE_ROW (gtk_list_item_get_child (item)), &line);
}

static void
on_activate (WeftLineList *self, guint index)
{
  g_signal_emit (self, signals[ACTIVATED], 0, index);
}

/* GtkListView activates on a single click only if its selection follows the pointer. */
static void
on_row_released (GtkGesture *gesture, int n_presses, double x, double y, GtkListItem *item)
{
  GtkWidget *self = gtk_widget_get_ancestor (gtk_list_item_get_child (item), WEFT_TYPE_LINE_LIST);

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_grab_focus (gtk_widget_get_parent (gtk_list_item_get_child (item)));
  weft_line_list_select (WEFT_LINE_LIST (self), gtk_list_item_get_position (item), FALSE);
  on_activate (WEFT_LINE_LIST (self), gtk_list_item_get_position (item));
}

static void
on_setup (WeftLineList *self, GtkListItem *item)
{
  GtkWidget *row = g_object_new (WEFT_TYPE_LINE_ROW, NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_object (click, "released", G_CALLBACK (on_row_released), item, 0);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (click));
  gtk_list_item_set_child (item, row);
}

static void
on_bind (WeftLineList *self, GtkListItem *item)
{
  g_hash_table_add (self->bound, item);
  if (!self->is_changing)
    fill_row (self, item);
}

static void
on_unbind (WeftLineList *self, GtkListItem *item)
{
  g_hash_table_remove (self->bound, item);
}

static void
on_selected (WeftLineList *self)
{
  guint index = weft_line_list_get_selected (self);

  if (!self->is_changing && index != GTK_INVALID_LIST_POSITION)
    g_signal_emit (self, signals[CHOSEN], 0, index);
}

static void
weft_line_list_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), WEFT_TYPE_LINE_LIST);

  G_OBJECT_CLASS (weft_line_list_parent_class)->dispose (object);
}

static void
weft_line_list_finalize (GObject *object)
{
  g_hash_table_unref (WEFT_LINE_LIST (object)->bound);

  G_OBJECT_CLASS (weft_line_list_parent_class)->finalize (object);
}

static void
weft_line_list_class_init (WeftLineListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_line_list_dispose;
  G_OBJECT_CLASS (klass)->finalize = weft_line_list_finalize;

  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (i == CHOSEN ? "chosen" : "activated", G_TYPE_FROM_CLASS (klass),
                               G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

  g_type_ensure (WEFT_TYPE_BLANK_MODEL);
  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-line-list.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftLineList, view);
  gtk_widget_class_bind_template_child (widget_class, WeftLineList, selection);
  gtk_widget_class_bind_template_child (widget_class, WeftLineList, model);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_unbind);
}

static void
weft_line_list_init (WeftLineList *self)
{
  self->bound = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
weft_line_list_set_source (WeftLineList *self, WeftListLineFunc func, gpointer owner)
{
  self->func = func;
  self->owner = owner;
}

/* Asks again for the rows that are in sight. */
void
weft_line_list_refresh (WeftLineList *self)
{
  GHashTableIter iter;
  gpointer item;

  g_hash_table_iter_init (&iter, self->bound);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    fill_row (self, item);
}

/* The source must already give the new rows. */
void
weft_line_list_splice (WeftLineList *self, guint index, guint n_removed, guint n_added)
{
  self->is_changing = TRUE;
  weft_blank_model_splice (self->model, index, n_removed, n_added);
  self->is_changing = FALSE;
  weft_line_list_refresh (self);
}

/* Rows keep their widgets and the list its place, whatever they now show. */
void
weft_line_list_reset (WeftLineList *self, guint length)
{
  guint kept = MIN (length, get_length (self));

  weft_line_list_select (self, GTK_INVALID_LIST_POSITION, FALSE);
  weft_line_list_splice (self, kept, get_length (self) - kept, length - kept);
}

/* Emits nothing. @index may be %GTK_INVALID_LIST_POSITION. */
void
weft_line_list_select (WeftLineList *self, guint index, gboolean scrolls)
{
  self->is_changing = TRUE;
  gtk_single_selection_set_selected (self->selection, index);
  self->is_changing = FALSE;

  if (scrolls && index < get_length (self))
    gtk_widget_activate_action (GTK_WIDGET (self->view), "list.scroll-to-item", "u", index);
}

guint
weft_line_list_get_selected (WeftLineList *self)
{
  return gtk_single_selection_get_selected (self->selection);
}
