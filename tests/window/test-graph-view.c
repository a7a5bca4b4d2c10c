#include "config.h"

#include "app/graph/weft-graph-canvas.h"
#include "app/graph/weft-graph-view.h"
#include "app/graph/weft-outline-pane.h"
#include "support/weft-test-window.h"

/* Its phase 4 removes the merge and the phi, and phase 5 inlines both calls. */
#define FIB "data/samples/graal-fib.bgv.gz"
#define PHI "24"
#define CONDITION "4"

typedef struct
{
  WeftWindow *window;
  WeftSession *session;
  WeftGraphView *view;
  WeftGraphBrowser *browser;
  GtkWidget *canvas;
} Fixture;

static const WeftGraphScene *
settle (Fixture *self)
{
  weft_test_wait_for (!weft_graph_browser_is_busy (self->browser));
  weft_test_wait_for_frame (self->canvas);

  return weft_graph_browser_get_scene (self->browser);
}

static void
set_up (Fixture *self, gconstpointer path)
{
  self->window = weft_test_window_open (path);
  self->session = weft_test_window_get_session (self->window);
  self->view = weft_test_find_widget (self->window, WEFT_TYPE_GRAPH_VIEW);
  self->browser = weft_graph_view_get_browser (self->view);
  self->canvas = weft_test_find_widget (self->view, WEFT_TYPE_GRAPH_CANVAS);
  settle (self);
}

static void
tear_down (Fixture *self, gconstpointer path)
{
  weft_test_window_close (self->window);
}

static const WeftGraphScene *
press (Fixture *self, const char *keys)
{
  g_autofree char *script = g_strconcat ("key ", keys, NULL);

  weft_test_input (self->canvas, script);
  return settle (self);
}

static const WeftGraphScene *
click_label (Fixture *self, const char *text)
{
  weft_test_wait_for (weft_test_find_label (self->view, text) != NULL);
  weft_test_wait_for_frame (self->canvas);
  weft_test_click_widget (weft_test_find_label (self->view, text));

  return settle (self);
}

static guint32
find_row (const WeftGraphScene *scene, const char *id)
{
  return weft_graph_find_node (scene->graph, weft_catalog_add_string (scene->catalog, id));
}

static graphene_point_t
locate (Fixture *self, WeftRef ref)
{
  graphene_rect_t bounds;

  g_assert_true (weft_graph_canvas_locate (WEFT_GRAPH_CANVAS (self->canvas), ref, &bounds));
  return GRAPHENE_POINT_INIT (bounds.origin.x + bounds.size.width / 2, bounds.origin.y + 6);
}

static graphene_point_t
locate_selection (Fixture *self)
{
  graphene_point_t point = locate (self, weft_session_get_selection (self->session));

  g_assert_true (gtk_widget_contains (self->canvas, (double) point.x, (double) point.y));
  return point;
}

static void
click_node (Fixture *self, const char *id)
{
  const WeftGraphScene *scene = settle (self);
  graphene_point_t point =
      locate (self, weft_ref_for_node (scene->graph->id, find_row (scene, id)));

  weft_test_click (self->canvas, (double) point.x, (double) point.y);
}

static void
test_step_and_click (Fixture *self, gconstpointer path)
{
  graphene_point_t before, after;

  g_assert_true (gtk_widget_is_focus (self->canvas));
  g_assert_nonnull (weft_test_find_label (self->view, "1/48  GraphBuilderPhase"));

  click_node (self, CONDITION);
  g_assert_true (weft_test_panel_shows (self->window, "4 <|Floating|Inputs|x|"));
  before = locate_selection (self);

  g_assert_cmpuint (press (self, "period period period period period")->graph->n_nodes, ==, 53);
  g_assert_cmpuint (weft_session_get_selection (self->session).owner, ==, 5);
  g_assert_true (weft_test_panel_shows (self->window, "4 <|"));
  after = locate_selection (self);
  g_assert_true (graphene_point_near (&before, &after, 1));

  weft_test_click_link (self->window, "7 If");
  g_assert_true (weft_test_panel_shows (self->window, "7 If|"));

  g_object_set (self->browser, "skips-unchanged", TRUE, NULL);
  gtk_widget_grab_focus (self->canvas);
  g_assert_cmpuint (press (self, "comma comma")->graph->id, ==, 0);
  g_assert_null (weft_test_find_label (self->view, "PhaseSuite"));
}

