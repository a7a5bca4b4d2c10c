/* Time series: a profile for each moment or each block of iterations. They become counters. */

#include "config.h"

#include "loaders/caliper/cali-run.h"

/* One sample: a metric of one rank at one place, folded over the records there. */
typedef struct
{
  guint32 rank;
  WeftTime place;
  WeftCounterId counter;
  double value;
  guint64 count;
} Point;

typedef struct
{
  CaliRun *run;
  CaliLabels labels;
  gboolean is_timed;
  WeftKeyTable point_ids;
  WeftVector points;
} Series;

/* Such rows are by loop and not by path, with metrics of their own. */
gboolean
cali_facts_are_only_in_series (const CaliFacts *facts)
{
  const WeftField *channel = &facts->by_role[CALI_ROLE_PART_OF_REPORT];

  return channel->type == WEFT_FIELD_STRING && strcmp (channel->text, "timeseries") == 0;
}

/* The row's moment in nanoseconds, or else its first iteration, or %CALI_TIME_UNKNOWN. */
static WeftTime
find_place (const CaliFacts *facts, gboolean is_timed)
{
  CaliRole role = is_timed                                ? CALI_ROLE_SERIES_TIME
                  : cali_facts_are_only_in_series (facts) ? CALI_ROLE_BLOCK
                                                          : CALI_ROLE_FIRST_ITERATION;

  if (!cali_facts_have (facts, role))
    return CALI_TIME_UNKNOWN;

  return cali_to_time (&facts->by_role[role], is_timed ? WEFT_NANOSECONDS_PER_SECOND : 1);
}

static WeftCounterId
add_counter (Series *self, const WeftField *value, const WeftField *loop)
{
  WeftCatalog *catalog = self->run->catalog;
  WeftCounter counter = {
    .name = cali_labels_get_title (&self->labels, value->attribute),
    .unit = cali_labels_get_unit (&self->labels, value->attribute),
  };

  if (loop->type == WEFT_FIELD_STRING)
    {
      g_autofree char *name =
          g_strdup_printf ("%s: %s", loop->text, weft_catalog_get_string (catalog, counter.name));

      counter.name = weft_catalog_add_string (catalog, name);
    }

  return weft_catalog_add_counter (catalog, &counter);
}

static void
add_row (Series *self, const CaliRow *row)
{
  CaliFile *file = self->labels.file;
  WeftField loop = { 0 };
  CaliFacts facts;
  WeftTime place;

  cali_file_gather (file, row, &facts);
  place = find_place (&facts, self->is_timed);
  if (!self->is_timed)
    loop = facts.by_role[CALI_ROLE_LOOP];

  for (guint32 i = 0; place != CALI_TIME_UNKNOWN && i < cali_file_get_shape (file, row)->n_kept;
       i++)
    {
      WeftField value = cali_file_get_kept (file, row, i);
      const guint64 key[] = { place, loop.number, row->rank, value.attribute };
      WeftMetric metric;
      Point *point;
      guint32 id;

      /* A mean of the means of different regions would say nothing. */
      if (!cali_labels_describe_metric (&self->labels, &value, &metric)
          || (self->is_timed
              && g_str_has_prefix (cali_file_get_attribute (file, value.attribute)->name, "avg#")))
        continue;

      id = weft_key_table_add (&self->point_ids, key, G_N_ELEMENTS (key));
      if (id == self->points.length)
        *weft_vector_push (&self->points, Point) = (Point){
          .rank = row->rank, .place = place, .counter = add_counter (self, &value, &loop)
        };

      point = &weft_vector_index (&self->points, Point, id);
      point->value =
          weft_fold_step (metric.scope == WEFT_METRIC_INCLUSIVE ? WEFT_FOLD_GREATEST : metric.fold,
                          point->value, point->count++, weft_field_to_double (&value));
    }
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const Point *) a)->rank, ((const Point *) b)->rank);
}

/* Each file counts from its own first moment, so that runs can be compared. */
static void
add_lanes (Series *self)
{
  CaliFile *file = self->labels.file;
  g_autofree char *file_name = cali_run_dup_process_name (file, WEFT_NONE);
  const Point *points = self->points.data;
  WeftTime origin = self->is_timed ? G_MAXINT64 : 0;
  WeftLaneBuilder *lane = NULL;

  weft_sort (self->points.data, self->points.length, sizeof (Point), compare_ranks);
  for (gsize i = 0; i < self->points.length; i++)
    origin = MIN (origin, points[i].place);

  for (gsize i = 0; i < self->points.length; i++)
    {
      if (i == 0 || points[i].rank != points[i - 1].rank)
        lane = weft_builder_open_lane (
            self->run->builder,
            cali_run_add_lane (self->run, file, points[i].rank, WEFT_LANE_METRIC,
                               points[i].rank != WEFT_NONE ? file_name : "Time series", 0));
      weft_lane_builder_add_sample (lane, MIN (points[i].place - origin, WEFT_TIME_LIMIT),
                                    points[i].counter, points[i].value, 0);
    }
}

static gboolean
add_series (CaliRun *run, gboolean is_timed)
{
  gboolean has_any = FALSE;

  for (guint i = 0; i < run->files->len; i++)
    {
      CaliFile *file = run->files->pdata[i];
      Series self = { run, { .file = file, .cache.catalog = run->catalog }, .is_timed = is_timed };

      for (gsize k = 0; k < file->summaries.length; k++)
        add_row (&self, &weft_vector_index (&file->summaries, CaliRow, k));
      add_lanes (&self);
      has_any |= self.points.length > 0;

      cali_labels_clear (&self.labels);
      weft_key_table_clear (&self.point_ids);
      weft_vector_clear (&self.points);
    }

  return has_any;
}

/* A trace has one axis, so series by iteration are drawn only where nothing else is. Returns
 * whether there is a series in time. */
gboolean
cali_run_add_series (CaliRun *self)
{
  gboolean has_lanes = self->groups.count > 0;

  if (self->threads->len > 0 && !g_array_index (self->threads, CaliThread, 0).file->has_clock)
    return FALSE;
  if (add_series (self, TRUE))
    return TRUE;

  if (!has_lanes && add_series (self, FALSE))
    weft_builder_set_ticks_per_second (self->builder, WEFT_AXIS_ORDER);

  return FALSE;
}
