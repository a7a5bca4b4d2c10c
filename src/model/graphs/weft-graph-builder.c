#include "config.h"

#include "model/graphs/weft-graph-builder.h"

#include "model/graphs/weft-graph-private.h"
#include "util/weft-keyed-rows.h"

G_STATIC_ASSERT (WEFT_KEYED_ROWS_ABSENT == WEFT_NONE);

/* A removed node or edge keeps its row until the next commit, marked by this in its label. */
#define REMOVED WEFT_NONE

#define ID_SIZE sizeof (WeftStringId)

typedef enum
{
  LIST_NODES,
  LIST_SUCCESSORS,
  LIST_LIVE_OUT,
  N_LISTS,
} ListKind;

typedef struct
{
  WeftStringId name;
  WeftPropertiesId properties;
  guint32 counts[N_LISTS];
} PendingBlock;

typedef struct
{
  WeftStringId name;
  guint32 row;
} BlockName;

struct _WeftGraphBuilder
{
  WeftGraphStore *store;
  WeftKeyedRows nodes;       /* WeftNode */
  WeftKeyedRows edges;       /* WeftEdge, with ids for its ends */
  WeftKeyedRows live_ranges; /* WeftLiveRange */
  WeftKeyedRows block_names; /* BlockName */
  WeftVector blocks;         /* PendingBlock */
  WeftVector lists[N_LISTS]; /* WeftStringId, block after block */
  WeftVector views;          /* WeftSavedView, with their nodes in the store */
  gboolean has_removals;
  guint32 n_dropped;
};

/**
 * weft_graph_builder_new:
 *
 * Returns: (transfer full): a builder of graphs for @store
 */
WeftGraphBuilder *
weft_graph_builder_new (WeftGraphStore *store)
{
  WeftGraphBuilder *self = g_new0 (WeftGraphBuilder, 1);

  self->store = weft_graph_store_ref (store);

  return self;
}

void
weft_graph_builder_free (WeftGraphBuilder *self)
{
  weft_graph_store_unref (self->store);
  weft_keyed_rows_clear (&self->nodes);
  weft_keyed_rows_clear (&self->edges);
  weft_keyed_rows_clear (&self->live_ranges);
  weft_keyed_rows_clear (&self->block_names);
  weft_vector_clear (&self->blocks);
  weft_vector_clear (&self->views);
  for (ListKind kind = 0; kind < N_LISTS; kind++)
    weft_vector_clear (&self->lists[kind]);
  g_free (self);
}

static guint32
find_node (const WeftGraphBuilder *self, WeftStringId id)
{
  return weft_keyed_rows_find (&self->nodes, &id, ID_SIZE, sizeof (WeftNode));
}

guint32
weft_graph_builder_add_node (WeftGraphBuilder *self, const WeftNode *node)
{
  return weft_keyed_rows_put (&self->nodes, node, ID_SIZE, sizeof *node);
}

void
weft_graph_builder_add_edge (WeftGraphBuilder *self, const WeftEdge *edge)
{
  weft_keyed_rows_put (&self->edges, edge, WEFT_EDGE_KEY_SIZE, sizeof *edge);
}

void
weft_graph_builder_remove_node (WeftGraphBuilder *self, WeftStringId id)
{
  weft_graph_builder_add_node (self, &(WeftNode){ .id = id, .label = REMOVED });
  self->has_removals = TRUE;
}

void
weft_graph_builder_remove_edge (WeftGraphBuilder *self, const WeftEdge *edge)
{
  WeftEdge removed = *edge;

  removed.label = REMOVED;
  weft_graph_builder_add_edge (self, &removed);
  self->has_removals = TRUE;
}

void
weft_graph_builder_add_block (WeftGraphBuilder *self,
                              WeftStringId name,
                              WeftPropertiesId properties)
{
  BlockName entry = { name, self->blocks.length };

  weft_keyed_rows_put (&self->block_names, &entry, ID_SIZE, sizeof entry);
  *weft_vector_push (&self->blocks, PendingBlock) = (PendingBlock){ name, properties, { 0 } };
}

