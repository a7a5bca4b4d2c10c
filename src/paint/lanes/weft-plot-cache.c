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

static WeftRange *
measure_reaches (const WeftScene *scene, WeftLaneId lane, WeftArena *arena)
{
  guint32 count = weft_trace_get_lane (scene->trace, lane)->endpoints.count;
  const WeftEndpointRef *partners = weft_trace_get_partners (scene->trace, lane);
  WeftRange *reaches = weft_arena_array (arena, WeftRange, count / WEFT_REACH_STRIDE + 1);

  for (guint32 row = 0; row < count; row++)
    {
      WeftRange *reach = &reaches[row / WEFT_REACH_STRIDE];
      WeftEndpointRef other = partners[row];

      if (row % WEFT_REACH_STRIDE == 0)
        *reach = (WeftRange){ G_MAXINT64, G_MININT64 };
      if (weft_partner_is_endpoint (other))
        {
          WeftTime time = weft_clock_to_drawn (
              weft_scene_get_clock (scene, other.lane),
              weft_scene_get_endpoint_positions (scene, other.lane)[other.row]);

          reach->begin = MIN (reach->begin, time);
          reach->end = MAX (reach->end, time);
        }
    }

  return reaches;
}

/**
 * weft_plot_cache_get_reaches:
 *
 * These find the links that cross the view with neither end in it. The trace has to be final.
 *
 * Returns: (transfer none): for each stride of the lane's endpoints, where their partners are
 */
const WeftRange *
weft_plot_cache_get_reaches (WeftPlotCache *self, const WeftScene *scene, WeftLaneId lane)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  WeftRange *reaches = g_hash_table_lookup (self->reaches, GUINT_TO_POINTER (lane));

  if (reaches == NULL)
    {
      reaches = measure_reaches (scene, lane, self->arena);
      g_hash_table_insert (self->reaches, GUINT_TO_POINTER (lane), reaches);
    }

  return reaches;
}
