/* The flat profile, the call trees and the histogram of durations. */

#include "config.h"

#include "statistics/weft-report-private.h"

#include <glib/gi18n-lib.h>

#include "statistics/weft-call-stats.h"
#include "util/weft-error.h"
#include "util/weft-path-tree.h"

/* Each path gives a row for each of its callers, so deep recursion would cost its square. */
#define MOST_CALLERS 16

typedef enum
{
  COLUMN_NAME,
  COLUMN_CALLS,
  COLUMN_OWN,
  COLUMN_OWN_SHARE,
  COLUMN_TOTAL,
  COLUMN_TOTAL_SHARE,
  COLUMN_LEAST,
  COLUMN_MEAN,
  COLUMN_GREATEST,
  COLUMN_PARTS,
  COLUMN_LEAST_PART,
  COLUMN_GREATEST_PART,
  COLUMN_CATEGORY,
  N_COLUMNS,
} Column;

/* Sets of columns, a bit each. */
#define COLUMNS(first, last) ((2U << (last)) - (1U << (first)))
#define SINGLE_CALLS COLUMNS (COLUMN_LEAST, COLUMN_GREATEST)
#define SPREAD COLUMNS (COLUMN_PARTS, COLUMN_GREATEST_PART)

typedef struct
{
  WeftReport *report;
  const WeftCallStats *stats;
  guint columns;
} Writer;

/* Adds those of the @wanted columns that @stats can fill. */
static Writer
start_table (WeftReport *report, const WeftCallStats *stats, guint wanted)
{
  const struct
  {
    const char *key, *title;
    WeftUnit unit;
  } columns[N_COLUMNS] = {
    { "name", _ ("Name"), WEFT_UNIT_TEXT },
    { "calls", _ ("Calls"), WEFT_UNIT_PLAIN },
    { "self", _ ("Self"), stats->unit },
    { "self_share", _ ("Self %"), WEFT_UNIT_FRACTION },
    { "total", _ ("Total"), stats->unit },
    { "total_share", _ ("Total %"), WEFT_UNIT_FRACTION },
    { "min", _ ("Min"), stats->unit },
    { "mean", _ ("Mean"), stats->unit },
    { "max", _ ("Max"), stats->unit },
    { "lanes", stats->has_calls ? _ ("Lanes") : _ ("Ranks"), WEFT_UNIT_PLAIN },
    { "lane_min", stats->has_calls ? _ ("Lane Min") : _ ("Rank Min"), stats->unit },
    { "lane_max", stats->has_calls ? _ ("Lane Max") : _ ("Rank Max"), stats->unit },
    { "category", _ ("Category"), WEFT_UNIT_TEXT },
  };

  if (!stats->has_calls)
    wanted &= ~(1U << COLUMN_CALLS | SINGLE_CALLS);
  if (stats->is_quotient)
    wanted &= ~(1U << COLUMN_OWN_SHARE | 1U << COLUMN_TOTAL_SHARE | SINGLE_CALLS | SPREAD);
  if (stats->has_only_totals)
    wanted &= ~COLUMNS (COLUMN_OWN, COLUMN_OWN_SHARE);
  if (!stats->has_calls && stats->shares.length == 0)
    wanted &= ~SPREAD;

  for (Column i = 0; i < N_COLUMNS; i++)
    if (wanted >> i & 1)
      _weft_report_add_column (report, columns[i].key, columns[i].title, columns[i].unit);
  report->value_column = 1 + stats->has_calls;

  return (Writer){ report, stats, wanted };
}

/* A function with no name is the root. */
static void
add_row (const Writer *self, guint32 parent, const WeftFunction *function)
{
  const WeftCallStats *stats = self->stats;
  const WeftTally *tally = &function->tally;
  WeftTrace *trace = self->report->trace;
  gboolean is_root = function->name == 0;
  WeftCell cells[N_COLUMNS] = {
    weft_cell_text (
        is_root ? _ ("All calls")
                : weft_catalog_get_name_text (weft_trace_get_catalog (trace), function->name)),
    is_root ? WEFT_CELL_NONE : weft_cell_integer ((gint64) tally->calls),
    _weft_cell_amount (stats->is_quotient ? tally->own / tally->own_per : tally->own),
    _weft_cell_amount (tally->own / stats->tallies->total),
    _weft_cell_amount (stats->is_quotient ? tally->total / tally->total_per : tally->total),
    _weft_cell_amount (tally->total / stats->tallies->total),
    _weft_cell_amount (tally->least),
    _weft_cell_amount (tally->sum / (double) tally->calls),
    _weft_cell_amount (tally->greatest),
    weft_cell_integer (function->n_parts),
    _weft_cell_amount (function->least_share),
    _weft_cell_amount (function->greatest_share),
    weft_cell_text (
        weft_trace_get_category_label (trace, weft_name_id_get_category (function->name))),
  };
  guint count = 0;

  for (Column i = 0; i < N_COLUMNS; i++)
    if (self->columns >> i & 1)
      cells[count++] = cells[i];
  weft_table_add_row (self->report->table, parent, tally->example, cells);
}

