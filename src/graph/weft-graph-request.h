#pragma once

#include "graph/weft-filter-book.h"
#include "graph/weft-graph-scene.h"

G_BEGIN_DECLS

/**
 * WeftGraphRequest:
 * @base_set: (nullable): holds @base, the graph to compare with
 * @shows_only_changes: in a comparison, what changed and its neighbours
 * @book: (nullable): without one, no rule applies
 * @focus: (nullable) (element-type WeftStringId): the only nodes to show
 * @colours: (nullable) (element-type WeftNodeColour)
 * @spared: the id of a node that nothing hides, or 0
 * @previous: (nullable): the scene that this one follows on the screen
 *
 * Everything that the user chose about what to show. It holds references to data that never
 * changes, so a copy can go to another thread.
 */
typedef struct
{
  WeftGraphSet *set;
  WeftGraphId graph;
  WeftGraphSet *base_set;
  WeftGraphId base;
  gboolean shows_only_changes;
  WeftGraphMode mode;
  gboolean keeps_long_edges;
  WeftFilterBook *book;
  GArray *focus;
  GArray *colours;
  WeftStringId spared;
  WeftGraphScene *previous;
  WeftSceneNudge nudge;
} WeftGraphRequest;

WeftGraphRequest *weft_graph_request_copy (const WeftGraphRequest *self);
void weft_graph_request_free (WeftGraphRequest *self);

WeftGraphScene *
weft_graph_request_run (const WeftGraphRequest *self, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftGraphRequest, weft_graph_request_free)

G_END_DECLS
