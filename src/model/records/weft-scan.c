/* The records of a trace, for queries over inputs that have none of their own. */

#include "config.h"

#include "model/records/weft-scanner-private.h"

#include <math.h>

#define PROPERTY_PREFIX "property."
#define MAX_INTEGER_DIGITS 18

static const struct
{
  const char *name;
  WeftFieldType type;
  const char *name_without_clock; /* of a time; empty if there is none */
} attributes[WEFT_SCAN_N_ATTRIBUTES] = {
  [WEFT_SCAN_KIND] = { "kind", WEFT_FIELD_STRING, NULL },
  [WEFT_SCAN_NAME] = { "name", WEFT_FIELD_STRING, NULL },
  [WEFT_SCAN_CATEGORY] = { "category", WEFT_FIELD_STRING, NULL },
  [WEFT_SCAN_PATH] = { "path", WEFT_FIELD_STRING, NULL },
  [WEFT_SCAN_LANE] = { "lane", WEFT_FIELD_INT, NULL },
  [WEFT_SCAN_LANE_NAME] = { "lane.name", WEFT_FIELD_STRING, NULL },
  [WEFT_SCAN_RANK] = { "rank", WEFT_FIELD_INT, NULL },
  [WEFT_SCAN_OFFSET] = { "time.offset.ns", WEFT_FIELD_INT, "order" },
  [WEFT_SCAN_END] = { "time.end.ns", WEFT_FIELD_INT, "order.end" },
  [WEFT_SCAN_INCLUSIVE] = { "time.inclusive.duration.ns", WEFT_FIELD_INT, "" },
  [WEFT_SCAN_SELF] = { "time.duration.ns", WEFT_FIELD_INT, "" },
  [WEFT_SCAN_LATENCY] = { "time.latency.ns", WEFT_FIELD_INT, "" },
  [WEFT_SCAN_DEPTH] = { "depth", WEFT_FIELD_INT, NULL },
  [WEFT_SCAN_TRACK] = { "track", WEFT_FIELD_INT, NULL },
  [WEFT_SCAN_SOURCE_FILE] = { "source.file", WEFT_FIELD_STRING, NULL },
  [WEFT_SCAN_SOURCE_LINE] = { "source.line", WEFT_FIELD_INT, NULL },
  [WEFT_SCAN_RECEIVER_LANE] = { "receiver.lane", WEFT_FIELD_INT, NULL },
  [WEFT_SCAN_RECEIVER_RANK] = { "receiver.rank", WEFT_FIELD_INT, NULL },
  [WEFT_SCAN_SIZE] = { "size", WEFT_FIELD_UINT, NULL },
  [WEFT_SCAN_TAG] = { "tag", WEFT_FIELD_UINT, NULL },
  [WEFT_SCAN_COMMUNICATOR] = { "communicator", WEFT_FIELD_STRING, NULL },
  [WEFT_SCAN_OPERATION] = { "operation", WEFT_FIELD_STRING, NULL },
  [WEFT_SCAN_VALUE] = { "value", WEFT_FIELD_REAL, NULL },
  [WEFT_SCAN_GRAPH] = { "graph", WEFT_FIELD_INT, NULL },
  [WEFT_SCAN_GRAPH_NAME] = { "graph.name", WEFT_FIELD_STRING, NULL },
  [WEFT_SCAN_GROUP_NAME] = { "group.name", WEFT_FIELD_STRING, NULL },
  [WEFT_SCAN_NODE_ID] = { "node.id", WEFT_FIELD_STRING, NULL },
  [WEFT_SCAN_BLOCK] = { "node.block", WEFT_FIELD_STRING, NULL },
  [WEFT_SCAN_INPUTS] = { "node.inputs", WEFT_FIELD_INT, NULL },
  [WEFT_SCAN_OUTPUTS] = { "node.outputs", WEFT_FIELD_INT, NULL },
};

