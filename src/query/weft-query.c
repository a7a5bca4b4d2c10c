#include "config.h"

#include "query/weft-query.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "util/weft-error.h"

#define WORD_ENDS ",;=<>()"
#define ARGUMENT_ENDS ",;()"
#define MAX_PARAMETERS 6

typedef enum
{
  FACTOR_NONE,
  FACTOR_OPTIONAL,
  FACTOR_REQUIRED,
} Factor;

typedef struct
{
  const char *name;
  WeftOperator kind;
  guint least_operands;
  guint most_operands;
  Factor factor;
  const char *result_prefix;
} Signature;

static const Signature let_signatures[] = {
  { "first", WEFT_OPERATOR_FIRST, 1, WEFT_MAX_OPERANDS, FACTOR_NONE, NULL },
  { "leaf", WEFT_OPERATOR_LEAF, 0, 1, FACTOR_NONE, NULL },
  { "ratio", WEFT_OPERATOR_RATIO, 2, 2, FACTOR_OPTIONAL, NULL },
  { "scale", WEFT_OPERATOR_SCALE, 1, 1, FACTOR_REQUIRED, NULL },
  { "sum", WEFT_OPERATOR_SUM, 1, WEFT_MAX_OPERANDS, FACTOR_NONE, NULL },
  { "truncate", WEFT_OPERATOR_TRUNCATE, 1, 1, FACTOR_OPTIONAL, NULL },
  { 0 },
};

static const Signature aggregation_signatures[] = {
  { "any", WEFT_OPERATOR_ANY, 1, 1, FACTOR_NONE, "any#" },
  { "avg", WEFT_OPERATOR_AVG, 1, 1, FACTOR_NONE, "avg#" },
  { "count", WEFT_OPERATOR_COUNT, 0, 0, FACTOR_NONE, "count" },
  { "inclusive_max", WEFT_OPERATOR_MAX, 1, 1, FACTOR_NONE, "imax#" },
  { "inclusive_min", WEFT_OPERATOR_MIN, 1, 1, FACTOR_NONE, "imin#" },
  { "inclusive_percent_total", WEFT_OPERATOR_PERCENT_TOTAL, 1, 1, FACTOR_NONE, "ipercent_total#" },
  { "inclusive_ratio", WEFT_OPERATOR_RATIO, 2, 2, FACTOR_OPTIONAL, "iratio#" },
  { "inclusive_scale", WEFT_OPERATOR_SCALE, 1, 1, FACTOR_REQUIRED, "iscale#" },
  { "inclusive_sum", WEFT_OPERATOR_SUM, 1, 1, FACTOR_NONE, "inclusive#" },
  { "max", WEFT_OPERATOR_MAX, 1, 1, FACTOR_NONE, "max#" },
  { "min", WEFT_OPERATOR_MIN, 1, 1, FACTOR_NONE, "min#" },
  { "percent_total", WEFT_OPERATOR_PERCENT_TOTAL, 1, 1, FACTOR_NONE, "percent_total#" },
  { "ratio", WEFT_OPERATOR_RATIO, 2, 2, FACTOR_OPTIONAL, "ratio#" },
  { "scale", WEFT_OPERATOR_SCALE, 1, 1, FACTOR_REQUIRED, "scale#" },
  { "scale_count", WEFT_OPERATOR_SCALE_COUNT, 0, 0, FACTOR_REQUIRED, "scount" },
  { "sum", WEFT_OPERATOR_SUM, 1, 1, FACTOR_NONE, "sum#" },
  { "variance", WEFT_OPERATOR_VARIANCE, 1, 1, FACTOR_NONE, "variance#" },
  { 0 },
};

typedef struct
{
  const char *name;
  WeftQueryFormat format;
  guint least_arguments;
  const char *parameters[MAX_PARAMETERS + 1];
} FormatSignature;

