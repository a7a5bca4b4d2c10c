#include "config.h"

#include "search/weft-term.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "util/weft-error.h"

/* An order is only seen before a digit, so that `vector<int>` stays a name. */
#define SYNTAX                                                                                     \
  "(?<minus>-(?=\\S))?"                                                                            \
  "(?:(?<key>[\\w.#-]+|\"[^\"]+\")(?<operator>!?=(?=[^\\s=])|[<>]=?(?=-?\\.?\\d)))?"               \
  "(?<value>\"[^\"]*\"(?!\\S)|/.+?/(?!\\S)|\\S+)"

static void
term_free (gpointer data)
{
  g_autofree WeftTerm *self = data;

  g_free (self->key);
  g_clear_pointer (&self->pattern, g_regex_unref);
  g_clear_pointer (&self->intervals, g_array_unref);
}

/* Whole numbers stay exact, both those of 64 bits and those that a unit makes, such as 8.3ms. */
static long double
multiply (const char *text, double value, double factor)
{
  double product = value * factor;
  guint64 magnitude;

  if (g_ascii_string_to_unsigned (text + (*text == '-'), 10, 0, G_MAXUINT64, &magnitude, NULL))
    return copysignl (magnitude, value);

  return factor > 1 && fabs (product - round (product)) <= 4 * DBL_EPSILON * fabs (product)
             ? round (product)
             : product;
}

static gboolean
parse_number (const char *text, long double *number)
{
  static const struct
  {
    const char *suffix;
    double factor;
  } units[] = {
    { "", 1 },          { "ns", 1 },        { "us", 1e3 },      { "µs", 1e3 }, { "ms", 1e6 },
    { "s", 1e9 },       { "B", 1 },         { "kB", 1e3 },      { "MB", 1e6 }, { "GB", 1e9 },
    { "KiB", 1 << 10 }, { "MiB", 1 << 20 }, { "GiB", 1 << 30 },
  };
  char *suffix;
  double value = g_ascii_strtod (text, &suffix);

  for (gsize i = 0; suffix != text && isfinite (value) && i < G_N_ELEMENTS (units); i++)
    if (g_ascii_strcasecmp (suffix, units[i].suffix) == 0)
      {
        *number = multiply (text, value, units[i].factor);
        return TRUE;
      }

  return FALSE;
}

/* Returns %NULL unless each alternative is a number or a range such as 2..5. */
static GArray *
parse_intervals (const char *relation, const char *value)
{
  g_autoptr (GArray) intervals = g_array_new (FALSE, FALSE, sizeof (long double));
  g_auto (GStrv) alternatives = g_strsplit (value, ",", -1);

  for (guint i = 0; alternatives[i] != NULL; i++)
    {
      g_auto (GStrv) ends = g_strsplit (alternatives[i], "..", 2);
      long double bounds[2];

      if (ends[0] == NULL || !parse_number (ends[0], &bounds[0])
          || !parse_number (ends[ends[1] != NULL], &bounds[1]))
        return NULL;

      if (relation[0] == '<')
        {
          bounds[1] = relation[1] == '=' ? bounds[1] : nextafterl (bounds[1], -HUGE_VAL);
          bounds[0] = -HUGE_VAL;
        }
      else if (relation[0] == '>')
        {
          bounds[0] = relation[1] == '=' ? bounds[0] : nextafterl (bounds[0], HUGE_VAL);
          bounds[1] = HUGE_VAL;
        }
      g_array_append_vals (intervals, bounds, 2);
    }

  return g_steal_pointer (&intervals);
}

static gboolean
is_enclosed (const char *text, char mark)
{
  return text[0] == mark && text[1] != '\0' && text[strlen (text) - 1] == mark;
}

/* A bare word is looked for anywhere in a name; all else has to be the whole text. */
static char *
to_regular_expression (const char *value, gboolean is_bare)
{
  gboolean is_whole = !is_bare || strpbrk (value, "*?") != NULL;
  g_autofree char *escaped = NULL;
  g_auto (GStrv) alternatives = NULL;
  GString *expression;

  if (is_enclosed (value, '/'))
    return g_strndup (value + 1, strlen (value) - 2);
  if (is_enclosed (value, '"'))
    {
      escaped = g_regex_escape_string (value + 1, (int) strlen (value) - 2);
      return g_strdup_printf (is_bare ? "%s" : "^%s$", escaped);
    }

  escaped = g_regex_escape_string (value, -1);
  alternatives = g_strsplit (escaped, ",", -1);
  expression = g_string_new (NULL);
  for (char **each = alternatives; *each != NULL; each++)
    if (**each != '\0')
      g_string_append_printf (expression, expression->len > 0 ? "|%s" : "%s", *each);
  g_string_replace (expression, "\\*", ".*", 0);
  g_string_replace (expression, "\\?", ".", 0);
  g_string_prepend (expression, is_whole ? "^(?:" : "(?:");
  g_string_append (expression, is_whole ? ")$" : ")");

  return g_string_free (expression, FALSE);
}

