#include "config.h"

#include "model/weft-call-tree.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "util/weft-spill.h"
#include "util/weft-vector.h"

/* A metric at one node of the profile. */
typedef struct
{
  double own;
  double total;
  double children; /* the sum of their totals */
  double width;
  double children_width;
  gboolean is_shown;
} Measure;

static double
or_zero (double value)
{
  return isnan (value) ? 0 : value;
}

/* Children come after their parents, so one pass from the end adds everything up. */
static Measure *
measure (WeftProfile *profile, guint32 metric, guint32 part, double *outside)
{
  WeftMetricScope scope = weft_profile_get_metric (profile, metric)->scope;
  g_autofree double *values = weft_profile_dup_values (profile, metric, part);
  guint32 n_nodes;
  const WeftProfileNode *nodes = weft_profile_get_nodes (profile, &n_nodes);
  Measure *measures = g_new0 (Measure, n_nodes);

  *outside = values[WEFT_PROFILE_ROOT];
  values[WEFT_PROFILE_ROOT] = NAN;

  for (guint32 node = n_nodes; node-- > 0;)
    {
      Measure *self = &measures[node];
      double value = values[node];

      self->is_shown |= !isnan (value);
      self->own = scope == WEFT_METRIC_PLAIN ? value : or_zero (value);
      self->total = scope == WEFT_METRIC_PLAIN ? (double) NAN : self->own + self->children;

      /* The greatest times of the children, each on its own rank, can exceed their parent's. */
      if (scope == WEFT_METRIC_INCLUSIVE && !isnan (value))
        {
          self->total = value;
          self->own = MAX (value - self->children, 0);
        }
      if (weft_metric_has_only_totals (weft_profile_get_metric (profile, metric)))
        self->own = NAN;
      self->width = MAX (or_zero (self->total), self->children_width);

      if (node != WEFT_PROFILE_ROOT)
        {
          measures[nodes[node].parent].children += self->total;
          measures[nodes[node].parent].children_width += self->width;
          measures[nodes[node].parent].is_shown |= self->is_shown;
        }
    }

  return measures;
}

static guint32
choose_width_metric (WeftProfile *profile, guint32 metric)
{
  if (weft_profile_get_metric (profile, metric)->scope != WEFT_METRIC_PLAIN)
    return metric;

  for (guint32 other = 0; other < weft_profile_get_n_metrics (profile); other++)
    if (weft_profile_get_metric (profile, other)->scope != WEFT_METRIC_PLAIN)
      return other;

  return WEFT_NONE;
}

/* With nothing that adds up, each leaf is as wide as any other. */
static void
count_leaves (const WeftProfileNode *nodes, guint32 n_nodes, Measure *measures)
{
  for (guint32 node = n_nodes; node-- > 0;)
    {
      measures[node].width = MAX (measures[node].children_width, measures[node].is_shown);
      if (node != WEFT_PROFILE_ROOT)
        measures[nodes[node].parent].children_width += measures[node].width;
    }
}

static void
lay_out (WeftCallTree *self, const Measure *values, const Measure *widths)
{
  guint32 n_nodes;
  const WeftProfileNode *nodes = weft_profile_get_nodes (self->profile, &n_nodes);
  g_autofree guint32 *first_children = g_new0 (guint32, n_nodes);
  g_autofree guint32 *next_siblings = g_new0 (guint32, n_nodes);
  double whole = widths->width > 0 && isfinite (widths->width) ? widths->width : HUGE_VAL;
  WeftVector row_starts = { 0 };

  /* The root is nobody's child, so 0 ends these lists. */
  for (guint32 node = n_nodes; node-- > 1;)
    if (values[node].is_shown || widths[node].is_shown)
      {
        next_siblings[node] = first_children[nodes[node].parent];
        first_children[nodes[node].parent] = node;
      }

  self->frames = g_new (WeftFrame, n_nodes);
  self->frames_by_node = g_new0 (guint32, n_nodes);
  self->frames[self->n_frames++] =
      (WeftFrame){ WEFT_PROFILE_ROOT, WEFT_NONE, 0, values->own, values->total, 0, 1 };

  for (guint32 i = 0; i < self->n_frames; i++)
    {
      const WeftFrame *parent = &self->frames[i];
      double start = parent->start;

      self->frames_by_node[parent->node] = i;
      if (parent->depth == row_starts.length)
        *weft_vector_push (&row_starts, guint32) = i;

      for (guint32 node = first_children[parent->node]; node != 0; node = next_siblings[node])
        {
          double width = or_zero (widths[node].width / whole);

          self->frames[self->n_frames++] = (WeftFrame){
            node, i, parent->depth + 1, values[node].own, values[node].total, start, width,
          };
          start += width;
          self->least = fmin (self->least, values[node].own);
          self->greatest = fmax (self->greatest, values[node].own);
          self->categories |= 1 << weft_name_id_get_category (nodes[node].name);
        }
    }

  self->n_rows = row_starts.length;
  *weft_vector_push (&row_starts, guint32) = self->n_frames;
  self->row_starts = row_starts.data;
}

/**
 * weft_call_tree_new:
 * @part: a part of @profile, or %WEFT_PROFILE_ALL_PARTS
 *
 * Returns: (transfer full)
 */
