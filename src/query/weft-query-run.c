#include "config.h"

#include "query/weft-query-run.h"

#include <glib/gi18n-lib.h>

#include "export/weft-table-writer.h"
#include "query/sinks/weft-sink.h"
#include "query/weft-aggregator.h"
#include "query/weft-lets.h"
#include "query/weft-literals.h"
#include "query/weft-matcher.h"
#include "query/weft-shortlist.h"
#include "util/weft-error.h"

#define RECORDS_PER_CANCEL_CHECK 4096

struct _WeftQueryRun
{
  const WeftQuery *query;
  GCancellable *cancellable;
  WeftCursor cursor;
  WeftPrinter printer;

  WeftLets *lets;
  WeftMatcher *conditions;
  WeftAggregator *aggregator;
  WeftShortlist *shortlist;
  WeftSink *sink;

  guint64 limit;
  guint64 n_visited;
  guint64 n_offered;
};

static void
add_names (GHashTable *set, const char *const *names, guint count)
{
  for (guint i = 0; i < count; i++)
    if (names[i] != NULL)
      g_hash_table_add (set, (gpointer) names[i]);
}

static void
add_operands (GHashTable *set, const GArray *calls)
{
  for (guint i = 0; i < calls->len; i++)
    {
      const WeftQueryCall *call = &g_array_index (calls, WeftQueryCall, i);

      add_names (set, call->operands, call->n_operands);
      add_names (set, &call->condition.attribute, 1);
      if (call->kind == WEFT_OPERATOR_LEAF && call->n_operands == 0)
        g_hash_table_add (set, (gpointer) WEFT_QUERY_PATH);
    }
}

static GHashTable *
dup_mentioned_names (const WeftQuery *query, const GArray *order)
{
  GHashTable *names = g_hash_table_new (g_str_hash, g_str_equal);

  add_operands (names, query->lets);
  add_operands (names, query->aggregations);
  add_names (names, (const char *const *) query->keys->pdata, query->keys->len);
  add_names (names, (const char *const *) query->selection->pdata, query->selection->len);
  for (guint i = 0; i < query->conditions->len; i++)
    add_names (names, &g_array_index (query->conditions, WeftCondition, i).attribute, 1);
  for (guint i = 0; i < order->len; i++)
    add_names (names, &g_array_index (order, WeftSortKey, i).attribute, 1);

  return names;
}

/* Whether no attribute can affect the result unless the query names it. */
static gboolean
reads_only_what_it_names (const WeftQuery *query)
{
  if (query->aggregations->len > 0)
    return query->keys->len > 0;

  return query->selection->len > 0 && query->format != WEFT_QUERY_FORMAT_STREAM
         && query->format != WEFT_QUERY_FORMAT_TEMPLATE && query->format != WEFT_QUERY_FORMAT_TREE;
}

static WeftSink *
make_sink (WeftPrinter *printer)
{
  WeftQueryFormat format = printer->query->format;

  if (printer->stream == NULL)
    return format == WEFT_QUERY_FORMAT_TREE ? weft_tree_grid_sink_new (printer)
                                            : weft_grid_sink_new (printer);

  switch (format)
    {
    case WEFT_QUERY_FORMAT_CSV:
      return weft_grid_sink_new (printer);
    case WEFT_QUERY_FORMAT_EXPAND:
      return weft_expand_sink_new (printer);
    case WEFT_QUERY_FORMAT_JSON:
      return weft_json_sink_new (printer);
    case WEFT_QUERY_FORMAT_JSON_SPLIT:
      return weft_json_split_sink_new (printer);
    case WEFT_QUERY_FORMAT_STREAM:
      return weft_stream_sink_new (printer);
    case WEFT_QUERY_FORMAT_TABLE:
      return weft_table_sink_new (printer);
    case WEFT_QUERY_FORMAT_TEMPLATE:
      return weft_template_sink_new (printer);
    case WEFT_QUERY_FORMAT_TREE:
      return weft_tree_sink_new (printer);
    default:
      return printer->is_of_events ? weft_table_sink_new (printer) : weft_stream_sink_new (printer);
    }
}

