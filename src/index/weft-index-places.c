#include "config.h"

#include "index/weft-index-places.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "index/weft-cache.h"

/* Verifying this much takes about a millisecond, so it is done each time. */
#define LARGEST_ALWAYS_VERIFIED (8 << 20)

/* The blocks that are allocated and not yet touched come on top, and still leave it under 1 GB. */
#define BUILD_BUDGET (512 << 20)

static gboolean
is_in_cache (const char *path)
{
  g_autofree char *cache = weft_cache_dup_folder ();
  g_autofree char *folder = g_path_get_dirname (path);

  return g_str_equal (cache, folder);
}

static gboolean
needs_stamp (const char *path, guint64 size)
{
  return size > LARGEST_ALWAYS_VERIFIED || is_in_cache (path);
}

/**
 * weft_index_open:
 * @offers: (nullable) (element-type WeftOption)
 *
 * Returns: (transfer full) (nullable): the trace, with its clocks repaired; %NULL without an error
 *   if there is no such file
 */
WeftTrace *
weft_index_open (const WeftSurvey *survey,
                 const char *path,
                 GPtrArray *offers,
                 GCancellable *cancellable,
                 GError **error)
{
  int fd = g_open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);
  g_autoptr (WeftBlockFile) file = NULL;
  gboolean is_known;
  guint64 size;

  if (fd < 0)
    return NULL;

  file = weft_block_file_new (fd, weft_team_get_alone ());
  if (!weft_index_check_head (survey, file, error))
    return NULL;

  size = weft_block_file_update_size (file);
  is_known = needs_stamp (path, size) && weft_cache_knows_sound (path, fd);
  if ((!is_known || size <= LARGEST_ALWAYS_VERIFIED)
      && !weft_index_verify (file, cancellable, error))
    return NULL;
  if (!is_known && needs_stamp (path, size))
    weft_cache_note_sound (path, fd);

  return weft_index_read (survey, file, offers, error);
}

/**
 * weft_index_begin:
 * @is_shared: other processes are to write it too
 *
 * Returns: (transfer full) (nullable): an empty file, which only those may read who may read the
 *   trace
 */
WeftPartFile *
weft_index_begin (const WeftSurvey *survey, const char *path, gboolean is_shared, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  WeftPartFile *part;

  if (is_in_cache (path))
    g_mkdir_with_parents (folder, 0700);

  part = weft_part_file_new (path, survey->readers | S_IRUSR | S_IWUSR, is_shared, error);
  if (part != NULL && survey->readers == S_IRGRP && fchown (part->fd, -1, survey->group) != 0)
    fchmod (part->fd, S_IRUSR | S_IWUSR);

  return part;
}

/**
 * weft_index_limit_memory:
 *
 * Returns: (transfer full): to be held while the index for @path is built
 */
WeftThrift *
weft_index_limit_memory (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return weft_thrift_new (folder, BUILD_BUDGET);
}

/* Gives a finished index its name. In the cache, older ones make room for it. */
gboolean
weft_index_publish (const WeftSurvey *survey, WeftPartFile *part, GError **error)
{
  guint64 limit = weft_cache_get_limit ();
  struct stat status = { 0 };

  fstat (part->fd, &status);
  if (!weft_survey_is_current (survey))
    return weft_fail (error, WEFT_ERROR_INVALID,
                      _ ("The trace changed while it was being indexed"));

  if (is_in_cache (part->target))
    {
      if ((guint64) status.st_size > limit)
        return weft_fail (error, WEFT_ERROR_LIMIT,
                          _ ("The index is larger than the limit of the cache"));
      g_unlink (part->target);
      if (!weft_cache_shrink (limit - status.st_size, error))
        return FALSE;
    }

  if (!weft_part_file_publish (part, error))
    return FALSE;
  if (needs_stamp (part->target, status.st_size))
    weft_cache_note_sound (part->target, part->fd);

  return TRUE;
}
