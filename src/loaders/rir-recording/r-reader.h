#pragma once

#include "loaders/rir-recording/r-stream.h"
#include "util/weft-interner.h"

G_BEGIN_DECLS

/* R's type codes, and the further ones that only serialized data uses. */
typedef enum
{
  R_TYPE_SYMBOL = 1,
  R_TYPE_PAIRLIST = 2,
  R_TYPE_CLOSURE = 3,
  R_TYPE_ENVIRONMENT = 4,
  R_TYPE_PROMISE = 5,
  R_TYPE_CALL = 6,
  R_TYPE_SPECIAL = 7,
  R_TYPE_BUILTIN = 8,
  R_TYPE_STRING = 9,
  R_TYPE_LOGICAL = 10,
  R_TYPE_INTEGER = 13,
  R_TYPE_DOUBLE = 14,
  R_TYPE_COMPLEX = 15,
  R_TYPE_CHARACTER = 16,
  R_TYPE_DOTS = 17,
  R_TYPE_LIST = 19,
  R_TYPE_EXPRESSION = 20,
  R_TYPE_BYTECODE = 21,
  R_TYPE_POINTER = 22,
  R_TYPE_WEAK_REFERENCE = 23,
  R_TYPE_RAW = 24,
  R_TYPE_S4 = 25,
  R_TYPE_RIR_CODE = 26,
  R_TYPE_ALTREP = 238,
  R_TYPE_ATTRIBUTED_PAIRLIST = 239,
  R_TYPE_ATTRIBUTED_CALL = 240,
  R_TYPE_BASE_ENVIRONMENT = 241,
  R_TYPE_EMPTY_ENVIRONMENT = 242,
  R_TYPE_SHARED_CELL_USE = 243,
  R_TYPE_SHARED_CELL = 244,
  R_TYPE_PERSISTENT = 247,
  R_TYPE_PACKAGE = 248,
  R_TYPE_NAMESPACE = 249,
  R_TYPE_BASE_NAMESPACE = 250,
  R_TYPE_MISSING_ARGUMENT = 251,
  R_TYPE_UNBOUND = 252,
  R_TYPE_GLOBAL_ENVIRONMENT = 253,
  R_TYPE_NULL = 254,
  R_TYPE_REFERENCE = 255,
} RType;

#define R_FLAGS_TYPE(flags) ((RType) ((flags) &0xff))
#define R_FLAG_HAS_ATTRIBUTES (1 << 9)
#define R_FLAG_HAS_TAG (1 << 10)

/* The deepest that values may nest. */
#define R_MAX_DEPTH 2000
/* How much of a raw vector, and how many of a list's names, are kept. */
#define R_MAX_RAW 24
#define R_MAX_NAMES 32

/**
 * RValue:
 * @shape: its class and names, see r_reader_get_shape(); equal ones have equal ids, and 0 is none
 * @number: the first element of a logical, integer or double vector
 * @text: where the reader holds the first string, the name of a symbol, or the start of raw data
 * @child: the first element of a list, or 0
 * @next: the element after this one, or 0
 *
 * The outline of an R value: all that a recording's own fields hold, and enough of any other value
 * to say what it is.
 */
typedef struct
{
  RType type;
  guint32 shape;
  guint64 length;
  double number;
  gsize text;
  gsize text_length;
  guint32 child;
  guint32 next;
} RValue;

/**
 * RSpelling:
 *
 * The bytes of a set of attributes that was read before. They are over half of a recording, and
 * comparing them is much quicker than parsing them again.
 */
typedef struct
{
  guint32 shape;
  guint32 length;
  char bytes[504];
} RSpelling;

/**
 * RReader:
 *
 * Reads one R value after another, in memory that does not grow with their number.
 */
typedef struct
{
  RStream stream;

  /*< private >*/
  WeftVector values;     /* RValue; the first is the whole item */
  WeftVector bytes;      /* what their text refers to */
  WeftVector references; /* for each, its type and, for a symbol, its id in @words */
  WeftInterner *words;   /* symbols and shapes */
  RSpelling spellings[32];
  guint n_spellings;
  guint depth;
} RReader;

void r_reader_open (RReader *self, WeftSource *source);
void r_reader_clear (RReader *self);

const RValue *r_reader_read (RReader *self);
guint32 r_reader_read_attributes (RReader *self, gint32 flags);

const char *r_reader_get_shape (const RReader *self, guint32 shape, gsize *size);

/* @id is a value's @child or @next. Returns %NULL after the last element. */
static inline const RValue *
r_reader_get_element (const RReader *self, guint32 id)
{
  return id != 0 ? &weft_vector_index (&self->values, RValue, id) : NULL;
}

/* Followed by a NUL. */
static inline const char *
r_reader_get_text (const RReader *self, const RValue *value)
{
  return &weft_vector_index (&self->bytes, char, value->text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RReader, r_reader_clear)

G_END_DECLS
