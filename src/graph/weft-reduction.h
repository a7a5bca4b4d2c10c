#pragma once

#include "model/graphs/weft-graph.h"
#include "model/weft-catalog.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_FATE_SHOWN,
  WEFT_FATE_COPIED,
  WEFT_FATE_FOLDED,
  WEFT_FATE_BYPASSED,
  WEFT_FATE_HIDDEN,
  WEFT_FATE_OUT_OF_FOCUS,
} WeftNodeFate;

/**
 * WeftReducedNode:
 * @fate: a #WeftNodeFate
 * @host: for a folded node, the one that it is a port of
 * @colour: 0xffRRGGBB if a rule chose one, else 0
 */
typedef struct
{
  guint32 host;
  guint32 colour;
  guint8 fate;
  guint8 has_inputs_out_of_focus;
  guint8 has_uses_out_of_focus;
} WeftReducedNode;

/**
 * WeftReducedEdge:
 * @from: a node that is shown, copied or folded; %WEFT_NONE if the edge is gone
 * @to: a node that is shown
 *
 * An edge of the graph. One that jumps over bypassed nodes is the first of those that it joins.
 */
typedef struct
{
  guint32 from;
  guint32 to;
  guint32 to_slot;
} WeftReducedEdge;

/**
 * WeftReduction:
 * @nodes: as numbered in the graph
 * @edges: likewise
 * @effects: for each rule, the nodes or edges that it applied to
 * @is_reduced: whether any did
 *
 * What the filters leave of a graph.
 */
typedef struct
{
  WeftReducedNode *nodes;
  WeftReducedEdge *edges;
  guint32 *effects;
  gboolean is_reduced;
} WeftReduction;

typedef struct
{
  WeftStringId id;
  guint32 rgb;
} WeftNodeColour;

/**
 * WeftGraphFilters:
 * @rules: (array length=n_rules): all of them apply, in order
 * @focus: (nullable): for each node, whether it may be shown
 * @spared: the #WeftNode.id of one node that nothing hides, or 0
 * @colours: (nullable) (element-type WeftNodeColour): for single nodes, over those of the rules
 */
typedef struct
{
  const WeftGraphRule *rules;
  guint n_rules;
  const guint8 *focus;
  WeftStringId spared;
  const GArray *colours;
} WeftGraphFilters;

gboolean weft_reduction_init (WeftReduction *self,
                              WeftCatalog *catalog,
                              const WeftGraph *graph,
                              const WeftGraphFilters *filters,
                              GError **error);
void weft_reduction_clear (WeftReduction *self);

G_END_DECLS
