/* What GPUs did. Their streams run at the same time, so the time of a device is no sum: it is when
 * any of them was at work. */

#include "config.h"

#include "statistics/weft-report-private.h"

#include <glib/gi18n-lib.h>

#include "util/weft-key-table.h"

#define COPIES (1U << WEFT_CATEGORY_TRANSFER | 1U << WEFT_CATEGORY_MEMORY)
#define NO_WORK                                                                                    \
  (1U << WEFT_CATEGORY_NONE | 1U << WEFT_CATEGORY_WAITING | 1U << WEFT_CATEGORY_MEASUREMENT)

/* Each a list of ranges in drawn time, in order and apart. */
typedef struct
{
  WeftVector kernels;
  WeftVector copies;
} Activity;

typedef struct
{
  WeftTime kernels;
  WeftTime copies;
  WeftTime either;
} Times;

typedef struct
{
  guint32 device;
  WeftLaneId lane;
  Times times;
} Stream;

/* @range begins no earlier than those in @ranges. */
static void
append_range (WeftVector *ranges, WeftRange range)
{
  if (ranges->length > 0 && range.begin <= weft_vector_last (ranges, WeftRange).end)
    weft_vector_last (ranges, WeftRange).end =
        MAX (weft_vector_last (ranges, WeftRange).end, range.end);
  else if (range.begin < range.end)
    *weft_vector_push (ranges, WeftRange) = range;
}

static WeftVector
unite (const WeftVector *first, const WeftVector *second)
{
  const WeftRange *a = first->data, *b = second->data;
  WeftVector both = { 0 };

  for (gsize i = 0, k = 0; i < first->length || k < second->length;)
    append_range (&both, k == second->length || (i < first->length && a[i].begin < b[k].begin)
                             ? a[i++]
                             : b[k++]);

  return both;
}

static WeftTime
sum_ranges (const WeftVector *ranges)
{
  WeftTime sum = 0;

  for (gsize i = 0; i < ranges->length; i++)
    sum += weft_vector_index (ranges, WeftRange, i).end
           - weft_vector_index (ranges, WeftRange, i).begin;

  return sum;
}

static void
activity_clear (Activity *self)
{
  weft_vector_clear (&self->kernels);
  weft_vector_clear (&self->copies);
}

/* Frees both. */
static Activity
join_activities (Activity a, Activity b)
{
  Activity both = { unite (&a.kernels, &b.kernels), unite (&a.copies, &b.copies) };

  activity_clear (&a);
  activity_clear (&b);

  return both;
}

static Times
get_times (const Activity *self)
{
  g_auto (WeftVector) either = unite (&self->kernels, &self->copies);

  return (Times){ sum_ranges (&self->kernels), sum_ranges (&self->copies), sum_ranges (&either) };
}

/* Where the input does not call anything a kernel, whatever else a stream runs is one. */
static guint
get_kernel_categories (const WeftLane *lane)
{
  for (guint32 i = 0; i < lane->n_tracks; i++)
    if (lane->tracks[i].categories >> WEFT_CATEGORY_DEVICE & 1)
      return 1U << WEFT_CATEGORY_DEVICE;

  return ~(COPIES | NO_WORK);
}

static Activity
read_track (const WeftSubject *subject, WeftLaneId id, guint32 series)
{
  const WeftLane *lane = weft_trace_get_lane (subject->trace, id);
  const WeftTrack *track = &lane->tracks[series];
  const WeftClock *clock = weft_trace_get_clock (subject->trace, id);
  WeftRange range = weft_subject_get_lane_range (subject, id);
  guint32 first = weft_times_count_before (track->times, track->n_edges, range.begin);
  guint kernels = get_kernel_categories (lane);
  Activity activity = { 0 };

  for (guint32 edge = MAX (first, 1) - 1;
       edge + 1 < track->n_edges && track->times[edge] <= range.end; edge++)
    {
      guint bit = 1U << weft_name_id_get_category (weft_track_get_name (track, edge));

      if ((bit & (kernels | COPIES)) != 0
          && (subject->filter == NULL
              || weft_criteria_accepts_call (
                  subject->filter, weft_track_get_name (track, edge),
                  (WeftRef){ WEFT_REF_SPAN, id, series, weft_track_find_innermost (track, edge) })))
        append_range (
            (bit & COPIES) != 0 ? &activity.copies : &activity.kernels,
            (WeftRange){
                MAX (weft_clock_to_drawn (clock, track->times[edge]), subject->range.begin),
                MIN (weft_clock_to_drawn (clock, track->times[edge + 1]), subject->range.end) });
    }

  return activity;
}

/* Joins by halves, so that many streams cost little more than their events. Notes their times. */
static Activity
read_streams (const WeftSubject *subject,
              Stream *streams,
              gsize count) /* NOLINT(misc-no-recursion) */
{
  Activity activity = { 0 };

  if (count > 1)
    return join_activities (read_streams (subject, streams, count / 2),
                            read_streams (subject, streams + count / 2, count - count / 2));

  for (guint32 i = 0; i < weft_trace_get_lane (subject->trace, streams->lane)->n_tracks; i++)
    activity = join_activities (activity, read_track (subject, streams->lane, i));
  streams->times = get_times (&activity);

  return activity;
}

/* A stream's "device" property names it within its machine, or within its process if no machine is
 * known. The streams of a process that have no such property are on one device. */
