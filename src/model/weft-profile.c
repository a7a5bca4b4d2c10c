#include "config.h"

#include "model/weft-profile.h"

#include <math.h>

#include "model/weft-coding-private.h"
#include "util/weft-format.h"
#include "util/weft-path-tree.h"

/* Most nodes occur in few parts, so values are kept as a list and not as a matrix. */
typedef struct
{
  WeftMetric metric;
  WeftVector cells;
} Column;

struct _WeftProfile
{
  GObject parent_instance;

  WeftCatalog *catalog;
  char *title;
  WeftPropertiesId properties;
  WeftVector columns;
  WeftVector parts;
  WeftVector nodes;
  WeftPathTree paths;
};

G_DEFINE_FINAL_TYPE (WeftProfile, weft_profile, G_TYPE_OBJECT)

static void
weft_profile_finalize (GObject *object)
{
  WeftProfile *self = WEFT_PROFILE (object);

  for (gsize i = 0; i < self->columns.length; i++)
    weft_vector_clear (&weft_vector_index (&self->columns, Column, i).cells);
  weft_vector_clear (&self->columns);
  weft_vector_clear (&self->nodes);
  weft_path_tree_clear (&self->paths);
  weft_vector_clear (&self->parts);
  g_free (self->title);
  weft_catalog_unref (self->catalog);

  G_OBJECT_CLASS (weft_profile_parent_class)->finalize (object);
}

static void
weft_profile_class_init (WeftProfileClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = weft_profile_finalize;
}

static void
weft_profile_init (WeftProfile *self)
{
  weft_profile_add_node (self, WEFT_NONE, 0);
}

/**
 * weft_profile_new:
 * @catalog: holds the names of its nodes and metrics
 *
 * Returns: (transfer full): a profile with only its root
 */
WeftProfile *
weft_profile_new (WeftCatalog *catalog, const char *title)
{
  WeftProfile *self = g_object_new (WEFT_TYPE_PROFILE, NULL);

  self->catalog = weft_catalog_ref (catalog);
  self->title = g_strdup (title);

  return self;
}

/* What is known about the run that was profiled. */
void
weft_profile_set_properties (WeftProfile *self, WeftPropertiesId properties)
{
  self->properties = properties;
}

/* Views start with the first metric, so add the most telling one first. */
guint32
weft_profile_add_metric (WeftProfile *self, const WeftMetric *metric)
{
  *weft_vector_push (&self->columns, Column) = (Column){ .metric = *metric };

  return self->columns.length - 1;
}

guint32
weft_profile_add_part (WeftProfile *self, const char *label, guint32 rank)
{
  *weft_vector_push (&self->parts, WeftProfilePart) = (WeftProfilePart){
    weft_catalog_get_string (self->catalog, weft_catalog_add_string (self->catalog, label)), rank
  };

  return self->parts.length - 1;
}

/* Finds or adds the child of @parent that is called @name. */
guint32
weft_profile_add_node (WeftProfile *self, guint32 parent, WeftNameId name)
{
  guint32 node = weft_path_tree_add (&self->paths, parent, name);

  if (node == self->nodes.length)
    *weft_vector_push (&self->nodes, WeftProfileNode) = (WeftProfileNode){ name, parent };

  return node;
}

/* A node may get several values in a part: they are folded. Each takes room, so an analysis of
 * many events adds its sums. */
void
weft_profile_add_value (WeftProfile *self, guint32 metric, guint32 part, guint32 node, double value)
{
  g_return_if_fail (metric < self->columns.length);
  g_return_if_fail (part < self->parts.length && node < self->nodes.length);

  if (isfinite (value))
    *weft_vector_push (&weft_vector_index (&self->columns, Column, metric).cells, WeftProfileCell) =
        (WeftProfileCell){ node, part, value };
}

static void
code_parts (WeftProfile *self, WeftCodec *codec)
{
  gsize count = weft_codec_count (codec, self->parts.length);

  for (gsize i = 0; i < count; i++)
    {
      WeftProfilePart part = { 0 };

      if (!weft_codec_reads (codec))
        part = *weft_profile_get_part (self, i);
      WEFT_CODE_STRING (codec, part.label);
      WEFT_CODE (codec, part.rank);
      if (weft_codec_reads (codec))
        weft_profile_add_part (self, part.label, part.rank);
    }
}

