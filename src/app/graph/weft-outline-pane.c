#include "config.h"

#include "app/graph/weft-outline-pane.h"

#include <glib/gi18n.h>

#include "app/base/weft-job.h"
#include "app/views/weft-line-list.h"
#include "app/views/weft-view.h"
#include "graph/weft-graph-outline.h"
#include "paint/graph/weft-graph-colours.h"
#include "util/weft-format.h"

/* Phases are compared only once their rows have been asked for, in jobs of limited length. */
#define MOST_WAITING 256
#define JOB_TIME (100 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  gboolean is_known;
  guint32 counts[WEFT_N_CHANGES];
} Tally;

struct _WeftOutlinePane
{
  AdwBin parent_instance;

  GtkEditable *entry;
  WeftLineList *list;

  WeftGraphBrowser *browser;
  GHashTable *open_groups;
  GArray *rows;
  WeftGraphId current;
  gboolean skips_unchanged;

  GHashTable *tallies; /* by graph */
  GQueue waiting;
  guint idle;
  WeftJobSlot job;
};

typedef struct
{
  WeftGraphSet *set;
  WeftGraphId graphs[MOST_WAITING];
  Tally tallies[MOST_WAITING];
  guint count;
} Job;

G_DEFINE_FINAL_TYPE (WeftOutlinePane, weft_outline_pane, ADW_TYPE_BIN)

static void start_tallying (gpointer data);

static void
run_job (gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  gint64 deadline = g_get_monotonic_time () + JOB_TIME;

  for (guint i = 0; i < job->count && (i == 0 || g_get_monotonic_time () < deadline); i++)
    {
      const WeftGraph *graph = weft_graph_set_get_graph (job->set, job->graphs[i]);
      g_autoptr (WeftGraphDiff) diff = weft_graph_diff_new (
          job->set, weft_graph_set_get_graph (job->set, graph->previous), job->set, graph);

      job->tallies[i].is_known = TRUE;
      memcpy (job->tallies[i].counts, diff->nodes.counts, sizeof diff->nodes.counts);
    }
}

static void
finish_job (gpointer owner, gpointer data)
{
  WeftOutlinePane *self = owner;
  const Job *job = data;

  /* Those that the job did not get to are asked for again, if they are still in sight. */
  for (guint i = 0; i < job->count; i++)
    if (job->tallies[i].is_known)
      g_hash_table_insert (self->tallies, GUINT_TO_POINTER (job->graphs[i]),
                           g_memdup2 (&job->tallies[i], sizeof (Tally)));
    else
      g_hash_table_remove (self->tallies, GUINT_TO_POINTER (job->graphs[i]));

  weft_line_list_refresh (self->list);
  start_tallying (self);
}

static void
free_job (gpointer data)
{
  weft_graph_set_unref (((Job *) data)->set);
  g_free (data);
}

static void
start_tallying (gpointer data)
{
  WeftOutlinePane *self = data;
  static const WeftJobType type = { run_job, finish_job, free_job };
  Job *job;

  g_clear_handle_id (&self->idle, g_source_remove);
  if (weft_job_slot_is_busy (&self->job) || self->waiting.length == 0)
    return;

  job = g_new0 (Job, 1);
  job->set = weft_graph_set_ref (weft_graph_browser_get_set (self->browser));
  while (self->waiting.length > 0)
    job->graphs[job->count++] = GPOINTER_TO_UINT (g_queue_pop_head (&self->waiting));

  weft_job_slot_start (&self->job, &type, self, job);
}

