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
