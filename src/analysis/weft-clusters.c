/* Groups the lanes that communicate alike and are late alike. Each new group starts from the lane
 * that is furthest from all groups so far, so an outlier gets one of its own. */

#include "config.h"

#include "analysis/weft-clusters.h"

#include <math.h>

#include "util/weft-parallel.h"

#define MOST_CLUSTERS 16
#define N_BINS 16

/* Lanes are alike if no feature differs by more than this part of its range. */
#define TOLERANCE 0.3F

enum
{
  SENDS,
  RECEIVES,
  MEMBERS,
  OWN_DELAY,
  N_FEATURES
};

typedef struct
{
  float of[N_FEATURES][N_BINS];
} Features;

typedef struct
{
  const WeftLogical *logical;
  Features *features;
} Job;

static void
measure_lane (guint id, gpointer data)
{
  const Job *job = data;
  const WeftCausalLane *lane = &job->logical->causes->lanes[id];
  const WeftSteps *steps = job->logical->steps[WEFT_STEPS_ALIGNED];
  Features *features = &job->features[id];
  guint32 stage = 0;

  for (guint32 row = 0; row < lane->count; row++)
    {
      guint bin;

      /* By stage and not by step, since the ranks of a pipeline do the same thing at different
       * steps. */
      while (steps->stage_ends[stage] < steps->of[id][row])
        stage++;
      bin = (guint64) stage * N_BINS / steps->n_stages;

      features->of[SENDS + weft_causal_lane_get_role (lane, row)][bin]++;
      features->of[OWN_DELAY][bin] +=
          weft_logical_measure (job->logical, WEFT_MEASURE_DIFFERENTIAL_LATENESS,
                                (WeftEndpointRef){ id, row }, WEFT_PART_COMPUTATION);
    }
}

static void
normalise (Features *features, guint n_lanes)
{
  for (guint feature = 0; feature < N_FEATURES; feature++)
    {
      float greatest = 1;

      for (guint i = 0; i < n_lanes * N_BINS; i++)
        greatest = MAX (greatest, features[i / N_BINS].of[feature][i % N_BINS]);
      for (guint i = 0; i < n_lanes * N_BINS; i++)
        features[i / N_BINS].of[feature][i % N_BINS] /= greatest;
    }
}

static float
get_distance (const Features *a, const Features *b)
{
  float distance = 0;

  for (guint feature = 0; feature < N_FEATURES; feature++)
    for (guint bin = 0; bin < N_BINS; bin++)
      distance = MAX (distance, fabsf (a->of[feature][bin] - b->of[feature][bin]));

  return distance;
}

/**
 * weft_cluster_lanes:
 *
 * Returns: (transfer full) (array): a cluster for each lane, counted from 0
 */
guint32 *
weft_cluster_lanes (const WeftLogical *logical)
{
  guint n_lanes = logical->causes->n_lanes;
  g_autofree Features *features = g_new0 (Features, n_lanes);
  g_autofree float *distances = g_new0 (float, n_lanes);
  guint32 *clusters = g_new0 (guint32, n_lanes);
  WeftLaneId centre = 0;

  weft_parallel_for (n_lanes, measure_lane, &(Job){ logical, features });
  normalise (features, n_lanes);

  for (guint32 cluster = 0;
       cluster < MIN (MOST_CLUSTERS, n_lanes) && (cluster == 0 || distances[centre] > TOLERANCE);
       cluster++)
    {
      WeftLaneId furthest = 0;

      for (WeftLaneId lane = 0; lane < n_lanes; lane++)
        {
          float distance = get_distance (&features[lane], &features[centre]);

          if (cluster == 0 || distance < distances[lane])
            {
              distances[lane] = distance;
              clusters[lane] = cluster;
            }
          if (distances[lane] > distances[furthest])
            furthest = lane;
        }
      centre = furthest;
    }

  return clusters;
}
