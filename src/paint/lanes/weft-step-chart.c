#include "config.h"

#include "paint/lanes/weft-step-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "describe/weft-description.h"
#include "model/lanes/weft-track-builder.h"
#include "model/weft-navigate.h"
#include "util/weft-parallel.h"

#define N_HEATS 8
#define HALF_OPERATION (WEFT_STEP_WIDTH / 4)

/* Durations are shown on a scale of this many powers of ten. */
#define DECADES 4

/* With more hot spots than this, none of them stands out. */
#define MOST_HOT_SPOTS 400
#define ENDPOINTS_PER_HOT_SPOT 40

/* Every move of the view asks for the time of its steps. */
#define MOST_LANES_SEARCHED 2048

enum
{
  SHADE_COMPUTATION = 1,
  SHADE_SEND,
  SHADE_RECEIVE,
  SHADE_COLLECTIVE,
  SHADE_OTHER_LINK,
  SHADE_UNMATCHED
};

typedef struct
{
  WeftTrack track;
  WeftTime *positions;
  const WeftTime *linked_positions; /* of the endpoints whose links the filter keeps */
  guint32 n_linked;
  float *values; /* by endpoint and part, while the chart is made */
  float greatest;
  const WeftHotSpot *hot_spots;
  guint32 n_hot_spots;
} Lane;

struct _WeftStepChart
{
  WeftLogical *logical;
  WeftStepKind kind;
  WeftColouring colouring;
  WeftCriteria *filter;
  WeftArena *arena;
  Lane *lanes;
  double greatest;
  gboolean has_hot_spots;
  WeftVector hot_lanes;
  guint16 shades;
  WeftRange *step_times; /* of each step's operations, if there are fewer steps than lanes */
  WeftColour colours[2][WEFT_N_CATEGORIES]; /* light and dark */
  char *scale_label;
};

/* Without a clock, nothing is late. */
WeftColouring
weft_colouring_get_default (WeftTrace *trace)
{
  return weft_trace_get_ticks_per_second (trace) == WEFT_AXIS_ORDER ? WEFT_COLOURING_OPERATION
                                                                    : WEFT_COLOURING_LATENESS;
}

static WeftTime
measure (const WeftStepChart *self, WeftEndpointRef endpoint, WeftPart part)
{
  return weft_logical_measure (self->logical,
                               WEFT_MEASURE_DURATION + (self->colouring - WEFT_COLOURING_DURATION),
                               endpoint, part);
}

static WeftCategory
get_heat (const WeftStepChart *self, float value)
{
  double fraction = (double) value / self->greatest;

  if (self->colouring == WEFT_COLOURING_DURATION)
    fraction = value > 0 ? 1 + log10 (fraction) / DECADES : 0;
  else if (self->colouring == WEFT_COLOURING_LATENESS)
    fraction = sqrt (fraction);

  return 1 + CLAMP ((int) (fraction * N_HEATS), 0, N_HEATS - 1);
}

static WeftCategory
get_operation_shade (const WeftStepChart *self, WeftEndpointRef endpoint)
{
  const WeftCausalLane *lane = &self->logical->causes->lanes[endpoint.lane];
  const WeftChannel *channel = weft_endpoints_get_channel (lane->endpoints, endpoint.row);

  if (lane->partners[endpoint.row].lane == WEFT_NONE)
    return (WeftCategory) SHADE_UNMATCHED;
  if (weft_catalog_get_scope (weft_trace_get_catalog (self->logical->causes->trace), channel->scope)
          ->kind
      != WEFT_LINK_MESSAGE)
    return (WeftCategory) SHADE_OTHER_LINK;

  return SHADE_SEND + channel->role;
}

/* The category that stands for the colour of a part. */
WeftCategory
weft_step_chart_get_shade (const WeftStepChart *self, WeftEndpointRef endpoint, WeftPart part)
{
  const float *values = self->lanes[endpoint.lane].values;

  if (self->colouring == WEFT_COLOURING_OPERATION)
    return part == WEFT_PART_COMPUTATION ? (WeftCategory) SHADE_COMPUTATION
                                         : get_operation_shade (self, endpoint);

  return get_heat (self, values != NULL ? values[(gsize) endpoint.row * WEFT_N_PARTS + part]
                                        : measure (self, endpoint, part));
}

/* An operation goes with its message and with its call, and takes the computation before it along.
 */
