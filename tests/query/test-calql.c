/* The language, over the records of Caliper streams. */

#include "config.h"

#include "query/run-query.h"

#include <yajl/yajl_tree.h>

#include "query/weft-query-run.h"

#define TRACE "tests/fixtures/caliper/trace.cali"

static void
assert_answer (const char *fixture, const char *query, const char *expected)
{
  g_autofree char *path = weft_test_source_path (fixture);
  g_autofree char *answer = run_query_on_file (query, path);

  g_assert_cmpstr (answer, ==, expected);
}

static void
assert_same_answer (const char *query, const char *other)
{
  g_autofree char *path = weft_test_source_path (TRACE);
  g_autofree char *expected = run_query_on_file (other, path);

  g_assert_cmpuint (strlen (expected), >, 0);
  assert_answer (TRACE, query, expected);
}

/* Each case is a line of inputs, a line with the query, and the output. */
static void
test_recorded_answers (void)
{
  g_autofree char *path = weft_test_source_path ("tests/fixtures/caliper/answers.txt");
  g_autofree char *contents = NULL;
  g_auto (GStrv) cases = NULL;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  cases = g_strsplit (contents, "@@ ", -1);
  g_assert_cmpuint (g_strv_length (cases), >, 20);

  for (guint i = 1; cases[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (cases[i], "\n", 3);
      g_auto (GStrv) inputs = g_strsplit (parts[0], " ", 4);
      char *paths[4] = { NULL };
      g_auto (WeftTestRun) run = { 0 };

      for (guint k = 0; inputs[k] != NULL; k++)
        paths[k] = weft_test_source_path (inputs[k]);
      run = weft_test_run_cli ("query", parts[1], paths[0], paths[1], paths[2], paths[3], NULL);
      g_assert_cmpstr (run.output, ==, parts[2]);
      g_assert_cmpint (run.status, ==, 0);
      for (guint k = 0; k < G_N_ELEMENTS (paths); k++)
        g_free (paths[k]);
    }
}

static void
test_comparisons (void)
{
  assert_same_answer ("where delta<=1 format expand", "where not delta>1 format expand");
  assert_same_answer ("where delta>=1 format expand", "where not delta<1 format expand");
  assert_same_answer ("where not delta>=1 format expand", "where delta<1 format expand");
  assert_same_answer ("where region!=update format expand",
                      "where not region=update format expand");
  assert_same_answer ("where not region != flux format expand", "where region=flux format expand");
  assert_answer (TRACE, "select delta where delta>=-2,delta<=4,delta!=1 format expand",
                 "delta=-2\ndelta=4\n");
}

static void
test_patterns (void)
{
  assert_answer (TRACE,
                 "select event.end#region,count() where event.end#region like \"re*\" "
                 "group by event.end#region format expand",
                 "event.end#region=read_input,count=1\nevent.end#region=refine,count=9\n");
  assert_same_answer ("where region matches \"^(flux|halo)$\", not region like h?lo format expand",
                      "where region=flux format expand");
  assert_answer (TRACE, "select bytes where bytes like *0?? format expand",
                 "bytes=1024\nbytes=2048\nbytes=3072\nbytes=4096\n");
}

static void
test_limit (void)
{
  assert_answer (TRACE, "select bytes limit 2 format expand", "bytes=1024\nbytes=2048\n");
  assert_answer (TRACE, "select bytes order by bytes desc limit 2 format json(split)",
                 "{\"bytes\":5120},\n{\"bytes\":4096}\n");
  assert_answer (TRACE, "select bytes limit 0 format expand", "");
  assert_answer (TRACE, "select count() group by path order by count desc limit 1 format tree",
                 "Path         count \nmain         \n  solve      \n    timestep    27 \n");
}

/* Far more records than the limit keeps, so that the list is pruned many times. */
static void
test_limit_agrees_with_sorting (void)
{
  g_autoptr (GString) stream = g_string_new ("__rec=node,id=20,attr=10,data=1,parent=1\n"
                                             "__rec=node,id=21,attr=8,data=a,parent=20\n"
                                             "__rec=node,id=22,attr=8,data=b,parent=20\n"
                                             "__rec=node,id=23,attr=8,data=row,parent=20\n");
  const char *const orders[] = { "a", "a desc", "b desc,a", "a,b desc" };
  g_autofree char *path = NULL;

  for (guint i = 0; i < 9000; i++)
    g_string_append_printf (stream, "__rec=ctx,attr=21=22=23,data=%d=%d=%u\n",
                            g_test_rand_int_range (-200, 200), g_test_rand_int_range (0, 4), i);
  path = weft_test_write ("many.cali", stream->str, -1);

  for (guint i = 0; i < G_N_ELEMENTS (orders); i++)
    {
      g_autofree char *whole_query = g_strdup_printf ("order by %s format csv", orders[i]);
      g_autofree char *short_query = g_strconcat (whole_query, " limit 70", NULL);
      g_autofree char *whole = run_query_on_file (whole_query, path);
      g_autofree char *first = run_query_on_file (short_query, path);
      g_auto (GStrv) lines = g_strsplit (first, "\n", -1);

      g_assert_cmpuint (g_strv_length (lines), ==, 72);
      g_assert_true (g_str_has_prefix (whole, first));
    }
}

static void
test_csv (void)
{
  assert_answer (TRACE, "select path,sum(bytes) as total where bytes group by path format csv",
                 "path,total\nmain/solve/timestep/flux,15360\n");
  assert_answer ("tests/fixtures/caliper/names-utf8.cali",
                 "select event.end#region where event.end#region like \"?,?\" format csv",
                 "event.end#region\n\"a,b\"\n");
}

static void
test_json_is_valid (void)
{
  const char *const formats[] = { "json", "json(object,pretty)", "json-split" };
  g_autofree char *path = weft_test_write (
      "odd.cali",
      "__rec=node,id=20,attr=10,data=1,parent=5\n__rec=node,id=21,attr=8,data=r\"eal,parent=20\n"
      "__rec=node,id=22,attr=10,data=1,parent=4\n__rec=node,id=23,attr=8,data=at,parent=22\n"
      "__rec=node,id=24,attr=8,data=text,parent=3\n__rec=node,id=25,attr=24,data=Ř\xff\\n\x1b\n"
      "__rec=ctx,ref=25,attr=21=23,data=inf=7f00\n__rec=ctx,attr=21,data=-nan\n"
      "__rec=ctx,attr=21,data=\n",
      -1);

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autofree char *query = g_strconcat ("format ", formats[i], NULL);
      g_autofree char *answer = run_query_on_file (query, path);
      yajl_val tree = yajl_tree_parse (answer, NULL, 0);

      g_assert_nonnull (tree);
      g_assert_nonnull (strstr (answer, "\"Ř\xef\xbf\xbd\\n\""));
      yajl_tree_free (tree);
    }
}

