#include "config.h"

#include "text-test.h"

#define DEFINE(kind, fields) "%EventDef Paje" kind "\n" fields "%EndEventDef\n"
#define FIELD(name) "% " name " string\n"
#define PLACE "% Time date\n" FIELD ("Type") FIELD ("Container")

/* With the old names of fields. */
static const char *const header[] = {
  DEFINE ("DefineContainerType 0", FIELD ("Alias") FIELD ("ContainerType") FIELD ("Name")),
  DEFINE ("DefineStateType 1", FIELD ("Alias") FIELD ("ContainerType") FIELD ("Name")),
  DEFINE ("DefineEntityValue 2",
          FIELD ("Alias") FIELD ("EntityType") FIELD ("Name") FIELD ("Color")),
  DEFINE ("CreateContainer new", PLACE FIELD ("Alias") FIELD ("Name")),
  DEFINE ("DestroyContainer end", "% Time date\n" FIELD ("Name")),
  DEFINE ("SetState set", PLACE FIELD ("Value")),
  DEFINE ("PushState push", PLACE FIELD ("Value") "% Job int\n"),
  DEFINE ("PopState pop", PLACE),
  DEFINE ("AddVariable add", PLACE FIELD ("Value")),
  DEFINE ("SubVariable sub", PLACE FIELD ("Value")),
  DEFINE ("StartLink from", PLACE FIELD ("SourceContainer") FIELD ("Key") "% Size int\n"),
  DEFINE ("EndLink to", PLACE FIELD ("DestContainer") FIELD ("Key")),
  NULL,
};

static WeftTrace *
load (const char *body, const char *option)
{
  g_autofree char *definitions = g_strjoinv ("", (char **) header);
  g_autofree char *text = g_strconcat ("A title\n", definitions, body, NULL);

  return text_load (text, option);
}

#define TREE "new 0 N 0 n node\nnew 0 W n a \"worker a\"\nnew\t0  W node b B\n"

static void
test_states (void)
{
  g_autoptr (WeftTrace) trace = load ("1 S W State\n2 r S Run \"1 .5 0\"\n" TREE "set 1 S a r\n"
                                      "push 2 State \"worker a\" Inner 42\nset 2 Phase a one\n"
                                      "pop 3 S a\npush 4 S a Inner 43\nset 5 S a Run\n"
                                      "new 5 W 0 c C\nset 6 S c r\nend 7 n\nend 9 B\n",
                                      "unit=ns");
  const WeftTrack *calls = &weft_trace_get_lane (trace, 0)->tracks[0];

  text_assert_lanes (trace, "node/worker a, node/B, C");
  text_assert_track (trace, 0, 0, "Run[1,5](Inner[2,3] Inner[4,5]) Run[5,7]");
  text_assert_track (trace, 0, 1, "one[2,7]");
  text_assert_track (trace, 2, 0, "Run[6,9]");
  text_assert_properties (trace, 0, &calls->properties, 1, "Job=42");
  g_assert_cmphex (
      weft_catalog_get_name (weft_trace_get_catalog (trace), weft_track_get_name (calls, 0))
          ->colour,
      ==, 0xffff8000);
}

static void
test_links (void)
{
  g_autoptr (WeftTrace) trace = load (TREE "from 0 L 0 a wire 0\nto 0 L 0 b wire\n"
                                           "from 0 L 0 a k 64\nto 2 M 0 a k\nfrom 1 M 0 b k 0\n"
                                           "from 2 L 0 a k 0\nto 3 L 0 b k\nto 4 L 0 b k\n"
                                           "from 0 L 0 b lost 0\n",
                                      "unit=ns");
  const WeftEndpoints *endpoints = &weft_trace_get_lane (trace, 0)->endpoints;

  text_assert_links (trace, "0@0>1@0 0@0>1@3 0@2>1@4 1@1>0@2");
  g_assert_cmpuint (weft_trace_get_counts (trace)->messages, ==, 4);
  g_assert_cmpuint (weft_trace_get_counts (trace)->unmatched_sends, ==, 1);
  g_assert_cmpuint (weft_column_get (&endpoints->bytes, 1), ==, 64);
  for (guint32 row = 0; row < endpoints->count; row++)
    g_assert_cmpint (weft_catalog_get_scope (weft_trace_get_catalog (trace),
                                             weft_endpoints_get_channel (endpoints, row)->scope)
                         ->is_structure,
                     ==, row == 0);
}

static void
test_variables (void)
{
  g_autoptr (WeftTrace) trace = load (TREE "add 1 load n 2.5\nsub 2.000000001 load n 1\n", NULL);
  const WeftSeries *series = weft_trace_get_lane (trace, 0)->series;

  text_assert_lanes (trace, "node/node, node/worker a, node/B");
  g_assert_cmpint (series->times[1], ==, 2000000001);
  g_assert_cmpfloat (series->values[1], ==, 1.5);
}

static void
test_starpu_milliseconds (void)
{
  g_autoptr (WeftTrace) trace = load ("0 MPIP 0 \"MPI Program\"\n" TREE "end 1.5 n\n", NULL);

  g_assert_cmpint (weft_trace_get_duration (trace), ==, 1500000);
}

static void
test_damage (void)
{
  g_autoptr (WeftTrace) trace =
      load (TREE "set 1,5 S a x\nwhat 2\nset 3 S ghost x\nset 4 S a", "unit=ns");

  g_assert_false (weft_trace_is_complete (trace));
  g_assert_true (weft_test_has_diagnostic (trace, "3 lines are cut or damaged"));
  g_assert_true (weft_test_has_diagnostic (trace, "the first is line 77"));
  g_assert_true (weft_test_has_diagnostic (trace, "never created"));
  text_assert_fails (DEFINE ("SetState 1", PLACE), NULL,
                     "line 5: the definition of PajeSetState lacks the field “Value”");
  text_assert_fails (DEFINE ("PopState 1", PLACE), NULL, "before its first sound event");
  text_assert_fails (DEFINE ("PopState 1", PLACE) "1 0 S a\n", "unit=h", "one of: s, ms, us, ns");
}

static void
test_sample (void)
{
  text_check_sample ("data/samples/synthetic-ring.paje");
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);
  g_test_add_func ("/paje/states", test_states);
  g_test_add_func ("/paje/links", test_links);
  g_test_add_func ("/paje/variables", test_variables);
  g_test_add_func ("/paje/starpu-milliseconds", test_starpu_milliseconds);
  g_test_add_func ("/paje/damage", test_damage);
  g_test_add_func ("/paje/sample", test_sample);

  return g_test_run ();
}