/* Lets ORDER BY name a column by the title that AS gave it. */
static void
resolve_titles (const WeftQuery *query, GArray *order)
{
  for (guint i = 0; i < query->selection->len; i++)
    {
      const char *title = g_hash_table_lookup (query->aliases, query->selection->pdata[i]);

      for (guint key = 0; key < order->len; key++)
        if (g_strcmp0 (title, g_array_index (query->order, WeftSortKey, key).attribute) == 0)
          g_array_index (order, WeftSortKey, key).attribute = query->selection->pdata[i];
    }
}

/* Waits for the first record, by when the source has said what kind it is. */
static void
start_output (WeftQueryRun *self)
{
  const WeftQuery *query = self->query;

  for (guint i = 0; i < query->selection->len; i++)
    if (self->cursor.is_of_events || strcmp (query->selection->pdata[i], WEFT_QUERY_PATH) != 0)
      g_ptr_array_add (self->printer.selection, query->selection->pdata[i]);

  /* Records of a file are sorted as their own tool does. */
  if (self->cursor.is_of_events)
    resolve_titles (query, self->printer.order);

  self->printer.is_of_events = self->cursor.is_of_events;
  self->sink = make_sink (&self->printer);
  if (self->limit != WEFT_QUERY_NO_LIMIT && query->order->len > 0)
    self->shortlist =
        weft_shortlist_new (self->cursor.dictionary, self->printer.order, self->limit);
}

/* Returns whether more records are of any use. */
static gboolean
offer (WeftQueryRun *self, const WeftRecord *record)
{
  if (G_UNLIKELY (self->sink == NULL))
    start_output (self);

  if (self->shortlist != NULL && !weft_shortlist_admits (self->shortlist, record))
    return TRUE;
  if (self->limit != WEFT_QUERY_NO_LIMIT && !weft_sink_shows (self->sink, record))
    return TRUE;

  self->n_offered++;
  if (self->shortlist != NULL)
    weft_shortlist_add (self->shortlist, record);
  else if (self->n_offered <= self->limit)
    self->sink->add (self->sink, record);
  else
    return FALSE;

  return weft_printer_drain (&self->printer, FALSE);
}

/* For the records of a file this is only a warning, since their own tool answers such a query. */
static const WeftCondition *
find_refused_condition (WeftQueryRun *self)
{
  return self->cursor.is_of_events
             ? weft_query_find_bad_number (self->query, self->cursor.dictionary)
             : NULL;
}

static gboolean
visit (const WeftRecord *record, gpointer user_data)
{
  WeftQueryRun *self = user_data;

  if (G_UNLIKELY (self->n_visited++ % RECORDS_PER_CANCEL_CHECK == 0)
      && (g_cancellable_is_cancelled (self->cancellable) || find_refused_condition (self) != NULL))
    return FALSE;

  if (self->lets != NULL)
    record = weft_lets_apply (self->lets, record);
  for (guint i = 0; i < self->query->conditions->len; i++)
    if (!weft_matcher_holds (&self->conditions[i], record))
      return TRUE;

  if (self->aggregator == NULL)
    return offer (self, record);
  weft_aggregator_add (self->aggregator, record);

  return TRUE;
}

/**
 * weft_query_run_new:
 * @query: has to outlive the run
 * @stream: gets the result, in the query's format
 * @cancellable: (nullable)
 *
 * Returns: (transfer full)
 */
