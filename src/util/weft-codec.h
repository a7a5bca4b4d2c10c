#pragma once

#include "util/weft-arena.h"
#include "util/weft-block-file.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_CODEC_WRITES, /* leaves what it visits alone */
  WEFT_CODEC_READS,  /* fills in what it visits, which starts as zeroes */
  WEFT_CODEC_MOVES,  /* copies arrays to the arena, and blocks to the file */
} WeftCodecMode;

/**
 * WeftCodec:
 * @file: (nullable): holds the blocks
 * @arena: (nullable): holds the arrays that are read or moved
 * @output: the bytes written so far
 * @has_failed: what was read is cut or makes no sense, or a block is not in @file. Reading goes on
 *   so callers look only at the end, or before they use what a pointer points at
 *
 * Turns structs into bytes and back. One function that visits each field serves for both, so the
 * two cannot disagree. The bytes are for the same build on the same kind of machine.
 */
typedef struct
{
  WeftCodecMode mode;
  WeftBlockFile *file;
  WeftArena *arena;
  WeftVector output;
  gboolean has_failed;

  /*< private >*/
  const guint8 *start;
  const guint8 *next;
  const guint8 *end;
  WeftVector moves;
  WeftVector moved_pointers;
} WeftCodec;

WeftCodec weft_codec_for_writing (WeftBlockFile *file);
WeftCodec
weft_codec_for_reading (gconstpointer bytes, gsize size, WeftBlockFile *file, WeftArena *arena);
WeftCodec weft_codec_for_moving (WeftBlockFile *file, WeftArena *arena);
gboolean weft_codec_finish_moving (WeftCodec *self);
void weft_codec_clear (WeftCodec *self);

/* These return what was read, or else what they were given. */
guint64 weft_codec_number (WeftCodec *self, guint64 number);
gsize weft_codec_count (WeftCodec *self, gsize count);
const char *weft_codec_string (WeftCodec *self, const char *text);

gconstpointer weft_codec_bytes (WeftCodec *self, gconstpointer bytes, gsize size);

/* These fill in what is read. Fields and elements hold no pointers, unless they are strings. */
void weft_codec_field (WeftCodec *self, gpointer field, gsize size);
void weft_codec_vector (WeftCodec *self, WeftVector *vector, gsize element_size);
void weft_codec_garray (WeftCodec *self, GArray *array);

void weft_codec_string_field (WeftCodec *self, const char **field);
void weft_codec_strv_field (WeftCodec *self, const char *const **field);

/* @pointer is the address of a pointer to @count elements. */
void weft_codec_inline (WeftCodec *self, gpointer pointer, guint64 count, gsize element_size);
void weft_codec_block (WeftCodec *self, gpointer pointer, guint64 count, gsize element_size);
gpointer weft_codec_array (WeftCodec *self, gpointer pointer, guint32 *count, gsize element_size);

/* A number, or a struct without pointers. */
#define WEFT_CODE(self, field) weft_codec_field ((self), &(field), sizeof (field))
/* Plain elements that go among the codec's own bytes, and are read in place. */
#define WEFT_CODE_INLINE(self, elements, count)                                                    \
  (WEFT_CODE (self, count), weft_codec_inline ((self), &(elements), (count), sizeof *(elements)))
/* Plain elements that lie in the file. The caller codes @count. */
#define WEFT_CODE_BLOCK(self, elements, count)                                                     \
  weft_codec_block ((self), &(elements), (count), sizeof *(elements))
/* Elements with pointers. Gives them as writable, for the caller to code each. */
#define WEFT_CODE_ARRAY(self, elements, count)                                                     \
  weft_codec_array ((self), &(elements), &(count), sizeof *(elements))
#define WEFT_CODE_STRING(self, field) weft_codec_string_field ((self), &(field))
#define WEFT_CODE_STRV(self, field) weft_codec_strv_field ((self), &(field))

static inline gboolean
weft_codec_reads (const WeftCodec *self)
{
  return self->mode == WEFT_CODEC_READS;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftCodec, weft_codec_clear)

G_END_DECLS