static char *
dup_changes (WeftOutlinePane *self, WeftGraphId graph)
{
  const WeftPalette *palette =
      weft_palette_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
  const Tally *tally = g_hash_table_lookup (self->tallies, GUINT_TO_POINTER (graph));
  GString *markup = g_string_new (NULL);

  if (tally == NULL)
    {
      g_hash_table_insert (self->tallies, GUINT_TO_POINTER (graph), g_new0 (Tally, 1));
      g_queue_push_tail (&self->waiting, GUINT_TO_POINTER (graph));
      if (self->waiting.length > MOST_WAITING)
        g_hash_table_remove (self->tallies, g_queue_pop_head (&self->waiting));
      if (self->idle == 0)
        self->idle = g_idle_add_once (start_tallying, self);
    }

  for (WeftChange change = WEFT_CHANGE_ADDED; tally != NULL && change < WEFT_N_CHANGES; change++)
    if (tally->counts[change] > 0)
      g_string_append_printf (markup, " <span color='#%06x'>%s%u%s</span>",
                              weft_graph_get_change_ink (palette, change) & 0xffffff,
                              weft_graph_get_change_sign (change),
                              tally->counts[change] < 1000 ? tally->counts[change]
                                                           : (tally->counts[change] + 500) / 1000,
                              tally->counts[change] < 1000 ? "" : "k");

  return g_string_free (markup, FALSE);
}

static const WeftOutlineRow *
get_row (WeftOutlinePane *self, guint index)
{
  return &g_array_index (self->rows, WeftOutlineRow, index);
}

/* A sentence or a qualified name ends with what sets it apart, and a single word starts so. In
 * "Before phase a.b.Inlining", the first and the last word both do. */
static PangoEllipsizeMode
shorten (char **name)
{
  static GRegex *wordy;
  g_autofree char *whole = *name;
  g_autoptr (GMatchInfo) match = NULL;

  if (wordy == NULL)
    wordy = g_regex_new ("^(\\w+) (?:sub)?phase (?:[\\w.]+\\.)?(.+)", G_REGEX_RAW, 0, NULL);

  if (g_regex_match (wordy, whole, 0, &match))
    {
      *name = g_match_info_expand_references (match, "\\1 \\2", NULL);
      return PANGO_ELLIPSIZE_END;
    }

  *name = g_steal_pointer (&whole);

  return strpbrk (*name, " .") != NULL ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_END;
}

static void
fill_line (gpointer owner, guint index, WeftListLine *line)
{
  WeftOutlinePane *self = owner;
  WeftGraphSet *set = weft_graph_browser_get_set (self->browser);
  const WeftOutlineRow *row = get_row (self, index);
  const WeftGraph *graph;

  line->depth = row->depth;
  if (row->ref.kind == WEFT_REF_GRAPH_GROUP)
    {
      line->text = weft_graph_set_dup_label (set, row->ref);
      line->icon = row->is_open ? "pan-down-symbolic" : "pan-end-symbolic";
      line->is_heading = TRUE;
      return;
    }

  graph = weft_graph_set_get_graph (set, row->ref.owner);
  line->text = weft_graph_set_dup_short_name (set, graph);
  line->cut = shorten (&line->text);
  line->note = weft_format_count (graph->n_nodes);
  line->is_dim = weft_graph_set_is_unchanged (set, graph->id);
  if (graph->previous != WEFT_NONE && !line->is_dim)
    line->changes = dup_changes (self, graph->id);
}

static gboolean
is_same_row (const GArray *a, guint i, const GArray *b, guint k)
{
  return weft_ref_equal (g_array_index (a, WeftOutlineRow, i).ref,
                         g_array_index (b, WeftOutlineRow, k).ref);
}

/* Only what differs is replaced, so that the list keeps its place while a file loads. */
static void
list_rows (WeftOutlinePane *self)
{
  WeftOutlineChoices choices = { self->open_groups, gtk_editable_get_text (self->entry),
                                 self->skips_unchanged, self->current };
  g_autoptr (GArray) before = self->rows;
  GArray *rows = self->rows =
      weft_graph_outline_list (weft_graph_browser_get_set (self->browser), &choices);
  guint common = MIN (before->len, rows->len), head = 0, tail = 0;

  while (head < common && is_same_row (before, head, rows, head))
    head++;
  while (head + tail < common
         && is_same_row (before, before->len - 1 - tail, rows, rows->len - 1 - tail))
    tail++;

  weft_line_list_splice (self->list, head, before->len - head - tail, rows->len - head - tail);
}

