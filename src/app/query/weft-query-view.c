#include "config.h"

#include "app/query/weft-query-view.h"

#include <glib/gi18n.h>

#include "app/base/weft-job.h"
#include "app/base/weft-settings.h"
#include "app/query/weft-query-editor.h"
#include "app/query/weft-query-history.h"
#include "app/query/weft-query-job.h"
#include "app/tables/weft-table-widget.h"
#include "app/views/weft-menu.h"
#include "util/weft-format.h"

/* How long the visible range has to rest before the query follows it. */
#define RANGE_PAUSE_MS 120
#define MOST_MENU_CHARACTERS 70

/* The positions in the list of sources. */
enum
{
  SOURCE_RECORDS,
  SOURCE_EVENTS,
};

struct _WeftQueryView
{
  WeftView parent_instance;

  GtkStack *buttons;
  GMenu *examples_menu;
  GMenu *history_menu;
  GtkDropDown *sources;
  GtkToggleButton *range_button;
  GtkLabel *status;
  WeftQueryEditor *editor;
  GtkLabel *message;
  WeftTableWidget *table;

  WeftJobSlot survey;
  WeftJobSlot answer;
  char *shown;   /* the text of the last query that was started */
  char *offered; /* the text that the view itself put into the editor */
  gboolean is_stale;
  guint pause;
};

G_DEFINE_FINAL_TYPE (WeftQueryView, weft_query_view, WEFT_TYPE_VIEW)

gboolean
weft_trace_can_be_queried (WeftTrace *trace)
{
  return weft_trace_get_n_lanes (trace) > 0 || weft_trace_get_origin (trace) != NULL
         || weft_trace_has_graphs (trace);
}

static WeftTrace *
get_trace (WeftQueryView *self)
{
  return weft_session_get_trace (weft_view_get_session (WEFT_VIEW (self)));
}

static gboolean
reads_records (WeftQueryView *self)
{
  return weft_trace_get_origin (get_trace (self)) != NULL
         && gtk_drop_down_get_selected (self->sources) == SOURCE_RECORDS;
}

static gboolean
follows_range (WeftQueryView *self)
{
  return gtk_toggle_button_get_active (self->range_button) && !reads_records (self);
}

/* @text may be %NULL. */
static void
show_message (WeftQueryView *self, const char *text, const char *style)
{
  g_autofree char *printable = weft_format_printable (text != NULL ? text : "");

  gtk_label_set_label (self->message, printable);
  gtk_widget_set_css_classes (GTK_WIDGET (self->message),
                              (const char *[]){ "banner", style, NULL });
  gtk_widget_set_visible (GTK_WIDGET (self->message), text != NULL);
}

static void
set_busy (WeftQueryView *self, gboolean is_busy, const char *status)
{
  gtk_stack_set_visible_child_name (self->buttons, is_busy ? "cancel" : "run");
  gtk_label_set_label (self->status, status);
}

static void
finish_answer (gpointer owner, gpointer data)
{
  WeftQueryView *self = owner;
  const WeftQueryJob *job = data;
  guint32 n_rows = job->table != NULL ? weft_table_get_n_rows (job->table) : 0;
  g_autofree char *count = weft_format_count (n_rows);
  g_autofree char *time = weft_format_duration_to (MAX (1e3 * job->elapsed, 1e6), 1e6, 1e6);
  g_autofree char *status =
      g_strdup_printf (ngettext ("%s row in %s", "%s rows in %s", n_rows), count, time);

  weft_table_widget_set_table (self->table, job->table);
  set_busy (self, FALSE, job->error != NULL ? "" : status);

  if (job->error != NULL)
    show_message (self, job->error->message, "fault");
  else if (job->is_cut_short)
    show_message (self,
                  _ ("These are only the first rows. Narrow the query, or run it with weft-cli to "
                     "get them all"),
                  "loss");
  else
    show_message (self, job->warning, "loss");
}

static gboolean
start_answer (WeftQueryView *self, const char *text)
{
  static const WeftJobType type = { weft_query_job_run, finish_answer, weft_query_job_free };
  g_autoptr (GError) error = NULL;
  g_autofree char *before = NULL;
  WeftQueryPlace fault;
  WeftQuery *query = weft_query_parse (text, &fault, &error);
  WeftQueryJob *job;

  if (query == NULL)
    {
      show_message (self, error->message, "fault");
      weft_query_editor_mark_fault (self->editor, fault);
      return FALSE;
    }

  job = weft_query_job_new (get_trace (self), reads_records (self));
  job->query = query;
  job->has_range = follows_range (self);
  job->range = weft_session_get_visible_range (weft_view_get_session (WEFT_VIEW (self)));
  weft_job_slot_start (&self->answer, &type, self, job);

  before = g_steal_pointer (&self->shown);
  self->shown = g_strdup (text);
  self->is_stale = FALSE;
  set_busy (self, TRUE, _ ("Running…"));

  return TRUE;
}

