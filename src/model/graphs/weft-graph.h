#pragma once

#include "model/graphs/weft-graph-dialect.h"
#include "model/weft-property.h"

G_BEGIN_DECLS

/* Numbered from 0 in order of arrival, and the same in every snapshot of a load. */
typedef guint32 WeftGraphGroupId;
typedef guint32 WeftGraphId;

/* Set in the id of a graph that is the value of a property, and no phase of its group. */
#define WEFT_GRAPH_NESTED (1u << 31)

/* Equal definitions have one id, and 0 is none. */
typedef guint32 WeftMethodId;
typedef guint32 WeftPositionId;

/**
 * WeftNode:
 * @id: as in the file; the same node has the same one in every graph of its group
 * @shown_id: what the compiler's users call it
 * @label: one line
 * @detail: what else is worth a glance, such as its type or its operands; may be long
 * @position: the code that it came from
 * @block: a row of the graph's blocks, or %WEFT_NONE; the builder fills it in
 * @category: a row of the dialect's categories
 */
typedef struct
{
  WeftStringId id;
  WeftStringId shown_id;
  WeftStringId label;
  WeftStringId detail;
  WeftPropertiesId properties;
  WeftPositionId position;
  guint32 block;
  guint8 category;
} WeftNode;

typedef enum
{
  WEFT_FLOW_DATA,             /* a value, a state or any other dependency */
  WEFT_FLOW_ANCHOR,           /* ties a floating node to a place in the control flow */
  WEFT_FLOW_CONTROL,          /* control runs along the edge */
  WEFT_FLOW_CONTROL_REVERSED, /* control runs against it, from the end of a loop to its header */
} WeftFlow;

/**
 * WeftEdge:
 * @from: the row of the definition or the predecessor
 * @to: the row of the user or the successor
 * @from_slot: edges with the same @from and @from_slot leave one output
 * @to_slot: orders the inputs of @to; slots have gaps, and one may take several edges
 * @label: the name of the port, if the file has one
 * @type: the file's own word for its kind, if it has one
 * @kind: a row of the dialect's edge kinds
 * @flow: a #WeftFlow
 *
 * No two edges of a graph agree in both ends and both slots.
 */
typedef struct
{
  guint32 from;
  guint32 to;
  guint32 from_slot;
  guint32 to_slot;
  WeftStringId label;
  WeftStringId type;
  guint8 kind;
  guint8 flow;
} WeftEdge;

/* The ends and the slots, which tell edges apart. */
#define WEFT_EDGE_KEY_SIZE offsetof (WeftEdge, label)

typedef struct
{
  const guint32 *rows;
  guint32 count;
} WeftRows;

/**
 * WeftBlock:
 * @nodes: in the order of the file, which may be the schedule; a node is in one block at most
 * @successors: rows of the graph's blocks
 * @live_out: rows of the graph's live ranges
 */
typedef struct
{
  WeftStringId name;
  WeftPropertiesId properties;
  WeftRows nodes;
  WeftRows successors;
  WeftRows live_out;
} WeftBlock;

typedef struct
{
  WeftStringId id;
  WeftPropertiesId properties;
} WeftLiveRange;

/**
 * WeftSavedView:
 * @distance: compare the graph with the one so many phases later; 0 for no comparison
 * @nodes: (array length=n_nodes): the ids of those to show, unless it @shows_all
 *
 * A way of looking at a graph, which its file asks for.
 */
typedef struct
{
  gint32 distance;
  gboolean shows_all;
  guint32 n_nodes;
  const WeftStringId *nodes;
} WeftSavedView;

/**
 * WeftGraph:
 * @group: %WEFT_NONE for a graph outside any group
 * @previous: the graph before it in its group, or %WEFT_NONE
 * @properties: those of %WEFT_VALUE_TEXT are its listings
 * @digest: equal for graphs of one trace with equal nodes, edges and blocks, in whatever order
 *
 * One phase of a compilation. It never changes, and lives as long as any snapshot that holds it.
 */
