#include "config.h"

#include "util/weft-vector.h"

#include "util/weft-spill.h"

void
weft_vector_reserve (WeftVector *self, gsize capacity, gsize element_size)
{
  gsize used = self->capacity * element_size;
  gsize size;

  if (capacity <= self->capacity)
    return;

  self->capacity = MAX (capacity, self->capacity * 2);
  if (!g_size_checked_mul (&size, self->capacity, element_size))
    g_error ("A vector has outgrown the address space");
  self->data = weft_spill_resize (self->data, used, size);
}

void
weft_vector_clear (WeftVector *self)
{
  weft_spill_free (self->data);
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
