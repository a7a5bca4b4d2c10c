/* One pass over the edges in a range, on all cores. */

#include "config.h"

#include "statistics/weft-call-walk.h"

#include "util/weft-key-table.h"
#include "util/weft-parallel.h"

/* A fixed number, so that sums round in the same way on every machine. */
#define MOST_WALKERS 32

#define LONGEST_BINNED 0x1p62

/* Shared among the walkers, unless that leaves each fewer than the second. */
#define MOST_PATHS 400000
#define FEWEST_PATHS 40000

/* A call path. Loops repeat themselves, so the last child and its successor save most look-ups. */
typedef struct
{
  WeftProfileNode node;
  guint32 last_child;
  guint32 successor;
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
  WeftCounterId counter;
  GCancellable *cancellable;
  double scale;
  WeftLaneId lane;
  WeftLaneId end_lane;
  guint32 track;

  WeftDetail detail;
  guint32 depth_limit;
  gsize most_paths;

  guint32 *paths_by_name;
  WeftKeyTable path_ids;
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
  while ((n_kept += counts[depth]) <= self->most_paths / 2)
    depth++;

  self->depth_limit = MIN (self->depth_limit, MAX (depth - 1, 1));
  self->most_paths += self->most_paths / 2;
}

static guint32
add_path (Walker *self, guint32 parent, WeftNameId name)
{
  guint32 id = weft_key_table_add (&self->path_ids, &(guint64){ weft_id_pair (parent, name) }, 1);
  guint32 depth =
      parent != WEFT_NONE ? weft_vector_index (&self->paths, Path, parent).depth + 1 : 0;

  if (id == self->paths.length)
    *weft_vector_push (&self->paths, Path) = (Path){
      .node = { name, parent }, .depth = depth, .lane = WEFT_NONE, .tally = WEFT_TALLY_NONE
    };
  if (self->paths.length > self->most_paths)
    limit_depth (self);

  return id;
}

static inline guint32
find_function (Walker *self, WeftNameId name)
{
  guint32 *path = &self->paths_by_name[weft_name_id_get_index (name)];

  if (G_UNLIKELY (*path == WEFT_PROFILE_ROOT))
    *path = add_path (self, WEFT_PROFILE_ROOT, name);

  return *path;
}

static inline guint32
find_path (Walker *self, guint32 parent, WeftNameId name)
{
  Path *paths = self->paths.data;
  guint32 previous = paths[parent].last_child;
  guint32 id = paths[previous].successor;

  if (paths[id].node.name != name || paths[id].node.parent != parent)
    {
      id = add_path (self, parent, name);
      paths = self->paths.data;
      paths[previous].successor = id;
    }

  return paths[parent].last_child = id;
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
  else
    path = find_path (
        self, self->detail == WEFT_DETAIL_PATH ? caller->path : find_function (self, caller->name),
        name);

  weft_vector_index (&self->paths, Path, path).n_open++;
  *call = (Call){ path, edge, name, TRUE, now, 0 };
}

G_ALWAYS_INLINE static inline void
leave (Walker *self, Call *call, double now)
{
  Path *path = &weft_vector_index (&self->paths, Path, call->path);
  double total = (now - call->entered) * self->scale;

  call[-1].inside += now - call->entered;
  if (!call->is_counted)
    return;

  if (G_UNLIKELY (path->lane != self->lane))
    {
      path->lane = self->lane;
      path->share = self->shares.length;
      *weft_vector_push (&self->shares, WeftProfileCell) =
          (WeftProfileCell){ call->path, self->lane, 0 };
    }
  weft_vector_index (&self->shares, WeftProfileCell, path->share).value +=
      now - call->entered - call->inside;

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
                        weft_name_id_get_category (path->node.name), get_span (self, call->edge));
}

