#include "config.h"

#include "graph/weft-filter-book.h"
#include "graph/weft-graph-focus.h"
#include "graph/weft-node-matcher.h"
#include "sketch.h"
#include "support/weft-test.h"

#define RULE(what, pattern)                                                                        \
  {                                                                                                \
    .title = (pattern), .action = WEFT_RULE_##what, .nodes = { NULL, (pattern) }                   \
  }

/* The boxes with their ports, a bar, and the arrows. A copy has a quote. */
static void
assert_shown (const Sketch *sketch, WeftGraphFilters filters, const char *expected)
{
  g_autoptr (WeftGraphScene) scene =
      sketch_show (sketch, &(WeftSceneOptions){ .filters = filters });
  g_autoptr (GString) text = g_string_new (NULL);

  for (const WeftSceneBox *box = scene->boxes; box < scene->boxes + scene->n_boxes; box++)
    {
      g_string_append (text, sketch_get_name (sketch, box->row));
      for (guint32 i = 0; i < box->n_cells; i++)
        g_string_append_printf (text, "[%s]", scene->cells[box->first_cell + i].text);
      g_string_append (text, box->kind == WEFT_BOX_COPY ? "' " : " ");
    }

  g_string_append_c (text, '|');
  for (const WeftLayoutEdge *link = scene->links; link < scene->links + scene->n_arrows; link++)
    g_string_append_printf (text, " %s>%s", sketch_get_name (sketch, scene->boxes[link->from].row),
                            sketch_get_name (sketch, scene->boxes[link->to].row));

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_hide_and_bypass (void)
{
  const WeftGraphRule rules[] = { RULE (HIDE, "state"), RULE (BYPASS, "begin") };
  g_auto (Sketch) sketch = sketch_new ("a>begin1>begin2>b>begin3>c state-begin1 begin3@guard");
  WeftGraphFilters filters = { .rules = rules, .n_rules = 2 };

  assert_shown (&sketch, filters, "a b begin3 c guard | a>b b>begin3 begin3>c begin3>guard");

  filters.spared = sketch.graph->nodes[sketch_find (&sketch, "begin2")].id;
  assert_shown (&sketch, filters,
                "a begin2 b begin3 c guard | a>begin2 begin2>b b>begin3 begin3>c begin3>guard");
}

static void
test_copy (void)
{
  const WeftGraphRule rules[] = { RULE (HIDE, "state"), RULE (COPY, "con") };
  g_auto (Sketch) sketch = sketch_new ("con1-a con1-b con2-state con3 a-con4-b");

  assert_shown (&sketch, (WeftGraphFilters){ .rules = rules, .n_rules = 2 },
                "a b con3 con4 con1' con1' | con1>a con1>b a>con4 con4>b");
}

static void
test_fold (void)
{
  const WeftGraphRule rules[] = { RULE (FOLD, "yes|no"), RULE (HIDE, "if") };
  g_auto (Sketch) sketch = sketch_new ("if>yes>a if>no a>no2 b>no2");

  assert_shown (&sketch, (WeftGraphFilters){ .rules = rules, .n_rules = 1 },
                "if[yes][no] a no2 b | if>a a>no2 b>no2");
  assert_shown (&sketch, (WeftGraphFilters){ .rules = rules, .n_rules = 2 },
                "a no2 b | a>no2 b>no2");
}

static void
test_hide_edges (void)
{
  const WeftGraphRule rules[] = {
    RULE (HIDE_SELF_LOOPS, "root"),
    { .action = WEFT_RULE_HIDE_EDGES, .nodes = { NULL, "root" }, .sources = { "length", "4" } },
  };
  g_auto (Sketch) sketch = sketch_new ("root-root-a-a-exit-root a-root");

  assert_shown (&sketch, (WeftGraphFilters){ .rules = rules, .n_rules = 2 },
                "root a exit | root>a a>a a>exit a>root");
}

static void
assert_focus (const Sketch *sketch, guint8 *focus, const char *expected)
{
  g_autoptr (GArray) ids = weft_focus_dup_ids (focus, sketch->graph);
  g_autofree guint8 *restored = weft_focus_new_from_ids (sketch->graph, ids);

  assert_shown (sketch, (WeftGraphFilters){ .focus = restored }, expected);
  memset (focus, 0, sketch->graph->n_nodes);
}

static void
test_focus (void)
{
  g_auto (Sketch) sketch = sketch_new ("a-b-c-d-e x-d y");
  guint8 focus[7] = { 0 };

  focus[sketch_find (&sketch, "d")] = TRUE;
  weft_focus_grow (focus, sketch.graph, WEFT_TOWARDS_INPUTS, 1);
  assert_focus (&sketch, focus, "c d x | c>d x>d");

  focus[sketch_find (&sketch, "c")] = TRUE;
  weft_focus_grow (focus, sketch.graph, WEFT_TOWARDS_USES, WEFT_ALL_STEPS);
  assert_focus (&sketch, focus, "c d e | c>d d>e");

  g_assert_true (weft_focus_add_path (focus, sketch.graph, sketch_find (&sketch, "x"),
                                      sketch_find (&sketch, "b")));
  assert_focus (&sketch, focus, "b c d x | b>c c>d x>d");
  g_assert_false (weft_focus_add_path (focus, sketch.graph, 0, sketch_find (&sketch, "y")));
}

static void
test_search (void)
{
  static const char *const cases[][2] = {
    { "LOAD", "load1 Load22 " },
    { "add3", "add3 " },
    { "/^a|x$/", "add3 max " },
    { "length = 5", "load1 " },
    { "length=/[34]/", "add3 max x== " },
    { "x==", "x== " },
    { "(", "" },
  };
  g_auto (Sketch) sketch = sketch_new ("load1 Load22 add3 max x==");
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WeftNodeMatcher) matcher =
          weft_node_matcher_new_for_search (sketch.catalog, cases[i][0], NULL);
      g_autoptr (GString) found = g_string_new (NULL);

      for (guint32 node = 0; node < sketch.graph->n_nodes; node++)
        if (weft_node_matcher_test (matcher, &sketch.graph->nodes[node]))
          g_string_append_printf (found, "%s ", sketch_get_name (&sketch, node));
      g_assert_cmpstr (found->str, ==, cases[i][1]);
    }

  g_assert_null (weft_node_matcher_new_for_search (sketch.catalog, "/(/", &error));
  g_assert_nonnull (error);
}

