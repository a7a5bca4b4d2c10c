#include "config.h"

#include "app/findings/weft-finding-list.h"

#include <glib/gi18n.h>

#include "app/findings/weft-diagnostician.h"
#include "util/weft-format.h"

/* Around a finding's range, as a share of that range, and for a moment, of the whole run. */
#define MARGIN 0.1
#define LEAST_MARGIN 0.02

struct _WeftFindingList
{
  AdwBin parent_instance;

  GtkExpander *expander;
  GtkStringList *summaries;

  WeftSession *session;
  GTree *sources;   /* from a name to an array of findings */
  GArray *findings; /* of all sources, in step with @summaries */
};

G_DEFINE_FINAL_TYPE (WeftFindingList, weft_finding_list, ADW_TYPE_BIN)

static gboolean
collect (gpointer source, gpointer value, gpointer all)
{
  const GArray *findings = value;

  g_array_append_vals (all, findings->data, findings->len);

  return FALSE;
}

/**
 * weft_finding_list_set_source:
 * @source: a static name, such as that of an analysis
 * @findings: (element-type WeftFinding) (transfer none): in drawn time. They replace what @source
 *   found before
 */
void
weft_finding_list_set_source (WeftFindingList *self, const char *source, GArray *findings)
{
  WeftTrace *trace = weft_session_get_trace (self->session);
  g_autoptr (GPtrArray) summaries = g_ptr_array_new_with_free_func (g_free);
  guint n_before = self->findings->len;
  g_autofree char *title = NULL;

  g_tree_insert (self->sources, (gpointer) source, g_array_ref (findings));
  g_array_set_size (self->findings, 0);
  g_tree_foreach (self->sources, collect, self->findings);
  weft_findings_rank (self->findings);

  for (guint i = 0; i < self->findings->len; i++)
    g_ptr_array_add (summaries,
                     weft_format_printable (weft_trace_get_string (
                         trace, g_array_index (self->findings, WeftFinding, i).summary)));
  g_ptr_array_add (summaries, NULL);
  gtk_string_list_splice (self->summaries, 0, n_before, (const char *const *) summaries->pdata);

  title = g_strdup_printf (ngettext ("%u Finding", "%u Findings", self->findings->len),
                           self->findings->len);
  gtk_expander_set_label (self->expander, title);
  gtk_widget_set_visible (GTK_WIDGET (self), self->findings->len > 0);
}

static void
on_trace_changed (WeftFindingList *self)
{
  g_autoptr (GArray) findings = weft_trace_dup_findings (weft_session_get_trace (self->session));

  weft_finding_list_set_source (self, "loader", findings);
}

static void
on_diagnosed (WeftFindingList *self, WeftDiagnostician *diagnostician)
{
  g_autoptr (GArray) findings = weft_diagnostician_dup_findings (diagnostician);

  weft_finding_list_set_source (self, "diagnosis", findings);
}

static void
on_activated (WeftFindingList *self, guint position)
{
  WeftFinding finding = g_array_index (self->findings, WeftFinding, position);
  double duration = (double) weft_trace_get_duration (weft_session_get_trace (self->session));
  double length = (double) (finding.range.end - finding.range.begin);
  WeftTime margin = 1 + (WeftTime) (length > 0 ? length * MARGIN : duration * LEAST_MARGIN);

  if (finding.ref.kind == WEFT_REF_NONE && finding.lane != WEFT_NONE)
    finding.ref = (WeftRef){ .kind = WEFT_REF_LANE, .owner = finding.lane };

  weft_session_reveal (self->session, finding.ref);
  weft_diagnostician_show_chain (weft_diagnostician_for_session (self->session), &finding);
  weft_session_set_visible_range (
      self->session, (WeftRange){ finding.range.begin - margin, finding.range.end + margin }, self);
}

static void
weft_finding_list_dispose (GObject *object)
{
  WeftFindingList *self = WEFT_FINDING_LIST (object);

  /* The template would unparent the expander behind the back of the bin. */
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_FINDING_LIST);
  g_clear_object (&self->session);
  g_clear_pointer (&self->sources, g_tree_unref);
  g_clear_pointer (&self->findings, g_array_unref);

  G_OBJECT_CLASS (weft_finding_list_parent_class)->dispose (object);
}

static void
weft_finding_list_class_init (WeftFindingListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_finding_list_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-finding-list.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftFindingList, expander);
  gtk_widget_class_bind_template_child (widget_class, WeftFindingList, summaries);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return strcmp (a, b);
}

static void
weft_finding_list_init (WeftFindingList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->sources = g_tree_new_full (compare_names, NULL, NULL, (GDestroyNotify) g_array_unref);
  self->findings = g_array_new (FALSE, FALSE, sizeof (WeftFinding));
}

/**
 * weft_finding_list_new:
 *
 * Returns: (transfer floating)
 */
GtkWidget *
weft_finding_list_new (WeftSession *session)
{
  WeftFindingList *self = g_object_new (WEFT_TYPE_FINDING_LIST, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "trace-changed", G_CALLBACK (on_trace_changed), self,
                           G_CONNECT_SWAPPED);
  on_trace_changed (self);
  g_signal_connect_object (weft_diagnostician_for_session (session), "diagnosed",
                           G_CALLBACK (on_diagnosed), self, G_CONNECT_SWAPPED);
  on_diagnosed (self, weft_diagnostician_for_session (session));

  return GTK_WIDGET (self);
}