static const FormatSignature format_signatures[] = {
  { "cali", WEFT_QUERY_FORMAT_STREAM, 0, { NULL } },
  { "csv", WEFT_QUERY_FORMAT_CSV, 0, { NULL } },
  { "expand", WEFT_QUERY_FORMAT_EXPAND, 0, { NULL } },
  { "format", WEFT_QUERY_FORMAT_TEMPLATE, 1, { "format", "title" } },
  { "json",
    WEFT_QUERY_FORMAT_JSON,
    0,
    { "object", "pretty", "quote-all", "separate-nested", "records", "split" } },
  { "json-split", WEFT_QUERY_FORMAT_JSON_SPLIT, 0, { NULL } },
  { "table", WEFT_QUERY_FORMAT_TABLE, 0, { "column-width", "print-globals" } },
  { "tree", WEFT_QUERY_FORMAT_TREE, 0, { "path-attributes", "column-width", "print-globals" } },
};

typedef struct
{
  WeftQuery *query;
  const char *text;
  const char *next;
  const char *token;      /* where the last word or sign began */
  const char *open_quote; /* a word that has taken the rest of the text */
  WeftQueryPlace fault;
  GError **error;
} Parser;

/* Blames the last token. */
G_GNUC_PRINTF (2, 3)
static gboolean
fail (Parser *parser, const char *format, ...)
{
  g_autofree char *cause = NULL;
  const char *line_start = parser->text;
  guint line = 1;
  glong column;
  va_list arguments;

  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  for (const char *p = parser->text; p < parser->token; p++)
    if (*p == '\n')
      {
        line_start = p + 1;
        line++;
      }
  column = g_utf8_strlen (line_start, parser->token - line_start) + 1;

  parser->fault.begin = g_utf8_strlen (parser->text, parser->token - parser->text);
  parser->fault.end =
      parser->fault.begin + MAX (1, g_utf8_strlen (parser->token, parser->next - parser->token));

  if (line == 1)
    return weft_fail (parser->error, WEFT_ERROR_USAGE, _ ("Column %ld: %s"), column, cause);

  return weft_fail (parser->error, WEFT_ERROR_USAGE, _ ("Line %u, column %ld: %s"), line, column,
                    cause);
}

static void
begin_token (Parser *parser)
{
  while (g_ascii_isspace (*parser->next))
    parser->next++;
  parser->token = parser->next;
}

static gboolean
accept_sign (Parser *parser, const char *sign)
{
  begin_token (parser);
  if (!g_str_has_prefix (parser->next, sign))
    return FALSE;
  parser->next += strlen (sign);

  return TRUE;
}

/* The word is empty if a sign or the end comes first. */
static const char *
read_word (Parser *parser, const char *ends)
{
  g_autoptr (GString) word = g_string_new (NULL);
  gboolean is_quoted = FALSE;
  const char *p;

  begin_token (parser);
  for (p = parser->next; *p != '\0'; p++)
    {
      gboolean is_sign =
          strchr (ends, *p) != NULL || (strchr (ends, '<') != NULL && g_str_has_prefix (p, "!="));

      if (*p == '"')
        is_quoted = !is_quoted;
      else if (*p == '\\' && p[1] != '\0')
        g_string_append_c (word, *++p);
      else if (!is_quoted && (g_ascii_isspace (*p) || is_sign))
        break;
      else if (*p != '\\')
        g_string_append_c (word, *p);
    }
  parser->next = p;
  if (is_quoted)
    parser->open_quote = parser->token;

  return g_string_chunk_insert_const (parser->query->strings, word->str);
}

static gboolean
accept_keyword (Parser *parser, const char *keyword)
{
  const char *start = parser->next;

  if (g_ascii_strcasecmp (read_word (parser, WORD_ENDS), keyword) == 0)
    return TRUE;
  parser->next = start;

  return FALSE;
}

static gboolean
expect_word (Parser *parser, const char *complaint, const char **word)
{
  *word = read_word (parser, WORD_ENDS);

  return **word != '\0' || fail (parser, "%s", complaint);
}

/* Turns the old spelling of the path into the new. */
const char *
weft_query_respell (const char *name)
{
  return strcmp (name, "prop:nested") == 0 ? WEFT_QUERY_PATH : name;
}

/* Afterwards the last token is the whole call, from the start of its name. */
static gboolean
parse_arguments (Parser *parser, GPtrArray *arguments)
{
  const char *name = parser->token;
  const char *name_end = parser->next;

  if (accept_sign (parser, "("))
    {
      do
        {
          const char *argument = read_word (parser, ARGUMENT_ENDS);

          if (*argument != '\0')
            g_ptr_array_add (arguments, (gpointer) argument);
        }
      while (accept_sign (parser, ","));

      if (!accept_sign (parser, ")"))
        return fail (parser, _ ("Expected “,” or “)”"));
    }
  else
    parser->next = name_end;
  parser->token = name;

  return TRUE;
}

