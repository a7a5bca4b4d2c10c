#include "config.h"

#include "app/search/weft-event-list.h"

#include "app/search/weft-finder.h"
#include "app/tables/weft-table-widget.h"

#define WHEEL_ROWS 3
#define LOWEST_ROW 16

struct _WeftEventList
{
  AdwBin parent_instance;

  WeftTableWidget *table;
  GtkAdjustment *rows;

  WeftSession *session;
  GtkAdjustment *pixels; /* of the table */
  guint fill_id;
};

G_DEFINE_FINAL_TYPE (WeftEventList, weft_event_list, ADW_TYPE_BIN)

static const WeftHits *
get_hits (WeftEventList *self)
{
  return weft_finder_get_hits (weft_finder_for_session (self->session));
}

/* With no event selected, the place is the left edge of the timeline. */
static gboolean
locate_selection (WeftEventList *self, guint64 *position)
{
  const WeftHits *hits = get_hits (self);
  WeftRef selection = weft_session_get_selection (self->session);

  if (weft_ref_is_event (selection) && hits->trace == weft_session_get_trace (self->session))
    return weft_hits_locate (hits, selection, position);

  *position = weft_hits_count_before (hits, weft_session_get_visible_range (self->session).begin);

  return FALSE;
}

static guint
count_fitting_rows (WeftEventList *self)
{
  WeftTable *table = weft_table_widget_get_table (self->table);
  double height = gtk_adjustment_get_page_size (self->pixels);
  double whole = gtk_adjustment_get_upper (self->pixels);

  if (table == NULL || whole <= height)
    return MAX (gtk_adjustment_get_page_size (self->rows), 1);

  return MAX (weft_table_get_n_rows (table) * height / whole, 1);
}

static gboolean
fill (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  WeftEventList *self = WEFT_EVENT_LIST (widget);
  const WeftHits *hits = get_hits (self);
  guint64 first = gtk_adjustment_get_value (self->rows), position;
  gboolean has_focus = gtk_widget_get_focus_child (widget) != NULL;
  g_autoptr (GArray) refs = NULL;
  g_autoptr (WeftTable) table = NULL;

  self->fill_id = 0;
  if (hits != NULL)
    {
      refs = weft_hits_dup_refs (hits, first, gtk_widget_get_height (widget) / LOWEST_ROW + 1);
      table = weft_events_to_table (hits->trace, refs);
    }
  weft_table_widget_set_table (self->table, table);
  if (hits != NULL && locate_selection (self, &position) && position >= first
      && (double) (position - first) < gtk_adjustment_get_page_size (self->rows))
    weft_table_widget_show_row (self->table, position - first);
  if (has_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self->table));

  return G_SOURCE_REMOVE;
}

static void
queue_fill (WeftEventList *self)
{
  if (self->fill_id == 0)
    self->fill_id = gtk_widget_add_tick_callback (GTK_WIDGET (self), fill, NULL, NULL);
}

static void
on_resized (WeftEventList *self)
{
  guint count = count_fitting_rows (self);
  WeftTable *table = weft_table_widget_get_table (self->table);

  if (count != gtk_adjustment_get_page_size (self->rows))
    g_object_set (self->rows, "page-size", (double) count, "page-increment", (double) count, NULL);
  if (table != NULL
      && weft_table_get_n_rows (table) < MIN (
             floor ((double) gtk_widget_get_height (GTK_WIDGET (self)) / LOWEST_ROW),
             floor (gtk_adjustment_get_upper (self->rows) - gtk_adjustment_get_value (self->rows))))
    queue_fill (self);
}

/* The rows stay as they are under a click, so that a second one meets the same. */
static void
follow_selection (WeftEventList *self)
{
  double first = floor (gtk_adjustment_get_value (self->rows));
  double n_rows = gtk_adjustment_get_page_size (self->rows);
  guint64 position;
  gboolean is_hit;

  if (get_hits (self) == NULL)
    return;

  is_hit = locate_selection (self, &position);
  if ((double) position < first || (double) position >= first + n_rows)
    gtk_adjustment_set_value (self->rows, (double) position - floor (n_rows / 2));
  else
    weft_table_widget_show_row (self->table, is_hit ? position - (guint64) first : WEFT_NONE);
}

static void
on_hits_changed (WeftEventList *self)
{
  const WeftHits *hits = get_hits (self);

  weft_table_widget_set_table (self->table, NULL);
  gtk_adjustment_set_upper (self->rows, hits != NULL ? (double) hits->count : 0);
  gtk_adjustment_set_value (self->rows, 0);
  follow_selection (self);
  queue_fill (self);
}

static gboolean
on_scroll (WeftEventList *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;

  gtk_adjustment_set_value (self->rows, gtk_adjustment_get_value (self->rows)
                                            + (is_wheel ? dy * WHEEL_ROWS : dy / LOWEST_ROW));

  return dy != 0;
}

static gboolean
on_key_pressed (WeftEventList *self, guint key)
{
  gint64 page = gtk_adjustment_get_page_size (self->rows);

  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    weft_event_list_step (self, key == GDK_KEY_Up ? -1 : 1);
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    weft_event_list_step (self, key == GDK_KEY_Page_Up ? -page : page);
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    weft_event_list_step (self, key == GDK_KEY_Home ? -WEFT_TIME_LIMIT : WEFT_TIME_LIMIT);
  else
    return FALSE;

  return TRUE;
}

static void
weft_event_list_dispose (GObject *object)
{
  WeftEventList *self = WEFT_EVENT_LIST (object);

  if (self->session != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->pixels, self);
      g_signal_handlers_disconnect_by_data (self->rows, self);
    }
  g_clear_object (&self->session);
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_EVENT_LIST);

  G_OBJECT_CLASS (weft_event_list_parent_class)->dispose (object);
}

static void
weft_event_list_class_init (WeftEventListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_event_list_dispose;

  g_type_ensure (WEFT_TYPE_TABLE_WIDGET);
  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-event-list.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftEventList, table);
  gtk_widget_class_bind_template_child (widget_class, WeftEventList, rows);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
}

static void
weft_event_list_init (WeftEventList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Once, before it is shown. */
void
weft_event_list_set_session (WeftEventList *self, WeftSession *session)
{
  self->session = g_object_ref (session);
  self->pixels = weft_table_widget_make_paged (self->table);
  weft_table_widget_set_session (self->table, session);
  g_signal_connect_swapped (self->pixels, "changed", G_CALLBACK (on_resized), self);
  g_signal_connect_swapped (self->rows, "value-changed", G_CALLBACK (queue_fill), self);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (follow_selection), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (weft_finder_for_session (session), "hits-changed",
                           G_CALLBACK (on_hits_changed), self, G_CONNECT_SWAPPED);
}

/* Reveals the hit that is @distance from the selection. Single steps wrap around. */
void
weft_event_list_step (WeftEventList *self, gint64 distance)
{
  const WeftHits *hits = get_hits (self);
  g_autoptr (GArray) refs = NULL;
  guint64 position;
  gint64 target, count;

  if (hits == NULL || hits->count == 0)
    return;

  count = (gint64) hits->count;
  target = distance - (!locate_selection (self, &position) && distance > 0);
  target += (gint64) position;
  target = ABS (distance) == 1 ? (target + count) % count : CLAMP (target, 0, count - 1);
  refs = weft_hits_dup_refs (hits, target, 1);
  weft_session_reveal (self->session, g_array_index (refs, WeftRef, 0));
}
