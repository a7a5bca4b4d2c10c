#include "config.h"

#include "index/weft-directory.h"

#include "loading/weft-option.h"
#include "loading/weft-origin.h"
#include "model/weft-trace-coding.h"

/* Its files go by their places in the survey, so that their folder may be renamed. */
static void
write_origin (const WeftSurvey *survey, WeftOrigin *origin, WeftCodec *codec)
{
  const GPtrArray *files = origin != NULL ? weft_origin_get_files (origin) : NULL;
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);

  if (weft_codec_count (codec, files != NULL ? files->len : 0) == 0 || files == NULL)
    return;

  for (guint i = survey->files->len; i > 0; i--)
    g_hash_table_insert (places, survey->files->pdata[i - 1], GUINT_TO_POINTER (i - 1));
  for (guint i = 0; i < files->len; i++)
    weft_codec_number (
        codec, GPOINTER_TO_UINT (g_hash_table_lookup (places, g_file_peek_path (files->pdata[i]))));
}

static void
read_origin (const WeftSurvey *survey, GPtrArray *attachments, WeftCodec *codec)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  for (gsize count = weft_codec_count (codec, 0); count > 0; count--)
    {
      guint64 place = weft_codec_number (codec, 0);

      if (place < survey->files->len)
        g_ptr_array_add (files, g_file_new_for_path (survey->files->pdata[place]));
    }

  if (files->len > 0 && survey->loader->read_records != NULL)
    g_ptr_array_add (attachments, weft_origin_new (survey->loader, files, survey->options));
}

/**
 * weft_directory_write:
 * @offers: (element-type WeftOption)
 *
 * Returns: (transfer full): bytes. They are worthless if a write to @file has failed
 */
WeftVector
weft_directory_write (const WeftSurvey *survey,
                      WeftBlockFile *file,
                      WeftTrace *trace,
                      GPtrArray *offers)
{
  g_auto (WeftCodec) codec = weft_codec_for_writing (file);

  write_origin (survey, weft_trace_get_origin (trace), &codec);
  weft_trace_write (trace, &codec);
  weft_option_array_code (offers, &codec);

  return weft_vector_steal (&codec.output);
}

/**
 * weft_directory_read:
 * @offers: (nullable) (element-type WeftOption): gets those that were written
 *
 * Returns: (transfer full) (nullable): a trace that keeps @file and @bytes
 */
WeftTrace *
weft_directory_read (const WeftSurvey *survey,
                     WeftBlockFile *file,
                     GBytes *bytes,
                     GPtrArray *offers)
{
  g_autoptr (WeftArena) arena = weft_arena_new ();
  g_auto (WeftCodec) codec = weft_codec_for_reading (g_bytes_get_data (bytes, NULL),
                                                     g_bytes_get_size (bytes), file, arena);
  g_autofree char *title =
      weft_load_dup_title ((GFile *const *) survey->inputs->pdata, survey->inputs->len);
  g_autoptr (GPtrArray) attachments = g_ptr_array_new_with_free_func (g_object_unref);
  WeftTrace *trace;

  weft_arena_use_huge_pages (arena);
  weft_arena_keep (arena, weft_block_file_ref (file), (GDestroyNotify) weft_block_file_unref);
  weft_arena_keep (arena, g_bytes_ref (bytes), (GDestroyNotify) g_bytes_unref);

  for (guint i = 0; i < survey->inputs->len; i++)
    g_ptr_array_add (attachments, g_object_ref (survey->inputs->pdata[i]));
  read_origin (survey, attachments, &codec);

  trace = weft_trace_read (&codec, title, attachments);
  if (trace != NULL && offers != NULL)
    weft_option_array_code (offers, &codec);

  return trace;
}
