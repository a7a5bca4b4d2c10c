#include "config.h"

#include "export/weft-table-writer.h"
#include "model/weft-finding.h"
#include "support/weft-test.h"

static guint32
add_row (WeftTable *table, guint32 parent, const char *name, WeftCell value)
{
  return weft_table_add_row (table, parent, (WeftRef){ 0 },
                             (WeftCell[]){ weft_cell_text (name), value });
}

static WeftTable *
make_table (WeftUnit unit)
{
  WeftTable *table = weft_table_new ("test", "Test");

  weft_table_add_column (table, "name", "Name", WEFT_UNIT_TEXT);
  weft_table_add_column (table, "value", "Value", unit);

  return table;
}

static void
assert_written (WeftTable *table, WeftTableSort sort, WeftTableFormat format, const char *expected)
{
  g_autoptr (GOutputStream) output = g_memory_output_stream_new_resizable ();
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (output);

  g_assert_true (weft_table_write (table, sort, format, output, NULL));
  g_output_stream_write (output, "", 1, NULL, NULL);
  g_assert_cmpstr (g_memory_output_stream_get_data (memory), ==, expected);
}

static void
test_sort (void)
{
  g_autoptr (WeftTable) table = make_table (WEFT_UNIT_PLAIN);

  add_row (table, WEFT_NONE, "rank 10", weft_cell_integer (2));
  add_row (table, WEFT_NONE, "rank 9", WEFT_CELL_NONE);
  add_row (table, WEFT_NONE, "rank 2", weft_cell_real (2.5));
  add_row (table, WEFT_NONE, "rank 1", weft_cell_integer (2));

  assert_written (table, (WeftTableSort){ 0, FALSE }, WEFT_TABLE_FORMAT_CSV,
                  "name,value\nrank 1,2\nrank 2,2.5\nrank 9,\nrank 10,2\n");
  assert_written (table, (WeftTableSort){ 1, TRUE }, WEFT_TABLE_FORMAT_CSV,
                  "name,value\nrank 2,2.5\nrank 10,2\nrank 1,2\nrank 9,\n");
}

static void
test_tree (void)
{
  g_autoptr (WeftTable) table = make_table (WEFT_UNIT_NANOSECONDS);
  guint32 first = add_row (table, WEFT_NONE, "first", weft_cell_integer (5));
  guint32 second = add_row (table, WEFT_NONE, "二番", weft_cell_integer (9000));

  add_row (table, add_row (table, first, "a", weft_cell_integer (1)), "b", WEFT_CELL_NONE);
  add_row (table, second, "c", weft_cell_integer (2));
  add_row (table, first, "d", weft_cell_integer (3));

  assert_written (table, (WeftTableSort){ 1, TRUE }, WEFT_TABLE_FORMAT_TEXT,
                  "Name      Value\n"
                  "二番   9.000 µs\n"
                  "  c        2 ns\n"
                  "first      5 ns\n"
                  "  d        3 ns\n"
                  "  a        1 ns\n"
                  "    b\n");
  assert_written (table, WEFT_TABLE_UNSORTED, WEFT_TABLE_FORMAT_CSV,
                  "tree_depth,name,value\n0,first,5\n1,a,1\n2,b,\n1,d,3\n0,二番,9000\n1,c,2\n");
}

static void
test_text_stays_text (void)
{
  g_autoptr (WeftTable) table = make_table (WEFT_UNIT_PLAIN);

  add_row (table, WEFT_NONE, "=SUM(A1,\"x\")", weft_cell_integer (-1));
  add_row (table, WEFT_NONE, "a\033[2J\nb", WEFT_CELL_NONE);

  assert_written (table, WEFT_TABLE_UNSORTED, WEFT_TABLE_FORMAT_CSV,
                  "name,value\n\"'=SUM(A1,\"\"x\"\")\",-1\n\"a␛[2J\nb\",\n");
  assert_written (table, WEFT_TABLE_UNSORTED, WEFT_TABLE_FORMAT_JSON,
                  "[\n  {\"name\": \"=SUM(A1,\\\"x\\\")\", \"value\": -1},\n"
                  "  {\"name\": \"a\\u001b[2J\\nb\", \"value\": null}\n]\n");
  assert_written (table, WEFT_TABLE_UNSORTED, WEFT_TABLE_FORMAT_TEXT,
                  "Name          Value\n=SUM(A1,\"x\")     -1\na␛[2J␊b\n");
}

static void
test_findings (void)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("test");
  WeftLaneId lane = weft_builder_add_lane (builder, &(WeftLaneInfo) WEFT_LANE_INFO_INIT);
  WeftFinding given[] = {
    { .cost_ns = 1, .range = { 110, 120 }, .lane = lane },
    { .cost_ns = 7, .range = { 150, 160 }, .lane = WEFT_NONE },
  };
  g_autoptr (WeftTrace) trace = NULL;
  g_autoptr (GArray) findings = NULL;

  weft_lane_builder_add_instant (weft_builder_open_lane (builder, lane), 100, 0, 0);
  weft_builder_add_findings (builder, given, G_N_ELEMENTS (given));
  trace = weft_builder_finish (builder, NULL);
  findings = weft_trace_dup_findings (trace);

  g_assert_cmpuint (findings->len, ==, 2);
  g_assert_cmpint (g_array_index (findings, WeftFinding, 0).range.begin, ==, 50);
  g_assert_cmpint (g_array_index (findings, WeftFinding, 1).range.end, ==, 20);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/table/sort", test_sort);
  g_test_add_func ("/table/tree", test_tree);
  g_test_add_func ("/table/text-stays-text", test_text_stays_text);
  g_test_add_func ("/table/findings", test_findings);

  return g_test_run ();
}
