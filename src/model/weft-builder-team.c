/* Every rank of a team has read the same definitions, and the events of its own share of the lanes.
 * These steps make one trace of that, at the root. */

#include "config.h"

#include "model/weft-builder-private.h"

#include <glib/gi18n-lib.h>

#include "model/weft-coding-private.h"
#include "model/weft-renumbering.h"
#include "util/weft-error.h"
#include "util/weft-parallel.h"

typedef struct
{
  WeftContents *contents;
  WeftRenumbering ids;
} Unifying;

/* Whether @lane is for this process to fill. In a team, all lanes have to be defined by now. */
gboolean
weft_builder_owns_lane (WeftBuilder *self, WeftLaneId lane)
{
  return self->team->size == 1
         || _weft_contents_get_owner (&self->contents, lane, self->team->size) == self->team->rank;
}

static WeftVector
write_catalog (WeftCatalog *catalog)
{
  g_auto (WeftCodec) codec = weft_codec_for_writing (NULL);

  _weft_catalog_code (catalog, &codec);

  return weft_vector_steal (&codec.output);
}

static WeftCatalog *
read_catalog (const WeftVector *bytes)
{
  g_auto (WeftCodec) codec = weft_codec_for_reading (bytes->data, bytes->length, NULL, NULL);
  WeftCatalog *catalog = weft_catalog_new ();

  _weft_catalog_code (catalog, &codec);

  return catalog;
}

/* By halves, so that the root merges log n catalogs and not n. Its own ids stay as they are. */
static void
merge_at_root (const WeftTeam *team, WeftCatalog *catalog)
{
  for (guint step = 1; step < team->size; step *= 2)
    {
      g_auto (WeftParcels) parcels = weft_parcels_make (team);

      if (team->rank % (2 * step) == step)
        parcels.of[team->rank - step] = write_catalog (catalog);
      weft_parcels_exchange (&parcels);

      if (team->rank % (2 * step) == 0 && team->rank + step < team->size)
        {
          g_autoptr (WeftCatalog) other = read_catalog (&parcels.of[team->rank + step]);
          WeftRenumbering unused = weft_catalog_merge (catalog, other);

          weft_renumbering_clear (&unused);
        }
    }
}

static void
renumber_lane (guint lane, gpointer data)
{
  const Unifying *unifying = data;
  WeftLaneEntry *entry = _weft_contents_get_lane (unifying->contents, lane);

  if (entry->events->has_events)
    entry->events =
        weft_renumbering_apply (&unifying->ids, entry->events, unifying->contents->arena);
}

/* Events imply definitions of their own, which each rank has numbered as it met them. Afterwards
 * the events of all ranks use the root's ids. Away from the root, nothing else does. */
void
_weft_builder_unify_catalogs (WeftBuilder *self)
{
  WeftContents *contents = &self->contents;
  Unifying unifying = { .contents = contents };
  g_auto (WeftVector) bytes = { 0 };
  g_autoptr (WeftCatalog) own = NULL;

  merge_at_root (self->team, contents->catalog);
  if (self->team->rank == 0)
    bytes = write_catalog (contents->catalog);
  weft_team_broadcast (self->team, &bytes);
  if (self->team->rank == 0)
    return;

  own = contents->catalog;
  contents->catalog = read_catalog (&bytes);
  unifying.ids = weft_catalog_merge (contents->catalog, own);
  if (unifying.ids.is_needed)
    weft_parallel_for (contents->lanes->len, renumber_lane, &unifying);
  weft_renumbering_clear (&unifying.ids);
}

/* All that @rank has found. The root adds it to its own. */
static void
code_share (WeftBuilder *self, guint rank, WeftCodec *codec)
{
  WeftContents *contents = &self->contents;
  WeftCounts counts = contents->counts;

  WEFT_CODE (codec, counts);
  if (weft_codec_reads (codec))
    _weft_counts_add_links (&contents->counts, &counts);

  for (WeftOddity oddity = 0; oddity < WEFT_N_ODDITIES; oddity++)
    {
      WeftTally tally = self->oddities[oddity];

      WEFT_CODE (codec, tally.count);
      WEFT_CODE (codec, tally.first_lane);
      if (weft_codec_reads (codec))
        _weft_builder_tally (self, oddity, tally);
    }

  for (WeftLaneId lane = 0; lane < contents->lanes->len && !codec->has_failed; lane++)
    if (_weft_contents_get_owner (contents, lane, self->team->size) == rank)
      {
        WeftLaneEntry *entry = _weft_contents_get_lane (contents, lane);

        _weft_lane_entry_code (entry, codec);
        if (weft_codec_reads (codec) && !codec->has_failed)
          _weft_contents_count_lane (contents, entry->events);
      }
}

/* The columns are in the file by now, so only their directories travel. */
gboolean
_weft_builder_gather_lanes (WeftBuilder *self, GError **error)
{
  g_auto (WeftCodec) own = weft_codec_for_writing (self->file);
  g_auto (WeftParcels) shares = { 0 };

  weft_block_file_sync (self->file);
  if (!weft_block_file_check (self->file, error))
    return FALSE;

  if (self->team->rank > 0)
    code_share (self, self->team->rank, &own);
  shares = weft_team_gather (self->team, &own.output);
  weft_block_file_update_size (self->file);

  for (guint rank = 1; self->team->rank == 0 && rank < self->team->size; rank++)
    {
      g_auto (WeftCodec) codec = weft_codec_for_reading (
          shares.of[rank].data, shares.of[rank].length, self->file, self->contents.arena);

      code_share (self, rank, &codec);
      if (codec.has_failed)
        return weft_fail (error, WEFT_ERROR_INVALID,
                          _ ("What rank %u wrote cannot be seen from rank 0: the index has to be "
                             "on a file system that they share"),
                          rank);
    }

  return TRUE;
}
