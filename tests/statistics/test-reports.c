/* Every report against brute force, over random runs and ranges. */

#include "config.h"

#include <math.h>

#include "model/records/weft-scan.h"
#include "model/weft-builder.h"
#include "query/weft-query-run.h"
#include "statistics/random-calls.h"
#include "statistics/weft-report.h"
#include "support/weft-test-program.h"

#define N_ROUNDS 60

typedef struct
{
  GArray *calls;
  WeftSubject subject;
} Case;

typedef struct
{
  guint calls;
  double own, total, sum, least, greatest;
  double by_lane[N_LANES];
} Expected;

static void
case_clear (Case *self)
{
  g_array_unref (self->calls);
  weft_subject_clear (&self->subject);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Case, case_clear)

static WeftRange
choose_range (WeftTrace *trace)
{
  int duration = (int) weft_trace_get_duration (trace);
  int begin = g_test_rand_int_range (0, duration - 1);

  return (WeftRange){ begin, g_test_rand_int_range (begin + 1, duration) };
}

static Case
make_case (guint round)
{
  Case self = { .calls = g_array_new (FALSE, FALSE, sizeof (Call)) };
  g_autoptr (WeftTrace) trace = make_random_calls (self.calls);

  weft_subject_init (&self.subject, trace);
  self.subject.range.end++;
  if (round % 8 != 0)
    self.subject.range = choose_range (trace);

  return self;
}

static WeftReport *
make_report (const WeftSubject *subject, const char *id)
{
  return weft_report_new (weft_report_kind_find (id, subject, NULL), subject, NULL, NULL);
}

/* Negative for a call that is no part of the range. */
static double
clip (const Case *self, const Call *call)
{
  WeftRange range = self->subject.range;

  if (call->range.begin >= range.end
      || (call->range.begin < range.begin && call->range.end <= range.begin))
    return -1;

  return (double) (MIN (call->range.end, range.end) - MAX (call->range.begin, range.begin));
}

static void
expect_call (const Case *self, guint32 index, Expected *expected)
{
  const Call *calls = (const Call *) (gpointer) self->calls->data;
  double length = clip (self, &calls[index]), own = length;
  gboolean is_recursive = FALSE;

  if (length < 0)
    return;
  for (guint32 i = 0; i < self->calls->len; i++)
    own -= calls[i].parent == index ? MAX (clip (self, &calls[i]), 0) : 0;
  for (guint32 i = calls[index].parent; i != WEFT_NONE; i = calls[i].parent)
    is_recursive |= calls[i].function == calls[index].function;

  expected->least = expected->calls++ == 0 ? length : MIN (expected->least, length);
  expected->greatest = MAX (expected->greatest, length);
  expected->sum += length;
  expected->own += own;
  expected->total += is_recursive ? 0 : length;
  expected->by_lane[calls[index].lane] += own;
}

static Expected
expect_function (const Case *self, guint function)
{
  Expected expected = { 0 };

  for (guint32 i = 0; i < self->calls->len; i++)
    if (g_array_index (self->calls, Call, i).function == function)
      expect_call (self, i, &expected);

  return expected;
}

static guint32
find_function (WeftTable *table, guint function)
{
  return find_row (table, (char[]){ 'f', (char) ('0' + function), '\0' });
}

static void
check_function (const Case *self, WeftTable *table, guint function)
{
  Expected expected = expect_function (self, function);
  guint32 row = find_function (table, function);
  WeftRange example;

  g_assert_cmpint (row == WEFT_NONE, ==, expected.calls == 0);
  if (row == WEFT_NONE)
    return;

  g_assert_cmpfloat (get_number (table, row, "calls"), ==, expected.calls);
  g_assert_cmpfloat (get_number (table, row, "self_ns"), ==, expected.own);
  g_assert_cmpfloat (get_number (table, row, "total_ns"), ==, expected.total);
  g_assert_cmpfloat (get_number (table, row, "min_ns"), ==, expected.least);
  g_assert_cmpfloat (get_number (table, row, "mean_ns"), ==, expected.sum / expected.calls);
  g_assert_cmpfloat (get_number (table, row, "max_ns"), ==, expected.greatest);
  g_assert_cmpfloat (get_number (table, row, "lane_max_ns"), ==,
                     fmax (fmax (expected.by_lane[0], expected.by_lane[1]), expected.by_lane[2]));

  example = weft_trace_get_range (self->subject.trace, weft_table_get_ref (table, row));
  g_assert_cmpfloat (clip (self, &(Call){ .range = example }), ==, expected.greatest);
}

