#include "config.h"

#include "statistics/weft-runs.h"

#include <glib/gi18n-lib.h>

#include "statistics/weft-call-stats.h"
#include "statistics/weft-report-private.h"
#include "util/weft-key-table.h"

/* Job sizes double, and would crowd at one end of an axis that spans more than this factor. */
#define WIDEST_LINEAR_SPAN 10

/* A key of the metadata. @n_values counts the lack of one as a value. */
typedef struct
{
  WeftStringId key;
  guint32 n_values;
  gboolean is_numeric;
} Key;

/* Whether @id is new to @seen, which has @count ids. */
static gboolean
is_new (WeftKeyTable *seen, guint64 id, guint32 count)
{
  return weft_key_table_add (seen, &id, 1) == count;
}

/**
 * weft_runs_list_regions:
 *
 * Returns: (transfer full) (element-type WeftStringId): the empty string, for all calls, and then
 *   the names in any of the profiles
 */
GArray *
weft_runs_list_regions (WeftTrace *trace)
{
  g_autoptr (GPtrArray) profiles = weft_trace_dup_attachments (trace, WEFT_TYPE_PROFILE);
  GArray *regions = g_array_new (FALSE, FALSE, sizeof (WeftStringId));
  g_auto (WeftKeyTable) seen = { 0 };

  for (guint i = 0; i < profiles->len; i++)
    {
      guint32 n_nodes;
      const WeftProfileNode *nodes = weft_profile_get_nodes (profiles->pdata[i], &n_nodes);

      for (guint32 node = 0; node < n_nodes; node++)
        {
          WeftStringId text =
              weft_catalog_get_name (weft_trace_get_catalog (trace), nodes[node].name)->text;

          if (is_new (&seen, text, regions->len))
            g_array_append_val (regions, text);
        }
    }

  return regions;
}

/* The text of a value is kept in @text. Numbers that a format wrote as text are numbers. */
static WeftCell
get_cell (WeftProfile *profile, WeftStringId key, GString *text)
{
  const WeftCatalog *catalog = weft_profile_get_catalog (profile);
  const WeftProperty *property =
      weft_catalog_find_property (catalog, weft_profile_get_properties (profile), key);
  double number;
  char *end;

  g_string_truncate (text, 0);
  if (property == NULL)
    return WEFT_CELL_NONE;

  weft_catalog_append_value (catalog, property, text);
  if (weft_property_to_double (property, &number))
    return _weft_cell_amount (number);

  number = g_ascii_strtod (text->str, &end);

  return g_ascii_isdigit (text->str[0]) && *end == '\0' && strpbrk (text->str, "xXeE") == NULL
             ? _weft_cell_amount (number)
             : weft_cell_text (text->str);
}

static Key
survey_key (GPtrArray *profiles, WeftStringId key)
{
  g_autoptr (GHashTable) values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean is_numeric = TRUE;

  for (guint i = 0; i < profiles->len; i++)
    {
      is_numeric &= get_cell (profiles->pdata[i], key, text).type != WEFT_CELL_TEXT;
      g_hash_table_add (values, g_strdup (text->str));
    }

  return (Key){ key, g_hash_table_size (values), is_numeric };
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  const Key *first = a, *second = b;

  return first->is_numeric != second->is_numeric ? second->is_numeric - first->is_numeric
                                                 : WEFT_COMPARE (first->n_values, second->n_values);
}

/**
 * weft_runs_list_keys:
 *
 * Returns: (transfer full) (element-type WeftStringId): the keys of the metadata in which the runs
 *   differ. Numbers with few values come first, as those tend to be what an experiment varies
 */
GArray *
weft_runs_list_keys (WeftTrace *trace)
{
  g_autoptr (GPtrArray) profiles = weft_trace_dup_attachments (trace, WEFT_TYPE_PROFILE);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (Key));
  GArray *varying = g_array_new (FALSE, FALSE, sizeof (WeftStringId));
  g_auto (WeftKeyTable) seen = { 0 };

  for (guint i = 0; i < profiles->len; i++)
    {
      gsize count;
      const WeftProperty *properties = weft_catalog_get_properties (
          weft_trace_get_catalog (trace), weft_profile_get_properties (profiles->pdata[i]), &count);

      for (gsize k = 0; k < count; k++)
        if (is_new (&seen, properties[k].key, keys->len))
          g_array_append_vals (keys, (Key[]){ survey_key (profiles, properties[k].key) }, 1);
    }

  g_array_sort (keys, compare_keys);
  for (guint i = 0; i < keys->len; i++)
    if (g_array_index (keys, Key, i).n_values > 1)
      g_array_append_val (varying, g_array_index (keys, Key, i).key);

  return varying;
}

/* Gives %WEFT_NONE if there is none of that name. */
guint32
weft_profile_find_metric (WeftProfile *profile, const char *name)
{
  for (guint32 metric = 0; metric < weft_profile_get_n_metrics (profile); metric++)
    if (g_str_equal (name, weft_profile_get_metric_name (profile, metric)))
      return metric;

  return WEFT_NONE;
}

