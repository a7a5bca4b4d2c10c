/* The definitions that events refer to. Each is written when it is first used, so an extract has
 * only those that it needs, and no reference points forward. */

#include "config.h"

#include "loaders/otf2/writing/otf2-writer.h"

/* The library's limit. */
#define MAX_ATTRIBUTES 1024

/* Returns whether @key is new, and so has to be defined. */
gboolean
otf2_writer_number (Otf2Writer *self, Otf2Defined kind, guint64 key, guint32 *id)
{
  *id = weft_id_map_lookup (&self->defined[kind], key);
  if (G_LIKELY (*id != WEFT_ID_MAP_MISSING))
    return FALSE;

  *id = self->defined[kind].count;
  weft_id_map_insert (&self->defined[kind], key, *id);

  return TRUE;
}

OTF2_StringRef
otf2_writer_get_text (Otf2Writer *self, const char *text)
{
  gsize length = strnlen (text, LONGEST_STRING);
  WeftStringId own;
  OTF2_StringRef id;

  if (text[length] != '\0')
    length = g_utf8_prev_char (text + length) - text;

  own = weft_catalog_add_string_len (self->texts, text, length);
  if (otf2_writer_number (self, DEFINED_STRING, own, &id))
    DEFINE (self, String, id, weft_catalog_get_string (self->texts, own));

  return id;
}

OTF2_StringRef
otf2_writer_get_string (Otf2Writer *self, WeftStringId string)
{
  OTF2_StringRef id = weft_id_map_lookup (&self->strings, string);

  if (id == WEFT_ID_MAP_MISSING)
    {
      id = otf2_writer_get_text (self, weft_catalog_get_string (self->catalog, string));
      weft_id_map_insert (&self->strings, string, id);
    }

  return id;
}

/* Leaves @value alone unless one of the constants that @get_name names is called @text. */
static void
find_constant (const char *(*get_name) (guint8), const char *text, guint8 *value)
{
  for (guint i = 0; i <= G_MAXUINT8; i++)
    if (g_strcmp0 (get_name (i), text) == 0)
      *value = i;
}

static OTF2_Paradigm
choose_paradigm (WeftCategory category)
{
  switch (category)
    {
    case WEFT_CATEGORY_MPI:
      return OTF2_PARADIGM_MPI;
    case WEFT_CATEGORY_OPENMP:
      return OTF2_PARADIGM_OPENMP;
    case WEFT_CATEGORY_MEASUREMENT:
      return OTF2_PARADIGM_MEASUREMENT_SYSTEM;
    default:
      return OTF2_PARADIGM_UNKNOWN;
    }
}

/* Appends a property to a list in words. One of @bare_key goes without its key. */
void
otf2_writer_describe (const Otf2Writer *self,
                      const WeftProperty *property,
                      const char *bare_key,
                      GString *text)
{
  const char *key = weft_catalog_get_string (self->catalog, property->key);

  if (text->len > 0)
    g_string_append (text, "; ");
  if (!g_str_equal (key, bare_key))
    g_string_append_printf (text, "%s: ", key);
  weft_catalog_append_value (self->catalog, property, text);
}

/* The properties that a region has no field for go into its description. */
static void
define_region (Otf2Writer *self, OTF2_RegionRef id, const WeftName *name)
{
  g_autoptr (GString) description = g_string_new (NULL);
  OTF2_RegionRole role = OTF2_REGION_ROLE_UNKNOWN;
  OTF2_Paradigm paradigm = choose_paradigm (name->category);
  WeftStringId canonical = name->text;
  guint32 last_line = name->source_line;
  gsize count;
  const WeftProperty *properties =
      weft_catalog_get_properties (self->catalog, name->properties, &count);

  for (gsize i = 0; i < count; i++)
    {
      const char *key = weft_catalog_get_string (self->catalog, properties[i].key);
      const char *text = properties[i].type == WEFT_VALUE_STRING
                             ? weft_catalog_get_string (self->catalog, properties[i].number)
                             : NULL;

      if (text != NULL && g_str_equal (key, "role"))
        find_constant (otf2_role_get_name, text, &role);
      else if (text != NULL && g_str_equal (key, "paradigm"))
        find_constant (otf2_paradigm_get_name, text, &paradigm);
      else if (text != NULL && g_str_equal (key, "canonical name"))
        canonical = properties[i].number;
      else if (properties[i].type == WEFT_VALUE_UNSIGNED && g_str_equal (key, "last line"))
        last_line = properties[i].number;
      else
        otf2_writer_describe (self, &properties[i], "description", description);
    }

  DEFINE (self, Region, id, otf2_writer_get_string (self, name->text),
          otf2_writer_get_string (self, canonical), otf2_writer_get_text (self, description->str),
          role, paradigm, OTF2_REGION_FLAG_NONE,
          name->source_file != 0 ? otf2_writer_get_string (self, name->source_file)
                                 : OTF2_UNDEFINED_STRING,
          name->source_line, last_line);
  *weft_vector_push (&self->regions[name->category], guint64) = id;
}

