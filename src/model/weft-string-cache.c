#include "config.h"

#include "model/weft-string-cache.h"

#include "util/weft-hash.h"

/* It starts small, since each of many small files gets one, and grows while it keeps missing. */
#define FEWEST_ENTRIES 256
#define MOST_ENTRIES 65536

typedef struct
{
  const char *text;
  guint64 hash;
  guint32 length;
  WeftStringId id;
} Entry;

struct _WeftStringCache
{
  WeftCatalog *catalog;
  Entry *entries;
  guint32 n_entries;
  guint32 n_misses;
};

static void
resize (WeftStringCache *self, guint32 n_entries)
{
  g_free (self->entries);
  self->entries = g_new0 (Entry, n_entries);
  self->n_entries = n_entries;
}

/**
 * weft_string_cache_new:
 *
 * Returns: (transfer full): an empty cache in front of @catalog
 */
WeftStringCache *
weft_string_cache_new (WeftCatalog *catalog)
{
  WeftStringCache *self = g_new0 (WeftStringCache, 1);

  self->catalog = weft_catalog_ref (catalog);
  resize (self, FEWEST_ENTRIES);

  return self;
}

void
weft_string_cache_free (WeftStringCache *self)
{
  weft_catalog_unref (self->catalog);
  g_free (self->entries);
  g_free (self);
}

/* The same as weft_catalog_add_string_len(). */
WeftStringId
weft_string_cache_add (WeftStringCache *self, const char *text, gsize length)
{
  guint64 hash = weft_hash_bytes (text, length);
  Entry *entry = &self->entries[hash & (self->n_entries - 1)];
  WeftStringId id;

  if (length == 0)
    return 0;
  /* Texts of one length that fit in a word all have different hashes. */
  if (entry->hash == hash && entry->length == length
      && (length <= sizeof hash || memcmp (entry->text, text, length) == 0))
    return entry->id;

  id = weft_catalog_add_string_len (self->catalog, text, length);

  /* Text that the catalog had to mend is longer than it was, and must not answer for its start. */
  entry->text = weft_catalog_get_string (self->catalog, id);
  entry->length = strlen (entry->text) == length ? length : 0;
  entry->hash = hash;
  entry->id = id;

  if (self->n_entries < MOST_ENTRIES && ++self->n_misses > self->n_entries)
    resize (self, self->n_entries * 4);

  return id;
}
