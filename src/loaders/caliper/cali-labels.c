#include "config.h"

#include "loaders/caliper/cali-labels.h"

#include <math.h>

void
cali_labels_clear (CaliLabels *self)
{
  weft_catalog_cache_clear (&self->cache);
  weft_id_map_clear (&self->keys);
  weft_id_map_clear (&self->end_keys);
}

/* An event's value is one of the attribute that changes, and goes by that name. */
WeftStringId
cali_labels_get_title (CaliLabels *self, WeftAttributeId attribute)
{
  const CaliMeaning *meaning = cali_file_get_meaning (self->file, attribute);
  const char *name = meaning->subject != NULL
                         ? meaning->subject
                         : cali_file_get_attribute (self->file, attribute)->name;

  return weft_catalog_cache_get_string (&self->cache,
                                        meaning->alias != NULL ? meaning->alias : name);
}

WeftStringId
cali_labels_get_unit (CaliLabels *self, WeftAttributeId attribute)
{
  const char *unit = cali_file_get_meaning (self->file, attribute)->unit;

  return unit != NULL ? weft_catalog_cache_get_string (&self->cache, unit) : 0;
}

WeftNameId
cali_labels_get_name (CaliLabels *self, const WeftField *field, WeftCategory category)
{
  WeftFieldBuffer buffer;

  if (field->type == WEFT_FIELD_STRING)
    return weft_catalog_cache_get_name (&self->cache,
                                        *field->text != '\0' ? field->text : "Unnamed",
                                        weft_category_refine (category, field->text));

  return weft_catalog_add_plain_name (self->cache.catalog, weft_field_get_text (field, &buffer),
                                      category);
}

/* What a GPU did, or 0 if the record does not say. */
WeftNameId
cali_labels_get_activity (CaliLabels *self, const CaliFacts *facts)
{
  if (cali_facts_have (facts, CALI_ROLE_KERNEL))
    return cali_labels_get_name (self, &facts->by_role[CALI_ROLE_KERNEL], WEFT_CATEGORY_DEVICE);
  if (cali_facts_have (facts, CALI_ROLE_ACTIVITY_KIND))
    {
      const WeftField *kind = &facts->by_role[CALI_ROLE_ACTIVITY_KIND];
      WeftFieldBuffer buffer;
      g_autofree char *text = g_ascii_strdown (weft_field_get_text (kind, &buffer), -1);
      gboolean moves_data = strstr (text, "cpy") != NULL || strstr (text, "copy") != NULL;

      return cali_labels_get_name (self, kind,
                                   moves_data ? WEFT_CATEGORY_TRANSFER : WEFT_CATEGORY_DEVICE);
    }

  return 0;
}

/* The alias or the name, with any unit that the value does not show by itself. */
static WeftStringId
get_key (CaliLabels *self, WeftAttributeId attribute)
{
  const CaliMeaning *meaning = cali_file_get_meaning (self->file, attribute);
  WeftStringId key = weft_id_map_lookup (&self->keys, attribute);

  if (G_LIKELY (key != WEFT_ID_MAP_MISSING))
    return key;

  key = cali_labels_get_title (self, attribute);
  if (meaning->unit != NULL && meaning->nanoseconds == 0)
    {
      g_autofree char *text = g_strdup_printf (
          "%s (%s)", weft_catalog_get_string (self->cache.catalog, key), meaning->unit);

      key = weft_catalog_add_string (self->cache.catalog, text);
    }
  weft_id_map_insert (&self->keys, attribute, key);

  return key;
}

/* For a value that changed during a span. */
WeftStringId
cali_labels_get_end_key (CaliLabels *self, WeftStringId key)
{
  WeftCatalog *catalog = self->cache.catalog;

  if (weft_id_map_lookup (&self->end_keys, key) == WEFT_ID_MAP_MISSING)
    {
      g_autofree char *text =
          g_strdup_printf ("%s at the end", weft_catalog_get_string (catalog, key));

      weft_id_map_insert (&self->end_keys, key, weft_catalog_add_string (catalog, text));
    }

  return weft_id_map_lookup (&self->end_keys, key);
}

/* Returns %FALSE if @field, from a row of a profile, is part of its key and no measurement. */
gboolean
cali_labels_describe_metric (CaliLabels *self, const WeftField *field, WeftMetric *metric)
{
  const CaliMeaning *meaning = cali_file_get_meaning (self->file, field->attribute);

  if (!weft_field_type_is_number (field->type) || !cali_role_is_measured (meaning->role))
    return FALSE;

  *metric = (WeftMetric){
    .name = cali_labels_get_title (self, field->attribute),
    .unit = cali_labels_get_unit (self, field->attribute),
    .nanoseconds = meaning->nanoseconds,
  };
  cali_classify_metric (cali_file_get_attribute (self->file, field->attribute)->name, metric);

  return TRUE;
}