gboolean
weft_step_chart_shows (const WeftStepChart *self, WeftEndpointRef endpoint)
{
  const WeftLane *lane;
  guint32 call;

  if (self->filter == NULL)
    return TRUE;

  lane = weft_trace_get_lane (self->filter->trace, endpoint.lane);
  call = weft_lane_find_call (lane, endpoint.row);

  return weft_criteria_accepts_lane (self->filter, endpoint.lane)
         && weft_criteria_accepts_endpoint (self->filter, endpoint)
         && (call == WEFT_NONE
             || weft_criteria_accepts_call (self->filter, weft_track_get_name (lane->tracks, call),
                                            (WeftRef){ WEFT_REF_SPAN, endpoint.lane, 0, call }));
}

static void
list_linked (WeftStepChart *self, WeftLaneId id)
{
  Lane *lane = &self->lanes[id];
  g_auto (WeftVector) kept = { 0 };

  lane->linked_positions = lane->positions;
  lane->n_linked = self->logical->causes->lanes[id].count;
  if (self->filter == NULL)
    return;

  for (guint32 row = 0; row < lane->n_linked; row++)
    if (weft_criteria_accepts_endpoint (self->filter, (WeftEndpointRef){ id, row }))
      *weft_vector_push (&kept, WeftTime) = lane->positions[row];
  lane->n_linked = kept.length;
  lane->linked_positions = weft_arena_take (self->arena, &kept, sizeof (WeftTime));
}

static void
measure_lane (guint id, gpointer data)
{
  WeftStepChart *self = data;
  const WeftCauses *causes = self->logical->causes;
  Lane *lane = &self->lanes[id];

  *lane = (Lane){ .positions = weft_arena_array (self->arena, WeftTime, causes->lanes[id].count) };
  if (self->colouring != WEFT_COLOURING_OPERATION)
    lane->values = g_new0 (float, (gsize) causes->lanes[id].count *WEFT_N_PARTS);

  for (guint32 row = 0; row < causes->lanes[id].count; row++)
    {
      lane->positions[row] =
          (WeftTime) self->logical->steps[self->kind]->of[id][row] * WEFT_STEP_WIDTH;

      for (WeftPart part = 0; lane->values != NULL && part < WEFT_N_PARTS
                              && weft_causes_ticks (causes, (WeftEndpointRef){ id, row });
           part++)
        {
          float value = measure (self, (WeftEndpointRef){ id, row }, part);

          lane->values[(gsize) row * WEFT_N_PARTS + part] = value;
          lane->greatest = MAX (lane->greatest, value);
        }
    }
}

static WeftRange
get_cell (const Lane *lane, guint32 row, WeftPart part)
{
  WeftTime position = lane->positions[row];

  if (part == WEFT_PART_OPERATION)
    return (WeftRange){ position - HALF_OPERATION, position + HALF_OPERATION };

  return (WeftRange){ (row == 0 ? 0 : lane->positions[row - 1]) + HALF_OPERATION,
                      position - HALF_OPERATION };
}

/* The track is flat: neighbours of one shade are one span, and each span follows the last at once.
 */
static void
lay_out_lane (guint id, gpointer data)
{
  WeftStepChart *self = data;
  const WeftCauses *causes = self->logical->causes;
  Lane *lane = &self->lanes[id];
  g_auto (WeftTrackBuilder) builder = { 0 };
  g_auto (WeftVector) hot_spots = { 0 };
  WeftCategory current = WEFT_CATEGORY_NONE;
  WeftTime end = 0;

  for (gsize cell = 0; cell < (gsize) causes->lanes[id].count * WEFT_N_PARTS; cell++)
    {
      WeftEndpointRef endpoint = { id, cell / WEFT_N_PARTS };
      WeftRange range = get_cell (lane, endpoint.row, cell % WEFT_N_PARTS);
      WeftCategory shade;

      if (range.begin < end || range.end <= range.begin || !weft_causes_ticks (causes, endpoint))
        continue;

      shade = weft_step_chart_shows (self, endpoint)
                  ? weft_step_chart_get_shade (self, endpoint, cell % WEFT_N_PARTS)
                  : WEFT_CATEGORY_NONE;
      if (shade != current)
        weft_track_builder_add_edge (
            &builder, range.begin, weft_track_make_word (shade, builder.times.length % 2 == 0), 0);
      if (hot_spots.length <= MOST_HOT_SPOTS
          && (lane->values != NULL ? shade > N_HEATS / 2 : shade == (WeftCategory) SHADE_UNMATCHED))
        *weft_vector_push (&hot_spots, WeftHotSpot) =
            (WeftHotSpot){ (range.begin + range.end) / 2, shade };
      current = shade;
      end = range.end;
    }

  if (current != WEFT_CATEGORY_NONE)
    weft_track_builder_add_edge (&builder, end,
                                 weft_track_make_word (0, builder.times.length % 2 == 0), 0);
  lane->track = weft_track_builder_finish (&builder, self->arena);
  lane->n_hot_spots = hot_spots.length;
  lane->hot_spots = weft_arena_take (self->arena, &hot_spots, sizeof (WeftHotSpot));
  g_clear_pointer (&lane->values, g_free);
  list_linked (self, id);
}

