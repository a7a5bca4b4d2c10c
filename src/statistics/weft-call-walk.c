/* One pass over the edges in a range, on all cores. */

#include "config.h"

#include "statistics/weft-call-walk.h"

#include "util/weft-parallel.h"
#include "util/weft-path-tree.h"

/* Their number depends on the trace alone, so that sums round in the same way on every machine.
 * Each has tables of its own, which have to be worth making and merging. */
#define MOST_WALKERS 32
#define SPANS_PER_WALKER 1000000

#define LONGEST_BINNED 0x1p62

/* Shared among the walkers, unless that leaves each fewer than the second. */
#define MOST_PATHS 400000
#define FEWEST_PATHS 40000

/* The paths that stay go on multiplying, and each further cut throws work away. */
#define KEPT_DIVISOR 10

/* What is known of one of a walker's paths. */
typedef struct
{
  guint32 depth;
  guint32 n_open;
  WeftLaneId lane;
  gsize share;
  WeftTally tally;
} Path;

typedef struct
{
  guint32 path; /* of a call that the filter rejects, that of its caller */
  guint32 edge;
  WeftNameId name; /* like @path */
  gboolean is_counted;
  double entered;
  double inside;
} Call;

/* Walks some neighbouring lanes. */
typedef struct
{
  const WeftSubject *subject;
  const WeftSamples *samples;
  const WeftSeries *const *side;
  GCancellable *cancellable;
  double scale;
  WeftLaneId lane;
  WeftLaneId end_lane;
  guint32 track;

  WeftDetail detail;
  guint32 depth_limit;
  gsize most_paths;
  gboolean gives_up; /* in place of limiting the depth */

  guint32 *paths_by_name;
  WeftPathTree path_ids;
  WeftVector paths;
  WeftVector shares;
  WeftHistogram durations;
} Walker;

/* Gives up the deepest paths. Those that stay have missed no call. */
static void
limit_depth (Walker *self)
{
  g_autofree guint32 *counts = g_new0 (guint32, self->paths.length + 1);
  gsize n_kept = 0;
  guint32 depth = 0;

  for (gsize i = 0; i < self->paths.length; i++)
    counts[weft_vector_index (&self->paths, Path, i).depth]++;
  while ((n_kept += counts[depth]) <= self->most_paths / KEPT_DIVISOR)
    depth++;

  self->depth_limit = self->gives_up ? 0 : MIN (self->depth_limit, MAX (depth - 1, 1));
  self->most_paths += self->most_paths / 2;
}

static void
start_path (Walker *self, guint32 parent)
{
  guint32 depth =
      parent != WEFT_NONE ? weft_vector_index (&self->paths, Path, parent).depth + 1 : 0;

  *weft_vector_push (&self->paths, Path) =
      (Path){ .depth = depth, .lane = WEFT_NONE, .tally = WEFT_TALLY_NONE };
  if (self->paths.length > self->most_paths)
    limit_depth (self);
}

/* @id is what the walker's tree has just returned. */
static inline guint32
take_path (Walker *self, guint32 id)
{
  if (G_UNLIKELY (id == self->paths.length))
    start_path (self, weft_path_tree_get (&self->path_ids, id)->parent);

  return id;
}

G_ALWAYS_INLINE static inline guint32
find_path (Walker *self, guint32 parent, WeftNameId name)
{
  return take_path (self, weft_path_tree_add (&self->path_ids, parent, name));
}

/* For few paths that come in no order, one look-up by hash is quicker than a list. */
static inline guint32
find_common_path (Walker *self, guint32 parent, WeftNameId name)
{
  return take_path (self, weft_path_tree_add_by_hash (&self->path_ids, parent, name));
}

G_ALWAYS_INLINE static inline guint32
find_function (Walker *self, WeftNameId name)
{
  guint32 *path = &self->paths_by_name[weft_name_id_get_index (name)];

  if (G_UNLIKELY (*path == WEFT_PROFILE_ROOT))
    *path = find_path (self, WEFT_PROFILE_ROOT, name);

  return *path;
}

static inline WeftRef
get_span (const Walker *self, guint32 edge)
{
  return (WeftRef){ WEFT_REF_SPAN, self->lane, self->track, edge };
}

static inline gboolean
is_at_limit (const Walker *self, const Call *call)
{
  return self->depth_limit != WEFT_NONE
         && weft_vector_index (&self->paths, Path, call->path).depth >= self->depth_limit;
}

/* The caller is just below @call on the stack, here and in the next function. */
G_ALWAYS_INLINE static inline void
enter (Walker *self, Call *call, const WeftTrack *track, guint32 edge, double now)
{
  WeftNameId name = weft_track_get_name (track, edge);
  const Call *caller = call - 1;
  guint32 path;

  if (!weft_criteria_accepts_call (self->subject->filter, name, get_span (self, edge))
      || is_at_limit (self, caller))
    {
      *call = (Call){ .path = caller->path, .name = caller->name, .entered = now };
      return;
    }

  if (self->detail <= WEFT_DETAIL_DURATIONS || caller->name == 0)
    path = find_function (self, name);
  else if (self->detail == WEFT_DETAIL_CALLER)
    path = find_common_path (self, find_function (self, caller->name), name);
  else
    path = find_path (self, caller->path, name);

  weft_vector_index (&self->paths, Path, path).n_open++;
  *call = (Call){ path, edge, name, TRUE, now, 0 };
}

