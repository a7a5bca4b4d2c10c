#include "config.h"

#include "dumps/graph-dump.h"
#include "graph/weft-graph-diff.h"

#define FIB "data/samples/graal-fib.bgv.gz"

#define P(key, value) "<p name='" key "'>" value "</p>"
#define NODE(id, name, rest)                                                                       \
  "<node id='" id "'><properties>" P ("name", name) P ("dump_spec", "") rest "</properties></"     \
                                                                             "node>"
#define EDGE(from, to, slot) "<edge from='" from "' to='" to "' index='" slot "'/>"
#define GRAPH(name, nodes, edges)                                                                  \
  "<graph name='" name "'><nodes>" nodes "</nodes><edges>" edges "</edges></graph>"

#define PHASES                                                                                     \
  "<graphDocument><group>" GRAPH ("parse",                                                         \
                                  NODE ("1", "Parm", P ("a", "1") P ("b", "2") P ("idx", "1"))     \
                                      NODE ("2", "MulI", "")                                       \
                                          NODE ("3", "Return", P ("type", "int") P ("old", "x")),  \
                                  EDGE ("1", "2", "1") EDGE ("2", "3", "1") EDGE ("1", "3", "2"))  \
      GRAPH ("reduce",                                                                             \
             NODE ("4", "ShiftI", "") NODE ("3", "Return", P ("new", "y") P ("type", "long"))      \
                 NODE ("1", "Parm", P ("b", "2") P ("a", "1") P ("idx", "9")),                     \
             EDGE ("1", "4", "1") EDGE ("4", "3", "1")                                             \
                 EDGE ("1", "3", "5")) "</group></graphDocument>"

static void
test_changes (void)
{
  g_autofree char *path = weft_test_write ("phases.xml", PHASES, -1);
  g_auto (WeftTestRun) summary = weft_test_run_cli ("diff", "--format=csv", path, NULL);
  g_auto (WeftTestRun) changes =
      weft_test_run_cli ("diff", "--format=csv", "--graph=1", path, NULL);

  assert_contains (summary.output, "parse,,0,,,,,,\nreduce,0,1,1,1,1,2,2,1\n");
  g_assert_cmpstr (changes.output, ==,
                   "change,kind,subject,property,before,after\n"
                   "added,node,4 ShiftI,,,\n"
                   "changed,node,3 Return,new,,y\n"
                   "changed,node,3 Return,type,int,long\n"
                   "changed,node,3 Return,old,x,\n"
                   "removed,node,2 MulI,,,\n"
                   "added,edge,9 Parm → 4 ShiftI,,,0 → 1\n"
                   "added,edge,4 ShiftI → 3 Return,,,0 → 1\n"
                   "changed,edge,9 Parm → 3 Return,,0 → 2,0 → 5\n"
                   "removed,edge,9 Parm → 2 MulI,,0 → 1,\n"
                   "removed,edge,2 MulI → 3 Return,,0 → 1,\n");
}

static void
test_incidental_properties (void)
{
  g_autoptr (WeftTrace) trace = load_contents (PHASES, -1);
  WeftGraphSet *set = weft_trace_get_graphs (trace);
  g_autoptr (WeftGraphDiff) diff =
      weft_graph_diff_new (set, get_graph (trace, 0), set, get_graph (trace, 1));
  guint32 row = find_node (trace, 1, "1").index;
  g_autoptr (GArray) changes = weft_graph_diff_dup_property_changes (diff, row);

  g_assert_cmpuint (diff->nodes.of[row], ==, WEFT_CHANGE_NONE);
  g_assert_cmpuint (changes->len, ==, 1);
  g_assert_true (g_array_index (changes, WeftPropertyChange, 0).is_incidental);
}

