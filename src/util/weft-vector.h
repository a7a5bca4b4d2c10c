#pragma once

#include <glib.h>
#include <string.h>

G_BEGIN_DECLS

/**
 * WeftVector:
 *
 * A growing array for loops that run once per event, where the call and the copy in
 * g_array_append_val() cost more than the rest. All zeroes is an empty vector. A large one
 * may be spilled to disk, so data that is kept without it goes to weft_spill_free(), never
 * g_free().
 */
typedef struct
{
  gpointer data;
  gsize length;
  gsize capacity;
} WeftVector;

void weft_vector_reserve (WeftVector *self, gsize capacity, gsize element_size);
void weft_vector_clear (WeftVector *self);
gboolean weft_sort (gpointer elements, gsize count, gsize element_size, GCompareFunc compare);

#define WEFT_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline gpointer
weft_vector_extend (WeftVector *self, gsize count, gsize element_size)
{
  if (G_UNLIKELY (self->length + count > self->capacity))
    weft_vector_reserve (self, self->length + count, element_size);
  self->length += count;
  return (char *) self->data + (self->length - count) * element_size;
}

static inline void
weft_vector_append (WeftVector *self, gconstpointer elements, gsize count, gsize element_size)
{
  if (count > 0)
    memcpy (weft_vector_extend (self, count, element_size), elements, count * element_size);
}

/* Hands the elements on, and leaves @self empty. */
static inline WeftVector
weft_vector_steal (WeftVector *self)
{
  WeftVector stolen = *self;

  *self = (WeftVector){ 0 };
  return stolen;
}

/* Fills an empty vector with @count elements, not initialised, and gives the first. */
#define weft_vector_array(self, Type, count)                                                       \
  ((Type *) weft_vector_extend ((self), MAX ((count), 1), sizeof (Type)))

/* Appends an element, not initialised, and gives its address. */
#define weft_vector_push(self, Type) ((Type *) weft_vector_extend ((self), 1, sizeof (Type)))
#define weft_vector_index(self, Type, index) (((Type *) (self)->data)[index])
#define weft_vector_last(self, Type) weft_vector_index (self, Type, (self)->length - 1)

/* Gives the address of the element at @index, after appending @filler until there is one. */
#define weft_vector_reach(self, Type, index, filler)                                               \
  ({                                                                                               \
    while (G_UNLIKELY ((self)->length <= (index)))                                                 \
      *weft_vector_push ((self), Type) = (filler);                                                 \
    &weft_vector_index ((self), Type, (index));                                                    \
  })

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftVector, weft_vector_clear)

G_END_DECLS
