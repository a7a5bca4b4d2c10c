#include "config.h"

#include "dumps/graph-dump.h"

#define FIB "data/samples/graal-fib.bgv.gz"
#define FIB_5 "tests/fixtures/bgv/jdk10-fib.bgv"
#define FIB_1 "tests/fixtures/bgv/jdk9-fib.bgv.zst"
#define QUIRKS "tests/fixtures/bgv/jdk11-quirks.bgv"

/* A stream from words: two hexadecimal digits are a byte, #N is an int, 'text is a string, and
 * "text defines slot 0 as that string. In a string, _ is a space. */
static GBytes *
assemble (const char *source)
{
  g_auto (GStrv) words = g_strsplit (source, " ", -1);
  GByteArray *bytes = g_byte_array_new ();

  for (char **word = words; *word != NULL; word++)
    {
      char kind = **word;
      guint32 number = GUINT32_TO_BE (kind == '#' ? (guint32) g_ascii_strtoll (*word + 1, NULL, 10)
                                                  : (guint32) strlen (*word) - 1);

      if (kind == '"')
        g_byte_array_append (bytes, (const guint8[]){ 0, 0, 0, 1 }, 4);
      if (kind == '#' || kind == '\'' || kind == '"')
        g_byte_array_append (bytes, (const guint8 *) &number, sizeof number);
      if (kind == '\'' || kind == '"')
        g_byte_array_append (bytes, (const guint8 *) g_strdelimit (*word, "_", ' ') + 1,
                             strlen (*word) - 1);
      else if (g_ascii_isxdigit (kind))
        g_byte_array_append (bytes, &(guint8){ g_ascii_strtoull (*word, NULL, 16) }, 1);
    }

  return g_byte_array_free_to_bytes (bytes);
}

