#include "config.h"

#include "graph/weft-schedule.h"

#include "graph/algorithms/weft-dominators.h"
#include "graph/weft-estimate.h"

/* For each node, the one that it is anchored to; itself if control runs through it. */
static guint32 *
find_anchors (const WeftGraph *graph)
{
  guint32 *anchors = weft_rows_new_none (graph->n_nodes);

  for (const WeftEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    if (edge->flow == WEFT_FLOW_ANCHOR && anchors[edge->to] == WEFT_NONE)
      {
        anchors[edge->to] = edge->from;
      }
    else if (edge->flow >= WEFT_FLOW_CONTROL)
      {
        anchors[edge->from] = edge->from;
        anchors[edge->to] = edge->to;
      }

  return anchors;
}

/* Graal lists the phis of a block after its jump, though they belong with its first node. */
static void
list_block (WeftRows nodes, const guint32 *anchors, guint32 *order)
{
  guint32 first_phi = nodes.count;

  while (first_phi > 1 && anchors[nodes.rows[first_phi - 1]] == nodes.rows[0])
    first_phi--;
  if (first_phi > 1 && anchors[nodes.rows[first_phi - 1]] != nodes.rows[first_phi - 1])
    first_phi = nodes.count;

  for (guint32 i = 0; i < nodes.count; i++)
    order[i == 0          ? 0
          : i < first_phi ? i + nodes.count - first_phi
                          : i - first_phi + 1] = nodes.rows[i];
}

/* Returns: (transfer full): all nodes, those of the blocks first and in their order */
static guint32 *
take_blocks (WeftSchedule *self, const WeftGraph *graph)
{
  guint32 *order = g_new (guint32, graph->n_nodes);
  g_autofree guint32 *anchors = find_anchors (graph);
  gsize n_jumps = 0, n_ordered = 0;

  for (guint32 i = 0; i < graph->n_blocks; i++)
    n_jumps += graph->blocks[i].successors.count;

  self->n_blocks = graph->n_blocks;
  self->jumps = g_new (WeftArc, n_jumps);
  for (guint32 i = 0; i < graph->n_blocks; i++)
    {
      const WeftBlock *block = &graph->blocks[i];

      for (guint32 k = 0; k < block->successors.count; k++)
        self->jumps[self->n_jumps++] = (WeftArc){ i, block->successors.rows[k] };
      for (guint32 k = 0; k < block->nodes.count; k++)
        self->node_blocks[block->nodes.rows[k]] = i;
      list_block (block->nodes, anchors, order + n_ordered);
      n_ordered += block->nodes.count;
    }

  for (guint32 i = 0; i < graph->n_nodes; i++)
    if (self->node_blocks[i] == WEFT_NONE)
      order[n_ordered++] = i;

  return order;
}

static void
list_nodes (WeftSchedule *self, const guint32 *order, guint32 n_nodes)
{
  g_autofree guint32 *blocks = g_new (guint32, n_nodes);

  self->leftover = WEFT_NONE;
  for (guint32 i = 0; i < n_nodes; i++)
    {
      if (self->node_blocks[order[i]] == WEFT_NONE)
        self->node_blocks[order[i]] = self->leftover = self->n_blocks;
      blocks[i] = self->node_blocks[order[i]];
    }
  self->n_blocks += self->leftover != WEFT_NONE;

  weft_buckets_init (&self->nodes, self->n_blocks, blocks, sizeof *blocks, n_nodes);
  for (guint32 i = 0; i < n_nodes; i++)
    self->nodes.rows[i] = order[self->nodes.rows[i]];
}

/* Shortens the way for the next time. */
static guint32
find_outermost (guint32 *around, guint32 block)
{
  while (around[block] != WEFT_NONE)
    {
      if (around[around[block]] != WEFT_NONE)
        around[block] = around[around[block]];
      block = around[block];
    }

  return block;
}

/* Inner loops come first, and once found are stepped over by way of their headers. */
static void
find_loops (WeftSchedule *self)
{
  g_autofree guint32 *loops = weft_rows_new_none (self->n_blocks);
  g_autofree guint32 *around = weft_rows_new_none (self->n_blocks);
  g_autofree guint32 *stack = g_new (guint32, self->n_blocks + 1);
  g_auto (WeftDominators) dominators = { 0 };

  weft_dominators_init (&dominators, self->n_blocks, self->jumps, self->n_jumps);
  for (guint32 i = self->n_blocks; i > 0; i--)
    {
      guint32 header = dominators.order[i - 1], depth = 0;

      /* Some compilers tie every exit back to the entry, which makes no loop. */
      if (dominators.parents[header] != self->n_blocks)
        stack[depth++] = header;

      while (depth > 0)
        {
          guint32 block = stack[--depth];

          WEFT_FOR_BUCKET (jump, &dominators.entries, block)
            {
              guint32 from = self->jumps[jump].from;

              if (!weft_dominators_test (&dominators, header, from))
                continue;

              self->blocks[header].is_loop_header = TRUE;
              from = find_outermost (around, from);
              if (from != header)
                loops[stack[depth++] = from] = around[from] = header;
            }
        }
    }

  for (guint32 i = 0; i < self->n_blocks; i++)
    {
      guint32 row = dominators.order[i];
      WeftScheduledBlock *block = &self->blocks[row];

      block->loop_depth = block->is_loop_header;
      if (loops[row] != WEFT_NONE)
        block->loop_depth += self->blocks[loops[row]].loop_depth;
    }
}

static void
find_frequencies (WeftSchedule *self, WeftCatalog *catalog, const WeftGraph *graph)
{
  WeftStringId key;

  for (guint32 i = 0; i < self->n_blocks; i++)
    self->blocks[i].frequency = -1;
  if (graph->dialect->frequency_key == NULL
      || !weft_catalog_find_string (catalog, graph->dialect->frequency_key, &key))
    return;

  for (guint32 i = 0; i < graph->n_nodes; i++)
    {
      const WeftProperty *value =
          weft_catalog_find_property (catalog, graph->nodes[i].properties, key);
      double *frequency = &self->blocks[self->node_blocks[i]].frequency, number = -1;

      if (value == NULL)
        continue;
      if (value->type == WEFT_VALUE_STRING)
        number = g_ascii_strtod (weft_catalog_get_string (catalog, value->number), NULL);
      else
        weft_property_to_double (value, &number);
      if (number > *frequency && number < G_MAXDOUBLE)
        *frequency = number;
      self->max_frequency = MAX (self->max_frequency, *frequency);
    }
}

/**
 * weft_schedule_new:
 *
 * Returns: (transfer full): the graph's own blocks, or an estimate if it has none
 */
WeftSchedule *
weft_schedule_new (WeftCatalog *catalog, const WeftGraph *graph)
{
  WeftSchedule *self = g_new0 (WeftSchedule, 1);
  g_autofree guint32 *order = NULL;

  self->is_estimated = graph->n_blocks == 0;
  self->node_blocks = weft_rows_new_none (graph->n_nodes);
  order = self->is_estimated ? weft_schedule_estimate (self, graph) : take_blocks (self, graph);
  list_nodes (self, order, graph->n_nodes);

  self->blocks = g_new0 (WeftScheduledBlock, self->n_blocks);
  find_loops (self);
  find_frequencies (self, catalog, graph);

  return self;
}

void
weft_schedule_free (WeftSchedule *self)
{
  g_free (self->blocks);
  g_free (self->node_blocks);
  g_free (self->jumps);
  weft_buckets_clear (&self->nodes);
  g_free (self);
}
