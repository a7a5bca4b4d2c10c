#include "config.h"

#include "statistics/weft-quantity.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "util/weft-id-map.h"

static const WeftSeries *
find_series (const WeftLane *lane, WeftCounterId counter)
{
  for (guint32 i = 0; i < lane->n_series; i++)
    if (lane->series[i].counter == counter && lane->series[i].count > 0)
      return &lane->series[i];

  return NULL;
}

static gboolean
is_level (WeftTrace *trace, WeftCounterId counter)
{
  return counter < WEFT_QUANTITY_TIME
         && weft_catalog_get_counter (weft_trace_get_catalog (trace), counter)->mode
                != WEFT_COUNTER_ACCUMULATED;
}

/**
 * weft_trace_list_counters:
 *
 * Returns: (transfer full) (element-type WeftCounterId): %WEFT_QUANTITY_TIME, and then the counters
 *   that lanes with calls can use
 */
GArray *
weft_trace_list_counters (WeftTrace *trace)
{
  GArray *counters = g_array_new (FALSE, FALSE, sizeof (WeftCounterId));
  g_auto (WeftIdMap) seen = { 0 };
  g_autofree guint8 *has_calls = g_new0 (guint8, weft_trace_get_n_lanes (trace)); /* by process */

  for (WeftLaneId id = 0; id < weft_trace_get_n_lanes (trace); id++)
    has_calls[weft_trace_get_lane_info (trace, id)->process] |=
        weft_trace_get_lane (trace, id)->n_tracks > 0;

  g_array_append_vals (counters, &(WeftCounterId){ WEFT_QUANTITY_TIME }, 1);
  for (WeftLaneId id = 0; id < weft_trace_get_n_lanes (trace); id++)
    {
      const WeftLane *lane = weft_trace_get_lane (trace, id);
      const WeftLaneInfo *info = weft_trace_get_lane_info (trace, id);
      gboolean is_used =
          lane->n_tracks > 0 || (info->kind == WEFT_LANE_METRIC && has_calls[info->process]);

      for (guint32 i = 0; is_used && i < lane->n_series; i++)
        if (weft_id_map_lookup (&seen, lane->series[i].counter) == WEFT_ID_MAP_MISSING)
          {
            weft_id_map_insert (&seen, lane->series[i].counter, 0);
            g_array_append_vals (counters, &lane->series[i].counter, 1);
          }
    }

  return counters;
}

const char *
weft_quantity_get_term_name (WeftTrace *trace, WeftCounterId counter)
{
  if (counter == WEFT_QUANTITY_TIME)
    return weft_trace_get_ticks_per_second (trace) == WEFT_AXIS_ORDER ? _ ("Events") : _ ("Time");

  return weft_trace_get_string (
      trace, weft_catalog_get_counter (weft_trace_get_catalog (trace), counter)->name);
}

WeftQuantity
weft_quantity_make (WeftTrace *trace, WeftCounterId amount, WeftCounterId per)
{
  return (WeftQuantity){ amount,
                         per == WEFT_NONE && is_level (trace, amount) ? WEFT_QUANTITY_TIME : per };
}

/**
 * weft_quantity_dup_name:
 *
 * Returns: (transfer full)
 */
char *
weft_quantity_dup_name (WeftQuantity self, WeftTrace *trace)
{
  const char *amount = weft_quantity_get_term_name (trace, self.amount);

  if (self.per == WEFT_NONE)
    return g_strdup (amount);
  if (self.per != WEFT_QUANTITY_TIME)
    return g_strdup_printf (_ ("%s per %s"), amount, weft_quantity_get_term_name (trace, self.per));
  if (is_level (trace, self.amount))
    return g_strdup_printf (_ ("Mean %s"), amount);

  return g_strdup_printf (weft_trace_get_ticks_per_second (trace) == WEFT_AXIS_ORDER
                              ? _ ("%s per event")
                              : _ ("%s per second"),
                          amount);
}

static const WeftSeries **
find_side (WeftTrace *trace, WeftCounterId counter)
{
  guint n_lanes = counter < WEFT_QUANTITY_TIME ? weft_trace_get_n_lanes (trace) : 0;
  g_autofree const WeftSeries **shared = g_new0 (const WeftSeries *, n_lanes); /* by process */
  const WeftSeries **side = g_new (const WeftSeries *, n_lanes);

  for (WeftLaneId id = 0; id < n_lanes; id++)
    {
      const WeftLaneInfo *info = weft_trace_get_lane_info (trace, id);

      side[id] = find_series (weft_trace_get_lane (trace, id), counter);
      if (info->kind == WEFT_LANE_METRIC && shared[info->process] == NULL)
        shared[info->process] = side[id];
    }
  for (WeftLaneId id = 0; id < n_lanes; id++)
    if (side[id] == NULL)
      side[id] = shared[weft_trace_get_lane_info (trace, id)->process];

  return side;
}

WeftSamples
weft_samples_find (WeftTrace *trace, WeftQuantity quantity)
{
  return (WeftSamples){ find_side (trace, quantity.amount), find_side (trace, quantity.per) };
}

void
weft_samples_clear (WeftSamples *self)
{
  g_clear_pointer (&self->amount, g_free);
  g_clear_pointer (&self->per, g_free);
}

/* Whether @lane has all the counters that the quantity needs. */
gboolean
weft_samples_cover (const WeftSamples *self, WeftLaneId lane)
{
  return (self->amount == NULL || self->amount[lane] != NULL)
         && (self->per == NULL || self->per[lane] != NULL);
}

/* The worth of 1 on the meter of @term. Time is in nanoseconds, and in a quotient in seconds. */
double
weft_quantity_get_scale (WeftQuantity self, WeftTrace *trace, WeftCounterId term)
{
  guint64 rate = weft_trace_get_ticks_per_second (trace);

  if (rate == WEFT_AXIS_ORDER || (term != WEFT_QUANTITY_TIME && !is_level (trace, term)))
    return 1;

  return (self.per == WEFT_NONE ? (double) WEFT_NANOSECONDS_PER_SECOND : 1) / rate;
}

/* @side is one of a #WeftSamples. */
WeftMeter
weft_meter_start (const WeftSeries *const *side, WeftLaneId lane, WeftTime time)
{
  WeftMeter self = { .series = side != NULL ? side[lane] : NULL, .origin = time };

  if (self.series != NULL)
    self.row = MAX (weft_times_count_before (self.series->times, self.series->count, time), 1) - 1;

  return self;
}

/* What is used from the sample at @row until @time, which is not after the next sample. */
static double
get_increase (const WeftSeries *series, guint32 row, WeftTime time)
{
  gboolean is_whole = row + 1 < series->count && time == series->times[row + 1];
  double increase =
      series->mode == WEFT_COUNTER_ACCUMULATED && is_whole
          ? series->values[row + 1] - series->values[row]
          : weft_series_get_level (series, row) * (double) MAX (time - series->times[row], 0);

  return isfinite (increase) ? increase : 0;
}

double
weft_meter_read_series (WeftMeter *self, WeftTime time)
{
  const WeftSeries *series = self->series;

  for (; self->row + 1 < series->count && series->times[self->row + 1] <= time; self->row++)
    self->so_far += get_increase (series, self->row, series->times[self->row + 1]);

  return self->so_far + get_increase (series, self->row, time);
}
