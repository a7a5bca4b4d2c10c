/* Recordings as serialized R data. */

#include "config.h"

#include "r-test.h"

#define SERIALIZE_RECORDING "tests/fixtures/rir-recording/synthetic-serialize.rds.xz"
#define SERIALIZE_CSV "tests/fixtures/rir-recording/synthetic-serialize.csv.xz"

/* Pieces of the ASCII form, with spaces for its line ends. */
#define OPENING "RDA3 A 3 262658 197888 5 UTF-8 531 2 19 0 "
#define CUSTOM_EVENT                                                                               \
  "787 1 16 1 262153 3 a\\040b 1026 1 262153 5 names 16 1 262153 4 name "                          \
  "1026 1 262153 5 class 16 1 262153 12 event_custom 254 "
#define CLOSING "1026 511 16 2 262153 9 functions 262153 6 events 254 "

static char *
to_lines (const char *words)
{
  return g_strdelimit (g_strdup (words), " ", '\n');
}

static void
assert_exports_as (const char *path, const char *expected_source)
{
  g_autoptr (GString) expected = read_source (expected_source);
  g_autofree char *csv = export_csv (path);

  g_assert_cmpstr (csv, ==, expected->str);
}

static void
test_export (void)
{
  g_autofree char *small = weft_test_source_path (SMALL_RECORDING);
  g_autofree char *with_triggers = weft_test_source_path (SERIALIZE_RECORDING);

  assert_exports_as (small, SMALL_CSV);
  assert_exports_as (with_triggers, SERIALIZE_CSV);
}

static void
test_resaved_by_r (void)
{
  static const char code[] =
      "paths <- commandArgs(TRUE); load(paths[1])\n"
      "x <- list(functions = functions, events = events)\n"
      "for (version in 2:3) for (compress in c('gzip', 'bzip2', 'xz'))\n"
      "  saveRDS(x, paste0(paths[2], version, compress), version = version, compress = compress)\n"
      "saveRDS(x, paste0(paths[2], 'plain'), compress = FALSE)\n"
      "saveRDS(x, paste0(paths[2], 'ascii'), ascii = TRUE)\n";
  static const char *const forms[] = { "2gzip",  "2bzip2", "2xz",   "3gzip",
                                       "3bzip2", "3xz",    "plain", "ascii" };
  g_autofree char *original = weft_test_source_path (SERIALIZE_RECORDING);
  g_autofree char *prefix = weft_test_scratch_path ("resaved-");
  g_autofree char *output = run_r (code, original, prefix);

  for (guint i = 0; output != NULL && i < G_N_ELEMENTS (forms); i++)
    {
      g_autofree char *path = g_strconcat (prefix, forms[i], NULL);

      assert_exports_as (path, SERIALIZE_CSV);
    }
}

/* R itself writes the values, so the test does not rest on our reading of its format. */
static void
test_any_trigger (void)
{
  static const char code[] =
      "paths <- commandArgs(TRUE); load(paths[1])\n"
      "deopt <- Find(function(e) inherits(e, 'event_deopt') && e$trigger_index == '-1', events)\n"
      "cycle <- new.env(); cycle$self <- cycle; delayedAssign('lazy', 1 + 2, assign.env = cycle)\n"
      "values <- list(c(1.5, 2), factor('u'), quote(x), stats::lm, cycle, lm(dist ~ speed, cars),\n"
      "  getClass('numeric'), (function(...) environment())(1, 2), 1:1e6, NA, c(NaN, -Inf) * 1i)\n"
      "x <- lapply(values, function(value) { deopt['trigger'] <- list(value); deopt })\n"
      "saveRDS(list(functions = functions, events = x), paths[2])\n"
      "saveRDS(list(functions = functions, events = x), paste0(paths[2], 'a'), ascii = TRUE)\n";
  static const char *const expected[] = {
    "Trigger: double [2] 1.5 …\n", "Trigger: integer [1] 1 of class factor\n",
    "Trigger: symbol x\n",         "Trigger: closure\n",
    "Trigger: environment\n",      "Trigger: list [12] of class lm\n",
  };
  g_autofree char *original = weft_test_source_path (SMALL_RECORDING);
  g_autofree char *xdr = weft_test_scratch_path ("triggers");
  g_autofree char *ascii = g_strconcat (xdr, "a", NULL);
  g_autofree char *output = run_r (code, original, xdr);

  for (guint form = 0; output != NULL && form < 2; form++)
    {
      g_autoptr (WeftTrace) trace = weft_test_load (form == 0 ? xdr : ascii);

      g_assert_true (weft_trace_is_complete (trace));
      g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==, 11);
      for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
        {
          g_autofree char *text = describe (trace, find_instant (trace, i + 1));

          assert_contains (text, expected[i]);
        }
    }
}

