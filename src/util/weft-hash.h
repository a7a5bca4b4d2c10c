#pragma once

#include <glib.h>
#include <string.h>

G_BEGIN_DECLS

static inline guint64
weft_hash_mix (guint64 hash, guint64 value)
{
  hash = (hash ^ value) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return hash ^ (hash >> 32);
}

/* Eight bytes a step, where g_bytes_hash() takes one and needs a GBytes. */
static inline guint64
weft_hash_bytes (gconstpointer data, gsize size)
{
  const guint8 *bytes = data;
  guint64 hash = size;
  guint64 word;

  for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word)
    {
      memcpy (&word, bytes, sizeof word);
      hash = weft_hash_mix (hash, word);
    }
  for (word = 0; size > 0; size--)
    word = word << 8 | bytes[size - 1];

  return weft_hash_mix (hash, word);
}

G_END_DECLS
