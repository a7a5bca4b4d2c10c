/* The Devices report against a count of single ticks. */

#include "config.h"

#include "model/weft-builder.h"
#include "statistics/random-calls.h"
#include "statistics/weft-report.h"

#define N_DEVICES 2
#define N_STREAMS 6
#define LENGTH 400

enum
{
  RUNS_KERNEL = 1,
  COPIES = 2
};

typedef guint8 Ticks[LENGTH];

static void
add_spans (WeftBuilder *builder, WeftLaneId id, guint8 *ticks)
{
  WeftCatalog *catalog = weft_builder_get_catalog (builder);
  WeftLaneBuilder *lane = weft_builder_open_lane (builder, id);

  weft_lane_builder_include_time (lane, 0);
  for (int work = RUNS_KERNEL; work <= COPIES; work++)
    for (int begin = 0, end = 0; (begin = end + g_test_rand_int_range (0, 60)) < LENGTH - 30;)
      {
        end = begin + g_test_rand_int_range (1, 30);
        weft_lane_builder_add_span (
            lane, (WeftRange){ begin, end },
            weft_catalog_add_plain_name (
                catalog, "work", work == COPIES ? WEFT_CATEGORY_TRANSFER : WEFT_CATEGORY_DEVICE),
            work == COPIES ? WEFT_SPAN_ASIDE : WEFT_SPAN_NESTED, 0);
        for (int tick = begin; tick < end; tick++)
          ticks[tick] |= work;
      }
  weft_lane_builder_include_time (lane, LENGTH);
}

/* Each stream has a process of its own, on one machine, and they take the devices in turn. */
static WeftTrace *
make_trace (Ticks *streams)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("devices");
  WeftCatalog *catalog = weft_builder_get_catalog (builder);
  WeftLaneGroupId machine = weft_builder_add_lane_group (
      builder, &(WeftLaneGroup){ weft_catalog_add_string (catalog, "node"), WEFT_LANE_GROUP_PLAIN,
                                 WEFT_NONE, 0 });

  for (guint i = 0; i < N_STREAMS; i++)
    {
      WeftProperty device =
          weft_property_integer (weft_catalog_add_string (catalog, "device"), i % N_DEVICES);
      WeftLaneInfo info = WEFT_LANE_INFO_INIT;

      info.kind = WEFT_LANE_DEVICE;
      info.group = weft_builder_add_lane_group (
          builder, &(WeftLaneGroup){ 0, WEFT_LANE_GROUP_PROCESS, machine, 0 });
      info.properties = weft_catalog_add_properties (catalog, &device, 1);
      add_spans (builder, weft_builder_add_lane (builder, &info), streams[i]);
    }

  return weft_builder_finish (builder, NULL);
}

static void
check_row (WeftTable *table, guint32 row, const guint8 *ticks, WeftRange range)
{
  double counts[(RUNS_KERNEL | COPIES) + 1] = { 0 };

  for (WeftTime tick = range.begin; tick < range.end; tick++)
    counts[ticks[tick]]++;

  g_assert_cmpfloat (get_number (table, row, "idle_ns"), ==, counts[0]);
  g_assert_cmpfloat (get_number (table, row, "overlap_ns"), ==, counts[RUNS_KERNEL | COPIES]);
  g_assert_cmpfloat (get_number (table, row, "kernel_ns"), ==,
                     counts[RUNS_KERNEL] + counts[RUNS_KERNEL | COPIES]);
  g_assert_cmpfloat (get_number (table, row, "copy_ns"), ==,
                     counts[COPIES] + counts[RUNS_KERNEL | COPIES]);
  g_assert_cmpfloat_with_epsilon (get_number (table, row, "busy_share"),
                                  1 - counts[0] / (double) (range.end - range.begin), 1e-12);
}

static WeftReport *
make_report (WeftTrace *trace, WeftRange range)
{
  g_auto (WeftSubject) subject = { 0 };

  weft_subject_init (&subject, trace);
  subject.range = range;

  return weft_report_new (weft_report_kind_find ("devices", &subject, NULL), &subject, NULL, NULL);
}

static void
test_against_ticks (void)
{
  for (guint round = 0; round < 60; round++)
    {
      Ticks streams[N_STREAMS] = { 0 }, devices[N_DEVICES] = { 0 };
      g_autoptr (WeftTrace) trace = make_trace (streams);
      int begin = g_test_rand_int_range (0, LENGTH - 1);
      WeftRange range = { begin, g_test_rand_int_range (begin + 1, LENGTH + 1) };
      g_autoptr (WeftReport) report = make_report (trace, range);

      for (guint i = 0; i < N_STREAMS * LENGTH; i++)
        devices[i / LENGTH % N_DEVICES][i % LENGTH] |= streams[i / LENGTH][i % LENGTH];

      g_assert_cmpuint (weft_table_get_n_rows (report->table), ==, N_DEVICES + N_STREAMS);
      g_assert_cmpstr (weft_table_get_cell (report->table, 0, 0).text, ==, "0 · node");
      for (guint32 row = 0; row < N_DEVICES + N_STREAMS; row++)
        {
          WeftLaneId lane = weft_table_get_ref (report->table, row).owner;

          check_row (report->table, row,
                     weft_table_get_depth (report->table, row) == 0 ? devices[lane % N_DEVICES]
                                                                    : streams[lane],
                     range);
        }
    }
}

/* Made up, in the layout of PyTorch's profiler. */
static void
test_process_as_device (void)
{
  g_autofree char *path = weft_test_write (
      "gpu.json",
      "[{\"ph\":\"M\",\"name\":\"process_labels\",\"pid\":0,\"args\":{\"labels\":\"GPU 0\"}},"
      "{\"ph\":\"X\",\"cat\":\"kernel\",\"name\":\"k\",\"pid\":0,\"tid\":7,\"ts\":0,\"dur\":4},"
      "{\"ph\":\"X\",\"cat\":\"kernel\",\"name\":\"k\",\"pid\":0,\"tid\":8,\"ts\":2,\"dur\":4},"
      "{\"ph\":\"X\",\"cat\":\"gpu_memcpy\",\"name\":\"c\",\"pid\":0,\"tid\":7,\"ts\":9,\"dur\":1}"
      "]",
      -1);
  g_auto (WeftTestRun) run =
      weft_test_run_cli ("stats", "--report=devices", "--format=csv", path, NULL);

  g_assert_nonnull (strstr (run.output, "(GPU 0),0.7,6000,1000,0,3000\n"));
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/devices/against-ticks", test_against_ticks);
  g_test_add_func ("/devices/process-as-device", test_process_as_device);

  return g_test_run ();
}
