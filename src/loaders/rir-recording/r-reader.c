#include "config.h"

#include "loaders/rir-recording/r-reader.h"

#include <glib/gi18n-lib.h>

/* An event, its fields, and the elements of a field. Anything deeper is stepped over. */
#define KEPT_LEVELS 3
/* Ř numbers feedback slots in 24 bits, so only a trigger can have more elements. */
#define MAX_KEPT_ELEMENTS (1 << 24)
#define MAX_WORD_LENGTH 200

typedef struct
{
  RType type;
  guint32 word;
} Reference;

/* @value is %NULL for an item to step over. Otherwise @levels of it are kept. */
static void read_item (RReader *self, gint32 flags, RValue *value, guint levels);

static inline gboolean
is_sound (const RReader *self)
{
  return self->stream.error == NULL;
}

static inline gint32
read_int (RReader *self)
{
  return r_stream_read_int (&self->stream);
}

static void
skip_items (RReader *self, guint64 count)
{
  for (; count > 0 && is_sound (self); count--)
    read_item (self, read_int (self), NULL, 0);
}

static gboolean
descend (RReader *self)
{
  if (++self->depth > R_MAX_DEPTH)
    r_stream_fail (&self->stream, WEFT_ERROR_LIMIT, _ ("an R value is nested more than %d deep"),
                   R_MAX_DEPTH);

  return is_sound (self);
}

static void
append_text (RReader *self, const char *text)
{
  memcpy (weft_vector_extend (&self->bytes, strlen (text), 1), text, strlen (text));
}

static void
end_text (RReader *self, RValue *value, gsize start)
{
  value->text = start;
  value->text_length = self->bytes.length - start;
  *weft_vector_push (&self->bytes, char) = '\0';
}

/* The length and bytes of a string, as the text of @value. */
static inline void
read_text (RReader *self, RValue *value)
{
  gsize start = self->bytes.length;
  gint32 length = read_int (self);

  if (length >= 0)
    r_stream_read_string (&self->stream, length, value != NULL ? &self->bytes : NULL);
  else if (length != -1)
    r_stream_fail (&self->stream, WEFT_ERROR_INVALID, _ ("a length is negative"));
  else if (value != NULL)
    append_text (self, "NA");

  if (value != NULL)
    end_text (self, value, start);
}

static inline void
read_string_item (RReader *self, RValue *value)
{
  gint32 flags = read_int (self);

  if (R_FLAGS_TYPE (flags) != R_TYPE_STRING)
    r_stream_fail (&self->stream, WEFT_ERROR_INVALID, _ ("a string was expected"));
  read_text (self, value);
  r_reader_read_attributes (self, flags);
}

static void
read_strings (RReader *self, RValue *value)
{
  guint64 length = r_stream_read_length (&self->stream);

  for (guint64 i = 0; i < length && is_sound (self); i++)
    read_string_item (self, i == 0 ? value : NULL);
  if (value != NULL)
    value->length = length;
}

static void
add_reference (RReader *self, RType type, guint32 word)
{
  *weft_vector_push (&self->references, Reference) = (Reference){ type, word };
}

/* Appends the next string item to @words with a NUL, cut to a length that labels can use. */
static void
read_word (RReader *self, GString *words)
{
  gsize start = self->bytes.length;
  RValue string;

  read_string_item (self, &string);
  g_string_append_len (words, r_reader_get_text (self, &string),
                       strnlen (r_reader_get_text (self, &string), MAX_WORD_LENGTH));
  g_string_append_c (words, '\0');
  self->bytes.length = start;
}

/* A symbol, or a reference to one or to anything else. */
static Reference
read_named_thing (RReader *self, gint32 flags)
{
  guint32 index = (guint32) flags >> 8;

  if (R_FLAGS_TYPE (flags) == R_TYPE_SYMBOL)
    {
      g_autoptr (GString) name = g_string_new (NULL);

      read_word (self, name);
      add_reference (self, R_TYPE_SYMBOL, weft_interner_add (self->words, name->str, name->len));
      index = self->references.length;
    }
  else if (index == 0)
    index = read_int (self);

  if (index > 0 && index <= self->references.length)
    return weft_vector_index (&self->references, Reference, index - 1);

  r_stream_fail (&self->stream, WEFT_ERROR_INVALID, _ ("a reference points at nothing"));
  return (Reference){ R_TYPE_NULL, 0 };
}

