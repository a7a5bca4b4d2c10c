#include "config.h"

#include "model/records/weft-projection.h"

/* A #WeftKeepFunc that gives the path. */
gboolean
weft_keep_nested (const WeftDictionary *dictionary, WeftAttributeId attribute, gpointer user_data)
{
  return (weft_dictionary_get_attribute (dictionary, attribute)->flags & WEFT_ATTRIBUTE_NESTED)
         != 0;
}

void
weft_projection_clear (WeftProjection *self)
{
  weft_vector_clear (&self->projected);
  weft_key_table_clear (&self->pairs);
  weft_vector_clear (&self->joined);
}

/* Parents come first, so each projection is its parent's and at most one more value. */
void
weft_projection_extend (WeftProjection *self, WeftContextId last)
{
  while (self->projected.length <= last)
    {
      WeftContextId id = self->projected.length;
      WeftField field = *weft_dictionary_get_innermost (self->dictionary, id);
      WeftContextId parent = weft_dictionary_get_parent (self->dictionary, id);
      WeftContextId result =
          parent == WEFT_NONE ? WEFT_NONE : weft_vector_index (&self->projected, guint32, parent);

      /* What nobody can see tells no records apart. */
      if (field.type == WEFT_FIELD_OPAQUE)
        field.text = weft_dictionary_add_text (self->dictionary, "");

      if (self->keeps (self->dictionary, field.attribute, self->user_data))
        result = result == parent && field.type != WEFT_FIELD_OPAQUE
                     ? id
                     : weft_dictionary_add_context (self->dictionary, result, field);
      *weft_vector_push (&self->projected, WeftContextId) = result;
    }
}

/* The context that has the values of @inner inside those of @outer. */
WeftContextId
weft_projection_join (WeftProjection *self, WeftContextId outer, WeftContextId inner)
{
  guint32 pair = weft_key_table_add (&self->pairs, &(guint64){ weft_id_pair (outer, inner) }, 1);

  if (G_UNLIKELY (pair == self->joined.length))
    {
      g_auto (WeftVector) ids = { 0 };

      for (WeftContextId id = inner; id != WEFT_NONE;
           id = weft_dictionary_get_parent (self->dictionary, id))
        *weft_vector_push (&ids, WeftContextId) = id;
      while (ids.length > 0)
        {
          WeftContextId id = weft_vector_index (&ids, WeftContextId, --ids.length);

          outer = weft_dictionary_add_context (
              self->dictionary, outer, *weft_dictionary_get_innermost (self->dictionary, id));
        }
      *weft_vector_push (&self->joined, WeftContextId) = outer;
    }

  return weft_vector_index (&self->joined, WeftContextId, pair);
}
