/* What the Graph view shows around the picture: the outline, the code, live ranges and changes. */

#include "config.h"

#include "graph/weft-code-listing.h"
#include "graph/weft-graph-outline.h"
#include "graph/weft-graph-request.h"
#include "paint/graph/weft-graph-navigate.h"
#include "support/weft-test.h"

#define C2_LOOP "tests/fixtures/igv-xml/c2-loop.xml"
#define FIB "data/samples/graal-fib.bgv.gz"

static void
assert_outline (WeftGraphSet *set, const WeftOutlineChoices *choices, const char *expected)
{
  g_autoptr (GArray) rows = weft_graph_outline_list (set, choices);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < rows->len; i++)
    {
      const WeftOutlineRow *row = &g_array_index (rows, WeftOutlineRow, i);
      g_autofree char *label = weft_graph_set_dup_label (set, row->ref);

      g_string_append_printf (text, "%u:%s%s ", row->depth, label, row->is_open ? "/" : "");
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_outline (void)
{
  g_autofree char *path = weft_test_write (
      "groups.xml",
      "<graphDocument><group><properties><p name='name'>Main</p></properties>"
      "<graph name='parse'/><graph name='idle'/>"
      "<group><properties><p name='name'>Callee</p></properties><graph name='Parse'/></group>"
      "<graph name='lower'><nodes><node id='1'/></nodes></graph></group>"
      "<group><properties><p name='name'>Other</p></properties><graph "
      "name='lower'/></group></graphDocument>",
      -1);
  g_autoptr (WeftTrace) trace = weft_test_load (path);
  g_autoptr (GHashTable) open = g_hash_table_new (NULL, NULL);
  WeftGraphSet *set = weft_trace_get_graphs (trace);

  assert_outline (set, &(WeftOutlineChoices){ open, "", FALSE, 0 }, "0:Main 0:Other ");
  assert_outline (set, &(WeftOutlineChoices){ open, "PARSE", FALSE, 0 },
                  "0:Main/ 1:parse 1:Callee/ 2:Parse ");
  assert_outline (set, &(WeftOutlineChoices){ open, "nothing", FALSE, 0 }, "");

  g_hash_table_add (open, GUINT_TO_POINTER (0));
  assert_outline (set, &(WeftOutlineChoices){ open, "main", TRUE, 0 },
                  "0:Main/ 1:parse 1:Callee 1:lower ");

  g_assert_cmpuint (weft_graph_set_step (set, 0, 1, FALSE), ==, 1);
  g_assert_cmpuint (weft_graph_set_step (set, 0, 1, TRUE), ==, 3);
  g_assert_cmpuint (weft_graph_set_step (set, 3, -1, TRUE), ==, 0);
  g_assert_cmpuint (weft_graph_set_step (set, 3, 1, FALSE), ==, WEFT_NONE);
  g_assert_cmpuint (weft_graph_set_step (set, 0, -1, FALSE), ==, WEFT_NONE);
}

static void
test_code (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source (C2_LOOP);
  WeftGraphSet *set = weft_trace_get_graphs (trace);
  const WeftGraph *graph = weft_graph_set_get_graph (set, 0);
  g_autoptr (WeftCodeListing) code = weft_code_listing_new (set, graph);
  g_autoptr (GString) text = g_string_new (NULL);
  guint32 add =
      weft_graph_find_node (graph, weft_catalog_add_string (weft_trace_get_catalog (trace), "122"));

  for (guint32 i = 0; i < code->n_lines; i++)
    g_string_append_printf (text, "%u %s%s\n", code->lines[i].depth, code->lines[i].text,
                            weft_code_listing_holds (code, i, add) ? " *" : "");

  g_assert_cmpstr (text->str, ==,
                   "0 static jint Demo.count(jint) *\n"
                   "0 0 iload_0\n"
                   "0 bci 4\n"
                   "1 static jint Demo.test(jint)\n"
                   "0 11 invokestatic 13 <Demo.step(I)I>  line:10 *\n"
                   "1 static jint Demo.step(jint) *\n"
                   "1 bci 2  line:7 *\n");
}

static void
test_live_ranges (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source (C2_LOOP);
  WeftGraphRequest request = { .set = weft_trace_get_graphs (trace),
                               .mode = WEFT_GRAPH_MODE_BLOCKS };
  g_autoptr (WeftGraphScene) scene = weft_graph_request_run (&request, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  /* As "block:range first-last", in rows of the block. */
  for (const WeftSceneBar *bar = scene->bars; bar < scene->bars + scene->n_bars; bar++)
    g_string_append_printf (text, "%u:%u %s%d-%d ", bar->box, bar->range,
                            bar->is_defined ? "def" : "in",
                            (bar->top - WEFT_BOX_TITLE_HEIGHT) / WEFT_BOX_ROW_HEIGHT,
                            (bar->bottom - WEFT_BOX_TITLE_HEIGHT) / WEFT_BOX_ROW_HEIGHT);

  g_assert_cmpstr (text->str, ==, "0:0 def3-4 1:0 in0-7 1:1 def2-7 1:1 def1-2 2:1 in0-0 ");
  g_assert_true (scene->schedule->blocks[1].is_loop_header);
}

static void
test_only_changes (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source (FIB);
  WeftGraphSet *set = weft_trace_get_graphs (trace);
  WeftGraphRequest request = {
    .set = set, .graph = 4, .base_set = set, .base = 3, .shows_only_changes = TRUE
  };
  g_autoptr (WeftGraphScene) scene = weft_graph_request_run (&request, NULL, NULL);

  g_assert_cmpuint (scene->diff->nodes.counts[WEFT_CHANGE_REMOVED], >=, 5);
  g_assert_cmpuint (scene->n_boxes, <, scene->graph->n_nodes);
  for (guint32 i = 0; i < scene->graph->n_nodes; i++)
    {
      WeftGraphItem item = { WEFT_ITEM_NODE, i };
      WeftRef ref = weft_graph_item_to_ref (scene, item);

      g_assert_true (scene->diff->nodes.of[i] == WEFT_CHANGE_NONE
                     || scene->places[i].box != WEFT_NONE);
      g_assert_cmpuint (ref.owner, ==, scene->diff->nodes.of[i] == WEFT_CHANGE_REMOVED ? 3 : 4);
      g_assert_true (weft_graph_item_equal (weft_graph_item_from_ref (scene, ref), item));
    }
}

static void
test_dragged_node_stays (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source (FIB);
  WeftGraphRequest request = { .set = weft_trace_get_graphs (trace) };
  g_autoptr (WeftGraphScene) first = weft_graph_request_run (&request, NULL, NULL);
  g_autoptr (WeftGraphScene) dragged = NULL;
  g_autoptr (WeftGraphScene) next = NULL;

  request.previous = first;
  request.nudge = (WeftSceneNudge){ 5, 2000, 0 };
  request.previous = dragged = weft_graph_request_run (&request, NULL, NULL);
  request.nudge = (WeftSceneNudge){ 0 };
  request.graph = 1;
  next = weft_graph_request_run (&request, NULL, NULL);

  g_assert_cmpint (dragged->layout->boxes[5].x, ==, first->layout->boxes[5].x + 2000);
  g_assert_cmpint (next->layout->boxes[5].x, ==, dragged->layout->boxes[5].x);
  g_assert_cmpint (next->layout->boxes[0].x, ==, first->layout->boxes[0].x);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/browsing/outline", test_outline);
  g_test_add_func ("/browsing/code", test_code);
  g_test_add_func ("/browsing/live-ranges", test_live_ranges);
  g_test_add_func ("/browsing/only-changes", test_only_changes);
  g_test_add_func ("/browsing/dragged-node-stays", test_dragged_node_stays);

  return g_test_run ();
}