static void
walk_track (Walker *self, const WeftLane *lane, WeftRange range)
{
  const WeftTrack *track = &lane->tracks[self->track];
  guint32 first = weft_times_count_before (track->times, track->n_edges, range.begin);
  guint32 end = weft_times_count_before (track->times, track->n_edges, range.end);
  guint32 n_open = first > 0 ? weft_track_get_depth (track, first - 1) : 0;
  WeftMeter meter = weft_meter_start (lane, self->counter, range.begin);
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
walk_lanes (guint index, gpointer walkers)
{
  Walker *self = &((Walker *) walkers)[index];
  const WeftSubject *subject = self->subject;
  g_autofree guint32 *paths_by_name =
      g_new0 (guint32, weft_catalog_get_n_names (weft_trace_get_catalog (subject->trace)));

  self->paths_by_name = paths_by_name;
  add_path (self, WEFT_NONE, 0);
  for (; self->lane < self->end_lane && !g_cancellable_is_cancelled (self->cancellable);
       self->lane++)
    {
      const WeftLane *lane = weft_trace_get_lane (subject->trace, self->lane);
      WeftRange range = weft_subject_get_lane_range (subject, self->lane);

      if (range.begin < range.end && weft_subject_has_calls_of (subject, self->lane))
        for (self->track = 0; self->track < lane->n_tracks; self->track++)
          walk_track (self, lane, range);
    }
}

/* Sums are kept in the meter's own units until here, where whole ticks add up exactly. */
static void
merge_walker (Walker *self, WeftProfile *profile, WeftCallStats *stats, WeftVector *tallies)
{
  g_autofree guint32 *nodes = g_new0 (guint32, self->paths.length);

  for (gsize i = 0; i < self->paths.length; i++)
    {
      Path *path = &weft_vector_index (&self->paths, Path, i);

      if (path->depth > stats->depth_limit)
        continue;
      if (i != WEFT_PROFILE_ROOT)
        nodes[i] = weft_profile_add_node (profile, nodes[path->node.parent], path->node.name);
      if (nodes[i] == tallies->length)
        *weft_vector_push (tallies, WeftTally) = WEFT_TALLY_NONE;
      path->tally.total *= self->scale;
      path->tally.sum *= self->scale;
      weft_tally_add (&weft_vector_index (tallies, WeftTally, nodes[i]), &path->tally);
    }

  for (gsize i = 0; i < self->shares.length; i++)
    {
      WeftProfileCell share = weft_vector_index (&self->shares, WeftProfileCell, i);

      if (nodes[share.node] == WEFT_PROFILE_ROOT)
        continue;
      share = (WeftProfileCell){ nodes[share.node], share.part, share.value * self->scale };
      weft_vector_index (tallies, WeftTally, share.node).own += share.value;
      *weft_vector_push (&stats->shares, WeftProfileCell) = share;
    }
  weft_histogram_merge (&stats->durations, &self->durations);

  weft_key_table_clear (&self->path_ids);
  weft_vector_clear (&self->paths);
  weft_vector_clear (&self->shares);
}

void
weft_walk_calls (const WeftSubject *subject,
                 WeftCounterId counter,
                 WeftProfile *profile,
                 WeftCallStats *stats,
                 GCancellable *cancellable)
{
  guint64 n_lanes = weft_trace_get_n_lanes (subject->trace);
  guint n_walkers = MIN (n_lanes, MOST_WALKERS);
  guint n_scouts = stats->detail == WEFT_DETAIL_PATH && n_walkers == MOST_WALKERS;
  g_autofree Walker *walkers = g_new (Walker, n_walkers);
  WeftVector tallies = { 0 };

  for (guint i = 0; i < n_walkers; i++)
    walkers[i] = (Walker){
      .subject = subject,
      .counter = counter,
      .cancellable = cancellable,
      .scale = weft_quantity_get_scale (subject->quantity, subject->trace, counter),
      .detail = stats->detail,
      .depth_limit = WEFT_NONE,
      .most_paths = stats->detail == WEFT_DETAIL_PATH ? MAX (MOST_PATHS / n_walkers, FEWEST_PATHS)
                                                      : G_MAXSIZE,
      .lane = n_lanes * i / n_walkers,
      .end_lane = n_lanes * (i + 1) / n_walkers,
    };

  /* If the first of many meets too many paths, the others need not find that out again. */
  if (n_scouts > 0)
    walk_lanes (0, walkers);
  for (guint i = 1; i < n_walkers; i++)
    walkers[i].depth_limit = walkers[0].depth_limit;
  weft_parallel_for (n_walkers - n_scouts, walk_lanes, walkers + n_scouts);

  stats->depth_limit = WEFT_NONE;
  for (guint i = 0; i < n_walkers; i++)
    stats->depth_limit = MIN (stats->depth_limit, walkers[i].depth_limit);

  *weft_vector_push (&tallies, WeftTally) = WEFT_TALLY_NONE;
  for (guint i = 0; i < n_walkers; i++)
    merge_walker (&walkers[i], profile, stats, &tallies);
  stats->tallies = tallies.data;
}
