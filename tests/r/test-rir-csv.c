/* The table of replayer.r as an input. */

#include "config.h"

#include "r-test.h"

#define DEOPT_ROW "Deopt,f,base,0x10,\"CorrOrd,!TMany\",,Type#1,,Typecheck,,,,,,,\n"

static char *
export_text (const char *text)
{
  g_autofree char *path = weft_test_write ("table.txt", text, -1);

  return export_csv (path);
}

static void
test_round_trip (void)
{
  g_autoptr (GString) csv = read_source (SMALL_CSV);
  g_autofree char *again = export_text (csv->str);

  g_assert_cmpstr (again, ==, csv->str);
}

static void
test_same_history (void)
{
  g_autoptr (WeftTrace) recording = weft_test_load_source (SMALL_RECORDING);
  g_autoptr (WeftTrace) table = weft_test_load_source (SMALL_CSV);
  g_autofree char *expected_links = dump_links (recording);
  g_autofree char *links = dump_links (table);

  g_assert_cmpstr (links, ==, expected_links);
  g_assert_cmpuint (weft_trace_get_n_lanes (table), ==, weft_trace_get_n_lanes (recording));
  g_assert_cmpmem (weft_trace_get_counts (table), sizeof (WeftCounts),
                   weft_trace_get_counts (recording), sizeof (WeftCounts));
}

static void
test_from_a_spreadsheet (void)
{
  g_autofree char *csv = export_text (
      "\xef\xbb\xbfMy run;;\r\n\r\n"
      "Type;IDX;fun;env;address;ctx;speculative;call_ctx;reason;bitcode_len;pir_len;deopt_count;"
      "changed;"
      "is_promise;is_native;missing_asmpt;my notes\r\n"
      "\"Deopt\";2;f;base;0x10;CorrOrd,!TMany;Type#1;;Typecheck\r\n"
      ";;;;\r\n"
      "Invocation;1;f;base;0x20;\";Eager0\";;\";Eager0\";DoCall;;;;;;true;Recovered;odd");

  g_assert_cmpstr (
      csv, ==,
      CSV_HEADER
      "1,Invocation,f,base,0x20,;Eager0,,,;Eager0,DoCall,,,,,,TRUE,Recovered\n2," DEOPT_ROW);
}

static void
test_spaces_after_separators (void)
{
  g_autoptr (GString) text = g_string_new (CSV_HEADER "1," DEOPT_ROW);
  g_autofree char *csv = NULL;

  g_string_replace (text, ",", ", ", 0);
  g_string_replace (text, "CorrOrd, ", "CorrOrd,", 0);
  csv = export_text (text->str);

  g_assert_cmpstr (csv, ==, CSV_HEADER "1," DEOPT_ROW);
}

/* As R and pandas write a column that they took for reals. */
static void
test_whole_reals (void)
{
  g_autofree char *csv = export_text (CSV_HEADER "1e+05," DEOPT_ROW "2.0," DEOPT_ROW);

  g_assert_cmpstr (csv, ==, CSV_HEADER "2," DEOPT_ROW "100000," DEOPT_ROW);
}

/* The script escapes neither quotes nor line breaks. */
static void
test_from_the_script (void)
{
  g_autofree char *csv = export_text (CSV_HEADER "1,say \"hi\",,,,,,,,,,,,,,,\n"
                                                 "2,two\nlines,,,,,,,,,,,,,,,\n"
                                                 "3,Deopt,,,,,,,,,,,,,,,\n"
                                                 "4,\"say \"hi\", twice\",,,,,,,,,,,,,,,\n"
                                                 "5," DEOPT_ROW);

  g_assert_cmpstr (csv, ==,
                   CSV_HEADER "1,\"say \"\"hi\"\"\",,,,,,,,,,,,,,,\n"
                              "2,\"two\nlines\",,,,,,,,,,,,,,,\n"
                              "3,Deopt,,,,,,,,,,,,,,,\n"
                              "4,\"say \"\"hi\"\", twice\",,,,,,,,,,,,,,,\n"
                              "5," DEOPT_ROW);
}

/* An invocation has the address of its closure, and other events that of the function. */
static void
test_functions (void)
{
  g_autoptr (WeftTrace) trace = load_text (
      CSV_HEADER
      "1,Invocation,f,base,0x99,<empty Context>,,,<empty Context>,DoCall,,,,,,FALSE,NotPresent\n"
      "2," DEOPT_ROW "3,Deopt,g,base,0x20,CorrOrd,,Type#1,,Typecheck,,,,,,,\n"
      "4,Deopt,g,base,0x30,CorrOrd,,Type#1,,Typecheck,,,,,,,\n");
  g_autofree char *table = dump_table (trace, "functions");

  assert_contains (table, "\nf,base,,1,0,0,,1,0,,1 × Typecheck at Type#1\n"
                          "g,base,,0,0,0,,1,0,,1 × Typecheck at Type#1\n"
                          "g,base,,0,0,0,,1,0,,1 × Typecheck at Type#1\n");
}

static void
test_bad_rows (void)
{
  g_autoptr (WeftTrace) trace = load_text (
      CSV_HEADER "1," DEOPT_ROW "2,Deopt,f,base,nowhere,CorrOrd,,Type#1,,Typecheck,,,,,,,\n"
                 "Error in nchar(x)\n4,Deopt,f,ba");
  g_autofree char *refusal = refuse_text ("idx,type,fun,speculative,missing_asmpt\n");

  g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==, 1);
  g_assert_true (weft_test_has_diagnostic (trace, "event 2: its address is “nowhere”"));
  g_assert_true (weft_test_has_diagnostic (
      trace, "2 lines are cut or damaged, and were left out; the first is line 4"));
  assert_contains (refusal, "line 1: the header lacks the column “env”");
}

static void
test_damage (void)
{
  g_autoptr (GString) text = read_source (SMALL_CSV);
  g_autofree char *path = weft_test_write ("victim.csv", text->str, 20000);

  weft_test_sweep_damage (path, path, 200, NULL);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/rir/csv/round-trip", test_round_trip);
  g_test_add_func ("/rir/csv/same-history", test_same_history);
  g_test_add_func ("/rir/csv/from-a-spreadsheet", test_from_a_spreadsheet);
  g_test_add_func ("/rir/csv/spaces-after-separators", test_spaces_after_separators);
  g_test_add_func ("/rir/csv/from-the-script", test_from_the_script);
  g_test_add_func ("/rir/csv/whole-reals", test_whole_reals);
  g_test_add_func ("/rir/csv/functions", test_functions);
  g_test_add_func ("/rir/csv/bad-rows", test_bad_rows);
  g_test_add_func ("/rir/csv/damage", test_damage);

  return g_test_run ();
}
