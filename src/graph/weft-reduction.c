#include "config.h"

#include "graph/weft-reduction.h"

#include "graph/algorithms/weft-buckets.h"
#include "graph/weft-node-matcher.h"

/* The edges that are left at a node; of each direction, any one. */
typedef struct
{
  guint32 n_inputs;
  guint32 n_outputs;
  guint32 input;
  guint32 output;
} Degree;

typedef struct
{
  WeftReduction *result;
  const WeftGraph *graph;
  guint8 *fits;
  guint8 *source_fits;
  guint32 spared;
} Reducer;

static gboolean
is_left (const WeftReducedEdge *edge)
{
  return edge->from != WEFT_NONE;
}

static Degree *
count_degrees (const Reducer *self)
{
  Degree *degrees = g_new0 (Degree, self->graph->n_nodes);

  for (guint32 i = 0; i < self->graph->n_edges; i++)
    {
      const WeftReducedEdge *edge = &self->result->edges[i];

      if (!is_left (edge))
        continue;
      degrees[edge->from].n_outputs++;
      degrees[edge->from].output = i;
      degrees[edge->to].n_inputs++;
      degrees[edge->to].input = i;
    }

  return degrees;
}

static gboolean
is_gone (const WeftReducedNode *node)
{
  return node->fate >= WEFT_FATE_BYPASSED;
}

static void
drop_loose_edges (const Reducer *self)
{
  WeftReducedNode *nodes = self->result->nodes;

  for (guint32 i = 0; i < self->graph->n_nodes; i++)
    if (nodes[i].fate == WEFT_FATE_FOLDED && is_gone (&nodes[nodes[i].host]))
      nodes[i].fate = nodes[nodes[i].host].fate;

  for (guint32 i = 0; i < self->graph->n_edges; i++)
    {
      WeftReducedEdge *edge = &self->result->edges[i];

      if (is_left (edge) && (is_gone (&nodes[edge->from]) || is_gone (&nodes[edge->to])))
        edge->from = WEFT_NONE;
    }
}

/* Joins the edges around @node, if control merely runs through it. */
static gboolean
bypass (const Reducer *self, Degree *degrees, guint32 node)
{
  const Degree *degree = &degrees[node];
  WeftReducedEdge *input, *output;

  if (degree->n_inputs != 1 || degree->n_outputs != 1 || degree->input == degree->output
      || self->graph->edges[degree->input].flow != WEFT_FLOW_CONTROL
      || self->graph->edges[degree->output].flow != WEFT_FLOW_CONTROL)
    return FALSE;

  input = &self->result->edges[degree->input];
  output = &self->result->edges[degree->output];
  input->to = output->to;
  input->to_slot = output->to_slot;
  degrees[output->to].input = degree->input;
  output->from = WEFT_NONE;
  self->result->nodes[node].fate = WEFT_FATE_BYPASSED;

  return TRUE;
}

static gboolean
fold (const Reducer *self, const Degree *degree, guint8 *is_host, guint32 node)
{
  WeftReducedNode *nodes = self->result->nodes;
  WeftReducedEdge *input;

  if (degree->n_inputs != 1 || is_host[node])
    return FALSE;

  input = &self->result->edges[degree->input];
  if (input->from == node || nodes[input->from].fate != WEFT_FATE_SHOWN)
    return FALSE;

  nodes[node].fate = WEFT_FATE_FOLDED;
  nodes[node].host = input->from;
  is_host[input->from] = TRUE;
  input->from = WEFT_NONE;

  return TRUE;
}

static guint32
apply_to_nodes (const Reducer *self, const WeftGraphRule *rule)
{
  WeftReducedNode *nodes = self->result->nodes;
  g_autofree Degree *degrees = count_degrees (self);
  g_autofree guint8 *is_host = g_new0 (guint8, self->graph->n_nodes);
  guint32 count = 0;

  for (guint32 i = 0; i < self->graph->n_nodes; i++)
    if (nodes[i].fate == WEFT_FATE_FOLDED)
      is_host[nodes[i].host] = TRUE;

  for (guint32 i = 0; i < self->graph->n_nodes; i++)
    {
      gboolean is_plain = nodes[i].fate == WEFT_FATE_SHOWN && !is_host[i];

      if (!self->fits[i] || is_gone (&nodes[i])
          || (i == self->spared && rule->action != WEFT_RULE_COLOUR))
        continue;

      if (rule->action == WEFT_RULE_HIDE)
        nodes[i].fate = WEFT_FATE_HIDDEN;
      else if (rule->action == WEFT_RULE_COLOUR)
        nodes[i].colour = 0xff000000 | rule->rgb;
      else if (rule->action == WEFT_RULE_COPY && is_plain && degrees[i].n_inputs == 0)
        nodes[i].fate = WEFT_FATE_COPIED;
      else if (!(rule->action == WEFT_RULE_BYPASS && is_plain && bypass (self, degrees, i))
               && !(rule->action == WEFT_RULE_FOLD && is_plain
                    && fold (self, &degrees[i], is_host, i)))
        continue;
      count++;
    }

  drop_loose_edges (self);
  return count;
}

