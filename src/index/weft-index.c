#include "config.h"

#include "index/weft-index.h"

#include <glib/gi18n-lib.h>

#include "analysis/weft-clock-repair.h"
#include "index/weft-directory.h"
#include "index/weft-index-version.h"
#include "loading/weft-option.h"
#include "util/weft-hash.h"

/* "WeftIdx\n" on a little-endian machine, and no match on another. */
#define MAGIC G_GUINT64_CONSTANT (0x0a78644974666557)

/**
 * Head:
 * @table: lists every other extent, the directory last
 */
typedef struct
{
  guint64 magic;
  guint64 version;
  guint64 fingerprint;
  guint64 size;
  WeftExtent table;
  guint64 checksum;
} Head;

G_STATIC_ASSERT (sizeof (Head) == WEFT_BLOCK_FILE_HEAD_SIZE);

typedef struct
{
  WeftBlockFile *file;
  const WeftExtent *extents;
  GCancellable *cancellable;
  gboolean is_damaged;
} Verifying;

G_DEFINE_QUARK (WeftIndexError, weft_index_error)

static guint64
get_version (const WeftSurvey *survey)
{
  return weft_hash_mix (WEFT_INDEX_VERSION + survey->loader_version, sizeof (gpointer));
}

static guint64
hash_head (const Head *head)
{
  return weft_hash_bytes (head, offsetof (Head, checksum));
}

static gboolean
check_writes (WeftBlockFile *file, GError **error)
{
  g_autoptr (GError) problem = NULL;

  if (weft_block_file_check (file, &problem))
    return TRUE;

  g_clear_error (error);
  g_set_error_literal (error, WEFT_INDEX_ERROR, WEFT_INDEX_ERROR_WRITE, problem->message);

  return FALSE;
}

/* @extents are those of other ranks. */
static gboolean
finish (const WeftSurvey *survey,
        WeftBlockFile *file,
        WeftTrace *trace,
        GPtrArray *offers,
        WeftVector *extents,
        GError **error)
{
  g_auto (WeftVector) directory = weft_directory_write (survey, file, trace, offers);
  g_auto (WeftVector) own = { 0 };
  Head head = { MAGIC, get_version (survey), survey->fingerprint, .size = 0 };

  weft_block_file_append (file, &(GOutputVector){ directory.data, directory.length }, 1);
  own = weft_block_file_steal_extents (file);
  weft_vector_append (extents, own.data, own.length * sizeof (WeftExtent), 1);
  head.table = weft_block_file_append (file, &(GOutputVector){ extents->data, extents->length }, 1);

  head.size = weft_block_file_update_size (file);
  head.checksum = hash_head (&head);
  weft_block_file_write_head (file, &head, sizeof head);
  weft_block_file_sync (file);

  return check_writes (file, error);
}

/**
 * weft_index_write:
 * @file: empty
 * @trace: as loaded from the survey's inputs, with its clocks repaired
 * @offers: (element-type WeftOption): from that load
 */
gboolean
weft_index_write (const WeftSurvey *survey,
                  WeftBlockFile *file,
                  WeftTrace *trace,
                  GPtrArray *offers,
                  GError **error)
{
  g_auto (WeftVector) extents = { 0 };

  return finish (survey, file, trace, offers, &extents, error);
}

static WeftVector
gather_extents (const WeftTeam *team, WeftBlockFile *file)
{
  g_auto (WeftVector) own = weft_block_file_steal_extents (file);
  g_auto (WeftVector) bytes = { 0 };
  g_auto (WeftParcels) parcels = { 0 };
  WeftVector all = { 0 };

  weft_vector_append (&bytes, own.data, own.length * sizeof (WeftExtent), 1);
  parcels = weft_team_gather (team, &bytes);
  for (guint rank = 0; rank < team->size; rank++)
    weft_vector_append (&all, parcels.of[rank].data, parcels.of[rank].length, 1);

  return all;
}

static void
pass_cancel_on (GCancellable *cancellable, gpointer other)
{
  g_cancellable_cancel (other);
}

/**
 * weft_index_build:
 * @file: empty. If it has a team, all ranks make this call
 * @options: gives the progress, the snapshots and the offers
 *
 * Loads the survey's inputs straight into @file.
 */
