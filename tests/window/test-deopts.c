/* From a JIT's trouble to its code. The recordings are generated. */

#include "config.h"

#include "app/findings/weft-finding-list.h"
#include "app/graph/weft-graph-canvas.h"
#include "model/weft-navigate.h"
#include "window/lanes.h"

#define SMALL "tests/fixtures/rir-recording/synthetic-small.rds.xz"

/* The Graph view is up, and has the selected node of @function in sight. */
static void
assert_shows_node_of (WeftWindow *window, const char *function)
{
  WeftRef node = weft_session_get_selection (weft_test_window_get_session (window));
  WeftGraphCanvas *canvas = weft_test_find_widget (window, WEFT_TYPE_GRAPH_CANVAS);
  g_autofree char *last_link = g_strconcat ("|", function, "|", NULL);
  graphene_rect_t whole, bounds;

  g_assert_cmpint (node.kind, ==, WEFT_REF_NODE);
  g_assert_nonnull (canvas);
  g_assert_true (weft_test_panel_shows (window, last_link));

  weft_test_wait_for (
      weft_graph_canvas_locate (canvas, node, &bounds)
      && gtk_widget_compute_bounds (GTK_WIDGET (canvas), GTK_WIDGET (canvas), &whole)
      && graphene_rect_contains_rect (&whole, &bounds));
}

static void
test_from_the_loop (void)
{
  WeftWindow *window = weft_test_window_open (SMALL);

  weft_test_click_widget (weft_test_find_label (
      weft_test_find_widget (window, WEFT_TYPE_FINDING_LIST),
      "Deopt loop in peek_frame: 11 versions were lost to EnvStubMaterialized at Call#unknown. "
      "Other code reached into the function’s environment, which had been optimized away. "
      "Time wasted: 1.147 s."));
  g_assert_true (
      weft_test_panel_shows (window, "Deopt: EnvStubMaterialized|Deopt|Lane|peek_frame|"));

  weft_test_click_link (window, "e0.1 (MkEnv)");
  assert_shows_node_of (window, "peek_frame");
  g_assert_true (weft_test_panel_shows (window, "opcode|(MkEnv)|"));

  weft_test_window_close (window);
}

static void
test_from_the_timeline (void)
{
  WeftWindow *window = weft_test_window_open (SMALL);
  WeftLaneCanvas *canvas = get_lane_canvas (window, "timeline");
  WeftTrace *trace = weft_session_get_trace (weft_test_window_get_session (window));
  WeftRef deopt = { .kind = WEFT_REF_INSTANT };

  while (!g_str_equal (
      weft_trace_get_string (trace, weft_trace_get_lane_info (trace, deopt.owner)->name), "dot"))
    deopt.owner++;
  deopt.index = weft_trace_get_lane (trace, deopt.owner)->instants.problems[0];

  click_lane (canvas, deopt.owner, (double) weft_trace_get_range (trace, deopt).begin);
  g_assert_true (weft_test_panel_shows (window, "Deopt: Typecheck|"));

  weft_test_click_link (window, "0.4 Branch");
  assert_shows_node_of (window, "dot");
  g_assert_true (weft_test_panel_shows (window, "deopt reason|Typecheck|deopt slot|Type#0|"));

  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/deopts/from-the-loop", test_from_the_loop);
  g_test_add_func ("/deopts/from-the-timeline", test_from_the_timeline);

  return weft_test_window_run ();
}
