#pragma once

#include "model/graphs/weft-graph-builder.h"
#include "util/weft-arena.h"
#include "util/weft-interner.h"

G_BEGIN_DECLS

struct _WeftGraphStore
{
  /* These never change, and do their own locking. */
  WeftCatalog *catalog;
  WeftArena *arena;
  WeftInterner *methods;
  WeftInterner *positions;

  GMutex mutex;
  WeftVector groups;       /* WeftGraphGroup */
  WeftVector graphs;       /* const WeftGraph * */
  WeftVector nested;       /* const WeftGraph * */
  WeftVector arrivals;     /* WeftRef, of groups and graphs */
  WeftVector latest_phase; /* WeftGraphId, for the top and then for each group */
};

/**
 * WeftStoredGraph:
 * @is_filled: for g_once_init_enter(), if there is a @fill
 *
 * What every graph of a store really is.
 */
typedef struct
{
  WeftGraph graph;
  WeftGraphFillFunc fill;
  guint32 key;
  gsize is_filled;
} WeftStoredGraph;

/* Tables with an entry for each group start with one for the top, whose id is %WEFT_NONE. */
static inline guint32
_weft_graph_group_get_entry (WeftGraphGroupId group)
{
  return group + 1;
}

/* Gives @graph, which is in the store's arena, its id and its place. */
void _weft_graph_store_add_graph (WeftGraphStore *self, WeftGraph *graph, gboolean is_nested);
/* Returns @graph, after filling it if it was deferred. */
const WeftGraph *_weft_graph_store_realize (WeftGraphStore *self, const WeftGraph *graph);

WeftGraphStore *_weft_graph_set_get_store (const WeftGraphSet *self);

G_END_DECLS