static void
point_at (WeftOutlinePane *self, WeftRef ref, WeftGraphGroupId group)
{
  WeftGraphSet *set = weft_graph_browser_get_set (self->browser);
  gboolean has_changed = self->skips_unchanged;
  guint index = 0;

  for (; group != WEFT_NONE; group = weft_graph_set_get_group (set, group)->parent)
    has_changed |= g_hash_table_add (self->open_groups, GUINT_TO_POINTER (group));
  if (has_changed)
    list_rows (self);

  while (index < self->rows->len && !weft_ref_equal (get_row (self, index)->ref, ref))
    index++;
  weft_line_list_select (self->list, index < self->rows->len ? index : GTK_INVALID_LIST_POSITION,
                         TRUE);
}

static void
on_request_changed (WeftOutlinePane *self)
{
  const WeftGraph *graph = weft_graph_browser_get_graph (self->browser);
  gboolean skips_unchanged;

  g_object_get (self->browser, "skips-unchanged", &skips_unchanged, NULL);
  if (skips_unchanged == self->skips_unchanged && graph->id == self->current)
    return;

  self->current = graph->id;
  if (skips_unchanged != self->skips_unchanged)
    {
      self->skips_unchanged = skips_unchanged;
      list_rows (self);
    }
  point_at (self, weft_ref_for_graph (graph->id), graph->group);
}

static void
on_reveal (WeftOutlinePane *self, WeftSession *session)
{
  WeftRef ref = weft_session_get_selection (session);

  if (ref.kind == WEFT_REF_GRAPH_GROUP)
    point_at (self, ref, ref.index);
}

static void
on_chosen (WeftOutlinePane *self, guint index)
{
  WeftSession *session = weft_graph_browser_get_session (self->browser);
  WeftRef ref = get_row (self, index)->ref;

  (ref.kind == WEFT_REF_GRAPH ? weft_session_reveal : weft_session_select) (session, ref);
}

static void
on_activated (WeftOutlinePane *self, guint index)
{
  WeftRef ref = get_row (self, index)->ref;

  on_chosen (self, index);
  if (ref.kind == WEFT_REF_GRAPH)
    {
      gtk_widget_grab_focus (gtk_widget_get_ancestor (GTK_WIDGET (self), WEFT_TYPE_VIEW));
      return;
    }

  if (!g_hash_table_remove (self->open_groups, GUINT_TO_POINTER (ref.index)))
    g_hash_table_add (self->open_groups, GUINT_TO_POINTER (ref.index));
  list_rows (self);
}

static void
weft_outline_pane_dispose (GObject *object)
{
  WeftOutlinePane *self = WEFT_OUTLINE_PANE (object);

  g_clear_handle_id (&self->idle, g_source_remove);
  weft_job_slot_clear (&self->job);
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_OUTLINE_PANE);
  g_clear_object (&self->browser);
  g_clear_pointer (&self->open_groups, g_hash_table_unref);
  g_clear_pointer (&self->tallies, g_hash_table_unref);
  g_clear_pointer (&self->rows, g_array_unref);
  g_queue_clear (&self->waiting);

  G_OBJECT_CLASS (weft_outline_pane_parent_class)->dispose (object);
}

static void
weft_outline_pane_class_init (WeftOutlinePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_outline_pane_dispose;

  g_type_ensure (WEFT_TYPE_LINE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-outline-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftOutlinePane, entry);
  gtk_widget_class_bind_template_child (widget_class, WeftOutlinePane, list);
  gtk_widget_class_bind_template_callback (widget_class, list_rows);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
weft_outline_pane_init (WeftOutlinePane *self)
{
  self->open_groups = g_hash_table_new (NULL, NULL);
  self->tallies = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->rows = g_array_new (FALSE, FALSE, sizeof (WeftOutlineRow));
  self->current = WEFT_NONE;

  gtk_widget_init_template (GTK_WIDGET (self));
  weft_line_list_set_source (self->list, fill_line, self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (weft_line_list_refresh), self->list, G_CONNECT_SWAPPED);
}

/* Once. */
void
weft_outline_pane_set_browser (WeftOutlinePane *self, WeftGraphBrowser *browser)
{
  WeftSession *session = weft_graph_browser_get_session (browser);

  self->browser = g_object_ref (browser);
  g_signal_connect_object (browser, "request-changed", G_CALLBACK (on_request_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "trace-changed", G_CALLBACK (list_rows), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "reveal", G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED);
  list_rows (self);
  on_request_changed (self);
  on_reveal (self, session);
}