/* A filter leaves rows out, and changes no number in the others. */
static void
test_functions (void)
{
  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_auto (Case) self = make_case (round);
      g_autoptr (WeftReport) report = make_report (&self.subject, "functions");
      g_autoptr (WeftReport) filtered = NULL;

      for (guint function = 0; function < N_FUNCTIONS; function++)
        check_function (&self, report->table, function);

      self.subject.filter =
          weft_criteria_new (self.subject.trace, "category=MPI tag=7", WEFT_CRITERIA_FILTER, NULL);
      filtered = make_report (&self.subject, "functions");
      check_function (&self, filtered->table, 1);
      check_function (&self, filtered->table, 3);
      g_assert_cmpuint (weft_table_get_n_rows (filtered->table), <=, 2);
    }
}

/* Whether the rows from @row up spell the callers of @call, from it outwards or the other way. */
static gboolean
has_path (const Case *self, WeftTable *table, guint32 row, guint32 call, gboolean is_bottom_up)
{
  g_autoptr (GString) rows = g_string_new (NULL);
  g_autoptr (GString) calls = g_string_new (NULL);

  for (; row != (is_bottom_up ? WEFT_NONE : 0); row = weft_table_get_parent (table, row))
    g_string_insert_c (rows, is_bottom_up ? 0 : -1, weft_table_get_cell (table, row, 0).text[1]);
  for (; call != WEFT_NONE; call = g_array_index (self->calls, Call, call).parent)
    g_string_append_c (calls, (char) ('0' + g_array_index (self->calls, Call, call).function));

  return is_bottom_up ? g_str_has_prefix (calls->str, rows->str) : g_string_equal (calls, rows);
}

static void
test_tree (gconstpointer id)
{
  gboolean is_bottom_up = g_str_equal (id, "callers");

  for (guint round = 0; round < N_ROUNDS / 4; round++)
    {
      g_auto (Case) self = make_case (round);
      g_autoptr (WeftReport) report = make_report (&self.subject, id);
      guint32 n_rows = weft_table_get_n_rows (report->table);
      double n_calls = 0;

      /* No row is missing. */
      for (guint32 i = 0; i < self.calls->len; i++)
        n_calls += clip (&self, &g_array_index (self.calls, Call, i)) >= 0;
      for (guint32 row = !is_bottom_up; row < n_rows; row++)
        if (!is_bottom_up || weft_table_get_depth (report->table, row) == 0)
          n_calls -= get_number (report->table, row, "calls");
      g_assert_cmpfloat (n_calls, ==, 0);

      for (guint32 row = !is_bottom_up; row < n_rows; row += 1 + n_rows / 20)
        {
          Expected expected = { 0 };

          for (guint32 i = 0; i < self.calls->len; i++)
            if (has_path (&self, report->table, row, i, is_bottom_up))
              expect_call (&self, i, &expected);
          g_assert_cmpfloat (get_number (report->table, row, "calls"), ==, expected.calls);
          g_assert_cmpfloat (get_number (report->table, row, "self_ns"), ==, expected.own);
          if (!is_bottom_up)
            g_assert_cmpfloat (get_number (report->table, row, "total_ns"), ==, expected.sum);
        }
    }
}

static void
test_lanes_and_durations (void)
{
  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_auto (Case) self = make_case (round);
      g_autoptr (WeftReport) lanes = make_report (&self.subject, "lanes");
      g_autoptr (WeftReport) bins = make_report (&self.subject, "durations");
      Expected all = { 0 };

      for (guint32 i = 0; i < self.calls->len; i++)
        expect_call (&self, i, &all);
      for (guint32 row = 0; row < weft_table_get_n_rows (lanes->table); row++)
        g_assert_cmpfloat (get_number (lanes->table, row, "total_ns"), ==,
                           all.by_lane[weft_table_get_ref (lanes->table, row).owner]);

      for (guint32 row = 0; row < weft_table_get_n_rows (bins->table); row++)
        {
          guint count = 0;

          for (guint32 i = 0; i < self.calls->len; i++)
            {
              double length = clip (&self, &g_array_index (self.calls, Call, i));

              count += length >= get_number (bins->table, row, "from_ns")
                       && length < get_number (bins->table, row, "below_ns");
            }
          g_assert_cmpfloat (get_number (bins->table, row, "count"), ==, count);
          all.calls -= count;
        }
      g_assert_cmpuint (all.calls, ==, 0);
    }
}

static void
check_counter (Case *self, WeftCounterId amount, WeftCounterId per, double value)
{
  Expected expected = expect_function (self, 0);
  g_autoptr (WeftReport) report = NULL;

  self->subject.quantity = weft_quantity_make (self->subject.trace, amount, per);
  report = make_report (&self->subject, "functions");
  if (self->subject.quantity.per == WEFT_NONE)
    value *= expected.own;
  if (expected.own > 0)
    g_assert_cmpfloat_with_epsilon (
        get_number (report->table, find_function (report->table, 0), "self") / value, 1, 1e-9);
}

