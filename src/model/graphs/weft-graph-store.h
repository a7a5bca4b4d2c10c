#pragma once

#include "model/graphs/weft-graph-set.h"

G_BEGIN_DECLS

/**
 * WeftGraphStore:
 *
 * Where the groups and graphs of a load collect, from weft_builder_get_graphs(). It only grows,
 * and every call may come from any thread. Graphs enter it through a #WeftGraphBuilder.
 */
typedef struct _WeftGraphStore WeftGraphStore;

/* For whoever runs a load. */
WeftGraphStore *weft_graph_store_new (WeftCatalog *catalog);
WeftGraphStore *weft_graph_store_ref (WeftGraphStore *self);
void weft_graph_store_unref (WeftGraphStore *self);
WeftGraphSet *weft_graph_store_snapshot (WeftGraphStore *self);

/* For loaders. A group may learn its name, its properties and its methods after its graphs. */
WeftGraphGroupId weft_graph_store_add_group (WeftGraphStore *self,
                                             WeftGraphGroupId parent,
                                             WeftStringId name,
                                             WeftPropertiesId properties);
void weft_graph_store_update_group (WeftGraphStore *self,
                                    WeftGraphGroupId group,
                                    WeftStringId name,
                                    WeftPropertiesId properties);
void weft_graph_store_set_group_origin (WeftGraphStore *self,
                                        WeftGraphGroupId group,
                                        WeftStringId origin,
                                        WeftPropertiesId document);
guint32 weft_graph_store_add_inlined_method (WeftGraphStore *self,
                                             WeftGraphGroupId group,
                                             const WeftInlinedMethod *method);
WeftMethodId weft_graph_store_add_method (WeftGraphStore *self, const WeftMethod *method);
WeftPositionId weft_graph_store_add_position (WeftGraphStore *self, const WeftPosition *position);

gboolean weft_graph_store_is_empty (WeftGraphStore *self);
const WeftMethod *weft_graph_store_get_method (const WeftGraphStore *self, WeftMethodId method);
const WeftPosition *weft_graph_store_get_position (const WeftGraphStore *self,
                                                   WeftPositionId position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftGraphStore, weft_graph_store_unref)

G_END_DECLS
