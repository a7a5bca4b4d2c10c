#include "config.h"

#include "util/weft-codec.h"

#include <string.h>

#define LONGEST_NUMBER 10

/* Where an array of no elements points. */
static const guint64 nothing[1];

/**
 * weft_codec_for_writing:
 * @file: (nullable): if there are no blocks
 */
WeftCodec
weft_codec_for_writing (WeftBlockFile *file)
{
  return (WeftCodec){ .mode = WEFT_CODEC_WRITES, .file = file };
}

/**
 * weft_codec_for_reading:
 * @bytes: aligned like a block. Strings and inline elements go on pointing into them
 * @file: (nullable): if there are no blocks
 * @arena: (nullable): if there are no arrays
 */
WeftCodec
weft_codec_for_reading (gconstpointer bytes, gsize size, WeftBlockFile *file, WeftArena *arena)
{
  const guint8 *start = size > 0 ? bytes : nothing;

  return (WeftCodec){ .mode = WEFT_CODEC_READS,
                      .file = file,
                      .arena = arena,
                      .start = start,
                      .next = start,
                      .end = start + size };
}

WeftCodec
weft_codec_for_moving (WeftBlockFile *file, WeftArena *arena)
{
  return (WeftCodec){ .mode = WEFT_CODEC_MOVES, .file = file, .arena = arena };
}

/* Writes the blocks that were visited, and points at them there. If it fails, none has moved. */
gboolean
weft_codec_finish_moving (WeftCodec *self)
{
  const GOutputVector *moves = self->moves.data;
  WeftExtent extent;
  const char *block;

  if (self->moves.length == 0)
    return TRUE;

  extent = weft_block_file_append (self->file, moves, self->moves.length);
  block = extent.offset != 0 ? weft_block_file_get (self->file, extent.offset, extent.size) : NULL;

  for (gsize i = 0; block != NULL && i < self->moves.length; i++)
    {
      memcpy (weft_vector_index (&self->moved_pointers, gpointer, i), &block, sizeof block);
      block += weft_block_align (moves[i].size);
    }

  return block != NULL;
}

void
weft_codec_clear (WeftCodec *self)
{
  weft_vector_clear (&self->output);
  weft_vector_clear (&self->moves);
  weft_vector_clear (&self->moved_pointers);
}

static guint64
fail (WeftCodec *self)
{
  self->has_failed = TRUE;
  self->next = self->end;

  return 0;
}

/* Seven bits a byte, since most fields of a lane are 0 or small. */
guint64
weft_codec_number (WeftCodec *self, guint64 number)
{
  if (self->mode == WEFT_CODEC_WRITES)
    {
      guint64 rest = number;

      for (; rest >= 0x80; rest >>= 7)
        *weft_vector_push (&self->output, guint8) = rest | 0x80;
      *weft_vector_push (&self->output, guint8) = rest;
    }
  if (!weft_codec_reads (self))
    return number;

  number = 0;
  for (guint i = 0; i < LONGEST_NUMBER && self->next < self->end; i++)
    {
      number |= (guint64) (*self->next & 0x7f) << 7 * i;
      if (*self->next++ < 0x80)
        return number;
    }

  return fail (self);
}

/* Of things that take a byte or more each, so that a damaged count cannot ask for all memory. */
gsize
weft_codec_count (WeftCodec *self, gsize count)
{
  guint64 coded = weft_codec_number (self, count);

  return weft_codec_reads (self) && coded > (gsize) (self->end - self->next) ? fail (self) : coded;
}

static gconstpointer
code_unaligned (WeftCodec *self, gconstpointer bytes, gsize size)
{
  if (self->mode == WEFT_CODEC_WRITES)
    weft_vector_append (&self->output, bytes, size, 1);
  if (!weft_codec_reads (self))
    return bytes;

  if (size > (gsize) (self->end - self->next))
    {
      fail (self);
      return NULL;
    }
  self->next += size;

  return self->next - size;
}

/**
 * weft_codec_bytes:
 *
 * Returns: (transfer none) (nullable): aligned for any struct; %NULL if there are not that many
 */
gconstpointer
weft_codec_bytes (WeftCodec *self, gconstpointer bytes, gsize size)
{
  gsize position =
      weft_codec_reads (self) ? (gsize) (self->next - self->start) : self->output.length;

  code_unaligned (self, nothing, weft_block_align (position) - position);

  return code_unaligned (self, bytes, size);
}

/**
 * weft_codec_string:
 * @text: (nullable)
 *
 * Returns: (transfer none) (nullable): after a failure, an empty string
 */
const char *
weft_codec_string (WeftCodec *self, const char *text)
{
  gsize size = weft_codec_count (self, text != NULL ? strlen (text) + 1 : 0);

  text = size > 0 ? code_unaligned (self, text, size) : NULL;
  if (text != NULL && text[size - 1] != '\0')
    fail (self);

  return self->has_failed ? "" : text;
}

