#include "config.h"

#include "util/weft-text-store.h"

#include <zstd.h>

/* Texts are compressed in blocks, since each resembles its neighbours more than itself. */
#define BLOCK_SIZE (128 << 10)
#define FASTEST_LEVEL 1

typedef struct
{
  gsize offset;
  gsize length;
  gsize block;
} Entry;

struct _WeftTextStore
{
  GMutex mutex;
  GArray *entries;   /* Entry */
  GPtrArray *blocks; /* GBytes */
  GString *filling;  /* the block after those */
  GString *unpacked; /* the block that was read last */
  guint unpacked_block;
  ZSTD_CCtx *packer;
};

/**
 * weft_text_store_new:
 *
 * Returns: (transfer full): an empty store
 */
WeftTextStore *
weft_text_store_new (void)
{
  WeftTextStore *self = g_new0 (WeftTextStore, 1);

  g_mutex_init (&self->mutex);
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->blocks = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  self->filling = g_string_new (NULL);
  self->unpacked = g_string_new (NULL);
  self->unpacked_block = G_MAXUINT;

  return self;
}

void
weft_text_store_free (WeftTextStore *self)
{
  g_mutex_clear (&self->mutex);
  g_array_unref (self->entries);
  g_ptr_array_unref (self->blocks);
  g_string_free (self->filling, TRUE);
  g_string_free (self->unpacked, TRUE);
  ZSTD_freeCCtx (self->packer);
  g_free (self);
}

/* With buffers of the right size, only a lack of memory is left, which GLib treats as fatal too. */
static gsize
check (gsize result)
{
  if (ZSTD_isError (result))
    g_error ("zstd: %s", ZSTD_getErrorName (result));

  return result;
}

static void
pack_block (WeftTextStore *self)
{
  gsize room = ZSTD_compressBound (self->filling->len);
  g_autofree char *packed = g_malloc (room);
  gsize size;

  if (self->packer == NULL)
    self->packer = ZSTD_createCCtx ();
  size = check (ZSTD_compressCCtx (self->packer, packed, room, self->filling->str,
                                   self->filling->len, FASTEST_LEVEL));

  g_ptr_array_add (self->blocks, g_bytes_new (packed, size));
  g_string_truncate (self->filling, 0);
}

guint32
weft_text_store_add (WeftTextStore *self, const char *text, gsize length)
{
  Entry entry;
  guint32 id;

  g_mutex_lock (&self->mutex);
  id = self->entries->len;
  entry = (Entry){ self->filling->len, length, self->blocks->len };
  g_array_append_val (self->entries, entry);
  g_string_append_len (self->filling, text, length);
  if (self->filling->len >= BLOCK_SIZE)
    pack_block (self);
  g_mutex_unlock (&self->mutex);

  return id;
}

static const GString *
get_block (WeftTextStore *self, guint block)
{
  if (block == self->blocks->len)
    return self->filling;

  if (block != self->unpacked_block)
    {
      gsize size;
      gconstpointer packed = g_bytes_get_data (self->blocks->pdata[block], &size);

      g_string_set_size (self->unpacked, ZSTD_getFrameContentSize (packed, size));
      check (ZSTD_decompress (self->unpacked->str, self->unpacked->len, packed, size));
      self->unpacked_block = block;
    }

  return self->unpacked;
}

/* Appends the bytes that were given. */
void
weft_text_store_append_to (WeftTextStore *self, guint32 id, GString *text)
{
  Entry entry;

  g_mutex_lock (&self->mutex);
  entry = g_array_index (self->entries, Entry, id);
  g_string_append_len (text, get_block (self, entry.block)->str + entry.offset, entry.length);
  g_mutex_unlock (&self->mutex);
}

/* To be read into an empty store. */
void
weft_text_store_code (WeftTextStore *self, WeftCodec *codec)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  gsize n_blocks;

  if (self->filling->len > 0)
    pack_block (self);

  weft_codec_garray (codec, self->entries);
  n_blocks = weft_codec_count (codec, self->blocks->len);

  for (gsize i = 0; i < n_blocks; i++)
    {
      gsize size = 0;
      gconstpointer packed =
          weft_codec_reads (codec) ? NULL : g_bytes_get_data (self->blocks->pdata[i], &size);

      size = weft_codec_count (codec, size);
      packed = weft_codec_bytes (codec, packed, size);
      if (weft_codec_reads (codec) && packed != NULL)
        g_ptr_array_add (self->blocks, g_bytes_new (packed, size));
    }
}
