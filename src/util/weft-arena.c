#include "config.h"

#include "util/weft-arena.h"

#include <string.h>
#include <sys/mman.h>

#include "util/weft-spill.h"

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

typedef struct
{
  gpointer data;
  GDestroyNotify destroy;
} Kept;

struct _WeftArena
{
  GMutex mutex;
  WeftVector kept;
  Kept chunk; /* the latest */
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
release_kept (WeftArena *self)
{
  for (gsize i = 0; i < self->kept.length; i++)
    weft_vector_index (&self->kept, Kept, i)
        .destroy (weft_vector_index (&self->kept, Kept, i).data);
  weft_vector_clear (&self->kept);
}

static void
retire_chunk (WeftArena *self)
{
  if (self->chunk.data != NULL)
    *weft_vector_push (&self->kept, Kept) = self->chunk;
}

static void
weft_arena_finalize (gpointer data)
{
  WeftArena *self = data;

  retire_chunk (self);
  release_kept (self);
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

/**
 * weft_arena_keep:
 * @data: (transfer full): freed with the arena
 */
void
weft_arena_keep (WeftArena *self, gpointer data, GDestroyNotify destroy)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  *weft_vector_push (&self->kept, Kept) = (Kept){ data, destroy };
}

static void
add_chunk (WeftArena *self, gsize needed)
{
  gsize size = MAX (needed, CLAMP (self->size, SMALLEST_CHUNK, LARGEST_CHUNK));
  gsize alignment = self->uses_huge_pages && size >= HUGE_PAGE ? HUGE_PAGE : ALIGNMENT;

  retire_chunk (self);
  self->left = (size + alignment - 1) / alignment * alignment;
  self->chunk = (Kept){ weft_spill_try_alloc (self->left), weft_spill_free };
  if (self->chunk.data == NULL)
    self->chunk = (Kept){ g_aligned_alloc (1, self->left, alignment), g_aligned_free };
  self->next = self->chunk.data;

  if (alignment == HUGE_PAGE)
    madvise (self->next, self->left, MADV_HUGEPAGE);
}

/* Takes back all that was handed out. The latest chunk stays, to be used again while it is warm;
 * chunks go on growing until one is enough. */
void
weft_arena_reset (WeftArena *self)
{
  release_kept (self);
  if (self->chunk.data != NULL)
    self->left += self->next - (char *) self->chunk.data;
  self->next = self->chunk.data;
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

  data = weft_spill_resize (vector->data, size, size);
  *vector = (WeftVector){ 0 };

  g_mutex_lock (&self->mutex);
  *weft_vector_push (&self->kept, Kept) = (Kept){ data, weft_spill_free };
  self->size += size;
  g_mutex_unlock (&self->mutex);

  return data;
}
