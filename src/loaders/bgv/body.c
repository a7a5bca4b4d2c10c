#include "config.h"

#include "loaders/bgv/body.h"

#include <glib/gi18n-lib.h>

#include "loaders/bgv/labels.h"

#define LONG_COUNTS_SINCE 8

typedef enum
{
  VALUE_REFERENCE,
  VALUE_INT,
  VALUE_LONG,
  VALUE_DOUBLE,
  VALUE_FLOAT,
  VALUE_TRUE,
  VALUE_FALSE,
  VALUE_ARRAY,
  VALUE_GRAPH,
} ValueTag;

void
body_reader_init (BodyReader *self, WeftBuilder *builder, const char *origin)
{
  *self = (BodyReader){
    .group = WEFT_NONE,
    .classifier = classifier_new (builder, origin),
    .catalog = weft_builder_get_catalog (builder),
    .strings = weft_string_cache_new (weft_builder_get_catalog (builder)),
    .text = g_string_new (NULL),
  };
}

void
body_reader_clear (BodyReader *self)
{
  g_clear_pointer (&self->pool, pool_free);
  classifier_free (self->classifier);
  weft_string_cache_free (self->strings);
  weft_id_map_clear (&self->numerals);
  weft_vector_clear (&self->values);
  weft_vector_clear (&self->ends);
  weft_keyed_rows_clear (&self->properties);
  g_string_free (self->text, TRUE);
}

/* Ids are text in the model. */
static WeftStringId
spell (BodyReader *self, gint32 number)
{
  WeftStringId id = weft_id_map_lookup (&self->numerals, (guint32) number);
  char text[sizeof "-2147483648"];

  if (id != WEFT_ID_MAP_MISSING)
    return id;

  g_snprintf (text, sizeof text, "%d", number);
  id = weft_catalog_add_string (self->catalog, text);
  weft_id_map_insert (&self->numerals, (guint32) number, id);

  return id;
}

static Value
read_scalar (BodyReader *self, Cursor *cursor, ValueTag tag)
{
  PoolValue constant;
  guint32 bits;
  float real;

  switch (tag)
    {
    case VALUE_REFERENCE:
      constant = pool_read (self->pool, cursor);
      return (Value){ weft_property_string (0, constant.text), constant.short_text,
                      constant.kind == POOL_POSITION ? constant.position : 0 };
    case VALUE_INT:
      return (Value){ .property = weft_property_integer (0, cursor_read_int (cursor)) };
    case VALUE_LONG:
      return (Value){ .property = weft_property_integer (0, (gint64) cursor_read (cursor, 8)) };
    case VALUE_DOUBLE:
      return (Value){ .property = weft_property_real (0, cursor_read_double (cursor)) };
    case VALUE_FLOAT:
      bits = cursor_read (cursor, 4);
      memcpy (&real, &bits, sizeof real);
      return (Value){ .property = weft_property_real (0, (double) real) };
    case VALUE_TRUE:
    case VALUE_FALSE:
      return (Value){ .property = weft_property_number (0, WEFT_VALUE_BOOLEAN, tag == VALUE_TRUE) };
    default:
      cursor_fail (cursor, _ ("A value is of the unknown kind %u"), tag);
      return (Value){ 0 };
    }
}

static Value
read_array (BodyReader *self, Cursor *cursor)
{
  ValueTag tag = cursor_read (cursor, 1);
  gint32 count = cursor_read_int (cursor);
  GString *text = g_string_assign (self->text, count < 0 ? "null" : "[");

  if (tag != VALUE_REFERENCE && tag != VALUE_INT && tag != VALUE_DOUBLE)
    cursor_fail (cursor, _ ("An array is of the unknown kind %u"), tag);

  for (gint32 i = 0; i < count && cursor_is_sound (cursor); i++)
    {
      Value element = read_scalar (self, cursor, tag);

      if (tag != VALUE_REFERENCE || text->len < MAX_TEXT)
        weft_catalog_append_value (self->catalog, &element.property,
                                   g_string_append (text, i > 0 ? ", " : ""));
      else if (i == count - 1)
        g_string_append (text, ", …");
    }
  if (count >= 0)
    g_string_append_c (text, ']');
  cursor_charge (cursor, text->len);

  return (Value){ .property = weft_property_string (
                      0, weft_string_cache_add (self->strings, text->str, text->len)) };
}

static Value
read_nested_graph (BodyReader *self, Cursor *cursor, WeftStringId name)
{
  g_autoptr (WeftGraphBuilder) graph = NULL;
  WeftGraphInfo info = { .group = self->group, .name = name, .is_nested = TRUE };
  gsize first = self->values.length;

  if (!cursor_descend (cursor))
    return (Value){ 0 };

  graph = weft_graph_builder_new (self->classifier->store);
  body_reader_read_properties (self, cursor);
  info.properties = body_reader_store_properties (self, first);
  for (guint32 n = cursor_read_count (cursor); n > 0 && cursor_is_sound (cursor); n--)
    body_reader_read_node (self, cursor, graph);
  for (guint32 n = cursor_read_count (cursor); n > 0 && cursor_is_sound (cursor); n--)
    body_reader_read_block (self, cursor, graph);
  cursor->depth--;

  if (!cursor_is_sound (cursor))
    return (Value){ 0 };

  return (Value){ .property = weft_property_number (
                      0, WEFT_VALUE_GRAPH, classifier_commit (self->classifier, graph, info)->id) };
}

