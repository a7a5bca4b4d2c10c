#include "config.h"

#include "util/weft-arena.h"

#include <string.h>
#include <sys/mman.h>

/* AddressSanitizer only sees an overrun that leaves its chunk. */
#ifdef __SANITIZE_ADDRESS__
#define SMALLEST_CHUNK ALIGNMENT
#define LARGEST_CHUNK ALIGNMENT
#else
#define SMALLEST_CHUNK (16 << 10)
#define LARGEST_CHUNK (64 << 20)
#endif
#define HUGE_PAGE (2 << 20)
#define ALIGNMENT 8

/* From this size on, a second copy of a column would show in the peak of memory. */
#define ADOPTED_SIZE (16 << 20)

struct _WeftArena
{
  GMutex mutex;
  GSList *chunks;
  GSList *adopted;
  char *next;
  gsize left;
  gsize size;
  gboolean adopts_all;
  gboolean uses_huge_pages;
};

/**
 * weft_arena_new:
 *
 * Returns: (transfer full): an empty arena
 */
WeftArena *
weft_arena_new (void)
{
  WeftArena *self = g_atomic_rc_box_new0 (WeftArena);

  g_mutex_init (&self->mutex);

  return self;
}

/* For an arena that takes vectors which are never filled again, so that none is worth a copy. */
void
weft_arena_adopt_all (WeftArena *self)
{
  self->adopts_all = TRUE;
}

WeftArena *
weft_arena_ref (WeftArena *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
weft_arena_finalize (gpointer data)
{
  WeftArena *self = data;

  g_slist_free_full (self->chunks, g_aligned_free);
  g_slist_free_full (self->adopted, g_free);
  g_mutex_clear (&self->mutex);
}

void
weft_arena_unref (WeftArena *self)
{
  g_atomic_rc_box_release_full (self, weft_arena_finalize);
}

/* For the events of a load: faulting small pages in costs more than decoding what fills them. Not
 * for analyses, which run while the user zooms: clearing a huge page can hold up a frame. */
void
weft_arena_use_huge_pages (WeftArena *self)
{
  self->uses_huge_pages = TRUE;
}

static void
add_chunk (WeftArena *self, gsize needed)
{
  gsize size = MAX (needed, CLAMP (self->size, SMALLEST_CHUNK, LARGEST_CHUNK));
  gsize alignment = self->uses_huge_pages && size >= HUGE_PAGE ? HUGE_PAGE : ALIGNMENT;

  self->left = (size + alignment - 1) / alignment * alignment;
  self->next = g_aligned_alloc (1, self->left, alignment);
  self->chunks = g_slist_prepend (self->chunks, self->next);

  if (alignment == HUGE_PAGE)
    madvise (self->next, self->left, MADV_HUGEPAGE);
}

/**
 * weft_arena_alloc:
 *
 * Returns: (transfer none): @size bytes, not initialised
 */
gpointer
weft_arena_alloc (WeftArena *self, gsize size)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (size > self->left || self->next == NULL)
    add_chunk (self, size);

  self->next += size;
  self->left -= size;
  self->size += size;

  return self->next - size;
}

/**
 * weft_arena_copy:
 *
 * Returns: (transfer none): a copy of @data
 */
gpointer
weft_arena_copy (WeftArena *self, gconstpointer data, gsize size)
{
  gpointer copy = weft_arena_alloc (self, size);

  return size == 0 ? copy : memcpy (copy, data, size);
}

/**
 * weft_arena_take:
 * @vector: left empty; a small one keeps its storage, to be filled again while it is warm
 *
 * Returns: (transfer none): the elements of @vector, now in the arena
 */
gpointer
weft_arena_take (WeftArena *self, WeftVector *vector, gsize element_size)
{
  gsize size = vector->length * element_size;
  gpointer data;

  if (size < (self->adopts_all ? SMALLEST_CHUNK : ADOPTED_SIZE))
    {
      vector->length = 0;
      return weft_arena_copy (self, vector->data, size);
    }

  data = g_realloc (vector->data, size);
  *vector = (WeftVector){ 0 };

  g_mutex_lock (&self->mutex);
  self->adopted = g_slist_prepend (self->adopted, data);
  self->size += size;
  g_mutex_unlock (&self->mutex);

  return data;
}
