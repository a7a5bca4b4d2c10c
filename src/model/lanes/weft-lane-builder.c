#include "config.h"

#include "model/lanes/weft-lane-builder-private.h"

#include "model/lanes/weft-lane-draft.h"

/* How far down the stack a leave looks for its name, so that stray leaves stay cheap. */
#define MAX_UNWIND 4096
#define MOST_KEPT_ROWS (1 << 18)

typedef struct
{
  WeftTime time;
  WeftNameId name;
  WeftEventProperties properties;
} Instant;

typedef struct
{
  WeftTime time;
  double value;
  WeftEventProperties properties;
} Sample;

typedef struct
{
  WeftCounterId counter;
  WeftVector samples;
} Series;

WeftLaneBuilder *
_weft_lane_builder_new (WeftCatalog *catalog)
{
  WeftLaneBuilder *self = g_new0 (WeftLaneBuilder, 1);

  self->catalog = catalog;

  return self;
}

static void
clear_series (WeftLaneBuilder *self)
{
  for (gsize i = 0; i < self->series.length; i++)
    weft_vector_clear (&weft_vector_index (&self->series, Series, i).samples);
  weft_vector_clear (&self->series);
  weft_id_map_clear (&self->series_rows);
}

void
_weft_lane_builder_free (WeftLaneBuilder *self)
{
  clear_series (self);
  weft_track_builder_clear (&self->calls);
  weft_vector_clear (&self->loose_spans);
  weft_vector_clear (&self->instants);
  weft_vector_clear (&self->properties);
  weft_vector_clear (&self->set_ends);
  _weft_endpoint_builder_clear (&self->endpoints);
  g_clear_pointer (&self->scratch, weft_arena_unref);
  g_free (self);
}

void
_weft_lane_builder_start (WeftLaneBuilder *self, WeftLaneId lane)
{
  self->lane = lane;
  self->n_records = 0;
  self->range = (WeftRange){ G_MAXINT64, G_MININT64 };
  self->last_edge = G_MININT64;
  self->properties.length = 0;
  self->set_ends.length = 0;
  *weft_vector_push (&self->set_ends, guint64) = 0;
  memset (self->oddities, 0, sizeof self->oddities);
  memset (self->recent_sets, 0, sizeof self->recent_sets);
}

/**
 * weft_lane_draft_new:
 *
 * Returns: (transfer full)
 */
WeftLaneBuilder *
weft_lane_draft_new (WeftCatalog *catalog)
{
  WeftLaneBuilder *self = _weft_lane_builder_new (catalog);

  _weft_lane_builder_start (self, WEFT_NONE);

  return self;
}

/* Only for a draft that never became a lane. */
void
weft_lane_draft_free (WeftLaneBuilder *draft)
{
  _weft_lane_builder_free (draft);
}

/**
 * weft_lane_builder_add_properties:
 * @properties: (array length=count)
 *
 * Returns: a set for events of this lane only. A set that was added a moment ago is shared.
 */
WeftEventProperties
weft_lane_builder_add_properties (WeftLaneBuilder *self,
                                  const WeftProperty *properties,
                                  guint count)
{
  gsize size = count * sizeof *properties;
  WeftEventProperties *recent;

  if (count == 0)
    return 0;

  recent = &self->recent_sets[weft_hash_bytes (properties, size) % WEFT_RECENT_SETS];
  if (*recent != 0)
    {
      const guint64 *ends = &weft_vector_index (&self->set_ends, guint64, *recent - 1);

      if (ends[1] - ends[0] == count
          && memcmp (&weft_vector_index (&self->properties, WeftProperty, ends[0]), properties,
                     size)
                 == 0)
        return *recent;
    }

  memcpy (weft_vector_extend (&self->properties, count, sizeof *properties), properties, size);
  *weft_vector_push (&self->set_ends, guint64) = self->properties.length;
  *recent = self->set_ends.length - 1;

  return *recent;
}

static void
append_set (const WeftLaneBuilder *self, WeftEventProperties set, GArray *properties)
{
  const guint64 *ends = self->set_ends.data;

  if (set != 0)
    g_array_append_vals (properties,
                         &weft_vector_index (&self->properties, WeftProperty, ends[set - 1]),
                         ends[set] - ends[set - 1]);
}

/**
 * weft_lane_builder_join_properties:
 * @other: the lane that @second is from; it may be @self
 *
 * Returns: a set of this lane with the properties of both
 */
WeftEventProperties
weft_lane_builder_join_properties (WeftLaneBuilder *self,
                                   WeftEventProperties first,
                                   WeftLaneBuilder *other,
                                   WeftEventProperties second)
{
  g_autoptr (GArray) both = NULL;

  if (second == 0)
    return first;

  both = g_array_new (FALSE, FALSE, sizeof (WeftProperty));
  append_set (self, first, both);
  append_set (other, second, both);

  return weft_lane_builder_add_properties (self, (const WeftProperty *) both->data, both->len);
}