WeftCallTree *
weft_call_tree_new (WeftProfile *profile, guint32 metric, guint32 part)
{
  WeftCallTree *self = g_atomic_rc_box_new0 (WeftCallTree);
  g_autofree Measure *values = measure (profile, metric, part, &self->outside);
  g_autofree Measure *widths = NULL;
  guint32 n_nodes;
  const WeftProfileNode *nodes = weft_profile_get_nodes (profile, &n_nodes);

  self->profile = g_object_ref (profile);
  self->metric = metric;
  self->part = part;
  self->least = HUGE_VAL;
  self->greatest = -HUGE_VAL;
  self->width_metric = choose_width_metric (profile, metric);

  if (self->width_metric == WEFT_NONE)
    count_leaves (nodes, n_nodes, values);
  else if (self->width_metric != metric)
    widths = measure (profile, self->width_metric, part, &(double){ 0 });
  lay_out (self, values, widths != NULL ? widths : values);

  return self;
}

WeftCallTree *
weft_call_tree_ref (WeftCallTree *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
weft_call_tree_finalize (gpointer data)
{
  WeftCallTree *self = data;

  g_object_unref (self->profile);
  g_free (self->frames);
  weft_spill_free (self->row_starts);
  g_free (self->frames_by_node);
}

void
weft_call_tree_unref (WeftCallTree *self)
{
  g_atomic_rc_box_release_full (self, weft_call_tree_finalize);
}

/* 0 for the root. */
WeftNameId
weft_call_tree_get_name_id (const WeftCallTree *self, guint32 frame)
{
  guint32 n_nodes;

  return weft_profile_get_nodes (self->profile, &n_nodes)[self->frames[frame].node].name;
}

const char *
weft_call_tree_get_name (const WeftCallTree *self, guint32 frame)
{
  if (frame == 0)
    return _ ("All calls");

  return weft_catalog_get_name_text (weft_profile_get_catalog (self->profile),
                                     weft_call_tree_get_name_id (self, frame));
}

/* The total of @frame or, if the metric does not add up, its own value. */
double
weft_call_tree_get_value (const WeftCallTree *self, guint32 frame)
{
  return self->width_metric == self->metric ? self->frames[frame].total : self->frames[frame].own;
}

/* The frame of a node of the profile, or %WEFT_NONE if it has none. */
guint32
weft_call_tree_find_node (const WeftCallTree *self, guint32 node)
{
  return node == WEFT_PROFILE_ROOT || self->frames_by_node[node] != 0 ? self->frames_by_node[node]
                                                                      : WEFT_NONE;
}

/* The first frame at @depth that ends after @place, or the first of the next row. */
guint32
weft_call_tree_find_after (const WeftCallTree *self, guint32 depth, double place)
{
  guint32 first = self->row_starts[depth];
  guint32 end = self->row_starts[depth + 1];

  while (first < end)
    {
      guint32 middle = first + (end - first) / 2;

      if (self->frames[middle].start + self->frames[middle].width > place)
        end = middle;
      else
        first = middle + 1;
    }

  return first;
}

/**
 * weft_call_tree_to_table:
 * @profile: which of the trace's profiles this is, for the rows' refs
 *
 * Returns: (transfer full): a row for each frame, with the frame's number, and then one for what
 *   lies outside every call. Times are in nanoseconds
 */
WeftTable *
weft_call_tree_to_table (const WeftCallTree *self, guint32 profile)
{
  const WeftMetric *metric = weft_profile_get_metric (self->profile, self->metric);
  const char *name = weft_profile_get_metric_name (self->profile, self->metric);
  WeftTable *table = weft_table_new ("calls", name);
  gboolean is_time = metric->nanoseconds > 0;
  WeftUnit unit = is_time ? WEFT_UNIT_NANOSECONDS : WEFT_UNIT_PLAIN;
  double scale = is_time ? metric->nanoseconds : 1;
  double whole = self->frames[0].total;

  weft_table_add_column (table, "name", _ ("Name"), WEFT_UNIT_TEXT);
  if (metric->scope == WEFT_METRIC_PLAIN)
    weft_table_add_column (table, is_time ? "value_ns" : "value", name, unit);
  else
    {
      weft_table_add_column (table, is_time ? "self_ns" : "self", _ ("Self"), unit);
      weft_table_add_column (table, "self_share", _ ("Self %"), WEFT_UNIT_FRACTION);
      weft_table_add_column (table, is_time ? "total_ns" : "total", _ ("Total"), unit);
      weft_table_add_column (table, "total_share", _ ("Total %"), WEFT_UNIT_FRACTION);
    }

  for (guint32 i = 0; i < self->n_frames; i++)
    {
      const WeftFrame *frame = &self->frames[i];

      weft_table_add_row (
          table, frame->parent, (WeftRef){ WEFT_REF_CALL, profile, self->part, frame->node },
          (WeftCell[]){ weft_cell_text (weft_call_tree_get_name (self, i)),
                        weft_cell_real (frame->own * scale), weft_cell_real (frame->own / whole),
                        weft_cell_real (frame->total * scale),
                        weft_cell_real (frame->total / whole) });
    }

  if (!isnan (self->outside))
    weft_table_add_row (table, WEFT_NONE, (WeftRef){ 0 },
                        (WeftCell[]){ weft_cell_text (_ ("Outside all calls")),
                                      weft_cell_real (self->outside * scale), WEFT_CELL_NONE,
                                      weft_cell_real (self->outside * scale), WEFT_CELL_NONE });

  return table;
}
