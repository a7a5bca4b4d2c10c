#include "config.h"

#include "app/search/weft-bookmark-popover.h"

#include <glib/gi18n.h>

#include "app/search/weft-bookmarks.h"
#include "describe/weft-description.h"
#include "model/weft-navigate.h"

/* Of a range's length, shown on each side of it. */
#define MARGIN 8

struct _WeftBookmarkPopover
{
  GtkPopover parent_instance;

  GtkEntry *entry;
  GtkLabel *hint;
  GtkListBox *list;

  /* Weak: GTK 4.8 never frees a popover that is open when its window goes. */
  WeftSession *session;
};

G_DEFINE_FINAL_TYPE (WeftBookmarkPopover, weft_bookmark_popover, GTK_TYPE_POPOVER)

static void
on_remove_clicked (WeftBookmarkPopover *self, GtkWidget *button)
{
  GtkListBoxRow *row = GTK_LIST_BOX_ROW (gtk_widget_get_ancestor (button, GTK_TYPE_LIST_BOX_ROW));

  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  weft_bookmarks_remove (weft_bookmarks_for_session (self->session),
                         gtk_list_box_row_get_index (row));
}

static void
list_bookmarks (WeftBookmarkPopover *self)
{
  WeftBookmarks *bookmarks = weft_bookmarks_for_session (self->session);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL;)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));

  for (guint i = 0; i < weft_bookmarks_get_count (bookmarks); i++)
    {
      g_autoptr (GtkBuilder) row =
          gtk_builder_new_from_resource (WEFT_RESOURCES "weft-bookmark-row.ui");
      WeftBookmark bookmark = weft_bookmarks_get (bookmarks, i);
      g_autofree char *time =
          weft_trace_format_time (weft_session_get_trace (self->session), bookmark.range.begin);

      gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (row, "name")), bookmark.name);
      gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (row, "time")), time);
      g_signal_connect_swapped (gtk_builder_get_object (row, "remove"), "clicked",
                                G_CALLBACK (on_remove_clicked), self);
      gtk_list_box_append (self->list, GTK_WIDGET (gtk_builder_get_object (row, "row")));
    }
}

/* What a new bookmark would be on. Returns how to say so. */
static const char *
choose_target (WeftBookmarkPopover *self, WeftBookmark *bookmark)
{
  const WeftRange *measured = weft_session_get_measured_range (self->session);
  WeftRef selection = weft_session_get_selection (self->session);

  if (measured == NULL && weft_ref_is_event (selection))
    {
      bookmark->ref = selection;
      bookmark->range = weft_trace_get_range (weft_session_get_trace (self->session), selection);
      return _ ("Enter bookmarks the selected event");
    }

  bookmark->range = measured != NULL ? *measured : weft_session_get_visible_range (self->session);

  return measured != NULL ? _ ("Enter bookmarks the measured range")
                          : _ ("Enter bookmarks the visible range");
}

static void
on_show (WeftBookmarkPopover *self)
{
  gtk_label_set_text (self->hint, choose_target (self, &(WeftBookmark){ 0 }));
  list_bookmarks (self);
}

static void
on_name_entered (WeftBookmarkPopover *self)
{
  WeftBookmark bookmark = { .name = gtk_editable_get_text (GTK_EDITABLE (self->entry)) };

  if (*bookmark.name == '\0')
    bookmark.name = _ ("Bookmark");
  choose_target (self, &bookmark);
  weft_bookmarks_add (weft_bookmarks_for_session (self->session), &bookmark);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), "");
  gtk_popover_popdown (GTK_POPOVER (self));
}

static void
on_row_activated (WeftBookmarkPopover *self, GtkListBoxRow *row)
{
  WeftBookmark bookmark = weft_bookmarks_get (weft_bookmarks_for_session (self->session),
                                              gtk_list_box_row_get_index (row));
  WeftTime margin = (bookmark.range.end - bookmark.range.begin) / MARGIN + 1;

  gtk_popover_popdown (GTK_POPOVER (self));
  if (bookmark.ref.kind != WEFT_REF_NONE)
    {
      weft_session_reveal (self->session, bookmark.ref);
      return;
    }

  weft_session_set_measured_range (self->session, &bookmark.range);
  weft_session_set_visible_range (
      self->session, (WeftRange){ bookmark.range.begin - margin, bookmark.range.end + margin },
      NULL);
}

static void
weft_bookmark_popover_dispose (GObject *object)
{
  g_clear_weak_pointer (&WEFT_BOOKMARK_POPOVER (object)->session);
  gtk_widget_dispose_template (GTK_WIDGET (object), WEFT_TYPE_BOOKMARK_POPOVER);

  G_OBJECT_CLASS (weft_bookmark_popover_parent_class)->dispose (object);
}

static void
weft_bookmark_popover_class_init (WeftBookmarkPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_bookmark_popover_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               WEFT_RESOURCES "weft-bookmark-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftBookmarkPopover, entry);
  gtk_widget_class_bind_template_child (widget_class, WeftBookmarkPopover, hint);
  gtk_widget_class_bind_template_child (widget_class, WeftBookmarkPopover, list);
  gtk_widget_class_bind_template_callback (widget_class, on_name_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_show);
}

static void
weft_bookmark_popover_init (WeftBookmarkPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Once, before it is shown. */
void
weft_bookmark_popover_set_session (WeftBookmarkPopover *self, WeftSession *session)
{
  g_set_weak_pointer (&self->session, session);
  g_signal_connect_object (weft_bookmarks_for_session (session), "changed",
                           G_CALLBACK (list_bookmarks), self, G_CONNECT_SWAPPED);
}
