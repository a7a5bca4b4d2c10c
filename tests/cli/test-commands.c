#include "config.h"

#include <unistd.h>

#include "loading/weft-overwriting.h"
#include "support/weft-test.h"

static char *ring;

static void
test_info (void)
{
  g_auto (WeftTestRun) json = weft_test_run_cli ("info", "--json", ring, NULL);
  g_auto (WeftTestRun) text = weft_test_run_cli ("info", ring, NULL);

  g_assert_cmpint (json.status, ==, 0);
  g_assert_nonnull (strstr (json.output, "\"backward_messages\": 20,"));
  g_assert_nonnull (strstr (json.output, "\"duration_ns\": 281568945,"));
  g_assert_nonnull (strstr (text.output, "  Messages: 40\n"));
  g_assert_nonnull (strstr (text.output, "were shifted by up to"));
}

static void
test_pictures (void)
{
  static const char *const kinds[][2] = { { "a.png", "\x89PNG" },
                                          { "a.SVG", "<?xml" },
                                          { "a.pdf", "%PDF" } };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *path = weft_test_scratch_path (kinds[i / 2][0]);
      g_auto (WeftTestRun) run =
          weft_test_run_cli ("render", ring, "-o", path, "--size", "640x300", "--from", "0.1s",
                             "--to", "300ms", "--view", i % 2 == 0 ? "timeline" : "logical", NULL);
      g_autofree char *contents = NULL;
      gsize size;

      g_assert_cmpstr (run.errors, ==, "");
      g_assert_true (g_file_get_contents (path, &contents, &size, NULL));
      g_assert_true (g_str_has_prefix (contents, kinds[i / 2][1]));
      g_assert_cmpuint (size, >, 3000);
    }
}

static guint
count_backward (const char *csv)
{
  g_auto (GStrv) lines = g_strsplit (csv, "\n", -1);
  guint count = 0;

  g_assert_cmpuint (g_strv_length (lines), ==, 42);
  for (guint i = 1; i <= 40; i++)
    {
      g_auto (GStrv) fields = g_strsplit (lines[i], ",", -1);

      count += g_ascii_strtoll (fields[3], NULL, 10) < g_ascii_strtoll (fields[2], NULL, 10);
    }

  return count;
}

static void
test_messages (void)
{
  g_auto (WeftTestRun) repaired = weft_test_run_cli ("export", "--format", "messages", ring, NULL);
  g_auto (WeftTestRun) raw =
      weft_test_run_cli ("export", "--format", "messages", "--raw-clocks", ring, NULL);

  g_assert_true (g_str_has_prefix (
      repaired.output,
      "sender,receiver,send_ns,receive_ns,bytes,tag,communicator,send_clock,receive_clock\n0,1,"));
  g_assert_true (g_str_has_suffix (repaired.output, ",4,9,MPI_COMM_WORLD,79,80\n"));
  g_assert_cmpuint (count_backward (repaired.output), ==, 0);
  g_assert_cmpuint (count_backward (raw.output), ==, 20);
}

static void
assert_refused (WeftTestRun run, int status, const char *message)
{
  g_assert_cmpint (run.status, ==, status);
  g_assert_cmpstr (run.output, ==, "");
  g_assert_nonnull (strstr (run.errors, message));
  weft_test_run_clear (&run);
}

