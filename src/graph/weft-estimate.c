/*
 * A schedule for a graph that has none yet. Straight runs of control flow are the blocks. Anchored
 * nodes go with their anchor, and each other node into the last block that dominates all its uses.
 */

#include "config.h"

#include "graph/weft-estimate.h"

#include "graph/algorithms/weft-dominators.h"
#include "util/weft-vector.h"

typedef struct
{
  WeftSchedule *schedule;
  const WeftGraph *graph;
  WeftVector control; /* WeftArc, between nodes */
  WeftBuckets entries;
  WeftBuckets exits;
  WeftBuckets inputs;
  guint32 *anchors;
} Estimate;

static const WeftArc *
get_control (const Estimate *self, guint32 arc)
{
  return &weft_vector_index (&self->control, WeftArc, arc);
}

/* The entries of a merge end up in the order of its slots, and the ends of a loop after those. */
static void
collect_control (Estimate *self)
{
  const WeftGraph *graph = self->graph;

  weft_buckets_init_inputs (&self->inputs, graph);
  for (WeftFlow flow = WEFT_FLOW_CONTROL; flow <= WEFT_FLOW_CONTROL_REVERSED; flow++)
    for (guint32 i = 0; i < graph->n_edges; i++)
      {
        const WeftEdge *edge = &graph->edges[self->inputs.rows[i]];

        if (edge->flow == flow && edge->from != edge->to)
          *weft_vector_push (&self->control, WeftArc) = flow == WEFT_FLOW_CONTROL
                                                            ? (WeftArc){ edge->from, edge->to }
                                                            : (WeftArc){ edge->to, edge->from };
      }

  weft_buckets_init_by (&self->entries, graph->n_nodes, get_control (self, 0), to,
                        self->control.length);
  weft_buckets_init_by (&self->exits, graph->n_nodes, get_control (self, 0), from,
                        self->control.length);
}

static void
form_blocks (Estimate *self, const guint32 *order)
{
  WeftSchedule *schedule = self->schedule;
  guint32 *blocks = schedule->node_blocks;

  schedule->jumps = g_new (WeftArc, self->control.length);
  for (guint32 i = 0; i < self->graph->n_nodes; i++)
    {
      guint32 node = order[i], n_entries = weft_buckets_count (&self->entries, node);
      guint32 before = WEFT_NONE;

      if (n_entries == 1)
        before = get_control (self, *weft_buckets_get (&self->entries, node))->from;

      if (before != WEFT_NONE && blocks[before] != WEFT_NONE
          && weft_buckets_count (&self->exits, before) == 1)
        blocks[node] = blocks[before];
      else if (n_entries > 0 || weft_buckets_count (&self->exits, node) > 0)
        blocks[node] = schedule->n_blocks++;
    }

  for (guint32 i = 0; i < self->control.length; i++)
    {
      const WeftArc *arc = get_control (self, i);

      if (blocks[arc->from] != blocks[arc->to] || weft_buckets_count (&self->entries, arc->to) > 1)
        schedule->jumps[schedule->n_jumps++] = (WeftArc){ blocks[arc->from], blocks[arc->to] };
    }
}

static void
place_anchored (Estimate *self)
{
  guint32 *blocks = self->schedule->node_blocks;

  for (guint32 i = 0; i < self->graph->n_edges; i++)
    {
      const WeftEdge *edge = &self->graph->edges[i];

      if (edge->flow == WEFT_FLOW_ANCHOR && blocks[edge->to] == WEFT_NONE
          && blocks[edge->from] != WEFT_NONE)
        {
          blocks[edge->to] = blocks[edge->from];
          self->anchors[edge->to] = edge->from;
        }
    }
}

/* A phi, which has one value for each entry of its anchor, uses each at the end of that entry. */
static guint32
get_block_of_use (const Estimate *self, guint32 user, guint32 nth_value)
{
  guint32 anchor = self->anchors[user];
  guint32 n_entries = anchor == WEFT_NONE ? 0 : weft_buckets_count (&self->entries, anchor);

  if (n_entries > 1 && weft_buckets_count (&self->inputs, user) == n_entries + 1
      && nth_value < n_entries)
    user = get_control (self, weft_buckets_get (&self->entries, anchor)[nth_value])->from;

  return self->schedule->node_blocks[user];
}

static void
add_use (const WeftDominators *dominators, guint32 *block, guint32 use)
{
  *block = *block == WEFT_NONE ? use : weft_dominators_find_common (dominators, *block, use);
}