void
body_reader_read_value (BodyReader *self, Cursor *cursor, WeftStringId key)
{
  ValueTag tag = cursor_read (cursor, 1);
  Value value;

  if (tag == VALUE_ARRAY)
    value = read_array (self, cursor);
  else if (tag == VALUE_GRAPH)
    value = read_nested_graph (self, cursor, key);
  else
    value = read_scalar (self, cursor, tag);

  value.property.key = key;
  *weft_vector_push (&self->values, Value) = value;
}

void
body_reader_read_properties (BodyReader *self, Cursor *cursor)
{
  guint32 count = cursor_read (cursor, 2);

  if (count == G_MAXUINT16 && self->version >= LONG_COUNTS_SINCE)
    count = cursor_read_count (cursor);

  for (; count > 0 && cursor_is_sound (cursor); count--)
    body_reader_read_value (self, cursor, pool_read (self->pool, cursor).text);
}

/* Of properties with one key, the last counts. */
WeftPropertiesId
body_reader_store_properties (BodyReader *self, gsize first)
{
  weft_keyed_rows_reset (&self->properties);
  for (gsize i = first; i < self->values.length; i++)
    weft_keyed_rows_put (&self->properties, &weft_vector_index (&self->values, Value, i).property,
                         sizeof (WeftStringId), sizeof (WeftProperty));
  self->values.length = first;

  return weft_catalog_add_properties (self->catalog, self->properties.rows.data,
                                      self->properties.rows.length);
}

static void
read_ends (BodyReader *self, Cursor *cursor, guint32 count)
{
  if (!cursor_has (cursor, count, sizeof (gint32)))
    return;

  *weft_vector_push (&self->ends, gint32) = (gint32) count;
  while (count-- > 0)
    *weft_vector_push (&self->ends, gint32) = cursor_read_int (cursor);
}

/* Slot 0 is where a node's predecessor arrives and where its value leaves, as in the XML. */
static void
add_edges (BodyReader *self, WeftGraphBuilder *graph, WeftStringId node, const NodeClass *class)
{
  const gint32 *ends = self->ends.data;
  guint32 slot = 0;

  for (guint port = 0; port < class->n_ports; port++)
    {
      WeftEdge edge = {
        .from = node, .to = node, .label = class->ports[port].name, .type = class->ports[port].type
      };
      gboolean is_input = port < class->n_inputs;

      if (port == class->n_inputs)
        slot = 0;

      for (gint32 count = *ends++; count > 0; count--, ends++)
        {
          *(is_input ? &edge.to_slot : &edge.from_slot) = ++slot;
          if (*ends < 0)
            continue;
          *(is_input ? &edge.from : &edge.to) = spell (self, *ends);
          weft_graph_builder_add_edge (graph, &edge);
        }
    }
}

static WeftPositionId
find_position (const BodyReader *self, gsize first)
{
  for (gsize i = first; i < self->values.length; i++)
    {
      const Value *value = &weft_vector_index (&self->values, Value, i);

      if (value->property.key == self->classifier->keys[KEY_SOURCE_POSITION])
        return value->position;
    }

  return 0;
}

void
body_reader_read_node (BodyReader *self, Cursor *cursor, WeftGraphBuilder *graph)
{
  gint32 id = cursor_read_int (cursor);
  PoolValue class = pool_read (self->pool, cursor);
  gsize first = self->values.length;
  WeftNode node = { 0 };

  if (class.kind != POOL_NODE_CLASS)
    {
      cursor_fail (cursor, _ ("Node %d has no class"), id);
      return;
    }

  /* Whether it has a predecessor, which the edges tell too. */
  cursor_read (cursor, 1);

  *weft_vector_push (&self->values, Value) =
      (Value){ .property = weft_property_string (self->classifier->keys[KEY_CLASS], class.text) };
  body_reader_read_properties (self, cursor);

  self->ends.length = 0;
  for (guint port = 0; port < class.node_class->n_ports; port++)
    read_ends (self, cursor, class.node_class->ports[port].is_list ? cursor_read (cursor, 2) : 1);
  if (!cursor_is_sound (cursor))
    return;

  node.id = spell (self, id);
  node.label = make_node_label (self, class.node_class, first);
  node.position = find_position (self, first);
  node.properties = body_reader_store_properties (self, first);
  weft_graph_builder_add_node (graph, &node);
  add_edges (self, graph, node.id, class.node_class);
}

void
body_reader_read_block (BodyReader *self, Cursor *cursor, WeftGraphBuilder *graph)
{
  gint32 id = cursor_read_int (cursor);
  const gint32 *ends;

  self->ends.length = 0;
  read_ends (self, cursor, cursor_read_count (cursor));
  read_ends (self, cursor, cursor_read_count (cursor));
  if (!cursor_is_sound (cursor))
    return;

  ends = self->ends.data;
  weft_graph_builder_add_block (graph, spell (self, id), 0);
  for (gint32 count = *ends++; count > 0; count--)
    weft_graph_builder_add_block_node (graph, spell (self, *ends++));
  for (gint32 count = *ends++; count > 0; count--)
    weft_graph_builder_add_block_successor (graph, spell (self, *ends++));
}
