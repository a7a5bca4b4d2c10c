#include "config.h"

#include "loaders/pir/pir-body.h"

#include "util/weft-digits.h"

/* Ř pads the opcode and the effects to these widths. */
#define OPCODE_WIDTH 18
#define EFFECTS_WIDTH 6
#define EFFECT_LETTERS "vwefrlCRWLDXdMm"

/* How many plain jumps may lie between a guard and the block that names its reason. */
#define MAX_GUARD_DISTANCE 16

static inline PirSlice
slice (const char *start, const char *end)
{
  return (PirSlice){ start, end - start };
}

static inline const char *
skip_spaces (const char *p, const char *end)
{
  while (p < end && *p == ' ')
    p++;
  return p;
}

static inline const char *
skip_word (const char *p, const char *end)
{
  while (p < end && *p != ' ')
    p++;
  return p;
}

static inline const char *
trim_end (const char *start, const char *end)
{
  while (end > start && g_ascii_isspace (end[-1]))
    end--;
  return end;
}

static inline gboolean
starts_with (const char *p, const char *end, const char *prefix)
{
  return (gsize) (end - p) >= strlen (prefix) && memcmp (p, prefix, strlen (prefix)) == 0;
}

static const char *
find_last (const char *start, const char *end, const char *needle)
{
  for (const char *p = end; (p = memrchr (start, needle[0], p - start)) != NULL;)
    if (starts_with (p, end, needle))
      return p;

  return NULL;
}

/* The text is followed by a NUL, which stops these. They return %NULL if there is no match. */
static inline const char *
parse_number (const char *p, guint32 *value)
{
  guint64 number;

  p = weft_parse_digits (p, NULL, &number);
  *value = number;

  return number <= G_MAXINT32 ? p : NULL;
}

static inline const char *
parse_ref (const char *p, guint32 *block, guint32 *position)
{
  if ((*p != '%' && *p != 'e') || (p = parse_number (p + 1, block)) == NULL || *p != '.')
    return NULL;

  return parse_number (p + 1, position);
}

static const char *
parse_heading (const char *line, guint32 *number)
{
  const char *p = g_str_has_prefix (line, "BB") ? parse_number (line + 2, number) : NULL;

  if (p == NULL)
    return NULL;
  p += strspn (p, " \r");

  return *p == '\n' || *p == '\0' || g_str_has_prefix (p, "<- [") ? p : NULL;
}

gboolean
pir_is_block_heading (const char *line)
{
  guint32 number;

  return parse_heading (line, &number) != NULL;
}

static gboolean
read_heading (PirBody *self, const char *line, const char *end)
{
  PirBlock block = { .first = self->instructions.length, .predecessor = WEFT_NONE };
  const char *p = parse_heading (line, &block.number);

  if (p == NULL || weft_id_map_lookup (&self->block_rows, block.number) != WEFT_ID_MAP_MISSING)
    return FALSE;

  for (; p < end; p++)
    block.n_listed += *p == ',' || *p == ']';

  weft_id_map_insert (&self->block_rows, block.number, self->blocks.length);
  *weft_vector_push (&self->blocks, PirBlock) = block;
  return TRUE;
}

/* Takes every "BBn" as a successor. */
static void
read_jumps (PirBlock *block, const char *p, const char *end)
{
  block->n_successors = 0;
  while (block->n_successors < G_N_ELEMENTS (block->successors)
         && (p = memmem (p, end - p, "BB", 2)) != NULL)
    {
      p += 2;
      if (parse_number (p, &block->successors[block->n_successors]) != NULL)
        block->n_successors++;
    }
  block->is_closed = block->n_successors > 0;
}

/* Tells "LdArg", "(MkEnv)" and "Force!<lazy>" from the value of a copy, such as "R_NilValue". */
static gboolean
is_opcode (const char *p, const char *end)
{
  gboolean has_lower_case = FALSE;

  if (starts_with (p, end, "(MkEnv)"))
    return TRUE;
  if (p == end || !g_ascii_isupper (*p) || starts_with (p, end, "R_") || starts_with (p, end, "NA_")
      || pir_slice_is (slice (p, end), "Inf") || pir_slice_is (slice (p, end), "NaN"))
    return FALSE;

  for (; p < end && (g_ascii_isalnum (*p) || *p == '_'); p++)
    has_lower_case |= g_ascii_islower (*p);

  return has_lower_case && (p == end || *p == '!' || *p == '<');
}

