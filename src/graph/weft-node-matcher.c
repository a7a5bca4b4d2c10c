#include "config.h"

#include "graph/weft-node-matcher.h"

#include "util/weft-id-map.h"

struct _WeftNodeMatcher
{
  WeftCatalog *catalog;
  GRegex *regex;         /* %NULL fits every node */
  WeftStringId key;      /* 0 for the label; %WEFT_NONE if no node has it */
  WeftStringId shown_id; /* fits besides, or %WEFT_NONE */
  WeftIdMap verdicts;
};

static WeftStringId
find_string (WeftCatalog *catalog, const char *text)
{
  WeftStringId id;

  return weft_catalog_find_string (catalog, text, &id) ? id : WEFT_NONE;
}

static WeftNodeMatcher *
create (WeftCatalog *catalog, const char *key, const char *pattern, GError **error)
{
  g_autoptr (WeftNodeMatcher) self = g_new0 (WeftNodeMatcher, 1);

  self->catalog = catalog;
  self->key = key == NULL ? 0 : find_string (catalog, key);
  self->shown_id = WEFT_NONE;
  if (pattern != NULL && (self->regex = g_regex_new (pattern, G_REGEX_DOTALL, 0, error)) == NULL)
    return NULL;

  return g_steal_pointer (&self);
}

static char *
dup_whole_pattern (const char *pattern)
{
  return pattern != NULL ? g_strdup_printf ("\\A(?:%s)\\z", pattern) : NULL;
}

/* Whether weft_node_matcher_new() takes @pattern. */
gboolean
weft_node_pattern_check (const char *pattern, GError **error)
{
  g_autofree char *whole = dup_whole_pattern (pattern);
  g_autoptr (GRegex) as_typed = g_regex_new (pattern, 0, 0, error);
  g_autoptr (GRegex) as_used = as_typed != NULL ? g_regex_new (whole, 0, 0, error) : NULL;

  return as_used != NULL;
}

/**
 * weft_node_matcher_new:
 * @catalog: must outlive the matcher
 *
 * Returns: (transfer full) (nullable): %NULL if the pattern is no regular expression
 */
WeftNodeMatcher *
weft_node_matcher_new (WeftCatalog *catalog, const WeftNodeCondition *condition, GError **error)
{
  g_autofree char *whole = dup_whole_pattern (condition->pattern);

  return create (catalog, condition->key, whole, error);
}

/**
 * weft_node_matcher_new_for_search:
 * @query: a node's id, part of its label, `/pattern/`, `property=value` or `property=/pattern/`
 *
 * Case is ignored. A value has to be all of the property, and a pattern any part.
 *
 * Returns: (transfer full) (nullable): %NULL if the pattern is no regular expression
 */
WeftNodeMatcher *
weft_node_matcher_new_for_search (WeftCatalog *catalog, const char *query, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (query));
  g_autofree char *key = NULL, *escaped = NULL, *pattern = NULL;
  char *value = text, *equals = strchr (text, '=');
  WeftNodeMatcher *self;
  gsize length;

  /* Labels such as "==" hold the sign too, so it counts only after the name of a property. */
  if (equals != NULL && equals != text)
    {
      key = g_strchomp (g_strndup (text, equals - text));
      if (find_string (catalog, key) != WEFT_NONE)
        value = g_strchug (equals + 1);
      else
        g_clear_pointer (&key, g_free);
    }

  length = strlen (value);
  escaped = g_regex_escape_string (value, -1);
  if (length > 2 && value[0] == '/' && value[length - 1] == '/')
    pattern = g_strdup_printf ("(?i)%.*s", (int) length - 2, value + 1);
  else
    pattern = g_strdup_printf (key != NULL ? "(?i)\\A%s\\z" : "(?i)%s", escaped);

  self = create (catalog, key, pattern, error);
  if (self != NULL && key == NULL)
    self->shown_id = find_string (catalog, text);

  return self;
}

void
weft_node_matcher_free (WeftNodeMatcher *self)
{
  g_clear_pointer (&self->regex, g_regex_unref);
  weft_id_map_clear (&self->verdicts);
  g_free (self);
}

static gboolean
test_value (WeftNodeMatcher *self, const WeftProperty *value)
{
  guint64 key = weft_hash_mix (weft_hash_mix (0, value->type), value->number);
  guint32 verdict = weft_id_map_lookup (&self->verdicts, key);

  if (verdict == WEFT_ID_MAP_MISSING)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      weft_catalog_append_value (self->catalog, value, text);
      verdict = g_regex_match (self->regex, text->str, 0, NULL);
      weft_id_map_insert (&self->verdicts, key, verdict);
    }

  return verdict;
}

gboolean
weft_node_matcher_test (WeftNodeMatcher *self, const WeftNode *node)
{
  WeftProperty label = weft_property_string (0, node->label);
  const WeftProperty *value = &label;

  if (self->regex == NULL || node->shown_id == self->shown_id)
    return TRUE;
  if (self->key != 0)
    value = weft_catalog_find_property (self->catalog, node->properties, self->key);

  return value != NULL && test_value (self, value);
}
