#include "config.h"

#include "analysis/weft-clock-repair.h"
#include "text-test.h"

/* Single quotes stand for double ones. */
static WeftTrace *
load (const char *json)
{
  g_autofree char *text = g_strdelimit (g_strdup (json), "'", '"');

  return text_load (text, NULL);
}

static void
test_unsorted_spans (void)
{
  g_autoptr (WeftTrace) trace = load ("[{'ph':'E','ts':9,'args':{'result':true}},"
                                      "{'ph':'X','name':'child','ts':2,'dur':1},"
                                      "{'ph':'X','name':'across','ts':8,'dur':4},"
                                      "{'ph':'B','name':'main','ts':1,'args':{'n':-3}},"
                                      "{'ph':'B','name':'same','ts':1},{'ph':'E','ts':9},{}]");

  text_assert_track (trace, 0, 0, "main[1000,9000](same[1000,9000](child[2000,3000]))");
  text_assert_track (trace, 0, 1, "across[8000,12000]");
  text_assert_properties (trace, 0, &weft_trace_get_lane (trace, 0)->tracks[0].properties, 0,
                          "n=-3");
  text_assert_properties (trace, 0, &weft_trace_get_lane (trace, 0)->tracks[0].properties, 1,
                          "result=true");
  g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==, 7);
  g_assert_true (weft_trace_is_complete (trace));
}

static void
test_exact_times (void)
{
  g_autoptr (WeftTrace) trace =
      load ("[{'ph':'X','name':'a','ts':1798871468823435.0006,'dur':'0.0016'},"
            "{'ph':'X','name':'b','ts':'1798871468823435.0022','dur':1e-3}]");

  text_assert_track (trace, 0, 0,
                     "a[1798871468823435001,1798871468823435002] "
                     "b[1798871468823435002,1798871468823435003]");
}

static void
test_lanes (void)
{
  g_autoptr (WeftTrace) trace =
      load ("{'traceEvents':[{'ph':'i','pid':16,'tid':2,'ts':5},"
            "{'ph':'C','name':'heap','pid':16,'ts':5,'args':{'used':1,'free':'2.5'}},"
            "{'ph':'i','pid':'0x10','tid':'main','ts':5},{'ph':'i','pid':'16','tid':'2','ts':6},"
            "{'ph':'i','pid':3,'tid':2,'ts':5},"
            "{'ph':'M','name':'thread_name','pid':16,'tid':2,'ts':0,'args':{'name':'io'}},"
            "{'ph':'M','name':'thread_name','pid':16,'tid':9,'args':{'name':'idle'}},"
            "{'ph':'M','name':'process_sort_index','pid':3,'args':{'sort_index':-1}},"
            "{'ph':'M','name':'process_name','pid':16,'args':{'name':'app'}}]}");
  const WeftSeries *series = &weft_trace_get_lane (trace, 3)->series[1];

  text_assert_lanes (trace, "Process 3/Thread 2, app/io, app/main, app/Counters");
  g_assert_cmpint (weft_trace_get_duration (trace), ==, 1000);
  g_assert_cmpfloat (series->values[0], ==, 2.5);
  g_assert_cmpstr (
      weft_trace_get_string (
          trace, weft_catalog_get_counter (weft_trace_get_catalog (trace), series->counter)->name),
      ==, "heap free");
}

static void
test_sums_of_clang (void)
{
  g_autoptr (WeftTrace) trace = load ("[{'ph':'X','name':'Source','tid':1,'ts':0,'dur':5},"
                                      "{'ph':'X','name':'Total Source','tid':2,'ts':0,'dur':5},"
                                      "{'ph':'X','name':'Total Parse','tid':3,'ts':0,'dur':2}]");

  text_assert_lanes (trace, "Process 0/Thread 1, Process 0/Total Source, Process 0/Total Parse");
  g_assert_cmpuint (weft_trace_get_lane_info (trace, 2)->detail_of, ==, 1);
  g_assert_cmphex (weft_trace_get_lane (trace, 2)->tracks[0].categories, ==,
                   1 << WEFT_CATEGORY_MEASUREMENT);
}

static void
test_arguments (void)
{
  g_autoptr (WeftTrace) trace =
      load ("[{'args':{'a':{'b':0.5,'ts':'x'},'dims':[[1,2],{'k':null}],'z':18446744073709551615},"
            "'stack':[{'ph':'E'}],'ph':'I','ts':1}]");

  text_assert_properties (trace, 0, &weft_trace_get_lane (trace, 0)->instants.properties, 0,
                          "a.b=0.5, a.ts=x, dims=[[1, 2], {\"k\":null}], z=18446744073709551615");
}

static void
test_numbers_of_python (void)
{
  g_autoptr (WeftTrace) trace = load (
      "{'traceEvents':[{'ph':'i','ts':1,'tid':2,'args':{'a':NaN,'b':[-Infinity, nan],'c':inf}},"
      "{'ph':'i','ts':2,'tid':2.0}]}");

  text_assert_properties (trace, 0, &weft_trace_get_lane (trace, 0)->instants.properties, 0,
                          "a=NaN, b=[\"-Infinity\", \"nan\"], c=inf");
  g_assert_cmpuint (weft_trace_get_lane (trace, 0)->instants.count, ==, 2);
  g_assert_true (weft_trace_is_complete (trace));
}

