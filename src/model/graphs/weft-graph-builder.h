#pragma once

#include "model/graphs/weft-graph-store.h"

G_BEGIN_DECLS

/**
 * WeftGraphBuilder:
 *
 * Takes one graph at a time, from one thread at a time, and is used again for the next. Nodes,
 * blocks and live ranges are referred to by their ids and names, which may be defined later.
 */
typedef struct _WeftGraphBuilder WeftGraphBuilder;

/**
 * WeftGraphClassifier:
 * @nodes: (array length=graph.n_nodes): those of @graph, to be changed
 * @edges: (array length=graph.n_edges): likewise, with rows for their ends
 *
 * Fills in what depends on the whole graph, such as the kinds of edges or the dialect.
 */
typedef void (*WeftGraphClassifier) (WeftGraph *graph,
                                     WeftNode *nodes,
                                     WeftEdge *edges,
                                     gpointer user_data);

/**
 * WeftGraphInfo:
 * @dialect: may be left to @classify
 * @is_nested: the graph is the value of a property, and no phase of @group
 * @classify: (nullable)
 */
typedef struct
{
  WeftGraphGroupId group;
  WeftStringId name;
  WeftPropertiesId properties;
  const WeftGraphDialect *dialect;
  gboolean is_nested;
  WeftGraphClassifier classify;
  gpointer classify_data;
} WeftGraphInfo;

WeftGraphBuilder *weft_graph_builder_new (WeftGraphStore *store);
void weft_graph_builder_free (WeftGraphBuilder *self);

/* Replaces a node with the same id. The row that it returns holds unless nodes are removed. */
guint32 weft_graph_builder_add_node (WeftGraphBuilder *self, const WeftNode *node);
/* Here the @edge's `from` and `to` are ids of nodes. It replaces an edge that it agrees with in
 * both ends and both slots. */
void weft_graph_builder_add_edge (WeftGraphBuilder *self, const WeftEdge *edge);

/* The three calls after this one add to the latest block. */
void weft_graph_builder_add_block (WeftGraphBuilder *self,
                                   WeftStringId name,
                                   WeftPropertiesId properties);
void weft_graph_builder_add_block_node (WeftGraphBuilder *self, WeftStringId node);
void weft_graph_builder_add_block_successor (WeftGraphBuilder *self, WeftStringId block);
void weft_graph_builder_add_block_live_out (WeftGraphBuilder *self, WeftStringId live_range);
void weft_graph_builder_add_live_range (WeftGraphBuilder *self, const WeftLiveRange *live_range);
void weft_graph_builder_add_view (WeftGraphBuilder *self, const WeftSavedView *view);

/* For graphs that are given as changes. Removing a node leaves its edges. */
void weft_graph_builder_remove_node (WeftGraphBuilder *self, WeftStringId id);
void weft_graph_builder_remove_edge (WeftGraphBuilder *self, const WeftEdge *edge);

/* Stores the graph, and forgets its blocks, live ranges and views. Its nodes and edges stay, to be
 * changed into the next graph, until weft_graph_builder_clear(). A loader then calls
 * weft_builder_publish(). Edges with an undefined end are left out, and counted by
 * weft_graph_builder_get_n_dropped(). */
const WeftGraph *weft_graph_builder_commit (WeftGraphBuilder *self, const WeftGraphInfo *info);
void weft_graph_builder_clear (WeftGraphBuilder *self);
guint32 weft_graph_builder_get_n_dropped (const WeftGraphBuilder *self);

/* Adds the nodes, edges and blocks of a deferred graph, on whatever thread first asks for it. */
typedef void (*WeftGraphFillFunc) (WeftGraphBuilder *builder, WeftCatalog *catalog, guint32 key);

/**
 * WeftDeferredGraph:
 * @info: has a dialect and no classifier, and is not nested
 * @n_nodes: with @n_edges, what @fill will add
 * @key: tells @fill which graph is meant, for example by the id of a packed text
 *
 * For inputs that hold far more graphs than anybody will open.
 */
typedef struct
{
  WeftGraphInfo info;
  guint32 n_nodes;
  guint32 n_edges;
  WeftGraphFillFunc fill;
  guint32 key;
} WeftDeferredGraph;

WeftGraphId weft_graph_store_defer (WeftGraphStore *self, const WeftDeferredGraph *deferred);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftGraphBuilder, weft_graph_builder_free)

G_END_DECLS