static const WeftProperty *
find_device (WeftTrace *trace, WeftLaneId lane, WeftLaneGroupId *owner)
{
  const WeftLaneInfo *info = weft_trace_get_lane_info (trace, lane);
  WeftCatalog *catalog = weft_trace_get_catalog (trace);
  WeftStringId key;
  const WeftProperty *device = weft_catalog_find_string (catalog, "device", &key)
                                   ? weft_catalog_find_property (catalog, info->properties, key)
                                   : NULL;

  *owner = info->group;
  if (device != NULL && *owner != WEFT_NONE
      && weft_trace_get_lane_group (trace, *owner)->parent != WEFT_NONE)
    *owner = weft_trace_get_lane_group (trace, *owner)->parent;

  return device;
}

static char *
dup_device_label (WeftTrace *trace, WeftLaneId lane)
{
  WeftLaneGroupId owner;
  const WeftProperty *device = find_device (trace, lane, &owner);
  GString *label = g_string_new (device == NULL ? _ ("Device") : NULL);

  if (device != NULL)
    weft_catalog_append_value (weft_trace_get_catalog (trace), device, label);
  if (owner != WEFT_NONE)
    g_string_append_printf (
        label, " · %s",
        weft_trace_get_string (trace, weft_trace_get_lane_group (trace, owner)->name));

  return g_string_free (label, FALSE);
}

static int
compare_streams (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const Stream *) a)->device, ((const Stream *) b)->device);
}

/* Those of one device lie together. */
static WeftVector
list_streams (const WeftSubject *subject)
{
  g_auto (WeftKeyTable) devices = { 0 };
  WeftVector streams = { 0 };

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (subject->trace); lane++)
    if (weft_trace_get_lane_info (subject->trace, lane)->kind == WEFT_LANE_DEVICE
        && weft_criteria_accepts_lane (subject->filter, lane))
      {
        WeftLaneGroupId owner;
        const WeftProperty *device = find_device (subject->trace, lane, &owner);
        const guint64 key[] = { owner, device != NULL ? device->number : 0 };

        *weft_vector_push (&streams, Stream) =
            (Stream){ .device = weft_key_table_add (&devices, key, G_N_ELEMENTS (key)),
                      .lane = lane };
      }
  weft_sort (streams.data, streams.length, sizeof (Stream), compare_streams);

  return streams;
}

/* The row of a device has no @parent, and its first stream for @lane. */
static guint32
add_row (WeftReport *self, const WeftSubject *subject, guint32 parent, WeftLaneId lane, Times times)
{
  WeftTime length = MIN (subject->range.end, weft_trace_get_duration (self->trace))
                    - MAX (subject->range.begin, 0);
  double scale = weft_quantity_get_scale (WEFT_QUANTITY_DEFAULT, self->trace, WEFT_QUANTITY_TIME);
  g_autofree char *label = parent == WEFT_NONE ? dup_device_label (self->trace, lane)
                                               : weft_trace_dup_lane_label (self->trace, lane);
  WeftBar *bar = _weft_report_add_bar (self);

  bar->of[WEFT_CATEGORY_DEVICE] = (double) times.kernels;
  bar->of[WEFT_CATEGORY_TRANSFER] = (double) (times.either - times.kernels);

  return weft_table_add_row (
      self->table, parent,
      (WeftRef){ .kind = WEFT_REF_LANE, .owner = lane, .index = parent == WEFT_NONE },
      (WeftCell[]){
          weft_cell_text (label),
          _weft_cell_amount ((double) times.either / (double) length),
          _weft_cell_amount ((double) times.kernels * scale),
          _weft_cell_amount ((double) times.copies * scale),
          _weft_cell_amount ((double) (times.kernels + times.copies - times.either) * scale),
          _weft_cell_amount ((double) MAX (length - times.either, 0) * scale),
      });
}

gboolean
_weft_report_devices (WeftReport *self,
                      const WeftSubject *subject,
                      GCancellable *cancellable,
                      GError **error)
{
  WeftUnit unit = weft_trace_get_time_unit (self->trace);
  g_auto (WeftVector) list = list_streams (subject);
  Stream *streams = list.data;

  _weft_report_add_column (self, "name", _ ("Device or Stream"), WEFT_UNIT_TEXT);
  _weft_report_add_column (self, "busy_share", _ ("Busy"), WEFT_UNIT_FRACTION);
  _weft_report_add_column (self, "kernel", _ ("Kernels"), unit);
  _weft_report_add_column (self, "copy", _ ("Copies"), unit);
  _weft_report_add_column (self, "overlap", _ ("Both at Once"), unit);
  _weft_report_add_column (self, "idle", _ ("Idle"), unit);
  self->chart = WEFT_CHART_BARS;
  self->value_column = 1;

  for (gsize first = 0, end = 0; first < list.length; first = end)
    {
      Activity activity;
      guint32 row;

      while (end < list.length && streams[end].device == streams[first].device)
        end++;
      activity = read_streams (subject, streams + first, end - first);
      row = add_row (self, subject, WEFT_NONE, streams[first].lane, get_times (&activity));
      for (gsize i = first; i < end; i++)
        add_row (self, subject, row, streams[i].lane, streams[i].times);
      activity_clear (&activity);
    }

  return TRUE;
}
