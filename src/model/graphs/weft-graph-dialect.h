#pragma once

#include <glib.h>

G_BEGIN_DECLS

/**
 * WeftGraphColour:
 * @label: for the legend; views pass it through gettext
 * @rgb: 0xRRGGBB, as the compiler's users know it on a light background
 *
 * A category of nodes, or a kind of edges.
 */
typedef struct
{
  const char *label;
  guint32 rgb;
} WeftGraphColour;

/**
 * WeftNodeCondition:
 * @key: (nullable): a property of the node, or %NULL for its label
 * @pattern: (nullable): a #GRegex that must match all of the value as text; %NULL fits any node
 */
typedef struct
{
  const char *key;
  const char *pattern;
} WeftNodeCondition;

typedef enum
{
  WEFT_RULE_HIDE,            /* the nodes and their edges */
  WEFT_RULE_BYPASS,          /* hide the nodes, and join the control flow that ran through them */
  WEFT_RULE_COPY,            /* draw a copy beside each use */
  WEFT_RULE_FOLD,            /* a node with one input becomes an output port of that input */
  WEFT_RULE_HIDE_EDGES,      /* those that run from @sources to @nodes */
  WEFT_RULE_HIDE_SELF_LOOPS, /* on the nodes */
  WEFT_RULE_COLOUR,          /* fill the nodes with @rgb */
} WeftRuleAction;

/**
 * WeftGraphRule:
 * @title: says what the rule does; views pass it through gettext. Rules that follow each other
 *   under one title are one filter, switched together
 * @is_default: whether it applies until the user says otherwise
 *
 * A filter, as data.
 */
typedef struct
{
  const char *title;
  WeftRuleAction action;
  WeftNodeCondition nodes;
  WeftNodeCondition sources;
  gboolean is_default;
  guint32 rgb;
} WeftGraphRule;

/**
 * WeftGraphDialect:
 * @categories: (array length=n_categories): at least one; #WeftNode.category indexes it
 * @edge_kinds: (array length=n_edge_kinds): at least one; #WeftEdge.kind indexes it
 * @rules: (array length=n_rules): in the order that they apply
 * @frequency_key: (nullable): the node property that says how often a node runs
 * @live_range_key: (nullable): the node property that names the live range which a node defines
 * @incidental_keys: (nullable) (array zero-terminated=1): node properties that follow from the
 *   numbering or the schedule, so that a new value is no change of the node
 * @prefers_blocks: the graphs read best as blocks that list their nodes
 *
 * What a loader knows about one compiler's graphs. It is static data of the plugin.
 */
typedef struct
{
  const char *name;
  const WeftGraphColour *categories;
  guint n_categories;
  const WeftGraphColour *edge_kinds;
  guint n_edge_kinds;
  const WeftGraphRule *rules;
  guint n_rules;
  const char *frequency_key;
  const char *live_range_key;
  const char *const *incidental_keys;
  gboolean prefers_blocks;
} WeftGraphDialect;

G_END_DECLS
