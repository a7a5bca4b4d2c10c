/* Profiles and time series. The fixtures are recorded; streams from write_stream() are made up. */

#include "config.h"

#include "caliper/stream-writer.h"

#include <math.h>

#include "describe/weft-describe.h"
#include "paint/charts/weft-flame.h"

static WeftProfile *
get_profile (WeftTrace *trace, guint n_profiles, guint index)
{
  g_autoptr (GPtrArray) profiles = weft_trace_dup_attachments (trace, WEFT_TYPE_PROFILE);

  g_assert_cmpuint (profiles->len, ==, n_profiles);

  return profiles->pdata[index];
}

static guint32
find_metric (WeftProfile *profile, const char *name)
{
  for (guint32 i = 0; i < weft_profile_get_n_metrics (profile); i++)
    if (g_str_equal (name, weft_profile_get_metric_name (profile, i)))
      return i;

  g_assert_not_reached ();
}

/* The frames, row by row, as "name:own/total". */
static void
assert_tree (WeftProfile *profile, const char *metric, guint32 part, const char *expected)
{
  g_autoptr (WeftCallTree) tree = weft_call_tree_new (profile, find_metric (profile, metric), part);
  g_autoptr (GString) dump = g_string_new (NULL);

  for (guint32 i = 1; i < tree->n_frames; i++)
    g_string_append_printf (dump, "%s%s:%g/%g", i > 1 ? " " : "", weft_call_tree_get_name (tree, i),
                            tree->frames[i].own, tree->frames[i].total);
  g_assert_cmpstr (dump->str, ==, expected);
}

/* The recording has the time of each region both with and without its children. */
static void
test_own_and_total_agree (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source ("tests/fixtures/caliper/profile.cali");
  WeftProfile *profile = get_profile (trace, 1, 0);
  g_autoptr (WeftCallTree) added = weft_call_tree_new (profile, 0, WEFT_PROFILE_ALL_PARTS);
  g_autoptr (WeftCallTree) given =
      weft_call_tree_new (profile, find_metric (profile, "time (inc)"), WEFT_PROFILE_ALL_PARTS);

  g_assert_cmpstr (weft_trace_get_preferred_view (trace), ==, "statistics");
  g_assert_cmpuint (weft_trace_get_n_lanes (trace), ==, 0);
  g_assert_cmpuint (weft_profile_get_n_metrics (profile), ==, 3);
  g_assert_cmpuint (find_metric (profile, "time"), ==, 0);
  g_assert_cmpfloat (weft_profile_get_metric (profile, 0)->nanoseconds, ==, 1e9);

  g_assert_cmpuint (added->n_frames, ==, 12);
  g_assert_cmpfloat (added->outside, ==, 0.000166789);
  for (guint32 i = 0; i < added->n_frames; i++)
    {
      g_assert_true (fabs (added->frames[i].total - given->frames[i].total) < 2e-8);
      g_assert_true (fabs (added->frames[i].own - given->frames[i].own) < 2e-8);
    }
}

static void
test_ranks (void)
{
  g_autofree char *path = write_stream (
      "ranks.cali", "mpi.rank=4 region=a region=late sum#x=1 max#x=1 aggregate.slot=2\n"
                    "mpi.rank=4 region=a region=early sum#x=2 max#x=5 aggregate.slot=1\n"
                    "mpi.rank=2 region=a region=late sum#x=10 max#x=3 aggregate.slot=3\n");
  g_autoptr (WeftTrace) trace = weft_test_load (path);
  WeftProfile *profile = get_profile (trace, 1, 0);

  g_assert_cmpuint (weft_profile_get_n_parts (profile), ==, 2);
  g_assert_cmpstr (weft_profile_get_part (profile, 0)->label, ==, "Rank 2");
  assert_tree (profile, "sum#x", WEFT_PROFILE_ALL_PARTS, "a:0/13 early:2/2 late:11/11");
  assert_tree (profile, "sum#x", 0, "a:0/10 late:10/10");
  assert_tree (profile, "max#x", WEFT_PROFILE_ALL_PARTS, "a:nan/nan early:5/nan late:3/nan");
}

