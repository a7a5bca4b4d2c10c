#pragma once

#include "loaders/igv-xml/grammar.h"
#include "util/weft-vector.h"

G_BEGIN_DECLS

#define MAX_DEPTH 1024

typedef enum
{
  TOKEN_ATTRIBUTE, /* of the next element */
  TOKEN_START,
  TOKEN_TEXT,
  TOKEN_END,
} TokenKind;

/**
 * Token:
 * @code: an #Element or an #Attribute
 * @value: the value of an integer attribute, or how many of the batch's characters are its text
 */
typedef struct
{
  guint16 kind;
  guint16 code;
  guint32 value;
} Token;

typedef enum
{
  BATCH_PART,
  BATCH_FLUSH, /* nothing may be put off */
  BATCH_LAST,
} BatchKind;

/**
 * Batch:
 * @starts_in: what element the input seems to start in, or %ELEMENT_OUTSIDE
 * @is_guessed: @tokens are what the input says, if it does start there
 * @line: how far the tokenizer has come
 * @is_cut: the last batch left something open
 * @error: (nullable): what stopped it, after the last of @tokens
 *
 * A piece of mended input, and then what it says.
 */
typedef struct
{
  BatchKind kind;
  GString *input;
  Element starts_in;
  gboolean is_guessed;
  WeftVector tokens;
  WeftVector characters;
  guint64 line;
  gboolean is_cut;
  GError *error;
} Batch;

/* Runs expat, checks the grammar, and steps over unknown elements. */
typedef struct _Tokenizer Tokenizer;

Tokenizer *tokenizer_new (void);
void tokenizer_free (Tokenizer *self);
void tokenizer_run (Tokenizer *self, Batch *batch);

/* Nearly all of a file is lists of nodes and edges. Batches that are cut inside those can be
 * tokenized ahead, on any thread; tokenizer_run() then only has to check the guess. */
gsize tokenizer_find_cut (const GString *input, Element *list);
void tokenizer_guess (Batch *batch);

G_END_DECLS
