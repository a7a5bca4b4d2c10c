#include "config.h"

#include "loaders/igv-xml/grammar.h"

#include "loaders/igv-xml/mender.h"

#define NEEDS_NAME .required = ATTRIBUTE_BIT (ATTRIBUTE_NAME)
#define NEEDS_ID .required = ATTRIBUTE_BIT (ATTRIBUTE_ID)
#define NEEDS_ENDS .required = (ATTRIBUTE_BIT (ATTRIBUTE_FROM) | ATTRIBUTE_BIT (ATTRIBUTE_TO))

const ElementSyntax element_syntax[N_ELEMENTS] = {
  [ELEMENT_OUTSIDE] = { .children = { ELEMENT_STREAM } },
  [ELEMENT_STREAM] = { MENDER_ROOT,
                       .children = { ELEMENT_DOCUMENT, ELEMENT_GROUP, ELEMENT_GRAPH } },
  [ELEMENT_DOCUMENT] = { "graphDocument",
                         .children = { ELEMENT_GROUP, ELEMENT_GRAPH, ELEMENT_PROPERTIES } },
  [ELEMENT_GROUP] = { "group", .children = { ELEMENT_GRAPH, ELEMENT_GROUP, ELEMENT_PROPERTIES,
                                             ELEMENT_METHOD, ELEMENT_ASSEMBLY } },
  [ELEMENT_PROPERTIES] = { "properties", .children = { ELEMENT_PROPERTY } },
  [ELEMENT_PROPERTY] = { "p", NEEDS_NAME, .has_text = TRUE },
  [ELEMENT_METHOD] = { "method",
                       .children = { ELEMENT_BYTECODES, ELEMENT_INLINED, ELEMENT_PROPERTIES } },
  [ELEMENT_INLINED] = { "inlined", .children = { ELEMENT_METHOD } },
  [ELEMENT_BYTECODES] = { "bytecodes", .has_text = TRUE },
  [ELEMENT_ASSEMBLY] = { "assembly", .has_text = TRUE },
  [ELEMENT_GRAPH] = { "graph",
                      .children = { ELEMENT_NODES, ELEMENT_EDGES, ELEMENT_CONTROL_FLOW,
                                    ELEMENT_PROPERTIES, ELEMENT_LIVE_RANGES, ELEMENT_STATES } },
  [ELEMENT_NODES] = { "nodes", .children = { ELEMENT_NODE, ELEMENT_REMOVE_NODE } },
  [ELEMENT_NODE] = { "node", .children = { ELEMENT_PROPERTIES }, NEEDS_ID },
  [ELEMENT_REMOVE_NODE] = { "removeNode", NEEDS_ID },
  [ELEMENT_EDGES] = { "edges", .children = { ELEMENT_EDGE, ELEMENT_REMOVE_EDGE } },
  [ELEMENT_EDGE] = { "edge", NEEDS_ENDS },
  [ELEMENT_REMOVE_EDGE] = { "removeEdge", NEEDS_ENDS },
  [ELEMENT_CONTROL_FLOW] = { "controlFlow", .children = { ELEMENT_BLOCK } },
  [ELEMENT_BLOCK] = { "block",
                      .children = { ELEMENT_BLOCK_NODES, ELEMENT_SUCCESSORS, ELEMENT_LIVE_OUT },
                      NEEDS_NAME },
  [ELEMENT_SUCCESSORS] = { "successors", .children = { ELEMENT_SUCCESSOR } },
  [ELEMENT_SUCCESSOR] = { "successor", NEEDS_NAME },
  [ELEMENT_BLOCK_NODES] = { "nodes", .children = { ELEMENT_BLOCK_NODE } },
  [ELEMENT_BLOCK_NODE] = { "node", NEEDS_ID },
  [ELEMENT_LIVE_OUT] = { "liveOut", .children = { ELEMENT_LIVE_OUT_RANGE } },
  [ELEMENT_LIVE_OUT_RANGE] = { "lrg", NEEDS_ID },
  [ELEMENT_LIVE_RANGES] = { "liveRanges", .children = { ELEMENT_LIVE_RANGE } },
  [ELEMENT_LIVE_RANGE] = { "lrg", .children = { ELEMENT_PROPERTIES }, NEEDS_ID },
  [ELEMENT_STATES] = { "graphStates", .children = { ELEMENT_STATE } },
  [ELEMENT_STATE] = { "state", .children = { ELEMENT_STATE_DIFFERENCE, ELEMENT_VISIBLE_NODES } },
  [ELEMENT_STATE_DIFFERENCE] = { .tag = "difference" },
  [ELEMENT_VISIBLE_NODES] = { "visibleNodes", .children = { ELEMENT_VISIBLE_NODE } },
  [ELEMENT_VISIBLE_NODE] = { "node", NEEDS_ID },
};

const char *const attribute_names[N_ATTRIBUTES] = {
  [ATTRIBUTE_NAME] = "name",
  [ATTRIBUTE_ID] = "id",
  [ATTRIBUTE_FROM] = "from",
  [ATTRIBUTE_TO] = "to",
  [ATTRIBUTE_LABEL] = "label",
  [ATTRIBUTE_TYPE] = "type",
  [ATTRIBUTE_SHORT_NAME] = "shortName",
  [ATTRIBUTE_DIFFERENCE] = "difference",
  [ATTRIBUTE_ALL] = "all",
  [ATTRIBUTE_VALUE] = "value",
  [ATTRIBUTE_FROM_INDEX] = "fromIndex",
  [ATTRIBUTE_TO_INDEX] = "toIndex",
  [ATTRIBUTE_INDEX] = "index",
  [ATTRIBUTE_BCI] = "bci",
};

/* Most candidates differ in their first letter, which saves the call. */
static inline gboolean
is_same_word (const char *a, const char *b)
{
  return a[0] == b[0] && g_str_equal (a, b);
}

Element
grammar_find_child (Element parent, const char *tag)
{
  for (const guint8 *child = element_syntax[parent].children; *child != ELEMENT_OUTSIDE; child++)
    if (is_same_word (element_syntax[*child].tag, tag))
      return *child;

  /* As JDK 8 spells it. */
  if (parent == ELEMENT_METHOD && g_str_equal (tag, "inline"))
    return ELEMENT_INLINED;

  return ELEMENT_OUTSIDE;
}

Attribute
grammar_find_attribute (const char *name)
{
  Attribute attribute = 0;

  while (attribute < N_ATTRIBUTES && !is_same_word (attribute_names[attribute], name))
    attribute++;

  return attribute;
}