static const char *
name_result (Parser *parser, const Signature *signature, const WeftQueryCall *call)
{
  g_autofree char *name = g_strconcat (signature->result_prefix, call->operands[0],
                                       call->n_operands > 1 ? "/" : "", call->operands[1], NULL);

  return g_string_chunk_insert_const (parser->query->strings, name);
}

static const Signature *
find_signature (const Signature *signatures, const char *name)
{
  for (; signatures->name != NULL; signatures++)
    if (g_ascii_strcasecmp (signatures->name, name) == 0)
      return signatures;

  return NULL;
}

/* The operator's @name has just been read. */
static gboolean
parse_call (Parser *parser, const char *name, const Signature *signatures, WeftQueryCall *call)
{
  const Signature *signature = find_signature (signatures, name);
  g_autoptr (GPtrArray) arguments = g_ptr_array_new ();
  char *end;

  if (signature == NULL)
    return fail (parser, _ ("“%s” is not an operator of this clause"), name);
  if (!parse_arguments (parser, arguments))
    return FALSE;

  if (arguments->len < signature->least_operands + (signature->factor == FACTOR_REQUIRED))
    return fail (parser, _ ("Too few arguments for %s"), signature->name);
  if (arguments->len > signature->most_operands + (signature->factor != FACTOR_NONE))
    return fail (parser, _ ("Too many arguments for %s"), signature->name);

  call->kind = signature->kind;
  call->is_inclusive = g_str_has_prefix (signature->name, "inclusive_");
  call->n_operands = MIN (arguments->len, signature->most_operands);
  for (guint i = 0; i < call->n_operands; i++)
    call->operands[i] = arguments->pdata[i];
  if (signature->result_prefix != NULL)
    call->result = name_result (parser, signature, call);

  call->factor_text = arguments->len > call->n_operands ? arguments->pdata[call->n_operands] : "1";
  call->factor = g_ascii_strtod (call->factor_text, &end);

  if (end == call->factor_text || *end != '\0')
    return fail (parser, _ ("“%s” is not a number"), call->factor_text);

  return call->kind != WEFT_OPERATOR_TRUNCATE || call->factor != 0
         || fail (parser, _ ("Nothing is a multiple of 0"));
}

static gboolean
compile_pattern (Parser *parser, WeftCondition *condition)
{
  g_autoptr (GError) error = NULL;
  GRegex *pattern = g_regex_new (condition->literal, 0, 0, &error);

  if (pattern == NULL)
    return fail (parser, "%s", error->message);
  g_ptr_array_add (parser->query->patterns, pattern);
  condition->pattern = pattern;

  return TRUE;
}

static gboolean
parse_condition (Parser *parser, WeftCondition *condition)
{
  /* The opposite of an order still asks for a value, so it is a test of its own. */
  static const struct
  {
    const char *sign;
    WeftTest test;
    WeftTest opposite;
  } orders[] = {
    { "<=", WEFT_TEST_LESS_OR_EQUAL, WEFT_TEST_GREATER },
    { ">=", WEFT_TEST_GREATER_OR_EQUAL, WEFT_TEST_LESS },
    { "<", WEFT_TEST_LESS, WEFT_TEST_GREATER_OR_EQUAL },
    { ">", WEFT_TEST_GREATER, WEFT_TEST_LESS_OR_EQUAL },
  };

  condition->is_negated = accept_keyword (parser, "not");
  if (!expect_word (parser, _ ("Expected an attribute to test"), &condition->attribute))
    return FALSE;

  if (accept_sign (parser, "="))
    condition->test = WEFT_TEST_EQUAL;
  else if (accept_sign (parser, "!="))
    {
      condition->test = WEFT_TEST_EQUAL;
      condition->is_negated = !condition->is_negated;
    }
  else if (accept_keyword (parser, "like"))
    condition->test = WEFT_TEST_LIKE;
  else if (accept_keyword (parser, "matches"))
    condition->test = WEFT_TEST_MATCHES;

  for (guint i = 0; i < G_N_ELEMENTS (orders) && condition->test == WEFT_TEST_PRESENT; i++)
    if (accept_sign (parser, orders[i].sign))
      {
        condition->test = condition->is_negated ? orders[i].opposite : orders[i].test;
        condition->is_negated = FALSE;
      }

  if (condition->test == WEFT_TEST_PRESENT)
    return TRUE;

  return expect_word (parser, _ ("Expected a value to compare with"), &condition->literal)
         && (condition->test != WEFT_TEST_MATCHES || compile_pattern (parser, condition));
}

