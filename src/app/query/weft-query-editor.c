#include "config.h"

#include "app/query/weft-query-editor.h"

#define MOST_COMPLETIONS 10

struct _WeftQueryEditor
{
  GtkWidget parent_instance;

  GtkTextView *text_view;
  GtkTextBuffer *buffer;
  GtkPopover *popover;
  GtkListBox *list;

  WeftQueryHints *hints;
  guint n_typed;
  gboolean has_browsed; /* only then does Enter take a completion, and not run the query */
  gboolean is_editing;
};

static guint activate_signal;

G_DEFINE_FINAL_TYPE (WeftQueryEditor, weft_query_editor, GTK_TYPE_WIDGET)

static GtkTextIter
get_caret (WeftQueryEditor *self)
{
  GtkTextIter caret;

  gtk_text_buffer_get_iter_at_mark (self->buffer, &caret,
                                    gtk_text_buffer_get_insert (self->buffer));

  return caret;
}

static void
hide_completions (WeftQueryEditor *self)
{
  gtk_popover_popdown (self->popover);
}

static void
point_at_word (WeftQueryEditor *self)
{
  GtkTextIter start = get_caret (self);
  graphene_point_t point;
  GdkRectangle place;

  gtk_text_iter_backward_chars (&start, self->n_typed);
  gtk_text_view_get_iter_location (self->text_view, &start, &place);
  gtk_text_view_buffer_to_window_coords (self->text_view, GTK_TEXT_WINDOW_WIDGET, place.x, place.y,
                                         &place.x, &place.y);
  if (gtk_widget_compute_point (GTK_WIDGET (self->text_view), GTK_WIDGET (self),
                                &GRAPHENE_POINT_INIT (place.x, place.y), &point))
    gtk_popover_set_pointing_to (self->popover,
                                 &(GdkRectangle){ point.x, point.y, 1, place.height });
}

static void
fill_list (WeftQueryEditor *self, GPtrArray *matches)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL;)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));

  for (guint i = 0; i < MIN (matches->len, MOST_COMPLETIONS); i++)
    gtk_list_box_append (self->list,
                         g_object_new (GTK_TYPE_LABEL, "label", matches->pdata[i], "xalign", 0.0,
                                       "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 60,
                                       NULL));
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
}

/* Unless it @is_asked for, the list stays away from empty words and finished ones. */
static void
show_completions (WeftQueryEditor *self, gboolean is_asked)
{
  GtkTextIter caret = get_caret (self);
  g_autofree char *before = NULL;
  g_autoptr (GPtrArray) matches = NULL;
  GtkTextIter start;

  if (self->hints == NULL)
    return;

  gtk_text_buffer_get_start_iter (self->buffer, &start);
  before = gtk_text_buffer_get_text (self->buffer, &start, &caret, TRUE);
  matches = weft_query_hints_complete (self->hints, before, &self->n_typed);
  if (matches->len == 0
      || (!is_asked
          && (self->n_typed == 0
              || (matches->len == 1 && g_utf8_strlen (matches->pdata[0], -1) == self->n_typed))))
    {
      hide_completions (self);
      return;
    }

  self->has_browsed = is_asked;
  fill_list (self, matches);
  point_at_word (self);
  gtk_popover_popup (self->popover);
}

static void
take_completion (WeftQueryEditor *self, GtkListBoxRow *row)
{
  GtkTextIter end = get_caret (self);
  GtkTextIter start = end;

  gtk_text_iter_backward_chars (&start, self->n_typed);
  gtk_text_buffer_begin_user_action (self->buffer);
  gtk_text_buffer_delete (self->buffer, &start, &end);
  gtk_text_buffer_insert (self->buffer, &start,
                          gtk_label_get_label (GTK_LABEL (gtk_list_box_row_get_child (row))), -1);
  gtk_text_buffer_end_user_action (self->buffer);
  hide_completions (self);
}

static void
on_changed (WeftQueryEditor *self)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  gtk_text_buffer_remove_all_tags (self->buffer, &start, &end);
}

static void
on_edit_begun (WeftQueryEditor *self)
{
  self->is_editing = TRUE;
}

static void
on_edit_ended (WeftQueryEditor *self)
{
  self->is_editing = FALSE;
  show_completions (self, FALSE);
}

