#include "config.h"

#include "loaders/igv-xml/mender.h"

#include <string.h>

#define BOM "\xef\xbb\xbf"
#define REPLACEMENT "\xef\xbf\xbd"
#define LISTING_START "<bytecodes>"
#define LISTING_END "</bytecodes>"
#define CDATA_START "<![CDATA["
#define CDATA_END "]]>"

/* How far to look for the end of a declaration, or of white space that hides what comes next. */
#define LOOKAHEAD 1024

#define BLOCK_SIZE 64

/* A string constant may hold a few zeroes. A crash leaves whole sectors of them. */
#define SHORTEST_HOLE 256

typedef enum
{
  MATCH_NO,
  MATCH_YES,
  MATCH_UNDECIDED,
} Match;

/* What is left of the input, and where it goes. */
typedef struct
{
  Mender *mender;
  const char *next;
  const char *end;
  gboolean is_last;
  GString *output;
} Pass;

static Match
match (const Pass *pass, const char *at, const char *word)
{
  gsize length = strlen (word);
  gsize available = pass->end - at;

  if (memcmp (at, word, MIN (length, available)) != 0)
    return MATCH_NO;
  if (available >= length)
    return MATCH_YES;

  return pass->is_last ? MATCH_NO : MATCH_UNDECIDED;
}

static const char *
skip_space (const Pass *pass, const char *at)
{
  const char *limit = at + MIN (pass->end - at, LOOKAHEAD);

  while (at < limit && g_ascii_isspace (*at))
    at++;

  return at;
}

static inline gboolean
is_plain (char byte)
{
  return ((gint8) byte >= ' ') | (byte == '\n') | (byte == '\t') | (byte == '\r');
}

/* The inner loop has no exit, so the compiler turns it into vector instructions. */
static const char *
skip_plain (const char *at, const char *end)
{
  for (; end - at >= BLOCK_SIZE; at += BLOCK_SIZE)
    {
      guint8 has_other = 0;

      for (guint i = 0; i < BLOCK_SIZE; i++)
        has_other |= !is_plain (at[i]);
      if (has_other)
        break;
    }
  while (at < end && is_plain (*at))
    at++;

  return at;
}

/* The length of the character at @at if XML allows it, else 0. */
static gsize
measure_character (const Pass *pass, const char *at)
{
  gunichar character;

  if ((guint8) *at < ' ')
    return 0;
  if (!pass->mender->is_utf8)
    return 1;

  character = g_utf8_get_char_validated (at, pass->end - at);
  if (character > 0x10ffff || character == 0xfffe || character == 0xffff)
    return 0;

  return g_utf8_next_char (at) - at;
}

static void
count_zeroes (Mender *self, gboolean follows_last, char byte)
{
  self->n_zeroes = byte == '\0' ? 1 + (follows_last ? self->n_zeroes : 0) : 0;
  self->has_hole |= self->n_zeroes >= SHORTEST_HOLE;
}

static void
copy_up_to (Pass *pass, const char *stop)
{
  for (const char *at = pass->next; (at = skip_plain (at, stop)) < stop;)
    {
      gsize length = measure_character (pass, at);

      if (length > 0)
        {
          at += length;
          continue;
        }

      count_zeroes (pass->mender, at == pass->next, *at);
      g_string_append_len (pass->output, pass->next, at - pass->next);
      g_string_append (pass->output, pass->mender->is_utf8 ? REPLACEMENT : "?");
      pass->mender->n_replaced++;
      pass->next = ++at;
    }

  if (stop > pass->next)
    pass->mender->n_zeroes = 0;
  g_string_append_len (pass->output, pass->next, stop - pass->next);
  pass->next = stop;
}

/* Copies all that comes before @word, or before what may turn out to be @word. */
static gboolean
copy_until (Pass *pass, const char *word)
{
  gsize length = strlen (word);
  const char *found = memmem (pass->next, pass->end - pass->next, word, length);
  const char *stop = found;

  if (found == NULL)
    {
      stop = pass->end - MIN ((gsize) (pass->end - pass->next), length);
      while (stop < pass->end && match (pass, stop, word) == MATCH_NO)
        stop++;
    }
  copy_up_to (pass, stop);

  return found != NULL;
}

