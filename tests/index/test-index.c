/* An index gives the answers of its source. */

#include "config.h"

#include <fcntl.h>
#include <glib/gstdio.h>

#include "analysis/weft-clock-repair.h"
#include "graph/weft-graph-diff.h"
#include "index/answers.h"
#include "index/weft-index.h"
#include "loading/weft-option.h"
#include "model/weft-trace-coding.h"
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

/* Runs are often kept as files of one name, each in its folder. */
static void
test_order_of_inputs (void)
{
  g_autofree char *first = weft_test_copy_folder ("data/samples");
  g_autofree char *second = weft_test_copy_folder ("tests/fixtures/bgv");
  g_autofree char *third = weft_test_copy_folder ("tests/fixtures/bgv");
  g_autofree char *a = g_build_filename (first, "graal-fib.bgv.gz", NULL);
  g_autofree char *b = g_build_filename (second, "jdk10-fib.bgv", NULL);
  g_autofree char *c = g_build_filename (third, "jdk10-fib.bgv", NULL);
  g_autofree char *other = g_build_filename (third, "jdk11-quirks.bgv", NULL);
  g_auto (WeftTestRun) built = { 0 };
  g_auto (WeftTestRun) got = { 0 };
  g_auto (WeftTestRun) expected = { 0 };

  g_assert_no_errno (g_rename (other, c));
  built = weft_test_run_cli ("index", a, b, c, NULL);
  got = weft_test_run_cli ("list", a, c, b, NULL);
  expected = weft_test_run_cli ("list", "--no-index", a, c, b, NULL);

  g_assert_cmpint (built.status, ==, 0);
  g_assert_cmpstr (got.output, ==, expected.output);
}

/* Whether @input had to be read. */
static gboolean
is_read (const char *input)
{
  gboolean was_read;

  g_object_unref (answers_open (input, NULL, &was_read));

  return was_read;
}

/* A link to an anchor is the same trace. A lone file may be shown by the name that it is given. */
static void
test_links_spoil_nothing (void)
{
  g_autofree char *folder = weft_test_copy_folder ("data/samples/eztrace-late");
  g_autofree char *anchor = g_build_filename (folder, "eztrace_log.otf2", NULL);
  g_autofree char *anchor_link = weft_test_scratch_path ("latest.otf2");
  g_autofree char *file = weft_test_write ("linked.fragile", "fragile finish\n", -1);
  g_autofree char *file_link = weft_test_scratch_path ("latest.fragile");

  g_assert_no_errno (symlink (anchor, anchor_link));
  g_assert_no_errno (symlink (file, file_link));
  g_free (answers_build_index (anchor));
  g_free (answers_build_index (file));

  g_assert_true (is_read (file_link));
  g_assert_false (is_read (file));
  g_assert_false (is_read (anchor_link));
  g_assert_false (is_read (anchor));
}

/* The colours of an indexed graph are copies, and no longer the loader's own. */
static void
test_compares_with_unindexed (void)
{
  g_autofree char *folder = weft_test_copy_folder ("tests/fixtures/bgv");
  g_autofree char *input = g_build_filename (folder, "jdk10-fib.bgv", NULL);
  g_autofree char *index = answers_build_index (input);
  gboolean was_read;
  g_autoptr (WeftTrace) indexed = answers_open (input, NULL, &was_read);
  g_autoptr (WeftTrace) loaded = weft_test_load (input);
  g_autoptr (WeftTrace) again = weft_test_load (input);
  WeftGraphSet *set = weft_trace_get_graphs (loaded);
  WeftGraphSet *plain_set = weft_trace_get_graphs (again);
  WeftGraphSet *indexed_set = weft_trace_get_graphs (indexed);
  const WeftGraph *last = weft_graph_set_get_graph (set, weft_graph_set_get_n_graphs (set) - 1);
  g_autoptr (WeftGraphDiff) expected =
      weft_graph_diff_new (plain_set, weft_graph_set_get_graph (plain_set, 0), set, last);
  g_autoptr (WeftGraphDiff) got =
      weft_graph_diff_new (indexed_set, weft_graph_set_get_graph (indexed_set, 0), set, last);

  g_assert_cmpuint (got->merged.n_nodes, >, last->n_nodes);
  for (guint32 row = 0; row < got->merged.n_nodes; row++)
    g_assert_cmpuint (got->merged.nodes[row].category, ==, expected->merged.nodes[row].category);
  for (guint32 row = 0; row < got->merged.n_edges; row++)
    g_assert_cmpuint (got->merged.edges[row].kind, ==, expected->merged.edges[row].kind);
}