OTF2_RegionRef
otf2_writer_get_region (Otf2Writer *self, WeftNameId name)
{
  OTF2_RegionRef id;

  if (otf2_writer_number (self, DEFINED_REGION, name, &id))
    define_region (self, id, weft_catalog_get_name (self->catalog, name));

  return id;
}

/* OTF2 has no instants. A parameter is the one record that has a name of the writer's choice. */
void
otf2_writer_write_note (Otf2Writer *self,
                        OTF2_EvtWriter *events,
                        OTF2_TimeStamp stamp,
                        const char *text)
{
  OTF2_StringRef name = otf2_writer_get_text (self, text);
  OTF2_ParameterRef id;

  if (otf2_writer_number (self, DEFINED_PARAMETER, name, &id))
    DEFINE (self, Parameter, id, name, OTF2_PARAMETER_TYPE_INT64);
  RECORD (self, events, ParameterInt, stamp, id, OTF2_UNDEFINED_INT64);
}

OTF2_MetricRef
otf2_writer_get_metric (Otf2Writer *self, WeftCounterId counter)
{
  const WeftCounter *own;
  const WeftProperty *properties;
  WeftStringId description = 0;
  OTF2_MetricRef id;
  gsize count;

  if (!otf2_writer_number (self, DEFINED_METRIC, counter, &id))
    return id;

  own = weft_catalog_get_counter (self->catalog, counter);
  properties = weft_catalog_get_properties (self->catalog, own->properties, &count);
  for (gsize i = 0; i < count; i++)
    if (properties[i].type == WEFT_VALUE_STRING
        && g_str_equal (weft_catalog_get_string (self->catalog, properties[i].key), "description"))
      description = properties[i].number;

  DEFINE (self, MetricMember, id, otf2_writer_get_string (self, own->name),
          otf2_writer_get_string (self, description), OTF2_METRIC_TYPE_OTHER,
          own->mode == WEFT_COUNTER_ACCUMULATED ? OTF2_METRIC_ACCUMULATED_START
          : own->mode == WEFT_COUNTER_TRAILING  ? OTF2_METRIC_ABSOLUTE_LAST
                                                : OTF2_METRIC_ABSOLUTE_NEXT,
          OTF2_TYPE_DOUBLE, OTF2_BASE_DECIMAL, 0, otf2_writer_get_string (self, own->unit));
  DEFINE (self, MetricClass, id, 1, &id, OTF2_METRIC_ASYNCHRONOUS, OTF2_RECORDER_KIND_CPU);

  return id;
}

static OTF2_Type
convert_lane (Otf2Writer *self, guint64 lane, OTF2_AttributeValue *value)
{
  g_autofree char *label = NULL;

  if (lane >= weft_trace_get_n_lanes (self->trace))
    return OTF2_TYPE_NONE;

  value->locationRef = weft_id_map_lookup (&self->locations, lane);
  if (value->locationRef != WEFT_ID_MAP_MISSING)
    return OTF2_TYPE_LOCATION;

  label = weft_trace_dup_lane_label (self->trace, lane);
  value->stringRef = otf2_writer_get_text (self, label);

  return OTF2_TYPE_STRING;
}

