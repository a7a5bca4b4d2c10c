#include "config.h"

#include "util/weft-interner.h"

#include "util/weft-arena.h"
#include "util/weft-hash.h"

/* Entries live in segments that double in size, so that none ever moves. */
#define FIRST_SEGMENT_BITS 4
#define N_SEGMENTS (32 - FIRST_SEGMENT_BITS)

typedef struct
{
  gconstpointer data;
  guint32 size;
  guint32 id;
} Entry;

struct _WeftInterner
{
  GMutex mutex;
  GHashTable *entries;
  WeftArena *arena;
  Entry *segments[N_SEGMENTS];
  guint count;
};

static guint
entry_hash (gconstpointer key)
{
  const Entry *entry = key;

  return weft_hash_bytes (entry->data, entry->size);
}

static gboolean
entry_equal (gconstpointer a, gconstpointer b)
{
  const Entry *first = a;
  const Entry *second = b;

  return first->size == second->size
         && (first->size == 0 || memcmp (first->data, second->data, first->size) == 0);
}

/**
 * weft_interner_new:
 *
 * Returns: (transfer full): an empty interner
 */
WeftInterner *
weft_interner_new (void)
{
  WeftInterner *self = g_new0 (WeftInterner, 1);

  g_mutex_init (&self->mutex);
  self->entries = g_hash_table_new (entry_hash, entry_equal);
  self->arena = weft_arena_new ();

  return self;
}

void
weft_interner_free (WeftInterner *self)
{
  for (guint i = 0; i < N_SEGMENTS; i++)
    g_free (self->segments[i]);
  g_hash_table_unref (self->entries);
  weft_arena_unref (self->arena);
  g_mutex_clear (&self->mutex);
  g_free (self);
}

static guint
locate (guint32 id, guint32 *offset)
{
  guint32 position = id + (1 << FIRST_SEGMENT_BITS);
  guint bits = g_bit_storage (position) - 1;

  *offset = position - (1u << bits);

  return bits - FIRST_SEGMENT_BITS;
}

guint32
weft_interner_add (WeftInterner *self, gconstpointer data, gsize size)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  Entry *entry = g_hash_table_lookup (self->entries, &(Entry){ data, size, 0 });
  guint32 offset;
  guint segment;
  char *copy;

  if (entry != NULL)
    return entry->id;

  copy = weft_arena_alloc (self->arena, size + 1);
  if (size > 0)
    memcpy (copy, data, size);
  copy[size] = '\0';

  segment = locate (self->count, &offset);
  if (offset == 0)
    self->segments[segment] = g_new (Entry, (gsize) 1 << (segment + FIRST_SEGMENT_BITS));

  entry = &self->segments[segment][offset];
  *entry = (Entry){ copy, size, self->count };
  g_hash_table_add (self->entries, entry);
  g_atomic_int_inc (&self->count);

  return entry->id;
}

/**
 * weft_interner_find:
 * @id: (out): the number of @data, if it has one
 */
gboolean
weft_interner_find (WeftInterner *self, gconstpointer data, gsize size, guint32 *id)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  const Entry *entry = g_hash_table_lookup (self->entries, &(Entry){ data, size, 0 });

  if (entry != NULL)
    *id = entry->id;

  return entry != NULL;
}

/**
 * weft_interner_get:
 * @size: (out) (optional): the number of bytes
 *
 * Returns: (transfer none): the bytes, aligned for any struct and followed by a NUL
 */
gconstpointer
weft_interner_get (const WeftInterner *self, guint32 id, gsize *size)
{
  guint32 offset;
  guint segment = locate (id, &offset);
  const Entry *entry = &self->segments[segment][offset];

  if (size != NULL)
    *size = entry->size;

  return entry->data;
}

guint32
weft_interner_get_count (const WeftInterner *self)
{
  return g_atomic_int_get (&self->count);
}

/* What is read is added, so it keeps its ids if @self starts as the one that was written did. */
void
weft_interner_code (WeftInterner *self, WeftCodec *codec)
{
  gsize count = weft_codec_count (codec, weft_interner_get_count (self));

  for (guint32 id = 0; id < count && !codec->has_failed; id++)
    {
      gsize size = 0;
      gconstpointer data = weft_codec_reads (codec) ? NULL : weft_interner_get (self, id, &size);

      size = weft_codec_count (codec, size);
      data = weft_codec_bytes (codec, data, size);
      if (weft_codec_reads (codec) && data != NULL)
        codec->has_failed |= weft_interner_add (self, data, size) != id;
    }
}
