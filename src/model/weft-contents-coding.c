#include "config.h"

#include "model/weft-coding-private.h"

#include "model/weft-profile.h"
#include "model/weft-table.h"
#include "model/weft-transcript.h"
#include "util/weft-parallel.h"

/* Lanes are coded on all cores, in batches, since there may be a million. */
#define LANES_PER_BATCH 32768

typedef struct
{
  WeftContents *contents;
  WeftCodec *codecs;
} Batches;

static const struct
{
  GType (*get_type) (void);
  void (*code) (GObject *object, WeftCatalog *catalog, WeftCodec *codec);
} attachment_kinds[] = {
  { weft_finding_batch_get_type, _weft_finding_batch_code },
  { weft_profile_get_type, _weft_profile_code },
  { weft_table_get_type, _weft_table_code },
  { weft_transcript_get_type, _weft_transcript_code },
};

/* Those of other types are for whoever attached them to put back. */
static void
code_attachments (WeftContents *self, WeftCodec *codec)
{
  for (gsize kind = 0; kind < G_N_ELEMENTS (attachment_kinds); kind++)
    {
      GType type = attachment_kinds[kind].get_type ();
      g_autoptr (GPtrArray) objects = _weft_contents_dup_attachments (self, type);
      gsize count = weft_codec_count (codec, objects->len);

      for (gsize i = 0; i < count && !codec->has_failed; i++)
        {
          GObject *object =
              weft_codec_reads (codec) ? g_object_new (type, NULL) : objects->pdata[i];

          if (weft_codec_reads (codec))
            g_ptr_array_add (self->attachments, object);
          attachment_kinds[kind].code (object, self->catalog, codec);
        }
    }
}

/* Lanes that are still in memory go to the file on the way. */
static void
code_batch (guint batch, gpointer data)
{
  const Batches *batches = data;
  WeftCodec *codec = &batches->codecs[batch];
  WeftLaneId end = MIN ((batch + 1) * (guint64) LANES_PER_BATCH, batches->contents->lanes->len);
  g_autoptr (WeftArena) directories = weft_arena_new ();

  for (WeftLaneId lane = batch * LANES_PER_BATCH; lane < end; lane++)
    {
      WeftLaneEntry entry = { 0 };

      if (!weft_codec_reads (codec))
        {
          entry = *_weft_contents_get_lane (batches->contents, lane);
          weft_arena_reset (directories);
          _weft_lane_entry_move (&entry, codec->file, directories);
        }

      WEFT_CODE (codec, entry.info);
      WEFT_CODE (codec, entry.n_process_lanes);
      _weft_lane_entry_code (&entry, codec);
      if (weft_codec_reads (codec))
        *_weft_contents_get_lane (batches->contents, lane) = entry;
    }
}

/* Each has an arena of its own, so that the threads share no lock. */
static WeftCodec
open_batch (WeftCodec *codec)
{
  WeftArena *arena = weft_arena_new ();
  gsize size = weft_codec_count (codec, 0);
  gconstpointer bytes = weft_codec_bytes (codec, NULL, size);

  weft_arena_use_huge_pages (arena);
  weft_arena_keep (codec->arena, arena, (GDestroyNotify) weft_arena_unref);

  return weft_codec_for_reading (bytes, bytes != NULL ? size : 0, codec->file, arena);
}

static void
code_lanes (WeftContents *self, WeftCodec *codec)
{
  gsize count = weft_codec_count (codec, self->lanes->len);
  guint n_batches = (count + LANES_PER_BATCH - 1) / LANES_PER_BATCH;
  g_autofree WeftCodec *codecs = g_new (WeftCodec, n_batches);

  if (weft_codec_reads (codec))
    g_array_set_size (self->lanes, count);
  for (guint i = 0; i < n_batches; i++)
    codecs[i] =
        weft_codec_reads (codec) ? open_batch (codec) : weft_codec_for_writing (codec->file);

  weft_parallel_for (n_batches, code_batch, &(Batches){ self, codecs });

  for (guint i = 0; i < n_batches; i++)
    {
      if (!weft_codec_reads (codec))
        weft_codec_vector (codec, &codecs[i].output, 1);
      codec->has_failed |= codecs[i].has_failed;
      weft_codec_clear (&codecs[i]);
    }
}

static void
code_range (WeftRange *range, WeftCodec *codec)
{
  WeftTime duration;

  WEFT_CODE (codec, *range);
  codec->has_failed |= __builtin_sub_overflow (range->end, range->begin, &duration);
}

void
_weft_contents_code (WeftContents *self, WeftCodec *codec)
{
  _weft_graphs_code (self, codec);
  _weft_catalog_code (self->catalog, codec);

  WEFT_CODE (codec, self->format);
  WEFT_CODE (codec, self->preferred_view);
  WEFT_CODE (codec, self->category_labels);
  WEFT_CODE (codec, self->ticks_per_second);
  WEFT_CODE (codec, self->is_final);
  WEFT_CODE (codec, self->is_complete);
  WEFT_CODE (codec, self->has_events);
  WEFT_CODE (codec, self->categories);
  code_range (&self->range, codec);
  WEFT_CODE (codec, self->counts);

  WEFT_CODE_INLINE (codec, self->collectives, self->n_collectives);
  WEFT_CODE_INLINE (codec, self->members, self->n_members);

  weft_codec_garray (codec, self->groups);
  weft_codec_garray (codec, self->markers);
  weft_codec_garray (codec, self->metadata);
  weft_codec_garray (codec, self->diagnostics);
  code_lanes (self, codec);
  code_attachments (self, codec);
}
