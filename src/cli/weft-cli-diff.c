#include "config.h"

#include "cli/weft-cli.h"

#include <glib/gi18n.h>

#include "cli/weft-cli-graph.h"
#include "cli/weft-cli-subject.h"
#include "export/weft-table-writer.h"
#include "graph/weft-diff-tables.h"
#include "graph/weft-graph-outline.h"
#include "statistics/weft-report.h"

/**
 * Inputs:
 * @after: the same as @before if one input is named
 *
 * The traces, and the options as they were given.
 */
typedef struct
{
  WeftTrace *before;
  WeftTrace *after;
  char *graph;
  char *before_graph;
  char *node;
  WeftSubjectOptions subject;
} Inputs;

static void
inputs_clear (Inputs *self)
{
  g_clear_object (&self->before);
  g_clear_object (&self->after);
  g_free (self->graph);
  g_free (self->before_graph);
  g_free (self->node);
  weft_subject_options_clear (&self->subject);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Inputs, inputs_clear)

static gboolean
load_inputs (WeftCall *call, Inputs *inputs, GError **error)
{
  guint count = g_strv_length (call->arguments);

  if (count == 0 || count > 2)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("Name one input or two"));

  inputs->before = weft_call_load (call, (char *[]){ call->arguments[0], NULL }, error);
  if (inputs->before != NULL)
    inputs->after = count == 1 ? g_object_ref (inputs->before)
                               : weft_call_load (call, call->arguments + 1, error);

  return inputs->after != NULL;
}

static WeftRef
find_node (WeftGraphSet *set, WeftGraphId id, const char *shown_id)
{
  const WeftGraph *graph = weft_graph_set_get_graph (set, id);

  for (guint32 row = 0; row < graph->n_nodes; row++)
    if (g_str_equal (shown_id, weft_catalog_get_string (weft_graph_set_get_catalog (set),
                                                        graph->nodes[row].shown_id)))
      return weft_ref_for_node (id, row);

  return (WeftRef){ 0 };
}

/* Whoever asks where a node went may name a graph that has lost it, or is yet to get it. */
static WeftTable *
follow_node (WeftGraphSet *set, WeftGraphId graph, const char *shown_id, GError **error)
{
  static const int directions[] = { -1, 1 };
  WeftRows phases;
  guint32 place = weft_graph_set_find_phase (set, weft_graph_set_get_graph (set, graph), &phases);

  for (gsize i = 0; i < G_N_ELEMENTS (directions); i++)
    for (guint32 at = place; at < phases.count; at += directions[i])
      {
        WeftRef node = find_node (set, phases.rows[at], shown_id);
        g_autoptr (GArray) events = NULL;

        if (node.kind == WEFT_REF_NONE)
          continue;

        events = weft_graph_set_dup_node_history (set, node, NULL);
        return weft_node_history_to_table (set, events);
      }

  weft_fail (error, WEFT_ERROR_USAGE, _ ("No phase in the group of graph %u has a node “%s”"),
             graph, shown_id);
  return NULL;
}

static gboolean
is_one_group (WeftGraphSet *set)
{
  const WeftGraph *first = weft_graph_set_get_graph (set, 0);

  return first != NULL
         && weft_graph_set_get_phases (set, first->group).count
                == weft_graph_set_get_n_graphs (set);
}

static gboolean
find_partner (const Inputs *inputs, WeftGraphId graph, WeftGraphId *partner, GError **error)
{
  WeftGraphSet *before = weft_trace_get_graphs (inputs->before);
  g_autoptr (GArray) partners = NULL;

  if (inputs->before_graph != NULL)
    return weft_cli_parse_graph ("--before", inputs->before_graph, before, partner, error);

  partners = weft_graph_sets_pair (before, weft_trace_get_graphs (inputs->after));
  *partner = g_array_index (partners, WeftGraphId, graph);

  return *partner != WEFT_NONE
         || weft_fail (error, WEFT_ERROR_USAGE,
                       _ ("Nothing comes before graph %u; choose a graph with --before"), graph);
}

