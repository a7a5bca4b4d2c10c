#include "config.h"

#include "paint/lanes/weft-plot-cache.h"

#include "model/lanes/weft-track-builder.h"

struct _WeftPlotCache
{
  GMutex mutex;
  WeftScene scene; /* keeps alive what the keys point into */
  WeftArena *arena;
  GHashTable *levels;  /* by track */
  GHashTable *reaches; /* by lane */
};

/**
 * weft_plot_cache_new:
 *
 * Returns: (transfer full)
 */
WeftPlotCache *
weft_plot_cache_new (void)
{
  WeftPlotCache *self = g_new0 (WeftPlotCache, 1);

  g_mutex_init (&self->mutex);
  self->levels = g_hash_table_new (NULL, NULL);
  self->reaches = g_hash_table_new (NULL, NULL);

  return self;
}

void
weft_plot_cache_free (WeftPlotCache *self)
{
  g_hash_table_unref (self->levels);
  g_hash_table_unref (self->reaches);
  g_clear_pointer (&self->arena, weft_arena_unref);
  weft_scene_clear (&self->scene);
  g_mutex_clear (&self->mutex);
  g_free (self);
}

/* Forgets what does not hold for @scene. No other thread may be using the cache. */
void
weft_plot_cache_prepare (WeftPlotCache *self, const WeftScene *scene)
{
  if (scene->trace == self->scene.trace && scene->chart == self->scene.chart
      && scene->tint == self->scene.tint)
    return;

  g_hash_table_remove_all (self->levels);
  g_hash_table_remove_all (self->reaches);
  g_clear_pointer (&self->arena, weft_arena_unref);
  self->arena = weft_arena_new ();
  weft_arena_adopt_all (self->arena);
  weft_scene_clear (&self->scene);
  weft_scene_copy (
      &(WeftScene){ .trace = scene->trace, .chart = scene->chart, .tint = scene->tint },
      &self->scene);
}

static WeftTrack *
split_into_levels (const WeftTrack *track, WeftArena *arena)
{
  guint n_levels = MIN (track->max_depth, WEFT_MAX_LEVELS);
  g_autofree WeftTrackBuilder *builders = g_new0 (WeftTrackBuilder, n_levels);
  WeftTrack *levels = weft_arena_array (arena, WeftTrack, n_levels);
  guint32 depth = 0;

  for (guint32 edge = 0; edge < track->n_edges; edge++)
    {
      gboolean enters = weft_track_enters (track, edge);
      guint32 level = enters ? depth++ : --depth;

      if (level < n_levels)
        weft_track_builder_add_edge (&builders[level], track->times[edge],
                                     enters ? track->words[edge] : 0, 0);
    }

  for (guint level = 0; level < n_levels; level++)
    {
      levels[level] = weft_track_builder_finish (&builders[level], arena);
      weft_track_builder_clear (&builders[level]);
    }

  return levels;
}

static const WeftTrack *
get_level (WeftPlotCache *self, const WeftTrack *track, guint level)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  WeftTrack *levels = g_hash_table_lookup (self->levels, track);

  if (levels == NULL)
    {
      levels = split_into_levels (track, self->arena);
      g_hash_table_insert (self->levels, (gpointer) track, levels);
    }

  return &levels[level - 1];
}

/**
 * weft_plot_cache_get_track:
 *
 * Returns: (transfer none) (nullable): the spans of @row; those at one depth as a track of their
 * own
 */
const WeftTrack *
weft_plot_cache_get_track (WeftPlotCache *self, const WeftScene *scene, const WeftRow *row)
{
  const WeftTrack *track = weft_scene_get_row_track (scene, row);

  return row->kind == WEFT_ROW_LEVEL && track != NULL ? get_level (self, track, row->level) : track;
}

static void
widen (WeftRange *reaches, guint32 stride, guint32 row, WeftRange times)
{
  WeftRange *own = &reaches[row / stride];

  *own = row % stride == 0
             ? times
             : (WeftRange){ MIN (own->begin, times.begin), MAX (own->end, times.end) };
}

static void
measure_wide_stride (WeftReaches *self, const WeftScene *scene, WeftLaneId lane, guint32 count)
{
  const WeftEndpointRef *partners = weft_trace_get_partners (scene->trace, lane);
  guint32 row = self->n_measured;

  for (self->n_measured += MIN (WEFT_WIDE_REACH_STRIDE, count - row); row < self->n_measured; row++)
    {
      WeftEndpointRef other = partners[row];
      WeftRange times = { G_MAXINT64, G_MININT64 };

      if (weft_partner_is_endpoint (other))
        times.begin = times.end =
            weft_clock_to_drawn (weft_scene_get_clock (scene, other.lane),
                                 weft_scene_get_endpoint_positions (scene, other.lane)[other.row]);

      widen (self->narrow, WEFT_REACH_STRIDE, row, times);
      widen (self->wide, WEFT_WIDE_REACH_STRIDE, row, times);
    }
}

/**
 * weft_plot_cache_get_reaches:
 * @scene: its trace has to be final
 * @patience: (inout): the time that is left for measuring. The rest waits for the next call
 *
 * Returns: (transfer none)
 */
const WeftReaches *
weft_plot_cache_get_reaches (WeftPlotCache *self,
                             const WeftScene *scene,
                             WeftLaneId lane,
                             GTimeSpan *patience)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  WeftReaches *reaches = g_hash_table_lookup (self->reaches, GUINT_TO_POINTER (lane));
  guint32 count = weft_trace_get_lane (scene->trace, lane)->endpoints.count;

  if (reaches == NULL)
    {
      reaches = weft_arena_array (self->arena, WeftReaches, 1);
      *reaches = (WeftReaches){
        .narrow = weft_arena_array (self->arena, WeftRange, count / WEFT_REACH_STRIDE + 1),
        .wide = weft_arena_array (self->arena, WeftRange, count / WEFT_WIDE_REACH_STRIDE + 1),
      };
      g_hash_table_insert (self->reaches, GUINT_TO_POINTER (lane), reaches);
    }

  while (reaches->n_measured<count && * patience> 0)
    {
      *patience += g_get_monotonic_time ();
      measure_wide_stride (reaches, scene, lane, count);
      *patience -= g_get_monotonic_time ();
    }

  return reaches;
}
