#pragma once

#include "model/weft-types.h"
#include "util/weft-id-map.h"
#include "util/weft-vector.h"

G_BEGIN_DECLS

/* A piece of the text that was parsed. */
typedef struct
{
  const char *text;
  guint32 length;
} PirSlice;

/**
 * PirInstruction:
 * @ref: such as "%0.2"; empty if it has no value
 * @opcode: empty for a copy
 * @feedback: the type that was seen for its result, in angle brackets
 * @reason: of the deopt that it stands for, such as "Typecheck"; empty if it names none
 * @slot: of that deopt, such as "Type#1"
 * @guard: if it has a @reason, the instruction that decides on the deopt
 */
typedef struct
{
  guint32 block;
  guint32 guard;
  PirSlice type;
  PirSlice ref;
  PirSlice opcode;
  PirSlice effects;
  PirSlice operands;
  PirSlice feedback;
  PirSlice reason;
  PirSlice slot;
} PirInstruction;

/**
 * PirBlock:
 * @number: as printed
 * @successors: their numbers as printed, and rows once the body is parsed
 * @predecessor: its only one, else %WEFT_NONE
 * @n_listed: how many predecessors its heading lists
 */
typedef struct
{
  guint32 number;
  guint32 first;
  guint32 count;
  guint32 n_successors;
  guint32 successors[2];
  guint32 predecessor;
  guint32 n_predecessors;
  guint32 n_listed;
  gboolean is_closed;
} PirBlock;

/* Instruction @to has the value of @from as its operand number @position. */
typedef struct
{
  guint32 from;
  guint32 to;
  guint32 position;
} PirUse;

/**
 * PirBody:
 * @is_whole: every block is closed, and the jumps agree with the lists of predecessors
 *
 * The blocks of one function or promise in PIR, Ř's intermediate representation. All zeroes is an
 * empty body, and one can be used for text after text.
 */
typedef struct
{
  WeftVector blocks;
  WeftVector instructions;
  WeftVector uses;
  WeftIdMap block_rows;
  gboolean is_whole;
} PirBody;

gboolean pir_is_block_heading (const char *line);
void pir_body_parse (PirBody *self, const char *text, gsize length);
void pir_body_clear (PirBody *self);

static inline gboolean
pir_slice_is (PirSlice slice, const char *text)
{
  return slice.length == strlen (text)
         && (slice.length == 0 || memcmp (slice.text, text, slice.length) == 0);
}

static inline PirBlock *
pir_body_get_block (const PirBody *self, guint32 row)
{
  return &weft_vector_index (&self->blocks, PirBlock, row);
}

static inline PirInstruction *
pir_body_get_instruction (const PirBody *self, guint32 row)
{
  return &weft_vector_index (&self->instructions, PirInstruction, row);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PirBody, pir_body_clear)

G_END_DECLS
