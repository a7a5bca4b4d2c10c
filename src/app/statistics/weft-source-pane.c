#include "config.h"

#include "app/statistics/weft-source-pane.h"

#include <glib/gi18n.h>

#include "app/base/weft-files.h"
#include "app/base/weft-job.h"
#include "app/tables/weft-table-widget.h"
#include "model/weft-navigate.h"
#include "statistics/weft-source-lines.h"
#include "util/weft-format.h"

struct _WeftSourcePane
{
  AdwBin parent_instance;

  GtkLabel *title;
  GtkStack *pages;
  WeftTableWidget *lines;
  GtkLabel *fault;

  WeftSession *session;
  WeftName name;
  char *folder;
  gboolean has_ticked;
  WeftJobSlot reading;
};

typedef struct
{
  WeftTrace *trace;
  WeftName name;
  gboolean is_asked_for;
  char *folder;
  WeftTable *lines;
  GError *error;
} Reading;

G_DEFINE_FINAL_TYPE (WeftSourcePane, weft_source_pane, ADW_TYPE_BIN)

static void
run_reading (gpointer data, GCancellable *cancellable)
{
  Reading *reading = data;
  g_autofree char *text =
      weft_read_source_file (weft_trace_get_string (reading->trace, reading->name.source_file),
                             reading->folder, &reading->error);

  if (text != NULL)
    reading->lines = weft_source_lines_to_table (reading->trace, reading->name.source_file, text);
}

/* A list can only scroll to a row once it has been laid out, which follows the first tick. */
static gboolean
scroll_to_line (GtkWidget *lines, GdkFrameClock *clock, gpointer data)
{
  WeftSourcePane *self = data;

  if (!self->has_ticked || gtk_widget_get_height (lines) == 0)
    {
      self->has_ticked = TRUE;
      return G_SOURCE_CONTINUE;
    }

  weft_table_widget_centre_row (self->lines, self->name.source_line - 1);

  return G_SOURCE_REMOVE;
}

static void
show_place (WeftSourcePane *self, const WeftName *name)
{
  g_autofree char *title = weft_format_printable (
      weft_trace_get_string (weft_session_get_trace (self->session), name->source_file));

  self->name = *name;
  self->has_ticked = FALSE;
  gtk_label_set_text (self->title, title);
  if (weft_table_widget_get_table (self->lines) != NULL)
    gtk_widget_add_tick_callback (GTK_WIDGET (self->lines), scroll_to_line, self, NULL);
}

/* A file that is missing takes the place of the last only if the user asked for it. */
static void
finish_reading (gpointer owner, gpointer data)
{
  WeftSourcePane *self = owner;
  const Reading *reading = data;

  if (reading->lines == NULL && !reading->is_asked_for)
    return;

  if (reading->lines == NULL)
    {
      g_autofree char *printable = weft_format_printable (reading->error->message);

      gtk_label_set_text (self->fault, printable);
    }
  weft_table_widget_set_table (self->lines, reading->lines);
  gtk_stack_set_visible_child_name (self->pages, reading->lines != NULL ? "lines" : "missing");
  show_place (self, &reading->name);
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
start_reading (WeftSourcePane *self, const WeftName *name, gboolean is_asked_for)
{
  static const WeftJobType type = { run_reading, finish_reading, free_reading };
  Reading reading = {
    .trace = g_object_ref (weft_session_get_trace (self->session)),
    .name = *name,
    .is_asked_for = is_asked_for,
    .folder = g_strdup (self->folder),
  };

  weft_job_slot_start (&self->reading, &type, self, g_memdup2 (&reading, sizeof reading));
}

void
weft_source_pane_set_folder (WeftSourcePane *self, GFile *folder)
{
  g_free (self->folder);
  self->folder = g_file_get_path (folder);
  start_reading (self, &self->name, TRUE);
}

static void
on_folder_chosen (GtkWidget *self, GPtrArray *files)
{
  weft_source_pane_set_folder (WEFT_SOURCE_PANE (self), files->pdata[0]);
}

static void
choose_folder (GtkWidget *self)
{
  weft_choose_folder (self, _ ("Choose the Source Folder"), on_folder_chosen);
}

static const WeftName *
get_name (WeftSourcePane *self, WeftNameId id)
{
  return weft_catalog_get_name (weft_trace_get_catalog (weft_session_get_trace (self->session)),
                                id);
}

static void
follow_selection (WeftSourcePane *self)
{
  const WeftName *name =
      get_name (self, weft_trace_get_name (weft_session_get_trace (self->session),
                                           weft_session_get_selection (self->session)));

  /* With the focus, it was a line of the pane that was chosen. */
  if (name->source_file == 0 || !gtk_widget_get_mapped (GTK_WIDGET (self))
      || (gtk_widget_get_state_flags (GTK_WIDGET (self)) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0)
    return;

  weft_job_slot_cancel (&self->reading);
  if (name->source_file == self->name.source_file)
    show_place (self, name);
  else
    start_reading (self, name, FALSE);
}

static void
weft_source_pane_dispose (GObject *object)
{
  WeftSourcePane *self = WEFT_SOURCE_PANE (object);

  weft_job_slot_clear (&self->reading);
  g_clear_object (&self->session);
  g_clear_pointer (&self->folder, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_SOURCE_PANE);

  G_OBJECT_CLASS (weft_source_pane_parent_class)->dispose (object);
}

static void
weft_source_pane_class_init (WeftSourcePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_source_pane_dispose;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "source.close", NULL);

  g_type_ensure (WEFT_TYPE_TABLE_WIDGET);
  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-source-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftSourcePane, pages);
  gtk_widget_class_bind_template_child (widget_class, WeftSourcePane, lines);
  gtk_widget_class_bind_template_child (widget_class, WeftSourcePane, fault);
  gtk_widget_class_bind_template_child (widget_class, WeftSourcePane, title);
  gtk_widget_class_bind_template_callback (widget_class, choose_folder);
}

static void
weft_source_pane_init (WeftSourcePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/**
 * weft_source_pane_new:
 *
 * Returns: (transfer floating)
 */
WeftSourcePane *
weft_source_pane_new (WeftSession *session)
{
  WeftSourcePane *self = g_object_new (WEFT_TYPE_SOURCE_PANE, NULL);

  self->session = g_object_ref (session);
  weft_table_widget_set_session (self->lines, session);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (follow_selection), self,
                           G_CONNECT_SWAPPED);

  return self;
}

void
weft_source_pane_show (WeftSourcePane *self, WeftNameId name)
{
  start_reading (self, get_name (self, name), TRUE);
}