static guint32
apply_to_edges (const Reducer *self, const WeftGraphRule *rule)
{
  guint32 count = 0;

  for (guint32 i = 0; i < self->graph->n_edges; i++)
    {
      WeftReducedEdge *edge = &self->result->edges[i];

      if (is_left (edge) && self->fits[edge->to]
          && (rule->action == WEFT_RULE_HIDE_EDGES ? self->source_fits[edge->from]
                                                   : edge->from == edge->to))
        {
          edge->from = WEFT_NONE;
          count++;
        }
    }

  return count;
}

static gboolean
find_fits (const WeftGraph *graph,
           WeftCatalog *catalog,
           const WeftNodeCondition *condition,
           guint8 *fits,
           GError **error)
{
  g_autoptr (WeftNodeMatcher) matcher = weft_node_matcher_new (catalog, condition, error);

  for (guint32 i = 0; matcher != NULL && i < graph->n_nodes; i++)
    fits[i] = weft_node_matcher_test (matcher, &graph->nodes[i]);

  return matcher != NULL;
}

static void
apply_focus (const Reducer *self, const guint8 *focus)
{
  WeftReducedNode *nodes = self->result->nodes;

  for (guint32 i = 0; i < self->graph->n_nodes; i++)
    if (!focus[i] && i != self->spared)
      nodes[i].fate = WEFT_FATE_OUT_OF_FOCUS;

  for (guint32 i = 0; i < self->graph->n_edges; i++)
    {
      const WeftEdge *edge = &self->graph->edges[i];

      nodes[edge->from].has_uses_out_of_focus |= is_gone (&nodes[edge->to]);
      nodes[edge->to].has_inputs_out_of_focus |= is_gone (&nodes[edge->from]);
    }

  drop_loose_edges (self);
}

/**
 * weft_reduction_init:
 * @self: to be cleared even if this fails
 *
 * Returns: %FALSE if a rule's pattern is no regular expression
 */
gboolean
weft_reduction_init (WeftReduction *self,
                     WeftCatalog *catalog,
                     const WeftGraph *graph,
                     const WeftGraphFilters *filters,
                     GError **error)
{
  g_autofree guint8 *fits = g_new (guint8, graph->n_nodes);
  g_autofree guint8 *source_fits = g_new (guint8, graph->n_nodes);
  Reducer reducer = { self, graph, fits, source_fits, WEFT_NONE };

  self->nodes = g_new0 (WeftReducedNode, graph->n_nodes);
  self->edges = g_new (WeftReducedEdge, graph->n_edges);
  self->effects = g_new0 (guint32, filters->n_rules);
  for (guint32 i = 0; i < graph->n_edges; i++)
    self->edges[i] =
        (WeftReducedEdge){ graph->edges[i].from, graph->edges[i].to, graph->edges[i].to_slot };

  if (filters->spared != 0)
    reducer.spared = weft_graph_find_node (graph, filters->spared);
  if (filters->focus != NULL)
    apply_focus (&reducer, filters->focus);

  for (guint i = 0; i < filters->n_rules; i++)
    {
      const WeftGraphRule *rule = &filters->rules[i];

      if (!find_fits (graph, catalog, &rule->nodes, fits, error)
          || !find_fits (graph, catalog, &rule->sources, source_fits, error))
        return FALSE;

      if (rule->action == WEFT_RULE_HIDE_EDGES || rule->action == WEFT_RULE_HIDE_SELF_LOOPS)
        self->effects[i] = apply_to_edges (&reducer, rule);
      else
        self->effects[i] = apply_to_nodes (&reducer, rule);
      self->is_reduced |= self->effects[i] > 0;
    }

  for (guint i = 0; filters->colours != NULL && i < filters->colours->len; i++)
    {
      const WeftNodeColour *colour = &g_array_index (filters->colours, WeftNodeColour, i);
      guint32 row = weft_graph_find_node (graph, colour->id);

      if (row != WEFT_NONE)
        self->nodes[row].colour = 0xff000000 | colour->rgb;
    }

  return TRUE;
}

void
weft_reduction_clear (WeftReduction *self)
{
  g_clear_pointer (&self->nodes, g_free);
  g_clear_pointer (&self->edges, g_free);
  g_clear_pointer (&self->effects, g_free);
}
