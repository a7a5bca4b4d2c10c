#include "config.h"

#include "model/records/weft-dictionary.h"

static WeftContextId
add_type (WeftDictionary *self, WeftFieldType type)
{
  return weft_dictionary_add_context (
      self, WEFT_NONE, weft_field_number (WEFT_ATTRIBUTE_ID_TYPE, WEFT_FIELD_TYPE, type));
}

static WeftContextId
add_fact (WeftDictionary *self, WeftContextId parent, WeftAttributeId attribute, const char *text)
{
  if (text == NULL)
    return parent;

  return weft_dictionary_add_context (
      self, parent, weft_field_string (attribute, weft_dictionary_add_text (self, text)));
}

static void
add_fixed_attribute (WeftDictionary *self, const char *name, WeftFieldType type)
{
  weft_dictionary_define (self,
                          add_fact (self, add_type (self, type), WEFT_ATTRIBUTE_ID_NAME, name));
}

/**
 * weft_dictionary_new:
 *
 * Returns: (transfer full): a dictionary of only the attributes that describe attributes
 */
WeftDictionary *
weft_dictionary_new (void)
{
  WeftDictionary *self = g_new0 (WeftDictionary, 1);

  self->ids_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  self->ids_by_definition = g_hash_table_new (NULL, NULL);
  self->texts = weft_interner_new ();

  for (WeftFieldType type = WEFT_FIELD_OPAQUE; type <= WEFT_FIELD_TYPE; type++)
    add_type (self, type);
  add_fixed_attribute (self, "cali.attribute.name", WEFT_FIELD_STRING);
  add_fixed_attribute (self, "cali.attribute.type", WEFT_FIELD_TYPE);
  add_fixed_attribute (self, "cali.attribute.prop", WEFT_FIELD_INT);
  add_type (self, WEFT_FIELD_POINTER);
  g_assert (weft_path_tree_get_count (&self->contexts) == WEFT_N_FIXED_CONTEXTS);

  /* A query can name only the first of the three. */
  g_hash_table_remove (self->ids_by_name, "cali.attribute.type");
  g_hash_table_remove (self->ids_by_name, "cali.attribute.prop");

  weft_dictionary_add_attribute (self, "attribute.alias", WEFT_FIELD_STRING, WEFT_ATTRIBUTE_QUIET,
                                 NULL, NULL);
  weft_dictionary_add_attribute (self, "attribute.unit", WEFT_FIELD_STRING, WEFT_ATTRIBUTE_QUIET,
                                 NULL, NULL);

  return self;
}

void
weft_dictionary_free (WeftDictionary *self)
{
  weft_vector_clear (&self->attributes);
  weft_vector_clear (&self->fields);
  weft_key_table_clear (&self->field_ids);
  weft_path_tree_clear (&self->contexts);
  g_hash_table_unref (self->ids_by_name);
  g_hash_table_unref (self->ids_by_definition);
  weft_interner_free (self->texts);
  g_free (self);
}

/**
 * weft_dictionary_add_text:
 *
 * Returns: (transfer none): the one copy of @text
 */
const char *
weft_dictionary_add_text (WeftDictionary *self, const char *text)
{
  return weft_interner_get (self->texts, weft_interner_add (self->texts, text, strlen (text)),
                            NULL);
}

/**
 * weft_dictionary_find_field:
 * @context: may be %WEFT_NONE
 *
 * Returns: (transfer none) (nullable): the innermost value of @attribute in @context
 */
const WeftField *
weft_dictionary_find_field (const WeftDictionary *self,
                            WeftContextId context,
                            WeftAttributeId attribute)
{
  while (context != WEFT_NONE)
    {
      const WeftField *field = weft_dictionary_get_innermost (self, context);

      if (field->attribute == attribute)
        return field;
      context = weft_dictionary_get_parent (self, context);
    }

  return NULL;
}

/**
 * weft_dictionary_define:
 * @definition: a context whose innermost value is of %WEFT_ATTRIBUTE_ID_NAME
 *
 * Two definitions that differ in any way are two attributes, and their name finds the first.
 */
WeftAttributeId
weft_dictionary_define (WeftDictionary *self, WeftContextId definition)
{
  const char *name = weft_dictionary_get_innermost (self, definition)->text;
  gpointer id = GUINT_TO_POINTER (self->attributes.length);
  const WeftField *type;
  const WeftField *flags;
  gpointer known;

  if (g_hash_table_lookup_extended (self->ids_by_definition, GUINT_TO_POINTER (definition), NULL,
                                    &known))
    return GPOINTER_TO_UINT (known);

  type = weft_dictionary_find_field (self, definition, WEFT_ATTRIBUTE_ID_TYPE);
  flags = weft_dictionary_find_field (self, definition, WEFT_ATTRIBUTE_ID_FLAGS);
  *weft_vector_push (&self->attributes, WeftAttribute) = (WeftAttribute){
    .name = name,
    .type = type != NULL ? type->number : WEFT_FIELD_NONE,
    .flags = flags != NULL ? flags->number & G_MAXINT : 0,
    .definition = definition,
  };

  g_hash_table_insert (self->ids_by_definition, GUINT_TO_POINTER (definition), id);
  if (!g_hash_table_contains (self->ids_by_name, name))
    g_hash_table_insert (self->ids_by_name, (gpointer) name, id);

  return GPOINTER_TO_UINT (id);
}

/**
 * weft_dictionary_add_attribute:
 * @alias: (nullable): its title for people
 * @unit: (nullable)
 *
 * Returns: the attribute called @name, which is left as it is if there is one already
 */
WeftAttributeId
weft_dictionary_add_attribute (WeftDictionary *self,
                               const char *name,
                               WeftFieldType type,
                               WeftAttributeFlags flags,
                               const char *alias,
                               const char *unit)
{
  WeftAttributeId known = weft_dictionary_find_attribute (self, name);
  WeftContextId context;

  if (known != WEFT_NONE)
    return known;

  context = add_fact (self, add_type (self, type), WEFT_ATTRIBUTE_ID_UNIT, unit);
  context = add_fact (self, context, WEFT_ATTRIBUTE_ID_ALIAS, alias);
  context = weft_dictionary_add_context (
      self, context, weft_field_number (WEFT_ATTRIBUTE_ID_FLAGS, WEFT_FIELD_INT, flags));

  return weft_dictionary_define (self, add_fact (self, context, WEFT_ATTRIBUTE_ID_NAME, name));
}

/* Returns %WEFT_NONE if no attribute is called @name. */
WeftAttributeId
weft_dictionary_find_attribute (const WeftDictionary *self, const char *name)
{
  gpointer id;

  if (!g_hash_table_lookup_extended (self->ids_by_name, name, NULL, &id))
    return WEFT_NONE;

  return GPOINTER_TO_UINT (id);
}
