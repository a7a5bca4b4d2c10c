#include "config.h"

#include "app/statistics/weft-source-window.h"

#include <glib/gi18n.h>

#include "app/tables/weft-table-widget.h"
#include "app/weft-files.h"
#include "app/weft-job.h"
#include "statistics/weft-source-lines.h"
#include "util/weft-format.h"

#define FOLDER_KEY "weft-source-folder"

struct _WeftSourceWindow
{
  AdwWindow parent_instance;

  GtkStack *pages;
  WeftTableWidget *lines;
  AdwStatusPage *missing;

  WeftSession *session;
  WeftName name;
  WeftJobSlot reading;
};

typedef struct
{
  WeftTrace *trace;
  WeftStringId file;
  char *folder;
  WeftTable *lines;
  GError *error;
} Reading;

G_DEFINE_FINAL_TYPE (WeftSourceWindow, weft_source_window, ADW_TYPE_WINDOW)

static void
run_reading (gpointer data, GCancellable *cancellable)
{
  Reading *reading = data;
  g_autofree char *text = weft_read_source_file (
      weft_trace_get_string (reading->trace, reading->file), reading->folder, &reading->error);

  if (text != NULL)
    reading->lines = weft_source_lines_to_table (reading->trace, reading->file, text);
}

/* A list can only scroll to a row once it has been laid out. */
static gboolean
show_line (GtkWidget *lines, GdkFrameClock *clock, gpointer data)
{
  const WeftSourceWindow *self = data;

  if (gtk_widget_get_height (lines) == 0)
    return G_SOURCE_CONTINUE;

  weft_table_widget_show_row (self->lines, self->name.source_line - 1);

  return G_SOURCE_REMOVE;
}

static void
finish_reading (gpointer owner, gpointer data)
{
  WeftSourceWindow *self = owner;
  const Reading *reading = data;

  if (reading->lines != NULL)
    {
      weft_table_widget_set_table (self->lines, reading->lines);
      gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->lines));
      gtk_widget_add_tick_callback (GTK_WIDGET (self->lines), show_line, self, NULL);
    }
  else
    {
      g_autofree char *printable = weft_format_printable (reading->error->message);
      g_autofree char *markup = g_markup_escape_text (printable, -1);

      adw_status_page_set_description (self->missing, markup);
      gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->missing));
    }
}

static void
free_reading (gpointer data)
{
  g_autofree Reading *reading = data;

  g_object_unref (reading->trace);
  g_free (reading->folder);
  g_clear_object (&reading->lines);
  g_clear_error (&reading->error);
}

static void
start_reading (WeftSourceWindow *self)
{
  static const WeftJobType type = { run_reading, finish_reading, free_reading };
  Reading reading = {
    .trace = g_object_ref (weft_session_get_trace (self->session)),
    .file = self->name.source_file,
    .folder = g_strdup (g_object_get_data (G_OBJECT (self->session), FOLDER_KEY)),
  };

  weft_job_slot_start (&self->reading, &type, self, g_memdup2 (&reading, sizeof reading));
}

void
weft_source_window_set_folder (WeftSourceWindow *self, GFile *folder)
{
  g_object_set_data_full (G_OBJECT (self->session), FOLDER_KEY, g_file_get_path (folder), g_free);
  start_reading (self);
}

static void
on_folder_chosen (GtkWidget *self, GPtrArray *files)
{
  weft_source_window_set_folder (WEFT_SOURCE_WINDOW (self), files->pdata[0]);
}

static void
choose_folder (GtkWidget *self)
{
  weft_choose_folder (self, _ ("Choose the Source Folder"), on_folder_chosen);
}

static void
weft_source_window_dispose (GObject *object)
{
  weft_job_slot_clear (&WEFT_SOURCE_WINDOW (object)->reading);
  g_clear_object (&WEFT_SOURCE_WINDOW (object)->session);

  G_OBJECT_CLASS (weft_source_window_parent_class)->dispose (object);
}

static void
weft_source_window_class_init (WeftSourceWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_source_window_dispose;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  g_type_ensure (WEFT_TYPE_TABLE_WIDGET);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               WEFT_RESOURCES "weft-source-window.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftSourceWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, WeftSourceWindow, lines);
  gtk_widget_class_bind_template_child (widget_class, WeftSourceWindow, missing);
  gtk_widget_class_bind_template_callback (widget_class, choose_folder);
}

static void
weft_source_window_init (WeftSourceWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
weft_source_window_present (GtkWidget *parent, WeftSession *session, WeftNameId name)
{
  WeftTrace *trace = weft_session_get_trace (session);
  WeftSourceWindow *self =
      g_object_new (WEFT_TYPE_SOURCE_WINDOW, "transient-for", gtk_widget_get_root (parent), NULL);
  g_autofree char *title = NULL;

  self->session = g_object_ref (session);
  self->name = *weft_catalog_get_name (weft_trace_get_catalog (trace), name);
  title = weft_format_printable (weft_trace_get_string (trace, self->name.source_file));
  gtk_window_set_title (GTK_WINDOW (self), title);
  weft_table_widget_set_session (self->lines, session);
  start_reading (self);
  gtk_window_present (GTK_WINDOW (self));
}