static gboolean
parse_let (Parser *parser)
{
  GArray *lets = parser->query->lets;
  WeftQueryCall call = { 0 };
  const char *name;

  if (!expect_word (parser, _ ("Expected a name to define"), &call.result))
    return FALSE;
  for (guint i = 0; i < lets->len; i++)
    if (g_array_index (lets, WeftQueryCall, i).result == call.result)
      return fail (parser, _ ("“%s” is defined twice"), call.result);
  if (!accept_sign (parser, "="))
    return fail (parser, _ ("Expected “=” after “%s”"), call.result);

  if (!expect_word (parser, _ ("Expected an operator"), &name)
      || !parse_call (parser, name, let_signatures, &call)
      || (accept_keyword (parser, "if") && !parse_condition (parser, &call.condition)))
    return FALSE;
  g_array_append_val (lets, call);

  return TRUE;
}

/* @name is the operator's, and becomes that of its result. */
static gboolean
parse_aggregation_call (Parser *parser, const char **name)
{
  WeftQueryCall call = { 0 };

  if (!parse_call (parser, *name, aggregation_signatures, &call))
    return FALSE;
  g_array_append_val (parser->query->aggregations, call);
  *name = call.result;

  return TRUE;
}

static gboolean
parse_aggregation (Parser *parser)
{
  const char *name;

  return expect_word (parser, _ ("Expected an operator"), &name)
         && parse_aggregation_call (parser, &name);
}

static gboolean
parse_label (Parser *parser, const char *keyword, const char *name, GHashTable *labels)
{
  const char *label;

  if (!accept_keyword (parser, keyword))
    return TRUE;
  if (!expect_word (parser, _ ("Expected a word or a quoted text"), &label))
    return FALSE;
  g_hash_table_insert (labels, (gpointer) name, (gpointer) label);

  return TRUE;
}

static gboolean
parse_selected (Parser *parser)
{
  WeftQuery *query = parser->query;
  const char *name;
  gboolean is_call;

  if (accept_sign (parser, "*"))
    return query->selects_all = TRUE;
  if (!expect_word (parser, _ ("Expected an attribute, an operator or “*”"), &name))
    return FALSE;

  is_call = parser->next[strspn (parser->next, " \t\r\n")] == '(';
  if (is_call && !parse_aggregation_call (parser, &name))
    return FALSE;

  /* An operator may follow the star, and a plain name takes its place. */
  query->selects_all &= is_call;
  if (!query->selects_all)
    g_ptr_array_add (query->selection, (gpointer) weft_query_respell (name));

  return parse_label (parser, "as", name, query->aliases)
         && parse_label (parser, "unit", name, query->units);
}

static gboolean
parse_filter (Parser *parser)
{
  WeftCondition condition = { 0 };

  if (!parse_condition (parser, &condition))
    return FALSE;
  g_array_append_val (parser->query->conditions, condition);

  return TRUE;
}

static gboolean
parse_key (Parser *parser)
{
  const char *name = read_word (parser, WORD_ENDS);

  if (*name != '\0')
    g_ptr_array_add (parser->query->keys, (gpointer) weft_query_respell (name));

  return TRUE;
}

static gboolean
parse_sort_key (Parser *parser)
{
  WeftSortKey key;

  if (!expect_word (parser, _ ("Expected an attribute to sort by"), &key.attribute))
    return FALSE;
  if (*parser->next == '(')
    return fail (parser, _ ("Sort by the name of the result, such as “count” or “sum#size”"));
  key.is_descending = !accept_keyword (parser, "asc") && accept_keyword (parser, "desc");
  g_array_append_val (parser->query->order, key);

  return TRUE;
}