static gboolean
read_term (WeftTerm *self, const GMatchInfo *match, GError **error)
{
  g_autofree char *minus = g_match_info_fetch_named (match, "minus");
  g_autofree char *key = g_match_info_fetch_named (match, "key");
  g_autofree char *relation = g_match_info_fetch_named (match, "operator");
  g_autofree char *value = g_match_info_fetch_named (match, "value");
  g_autofree char *expression = to_regular_expression (value, *key == '\0');
  g_autoptr (GError) fault = NULL;

  self->is_negated = (*minus != '\0') != (*relation == '!');
  if (*key != '\0')
    {
      self->key = is_enclosed (key, '"') ? g_strndup (key + 1, strlen (key) - 2) : g_strdup (key);
      self->intervals = parse_intervals (relation, value);
    }

  if (*relation == '<' || *relation == '>')
    return self->intervals != NULL
           || weft_fail (error, WEFT_ERROR_USAGE,
                         _ ("“%s” is not a number. To look for a name, put it in quotes"), value);

  self->pattern = g_regex_new (expression, G_REGEX_CASELESS | G_REGEX_DOTALL, 0, &fault);

  return self->pattern != NULL || weft_fail (error, WEFT_ERROR_USAGE, "%s", fault->message);
}

/**
 * weft_terms_parse:
 *
 * Returns: (transfer full) (element-type WeftTerm) (nullable)
 */
GPtrArray *
weft_terms_parse (const char *text, GError **error)
{
  g_autoptr (GPtrArray) terms = g_ptr_array_new_with_free_func (term_free);
  g_autoptr (GRegex) syntax = g_regex_new (SYNTAX, 0, 0, NULL);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (syntax, valid, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_ptr_array_add (terms, g_new0 (WeftTerm, 1));
      if (!read_term (terms->pdata[terms->len - 1], match, error))
        return NULL;
    }

  return g_steal_pointer (&terms);
}

gboolean
weft_term_matches_number (const WeftTerm *self, long double number)
{
  for (guint i = 0; self->intervals != NULL && i < self->intervals->len; i += 2)
    if (number >= g_array_index (self->intervals, long double, i)
        && number <= g_array_index (self->intervals, long double, i + 1))
      return TRUE;

  return FALSE;
}

/* Formats that have only strings keep their numbers in them. */
gboolean
weft_term_matches_text (const WeftTerm *self, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  long double number;

  return (self->pattern != NULL && g_regex_match (self->pattern, valid, 0, NULL))
         || (self->intervals != NULL && parse_number (text, &number)
             && weft_term_matches_number (self, number));
}

/* Events repeat a few strings, so verdicts are kept, each in one word with its string's id. */
gboolean
weft_term_matches_string (WeftTerm *self, const WeftCatalog *catalog, WeftStringId id)
{
  guint64 *slot = &self->remembered[id % WEFT_TERM_N_REMEMBERED];
  guint64 entry = __atomic_load_n (slot, __ATOMIC_RELAXED);

  if (entry >> 1 != (guint64) id + 1)
    {
      entry = ((guint64) id + 1) << 1
              | weft_term_matches_text (self, weft_catalog_get_string (catalog, id));
      __atomic_store_n (slot, entry, __ATOMIC_RELAXED);
    }

  return entry & 1;
}

gboolean
weft_term_matches_value (WeftTerm *self, const WeftCatalog *catalog, const WeftProperty *property)
{
  g_autoptr (GString) text = NULL;
  double number;

  if (property->type == WEFT_VALUE_STRING || property->type == WEFT_VALUE_TEXT)
    return weft_term_matches_string (self, catalog, property->number);
  if (self->intervals != NULL && weft_property_to_double (property, &number))
    return weft_term_matches_number (self, property->type == WEFT_VALUE_REAL ? (long double) number
                                           : number < 0 ? (long double) property->integer
                                                        : (long double) property->number);

  text = g_string_new (NULL);
  weft_catalog_append_value (catalog, property, text);

  return weft_term_matches_text (self, text->str);
}
