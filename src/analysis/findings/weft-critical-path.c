#include "config.h"

#include "analysis/findings/weft-critical-path.h"

#include <glib/gi18n-lib.h>

#include "analysis/findings/weft-self-times.h"
#include "util/weft-spill.h"

/* A region's row in the profile, and the rows of its lanes below it. */
typedef struct
{
  WeftNameId name;
  WeftTime time;
  gsize first;
  gsize end;
} Region;

static WeftLaneId
find_last_lane (const WeftWaits *waits)
{
  WeftLaneId last = WEFT_NONE;
  WeftTime end = G_MININT64;

  for (WeftLaneId id = 0; id < waits->n_lanes; id++)
    {
      const WeftLaneStops *lane = &waits->lanes[id];

      if (lane->count > 0 && lane->stops[lane->count - 1].begin > end)
        {
          end = lane->stops[lane->count - 1].begin;
          last = id;
        }
    }

  return last;
}

/* Each stop is passed once, so waits that end at one tick cannot lead round in a circle. */
static const WeftStop *
take_last_wait (const WeftLaneStops *lane, guint32 *n_left, WeftTime time)
{
  while (*n_left > 0)
    {
      const WeftStop *stop = &lane->stops[--*n_left];

      if (stop->cause != WEFT_NONE && stop->ready <= time)
        return stop;
    }

  return NULL;
}

/**
 * weft_critical_path_new:
 *
 * Returns: (transfer full)
 */
WeftCriticalPath *
weft_critical_path_new (const WeftWaits *waits)
{
  WeftCriticalPath *self = g_new (WeftCriticalPath, 1);
  g_autofree guint32 *n_passed = g_new0 (guint32, waits->n_lanes);
  WeftLaneId id = find_last_lane (waits);
  WeftTime time = G_MAXINT64;
  WeftVector legs = { 0 };

  while (id != WEFT_NONE)
    {
      const WeftLaneStops *lane = &waits->lanes[id];
      guint32 n_left = MIN (lane->count - n_passed[id], weft_lane_stops_find (lane, time));
      const WeftStop *wait = take_last_wait (lane, &n_left, time);
      WeftRange range = { wait != NULL ? wait->ready : lane->begin,
                          legs.length > 0 ? time : lane->stops[lane->count - 1].begin };

      if (range.begin < range.end)
        *weft_vector_push (&legs, WeftLeg) = (WeftLeg){ range, id };

      n_passed[id] = lane->count - n_left;
      time = range.begin;
      id = wait != NULL ? wait->cause : WEFT_NONE;
    }

  *self = (WeftCriticalPath){ legs.data, legs.length };
  for (gsize i = 0; i < self->count / 2; i++)
    {
      WeftLeg leg = self->legs[i];

      self->legs[i] = self->legs[self->count - 1 - i];
      self->legs[self->count - 1 - i] = leg;
    }

  return self;
}

void
weft_critical_path_free (WeftCriticalPath *self)
{
  weft_spill_free (self->legs);
  g_free (self);
}

/* How many legs end before @time. */
gsize
weft_critical_path_count_before (const WeftCriticalPath *self, WeftTime time)
{
  gsize first = 0;

  for (gsize count = self->count; count > 0; count /= 2)
    first += self->legs[first + count / 2].range.end < time ? count - count / 2 : 0;

  return first;
}

static int
compare_self_times (gconstpointer first, gconstpointer second)
{
  const WeftSelfTime *a = first;
  const WeftSelfTime *b = second;

  return a->name != b->name ? WEFT_COMPARE (a->name, b->name) : WEFT_COMPARE (b->time, a->time);
}

static int
compare_regions (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const Region *) b)->time, ((const Region *) a)->time);
}

static void
list_regions (WeftVector *times, WeftVector *regions)
{
  weft_sort (times->data, times->length, sizeof (WeftSelfTime), compare_self_times);

  for (gsize i = 0; i < times->length; i++)
    {
      const WeftSelfTime *own = &weft_vector_index (times, WeftSelfTime, i);

      if (i == 0 || own->name != own[-1].name)
        *weft_vector_push (regions, Region) = (Region){ own->name, 0, i, i };
      weft_vector_last (regions, Region).time += own->time;
      weft_vector_last (regions, Region).end++;
    }

  weft_sort (regions->data, regions->length, sizeof (Region), compare_regions);
}

static guint32
add_row (WeftTable *table,
         WeftTrace *trace,
         guint32 parent,
         const char *label,
         const WeftSelfTime *own,
         WeftTime time,
         double length)
{
  WeftRef ref = own->name != 0 ? (WeftRef){ WEFT_REF_SPAN, own->lane, 0,
                                            weft_self_time_find_span (own, trace) }
                               : (WeftRef){ .kind = WEFT_REF_LANE, .owner = own->lane };

  return weft_table_add_row (table, parent, ref,
                             (WeftCell[]){
                                 weft_cell_text (label),
                                 weft_cell_integer (weft_trace_to_nanoseconds (trace, time)),
                                 weft_cell_real (time / length),
                             });
}

/**
 * weft_critical_path_dup_profile:
 *
 * Returns: (transfer full): the path's time in each region, not counting the regions that it calls,
 *   and below each region its time in each lane. The longest come first.
 */
WeftTable *
weft_critical_path_dup_profile (const WeftCriticalPath *self, WeftTrace *trace)
{
  WeftTable *table = weft_table_new ("critical-path", _ ("Critical Path"));
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);
  g_auto (WeftKeyedRows) times = { 0 };
  g_auto (WeftVector) regions = { 0 };
  double length =
      self->count > 0 ? self->legs[self->count - 1].range.end - self->legs[0].range.begin : 0;

  weft_table_add_column (table, "region", _ ("Region and Lane"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "time_ns", _ ("On the Path"), WEFT_UNIT_NANOSECONDS);
  weft_table_add_column (table, "share", _ ("Share"), WEFT_UNIT_FRACTION);

  for (gsize i = 0; i < self->count; i++)
    weft_self_times_add (&times, trace, self->legs[i].lane, self->legs[i].range);
  list_regions (&times.rows, &regions);
  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    g_ptr_array_add (labels, weft_trace_dup_lane_label (trace, lane));

  for (gsize i = 0; i < regions.length; i++)
    {
      const Region *region = &weft_vector_index (&regions, Region, i);
      const WeftSelfTime *lanes = times.rows.data;
      const char *name =
          region->name != 0
              ? weft_catalog_get_name_text (weft_trace_get_catalog (trace), region->name)
              : _ ("Outside of any region");
      guint32 parent =
          add_row (table, trace, WEFT_NONE, name, &lanes[region->first], region->time, length);

      for (gsize k = region->first; k < region->end; k++)
        add_row (table, trace, parent, labels->pdata[lanes[k].lane], &lanes[k], lanes[k].time,
                 length);
    }

  return table;
}