static void
add_to_block (WeftGraphBuilder *self, ListKind kind, WeftStringId id)
{
  g_return_if_fail (self->blocks.length > 0);

  weft_vector_last (&self->blocks, PendingBlock).counts[kind]++;
  *weft_vector_push (&self->lists[kind], WeftStringId) = id;
}

void
weft_graph_builder_add_block_node (WeftGraphBuilder *self, WeftStringId node)
{
  add_to_block (self, LIST_NODES, node);
}

void
weft_graph_builder_add_block_successor (WeftGraphBuilder *self, WeftStringId block)
{
  add_to_block (self, LIST_SUCCESSORS, block);
}

void
weft_graph_builder_add_block_live_out (WeftGraphBuilder *self, WeftStringId live_range)
{
  add_to_block (self, LIST_LIVE_OUT, live_range);
}

void
weft_graph_builder_add_live_range (WeftGraphBuilder *self, const WeftLiveRange *live_range)
{
  weft_keyed_rows_put (&self->live_ranges, live_range, ID_SIZE, sizeof *live_range);
}

static gconstpointer
store_copy (WeftGraphBuilder *self, gconstpointer data, gsize size)
{
  return size > 0 ? memcpy (weft_arena_alloc (self->store->arena, size), data, size) : NULL;
}

void
weft_graph_builder_add_view (WeftGraphBuilder *self, const WeftSavedView *view)
{
  WeftSavedView *copy = weft_vector_push (&self->views, WeftSavedView);

  *copy = *view;
  copy->nodes = store_copy (self, view->nodes, view->n_nodes * ID_SIZE);
}

static void
forget_blocks (WeftGraphBuilder *self)
{
  weft_keyed_rows_reset (&self->live_ranges);
  weft_keyed_rows_reset (&self->block_names);
  self->blocks.length = 0;
  self->views.length = 0;
  for (ListKind kind = 0; kind < N_LISTS; kind++)
    self->lists[kind].length = 0;
}

void
weft_graph_builder_clear (WeftGraphBuilder *self)
{
  weft_keyed_rows_reset (&self->nodes);
  weft_keyed_rows_reset (&self->edges);
  self->has_removals = FALSE;
  forget_blocks (self);
}

static void
sweep_removals (WeftGraphBuilder *self)
{
  g_auto (WeftKeyedRows) nodes = self->nodes;
  g_auto (WeftKeyedRows) edges = self->edges;

  self->nodes = self->edges = (WeftKeyedRows){ 0 };
  self->has_removals = FALSE;

  for (gsize i = 0; i < nodes.rows.length; i++)
    if (weft_vector_index (&nodes.rows, WeftNode, i).label != REMOVED)
      weft_graph_builder_add_node (self, &weft_vector_index (&nodes.rows, WeftNode, i));
  for (gsize i = 0; i < edges.rows.length; i++)
    if (weft_vector_index (&edges.rows, WeftEdge, i).label != REMOVED)
      weft_graph_builder_add_edge (self, &weft_vector_index (&edges.rows, WeftEdge, i));
}

static WeftNode *
store_nodes (WeftGraphBuilder *self, WeftGraph *graph)
{
  WeftNode *nodes = weft_arena_array (self->store->arena, WeftNode, self->nodes.rows.length);

  graph->nodes = nodes;
  graph->n_nodes = self->nodes.rows.length;
  for (guint32 row = 0; row < graph->n_nodes; row++)
    {
      nodes[row] = weft_vector_index (&self->nodes.rows, WeftNode, row);
      nodes[row].block = WEFT_NONE;
    }

  return nodes;
}

