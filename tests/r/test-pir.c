#include "config.h"

#include "r-test.h"

#define SAMPLE "data/samples/synthetic-pir-function.log"

static const WeftGraph *
get_graph (WeftTrace *trace, WeftGraphId graph)
{
  return weft_graph_set_get_graph (weft_trace_get_graphs (trace), graph);
}

/* Each block as "BB0(Label<inputs Label)>BB1 ". */
static char *
dump_graph (WeftTrace *trace, WeftGraphId id)
{
  const WeftGraph *graph = get_graph (trace, id);
  GString *text = g_string_new (NULL);

  for (const WeftBlock *block = graph->blocks; block < graph->blocks + graph->n_blocks; block++)
    {
      g_string_append_printf (text, "%s(", weft_trace_get_string (trace, block->name));
      for (guint32 i = 0; i < block->nodes.count; i++)
        {
          g_string_append_printf (
              text, "%s%s", i > 0 ? " " : "",
              weft_trace_get_string (trace, graph->nodes[block->nodes.rows[i]].label));
          for (const WeftEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
            if (edge->to == block->nodes.rows[i])
              g_string_append_printf (text, "<%s",
                                      weft_trace_get_string (trace, graph->nodes[edge->from].id));
        }
      g_string_append_c (text, ')');
      for (guint32 i = 0; i < block->successors.count; i++)
        g_string_append_printf (
            text, ">%s",
            weft_trace_get_string (trace, graph->blocks[block->successors.rows[i]].name));
      g_string_append_c (text, ' ');
    }

  return g_string_free (text, FALSE);
}

static void
assert_is_sample (WeftTrace *trace)
{
  const WeftGraphSet *graphs = weft_trace_get_graphs (trace);
  g_autofree char *body = dump_graph (trace, 0);
  g_autofree char *promise = dump_graph (trace, 1);

  g_assert_true (weft_trace_is_complete (trace));
  g_assert_cmpuint (weft_graph_set_get_n_groups (graphs), ==, 2);
  g_assert_cmpstr (weft_trace_get_string (trace, weft_graph_set_get_group (graphs, 0)->name), ==,
                   "count_down[0x55d0000a1000]");
  g_assert_cmpstr (weft_trace_get_string (trace, get_graph (trace, 1)->name), ==,
                   "Promise 0, PIR Version After Optimizations");
  g_assert_cmpstr (
      body, ==,
      "BB0(LdArg MkEnv<0.0 Force!<lazy><0.0<0.1 Checkpoint)>BB1>BB2 deopt "
      "BB1(IsType<0.2 Assume<1.0<0.3 CastType<0.2)>BB3 BB2 deopt(FrameState<0.2<0.1 Deopt<2.0) "
      "BB3(Phi<1.2<5.3 Gt<3.0 Branch<3.1)>BB5>BB6 "
      "BB5(LdFun<0.1 MkArg<0.1 Call<5.0<5.1<0.1 Sub<3.0)>BB3 BB6(Visible Return<3.0) ");
  g_assert_cmpstr (promise, ==, "BB0(LdFunctionEnv LdVar<0.0 Force<0.1<0.0 Return<0.2) ");
}

static void
test_log (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source (SAMPLE);
  g_autofree char *force = describe (trace, weft_ref_for_node (0, 2));
  g_autofree char *graph = describe (trace, weft_ref_for_graph (0));

  assert_is_sample (trace);
  assert_contains (force,
                   "type: val?\n  operands: %0.0, e0.1\n  effects: !vL\n  feedback: <int$->\n");
  assert_contains (graph, "Context: !ExpMi,CorrOrd,!TMany\n");
}

static void
test_from_a_terminal (void)
{
  g_autoptr (GString) text = read_source (SAMPLE);
  g_autoptr (WeftTrace) trace = NULL;

  g_string_replace (text, "\n┌", "[1] \"other output\"\n\033[1;31m┌", 0);
  g_string_replace (text, "\nBB0", "\n\033[0mBB0", 0);
  g_string_replace (text, "\n", "\r\n", 0);
  trace = load_text (text->str);
  assert_is_sample (trace);
}

static void
test_awkward_operands (void)
{
  g_autoptr (WeftTrace) trace = load_text (
      "BB0\n"
      "  str$-           %0.0  = \"two\n"
      "lines %0.0\"\n"
      "  val             %0.1  = R_NilValue\n"
      "  env             e0.2  = LdFunctionEnv\n"
      "  val             %0.3  = LdVar                    ve, e0.2\n"
      "  val             %0.4  = Call               !vwefre0.2, \"cut %0.1|..., %0.3, 1e0.2\n"
      "  void                    Return             l     %0.4\n");
  g_autofree char *graph = dump_graph (trace, 0);
  g_autofree char *variable = describe (trace, weft_ref_for_node (0, 3));

  g_assert_cmpstr (graph, ==, "BB0(= = LdFunctionEnv LdVar<0.2 Call<0.2<0.3 Return<0.4) ");
  g_assert_true (weft_trace_is_complete (trace));
  assert_contains (variable, "operands: ve, e0.2\n");
}

static void
check_damaged (WeftTrace *trace, gboolean is_cut, gsize place)
{
  g_autoptr (GString) whole = read_source (SAMPLE);

  if (is_cut && place < (gsize) (strstr (whole->str, "└") - whole->str))
    g_assert_false (weft_trace_is_complete (trace));
  for (WeftGraphId graph = 0; get_graph (trace, graph) != NULL; graph++)
    g_free (dump_graph (trace, graph));
}

static void
test_damage (void)
{
  g_autoptr (GString) text = read_source (SAMPLE);
  g_autofree char *path = weft_test_write ("victim.log", text->str, -1);

  weft_test_sweep_damage (path, path, 600, check_damaged);
}

/* Enough text for several compressed blocks, read back out of order. */
static void
test_many_graphs (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (WeftTrace) trace = NULL;

  for (guint i = 0; i < 9000; i++)
    g_string_append_printf (
        text, "Prom %u:\nBB0\n  void                    Return             l     %uL\n", i, i);
  trace = load_text (text->str);

  for (guint i = 0; i < 200; i++)
    {
      guint graph = g_test_rand_int_range (0, 9000);
      g_autofree char *expected = g_strdup_printf ("%uL", graph);

      g_assert_cmpstr (weft_trace_get_string (trace, get_graph (trace, graph)->nodes[0].detail), ==,
                       expected);
    }
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/pir/log", test_log);
  g_test_add_func ("/pir/from-a-terminal", test_from_a_terminal);
  g_test_add_func ("/pir/awkward-operands", test_awkward_operands);
  g_test_add_func ("/pir/damage", test_damage);
  g_test_add_func ("/pir/many-graphs", test_many_graphs);

  return g_test_run ();
}