WeftQueryRun *
weft_query_run_new (const WeftQuery *query, GOutputStream *stream, GCancellable *cancellable)
{
  WeftQueryRun *self = g_new0 (WeftQueryRun, 1);
  WeftDictionary *dictionary = weft_dictionary_new ();

  self->query = query;
  self->cancellable = cancellable;
  self->limit = query->limit;
  self->cursor = (WeftCursor){
    .dictionary = dictionary,
    .wanted = reads_only_what_it_names (query) ? dup_mentioned_names (query, query->order) : NULL,
    .visit = visit,
    .user_data = self,
  };
  self->printer = (WeftPrinter){
    .query = query,
    .dictionary = dictionary,
    .selection = g_ptr_array_new (),
    .order = g_array_copy (query->order),
    .text = g_string_new (NULL),
    .scratch = g_string_new (NULL),
    .stream = stream,
  };

  if (query->lets->len > 0)
    self->lets = weft_lets_new (query, dictionary);
  self->conditions = g_new (WeftMatcher, query->conditions->len);
  for (guint i = 0; i < query->conditions->len; i++)
    weft_matcher_init (&self->conditions[i], dictionary,
                       &g_array_index (query->conditions, WeftCondition, i));
  if (query->aggregations->len > 0)
    self->aggregator = weft_aggregator_new (query, &self->cursor);

  return self;
}

/**
 * weft_query_run_new_for_table:
 * @max_rows: a limit for queries that have none, or a higher one
 * @cancellable: (nullable)
 *
 * Returns: (transfer full): a run whose result is a #WeftTable: a tree for `FORMAT tree`
 */
WeftQueryRun *
weft_query_run_new_for_table (const WeftQuery *query, guint32 max_rows, GCancellable *cancellable)
{
  WeftQueryRun *self = weft_query_run_new (query, NULL, cancellable);

  self->limit = MIN (self->limit, max_rows);

  return self;
}

void
weft_query_run_free (WeftQueryRun *self)
{
  g_clear_pointer (&self->sink, weft_sink_free);
  g_clear_pointer (&self->shortlist, weft_shortlist_free);
  g_clear_pointer (&self->aggregator, weft_aggregator_free);
  g_clear_pointer (&self->lets, weft_lets_free);
  for (guint i = 0; i < self->query->conditions->len; i++)
    weft_matcher_clear (&self->conditions[i]);
  g_free (self->conditions);

  g_ptr_array_unref (self->printer.selection);
  g_array_unref (self->printer.order);
  g_string_free (self->printer.text, TRUE);
  g_string_free (self->printer.scratch, TRUE);
  g_clear_error (&self->printer.error);
  g_clear_object (&self->printer.table);
  weft_cursor_clear (&self->cursor);
  g_free (self);
}

/**
 * weft_query_run_get_cursor:
 *
 * Returns: (transfer none)
 */
WeftCursor *
weft_query_run_get_cursor (WeftQueryRun *self)
{
  return &self->cursor;
}

/* Makes the result, once the cursor has seen all of the input. */
gboolean
weft_query_run_finish (WeftQueryRun *self, GError **error)
{
  WeftPrinter *printer = &self->printer;
  WeftRecord globals = weft_cursor_get_globals (&self->cursor);
  guint32 n_groups = self->aggregator != NULL ? weft_aggregator_finish (self->aggregator) : 0;
  const WeftCondition *refused = find_refused_condition (self);
  WeftRecord record;

  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;
  if (refused != NULL)
    return weft_fail (error, WEFT_ERROR_USAGE,
                      _ ("“%s” is no value of “%s”. Write it in digits alone, "
                         "with no unit or exponent"),
                      refused->literal, refused->attribute);
  if (self->sink == NULL)
    start_output (self);

  for (guint32 group = 0; group < n_groups; group++)
    {
      record = weft_aggregator_get_result (self->aggregator, group);
      if (!offer (self, &record))
        break;
    }

  if (self->shortlist != NULL)
    {
      const WeftRecordList *best = weft_shortlist_settle (self->shortlist);

      for (gsize row = 0; row < weft_record_list_get_length (best); row++)
        {
          record = weft_record_list_get (best, row);
          self->sink->add (self->sink, &record);
        }
    }

  if (self->sink->finish != NULL)
    self->sink->finish (self->sink, &globals);
  if (printer->stream != NULL && printer->table != NULL)
    return weft_table_write (printer->table, WEFT_TABLE_UNSORTED, WEFT_TABLE_FORMAT_CSV,
                             printer->stream, error);

  if (!weft_printer_drain (printer, TRUE))
    {
      g_propagate_error (error, g_steal_pointer (&printer->error));
      return FALSE;
    }

  return TRUE;
}