/* The total of the subject's region. @tally has no example if the run has no such region. */
static gboolean
measure_run (const WeftSubject *subject, WeftTally *tally, GError **error)
{
  const WeftCatalog *catalog = weft_trace_get_catalog (subject->trace);
  g_autoptr (WeftCallStats) stats =
      weft_call_stats_new (subject, WEFT_DETAIL_FUNCTION, NULL, error);
  g_autoptr (GArray) functions = stats != NULL ? weft_call_stats_dup_functions (stats) : NULL;

  if (stats == NULL)
    return FALSE;
  if (subject->region == 0)
    *tally = stats->tallies[WEFT_PROFILE_ROOT];

  for (guint i = 0; subject->region != 0 && i < functions->len; i++)
    if (weft_catalog_get_name (catalog, g_array_index (functions, WeftFunction, i).name)->text
        == subject->region)
      weft_tally_add (tally, &g_array_index (functions, WeftFunction, i).tally);

  return TRUE;
}

static void
add_run (WeftReport *self, WeftProfile *profile, const GArray *keys, const WeftTally *tally)
{
  g_autofree WeftCell *cells = g_new (WeftCell, 2 + keys->len);
  g_autoptr (GStringChunk) texts = g_string_chunk_new (1024);
  g_autoptr (GString) text = g_string_new (NULL);

  cells[0] = weft_cell_text (weft_profile_get_title (profile));
  cells[1] =
      tally->example.kind != WEFT_REF_NONE ? _weft_cell_amount (tally->total) : WEFT_CELL_NONE;
  for (guint i = 0; i < keys->len; i++)
    {
      cells[2 + i] = get_cell (profile, g_array_index (keys, WeftStringId, i), text);
      if (cells[2 + i].type == WEFT_CELL_TEXT)
        cells[2 + i].text = g_string_chunk_insert (texts, text->str);
    }
  weft_table_add_row (self->table, WEFT_NONE, tally->example, cells);
}

static void
scale_axis (WeftReport *self)
{
  double *places = self->marks.data;
  double low = HUGE_VAL, high = -HUGE_VAL;

  for (gsize i = 0; i < self->marks.length; i++)
    {
      low = fmin (low, places[i]);
      high = fmax (high, places[i]);
    }

  self->is_logarithmic = low > 0 && high > WIDEST_LINEAR_SPAN * low;
  for (gsize i = 0; i < self->marks.length; i++)
    if (self->is_logarithmic)
      places[i] = log (places[i] / low) / log (high / low);
    else if (!isnan (places[i]))
      places[i] = high > low ? (places[i] - low) / (high - low) : 0.5;
}

/* Along an axis of texts, each has a place of its own. */
static void
place_points (WeftReport *self)
{
  gboolean is_text = weft_table_get_column (self->table, self->axis_column)->unit == WEFT_UNIT_TEXT;

  for (guint32 row = 0; row < weft_table_get_n_rows (self->table); row++)
    {
      WeftCell cell = weft_table_get_cell (self->table, row, self->axis_column);
      g_autofree char *label = weft_cell_format (cell, WEFT_UNIT_PLAIN);
      guint place = self->labels->len;

      if (is_text && !g_ptr_array_find_with_equal_func (self->labels, label, g_str_equal, &place))
        g_ptr_array_add (self->labels, g_steal_pointer (&label));
      *weft_vector_push (&self->marks, double) =
          is_text ? place : weft_report_get_number (self, row, self->axis_column);
    }
}

gboolean
_weft_report_runs (WeftReport *self,
                   const WeftSubject *subject,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (GPtrArray) profiles = weft_trace_dup_attachments (self->trace, WEFT_TYPE_PROFILE);
  g_autoptr (GArray) keys = weft_runs_list_keys (self->trace);
  WeftProfile *chosen = weft_subject_get_profile (subject);
  const char *metric = weft_profile_get_metric_name (chosen, subject->metric);
  g_autofree char *title = g_strdup_printf (
      "%s · %s",
      subject->region != 0 ? weft_trace_get_string (self->trace, subject->region) : _ ("All calls"),
      metric);
  WeftSubject run = *subject;

  _weft_report_add_column (self, "run", _ ("Run"), WEFT_UNIT_TEXT);
  _weft_report_add_column (self, "total", title,
                           weft_profile_get_metric (chosen, subject->metric)->nanoseconds > 0
                               ? WEFT_UNIT_NANOSECONDS
                               : WEFT_UNIT_PLAIN);

  /* The key that is plotted comes first. */
  for (guint i = 1; i < keys->len; i++)
    if (g_array_index (keys, WeftStringId, i) == subject->axis)
      g_array_prepend_val (g_array_remove_index (keys, i), subject->axis);
  self->axis_column = keys->len > 0 ? 2 : 0;

  for (guint i = 0; i < keys->len; i++)
    {
      WeftStringId key = g_array_index (keys, WeftStringId, i);
      const char *name = weft_trace_get_string (self->trace, key);

      _weft_report_add_column (self, name, name,
                               survey_key (profiles, key).is_numeric ? WEFT_UNIT_PLAIN
                                                                     : WEFT_UNIT_TEXT);
    }

  run.part = WEFT_PROFILE_ALL_PARTS;
  for (run.profile = 0; run.profile < profiles->len; run.profile++)
    {
      WeftTally tally = WEFT_TALLY_NONE;

      run.metric = weft_profile_find_metric (profiles->pdata[run.profile], metric);
      if (run.metric != WEFT_NONE && !measure_run (&run, &tally, error))
        return FALSE;
      add_run (self, profiles->pdata[run.profile], keys, &tally);
    }

  self->chart = WEFT_CHART_POINTS;
  self->value_column = 1;
  place_points (self);
  scale_axis (self);

  return TRUE;
}