void
weft_codec_string_field (WeftCodec *self, const char **field)
{
  const char *text = weft_codec_string (self, *field);

  if (weft_codec_reads (self))
    *field = text;
}

/* The array may be %NULL. */
void
weft_codec_strv_field (WeftCodec *self, const char *const **field)
{
  const char *const *texts = *field;
  guint32 count = texts != NULL ? g_strv_length ((char **) texts) + 1 : 0;
  const char **each = WEFT_CODE_ARRAY (self, texts, count);

  for (guint32 i = 0; i < count; i++)
    WEFT_CODE_STRING (self, each[i]);
  if (weft_codec_reads (self) && count > 0)
    {
      each[count - 1] = NULL;
      *field = texts;
    }
}

void
weft_codec_field (WeftCodec *self, gpointer field, gsize size)
{
  guint64 number = 0;
  gconstpointer bytes;

  if (size <= sizeof number)
    {
      if (!weft_codec_reads (self))
        memcpy (&number, field, size);
      number = weft_codec_number (self, number);
      bytes = &number;
    }
  else
    {
      bytes = code_unaligned (self, field, size);
    }

  /* A constant size makes the copy one instruction. */
  if (weft_codec_reads (self) && size == sizeof (guint32))
    memcpy (field, bytes, sizeof (guint32));
  else if (weft_codec_reads (self) && bytes != NULL)
    memcpy (field, bytes, size);
}

/* Returns how many elements there are, and points @elements at them. */
static gsize
code_elements (WeftCodec *self, gconstpointer *elements, gsize count, gsize element_size)
{
  count = weft_codec_count (self, count);
  *elements = weft_codec_bytes (self, *elements, count * element_size);

  return *elements != NULL ? count : 0;
}

/* What is read replaces the elements. */
void
weft_codec_vector (WeftCodec *self, WeftVector *vector, gsize element_size)
{
  gconstpointer elements = vector->data;
  gsize count = code_elements (self, &elements, vector->length, element_size);

  if (weft_codec_reads (self))
    {
      vector->length = 0;
      weft_vector_append (vector, elements, count, element_size);
    }
}

/* What is read is added to the elements. */
void
weft_codec_garray (WeftCodec *self, GArray *array)
{
  gconstpointer elements = array->data;
  gsize count = code_elements (self, &elements, array->len, g_array_get_element_size (array));

  if (weft_codec_reads (self))
    g_array_append_vals (array, elements, count);
}

void
weft_codec_inline (WeftCodec *self, gpointer pointer, guint64 count, gsize element_size)
{
  gconstpointer elements;

  memcpy (&elements, pointer, sizeof elements);
  elements =
      weft_codec_bytes (self, elements, MIN (count, G_MAXSIZE / element_size) * element_size);
  if (weft_codec_reads (self))
    memcpy (pointer, &elements, sizeof elements);
}

static gconstpointer
read_block (WeftCodec *self, guint64 count, gsize element_size)
{
  guint64 offset = weft_codec_number (self, 0);
  gconstpointer block = NULL;
  guint64 size;

  if (g_uint64_checked_mul (&size, count, element_size))
    block = weft_block_file_get (self->file, offset, size);
  if (block == NULL)
    fail (self);

  return block;
}

void
weft_codec_block (WeftCodec *self, gpointer pointer, guint64 count, gsize element_size)
{
  gconstpointer block = nothing;
  guint64 offset;

  if (count == 0 || weft_codec_reads (self))
    {
      if (count > 0)
        block = read_block (self, count, element_size);
      if (self->mode != WEFT_CODEC_WRITES)
        memcpy (pointer, &block, sizeof block);
      return;
    }

  memcpy (&block, pointer, sizeof block);
  offset = weft_codec_number (self, weft_block_file_find (self->file, block));

  if (offset == 0 && self->mode == WEFT_CODEC_MOVES)
    {
      *weft_vector_push (&self->moves, GOutputVector) =
          (GOutputVector){ block, count * element_size };
      *weft_vector_push (&self->moved_pointers, gpointer) = pointer;
    }
  else if (offset == 0)
    {
      self->has_failed = TRUE;
    }
}

/**
 * weft_codec_array:
 *
 * Returns: (transfer none): the elements
 */
gpointer
weft_codec_array (WeftCodec *self, gpointer pointer, guint32 *count, gsize element_size)
{
  gsize size = weft_codec_count (self, *count) * element_size;
  gpointer elements;

  memcpy (&elements, pointer, sizeof elements);
  if (self->mode == WEFT_CODEC_WRITES)
    return elements;

  if (size == 0)
    elements = (gpointer) nothing;
  else if (weft_codec_reads (self))
    elements = memset (weft_arena_alloc (self->arena, size), 0, size);
  else
    elements = weft_arena_copy (self->arena, elements, size);

  *count = size / element_size;
  memcpy (pointer, &elements, sizeof elements);

  return elements;
}
