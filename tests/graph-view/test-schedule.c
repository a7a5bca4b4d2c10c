#include "config.h"

#include "graph/algorithms/weft-dominators.h"
#include "sketch.h"
#include "support/weft-test.h"

/* The block of @name, as "its nodes / its depth in loops", with a star for a header. */
static void
assert_block (const Sketch *sketch,
              const WeftSchedule *schedule,
              const char *name,
              const char *expected)
{
  guint32 block = schedule->node_blocks[sketch_find (sketch, name)];
  g_autoptr (GString) text = g_string_new (NULL);

  WEFT_FOR_BUCKET (node, &schedule->nodes, block)
    g_string_append_printf (text, "%s ", sketch_get_name (sketch, node));
  g_string_append_printf (text, "/ %u%s", schedule->blocks[block].loop_depth,
                          schedule->blocks[block].is_loop_header ? "*" : "");

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_diamond (void)
{
  g_auto (Sketch) sketch = sketch_new ("start>if if>left>merge if>right>merge merge>return "
                                       "merge@phi a-phi b-phi phi-return both-a both-b alone");
  g_autoptr (WeftSchedule) schedule = weft_schedule_new (sketch.catalog, sketch.graph);

  g_assert_true (schedule->is_estimated);
  g_assert_cmpuint (schedule->n_blocks, ==, 5);
  g_assert_cmpuint (schedule->n_jumps, ==, 4);
  assert_block (&sketch, schedule, "both", "start both if / 0");
  assert_block (&sketch, schedule, "a", "a left / 0");
  assert_block (&sketch, schedule, "b", "b right / 0");
  assert_block (&sketch, schedule, "phi", "merge phi return / 0");
  g_assert_cmpuint (schedule->node_blocks[sketch_find (&sketch, "alone")], ==, schedule->leftover);
}

static void
test_nested_loops (void)
{
  g_auto (Sketch) sketch = sketch_new (
      "start>outer>if1 if1>exit if1>inner>if2 if2>body if2>latch inner<body outer<latch "
      "inner@phi zero-phi step-phi phi-step");
  g_autoptr (WeftSchedule) schedule = weft_schedule_new (sketch.catalog, sketch.graph);

  assert_block (&sketch, schedule, "outer", "outer zero if1 / 1*");
  assert_block (&sketch, schedule, "inner", "inner phi if2 / 2*");
  assert_block (&sketch, schedule, "step", "step body / 2");
  assert_block (&sketch, schedule, "latch", "latch / 1");
  assert_block (&sketch, schedule, "exit", "exit / 0");
}

/* Whatever the edges, each node is listed once, and every mode can show the graph. */
static void
test_random_graphs (void)
{
  for (guint seed = 0; seed < 200; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new ("n0");
      g_auto (Sketch) sketch = { 0 };

      for (guint i = 0; i < seed / 4; i++)
        g_string_append_printf (text, "%cn%d", " ->>@<"[g_rand_int_range (random, 0, 6)],
                                g_rand_int_range (random, 0, 16));
      sketch = sketch_new (text->str);

      for (WeftGraphMode mode = WEFT_GRAPH_MODE_NODES; mode <= WEFT_GRAPH_MODE_BLOCKS; mode++)
        {
          g_autoptr (WeftGraphScene) scene =
              sketch_show (&sketch, &(WeftSceneOptions){ .mode = mode });

          for (guint32 i = 0; i < sketch.graph->n_nodes; i++)
            g_assert_cmpuint (scene->places[i].box, <, scene->n_boxes);
        }
    }
}

/* Whether every way from block 0 to @below leads through @above. */
static gboolean
is_unavoidable (const WeftArc *jumps, guint32 n_jumps, guint32 above, guint32 below)
{
  guint64 reached = above != 0, before;

  do
    {
      before = reached;
      for (guint32 i = 0; i < n_jumps; i++)
        if (jumps[i].to != above)
          reached |= (reached >> jumps[i].from & 1) << jumps[i].to;
    }
  while (reached != before);

  return !(reached >> below & 1);
}

static void
test_random_dominators (void)
{
  for (guint round = 0; round < 300; round++)
    {
      int n_blocks = g_test_rand_int_range (2, 40);
      g_auto (WeftDominators) dominators = { 0 };
      WeftArc jumps[60];
      guint32 n_jumps = 0;

      for (int i = 1; i < n_blocks; i++)
        jumps[n_jumps++] = (WeftArc){ g_test_rand_int_range (MAX (i - 3, 0), i), i };
      for (int i = g_test_rand_int_range (0, 20); i > 0; i--)
        jumps[n_jumps++] =
            (WeftArc){ g_test_rand_int_range (0, n_blocks), g_test_rand_int_range (1, n_blocks) };
      weft_dominators_init (&dominators, n_blocks, jumps, n_jumps);

      for (int a = 0; a < n_blocks; a++)
        for (int b = 0; b < n_blocks; b++)
          {
            guint32 common = a;

            g_assert_cmpint (weft_dominators_test (&dominators, a, b), ==,
                             is_unavoidable (jumps, n_jumps, a, b));
            while (!weft_dominators_test (&dominators, common, b))
              common = dominators.parents[common];
            g_assert_cmpuint (weft_dominators_find_common (&dominators, a, b), ==, common);
          }
    }
}

static void
test_recorded_phis_come_first (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source ("data/samples/graal-fib.bgv.gz");
  WeftGraphSet *set = weft_trace_get_graphs (trace);
  guint n_phis = 0;

  for (WeftGraphId id = 0; id < weft_graph_set_get_n_graphs (set); id++)
    {
      const WeftGraph *graph = weft_graph_set_get_graph (set, id);
      g_autoptr (WeftSchedule) schedule = weft_schedule_new (weft_trace_get_catalog (trace), graph);

      for (guint32 block = 0; block < graph->n_blocks; block++)
        {
          guint position = 0, n_seen = 0;

          WEFT_FOR_BUCKET (node, &schedule->nodes, block)
            {
              if (g_str_has_prefix (weft_trace_get_string (trace, graph->nodes[node].label), "Phi"))
                g_assert_cmpuint (position, ==, ++n_seen);
              position++;
            }
          n_phis += n_seen;
        }
    }

  g_assert_cmpuint (n_phis, >, 0);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/schedule/random-dominators", test_random_dominators);
  g_test_add_func ("/schedule/diamond", test_diamond);
  g_test_add_func ("/schedule/nested-loops", test_nested_loops);
  g_test_add_func ("/schedule/random-graphs", test_random_graphs);
  g_test_add_func ("/schedule/recorded-phis-come-first", test_recorded_phis_come_first);

  return g_test_run ();
}
