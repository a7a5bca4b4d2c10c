#include "config.h"

#include "query/weft-query-hints.h"

#include <glib/gi18n-lib.h>

/* In an example, the first metric that the input has. */
#define METRIC "$metric"

/* @needs lists attributes that the input must have. */
static const struct
{
  const char *title;
  const char *needs;
  const char *text;
} examples[] = {
  { N_ ("Time by name"), "name time.duration.ns",
    "SELECT name, count(), sum(time.duration.ns) AS self, max(time.inclusive.duration.ns) AS "
    "longest\n"
    "WHERE kind=span GROUP BY name ORDER BY sum#time.duration.ns DESC" },
  { N_ ("Time by call path"), "time.duration.ns",
    "SELECT sum(time.duration.ns) AS self, inclusive_sum(time.duration.ns) AS total\n"
    "GROUP BY path FORMAT tree" },
  { N_ ("The longest spans"), "lane.name time.inclusive.duration.ns",
    "SELECT name, lane.name, time.offset.ns, time.inclusive.duration.ns\n"
    "WHERE kind=span ORDER BY time.inclusive.duration.ns DESC LIMIT 100" },
  { N_ ("Time of each lane by category"), "lane.name category time.duration.ns",
    "SELECT lane, lane.name, category, sum(time.duration.ns)\n"
    "WHERE kind=span GROUP BY lane, lane.name, category" },
  { N_ ("Messages between lanes"), "receiver.lane",
    "SELECT lane, receiver.lane, count(), sum(size) AS bytes\n"
    "WHERE kind=message GROUP BY lane, receiver.lane ORDER BY sum#size DESC" },
  { N_ ("The slowest messages"), "time.latency.ns",
    "SELECT lane, receiver.lane, size, tag, time.latency.ns\n"
    "WHERE kind=message ORDER BY time.latency.ns DESC LIMIT 100" },
  { N_ ("Counters"), "kind value",
    "SELECT name, count(), min(value), avg(value), max(value)\nWHERE kind=sample GROUP BY name" },
  { N_ ("Nodes by name"), "node.id",
    "SELECT name, category, count()\nWHERE kind=node GROUP BY name, category ORDER BY count DESC" },
  { N_ ("The size of each graph"), "node.id",
    "SELECT graph, group.name, graph.name, count() AS nodes, sum(node.inputs) AS edges\n"
    "WHERE kind=node GROUP BY graph, group.name, graph.name" },
  { N_ ("The most used nodes"), "node.id",
    "SELECT graph.name, node.id, name, node.outputs\nORDER BY node.outputs DESC LIMIT 100" },
  { N_ ("Events by kind and name"), "kind lane",
    "SELECT kind, name, count()\nGROUP BY kind, name ORDER BY count DESC" },
  { N_ ("Calls of each region"), "event.end#region",
    "SELECT event.end#region AS region, count()\n"
    "WHERE event.end#region GROUP BY event.end#region ORDER BY count DESC" },
  { N_ ("Messages between ranks"), "mpi.msg.dst",
    "SELECT mpi.rank, mpi.msg.dst, count(), sum(mpi.msg.size) AS bytes\n"
    "WHERE mpi.msg.dst GROUP BY mpi.rank, mpi.msg.dst" },
  { N_ ("A metric by call path"), METRIC, "SELECT sum(" METRIC ")\nGROUP BY path FORMAT tree" },
  { N_ ("A metric by region and rank"), METRIC " mpi.rank",
    "LET region.name=leaf()\nSELECT region.name, mpi.rank, sum(" METRIC
    ") GROUP BY region.name, mpi.rank" },
  { N_ ("The first records"), "", "SELECT * LIMIT 1000" },
};

static void
clear_example (gpointer example)
{
  g_free (((WeftQueryExample *) example)->text);
}

static gboolean
has_all (const WeftDictionary *dictionary, const char *needs, const char *metric)
{
  g_auto (GStrv) names = g_strsplit (needs, " ", -1);

  for (guint i = 0; names[i] != NULL; i++)
    if (g_str_equal (names[i], METRIC)
            ? metric == NULL
            : weft_dictionary_find_attribute (dictionary, names[i]) == WEFT_NONE)
      return FALSE;

  return TRUE;
}