/**
 * weft_query_run_get_table:
 *
 * Returns: (transfer none): the result of a finished run from weft_query_run_new_for_table()
 */
WeftTable *
weft_query_run_get_table (WeftQueryRun *self)
{
  return self->printer.table;
}

/* Whether the table lacks rows that the query asked for, because there were too many. */
gboolean
weft_query_run_is_cut_short (WeftQueryRun *self)
{
  return self->limit < self->query->limit && self->n_offered > self->limit;
}

static void
remove_results (GHashTable *names, const GArray *calls)
{
  for (guint i = 0; i < calls->len; i++)
    g_hash_table_remove (names, g_array_index (calls, WeftQueryCall, i).result);
}

static const WeftCondition *
find_condition_on_result (const WeftQuery *query)
{
  for (guint i = 0; i < query->conditions->len; i++)
    for (guint k = 0; k < query->aggregations->len; k++)
      if (g_str_equal (g_array_index (query->conditions, WeftCondition, i).attribute,
                       g_array_index (query->aggregations, WeftQueryCall, k).result))
        return &g_array_index (query->conditions, WeftCondition, i);

  return NULL;
}

/**
 * weft_query_run_dup_warning:
 *
 * An unknown attribute is only absent, which makes a slip of the pen look like an empty result.
 *
 * Returns: (transfer full) (nullable): a sentence about a literal, or that lists the names that the
 * input lacks
 */
char *
weft_query_run_dup_warning (WeftQueryRun *self)
{
  g_autoptr (GHashTable) names = dup_mentioned_names (self->query, self->printer.order);
  g_autoptr (GString) unknown = g_string_new (NULL);
  g_autoptr (GList) sorted = NULL;
  const WeftCondition *condition;

  if ((condition = weft_query_find_bad_number (self->query, self->cursor.dictionary)) != NULL)
    return g_strdup_printf (_ ("“%s” is no value of “%s”, and is read only as far as it is one"),
                            condition->literal, condition->attribute);
  if ((condition = weft_query_find_single_quotes (self->query)) != NULL)
    return g_strdup_printf (
        _ ("The quotes of %s are part of the text. Only double quotes enclose it"),
        condition->literal);

  if (self->n_offered == 0 && (condition = find_condition_on_result (self->query)) != NULL)
    return g_strdup_printf (
        _ ("WHERE tests the records before they are grouped, and not the result “%s”"),
        condition->attribute);

  g_hash_table_remove (names, WEFT_QUERY_PATH);
  remove_results (names, self->query->lets);
  remove_results (names, self->query->aggregations);
  sorted = g_list_sort (g_hash_table_get_keys (names), (GCompareFunc) strcmp);

  for (const GList *name = sorted; name != NULL; name = name->next)
    if (weft_dictionary_find_attribute (self->cursor.dictionary, name->data) == WEFT_NONE)
      g_string_append_printf (unknown, "%s“%s”", unknown->len > 0 ? ", " : "", (char *) name->data);

  /* A run that stopped at its limit has not seen every definition. */
  if (unknown->len == 0
      || (self->aggregator == NULL && self->shortlist == NULL && self->n_offered > self->limit
          && !self->cursor.is_of_events))
    return NULL;

  return g_strdup_printf (_ ("The input has no attribute called %s"), unknown->str);
}