static void
widen (WeftRange *range, WeftTime begin, WeftTime end)
{
  *range = (WeftRange){ MIN (range->begin, begin), MAX (range->end, end) };
}

static void
time_steps (WeftStepChart *self)
{
  const WeftCauses *causes = self->logical->causes;
  gsize n_steps = weft_step_chart_get_extent (self) / WEFT_STEP_WIDTH;

  self->step_times = weft_arena_array (self->arena, WeftRange, n_steps);
  for (gsize step = 0; step < n_steps; step++)
    self->step_times[step] = (WeftRange){ G_MAXINT64, G_MININT64 };

  for (WeftLaneId id = 0; id < causes->n_lanes; id++)
    for (guint32 row = 0; row < causes->lanes[id].count; row++)
      {
        WeftRange own = weft_lane_get_operation (weft_trace_get_lane (causes->trace, id), row);

        widen (&self->step_times[self->lanes[id].positions[row] / WEFT_STEP_WIDTH],
               weft_clock_to_drawn (causes->lanes[id].clock, own.begin),
               weft_clock_to_drawn (causes->lanes[id].clock, own.end));
      }
}

static void
choose_colours (WeftStepChart *self, const WeftPalette *palette)
{
  WeftColour *colours = self->colours[palette->is_dark];

  for (guint heat = 0; heat < N_HEATS; heat++)
    colours[1 + heat] = weft_palette_get_heat (palette, (double) heat / (N_HEATS - 1));
  if (self->colouring != WEFT_COLOURING_OPERATION)
    return;

  colours[SHADE_COMPUTATION] = weft_palette_get_heat (palette, 0);
  colours[SHADE_SEND] = palette->categories[WEFT_CATEGORY_MPI];
  colours[SHADE_RECEIVE] = palette->categories[WEFT_CATEGORY_COMPUTATION];
  colours[SHADE_COLLECTIVE] = palette->categories[WEFT_CATEGORY_OPENMP];
  colours[SHADE_OTHER_LINK] = palette->categories[WEFT_CATEGORY_COMPILATION];
  colours[SHADE_UNMATCHED] = palette->categories[WEFT_CATEGORY_PROBLEM];
}

/**
 * weft_step_chart_new:
 * @filter: (nullable): leaves things out, and moves nothing
 *
 * Returns: (transfer full)
 */
WeftStepChart *
weft_step_chart_new (WeftLogical *logical,
                     WeftStepKind kind,
                     WeftColouring colouring,
                     WeftCriteria *filter)
{
  WeftStepChart *self = g_atomic_rc_box_new (WeftStepChart);
  guint n_lanes = logical->causes->n_lanes;
  guint64 n_hot_spots = 0;

  *self = (WeftStepChart){ .logical = weft_logical_ref (logical),
                           .kind = kind,
                           .colouring = colouring,
                           .filter = filter != NULL ? weft_criteria_ref (filter) : NULL,
                           .arena = weft_arena_new (),
                           .greatest = 1 };
  self->lanes = weft_arena_array (self->arena, Lane, n_lanes);

  weft_parallel_for (n_lanes, measure_lane, self);
  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    self->greatest = MAX (self->greatest, (double) self->lanes[lane].greatest);

  weft_parallel_for (n_lanes, lay_out_lane, self);
  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    n_hot_spots += self->lanes[lane].n_hot_spots;

  self->has_hot_spots =
      n_hot_spots <= MIN (
          MOST_HOT_SPOTS,
          1 + weft_trace_get_counts (logical->causes->trace)->endpoints / ENDPOINTS_PER_HOT_SPOT);
  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    {
      self->shades |= self->lanes[lane].track.categories;
      if (self->has_hot_spots && self->lanes[lane].n_hot_spots > 0)
        *weft_vector_push (&self->hot_lanes, WeftLaneId) = lane;
    }

  if (n_lanes > MOST_LANES_SEARCHED && logical->steps[kind]->count < n_lanes)
    time_steps (self);
  self->scale_label = weft_trace_format_duration (logical->causes->trace, self->greatest);
  choose_colours (self, weft_palette_get (FALSE));
  choose_colours (self, weft_palette_get (TRUE));

  return self;
}

