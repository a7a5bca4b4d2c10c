#include "config.h"

#include "model/weft-transcript.h"

#include "model/weft-coding-private.h"

struct _WeftTranscript
{
  GObject parent_instance;

  WeftTranscriptEntry *entries;
  guint32 count;
};

G_DEFINE_FINAL_TYPE (WeftTranscript, weft_transcript, G_TYPE_OBJECT)

static void
weft_transcript_finalize (GObject *object)
{
  g_free (WEFT_TRANSCRIPT (object)->entries);

  G_OBJECT_CLASS (weft_transcript_parent_class)->finalize (object);
}

static void
weft_transcript_class_init (WeftTranscriptClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = weft_transcript_finalize;
}

static void
weft_transcript_init (WeftTranscript *self)
{
}

/**
 * weft_transcript_new_take:
 * @entries: (transfer full) (array length=count)
 *
 * Returns: (transfer full)
 */
WeftTranscript *
weft_transcript_new_take (WeftTranscriptEntry *entries, guint32 count)
{
  WeftTranscript *self = g_object_new (WEFT_TYPE_TRANSCRIPT, NULL);

  self->entries = entries;
  self->count = count;

  return self;
}

void
_weft_transcript_code (GObject *object, WeftCatalog *catalog, WeftCodec *codec)
{
  WeftTranscript *self = WEFT_TRANSCRIPT (object);
  const WeftTranscriptEntry *entries = self->entries;

  WEFT_CODE_INLINE (codec, entries, self->count);
  if (weft_codec_reads (codec) && !codec->has_failed)
    self->entries = g_memdup2 (entries, self->count * sizeof *entries);
}

/**
 * weft_trace_get_transcript:
 *
 * Returns: (transfer none) (nullable): the transcript of a final trace
 */
WeftTranscript *
weft_trace_get_transcript (WeftTrace *trace)
{
  return weft_trace_is_final (trace) ? weft_trace_get_attachment (trace, WEFT_TYPE_TRANSCRIPT, 0)
                                     : NULL;
}

/**
 * weft_transcript_get_entries:
 * @count: (out)
 *
 * Returns: (transfer none) (array length=count)
 */
const WeftTranscriptEntry *
weft_transcript_get_entries (WeftTranscript *self, guint32 *count)
{
  *count = self->count;

  return self->entries;
}

/* The position of the entry for @event, or %WEFT_NONE. */
guint32
weft_transcript_find (WeftTranscript *self, WeftRef event)
{
  for (guint32 i = 0; i < self->count; i++)
    if (weft_ref_equal (self->entries[i].event, event))
      return i;

  return WEFT_NONE;
}
