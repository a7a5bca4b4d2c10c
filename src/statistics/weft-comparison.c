/* The difference from a baseline. Functions of two runs are the same if their names read the same.
 */

#include "config.h"

#include "statistics/weft-report-private.h"

#include <glib/gi18n-lib.h>

#include "statistics/weft-call-stats.h"
#include "util/weft-error.h"
#include "util/weft-key-table.h"

#define TOTAL_CHANGE_COLUMN 4

typedef enum
{
  BEFORE,
  AFTER,
  N_SIDES
} Side;

typedef struct
{
  WeftNameId name;
  WeftTally sides[N_SIDES];
} Change;

/**
 * Comparison:
 * @profile: has the paths of both runs, in a catalog of its own
 * @changes: (element-type Change): by node of @profile
 */
typedef struct
{
  WeftCallStats *stats[N_SIDES];
  WeftProfile *profile;
  WeftKeyTable text_ids;
  WeftVector names;
  GArray *changes;
} Comparison;

static void
comparison_clear (Comparison *self)
{
  g_clear_pointer (&self->stats[BEFORE], weft_call_stats_free);
  g_clear_pointer (&self->stats[AFTER], weft_call_stats_free);
  g_clear_object (&self->profile);
  weft_key_table_clear (&self->text_ids);
  weft_vector_clear (&self->names);
  g_clear_pointer (&self->changes, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Comparison, comparison_clear)

static gboolean
start_comparison (Comparison *self,
                  const WeftSubject *subject,
                  WeftDetail detail,
                  GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (WeftCatalog) catalog = weft_catalog_new ();

  if ((self->stats[BEFORE] = weft_call_stats_new (subject->baseline, detail, cancellable, error))
          == NULL
      || (self->stats[AFTER] = weft_call_stats_new (subject, detail, cancellable, error)) == NULL)
    return FALSE;
  if (self->stats[AFTER]->is_quotient)
    return weft_fail (error, WEFT_ERROR_UNSUPPORTED,
                      _ ("Rates, ratios and levels do not add up, so they cannot be compared"));
  if (self->stats[BEFORE]->unit != self->stats[AFTER]->unit)
    return weft_fail (error, WEFT_ERROR_UNSUPPORTED,
                      _ ("One of the runs is measured in time, and the other is not"));

  self->profile = weft_profile_new (catalog, "");
  self->changes = g_array_new (FALSE, FALSE, sizeof (Change));
  g_array_append_vals (
      self->changes,
      &(Change){ 0, { self->stats[BEFORE]->tallies[0], self->stats[AFTER]->tallies[0] } }, 1);

  return TRUE;
}

/* Returns the node that @tally went to. */
static guint32
add_tally (Comparison *self, Side side, guint32 parent, WeftNameId name, const WeftTally *tally)
{
  WeftCatalog *catalog = weft_profile_get_catalog (self->profile);
  const char *text = weft_catalog_get_name_text (
      weft_profile_get_catalog (self->stats[side]->tree->profile), name);
  guint32 id = weft_key_table_add (&self->text_ids,
                                   &(guint64){ weft_catalog_add_string (catalog, text) }, 1);
  Change change = { 0, { WEFT_TALLY_NONE, WEFT_TALLY_NONE } };
  guint32 node;

  if (id == self->names.length)
    *weft_vector_push (&self->names, WeftNameId) =
        weft_catalog_add_plain_name (catalog, text, weft_name_id_get_category (name));

  change.name = weft_vector_index (&self->names, WeftNameId, id);
  node = weft_profile_add_node (self->profile, parent, change.name);
  if (node == self->changes->len)
    g_array_append_val (self->changes, change);
  weft_tally_add (&g_array_index (self->changes, Change, node).sides[side], tally);

  return node;
}

static gboolean
has_calls (const Comparison *self)
{
  return self->stats[BEFORE]->has_calls && self->stats[AFTER]->has_calls;
}

static gboolean
has_only_totals (const Comparison *self)
{
  return self->stats[BEFORE]->has_only_totals || self->stats[AFTER]->has_only_totals;
}

static void
add_columns (WeftReport *report, const Comparison *self)
{
  WeftUnit unit = self->stats[AFTER]->unit;

  _weft_report_add_column (report, "name", _ ("Name"), WEFT_UNIT_TEXT);
  _weft_report_add_column (report, "self_change", _ ("Self Change"), unit);
  _weft_report_add_column (report, "self_before", _ ("Self Before"), unit);
  _weft_report_add_column (report, "self_after", _ ("Self After"), unit);
  _weft_report_add_column (report, "total_change", _ ("Total Change"), unit);
  _weft_report_add_column (report, "total_change_share", _ ("Total Change %"), WEFT_UNIT_FRACTION);
  _weft_report_add_column (report, "total_before", _ ("Total Before"), unit);
  _weft_report_add_column (report, "total_after", _ ("Total After"), unit);
  if (has_calls (self))
    {
      _weft_report_add_column (report, "calls_before", _ ("Calls Before"), WEFT_UNIT_PLAIN);
      _weft_report_add_column (report, "calls_after", _ ("Calls After"), WEFT_UNIT_PLAIN);
    }
  report->value_column = has_only_totals (self) ? TOTAL_CHANGE_COLUMN : 1;

  for (guint i = 0; i < weft_table_get_n_columns (report->table); i++)
    if (strstr (weft_table_get_column (report->table, i)->key, "_change") != NULL)
      weft_table_mark_changes (report->table, i);
}

static double
get_own_change (const Change *change)
{
  return change->sides[AFTER].own - change->sides[BEFORE].own;
}

/* What ranks and colours a row. */
static double
get_main_change (const Change *change)
{
  double own = get_own_change (change);

  return isnan (own) ? change->sides[AFTER].total - change->sides[BEFORE].total : own;
}

static void
add_row (WeftReport *report, const Comparison *self, guint32 parent, const Change *change)
{
  const WeftTally *before = &change->sides[BEFORE], *after = &change->sides[AFTER];
  gboolean is_root = change->name == 0;

  weft_table_add_row (
      report->table, parent, after->example,
      (WeftCell[]){
          weft_cell_text (is_root ? _ ("All calls")
                                  : weft_catalog_get_name_text (
                                      weft_profile_get_catalog (self->profile), change->name)),
          _weft_cell_amount (get_own_change (change)),
          _weft_cell_amount (before->own),
          _weft_cell_amount (after->own),
          _weft_cell_amount (after->total - before->total),
          _weft_cell_amount ((after->total - before->total) / before->total),
          _weft_cell_amount (before->total),
          _weft_cell_amount (after->total),
          is_root ? WEFT_CELL_NONE : weft_cell_integer ((gint64) before->calls),
          is_root ? WEFT_CELL_NONE : weft_cell_integer ((gint64) after->calls),
      });
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (fabs (get_main_change (b)), fabs (get_main_change (a)));
}

gboolean
_weft_report_function_changes (WeftReport *report,
                               const WeftSubject *subject,
                               GCancellable *cancellable,
                               GError **error)
{
  g_auto (Comparison) self = { 0 };

  if (!start_comparison (&self, subject, WEFT_DETAIL_FUNCTION, cancellable, error))
    return FALSE;

  for (Side side = N_SIDES; side-- > 0;)
    {
      g_autoptr (GArray) functions = weft_call_stats_dup_functions (self.stats[side]);

      for (guint i = 0; i < functions->len; i++)
        add_tally (&self, side, WEFT_PROFILE_ROOT, g_array_index (functions, WeftFunction, i).name,
                   &g_array_index (functions, WeftFunction, i).tally);
    }
  g_array_remove_index (self.changes, WEFT_PROFILE_ROOT);
  g_array_sort (self.changes, compare_changes);

  add_columns (report, &self);
  report->chart = WEFT_CHART_BARS;
  report->is_ranking = TRUE;
  for (guint i = 0; i < self.changes->len; i++)
    {
      const Change *change = &g_array_index (self.changes, Change, i);

      add_row (report, &self, WEFT_NONE, change);
      _weft_report_add_bar (report)->of[weft_name_id_get_category (change->name)] = 1;
    }

  return TRUE;
}

static void
add_paths (Comparison *self, Side side, guint32 depth_limit)
{
  const WeftCallStats *stats = self->stats[side];
  g_autofree guint32 *nodes = g_new0 (guint32, stats->tree->n_frames);

  for (guint32 i = 1; i < stats->tree->n_frames && stats->tree->frames[i].depth <= depth_limit; i++)
    {
      const WeftFrame *frame = &stats->tree->frames[i];

      nodes[i] = add_tally (self, side, nodes[frame->parent], stats->nodes[frame->node].name,
                            &stats->tallies[frame->node]);
    }
}

/* The widths are those of the later run, and the colours show the change. */
static WeftCallTree *
lay_out_changes (const Comparison *self)
{
  WeftCatalog *catalog = weft_profile_get_catalog (self->profile);
  double nanoseconds = self->stats[AFTER]->unit == WEFT_UNIT_NANOSECONDS;
  WeftCallTree *tree;

  weft_profile_add_part (self->profile, "", WEFT_NONE);
  weft_profile_add_metric (
      self->profile,
      &(WeftMetric){ .name = weft_catalog_add_string (
                         catalog, has_only_totals (self) ? _ ("Total Change") : _ ("Self Change")),
                     .nanoseconds = nanoseconds,
                     .scope = WEFT_METRIC_PLAIN });
  weft_profile_add_metric (
      self->profile, &(WeftMetric){ .name = weft_catalog_add_string (catalog, _ ("Total After")),
                                    .nanoseconds = nanoseconds,
                                    .scope = WEFT_METRIC_INCLUSIVE });
  for (guint32 node = 1; node < self->changes->len; node++)
    {
      const Change *change = &g_array_index (self->changes, Change, node);

      weft_profile_add_value (self->profile, 0, 0, node, get_main_change (change));
      weft_profile_add_value (self->profile, 1, 0, node, change->sides[AFTER].total);
    }

  tree = weft_call_tree_new (self->profile, 0, WEFT_PROFILE_ALL_PARTS);
  tree->is_difference = TRUE;
  tree->greatest = fmax (fmax (tree->greatest, -tree->least), 0);
  tree->least = -tree->greatest;

  return tree;
}

gboolean
_weft_report_tree_changes (WeftReport *report,
                           const WeftSubject *subject,
                           GCancellable *cancellable,
                           GError **error)
{
  g_auto (Comparison) self = { 0 };
  guint32 depth_limit;

  if (!start_comparison (&self, subject, WEFT_DETAIL_PATH, cancellable, error))
    return FALSE;

  depth_limit = MIN (self.stats[BEFORE]->depth_limit, self.stats[AFTER]->depth_limit);
  _weft_report_note_depth_limit (report, depth_limit);
  add_paths (&self, AFTER, depth_limit);
  add_paths (&self, BEFORE, depth_limit);

  add_columns (report, &self);
  report->chart = WEFT_CHART_FLAME;
  report->tree = lay_out_changes (&self);
  for (guint32 i = 0; i < report->tree->n_frames; i++)
    add_row (report, &self, report->tree->frames[i].parent,
             &g_array_index (self.changes, Change, report->tree->frames[i].node));

  return TRUE;
}