static void
test_quirks (void)
{
  g_autofree char *path =
      weft_test_source_path ("tests/fixtures/rir-recording/synthetic-quirks.rds.xz");
  g_autoptr (WeftTrace) trace = weft_test_load (path);
  g_autofree char *csv = export_csv (path);
  g_autofree char *unknown = describe (trace, find_instant (trace, 7));

  assert_contains (csv, "\n2,\"say \"\"hi\"\"\",,");
  assert_contains (csv, "\n4,\"two\nlines\",,");
  assert_contains (csv, "\n7,[event_context],<0x");
  assert_contains (csv, ",;Eager0,,, miss: 3,Unknown,");
  assert_contains (csv, ",\"CorrOrd,!TMany\",,,,,100000,59,0,");
  assert_contains (unknown, "event_context");
}

static void
test_edited_text (void)
{
  g_autoptr (GString) text = read_source (SMALL_RECORDING);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text->str), "\n", -1);
  g_autofree char *crlf = g_strjoinv ("\r\n", lines);
  g_autofree char *path = weft_test_write ("crlf.txt", crlf, -1);
  g_autoptr (WeftTrace) trace = weft_test_load (path);

  g_assert_true (weft_trace_is_complete (trace));
  assert_exports_as (path, SMALL_CSV);
}

static void
test_cut (void)
{
  g_autoptr (GString) text = read_source (SMALL_RECORDING);
  g_autoptr (GString) whole = read_source (SMALL_CSV);
  g_autofree char *path = weft_test_write ("cut.rds", text->str, 200000);
  g_autoptr (WeftTrace) trace = weft_test_load (path);
  g_autofree char *csv = export_csv (path);

  g_assert_false (weft_trace_is_complete (trace));
  g_assert_true (weft_test_has_diagnostic (trace, "at byte 200000"));
  g_assert_true (weft_test_has_diagnostic (trace, "of 600 events: the file is cut short"));
  g_assert_cmpuint (weft_trace_get_counts (trace)->records, >, 250);
  g_assert_true (g_str_has_prefix (whole->str, csv));
}

static void
check_damaged (WeftTrace *trace, gboolean is_cut, gsize place)
{
  const WeftGraphSet *graphs = weft_trace_get_graphs (trace);

  if (is_cut)
    g_assert_false (weft_trace_is_complete (trace));
  for (WeftGraphId graph = 0; graph < weft_graph_set_get_n_graphs (graphs); graph++)
    g_assert_nonnull (weft_graph_set_get_graph (graphs, graph));
}

static void
test_damage (void)
{
  g_autoptr (GString) text = read_source (SERIALIZE_RECORDING);
  g_autofree char *path = weft_test_write ("victim.rds", text->str, (gssize) text->len);

  weft_test_sweep_damage (path, path, 150, check_damaged);
}

static void
assert_stops (const char *second_event, const char *cause)
{
  g_autofree char *words = g_strconcat (OPENING "19 2 " CUSTOM_EVENT, second_event, CLOSING, NULL);
  g_autofree char *text = to_lines (words);
  g_autoptr (WeftTrace) trace = load_text (text);

  g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==, 1);
  g_assert_false (weft_trace_is_complete (trace));
  g_assert_true (weft_test_has_diagnostic (trace, cause));
}

static void
test_wild_lengths (void)
{
  g_autoptr (GString) nested = g_string_new (NULL);

  for (guint i = 0; i < 100000; i++)
    g_string_append (nested, "19 1 ");

  assert_stops (nested->str, "nested more than 2000 deep");
  assert_stops ("16 1 262153 2000000000 abc ", "does not have the length");
  assert_stops ("24 -1 2000000000 0 00 ", "a number was expected");
  assert_stops ("19 -1 2000000000 0 254 ", "cut short");
  assert_stops ("19 -7 ", "negative");
  assert_stops ("99839 ", "points at nothing");
  assert_stops ("26 ", "RIR_PRESERVE");
  assert_stops ("787 0 1026 767 16 1 262153 11 event_deopt 254 ", "event 2: its field “funIdx”");
}

static void
test_refusals (void)
{
  g_autofree char *older = to_lines (
      OPENING "19 1 787 1 254 1026 1 262153 5 names 16 1 262153 13 dispatchTable 254 " CLOSING);
  g_autofree char *other = to_lines ("A 2 262658 131840 13 2 1 2 ");
  g_autofree char *about_older = refuse_text (older);
  g_autofree char *about_other = refuse_text (other);

  assert_contains (about_older, "older layout that Ř wrote from May to August 2024");
  assert_contains (about_other, "R data, but not the list of functions and events");
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/rir/stream/export", test_export);
  g_test_add_func ("/rir/stream/resaved-by-r", test_resaved_by_r);
  g_test_add_func ("/rir/stream/any-trigger", test_any_trigger);
  g_test_add_func ("/rir/stream/quirks", test_quirks);
  g_test_add_func ("/rir/stream/edited-text", test_edited_text);
  g_test_add_func ("/rir/stream/cut", test_cut);
  g_test_add_func ("/rir/stream/damage", test_damage);
  g_test_add_func ("/rir/stream/wild-lengths", test_wild_lengths);
  g_test_add_func ("/rir/stream/refusals", test_refusals);

  return g_test_run ();
}
