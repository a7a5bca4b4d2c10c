#pragma once

#include <gio/gio.h>

#include "model/graphs/weft-graph-set.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_CHANGE_NONE,
  WEFT_CHANGE_ADDED,
  WEFT_CHANGE_REMOVED,
  WEFT_CHANGE_CHANGED,
  WEFT_N_CHANGES,
} WeftChange;

/**
 * WeftChanges:
 * @of: a #WeftChange for each row of the merged graph
 * @before_rows: for each, its row in the earlier graph, or %WEFT_NONE if it was added
 * @counts: by #WeftChange
 *
 * What became of the nodes, or of the edges.
 */
typedef struct
{
  guint8 *of;
  guint32 *before_rows;
  guint32 counts[WEFT_N_CHANGES];
} WeftChanges;

/**
 * WeftGraphDiff:
 * @set: holds @after; every string and property of the difference is in its catalog
 * @before: the earlier graph; if it is of another trace, a copy with no positions or blocks
 * @merged: @after, with the removed nodes and edges behind its own, to be drawn like any graph
 * @is_by_id: nodes were paired by their ids, and not by their names and neighbours
 *
 * The difference between two graphs. A node has changed if its label or one of its properties has,
 * other than those that its dialect calls incidental; an edge, if it joins the same nodes in other
 * slots. It never changes, and any thread may read it.
 */
typedef struct
{
  WeftGraphSet *set;
  const WeftGraph *before;
  const WeftGraph *after;
  WeftGraph merged;
  WeftChanges nodes;
  WeftChanges edges;
  gboolean is_by_id;
} WeftGraphDiff;

WeftGraphDiff *weft_graph_diff_new (WeftGraphSet *before_set,
                                    const WeftGraph *before,
                                    WeftGraphSet *after_set,
                                    const WeftGraph *after);
WeftGraphDiff *weft_graph_diff_ref (WeftGraphDiff *self);
void weft_graph_diff_unref (WeftGraphDiff *self);

WeftRef weft_graph_diff_get_ref (const WeftGraphDiff *self, WeftRefKind kind, guint32 row);

/**
 * WeftPropertyChange:
 * @before: (nullable)
 * @after: (nullable)
 */
typedef struct
{
  WeftStringId key;
  const WeftProperty *before;
  const WeftProperty *after;
  gboolean is_incidental;
} WeftPropertyChange;

GArray *weft_graph_diff_dup_property_changes (const WeftGraphDiff *self, guint32 node);

/**
 * WeftNodeEvent:
 * @node: the node in @phase or, if that removed it, in the phase before
 * @change: %WEFT_CHANGE_NONE if only its inputs changed
 */
typedef struct
{
  WeftGraphId phase;
  WeftRef node;
  WeftChange change;
  gboolean has_other_inputs;
} WeftNodeEvent;

GArray *
weft_graph_set_dup_node_history (WeftGraphSet *set, WeftRef node, GCancellable *cancellable);

/* "added", "removed" or "changed", for scripts; people get it through gettext. */
const char *weft_change_get_name (WeftChange change);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftGraphDiff, weft_graph_diff_unref)

G_END_DECLS