static void
test_outline (Fixture *self, gconstpointer path)
{
  GtkWidget *outline = weft_test_find_widget (self->view, WEFT_TYPE_OUTLINE_PANE);
  GtkWidget *entry = weft_test_find_widget (outline, GTK_TYPE_SEARCH_ENTRY);

  weft_test_wait_for (weft_test_find_label (outline, " +36 −4") != NULL);

  weft_test_click_widget (entry);
  weft_test_type (entry, "low tier");
  weft_test_wait_for (weft_test_find_label (outline, "After parsing") == NULL);
  g_assert_cmpuint (click_label (self, "After low tier")->graph->id, ==, 47);
  g_assert_true (weft_test_panel_shows (self->window, "After low tier|Graph 47|"));

  click_label (self, "1037:Work.fib(int)");
  g_assert_true (weft_test_panel_shows (self->window, "Group of graphs|"));
}

static void
test_find_where_a_node_went (Fixture *self, gconstpointer path)
{
  const WeftGraphScene *scene;

  click_node (self, PHI);
  press (self, "h");
  scene = click_label (self, "Removed: After phase CanonicalizerPhase");

  g_assert_cmpuint (scene->diff->after->id, ==, 4);
  g_assert_cmpuint (scene->diff->before->id, ==, 3);
  g_assert_cmpint (scene->diff->nodes.of[find_row (scene, PHI)], ==, WEFT_CHANGE_REMOVED);
  g_assert_cmpint (scene->diff->nodes.of[find_row (scene, CONDITION)], ==, WEFT_CHANGE_NONE);
  g_assert_true (weft_test_panel_shows (self->window, "24 Phi(1, 20, i32)|"));
  locate_selection (self);

  click_label (self, "Changes");
  click_label (self, "27 Return");
  g_assert_true (weft_test_panel_shows (self->window, "27 Return|"));

  g_assert_null (click_label (self, "Compare")->diff);
}

static void
test_compare_with_a_file (Fixture *self, gconstpointer path)
{
  g_autofree char *other = weft_test_source_path ("tests/fixtures/bgv/jdk10-fib.bgv");
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  click_label (self, "After parsing");
  g_ptr_array_add (files, g_file_new_for_path (other));
  weft_graph_view_compare_with_files (self->view, files);
  weft_test_wait_for (weft_graph_browser_get_scene (self->browser)->diff != NULL);

  g_assert_cmpuint (settle (self)->diff->before->n_nodes, ==, 26);
  g_assert_cmpuint (settle (self)->diff->nodes.counts[WEFT_CHANGE_REMOVED], ==, 0);
}

static void
test_filters (Fixture *self, gconstpointer path)
{
  g_autofree char *saved =
      g_build_filename (g_get_user_config_dir (), "weft", "graph-filters.ini", NULL);
  const WeftGraphScene *scene;

  g_assert_nonnull (weft_test_find_label (self->view, "8 of 26 nodes hidden"));
  g_assert_cmpuint (click_label (self, "Show All")->n_boxes, ==, 26);
  scene = click_label (self, "Reduce Clutter");

  /* A link leads even to a node that a filter hides. */
  g_assert_cmpuint (scene->places[find_row (scene, "25")].box, ==, WEFT_NONE);
  click_node (self, PHI);
  weft_test_click_link (self->window, "25 @Work.fib:22");
  settle (self);
  locate_selection (self);

  click_label (self, "Filters");
  click_label (self, "Hide frame states");
  g_assert_nonnull (weft_test_find_label (self->view, "4 of 26 nodes hidden"));
  g_assert_cmpint (remove (saved), ==, 0);
  press (self, "Escape");
}