static WeftTable *
compare_graphs (const Inputs *inputs, GError **error)
{
  WeftGraphSet *before = weft_trace_get_graphs (inputs->before);
  WeftGraphSet *after = weft_trace_get_graphs (inputs->after);
  g_autoptr (WeftGraphDiff) diff = NULL;
  WeftGraphId graph, partner;

  if (inputs->graph == NULL && inputs->before_graph == NULL && inputs->node == NULL)
    return weft_graph_sets_compare (before, after);
  if (inputs->graph == NULL && inputs->node != NULL && is_one_group (after))
    return follow_node (after, 0, inputs->node, error);
  if (inputs->graph == NULL)
    {
      weft_fail (error, WEFT_ERROR_USAGE,
                 inputs->node != NULL
                     ? _ ("Each group has its own nodes; name one of its graphs with --graph")
                     : _ ("--before needs --graph"));
      return NULL;
    }

  if (!weft_cli_parse_graph ("--graph", inputs->graph, after, &graph, error))
    return NULL;
  if (inputs->node != NULL)
    return follow_node (after, graph, inputs->node, error);
  if (!find_partner (inputs, graph, &partner, error))
    return NULL;

  diff = weft_graph_diff_new (before, weft_graph_set_get_graph (before, partner), after,
                              weft_graph_set_get_graph (after, graph));

  return weft_graph_diff_to_table (diff);
}

/* A profile's metric goes by its name, as the runs may list theirs in different orders. */
static WeftTable *
compare_calls (const Inputs *inputs, GError **error)
{
  WeftSubjectOptions options = inputs->subject;
  g_auto (WeftSubject) subject = { 0 };
  g_autoptr (WeftReport) report = NULL;
  g_autofree char *metric = NULL;
  const WeftReportKind *kind;

  if (!weft_subject_options_apply (&options, inputs->after, &subject, error))
    return NULL;
  if (subject.profile != WEFT_NONE && weft_trace_has_profiles (inputs->before))
    options.metric = metric = g_strdup (
        weft_profile_get_metric_name (weft_subject_get_profile (&subject), subject.metric));

  subject.baseline = g_new0 (WeftSubject, 1);
  if (!weft_subject_options_apply (&options, inputs->before, subject.baseline, error))
    {
      g_prefix_error (error, "%s: ", weft_trace_get_title (inputs->before));
      return NULL;
    }
  if ((kind = weft_report_kind_find (options.report, &subject, error)) == NULL
      || (report = weft_report_new (kind, &subject, NULL, error)) == NULL)
    return NULL;
  if (report->note != NULL)
    weft_cli_complain (_ ("warning"), report->note);

  return g_object_ref (report->table);
}

/* What both inputs hold decides what is compared. */
static WeftTable *
compare (const Inputs *inputs, GError **error)
{
  if (weft_trace_has_graphs (inputs->before) && weft_trace_has_graphs (inputs->after)
      && inputs->subject.report == NULL)
    return compare_graphs (inputs, error);

  if (weft_trace_has_statistics (inputs->before) && weft_trace_has_statistics (inputs->after))
    {
      if (inputs->graph != NULL || inputs->before_graph != NULL || inputs->node != NULL)
        weft_fail (error, WEFT_ERROR_USAGE,
                   _ ("--graph, --before and --node are for compiler graphs"));
      else if (inputs->before == inputs->after)
        weft_fail (error, WEFT_ERROR_USAGE, _ ("Name two runs to compare"));
      else
        return compare_calls (inputs, error);

      return NULL;
    }

  weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("%s has no graphs to compare"),
             weft_trace_get_title (weft_trace_has_graphs (inputs->before) ? inputs->after
                                                                          : inputs->before));
  return NULL;
}

gboolean
weft_cli_diff (WeftCall *call, GError **error)
{
  g_auto (Inputs) inputs = { 0 };
  g_autofree char *format = NULL;
  const GOptionEntry entries[] = {
    { "graph", 0, 0, G_OPTION_ARG_STRING, &inputs.graph,
      N_ ("List what changed in this graph of the last input"), "N" },
    { "before", 0, 0, G_OPTION_ARG_STRING, &inputs.before_graph,
      N_ ("Compare it with this graph of the first input"), "N" },
    { "node", 0, 0, G_OPTION_ARG_STRING, &inputs.node,
      N_ ("List the phases that touched this node"), N_ ("ID") },
    { "format", 0, 0, G_OPTION_ARG_STRING, &format, N_ ("Print text, csv or json"), N_ ("FORMAT") },
    G_OPTION_ENTRY_NULL,
  };
  g_autofree GOptionEntry *all_entries = weft_subject_options_extend (&inputs.subject, entries);
  WeftTableExport export = { .sort = WEFT_TABLE_UNSORTED };
  g_autoptr (WeftTable) table = NULL;

  return weft_call_parse (call, all_entries, WEFT_CALL_LOADS | WEFT_CALL_WRITES, error)
         && (format == NULL || weft_table_format_parse (format, &export.format, error))
         && load_inputs (call, &inputs, error)
         && (export.table = table = compare (&inputs, error)) != NULL
         && weft_call_write (call, weft_table_export_write, &export, error);
}
