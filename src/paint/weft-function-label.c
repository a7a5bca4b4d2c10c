#include "config.h"

#include "paint/weft-function-label.h"

/* Bounds the cost of a label, however long its text. */
#define MOST_SEARCHED 1000

/* Skips what many functions have in common: a module, a namespace, a class, or MPI's prefix. */
static const char *
skip_scope (const char *name)
{
  const char *own = g_str_has_prefix (name, "MPI_") ? name + strlen ("MPI_") : name;
  guint depth = 0;

  for (const char *c = name; *c != '\0' && c - name < MOST_SEARCHED; c++)
    {
      if (*c == '(' || *c == '<' || *c == '[')
        depth++;
      else if ((*c == ')' || *c == '>' || *c == ']') && depth > 0)
        depth--;
      else if (depth == 0 && c[0] == ':' && c[1] == ':')
        own = c + 2;
    }

  return *own != '\0' ? own : name;
}

/* Like weft_text_draw(), but a name that does not fit loses its scope before it is ellipsized. */
double
weft_draw_function_label (WeftText *text, cairo_t *cr, WeftLabel label)
{
  if (label.max_width != 0 && weft_text_measure (text, label.font, label.text) > label.max_width)
    label.text = skip_scope (label.text);

  return weft_text_draw (text, cr, &label);
}