/* The dictionary's copy of a string of the trace. */
const char *
_weft_scanner_get_text (WeftScanner *self, WeftStringId string)
{
  const char **text;

  while (G_UNLIKELY (self->texts.length <= string))
    *weft_vector_push (&self->texts, const char *) = NULL;

  text = &weft_vector_index (&self->texts, const char *, string);
  if (G_UNLIKELY (*text == NULL))
    *text = weft_dictionary_add_text (self->cursor->dictionary,
                                      weft_catalog_get_string (self->catalog, string));

  return *text;
}

/* Puts @text, which is %NULL or the dictionary's, inside @parent if its attribute is wanted. */
WeftContextId
_weft_scanner_nest (WeftScanner *self,
                    WeftContextId parent,
                    WeftScanAttribute attribute,
                    const char *text)
{
  if (!_weft_scanner_wants (self, attribute) || text == NULL)
    return parent;

  return weft_dictionary_add_context (self->cursor->dictionary, parent,
                                      weft_field_string (self->ids[attribute], text));
}

/**
 * _weft_scanner_identify:
 * @category: (nullable)
 *
 * Returns: the context that says what a record is, or %WEFT_NONE if none of that is wanted
 */
WeftContextId
_weft_scanner_identify (WeftScanner *self, const char *kind, const char *name, const char *category)
{
  const char *texts[] = { kind, name, category };
  WeftContextId context = WEFT_NONE;

  for (guint i = G_N_ELEMENTS (texts); i-- > 0;)
    if (texts[i] != NULL && _weft_scanner_wants (self, WEFT_SCAN_KIND + i))
      context = _weft_scanner_nest (self, context, WEFT_SCAN_KIND + i,
                                    weft_dictionary_add_text (self->cursor->dictionary, texts[i]));

  return context;
}

static WeftFieldType
to_field_type (WeftValueType type)
{
  switch (type)
    {
    case WEFT_VALUE_STRING:
    case WEFT_VALUE_TEXT:
      return WEFT_FIELD_STRING;
    case WEFT_VALUE_BOOLEAN:
      return WEFT_FIELD_BOOLEAN;
    case WEFT_VALUE_ADDRESS:
      return WEFT_FIELD_ADDRESS;
    case WEFT_VALUE_INTEGER:
    case WEFT_VALUE_DURATION:
      return WEFT_FIELD_INT;
    case WEFT_VALUE_REAL:
      return WEFT_FIELD_REAL;
    default:
      return WEFT_FIELD_UINT;
    }
}

static WeftField
to_field (WeftScanner *self, const WeftProperty *property, WeftAttributeId attribute)
{
  WeftFieldType type = to_field_type (property->type);

  if (type == WEFT_FIELD_STRING)
    return weft_field_string (attribute, _weft_scanner_get_text (self, property->number));

  return weft_field_number (attribute, type, property->number);
}

/* Some formats have only text, and their numbers should still sort and add up as numbers. */
static WeftFieldType
read_type (const char *text)
{
  const char *digits = text + (*text == '-');
  char *end;

  if (!g_ascii_isdigit (*digits) || (digits[0] == '0' && g_ascii_isalnum (digits[1])))
    return WEFT_FIELD_STRING;
  if (digits[strspn (digits, "0123456789")] == '\0')
    return strlen (digits) <= MAX_INTEGER_DIGITS ? WEFT_FIELD_INT : WEFT_FIELD_STRING;

  return isfinite (g_ascii_strtod (text, &end)) && *end == '\0' ? WEFT_FIELD_REAL
                                                                : WEFT_FIELD_STRING;
}

static WeftFieldType
unite_types (const WeftScanKey *key, WeftFieldType seen)
{
  if (key->type == WEFT_FIELD_NONE || key->type == seen)
    return seen;
  if (!weft_field_type_is_number (key->type) || !weft_field_type_is_number (seen))
    return WEFT_FIELD_STRING;
  if (key->type == WEFT_FIELD_REAL || seen == WEFT_FIELD_REAL
      || (key->exceeds_signed && key->has_negatives))
    return WEFT_FIELD_REAL;

  return key->exceeds_signed ? WEFT_FIELD_UINT : WEFT_FIELD_INT;
}

