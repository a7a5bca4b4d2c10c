/* The language, over the events and graphs of a trace. */

#include "config.h"

#include "query/run-query.h"

#include "loading/weft-origin.h"
#include "model/records/weft-scan.h"
#include "model/weft-navigate.h"
#include "query/weft-query-hints.h"
#include "query/weft-query-run.h"

#define N_NAMES 3

static void
assert_answer (WeftTrace *trace, const WeftRange *range, const char *query, const char *expected)
{
  g_autofree char *text = g_strconcat (query, " format csv", NULL);
  g_autofree char *answer = run_query_on_trace (text, trace, range);

  g_assert_cmpstr (answer, ==, expected);
}

static WeftLaneBuilder *
open_rank (WeftBuilder *builder, guint32 rank)
{
  WeftLaneInfo info = WEFT_LANE_INFO_INIT;

  info.rank = rank;

  return weft_builder_open_lane (builder, weft_builder_add_lane (builder, &info));
}

/* Rank 5 runs main[0,100](work[10,40] send[50,60]), and rank 7 receives at 80. */
static WeftTrace *
make_trace (guint64 ticks_per_second)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("made");
  WeftCatalog *catalog = weft_builder_get_catalog (builder);
  WeftLaneBuilder *sender = open_rank (builder, 5);
  WeftLaneBuilder *receiver = open_rank (builder, 7);
  WeftStringId items = weft_catalog_add_string (catalog, "items");
  const WeftProperty of_work[] = {
    weft_property_integer (items, 3),
    weft_property_string (weft_catalog_add_string (catalog, "size"),
                          weft_catalog_add_string (catalog, "big")),
  };
  WeftProperty of_mark = weft_property_string (items, weft_catalog_add_string (catalog, "10.5"));
  WeftLinkEnd end = {
    .scope = weft_catalog_add_scope (
        catalog, &(WeftScope){ .name = weft_catalog_add_string (catalog, "world") }),
    .time = 50,
    .peer = 1,
    .tag = 9,
    .bytes = 64,
  };

  weft_builder_set_ticks_per_second (builder, ticks_per_second);
  weft_lane_builder_enter (
      sender, 0, weft_catalog_add_plain_name (catalog, "main", WEFT_CATEGORY_COMPUTATION), 0);
  weft_lane_builder_enter (
      sender, 10, weft_catalog_add_plain_name (catalog, "work", WEFT_CATEGORY_COMPUTATION),
      weft_lane_builder_add_properties (sender, of_work, G_N_ELEMENTS (of_work)));
  weft_lane_builder_add_instant (sender, 20,
                                 weft_catalog_add_plain_name (catalog, "mark", WEFT_CATEGORY_OTHER),
                                 weft_lane_builder_add_properties (sender, &of_mark, 1));
  weft_lane_builder_leave (sender, 40, 0, 0);
  weft_lane_builder_enter (sender, 50,
                           weft_catalog_add_plain_name (catalog, "send", WEFT_CATEGORY_MPI), 0);
  weft_lane_builder_send (sender, &end);
  weft_lane_builder_leave (sender, 60, 0, 0);
  weft_lane_builder_leave (sender, 100, 0, 0);

  end.time = 80;
  end.peer = 0;
  weft_lane_builder_receive (receiver, &end);
  weft_lane_builder_add_sample (
      receiver, 90,
      weft_catalog_add_counter (
          catalog, &(WeftCounter){ .name = weft_catalog_add_string (catalog, "heap") }),
      2.5, 0);

  return weft_builder_finish (builder, NULL);
}

