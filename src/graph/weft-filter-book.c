/*
 * The book is a key file. A group "Dialect NAME" lists the titles that are switched `on` and `off`,
 * and a group "Rule N" has the `title`, `action`, `property`, `pattern` and `colour` of one rule.
 */

#include "config.h"

#include "graph/weft-filter-book.h"

#include <glib/gi18n-lib.h>
#include <pango/pango.h>

#include "graph/weft-node-matcher.h"
#include "util/weft-error.h"

#define VERSION 1
#define RULE_PREFIX "Rule "
#define ALL_FLAGS (G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS)

struct _WeftFilterBook
{
  GKeyFile *file;
  GArray *rules;     /* WeftGraphRule */
  GPtrArray *groups; /* of each rule */
  GPtrArray *strings;
};

static const char *const actions[] = {
  [WEFT_RULE_HIDE] = "hide",
  [WEFT_RULE_BYPASS] = "bypass",
  [WEFT_RULE_COPY] = "copy",
  [WEFT_RULE_FOLD] = "fold",
  [WEFT_RULE_HIDE_EDGES] = "hide-inputs",
  [WEFT_RULE_HIDE_SELF_LOOPS] = "hide-self-loops",
  [WEFT_RULE_COLOUR] = "colour",
};

static void
clear (gpointer data)
{
  WeftFilterBook *self = data;

  g_key_file_unref (self->file);
  g_array_unref (self->rules);
  g_ptr_array_unref (self->groups);
  g_ptr_array_unref (self->strings);
}

static const char *
read_string (WeftFilterBook *self, const char *group, const char *key)
{
  char *value = g_key_file_get_string (self->file, group, key, NULL);

  g_ptr_array_add (self->strings, value);
  return value != NULL && *value != '\0' ? value : NULL;
}

static guint32
parse_colour (const char *text)
{
  PangoColor colour;

  if (!pango_color_parse (&colour, text))
    return g_ascii_strtoull (text, NULL, 16) & 0xffffff;

  return (colour.red >> 8) << 16 | (colour.green & 0xff00) | colour.blue >> 8;
}

static gboolean
read_rule (WeftFilterBook *self, const char *group, GError **error)
{
  const char *action = read_string (self, group, "action");
  const char *colour = read_string (self, group, "colour");
  WeftGraphRule rule = { .title = read_string (self, group, "title"), .is_default = TRUE };
  guint index = 0;

  rule.nodes = (WeftNodeCondition){ read_string (self, group, "property"),
                                    read_string (self, group, "pattern") };
  while (index < G_N_ELEMENTS (actions) && g_strcmp0 (actions[index], action) != 0)
    index++;
  if (index == G_N_ELEMENTS (actions) || rule.title == NULL || rule.nodes.pattern == NULL)
    return weft_fail (error, WEFT_ERROR_INVALID,
                      _ ("“%s” needs a title, a known action and a pattern"), group);

  if (!weft_node_pattern_check (rule.nodes.pattern, error))
    return FALSE;

  rule.action = index;
  rule.rgb = colour != NULL ? parse_colour (colour) : 0;
  g_array_append_val (self->rules, rule);
  g_ptr_array_add (self->groups, g_strdup (group));

  return TRUE;
}

static WeftFilterBook *
take_file (GKeyFile *file, GError **error)
{
  g_autoptr (WeftFilterBook) self = g_atomic_rc_box_new (WeftFilterBook);
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);

  *self = (WeftFilterBook){ file, g_array_new (FALSE, FALSE, sizeof (WeftGraphRule)),
                            g_ptr_array_new_with_free_func (g_free),
                            g_ptr_array_new_with_free_func (g_free) };
  if (g_key_file_get_integer (file, "Filters", "version", NULL) > VERSION)
    {
      weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("These filters were saved by a newer Weft"));
      return NULL;
    }

  g_key_file_set_integer (file, "Filters", "version", VERSION);
  for (char **group = groups; *group != NULL; group++)
    if (g_str_has_prefix (*group, RULE_PREFIX) && !read_rule (self, *group, error))
      return NULL;

  return g_steal_pointer (&self);
}

static GKeyFile *
copy_file (const WeftFilterBook *self)
{
  g_autofree char *text = g_key_file_to_data (self->file, NULL, NULL);
  GKeyFile *file = g_key_file_new ();

  g_key_file_load_from_data (file, text, -1, ALL_FLAGS, NULL);
  return file;
}

/**
 * weft_filter_book_new:
 *
 * Returns: (transfer full): a book in which every dialect has its defaults
 */
WeftFilterBook *
weft_filter_book_new (void)
{
  return take_file (g_key_file_new (), NULL);
}

/**
 * weft_filter_book_load:
 *
 * Returns: (transfer full) (nullable)
 */
WeftFilterBook *
weft_filter_book_load (const char *path, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  WeftFilterBook *self = NULL;

  if (g_key_file_load_from_file (file, path, ALL_FLAGS, error))
    self = take_file (g_steal_pointer (&file), error);
  if (self == NULL)
    g_prefix_error (error, "%s: ", path);

  return self;
}

gboolean
weft_filter_book_save (const WeftFilterBook *self, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  return g_key_file_save_to_file (self->file, path, error);
}

