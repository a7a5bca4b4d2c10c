#include "config.h"

#include "loaders/otf2/otf2-small-chunks.h"

#include <glib/gstdio.h>

#include "loaders/otf2/otf2-framing.h"

#define ANCHOR_SUFFIX ".otf2"

/* Clearing a chunk of up to this size costs about as much as looking at its file. */
#define HARMLESS_SIZE (1 << 20)

static const char *const linked_suffixes[] = { "", ".def", ".marker" };

struct _Otf2SmallChunks
{
  char *folder;
  char *stem;
};

static void
make_room (guint64 *chunk_size, const char *start, const char *separator, const char *end)
{
  g_autofree char *path = g_strconcat (start, separator, end, NULL);
  GStatBuf status;

  if (g_stat (path, &status) == 0)
    *chunk_size = MAX (*chunk_size, (guint64) status.st_size + 1);
}

static void
measure_files (const Otf2Archive *archive, guint64 *events, guint64 *definitions)
{
  g_autoptr (GDir) dir = g_dir_open (archive->stem, 0, NULL);

  *events = *definitions = OTF2_CHUNK_SIZE_MIN;
  make_room (definitions, archive->stem, ".", "def");
  make_room (definitions, archive->stem, ".", "marker");
  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    make_room (g_str_has_suffix (name, ".def") ? definitions : events, archive->stem, "/", name);

  *events = MIN (*events, archive->event_chunk_size);
  *definitions = MIN (*definitions, archive->definition_chunk_size);
}

static gboolean
copy_anchor (const char *from_stem, const char *to_stem, guint64 events, guint64 definitions)
{
  g_autofree char *from = g_strconcat (from_stem, ANCHOR_SUFFIX, NULL);
  g_autofree char *to = g_strconcat (to_stem, ANCHOR_SUFFIX, NULL);
  g_autofree char *bytes = NULL;
  gsize size;

  if (!g_file_get_contents (from, &bytes, &size, NULL)
      || !otf2_framing_check_anchor ((guint8 *) bytes, size))
    return FALSE;

  otf2_framing_set_chunk_sizes ((guint8 *) bytes, events, definitions);

  return g_file_set_contents_full (to, bytes, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

static gboolean
link_files (const char *from_stem, const char *to_stem)
{
  for (gsize i = 0; i < G_N_ELEMENTS (linked_suffixes); i++)
    {
      g_autofree char *from = g_strconcat (from_stem, linked_suffixes[i], NULL);
      g_autofree char *to = g_strconcat (to_stem, linked_suffixes[i], NULL);

      if (symlink (from, to) != 0)
        return FALSE;
    }

  return TRUE;
}

/**
 * otf2_small_chunks_apply:
 * @archive: whose anchor has been read. Its stem and its chunk sizes are replaced.
 *
 * Returns: (transfer full) (nullable): what has to be kept while @archive is read; %NULL if that
 *   stays as it was, since there is nothing to gain or no temporary folder
 */
Otf2SmallChunks *
otf2_small_chunks_apply (Otf2Archive *archive)
{
  g_autoptr (Otf2SmallChunks) self = NULL;
  guint64 events, definitions;
  char *folder;

  if (MAX (archive->event_chunk_size, archive->definition_chunk_size) <= HARMLESS_SIZE)
    return NULL;

  measure_files (archive, &events, &definitions);
  if ((events == archive->event_chunk_size && definitions == archive->definition_chunk_size)
      || (folder = g_dir_make_tmp ("weft-XXXXXX", NULL)) == NULL)
    return NULL;

  self = g_new (Otf2SmallChunks, 1);
  *self = (Otf2SmallChunks){ folder, g_build_filename (folder, archive->name, NULL) };
  if (!copy_anchor (archive->stem, self->stem, events, definitions)
      || !link_files (archive->stem, self->stem))
    return NULL;

  archive->stem = self->stem;
  archive->event_chunk_size = events;
  archive->definition_chunk_size = definitions;

  return g_steal_pointer (&self);
}

static void
remove_file (const char *stem, const char *suffix)
{
  g_autofree char *path = g_strconcat (stem, suffix, NULL);

  g_unlink (path);
}

void
otf2_small_chunks_free (Otf2SmallChunks *self)
{
  remove_file (self->stem, ANCHOR_SUFFIX);
  for (gsize i = 0; i < G_N_ELEMENTS (linked_suffixes); i++)
    remove_file (self->stem, linked_suffixes[i]);
  g_rmdir (self->folder);

  g_free (self->stem);
  g_free (self->folder);
  g_free (self);
}