static WeftTrace *
load_assembled (const char *source)
{
  g_autoptr (GBytes) bytes = assemble (source);

  return load_contents (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

#define HEADER(major) "42 49 47 56 " major " 00 "
#define OPEN(name) "00 \"" name " 05 05 #-1 00 00 "
#define CLOSE "02 "
#define GRAPH(title) "01 #-1 '" title " #0 00 00 "
#define EMPTY_GRAPH(title) GRAPH (title) "#0 #0 "

/* Defines slot 9 as a node class with no ports. */
#define LEAF_CLASS(name, template) "00 00 09 06 00 00 08 03 '" name " 00 '" template " 00 00 00 00 "

static void
test_fib (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source (FIB);
  WeftGraphSet *set = weft_trace_get_graphs (trace);
  g_autofree char *nodes = dump_nodes (trace, 0);
  g_autofree char *control = dump_flow (trace, 0, WEFT_FLOW_CONTROL);

  g_assert_true (weft_trace_is_complete (trace));
  g_assert_cmpuint (weft_graph_set_get_n_graphs (set), ==, 48);
  g_assert_cmpuint (weft_graph_set_get_n_nodes (set), ==, 2347);
  g_assert_cmpuint (weft_graph_set_get_n_edges (set), ==, 3734);
  assert_text (weft_graph_set_dup_label (set, weft_ref_for_graph (4)),
               "After phase CanonicalizerPhase");
  assert_contains (nodes, "0 Start, 1 P(0), 2 @Work.fib:0, 3 C(2) i32, 4 <, 5 Begin");
  assert_contains (nodes, "18 Invoke#Work.fib");
  assert_contains (nodes, "24 Phi(1, 20, i32)");
  assert_contains (control, "21>22 23>22");
}

/* How many nodes each category has, and how many edges each flow. */
static char *
dup_census (const WeftGraph *graph)
{
  g_autofree guint *nodes = g_new0 (guint, graph->dialect->n_categories);
  guint edges[WEFT_FLOW_CONTROL_REVERSED + 1] = { 0 };
  GString *text = g_string_new (NULL);

  for (guint32 row = 0; row < graph->n_nodes; row++)
    nodes[graph->nodes[row].category]++;
  for (guint32 row = 0; row < graph->n_edges; row++)
    edges[graph->edges[row].flow]++;

  for (guint i = 0; i < graph->dialect->n_categories; i++)
    g_string_append_printf (text, "%u ", nodes[i]);
  for (guint i = 0; i < G_N_ELEMENTS (edges); i++)
    g_string_append_printf (text, "/ %u ", edges[i]);

  return g_string_free (text, FALSE);
}

/* JDK 9 dumped the same method in both formats. BGV states categories and the types of edges,
 * which for XML have to be worked out. */
static void
test_agrees_with_xml (void)
{
  g_autoptr (WeftTrace) binary = weft_test_load_source (FIB_1);
  g_autoptr (WeftTrace) xml = weft_test_load_source ("tests/fixtures/igv-xml/jdk9-fib.igv.xml.zst");
  g_autofree char *group = dump_description (binary, weft_ref_for_graph_group (0));

  assert_contains (group, "Method: Work.fib(int)");
  assert_contains (group, "2: if_icmpge 9");
  g_assert_cmpuint (weft_graph_set_get_n_graphs (weft_trace_get_graphs (binary)), ==, 374);
  for (WeftGraphId id = 0; id < 374; id++)
    {
      g_autofree char *stated = dup_census (get_graph (binary, id));

      assert_text (dup_census (get_graph (xml, id)), stated);
    }
}

static void
test_loop (void)
{
  g_autoptr (WeftTrace) trace = load_assembled (HEADER ("07") OPEN ("m") GRAPH (
      "g") "#4 "
           "#5 00 00 01 06 00 00 02 03 'a.EndNode 00 ' 00 00 00 00 01 00 00 "
           "#6 00 00 01 06 00 00 02 03 'a.LoopBeginNode 00 ' 00 01 01 \"ends 05 00 01 00 \"next 00 "
           "00 00 00 02 #-1 #5 #7 "
           "#7 00 00 01 06 00 00 02 03 'a.LoopEndNode 00 ' 00 01 00 \"loopBegin 05 00 00 01 00 00 "
           "#6 "
           "#8 00 00 01 06 00 00 02 03 'a.LoopExitNode 00 ' 00 01 00 \"loopBegin 05 00 00 01 00 00 "
           "#6 "
           "#2 #0 #2 #5 #-1 #1 #1 #1 #2 #6 #7 #1 #1 " CLOSE);

  assert_text (dump_nodes (trace, 0), "5 End, 6 LoopBegin, 7 LoopEnd, 8 LoopExit");
  assert_text (dump_edges (trace, 0), "5.0>6.2 6.1>7.0 6.0>7.1 6.0>8.1");
  assert_text (dump_flow (trace, 0, WEFT_FLOW_CONTROL), "5>6 6>7");
  assert_text (dump_flow (trace, 0, WEFT_FLOW_CONTROL_REVERSED), "6>7");
  assert_text (dump_flow (trace, 0, WEFT_FLOW_ANCHOR), "6>8");
  assert_text (dump_blocks (trace, 0), "B0(5)>B1 B1(6 7)>B1");
}

#define EVERY_VALUE                                                                                \
  HEADER ("08")                                                                                    \
  "03 00 01 \"vm 00 \"test " OPEN (                                                                \
      "m") "01 #7 '%s_of_%d%%,_%1$s_%x #2 00 00 00 02 03 'a.b.Phase 00 01 #50 00 00 #1 "           \
           "#1 " LEAF_CLASS (                                                                      \
               "a.Leaf", "{p#c/s}_{p#c}_{p#no}_{p#yes}_{x}") "00 ff ff #9 "                        \
                                                             "\"c 00 03 00 02 \"yes 05 \"long 02 " \
                                                             "#1 #0 \"double 03 3f f8 00 00 #0 "   \
                                                             "\"float 04 3e 80 00 00 "             \
                                                             "\"ints 07 01 #2 #4 #-5 \"refs 07 "   \
                                                             "00 #2 \"x 05 "                       \
                                                             "\"enum 00 00 00 03 02 00 00 04 03 "  \
                                                             "'Kind 01 #2 \"A \"B #1 "             \
                                                             "\"ir 08 00 00 #1 #1 " LEAF_CLASS (   \
                                                                 "b.InnerNode", "") "00 00 00 #0 " \
                                                                                    "#0 " CLOSE

static void
test_values (void)
{
  g_autoptr (WeftTrace) trace = load_assembled (EVERY_VALUE);
  g_autofree char *node = dump_description (trace, weft_ref_for_node (0, 0));
  g_autofree char *whole = dump_description (trace, (WeftRef){ 0 });

  g_assert_true (weft_trace_is_complete (trace));
  assert_text (dump_outline (trace), "m(Phase of 50%, Phase ?)");
  assert_text (dump_nodes (trace, 0), "1 Phase a.b.Phase ? true {x}");
  assert_contains (node, "long: 4294967296\n  double: 1.5\n  float: 0.25\n  ints: [4, -5]\n  refs: "
                         "[x, null]\n  enum: B\n  ir: ir\n");
  assert_contains (whole, "Graphs: 1\n  Nodes: 1\n");
  assert_contains (whole, "vm: test");
  assert_text (dump_nodes (trace, WEFT_GRAPH_NESTED), "1 Inner");
}

#define METHOD(slot, name, code)                                                                   \
  "00 00 " slot " 04 00 00 02 03 'p.Demo 00 \"" name                                               \
  " 00 00 03 08 00 02 \"[Ljava/lang/String; \"J \"V #0 " code " "

/* A wide increment, a padded table and a jump back. */
#define CODE "#31 c4 84 01 00 ff fe aa 00 #22 #3 #4 #-6 #1 a7 ff e4"

#define INLINED                                                                                    \
  HEADER ("06")                                                                                    \
  OPEN ("m")                                                                                       \
  GRAPH ("g")                                                                                      \
  "#1 #1 " LEAF_CLASS (                                                                            \
      "a.StartNode", "") "00 00 01 "                                                               \
                         "\"nodeSourcePosition 00 00 00 05 09 " METHOD (                           \
                             "06", "inner",                                                        \
                             "#-1") "#2 \"demo.rb 'ruby #14 #0 #0 \"Demo.java 'Java #99 #0 #0 05 " \
                                    "00 00 07 09 " METHOD ("06", "outer",                          \
                                                           CODE) "#11 05 05 #0 " CLOSE

static void
test_positions (void)
{
  g_autoptr (WeftTrace) trace = load_assembled (INLINED);
  g_autofree char *node = dump_description (trace, weft_ref_for_node (0, 0));
  g_autofree char *all = dump_everything (trace);

  assert_contains (node, "At: Demo.inner(demo.rb:14) [bci: 2]\n  inlined at: Demo.outer [bci: 11]");
  assert_contains (all, "p.Demo.outer(String[], long)@-1\n   0: iinc 256, -2\n   6: tableswitch "
                        "3→0 4→7 default→28\n  28: goto 0\n"
                        "p.Demo.inner(String[], long)@11\n");
  g_assert_cmpuint (weft_graph_set_find_inlined_method (weft_trace_get_graphs (trace), 0,
                                                        get_graph (trace, 0)->nodes[0].position),
                    ==, 1);
}

static void
test_real_inlining (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source ("tests/fixtures/bgv/jdk11-words.bgv.gz");
  WeftGraphSet *set = weft_trace_get_graphs (trace);
  const WeftGraphGroup *group = weft_graph_set_get_group (set, 0);
  const WeftGraph *graph = get_graph (trace, 1);
  guint n_in_hash = 0;

  for (const WeftNode *node = graph->nodes; node < graph->nodes + graph->n_nodes; node++)
    if (node->position != 0)
      {
        guint32 row = weft_graph_set_find_inlined_method (set, 0, node->position);
        WeftMethodId method = weft_graph_set_get_position (set, node->position)->method;

        g_assert_cmpuint (row, <, group->n_methods);
        g_assert_cmpuint (group->methods[row].method, ==, method);
        n_in_hash += g_str_equal (
            weft_trace_get_string (trace, weft_graph_set_get_method (set, method)->name),
            "java.util.HashMap.hash(Object)");
      }

  g_assert_cmpuint (n_in_hash, >, 0);
}

static void
test_concatenated (void)
{
  g_autoptr (WeftTrace) trace = load_assembled (HEADER ("06") OPEN ("a") OPEN (
      "b") CLOSE EMPTY_GRAPH ("100%s") HEADER ("07") OPEN ("c") CLOSE);

  assert_text (dump_outline (trace), "a(b() 100%s) c()");
}

static void
test_damage (void)
{
  static const char *const cases[][2] = {
    { "", "Cut at byte 48, before the end of the group “m”" },
    { GRAPH ("next") "#2000000000", "inside the graph “next”" },
    { GRAPH ("next") "#-2", "A count is negative" },
    { "09", "Byte 49: A record is of the unknown kind 9" },
    { CLOSE CLOSE, "closed where none is open" },
    { "00 01 00 77", "No constant of kind 1 has the number 119" },
    { HEADER ("07") "00 01 00 00", "No constant of kind 1 has the number 0" },
    { GRAPH ("next") "#1 #4 \"text", "Node 4 has no class" },
    { "00 00 00 03 02 00 00 04 03 'Kind 01 #1 \"A #1", "not one of its enumeration" },
    { HEADER ("09"), "This is BGV 9.0" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *source =
          g_strconcat (HEADER ("07") OPEN ("m") EMPTY_GRAPH ("g"), cases[i][0], NULL);
      g_autoptr (WeftTrace) trace = load_assembled (source);
      g_autofree char *description = dump_description (trace, (WeftRef){ 0 });

      assert_text (dump_outline (trace), "m(g)");
      g_assert_false (weft_trace_is_complete (trace));
      assert_contains (description, cases[i][1]);
    }
}

static void
test_nesting_limits (void)
{
  static const char *const levels[] = { OPEN ("deeper"), "00 00 01 02 ", "00 01 \"ir 08 " };
  static const char *const starts[] = { "", "00 ", "03 " };

  for (gsize i = 0; i < G_N_ELEMENTS (levels); i++)
    {
      g_autoptr (GString) source = g_string_new (HEADER ("07") OPEN ("m"));
      g_autoptr (WeftTrace) trace = NULL;

      g_string_append (source, starts[i]);
      for (guint depth = 0; depth < 2000; depth++)
        g_string_append (source, levels[i]);
      trace = load_assembled (source->str);

      g_assert_true (weft_test_has_diagnostic (trace, "nested more than 1024 deep"));
    }
}

static void
test_text_limit (void)
{
  g_autofree char *text = g_strnfill (100000, 'x');
  g_autoptr (GString) source = g_string_new (HEADER ("07") OPEN ("m") "03 7f ff \"");
  g_autoptr (WeftTrace) trace = NULL;

  g_string_append_printf (source, "%s 05", text);
  for (guint i = 0; i < 1000; i++)
    g_string_append (source, " 05 07 00 #1 01 00 00");
  trace = load_assembled (source->str);

  g_assert_true (weft_test_has_diagnostic (trace, "far more text than the stream holds"));
}

static void
assert_same_in_pieces (GBytes *bytes, int longest)
{
  g_autoptr (WeftTrace) whole =
      load_contents (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_autoptr (WeftTrace) split = load_in_pieces ("bgv", bytes, longest);
  g_autofree char *expected = dump_everything (whole);

  assert_text (dump_everything (split), expected);
}

static void
test_pieces (void)
{
  static const char *const files[] = { FIB, FIB_5, QUIRKS };

  /* The node's class is read from the slot that its property then takes over. */
  g_autoptr (GBytes) reusing = assemble (HEADER ("07") GRAPH ("g") "#2 #1 " LEAF_CLASS (
      "a.Leaf", "") "00 00 00 "
                    "#2 06 00 09 00 00 02 00 00 09 01 'key 05 \"more 06 #0");
  g_autoptr (GBytes) inlined = assemble (INLINED);

  assert_same_in_pieces (reusing, 1);
  assert_same_in_pieces (inlined, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (GBytes) bytes = read_unpacked (files[i]);

      assert_same_in_pieces (bytes, 40);
    }
}

static void
check_damaged (WeftTrace *trace, gboolean is_cut, gsize place)
{
  g_free (dump_everything (trace));
  if (is_cut && weft_graph_set_get_n_groups (weft_trace_get_graphs (trace)) > 0)
    g_assert_false (weft_trace_is_complete (trace));
}

static void
test_sweep (void)
{
  GBytes *victims[] = { read_unpacked (QUIRKS), assemble (EVERY_VALUE), assemble (INLINED) };

  for (gsize i = 0; i < G_N_ELEMENTS (victims); i++)
    {
      g_autoptr (GBytes) bytes = victims[i];
      g_autofree char *path =
          weft_test_write ("victim.bgv", g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

      weft_test_sweep_damage (path, path, 400, check_damaged);
    }
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);
  g_test_add_func ("/bgv/fib", test_fib);
  g_test_add_func ("/bgv/agrees-with-xml", test_agrees_with_xml);
  g_test_add_func ("/bgv/loop", test_loop);
  g_test_add_func ("/bgv/values", test_values);
  g_test_add_func ("/bgv/positions", test_positions);
  g_test_add_func ("/bgv/real-inlining", test_real_inlining);
  g_test_add_func ("/bgv/concatenated", test_concatenated);
  g_test_add_func ("/bgv/damage", test_damage);
  g_test_add_func ("/bgv/nesting-limits", test_nesting_limits);
  g_test_add_func ("/bgv/text-limit", test_text_limit);
  g_test_add_func ("/bgv/pieces", test_pieces);
  g_test_add_func ("/bgv/sweep", test_sweep);

  return g_test_run ();
}
