#pragma once

#include "model/graphs/weft-graph.h"
#include "model/weft-catalog.h"

G_BEGIN_DECLS

/**
 * WeftGraphSet:
 *
 * The groups and graphs of one snapshot, from weft_trace_get_graphs(). It never changes, and any
 * thread may read it.
 */
typedef struct _WeftGraphSet WeftGraphSet;

WeftGraphSet *weft_graph_set_ref (WeftGraphSet *self);
void weft_graph_set_unref (WeftGraphSet *self);

WeftCatalog *weft_graph_set_get_catalog (const WeftGraphSet *self);

/* Nested graphs, their nodes and their edges are not counted. */
guint32 weft_graph_set_get_n_groups (const WeftGraphSet *self);
guint32 weft_graph_set_get_n_graphs (const WeftGraphSet *self);
guint64 weft_graph_set_get_n_nodes (const WeftGraphSet *self);
guint64 weft_graph_set_get_n_edges (const WeftGraphSet *self);

/* These give %NULL for an id that the snapshot does not hold, and for method or position 0. */
const WeftGraphGroup *weft_graph_set_get_group (const WeftGraphSet *self, WeftGraphGroupId group);
const WeftGraph *weft_graph_set_get_graph (const WeftGraphSet *self, WeftGraphId graph);
const WeftMethod *weft_graph_set_get_method (const WeftGraphSet *self, WeftMethodId method);
const WeftPosition *weft_graph_set_get_position (const WeftGraphSet *self, WeftPositionId position);

/* The graphs and groups directly in @group, or at the top for %WEFT_NONE, in order of arrival.
 * A later snapshot only adds to the end of these. */
const WeftRef *
weft_graph_set_get_children (const WeftGraphSet *self, WeftGraphGroupId group, guint32 *count);
/* Only the ids of the graphs among them: the phases to step through. */
WeftRows weft_graph_set_get_phases (const WeftGraphSet *self, WeftGraphGroupId group);

/* Of a phase. Unlike weft_graph_set_get_graph(), it leaves a deferred one as it is. */
WeftStringId weft_graph_set_get_graph_name (const WeftGraphSet *self, WeftGraphId graph);

/* The saved views of all phases are numbered in the order of arrival. */
guint32 weft_graph_set_get_n_views (const WeftGraphSet *self);
const WeftSavedView *
weft_graph_set_get_view (const WeftGraphSet *self, guint32 view, WeftGraphId *graph);

/* Whether the phase changed nothing. */
gboolean weft_graph_set_is_unchanged (const WeftGraphSet *self, WeftGraphId graph);

/* The row of @group's inlining tree that @position lies in, or %WEFT_NONE. */
guint32 weft_graph_set_find_inlined_method (const WeftGraphSet *self,
                                            WeftGraphGroupId group,
                                            WeftPositionId position);

char *weft_graph_dup_part_label (const WeftGraph *self, const WeftCatalog *catalog, WeftRef ref);
char *weft_graph_set_dup_label (const WeftGraphSet *self, WeftRef ref);
char *weft_graph_set_format_position (const WeftGraphSet *self,
                                      WeftGraphGroupId group,
                                      WeftPositionId position);
void weft_position_append (const WeftPosition *self,
                           WeftStringId method,
                           const WeftCatalog *catalog,
                           GString *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftGraphSet, weft_graph_set_unref)

G_END_DECLS
