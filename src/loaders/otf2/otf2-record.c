/* Turns the fields and the attributes of an event into properties. */

#include "config.h"

#include "loaders/otf2/otf2-extract.h"

WeftNameId
otf2_reading_name_undefined_region (Otf2Reading *self, OTF2_RegionRef id)
{
  char text[128];

  self->n_undefined++;
  g_snprintf (text, sizeof text, "Undefined region %u", id);

  return weft_catalog_add_plain_name (self->archive->catalog, text, WEFT_CATEGORY_OTHER);
}

static WeftStringId
name_flags (Otf2Reading *self, const char *const *names, guint64 flags)
{
  char text[256] = "";

  for (guint bit = 0; names[bit] != NULL; bit++)
    if (flags >> bit & 1)
      {
        g_strlcat (text, text[0] != '\0' ? ", " : "", sizeof text);
        g_strlcat (text, names[bit], sizeof text);
      }

  return weft_catalog_add_string (self->archive->catalog, text);
}

/* What is referred to brings its own properties along, as a handle does its file. */
static void
gather_reference (Otf2Reading *self, WeftStringId key, const Otf2Field *field, WeftVector *into)
{
  const Otf2Definition *target = otf2_archive_find (self->archive, field->detail, field->value);

  if (target != NULL && target->name != 0)
    *weft_vector_push (into, WeftProperty) = weft_property_string (key, target->name);
  else if (field->value != OTF2_UNDEFINED_UINT32)
    *weft_vector_push (into, WeftProperty) =
        weft_property_number (key, WEFT_VALUE_UNSIGNED, field->value);

  for (gsize i = 0; target != NULL && i < target->properties.length; i++)
    *weft_vector_push (into, WeftProperty) =
        weft_vector_index (&target->properties, WeftProperty, i);
}

/* Undefined values and empty sets of flags are left out. */
static void
gather_field (Otf2Reading *self, const Otf2Field *field, WeftVector *into)
{
  WeftStringId key = weft_catalog_cache_get_string (&self->cache, field->key);
  WeftProperty property = weft_property_number (key, WEFT_VALUE_UNSIGNED, field->value);

  switch (field->kind)
    {
    case FIELD_REFERENCE:
      gather_reference (self, key, field, into);
      return;

    case FIELD_FLAGS:
      if (field->value == 0)
        return;
      property = weft_property_string (key, name_flags (self, field->flags, field->value));
      break;

    case FIELD_CONSTANT:
      if (field->text != NULL)
        property =
            weft_property_string (key, weft_catalog_cache_get_string (&self->cache, field->text));
      break;

    default:
      property.type = field->detail;
      if (property.type == WEFT_VALUE_INTEGER ? property.integer == OTF2_UNDEFINED_INT64
          : property.type == WEFT_VALUE_LANE  ? property.number >= WEFT_PEER_NOBODY
                                              : property.number == OTF2_UNDEFINED_UINT64)
        return;
    }

  *weft_vector_push (into, WeftProperty) = property;
}

/* Appends @fields, and then the record's attributes, to @properties. */
void
otf2_record_gather (const Otf2Record *self, const Otf2Field *fields, WeftVector *properties)
{
  Otf2Reading *reading = self->reading;
  guint32 count = self->attributes ? OTF2_AttributeList_GetNumberOfElements (self->attributes) : 0;

  for (const Otf2Field *field = fields; field->kind != FIELD_END; field++)
    gather_field (reading, field, properties);

  for (guint32 i = 0; i < count; i++)
    {
      OTF2_AttributeRef id = 0;
      OTF2_Type type = OTF2_TYPE_NONE;
      OTF2_AttributeValue value = { 0 };
      WeftStringId key;

      OTF2_AttributeList_GetAttributeByIndex (self->attributes, i, &id, &type, &value);
      if (id < reading->archive->n_reserved_attributes)
        continue;

      key = otf2_archive_get_name (reading->archive, KIND_ATTRIBUTE, id);
      if (key == 0)
        key = weft_catalog_cache_get_string (&reading->cache, "attribute");
      *weft_vector_push (properties, WeftProperty) =
          otf2_archive_convert (reading->archive, key, type, value);
    }
}

WeftEventProperties
otf2_record_add_properties (const Otf2Record *self, const Otf2Field *fields)
{
  WeftVector *scratch = &self->reading->scratch;

  scratch->length = 0;
  otf2_record_gather (self, fields, scratch);

  return weft_lane_builder_add_properties (self->reading->lane, scratch->data, scratch->length);
}

void
otf2_record_add_instant (const Otf2Record *self, WeftCategory category, const Otf2Field *fields)
{
  WeftNameId name = otf2_record_get_extracted_name (self);

  weft_lane_builder_add_instant (
      self->reading->lane, self->time,
      name != 0 ? name : weft_catalog_cache_get_name (&self->reading->cache, self->kind, category),
      otf2_record_add_properties (self, fields));
}
