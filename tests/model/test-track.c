#include "config.h"

#include "support/weft-test.h"

typedef struct
{
  WeftBuilder *builder;
  WeftLaneBuilder *lane;
  WeftTrace *trace;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->builder = weft_builder_new ("test");
  fixture->lane = weft_builder_open_lane (
      fixture->builder,
      weft_builder_add_lane (fixture->builder, &(WeftLaneInfo) WEFT_LANE_INFO_INIT));
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  g_clear_object (&fixture->builder);
  g_clear_object (&fixture->trace);
}

static WeftNameId
name (Fixture *fixture, const char *text)
{
  return weft_catalog_add_plain_name (weft_builder_get_catalog (fixture->builder), text,
                                      weft_category_guess (text));
}

static const WeftLane *
finish (Fixture *fixture)
{
  fixture->trace = weft_builder_finish (fixture->builder, NULL);

  return weft_trace_get_lane (fixture->trace, 0);
}

static void
assert_track (Fixture *fixture, guint track, const char *expected)
{
  g_autofree char *dump = weft_test_dump_track (fixture->trace, 0, track);

  g_assert_cmpstr (dump, ==, expected);
}

static void
test_broken_nesting (Fixture *fixture, gconstpointer data)
{
  weft_lane_builder_leave (fixture->lane, 0, name (fixture, "early"), 0);
  weft_lane_builder_enter (fixture->lane, 1, name (fixture, "main"), 0);
  weft_lane_builder_enter (fixture->lane, 2, name (fixture, "try"), 0);
  weft_lane_builder_enter (fixture->lane, 3, name (fixture, "throw"), 0);
  weft_lane_builder_leave (fixture->lane, 5, name (fixture, "try"), 0);
  weft_lane_builder_enter (fixture->lane, 4, name (fixture, "late"), 0);
  weft_lane_builder_leave (fixture->lane, 7, 0, 0);
  weft_lane_builder_add_instant (fixture->lane, 9, name (fixture, "exit"), 0);

  g_assert_cmpuint (finish (fixture)->instants.count, ==, 2);
  assert_track (fixture, 0, "main[1,9](try[2,5](throw[3,5]) late[5,7])");
  g_assert_true (weft_test_has_diagnostic (fixture->trace, "run backwards"));
  g_assert_true (weft_test_has_diagnostic (fixture->trace, "end no open span"));
  g_assert_true (weft_test_has_diagnostic (fixture->trace, "never end"));
}

static void
test_loose_spans (Fixture *fixture, gconstpointer data)
{
  weft_lane_builder_add_span (fixture->lane, (WeftRange){ 2, 4 }, name (fixture, "inner"),
                              WEFT_SPAN_NESTED, 0);
  weft_lane_builder_add_span (fixture->lane, (WeftRange){ 8, 12 }, name (fixture, "overlap"),
                              WEFT_SPAN_NESTED, 0);
  weft_lane_builder_add_span (fixture->lane, (WeftRange){ 2, 10 }, name (fixture, "outer"),
                              WEFT_SPAN_NESTED, 0);
  weft_lane_builder_add_span (fixture->lane, (WeftRange){ 3, 4 }, name (fixture, "async"),
                              WEFT_SPAN_ASIDE, 0);

  g_assert_cmpuint (finish (fixture)->n_tracks, ==, 2);
  assert_track (fixture, 0, "outer[2,10](inner[2,4])");
  assert_track (fixture, 1, "async[3,4] overlap[8,12]");
}

static const WeftTrack *
build_random_track (Fixture *fixture)
{
  const WeftNameId names[] = { name (fixture, "work"), name (fixture, "MPI_Send"),
                               name (fixture, "omp_for") };
  WeftTime time = 0;

  /* The bias changes, so that the stack gets deep and comes back across many strides. */
  for (guint i = 0; i < 20000; i++)
    {
      time += g_test_rand_int_range (0, 5);
      if (weft_lane_builder_get_depth (fixture->lane) == 0
          || g_test_rand_double () < (i / 2500 % 2 == 0 ? 0.6 : 0.39))
        weft_lane_builder_enter (fixture->lane, time, names[g_test_rand_int_range (0, 3)], 0);
      else
        weft_lane_builder_leave (fixture->lane, time, 0, 0);
    }

  return &finish (fixture)->tracks[0];
}

static void
test_tree_agrees_with_a_stack (Fixture *fixture, gconstpointer data)
{
  const WeftTrack *track = build_random_track (fixture);
  g_autofree guint32 *stack = g_new0 (guint32, track->n_edges + 1);
  guint32 depth = 0;

  stack[0] = WEFT_NONE;
  for (guint32 edge = 0; edge < track->n_edges; edge++)
    {
      guint32 wanted;

      if (weft_track_enters (track, edge))
        {
          g_assert_cmpuint (weft_track_find_parent (track, edge), ==, stack[depth]);
          stack[++depth] = edge;
        }
      else
        {
          g_assert_cmpuint (weft_track_find_end (track, stack[depth--]), ==, edge);
        }

      wanted = g_test_rand_int_range (1, depth + 3);
      g_assert_cmpuint (weft_track_get_depth (track, edge), ==, depth);
      g_assert_cmpuint (weft_track_find_innermost (track, edge), ==, stack[depth]);
      g_assert_cmpuint (weft_track_find_open_span (track, edge, wanted), ==,
                        wanted <= depth ? stack[wanted] : WEFT_NONE);
    }
}