static void
test_focus (Fixture *self, gconstpointer path)
{
  guint32 n_boxes = settle (self)->n_boxes, n_grown;

  click_node (self, CONDITION);
  g_assert_cmpuint (press (self, "x")->n_boxes, ==, 4);
  n_grown = press (self, "u")->n_boxes;
  g_assert_cmpuint (n_grown, >, 4);
  g_assert_cmpuint (press (self, "ctrl+z")->n_boxes, ==, 4);
  g_assert_cmpuint (press (self, "period")->n_boxes, ==, 4);
  g_assert_cmpuint (press (self, "shift+x")->n_boxes, ==, n_boxes);
}

static void
test_search (Fixture *self, gconstpointer path)
{
  press (self, "ctrl+f");
  weft_test_type (self->canvas, "invoke");
  weft_test_wait_for (weft_test_find_label (self->view, "2 nodes found") != NULL);
  press (self, "Return Return");
  g_assert_true (weft_test_panel_shows (self->window, "18 Invoke#Work.fib|"));

  click_label (self, "All phases");
  weft_test_wait_for (weft_test_find_label (self->view, "182 nodes found") != NULL);
  g_assert_cmpuint (click_label (self, "Show Only These")->n_boxes, ==, 2);

  press (self, "Escape");
  g_assert_true (gtk_widget_is_focus (self->canvas));
  g_assert_null (weft_graph_browser_get_marks (self->browser));
}

static void
test_search_elsewhere (Fixture *self, gconstpointer path)
{
  click_label (self, "InliningPhase");
  press (self, "ctrl+f");
  weft_test_type (self->canvas, PHI);
  weft_test_wait_for (weft_test_find_label (self->view, "None here; 4 in other phases") != NULL);
  g_assert_false (gtk_widget_is_sensitive (weft_test_find_label (self->view, "Show Only These")));

  g_assert_cmpuint (press (self, "Return")->graph->id, ==, 0);
  g_assert_true (weft_test_panel_shows (self->window, "24 Phi(1, 20, i32)|"));
}

static void
test_saved_views (Fixture *self, gconstpointer path)
{
  const WeftGraphScene *scene = settle (self);

  g_assert_cmpuint (scene->diff->before->id, ==, 1);
  g_assert_cmpuint (scene->diff->after->id, ==, 3);
  g_assert_cmpuint (scene->n_boxes, ==, 2);

  click_label (self, "View");
  scene = click_label (self, "Next Saved View");
  g_assert_null (scene->diff);
  g_assert_cmpuint (scene->graph->id, ==, 1);
  g_assert_cmpuint (scene->n_boxes, ==, 3);
}

static void
drag_and_undo (Fixture *self)
{
  graphene_point_t home, now;

  click_node (self, PHI);
  home = locate_selection (self);
  weft_test_drag (self->canvas, (double) home.x, (double) home.y, (double) home.x + 150,
                  (double) home.y);
  settle (self);
  now = locate_selection (self);
  g_assert_cmpfloat_with_epsilon (now.x, home.x + 150, 3);

  press (self, "ctrl+z");
  now = locate_selection (self);
  g_assert_true (graphene_point_near (&home, &now, 3));
}

static void
test_drag_in_blocks (Fixture *self, gconstpointer path)
{
  g_object_set (self->browser, "mode", "clusters", NULL);
  settle (self);
  press (self, "ctrl+0");
  drag_and_undo (self);
}

static void
test_drag_and_history (Fixture *self, gconstpointer path)
{
  drag_and_undo (self);
  click_label (self, "InliningPhase");
  g_assert_cmpuint (press (self, "alt+Left")->graph->id, ==, 0);
}

static void
test_blocks_and_code (Fixture *self, gconstpointer path)
{
  const WeftGraphScene *scene;

  click_label (self, "View");
  g_assert_cmpuint (press (self, "Down Down Return")->n_boxes, ==, 3);
  g_assert_true (gtk_widget_is_focus (self->canvas));

  click_label (self, "Code");
  scene = click_label (self, "static jint Demo.step(jint)");
  g_assert_true (weft_test_panel_shows (self->window, "22 AddI|"));
  g_assert_true (weft_graph_browser_get_marks (self->browser)[find_row (scene, "122")]);

  gtk_widget_grab_focus (self->canvas);
  press (self, "Down");
  g_assert_true (weft_test_panel_shows (self->window, "23 Bool [lt]|"));
  press (self, "bracketright bracketright");
  g_assert_true (weft_test_panel_shows (self->window, "25 IfTrue|"));

  weft_test_click_link (self->window, "B2");
  g_assert_true (weft_test_panel_shows (self->window, "Live at the end|1, 2|"));
}