static void
test_own_loader_changes (void)
{
  g_autofree char *input = weft_test_write ("own.fragile", "fragile finish\n", -1);
  g_autofree char *index = answers_build_index (input);
  g_autofree char *folder = weft_test_scratch_path ("loaders");
  g_autofree char *variable = g_strconcat ("WEFT_LOADER_PATH=", folder, NULL);
  g_autofree char *plugin = NULL;
  g_auto (WeftTestRun) run = { 0 };
  gsize size;

  g_assert_true (g_file_get_contents (FRAGILE_LOADER_FOLDER "/fragile.so", &plugin, &size, NULL));
  g_free (weft_test_write ("loaders/fragile.so", plugin, size));
  run = weft_test_spawn (
      (const char *[]){ "env", variable, weft_test_get_cli (), "info", input, NULL });

  g_assert_nonnull (strstr (run.errors, "another version"));
}

static int
index_and_get_mode (const char *input)
{
  g_auto (WeftTestRun) run = weft_test_run_cli ("index", "--force", input, NULL);
  GStatBuf status;

  g_assert_no_errno (g_stat (g_strchomp (run.output), &status));

  return status.st_mode & 0777;
}

static void
test_keeps_secrets_of_parts (void)
{
  g_autofree char *folder = weft_test_copy_folder ("data/samples/eztrace-late");
  g_autofree char *events = g_build_filename (folder, "eztrace_log", NULL);
  g_autofree char *one = g_build_filename (events, "0.evt", NULL);
  g_autoptr (GPtrArray) files = weft_test_list_files (folder);

  umask (022);
  for (guint i = 0; i < files->len; i++)
    g_assert_no_errno (g_chmod (files->pdata[i], 0644));
  g_assert_no_errno (g_chmod (folder, 0755));
  g_assert_no_errno (g_chmod (events, 0755));
  g_assert_cmpint (index_and_get_mode (folder), ==, 0644);

  g_assert_no_errno (g_chmod (events, 0750));
  g_assert_cmpint (index_and_get_mode (folder), ==, 0640);

  g_assert_no_errno (g_chmod (one, 0600));
  g_assert_cmpint (index_and_get_mode (folder), ==, 0600);
}

static void
test_keeps_secrets (void)
{
  g_autofree char *input = weft_test_write ("secret.fragile", "fragile finish\n", -1);

  g_assert_no_errno (g_chmod (input, 0600));
  g_assert_cmpint (index_and_get_mode (input), ==, 0600);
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

/* Their directory is written and read in several batches. */
static void
test_many_lanes (void)
{
  const guint n_lanes = 70000;
  g_autoptr (GString) text = g_string_new ("[");
  g_autofree char *input = NULL;
  g_autofree char *index = NULL;
  g_autoptr (WeftTrace) trace = NULL;
  gboolean was_read;

  for (guint i = 0; i < n_lanes; i++)
    g_string_append_printf (text, "{\"ph\":\"X\",\"pid\":1,\"tid\":%u,\"ts\":0,\"dur\":%u},", i,
                            i + 1);
  input = weft_test_write ("many.json", text->str, text->len);
  index = answers_build_index (input);
  trace = answers_open (input, NULL, &was_read);

  g_assert_false (was_read);
  g_assert_cmpuint (weft_trace_get_n_lanes (trace), ==, n_lanes);
  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    g_assert_cmpint (weft_trace_get_lane (trace, lane)->tracks[0].times[1], ==, 1000 * (lane + 1));
}

static void
test_impossible_range (void)
{
  static const WeftRange range = { 1234567, 7654321 };
  g_autoptr (WeftBuilder) builder = weft_builder_new ("");
  g_autoptr (GPtrArray) attachments = g_ptr_array_new ();
  g_autoptr (WeftArena) arena = weft_arena_new ();
  g_auto (WeftCodec) writer = weft_codec_for_writing (NULL);
  g_autoptr (WeftTrace) trace = NULL;
  char *coded;

  weft_builder_include_range (builder, range);
  trace = weft_builder_finish (builder, NULL);
  weft_trace_write (trace, &writer);
  coded = memmem (writer.output.data, writer.output.length, &range, sizeof range);
  g_assert_nonnull (coded);

  for (int is_damaged = FALSE; is_damaged <= TRUE; is_damaged++)
    {
      g_auto (WeftCodec) reader =
          weft_codec_for_reading (writer.output.data, writer.output.length, NULL, arena);
      g_autoptr (WeftTrace) copy = weft_trace_read (&reader, "", attachments);

      g_assert_cmpint (copy == NULL, ==, is_damaged);
      memcpy (coded, &(WeftTime){ G_MININT64 }, sizeof (WeftTime));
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
  g_test_add_func ("/index/keeps-secrets-of-parts", test_keeps_secrets_of_parts);
  g_test_add_func ("/index/order-of-inputs", test_order_of_inputs);
  g_test_add_func ("/index/links-spoil-nothing", test_links_spoil_nothing);
  g_test_add_func ("/index/compares-with-unindexed", test_compares_with_unindexed);
  g_test_add_func ("/index/own-loader-changes", test_own_loader_changes);
  g_test_add_func ("/index/refusals", test_refusals);
  g_test_add_func ("/index/impossible-range", test_impossible_range);
  g_test_add_func ("/index/many-lanes", test_many_lanes);
  g_test_add_func ("/index/random-programs", test_random_programs);

  return g_test_run ();
}
