#include "config.h"

#include "dumps/graph-dump.h"
#include "export/weft-igv-writer.h"
#include "graph/weft-graph-diff.h"

static WeftTrace *
save_and_load (WeftTrace *trace, const WeftRef *chosen, guint32 n_chosen)
{
  g_autoptr (GOutputStream) output = g_memory_output_stream_new_resizable ();
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (output);
  WeftTrace *saved;
  guint n_diagnostics;

  g_assert_true (weft_igv_write (
      output, &(WeftIgvExport){ weft_trace_get_graphs (trace), chosen, n_chosen }, NULL));
  saved = load_contents (g_memory_output_stream_get_data (memory),
                         g_memory_output_stream_get_data_size (memory));

  /* So nothing in it had to be mended. */
  weft_trace_get_diagnostics (saved, &n_diagnostics);
  g_assert_cmpuint (n_diagnostics, ==, 0);

  return saved;
}

static void
test_round_trip (void)
{
  static const char *const files[] = {
    "data/samples/graal-fib.bgv.gz",
    "data/samples/graal2011-pick.igv.xml",
    "tests/fixtures/bgv/jdk9-fib.bgv.zst",
    "tests/fixtures/bgv/jdk10-fib.bgv",
    "tests/fixtures/bgv/jdk11-words.bgv.gz",
    "tests/fixtures/igv-xml/c2-loop.xml",
    "tests/fixtures/igv-xml/jdk9-quirks.igv.xml.zst",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (WeftTrace) trace = weft_test_load_source (files[i]);
      g_autoptr (WeftTrace) saved = save_and_load (trace, NULL, 0);
      g_autofree char *expected = dump_everything (trace);
      g_autofree char *got = dump_everything (saved);
      gsize same = 0;

      while (expected[same] != '\0' && expected[same] == got[same])
        same++;
      if (expected[same] != got[same])
        g_error ("%s: “%.200s” came back as “%.200s”", files[i], expected + same, got + same);
    }
}

static void
test_no_difference (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source ("tests/fixtures/bgv/jdk11-words.bgv.gz");
  g_autoptr (WeftTrace) saved = save_and_load (trace, NULL, 0);
  g_autoptr (WeftGraphDiff) diff =
      weft_graph_diff_new (weft_trace_get_graphs (trace), get_graph (trace, 4),
                           weft_trace_get_graphs (saved), get_graph (saved, 4));

  g_assert_cmpuint (diff->nodes.counts[WEFT_CHANGE_NONE], ==, diff->merged.n_nodes);
  g_assert_cmpuint (diff->edges.counts[WEFT_CHANGE_NONE], ==, diff->merged.n_edges);
}

static void
test_control_characters (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source ("tests/fixtures/bgv/jdk11-quirks.bgv");
  g_autoptr (WeftTrace) saved = save_and_load (trace, NULL, 0);
  g_autofree char *all = dump_everything (saved);

  assert_contains (all, "]]>");
  assert_contains (all, "␁");
}

static void
test_chosen (void)
{
#define GROUP(name, contents)                                                                      \
  "<group><properties><p name='name'>" name "</p></properties>" contents "</group>"
  g_autoptr (WeftTrace) trace = load_contents (
      "<graphDocument>" GROUP ("a", "<graph name='1'/><graph name='2'/><graph name='3'/>") GROUP (
          "b", GROUP ("c", "<graph name='\"4&#10;&lt;'/>")) "<graph name='5'/></graphDocument>",
      -1);
  const WeftRef chosen[] = { weft_ref_for_graph_group (1), weft_ref_for_graph (0),
                             weft_ref_for_graph (2), weft_ref_for_graph (4) };
  g_autoptr (WeftTrace) saved = save_and_load (trace, chosen, G_N_ELEMENTS (chosen));

  assert_text (dump_outline (saved), "b(c(\"4\n<)) a(1 3) Unnamed(5)");
}

static void
test_command (void)
{
  g_autofree char *input =
      weft_test_write ("three.xml",
                       "<graphDocument>" GROUP ("a", "") GROUP ("b", "<graph name='1'/>")
                           GROUP ("c", "") "</graphDocument>",
                       -1);
  g_auto (WeftTestRun) run = weft_test_run_cli ("export", "--format=igv-xml", "--group=2",
                                                "--group=0", "--graph=0", input, NULL);
  g_auto (WeftTestRun) wrong =
      weft_test_run_cli ("export", "--format=igv-xml", "--group=3", input, NULL);
  g_autoptr (WeftTrace) saved = load_contents (run.output, -1);

  assert_text (dump_outline (saved), "b(1) c() a()");
  g_assert_cmpint (wrong.status, ==, 2);
  assert_contains (wrong.errors, "There is no group “3”");
}

static void
test_saved_views (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source ("tests/fixtures/igv-xml/saved-views.xml");
  g_autoptr (WeftTrace) saved = save_and_load (trace, NULL, 0);
  const WeftSavedView *views = get_graph (saved, 1)->views;

  g_assert_cmpuint (weft_graph_set_get_n_views (weft_trace_get_graphs (saved)), ==, 2);
  g_assert_cmpint (views[0].distance, ==, 5);
  g_assert_false (views[0].shows_all);
  g_assert_cmpuint (views[0].n_nodes, ==, 2);
  g_assert_cmpstr (weft_trace_get_string (saved, views[0].nodes[1]), ==, "4");
  g_assert_cmpint (views[1].distance, ==, 0);
  g_assert_true (views[1].shows_all);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);
  g_test_add_func ("/igv-writer/saved-views", test_saved_views);
  g_test_add_func ("/igv-writer/round-trip", test_round_trip);
  g_test_add_func ("/igv-writer/no-difference", test_no_difference);
  g_test_add_func ("/igv-writer/control-characters", test_control_characters);
  g_test_add_func ("/igv-writer/chosen", test_chosen);
  g_test_add_func ("/igv-writer/command", test_command);

  return g_test_run ();
}
