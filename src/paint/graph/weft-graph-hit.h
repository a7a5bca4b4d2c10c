#pragma once

#include "graph/weft-graph-scene.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_ITEM_NONE,
  WEFT_ITEM_NODE,  /* index: a row of the graph's nodes */
  WEFT_ITEM_ARROW, /* index: an arrow of the scene */
  WEFT_ITEM_BLOCK, /* index: a block of the schedule */
} WeftGraphItemKind;

/* Something in a scene that can be pointed at. */
typedef struct
{
  WeftGraphItemKind kind;
  guint32 index;
} WeftGraphItem;

/**
 * WeftGraphHit:
 * @box: the box that was hit, or %WEFT_NONE
 * @far_box: for the stub of a cut arrow, the box at its other end, else %WEFT_NONE
 */
typedef struct
{
  WeftGraphItem item;
  guint32 box;
  guint32 far_box;
} WeftGraphHit;

WeftGraphHit weft_graph_hit_test (const WeftGraphScene *scene, double x, double y, double reach);
WeftGraphItem weft_graph_item_for_box (const WeftGraphScene *scene, guint32 box);
gboolean
weft_graph_item_get_area (const WeftGraphScene *scene, WeftGraphItem item, WeftLayoutRect *area);

static inline gboolean
weft_graph_item_equal (WeftGraphItem a, WeftGraphItem b)
{
  return a.kind == b.kind && a.index == b.index;
}

G_END_DECLS