WeftProperty
cali_labels_get_property (CaliLabels *self, const WeftField *field)
{
  WeftStringId key = get_key (self, field->attribute);
  double nanoseconds = cali_file_get_meaning (self->file, field->attribute)->nanoseconds;
  WeftFieldBuffer buffer;

  if (nanoseconds > 0 && weft_field_type_is_number (field->type)
      && fabs (weft_field_to_double (field) * nanoseconds) < 0x1p62)
    return (WeftProperty){ key, WEFT_VALUE_DURATION,
                           .integer = llround (weft_field_to_double (field) * nanoseconds) };

  switch (field->type)
    {
    case WEFT_FIELD_INT:
      return weft_property_integer (key, field->integer);
    case WEFT_FIELD_UINT:
      return weft_property_number (key, WEFT_VALUE_UNSIGNED, field->number);
    case WEFT_FIELD_ADDRESS:
      return weft_property_number (key, WEFT_VALUE_ADDRESS, field->number);
    case WEFT_FIELD_BOOLEAN:
      return weft_property_number (key, WEFT_VALUE_BOOLEAN, field->number);
    case WEFT_FIELD_REAL:
      return weft_property_real (key, field->real);
    case WEFT_FIELD_OPAQUE:
    case WEFT_FIELD_STRING:
      return weft_property_string (key, weft_catalog_cache_get_string (&self->cache, field->text));
    default:
      return weft_property_string (
          key, weft_catalog_add_string (self->cache.catalog, weft_field_get_text (field, &buffer)));
    }
}

/* @values are of one attribute, innermost first. */
static WeftProperty
join_stack (CaliLabels *self, const WeftField *values, guint count)
{
  g_autoptr (GString) text = g_string_new (NULL);
  WeftFieldBuffer buffer;

  for (guint i = count; i-- > 0;)
    g_string_append_printf (text, "%s%s", weft_field_get_text (&values[i], &buffer),
                            i > 0 ? "/" : "");

  return weft_property_string (get_key (self, values->attribute),
                               weft_catalog_add_string (self->cache.catalog, text->str));
}

/* Globals are left to the trace's metadata, and ranks and threads to the lanes. */
static gboolean
is_shown (CaliLabels *self, WeftAttributeId attribute)
{
  CaliRole role = cali_file_get_meaning (self->file, attribute)->role;

  return !cali_role_places_record (role) && !cali_role_is_event (role)
         && role != CALI_ROLE_COMMUNICATOR_MEMBERS
         && !(cali_file_get_attribute (self->file, attribute)->flags
              & (WEFT_ATTRIBUTE_HIDDEN | WEFT_ATTRIBUTE_GLOBAL));
}

/**
 * cali_labels_add_contexts:
 * @properties: (element-type WeftProperty): gets one for each attribute, with its stack joined
 */
void
cali_labels_add_contexts (CaliLabels *self, const CaliShape *shape, WeftVector *properties)
{
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (WeftField));
  WeftRecord contexts = cali_file_get_contexts (self->file, shape);

  cali_file_list_contexts (self->file, &contexts, fields);
  g_array_sort (fields, weft_field_compare_attributes);

  for (guint first = 0, count; first < fields->len; first += count)
    {
      const WeftField *values = &g_array_index (fields, WeftField, first);

      for (count = 1; first + count < fields->len && values[count].attribute == values->attribute;)
        count++;
      if (is_shown (self, values->attribute))
        *weft_vector_push (properties, WeftProperty) =
            count == 1 ? cali_labels_get_property (self, values) : join_stack (self, values, count);
    }
}

/**
 * cali_labels_add_kept:
 * @properties: (element-type WeftProperty): gets the row's own values, other than its event
 */
void
cali_labels_add_kept (CaliLabels *self, const CaliRow *row, WeftVector *properties)
{
  const CaliShape *shape = cali_file_get_shape (self->file, row);

  for (guint32 i = 0; i < shape->n_kept; i++)
    if (i != shape->event.position)
      {
        WeftField field = cali_file_get_kept (self->file, row, i);

        *weft_vector_push (properties, WeftProperty) = cali_labels_get_property (self, &field);
      }
}

/* The attribute that an event changes. One that no record ever shows is not defined, and then the
 * event's own attribute stands in. */
WeftAttributeId
cali_labels_find_subject (CaliLabels *self, const CaliShape *shape)
{
  WeftAttributeId subject = weft_dictionary_find_attribute (
      self->file->cursor.dictionary,
      weft_vector_index (&self->file->subjects, const char *, shape->subject));

  return subject != WEFT_NONE ? subject : shape->event.field.attribute;
}