static gboolean
parse_limit (Parser *parser)
{
  return g_ascii_string_to_unsigned (read_word (parser, WORD_ENDS), 10, 0, G_MAXINT64,
                                     &parser->query->limit, NULL)
         || fail (parser, _ ("Expected a number of rows"));
}

/* An argument is split into words a second time: `name=value`, a flag, or a value by position. */
static gboolean
add_parameter (Parser *parser, const char *const *names, guint position, const char *argument)
{
  Parser inner = { .query = parser->query, .next = argument };
  const char *name = read_word (&inner, "=");
  const char *value = "true";

  if (accept_sign (&inner, "="))
    value = read_word (&inner, ",");
  else if (!g_strv_contains (names, name))
    {
      value = name;
      name = "";
    }

  if (*name == '\0')
    name = names[position];
  if (!g_strv_contains (names, name))
    return fail (parser, _ ("This format has no parameter “%s”"), name);
  g_hash_table_insert (parser->query->parameters, (gpointer) name, (gpointer) value);

  return TRUE;
}

static gboolean
parse_format (Parser *parser)
{
  g_autoptr (GPtrArray) arguments = g_ptr_array_new ();
  const FormatSignature *signature = NULL;
  const char *name;

  if (!expect_word (parser, _ ("Expected a format"), &name))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (format_signatures); i++)
    if (g_ascii_strcasecmp (format_signatures[i].name, name) == 0)
      signature = &format_signatures[i];
  if (signature == NULL)
    return fail (parser, _ ("“%s” is not a format"), name);

  if (!parse_arguments (parser, arguments))
    return FALSE;
  if (arguments->len < signature->least_arguments)
    return fail (parser, _ ("Too few arguments for %s"), signature->name);
  if (arguments->len > g_strv_length ((GStrv) signature->parameters))
    return fail (parser, _ ("Too many arguments for %s"), signature->name);

  parser->query->format = signature->format;
  g_hash_table_remove_all (parser->query->parameters);
  for (guint i = 0; i < arguments->len; i++)
    if (!add_parameter (parser, signature->parameters, i, arguments->pdata[i]))
      return FALSE;

  return TRUE;
}

static const struct
{
  const char *keyword;
  gboolean takes_by;
  gboolean is_list;
  gboolean (*parse_item) (Parser *parser);
} clauses[] = {
  { "AGGREGATE", FALSE, TRUE, parse_aggregation },
  { "FORMAT", FALSE, FALSE, parse_format },
  { "GROUP", TRUE, TRUE, parse_key },
  { "LET", FALSE, TRUE, parse_let },
  { "LIMIT", FALSE, FALSE, parse_limit },
  { "ORDER", TRUE, TRUE, parse_sort_key },
  { "SELECT", FALSE, TRUE, parse_selected },
  { "WHERE", FALSE, TRUE, parse_filter },
};

static gboolean
parse_clause (Parser *parser)
{
  const char *word = read_word (parser, WORD_ENDS);

  for (guint i = 0; i < G_N_ELEMENTS (clauses); i++)
    {
      if (g_ascii_strcasecmp (clauses[i].keyword, word) != 0)
        continue;
      if (clauses[i].takes_by && !accept_keyword (parser, "by"))
        return fail (parser, _ ("Expected BY after %s"), clauses[i].keyword);

      do
        if (!clauses[i].parse_item (parser))
          return FALSE;
      while (clauses[i].is_list && accept_sign (parser, ","));

      return TRUE;
    }

  if (g_ascii_strcasecmp (word, "and") == 0)
    return fail (parser, _ ("Conditions are joined by “,”"));

  return fail (parser,
               _ ("Expected LET, SELECT, AGGREGATE, WHERE, GROUP BY, ORDER BY, LIMIT or FORMAT"));
}

