#include "config.h"

#include "loaders/igv-xml/tokenizer.h"

#include <expat.h>
#include <glib/gi18n-lib.h>

#include "loaders/igv-xml/mender.h"
#include "util/weft-error.h"

/* How many groups a guess supposes to be open, and so can see closed. */
#define GUESSED_GROUPS 32

/* How far from its end a batch may be cut. */
#define CUT_WINDOW (32 << 10)

struct _Tokenizer
{
  XML_Parser parser;
  Batch *batch;
  guint8 open[MAX_DEPTH + 1]; /* Element; unknown ones and their contents are ELEMENT_OUTSIDE */
  guint depth;
  guint64 lines_before; /* the parser's first line */
  gint64 n_parsed;      /* bytes given to the parser */
  gboolean is_in_cdata;
  gboolean is_behind; /* guesses have been taken since the parser last ran */
  gboolean has_failed;
};

static guint64
get_line (const Tokenizer *self)
{
  return self->lines_before + XML_GetCurrentLineNumber (self->parser);
}

static void G_GNUC_PRINTF (3, 4) fail (Tokenizer *self, WeftError code, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list arguments;

  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  weft_fail (&self->batch->error, code, _ ("Line %lu: %s"), (gulong) get_line (self), cause);
  self->has_failed = TRUE;
  XML_SetElementHandler (self->parser, NULL, NULL);
  XML_StopParser (self->parser, XML_FALSE);
}

static inline void
add_token (Tokenizer *self, TokenKind kind, guint code, guint32 value)
{
  *weft_vector_push (&self->batch->tokens, Token) = (Token){ kind, code, value };
}

static inline void
add_text (Tokenizer *self, TokenKind kind, guint code, const char *text, gsize length)
{
  add_token (self, kind, code, length);
  memcpy (weft_vector_extend (&self->batch->characters, length, 1), text, length);
}

static gboolean
add_attribute (Tokenizer *self, Attribute attribute, const char *text)
{
  gint64 number;

  if (attribute < ATTRIBUTE_FROM_INDEX)
    add_text (self, TOKEN_ATTRIBUTE, attribute, text, strlen (text));
  else if (g_ascii_isdigit (text[0]) && text[1] == '\0')
    add_token (self, TOKEN_ATTRIBUTE, attribute, text[0] - '0');
  else if (g_ascii_string_to_signed (text, 10, G_MININT32, G_MAXINT32, &number, NULL))
    add_token (self, TOKEN_ATTRIBUTE, attribute, (guint32) number);
  else
    return FALSE;

  return TRUE;
}

static void
add_element (Tokenizer *self, Element element, const char **attributes)
{
  guint missing = element_syntax[element].required;

  for (; *attributes != NULL; attributes += 2)
    {
      Attribute attribute = grammar_find_attribute (attributes[0]);

      if (attribute != N_ATTRIBUTES && !add_attribute (self, attribute, attributes[1]))
        {
          fail (self, WEFT_ERROR_INVALID, _ ("The attribute “%s” is not an integer"),
                attributes[0]);
          return;
        }
      missing &= ~ATTRIBUTE_BIT (attribute);
    }

  if (missing != 0)
    fail (self, WEFT_ERROR_INVALID, _ ("The element “%s” has no attribute “%s”"),
          element_syntax[element].tag, attribute_names[g_bit_nth_lsf (missing, -1)]);
  else
    add_token (self, TOKEN_START, element, 0);
}

static void
on_start (void *data, const char *tag, const char **attributes)
{
  Tokenizer *self = data;
  Element parent = self->open[self->depth];
  Element element = ELEMENT_OUTSIDE;

  if (self->depth == MAX_DEPTH)
    {
      fail (self, WEFT_ERROR_LIMIT, _ ("Elements are nested more than %u deep"), MAX_DEPTH);
      return;
    }

  if (parent != ELEMENT_OUTSIDE || self->depth == 0)
    element = grammar_find_child (parent, tag);

  /* Stepping over it would drop every graph in it without a word. */
  if (G_UNLIKELY (element == ELEMENT_OUTSIDE) && parent != ELEMENT_OUTSIDE
      && g_str_equal (tag, element_syntax[ELEMENT_DOCUMENT].tag))
    {
      fail (self, WEFT_ERROR_INVALID, _ ("A new document starts inside an unfinished one"));
      return;
    }

  self->open[++self->depth] = element;
  if (element != ELEMENT_OUTSIDE)
    add_element (self, element, attributes);
}

static void
on_end (void *data, const char *tag)
{
  Tokenizer *self = data;
  Element element = self->open[self->depth--];

  if (element != ELEMENT_OUTSIDE)
    add_token (self, TOKEN_END, element, 0);
}

static void
on_text (void *data, const char *text, int length)
{
  Tokenizer *self = data;

  if (element_syntax[self->open[self->depth]].has_text)
    add_text (self, TOKEN_TEXT, 0, text, length);
}

static void
on_cdata_start (void *data)
{
  ((Tokenizer *) data)->is_in_cdata = TRUE;
}

static void
on_cdata_end (void *data)
{
  ((Tokenizer *) data)->is_in_cdata = FALSE;
}

static gboolean
parse (Tokenizer *self, const GString *input)
{
  self->n_parsed += (gint64) input->len;

  return XML_Parse (self->parser, input->str, (int) input->len, FALSE) == XML_STATUS_OK;
}