static WeftEdge *
store_edges (WeftGraphBuilder *self, WeftGraph *graph)
{
  WeftEdge *edges = weft_arena_array (self->store->arena, WeftEdge, self->edges.rows.length);

  graph->edges = edges;
  for (gsize i = 0; i < self->edges.rows.length; i++)
    {
      WeftEdge edge = weft_vector_index (&self->edges.rows, WeftEdge, i);

      edge.from = find_node (self, edge.from);
      edge.to = find_node (self, edge.to);
      if (edge.from != WEFT_NONE && edge.to != WEFT_NONE)
        edges[graph->n_edges++] = edge;
    }
  self->n_dropped = self->edges.rows.length - graph->n_edges;

  return edges;
}

static void
store_live_ranges (WeftGraphBuilder *self, WeftGraph *graph)
{
  graph->n_live_ranges = self->live_ranges.rows.length;
  graph->live_ranges =
      store_copy (self, self->live_ranges.rows.data, graph->n_live_ranges * sizeof (WeftLiveRange));
}

static guint32
resolve (WeftGraphBuilder *self, ListKind kind, WeftStringId id, WeftNode *nodes, guint32 block)
{
  guint32 row;

  switch (kind)
    {
    case LIST_NODES:
      row = find_node (self, id);
      if (row == WEFT_NONE || nodes[row].block != WEFT_NONE)
        return WEFT_NONE;
      nodes[row].block = block;
      return row;

    case LIST_SUCCESSORS:
      row = weft_keyed_rows_find (&self->block_names, &id, ID_SIZE, sizeof (BlockName));
      if (row == WEFT_NONE)
        return WEFT_NONE;
      return weft_vector_index (&self->block_names.rows, BlockName, row).row;

    default:
      return weft_keyed_rows_find (&self->live_ranges, &id, ID_SIZE, sizeof (WeftLiveRange));
    }
}

static void
store_lists (WeftGraphBuilder *self, ListKind kind, WeftBlock *blocks, WeftNode *nodes)
{
  const WeftStringId *ids = self->lists[kind].data;
  guint32 *rows = weft_arena_array (self->store->arena, guint32, self->lists[kind].length);

  for (guint32 b = 0; b < self->blocks.length; b++)
    {
      WeftRows *lists[N_LISTS] = { &blocks[b].nodes, &blocks[b].successors, &blocks[b].live_out };
      guint32 count = 0;

      for (guint32 i = weft_vector_index (&self->blocks, PendingBlock, b).counts[kind]; i > 0; i--)
        {
          rows[count] = resolve (self, kind, *ids++, nodes, b);
          count += rows[count] != WEFT_NONE;
        }
      *lists[kind] = (WeftRows){ rows, count };
      rows += count;
    }
}

static void
store_blocks (WeftGraphBuilder *self, WeftGraph *graph, WeftNode *nodes)
{
  WeftBlock *blocks = weft_arena_array (self->store->arena, WeftBlock, self->blocks.length);

  graph->blocks = blocks;
  graph->n_blocks = self->blocks.length;
  for (guint32 b = 0; b < graph->n_blocks; b++)
    {
      blocks[b].name = weft_vector_index (&self->blocks, PendingBlock, b).name;
      blocks[b].properties = weft_vector_index (&self->blocks, PendingBlock, b).properties;
    }
  for (ListKind kind = 0; kind < N_LISTS; kind++)
    store_lists (self, kind, blocks, nodes);
}

static guint64
hash_words (guint32 a, guint32 b, guint32 c, guint32 d, guint64 seed)
{
  guint64 hash = weft_hash_mix (weft_hash_mix (1, seed), (guint64) a << 32 | b);

  return weft_hash_mix (weft_hash_mix (hash, (guint64) c << 32 | d), 0);
}