static void
test_attributes (void)
{
  g_autoptr (WeftTrace) trace = make_trace (WEFT_NANOSECONDS_PER_SECOND / 10);

  assert_answer (
      trace, NULL,
      "select path,rank,time.offset.ns as at,time.inclusive.duration.ns as whole,"
      "time.duration.ns as own,depth where kind=span",
      "path,rank,at,whole,own,depth\nmain/work,5,100,300,300,1\nmain/send,5,500,100,100,1\n"
      "main,5,0,1000,600,0\n");
  assert_answer (trace, NULL,
                 "select path,lane,receiver.lane,receiver.rank,size,tag,communicator,"
                 "time.latency.ns as took where kind=message",
                 "path,lane,receiver.lane,receiver.rank,size,tag,communicator,took\n"
                 "main/send,0,1,7,64,9,world,300\n");
  assert_answer (trace, NULL, "select kind,name,path,value where not kind=span,not size",
                 "kind,name,path,value\ninstant,mark,main/work,\nsample,heap,,2.5\n");
}

/* A key gets one type, which holds numbers that came as text too. */
static void
test_properties (void)
{
  g_autoptr (WeftTrace) trace = make_trace (WEFT_NANOSECONDS_PER_SECOND);

  assert_answer (trace, NULL, "select name,items,property.size where items>2",
                 "name,items,property.size\nmark,10.5,\nwork,3,big\n");
  assert_answer (trace, NULL, "select sum(items) group by lane", "sum#items\n13.5\n");
}

static void
test_order_is_not_time (void)
{
  g_autoptr (WeftTrace) trace = make_trace (WEFT_AXIS_ORDER);
  g_autofree char *all = run_query_on_trace ("format expand", trace, NULL);

  g_assert_null (strstr (all, "time."));
  assert_answer (trace, NULL, "select order,order.end where name=work", "order,order.end\n10,40\n");
}

static void
test_table_rows_are_events (void)
{
  g_autoptr (WeftTrace) trace = make_trace (WEFT_NANOSECONDS_PER_SECOND);
  g_autoptr (WeftQuery) query =
      weft_query_parse ("select time.offset.ns order by time.offset.ns desc", NULL, NULL);
  g_autoptr (WeftQueryRun) run = weft_query_run_new_for_table (query, 5, NULL);
  WeftTable *table;

  weft_trace_scan (trace, NULL, weft_query_run_get_cursor (run));
  g_assert_true (weft_query_run_finish (run, NULL));
  g_assert_true (weft_query_run_is_cut_short (run));

  table = weft_query_run_get_table (run);
  g_assert_cmpuint (weft_table_get_n_rows (table), ==, 5);
  for (guint32 row = 0; row < weft_table_get_n_rows (table); row++)
    g_assert_cmpint (weft_trace_get_range (trace, weft_table_get_ref (table, row)).begin, ==,
                     weft_table_get_cell (table, row, 0).integer);
}