/* An attribute has one type, so a key gets one that holds all of its values. */
void
_weft_scanner_note_property (WeftScanner *self, const WeftProperty *property)
{
  WeftFieldType seen = to_field_type (property->type);
  WeftScanKey *key;

  while (G_UNLIKELY (self->keys.length <= property->key))
    *weft_vector_push (&self->keys, WeftScanKey) = (WeftScanKey){ .attribute = WEFT_NONE };

  /* A query would have to unpack every listing, and its id means nothing. */
  if (property->type == WEFT_VALUE_PACKED)
    return;

  key = &weft_vector_index (&self->keys, WeftScanKey, property->key);
  key->has_negatives |= seen == WEFT_FIELD_INT && property->integer < 0;
  key->exceeds_signed |= seen == WEFT_FIELD_UINT && property->number > G_MAXINT64;
  if (seen == WEFT_FIELD_STRING && key->type != WEFT_FIELD_STRING)
    {
      const char *text = weft_catalog_get_string (self->catalog, property->number);

      seen = read_type (text);
      key->has_negatives |= *text == '-';
    }

  key->type = unite_types (key, seen);
}

void
_weft_scanner_note_properties (WeftScanner *self, WeftPropertiesId properties)
{
  gsize count;
  const WeftProperty *list = weft_catalog_get_properties (self->catalog, properties, &count);

  for (gsize i = 0; i < count; i++)
    _weft_scanner_note_property (self, &list[i]);
}

/* Of two values under one key, the later stays. */
void
_weft_scanner_put_property (WeftScanner *self, const WeftProperty *property)
{
  WeftScanKey *key = &weft_vector_index (&self->keys, WeftScanKey, property->key);
  WeftFieldBuffer buffer;
  WeftField field;

  if (key->attribute == WEFT_NONE || property->type == WEFT_VALUE_PACKED)
    return;

  field = to_field (self, property, key->attribute);
  if (field.type != key->type && key->type == WEFT_FIELD_STRING)
    field = weft_field_string (
        key->attribute,
        weft_dictionary_add_text (self->cursor->dictionary, weft_field_get_text (&field, &buffer)));
  else if (field.type != key->type && field.type == WEFT_FIELD_STRING)
    field = weft_field_parse (key->attribute, key->type, field.text);
  else if (field.type != key->type)
    field = weft_field_convert (&field, key->type);

  if (key->position >= self->fields.length
      || weft_vector_index (&self->fields, WeftField, key->position).attribute != key->attribute)
    {
      key->position = self->fields.length;
      weft_vector_push (&self->fields, WeftField);
    }
  weft_vector_index (&self->fields, WeftField, key->position) = field;
}

void
_weft_scanner_put_properties (WeftScanner *self, WeftPropertiesId properties)
{
  gsize count;
  const WeftProperty *list = weft_catalog_get_properties (self->catalog, properties, &count);

  for (gsize i = 0; i < count; i++)
    _weft_scanner_put_property (self, &list[i]);
}

/* Returns %NULL if this trace's records never have the attribute. */
static const char *
get_name (WeftScanner *self, WeftScanAttribute attribute)
{
  const WeftCounts *counts = weft_trace_get_counts (self->trace);
  const char *other = attributes[attribute].name_without_clock;
  gboolean applies = attribute >= WEFT_SCAN_GRAPH   ? weft_trace_has_graphs (self->trace)
                     : attribute == WEFT_SCAN_VALUE ? counts->samples > 0
                     : attribute >= WEFT_SCAN_RECEIVER_LANE || attribute == WEFT_SCAN_LATENCY
                         ? counts->endpoints > 0
                     : attribute >= WEFT_SCAN_LANE ? weft_trace_get_n_lanes (self->trace) > 0
                                                   : TRUE;

  if (!applies)
    return NULL;
  if (other != NULL && weft_trace_get_ticks_per_second (self->trace) == WEFT_AXIS_ORDER)
    return *other != '\0' ? other : NULL;

  return attributes[attribute].name;
}