static void
test_stream_reads_back (void)
{
  const char *const inputs[] = { TRACE, "tests/fixtures/caliper/names-utf8.cali",
                                 "data/samples/caliper-profile.cali", "data/samples/caliper-mpi" };

  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    {
      g_autofree char *original = weft_test_source_path (inputs[i]);
      g_autofree char *stream = run_query_on_file ("", original);
      g_autofree char *copy = weft_test_write ("copy.cali", stream, -1);
      g_autofree char *answer = run_query_on_file ("format json(object,separate-nested)", copy);
      g_autoptr (WeftTrace) before = weft_test_load (original);
      g_autoptr (WeftTrace) after = weft_test_load (copy);

      assert_answer (inputs[i], "format json(object,separate-nested)", answer);
      g_assert_cmpuint (weft_trace_get_counts (after)->spans, ==,
                        weft_trace_get_counts (before)->spans);
      g_assert_cmpuint (weft_trace_get_counts (after)->messages, ==,
                        weft_trace_get_counts (before)->messages);
    }
}

static void
test_stream_keeps_early_definitions (void)
{
  g_autofree char *path = weft_test_write ("early.cali",
                                           "__rec=node,id=20,attr=8,data=a,parent=3\n"
                                           "__rec=node,id=21,attr=8,data=b,parent=3\n"
                                           "__rec=node,id=22,attr=21,data=2\n"
                                           "__rec=node,id=23,attr=20,data=1,parent=22\n"
                                           "__rec=ctx,ref=22\n__rec=ctx,ref=23\n",
                                           -1);
  g_autofree char *stream = run_query_on_file ("format cali", path);
  g_autofree char *copy = weft_test_write ("copy.cali", stream, -1);
  g_autofree char *answer = run_query_on_file ("format expand", copy);

  g_assert_cmpstr (answer, ==, "b=2\nb=2,a=1\n");
}

/* Hidden sums and counts travel with the results. */
static void
test_results_aggregate_again (void)
{
  const char *operators = "aggregate count(),avg(delta),variance(delta),scale(delta,2),max(delta) ";
  g_autofree char *path = weft_test_source_path (TRACE);
  g_autofree char *by_stage = g_strconcat (operators, "group by stage", NULL);
  g_autofree char *overall = g_strconcat (operators, "group by nothing format json", NULL);
  g_autofree char *partial = run_query_on_file (by_stage, path);

  /* An operator takes in its own results only where its operand is defined. */
  g_autofree char *stream =
      g_strconcat ("__rec=node,id=9000,attr=8,data=delta,parent=1\n", partial, NULL);
  g_autofree char *copy = weft_test_write ("partial.cali", stream, -1);
  g_autofree char *answer = run_query_on_file (overall, copy);

  g_assert_nonnull (strstr (answer, "\"variance#delta\":18.000000"));
  assert_answer (TRACE, overall, answer);
}