/* Effects that fill their column run straight into the operands. */
static const char *
skip_effects (const char *p, const char *end)
{
  const char *start = p;

  p += p < end && *p == '!';
  while (p < end && *p != '\0' && strchr (EFFECT_LETTERS, *p) != NULL
         && !(*p == 'e' && g_ascii_isdigit (p[1])))
    p++;

  return p == end || *p == ' ' || p - start >= EFFECTS_WIDTH ? p : start;
}

static gboolean
parse_instruction (PirInstruction *instruction, const char *p, const char *end)
{
  const char *word_end = skip_word (p, end);
  guint32 block, position;

  if (starts_with (word_end, end, " | miss"))
    word_end += strlen (" | miss");
  instruction->type = slice (p, word_end);
  p = skip_spaces (word_end, end);

  if (!pir_slice_is (instruction->type, "void"))
    {
      if (p == end || (word_end = parse_ref (p, &block, &position)) == NULL)
        return FALSE;
      instruction->ref = slice (p, word_end);
      p = skip_spaces (word_end, end);
      if (!starts_with (p, end, "="))
        return FALSE;
      p = skip_spaces (p + 1, end);
    }

  word_end = skip_word (p, end);
  if (is_opcode (p, word_end))
    {
      const char *effects_column = MAX (p + OPCODE_WIDTH, word_end) + 1;

      instruction->opcode = slice (p, word_end);
      p = skip_spaces (word_end, end);
      word_end = p <= effects_column ? skip_effects (p, end) : p;
      instruction->effects = slice (p, word_end);
      p = skip_spaces (word_end, end);
    }
  instruction->operands = slice (p, end);

  return TRUE;
}

static void
read_line (PirBody *self, const char *line, const char *end)
{
  PirInstruction instruction = { .block = self->blocks.length - 1, .guard = WEFT_NONE };
  PirBlock *block;

  if (read_heading (self, line, end) || line == end)
    return;
  if (self->blocks.length == 0)
    {
      self->is_whole = FALSE;
      return;
    }

  block = &weft_vector_last (&self->blocks, PirBlock);
  if (starts_with (line, end, "  goto BB"))
    read_jumps (block, line, end);
  else if (starts_with (line, end, "  ") && parse_instruction (&instruction, line + 2, end))
    {
      *weft_vector_push (&self->instructions, PirInstruction) = instruction;
      block->count++;
    }
  else if (block->count > 0)
    {
      /* Constants are not escaped, so one with a line break goes on here. */
      PirSlice *operands = &weft_vector_last (&self->instructions, PirInstruction).operands;

      *operands = slice (operands->text, end);
    }
  else
    self->is_whole = FALSE;
}

static void
split_feedback (PirInstruction *instruction)
{
  const char *start = instruction->operands.text;
  const char *end = start + instruction->operands.length;
  const char *gap = end > start && end[-1] == '>' ? find_last (start, end, "   <") : NULL;

  if (gap != NULL)
    {
      instruction->feedback = slice (gap + strlen ("   "), end);
      instruction->operands = slice (start, trim_end (start, gap));
    }
}

/* Finds "Reason@0xADDRESS[Kind#n]". */
static void
find_reason (PirInstruction *instruction)
{
  const char *start = instruction->operands.text;
  const char *end = start + instruction->operands.length;
  const char *at = find_last (start, end, "@0x");
  const char *open = at != NULL ? memchr (at, '[', end - at) : NULL;
  const char *close = open != NULL ? memchr (open, ']', end - open) : NULL;
  const char *word = at;

  if (close == NULL || memchr (open, '#', close - open) == NULL)
    return;

  while (word > start && g_ascii_isalpha (word[-1]))
    word--;
  instruction->reason = slice (word, at);
  instruction->slot = slice (open + 1, close);
}

static guint32
find_value (const PirBody *self, const char *ref, const char **end)
{
  guint32 number, position, row;
  const PirBlock *block;
  PirSlice defined;

  if ((*end = parse_ref (ref, &number, &position)) == NULL
      || (row = weft_id_map_lookup (&self->block_rows, number)) == WEFT_ID_MAP_MISSING)
    return WEFT_NONE;

  block = pir_body_get_block (self, row);
  if (position >= block->count)
    return WEFT_NONE;

  defined = pir_body_get_instruction (self, block->first + position)->ref;
  return defined.length > 0 && defined.text[0] == ref[0] ? block->first + position : WEFT_NONE;
}

/* A string that Ř cut short has no closing quote, and ends with "|...". */
static const char *
skip_string (const char *p, const char *end)
{
  for (p++; p < end && *p != '"'; p++)
    if (starts_with (p, end, "|..."))
      break;

  return p;
}

