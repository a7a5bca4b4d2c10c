#pragma once

#include "graph/layout/weft-layout.h"
#include "graph/weft-graph-diff.h"
#include "graph/weft-reduction.h"
#include "graph/weft-schedule.h"
#include "model/graphs/weft-graph-set.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_GRAPH_MODE_NODES,
  WEFT_GRAPH_MODE_CLUSTERS, /* nodes, in a frame for each block */
  WEFT_GRAPH_MODE_BLOCKS,   /* the control-flow graph, with nodes as rows */
} WeftGraphMode;

/* The measures of boxes, in pixels at a scale of 1. */
#define WEFT_BOX_PADDING 8
#define WEFT_BOX_WORD_GAP 5
#define WEFT_BOX_TITLE_HEIGHT 24
#define WEFT_BOX_DETAIL_HEIGHT 12
#define WEFT_BOX_PORT_HEIGHT 16
#define WEFT_BOX_COPY_HEIGHT 18
#define WEFT_BOX_ROW_HEIGHT 17
#define WEFT_BOX_BAR_SPACING 24
#define WEFT_BOX_FONT_SIZE 12
#define WEFT_BOX_SMALL_FONT_SIZE 11

typedef enum
{
  WEFT_BOX_NODE,
  WEFT_BOX_COPY,
  WEFT_BOX_BLOCK,
} WeftBoxKind;

/**
 * WeftSceneBox:
 * @key: the same for this box in the scene of another phase
 * @row: a node, or a block of the schedule
 * @first_cell: the first of its @n_cells
 * @indent: in a block, where the labels of the rows start
 * @text_width: in a block, where the text ends and the live ranges start
 * @is_held: the user put it where it is
 */
typedef struct
{
  guint64 key;
  WeftBoxKind kind;
  guint32 row;
  guint32 first_cell;
  guint32 n_cells;
  int indent;
  int text_width;
  gboolean is_held;
} WeftSceneBox;

/**
 * WeftSceneCell:
 * @area: within its box
 * @node: the node that it stands for, or %WEFT_NONE
 * @text: the name of a port, or what follows the label in a row
 *
 * A named output port of a node, or a row of a block.
 */
typedef struct
{
  WeftLayoutRect area;
  guint32 node;
  const char *text;
} WeftSceneCell;

/**
 * WeftSceneArrow:
 * @edge: a row of the graph's edges, or %WEFT_NONE for a jump between blocks
 * @is_reversed: it is drawn from the edge's target to its source
 */
typedef struct
{
  guint64 key;
  guint32 edge;
  gboolean is_reversed;
} WeftSceneArrow;

/**
 * WeftSceneBar:
 * @range: a row of the graph's live ranges
 * @has_heading: it is the one bar of its range in the block that shows the name
 * @is_defined: by the row at its top; otherwise it comes into the block live
 *
 * A stretch of a block in which a live range is live, in the coordinates of its @box.
 */
typedef struct
{
  guint32 box;
  guint32 range;
  int x;
  int top;
  int bottom;
  gboolean has_heading;
  gboolean is_defined;
} WeftSceneBar;

/* Where a node is drawn: as a box, or as a cell of one. Either may be %WEFT_NONE. */
typedef struct
{
  guint32 box;
  guint32 cell;
} WeftScenePlace;

/**
 * WeftGraphScene:
 * @diff: (nullable): if @graph is its merged one
 * @schedule: (nullable): unless the mode is %WEFT_GRAPH_MODE_NODES
 * @places: for each node; that of a copied node is its first copy
 * @links: the ends of each arrow
 * @cluster_blocks: the block of each of the layout's clusters
 * @inputs: the arrows into each box, from left to right
 * @outputs: the arrows out of each box
 *
 * A graph as it is shown: filtered, turned into boxes and arrows, and laid out. Boxes and arrows
 * are numbered as in @layout. It never changes, and any thread may read it.
 */
typedef struct
{
  WeftGraphSet *set;
  WeftCatalog *catalog;
  const WeftGraph *graph;
  WeftGraphDiff *diff;
  WeftGraphMode mode;
  WeftReduction reduction;
  WeftSchedule *schedule;

  guint32 n_boxes;
  guint32 n_arrows;
  guint32 n_bars;
  WeftSceneBox *boxes;
  WeftSceneCell *cells;
  WeftSceneArrow *arrows;
  WeftSceneBar *bars;
  WeftLayoutEdge *links;
  WeftScenePlace *places;
  guint32 *cluster_blocks;
  WeftBuckets inputs;
  WeftBuckets outputs;
  GStringChunk *texts;

  WeftLayout *layout;
} WeftGraphScene;

/* A box that the user dragged, and how far. */
typedef struct
{
  guint32 box;
  int dx;
  int dy;
} WeftSceneNudge;

/**
 * WeftSceneOptions:
 * @diff: (nullable): if the graph is its merged one
 * @nudge: in @previous
 * @previous: (nullable): what it has in common with this scene stays near its place
 */
typedef struct
{
  WeftGraphMode mode;
  WeftGraphFilters filters;
  gboolean keeps_long_edges;
  WeftGraphDiff *diff;
  const WeftGraphScene *previous;
  WeftSceneNudge nudge;
} WeftSceneOptions;

WeftGraphScene *weft_graph_scene_new (WeftGraphSet *set,
                                      const WeftGraph *graph,
                                      const WeftSceneOptions *options,
                                      GCancellable *cancellable,
                                      GError **error);
WeftGraphScene *weft_graph_scene_ref (WeftGraphScene *self);
void weft_graph_scene_unref (WeftGraphScene *self);

char *weft_graph_scene_dup_summary (const WeftGraphScene *self);
char *weft_graph_scene_dup_block_name (const WeftGraphScene *self, guint32 block);
WeftLayoutRect weft_graph_scene_get_area (const WeftGraphScene *self, WeftScenePlace place);
guint32 *weft_graph_scene_match_boxes (const WeftGraphScene *self, const WeftGraphScene *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftGraphScene, weft_graph_scene_unref)

G_END_DECLS