static gboolean
mend_start (Pass *pass)
{
  Match bom = match (pass, pass->next, BOM);
  const char *start = skip_space (pass, pass->next + (bom == MATCH_YES ? strlen (BOM) : 0));
  Match declaration = match (pass, start, "<?xml ");
  const char *close = memchr (start, '>', MIN (pass->end - start, LOOKAHEAD));

  if (bom == MATCH_UNDECIDED || declaration == MATCH_UNDECIDED)
    return FALSE;
  if (declaration == MATCH_YES && close == NULL && pass->end - start < LOOKAHEAD && !pass->is_last)
    return FALSE;

  pass->mender->is_utf8 = TRUE;
  if (declaration == MATCH_YES && close != NULL)
    {
      g_autofree char *text = g_ascii_strdown (start, close - start);

      /* Any other encoding is the XML parser's business. What says UTF-16 in single bytes has been
       * converted, so the parser must not hear of it. */
      pass->mender->is_utf8 = strstr (text, "encoding") == NULL || strstr (text, "utf-") != NULL;
      pass->next = strstr (text, "utf-16") != NULL ? close + 1 : start;
      copy_up_to (pass, close + 1);
    }

  g_string_append (pass->output, "<" MENDER_ROOT ">");
  pass->mender->state = MENDER_IN_MARKUP;

  return TRUE;
}

static gboolean
mend_markup (Pass *pass)
{
  if (!copy_until (pass, LISTING_START))
    return FALSE;

  copy_up_to (pass, pass->next + strlen (LISTING_START));
  pass->mender->state = MENDER_BEFORE_LISTING;

  return TRUE;
}

static gboolean
mend_before_listing (Pass *pass)
{
  Match section = match (pass, skip_space (pass, pass->next), CDATA_START);

  if (section != MATCH_UNDECIDED)
    pass->mender->state = section == MATCH_YES ? MENDER_IN_LISTING : MENDER_IN_MARKUP;

  return section != MATCH_UNDECIDED;
}

/* Only the "]]>" before the end tag ends a listing, unless the writer opened another section. */
static gboolean
mend_listing (Pass *pass)
{
  const char *after;
  Match end, section;

  if (!copy_until (pass, CDATA_END))
    return FALSE;

  after = pass->next + strlen (CDATA_END);
  end = match (pass, skip_space (pass, after), LISTING_END);
  section = match (pass, after, CDATA_START);
  if (end == MATCH_UNDECIDED || section == MATCH_UNDECIDED)
    return FALSE;

  if (end == MATCH_YES)
    pass->mender->state = MENDER_IN_MARKUP;
  g_string_append (pass->output, end == MATCH_YES || section == MATCH_YES
                                     ? CDATA_END
                                     : "]]" CDATA_END CDATA_START ">");
  pass->next = after;

  return TRUE;
}

/* Leaves out a character that the end of the chunk has split. */
static const char *
find_end_of_characters (const char *start, const char *end)
{
  for (const char *at = end; at > start && end - at < 3;)
    if ((guint8) * --at >= 0xc0)
      return g_utf8_next_char (at) > end ? at : end;

  return end;
}

static void
mend (Mender *self, const char *bytes, gsize length, gboolean is_last, GString *output)
{
  static gboolean (*const steps[]) (Pass *) = {
    [MENDER_AT_START] = mend_start,
    [MENDER_IN_MARKUP] = mend_markup,
    [MENDER_BEFORE_LISTING] = mend_before_listing,
    [MENDER_IN_LISTING] = mend_listing,
  };
  g_autoptr (GString) joined = g_steal_pointer (&self->undecided);
  Pass pass;

  if (joined != NULL)
    {
      bytes = g_string_append_len (joined, bytes, length)->str;
      length = joined->len;
    }

  pass = (Pass){ self, bytes, bytes + length, is_last, output };
  if (!is_last)
    pass.end = find_end_of_characters (bytes, pass.end);
  while (steps[self->state](&pass))
    continue;

  if (pass.next < bytes + length)
    self->undecided = g_string_new_len (pass.next, bytes + length - pass.next);
}

/* Appends to @output all that can be decided on so far. */
void
mender_write (Mender *self, const char *bytes, gsize length, GString *output)
{
  mend (self, bytes, length, FALSE, output);
}

void
mender_finish (Mender *self, GString *output)
{
  mend (self, "", 0, TRUE, output);
}

void
mender_clear (Mender *self)
{
  if (self->undecided != NULL)
    g_string_free (g_steal_pointer (&self->undecided), TRUE);
}