static void
test_errors_name_the_column (void)
{
  static const struct
  {
    const char *query;
    guint begin, end;
    const char *message;
  } cases[] = {
    { "select a b", 9, 10, "Column 10: Expected LET" },
    { "select Ř,summ(x)", 9, 13, "Column 10: “summ” is not an operator" },
    { "select scale(x)", 7, 15, "Column 8: Too few arguments" },
    { "select scale(x,y)", 7, 17, "Column 8: “y” is not a number" },
    { "select sum(x\nformat tree", 13, 14, "Line 2, column 1: Expected “,” or “)”" },
    { "where a=1 and b=2", 10, 13, "Column 11: Conditions are joined" },
    { "where a<", 8, 9, "Column 9: Expected a value" },
    { "where a matches \"(\"", 16, 19, "Column 17: " },
    { "let a=leaf(),a=leaf()", 13, 14, "Column 14: “a” is defined twice" },
    { "group path", 6, 10, "Column 7: Expected BY" },
    { "format pie", 7, 10, "Column 8: “pie” is not a format" },
    { "format table(width=3)", 7, 21, "Column 8: This format has no parameter" },
    { "limit -1", 6, 8, "Column 7: Expected a number" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *start = NULL;
      WeftQueryPlace fault;

      g_assert_null (weft_query_parse (cases[i].query, &fault, &error));
      start = g_strndup (error->message, strlen (cases[i].message));
      g_assert_cmpstr (start, ==, cases[i].message);
      g_assert_cmpuint (fault.begin, ==, cases[i].begin);
      g_assert_cmpuint (fault.end, ==, cases[i].end);
    }
}

/* Any jumble of the language's words is refused or answered. */
static void
test_jumbles (void)
{
  g_auto (GStrv) words = weft_query_dup_vocabulary ();
  const char *const others[] = {
    "region", "path", "bytes", "2", ")", ")", ",", "=", "<", "*", "\""
  };
  g_autofree char *path = weft_test_source_path (TRACE);
  guint n_answered = 0;

  for (guint round = 0; round < 20000; round++)
    {
      g_autoptr (GString) text = g_string_new (round % 2 == 0 ? "select " : "where ");
      g_autoptr (GError) error = NULL;
      g_autoptr (WeftQuery) query = NULL;

      for (int n = g_test_rand_int_range (1, 7); n > 0; n--)
        g_string_append_printf (text, "%s ",
                                g_test_rand_bit ()
                                    ? words[g_test_rand_int_range (0, g_strv_length (words))]
                                    : others[g_test_rand_int_range (0, G_N_ELEMENTS (others))]);
      query = weft_query_parse (text->str, NULL, &error);
      g_assert_true ((query == NULL) != (error == NULL));
      if (query != NULL && n_answered++ % 8 == 0)
        g_free (run_query_on_file (text->str, path));
    }
  g_assert_cmpuint (n_answered, >, 100);
}

static void
test_command (void)
{
  g_autofree char *path = weft_test_source_path (TRACE);
  g_auto (WeftTestRun) wrong = weft_test_run_cli ("query", "select a b", path, NULL);
  g_auto (WeftTestRun) slip = weft_test_run_cli ("query", "where regoin format expand", path, NULL);
  g_auto (WeftTestRun) absent = weft_test_run_cli ("query", "format json", "/no/such.cali", NULL);
  g_auto (WeftTestRun) events = weft_test_run_cli (
      "query", "--events", "select kind,count() where kind=span group by kind format csv", path,
      NULL);

  g_assert_cmpint (wrong.status, ==, 2);
  g_assert_nonnull (strstr (wrong.errors, "  select a b\n           ^\n"));
  g_assert_cmpint (slip.status, ==, 0);
  g_assert_nonnull (strstr (slip.errors, "no attribute called “regoin”"));
  g_assert_cmpint (absent.status, ==, 1);
  g_assert_cmpstr (absent.output, ==, "");
  g_assert_cmpstr (events.output, ==, "kind,count\nspan,33\n");
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/calql/recorded-answers", test_recorded_answers);
  g_test_add_func ("/calql/comparisons", test_comparisons);
  g_test_add_func ("/calql/patterns", test_patterns);
  g_test_add_func ("/calql/limit", test_limit);
  g_test_add_func ("/calql/limit-agrees-with-sorting", test_limit_agrees_with_sorting);
  g_test_add_func ("/calql/csv", test_csv);
  g_test_add_func ("/calql/json-is-valid", test_json_is_valid);
  g_test_add_func ("/calql/stream-reads-back", test_stream_reads_back);
  g_test_add_func ("/calql/stream-keeps-early-definitions", test_stream_keeps_early_definitions);
  g_test_add_func ("/calql/results-aggregate-again", test_results_aggregate_again);
  g_test_add_func ("/calql/errors-name-the-column", test_errors_name_the_column);
  g_test_add_func ("/calql/jumbles", test_jumbles);
  g_test_add_func ("/calql/command", test_command);

  return g_test_run ();
}