typedef struct
{
  WeftGraphId id;
  WeftGraphGroupId group;
  WeftGraphId previous;
  WeftStringId name;
  WeftPropertiesId properties;
  guint32 n_nodes;
  guint32 n_edges;
  guint32 n_blocks;
  guint32 n_live_ranges;
  const WeftNode *nodes;
  const WeftEdge *edges;
  const WeftBlock *blocks;
  const WeftLiveRange *live_ranges;
  const WeftGraphDialect *dialect;
  guint64 digest;
  guint32 n_views;
  const WeftSavedView *views;
} WeftGraph;

/**
 * WeftMethod:
 * @bytecodes: a listing; a line about an instruction starts with its index
 */
typedef struct
{
  WeftStringId name;
  WeftStringId short_name;
  WeftStringId bytecodes;
  WeftPropertiesId properties;
} WeftMethod;

/**
 * WeftPosition:
 * @method: 0 if only the group's inlining tree can tell
 * @bci: the index of a bytecode, or negative
 * @line: 0 if it is not known
 * @caller: where @method was inlined
 *
 * The innermost frame of an inlining stack.
 */
typedef struct
{
  WeftMethodId method;
  gint32 bci;
  WeftStringId file;
  guint32 line;
  WeftPositionId caller;
} WeftPosition;

/**
 * WeftInlinedMethod:
 * @parent: an earlier row of the tree, or %WEFT_NONE for the method that was compiled
 * @bci: the call site in @parent
 */
typedef struct
{
  WeftMethodId method;
  guint32 parent;
  gint32 bci;
} WeftInlinedMethod;

/**
 * WeftGraphGroup:
 * @parent: an earlier group, or %WEFT_NONE
 * @properties: those of %WEFT_VALUE_TEXT are its listings
 * @origin: the file or the connection that a group at the top came from, if the loader says
 * @document: the properties of @origin as a whole
 * @methods: (array length=n_methods): the inlining tree
 *
 * Usually one compilation.
 */
typedef struct
{
  WeftGraphGroupId parent;
  WeftStringId name;
  WeftPropertiesId properties;
  WeftStringId origin;
  WeftPropertiesId document;
  guint32 n_methods;
  const WeftInlinedMethod *methods;
} WeftGraphGroup;

/* The row of the node with this #WeftNode.id, or %WEFT_NONE. Takes linear time. */
guint32 weft_graph_find_node (const WeftGraph *self, WeftStringId id);

static inline gboolean
weft_edge_is_control (const WeftEdge *self)
{
  return self->flow >= WEFT_FLOW_CONTROL;
}

static inline WeftRef
weft_ref_for_graph_group (WeftGraphGroupId group)
{
  return (WeftRef){ WEFT_REF_GRAPH_GROUP, 0, 0, group };
}

static inline WeftRef
weft_ref_for_graph (WeftGraphId graph)
{
  return (WeftRef){ WEFT_REF_GRAPH, graph, 0, 0 };
}

static inline WeftRef
weft_ref_for_node (WeftGraphId graph, guint32 row)
{
  return (WeftRef){ WEFT_REF_NODE, graph, 0, row };
}

/* Whether @ref is a graph or a part of one, which its owner then names. */
static inline gboolean
weft_ref_is_in_graph (WeftRef ref)
{
  return ref.kind >= WEFT_REF_GRAPH && ref.kind <= WEFT_REF_BLOCK;
}

/* A property that points at a node. One that points at a graph is a plain number. */
static inline WeftProperty
weft_property_node (WeftStringId key, WeftGraphId graph, guint32 row)
{
  return weft_property_number (key, WEFT_VALUE_NODE, (guint64) graph << 32 | row);
}

static inline WeftRef
weft_property_get_node (const WeftProperty *self)
{
  return weft_ref_for_node (self->number >> 32, (guint32) self->number);
}

G_END_DECLS
