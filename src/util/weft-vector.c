#include "config.h"

#include "util/weft-vector.h"

void
weft_vector_reserve (WeftVector *self, gsize capacity, gsize element_size)
{
  if (capacity <= self->capacity)
    return;

  self->capacity = MAX (capacity, self->capacity * 2);
  self->data = g_realloc_n (self->data, self->capacity, element_size);
}

void
weft_vector_clear (WeftVector *self)
{
  g_free (self->data);
  *self = (WeftVector){ 0 };
}

static int
call_compare (gconstpointer a, gconstpointer b, gpointer compare)
{
  return ((GCompareFunc) compare) (a, b);
}

/**
 * weft_sort:
 * @compare: (scope call)
 *
 * A stable sort for data that is usually in order already.
 *
 * Returns: whether anything had to move
 */
gboolean
weft_sort (gpointer elements, gsize count, gsize element_size, GCompareFunc compare)
{
  const char *element = elements;

  for (gsize i = 1; i < count; i++, element += element_size)
    if (compare (element, element + element_size) > 0)
      {
        g_qsort_with_data (elements, count, element_size, call_compare, compare);
        return TRUE;
      }

  return FALSE;
}
