/* The R event log, and the package that records it. */

#include "config.h"

#include "r-test.h"

#define HEADER "#r-events\t1\ntime\tpid\tevent\tname\ttype\tlength\tobject\tenv\tnote\n"

static void
test_spans (void)
{
  g_autoptr (WeftTrace) trace =
      load_text (HEADER "1\t7\tcontext_entry\t\t\t\t\t\t\n"
                        "2\t7\tclosure_call_entry\ta\\tb\t\t\t\t0x10\t\n"
                        "3\t8\tbuiltin_call_entry\t+\t\t\t\t\t\n"
                        "4\t7\teval_entry\tx\t\t\t\t\t\n"
                        "5\t7\teval_exit\tx\tdouble\t3\t0x20\t\t\n"
                        "6e+00\t7.0\tclosure_call_exit\ta\\tb\t\t\t\t\tunwound\n"
                        "7\t7\tcontext_exit\t\t\t\t\t\t\n"
                        "2\t8\tbuiltin_call_exit\t+\t\t\t\t\t\n"
                        "9\t8\tpromise_forced\tp\t\t\t\t\tmine\n");
  g_autofree char *first = weft_test_dump_track (trace, 0, 0);
  g_autofree char *second = weft_test_dump_track (trace, 1, 0);
  g_autofree char *unwound = describe (trace, (WeftRef){ WEFT_REF_SPAN, 0, 0, 1 });
  g_autofree char *unknown = describe (trace, find_instant (trace, 9));

  g_assert_cmpstr (first, ==, "Context[1,7](a\tb[2,6](eval x[4,5]))");
  g_assert_cmpstr (second, ==, "+[3,3]");
  assert_contains (unwound, "Unwound: true");
  assert_contains (unknown, "promise_forced p");
  assert_contains (unknown, "Note: mine");
  g_assert_true (weft_test_has_diagnostic (trace, "ran backwards"));
}

static void
test_arrows (void)
{
  g_autoptr (WeftTrace) trace =
      load_text (HEADER "1\t7\tvariable_definition\tx\tdouble\t1\t0xa\t0x1\t\n"
                        "2\t7\tvariable_definition\tx\tdouble\t1\t0xb\t0x2\t\n"
                        "3\t7\tvariable_lookup\tx\tdouble\t1\t0xa\t0x1\t\n"
                        "4\t7\tobject_duplicate\t\tdouble\t1\t0xc\t\tfrom=0xa deep=0\n"
                        "5\t7\tvariable_assignment\tx\tdouble\t1\t0xc\t0x1\t\n"
                        "6\t7\tvariable_lookup\tx\tdouble\t1\t0xc\t0x1\t\n"
                        "7\t8\tvariable_lookup\tx\tdouble\t1\t0xc\t0x1\t\n"
                        "8\t7\tvariable_removal\tx\t\t\t\t0x1\t\n"
                        "9\t7\tvariable_lookup\tx\t\t\t\t0x1\t\n"
                        "10\t7\tgc_unmark\t\t\t\t0xb\t\t\n"
                        "11\t7\tobject_coerce\t\t\t\t0xd\t\tfrom=0xb\n");
  g_autofree char *links = dump_links (trace);

  g_assert_cmpstr (links, ==, "1>3 3>4 5>6 10>11 ");
}

static void
test_columns_by_name (void)
{
  g_autoptr (WeftTrace) trace =
      load_text ("\xef\xbb\xbf#r-events\t1\r\n\r\nEvent\tmood\tname\ttime\r\n"
                 "closure_call_entry\tgood\tf\t1\r\n\r\nclosure_call_exit\t\tf\t5");
  g_autofree char *spans = weft_test_dump_track (trace, 0, 0);
  g_autofree char *newer = refuse_text ("#r-events\t2\n");
  g_autofree char *timeless = refuse_text ("#r-events\t1\nevent\tname\n");

  g_assert_cmpstr (spans, ==, "f[1,5]");
  g_assert_true (weft_trace_is_complete (trace));
  assert_contains (newer, "line 1: version “2”");
  assert_contains (timeless, "line 2: the header lacks the column “time”");
}