/* Returns %OTF2_TYPE_NONE for what an archive cannot hold: a place in a graph. */
OTF2_Type
otf2_writer_convert (Otf2Writer *self, const WeftProperty *property, OTF2_AttributeValue *value)
{
  g_autoptr (GString) text = NULL;

  switch (property->type)
    {
    case WEFT_VALUE_GRAPH:
    case WEFT_VALUE_NODE:
      return OTF2_TYPE_NONE;
    case WEFT_VALUE_LANE:
      return convert_lane (self, property->number, value);
    case WEFT_VALUE_UNSIGNED:
    case WEFT_VALUE_ADDRESS:
    case WEFT_VALUE_BYTES:
      value->uint64 = property->number;
      return OTF2_TYPE_UINT64;
    case WEFT_VALUE_INTEGER:
    case WEFT_VALUE_DURATION:
      value->int64 = property->integer;
      return OTF2_TYPE_INT64;
    case WEFT_VALUE_REAL:
      value->float64 = property->real;
      return OTF2_TYPE_DOUBLE;
    case WEFT_VALUE_STRING:
    case WEFT_VALUE_TEXT:
      value->stringRef = otf2_writer_get_string (self, property->number);
      return OTF2_TYPE_STRING;
    default:
      text = g_string_new (NULL);
      weft_catalog_append_value (self->catalog, property, text);
      value->stringRef = otf2_writer_get_text (self, text->str);
      return OTF2_TYPE_STRING;
    }
}

/* A list holds an attribute once, so a key that comes again is another attribute of that name. */
static void
add_attribute (Otf2Writer *self, OTF2_StringRef key, OTF2_Type type, OTF2_AttributeValue value)
{
  guint32 repeat = 0;
  OTF2_AttributeRef id;

  if (type == OTF2_TYPE_NONE
      || OTF2_AttributeList_GetNumberOfElements (self->attributes) >= MAX_ATTRIBUTES)
    return;

  do
    if (otf2_writer_number (self, DEFINED_ATTRIBUTE, weft_id_pair (repeat++ << 8 | type, key), &id))
      DEFINE (self, Attribute, id, key, otf2_writer_get_string (self, 0), type);
  while (OTF2_AttributeList_TestAttributeByID (self->attributes, id));

  otf2_writer_check (self, OTF2_AttributeList_AddAttribute (self->attributes, id, type, value));
}

void
otf2_writer_add_text (Otf2Writer *self, const char *key, const char *text)
{
  OTF2_AttributeValue value = { .stringRef = otf2_writer_get_text (self, text) };

  add_attribute (self, otf2_writer_get_text (self, key), OTF2_TYPE_STRING, value);
}

void
otf2_writer_add_number (Otf2Writer *self, const char *key, guint64 number)
{
  add_attribute (self, otf2_writer_get_text (self, key), OTF2_TYPE_UINT64,
                 (OTF2_AttributeValue){ .uint64 = number });
}

void
otf2_writer_add_properties (Otf2Writer *self, const WeftLane *lane, WeftEventProperties set)
{
  for (guint32 i = 0; set != 0 && i < weft_lane_get_n_properties (lane, set); i++)
    {
      WeftProperty property = weft_lane_get_property (lane, set, i);
      OTF2_AttributeValue value = { 0 };
      OTF2_Type type = otf2_writer_convert (self, &property, &value);

      add_attribute (self, otf2_writer_get_string (self, property.key), type, value);
    }
}

void
otf2_writer_define_reserved_attributes (Otf2Writer *self)
{
  static const char *const names[EXTRACT_N_ATTRIBUTES] = { "instant", "operation", "pattern" };

  for (guint i = 0; i < EXTRACT_N_ATTRIBUTES; i++)
    {
      OTF2_AttributeRef id;

      otf2_writer_number (self, DEFINED_ATTRIBUTE, weft_id_pair (OTF2_TYPE_NONE, i), &id);
      DEFINE (self, Attribute, id, otf2_writer_get_text (self, names[i]),
              otf2_writer_get_string (self, 0),
              i == EXTRACT_ATTRIBUTE_NAME ? OTF2_TYPE_REGION : OTF2_TYPE_STRING);
    }
}

void
otf2_writer_define_categories (Otf2Writer *self)
{
  for (WeftCategory category = 0; category < WEFT_N_CATEGORIES; category++)
    DEFINE (self, Group, category,
            otf2_writer_get_text (self, weft_trace_get_category_name (self->trace, category)),
            OTF2_GROUP_TYPE_REGIONS, OTF2_PARADIGM_UNKNOWN, OTF2_GROUP_FLAG_NONE,
            self->regions[category].length, self->regions[category].data);
}
