#include "config.h"

#include "analysis/weft-clock-repair.h"
#include "text-test.h"

static char *
dup_export (const char *format, const char *path)
{
  g_auto (WeftTestRun) run = weft_test_run_cli ("export", "--format", format, path, NULL);

  g_assert_cmpint (run.status, ==, 0);

  return g_steal_pointer (&run.output);
}

static void
test_reads_back_equal (gconstpointer sample)
{
  g_autofree char *relative = g_build_filename ("data/samples", sample, NULL);
  g_autofree char *source = weft_test_source_path (relative);
  g_autofree char *json = dup_export ("chrome", source);
  g_autofree char *copy = weft_test_write ("copy.json", json, -1);
  g_autofree char *messages = dup_export ("messages", source);
  g_autofree char *copied_messages = dup_export ("messages", copy);
  g_autoptr (WeftTrace) recorded = weft_test_load (source);
  g_autoptr (WeftTrace) drawn = weft_repair_clocks (recorded);
  g_autoptr (WeftTrace) copied = weft_test_load (copy);
  WeftCounts expected = *weft_trace_get_counts (drawn);

  expected.records = weft_trace_get_counts (copied)->records;
  expected.longest_link = weft_trace_get_counts (copied)->longest_link;
  expected.backward_messages = expected.backward_links = 0;
  g_assert_true (weft_trace_is_complete (copied));
  g_assert_cmpmem (&expected, sizeof expected, weft_trace_get_counts (copied), sizeof expected);
  g_assert_cmpuint (weft_trace_get_n_lanes (copied), ==, weft_trace_get_n_lanes (drawn));
  g_assert_cmpint (weft_trace_get_duration (copied), ==,
                   weft_trace_to_nanoseconds (drawn, weft_trace_get_duration (drawn)));
  g_assert_cmpstr (copied_messages, ==, messages);
  weft_test_sweep_damage (copy, copy, 20, NULL);
}

/* Another reader knows nothing of the member "weft", and has only the flows to go by. */
static void
test_plain_flows (void)
{
  g_autofree char *source = weft_test_source_path ("data/samples/eztrace-late");
  g_autofree char *json = dup_export ("chrome", source);
  g_autoptr (GString) plain = g_string_new (json);
  g_autoptr (WeftTrace) original = weft_test_load (source);
  g_autoptr (WeftTrace) copied = NULL;

  g_string_replace (plain, "\"weft\":", "\"left\":", 0);
  copied = text_load (plain->str, NULL);

  g_assert_cmpuint (weft_trace_get_counts (copied)->links, ==,
                    weft_trace_get_counts (original)->links);
  g_assert_cmpuint (weft_trace_get_counts (copied)->spans, ==,
                    weft_trace_get_counts (original)->spans);
}

static void
test_overlap_and_text (void)
{
  g_autofree char *source = weft_test_write (
      "overlap.json",
      "[{\"ph\":\"X\",\"name\":\"a\\\"\\n\",\"ts\":1,\"dur\":2.001,\"args\":{\"k\":\"\\\\\"}},"
      "{\"ph\":\"X\",\"name\":\"b\",\"ts\":2,\"dur\":3}]",
      -1);
  g_autofree char *json = dup_export ("chrome", source);
  g_autoptr (WeftTrace) copied = text_load (json, NULL);

  text_assert_track (copied, 0, 0, "a\"\n[0,2001]");
  text_assert_track (copied, 0, 1, "b[1000,4000]");
  text_assert_properties (copied, 0, &weft_trace_get_lane (copied, 0)->tracks[0].properties, 0,
                          "k=\\");
}

/* The power of 30 was measured at 3, for the time since 1. */
static void
test_trailing_counter (void)
{
  g_autofree char *definitions =
      weft_test_write ("power.0.def", "DTR3b9aca00\nDP1NM\"p\"\nDCNT1G0NM\"power\"P9U\"W\"\n", -1);
  g_autofree char *events =
      weft_test_write ("power.1.events", "1\n*1\nCNT1Va\n3\n*1\nCNT1V1e\n9\n*1\nCNT1V32\n", -1);
  g_autofree char *anchor = weft_test_write ("power.otf", "1:1\n", -1);
  g_autofree char *json = dup_export ("chrome", anchor);
  g_autofree char *copy = weft_test_write ("power.json", json, -1);
  const char *const paths[] = { anchor, copy };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (WeftTrace) trace = weft_test_load (paths[i]);
      const WeftSeries *series = weft_trace_get_lane (trace, 0)->series;

      g_assert_cmpfloat (weft_series_get_level (series, 0), ==, 30);
      g_assert_cmpfloat (weft_series_get_level (series, 1), ==, 50);
    }
}

int
main (int argc, char **argv)
{
  static const char *const samples[] = { "eztrace-late",        "caliper-mpi",
                                         "r-dyntrace.revents",  "synthetic-jit.rds.gz",
                                         "synthetic-ring.json", "synthetic-ring.paje",
                                         "synthetic-gossip.log" };

  weft_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *name = g_strconcat ("/chrome-export/reads-back-equal/", samples[i], NULL);

      g_test_add_data_func (name, samples[i], test_reads_back_equal);
    }
  g_test_add_func ("/chrome-export/plain-flows", test_plain_flows);
  g_test_add_func ("/chrome-export/overlap-and-text", test_overlap_and_text);
  g_test_add_func ("/chrome-export/trailing-counter", test_trailing_counter);

  return g_test_run ();
}
