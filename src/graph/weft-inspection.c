#include "config.h"

#include "graph/weft-inspection.h"

#include <glib/gi18n-lib.h>

#include "graph/weft-diff-tables.h"
#include "graph/weft-node-matcher.h"
#include "util/weft-format.h"

static void
search_graph (WeftInspection *self, WeftNodeMatcher *matcher, const WeftGraph *graph)
{
  for (guint32 i = 0; i < graph->n_nodes; i++)
    if (weft_node_matcher_test (matcher, &graph->nodes[i]))
      {
        WeftRef ref = weft_ref_for_node (graph->id, i);

        g_array_append_val (self->nodes, ref);
      }
}

static void
search (WeftInspection *self, GCancellable *cancellable)
{
  const WeftGraph *shown = self->scene->graph;
  WeftRows graphs = { 0 };
  g_autoptr (GError) error = NULL;
  g_autoptr (WeftNodeMatcher) matcher =
      weft_node_matcher_new_for_search (self->scene->catalog, self->query, &error);
  g_autofree char *count = NULL;

  if (*self->query == '\0' || matcher == NULL)
    {
      self->remark =
          g_strdup (error != NULL ? error->message
                                  : _ ("Type an id, part of a name, /pattern/ or property=value"));
      return;
    }

  self->nodes = g_array_new (FALSE, FALSE, sizeof (WeftRef));
  if (!self->searches_all_phases || (shown->id & WEFT_GRAPH_NESTED))
    search_graph (self, matcher, weft_graph_set_get_graph (self->set, shown->id));

  /* Whoever looks for a node that is not here wants to know where it is. */
  if (self->nodes->len == 0 && !(shown->id & WEFT_GRAPH_NESTED))
    graphs = weft_graph_set_get_phases (self->set, shown->group);
  for (guint32 i = 0; i < graphs.count && !g_cancellable_is_cancelled (cancellable); i++)
    search_graph (self, matcher, weft_graph_set_get_graph (self->set, graphs.rows[i]));

  self->marks = g_new (guint8, shown->n_nodes + 1);
  for (guint32 i = 0; i < shown->n_nodes; i++)
    self->marks[i] = weft_node_matcher_test (matcher, &shown->nodes[i]);
  if (memchr (self->marks, TRUE, shown->n_nodes) == NULL)
    g_clear_pointer (&self->marks, g_free);

  count = weft_format_count (self->nodes->len);
  if (!self->searches_all_phases && graphs.count > 0 && self->nodes->len > 0)
    self->remark = g_strdup_printf (_ ("None here; %s in other phases"), count);
  else
    self->remark = g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%s node found", "%s nodes found", self->nodes->len), count);
  self->searches_all_phases |= graphs.count > 0;
}

static void
list_changes (WeftInspection *self)
{
  const WeftGraphDiff *diff = self->scene->diff;

  if (diff == NULL)
    {
      self->remark = g_strdup (_ ("This graph is not being compared with another"));
      return;
    }

  self->changes = weft_graph_diff_to_table (diff);
  self->remark = g_strdup_printf (
      weft_table_get_n_rows (self->changes) > 0 ? _ ("Since “%s”")
                                                : _ ("Nothing has changed since “%s”"),
      weft_catalog_get_string (self->scene->catalog, diff->before->name));
}

static void
trace_history (WeftInspection *self, GCancellable *cancellable)
{
  if (self->node.kind != WEFT_REF_NODE)
    {
      self->remark =
          g_strdup (_ ("Select a node to see the phases that added, changed and removed it"));
      return;
    }

  self->events = weft_graph_set_dup_node_history (self->set, self->node, cancellable);
  self->remark = weft_graph_set_dup_label (self->set, self->node);
}

/* Any thread may call it. */
void
weft_inspection_run (WeftInspection *self, GCancellable *cancellable)
{
  if (self->kind == WEFT_INSPECT_SEARCH)
    search (self, cancellable);
  else if (self->kind == WEFT_INSPECT_CHANGES)
    list_changes (self);
  else if (self->kind == WEFT_INSPECT_HISTORY)
    trace_history (self, cancellable);
  else if ((self->code = weft_code_listing_new (self->set, self->scene->graph))->n_lines == 0)
    self->remark = g_strdup (_ ("The input has no bytecodes or source positions for this graph"));
}

/* Leaves all zeroes. */
void
weft_inspection_clear (WeftInspection *self)
{
  g_clear_pointer (&self->scene, weft_graph_scene_unref);
  g_clear_pointer (&self->set, weft_graph_set_unref);
  g_clear_pointer (&self->nodes, g_array_unref);
  g_clear_pointer (&self->events, g_array_unref);
  g_clear_pointer (&self->code, weft_code_listing_free);
  g_clear_object (&self->changes);
  g_free (self->query);
  g_free (self->marks);
  g_free (self->remark);
  *self = (WeftInspection){ 0 };
}