static void
test_sums_agree_with_a_scan (Fixture *fixture, gconstpointer data)
{
  const WeftTrack *track = build_random_track (fixture);

  for (guint round = 0; round < 200; round++)
    {
      WeftTime time = g_test_rand_int_range (-10, track->times[track->n_edges - 1] + 10);
      WeftShares expected = { { 0 } };
      WeftShares shares;

      for (guint32 edge = 0; edge + 1 < track->n_edges; edge++)
        expected.of[weft_name_id_get_category (weft_track_get_name (track, edge))] +=
            MIN (track->times[edge + 1], time) - MIN (track->times[edge], time);
      expected.of[WEFT_CATEGORY_NONE] = 0;

      weft_track_sum_before (track, time, &shares);
      g_assert_cmpmem (&shares, sizeof shares, &expected, sizeof expected);
    }
}

/* Busy stretches and stalls, so that cells hold many edges, one, or none. */
static void
test_grid_agrees_with_the_edges (Fixture *fixture, gconstpointer data)
{
  const WeftNameId names[] = { name (fixture, "work"), name (fixture, "MPI_Send") };
  const WeftTrack *track;
  WeftTime time = 1000;

  for (guint i = 0; i < 120000; i++)
    {
      weft_lane_builder_enter (fixture->lane, time, names[g_test_rand_bit ()], 0);
      time += g_test_rand_int_range (0, i % 1000 == 0 ? 20000 : 20);
      weft_lane_builder_leave (fixture->lane, time, 0, 0);
    }
  track = &finish (fixture)->tracks[0];
  g_assert_cmpint (track->grid.step, >, 0);

  for (guint round = 0; round < 20000; round++)
    {
      WeftTime asked = g_test_rand_int_range (0, time + 2000);
      WeftShares got = { { 0 } }, expected;
      guint32 n_edges, estimate;
      WeftTime near = weft_track_sum_near (track, asked, &n_edges, &got);

      weft_track_sum_before (track, near, &expected);
      got.of[WEFT_CATEGORY_NONE] = 0;
      g_assert_cmpmem (&got, sizeof got, &expected, sizeof expected);
      g_assert_true (near <= asked && near > asked - track->grid.step);
      g_assert_cmpuint (n_edges, ==, weft_times_count_before (track->times, track->n_edges, near));

      g_assert_cmpuint (weft_grid_count_before (&track->grid, track->times, track->n_edges, asked),
                        ==, weft_times_count_before (track->times, track->n_edges, asked));

      weft_grid_estimate_counts (&track->grid, &asked, 1, &estimate);
      g_assert_cmpuint (
          estimate, >=,
          weft_times_count_before (track->times, track->n_edges, asked - track->grid.step));
      g_assert_cmpuint (
          estimate, <=,
          weft_times_count_before (track->times, track->n_edges, asked + track->grid.step));
    }
}

static void
test_counting_a_row_of_pixels (Fixture *fixture, gconstpointer data)
{
  const WeftTrack *track = build_random_track (fixture);
  WeftTime bounds[500];
  guint32 counts[G_N_ELEMENTS (bounds)];

  for (guint i = 0; i < G_N_ELEMENTS (bounds); i++)
    bounds[i] = i == 0
                    ? -50
                    : bounds[i - 1] + g_test_rand_int_range (0, 1 << g_test_rand_int_range (1, 12));
  weft_times_count_before_each (track->times, track->n_edges, bounds, G_N_ELEMENTS (bounds),
                                counts);

  for (guint32 i = 0, expected = 0; i < G_N_ELEMENTS (bounds); i++)
    {
      while (expected < track->n_edges && track->times[expected] < bounds[i])
        expected++;
      g_assert_cmpuint (counts[i], ==, expected);
    }
}

static void
test_extremes_agree_with_a_scan (Fixture *fixture, gconstpointer data)
{
  WeftCounterId counter =
      weft_catalog_add_counter (weft_builder_get_catalog (fixture->builder), &(WeftCounter){ 0 });
  const WeftSeries *series;

  for (guint i = 0; i < 9000; i++)
    weft_lane_builder_add_sample (fixture->lane, i, counter,
                                  g_test_rand_int_range (-100000, 100000), 0);
  series = &finish (fixture)->series[0];

  for (guint round = 0; round < 300; round++)
    {
      guint32 first = g_test_rand_int_range (0, series->count);
      guint32 end = g_test_rand_int_range (first, series->count) + 1;
      WeftExtremes extremes = weft_series_get_extremes (series, first, end);
      double least = G_MAXDOUBLE, greatest = -G_MAXDOUBLE;

      for (guint32 i = first; i < end; i++)
        {
          least = MIN (least, series->values[i]);
          greatest = MAX (greatest, series->values[i]);
        }
      g_assert_cmpint (extremes.least, ==, least);
      g_assert_cmpint (extremes.greatest, ==, greatest);
    }
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add ("/track/broken-nesting", Fixture, NULL, set_up, test_broken_nesting, tear_down);
  g_test_add ("/track/loose-spans", Fixture, NULL, set_up, test_loose_spans, tear_down);
  g_test_add ("/track/tree", Fixture, NULL, set_up, test_tree_agrees_with_a_stack, tear_down);
  g_test_add ("/track/sums", Fixture, NULL, set_up, test_sums_agree_with_a_scan, tear_down);
  g_test_add ("/track/grid", Fixture, NULL, set_up, test_grid_agrees_with_the_edges, tear_down);
  g_test_add ("/track/pixels", Fixture, NULL, set_up, test_counting_a_row_of_pixels, tear_down);
  g_test_add ("/series/extremes", Fixture, NULL, set_up, test_extremes_agree_with_a_scan,
              tear_down);

  return g_test_run ();
}
