/* An index gives the answers of its source. */

#include "config.h"

#include <fcntl.h>
#include <glib/gstdio.h>

#include "analysis/weft-clock-repair.h"
#include "index/answers.h"
#include "index/weft-index.h"
#include "loading/weft-option.h"
#include "support/weft-test-program.h"

static char *samples;

static void
test_sample (gconstpointer name)
{
  g_autofree char *input = g_build_filename (samples, name, NULL);
  g_autofree char *expected = answers_collect (input, FALSE);
  g_autofree char *index = answers_build_index (input);
  g_autofree char *got = answers_collect (input, TRUE);
  gboolean was_read;
  g_autoptr (WeftTrace) trace = answers_open (input, NULL, &was_read);

  g_assert_cmpstr (got, ==, expected);
  g_assert_false (was_read);
  g_assert_cmpstr (weft_trace_get_title (trace), ==, name);
}

static void
test_any_name_finds_it (void)
{
  static const char *const names[] = { "", "eztrace_log.otf2", "eztrace_log.def", "eztrace_log" };
  g_autofree char *folder = weft_test_copy_folder ("data/samples/eztrace-late");
  g_autofree char *index = answers_build_index (folder);
  g_autofree char *renamed = g_strconcat (folder, "-renamed", NULL);
  g_autofree char *picture = g_build_filename (renamed, "eztrace_log.png", NULL);

  g_assert_true (g_str_has_suffix (index, "/eztrace_log.otf2.weft-index"));
  g_assert_no_errno (g_rename (folder, renamed));
  g_assert_true (g_file_set_contents (picture, "no part of the trace", -1, NULL));

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *input = g_build_filename (renamed, names[i], NULL);
      gboolean was_read;
      g_autoptr (WeftTrace) trace = answers_open (input, NULL, &was_read);

      g_assert_false (was_read);
    }
}

