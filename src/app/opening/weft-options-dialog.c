#include "config.h"

#include "app/opening/weft-options-dialog.h"

#include <glib/gi18n.h>

#include "app/base/weft-job.h"
#include "app/lanes/weft-transcript-list.h"
#include "app/opening/weft-option-editor.h"
#include "loading/weft-load.h"
#include "util/weft-format.h"

struct _WeftOptionsDialog
{
  AdwWindow parent_instance;

  GtkBox *fields;
  GtkLabel *summary;
  GtkSpinner *spinner;
  WeftTranscriptList *transcript;
  GtkWidget *open_button;

  GPtrArray *files;
  GHashTable *options;
  WeftJobSlot slot;
};

typedef struct
{
  GPtrArray *files;
  GHashTable *options;
  WeftTrace *trace;
  GError *error;
} Preview;

static guint chosen_signal;

G_DEFINE_FINAL_TYPE (WeftOptionsDialog, weft_options_dialog, ADW_TYPE_WINDOW)

static void
run_preview (gpointer data, GCancellable *cancellable)
{
  Preview *preview = data;

  preview->trace = weft_load ((GFile *const *) preview->files->pdata, preview->files->len,
                              &(WeftLoadOptions){ .options = preview->options, .is_preview = TRUE },
                              cancellable, &preview->error);
}

static char *
dup_summary (WeftTrace *trace)
{
  gint64 length = weft_trace_to_nanoseconds (trace, weft_trace_get_duration (trace));
  g_autofree char *records = weft_format_count (weft_trace_get_counts (trace)->records);
  g_autofree char *messages = weft_format_count (weft_trace_get_counts (trace)->messages);
  g_autofree char *duration = weft_format_duration (length);
  GString *text = g_string_new (NULL);
  guint count;
  const WeftDiagnostic *diagnostics = weft_trace_get_diagnostics (trace, &count);

  g_string_printf (text, _ ("Records: %s · Lanes: %u · Messages: %s"), records,
                   weft_trace_get_n_lanes (trace), messages);
  if (weft_trace_get_ticks_per_second (trace) != WEFT_AXIS_ORDER)
    g_string_append_printf (text, " · %s", duration);
  if (count > 0 && diagnostics[0].severity != WEFT_SEVERITY_NOTE)
    g_string_append_printf (text, "\n%s", weft_trace_get_string (trace, diagnostics[0].message));

  return g_string_free (text, FALSE);
}

static void
finish_preview (gpointer owner, gpointer data)
{
  WeftOptionsDialog *self = owner;
  const Preview *preview = data;
  g_autofree char *summary = preview->trace != NULL
                                 ? dup_summary (preview->trace)
                                 : g_utf8_make_valid (preview->error->message, -1);

  gtk_label_set_label (self->summary, summary);
  gtk_widget_set_sensitive (self->open_button, preview->trace != NULL);
  weft_transcript_list_set_trace (self->transcript, preview->trace);
  gtk_spinner_stop (self->spinner);
}

static void
free_preview (gpointer data)
{
  Preview *preview = data;

  g_ptr_array_unref (preview->files);
  g_clear_pointer (&preview->options, g_hash_table_unref);
  g_clear_object (&preview->trace);
  g_clear_error (&preview->error);
  g_free (preview);
}

static void
start_preview (WeftOptionsDialog *self)
{
  static const WeftJobType type = { run_preview, finish_preview, free_preview };
  Preview *preview = g_new0 (Preview, 1);

  preview->files = g_ptr_array_ref (self->files);
  preview->options = self->options != NULL ? g_hash_table_ref (self->options) : NULL;
  gtk_spinner_start (self->spinner);
  weft_job_slot_start (&self->slot, &type, self, preview);
}

static void
on_option_changed (gpointer owner, const char *key, const char *value)
{
  WeftOptionsDialog *self = owner;
  g_autoptr (GHashTable) before = self->options;

  self->options = weft_options_dup_with (before, key, value);
  start_preview (self);
}

static void
on_open (WeftOptionsDialog *self)
{
  g_signal_emit (self, chosen_signal, 0, self->options);
  gtk_window_close (GTK_WINDOW (self));
}

static void
add_field (WeftOptionsDialog *self, const WeftOption *option)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (WEFT_RESOURCES "weft-option-field.ui");
  GtkWidget *field = GTK_WIDGET (gtk_builder_get_object (builder, "field"));
  GObject *title = gtk_builder_get_object (builder, "title");
  GtkWidget *editor = weft_option_editor_new (option, on_option_changed, self);

  gtk_label_set_label (GTK_LABEL (title), option->title);
  g_object_set (gtk_builder_get_object (builder, "hint"), "label", option->hint, "visible",
                option->hint != NULL, NULL);
  gtk_box_insert_child_after (GTK_BOX (field), editor, GTK_WIDGET (title));

  if (option->role == WEFT_OPTION_NEEDED)
    {
      gtk_box_prepend (self->fields, field);
      gtk_window_set_focus (GTK_WINDOW (self), editor);
    }
  else
    {
      gtk_box_append (self->fields, field);
    }
}

static void
weft_options_dialog_dispose (GObject *object)
{
  WeftOptionsDialog *self = WEFT_OPTIONS_DIALOG (object);

  weft_job_slot_clear (&self->slot);
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_OPTIONS_DIALOG);
  g_clear_pointer (&self->files, g_ptr_array_unref);
  g_clear_pointer (&self->options, g_hash_table_unref);

  G_OBJECT_CLASS (weft_options_dialog_parent_class)->dispose (object);
}

static void
weft_options_dialog_class_init (WeftOptionsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_options_dialog_dispose;

  chosen_signal = g_signal_new ("chosen", WEFT_TYPE_OPTIONS_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_HASH_TABLE);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  g_type_ensure (WEFT_TYPE_TRANSCRIPT_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               WEFT_RESOURCES "weft-options-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftOptionsDialog, fields);
  gtk_widget_class_bind_template_child (widget_class, WeftOptionsDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, WeftOptionsDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, WeftOptionsDialog, transcript);
  gtk_widget_class_bind_template_child (widget_class, WeftOptionsDialog, open_button);
  gtk_widget_class_bind_template_callback (widget_class, on_open);
}

static void
weft_options_dialog_init (WeftOptionsDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/**
 * weft_options_dialog_new:
 * @files: (element-type GFile)
 * @options: (nullable) (element-type utf8 utf8): of the last load
 * @offers: (element-type WeftOption): from the last load
 *
 * Returns: (transfer none): a dialog that is not yet shown
 */
GtkWindow *
weft_options_dialog_new (GtkWindow *parent,
                         GPtrArray *files,
                         GHashTable *options,
                         GPtrArray *offers)
{
  WeftOptionsDialog *self = g_object_new (WEFT_TYPE_OPTIONS_DIALOG, "transient-for", parent, NULL);

  self->files = g_ptr_array_ref (files);
  self->options = options != NULL ? g_hash_table_ref (options) : NULL;
  for (guint i = 0; i < offers->len; i++)
    add_field (self, offers->pdata[i]);
  start_preview (self);

  return GTK_WINDOW (self);
}
