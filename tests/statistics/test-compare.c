#include "config.h"

#include "app/lanes/weft-lane-canvas.h"
#include "app/statistics/weft-compare-view.h"
#include "model/weft-builder.h"
#include "statistics/random-calls.h"
#include "support/weft-test-window.h"

#define BEFORE "tests/fixtures/otf2/eztrace-ring/eztrace_log.otf2"
#define AFTER "data/samples/eztrace-late/eztrace_log.otf2"

static WeftReport *
make_report (const WeftSubject *subject, const char *id)
{
  return weft_report_new (weft_report_kind_find (id, subject, NULL), subject, NULL, NULL);
}

/* The runs have catalogs of their own, in which the same names have other ids. */
static void
test_differences (void)
{
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (Call));
  g_autoptr (WeftTrace) first = make_random_calls (calls);
  g_autoptr (WeftTrace) second = make_random_calls (calls);
  g_auto (WeftSubject) subject = { 0 };
  g_autoptr (WeftReport) before = NULL;
  g_autoptr (WeftReport) after = NULL;
  g_autoptr (WeftReport) flat = NULL;
  g_autoptr (WeftReport) tree = NULL;
  double change = 0, n_calls = 0;

  weft_subject_init (&subject, second);
  after = make_report (&subject, "functions");
  subject.baseline = g_new (WeftSubject, 1);
  weft_subject_init (subject.baseline, first);
  before = make_report (subject.baseline, "functions");
  flat = make_report (&subject, "functions");
  tree = make_report (&subject, "tree");

  g_assert_cmpuint (weft_table_get_n_rows (flat->table), ==, N_FUNCTIONS);
  for (guint32 row = 0; row < N_FUNCTIONS; row++)
    {
      const char *name = weft_table_get_cell (flat->table, row, 0).text;

      g_assert_cmpfloat (
          get_number (flat->table, row, "total_change_ns"), ==,
          get_number (after->table, find_row (after->table, name), "total_ns")
              - get_number (before->table, find_row (before->table, name), "total_ns"));
    }

  for (guint32 row = 1; row < weft_table_get_n_rows (tree->table); row++)
    {
      change += get_number (tree->table, row, "self_change_ns");
      n_calls += get_number (tree->table, row, "calls_before")
                 + get_number (tree->table, row, "calls_after");
    }
  g_assert_cmpfloat (change, ==, get_number (tree->table, 0, "total_change_ns"));
  g_assert_cmpfloat (n_calls, ==, calls->len);
}

static WeftProfile *
make_run (WeftCatalog *catalog, gint64 size)
{
  WeftProfile *profile = weft_profile_new (catalog, "run");
  WeftProperty metadata[] = {
    weft_property_string (weft_catalog_add_string (catalog, "host"),
                          weft_catalog_add_string (catalog, "same")),
    weft_property_integer (weft_catalog_add_string (catalog, "size"), size),
  };
  guint32 outer = weft_profile_add_node (
      profile, WEFT_PROFILE_ROOT,
      weft_catalog_add_plain_name (catalog, "main", WEFT_CATEGORY_COMPUTATION));

  weft_profile_set_properties (
      profile, weft_catalog_add_properties (catalog, metadata, G_N_ELEMENTS (metadata)));
  weft_profile_add_metric (profile,
                           &(WeftMetric){ .name = weft_catalog_add_string (catalog, "time") });
  weft_profile_add_part (profile, "all", WEFT_NONE);
  weft_profile_add_value (profile, 0, 0, outer, 1);
  if (size > 1)
    weft_profile_add_value (
        profile, 0, 0,
        weft_profile_add_node (profile, outer,
                               weft_catalog_add_plain_name (catalog, "wait", WEFT_CATEGORY_MPI)),
        10.0 * size);

  return profile;
}

static WeftReport *
wait_for_report (WeftWindow *window)
{
  WeftReportView *view = weft_test_find_widget (window, WEFT_TYPE_REPORT_VIEW);

  weft_test_wait_for (weft_report_view_get_report (view) != NULL);
  weft_test_wait_for_frame (GTK_WIDGET (window));

  return weft_report_view_get_report (view);
}

/* In the drop-down that reads @label. */
static void
choose (WeftWindow *window, const char *label, guint position)
{
  gtk_drop_down_set_selected (GTK_DROP_DOWN (gtk_widget_get_ancestor (
                                  weft_test_find_label (window, label), GTK_TYPE_DROP_DOWN)),
                              position);
  weft_test_wait_for_frame (GTK_WIDGET (window));
}