static const char *
read_tag (RReader *self)
{
  gint32 flags = read_int (self);

  if (R_FLAGS_TYPE (flags) == R_TYPE_SYMBOL || R_FLAGS_TYPE (flags) == R_TYPE_REFERENCE)
    return weft_interner_get (self->words, read_named_thing (self, flags).word, NULL);

  read_item (self, flags, NULL, 0);
  return "";
}

/* Replaces @words with up to @most strings of a character vector. */
static void
read_words (RReader *self, GString *words, guint most)
{
  gint32 flags = read_int (self);
  guint64 length;

  if (R_FLAGS_TYPE (flags) != R_TYPE_CHARACTER)
    {
      read_item (self, flags, NULL, 0);
      return;
    }

  g_string_truncate (words, 0);
  length = r_stream_read_length (&self->stream);
  for (guint64 i = 0; i < length && is_sound (self); i++)
    {
      if (i < most)
        read_word (self, words);
      else
        read_string_item (self, NULL);
    }
  r_reader_read_attributes (self, flags);
}

static guint32
parse_attributes (RReader *self)
{
  g_autoptr (GString) shape = g_string_new (NULL);
  g_autoptr (GString) names = g_string_new (NULL);
  gint32 flags = read_int (self);

  for (; R_FLAGS_TYPE (flags) == R_TYPE_PAIRLIST && is_sound (self); flags = read_int (self))
    {
      const char *tag;

      r_reader_read_attributes (self, flags);
      tag = flags & R_FLAG_HAS_TAG ? read_tag (self) : "";
      if (g_str_equal (tag, "class"))
        read_words (self, shape, 1);
      else if (g_str_equal (tag, "names"))
        read_words (self, names, R_MAX_NAMES);
      else
        skip_items (self, 1);
    }
  read_item (self, flags, NULL, 0);

  if (shape->len == 0)
    g_string_append_c (shape, '\0');
  g_string_append_len (shape, names->str, names->len);

  return weft_interner_add (self->words, shape->str, shape->len);
}

static guint32
learn_attributes (RReader *self)
{
  RStream *stream = &self->stream;
  guint64 buffer_offset = weft_source_get_offset (stream->source);
  guint64 offset = r_stream_get_offset (stream);
  gsize n_references = self->references.length;
  guint32 shape = descend (self) ? parse_attributes (self) : 0;
  guint64 length = r_stream_get_offset (stream) - offset;
  RSpelling *spelling = &self->spellings[self->n_spellings % G_N_ELEMENTS (self->spellings)];

  self->depth--;

  /* The same bytes mean the same again only if they defined nothing. */
  if (is_sound (self) && n_references == self->references.length
      && buffer_offset == weft_source_get_offset (stream->source)
      && length <= sizeof spelling->bytes)
    {
      spelling->shape = shape;
      spelling->length = length;
      memcpy (spelling->bytes, stream->cursor - length, length);
      self->n_spellings++;
    }

  return shape;
}

/**
 * r_reader_read_attributes:
 * @flags: of the item that may have some
 *
 * Returns: the item's shape
 */
guint32
r_reader_read_attributes (RReader *self, gint32 flags)
{
  RStream *stream = &self->stream;

  if (!(flags & R_FLAG_HAS_ATTRIBUTES))
    return 0;

  for (guint i = 0; i < MIN (self->n_spellings, G_N_ELEMENTS (self->spellings)); i++)
    {
      const RSpelling *spelling = &self->spellings[i];

      if (spelling->length <= stream->end - stream->cursor
          && memcmp (spelling->bytes, stream->cursor, spelling->length) == 0)
        {
          stream->cursor += spelling->length;
          return spelling->shape;
        }
    }

  return learn_attributes (self);
}

static gboolean
is_pairlist (RType type)
{
  return type == R_TYPE_PAIRLIST || type == R_TYPE_CLOSURE || type == R_TYPE_PROMISE
         || type == R_TYPE_CALL || type == R_TYPE_DOTS;
}

static void
skip_pairlist (RReader *self, gint32 flags)
{
  for (; is_pairlist (R_FLAGS_TYPE (flags)) && is_sound (self); flags = read_int (self))
    {
      r_reader_read_attributes (self, flags);
      skip_items (self, flags & R_FLAG_HAS_TAG ? 2 : 1);
    }
  read_item (self, flags, NULL, 0);
}