static void
test_cancel (void)
{
  g_autoptr (WeftTrace) trace = make_trace (WEFT_NANOSECONDS_PER_SECOND);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (WeftQuery) query = weft_query_parse ("select count()", NULL, NULL);
  g_autoptr (WeftQueryRun) run = weft_query_run_new_for_table (query, 5, cancellable);
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  weft_trace_scan (trace, NULL, weft_query_run_get_cursor (run));
  g_assert_false (weft_query_run_finish (run, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* @innermost gets the name at each tick, or -1. */
static WeftTrace *
make_random_calls (int *innermost, int n_ticks)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("random");
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (int));
  WeftLaneBuilder *lane = open_rank (builder, 0);

  weft_lane_builder_include_time (lane, 0);
  weft_lane_builder_include_time (lane, n_ticks);
  for (int tick = 0; tick < n_ticks; tick++)
    {
      while (g_test_rand_int_range (0, 3) == 0)
        if (stack->len > 0 && g_test_rand_bit ())
          {
            weft_lane_builder_leave (lane, tick, 0, 0);
            g_array_set_size (stack, stack->len - 1);
          }
        else
          {
            int name = g_test_rand_int_range (0, N_NAMES);

            weft_lane_builder_enter (
                lane, tick,
                weft_catalog_add_plain_name (weft_builder_get_catalog (builder),
                                             (char[]){ 'a' + name, 0 }, WEFT_CATEGORY_OTHER),
                0);
            g_array_append_val (stack, name);
          }
      innermost[tick] = stack->len > 0 ? g_array_index (stack, int, stack->len - 1) : -1;
    }

  return weft_builder_finish (builder, NULL);
}

static void
test_ranges_against_brute_force (void)
{
  int innermost[2000];
  g_autoptr (WeftTrace) trace = make_random_calls (innermost, G_N_ELEMENTS (innermost));

  for (guint round = 0; round < 200; round++)
    {
      WeftRange range = { g_test_rand_int_range (0, G_N_ELEMENTS (innermost)), 0 };
      g_autoptr (GString) expected = g_string_new ("name,own\n");

      range.end = g_test_rand_int_range (range.begin, G_N_ELEMENTS (innermost) + 1);
      for (int name = 0; name < N_NAMES; name++)
        {
          int own = 0;

          for (WeftTime tick = range.begin; tick < range.end; tick++)
            own += innermost[tick] == name;
          if (own > 0)
            g_string_append_printf (expected, "%c,%d\n", 'a' + name, own);
        }

      assert_answer (
          trace, &range,
          "select name,sum(time.duration.ns) as own where time.duration.ns>0 group by name "
          "order by name",
          expected->str);
    }
}

/* The counts are those of otf2-print. */
static void
test_recording (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source ("data/samples/eztrace-late");

  assert_answer (
      trace, NULL,
      "select kind,count() where kind matches \"span|message\" group by kind order by kind",
      "kind,count\nmessage,40\nspan,146\n");
}

static void
test_graph_nodes (void)
{
  g_autofree char *path = weft_test_write (
      "graph.xml",
      "<graphDocument><group><properties><p name='name'>f</p></properties><graph "
      "name='Parse'><nodes>"
      "<node id='1'><properties><p name='name'>Con</p><p name='weight'>9</p></properties></node>"
      "<node id='2'><properties><p name='name'>Add</p><p name='weight'>10</p></properties></node>"
      "</nodes><edges><edge from='1' to='2' toIndex='0'/><edge from='1' to='2' "
      "toIndex='1'/></edges>"
      "</graph></group></graphDocument>",
      -1);
  g_autoptr (WeftTrace) trace = weft_test_load (path);

  assert_answer (
      trace, NULL, "select path,graph,name,node.inputs,node.outputs order by weight desc",
      "path,graph,name,node.inputs,node.outputs\nf/Parse,0,Add,2,0\nf/Parse,0,Con,0,2\n");
}

static gboolean
visit_nothing (const WeftRecord *record, gpointer user_data)
{
  return TRUE;
}

static WeftQueryHints *
make_hints (WeftTrace *trace, WeftOrigin *origin)
{
  g_auto (WeftCursor) cursor = { .dictionary = weft_dictionary_new (), .visit = visit_nothing };

  if (origin != NULL)
    g_assert_true (weft_origin_read (origin, &cursor, NULL, NULL));
  else
    weft_trace_scan (trace, NULL, &cursor);

  return weft_query_hints_new (cursor.dictionary);
}

/* Every example that is offered names only what the input has, and finds something. */
static void
test_examples_fit (void)
{
  const char *const inputs[] = { "data/samples/eztrace-late", "data/samples/caliper-mpi",
                                 "data/samples/caliper-profile.cali" };

  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    {
      g_autofree char *path = weft_test_source_path (inputs[i]);
      g_autoptr (WeftTrace) trace = weft_test_load (path);
      WeftOrigin *origin = weft_trace_get_origin (trace);
      g_autoptr (WeftQueryHints) hints = make_hints (trace, origin);

      g_assert_cmpuint (hints->examples->len, >=, 3);
      for (guint k = 0; k < hints->examples->len; k++)
        {
          g_autofree char *query = g_strconcat (
              g_array_index (hints->examples, WeftQueryExample, k).text, " FORMAT csv", NULL);
          g_autofree char *answer = origin != NULL ? run_query_on_file (query, path)
                                                   : run_query_on_trace (query, trace, NULL);

          g_assert_cmpuint (strlen (strchr (answer, '\n')), >, 4);
        }
    }
}

static void
test_completion (void)
{
  g_autoptr (WeftTrace) trace = make_trace (WEFT_NANOSECONDS_PER_SECOND);
  g_autoptr (WeftQueryHints) hints = make_hints (trace, NULL);
  guint n_typed;
  g_autoptr (GPtrArray) matches = weft_query_hints_complete (hints, "select sum(RA", &n_typed);
  g_autofree char *all = NULL;

  g_ptr_array_add (matches, NULL);
  all = g_strjoinv (" ", (GStrv) matches->pdata);
  g_assert_cmpuint (n_typed, ==, 2);
  g_assert_cmpstr (
      all, ==,
      "rank ratio( operation receiver.rank time.duration.ns time.inclusive.duration.ns track");
}

/* As in a folder with a file for each rank. */
static void
test_repeated_metadata (void)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("made");
  g_autoptr (WeftTrace) trace = NULL;
  g_autofree char *answer = NULL;

  weft_lane_builder_add_instant (open_rank (builder, 0), 0, 0, 0);
  for (guint i = 0; i < 100; i++)
    weft_builder_add_metadata_string (builder, "host", i == 0 ? "first" : "other");
  trace = weft_builder_finish (builder, NULL);
  answer = run_query_on_trace ("select kind format table(print-globals)", trace, NULL);

  g_assert_nonnull (strstr (answer, "first"));
  g_assert_null (strstr (answer, "property."));
}