static void
test_many_runs (void)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("runs");
  WeftWindow *window = weft_test_window_open (NULL);
  g_autoptr (WeftTrace) trace = NULL;
  WeftReport *report;

  for (gint64 size = 1; size <= 4; size *= 2)
    {
      g_autoptr (WeftProfile) profile = make_run (weft_builder_get_catalog (builder), size);

      weft_builder_attach (builder, G_OBJECT (profile));
    }
  trace = weft_builder_finish (builder, NULL);
  weft_window_show_trace (window, trace);
  wait_for_report (window);

  choose (window, "Call Tree", 3);
  report = wait_for_report (window);
  g_assert_cmpuint (weft_table_find_column (report->table, "host"), ==, WEFT_NONE);
  g_assert_cmpfloat (get_number (report->table, 2, "total"), ==, 41);
  choose (window, "All calls", 2);
  report = wait_for_report (window);
  g_assert_true (isnan (get_number (report->table, 0, "total")));
  g_assert_cmpfloat (get_number (report->table, 2, "total"), ==, 40);
  g_assert_cmpfloat (weft_vector_index (&report->marks, double, 1), ==, 1.0 / 3);

  weft_test_click_widget (weft_test_find_label (window, "Compare"));
  g_assert_cmpfloat (get_number (wait_for_report (window)->table, 0, "self_change"), ==, 20);

  weft_test_window_close (window);
}

static void
open_baseline (WeftWindow *window, const char *relative)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *path = weft_test_source_path (relative);

  g_ptr_array_add (files, g_file_new_for_path (path));
  weft_compare_view_open_baseline (weft_test_find_widget (window, WEFT_TYPE_COMPARE_VIEW), files);
}

static void
test_two_traces (void)
{
  WeftWindow *window = weft_test_window_open (AFTER);
  WeftSession *session = weft_test_window_get_session (window);
  WeftCanvas *upper;
  WeftTable *table;

  weft_test_click_widget (weft_test_find_label (window, "Compare"));
  open_baseline (window, BEFORE);
  table = wait_for_report (window)->table;
  g_assert_cmpfloat (get_number (table, find_row (table, "MPI_Recv"), "calls_after"), ==, 40);
  choose (window, "Functions", 1);
  g_assert_true (wait_for_report (window)->tree->is_difference);

  choose (window, "Call Tree", 2);
  upper = weft_test_find_widget (window, WEFT_TYPE_LANE_CANVAS);
  g_assert_true (weft_canvas_get_session (upper) != session);
  weft_test_point (GTK_WIDGET (upper), 400, 100);
  weft_test_input (GTK_WIDGET (upper), "keydown ctrl click --repeat 4 --delay 1 4 keyup ctrl");
  g_assert_cmpint (weft_session_get_visible_range (session).begin, >, 0);
  g_assert_cmpint (weft_session_get_visible_range (session).end, ==,
                   weft_session_get_visible_range (weft_canvas_get_session (upper)).end);

  open_baseline (window, "LICENSE");
  g_assert_null (weft_test_find_widget (window, WEFT_TYPE_LANE_CANVAS));
  weft_test_wait_for (weft_test_find_label (window, "Reading…") == NULL);

  weft_test_window_close (window);
}

static void
test_command (void)
{
  g_autofree char *before = weft_test_source_path (BEFORE);
  g_autofree char *after = weft_test_source_path (AFTER);
  g_autofree char *recording = weft_test_source_path ("data/samples/synthetic-jit.rds.gz");
  g_autofree char *profile = weft_test_source_path ("data/samples/caliper-profile.cali");
  g_auto (WeftTestRun) traces =
      weft_test_run_cli ("diff", "--format=csv", "--filter=MPI_Recv", before, after, NULL);
  g_auto (WeftTestRun) profiles =
      weft_test_run_cli ("diff", "--format=csv", profile, profile, NULL);
  g_auto (WeftTestRun) recordings =
      weft_test_run_cli ("diff", "--report=tree", recording, recording, NULL);
  g_auto (WeftTestRun) mixed = weft_test_run_cli ("diff", recording, after, NULL);

  g_assert_true (g_str_has_suffix (traces.output, ",40\n"));
  g_assert_nonnull (strstr (profiles.output, "\nmain,0,"));
  g_assert_nonnull (strstr (recordings.output, "All calls"));
  g_assert_nonnull (strstr (mixed.errors, "One of the runs is measured in time"));
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/compare/differences", test_differences);
  g_test_add_func ("/compare/many-runs", test_many_runs);
  g_test_add_func ("/compare/two-traces", test_two_traces);
  g_test_add_func ("/compare/command", test_command);

  return weft_test_window_run ();
}