/* Nodes that are fixed come first, then the floating ones, each after its uses. */
static void
place_floating (Estimate *self, const guint32 *order)
{
  const WeftGraph *graph = self->graph;
  guint32 *blocks = self->schedule->node_blocks;
  g_autofree guint32 *fixed = g_memdup2 (blocks, graph->n_nodes * sizeof *blocks);
  g_auto (WeftDominators) dominators = { 0 };

  weft_dominators_init (&dominators, self->schedule->n_blocks, self->schedule->jumps,
                        self->schedule->n_jumps);
  for (int is_fixed = TRUE; is_fixed >= FALSE; is_fixed--)
    for (guint32 i = graph->n_nodes; i > 0; i--)
      {
        guint32 user = order[i - 1], nth_value = 0;

        if ((fixed[user] != WEFT_NONE) != is_fixed || blocks[user] == WEFT_NONE)
          continue;

        WEFT_FOR_BUCKET (edge, &self->inputs, user)
          {
            guint32 from = graph->edges[edge].from;

            if (fixed[from] == WEFT_NONE)
              add_use (&dominators, &blocks[from], get_block_of_use (self, user, nth_value));
            nth_value += graph->edges[edge].flow == WEFT_FLOW_DATA;
          }
      }

  /* What nothing uses stays with one of its inputs. */
  for (guint32 i = 0; i < graph->n_nodes; i++)
    WEFT_FOR_BUCKET (edge, &self->inputs, order[i])
      if (blocks[order[i]] == WEFT_NONE)
        blocks[order[i]] = blocks[graph->edges[edge].from];
}

static guint32 *
sort_depth_first (guint32 n_nodes, const WeftVector *arcs)
{
  g_autofree guint32 *numbers = weft_number_depth_first (n_nodes, arcs->data, arcs->length);

  return weft_rows_invert (numbers, n_nodes);
}

/* Definitions before uses, leaving aside the edges into phis and merges that can close cycles. */
static guint32 *
sort_by_dependence (const Estimate *self)
{
  g_auto (WeftVector) arcs = { 0 };

  for (guint32 i = 0; i < self->graph->n_edges; i++)
    {
      const WeftEdge *edge = &self->graph->edges[i];
      guint32 merge = self->anchors[edge->to] != WEFT_NONE ? self->anchors[edge->to] : edge->to;

      if (edge->from == merge || weft_buckets_count (&self->entries, merge) < 2)
        *weft_vector_push (&arcs, WeftArc) = (WeftArc){ edge->from, edge->to };
    }

  return sort_depth_first (self->graph->n_nodes, &arcs);
}

typedef enum
{
  SEAT_HEAD,
  SEAT_PHI,
  SEAT_BODY,
  SEAT_TAIL,
  N_SEATS,
} Seat;

/* Whether control runs into @node, or out of it, without changing blocks. */
static gboolean
is_straight (const Estimate *self, const WeftBuckets *side, guint32 node)
{
  const WeftArc *arc;

  if (weft_buckets_count (side, node) != 1)
    return FALSE;

  arc = get_control (self, *weft_buckets_get (side, node));
  return self->schedule->node_blocks[arc->from] == self->schedule->node_blocks[arc->to]
         && weft_buckets_count (&self->entries, arc->to) == 1;
}

static Seat
get_seat (const Estimate *self, guint32 node)
{
  guint32 n_entries = weft_buckets_count (&self->entries, node), anchor = self->anchors[node];

  if (n_entries + weft_buckets_count (&self->exits, node) == 0)
    return anchor != WEFT_NONE && weft_buckets_count (&self->entries, anchor) > 1 ? SEAT_PHI
                                                                                  : SEAT_BODY;
  if (!is_straight (self, &self->entries, node)
      && (n_entries != 1 || is_straight (self, &self->exits, node)))
    return SEAT_HEAD;

  return is_straight (self, &self->exits, node) ? SEAT_BODY : SEAT_TAIL;
}

/* Nothing that floats goes before the start of its block, or after the jump that ends it. */
static void
sort_by_seat (const Estimate *self, guint32 *order)
{
  guint32 n_nodes = self->graph->n_nodes;
  g_autofree guint32 *unsorted = g_memdup2 (order, n_nodes * sizeof *order);
  g_auto (WeftBuckets) seats = { 0 };

  for (guint32 i = 0; i < n_nodes; i++)
    order[i] = get_seat (self, unsorted[i]);
  weft_buckets_init (&seats, N_SEATS, order, sizeof *order, n_nodes);
  for (guint32 i = 0; i < n_nodes; i++)
    order[i] = unsorted[seats.rows[i]];
}

/**
 * weft_schedule_estimate:
 * @self: has no blocks and no node placed; gets blocks and jumps, and places the nodes that it can
 *
 * Returns: (transfer full): all nodes, in the order that they have within their blocks
 */
guint32 *
weft_schedule_estimate (WeftSchedule *self, const WeftGraph *graph)
{
  g_autofree guint32 *anchors = weft_rows_new_none (graph->n_nodes);
  g_autofree guint32 *control_order = NULL;
  Estimate estimate = { .schedule = self, .graph = graph, .anchors = anchors };
  guint32 *order;

  collect_control (&estimate);
  control_order = sort_depth_first (graph->n_nodes, &estimate.control);
  form_blocks (&estimate, control_order);
  place_anchored (&estimate);
  order = sort_by_dependence (&estimate);
  place_floating (&estimate, order);
  sort_by_seat (&estimate, order);

  weft_vector_clear (&estimate.control);
  weft_buckets_clear (&estimate.entries);
  weft_buckets_clear (&estimate.exits);
  weft_buckets_clear (&estimate.inputs);

  return order;
}