static void
test_counters (void)
{
  for (guint round = 0; round < N_ROUNDS / 4; round++)
    {
      g_auto (Case) self = make_case (round);
      g_autoptr (GArray) counters = weft_trace_list_counters (self.subject.trace);
      WeftCounterId work = g_array_index (counters, WeftCounterId, 1);
      WeftCounterId load = g_array_index (counters, WeftCounterId, 2);

      check_counter (&self, work, WEFT_NONE, 3);
      check_counter (&self, work, WEFT_QUANTITY_TIME, 3e9);
      check_counter (&self, load, WEFT_NONE, 2);
      check_counter (&self, work, load, 1.5e9);
    }
}

/* From the generator's own list of who caused what. Returns how many messages there are. */
static guint
check_pair (const WeftTestProgram *program, WeftRange range, WeftTable *table, guint32 row)
{
  WeftTrace *trace = program->trace;
  WeftLaneId sender = get_number (table, row, "sender");
  WeftLaneId receiver = get_number (table, row, "receiver");
  const WeftEndpoints *own = &weft_trace_get_lane (trace, receiver)->endpoints;
  double bytes = 0, time = 0;
  guint count = 0, unreceived = 0;

  for (guint32 i = 0; i < own->count; i++)
    if (weft_endpoints_get_channel (own, i)->role == WEFT_ROLE_RECEIVE)
      {
        WeftEndpointRef send =
            g_array_index ((GArray *) program->causes[receiver]->pdata[i], WeftEndpointRef, 0);
        WeftTime sent = weft_trace_get_endpoint_time (trace, send);

        if (send.lane != sender || sent < range.begin || sent >= range.end)
          continue;
        count++;
        time += (double) (weft_trace_get_endpoint_time (trace, (WeftEndpointRef){ receiver, i })
                          - sent);
      }

  own = &weft_trace_get_lane (trace, sender)->endpoints;
  for (guint32 i = 0; i < own->count; i++)
    {
      const WeftChannel *channel = weft_endpoints_get_channel (own, i);
      WeftTime sent = weft_trace_get_endpoint_time (trace, (WeftEndpointRef){ sender, i });

      if (channel->role != WEFT_ROLE_SEND || channel->peer != receiver || sent < range.begin
          || sent >= range.end)
        continue;
      bytes += weft_column_get (&own->bytes, i);
      unreceived +=
          weft_trace_get_partner (trace, (WeftEndpointRef){ sender, i }).lane == WEFT_NONE;
    }

  g_assert_cmpfloat (get_number (table, row, "count"), ==, count + unreceived);
  g_assert_cmpfloat (get_number (table, row, "unreceived"), ==, unreceived);
  g_assert_cmpfloat (get_number (table, row, "bytes"), ==, bytes);
  g_assert_cmpfloat (get_number (table, row, "time_ns"), ==, time);

  return count + unreceived;
}

static guint
count_sends (WeftTrace *trace, WeftRange range)
{
  guint count = 0;

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    {
      const WeftEndpoints *endpoints = &weft_trace_get_lane (trace, lane)->endpoints;

      for (guint32 row = 0; row < endpoints->count; row++)
        {
          WeftTime time = weft_trace_get_endpoint_time (trace, (WeftEndpointRef){ lane, row });

          count += weft_endpoints_get_channel (endpoints, row)->role == WEFT_ROLE_SEND
                   && time >= range.begin && time < range.end;
        }
    }

  return count;
}

static void
test_matrix (void)
{
  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (WeftTestProgram) program = weft_test_program_new (
          &(WeftTestProgramShape){ .n_ranks = 5, .n_operations = 200, .skew = 50 });
      const WeftCounts *counts = weft_trace_get_counts (program->trace);
      g_auto (WeftSubject) subject = { 0 };
      g_autoptr (WeftReport) matrix = NULL;
      g_autoptr (WeftReport) sizes = NULL;
      double count = 0;

      weft_subject_init (&subject, program->trace);
      if (round % 4 != 0)
        subject.range = choose_range (program->trace);
      matrix = make_report (&subject, "messages");
      sizes = make_report (&subject, "message-sizes");

      for (guint32 row = 0; row < weft_table_get_n_rows (matrix->table); row++)
        count += check_pair (program, subject.range, matrix->table, row);
      if (round % 4 == 0)
        g_assert_cmpfloat (count, ==, counts->messages + counts->unmatched_sends);
      else
        g_assert_cmpfloat (count, ==, count_sends (program->trace, subject.range));
      for (guint32 row = 0; row < weft_table_get_n_rows (sizes->table); row++)
        count -= get_number (sizes->table, row, "count");
      g_assert_cmpfloat (count, ==, 0);
    }
}