static void
run (WeftQueryView *self)
{
  g_autofree char *text = weft_query_editor_dup_text (self->editor);

  if (start_answer (self, text) && *g_strstrip (text) != '\0')
    weft_query_history_add (text);
}

static void
cancel (WeftQueryView *self)
{
  weft_job_slot_cancel (&self->answer);
  weft_table_widget_set_table (self->table, NULL);
  show_message (self, NULL, NULL);
  set_busy (self, FALSE, _ ("Cancelled"));
}

static void
refresh_if_stale (gpointer data)
{
  WeftQueryView *self = data;

  g_clear_handle_id (&self->pause, g_source_remove);
  if (self->is_stale && self->shown != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    start_answer (self, self->shown);
}

static gboolean
on_pause_over (gpointer self)
{
  WEFT_QUERY_VIEW (self)->pause = 0;
  refresh_if_stale (self);

  return G_SOURCE_REMOVE;
}

/* Runs the last query again in a moment, or when the view is next shown. */
static void
mark_stale (WeftQueryView *self)
{
  self->is_stale = TRUE;
  g_clear_handle_id (&self->pause, g_source_remove);
  self->pause = g_timeout_add (RANGE_PAUSE_MS, on_pause_over, self);
}

static void
on_range_changed (WeftQueryView *self)
{
  if (follows_range (self))
    mark_stale (self);
}

static void
use_query (GtkWidget *widget, const char *action, GVariant *parameter)
{
  WeftQueryView *self = WEFT_QUERY_VIEW (widget);

  weft_query_editor_set_text (self->editor, g_variant_get_string (parameter, NULL));
  run (self);
  gtk_widget_grab_focus (widget);
}

static void
fill_history_menu (WeftQueryView *self)
{
  g_auto (GStrv) queries = weft_query_history_list ();

  g_menu_remove_all (self->history_menu);
  if (queries[0] == NULL)
    g_menu_append (self->history_menu, _ ("No Queries Yet"), "query.none");

  for (guint i = 0; queries[i] != NULL; i++)
    {
      g_autoptr (GString) label = g_string_new (queries[i]);

      g_strdelimit (label->str, "\n\t", ' ');
      if (g_utf8_strlen (label->str, -1) > MOST_MENU_CHARACTERS)
        g_string_append (
            g_string_truncate (label, g_utf8_offset_to_pointer (label->str, MOST_MENU_CHARACTERS)
                                          - label->str),
            "…");
      weft_menu_append_text (self->history_menu, label->str, "query.use",
                             g_variant_new_string (queries[i]));
    }
}

/* Until the user writes something, the editor holds the first example, and shows its result. */
static void
finish_survey (gpointer owner, gpointer data)
{
  WeftQueryView *self = owner;
  WeftQueryJob *job = data;
  const GArray *list = job->hints->examples;
  const WeftQueryExample *examples = (WeftQueryExample *) list->data;
  g_autofree char *text = weft_query_editor_dup_text (self->editor);

  g_menu_remove_all (self->examples_menu);
  for (guint i = 0; i < list->len; i++)
    weft_menu_append_text (self->examples_menu, examples[i].title, "query.use",
                           g_variant_new_string (examples[i].text));

  if (g_str_equal (text, self->offered) && !g_str_equal (text, examples->text))
    {
      g_free (self->offered);
      self->offered = g_strdup (examples->text);
      weft_query_editor_set_text (self->editor, self->offered);
      start_answer (self, self->offered);
    }
  else
    mark_stale (self);

  weft_query_editor_take_hints (self->editor, g_steal_pointer (&job->hints));
}

static void
on_source_changed (WeftQueryView *self)
{
  static const WeftJobType type = { weft_query_job_run, finish_survey, weft_query_job_free };
  WeftTrace *trace = get_trace (self);
  gboolean has_lanes = weft_trace_get_n_lanes (trace) > 0;

  gtk_widget_set_visible (GTK_WIDGET (self->sources),
                          has_lanes && weft_trace_get_origin (trace) != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->range_button), has_lanes);
  gtk_widget_set_sensitive (GTK_WIDGET (self->range_button), !reads_records (self));
  weft_job_slot_start (&self->survey, &type, self,
                       weft_query_job_new (trace, reads_records (self)));
}

static void
weft_query_view_export (WeftView *view)
{
  weft_table_widget_export (WEFT_QUERY_VIEW (view)->table);
}

