/* Choosing files and saving them. GtkFileChooserNative is the dialog that every GTK 4 has. */

#include "config.h"

#include "app/base/weft-files.h"

#include <glib/gi18n.h>

#include "loading/weft-overwriting.h"
#include "loading/weft-registry.h"

typedef struct
{
  WeftSession *session;
  WeftTrace *trace;
  GFile *file;
  WeftWriteFunc write;
  gpointer data;
  GDestroyNotify free_data;
} Saving;

static void
on_response (GtkWidget *widget, int response, GtkNativeDialog *dialog)
{
  WeftFilesFunc func = g_object_get_data (G_OBJECT (dialog), "weft-func");
  g_autoptr (GListModel) chosen = gtk_file_chooser_get_files (GTK_FILE_CHOOSER (dialog));
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (chosen); i++)
    g_ptr_array_add (files, g_list_model_get_item (chosen, i));

  g_object_set_data (G_OBJECT (widget), "weft-dialog", NULL);
  if (response == GTK_RESPONSE_ACCEPT && files->len > 0)
    func (widget, files);
}

static void
destroy_dialog (gpointer dialog)
{
  gtk_native_dialog_destroy (dialog);
  g_object_unref (dialog);
}

/* The widget owns the dialog, so that one cannot outlive the other. */
static GtkFileChooser *
new_dialog (GtkWidget *widget, const char *title, GtkFileChooserAction action, WeftFilesFunc func)
{
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (
      title, GTK_WINDOW (gtk_widget_get_root (widget)), action,
      action == GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER ? _ ("_Select") : NULL, NULL);

  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  g_object_set_data (G_OBJECT (dialog), "weft-func", func);
  g_object_set_data_full (G_OBJECT (widget), "weft-dialog", dialog, destroy_dialog);
  g_signal_connect_swapped (dialog, "response", G_CALLBACK (on_response), widget);

  return GTK_FILE_CHOOSER (dialog);
}

static GtkFileFilter *
add_filter (GtkFileChooser *dialog, const char *name)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  gtk_file_chooser_add_filter (dialog, filter);

  return filter;
}

void
weft_choose_inputs (GtkWidget *widget, WeftFilesFunc func)
{
  GtkFileChooser *dialog =
      new_dialog (widget, _ ("Open a Trace"), GTK_FILE_CHOOSER_ACTION_OPEN, func);
  GtkFileFilter *known = add_filter (dialog, _ ("Traces, recordings and graphs"));

  for (const WeftLoader *const *loader = weft_registry_get_loaders (); *loader != NULL; loader++)
    for (const char *const *pattern = (*loader)->patterns; pattern != NULL && *pattern != NULL;
         pattern++)
      {
        g_autofree char *packed = g_strconcat (*pattern, ".*", NULL);

        gtk_file_filter_add_pattern (known, *pattern);
        gtk_file_filter_add_pattern (known, packed);
      }
  gtk_file_filter_add_pattern (add_filter (dialog, _ ("All files")), "*");

  gtk_file_chooser_set_select_multiple (dialog, TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

void
weft_choose_folder (GtkWidget *widget, const char *title, WeftFilesFunc func)
{
  gtk_native_dialog_show (
      GTK_NATIVE_DIALOG (new_dialog (widget, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, func)));
}

/**
 * weft_choose_output:
 * @trace: names the file
 * @extensions: (array zero-terminated=1): the first is proposed
 */
void
weft_choose_output (GtkWidget *widget,
                    const char *title,
                    WeftTrace *trace,
                    const char *const *extensions,
                    WeftFilesFunc func)
{
  GtkFileChooser *dialog = new_dialog (widget, title, GTK_FILE_CHOOSER_ACTION_SAVE, func);
  g_autofree char *kinds = g_strjoinv (", ", (char **) extensions);
  g_autofree char *name = g_strconcat (weft_trace_get_title (trace), ".", extensions[0], NULL);
  GtkFileFilter *filter = add_filter (dialog, kinds);

  for (; *extensions != NULL; extensions++)
    gtk_file_filter_add_suffix (filter, *extensions);

  gtk_file_chooser_set_current_name (dialog, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

static void
save_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Saving *saving = data;
  GError *error = NULL;

  if (weft_check_not_source (saving->file, saving->trace, &error)
      && weft_output_replace (saving->file, saving->write, saving->data, NULL, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

/**
 * weft_dup_saving_result:
 * @task: has saved @file, and returned a boolean
 *
 * Returns: (transfer full): what to tell the user
 */
char *
weft_dup_saving_result (GTask *task, GFile *file)
{
  g_autofree char *name = g_file_get_parse_name (file);
  g_autoptr (GError) error = NULL;

  return g_task_propagate_boolean (task, &error)
             ? g_strdup_printf (_ ("Saved %s"), name)
             : g_strdup_printf (_ ("Could not save %s: %s"), name, error->message);
}

static void
on_saved (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Saving *saving = data;
  g_autofree char *message = weft_dup_saving_result (G_TASK (result), saving->file);

  weft_session_tell (saving->session, message);
  saving->free_data (saving->data);
  g_object_unref (saving->file);
  g_object_unref (saving->trace);
  g_object_unref (saving->session);
  g_application_release (G_APPLICATION (source));
}

/**
 * weft_save_file:
 * @write: (scope notified): runs on a thread
 *
 * Replaces @file in the background, and tells the user how it went. The application waits for it.
 */
void
weft_save_file (WeftSession *session,
                GFile *file,
                WeftWriteFunc write,
                gpointer data,
                GDestroyNotify free_data)
{
  Saving *saving = g_new (Saving, 1);
  g_autoptr (GTask) task = g_task_new (g_application_get_default (), NULL, on_saved, saving);

  *saving = (Saving){ g_object_ref (session),
                      g_object_ref (weft_session_get_trace (session)),
                      g_object_ref (file),
                      write,
                      data,
                      free_data };
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, saving, NULL);
  g_task_run_in_thread (task, save_in_thread);
}