WeftStepChart *
weft_step_chart_ref (WeftStepChart *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
weft_step_chart_finalize (gpointer data)
{
  WeftStepChart *self = data;

  weft_logical_unref (self->logical);
  g_clear_pointer (&self->filter, weft_criteria_unref);
  weft_arena_unref (self->arena);
  weft_vector_clear (&self->hot_lanes);
  g_free (self->scale_label);
}

void
weft_step_chart_unref (WeftStepChart *self)
{
  g_atomic_rc_box_release_full (self, weft_step_chart_finalize);
}

const WeftLogical *
weft_step_chart_get_logical (const WeftStepChart *self)
{
  return self->logical;
}

WeftTime
weft_step_chart_get_extent (const WeftStepChart *self)
{
  return ((WeftTime) self->logical->steps[self->kind]->count + 1) * WEFT_STEP_WIDTH;
}

const char *
weft_step_chart_get_axis_title (const WeftStepChart *self)
{
  return self->kind == WEFT_STEPS_LAMPORT ? _ ("Lamport clock") : _ ("Aligned step");
}

/* It has only times and colours: its edges do not nest. */
const WeftTrack *
weft_step_chart_get_track (const WeftStepChart *self, WeftLaneId lane)
{
  return self->lanes[lane].track.n_edges > 0 ? &self->lanes[lane].track : NULL;
}

const WeftTime *
weft_step_chart_get_positions (const WeftStepChart *self, WeftLaneId lane)
{
  return self->lanes[lane].positions;
}

const WeftCriteria *
weft_step_chart_get_filter (const WeftStepChart *self)
{
  return self->filter;
}

const WeftTime *
weft_step_chart_get_linked_positions (const WeftStepChart *self, WeftLaneId lane, guint32 *count)
{
  *count = self->lanes[lane].n_linked;

  return self->lanes[lane].linked_positions;
}

/* The few that have hot spots. */
const WeftLaneId *
weft_step_chart_get_hot_lanes (const WeftStepChart *self, guint *count)
{
  *count = self->hot_lanes.length;

  return self->hot_lanes.data;
}

const WeftHotSpot *
weft_step_chart_get_hot_spots (const WeftStepChart *self, WeftLaneId lane, guint32 *count)
{
  *count = self->has_hot_spots ? self->lanes[lane].n_hot_spots : 0;

  return self->lanes[lane].hot_spots;
}

const WeftColour *
weft_step_chart_get_colours (const WeftStepChart *self, const WeftPalette *palette)
{
  return self->colours[palette->is_dark];
}

/**
 * weft_step_chart_list_legend:
 * @entries: (element-type WeftLegendEntry)
 */
void
weft_step_chart_list_legend (const WeftStepChart *self, const WeftPalette *palette, GArray *entries)
{
  static const char *const shades[] = { NULL,
                                        N_ ("Computation"),
                                        N_ ("Send"),
                                        N_ ("Receive"),
                                        N_ ("Collective"),
                                        N_ ("Other link"),
                                        N_ ("Unmatched") };
  static const char *const scales[] = { NULL, N_ ("Duration, logarithmic: short"),
                                        N_ ("Lateness, square-root scale: 0"),
                                        N_ ("Differential lateness: 0") };
  const WeftColour *colours = weft_step_chart_get_colours (self, palette);

  if (self->colouring != WEFT_COLOURING_OPERATION)
    {
      g_array_append_vals (entries, &(WeftLegendEntry){ .label = _ (scales[self->colouring]) }, 1);
      for (guint heat = 1; heat <= N_HEATS; heat++)
        g_array_append_vals (
            entries,
            &(WeftLegendEntry){ .colour = colours[heat],
                                .label = heat == N_HEATS ? self->scale_label : NULL },
            1);
      return;
    }

  WEFT_FOREACH_CATEGORY (shade, self->shades)
    g_array_append_vals (
        entries, &(WeftLegendEntry){ .colour = colours[shade], .label = _ (shades[shade]) }, 1);
}

static WeftRange
get_hull (const Lane *lane, guint32 first, guint32 last)
{
  return (WeftRange){ lane->positions[first] - HALF_OPERATION,
                      lane->positions[last] + HALF_OPERATION };
}

/* An event that is no endpoint stands where its own endpoints do, or else in the computation that
 * it is part of. */
WeftRange
weft_step_chart_get_range (const WeftStepChart *self, WeftRef ref)
{
  const WeftCauses *causes = self->logical->causes;
  guint32 first, end;

  if (!weft_ref_is_event (ref) || causes->lanes[ref.owner].count == 0)
    return (WeftRange){ 0, weft_step_chart_get_extent (self) };
  if (weft_trace_find_own_endpoints (causes->trace, ref, &first, &end))
    return get_hull (&self->lanes[ref.owner], first, end - 1);
  if (first < causes->lanes[ref.owner].count)
    return get_cell (&self->lanes[ref.owner], first, WEFT_PART_COMPUTATION);

  return (WeftRange){ self->lanes[ref.owner].positions[first - 1] + HALF_OPERATION,
                      weft_step_chart_get_extent (self) };
}

WeftRange
weft_step_chart_get_concurrent (const WeftStepChart *self, const WeftCone *cone, WeftLaneId lane)
{
  const WeftConeLane *own = &cone->lanes[lane];
  const WeftTime *positions = self->lanes[lane].positions;

  if (lane == cone->event.owner)
    return (WeftRange){ 0 };

  return (WeftRange){
    own->n_past == 0 ? -WEFT_TIME_LIMIT : positions[own->n_past - 1] + WEFT_STEP_WIDTH / 2,
    own->first_future == self->logical->causes->lanes[lane].count
        ? WEFT_TIME_LIMIT
        : positions[own->first_future] - WEFT_STEP_WIDTH / 2,
  };
}

/* The steps of the endpoints in a range of drawn time; if there are none, of the next ones. */
WeftRange
weft_step_chart_from_times (const WeftStepChart *self, WeftRange times)
{
  const WeftCauses *causes = self->logical->causes;
  WeftRange positions = { G_MAXINT64, G_MININT64 };
  WeftTime next = weft_step_chart_get_extent (self);

  for (WeftLaneId id = 0; id < causes->n_lanes; id++)
    {
      const WeftCausalLane *lane = &causes->lanes[id];
      guint32 first = weft_times_count_before (lane->endpoints->times, lane->count,
                                               weft_clock_to_recorded (lane->clock, times.begin));
      guint32 end = weft_times_count_before (lane->endpoints->times, lane->count,
                                             weft_clock_to_recorded (lane->clock, times.end) + 1);

      if (first < end)
        widen (&positions, self->lanes[id].positions[first], self->lanes[id].positions[end - 1]);
      else if (first < lane->count)
        next = MIN (next, self->lanes[id].positions[first]);
    }
  if (positions.begin > positions.end)
    positions = (WeftRange){ next - WEFT_STEP_WIDTH, next };

  return (WeftRange){ positions.begin - WEFT_STEP_WIDTH, positions.end + WEFT_STEP_WIDTH };
}

/* The drawn time of the operations in a range of positions. */
WeftRange
weft_step_chart_to_times (const WeftStepChart *self, WeftRange positions)
{
  const WeftCauses *causes = self->logical->causes;
  WeftRange times = { G_MAXINT64, G_MININT64 };
  WeftTime begin = positions.begin - WEFT_STEP_WIDTH / 2;
  WeftTime beyond = positions.end + WEFT_STEP_WIDTH / 2;

  for (WeftTime step = MAX (begin + WEFT_STEP_WIDTH - 1, 0) / WEFT_STEP_WIDTH;
       self->step_times != NULL
       && step * WEFT_STEP_WIDTH < MIN (beyond, weft_step_chart_get_extent (self));
       step++)
    widen (&times, self->step_times[step].begin, self->step_times[step].end);

  for (WeftLaneId id = 0; self->step_times == NULL && id < causes->n_lanes; id++)
    {
      const WeftLane *lane = weft_trace_get_lane (causes->trace, id);
      guint32 first =
          weft_times_count_before (self->lanes[id].positions, lane->endpoints.count, begin);
      guint32 end =
          weft_times_count_before (self->lanes[id].positions, lane->endpoints.count, beyond);

      if (first < end)
        widen (&times,
               weft_clock_to_drawn (causes->lanes[id].clock,
                                    weft_lane_get_operation (lane, first).begin),
               weft_clock_to_drawn (causes->lanes[id].clock,
                                    weft_lane_get_operation (lane, end - 1).end));
    }

  if (times.begin > times.end || positions.begin <= WEFT_STEP_WIDTH)
    times.begin = 0;
  if (times.begin > times.end
      || positions.end >= weft_step_chart_get_extent (self) - WEFT_STEP_WIDTH)
    times.end = weft_trace_get_duration (causes->trace);

  return times;
}
