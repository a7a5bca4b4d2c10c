#include "config.h"

#include "app/search/weft-search-pane.h"

#include <glib/gi18n.h>

#include "app/search/weft-bookmark-popover.h"
#include "app/search/weft-event-list.h"
#include "app/search/weft-finder.h"
#include "app/views/weft-css.h"
#include "app/views/weft-focus.h"
#include "util/weft-format.h"

struct _WeftSearchPane
{
  AdwBin parent_instance;

  GtkEditable *entry;
  GtkLabel *status;
  GtkMenuButton *bookmarks_button;
  WeftBookmarkPopover *bookmarks;
  WeftEventList *list;

  WeftSession *session;
  int owed_step; /* asked for before the hits were there */
};

G_DEFINE_FINAL_TYPE (WeftSearchPane, weft_search_pane, ADW_TYPE_BIN)

static WeftFinder *
get_finder (WeftSearchPane *self)
{
  return weft_finder_for_session (self->session);
}

static void
search (WeftSearchPane *self)
{
  if (self->session != NULL)
    weft_finder_search (get_finder (self), gtk_widget_get_visible (GTK_WIDGET (self))
                                               ? gtk_editable_get_text (self->entry)
                                               : NULL);
}

static char *
describe_hits (const WeftHits *hits, WeftSession *session)
{
  WeftRef selection = weft_session_get_selection (session);
  g_autofree char *count = weft_format_count (hits->count);
  g_autofree char *number = NULL;
  guint64 position;

  if (!weft_ref_is_event (selection) || hits->trace != weft_session_get_trace (session)
      || !weft_hits_locate (hits, selection, &position))
    return g_strdup_printf (ngettext ("%s event", "%s events", hits->count), count);

  number = weft_format_count (position + 1);

  /* Translators: the number of the selected hit, and how many there are. */
  return g_strdup_printf (_ ("%s of %s"), number, count);
}

static void
update_status (WeftSearchPane *self)
{
  const WeftHits *hits = weft_finder_get_hits (get_finder (self));
  const GError *error = weft_finder_get_error (get_finder (self));
  g_autofree char *count = hits != NULL ? describe_hits (hits, self->session) : g_strdup ("");

  gtk_label_set_text (self->status, error != NULL ? error->message : count);
  weft_css_set_class (self->entry, "error", error != NULL || (hits != NULL && hits->count == 0));
}

static void
on_hits_changed (WeftSearchPane *self)
{
  if (self->owed_step != 0)
    weft_event_list_step (self->list, self->owed_step);
  self->owed_step = 0;
  update_status (self);
}

/* Reveals the next hit if @direction is 1, or the one before if it is -1. */
void
weft_search_pane_step (WeftSearchPane *self, int direction)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  if (weft_finder_is_searching (get_finder (self)))
    self->owed_step = direction;
  else
    weft_event_list_step (self->list, direction);
}

static void
on_next (WeftSearchPane *self)
{
  weft_search_pane_step (self, 1);
}

static void
on_previous (WeftSearchPane *self)
{
  weft_search_pane_step (self, -1);
}

static void
on_close (WeftSearchPane *self)
{
  weft_pane_set_visible (GTK_WIDGET (self), FALSE);
}

static void
on_filter (WeftSearchPane *self)
{
  g_autoptr (GError) error = NULL;

  if (weft_finder_set_filter (get_finder (self), gtk_editable_get_text (self->entry), &error))
    gtk_editable_set_text (self->entry, "");
  else
    weft_session_tell (self->session, error->message);
}

static void
weft_search_pane_dispose (GObject *object)
{
  g_clear_object (&WEFT_SEARCH_PANE (object)->session);
  gtk_widget_dispose_template (GTK_WIDGET (object), WEFT_TYPE_SEARCH_PANE);

  G_OBJECT_CLASS (weft_search_pane_parent_class)->dispose (object);
}

static void
weft_search_pane_class_init (WeftSearchPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_search_pane_dispose;

  g_type_ensure (WEFT_TYPE_BOOKMARK_POPOVER);
  g_type_ensure (WEFT_TYPE_EVENT_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-search-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftSearchPane, entry);
  gtk_widget_class_bind_template_child (widget_class, WeftSearchPane, status);
  gtk_widget_class_bind_template_child (widget_class, WeftSearchPane, bookmarks_button);
  gtk_widget_class_bind_template_child (widget_class, WeftSearchPane, bookmarks);
  gtk_widget_class_bind_template_child (widget_class, WeftSearchPane, list);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, on_next);
  gtk_widget_class_bind_template_callback (widget_class, on_previous);
  gtk_widget_class_bind_template_callback (widget_class, on_filter);
  gtk_widget_class_bind_template_callback (widget_class, on_close);
}

static void
weft_search_pane_init (WeftSearchPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Once, before it is shown. */
void
weft_search_pane_set_session (WeftSearchPane *self, WeftSession *session)
{
  self->session = g_object_ref (session);
  weft_bookmark_popover_set_session (self->bookmarks, session);
  weft_event_list_set_session (self->list, session);
  g_signal_connect_object (get_finder (self), "hits-changed", G_CALLBACK (on_hits_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (update_status), self,
                           G_CONNECT_SWAPPED);
}

/**
 * weft_search_pane_show:
 * @text: (nullable): to search for, in place of the last
 */
void
weft_search_pane_show (WeftSearchPane *self, const char *text)
{
  if (text != NULL)
    gtk_editable_set_text (self->entry, text);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

/* Likewise, and takes the focus. */
void
weft_search_pane_open (WeftSearchPane *self, const char *text)
{
  weft_search_pane_show (self, text);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}

static gboolean
pop_up_when_placed (GtkWidget *button, GdkFrameClock *clock, gpointer data)
{
  if (gtk_widget_get_width (button) == 0)
    return gtk_widget_get_mapped (button);

  gtk_menu_button_popup (GTK_MENU_BUTTON (button));

  return G_SOURCE_REMOVE;
}

void
weft_search_pane_open_bookmarks (WeftSearchPane *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_add_tick_callback (GTK_WIDGET (self->bookmarks_button), pop_up_when_placed, NULL,
                                NULL);
}