static void
test_runs_stay_apart (void)
{
  g_autofree char *folder = weft_test_scratch_path ("runs");
  g_autoptr (WeftTrace) trace = NULL;

  g_free (write_stream ("runs/1.cali", "mpi.rank=0 region=a sum#x=1\n!mpi.world.size=2"));
  g_free (write_stream ("runs/2.cali", "mpi.rank=1 region=a sum#x=2\n!mpi.world.size=2"));
  g_free (write_stream ("runs/3.cali", "mpi.rank=1 region=a sum#x=4\n!mpi.world.size=2"));
  g_free (write_stream ("runs/4.cali", "mpi.rank=2 region=a sum#x=8\n!mpi.world.size=3"));
  g_free (write_stream ("runs/5.cali", "region=a avg#inclusive#sum#x=16"));
  g_free (write_stream (
      "runs/6.cali", "region=a avg#inclusive#sum#x=32\nregion=a region=b avg#inclusive#sum#x=2"));
  trace = weft_test_load (folder);

  assert_tree (get_profile (trace, 5, 0), "sum#x", WEFT_PROFILE_ALL_PARTS, "a:3/3");
  assert_tree (get_profile (trace, 5, 1), "sum#x", WEFT_PROFILE_ALL_PARTS, "a:4/4");
  assert_tree (get_profile (trace, 5, 2), "sum#x", WEFT_PROFILE_ALL_PARTS, "a:8/8");
  assert_tree (get_profile (trace, 5, 4), "avg#inclusive#sum#x", 0, "a:30/32 b:2/2");
  g_assert_cmpstr (weft_profile_get_title (get_profile (trace, 5, 4)), ==, "6.cali");
}

static void
test_samples (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source ("tests/fixtures/caliper/samples.cali");
  WeftProfile *profile = get_profile (trace, 1, 0);
  g_autoptr (WeftCallTree) tree =
      weft_call_tree_new (profile, find_metric (profile, "Sampled time"), 0);
  g_autofree char *one = weft_profile_format_value (profile, tree->metric, 1);

  /* All but the five snapshots that the program pushed. */
  g_assert_cmpfloat (tree->frames[0].total + (isnan (tree->outside) ? 0 : tree->outside), ==, 69);
  g_assert_cmpstr (one, ==, "2.000 ms");
  g_assert_cmpstr (weft_trace_get_preferred_view (trace), ==, "");
}

static void
test_time_series (void)
{
  g_autofree char *path = write_stream (
      "series.cali", "timeseries.snapshot=0 timeseries.starttime=1700000000.5 region=a sum#x=1\n"
                     "timeseries.snapshot=0 timeseries.starttime=1700000000.5 region=b sum#x=2\n"
                     "timeseries.snapshot=1 timeseries.starttime=1700000002.5 region=a sum#x=4\n");
  g_autoptr (WeftTrace) trace = weft_test_load (path);
  const WeftSeries *series = weft_trace_get_lane (trace, 0)->series;

  g_assert_cmpuint (series->count, ==, 2);
  g_assert_cmpint (series->times[1], ==, 2 * WEFT_NANOSECONDS_PER_SECOND);
  g_assert_cmpfloat (series->values[0], ==, 3);
  g_assert_cmpfloat (series->values[1], ==, 4);
  assert_tree (get_profile (trace, 1, 0), "sum#x", 0, "a:5/5 b:2/2");
}

static void
test_series_by_iteration (void)
{
  g_autofree char *path =
      write_stream ("blocks.cali", "spot.channel=regionprofile region=a sum#x=9\n"
                                   "spot.channel=timeseries loop=main block=0 sum#x=1\n"
                                   "spot.channel=timeseries loop=main block=50 sum#x=2\n");
  g_autoptr (WeftTrace) trace = weft_test_load (path);

  g_assert_cmpuint (weft_trace_get_ticks_per_second (trace), ==, WEFT_AXIS_ORDER);
  g_assert_cmpint (weft_trace_get_lane (trace, 0)->series->times[1], ==, 50);
  assert_tree (get_profile (trace, 1, 0), "sum#x", 0, "a:9/9");
}

static void
test_description (void)
{
  g_autofree char *path = write_stream (
      "told.cali", "mpi.rank=0 region=a sum#x=1\nmpi.rank=0 region=a region=b sum#x=2\n"
                   "mpi.rank=1 region=a region=b sum#x=4\n!user=me");
  g_autoptr (WeftTrace) trace = weft_test_load (path);
  g_autoptr (WeftDescription) call =
      weft_describe (trace, (WeftRef){ WEFT_REF_CALL, 0, WEFT_PROFILE_ALL_PARTS, 1 });
  g_autoptr (WeftDescription) run =
      weft_describe (trace, (WeftRef){ WEFT_REF_CALL, 0, 1, WEFT_PROFILE_ROOT });

  g_assert_cmpstr (call->title, ==, "a");
  g_assert_cmpstr (weft_description_lookup (call, "sum#x"), ==, "7, self 1");
  g_assert_cmpstr (weft_description_lookup (call, "Rank 1"), ==, "4, self 0");
  g_assert_cmpstr (weft_description_lookup (run, "sum#x"), ==, "4, self 0");
  g_assert_cmpstr (weft_description_lookup (run, "user"), ==, "me");
}

