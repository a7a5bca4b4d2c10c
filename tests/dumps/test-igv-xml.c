#include "config.h"

#include "dumps/graph-dump.h"

#define GRAAL_2011 "data/samples/graal2011-pick.igv.xml"
#define C2_LOOP "tests/fixtures/igv-xml/c2-loop.xml"
#define QUIRKS "tests/fixtures/igv-xml/jdk9-quirks.igv.xml.zst"

#define NAMED(name) "<properties><p name='name'>" name "</p></properties>"
#define NODE(id, name) "<node id='" id "'>" NAMED (name) "</node>"
#define ONE_GRAPH "<graph name='g'><nodes>" NODE ("1", "A") "</nodes></graph>"

static void
test_graal_2011 (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source (GRAAL_2011);
  g_autofree char *phi = dump_description (trace, find_node (trace, 1, "10"));

  g_assert_cmpstr (weft_trace_get_format (trace), ==, "igv-xml");
  g_assert_true (weft_trace_is_complete (trace));
  assert_text (dump_outline (trace), "demo.Pick.<init>(Graph 0 Graph 1)");
  assert_text (dump_flow (trace, 1, WEFT_FLOW_CONTROL), "0>8 6>3 7>4 8>6 8>7 9>13 3>9 4>9");
  assert_text (dump_flow (trace, 1, WEFT_FLOW_ANCHOR), "9>10");
  assert_text (dump_blocks (trace, 1),
               "B0(3 12 6 11)>B3 B1(0 8 2 5 1)>B0>B2 B2(7 4)>B3 B3(10 9 13)");
  assert_contains (phi, "(Phi or proxy)");
  assert_contains (phi, "Block: B3");
  assert_contains (phi, "Uses\n  result: 13 Return");
}

static void
test_c2 (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source (C2_LOOP);
  g_autofree char *sum = dump_description (trace, find_node (trace, 0, "122"));
  g_autofree char *block = dump_description (trace, (WeftRef){ WEFT_REF_BLOCK, 0, 0, 1 });
  g_autofree char *edge = dump_description (trace, (WeftRef){ WEFT_REF_EDGE, 0, 0, 7 });
  g_autofree char *group = dump_description (trace, weft_ref_for_graph_group (0));
  g_autofree char *graph = dump_description (trace, weft_ref_for_graph (0));

  assert_text (dump_nodes (trace, 0),
               "0 Root, 3 Start, 5 Parm C, 10 ConI 1, 20 Loop, 21 Phi, 22 AddI, 23 Bool [lt], 24 "
               "If, 25 IfTrue, 26 IfFalse, 27 Return");
  assert_text (dump_flow (trace, 0, WEFT_FLOW_CONTROL),
               "100>103 103>105 105>120 125>120 120>124 124>125 124>126 126>127");
  assert_text (dump_flow (trace, 0, WEFT_FLOW_ANCHOR), "120>121");

  assert_contains (sum, "22 AddI (Data)\n  Id across phases: 122");
  assert_contains (sum, "Inputs\n  slot 1: 21 Phi\n  slot 2: 10 ConI 1\n");
  assert_contains (sum, "Live range\n  degree: 3\n");
  assert_contains (sum, "At: Demo::step(:7) [bci: 2]\n  inlined at: Demo::count(:10) [bci: 11]");
  assert_contains (block,
                   "Live at the end: 1, 2\n\nPredecessors\n  B1\n  B2\n\nSuccessors\n  B2\n  B3");
  assert_contains (edge, "25 IfTrue → 20 Loop (Control)");
  assert_contains (group, "11 invokestatic 13 <Demo.step(I)I>");
  assert_contains (group, "Inlined methods: 2\n\nDocument\n  vm: test");
  assert_contains (graph, "Nodes: 12\n  Edges: 20\n  Blocks: 3\n  Live ranges: 2");
}

/* JDK 8 states no categories, uses addresses as ids, repeats records, and says `inline`. */
static void
test_c2_of_jdk8 (void)
{
#define OLD_NODE(id, name, type)                                                                   \
  "<node id='" id "'><properties><p name='name'>" name "</p><p name='type'>" type                  \
  "</p><p name='dump_spec'/></properties></node>"
  g_autoptr (WeftTrace) trace = load_contents (
      "<graphDocument><group><method name='m'><inline><method name='n' "
      "bci='3'/></inline></method><graph><nodes>" OLD_NODE ("140737488355328", "Region", "control")
          OLD_NODE ("7", "Load", "int:") OLD_NODE ("7", "StoreI", "memory") OLD_NODE (
              "8", "If", "tuple:") "</nodes><edges><edge from='140737488355328' to='7' "
                                   "index='0'/><edge from='140737488355328' to='7' index='0'/>"
                                   "<edge from='140737488355328' to='8' "
                                   "index='0'/></edges></graph></group></graphDocument>",
      -1);

  assert_text (dump_nodes (trace, 0), "140737488355328 Region, 7 StoreI, 8 If");
  assert_text (dump_flow (trace, 0, WEFT_FLOW_ANCHOR), "140737488355328>7");
  assert_text (dump_flow (trace, 0, WEFT_FLOW_CONTROL), "140737488355328>8");
  g_assert_cmpstr (
      get_graph (trace, 0)->dialect->categories[get_graph (trace, 0)->nodes[1].category].label, ==,
      "Memory");
  g_assert_cmpuint (weft_graph_set_get_group (weft_trace_get_graphs (trace), 0)->n_methods, ==, 2);
}