static inline WeftTime
advance_to (WeftLaneBuilder *self, WeftTime time)
{
  if (G_LIKELY (time >= self->last_edge))
    return self->last_edge = time;

  self->oddities[WEFT_ODDITY_TIME_REVERSED]++;
  _weft_range_include (&self->range, time);

  return self->last_edge;
}

void
weft_lane_builder_enter (WeftLaneBuilder *self,
                         WeftTime time,
                         WeftNameId name,
                         WeftEventProperties properties)
{
  weft_track_builder_enter (&self->calls, advance_to (self, time), name, properties);
}

static void
add_stray_leave (WeftLaneBuilder *self,
                 WeftTime time,
                 WeftNameId name,
                 WeftEventProperties properties)
{
  g_autofree char *text =
      g_strdup_printf ("Leave %s", weft_catalog_get_name_text (self->catalog, name));

  self->oddities[WEFT_ODDITY_STRAY_LEAVE]++;
  weft_lane_builder_add_instant (
      self, time,
      weft_catalog_add_plain_name (self->catalog, g_strchomp (text), WEFT_CATEGORY_MEASUREMENT),
      properties);
}

/* Ends the spans inside the one called @name, as after an exception. */
static gboolean
unwind_to (WeftLaneBuilder *self, WeftTime time, WeftNameId name)
{
  const WeftVector *stack = &self->calls.stack;

  for (gsize inner = 0; inner < MIN (stack->length, MAX_UNWIND); inner++)
    if (name == 0 || weft_vector_index (stack, WeftNameId, stack->length - 1 - inner) == name)
      {
        self->oddities[WEFT_ODDITY_CUT_SHORT] += inner;
        for (; inner > 0; inner--)
          weft_track_builder_leave (&self->calls, time, 0);
        return TRUE;
      }

  return FALSE;
}

void
weft_lane_builder_leave (WeftLaneBuilder *self,
                         WeftTime time,
                         WeftNameId name,
                         WeftEventProperties properties)
{
  const WeftVector *stack = &self->calls.stack;

  time = advance_to (self, time);
  if (G_LIKELY (stack->length > 0 && weft_vector_last (stack, WeftNameId) == name)
      || unwind_to (self, time, name))
    weft_track_builder_leave (&self->calls, time, properties);
  else
    add_stray_leave (self, time, name, properties);
}

/* How many spans have been entered and not left. */
guint
weft_lane_builder_get_depth (WeftLaneBuilder *self)
{
  return self->calls.stack.length;
}

void
weft_lane_builder_add_span (WeftLaneBuilder *self,
                            WeftRange range,
                            WeftNameId name,
                            WeftSpanPlace place,
                            WeftEventProperties properties)
{
  if (range.end < range.begin)
    {
      self->oddities[WEFT_ODDITY_TIME_REVERSED]++;
      range.end = range.begin;
    }

  _weft_range_include (&self->range, range.begin);
  _weft_range_include (&self->range, range.end);
  *weft_vector_push (&self->loose_spans, WeftLooseSpan) =
      (WeftLooseSpan){ range, name, place, properties };
}

void
weft_lane_builder_add_instant (WeftLaneBuilder *self,
                               WeftTime time,
                               WeftNameId name,
                               WeftEventProperties properties)
{
  _weft_range_include (&self->range, time);
  *weft_vector_push (&self->instants, Instant) = (Instant){ time, name, properties };
}

void
weft_lane_builder_add_sample (WeftLaneBuilder *self,
                              WeftTime time,
                              WeftCounterId counter,
                              double value,
                              WeftEventProperties properties)
{
  guint32 row = weft_id_map_lookup (&self->series_rows, counter);

  if (row == WEFT_ID_MAP_MISSING)
    {
      row = self->series.length;
      weft_id_map_insert (&self->series_rows, counter, row);
      *weft_vector_push (&self->series, Series) = (Series){ .counter = counter };
    }

  _weft_range_include (&self->range, time);
  *weft_vector_push (&weft_vector_index (&self->series, Series, row).samples, Sample) =
      (Sample){ time, value, properties };
}

void
weft_lane_builder_count_records (WeftLaneBuilder *self, guint64 count)
{
  self->n_records += count;
}

void
weft_lane_builder_include_time (WeftLaneBuilder *self, WeftTime time)
{
  _weft_range_include (&self->range, time);
}

/* Instants and samples both start with their time. */
static int
compare_times (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (*(const WeftTime *) a, *(const WeftTime *) b);
}

/* Scratch memory is kept for the next lane, unless it would add much to the peak. */
static void
empty_scratch (WeftVector *scratch)
{
  if (scratch->length > MOST_KEPT_ROWS)
    weft_vector_clear (scratch);
  scratch->length = 0;
}

static void
finish_tracks (WeftLaneBuilder *self, WeftArena *arena, WeftLane *lane)
{
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (WeftTrack));

  if (self->calls.times.length > 0)
    {
      WeftTrack calls;

      self->oddities[WEFT_ODDITY_LEFT_OPEN] = self->calls.stack.length;
      while (self->calls.stack.length > 0)
        weft_track_builder_leave (&self->calls, self->range.end, 0);

      calls = weft_track_builder_finish (&self->calls, arena);
      g_array_append_val (tracks, calls);
    }

  weft_arrange_spans (&self->loose_spans, arena, tracks);

  lane->n_tracks = tracks->len;
  lane->tracks = weft_arena_copy (arena, tracks->data, tracks->len * sizeof (WeftTrack));
}