static void
find_uses (PirBody *self, guint32 user)
{
  PirSlice operands = pir_body_get_instruction (self, user)->operands;
  const char *end = operands.text + operands.length;
  guint32 position = 0;

  for (const char *p = operands.text; p < end; p++)
    {
      const char *after;
      guint32 value;

      if (*p == '"')
        p = skip_string (p, end);
      else if ((*p == '%' || *p == 'e') && (p == operands.text || !g_ascii_isalnum (p[-1]))
               && (value = find_value (self, p, &after)) != WEFT_NONE)
        {
          *weft_vector_push (&self->uses, PirUse) = (PirUse){ value, user, position++ };
          p = after - 1;
        }
    }
}

static void
close_block (PirBody *self, guint32 row)
{
  PirBlock *block = pir_body_get_block (self, row);
  guint32 n_printed;

  if (!block->is_closed && block->count > 0)
    {
      const PirInstruction *last = pir_body_get_instruction (self, block->first + block->count - 1);
      const char *end = last->operands.text + last->operands.length;
      const char *arrow = find_last (last->operands.text, end, "-> BB");

      if (pir_slice_is (last->opcode, "Branch") || pir_slice_is (last->opcode, "Checkpoint"))
        read_jumps (block, arrow != NULL ? arrow : end, end);
      else
        block->is_closed = pir_slice_is (last->opcode, "Return")
                           || pir_slice_is (last->opcode, "Deopt")
                           || pir_slice_is (last->opcode, "NonLocalReturn")
                           || pir_slice_is (last->opcode, "Unreachable");
    }

  n_printed = block->n_successors;
  block->n_successors = 0;
  for (guint i = 0; i < n_printed; i++)
    {
      guint32 target = weft_id_map_lookup (&self->block_rows, block->successors[i]);
      PirBlock *successor =
          target != WEFT_ID_MAP_MISSING ? pir_body_get_block (self, target) : NULL;

      if (successor == NULL)
        continue;
      block->successors[block->n_successors++] = target;
      successor->predecessor = successor->n_predecessors++ == 0 ? row : WEFT_NONE;
    }

  self->is_whole &= block->is_closed && block->n_successors == n_printed;
}

/* An Assume is its own guard. Once it is lowered, the reason is named on the way out, after the
 * branch that takes its place. */
static guint32
find_guard (const PirBody *self, guint32 row)
{
  const PirInstruction *instruction = pir_body_get_instruction (self, row);
  const PirBlock *block = pir_body_get_block (self, instruction->block);

  if (pir_slice_is (instruction->opcode, "Assume")
      || pir_slice_is (instruction->opcode, "AssumeNot"))
    return row;

  for (guint i = 0; i < MAX_GUARD_DISTANCE && block->predecessor != WEFT_NONE; i++)
    {
      block = pir_body_get_block (self, block->predecessor);
      if (block->n_successors > 1 && block->count > 0)
        return block->first + block->count - 1;
    }

  return row;
}

/**
 * pir_body_parse:
 * @text: followed by a NUL; the body points into it
 *
 * Makes the most of any text.
 */
void
pir_body_parse (PirBody *self, const char *text, gsize length)
{
  const char *end = text + length;

  self->blocks.length = self->instructions.length = self->uses.length = 0;
  self->is_whole = TRUE;
  weft_id_map_clear (&self->block_rows);

  for (const char *line = text, *line_end; line < end; line = line_end + 1)
    {
      line_end = memchr (line, '\n', end - line) ?: end;
      read_line (self, line, trim_end (line, line_end));
    }

  for (guint32 row = 0; row < self->blocks.length; row++)
    close_block (self, row);
  for (guint32 row = 0; row < self->blocks.length; row++)
    self->is_whole &=
        pir_body_get_block (self, row)->n_predecessors == pir_body_get_block (self, row)->n_listed;

  for (guint32 row = 0; row < self->instructions.length; row++)
    {
      PirInstruction *instruction = pir_body_get_instruction (self, row);

      split_feedback (instruction);
      find_uses (self, row);
      find_reason (instruction);
      if (instruction->reason.length > 0)
        instruction->guard = find_guard (self, row);
    }
}

void
pir_body_clear (PirBody *self)
{
  weft_vector_clear (&self->blocks);
  weft_vector_clear (&self->instructions);
  weft_vector_clear (&self->uses);
  weft_id_map_clear (&self->block_rows);
}