/* The first total, as a word of a query. */
static char *
dup_metric (const WeftDictionary *dictionary)
{
  for (WeftAttributeId id = 0; id < weft_dictionary_get_n_attributes (dictionary); id++)
    {
      const WeftAttribute *attribute = weft_dictionary_get_attribute (dictionary, id);

      if (weft_field_type_is_number (attribute->type)
          && (g_str_has_prefix (attribute->name, "sum#")
              || g_str_has_prefix (attribute->name, "scale#")))
        return weft_query_quote (attribute->name);
    }

  return NULL;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (*(const char *const *) a, *(const char *const *) b);
}

/**
 * weft_query_hints_new:
 * @dictionary: of a cursor that has been moved over the input, or over enough of it
 *
 * Returns: (transfer full)
 */
WeftQueryHints *
weft_query_hints_new (const WeftDictionary *dictionary)
{
  WeftQueryHints *self = g_new0 (WeftQueryHints, 1);
  g_autofree char *metric = dup_metric (dictionary);

  self->vocabulary = weft_query_dup_vocabulary ();
  self->names = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (self->names, g_strdup (WEFT_QUERY_PATH));
  for (WeftAttributeId id = WEFT_ATTRIBUTE_ID_UNIT + 1;
       id < weft_dictionary_get_n_attributes (dictionary); id++)
    {
      const WeftAttribute *attribute = weft_dictionary_get_attribute (dictionary, id);
      g_autofree char *name = g_utf8_make_valid (attribute->name, -1);

      if (!(attribute->flags & (WEFT_ATTRIBUTE_HIDDEN | WEFT_ATTRIBUTE_GLOBAL))
          && !g_str_equal (name, WEFT_QUERY_PATH)
          && weft_dictionary_find_attribute (dictionary, name) == id)
        g_ptr_array_add (self->names, weft_query_quote (name));
    }
  g_ptr_array_sort (self->names, compare_names);

  self->examples = g_array_new (FALSE, FALSE, sizeof (WeftQueryExample));
  g_array_set_clear_func (self->examples, clear_example);
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    if (has_all (dictionary, examples[i].needs, metric))
      {
        GString *text = g_string_new (examples[i].text);

        g_string_replace (text, METRIC, metric != NULL ? metric : "", 0);
        g_array_append_vals (
            self->examples,
            &(WeftQueryExample){ _ (examples[i].title), g_string_free (text, FALSE) }, 1);
      }

  return self;
}

void
weft_query_hints_free (WeftQueryHints *self)
{
  g_array_unref (self->examples);
  g_ptr_array_unref (self->names);
  g_strfreev (self->vocabulary);
  g_free (self);
}

static void
add_matches (GPtrArray *matches,
             char *const *words,
             guint count,
             const char *typed,
             gboolean at_start)
{
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *word = g_ascii_strdown (words[i] + (*words[i] == '"'), -1);
      const char *found = strstr (word, typed);

      if (found != NULL && (found == word) == at_start)
        g_ptr_array_add (matches, words[i]);
    }
}

/**
 * weft_query_hints_complete:
 * @before: the text up to the caret
 * @n_typed: (out): how many characters at the end of @before a completion replaces
 *
 * Returns: (transfer container) (element-type utf8): the attributes and then the keywords that
 * start with the last word, and then the attributes that contain it
 */
GPtrArray *
weft_query_hints_complete (const WeftQueryHints *self, const char *before, guint *n_typed)
{
  GPtrArray *matches = g_ptr_array_new ();
  const char *word = before + strlen (before);
  g_autofree char *typed = NULL;

  while (word > before && strchr (" \t\r\n,;=<>()", word[-1]) == NULL)
    word--;
  *n_typed = g_utf8_strlen (word, -1);
  typed = g_ascii_strdown (word + (*word == '"'), -1);

  add_matches (matches, (char **) self->names->pdata, self->names->len, typed, TRUE);
  add_matches (matches, self->vocabulary, g_strv_length (self->vocabulary), typed, TRUE);
  add_matches (matches, (char **) self->names->pdata, self->names->len, typed, FALSE);

  return matches;
}