static void
test_wrong_calls (void)
{
  g_autofree char *picture = weft_test_write ("kept.png", "old", -1);
  g_autofree char *missing = weft_test_scratch_path ("no\033[2Jsuch");
  g_autofree char *contents = NULL;

  assert_refused (weft_test_run_cli ("paint", NULL), 2, "No such command");
  assert_refused (weft_test_run_cli ("info", NULL), 2, "No input");
  assert_refused (weft_test_run_cli ("info", "--jason", ring, NULL), 2, "--jason");
  assert_refused (weft_test_run_cli ("export", ring, NULL), 2, "messages");
  assert_refused (weft_test_run_cli ("render", ring, "-o", "a.gif", NULL), 2, ".png");
  assert_refused (weft_test_run_cli ("render", ring, "-o", picture, "--size", "big", NULL), 2,
                  "WIDTHxHEIGHT");
  assert_refused (weft_test_run_cli ("render", ring, "-o", picture, "--from", "3min", NULL), 2,
                  "not a time");
  assert_refused (weft_test_run_cli ("render", ring, "-o", picture, "--from", "9s", NULL), 2,
                  "after the last event");
  assert_refused (weft_test_run_cli ("render", missing, "-o", picture, NULL), 1, "no␛[2Jsuch");

  g_assert_true (g_file_get_contents (picture, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, "old");
}

static void
test_inputs_are_never_written (void)
{
  g_autofree char *folder = weft_test_copy_folder ("tests/fixtures/otf2/eztrace-ring");
  g_autofree char *anchor = g_build_filename (folder, "eztrace_log.otf2", NULL);
  g_autofree char *definitions = g_build_filename (folder, "eztrace_log.def", NULL);
  g_autofree char *events = g_build_filename (folder, "eztrace_log", "0.evt", NULL);
  const char *names[] = { folder, anchor, definitions, events };
  g_autoptr (WeftTrace) trace = weft_test_load (folder);
  g_autoptr (GFile) file = g_file_new_for_path (events);

  /* The window has only the trace to go by. */
  g_assert_false (weft_check_not_source (file, trace, NULL));

  for (guint input = 0; input < G_N_ELEMENTS (names); input++)
    for (guint output = 1; output < G_N_ELEMENTS (names); output++)
      assert_refused (weft_test_run_cli ("export", "--format", "messages", names[input], "-o",
                                         names[output], NULL),
                      2, "is an input");
}

static void
test_link_to_an_anchor (void)
{
  g_autofree char *anchor = g_build_filename (ring, "eztrace_log.otf2", NULL);
  g_autofree char *link = weft_test_scratch_path ("latest");
  g_autoptr (GFile) file = g_file_new_for_path (link);
  g_autoptr (WeftTrace) trace = NULL;

  g_assert_true (g_file_make_symbolic_link (file, anchor, NULL, NULL));
  trace = weft_test_load (link);
  g_assert_true (weft_trace_is_complete (trace));
}

static void
test_empty_name (void)
{
  assert_refused (weft_test_run_cli ("info", "", NULL), 2, "No input is named");
}

static void
test_parts_of_inputs_are_never_written (void)
{
  g_autofree char *archive = weft_test_copy_folder ("tests/fixtures/otf2/eztrace-split");
  g_autofree char *events = g_build_filename (archive, "eztrace_log", "0.evt", NULL);
  g_autofree char *run = weft_test_copy_folder ("data/samples/caliper-mpi");
  g_autofree char *rank = g_build_filename (run, "rank-1.cali", NULL);
  g_autofree char *table = g_build_filename (run, "messages.csv", NULL);

  assert_refused (weft_test_run_cli ("export", "--format", "messages", archive, "-o", events, NULL),
                  2, "is an input");
  assert_refused (weft_test_run_cli ("export", "--format", "messages", run, "-o", rank, NULL), 2,
                  "is an input");

  /* Any other file of the folder can be made, and made again. */
  for (guint i = 0; i < 2; i++)
    {
      g_auto (WeftTestRun) export =
          weft_test_run_cli ("export", "--format", "messages", run, "-o", table, NULL);

      g_assert_cmpint (export.status, ==, 0);
    }
}

static void
assert_starts_with (const char *path, const char *start)
{
  g_autofree char *contents = NULL;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_true (g_str_has_prefix (contents, start));
}

static void
test_output_through_a_link (void)
{
  int (*const make_link[]) (const char *, const char *) = { symlink, link };

  for (gsize i = 0; i < G_N_ELEMENTS (make_link); i++)
    {
      g_autofree char *target = weft_test_write (i == 0 ? "soft/old" : "hard/old", "old", -1);
      g_autofree char *output = g_strconcat (target, ".link", NULL);
      g_auto (WeftTestRun) query = { 0 };

      g_assert_no_errno (make_link[i](target, output));
      assert_refused (weft_test_run_cli ("query", "select *", "absent", "-o", output, NULL), 1,
                      "absent");
      assert_starts_with (target, "old");

      query = weft_test_run_cli ("query", "select kind format csv", ring, "-o", output, NULL);
      g_assert_cmpint (query.status, ==, 0);
      assert_starts_with (target, "kind");
    }
}

int
main (int argc, char **argv)
{
  g_autofree char *path = weft_test_source_path ("tests/fixtures/otf2/eztrace-ring");

  weft_test_init (&argc, &argv);
  ring = path;

  g_test_add_func ("/cli/info", test_info);
  g_test_add_func ("/cli/pictures", test_pictures);
  g_test_add_func ("/cli/messages", test_messages);
  g_test_add_func ("/cli/wrong-calls", test_wrong_calls);
  g_test_add_func ("/cli/inputs-are-never-written", test_inputs_are_never_written);
  g_test_add_func ("/cli/parts-of-inputs-are-never-written",
                   test_parts_of_inputs_are_never_written);
  g_test_add_func ("/cli/output-through-a-link", test_output_through_a_link);
  g_test_add_func ("/cli/empty-name", test_empty_name);
  g_test_add_func ("/cli/link-to-an-anchor", test_link_to_an_anchor);

  return g_test_run ();
}