static void
test_differences (void)
{
  g_autoptr (WeftTrace) trace = load_contents (
      "<graphDocument><group difference=\"true\">" NAMED ("outer") "<graph>" NAMED (
          "first") "<nodes>" NODE ("1", "A") NODE ("2", "B")
          NODE ("3",
                "C") "</nodes>"
                     "<edges><edge from='1' to='2'/><edge from='2' to='3' toIndex='1'/></edges>"
                     "<controlFlow><block name='0'><nodes><node "
                     "id='1'/></nodes></block></controlFlow></graph>"
                     "<group>" NAMED ("inner") ONE_GRAPH
      "<graph name='empty'/></group>"
      "<graph name='second'><nodes><removeNode id='3'/>" NODE (
          "2", "D") "</nodes>"
                    "<edges><removeEdge from='1' to='2' label='other'/><edge from='2' to='1' "
                    "fromIndex='4'/></edges></graph>"
                    "<graph name='same'/>"
                    "<graph name='back'><nodes>" NODE ("3", "E") "</nodes></graph>"
                                                                 "</group></graphDocument>",
      -1);
  WeftGraphSet *set = weft_trace_get_graphs (trace);

  assert_text (dump_outline (trace), "outer(first inner(g empty) second same back)");
  assert_text (dump_nodes (trace, 2), "");
  assert_text (dump_nodes (trace, 3), "1 A, 2 D");
  assert_text (dump_edges (trace, 3), "2.4>1.0");
  assert_text (dump_blocks (trace, 3), "");
  g_assert_false (weft_graph_set_is_unchanged (set, 3));
  g_assert_true (weft_graph_set_is_unchanged (set, 4));

  /* Removing a node leaves its edges, for when it comes back. */
  assert_text (dump_edges (trace, 5), "2.0>3.1 2.4>1.0");
  g_assert_true (weft_test_has_diagnostic (trace, "no node of their graph: 2"));
}

static const char *
get_listing (WeftTrace *trace)
{
  WeftGraphSet *set = weft_trace_get_graphs (trace);

  return weft_trace_get_string (
      trace, weft_graph_set_get_method (set, weft_graph_set_get_group (set, 0)->methods[0].method)
                 ->bytecodes);
}

