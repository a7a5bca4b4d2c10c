#include "config.h"

#include "app/opening/weft-option-bar.h"

#include "app/opening/weft-option-editor.h"
#include "app/opening/weft-options-dialog.h"

struct _WeftOptionBar
{
  GtkBox parent_instance;

  GPtrArray *files;
  GHashTable *options;
  GPtrArray *offers;
};

static guint chosen_signal;

G_DEFINE_FINAL_TYPE (WeftOptionBar, weft_option_bar, GTK_TYPE_BOX)

static void
choose (WeftOptionBar *self, GHashTable *options)
{
  g_signal_emit (self, chosen_signal, 0, options);
}

static void
on_part_changed (gpointer owner, const char *key, const char *value)
{
  g_autoptr (GHashTable) options =
      weft_options_dup_with (WEFT_OPTION_BAR (owner)->options, key, value);

  choose (owner, options);
}

static void
forget_offers (WeftOptionBar *self)
{
  g_clear_pointer (&self->files, g_ptr_array_unref);
  g_clear_pointer (&self->options, g_hash_table_unref);
  g_clear_pointer (&self->offers, g_ptr_array_unref);
}

static void
weft_option_bar_finalize (GObject *object)
{
  forget_offers (WEFT_OPTION_BAR (object));

  G_OBJECT_CLASS (weft_option_bar_parent_class)->finalize (object);
}

static void
weft_option_bar_class_init (WeftOptionBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = weft_option_bar_finalize;

  chosen_signal = g_signal_new ("chosen", WEFT_TYPE_OPTION_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_HASH_TABLE);
}

static void
weft_option_bar_init (WeftOptionBar *self)
{
}

/**
 * weft_option_bar_set_offers:
 * @files: (nullable) (element-type GFile): of the load that has just ended
 * @options: (nullable) (element-type utf8 utf8): that it was given
 * @offers: (nullable) (element-type WeftOption): that it made; %NULL if there is no input
 */
void
weft_option_bar_set_offers (WeftOptionBar *self,
                            GPtrArray *files,
                            GHashTable *options,
                            GPtrArray *offers)
{
  GtkWidget *widget = GTK_WIDGET (self);

  forget_offers (self);
  while (gtk_widget_get_first_child (widget) != NULL)
    gtk_box_remove (GTK_BOX (self), gtk_widget_get_first_child (widget));

  if (offers != NULL)
    {
      self->files = g_ptr_array_ref (files);
      self->options = options != NULL ? g_hash_table_ref (options) : NULL;
      self->offers = g_ptr_array_ref (offers);
    }

  for (guint i = 0; offers != NULL && i < offers->len; i++)
    {
      const WeftOption *option = offers->pdata[i];

      if (option->role != WEFT_OPTION_PART)
        continue;

      gtk_box_append (GTK_BOX (self), gtk_label_new (option->title));
      gtk_box_append (GTK_BOX (self), weft_option_editor_new (option, on_part_changed, self));
    }

  gtk_widget_set_visible (widget, gtk_widget_get_first_child (widget) != NULL);
}

/* Whether the load failed for want of an option. */
gboolean
weft_option_bar_needs_answer (WeftOptionBar *self)
{
  for (guint i = 0; self->offers != NULL && i < self->offers->len; i++)
    if (((const WeftOption *) self->offers->pdata[i])->role == WEFT_OPTION_NEEDED)
      return TRUE;

  return FALSE;
}

/* Shows a dialog with all of the offers. */
void
weft_option_bar_ask (WeftOptionBar *self)
{
  GtkWindow *dialog = weft_options_dialog_new (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
                                               self->files, self->options, self->offers);

  g_signal_connect_object (dialog, "chosen", G_CALLBACK (choose), self, G_CONNECT_SWAPPED);
  gtk_window_present (dialog);
}
