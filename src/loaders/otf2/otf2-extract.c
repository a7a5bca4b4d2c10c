/* Reads what an extract says beyond plain OTF2. */

#include "config.h"

#include "loaders/otf2/otf2-extract.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

const char *const otf2_extract_patterns[] = { "all to all", "one to all", "all to one", "scan",
                                              "local" };
const char *const otf2_extract_link_kinds[] = {
  "message", "fork", "join", "lock", "copy", "cause"
};

static void
read_property (Otf2Archive *self, const char *name, char *value)
{
  char *separator = strchr (value, '=');

  if (g_str_equal (name, EXTRACT_VERSION))
    self->n_reserved_attributes = EXTRACT_N_ATTRIBUTES;
  else if (g_str_equal (name, EXTRACT_PART))
    {
      weft_builder_report (self->builder, WEFT_SEVERITY_WARNING,
                           _ ("This is a partial extract: %s"), value);
      weft_builder_add_metadata_string (self->builder, EXTRACT_PART_KEY, value);
    }
  else if (g_str_equal (name, EXTRACT_DAMAGE))
    weft_builder_report (self->builder, WEFT_SEVERITY_LOSS,
                         _ ("This is an extract of a damaged input: %s"), value);
  else if (g_str_equal (name, EXTRACT_NO_RANKS))
    self->hides_ranks = TRUE;
  else if (g_str_equal (name, EXTRACT_ORDER))
    weft_builder_set_ticks_per_second (self->builder, WEFT_AXIS_ORDER);
  else if (g_str_has_prefix (name, EXTRACT_METADATA) && separator != NULL)
    {
      *separator = '\0';
      weft_builder_add_metadata_string (self->builder, value, separator + 1);
    }
}

static void
read_properties (Otf2Archive *self)
{
  g_autoptr (OTF2_Reader) reader = otf2_archive_open_reader (self);
  guint32 count = 0;
  char **names = NULL;

  if (reader != NULL)
    OTF2_Reader_GetPropertyNames (reader, &count, &names);

  for (guint32 i = 0; i < count; i++)
    {
      char *value = NULL;

      if (OTF2_Reader_GetProperty (reader, names[i], &value) == OTF2_SUCCESS && value != NULL)
        read_property (self, names[i], value);
      free (value);
    }
  free (names);
}

static void
read_category (Otf2Archive *self, WeftCategory category)
{
  const Otf2Group *group = otf2_archive_find (self, KIND_GROUP, category);
  const char *label = otf2_archive_get_text (self, KIND_GROUP, category);

  if (group == NULL || group->type != OTF2_GROUP_TYPE_REGIONS)
    return;
  if (!g_str_equal (label, weft_category_get_name (category)))
    weft_builder_set_category_label (self->builder, category, label);

  for (gsize i = 0; i < group->base.members.length; i++)
    {
      Otf2Region *region = otf2_archive_find (self, KIND_REGION,
                                              weft_vector_index (&group->base.members, guint64, i));
      WeftName name;

      if (region == NULL)
        continue;

      name = *weft_catalog_get_name (self->catalog, region->name);
      name.category = category;
      region->name = weft_catalog_add_name (self->catalog, &name);
    }
}

/* Follows the global definitions. It leaves any other archive as it is. */
void
otf2_archive_read_extract (Otf2Archive *self)
{
  read_properties (self);
  if (self->n_reserved_attributes == 0)
    return;

  if (self->length < WEFT_TIME_LIMIT)
    weft_builder_include_range (self->builder, (WeftRange){ 0, (WeftTime) self->length });
  for (WeftCategory category = 0; category < WEFT_N_CATEGORIES; category++)
    read_category (self, category);

  WEFT_ID_TABLE_FOREACH (&self->tables[KIND_COMM], Otf2Comm, comm)
    {
      const char *name = otf2_archive_get_text (self, KIND_GROUP, comm->groups[0]);

      comm->is_structure = g_str_has_suffix (name, EXTRACT_STRUCTURE);
      for (WeftLinkKind kind = 0; kind < G_N_ELEMENTS (otf2_extract_link_kinds); kind++)
        if (g_str_has_prefix (name, otf2_extract_link_kinds[kind]))
          comm->kind = kind;
    }
}

static gboolean
has_reserved_attribute (const Otf2Record *record, OTF2_AttributeRef id)
{
  return record->attributes != NULL && id < record->reading->archive->n_reserved_attributes
         && OTF2_AttributeList_TestAttributeByID (record->attributes, id);
}

/* The name of an instant, or 0 if the record does not bring one. */
WeftNameId
otf2_record_get_extracted_name (const Otf2Record *self)
{
  OTF2_RegionRef region;

  if (!has_reserved_attribute (self, EXTRACT_ATTRIBUTE_NAME)
      || OTF2_AttributeList_GetRegionRef (self->attributes, EXTRACT_ATTRIBUTE_NAME, &region)
             != OTF2_SUCCESS)
    return 0;

  return otf2_reading_get_region (self->reading, region);
}

static WeftStringId
get_string (const Otf2Record *record, OTF2_AttributeRef id)
{
  OTF2_StringRef string = OTF2_UNDEFINED_STRING;

  OTF2_AttributeList_GetStringRef (record->attributes, id, &string);

  return otf2_archive_get_name (record->reading->archive, KIND_STRING, string);
}

/* Replaces the name and the pattern of @operation, if the record brings its own. */
void
otf2_record_get_extracted_operation (const Otf2Record *self, WeftOperation *operation)
{
  const char *text;

  if (!has_reserved_attribute (self, EXTRACT_ATTRIBUTE_OPERATION))
    return;

  operation->name = get_string (self, EXTRACT_ATTRIBUTE_OPERATION);
  text = weft_catalog_get_string (self->reading->archive->catalog,
                                  get_string (self, EXTRACT_ATTRIBUTE_PATTERN));
  for (WeftPattern pattern = 0; pattern < G_N_ELEMENTS (otf2_extract_patterns); pattern++)
    if (g_str_equal (text, otf2_extract_patterns[pattern]))
      operation->pattern = pattern;
}
