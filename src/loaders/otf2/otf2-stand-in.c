#include "config.h"

#include "loaders/otf2/otf2-stand-in.h"

#include <glib/gstdio.h>

#include "loaders/otf2/otf2-framing.h"

#define ANCHOR_SUFFIX ".otf2"

/* Clearing a chunk of up to this size costs about as much as looking at its file. */
#define HARMLESS_SIZE (1 << 20)

static const char *const linked_suffixes[] = { "", ".def", ".marker" };

struct _Otf2StandIn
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

/* Returns %NULL for an anchor that cannot be read, or is not sound. */
static guint8 *
dup_anchor (const Otf2Archive *archive, gsize *size)
{
  const char *bytes =
      weft_source_peek (archive->request->sources[0], OTF2_CHUNK_SIZE_MIN, size, NULL);

  return bytes != NULL && otf2_framing_check_anchor ((const guint8 *) bytes, *size)
             ? g_memdup2 (bytes, *size)
             : NULL;
}

/* @anchor may be %NULL. */
static Otf2StandIn *
stand_in (Otf2Archive *archive, const guint8 *anchor, gsize size)
{
  char *folder = anchor != NULL ? g_dir_make_tmp ("weft-XXXXXX", NULL) : NULL;
  g_autoptr (Otf2StandIn) self = NULL;
  g_autofree char *path = NULL;

  if (folder == NULL)
    return NULL;

  self = g_new (Otf2StandIn, 1);
  *self = (Otf2StandIn){ folder, g_build_filename (folder, archive->name, NULL) };
  path = g_strconcat (self->stem, ANCHOR_SUFFIX, NULL);
  if (!g_file_set_contents_full (path, (const char *) anchor, (gssize) size,
                                 G_FILE_SET_CONTENTS_NONE, 0600, NULL)
      || !link_files (archive->stem, self->stem))
    return NULL;

  archive->stem = self->stem;

  return g_steal_pointer (&self);
}

/**
 * otf2_stand_in_for_name:
 *
 * libotf2 only opens an anchor whose suffix is in lower case.
 *
 * Returns: (transfer full) (nullable): %NULL if none is needed, or can be made
 */
Otf2StandIn *
otf2_stand_in_for_name (Otf2Archive *archive)
{
  g_autofree char *usual = g_strconcat (archive->stem, ANCHOR_SUFFIX, NULL);
  gsize size = 0;
  g_autofree guint8 *anchor =
      g_file_test (usual, G_FILE_TEST_EXISTS) ? NULL : dup_anchor (archive, &size);

  return stand_in (archive, anchor, size);
}

/**
 * otf2_stand_in_for_chunks:
 * @archive: whose anchor has been read. Its chunk sizes are replaced.
 *
 * For every file that it opens, libotf2 clears a chunk of the size that the anchor states, which is
 * often 16 MiB for a few hundred bytes. It cannot be told otherwise. So where no file fills a
 * chunk, it is shown an anchor that states smaller ones.
 *
 * Returns: (transfer full) (nullable): %NULL if there is nothing to gain, or no temporary folder
 */
Otf2StandIn *
otf2_stand_in_for_chunks (Otf2Archive *archive)
{
  g_autofree guint8 *anchor = NULL;
  guint64 events, definitions;
  Otf2StandIn *self;
  gsize size;

  if (MAX (archive->event_chunk_size, archive->definition_chunk_size) <= HARMLESS_SIZE)
    return NULL;

  measure_files (archive, &events, &definitions);
  if ((events == archive->event_chunk_size && definitions == archive->definition_chunk_size)
      || (anchor = dup_anchor (archive, &size)) == NULL)
    return NULL;

  otf2_framing_set_chunk_sizes (anchor, events, definitions);
  if ((self = stand_in (archive, anchor, size)) == NULL)
    return NULL;

  archive->event_chunk_size = events;
  archive->definition_chunk_size = definitions;

  return self;
}

static void
remove_file (const char *stem, const char *suffix)
{
  g_autofree char *path = g_strconcat (stem, suffix, NULL);

  g_unlink (path);
}

void
otf2_stand_in_free (Otf2StandIn *self)
{
  remove_file (self->stem, ANCHOR_SUFFIX);
  for (gsize i = 0; i < G_N_ELEMENTS (linked_suffixes); i++)
    remove_file (self->stem, linked_suffixes[i]);
  g_rmdir (self->folder);

  g_free (self->stem);
  g_free (self->folder);
  g_free (self);
}