static void
finish_instants (WeftLaneBuilder *self, WeftArena *arena, WeftInstants *instants)
{
  Instant *rows = self->instants.data;
  guint32 count = self->instants.length;
  WeftTime *times = weft_arena_array (arena, WeftTime, count);
  g_auto (WeftVector) problems = { 0 };
  g_auto (WeftVector) problem_times = { 0 };

  weft_sort (rows, count, sizeof *rows, compare_times);

  for (guint32 i = 0; i < count; i++)
    {
      WeftCategory category = weft_name_id_get_category (rows[i].name);

      times[i] = rows[i].time;
      instants->categories |= 1 << category;
      if (category == WEFT_CATEGORY_PROBLEM)
        {
          *weft_vector_push (&problems, guint32) = i;
          *weft_vector_push (&problem_times, WeftTime) = times[i];
        }
    }

  instants->count = count;
  instants->times = times;
  instants->names = weft_column_pack_field (arena, rows, name, count);
  instants->properties = weft_column_pack_field (arena, rows, properties, count);
  instants->n_problems = problems.length;
  instants->problems = weft_arena_take (arena, &problems, sizeof (guint32));
  instants->problem_times = weft_arena_take (arena, &problem_times, sizeof (WeftTime));
  self->instants.length = 0;
}

static WeftSeries
finish_series (WeftLaneBuilder *self, WeftArena *arena, const Series *series)
{
  Sample *rows = series->samples.data;
  guint32 count = series->samples.length;
  WeftTime *times = weft_arena_array (arena, WeftTime, count);
  double *values = weft_arena_array (arena, double, count);
  WeftSeries finished = {
    .counter = series->counter,
    .mode = weft_catalog_get_counter (self->catalog, series->counter)->mode,
    .count = count,
    .times = times,
    .values = values,
  };

  weft_sort (rows, count, sizeof *rows, compare_times);
  for (guint32 i = 0; i < count; i++)
    {
      times[i] = rows[i].time;
      values[i] = rows[i].value;
    }

  finished.properties = weft_column_pack_field (arena, rows, properties, count);
  weft_series_summarize (&finished, arena);

  return finished;
}

static void
finish_properties (WeftLaneBuilder *self, WeftArena *arena, WeftLane *lane)
{
  const WeftProperty *rows = self->properties.data;

  lane->n_property_sets = self->set_ends.length;
  lane->n_property_rows = self->properties.length;
  lane->set_ends = weft_column_pack (arena, self->set_ends.data, sizeof (guint64), sizeof (guint64),
                                     self->set_ends.length);
  lane->keys = weft_column_pack_field (arena, rows, key, self->properties.length);
  lane->types = weft_column_pack_field (arena, rows, type, self->properties.length);
  lane->values = weft_column_pack_field (arena, rows, number, self->properties.length);
  empty_scratch (&self->properties);
  empty_scratch (&self->set_ends);
}

static gboolean
is_too_long (WeftLaneBuilder *self)
{
  gsize longest =
      MAX (self->calls.times.length + self->calls.stack.length, 2 * self->loose_spans.length);

  longest = MAX (longest, MAX (self->instants.length, self->endpoints.rows.length));
  longest = MAX (longest, self->set_ends.length);
  for (gsize i = 0; i < self->series.length; i++)
    longest = MAX (longest, weft_vector_index (&self->series, Series, i).samples.length);

  return longest > WEFT_MAX_ROWS;
}

/* Returns %NULL if the lane has too many events. Otherwise the builder can start another lane. */
const WeftLane *
_weft_lane_builder_finish (WeftLaneBuilder *self, WeftArena *arena, WeftQueues *queues)
{
  WeftLane *lane = weft_arena_array (arena, WeftLane, 1);
  WeftSeries *series = weft_arena_array (arena, WeftSeries, self->series.length);

  _weft_lane_builder_drop_postings (self);
  if (is_too_long (self))
    return NULL;

  if (self->calls.times.length > 0)
    {
      _weft_range_include (&self->range, weft_vector_index (&self->calls.times, WeftTime, 0));
      _weft_range_include (&self->range, self->last_edge);
    }

  *lane = (WeftLane){
    .n_records = self->n_records,
    .has_events = self->range.begin <= self->range.end,
    .n_series = self->series.length,
    .series = series,
  };
  if (lane->has_events)
    lane->range = self->range;

  finish_properties (self, arena, lane);
  finish_tracks (self, arena, lane);
  finish_instants (self, arena, &lane->instants);
  _weft_endpoint_builder_finish (&self->endpoints, arena, lane, queues);
  for (guint32 i = 0; i < lane->n_series; i++)
    series[i] = finish_series (self, arena, &weft_vector_index (&self->series, Series, i));
  clear_series (self);

  return lane;
}