/* A chain, and one edge from its first node to its last. */
static char *
write_long_graph (void)
{
  g_autoptr (GString) xml = g_string_new ("<graphDocument><graph name='long'><nodes>");

  for (guint i = 0; i <= 100; i++)
    g_string_append_printf (xml, "<node id='%u'/>", i);
  g_string_append (xml, "</nodes><edges><edge from='0' to='100' toIndex='1'/>");
  for (guint i = 0; i < 100; i++)
    g_string_append_printf (xml, "<edge from='%u' to='%u'/>", i, i + 1);
  g_string_append (xml, "</edges></graph></graphDocument>");

  return weft_test_write ("long.xml", xml->str, -1);
}

static void
test_stubs_and_map (Fixture *self, gconstpointer path)
{
  double width = gtk_widget_get_width (self->canvas), height = gtk_widget_get_height (self->canvas);
  graphene_rect_t first;

  g_assert_true (weft_graph_canvas_locate (WEFT_GRAPH_CANVAS (self->canvas),
                                           weft_ref_for_node (0, 0), &first));
  g_assert_cmpfloat (first.size.height, >, 20);

  weft_test_click (self->canvas, (double) (first.origin.x + first.size.width / 2),
                   (double) (first.origin.y + first.size.height) + 10);
  g_assert_cmpuint (weft_session_get_selection (self->session).index, ==, 100);
  locate_selection (self);

  weft_test_click (self->canvas, width - 40, height - 160);
  g_assert_cmpfloat (locate (self, weft_ref_for_node (0, 30)).y, <, 0);
  g_assert_cmpfloat ((double) locate (self, weft_ref_for_node (0, 70)).y, >, height);
}

static void
test_selection_follows_instruction (void)
{
  g_autofree char *path = weft_test_write ("stages.pir",
                                           "BB0\n  val?^ %0.0  = LdVar              eEw   x\n  "
                                           "val?^ %0.1  = LdArg                    0\n"
                                           "BB0\n  val?^ %0.0  = LdArg                    0\n  "
                                           "void          Return             l     %0.0\n",
                                           -1);
  Fixture self;

  set_up (&self, path);
  weft_session_select (self.session, weft_ref_for_node (0, 1));
  press (&self, "period");
  g_assert_true (
      weft_ref_equal (weft_session_get_selection (self.session), weft_ref_for_node (1, 0)));
  tear_down (&self, path);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    const char *input;
    void (*run) (Fixture *self, gconstpointer path);
  } tests[] = {
    { "/graph-view/step-and-click", FIB, test_step_and_click },
    { "/graph-view/outline", FIB, test_outline },
    { "/graph-view/find-where-a-node-went", FIB, test_find_where_a_node_went },
    { "/graph-view/compare-with-a-file", FIB, test_compare_with_a_file },
    { "/graph-view/filters", FIB, test_filters },
    { "/graph-view/focus", FIB, test_focus },
    { "/graph-view/search", FIB, test_search },
    { "/graph-view/search-elsewhere", FIB, test_search_elsewhere },
    { "/graph-view/saved-views", "tests/fixtures/igv-xml/saved-views.xml", test_saved_views },
    { "/graph-view/drag-and-history", FIB, test_drag_and_history },
    { "/graph-view/drag-in-blocks", FIB, test_drag_in_blocks },
    { "/graph-view/blocks-and-code", "tests/fixtures/igv-xml/c2-loop.xml", test_blocks_and_code },
  };
  g_autofree char *long_graph = NULL;

  weft_test_window_init (&argc, &argv);
  long_graph = write_long_graph ();
  g_test_add ("/graph-view/stubs-and-map", Fixture, long_graph, set_up, test_stubs_and_map,
              tear_down);
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].name, Fixture, tests[i].input, set_up, tests[i].run, tear_down);
  g_test_add_func ("/graph-view/selection-follows-instruction", test_selection_follows_instruction);

  return weft_test_window_run ();
}
