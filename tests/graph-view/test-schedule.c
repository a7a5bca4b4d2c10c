#include "config.h"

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

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/schedule/diamond", test_diamond);
  g_test_add_func ("/schedule/nested-loops", test_nested_loops);
  g_test_add_func ("/schedule/random-graphs", test_random_graphs);

  return g_test_run ();
}
