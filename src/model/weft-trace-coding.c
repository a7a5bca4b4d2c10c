#include "config.h"

#include "model/weft-trace-coding.h"

#include "model/weft-coding-private.h"

/* Neighbours that share their knots go on doing so. */
static void
code_clocks (WeftTrace *self, WeftCodec *codec)
{
  guint32 count = self->contents.lanes->len;
  WeftClock *clocks = WEFT_CODE_ARRAY (codec, self->clocks, count);

  for (guint32 i = 0; i < count; i++)
    if (!weft_codec_number (codec, i > 0 && clocks[i].drawn == clocks[i - 1].drawn) || i == 0)
      {
        WEFT_CODE_INLINE (codec, clocks[i].recorded, clocks[i].n_knots);
        WEFT_CODE_INLINE (codec, clocks[i].drawn, clocks[i].n_knots);
      }
    else if (weft_codec_reads (codec))
      {
        clocks[i] = clocks[i - 1];
      }

  WEFT_CODE (codec, self->duration);
  WEFT_CODE (codec, self->clock_spread);
}

/**
 * weft_trace_write:
 *
 * Writes a trace with its repaired clocks, if it has any. Columns that are not in the codec's file
 * are copied there.
 */
void
weft_trace_write (WeftTrace *self, WeftCodec *codec)
{
  _weft_contents_code (&weft_trace_get_recorded (self)->contents, codec);

  if (weft_codec_number (codec, self->recorded != NULL))
    {
      weft_codec_garray (codec, self->contents.diagnostics);
      code_clocks (self, codec);
    }
}

/**
 * weft_trace_read:
 * @codec: the trace keeps its arena, which has to keep the codec's bytes and its file
 * @attachments: (element-type GObject): those that weft_trace_write() leaves out
 *
 * Returns: (transfer full) (nullable)
 */
WeftTrace *
weft_trace_read (WeftCodec *codec, const char *title, GPtrArray *attachments)
{
  g_autoptr (WeftTrace) trace = NULL;
  WeftContents contents;

  _weft_contents_init (&contents);
  weft_arena_keep (contents.arena, weft_arena_ref (codec->arena),
                   (GDestroyNotify) weft_arena_unref);
  _weft_contents_code (&contents, codec);
  contents.title = weft_catalog_add_string (contents.catalog, title);
  for (guint i = 0; i < attachments->len; i++)
    g_ptr_array_add (contents.attachments, g_object_ref (attachments->pdata[i]));

  if (!codec->has_failed)
    trace = _weft_trace_new (&contents);
  _weft_contents_clear (&contents);

  if (trace != NULL && weft_codec_number (codec, FALSE))
    {
      WeftTrace *recorded = trace;

      trace = _weft_trace_new (&recorded->contents);
      trace->recorded = recorded;
      g_array_set_size (trace->contents.diagnostics, 0);
      weft_codec_garray (codec, trace->contents.diagnostics);
      code_clocks (trace, codec);
    }

  return codec->has_failed ? NULL : g_steal_pointer (&trace);
}