gboolean
_weft_report_functions (WeftReport *self,
                        const WeftSubject *subject,
                        GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (WeftCallStats) stats =
      weft_call_stats_new (subject, WEFT_DETAIL_FUNCTION, cancellable, error);
  g_autoptr (GArray) functions = NULL;
  Writer writer;

  if (stats == NULL)
    return FALSE;

  writer = start_table (self, stats, COLUMNS (COLUMN_NAME, COLUMN_CATEGORY));
  functions = weft_call_stats_dup_functions (stats);
  self->chart = WEFT_CHART_BARS;
  self->is_ranking = TRUE;
  for (guint i = 0; i < functions->len; i++)
    {
      const WeftFunction *function = &g_array_index (functions, WeftFunction, i);

      add_row (&writer, WEFT_NONE, function);
      _weft_report_add_bar (self)->of[weft_name_id_get_category (function->name)] = 1;
    }

  return TRUE;
}

gboolean
_weft_report_call_tree (WeftReport *self,
                        const WeftSubject *subject,
                        GCancellable *cancellable,
                        GError **error)
{
  WeftProfile *profile = weft_subject_get_profile (subject);
  g_autoptr (WeftCallStats) stats = NULL;
  Writer writer;

  self->chart = WEFT_CHART_FLAME;
  if (profile != NULL)
    {
      self->tree = weft_call_tree_new (profile, subject->metric, subject->part);
      g_object_unref (self->table);
      self->table = weft_call_tree_to_table (self->tree, subject->profile);
      return TRUE;
    }

  if ((stats = weft_call_stats_new (subject, WEFT_DETAIL_PATH, cancellable, error)) == NULL)
    return FALSE;

  _weft_report_note_depth_limit (self, stats->depth_limit);
  self->tree = weft_call_tree_ref (stats->tree);
  writer = start_table (self, stats, COLUMNS (COLUMN_NAME, COLUMN_GREATEST));
  for (const WeftFrame *frame = self->tree->frames;
       frame < self->tree->frames + self->tree->n_frames; frame++)
    add_row (&writer, frame->parent,
             &(WeftFunction){ .name = stats->nodes[frame->node].name,
                              .tally = stats->tallies[frame->node] });

  return TRUE;
}

/* The rows of the report, as paths that run from a function outwards. */
typedef struct
{
  WeftPathTree rows;
  WeftVector tallies;
} Callers;

static guint32
add_caller (Callers *self, guint32 callee, WeftNameId name, const WeftTally *tally)
{
  guint32 row = weft_path_tree_add (&self->rows, callee, name);

  weft_tally_add (weft_vector_reach (&self->tallies, WeftTally, row, WEFT_TALLY_NONE), tally);

  return row;
}

static void
add_to_callers (Callers *self, const WeftCallStats *stats, guint32 node)
{
  const WeftTally *tally = &stats->tallies[node];
  guint32 row = WEFT_NONE;

  for (guint depth = 0; node != WEFT_PROFILE_ROOT && depth <= MOST_CALLERS; depth++)
    {
      row = add_caller (self, row, stats->nodes[node].name, tally);
      node = stats->nodes[node].parent;
    }
}

/* Under each function, its calls and its own amount are split up by who called it. */
gboolean
_weft_report_callers (WeftReport *self,
                      const WeftSubject *subject,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (WeftCallStats) stats =
      weft_call_stats_new (subject, WEFT_DETAIL_PATH_OR_CALLER, cancellable, error);
  g_autoptr (GArray) functions = NULL;
  Callers callers = { 0 };
  Writer writer;

  if (stats == NULL)
    return FALSE;
  if (stats->has_only_totals)
    return weft_fail (error, WEFT_ERROR_UNSUPPORTED,
                      _ ("This metric has no self times to split up among callers"));
  if (stats->detail == WEFT_DETAIL_CALLER)
    self->note = g_strdup (_ ("There are too many call paths, so only direct callers are shown. "
                              "Narrow the range to see more"));

  functions = weft_call_stats_dup_functions (stats);
  for (guint i = 0; i < functions->len; i++)
    add_caller (&callers, WEFT_NONE, g_array_index (functions, WeftFunction, i).name,
                &WEFT_TALLY_NONE);
  for (guint32 node = 1; node < stats->n_nodes; node++)
    if (stats->tallies[node].example.kind != WEFT_REF_NONE)
      add_to_callers (&callers, stats, node);

  writer = start_table (self, stats, COLUMNS (COLUMN_NAME, COLUMN_OWN_SHARE) | SINGLE_CALLS);
  for (guint32 row = 0; row < callers.tallies.length; row++)
    add_row (&writer, weft_path_tree_get (&callers.rows, row)->parent,
             &(WeftFunction){ .name = weft_path_tree_get (&callers.rows, row)->label,
                              .tally = weft_vector_index (&callers.tallies, WeftTally, row) });

  weft_path_tree_clear (&callers.rows);
  weft_vector_clear (&callers.tallies);

  return TRUE;
}

gboolean
_weft_report_durations (WeftReport *self,
                        const WeftSubject *subject,
                        GCancellable *cancellable,
                        GError **error)
{
  WeftSubject times = *subject;
  g_autoptr (WeftCallStats) stats = NULL;

  times.quantity = WEFT_QUANTITY_DEFAULT;
  if ((stats = weft_call_stats_new (&times, WEFT_DETAIL_DURATIONS, cancellable, error)) != NULL)
    _weft_report_add_histogram (self, &stats->durations, stats->unit);

  return stats != NULL;
}