static inline WeftProfileCell *
get_share (Walker *self, guint32 id)
{
  Path *path = &weft_vector_index (&self->paths, Path, id);

  if (G_UNLIKELY (path->lane != self->lane))
    {
      path->lane = self->lane;
      path->share = self->shares.length;
      *weft_vector_push (&self->shares, WeftProfileCell) = (WeftProfileCell){ id, self->lane, 0 };
    }

  return &weft_vector_index (&self->shares, WeftProfileCell, path->share);
}

G_ALWAYS_INLINE static inline void
leave (Walker *self, Call *call, double now)
{
  Path *path = &weft_vector_index (&self->paths, Path, call->path);
  double total = (now - call->entered) * self->scale;

  call[-1].inside += now - call->entered;
  if (!call->is_counted)
    return;

  if (self->detail == WEFT_DETAIL_FUNCTION)
    get_share (self, call->path)->value += now - call->entered - call->inside;
  path->tally.own += now - call->entered - call->inside;

  if (call[-1].name == 0)
    weft_vector_index (&self->paths, Path, WEFT_PROFILE_ROOT).tally.total += now - call->entered;
  path->tally.total += --path->n_open == 0 ? now - call->entered : 0;
  path->tally.calls++;
  path->tally.sum += now - call->entered;
  path->tally.least = MIN (path->tally.least, total);
  if (G_UNLIKELY (total > path->tally.greatest))
    {
      path->tally.greatest = total;
      path->tally.example = get_span (self, call->edge);
    }
  if (self->detail == WEFT_DETAIL_DURATIONS)
    weft_histogram_add (&self->durations, (gint64) CLAMP (total, 0, LONGEST_BINNED),
                        weft_name_id_get_category (call->name), get_span (self, call->edge));
}

static void
walk_track (Walker *self, const WeftLane *lane, WeftRange range)
{
  const WeftTrack *track = &lane->tracks[self->track];
  guint32 first = weft_times_count_before (track->times, track->n_edges, range.begin);
  guint32 end = weft_times_count_before (track->times, track->n_edges, range.end);
  guint32 n_open = first > 0 ? weft_track_get_depth (track, first - 1) : 0;
  WeftMeter meter = weft_meter_start (self->side, self->lane, range.begin);
  double now = weft_meter_read (&meter, range.begin);
  g_autofree Call *stack = g_new (Call, (gsize) track->max_depth + 1);
  Call *top = stack;

  *top = (Call){ .path = WEFT_PROFILE_ROOT };
  for (guint32 depth = 1; depth <= n_open; depth++)
    {
      guint32 span = weft_track_find_open_span (track, first - 1, depth);

      /* One that ends just as the range begins is no part of it. */
      top++;
      if (track->times[weft_track_find_end (track, span)] > range.begin)
        enter (self, top, track, span, now);
      else
        *top = (Call){ .path = top[-1].path, .name = top[-1].name, .entered = now };
    }

  for (guint32 edge = first; edge < end; edge++)
    {
      now = weft_meter_read (&meter, track->times[edge]);
      if (!weft_track_enters (track, edge))
        {
          leave (self, top--, now);
          continue;
        }

      enter (self, ++top, track, edge, now);
      if (!top->is_counted && is_at_limit (self, top))
        edge = weft_track_find_end (track, edge) - 1;
    }

  for (now = weft_meter_read (&meter, range.end); top > stack; top--)
    leave (self, top, now);
}

static void
walk_next_lane (Walker *self)
{
  const WeftSubject *subject = self->subject;
  const WeftLane *lane = weft_trace_get_lane (subject->trace, self->lane);
  WeftRange range = weft_subject_get_lane_range (subject, self->lane);

  if (range.begin < range.end && weft_subject_has_calls_of (subject, self->lane)
      && weft_samples_cover (self->samples, self->lane))
    for (self->track = 0; self->track < lane->n_tracks; self->track++)
      walk_track (self, lane, range);
  self->lane++;
}

static void
walk_lanes (guint index, gpointer walkers)
{
  Walker *self = &((Walker *) walkers)[index];

  while (self->lane < self->end_lane && !g_cancellable_is_cancelled (self->cancellable))
    walk_next_lane (self);
}