WeftFilterBook *
weft_filter_book_ref (WeftFilterBook *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
weft_filter_book_unref (WeftFilterBook *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static char *
dup_group (const WeftGraphDialect *dialect)
{
  return g_strdelimit (g_strconcat ("Dialect ", dialect->name, NULL), "[]", '_');
}

static void
apply_switches (const WeftFilterBook *self, const char *group, gboolean is_on, GArray *rules)
{
  g_auto (GStrv) titles =
      g_key_file_get_string_list (self->file, group, is_on ? "on" : "off", NULL, NULL);

  for (guint i = 0; titles != NULL && i < rules->len; i++)
    if (g_strv_contains ((const char *const *) titles,
                         g_array_index (rules, WeftGraphRule, i).title))
      g_array_index (rules, WeftGraphRule, i).is_default = is_on;
}

/**
 * weft_filter_book_list:
 *
 * Returns: (transfer container) (element-type WeftGraphRule): the rules of @dialect, then the
 *   user's own, with #WeftGraphRule.is_default saying which are on
 */
GArray *
weft_filter_book_list (const WeftFilterBook *self, const WeftGraphDialect *dialect)
{
  GArray *rules = g_array_new (FALSE, FALSE, sizeof (WeftGraphRule));
  g_autofree char *group = dup_group (dialect);

  g_array_append_vals (rules, dialect->rules, dialect->n_rules);
  g_array_append_vals (rules, self->rules->data, self->rules->len);
  apply_switches (self, group, TRUE, rules);
  apply_switches (self, group, FALSE, rules);

  return rules;
}

/**
 * weft_filter_book_list_active:
 *
 * Returns: (transfer container) (element-type WeftGraphRule): the rules that are on
 */
GArray *
weft_filter_book_list_active (const WeftFilterBook *self, const WeftGraphDialect *dialect)
{
  GArray *rules = weft_filter_book_list (self, dialect);

  for (guint i = rules->len; i > 0; i--)
    if (!g_array_index (rules, WeftGraphRule, i - 1).is_default)
      g_array_remove_index (rules, i - 1);

  return rules;
}

static void
set_listed (GKeyFile *file,
            const char *group,
            const char *key,
            const char *title,
            gboolean is_listed)
{
  g_auto (GStrv) titles = g_key_file_get_string_list (file, group, key, NULL, NULL);
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();

  for (char **other = titles; other != NULL && *other != NULL; other++)
    if (!g_str_equal (*other, title))
      g_ptr_array_add (kept, *other);
  if (is_listed)
    g_ptr_array_add (kept, (gpointer) title);

  if (kept->len > 0)
    g_key_file_set_string_list (file, group, key, (const char *const *) kept->pdata, kept->len);
  else
    g_key_file_remove_key (file, group, key, NULL);
}

/**
 * weft_filter_book_switch:
 *
 * Returns: (transfer full): a book with the filter @title on or off for graphs of @dialect
 */
WeftFilterBook *
weft_filter_book_switch (const WeftFilterBook *self,
                         const WeftGraphDialect *dialect,
                         const char *title,
                         gboolean is_on)
{
  GKeyFile *file = copy_file (self);
  g_autofree char *group = dup_group (dialect);

  set_listed (file, group, "on", title, is_on);
  set_listed (file, group, "off", title, !is_on);

  return take_file (file, NULL);
}

/**
 * weft_filter_book_add:
 *
 * Returns: (transfer full) (nullable): a book with @rule too; %NULL if its pattern is wrong
 */
WeftFilterBook *
weft_filter_book_add (const WeftFilterBook *self, const WeftGraphRule *rule, GError **error)
{
  GKeyFile *file = copy_file (self);
  g_autofree char *colour = g_strdup_printf ("#%06x", rule->rgb);
  g_autofree char *group = NULL;

  for (guint number = 1; group == NULL || g_key_file_has_group (file, group); number++)
    {
      g_free (group);
      group = g_strdup_printf (RULE_PREFIX "%u", number);
    }

  g_key_file_set_string (file, group, "title", rule->title);
  g_key_file_set_string (file, group, "action", actions[rule->action]);
  if (rule->nodes.key != NULL)
    g_key_file_set_string (file, group, "property", rule->nodes.key);
  g_key_file_set_string (file, group, "pattern", rule->nodes.pattern);
  if (rule->action == WEFT_RULE_COLOUR)
    g_key_file_set_string (file, group, "colour", colour);

  return take_file (file, error);
}

/**
 * weft_filter_book_remove:
 *
 * Returns: (transfer full): a book without the user's rules called @title
 */
WeftFilterBook *
weft_filter_book_remove (const WeftFilterBook *self, const char *title)
{
  GKeyFile *file = copy_file (self);
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);

  /* Or a new rule of this title would start switched off. */
  for (char **group = groups; *group != NULL; group++)
    set_listed (file, *group, "off", title, FALSE);

  for (guint i = 0; i < self->rules->len; i++)
    if (g_str_equal (g_array_index (self->rules, WeftGraphRule, i).title, title))
      g_key_file_remove_group (file, self->groups->pdata[i], NULL);

  return take_file (file, NULL);
}