/* Nothing is added to one that was read, so it does without its table of nodes. */
void
_weft_profile_code (GObject *object, WeftCatalog *catalog, WeftCodec *codec)
{
  WeftProfile *self = WEFT_PROFILE (object);
  const char *title = weft_codec_string (codec, self->title);
  gsize n_metrics = weft_codec_count (codec, self->columns.length);

  if (weft_codec_reads (codec))
    {
      self->catalog = weft_catalog_ref (catalog);
      self->title = g_strdup (title);
      for (gsize i = 0; i < n_metrics; i++)
        weft_profile_add_metric (self, &(WeftMetric){ 0 });
    }

  WEFT_CODE (codec, self->properties);
  weft_codec_vector (codec, &self->nodes, sizeof (WeftProfileNode));
  code_parts (self, codec);
  for (gsize i = 0; i < n_metrics; i++)
    {
      Column *column = &weft_vector_index (&self->columns, Column, i);

      WEFT_CODE (codec, column->metric);
      weft_codec_vector (codec, &column->cells, sizeof (WeftProfileCell));
    }
}

WeftCatalog *
weft_profile_get_catalog (WeftProfile *self)
{
  return self->catalog;
}

const char *
weft_profile_get_title (WeftProfile *self)
{
  return self->title;
}

WeftPropertiesId
weft_profile_get_properties (WeftProfile *self)
{
  return self->properties;
}

guint32
weft_profile_get_n_metrics (WeftProfile *self)
{
  return self->columns.length;
}

const WeftMetric *
weft_profile_get_metric (WeftProfile *self, guint32 metric)
{
  return &weft_vector_index (&self->columns, Column, metric).metric;
}

const char *
weft_profile_get_metric_name (WeftProfile *self, guint32 metric)
{
  return weft_catalog_get_string (self->catalog, weft_profile_get_metric (self, metric)->name);
}

guint32
weft_profile_get_n_parts (WeftProfile *self)
{
  return self->parts.length;
}

const WeftProfilePart *
weft_profile_get_part (WeftProfile *self, guint32 part)
{
  return &weft_vector_index (&self->parts, WeftProfilePart, part);
}

/**
 * weft_profile_get_nodes:
 *
 * Returns: (transfer none) (array length=count)
 */
const WeftProfileNode *
weft_profile_get_nodes (WeftProfile *self, guint32 *count)
{
  *count = self->nodes.length;

  return self->nodes.data;
}

/**
 * weft_profile_get_cells:
 *
 * Returns: (transfer none) (array length=count): the values of @metric as they were added
 */
const WeftProfileCell *
weft_profile_get_cells (WeftProfile *self, guint32 metric, gsize *count)
{
  const Column *column = &weft_vector_index (&self->columns, Column, metric);

  *count = column->cells.length;

  return column->cells.data;
}

gboolean
weft_trace_has_profiles (WeftTrace *trace)
{
  return weft_trace_get_attachment (trace, WEFT_TYPE_PROFILE, 0) != NULL;
}

/* The fold of @n_so_far values, which is @so_far, and of one more. */
double
weft_fold_step (WeftFold fold, double so_far, guint64 n_so_far, double value)
{
  if (n_so_far == 0)
    return value;

  switch (fold)
    {
    case WEFT_FOLD_LEAST:
      return MIN (so_far, value);
    case WEFT_FOLD_GREATEST:
      return MAX (so_far, value);
    case WEFT_FOLD_MEAN:
      return so_far + (value - so_far) / (n_so_far + 1);
    default:
      return so_far + value;
    }
}

/**
 * weft_profile_dup_values:
 * @part: a part, or %WEFT_PROFILE_ALL_PARTS
 *
 * Returns: (transfer full): the value of each node as it was added, or NaN where none was
 */
double *
weft_profile_dup_values (WeftProfile *self, guint32 metric, guint32 part)
{
  const Column *column = &weft_vector_index (&self->columns, Column, metric);
  g_autofree guint32 *counts = g_new0 (guint32, self->nodes.length);
  double *values = g_new (double, self->nodes.length);

  for (gsize node = 0; node < self->nodes.length; node++)
    values[node] = NAN;

  for (gsize i = 0; i < column->cells.length; i++)
    {
      const WeftProfileCell *cell = &weft_vector_index (&column->cells, WeftProfileCell, i);

      if (part == WEFT_PROFILE_ALL_PARTS || part == cell->part)
        values[cell->node] = weft_fold_step (column->metric.fold, values[cell->node],
                                             counts[cell->node]++, cell->value);
    }

  return values;
}

/**
 * weft_profile_format_value:
 *
 * Returns: (transfer full): @value for people, with its unit
 */
char *
weft_profile_format_value (WeftProfile *self, guint32 metric, double value)
{
  const WeftMetric *info = weft_profile_get_metric (self, metric);
  g_autofree char *number = NULL;

  if (info->nanoseconds > 0)
    return weft_format_duration (value * info->nanoseconds);

  number = weft_format_number (value);
  if (info->unit == 0)
    return g_steal_pointer (&number);

  return g_strdup_printf ("%s %s", number, weft_catalog_get_string (self->catalog, info->unit));
}