/* Whatever is paired with what, each node and edge of both graphs has to be accounted for. */
static void
assert_balanced (const WeftChanges *changes, guint32 n_before, guint32 n_after, guint32 n_merged)
{
  guint32 n_kept = changes->counts[WEFT_CHANGE_NONE] + changes->counts[WEFT_CHANGE_CHANGED];

  g_assert_cmpuint (n_kept + changes->counts[WEFT_CHANGE_REMOVED], ==, n_before);
  g_assert_cmpuint (n_kept + changes->counts[WEFT_CHANGE_ADDED], ==, n_after);
  g_assert_cmpuint (n_after + changes->counts[WEFT_CHANGE_REMOVED], ==, n_merged);
}

static void
test_two_loads (void)
{
  g_autoptr (WeftTrace) first = weft_test_load_source ("tests/fixtures/bgv/jdk9-fib.bgv.zst");
  g_autoptr (WeftTrace) second = weft_test_load_source ("tests/fixtures/bgv/jdk9-fib.bgv.zst");
  WeftGraphSet *set = weft_trace_get_graphs (second);

  for (WeftGraphId id = 0; id < weft_graph_set_get_n_graphs (set); id++)
    {
      const WeftGraph *graph = get_graph (second, id);
      const WeftGraph *other =
          get_graph (first, g_test_rand_int_range (0, weft_graph_set_get_n_graphs (set)));
      g_autoptr (WeftGraphDiff) same =
          weft_graph_diff_new (weft_trace_get_graphs (first), get_graph (first, id), set, graph);
      g_autoptr (WeftGraphDiff) any =
          weft_graph_diff_new (weft_trace_get_graphs (first), other, set, graph);

      g_assert_cmpuint (same->nodes.counts[WEFT_CHANGE_NONE], ==, same->merged.n_nodes);
      g_assert_cmpuint (same->edges.counts[WEFT_CHANGE_NONE], ==, same->merged.n_edges);
      assert_balanced (&any->nodes, other->n_nodes, graph->n_nodes, any->merged.n_nodes);
      assert_balanced (&any->edges, other->n_edges, graph->n_edges, any->merged.n_edges);
    }
}

/* Writes a random graph in which node i has the id @ids[i]. */
static void
append_random_graph (GString *xml, guint32 seed, const guint *ids, guint count)
{
  static const char *const names[] = { "AddI", "MulI", "LoadI", "Phi", "If" };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  g_string_append (xml, "<graph><nodes>");
  for (guint i = 0; i < count; i++)
    g_string_append_printf (xml, NODE ("%u", "%s", P ("idx", "%u") P ("line", "%u")), ids[i],
                            names[g_rand_int_range (random, 0, G_N_ELEMENTS (names))], ids[i], i);
  g_string_append (xml, "</nodes><edges>");
  for (guint i = 1; i < count; i++)
    g_string_append_printf (xml, EDGE ("%u", "%u", "1") EDGE ("%u", "%u", "2"), ids[i - 1], ids[i],
                            ids[g_rand_int_range (random, 0, (int) i)], ids[i]);
  g_string_append (xml, "</edges></graph>");
}

static void
test_renumbering (void)
{
  g_autoptr (GString) xml = g_string_new ("<graphDocument><group>");
  guint32 seed = g_test_rand_int ();
  g_autoptr (WeftTrace) trace = NULL;
  g_autoptr (WeftGraphDiff) diff = NULL;
  guint ids[300];

  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    ids[i] = i;
  append_random_graph (xml, seed, ids, G_N_ELEMENTS (ids) - 1);
  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    ids[i] = (i * 7 + 1) % G_N_ELEMENTS (ids);
  append_random_graph (xml, seed, ids, G_N_ELEMENTS (ids) - 1);
  trace = load_contents (g_string_append (xml, "</group></graphDocument>")->str, -1);
  diff = weft_graph_diff_new (weft_trace_get_graphs (trace), get_graph (trace, 0),
                              weft_trace_get_graphs (trace), get_graph (trace, 1));

  g_assert_false (diff->is_by_id);
  g_assert_cmpuint (diff->nodes.counts[WEFT_CHANGE_NONE], ==, diff->merged.n_nodes);
  g_assert_cmpuint (diff->edges.counts[WEFT_CHANGE_NONE], ==, diff->merged.n_edges);
}

