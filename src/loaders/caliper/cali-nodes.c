#include "config.h"

#include "loaders/caliper/cali-nodes.h"

/* The first of the three attributes that a file may use without defining them. */
#define FIRST_FIXED_ATTRIBUTE 8

typedef struct
{
  guint64 id;
  guint64 attribute;
  guint64 parent;
  const char *data;
  guint n_tries; /* limited, which ends a circle and keeps the time linear */
} Node;

void
cali_nodes_init (CaliNodes *self, WeftDictionary *dictionary)
{
  *self = (CaliNodes){ .dictionary = dictionary };

  for (WeftContextId id = 0; id < WEFT_N_FIXED_CONTEXTS; id++)
    weft_id_map_insert (&self->contexts, id, id);
  for (WeftAttributeId id = WEFT_ATTRIBUTE_ID_NAME; id <= WEFT_ATTRIBUTE_ID_FLAGS; id++)
    weft_id_map_insert (&self->attributes, FIRST_FIXED_ATTRIBUTE + id, id);
}

void
cali_nodes_clear (CaliNodes *self)
{
  weft_id_map_clear (&self->contexts);
  weft_id_map_clear (&self->attributes);
  weft_id_map_clear (&self->waiting_rows);
  weft_vector_clear (&self->waiting);
}

/* Gives a field of %WEFT_FIELD_NONE if @data is not of the attribute's type. */
WeftField
cali_nodes_parse_value (CaliNodes *self, WeftAttributeId attribute, const char *data)
{
  WeftField field = weft_field_parse (
      attribute, weft_dictionary_get_attribute (self->dictionary, attribute)->type, data);

  if (field.type == WEFT_FIELD_STRING || field.type == WEFT_FIELD_OPAQUE)
    field.text = weft_dictionary_add_text (self->dictionary, data);

  return field;
}

static gboolean
lacks_attribute (const CaliNodes *self, const Node *node)
{
  return weft_id_map_lookup (&self->attributes, node->attribute) == WEFT_ID_MAP_MISSING;
}

static gboolean
lacks_parent (const CaliNodes *self, const Node *node)
{
  return node->parent != CALI_NO_PARENT
         && weft_id_map_lookup (&self->contexts, node->parent) == WEFT_ID_MAP_MISSING;
}

static gboolean
define (CaliNodes *self, const Node *node)
{
  WeftAttributeId attribute = weft_id_map_lookup (&self->attributes, node->attribute);
  WeftContextId context = node->parent == CALI_NO_PARENT
                              ? WEFT_NONE
                              : weft_id_map_lookup (&self->contexts, node->parent);
  WeftField field;

  /* Hidden values are ids that differ from file to file, and would keep equal nodes apart. */
  if (weft_dictionary_get_attribute (self->dictionary, attribute)->flags & WEFT_ATTRIBUTE_HIDDEN)
    field = (WeftField){ attribute, WEFT_FIELD_OPAQUE,
                         .text = weft_dictionary_add_text (self->dictionary, "") };
  else
    field = cali_nodes_parse_value (self, attribute, node->data);
  if (field.type == WEFT_FIELD_NONE
      && weft_dictionary_get_attribute (self->dictionary, attribute)->type != WEFT_FIELD_POINTER)
    return FALSE;

  context = weft_dictionary_add_context (self->dictionary, context, field);
  weft_id_map_insert (&self->contexts, node->id, context);
  if (attribute == WEFT_ATTRIBUTE_ID_NAME)
    weft_id_map_insert (&self->attributes, node->id,
                        weft_dictionary_define (self->dictionary, context));
  else
    weft_id_map_steal (&self->attributes, node->id);

  return TRUE;
}

/**
 * cali_nodes_add:
 *
 * A later definition of an id replaces an earlier one, so streams that were joined still read.
 *
 * Returns: %FALSE if @data is not of the attribute's type
 */
gboolean
cali_nodes_add (CaliNodes *self, guint64 id, guint64 attribute, const char *data, guint64 parent)
{
  Node node = { id, attribute, parent, data, 0 };

  if (!lacks_attribute (self, &node) && !lacks_parent (self, &node))
    return define (self, &node);

  weft_id_map_steal (&self->attributes, id);
  weft_id_map_steal (&self->contexts, id);
  node.data = weft_dictionary_add_text (self->dictionary, data);
  weft_id_map_insert (&self->waiting_rows, id, self->waiting.length);
  *weft_vector_push (&self->waiting, Node) = node;

  return TRUE;
}

/* Gives the waiting node @id, unless it has had its try. */
static Node *
begin_trying (CaliNodes *self, guint64 id)
{
  guint32 row = weft_id_map_lookup (&self->waiting_rows, id);
  Node *node;

  if (row == WEFT_ID_MAP_MISSING)
    return NULL;

  node = &weft_vector_index (&self->waiting, Node, row);
  if (node->n_tries > (guint) self->is_complete)
    return NULL;
  node->n_tries = self->is_complete + 1;

  return node;
}

/* Defines a waiting node and those that it needs, if the file has them all by now. */
void
cali_nodes_resolve (CaliNodes *self, guint64 id)
{
  g_auto (WeftVector) stack = { 0 };
  Node *node = begin_trying (self, id);

  while (node != NULL)
    {
      if (lacks_attribute (self, node) || lacks_parent (self, node))
        {
          *weft_vector_push (&stack, Node *) = node;
          node = begin_trying (self, lacks_attribute (self, node) ? node->attribute : node->parent);
        }
      else if (define (self, node))
        {
          weft_id_map_steal (&self->waiting_rows, node->id);
          node = stack.length > 0 ? weft_vector_index (&stack, Node *, --stack.length) : NULL;
        }
      else
        return;
    }
}
