#include "config.h"

#include "r-test.h"

#define SAMPLE "data/samples/job.Rprof"

static void
test_timeline (void)
{
  g_autoptr (WeftTrace) trace =
      load_text ("memory profiling: GC profiling: line profiling: sample.interval=10\n"
                 "#File 1: dir/a.R\n"
                 ":1:2:100:0:\"<GC>\" 1#3 \"f\" \"f\" 1#9 \n"
                 ":1:5:90:4:1#4 \"f\" \"f\" 1#9 \n"
                 ":1:1:90:0:\n"
                 "sample.interval=100\n"
                 "\"f\" \n");
  g_autofree char *calls = weft_test_dump_track (trace, 0, 0);
  g_autofree char *lines = weft_test_dump_track (trace, 1, 0);
  g_autofree char *totals = dump_table (trace, "functions");
  const WeftSeries *heap = &weft_trace_get_lane (trace, 0)->series[0];

  g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==, 4);
  g_assert_cmpstr (calls, ==, "f[0,20](f[0,20](<GC>[0,10])) f[30,130]");
  g_assert_cmpstr (lines, ==, "a.R:9[0,20](a.R:3[0,10] a.R:4[10,20])");
  g_assert_cmpfloat (heap->values[1], ==, 8 * (1 + 5) + 90);
  assert_contains (totals, "\nf,120000,");
  assert_contains (totals, ",24\n<GC>,10000,");
}

static void
test_odd_names (void)
{
  g_autoptr (WeftTrace) trace = load_text ("sample.interval=1\r\n"
                                           "\"steps[[\"odd name\"]]\" \"main\" \r\n\r\n"
                                           "\"two\nlines\" \"main\"\r\n"
                                           "\"g\" \"main\" ");
  g_autofree char *calls = weft_test_dump_track (trace, 0, 0);

  g_assert_cmpstr (calls, ==, "main[0,3](steps[[\"odd name\"]][0,1] two\nlines[1,2] g[2,3])");
  g_assert_true (weft_trace_is_complete (trace));
}

/* What is left of the last stack would pass for another one. */
static void
test_cut (void)
{
  g_autoptr (WeftTrace) trace = load_text ("sample.interval=1\n\"f\" \"main\" \n\"f\" ");

  g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==, 1);
  g_assert_true (weft_test_has_diagnostic (trace, "line 3 is cut"));
}

static void
test_damage (void)
{
  g_autoptr (GString) text = read_source (SAMPLE);
  g_autofree char *path = weft_test_write ("victim.out", text->str, -1);

  weft_test_sweep_damage (path, path, 200, NULL);
}

/* summaryRprof() splits names at spaces, so the one with a space is left out. */
static void
test_agrees_with_r (void)
{
  static const char code[] =
      "paths <- commandArgs(TRUE); ours <- read.csv(paths[2], check.names = FALSE)\n"
      "theirs <- summaryRprof(paths[1], memory = 'both')$by.total\n"
      "theirs <- theirs[!grepl('odd|name', rownames(theirs)), ]\n"
      "ours <- ours[match(rownames(theirs), paste0('\"', sub(\"^'\", '', ours$`function`), '\"')), "
      "]\n"
      "cat(nrow(theirs) > 30, isTRUE(all.equal(ours$total_ns / 1e9, theirs$total.time)),\n"
      "    isTRUE(all.equal(ours$self_ns / 1e9, theirs$self.time)),\n"
      "    all(abs(ours$allocated_bytes / 2^20 - theirs$mem.total) < 0.051))\n";
  g_autofree char *profile = weft_test_source_path (SAMPLE);
  g_auto (WeftTestRun) run = weft_test_run_cli ("table", "--format", "csv", profile, NULL);
  g_autofree char *totals = weft_test_write ("totals.csv", run.output, -1);
  g_autofree char *verdict = run_r (code, profile, totals);

  if (verdict != NULL)
    g_assert_cmpstr (verdict, ==, "TRUE TRUE TRUE TRUE");
}

static void
test_table_command (void)
{
  g_autofree char *profile = weft_test_source_path (SAMPLE);
  g_auto (WeftTestRun) sorted = weft_test_run_cli ("table", "--name", "lines", "--sort", "-self_ns",
                                                   "--format", "json", profile, NULL);
  g_auto (WeftTestRun) list =
      weft_test_run_cli ("table", "--list", "--format", "csv", profile, NULL);
  g_auto (WeftTestRun) wrong = weft_test_run_cli ("table", "--name", "deopts", profile, NULL);

  g_assert_true (g_str_has_prefix (sorted.output,
                                   "[\n  {\"line\": \"profiled.R:3\", \"total_ns\": 635000000,"));
  assert_contains (list.output, "\nlines,Source Lines,8\n");
  g_assert_cmpint (wrong.status, ==, 2);
  assert_contains (wrong.errors, "This input has: functions, lines");
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/rprof/timeline", test_timeline);
  g_test_add_func ("/rprof/odd-names", test_odd_names);
  g_test_add_func ("/rprof/cut", test_cut);
  g_test_add_func ("/rprof/damage", test_damage);
  g_test_add_func ("/rprof/agrees-with-r", test_agrees_with_r);
  g_test_add_func ("/rprof/table-command", test_table_command);

  return g_test_run ();
}
