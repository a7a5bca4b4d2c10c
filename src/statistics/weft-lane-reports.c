/* Reports with a bar for each lane. */

#include "config.h"

#include "statistics/weft-report-private.h"

#include <glib/gi18n-lib.h>

#include "statistics/weft-call-stats.h"
#include "util/weft-error.h"

static void
add_category_columns (WeftReport *self, guint16 categories, WeftUnit unit)
{
  static const char *const keys[WEFT_N_CATEGORIES] = {
    "none",   "computation", "library", "runtime",  "device",  "compilation", "memory", "io",
    "openmp", "threads",     "mpi",     "transfer", "waiting", "measurement", "other",  "problem",
  };

  WEFT_FOREACH_CATEGORY (category, categories)
    _weft_report_add_column (self, keys[category],
                             weft_trace_get_category_label (self->trace, category), unit);
}

static void
add_part (WeftReport *self, const WeftSubject *subject, guint32 part, guint16 categories)
{
  WeftProfile *profile = weft_subject_get_profile (subject);
  const WeftBar *bar = &weft_vector_last (&self->marks, WeftBar);
  g_autofree char *label = profile != NULL ? g_strdup (weft_profile_get_part (profile, part)->label)
                                           : weft_trace_dup_lane_label (self->trace, part);
  WeftCell cells[WEFT_N_CATEGORIES + 2] = { weft_cell_text (label) };
  guint count = 2;
  double sum = 0;

  WEFT_FOREACH_CATEGORY (category, categories)
    {
      cells[count++] = _weft_cell_amount (bar->of[category]);
      sum += bar->of[category];
    }
  cells[1] = _weft_cell_amount (sum);

  weft_table_add_row (self->table, WEFT_NONE,
                      profile != NULL
                          ? (WeftRef){ WEFT_REF_CALL, subject->profile, part, WEFT_PROFILE_ROOT }
                          : (WeftRef){ .kind = WEFT_REF_LANE, .owner = part },
                      cells);
}

gboolean
_weft_report_lanes (WeftReport *self,
                    const WeftSubject *subject,
                    GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (WeftCallStats) stats =
      weft_call_stats_new (subject, WEFT_DETAIL_FUNCTION, cancellable, error);
  const WeftProfileCell *shares;
  guint16 categories;

  if (stats == NULL)
    return FALSE;
  if (stats->is_quotient || (!stats->has_calls && stats->shares.length == 0))
    return weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("“%s” cannot be split up by category"),
                      weft_profile_get_metric_name (stats->tree->profile, stats->tree->metric));

  shares = stats->shares.data;
  categories = stats->tree->categories;
  _weft_report_add_column (self, "name", _ ("Name"), WEFT_UNIT_TEXT);
  _weft_report_add_column (self, "total", _ ("Total"), stats->unit);
  add_category_columns (self, categories, stats->unit);
  self->chart = WEFT_CHART_BARS;
  self->value_column = 1;

  for (gsize i = 0; i < stats->shares.length;)
    {
      WeftBar *bar = _weft_report_add_bar (self);
      guint32 part = shares[i].part;

      for (; i < stats->shares.length && shares[i].part == part; i++)
        bar->of[weft_name_id_get_category (stats->nodes[shares[i].node].name)] += shares[i].value;
      add_part (self, subject, part, categories);
    }

  return TRUE;
}