/* Brings the parser to where the open elements say. */
static void
restart (Tokenizer *self)
{
  g_autoptr (GString) start_tags = g_string_new (NULL);

  for (guint depth = 1; depth <= self->depth; depth++)
    g_string_append_printf (start_tags, "<%s>", element_syntax[self->open[depth]].tag);

  XML_ParserReset (self->parser, NULL);
  self->n_parsed = 0;
  self->is_behind = FALSE;
  if (self->depth > 0)
    parse (self, start_tags);

  XML_SetUserData (self->parser, self);
  XML_SetElementHandler (self->parser, on_start, on_end);
  XML_SetCharacterDataHandler (self->parser, on_text);
  XML_SetCdataSectionHandler (self->parser, on_cdata_start, on_cdata_end);
}

Tokenizer *
tokenizer_new (void)
{
  Tokenizer *self = g_new0 (Tokenizer, 1);

  self->parser = XML_ParserCreate (NULL);
  self->is_behind = TRUE;

  return self;
}

void
tokenizer_free (Tokenizer *self)
{
  XML_ParserFree (self->parser);
  g_free (self);
}

static void
explain_failure (Tokenizer *self)
{
  int offset, size;
  const char *context = XML_GetInputContext (self->parser, &offset, &size);

  /* The parser stops at the first letter of "<!DOCTYPE". */
  if (context != NULL && offset >= 2 && offset < size
      && memcmp (context + offset - 2, "<!D", 3) == 0)
    fail (self, WEFT_ERROR_UNSUPPORTED,
          _ ("A DTD is not allowed, since it can pull in other files"));
  else
    fail (self, WEFT_ERROR_INVALID, _ ("The XML is damaged (%s)"),
          XML_ErrorString (XML_GetErrorCode (self->parser)));
}

/* Expat waits for much more input before it tries an unfinished token again. */
static void
allow_waiting (Tokenizer *self, gboolean is_allowed)
{
#ifdef HAVE_XML_REPARSE_DEFERRAL
  XML_SetReparseDeferralEnabled (self->parser, is_allowed);
#endif
}

static gboolean
close_root (Tokenizer *self)
{
  static const char end_tag[] = "</" MENDER_ROOT ">";

  return self->depth == 1 && XML_Parse (self->parser, end_tag, strlen (end_tag), TRUE);
}

static void
tokenize (Tokenizer *self, Batch *batch)
{
  batch->tokens.length = 0;
  batch->characters.length = 0;
  weft_vector_reserve (&batch->characters, 1, 1);
  self->batch = batch;

  if (self->is_behind)
    restart (self);
  allow_waiting (self, batch->kind == BATCH_PART);
  if (!parse (self, batch->input) && !self->has_failed)
    explain_failure (self);

  batch->line = get_line (self);
  if (batch->kind == BATCH_LAST && !self->has_failed)
    batch->is_cut = !close_root (self);
}

/* The list of nodes or edges that the tokenizer is in, if it is not in the middle of anything. */
static Element
get_list (const Tokenizer *self)
{
  Element element = self->open[self->depth];

  if (self->has_failed || self->is_in_cdata
      || (!self->is_behind && XML_GetCurrentByteIndex (self->parser) != self->n_parsed))
    return ELEMENT_OUTSIDE;

  return element == ELEMENT_NODES || element == ELEMENT_EDGES ? element : ELEMENT_OUTSIDE;
}

/**
 * tokenizer_find_cut:
 * @list: (out): what seems to be open there, or %ELEMENT_OUTSIDE if there is no good place
 *
 * Returns: where @input had best end
 */
gsize
tokenizer_find_cut (const GString *input, Element *list)
{
  const char *end = input->str + input->len;
  const char *start = end - MIN (input->len, CUT_WINDOW);

  for (const char *tag = end; (tag = memrchr (start, '<', tag - start)) != NULL;)
    if (g_str_has_prefix (tag, "<edge ") || g_str_has_prefix (tag, "</node>"))
      {
        *list = tag[1] == '/' ? ELEMENT_NODES : ELEMENT_EDGES;
        return tag - input->str + (*list == ELEMENT_NODES ? strlen ("</node>") : 0);
      }

  *list = ELEMENT_OUTSIDE;

  return input->len;
}

void
tokenizer_guess (Batch *batch)
{
  Tokenizer *self = tokenizer_new ();

  while (self->depth < GUESSED_GROUPS)
    self->open[++self->depth] = ELEMENT_GROUP;
  self->open[++self->depth] = ELEMENT_GRAPH;
  self->open[++self->depth] = batch->starts_in;

  tokenize (self, batch);
  batch->is_guessed = get_list (self) != ELEMENT_OUTSIDE;
  g_clear_error (&batch->error);
  tokenizer_free (self);
}

/* The guess has not seen what is around its graph, so its tokens have to fit that too. */
static gboolean
take_guess (Tokenizer *self, const Batch *batch)
{
  const Token *tokens = batch->tokens.data;
  Tokenizer after = *self;

  for (const Token *token = tokens; token < tokens + batch->tokens.length; token++)
    if (token->kind == TOKEN_START)
      {
        Element parent = after.open[after.depth];

        if (after.depth == MAX_DEPTH
            || (parent < ELEMENT_GROUP && token->code != ELEMENT_GROUP
                && token->code != ELEMENT_GRAPH))
          return FALSE;
        after.open[++after.depth] = token->code;
      }
    else if (token->kind == TOKEN_END && after.open[after.depth--] != token->code)
      {
        return FALSE;
      }

  after.lines_before =
      (self->is_behind ? self->lines_before : get_line (self) - 1) + batch->line - 1;
  after.is_behind = TRUE;
  *self = after;

  return TRUE;
}

void
tokenizer_run (Tokenizer *self, Batch *batch)
{
  if (!batch->is_guessed || batch->starts_in != get_list (self) || !take_guess (self, batch))
    tokenize (self, batch);
}