static void
test_order_by_title (void)
{
  g_autoptr (WeftTrace) trace = make_trace (1000000000);

  assert_answer (
      trace, NULL,
      "select name,sum(time.duration.ns) as t where kind=span,rank=5 group by name order by t",
      "name,t\nsend,10\nwork,30\nmain,60\n");
  assert_answer (trace, NULL, "select time.duration.ns as t where rank=5 order by t desc limit 1",
                 "t\n60\n");
}

static void
test_literals_are_not_misread (void)
{
  static const struct
  {
    const char *query, *input;
    int status;
    const char *message;
  } cases[] = {
    { "where time.duration.ns>1e8", "eztrace-late", 2, "“1e8” is no value of" },
    { "let x=first(rank) if size<2kB", "eztrace-late", 2, "“2kB” is no value of" },
    { "where name='MPI_Recv'", "eztrace-late", 0, "Only double quotes" },
    { "where mpi.rank>1e8", "caliper-mpi", 0, "read only as far" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *relative = g_build_filename ("data", "samples", cases[i].input, NULL);
      g_autofree char *path = weft_test_source_path (relative);
      g_auto (WeftTestRun) run = weft_test_run_cli ("query", cases[i].query, path, NULL);

      g_assert_cmpint (run.status, ==, cases[i].status);
      g_assert_nonnull (strstr (run.errors, cases[i].message));
    }
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/scan/attributes", test_attributes);
  g_test_add_func ("/scan/properties", test_properties);
  g_test_add_func ("/scan/repeated-metadata", test_repeated_metadata);
  g_test_add_func ("/scan/order-is-not-time", test_order_is_not_time);
  g_test_add_func ("/scan/table-rows-are-events", test_table_rows_are_events);
  g_test_add_func ("/scan/order-by-title", test_order_by_title);
  g_test_add_func ("/scan/literals-are-not-misread", test_literals_are_not_misread);
  g_test_add_func ("/scan/cancel", test_cancel);
  g_test_add_func ("/scan/ranges-against-brute-force", test_ranges_against_brute_force);
  g_test_add_func ("/scan/recording", test_recording);
  g_test_add_func ("/scan/graph-nodes", test_graph_nodes);
  g_test_add_func ("/scan/examples-fit", test_examples_fit);
  g_test_add_func ("/scan/completion", test_completion);

  return g_test_run ();
}
