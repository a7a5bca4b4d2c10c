#include "config.h"

#include "dumps/graph-dump.h"

#define FIB "data/samples/graal-fib.bgv.gz"
#define METHOD(name)                                                                               \
  "<graphDocument><group><properties><p name='name'>" name "</p></properties><graph name='g'/>"
#define END "</group></graphDocument>"

static void
test_one_outline (void)
{
  g_autoptr (GBytes) binary = read_unpacked ("tests/fixtures/bgv/jdk11-quirks.bgv");
  g_autofree char *folder = weft_test_scratch_path ("dumps");
  g_autoptr (WeftTrace) trace = NULL;
  g_autofree char *outline = NULL;
  g_autofree char *group = NULL;

  g_free (weft_test_write ("dumps/1.xml", METHOD ("first") END, -1));
  g_free (weft_test_write ("dumps/2.xml", "<graphDocument><grou", -1));
  g_free (weft_test_write ("dumps/3.xml", METHOD ("cut"), -1));
  g_free (
      weft_test_write ("dumps/4.bgv", g_bytes_get_data (binary, NULL), g_bytes_get_size (binary)));
  g_free (weft_test_write ("dumps/5.xml", METHOD ("last") END, -1));
  trace = weft_test_load (folder);
  outline = dump_outline (trace);
  group = dump_description (trace, weft_ref_for_graph_group (3));

  g_assert_true (
      g_pattern_match_simple ("first(g) cut(g) *Work.quirks*(After parsing *) last(g)", outline));
  g_assert_true (weft_test_has_diagnostic (trace, "2.xml: Cut at line 1"));
  g_assert_true (weft_test_has_diagnostic (trace, "3.xml: Cut at line 1"));
  assert_contains (group, "5.xml");
}

static void
test_snapshots_share_graphs (void)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("test");
  WeftGraphStore *store = weft_builder_get_graphs (builder);
  g_autoptr (WeftGraphBuilder) graphs = weft_graph_builder_new (store);
  static const WeftGraphDialect dialect = { .name = "test" };
  WeftGraphInfo info = { .group = weft_graph_store_add_group (store, WEFT_NONE, 0, 0),
                         .dialect = &dialect };
  g_autoptr (WeftTrace) early = NULL;
  g_autoptr (WeftTrace) late = NULL;

  weft_graph_builder_commit (graphs, &info);
  early = weft_builder_snapshot (builder);
  weft_graph_store_update_group (
      store, info.group, weft_catalog_add_string (weft_builder_get_catalog (builder), "named"), 0);
  weft_graph_builder_commit (graphs, &info);
  late = weft_builder_finish (builder, NULL);

  assert_text (dump_outline (early), "Unnamed(Unnamed)");
  assert_text (dump_outline (late), "named(Unnamed Unnamed)");
  g_assert_true (get_graph (early, 0) == get_graph (late, 0));
  g_assert_null (weft_graph_set_get_graph (weft_trace_get_graphs (early), 1));
}

static void
test_list (void)
{
  g_autofree char *path = weft_test_source_path (FIB);
  g_auto (WeftTestRun) all = weft_test_run_cli ("list", path, NULL);
  g_auto (WeftTestRun) changed =
      weft_test_run_cli ("list", "--changed", "--format=csv", path, NULL);

  g_assert_cmpint (all.status, ==, 0);
  g_assert_true (g_regex_match_simple ("^  After phase PhaseSuite +0 +1 +26 +37 +0$", all.output,
                                       G_REGEX_MULTILINE, 0));
  assert_contains (changed.output, "After phase CanonicalizerPhase,0,4,21,30,0");
  g_assert_null (strstr (changed.output, "PhaseSuite"));
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);
  g_test_add_func ("/dump-folders/one-outline", test_one_outline);
  g_test_add_func ("/dump-folders/snapshots-share-graphs", test_snapshots_share_graphs);
  g_test_add_func ("/dump-folders/list", test_list);

  return g_test_run ();
}
