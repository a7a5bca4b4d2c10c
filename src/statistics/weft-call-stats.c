#include "config.h"

#include "statistics/weft-call-stats.h"

#include <glib/gi18n-lib.h>

#include "statistics/weft-call-walk.h"
#include "util/weft-error.h"
#include "util/weft-key-table.h"
#include "util/weft-spill.h"

void
weft_tally_add (WeftTally *self, const WeftTally *other)
{
  self->calls += other->calls;
  self->own += other->own;
  self->total += other->total;
  self->sum += other->sum;
  self->own_per += other->own_per;
  self->total_per += other->total_per;
  self->least = MIN (self->least, other->least);
  if (other->greatest > self->greatest)
    {
      self->greatest = other->greatest;
      self->example = other->example;
    }
}

static void
add_metric (WeftProfile *profile, WeftTrace *trace, WeftQuantity quantity, double nanoseconds)
{
  g_autofree char *name = weft_quantity_dup_name (quantity, trace);
  WeftMetric metric = {
    .name = weft_catalog_add_string (weft_profile_get_catalog (profile), name),
    .scope = quantity.per == WEFT_NONE ? WEFT_METRIC_INCLUSIVE : WEFT_METRIC_PLAIN,
  };

  if (weft_quantity_is_time (quantity) && weft_trace_get_time_unit (trace) == WEFT_UNIT_NANOSECONDS)
    metric.nanoseconds = nanoseconds;
  weft_profile_add_metric (profile, &metric);
}

/* Both walks meet the same calls in the same order, so their nodes are the same. In the flame
 * graph, the divisor gives the widths and the quotient the colours. */
static void
divide (WeftCallStats *self,
        const WeftSubject *subject,
        WeftProfile *profile,
        GCancellable *cancellable)
{
  g_autoptr (WeftCallStats) per = g_new0 (WeftCallStats, 1);

  per->detail = self->detail;
  weft_walk_calls (subject, subject->quantity.per, profile, per, cancellable);
  weft_vector_clear (&self->shares);
  add_metric (profile, subject->trace, (WeftQuantity){ subject->quantity.per, WEFT_NONE },
              WEFT_NANOSECONDS_PER_SECOND);

  for (guint32 node = 0; node < self->n_nodes && !g_cancellable_is_cancelled (cancellable); node++)
    {
      self->tallies[node].own_per = per->tallies[node].own;
      self->tallies[node].total_per = per->tallies[node].total;
      if (node != WEFT_PROFILE_ROOT)
        weft_profile_add_value (profile, 1, 0, node, per->tallies[node].total);
    }
}

static void
measure_lanes (WeftCallStats *self, const WeftSubject *subject, GCancellable *cancellable)
{
  WeftTrace *trace = subject->trace;
  g_autoptr (WeftProfile) profile =
      weft_profile_new (weft_trace_get_catalog (trace), weft_trace_get_title (trace));

  self->has_calls = TRUE;
  self->is_quotient = subject->quantity.per != WEFT_NONE;
  add_metric (profile, trace, subject->quantity, 1);
  weft_profile_add_part (profile, "", WEFT_NONE);

  weft_walk_calls (subject, subject->quantity.amount, profile, self, cancellable);
  weft_profile_get_nodes (profile, &self->n_nodes);
  if (self->is_quotient)
    divide (self, subject, profile, cancellable);
  self->nodes = weft_profile_get_nodes (profile, &self->n_nodes);

  for (guint32 node = 1; node < self->n_nodes && !g_cancellable_is_cancelled (cancellable); node++)
    {
      const WeftTally *tally = &self->tallies[node];

      weft_profile_add_value (profile, 0, 0, node,
                              self->is_quotient ? tally->total / tally->total_per : tally->total);
    }

  self->tree = weft_call_tree_new (profile, 0, WEFT_PROFILE_ALL_PARTS);
}

static int
compare_parts (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const WeftProfileCell *) a)->part, ((const WeftProfileCell *) b)->part);
}

static void
read_shares (WeftCallStats *self, const WeftSubject *subject, double scale)
{
  gsize count;
  const WeftProfileCell *cells =
      weft_profile_get_cells (self->tree->profile, subject->metric, &count);

  for (gsize i = 0; i < count; i++)
    if (cells[i].node != WEFT_PROFILE_ROOT
        && (subject->part == WEFT_PROFILE_ALL_PARTS || subject->part == cells[i].part))
      *weft_vector_push (&self->shares, WeftProfileCell) =
          (WeftProfileCell){ cells[i].node, cells[i].part, cells[i].value * scale };

  weft_sort (self->shares.data, self->shares.length, sizeof (WeftProfileCell), compare_parts);
}

static void
read_profile (WeftCallStats *self, const WeftSubject *subject, WeftProfile *profile)
{
  const WeftMetric *metric = weft_profile_get_metric (profile, subject->metric);
  double scale = metric->nanoseconds > 0 ? metric->nanoseconds : 1;

  self->tree = weft_call_tree_new (profile, subject->metric, subject->part);
  self->nodes = weft_profile_get_nodes (profile, &self->n_nodes);
  self->has_only_totals = weft_metric_has_only_totals (metric);
  self->tallies = g_new (WeftTally, self->n_nodes);
  for (guint32 node = 0; node < self->n_nodes; node++)
    self->tallies[node] = WEFT_TALLY_NONE;

  for (const WeftFrame *frame = self->tree->frames;
       frame < self->tree->frames + self->tree->n_frames; frame++)
    self->tallies[frame->node] = (WeftTally){
      .own = frame->own * scale,
      .total = frame->total * scale,
      .greatest = frame->total * scale,
      .example = { WEFT_REF_CALL, subject->profile, subject->part, frame->node },
    };

  if (metric->scope == WEFT_METRIC_EXCLUSIVE)
    read_shares (self, subject, scale);
}

