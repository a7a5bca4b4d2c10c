#include "config.h"

#include "model/weft-navigate.h"
#include "model/weft-transcript.h"
#include "text-test.h"

#define A1 "{\"a\":1}"
#define B1 "{\"b\":1, \"a\":1}"
#define BELOW "a " A1 "\nSend it\nb " B1 "\nGot it\n"
#define PATTERN "(?<level>\\w+);(?<clock>{.*});(?<event>.*);(?<host>\\w+)"
#define ODD "INFO;" A1 ";Send it;a\nWARN;" B1 ";Got it;b\n"

static void
assert_entries (WeftTrace *trace, const char *expected)
{
  g_autoptr (GString) dump = g_string_new (NULL);
  guint32 count;
  const WeftTranscriptEntry *entries =
      weft_transcript_get_entries (weft_trace_get_transcript (trace), &count);

  for (guint32 i = 0; i < count; i++)
    g_string_append_printf (
        dump, "%s;",
        weft_catalog_get_name_text (weft_trace_get_catalog (trace),
                                    weft_trace_get_name (trace, entries[i].event)));
  g_assert_cmpstr (dump->str, ==, expected);
}

static void
test_layouts (void)
{
  static const char *const logs[] = {
    BELOW,
    "My log\n" BELOW,
    "Send it\na " A1 "\n\nGot it\nb " B1,
    "1700000000 a " A1 "\nSend it\n1700000001 b " B1 "\nGot it\n",
    "[INFO] [sys/a] {\"a\" : 1} Send it\nnoise\n[INFO] [sys/b] {\\\"a\\\":1,\\\"b\\\":1} Got it\n",
    PATTERN "\n\n" ODD,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (logs); i++)
    {
      g_autoptr (WeftTrace) trace = text_load (logs[i], NULL);

      text_assert_lanes (trace, "a, b");
      text_assert_links (trace, "0@1>1@2");
      assert_entries (trace, "Send it;Got it;");
      g_assert_true (weft_trace_is_complete (trace));
      g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==, 2);
      g_assert_cmpuint (weft_trace_get_ticks_per_second (trace), ==, WEFT_AXIS_ORDER);
    }
}

static void
test_json_in_the_text (void)
{
  g_autoptr (WeftTrace) trace =
      text_load ("a " A1 "\nPut {\"n\":1}\nb " B1 "\nGot {\"n\":\"x\"}\n", NULL);
  g_autoptr (WeftTrace) glued = text_load (BELOW "and then b {\"b\":2}\n", NULL);

  assert_entries (trace, "Put {\"n\":1};Got {\"n\":\"x\"};");
  g_assert_true (weft_trace_is_complete (trace));
  g_assert_true (weft_test_has_diagnostic (glued, "line 5: the entry is cut"));
}

static void
test_pattern (void)
{
  g_autoptr (WeftTrace) trace = text_load (ODD "lost {\"b\":2}\n", "pattern=" PATTERN);

  text_assert_properties (trace, 1, &weft_trace_get_lane (trace, 1)->instants.properties, 0,
                          "clock=" B1 ", line=2, level=WARN");
  g_assert_true (weft_test_has_diagnostic (trace, "line 3: the line has a clock, but"));
  text_assert_fails ("a " A1 "\rSend it\r", NULL, "CR alone");
  text_assert_fails (ODD, NULL, "such as that in line 1: INFO;");
  text_assert_fails (ODD, "pattern=(?<host>.)(?<event>.)", "lacks the group (?<clock>");
  text_assert_fails (ODD, "pattern=(", "missing");
}

static void
test_executions (void)
{
  static const char log[] = "=== one ===\n" BELOW "=== two ===\nc {\"c\":1}\nAlone\n";
  g_autoptr (WeftTrace) first = text_load (log, NULL);
  g_autoptr (WeftTrace) second = text_load (log, "execution=2");

  text_assert_lanes (first, "a, b");
  g_assert_true (weft_test_has_diagnostic (first, "first of 2 executions"));
  text_assert_properties (second, 0, &weft_trace_get_lane (second, 0)->instants.properties, 0,
                          "clock={\"c\":1}, line=7");
  text_assert_fails (log, "execution=3", "one of: 1, 2");
}