static void
test_cut (void)
{
  g_autoptr (WeftTrace) trace = load_text (
      HEADER "1\t7\tclosure_call_entry\tf\t\t\t\t\t\n4\t7\tgc\t\t\t\t\t\t\n9\t7\tclosure_ca");
  g_autofree char *spans = weft_test_dump_track (trace, 0, 0);

  g_assert_cmpstr (spans, ==, "f[1,4]");
  g_assert_false (weft_trace_is_complete (trace));
  g_assert_true (weft_test_has_diagnostic (trace, "line 5 is cut"));
}

static void
test_dyntrace (void)
{
  g_autoptr (GString) text = read_source ("tests/fixtures/r-events/dyntrace-all.revents.xz");
  g_autoptr (WeftTrace) trace = load_text (text->str);
  g_autofree char *path = weft_test_write ("victim.revents", text->str, 20000);
  guint n_diagnostics;

  weft_trace_get_diagnostics (trace, &n_diagnostics);
  g_assert_cmpuint (n_diagnostics, ==, 0);
  g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==, 4096);
  g_assert_cmpuint (weft_trace_get_counts (trace)->spans, ==, 1009);

  weft_test_sweep_damage (path, path, 200, NULL);
}

static char *
dump_calls (WeftTrace *trace, WeftLaneId lane)
{
  g_autoptr (GRegex) times = g_regex_new ("\\[\\d+,\\d+\\]", 0, 0, NULL);
  g_autofree char *spans = weft_test_dump_track (trace, lane, 0);

  return g_regex_replace_literal (times, spans, -1, 0, "", 0, NULL);
}

static void
test_recorder (void)
{
  static const char code[] =
      "local({ library <- tempfile(); dir.create(library); .libPaths(library) })\n"
      "install.packages(commandArgs(TRUE)[1], repos = NULL, quiet = TRUE, INSTALL_opts = "
      "'--no-test-load')\n"
      "fib <- function(n) if (n < 2) n else fib(n - 1) + fib(n - 2)\n"
      "fail <- function() stop('no')\n"
      "forgetful <- function() on.exit(NULL)\n"
      "`odd\\tname` <- function() invisible(gc())\n"
      "main <- function() {\n"
      "  try(fail(), silent = TRUE); forgetful(); `odd\\tname`()\n"
      "  sum(unlist(parallel::mclapply(2:3, function(n) fib(n), mc.cores = 2)))\n"
      "}\n"
      "cat(weftrecorder::record_calls(main(), commandArgs(TRUE)[2]), isS4(fib))\n"
      "try(weftrecorder::record_calls(fail(), tempfile()), silent = TRUE); cat('', isS4(fail))\n";
  g_autofree char *package = weft_test_source_path ("data/weftrecorder");
  g_autofree char *path = weft_test_scratch_path ("recorded.revents");
  g_autofree char *output = run_r (code, package, path);
  g_autoptr (WeftTrace) trace = NULL;
  g_autofree char *parent = NULL;
  g_autofree char *log = NULL;
  guint n_diagnostics;

  if (output == NULL)
    return;

  trace = weft_test_load (path);
  parent = dump_calls (trace, 0);
  weft_trace_get_diagnostics (trace, &n_diagnostics);
  g_file_get_contents (path, &log, NULL, NULL);

  g_assert_cmpstr (output, ==, "3 FALSE FALSE");
  g_assert_cmpstr (parent, ==, "main(fail forgetful odd\tname)");
  g_assert_cmpuint (weft_trace_get_n_lanes (trace), ==, 3);
  g_assert_cmpuint (weft_trace_get_counts (trace)->spans, ==, 4 + 3 + 5);
  g_assert_cmpuint (n_diagnostics, ==, 0);
  assert_contains (log, "\tclosure_call_exit\tfail\t\t\t\t\tunwound\n");
  assert_contains (log, "\tgc\t");
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/r-events/spans", test_spans);
  g_test_add_func ("/r-events/arrows", test_arrows);
  g_test_add_func ("/r-events/columns-by-name", test_columns_by_name);
  g_test_add_func ("/r-events/cut", test_cut);
  g_test_add_func ("/r-events/dyntrace", test_dyntrace);
  g_test_add_func ("/r-events/recorder", test_recorder);

  return g_test_run ();
}
