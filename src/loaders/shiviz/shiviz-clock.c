/* The spelling of a vector clock: a JSON object from hosts to counts. It is looked for amid other
 * text, where it often has single or escaped quotes, which is no work for a JSON parser. */

#include "config.h"

#include "loaders/shiviz/shiviz-clock.h"

#include <string.h>

#include "util/weft-digits.h"

ShivizText
shiviz_text_strip (ShivizText self)
{
  while (self.start < self.end && g_ascii_isspace (*self.start))
    self.start++;
  while (self.start < self.end && g_ascii_isspace (self.end[-1]))
    self.end--;

  return self;
}

/* Cuts the first line off @self, and returns it without its line end. */
ShivizText
shiviz_text_take_line (ShivizText *self)
{
  const char *newline = memchr (self->start, '\n', shiviz_text_get_length (*self));
  ShivizText line = { self->start, newline != NULL ? newline : self->end };

  self->start = line.end + (newline != NULL);

  return line;
}

/* Steps over any spaces, and then over @wanted if that is next. */
static gboolean
take (ShivizText *rest, char wanted)
{
  while (rest->start < rest->end && g_ascii_isspace (*rest->start))
    rest->start++;
  if (rest->start == rest->end || *rest->start != wanted)
    return FALSE;

  rest->start++;

  return TRUE;
}

static gboolean
take_member (ShivizText *rest, ShivizMember *member)
{
  gboolean is_escaped = take (rest, '\\');
  const char *quote, *after;

  if (!take (rest, '"') && !take (rest, '\''))
    return FALSE;

  quote = memchr (rest->start, rest->start[-1], shiviz_text_get_length (*rest));
  if (quote == NULL || quote - is_escaped <= rest->start)
    return FALSE;

  *member = (ShivizMember){ { rest->start, quote - is_escaped }, 0 };
  rest->start = quote + 1;
  if (!take (rest, ':'))
    return FALSE;

  take (rest, '+');
  after = weft_parse_digits (rest->start, rest->end, &member->count);
  if (after != NULL)
    rest->start = after;

  return after != NULL;
}

static gboolean
take_members (ShivizText *rest, WeftVector *members)
{
  members->length = 0;
  do
    if (!take_member (rest, weft_vector_push (members, ShivizMember)))
      return FALSE;
  while (take (rest, ','));

  return take (rest, '}');
}

/**
 * shiviz_clock_find:
 * @clock: (out): where the first clock in @text is, braces included
 * @members: (element-type ShivizMember): replaced by those of the clock
 */
gboolean
shiviz_clock_find (ShivizText text, ShivizText *clock, WeftVector *members)
{
  const char *brace;

  while ((brace = memchr (text.start, '{', shiviz_text_get_length (text))) != NULL)
    {
      text.start = brace + 1;
      if (take_members (&text, members))
        {
          *clock = (ShivizText){ brace, text.start };
          return TRUE;
        }
    }

  return FALSE;
}