/* Whatever a click finds is what is painted there. */
static void
test_flame (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source ("data/samples/caliper-profile.cali");
  g_autoptr (WeftCallTree) tree =
      weft_call_tree_new (get_profile (trace, 1, 0), 0, WEFT_PROFILE_ALL_PARTS);
  g_autoptr (WeftText) text = weft_text_new ();
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 400, 100);
  cairo_t *cr = cairo_create (surface);
  const guint32 *pixels = (guint32 *) cairo_image_surface_get_data (surface);
  WeftFlame flame = { tree,
                      weft_palette_get (FALSE),
                      { .width = 400, .height = 100, .row_height = 10 },
                      WEFT_NONE,
                      WEFT_NONE,
                      trace };
  guint n_hits = 0;

  for (guint32 frame = 1; frame < tree->n_frames; frame++)
    {
      guint y = 10 * tree->frames[frame].depth + 4;

      weft_viewport_show (&flame.viewport, weft_flame_get_range (&flame, frame), 0.5);
      weft_flame_paint (&flame, cr, text);
      cairo_surface_flush (surface);
      g_assert_cmpuint (weft_flame_pick (&flame, 101, y), ==, frame);
      g_assert_cmpuint (weft_flame_pick (&flame, 298, y), ==, frame);
      g_assert_cmpuint (weft_flame_pick (&flame, 98, y), !=, frame);
      g_assert_cmphex (pixels[400 * y + 200] | 0xff000000, ==,
                       weft_palette_get_name_colour (flame.palette, weft_trace_get_catalog (trace),
                                                     weft_call_tree_get_name_id (tree, frame)));
      n_hits++;
    }
  g_assert_cmpuint (n_hits, >, 20);

  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

static void
test_render (void)
{
  g_autofree char *path = weft_test_source_path ("data/samples/caliper-profile.cali");
  g_autofree char *picture = weft_test_scratch_path ("flame.svg");
  g_auto (WeftTestRun) good =
      weft_test_run_cli ("render", path, "--metric", "Calls", "--rank", "3", "-o", picture, NULL);
  g_auto (WeftTestRun) bad =
      weft_test_run_cli ("render", path, "--metric", "none", "-o", picture, NULL);

  g_assert_cmpint (good.status, ==, 0);
  g_assert_true (g_file_test (picture, G_FILE_TEST_EXISTS));
  g_assert_cmpint (bad.status, ==, 2);
  g_assert_nonnull (strstr (bad.errors, "This profile has: time, Calls"));
}

static void
test_samples_without_a_rank (void)
{
  g_autofree char *path =
      write_stream ("mixed.cali", "region=a cali.sampler.pc=1 time.offset.ns=1\n"
                                  "region=b aggregate.slot=0 count=3 mpi.rank=2\n");
  g_autoptr (WeftTrace) trace = weft_test_load (path);
  WeftProfile *profile = get_profile (trace, 1, 0);

  g_assert_cmpuint (weft_profile_get_n_parts (profile), ==, 1);
  g_assert_cmpuint (weft_profile_get_part (profile, 0)->rank, ==, 2);
  g_assert_cmpuint (weft_trace_get_lane_info (trace, 0)->rank, ==, 2);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/caliper/profiles/own-and-total-agree", test_own_and_total_agree);
  g_test_add_func ("/caliper/profiles/ranks", test_ranks);
  g_test_add_func ("/caliper/profiles/runs-stay-apart", test_runs_stay_apart);
  g_test_add_func ("/caliper/profiles/samples", test_samples);
  g_test_add_func ("/caliper/profiles/samples-without-a-rank", test_samples_without_a_rank);
  g_test_add_func ("/caliper/profiles/time-series", test_time_series);
  g_test_add_func ("/caliper/profiles/series-by-iteration", test_series_by_iteration);
  g_test_add_func ("/caliper/profiles/description", test_description);
  g_test_add_func ("/caliper/profiles/flame", test_flame);
  g_test_add_func ("/caliper/profiles/render", test_render);

  return g_test_run ();
}