static void
test_book (void)
{
  WeftGraphRule rules[] = { RULE (HIDE, "on"), RULE (HIDE, "off") };
  const WeftGraphDialect dialect = { .name = "One", .rules = rules, .n_rules = 2 };
  const WeftGraphDialect other = { .name = "Other", .rules = rules, .n_rules = 2 };
  const WeftGraphRule own = {
    "Mine; all", WEFT_RULE_COLOUR, { "stamp", "i\\d+" }, .rgb = 0x00ff80
  };
  g_autofree char *path = weft_test_scratch_path ("config/filters.ini");
  g_autoptr (WeftFilterBook) empty = weft_filter_book_new ();
  g_autoptr (WeftFilterBook) switched = weft_filter_book_switch (empty, &dialect, "on", FALSE);
  g_autoptr (WeftFilterBook) added = weft_filter_book_add (switched, &own, NULL);
  g_autoptr (WeftFilterBook) loaded = NULL;
  g_autoptr (WeftFilterBook) removed = NULL;
  g_autoptr (GArray) active = NULL;
  g_autoptr (GArray) others = NULL;

  rules[0].is_default = TRUE;
  g_assert_true (weft_filter_book_save (added, path, NULL));
  loaded = weft_filter_book_load (path, NULL);
  active = weft_filter_book_list_active (loaded, &dialect);
  g_assert_cmpuint (active->len, ==, 1);
  g_assert_cmpstr (g_array_index (active, WeftGraphRule, 0).nodes.pattern, ==, own.nodes.pattern);
  g_assert_cmphex (g_array_index (active, WeftGraphRule, 0).rgb, ==, own.rgb);

  removed = weft_filter_book_remove (loaded, own.title);
  others = weft_filter_book_list_active (removed, &other);
  g_assert_cmpuint (others->len, ==, 1);
  g_assert_cmpstr (g_array_index (others, WeftGraphRule, 0).title, ==, "on");

  g_assert_null (weft_filter_book_add (empty, &(WeftGraphRule) RULE (HIDE, "("), NULL));
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/filters/hide-and-bypass", test_hide_and_bypass);
  g_test_add_func ("/filters/copy", test_copy);
  g_test_add_func ("/filters/fold", test_fold);
  g_test_add_func ("/filters/hide-edges", test_hide_edges);
  g_test_add_func ("/filters/focus", test_focus);
  g_test_add_func ("/filters/search", test_search);
  g_test_add_func ("/filters/book", test_book);

  return g_test_run ();
}