gboolean
weft_index_build (const WeftSurvey *survey,
                  WeftBlockFile *file,
                  const WeftLoadOptions *options,
                  GCancellable *cancellable,
                  GError **error)
{
  const WeftTeam *team = weft_block_file_get_team (file);
  GCancellable *stop = weft_block_file_get_cancellable (file);
  gulong handler =
      cancellable != NULL
          ? g_cancellable_connect (cancellable, G_CALLBACK (pass_cancel_on), stop, NULL)
          : 0;
  g_autoptr (GPtrArray) offers =
      options->offers != NULL ? g_ptr_array_ref (options->offers) : weft_option_array_new ();
  g_autoptr (WeftTrace) repaired = NULL;
  g_autoptr (WeftTrace) recorded =
      weft_load ((GFile *const *) survey->inputs->pdata, survey->inputs->len,
                 &(WeftLoadOptions){ .format = survey->format,
                                     .options = survey->options,
                                     .file = file,
                                     .progress = options->progress,
                                     .snapshot_func = options->snapshot_func,
                                     .snapshot_data = options->snapshot_data,
                                     .offers = offers },
                 stop, error);
  g_auto (WeftVector) extents = { 0 };

  g_cancellable_disconnect (cancellable, handler);
  if (!check_writes (file, error) || recorded == NULL)
    return FALSE;

  extents = gather_extents (team, file);
  if (team->rank > 0)
    return TRUE;

  repaired = weft_repair_clocks (recorded);

  return finish (survey, file, repaired, offers, &extents, error);
}

static gboolean
refuse (GError **error, const char *cause)
{
  g_set_error_literal (error, WEFT_INDEX_ERROR, WEFT_INDEX_ERROR_UNFIT, cause);

  return FALSE;
}

static gboolean
refuse_as_damaged (GError **error)
{
  return refuse (error, _ ("it is damaged"));
}

static const Head *
get_head (WeftBlockFile *file)
{
  return weft_block_file_get (file, 0, sizeof (Head));
}

/* Takes no longer for a large index than for a small one. The other checks rely on it. */
gboolean
weft_index_check_head (const WeftSurvey *survey, WeftBlockFile *file, GError **error)
{
  guint64 size = weft_block_file_update_size (file);
  const Head *head = get_head (file);

  if (head == NULL || head->magic != MAGIC || head->checksum != hash_head (head))
    return refuse_as_damaged (error);
  if (head->version != get_version (survey))
    return refuse (error, _ ("it is from another version of Weft or of its loader"));
  if (head->fingerprint != survey->fingerprint)
    return refuse (error, _ ("the files of the trace have changed"));
  if (head->size > size)
    return refuse (error, _ ("it is cut short"));
  if (head->size < size || head->table.size < sizeof (WeftExtent)
      || head->table.size % sizeof (WeftExtent) != 0
      || weft_block_file_get (file, head->table.offset, head->table.size) == NULL)
    return refuse_as_damaged (error);

  return TRUE;
}

static const WeftExtent *
get_extents (WeftBlockFile *file, gsize *count)
{
  const Head *head = get_head (file);

  *count = head->table.size / sizeof (WeftExtent);

  return weft_block_file_get (file, head->table.offset, head->table.size);
}

static void
verify_extent (guint index, gpointer data)
{
  Verifying *self = data;

  if (!g_atomic_int_get (&self->is_damaged) && !g_cancellable_is_cancelled (self->cancellable)
      && !weft_block_file_verify (self->file, &self->extents[index]))
    g_atomic_int_set (&self->is_damaged, TRUE);
}

/* Reads all of the index, and compares it with its checksums. */
gboolean
weft_index_verify (WeftBlockFile *file, GCancellable *cancellable, GError **error)
{
  gsize count;
  Verifying verifying = { file, get_extents (file, &count), cancellable, FALSE };

  if (!weft_block_file_verify (file, &get_head (file)->table))
    return refuse_as_damaged (error);

  weft_parallel_for (count, verify_extent, &verifying);

  return !g_cancellable_set_error_if_cancelled (cancellable, error)
         && (!verifying.is_damaged || refuse_as_damaged (error));
}

/**
 * weft_index_read:
 * @offers: (nullable) (element-type WeftOption): gets those of the load that was indexed
 *
 * Returns: (transfer full) (nullable): the trace, with its clocks repaired
 */
WeftTrace *
weft_index_read (const WeftSurvey *survey, WeftBlockFile *file, GPtrArray *offers, GError **error)
{
  gsize count;
  const WeftExtent *extents = get_extents (file, &count);
  const WeftExtent *directory = &extents[count - 1];
  gconstpointer start = weft_block_file_get (file, directory->offset, directory->size);
  g_autoptr (GBytes) bytes = g_bytes_new_static (start, start != NULL ? directory->size : 0);
  WeftTrace *trace = weft_directory_read (survey, file, bytes, offers);

  if (trace == NULL)
    refuse_as_damaged (error);

  return trace;
}