/* The Return node takes over the id of a constant. */
static void
test_one_node_renumbered (void)
{
  g_autofree char *path = weft_test_source_path ("data/samples/graal2011-pick.igv.xml");
  g_auto (WeftTestRun) run = weft_test_run_cli ("diff", "--format=csv", "--graph=1", path, NULL);

  assert_contains (run.output, "removed,node,13 Const(2)");
  g_assert_null (strstr (run.output, "node,13 Return"));
  g_assert_null (strstr (run.output, "node,15 Return"));
}

static void
test_history (void)
{
  g_autofree char *path = weft_test_source_path (FIB);
  g_auto (WeftTestRun) merge =
      weft_test_run_cli ("diff", "--format=csv", "--graph=2", "--node=22", path, NULL);
  g_auto (WeftTestRun) sum =
      weft_test_run_cli ("diff", "--format=csv", "--graph=47", "--node=20", path, NULL);
  g_auto (WeftTestRun) too_late =
      weft_test_run_cli ("diff", "--format=csv", "--graph=47", "--node=22", path, NULL);
  g_auto (WeftTestRun) anywhere =
      weft_test_run_cli ("diff", "--format=csv", "--node=22", path, NULL);

  g_assert_cmpstr (too_late.output, ==, merge.output);
  g_assert_cmpstr (anywhere.output, ==, merge.output);
  g_assert_cmpstr (merge.output, ==,
                   "graph,name,change,inputs,node\n"
                   "0,After phase GraphBuilderPhase,added,,22 Merge\n"
                   "4,After phase CanonicalizerPhase,removed,,22 Merge\n");
  assert_contains (sum.output, "added,,20 +\n5,After phase InliningPhase,unchanged,changed,20 +\n");
}

static void
test_two_inputs (void)
{
  g_autofree char *before = weft_test_write ("before.xml", PHASES, -1);
  g_autofree char *after = weft_test_write (
      "after.xml",
      "<graphDocument><group>" GRAPH ("parse",
                                      NODE ("7", "Parm", P ("a", "1") P ("b", "2"))
                                          NODE ("1", "Return", P ("type", "int") P ("old", "x")),
                                      EDGE ("7", "1", "2")) "</group></graphDocument>",
      -1);
  g_auto (WeftTestRun) run = weft_test_run_cli ("diff", "--format=csv", before, after, NULL);

  assert_contains (run.output, "parse,0,0,0,1,0,0,2,0\nreduce,1,,,,,,,\n");
}

static void
test_wrong_calls (void)
{
  static const char *const cases[][3] = {
    { "--graph=48", "--format=csv", "--graph takes a number from 0 to 47" },
    { "--graph=0", "--format=csv", "Nothing comes before graph 0" },
    { "--graph=1", "--before=-2", "--before takes a number from 0 to 47" },
    { "--graph=1", "--node=999", "No phase in the group of graph 1 has a node “999”" },
    { "--before=1", "--format=csv", "needs --graph" },
  };
  g_autofree char *path = weft_test_source_path (FIB);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (WeftTestRun) run = weft_test_run_cli ("diff", cases[i][0], cases[i][1], path, NULL);

      g_assert_cmpint (run.status, ==, 2);
      assert_contains (run.errors, cases[i][2]);
    }
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);
  g_test_add_func ("/graph-diff/changes", test_changes);
  g_test_add_func ("/graph-diff/incidental-properties", test_incidental_properties);
  g_test_add_func ("/graph-diff/two-loads", test_two_loads);
  g_test_add_func ("/graph-diff/renumbering", test_renumbering);
  g_test_add_func ("/graph-diff/one-node-renumbered", test_one_node_renumbered);
  g_test_add_func ("/graph-diff/history", test_history);
  g_test_add_func ("/graph-diff/two-inputs", test_two_inputs);
  g_test_add_func ("/graph-diff/wrong-calls", test_wrong_calls);

  return g_test_run ();
}
