#include "config.h"

#include "app/opening/weft-cache-dialog.h"

#include <glib/gi18n.h>

#include "app/base/weft-job.h"
#include "index/weft-cache.h"

#define GIGABYTE 1e9

struct _WeftCacheDialog
{
  AdwWindow parent_instance;

  AdwActionRow *usage_row;
  GtkWidget *clear_button;
  GtkAdjustment *limit;
  WeftJobSlot slot;
};

/* Removing gigabytes takes a while, so it is done on a thread. */
typedef struct
{
  gboolean clears;
  GError *error;
} Tidying;

G_DEFINE_FINAL_TYPE (WeftCacheDialog, weft_cache_dialog, ADW_TYPE_WINDOW)

static void
show_usage (WeftCacheDialog *self, const GError *error)
{
  WeftCacheUsage usage = weft_cache_get_usage ();
  g_autofree char *size = g_format_size (usage.size);
  g_autofree char *text =
      g_strdup_printf (ngettext ("%u index, %s", "%u indexes, %s", usage.count), usage.count, size);
  g_autofree char *markup = g_markup_escape_text (error != NULL ? error->message : text, -1);

  adw_action_row_set_subtitle (self->usage_row, markup);
  gtk_widget_set_sensitive (self->clear_button, usage.count > 0);
}

static void
run_tidying (gpointer data, GCancellable *cancellable)
{
  Tidying *tidying = data;

  if (tidying->clears)
    weft_cache_clear (&tidying->error);
  else
    weft_cache_shrink (weft_cache_get_limit (), &tidying->error);
}

static void
finish_tidying (gpointer self, gpointer tidying)
{
  show_usage (self, ((const Tidying *) tidying)->error);
}

static void
free_tidying (gpointer tidying)
{
  g_clear_error (&((Tidying *) tidying)->error);
  g_free (tidying);
}

static void
tidy (WeftCacheDialog *self, gboolean clears)
{
  static const WeftJobType type = { run_tidying, finish_tidying, free_tidying };

  weft_job_slot_start (&self->slot, &type, self,
                       g_memdup2 (&(Tidying){ .clears = clears }, sizeof (Tidying)));
}

static void
on_clear (WeftCacheDialog *self)
{
  tidy (self, TRUE);
}

static void
on_limit_changed (WeftCacheDialog *self)
{
  g_autoptr (GError) error = NULL;

  if (weft_cache_set_limit (gtk_adjustment_get_value (self->limit) * GIGABYTE, &error))
    tidy (self, FALSE);
  else
    show_usage (self, error);
}

static void
weft_cache_dialog_dispose (GObject *object)
{
  weft_job_slot_clear (&WEFT_CACHE_DIALOG (object)->slot);

  G_OBJECT_CLASS (weft_cache_dialog_parent_class)->dispose (object);
}

static void
weft_cache_dialog_class_init (WeftCacheDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_cache_dialog_dispose;

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-cache-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftCacheDialog, usage_row);
  gtk_widget_class_bind_template_child (widget_class, WeftCacheDialog, clear_button);
  gtk_widget_class_bind_template_child (widget_class, WeftCacheDialog, limit);
  gtk_widget_class_bind_template_callback (widget_class, on_clear);
}

static void
weft_cache_dialog_init (WeftCacheDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  show_usage (self, NULL);
  gtk_adjustment_set_value (self->limit, weft_cache_get_limit () / GIGABYTE);
  g_signal_connect_object (self->limit, "value-changed", G_CALLBACK (on_limit_changed), self,
                           G_CONNECT_SWAPPED);
}

/**
 * weft_cache_dialog_new:
 *
 * Returns: (transfer none)
 */
WeftCacheDialog *
weft_cache_dialog_new (GtkWindow *parent)
{
  return g_object_new (WEFT_TYPE_CACHE_DIALOG, "transient-for", parent, NULL);
}