static void
weft_query_view_save_state (WeftView *view, GVariantDict *state)
{
  WeftQueryView *self = WEFT_QUERY_VIEW (view);
  g_autofree char *text = weft_query_editor_dup_text (self->editor);

  g_variant_dict_insert (state, "source", "(bb)",
                         gtk_drop_down_get_selected (self->sources) == SOURCE_EVENTS,
                         gtk_toggle_button_get_active (self->range_button));
  if (*text != '\0' && !g_str_equal (text, self->offered))
    g_variant_dict_insert (state, "text", "s", text);
}

/* The query runs when the survey of the trace is done. */
static void
weft_query_view_restore_state (WeftView *view, GVariant *state)
{
  WeftQueryView *self = WEFT_QUERY_VIEW (view);
  gboolean reads_events, has_range;
  const char *text;

  if (g_variant_lookup (state, "source", "(bb)", &reads_events, &has_range))
    {
      gtk_drop_down_set_selected (self->sources, reads_events ? SOURCE_EVENTS : SOURCE_RECORDS);
      gtk_toggle_button_set_active (self->range_button, has_range);
    }
  if (g_variant_lookup (state, "text", "&s", &text))
    {
      weft_query_editor_set_text (self->editor, text);
      g_free (self->shown);
      self->shown = g_strdup (text);
    }
}

static gboolean
weft_query_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (WEFT_QUERY_VIEW (widget)->editor));
}

static void
weft_query_view_constructed (GObject *object)
{
  WeftQueryView *self = WEFT_QUERY_VIEW (object);
  WeftSession *session = weft_view_get_session (WEFT_VIEW (self));

  G_OBJECT_CLASS (weft_query_view_parent_class)->constructed (object);

  weft_table_widget_set_session (self->table, session);
  g_signal_connect_object (session, "trace-changed", G_CALLBACK (on_source_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "range-changed", G_CALLBACK (on_range_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (refresh_if_stale), NULL);
  on_source_changed (self);
}

static void
weft_query_view_dispose (GObject *object)
{
  WeftQueryView *self = WEFT_QUERY_VIEW (object);

  weft_job_slot_clear (&self->survey);
  weft_job_slot_clear (&self->answer);
  g_clear_handle_id (&self->pause, g_source_remove);
  g_clear_pointer (&self->shown, g_free);
  g_clear_pointer (&self->offered, g_free);
  if (self->sources != NULL)
    g_signal_handlers_disconnect_by_data (self->sources, self);
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_QUERY_VIEW);

  G_OBJECT_CLASS (weft_query_view_parent_class)->dispose (object);
}

static void
weft_query_view_class_init (WeftQueryViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = weft_query_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = weft_query_view_dispose;
  widget_class->grab_focus = weft_query_view_grab_focus;
  WEFT_VIEW_CLASS (klass)->export = weft_query_view_export;
  WEFT_VIEW_CLASS (klass)->save_state = weft_query_view_save_state;
  WEFT_VIEW_CLASS (klass)->restore_state = weft_query_view_restore_state;

  gtk_widget_class_install_action (widget_class, "query.use", "s", use_query);

  g_type_ensure (WEFT_TYPE_QUERY_EDITOR);
  g_type_ensure (WEFT_TYPE_TABLE_WIDGET);
  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-query-view.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftQueryView, buttons);
  gtk_widget_class_bind_template_child (widget_class, WeftQueryView, examples_menu);
  gtk_widget_class_bind_template_child (widget_class, WeftQueryView, history_menu);
  gtk_widget_class_bind_template_child (widget_class, WeftQueryView, sources);
  gtk_widget_class_bind_template_child (widget_class, WeftQueryView, range_button);
  gtk_widget_class_bind_template_child (widget_class, WeftQueryView, status);
  gtk_widget_class_bind_template_child (widget_class, WeftQueryView, editor);
  gtk_widget_class_bind_template_child (widget_class, WeftQueryView, message);
  gtk_widget_class_bind_template_child (widget_class, WeftQueryView, table);
  gtk_widget_class_bind_template_callback (widget_class, cancel);
  gtk_widget_class_bind_template_callback (widget_class, fill_history_menu);
  gtk_widget_class_bind_template_callback (widget_class, mark_stale);
  gtk_widget_class_bind_template_callback (widget_class, on_source_changed);
  gtk_widget_class_bind_template_callback (widget_class, run);
  gtk_widget_class_bind_template_callback (widget_class, weft_view_export);
}

static void
weft_query_view_init (WeftQueryView *self)
{
  self->offered = g_strdup ("");
  gtk_widget_init_template (GTK_WIDGET (self));
  weft_settings_keep_pane (GTK_PANED (gtk_widget_get_parent (GTK_WIDGET (self->editor))), "query");
}