static void
on_caret_moved (WeftQueryEditor *self)
{
  if (!self->is_editing)
    hide_completions (self);
}

static gboolean
press_in_list (WeftQueryEditor *self, guint key, gboolean is_enter)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    {
      int index = gtk_list_box_row_get_index (row) + (key == GDK_KEY_Up ? -1 : 1);

      self->has_browsed = TRUE;
      if (index >= 0 && gtk_list_box_get_row_at_index (self->list, index) != NULL)
        gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, index));
    }
  else if (key == GDK_KEY_Tab || (is_enter && self->has_browsed))
    take_completion (self, row);
  else if (key == GDK_KEY_Escape)
    hide_completions (self);
  else
    return FALSE;

  return TRUE;
}

static gboolean
on_key_pressed (WeftQueryEditor *self, guint key, guint code, GdkModifierType state)
{
  gboolean is_enter =
      (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && !(state & GDK_SHIFT_MASK);

  if (gtk_widget_get_visible (GTK_WIDGET (self->popover)) && press_in_list (self, key, is_enter))
    return GDK_EVENT_STOP;

  if (key == GDK_KEY_space && (state & GDK_CONTROL_MASK))
    show_completions (self, TRUE);
  else if (is_enter)
    {
      hide_completions (self);
      g_signal_emit (self, activate_signal, 0);
    }
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}

static gboolean
weft_query_editor_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (WEFT_QUERY_EDITOR (widget)->text_view));
}

static void
weft_query_editor_dispose (GObject *object)
{
  GtkWidget *child;

  g_clear_pointer (&WEFT_QUERY_EDITOR (object)->hints, weft_query_hints_free);
  gtk_widget_dispose_template (GTK_WIDGET (object), WEFT_TYPE_QUERY_EDITOR);
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL)
    gtk_widget_unparent (child);

  G_OBJECT_CLASS (weft_query_editor_parent_class)->dispose (object);
}

static void
weft_query_editor_class_init (WeftQueryEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_query_editor_dispose;
  widget_class->grab_focus = weft_query_editor_grab_focus;

  activate_signal = g_signal_new ("activate", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-query-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftQueryEditor, text_view);
  gtk_widget_class_bind_template_child (widget_class, WeftQueryEditor, buffer);
  gtk_widget_class_bind_template_child (widget_class, WeftQueryEditor, popover);
  gtk_widget_class_bind_template_child (widget_class, WeftQueryEditor, list);
  gtk_widget_class_bind_template_callback (widget_class, hide_completions);
  gtk_widget_class_bind_template_callback (widget_class, take_completion);
  gtk_widget_class_bind_template_callback (widget_class, on_caret_moved);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_edit_begun);
  gtk_widget_class_bind_template_callback (widget_class, on_edit_ended);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
weft_query_editor_init (WeftQueryEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/**
 * weft_query_editor_dup_text:
 *
 * Returns: (transfer full)
 */
char *
weft_query_editor_dup_text (WeftQueryEditor *self)
{
  char *text;

  g_object_get (self->buffer, "text", &text, NULL);

  return text;
}

/* Can be undone. */
void
weft_query_editor_set_text (WeftQueryEditor *self, const char *text)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  gtk_text_buffer_delete (self->buffer, &start, &end);
  gtk_text_buffer_insert (self->buffer, &start, text, -1);
}

/**
 * weft_query_editor_take_hints:
 * @hints: (transfer full)
 */
void
weft_query_editor_take_hints (WeftQueryEditor *self, WeftQueryHints *hints)
{
  g_clear_pointer (&self->hints, weft_query_hints_free);
  self->hints = hints;
}

/* Underlines @fault until the text changes, and puts the caret there. */
void
weft_query_editor_mark_fault (WeftQueryEditor *self, WeftQueryPlace fault)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_iter_at_offset (self->buffer, &start, fault.begin);
  gtk_text_buffer_get_iter_at_offset (self->buffer, &end, fault.end);
  gtk_text_buffer_place_cursor (self->buffer, &start);

  /* What is missing at the very end has no character to underline. */
  if (gtk_text_iter_equal (&start, &end))
    gtk_text_iter_backward_char (&start);
  gtk_text_buffer_apply_tag_by_name (self->buffer, "fault", &start, &end);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}
