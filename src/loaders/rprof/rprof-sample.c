#include "config.h"

#include "loaders/rprof/rprof-sample.h"

#include <string.h>

#include "util/weft-digits.h"

/* The vector heaps are counted in these. */
#define CELL_SIZE 8

/* R ends a line with one space, and editors make that none or more. */
static gboolean
is_blank (const char *p)
{
  while (*p == ' ' || *p == '\t')
    p++;

  return *p == '\0';
}

/* These return what follows the match, or %NULL. */
static const char *
parse_number (const char *p, char terminator, guint64 *value)
{
  if ((p = weft_parse_digits (p, NULL, value)) == NULL)
    return NULL;

  return *p == terminator ? p + 1 : terminator == ' ' && is_blank (p) ? p : NULL;
}

static const char *
parse_place (const char *p, RprofFrame *frame)
{
  guint64 file, line;

  if ((p = parse_number (p, '#', &file)) == NULL || (p = parse_number (p, ' ', &line)) == NULL)
    return NULL;

  frame->file = MIN (file, G_MAXUINT32);
  frame->line = MIN (line, G_MAXUINT32);
  return p;
}

static const char *
parse_memory (RprofSample *self, const char *p)
{
  guint64 values[RPROF_N_HEAPS + 1];

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    if ((p = parse_number (p, ':', &values[i])) == NULL)
      return NULL;

  for (RprofHeap heap = 0; heap < RPROF_N_HEAPS; heap++)
    self->heaps[heap] = (double) values[heap] * (heap == RPROF_HEAP_NODES ? 1 : CELL_SIZE);
  self->n_copies = values[RPROF_N_HEAPS];

  return p;
}

/* Names are not escaped, so a quote ends one only if something that can follow a name does. */
static const char *
find_closing_quote (const char *p)
{
  RprofFrame unused;

  for (; (p = strchr (p, '"')) != NULL; p++)
    if (is_blank (p + 1) || (p[1] == ' ' && (p[2] == '"' || parse_place (p + 2, &unused) != NULL)))
      break;

  return p;
}

RprofResult
rprof_sample_parse (RprofSample *self, const char *text)
{
  const char *p = text;

  self->frames.length = 0;
  self->has_memory = *p == ':';
  if (self->has_memory && (p = parse_memory (self, p + 1)) == NULL)
    return RPROF_INVALID;

  while (!is_blank (p))
    {
      RprofFrame frame = { 0 };

      if (*p != '"' && (p = parse_place (p, &frame)) == NULL)
        return RPROF_INVALID;

      if (*p == '"')
        {
          frame.name = p + 1;
          if ((p = find_closing_quote (frame.name)) == NULL)
            return RPROF_INSIDE_NAME;
          frame.length = p - frame.name;
          p += p[1] == ' ' ? 2 : 1;
        }
      *weft_vector_push (&self->frames, RprofFrame) = frame;
    }

  return RPROF_PARSED;
}
