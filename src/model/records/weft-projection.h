#pragma once

#include "model/records/weft-cursor.h"

G_BEGIN_DECLS

typedef gboolean (*WeftKeepFunc) (const WeftDictionary *dictionary,
                                  WeftAttributeId attribute,
                                  gpointer user_data);

/**
 * WeftProjection:
 * @keeps: asked about each context once
 *
 * Reduces the contexts of a record to one, which holds only the values of some attributes: its
 * path, say. Two records agree in those values if their projections are the same id.
 */
typedef struct
{
  WeftDictionary *dictionary;
  WeftKeepFunc keeps;
  gpointer user_data;

  /*< private >*/
  WeftVector projected;
  WeftKeyTable pairs;
  WeftVector joined;
} WeftProjection;

gboolean
weft_keep_nested (const WeftDictionary *dictionary, WeftAttributeId attribute, gpointer user_data);

void weft_projection_clear (WeftProjection *self);
void weft_projection_extend (WeftProjection *self, WeftContextId last);
WeftContextId weft_projection_join (WeftProjection *self, WeftContextId outer, WeftContextId inner);

/* Gives the kept values in reverse scan order, or %WEFT_NONE if there are none. */
static inline WeftContextId
weft_projection_apply (WeftProjection *self, const WeftRecord *record)
{
  WeftContextId result = WEFT_NONE;

  for (guint32 i = record->n_contexts; i-- > 0;)
    {
      WeftContextId part;

      if (G_UNLIKELY (record->contexts[i] >= self->projected.length))
        weft_projection_extend (self, record->contexts[i]);
      part = weft_vector_index (&self->projected, WeftContextId, record->contexts[i]);
      if (part != WEFT_NONE)
        result = result == WEFT_NONE ? part : weft_projection_join (self, result, part);
    }

  return result;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftProjection, weft_projection_clear)

G_END_DECLS