/* Bytecode keeps its calls in a form of its own, so that they can share cells. */
static void
skip_bytecode_cell (RReader *self, gint32 type)
{
  for (descend (self); is_sound (self); type = read_int (self))
    {
      if (type == R_TYPE_SHARED_CELL)
        {
          read_int (self);
          type = read_int (self);
        }

      if (type == R_TYPE_ATTRIBUTED_PAIRLIST || type == R_TYPE_ATTRIBUTED_CALL)
        skip_items (self, 1);
      else if (type != R_TYPE_PAIRLIST && type != R_TYPE_CALL)
        break;
      skip_items (self, 1);
      skip_bytecode_cell (self, read_int (self));
    }

  if (type == R_TYPE_SHARED_CELL_USE)
    read_int (self);
  else
    skip_items (self, 1);
  self->depth--;
}

static void
skip_bytecode (RReader *self)
{
  descend (self);
  skip_items (self, 1);
  for (guint64 left = r_stream_read_length (&self->stream); left > 0 && is_sound (self); left--)
    {
      gint32 type = read_int (self);

      if (type == R_TYPE_BYTECODE)
        skip_bytecode (self);
      else
        skip_bytecode_cell (self, type);
    }
  self->depth--;
}

static void
read_numbers (RReader *self, RType type, RValue *value)
{
  guint64 length = r_stream_read_length (&self->stream);

  for (guint64 i = 0; i < length && is_sound (self); i++)
    {
      double number;

      if (type == R_TYPE_LOGICAL || type == R_TYPE_INTEGER)
        number = read_int (self);
      else
        number = r_stream_read_double (&self->stream);
      if (type == R_TYPE_COMPLEX)
        r_stream_read_double (&self->stream);

      if (i == 0 && value != NULL)
        value->number = number;
    }

  if (value != NULL)
    value->length = length;
}

static void
read_raw (RReader *self, RValue *value)
{
  guint64 length = r_stream_read_length (&self->stream);
  guint64 kept = value != NULL ? MIN (length, R_MAX_RAW) : 0;
  gsize start = self->bytes.length;

  r_stream_read_raw (&self->stream, kept, &self->bytes);
  r_stream_read_raw (&self->stream, length - kept, NULL);
  if (value != NULL)
    {
      value->length = length;
      end_text (self, value, start);
    }
}

static void
read_list (RReader *self, RValue *value, guint levels)
{
  guint64 length = r_stream_read_length (&self->stream);
  guint64 kept = levels > 1 ? MIN (length, MAX_KEPT_ELEMENTS) : 0;
  gsize previous = 0;

  for (guint64 i = 0; i < kept && is_sound (self); i++)
    {
      RValue element = { 0 };

      read_item (self, read_int (self), &element, levels - 1);
      if (previous == 0)
        value->child = self->values.length;
      else
        weft_vector_index (&self->values, RValue, previous).next = self->values.length;
      previous = self->values.length;
      *weft_vector_push (&self->values, RValue) = element;
    }
  skip_items (self, length - kept);

  if (value != NULL)
    value->length = length;
}

static void
read_symbol (RReader *self, gint32 flags, RValue *value)
{
  Reference reference = read_named_thing (self, flags);
  gsize start = self->bytes.length;

  if (value == NULL)
    return;

  value->type = reference.type;
  append_text (self, weft_interner_get (self->words, reference.word, NULL));
  end_text (self, value, start);
}