/* Returns how many are wanted. */
static guint
define_attributes (WeftScanner *self)
{
  guint count = 0;

  for (WeftScanAttribute i = 0; i < WEFT_SCAN_N_ATTRIBUTES; i++)
    {
      const char *name = get_name (self, i);
      WeftAttributeFlags flags = i == WEFT_SCAN_PATH  ? WEFT_ATTRIBUTE_NESTED
                                 : i > WEFT_SCAN_PATH ? WEFT_ATTRIBUTE_IMMEDIATE
                                                      : 0;

      self->types[i] = attributes[i].type;
      self->ids[i] = WEFT_NONE;
      if (name != NULL && weft_cursor_wants (self->cursor, name))
        {
          self->ids[i] = weft_dictionary_add_attribute (self->cursor->dictionary, name,
                                                        attributes[i].type, flags, NULL, NULL);
          count++;
        }
    }

  return count;
}

/* A key that is the name of another attribute gets a prefix. */
static WeftAttributeId
define_key (WeftScanner *self, WeftStringId key, WeftFieldType type, WeftAttributeFlags flags)
{
  WeftDictionary *dictionary = self->cursor->dictionary;
  g_autoptr (GString) name = g_string_new (weft_catalog_get_string (self->catalog, key));

  for (WeftScanAttribute i = 0; i < WEFT_SCAN_N_ATTRIBUTES; i++)
    if (g_strcmp0 (get_name (self, i), name->str) == 0)
      g_string_prepend (name, PROPERTY_PREFIX);
  while (strcmp (name->str, "count") == 0
         || weft_dictionary_find_attribute (dictionary, name->str) != WEFT_NONE)
    g_string_prepend (name, PROPERTY_PREFIX);

  if (!(flags & WEFT_ATTRIBUTE_GLOBAL) && !weft_cursor_wants (self->cursor, name->str))
    return WEFT_NONE;

  return weft_dictionary_add_attribute (dictionary, name->str, type, flags, NULL, NULL);
}

static void
define_properties (WeftScanner *self)
{
  _weft_scan_note_lanes (self);
  _weft_scan_note_graphs (self);

  for (WeftStringId id = 0; id < self->keys.length; id++)
    {
      WeftScanKey *key = &weft_vector_index (&self->keys, WeftScanKey, id);

      if (key->type != WEFT_FIELD_NONE)
        key->attribute = define_key (self, id, key->type, WEFT_ATTRIBUTE_IMMEDIATE);
      self->wants_properties |= key->attribute != WEFT_NONE;
    }
}

/* Of the values that several files give one key, the first stays. */
static void
add_globals (WeftScanner *self)
{
  g_autoptr (GHashTable) keys = g_hash_table_new (NULL, NULL);
  guint count;
  const WeftProperty *metadata = weft_trace_get_metadata (self->trace, &count);

  for (guint i = 0; i < count; i++)
    {
      WeftField field;

      if (!g_hash_table_add (keys, GUINT_TO_POINTER (metadata[i].key)))
        continue;

      field = to_field (self, &metadata[i],
                        define_key (self, metadata[i].key, to_field_type (metadata[i].type),
                                    WEFT_ATTRIBUTE_GLOBAL | WEFT_ATTRIBUTE_IMMEDIATE));
      weft_cursor_add_globals (self->cursor, &(WeftRecord){ .fields = &field, .n_fields = 1 });
    }
}

/**
 * weft_trace_scan:
 * @range: (nullable): in drawn time. Only the events that touch it are visited, and spans are
 *   clipped to it
 *
 * Moves @cursor over the events, lane by lane, and then over the nodes of the graphs. All
 * attributes are defined before the first record.
 */
void
weft_trace_scan (WeftTrace *self, const WeftRange *range, WeftCursor *cursor)
{
  WeftScanner scanner = { .trace = self,
                          .catalog = weft_trace_get_catalog (self),
                          .cursor = cursor };
  guint n_defined;

  cursor->is_of_events = TRUE;
  n_defined = define_attributes (&scanner);
  if (cursor->wanted == NULL || g_hash_table_size (cursor->wanted) > n_defined)
    define_properties (&scanner);
  add_globals (&scanner);

  _weft_scan_lanes (&scanner, range);
  if (range == NULL)
    _weft_scan_graphs (&scanner);

  weft_vector_clear (&scanner.texts);
  weft_vector_clear (&scanner.keys);
  weft_vector_clear (&scanner.fields);
}