static WeftQuery *
weft_query_new (void)
{
  WeftQuery *self = g_new0 (WeftQuery, 1);

  self->lets = g_array_new (FALSE, FALSE, sizeof (WeftQueryCall));
  self->conditions = g_array_new (FALSE, FALSE, sizeof (WeftCondition));
  self->aggregations = g_array_new (FALSE, FALSE, sizeof (WeftQueryCall));
  self->keys = g_ptr_array_new ();
  self->selection = g_ptr_array_new ();
  self->aliases = g_hash_table_new (g_str_hash, g_str_equal);
  self->units = g_hash_table_new (g_str_hash, g_str_equal);
  self->order = g_array_new (FALSE, FALSE, sizeof (WeftSortKey));
  self->limit = WEFT_QUERY_NO_LIMIT;
  self->parameters = g_hash_table_new (g_str_hash, g_str_equal);
  self->strings = g_string_chunk_new (256);
  self->patterns = g_ptr_array_new_with_free_func ((GDestroyNotify) g_regex_unref);

  return self;
}

void
weft_query_free (WeftQuery *self)
{
  g_array_unref (self->lets);
  g_array_unref (self->conditions);
  g_array_unref (self->aggregations);
  g_ptr_array_unref (self->keys);
  g_ptr_array_unref (self->selection);
  g_hash_table_unref (self->aliases);
  g_hash_table_unref (self->units);
  g_array_unref (self->order);
  g_hash_table_unref (self->parameters);
  g_string_chunk_free (self->strings);
  g_ptr_array_unref (self->patterns);
  g_free (self);
}

static gboolean
check_quotes (Parser *parser)
{
  if (parser->open_quote == NULL)
    return TRUE;

  parser->token = parser->open_quote;
  parser->next = parser->token + strlen (parser->token);

  return fail (parser, _ ("The quote is not closed"));
}

/**
 * weft_query_parse:
 * @fault: (out) (optional): on failure, the part of @text that is wrong
 *
 * Returns: (transfer full): the query, or %NULL with a %WEFT_ERROR_USAGE that names the column
 */
WeftQuery *
weft_query_parse (const char *text, WeftQueryPlace *fault, GError **error)
{
  g_autoptr (WeftQuery) query = weft_query_new ();
  Parser parser = { .query = query, .text = text, .next = text, .error = error };

  for (begin_token (&parser); *parser.next != '\0'; begin_token (&parser))
    if (!parse_clause (&parser) || !check_quotes (&parser))
      {
        if (fault != NULL)
          *fault = parser.fault;
        return NULL;
      }

  if (query->selects_all)
    g_ptr_array_set_size (query->selection, 0);

  return g_steal_pointer (&query);
}

static void
add_operators (GStrvBuilder *words, const Signature *signatures)
{
  for (const Signature *signature = signatures; signature->name != NULL; signature++)
    {
      gboolean is_bare = signature->most_operands == 0 && signature->factor == FACTOR_NONE;
      g_autofree char *word = g_strconcat (signature->name, is_bare ? "()" : "(", NULL);

      if (signatures == aggregation_signatures
          || find_signature (aggregation_signatures, signature->name) == NULL)
        g_strv_builder_add (words, word);
    }
}

/**
 * weft_query_dup_vocabulary:
 *
 * Returns: (transfer full): the keywords, operators and formats as one types them, for completion
 */
GStrv
weft_query_dup_vocabulary (void)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();

  for (guint i = 0; i < G_N_ELEMENTS (clauses); i++)
    {
      g_autofree char *word =
          g_strconcat (clauses[i].keyword, clauses[i].takes_by ? " BY" : "", NULL);

      g_strv_builder_add (words, word);
    }
  g_strv_builder_add_many (words, "AS", "ASC", "DESC", "IF", "LIKE", "MATCHES", "NOT", "UNIT",
                           NULL);
  add_operators (words, aggregation_signatures);
  add_operators (words, let_signatures);
  for (guint i = 0; i < G_N_ELEMENTS (format_signatures); i++)
    g_strv_builder_add (words, format_signatures[i].name);

  return g_strv_builder_end (words);
}

/**
 * weft_query_quote:
 *
 * Returns: (transfer full): @name as one word of a query
 */
char *
weft_query_quote (const char *name)
{
  GString *word = g_string_new (name);

  if (strpbrk (name, WORD_ENDS "!*\\\" \t\r\n") != NULL)
    {
      g_string_replace (word, "\\", "\\\\", 0);
      g_string_replace (word, "\"", "\\\"", 0);
      g_string_append_c (g_string_prepend_c (word, '"'), '"');
    }

  return g_string_free (word, FALSE);
}
