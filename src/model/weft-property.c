#include "config.h"

#include "model/weft-property.h"

G_STATIC_ASSERT (sizeof (WeftProperty) == 16);

/**
 * weft_property_to_double:
 * @value: (out)
 *
 * Returns: whether the property is a quantity
 */
gboolean
weft_property_to_double (const WeftProperty *self, double *value)
{
  switch (self->type)
    {
    case WEFT_VALUE_UNSIGNED:
    case WEFT_VALUE_BYTES:
      *value = self->number;
      return TRUE;
    case WEFT_VALUE_INTEGER:
    case WEFT_VALUE_DURATION:
      *value = self->integer;
      return TRUE;
    case WEFT_VALUE_REAL:
      *value = self->real;
      return TRUE;
    default:
      return FALSE;
    }
}