/* The kinds of item that only a deopt's trigger brings. Returns whether attributes may follow. */
static gboolean
read_unusual_item (RReader *self, gint32 flags, RValue *value)
{
  RType type = R_FLAGS_TYPE (flags);

  switch ((int) type)
    {
    case R_TYPE_BASE_ENVIRONMENT:
    case R_TYPE_EMPTY_ENVIRONMENT:
    case R_TYPE_BASE_NAMESPACE ... R_TYPE_GLOBAL_ENVIRONMENT:
      return FALSE;
    case R_TYPE_SYMBOL:
    case R_TYPE_REFERENCE:
      read_symbol (self, flags, value);
      return FALSE;
    case R_TYPE_ENVIRONMENT:
      add_reference (self, type, 0);
      read_int (self);
      skip_items (self, 4);
      return FALSE;
    case R_TYPE_PERSISTENT ... R_TYPE_NAMESPACE:
      add_reference (self, type, 0);
      read_int (self);
      read_strings (self, value);
      return FALSE;
    case R_TYPE_ALTREP:
      skip_items (self, 3);
      return FALSE;
    case R_TYPE_SPECIAL ... R_TYPE_STRING:
      read_text (self, value);
      return TRUE;
    case R_TYPE_POINTER:
    case R_TYPE_WEAK_REFERENCE:
      add_reference (self, type, 0);
      skip_items (self, type == R_TYPE_POINTER ? 2 : 0);
      return TRUE;
    case R_TYPE_S4:
      return TRUE;
    case R_TYPE_BYTECODE:
      read_int (self);
      skip_bytecode (self);
      return TRUE;
    case R_TYPE_RIR_CODE:
      r_stream_fail (&self->stream, WEFT_ERROR_UNSUPPORTED,
                     _ ("a value holds Ř’s own code, which only Ř can read; record without "
                        "RIR_PRESERVE"));
      return FALSE;
    default:
      if (is_pairlist (type))
        skip_pairlist (self, flags);
      else
        r_stream_fail (&self->stream, WEFT_ERROR_INVALID, _ ("%d is not a type of R value"), type);
      return FALSE;
    }
}

/* Returns whether attributes may follow. */
static inline gboolean
read_body (RReader *self, gint32 flags, RValue *value, guint levels)
{
  switch ((int) R_FLAGS_TYPE (flags))
    {
    case R_TYPE_NULL:
      return FALSE;
    case R_TYPE_CHARACTER:
      read_strings (self, value);
      return TRUE;
    case R_TYPE_LOGICAL:
    case R_TYPE_INTEGER ... R_TYPE_COMPLEX:
      read_numbers (self, R_FLAGS_TYPE (flags), value);
      return TRUE;
    case R_TYPE_LIST:
    case R_TYPE_EXPRESSION:
      read_list (self, value, levels);
      return TRUE;
    case R_TYPE_RAW:
      read_raw (self, value);
      return TRUE;
    default:
      return read_unusual_item (self, flags, value);
    }
}

static void
read_item (RReader *self, gint32 flags, RValue *value, guint levels)
{
  if (value != NULL)
    value->type = R_FLAGS_TYPE (flags);

  if (descend (self) && read_body (self, flags, value, levels) && (flags & R_FLAG_HAS_ATTRIBUTES))
    {
      guint32 shape = r_reader_read_attributes (self, flags);

      if (value != NULL)
        value->shape = shape;
    }
  self->depth--;
}

/* Reads up to the first item. Any failure is in the stream. */
void
r_reader_open (RReader *self, WeftSource *source)
{
  *self = (RReader){ .words = weft_interner_new () };
  weft_interner_add (self->words, "", 1);
  *weft_vector_push (&self->values, RValue) = (RValue){ 0 };
  *weft_vector_push (&self->bytes, char) = '\0';
  r_stream_open (&self->stream, source);
}

void
r_reader_clear (RReader *self)
{
  r_stream_clear (&self->stream);
  weft_vector_clear (&self->values);
  weft_vector_clear (&self->bytes);
  weft_vector_clear (&self->references);
  g_clear_pointer (&self->words, weft_interner_free);
}

/**
 * r_reader_read:
 *
 * Returns: (transfer none) (nullable): the next item, which lasts until the next call, or %NULL
 *   if the stream has failed
 */
const RValue *
r_reader_read (RReader *self)
{
  RValue value = { 0 };

  self->values.length = 1;
  self->bytes.length = 1;
  read_item (self, read_int (self), &value, KEPT_LEVELS);
  weft_vector_index (&self->values, RValue, 0) = value;

  return is_sound (self) ? self->values.data : NULL;
}

/**
 * r_reader_get_shape:
 * @size: (out) (optional): of all the strings
 *
 * Returns: (transfer none): the class, which may be empty, and then each name, all ended by NULs
 */
const char *
r_reader_get_shape (const RReader *self, guint32 shape, gsize *size)
{
  return weft_interner_get (self->words, shape, size);
}
