#pragma once

#include "model/graphs/weft-graph-store.h"
#include "util/weft-id-map.h"
#include "util/weft-keyed-rows.h"

G_BEGIN_DECLS

/**
 * Inlining:
 *
 * BGV does not state a group's inlining tree, so it is gathered from the positions of the nodes.
 * Everything but the first two members starts as zeroes.
 */
typedef struct
{
  WeftGraphStore *store;
  WeftGraphGroupId group;
  WeftKeyedRows calls;
  WeftIdMap positions; /* to the row of the tree that each lies in */
} Inlining;

void inlining_clear (Inlining *self);
void inlining_add_root (Inlining *self, WeftMethodId method);
void inlining_add_graph (Inlining *self, const WeftGraph *graph);

G_END_DECLS