static void
test_listings (void)
{
#define LISTING(text)                                                                              \
  "<graphDocument><group><method><bytecodes>" text "</bytecodes></method>" ONE_GRAPH               \
  "</group></graphDocument>"
#define CASE(text, expected)                                                                       \
  {                                                                                                \
    LISTING (text), sizeof LISTING (text) - 1, expected                                            \
  }
  static const struct
  {
    const char *xml;
    gsize length;
    const char *expected;
  } cases[] = {
    CASE ("\n<![CDATA[\n  0: ldc \"]]>]]]> <&\"\n]]>\n", "  0: ldc \"]]>]]]> <&\""),
    CASE ("<![CDATA[a\0b\1c\377d\xef\xbf\xbf⇊]]>", "a�b�c�d���⇊"),
    CASE ("<![CDATA[a]]]]><![CDATA[>b]]>", "a]]>b"),
    CASE ("\n&lt;![CDATA[\n0 iload_0\n]]&gt;", "0 iload_0"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new_static (cases[i].xml, cases[i].length);
      g_autoptr (WeftTrace) whole = load_contents (cases[i].xml, cases[i].length);
      g_autoptr (WeftTrace) split = load_in_pieces ("igv-xml", bytes, 1);

      g_assert_true (weft_trace_is_complete (whole));
      g_assert_cmpstr (get_listing (whole), ==, cases[i].expected);
      g_assert_cmpstr (get_listing (split), ==, cases[i].expected);
    }
}

static void
test_real_quirks (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source (QUIRKS);

  g_assert_cmpuint (weft_graph_set_get_n_graphs (weft_trace_get_graphs (trace)), ==, 68);
  assert_contains (get_listing (trace), "]]>");
  g_assert_true (weft_test_has_diagnostic (trace, "before the end of the group"));
}

static void
test_ways_of_saving (void)
{
#define BODY(name)                                                                                 \
  "<graphDocument>\r\n<group>" NAMED (name) "<unknown><graph/></unknown>" ONE_GRAPH                \
                                            "</group></graphDocument>"
  static const char *const files[] = {
    BODY ("é"),
    "\xef\xbb\xbf" BODY ("é") "\n",
    "\n <?xml version='1.0'?>\n<!-- note -->" BODY ("&#233;"),
    "\xef\xbb\xbf<?xml version=\"1.0\" encoding=\"UTF-8\"?>" BODY ("é"),
    "<?xml version='1.0' encoding='ISO-8859-1'?>" BODY ("\xe9"),
    "Dump of Tuesday\n" BODY ("é"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new_static (files[i], strlen (files[i]));
      g_autoptr (WeftTrace) whole = load_contents (files[i], -1);
      g_autoptr (WeftTrace) split = load_in_pieces ("igv-xml", bytes, 1);

      g_assert_true (weft_trace_is_complete (whole));
      assert_text (dump_outline (whole), "é(g)");
      assert_text (dump_outline (split), "é(g)");
    }
}

static void
test_utf16 (void)
{
  static const char *const starts[] = { "", "\r\n", "\xef\xbb\xbf",
                                        "<?xml version='1.0' encoding='UTF-16'?>" };
  g_autoptr (GString) name = g_string_new (NULL);
  g_autofree char *outline = NULL;

  /* Wherever a read ends, some are split. */
  while (name->len < 300000)
    g_string_append (name, "é𝄞");
  outline = g_strconcat (name->str, "(g)", NULL);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (starts); i++)
    {
      g_autofree char *text = g_strdup_printf ("%s" BODY ("%s"), starts[i / 2], name->str);
      gsize size;
      g_autofree char *file =
          g_convert (text, -1, i % 2 == 0 ? "UTF-16LE" : "UTF-16BE", "UTF-8", NULL, &size, NULL);
      g_autoptr (WeftTrace) whole = load_contents (file, (gssize) size);
      g_autoptr (WeftTrace) cut = load_contents (file, (gssize) size - 3);

      g_assert_true (weft_trace_is_complete (whole));
      assert_text (dump_outline (whole), outline);
      g_assert_true (weft_test_has_diagnostic (cut, "half a character"));
      assert_text (dump_outline (cut), outline);
    }
}

static void
test_appended_graphs (void)
{
  g_autoptr (WeftTrace) appended = load_contents (BODY ("a") ONE_GRAPH BODY ("b"), -1);
  g_autoptr (WeftTrace) bare = load_contents (ONE_GRAPH ONE_GRAPH, -1);

  assert_text (dump_outline (appended), "a(g) g b(g)");
  assert_text (dump_outline (bare), "g g");
  g_assert_true (weft_trace_is_complete (appended) && weft_trace_is_complete (bare));
}

static void
test_damage (void)
{
  static const char *const cases[][2] = {
    { "", "Cut at line 2, before the end of the group “m”" },
    { "<graph name='next'><nodes><node i", "Cut at line 2, inside the graph “next”" },
    { "</group>", "Cut at line 2, before the end of the document" },
    { "<graph></nodes>", "Line 2: The XML is damaged (mismatched tag)" },
    { "<graph><nodes><node/>", "Line 2: The element “node” has no attribute “id”" },
    { "<graph><edges><edge from='1' to='1' index='x'/>",
      "The attribute “index” is not an integer" },
    { "<graphDocument><group>", "A new document starts inside an unfinished one" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *xml =
          g_strconcat ("<graphDocument><group>" NAMED ("m") ONE_GRAPH "\n", cases[i][0], NULL);
      g_autoptr (WeftTrace) trace = load_contents (xml, -1);

      assert_text (dump_outline (trace), "m(g)");
      g_assert_false (weft_trace_is_complete (trace));
      g_assert_true (weft_test_has_diagnostic (trace, cases[i][1]));
    }
}

static void
test_dtd (void)
{
  g_autofree char *path = weft_test_write (
      "dtd.xml",
      "<?xml version='1.0'?>\n<!DOCTYPE graphDocument [<!ENTITY e SYSTEM 'other.txt'>]>" BODY (
          "&e;"),
      -1);
  g_autoptr (GError) error = NULL;

  g_assert_null (weft_test_try_load (path, &error));
  g_assert_error (error, WEFT_ERROR, WEFT_ERROR_UNSUPPORTED);
  assert_contains (error->message, "dtd.xml: Line 2: A DTD is not allowed");
}

static void
test_nesting_limit (void)
{
  g_autoptr (GString) xml = g_string_new ("<graphDocument>");
  g_autoptr (WeftTrace) trace = NULL;

  for (guint i = 0; i < 5000; i++)
    g_string_append (xml, "<group>");
  trace = load_contents (xml->str, -1);

  g_assert_true (weft_test_has_diagnostic (trace, "nested more than 1024 deep"));
}

static void
test_pieces (void)
{
  static const char *const files[] = { GRAAL_2011, C2_LOOP, QUIRKS };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (GBytes) bytes = read_unpacked (files[i]);
      g_autoptr (WeftTrace) whole = weft_test_load_source (files[i]);
      g_autoptr (WeftTrace) split = load_in_pieces ("igv-xml", bytes, 40);
      g_autofree char *expected = dump_everything (whole);

      assert_text (dump_everything (split), expected);
    }
}

/* Long input is cut where it seems to be in a list of nodes, and tokenized ahead. Here most such
 * places are in comments, listings and unknown elements. */
static void
test_running_ahead (void)
{
#define DECOYS "</node>" NODE ("9", "decoy") "\n<edge from='1' to='1'/>"
  static const char *const parts[] = {
    NODE ("1", "A") "\r\n",
    NODE ("2", "B"),
    "<!--" DECOYS "-->",
    "<![CDATA[" DECOYS "]]>",
    "<other><node>" DECOYS "</other>",
    "</nodes><edges><edge from='1' to='2'/>\n</edges><nodes>",
    "</nodes></graph></group><group><graph><nodes>",
    "</nodes></graph></group><method name='stray'/><group><graph><nodes>",
    "</nodes></graph></group></graphDocument><graphDocument><group><graph><nodes>",
  };
  g_autofree char *padding = g_strnfill (1 << 20, ' ');
  g_autoptr (GString) xml = g_string_new ("<graphDocument><group><graph><nodes>");
  g_autoptr (WeftTrace) plain = NULL;
  g_autoptr (WeftTrace) ahead = NULL;
  g_autoptr (WeftTrace) damaged = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *expected = NULL;
  g_autofree char *place = NULL;
  guint line = 1;

  while (xml->len < 300000)
    g_string_append (xml, parts[g_test_rand_int_range (0, G_N_ELEMENTS (parts))]);
  plain = load_contents (xml->str, -1);
  expected = dump_everything (plain);

  g_string_insert (xml, strlen ("<graphDocument>"), padding);
  bytes = g_bytes_new (xml->str, xml->len);
  ahead = load_in_pieces ("igv-xml", bytes, 300);
  assert_text (dump_everything (ahead), expected);

  while (xml->len < 4 << 20)
    g_string_append (xml, parts[0]);
  for (const char *at = xml->str; *at != '\0'; at++)
    line += *at == '\n';
  place = g_strdup_printf ("Line %u: The XML is damaged", line);
  damaged = load_contents (g_string_append (xml, "</edges>")->str, -1);
  g_assert_true (weft_test_has_diagnostic (damaged, place));
}

static void
check_damaged (WeftTrace *trace, gboolean is_cut, gsize place)
{
  g_free (dump_everything (trace));
  if (is_cut && weft_graph_set_get_n_graphs (weft_trace_get_graphs (trace)) < 2)
    g_assert_false (weft_trace_is_complete (trace));
}

static void
test_sweep (void)
{
  g_autoptr (GBytes) bytes = read_unpacked (GRAAL_2011);
  g_autofree char *path =
      weft_test_write ("victim.xml", g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  weft_test_sweep_damage (path, path, 400, check_damaged);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);
  g_test_add_func ("/igv-xml/graal-2011", test_graal_2011);
  g_test_add_func ("/igv-xml/c2", test_c2);
  g_test_add_func ("/igv-xml/c2-of-jdk8", test_c2_of_jdk8);
  g_test_add_func ("/igv-xml/differences", test_differences);
  g_test_add_func ("/igv-xml/listings", test_listings);
  g_test_add_func ("/igv-xml/real-quirks", test_real_quirks);
  g_test_add_func ("/igv-xml/ways-of-saving", test_ways_of_saving);
  g_test_add_func ("/igv-xml/utf-16", test_utf16);
  g_test_add_func ("/igv-xml/appended-graphs", test_appended_graphs);
  g_test_add_func ("/igv-xml/damage", test_damage);
  g_test_add_func ("/igv-xml/dtd", test_dtd);
  g_test_add_func ("/igv-xml/nesting-limit", test_nesting_limit);
  g_test_add_func ("/igv-xml/pieces", test_pieces);
  g_test_add_func ("/igv-xml/running-ahead", test_running_ahead);
  g_test_add_func ("/igv-xml/sweep", test_sweep);

  return g_test_run ();
}