static void
test_options_have_their_own (void)
{
  g_autofree char *folder = weft_test_copy_folder ("data/samples");
  g_autofree char *input = g_build_filename (folder, "synthetic-ring.paje", NULL);
  g_autofree char *plain = answers_build_index (input);
  g_auto (WeftTestRun) built = weft_test_run_cli ("index", "--option=unit=ms", input, NULL);
  g_auto (WeftTestRun) seconds = weft_test_run_cli ("info", "--json", input, NULL);
  g_auto (WeftTestRun) got = weft_test_run_cli ("info", "--json", "--option=unit=ms", input, NULL);
  g_auto (WeftTestRun) expected =
      weft_test_run_cli ("info", "--json", "--option=unit=ms", "--no-index", input, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (input);
  g_autoptr (GPtrArray) offers = weft_option_array_new ();
  g_autofree char *notice = NULL;
  g_autoptr (WeftTrace) trace =
      weft_open (&file, 1, &(WeftLoadOptions){ .offers = offers },
                 &(WeftOpenPolicy) WEFT_OPEN_POLICY_INIT, &notice, NULL, NULL);

  g_assert_cmpuint (answers_count_files (folder, WEFT_INDEX_SUFFIX), ==, 2);
  g_assert_cmpstr (got.output, ==, expected.output);
  g_assert_cmpstr (got.output, !=, seconds.output);

  g_assert_cmpuint (offers->len, ==, 1);
  g_assert_true (g_strv_contains (((const WeftOption *) offers->pdata[0])->choices, "ms"));
}

static void
test_keeps_secrets (void)
{
  g_autofree char *input = weft_test_write ("secret.fragile", "fragile finish\n", -1);
  g_autofree char *index = NULL;
  GStatBuf status;

  g_assert_no_errno (g_chmod (input, 0600));
  index = answers_build_index (input);
  g_assert_no_errno (g_stat (index, &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0600);
}

static void
test_refusals (void)
{
  g_autofree char *input = weft_test_write ("refused.fragile", "fragile finish\n", -1);
  g_autofree char *index = answers_build_index (input);
  g_auto (WeftTestRun) opened = weft_test_run_cli ("info", index, NULL);
  g_auto (WeftTestRun) device = weft_test_run_cli ("index", "/dev/null", NULL);
  g_auto (WeftTestRun) nothing = weft_test_run_cli ("index", NULL);

  g_assert_cmpint (opened.status, ==, 1);
  g_assert_nonnull (strstr (opened.errors, "This is an index"));
  g_assert_cmpint (device.status, ==, 1);
  g_assert_nonnull (strstr (device.errors, "Only local files"));
  g_assert_cmpint (nothing.status, ==, 2);
}

static void
assert_same_lane (WeftTrace *got, WeftTrace *expected, WeftLaneId lane)
{
  const WeftEndpoints *endpoints = &weft_trace_get_lane (expected, lane)->endpoints;
  g_autofree char *got_spans = weft_test_dump_track (got, lane, 0);
  g_autofree char *expected_spans = weft_test_dump_track (expected, lane, 0);
  gsize size = endpoints->count * sizeof (WeftEndpointRef);

  g_assert_cmpstr (got_spans, ==, expected_spans);
  g_assert_cmpmem (weft_trace_get_partners (got, lane), size,
                   weft_trace_get_partners (expected, lane), size);
  for (guint32 row = 0; row < endpoints->count; row++)
    g_assert_cmpint (
        weft_clock_to_drawn (weft_trace_get_clock (got, lane),
                             weft_trace_get_lane (got, lane)->endpoints.times[row]),
        ==, weft_clock_to_drawn (weft_trace_get_clock (expected, lane), endpoints->times[row]));
}

/* Traces in memory, with clocks that drift, as one that was slow to load is written. */
static void
test_random_programs (void)
{
  g_autofree char *input = weft_test_write ("stand-in.fragile", "fragile finish\n", -1);
  g_autofree char *path = weft_test_scratch_path ("random-index");
  g_autoptr (GFile) named = g_file_new_for_path (input);
  g_autoptr (WeftSurvey) survey = weft_survey_new (&named, 1, &(WeftLoadOptions){ 0 }, NULL);
  g_autoptr (GPtrArray) offers = weft_option_array_new ();

  for (guint round = 0; round < 20; round++)
    {
      g_autoptr (WeftTestProgram) program = weft_test_program_new (&(WeftTestProgramShape){
          g_test_rand_int_range (2, 9), 200, .skew = round % 3 * 5000, .drift = round % 2 * 0.1 });
      g_autoptr (WeftTrace) expected = weft_repair_clocks (program->trace);
      g_autoptr (WeftBlockFile) file = weft_block_file_new (
          g_open (path, O_RDWR | O_CREAT | O_TRUNC, 0600), weft_team_get_alone ());
      g_autoptr (WeftTrace) got = NULL;

      g_assert_true (weft_index_write (survey, file, expected, offers, NULL));
      g_assert_true (weft_index_check_head (survey, file, NULL));
      g_assert_true (weft_index_verify (file, NULL, NULL));
      got = weft_index_read (survey, file, NULL, NULL);

      g_assert_cmpint (weft_trace_get_duration (got), ==, weft_trace_get_duration (expected));
      g_assert_cmpmem (weft_trace_get_counts (got), sizeof (WeftCounts),
                       weft_trace_get_counts (expected), sizeof (WeftCounts));
      for (WeftLaneId lane = 0; lane < program->n_ranks; lane++)
        {
          assert_same_lane (got, expected, lane);
          assert_same_lane (weft_trace_get_recorded (got), program->trace, lane);
        }
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (GDir) dir = NULL;
  g_autofree char *copy = NULL;

  g_setenv ("WEFT_LOADER_PATH", FRAGILE_LOADER_FOLDER, TRUE);
  weft_test_init (&argc, &argv);

  samples = copy = weft_test_copy_folder ("data/samples");
  dir = g_dir_open (samples, 0, NULL);
  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_strconcat ("/index/sample/", name, NULL);

      g_test_add_data_func_full (path, g_strdup (name), test_sample, g_free);
    }

  g_test_add_func ("/index/any-name-finds-it", test_any_name_finds_it);
  g_test_add_func ("/index/options-have-their-own", test_options_have_their_own);
  g_test_add_func ("/index/keeps-secrets", test_keeps_secrets);
  g_test_add_func ("/index/refusals", test_refusals);
  g_test_add_func ("/index/random-programs", test_random_programs);

  return g_test_run ();
}