/* Each path as a text: its names, its calls and its self time. */
static GHashTable *
dup_paths (WeftTable *table, guint32 root, const char *calls, const char *own)
{
  GHashTable *paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint32 row = root + 1; row < weft_table_get_n_rows (table); row++)
    {
      GString *text = g_string_new (NULL);

      for (guint32 call = row; call != root; call = weft_table_get_parent (table, call))
        g_string_append (text, weft_table_get_cell (table, call, 0).text);
      g_string_append_printf (text, " %.0f %.0f", get_number (table, row, calls),
                              get_number (table, row, own));
      g_hash_table_add (paths, g_string_free (text, FALSE));
    }

  return paths;
}

static void
test_agree_with_queries (void)
{
  WeftQueryPlace fault;
  g_autoptr (WeftQuery) query = weft_query_parse (
      "select count(),sum(time.duration.ns) where kind=span group by path format tree", &fault,
      NULL);
  g_auto (Case) self = make_case (0);
  g_autoptr (WeftReport) report = make_report (&self.subject, "tree");
  g_autoptr (WeftQueryRun) run =
      weft_query_run_new_for_table (query, WEFT_QUERY_MAX_TABLE_ROWS, NULL);
  g_autoptr (GHashTable) reported = dup_paths (report->table, 0, "calls", "self_ns");
  g_autoptr (GHashTable) queried = NULL;
  GHashTableIter iter;

  weft_trace_scan (self.subject.trace, NULL, weft_query_run_get_cursor (run));
  g_assert_true (weft_query_run_finish (run, NULL));
  queried = dup_paths (weft_query_run_get_table (run), WEFT_NONE, "count", "sum#time.duration.ns");

  g_assert_cmpuint (g_hash_table_size (reported), >, N_FUNCTIONS);
  g_assert_cmpuint (g_hash_table_size (queried), ==, g_hash_table_size (reported));
  g_hash_table_iter_init (&iter, queried);
  for (gpointer path; g_hash_table_iter_next (&iter, &path, NULL);)
    g_assert_true (g_hash_table_contains (reported, path));
}

/* Paths that spell every number in base 4 are too many. What is shown is still exact. */
static void
test_too_many_paths (void)
{
  const guint n_digits = 10, n_numbers = 1 << 19;
  g_autoptr (WeftBuilder) builder = weft_builder_new ("paths");
  WeftLaneBuilder *lane = weft_builder_open_lane (
      builder, weft_builder_add_lane (builder, &(WeftLaneInfo) WEFT_LANE_INFO_INIT));
  g_autoptr (WeftTrace) trace = NULL;
  g_autoptr (WeftReport) tree = NULL;
  g_autoptr (WeftReport) callers = NULL;
  g_auto (WeftSubject) subject = { 0 };
  WeftNameId names[4];
  double calls = 0;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    names[i] =
        weft_catalog_add_plain_name (weft_builder_get_catalog (builder),
                                     (char[]){ (char) ('0' + i), '\0' }, WEFT_CATEGORY_COMPUTATION);
  for (guint number = 0; number < n_numbers; number++)
    for (guint i = 0; i < 2 * n_digits; i++)
      if (i < n_digits)
        weft_lane_builder_enter (lane, number, names[number >> 2 * i & 3], 0);
      else
        weft_lane_builder_leave (lane, number + 1, 0, 0);
  trace = weft_builder_finish (builder, NULL);
  weft_subject_init (&subject, trace);

  tree = make_report (&subject, "tree");
  g_assert_nonnull (strstr (tree->note, "stops at depth"));
  for (guint32 row = 1; row < weft_table_get_n_rows (tree->table); row++)
    g_assert_cmpfloat (get_number (tree->table, row, "calls"), ==,
                       n_numbers >> 2 * weft_table_get_depth (tree->table, row));

  callers = make_report (&subject, "callers");
  g_assert_nonnull (strstr (callers->note, "only direct callers"));
  for (guint32 row = 0; row < G_N_ELEMENTS (names); row++)
    calls += get_number (callers->table, row, "calls");
  g_assert_cmpfloat (calls, ==, n_digits * n_numbers);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/reports/functions", test_functions);
  g_test_add_data_func ("/reports/tree", "tree", test_tree);
  g_test_add_data_func ("/reports/callers", "callers", test_tree);
  g_test_add_func ("/reports/lanes-and-durations", test_lanes_and_durations);
  g_test_add_func ("/reports/counters", test_counters);
  g_test_add_func ("/reports/too-many-paths", test_too_many_paths);
  g_test_add_func ("/reports/agree-with-queries", test_agree_with_queries);
  g_test_add_func ("/reports/matrix", test_matrix);

  return g_test_run ();
}
