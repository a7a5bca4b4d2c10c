#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What a tag means, which depends on its parent. */
typedef enum
{
  ELEMENT_OUTSIDE,
  ELEMENT_STREAM,
  ELEMENT_DOCUMENT,
  ELEMENT_GROUP,
  ELEMENT_PROPERTIES,
  ELEMENT_PROPERTY,
  ELEMENT_METHOD,
  ELEMENT_INLINED,
  ELEMENT_BYTECODES,
  ELEMENT_ASSEMBLY,
  ELEMENT_GRAPH,
  ELEMENT_NODES,
  ELEMENT_NODE,
  ELEMENT_REMOVE_NODE,
  ELEMENT_EDGES,
  ELEMENT_EDGE,
  ELEMENT_REMOVE_EDGE,
  ELEMENT_CONTROL_FLOW,
  ELEMENT_BLOCK,
  ELEMENT_SUCCESSORS,
  ELEMENT_SUCCESSOR,
  ELEMENT_BLOCK_NODES,
  ELEMENT_BLOCK_NODE,
  ELEMENT_LIVE_OUT,
  ELEMENT_LIVE_OUT_RANGE,
  ELEMENT_LIVE_RANGES,
  ELEMENT_LIVE_RANGE,
  ELEMENT_STATES,
  ELEMENT_STATE,
  ELEMENT_STATE_DIFFERENCE,
  ELEMENT_VISIBLE_NODES,
  ELEMENT_VISIBLE_NODE,
  N_ELEMENTS,
} Element;

typedef enum
{
  ATTRIBUTE_NAME,
  ATTRIBUTE_ID,
  ATTRIBUTE_FROM,
  ATTRIBUTE_TO,
  ATTRIBUTE_LABEL,
  ATTRIBUTE_TYPE,
  ATTRIBUTE_SHORT_NAME,
  ATTRIBUTE_DIFFERENCE,
  ATTRIBUTE_ALL,
  ATTRIBUTE_VALUE,
  ATTRIBUTE_FROM_INDEX, /* this and the rest are integers */
  ATTRIBUTE_TO_INDEX,
  ATTRIBUTE_INDEX,
  ATTRIBUTE_BCI,
  N_ATTRIBUTES,
} Attribute;

#define ATTRIBUTE_BIT(attribute) (1u << (attribute))

/**
 * ElementSyntax:
 * @children: ends at the first %ELEMENT_OUTSIDE; the most common come first
 * @required: a bit for each attribute that it must have
 */
typedef struct
{
  const char *tag;
  guint8 children[7];
  guint required;
  gboolean has_text;
} ElementSyntax;

extern const ElementSyntax element_syntax[N_ELEMENTS];
extern const char *const attribute_names[N_ATTRIBUTES];

/* These give %ELEMENT_OUTSIDE and %N_ATTRIBUTES for what the format does not have. */
Element grammar_find_child (Element parent, const char *tag);
Attribute grammar_find_attribute (const char *name);

G_END_DECLS