/**
 * weft_call_stats_new:
 *
 * Returns: (transfer full) (nullable)
 */
WeftCallStats *
weft_call_stats_new (const WeftSubject *subject,
                     WeftDetail detail,
                     GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (WeftCallStats) self = g_new0 (WeftCallStats, 1);
  WeftProfile *profile = weft_subject_get_profile (subject);

  self->detail = detail;
  self->depth_limit = WEFT_NONE;
  if (profile == NULL)
    measure_lanes (self, subject, cancellable);
  else if (weft_profile_get_metric (profile, subject->metric)->scope != WEFT_METRIC_PLAIN)
    read_profile (self, subject, profile);
  else
    {
      weft_fail (error, WEFT_ERROR_UNSUPPORTED,
                 _ ("“%s” does not add up, so only the call tree can show it"),
                 weft_profile_get_metric_name (profile, subject->metric));
      return NULL;
    }

  self->unit = weft_profile_get_metric (self->tree->profile, self->tree->metric)->nanoseconds > 0
                   ? WEFT_UNIT_NANOSECONDS
                   : WEFT_UNIT_PLAIN;

  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&self);
}

void
weft_call_stats_free (WeftCallStats *self)
{
  g_clear_pointer (&self->tree, weft_call_tree_unref);
  weft_spill_free (self->tallies);
  weft_vector_clear (&self->shares);
  g_free (self);
}

/* Goes through the tree depth first, counting how many calls of each function are open. */
static void
add_tallies (const WeftCallStats *self, const guint32 *rows, GArray *functions)
{
  g_autofree guint32 *first_children = g_new0 (guint32, self->n_nodes);
  g_autofree guint32 *next_siblings = g_new0 (guint32, self->n_nodes);
  g_autofree guint32 *n_open = g_new0 (guint32, functions->len);

  for (guint32 node = self->n_nodes; node-- > 1;)
    if (rows[node] != WEFT_NONE)
      {
        next_siblings[node] = first_children[self->nodes[node].parent];
        first_children[self->nodes[node].parent] = node;
      }

  for (guint32 node = first_children[WEFT_PROFILE_ROOT]; node != WEFT_PROFILE_ROOT;)
    {
      WeftTally tally = self->tallies[node];

      if (n_open[rows[node]]++ > 0)
        tally.total = tally.total_per = 0;
      weft_tally_add (&g_array_index (functions, WeftFunction, rows[node]).tally, &tally);

      if (first_children[node] != 0)
        {
          node = first_children[node];
          continue;
        }
      for (; node != WEFT_PROFILE_ROOT; node = self->nodes[node].parent)
        {
          n_open[rows[node]]--;
          if (next_siblings[node] != 0)
            break;
        }
      node = next_siblings[node];
    }
}

static void
add_spread (const WeftCallStats *self, const guint32 *rows, GArray *functions)
{
  const WeftProfileCell *shares = self->shares.data;
  g_autofree double *sums = g_new0 (double, functions->len);
  g_autofree gboolean *is_due = g_new0 (gboolean, functions->len);

  for (gsize first = 0, end = 0; first < self->shares.length; first = end)
    {
      for (; end < self->shares.length && shares[end].part == shares[first].part; end++)
        {
          sums[rows[shares[end].node]] += shares[end].value;
          is_due[rows[shares[end].node]] = TRUE;
        }

      for (gsize i = first; i < end; i++)
        {
          guint32 row = rows[shares[i].node];
          WeftFunction *function = &g_array_index (functions, WeftFunction, row);

          if (!is_due[row])
            continue;
          function->least_share =
              weft_fold_step (WEFT_FOLD_LEAST, function->least_share, function->n_parts, sums[row]);
          function->greatest_share = weft_fold_step (WEFT_FOLD_GREATEST, function->greatest_share,
                                                     function->n_parts++, sums[row]);
          sums[row] = 0;
          is_due[row] = FALSE;
        }
    }
}

static int
compare_functions (gconstpointer a, gconstpointer b)
{
  const WeftTally *first = &((const WeftFunction *) a)->tally;
  const WeftTally *second = &((const WeftFunction *) b)->tally;

  if (isnan (first->own) && isnan (second->own))
    return WEFT_COMPARE (second->total, first->total);

  return WEFT_COMPARE (second->own, first->own);
}

/**
 * weft_call_stats_dup_functions:
 *
 * Returns: (transfer full) (element-type WeftFunction): the flat profile, most exclusive amount
 * first
 */
GArray *
weft_call_stats_dup_functions (const WeftCallStats *self)
{
  GArray *functions = g_array_new (FALSE, FALSE, sizeof (WeftFunction));
  g_autofree guint32 *rows = g_new (guint32, self->n_nodes);
  g_auto (WeftKeyTable) names = { 0 };

  for (guint32 node = 1; node < self->n_nodes; node++)
    {
      WeftFunction function = { .name = self->nodes[node].name, .tally = WEFT_TALLY_NONE };

      rows[node] =
          self->tallies[node].example.kind != WEFT_REF_NONE || self->detail == WEFT_DETAIL_CALLER
              ? weft_key_table_add (&names, &(guint64){ function.name }, 1)
              : WEFT_NONE;
      if (rows[node] == functions->len)
        g_array_append_val (functions, function);
    }

  add_tallies (self, rows, functions);
  add_spread (self, rows, functions);
  g_array_sort (functions, compare_functions);

  return functions;
}