/* Sums are kept in the meter's own units until here, where whole ticks add up exactly. */
static void
merge_walker (Walker *self, WeftProfile *profile, WeftCallStats *stats, WeftVector *tallies)
{
  g_autofree guint32 *nodes = g_new0 (guint32, self->paths.length);

  for (gsize i = 0; i < self->paths.length; i++)
    {
      Path *path = &weft_vector_index (&self->paths, Path, i);
      const WeftPathNode *node = weft_path_tree_get (&self->path_ids, i);

      if (path->depth > stats->depth_limit)
        continue;
      if (i != WEFT_PROFILE_ROOT)
        nodes[i] = weft_profile_add_node (profile, nodes[node->parent], node->label);
      if (nodes[i] == tallies->length)
        *weft_vector_push (tallies, WeftTally) = WEFT_TALLY_NONE;
      path->tally.own *= self->scale;
      path->tally.total *= self->scale;
      path->tally.sum *= self->scale;
      weft_tally_add (&weft_vector_index (tallies, WeftTally, nodes[i]), &path->tally);
    }

  for (gsize i = 0; i < self->shares.length; i++)
    {
      WeftProfileCell share = weft_vector_index (&self->shares, WeftProfileCell, i);

      *weft_vector_push (&stats->shares, WeftProfileCell) =
          (WeftProfileCell){ nodes[share.node], share.part, share.value * self->scale };
    }
  weft_histogram_merge (&stats->durations, &self->durations);
}

static void
clear_walker (gpointer data)
{
  Walker *self = data;

  g_free (self->paths_by_name);
  weft_path_tree_clear (&self->path_ids);
  weft_vector_clear (&self->paths);
  weft_vector_clear (&self->shares);
}

static guint64
count_edges (WeftTrace *trace, WeftLaneId id)
{
  const WeftLane *lane = weft_trace_get_lane (trace, id);
  guint64 count = 0;

  for (guint32 i = 0; i < lane->n_tracks; i++)
    count += lane->tracks[i].n_edges;

  return count;
}

/* Copies of @model, among which the lanes are shared so that each has about as many calls. */
static GArray *
make_walkers (const Walker *model)
{
  WeftTrace *trace = model->subject->trace;
  guint64 n_spans = weft_trace_get_counts (trace)->spans;
  guint64 n_wanted = MIN (2 + n_spans / SPANS_PER_WALKER, MOST_WALKERS);
  GArray *walkers = g_array_new (FALSE, FALSE, sizeof (Walker));
  guint64 n_edges = 0;

  g_array_set_clear_func (walkers, clear_walker);
  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace);)
    {
      Walker walker = *model;

      walker.lane = lane;
      do
        n_edges += count_edges (trace, lane++);
      while (lane < weft_trace_get_n_lanes (trace)
             && (n_edges < 2 * n_spans * (walkers->len + 1) / n_wanted
                 || walkers->len + 1 == n_wanted));
      walker.end_lane = lane;
      g_array_append_val (walkers, walker);
    }

  for (guint i = 0; i < walkers->len; i++)
    {
      Walker *walker = &g_array_index (walkers, Walker, i);

      walker->paths_by_name =
          g_new0 (guint32, weft_catalog_get_n_names (weft_trace_get_catalog (trace)));
      walker->most_paths = model->detail == WEFT_DETAIL_PATH
                               ? MAX (MOST_PATHS / walkers->len, FEWEST_PATHS)
                               : G_MAXSIZE;
      find_path (walker, WEFT_NONE, 0);
    }

  return walkers;
}

static GArray *
run_walkers (const Walker *model, guint32 *depth_limit)
{
  GArray *array = make_walkers (model);
  Walker *walkers = (Walker *) array->data;

  /* If the first of many lanes has too many paths, the other walkers need not find that out. */
  if (model->detail == WEFT_DETAIL_PATH && array->len > 1
      && weft_trace_get_n_lanes (model->subject->trace) >= MOST_WALKERS)
    walk_next_lane (walkers);
  for (guint i = 1; i < array->len; i++)
    walkers[i].depth_limit = walkers[0].depth_limit;
  weft_parallel_for (array->len, walk_lanes, walkers);

  *depth_limit = WEFT_NONE;
  for (guint i = 0; i < array->len; i++)
    *depth_limit = MIN (*depth_limit, walkers[i].depth_limit);

  return array;
}

void
weft_walk_calls (const WeftSubject *subject,
                 WeftCounterId counter,
                 WeftProfile *profile,
                 WeftCallStats *stats,
                 GCancellable *cancellable)
{
  g_auto (WeftSamples) samples = weft_samples_find (subject->trace, subject->quantity);
  Walker model = {
    .subject = subject,
    .samples = &samples,
    .side = counter == subject->quantity.amount ? samples.amount : samples.per,
    .cancellable = cancellable,
    .scale = weft_quantity_get_scale (subject->quantity, subject->trace, counter),
    .detail = MIN (stats->detail, WEFT_DETAIL_PATH),
    .depth_limit = WEFT_NONE,
    .gives_up = stats->detail == WEFT_DETAIL_PATH_OR_CALLER,
  };
  g_autoptr (GArray) walkers = run_walkers (&model, &stats->depth_limit);
  WeftVector tallies = { 0 };

  if (stats->depth_limit == 0)
    {
      model.detail = WEFT_DETAIL_CALLER;
      g_array_unref (walkers);
      walkers = run_walkers (&model, &stats->depth_limit);
    }
  stats->detail = model.detail;

  *weft_vector_push (&tallies, WeftTally) = WEFT_TALLY_NONE;
  for (guint i = 0; i < walkers->len; i++)
    merge_walker (&g_array_index (walkers, Walker, i), profile, stats, &tallies);
  stats->tallies = tallies.data;
}