static void
test_asynchronous (void)
{
  g_autoptr (WeftTrace) trace =
      load ("[{'ph':'X','name':'run','ts':0,'dur':9},{'ph':'b','name':'get','id':1,'ts':1},"
            "{'ph':'b','name':'get','id2':{'local':'0x1'},'ts':2},"
            "{'ph':'e','name':'get','id':'1','tid':7,'ts':3},"
            "{'ph':'e','name':'get','id2':{'local':1},'pid':2,'ts':4},"
            "{'ph':'e','name':'get','id2':{'local':1},'ts':5}]");

  text_assert_track (trace, 0, 1, "get[1000,3000]");
  text_assert_track (trace, 0, 2, "get[2000,5000]");
  g_assert_true (weft_test_has_diagnostic (trace, "never begin, shown as instants: 1"));
}

static void
test_flows (void)
{
  g_autoptr (WeftTrace) trace =
      load ("[{'ph':'X','tid':1,'ts':0,'dur':20},{'ph':'X','tid':2,'ts':0,'dur':5},"
            "{'ph':'X','tid':2,'ts':6,'dur':9},"
            /* The end of a flow from before the trace, whose id is then used again. */
            "{'ph':'f','tid':2,'ts':1,'id':'x','bp':'e'},{'ph':'s','tid':1,'ts':19,'id':'x'},"
            "{'ph':'f','tid':2,'ts':3,'id':7,'bp':'e'},{'ph':'s','tid':1,'ts':2,'id':'7'},"
            "{'ph':'s','tid':1,'ts':4,'id':7},{'ph':'f','tid':2,'ts':5,'id':7},"
            "{'ph':'s','tid':1,'ts':8,'id':8},{'ph':'t','tid':2,'ts':9,'id':8},"
            "{'ph':'f','tid':1,'ts':10,'id':8,'bp':'e'},"
            "{'ph':'X','tid':1,'ts':11,'dur':1,'bind_id':'0x9','flow_out':true},"
            "{'ph':'X','tid':2,'ts':12,'dur':1,'bind_id':9,'flow_in':true},"
            "{'ph':'X','tid':2,'ts':13,'dur':1,'bind_id':9,'flow_in':true}]");
  g_autoptr (WeftTrace) repaired = weft_repair_clocks (trace);

  text_assert_links (trace, "0@2000>1@3000 0@4000>1@6000 0@8000>1@9000 0@11000>1@12000 "
                            "0@11000>1@13000 1@9000>0@10000");
  g_assert_true (repaired == trace);
}

static void
test_skewed_flow (void)
{
  g_autoptr (WeftTrace) trace =
      load ("[{'ph':'f','pid':2,'ts':3,'id':1},{'ph':'s','pid':1,'ts':5,'id':1}]");

  g_assert_cmpuint (weft_trace_get_counts (trace)->backward_messages, ==, 1);
}

#define EVENT "{'ph':'i','ts':1}"

static void
test_endings (void)
{
  static const struct
  {
    const char *json;
    guint records;
    const char *loss;
  } cases[] = {
    { "[" EVENT, 1, NULL },
    { "[" EVENT ",\n", 1, NULL },
    { "{'traceEvents':[" EVENT "\n" EVENT ",\n],'a':1}", 2, NULL },
    { "{'traceEvents':[" EVENT, 1, "cut at byte 33" },
    { "[" EVENT ",{'ph':", 1, "cut at byte 25" },
    { "[" EVENT ",{'ph':?}]", 1, "at byte 26 the JSON is damaged" },
    { "[" EVENT ",{'ph':'X'},[1]," EVENT "]", 4, "left out: 2, the first after byte 18" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WeftTrace) trace = load (cases[i].json);

      g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==, cases[i].records);
      g_assert_cmpint (weft_trace_is_complete (trace), ==, cases[i].loss == NULL);
      g_assert_true (cases[i].loss == NULL || weft_test_has_diagnostic (trace, cases[i].loss));
    }
}

static void
test_refusals (void)
{
  g_autofree char *brackets = g_strnfill (2000, '[');
  g_autofree char *deep = g_strconcat ("[{\"ph\":\"i\",\"args\":", brackets, NULL);

  text_assert_fails (deep, NULL, "nested more than 1024 deep");
  text_assert_fails ("[{\"name\":\"a\"}]", NULL, "No element of the array");
  text_assert_fails ("{\"traceEvents\":3}", NULL, "no array");
}

static void
test_sample (void)
{
  text_check_sample ("data/samples/synthetic-ring.json");
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);
  g_test_add_func ("/chrome/unsorted-spans", test_unsorted_spans);
  g_test_add_func ("/chrome/exact-times", test_exact_times);
  g_test_add_func ("/chrome/lanes", test_lanes);
  g_test_add_func ("/chrome/sums-of-clang", test_sums_of_clang);
  g_test_add_func ("/chrome/arguments", test_arguments);
  g_test_add_func ("/chrome/numbers-of-python", test_numbers_of_python);
  g_test_add_func ("/chrome/asynchronous", test_asynchronous);
  g_test_add_func ("/chrome/flows", test_flows);
  g_test_add_func ("/chrome/skewed-flow", test_skewed_flow);
  g_test_add_func ("/chrome/endings", test_endings);
  g_test_add_func ("/chrome/refusals", test_refusals);
  g_test_add_func ("/chrome/sample", test_sample);

  return g_test_run ();
}