/* A sum, so that the order of the records does not count. */
static guint64
compute_digest (const WeftGraph *graph)
{
  const WeftNode *nodes = graph->nodes;
  guint64 digest = 0;

  for (const WeftNode *node = nodes; node < nodes + graph->n_nodes; node++)
    {
      guint64 block = node->block == WEFT_NONE ? 0 : graph->blocks[node->block].name;

      digest += hash_words (node->id, node->label, node->detail, node->properties,
                            block << 32 | node->position);
    }
  for (const WeftEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    digest += hash_words (nodes[edge->from].id, nodes[edge->to].id, edge->from_slot, edge->to_slot,
                          G_MAXUINT64);
  for (const WeftBlock *block = graph->blocks; block < graph->blocks + graph->n_blocks; block++)
    for (guint32 i = 0; i < block->successors.count; i++)
      digest += hash_words (block->name, graph->blocks[block->successors.rows[i]].name, 0, 0,
                            G_MAXUINT64 - 1);

  return digest;
}

static WeftStoredGraph *
new_graph (WeftGraphStore *store, const WeftGraphInfo *info)
{
  WeftStoredGraph *stored = weft_arena_array (store->arena, WeftStoredGraph, 1);

  *stored = (WeftStoredGraph){
    .graph = { .group = info->group,
               .name = info->name,
               .properties = info->properties,
               .dialect = info->dialect },
  };

  return stored;
}

static void
store_contents (WeftGraphBuilder *self,
                WeftGraph *graph,
                WeftGraphClassifier classify,
                gpointer classify_data)
{
  WeftNode *nodes;
  WeftEdge *edges;

  if (self->has_removals)
    sweep_removals (self);
  nodes = store_nodes (self, graph);
  edges = store_edges (self, graph);
  store_live_ranges (self, graph);
  store_blocks (self, graph, nodes);
  graph->n_views = self->views.length;
  graph->views = store_copy (self, self->views.data, graph->n_views * sizeof (WeftSavedView));
  forget_blocks (self);

  if (classify != NULL)
    classify (graph, nodes, edges, classify_data);
  g_assert (graph->dialect != NULL);

  graph->digest = compute_digest (graph);
}

/**
 * weft_graph_builder_commit:
 *
 * Returns: (transfer none): the graph, which lives as long as the store
 */
const WeftGraph *
weft_graph_builder_commit (WeftGraphBuilder *self, const WeftGraphInfo *info)
{
  WeftGraph *graph = &new_graph (self->store, info)->graph;

  store_contents (self, graph, info->classify, info->classify_data);
  _weft_graph_store_add_graph (self->store, graph, info->is_nested);

  return graph;
}

/* Adds a graph that takes no time and no memory until weft_graph_set_get_graph() asks for it. */
WeftGraphId
weft_graph_store_defer (WeftGraphStore *self, const WeftDeferredGraph *deferred)
{
  WeftStoredGraph *stored = new_graph (self, &deferred->info);

  stored->graph.n_nodes = deferred->n_nodes;
  stored->graph.n_edges = deferred->n_edges;
  stored->fill = deferred->fill;
  stored->key = deferred->key;
  _weft_graph_store_add_graph (self, &stored->graph, FALSE);

  return stored->graph.id;
}

const WeftGraph *
_weft_graph_store_realize (WeftGraphStore *self, const WeftGraph *graph)
{
  WeftStoredGraph *stored = (WeftStoredGraph *) graph;

  if (stored->fill != NULL && g_once_init_enter (&stored->is_filled))
    {
      g_autoptr (WeftGraphBuilder) builder = weft_graph_builder_new (self);
      WeftGraph filled = { .dialect = graph->dialect };

      stored->fill (builder, self->catalog, stored->key);
      store_contents (builder, &filled, NULL, NULL);
      g_assert (filled.n_nodes == graph->n_nodes && filled.n_edges == graph->n_edges);

      /* Snapshots being taken read the other fields meanwhile. */
      stored->graph.nodes = filled.nodes;
      stored->graph.edges = filled.edges;
      stored->graph.blocks = filled.blocks;
      stored->graph.n_blocks = filled.n_blocks;
      stored->graph.digest = filled.digest;
      g_once_init_leave (&stored->is_filled, TRUE);
    }

  return graph;
}

/* How many edges the latest commit left out. */
guint32
weft_graph_builder_get_n_dropped (const WeftGraphBuilder *self)
{
  return self->n_dropped;
}