static void
test_files_of_one_run (void)
{
  g_autofree char *first = weft_test_write ("run/a-Log.txt", "a " A1 "\nSend it\n", -1);
  g_autofree char *second = weft_test_write ("run/b-Log.txt", "b " B1 "\nGot it\n", -1);
  g_autofree char *folder = g_path_get_dirname (first);
  g_autoptr (WeftTrace) trace = weft_test_load (folder);

  text_assert_links (trace, "0@1>1@2");
}

static void
test_inconsistent (void)
{
  static const struct
  {
    const char *log;
    const char *flaw;
    const char *links;
  } cases[] = {
    { "a {'a':1}\nb {'b':1,'a':9}\nb {'b':2,'a':1}\n", "line 2: the clock refers", "0@1>1@2" },
    { "a {'a':1}\nb {'b':1,'a':1}\nb {'b':2,'a':1}\nb {'b':3}\nb {'b':4,'a':1}\n",
      "line 4: inconsistent clock: its count for a runs", "0@1>1@2" },
    { "a {'a':1}\nb {'b':1,'a':1}\nc {'c':1,'b':1}\n", "line 3: inconsistent", "0@1>1@2" },
    { "a {'a':1,'b':1}\nb {'b':1,'a':1}\n", "line 2: inconsistent", "1@1>0@2" },
    { "a {'a':1}\nb {'a':1}\nb {'b':1,'a':1}\n", "line 2: the clock has no", "0@1>1@2" },
    { "a {'a':1}\nb {'b':1,'a':1}\nb {\"b\":2,\"a", "line 3: the entry is cut", "0@1>1@2" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WeftTrace) trace = text_load (cases[i].log, NULL);

      g_assert_true (weft_test_has_diagnostic (trace, cases[i].flaw));
      text_assert_links (trace, cases[i].links);
    }
}

#define N_HOSTS 5
#define N_EVENTS 300

/* A message shows in the clocks unless its receiver has already heard of its sending. */
static void
test_random_run (void)
{
  guint clocks[N_EVENTS + 1][N_HOSTS] = { { 0 } };
  guint hosts[N_EVENTS + 1] = { 0 }, latest[N_HOSTS] = { 0 };
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (WeftTrace) trace = NULL;
  guint n_messages = 0;

  for (guint event = 1; event <= N_EVENTS; event++)
    {
      guint host = hosts[event] = g_test_rand_int_range (0, N_HOSTS);
      guint sender = g_test_rand_int_range (MAX (event, 10) - 10, event);
      g_autoptr (GString) line = g_string_new (NULL);

      n_messages += clocks[sender][hosts[sender]] > clocks[latest[host]][hosts[sender]];
      g_string_printf (line, "h%u {", host);
      for (guint i = 0; i < N_HOSTS; i++)
        {
          clocks[event][i] = MAX (clocks[latest[host]][i], clocks[sender][i]) + (i == host);
          g_string_append_printf (line, "\"h%u\":%u%s", i, clocks[event][i],
                                  i + 1 < N_HOSTS ? "," : "}\n");
        }
      latest[host] = event;
      g_string_insert (log, g_test_rand_bit () ? 0 : -1, line->str);
    }

  trace = text_load (log->str, NULL);
  g_assert_true (weft_trace_is_complete (trace));
  g_assert_cmpuint (weft_trace_get_counts (trace)->messages, ==, n_messages);
  g_assert_cmpuint (weft_trace_get_counts (trace)->backward_messages, ==, 0);
}

static void
test_sample (void)
{
  text_check_sample ("data/samples/synthetic-gossip.log");
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);
  g_test_add_func ("/shiviz/layouts", test_layouts);
  g_test_add_func ("/shiviz/json-in-the-text", test_json_in_the_text);
  g_test_add_func ("/shiviz/pattern", test_pattern);
  g_test_add_func ("/shiviz/executions", test_executions);
  g_test_add_func ("/shiviz/files-of-one-run", test_files_of_one_run);
  g_test_add_func ("/shiviz/inconsistent", test_inconsistent);
  g_test_add_func ("/shiviz/random-run", test_random_run);
  g_test_add_func ("/shiviz/sample", test_sample);

  return g_test_run ();
}
