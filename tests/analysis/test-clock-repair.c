#include "config.h"

#include "analysis/weft-clock-repair.h"
#include "model/weft-navigate.h"
#include "support/weft-test-program.h"

#define N_PROGRAMS 150

static gboolean
waits_for (const WeftCollective *collective, guint32 member, guint32 other)
{
  return collective->pattern == WEFT_PATTERN_ALL_TO_ALL
         || (collective->pattern == WEFT_PATTERN_ONE_TO_ALL && other == collective->root)
         || (collective->pattern == WEFT_PATTERN_ALL_TO_ONE && member == collective->root)
         || (collective->pattern == WEFT_PATTERN_SCAN && other < member);
}

static void
assert_consistent (WeftTrace *trace)
{
  WeftTime start = G_MAXINT64;

  for (WeftLaneId id = 0; id < weft_trace_get_n_lanes (trace); id++)
    {
      const WeftLane *lane = weft_trace_get_lane (trace, id);
      const WeftClock *clock = weft_trace_get_clock (trace, id);

      start = MIN (start, weft_clock_to_drawn (clock, lane->range.begin));
      for (guint32 i = 1; i < clock->n_knots; i++)
        g_assert_true (clock->recorded[i - 1] < clock->recorded[i]
                       && clock->drawn[i - 1] < clock->drawn[i]);

      for (WeftEndpointRef own = { id, 0 }; own.row < lane->endpoints.count; own.row++)
        if (weft_trace_get_partner (trace, own).lane != WEFT_NONE
            && weft_endpoints_get_channel (&lane->endpoints, own.row)->role == WEFT_ROLE_SEND)
          g_assert_cmpint (
              weft_trace_get_endpoint_time (trace, own), <=,
              weft_trace_get_endpoint_time (trace, weft_trace_get_partner (trace, own)));
    }
  g_assert_cmpint (start, ==, 0);

  for (guint32 id = 0; id < weft_trace_get_n_collectives (trace); id++)
    {
      WeftCollective collective = weft_trace_get_collective (trace, id);
      guint32 count = collective.n_members;

      for (guint32 i = 0; i < count * count; i++)
        if (waits_for (&collective, i / count, i % count))
          g_assert_cmpint (weft_trace_get_endpoint_start (trace, collective.members[i % count]), <=,
                           weft_trace_get_endpoint_time (trace, collective.members[i / count]));
    }
}

static void
test_consistent_is_untouched (void)
{
  for (guint i = 0; i < N_PROGRAMS; i++)
    {
      g_autoptr (WeftTestProgram) program = weft_test_program_new (
          &(WeftTestProgramShape){ .n_ranks = 2 + i % 6, .n_operations = 80, .tick = i % 3 * 100 });
      g_autoptr (WeftTrace) repaired = weft_repair_clocks (program->trace);

      g_assert_true (repaired == program->trace);
    }
}

static void
test_skew_keeps_every_duration (void)
{
  for (guint i = 0; i < N_PROGRAMS; i++)
    {
      g_autoptr (WeftTestProgram) program = weft_test_program_new (
          &(WeftTestProgramShape){ .n_ranks = 2 + i % 9, .n_operations = 150, .skew = 1000000 });
      g_autoptr (WeftTrace) repaired = weft_repair_clocks (program->trace);

      assert_consistent (repaired);
      for (WeftLaneId lane = 0; lane < program->n_ranks; lane++)
        g_assert_cmpuint (weft_trace_get_clock (repaired, lane)->n_knots, ==, 1);
    }
}

/* Time is added only inside the calls that wait. */
static void
assert_computation_is_kept (WeftTrace *trace, WeftLaneId lane)
{
  const WeftTrack *track = &weft_trace_get_lane (trace, lane)->tracks[0];
  const WeftClock *clock = weft_trace_get_clock (trace, lane);

  for (guint32 edge = 0; edge + 1 < track->n_edges; edge++)
    if (weft_name_id_get_category (weft_track_get_name (track, edge)) == WEFT_CATEGORY_COMPUTATION)
      g_assert_cmpint (weft_clock_to_drawn (clock, track->times[edge + 1])
                           - weft_clock_to_drawn (clock, track->times[edge]),
                       ==, track->times[edge + 1] - track->times[edge]);
}

static void
test_drift (void)
{
  guint n_bent = 0;

  for (guint i = 0; i < N_PROGRAMS; i++)
    {
      WeftTestProgramShape shape = {
        .n_ranks = 2 + i % 6, .n_operations = 400, .skew = 100000, .drift = 0.05, .tick = i % 2 * 60
      };
      g_autoptr (WeftTestProgram) program = weft_test_program_new (&shape);
      g_autoptr (WeftTrace) repaired = weft_repair_clocks (program->trace);

      assert_consistent (repaired);
      for (WeftLaneId lane = 0; shape.tick == 0 && lane < program->n_ranks; lane++)
        assert_computation_is_kept (repaired, lane);
      n_bent += weft_test_has_diagnostic (repaired, "drift");
    }

  g_assert_cmpuint (n_bent, >, N_PROGRAMS / 2);
}

