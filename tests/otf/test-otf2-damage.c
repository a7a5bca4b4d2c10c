#include "config.h"

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "otf/scratch-archive.h"

#define RING "tests/fixtures/otf2/eztrace-ring"

/* In the long archive every record takes this much, with its time, and a chunk begins with this. */
#define RECORD_SIZE 12
#define HEADER_SIZE 18

static char *
write_long_archive (void)
{
  ScratchArchive archive = scratch_archive_open (1, 1);
  OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, 0);

  for (guint time = 1; time < 4 * OTF2_CHUNK_SIZE_MIN / RECORD_SIZE; time += 2)
    {
      OTF2_EvtWriter_Enter (events, NULL, time, REGION_F);
      OTF2_EvtWriter_Leave (events, NULL, time + 1, REGION_F);
    }

  return scratch_archive_close (&archive);
}

/* On its own, libotf2 reads most of these for ever. */
static void
test_cut_chunks (void)
{
  const gsize chunk = OTF2_CHUNK_SIZE_MIN;
  const gsize sizes[] = { 3 * chunk + 5000, 3 * chunk + 7, 3 * chunk,
                          2 * chunk - 1,    chunk + 1000,  100 };
  g_autofree char *folder = write_long_archive ();
  g_autofree char *file = g_build_filename (folder, "traces/0.evt", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (WeftTrace) trace = NULL;
      guint64 records;

      g_assert_no_errno (truncate (file, (off_t) sizes[i]));
      trace = weft_test_load (folder);
      records = weft_trace_get_counts (trace)->records;

      assert_loss (trace, "traces/0.evt: cut short");
      g_assert_cmpuint (records, <=, sizes[i] / RECORD_SIZE);
      g_assert_cmpuint (records + 20, >=, sizes[i] / RECORD_SIZE);
      g_assert_cmpint (weft_trace_get_recorded_range (trace).end, ==, (gint64) records);
    }
}

static void
test_time_that_jumps (void)
{
  g_autofree char *folder = write_long_archive ();
  g_autofree char *file = g_build_filename (folder, "traces/0.evt", NULL);
  g_autoptr (WeftTrace) trace = NULL;
  g_autofree char *bytes = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (file, &bytes, &size, NULL));
  bytes[HEADER_SIZE + 100 * RECORD_SIZE + 5] = 1;
  g_assert_true (g_file_set_contents (file, bytes, (gssize) size, NULL));
  trace = weft_test_load (folder);

  assert_loss (trace, "damaged time");
  g_assert_cmpint (weft_trace_get_recorded_range (trace).end, ==, 100);
}

static void
remove_from (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  g_assert_no_errno (g_remove (path));
}

static void
test_missing_files (void)
{
  g_autofree char *folder = weft_test_copy_folder (RING);
  g_autofree char *events = g_build_filename (folder, "eztrace_log/536870911.evt", NULL);
  g_autoptr (WeftTrace) trace = NULL;

  remove_from (folder, "eztrace_log/0.evt");
  remove_from (folder, "eztrace_log/536870911.def");
  trace = weft_test_load (folder);
  assert_loss (trace, "eztrace_log/0.evt: the file is missing");
  assert_loss (trace, "eztrace_log/536870911.def: the file is missing");
  g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==, 198);

  remove_from (folder, "eztrace_log.def");
  assert_load_fails (folder, WEFT_ERROR_MISSING_SIBLINGS, "“eztrace_log.def” is not beside it");
  remove_from (folder, "eztrace_log.otf2");
  assert_load_fails (events, WEFT_ERROR_MISSING_SIBLINGS, "“eztrace_log.otf2”, is missing");
}

static void
test_undefined_region (void)
{
  ScratchArchive archive = scratch_archive_open (1, 1);
  OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, 0);
  g_autofree char *folder = NULL;
  g_autoptr (WeftTrace) trace = NULL;

  OTF2_EvtWriter_Enter (events, NULL, 1, 99);
  OTF2_EvtWriter_Leave (events, NULL, 2, 99);
  folder = scratch_archive_close (&archive);
  trace = weft_test_load (folder);

  assert_loss (trace, "definitions that do not exist: 2");
  assert_dump (weft_test_dump_track (trace, 0, 0), "Undefined region 99[1,2]");
}

/* Only the byte after the end mark can go unmissed. */
static void
check_cut_is_noticed (WeftTrace *trace, gboolean is_cut, gsize place)
{
  if (is_cut && weft_trace_is_complete (trace))
    g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==, 264);
}

static void
test_sweep (void)
{
  static const char *const victims[] = { "eztrace_log/0.evt", "eztrace_log/0.def",
                                         "eztrace_log.def", "eztrace_log.otf2" };
  g_autofree char *folder = weft_test_copy_folder (RING);

  for (gsize i = 0; i < G_N_ELEMENTS (victims); i++)
    {
      g_autofree char *victim = g_build_filename (folder, victims[i], NULL);

      weft_test_sweep_damage (victim, folder, 40, check_cut_is_noticed);
    }
}

static void
test_more_locations_than_files (void)
{
  const guint n_lanes = 4096;
  ScratchArchive archive = scratch_archive_open (n_lanes, 1);
  g_autoptr (WeftTrace) trace = NULL;
  struct rlimit limit;

  g_assert_no_errno (getrlimit (RLIMIT_NOFILE, &limit));
  limit.rlim_cur = MIN (limit.rlim_cur, 1024);
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &limit));

  for (guint lane = 0; lane < n_lanes; lane++)
    {
      OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, lane);

      OTF2_EvtWriter_MpiSend (events, NULL, 1, (lane + 1) % n_lanes, COMM_WORLD, 0, 8);
      OTF2_EvtWriter_MpiRecv (events, NULL, 2, (lane + n_lanes - 1) % n_lanes, COMM_WORLD, 0, 8);
    }
  trace = scratch_archive_load (&archive);

  g_assert_cmpuint (weft_trace_get_counts (trace)->messages, ==, n_lanes);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/otf2/damage/cut-chunks", test_cut_chunks);
  g_test_add_func ("/otf2/damage/time-that-jumps", test_time_that_jumps);
  g_test_add_func ("/otf2/damage/missing-files", test_missing_files);
  g_test_add_func ("/otf2/damage/undefined-region", test_undefined_region);
  g_test_add_func ("/otf2/damage/sweep", test_sweep);
  g_test_add_func ("/otf2/more-locations-than-files", test_more_locations_than_files);

  return g_test_run ();
}