/* Each receive of the tick pushes all those before it, which must not be done one by one. */
static void
test_crowded_tick (void)
{
  const guint n_links = 200000;
  g_autoptr (WeftBuilder) builder = weft_builder_new ("made");
  WeftScopeId scope =
      weft_catalog_add_scope (weft_builder_get_catalog (builder), &(WeftScope){ 0 });
  g_autoptr (WeftTrace) recorded = NULL;
  g_autoptr (WeftTrace) repaired = NULL;
  WeftLaneBuilder *lanes[2];

  for (gsize i = 0; i < G_N_ELEMENTS (lanes); i++)
    lanes[i] = weft_builder_open_lane (
        builder, weft_builder_add_lane (builder, &(WeftLaneInfo) WEFT_LANE_INFO_INIT));

  /* This reply leaves no room for a constant shift. */
  weft_lane_builder_link (lanes[1], 1, lanes[0], 2, scope, n_links);
  for (guint i = 0; i < n_links; i++)
    weft_lane_builder_link (lanes[0], 10 + i, lanes[1], 5, scope, i);
  recorded = weft_builder_finish (builder, NULL);
  repaired = weft_repair_clocks (recorded);

  g_assert_true (weft_test_has_diagnostic (repaired, "drift"));
  assert_consistent (repaired);
}

static void
test_recordings (void)
{
  static const char *const paths[] = { "data/samples/eztrace-late",
                                       "tests/fixtures/otf2/eztrace-ring",
                                       "tests/fixtures/otf2/eztrace-split",
                                       "tests/fixtures/otf2/synthetic-corners" };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (WeftTrace) recorded = weft_test_load_source (paths[i]);
      g_autoptr (WeftTrace) repaired = weft_repair_clocks (recorded);

      g_assert_cmpuint (weft_trace_get_counts (repaired)->backward_messages, >, 0);
      g_assert_true (weft_trace_get_recorded (repaired) == recorded);
      assert_consistent (repaired);
    }
}

/* Two ranks play ping-pong while the clock of the second falls behind. Its worker only takes a
 * lock. */
static void
test_threads_drift_together (void)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("");
  WeftCatalog *catalog = weft_builder_get_catalog (builder);
  WeftScopeId world = weft_catalog_add_scope (catalog, &(WeftScope){ .kind = WEFT_LINK_MESSAGE });
  WeftScopeId lock = weft_catalog_add_scope (catalog, &(WeftScope){ .kind = WEFT_LINK_LOCK });
  WeftLaneInfo info = WEFT_LANE_INFO_INIT;
  g_autoptr (WeftTrace) recorded = NULL;
  g_autoptr (WeftTrace) repaired = NULL;
  WeftLaneBuilder *lanes[3];

  for (guint i = 0; i < G_N_ELEMENTS (lanes); i++)
    {
      if (i < 2)
        info.group = weft_builder_add_lane_group (
            builder, &(WeftLaneGroup){ 0, WEFT_LANE_GROUP_PROCESS, WEFT_NONE, 0 });
      lanes[i] = weft_builder_open_lane (builder, weft_builder_add_lane (builder, &info));
    }

  weft_lane_builder_link (lanes[1], 0, lanes[2], 1, lock, 0);
  for (WeftTime round = 1; round <= 100; round++)
    {
      weft_lane_builder_link (lanes[0], 1000 * round, lanes[1], 990 * round + 10, world, 2 * round);
      weft_lane_builder_link (lanes[1], 990 * round + 20, lanes[0], 1000 * round + 30, world,
                              2 * round + 1);
    }
  recorded = weft_builder_finish (builder, NULL);
  repaired = weft_repair_clocks (recorded);

  assert_consistent (repaired);
  g_assert_cmpint (weft_clock_to_drawn (weft_trace_get_clock (repaired, 1), 90000), >, 90500);
  g_assert_cmpint (weft_clock_to_drawn (weft_trace_get_clock (repaired, 2), 90000), ==,
                   weft_clock_to_drawn (weft_trace_get_clock (repaired, 1), 90000));
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/clock-repair/consistent", test_consistent_is_untouched);
  g_test_add_func ("/clock-repair/skew", test_skew_keeps_every_duration);
  g_test_add_func ("/clock-repair/drift", test_drift);
  g_test_add_func ("/clock-repair/crowded-tick", test_crowded_tick);
  g_test_add_func ("/clock-repair/recordings", test_recordings);
  g_test_add_func ("/clock-repair/threads-drift-together", test_threads_drift_together);

  return g_test_run ();
}
