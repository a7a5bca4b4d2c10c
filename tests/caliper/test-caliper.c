/* Event traces. The fixtures are recorded; streams from write_stream() are made up. */

#include "config.h"

#include "caliper/stream-writer.h"

#include "describe/weft-describe.h"

#define T "time.offset.ns="
#define D " time.duration.ns="
#define BEGIN " event.begin#region="
#define END " event.end#region="

static WeftTrace *
load_records (const char *records)
{
  g_autofree char *path = write_stream ("made.cali", records);

  return weft_test_load (path);
}

static WeftTrace *
try_folder (const char *relative, GError **error)
{
  g_autofree char *path = weft_test_scratch_path (relative);

  return weft_test_try_load (path, error);
}

static void
assert_track (WeftTrace *trace, WeftLaneId lane, guint track, const char *expected)
{
  g_autofree char *dump = weft_test_dump_track (trace, lane, track);

  g_assert_cmpstr (dump, ==, expected);
}

static void
assert_fact (WeftTrace *trace, WeftRef ref, const char *key, const char *expected)
{
  g_autoptr (WeftDescription) description = weft_describe (trace, ref);

  g_assert_cmpstr (weft_description_lookup (description, key), ==, expected);
}

static char *
read_fixture (const char *name)
{
  g_autofree char *relative = g_strconcat ("tests/fixtures/caliper/", name, NULL);
  g_autofree char *path = weft_test_source_path (relative);
  char *contents;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));

  return contents;
}

static void
test_recordings (void)
{
  static const struct
  {
    const char *path;
    guint lanes, records, spans, messages, collectives;
  } cases[] = {
    { "tests/fixtures/caliper/trace.cali", 1, 78, 33, 0, 0 },
    { "tests/fixtures/caliper/threads.cali", 4, 39, 18, 0, 0 },
    { "tests/fixtures/caliper/threads-noid.cali", 4, 36, 18, 0, 0 },
    { "tests/fixtures/caliper/names-utf8.cali", 1, 32, 16, 0, 0 },
    { "tests/fixtures/caliper/samples.cali", 1, 74, 0, 0, 0 },
    { "data/samples/caliper-mpi", 4, 578, 222, 48, 10 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WeftTrace) trace = weft_test_load_source (cases[i].path);
      const WeftCounts *counts = weft_trace_get_counts (trace);

      g_assert_true (weft_trace_is_complete (trace));
      g_assert_cmpuint (weft_trace_get_n_lanes (trace), ==, cases[i].lanes);
      g_assert_cmpuint (counts->records, ==, cases[i].records);
      g_assert_cmpuint (counts->spans, ==, cases[i].spans);
      g_assert_cmpuint (counts->messages, ==, cases[i].messages);
      g_assert_cmpuint (counts->collectives, ==, cases[i].collectives);
      g_assert_cmpuint (counts->unmatched_sends + counts->unmatched_receives, ==, 0);
    }
}

static void
test_context (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source ("tests/fixtures/caliper/trace.cali");
  const WeftRef flux = { WEFT_REF_SPAN, 0, 0, 8 };
  const WeftRef pushed = { WEFT_REF_INSTANT, 0, 0, 1 };

  assert_fact (trace, flux, "phase", "solve");
  assert_fact (trace, flux, "stage", "warm");
  assert_fact (trace, flux, "iteration#timestep", "0");
  assert_fact (trace, pushed, "region", "main/flux");
  assert_fact (trace, pushed, "delta", "-5");
  assert_fact (trace, pushed, "Bytes moved (bytes)", "1024");
  assert_fact (trace, (WeftRef){ 0 }, "app.name", "heat");

  /* The two pushed numbers and the one that is set. */
  g_assert_cmpuint (weft_trace_get_lane (trace, 0)->n_series, ==, 3);
}

/* Writes the threads' records as a recorder does: thread by thread, in blocks, the newest first. */
static void
test_threads_without_ids (void)
{
  enum
  {
    N_THREADS = 5,
    N_RECORDS = 60
  };
  g_autoptr (GString) records = g_string_new (NULL);
  g_autoptr (GPtrArray) expected = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (WeftTrace) trace = NULL;

  for (int thread = 0; thread < N_THREADS; thread++)
    {
      GString *spans = g_string_new (NULL);
      gsize place = 0;

      for (int i = 0, before = 0; i < N_RECORDS; i++)
        {
          int time = i == 0 ? 1 + thread : before + N_THREADS * g_test_rand_int_range (1, 4);
          g_autofree char *line = g_strdup_printf (T "%d" D "%d%st%d\n", time, time - before,
                                                   i % 2 == 0 ? BEGIN : END, thread);

          place = g_test_rand_int_range (0, 8) == 0 ? 0 : place;
          g_string_insert (records, place, line);
          place += strlen (line);
          if (i % 2 == 1)
            g_string_append_printf (spans, "%st%d[%d,%d]", i > 1 ? " " : "", thread, before, time);
          before = time;
        }
      g_ptr_array_add (expected, g_string_free (spans, FALSE));
    }

  trace = load_records (records->str);
  g_assert_cmpuint (weft_trace_get_n_lanes (trace), ==, N_THREADS);
  for (guint lane = 0; lane < N_THREADS; lane++)
    assert_track (trace, lane, 0, expected->pdata[lane]);
}

/* With records filtered out, durations no longer lead from one to the next. */
static void
test_gaps_make_no_threads (void)
{
  g_autoptr (WeftTrace) trace = load_records (T "10" D "3" BEGIN "a\n" T "20" D "3" END "a\n" T
                                                "30" D "3" BEGIN "b\n" T "40" D "3" END "b\n");

  g_assert_cmpuint (weft_trace_get_n_lanes (trace), ==, 1);
  assert_track (trace, 0, 0, "a[10,20] b[30,40]");
}

static void
test_unbalanced (void)
{
  g_autoptr (WeftTrace) trace =
      load_records (T "1 region=lost" END "lost\n" T "2" BEGIN "a\n" T "3" BEGIN "b\n" T "4" END
                      "a\n" T "5 event.begin#mpi.function=x\n" T "6" BEGIN "c\n" T
                      "7 mpi.function=x event.end#mpi.function=x\n" T "8" END "c\n" T "9" BEGIN
                      "open\n" T "12 level=1\n");

  assert_track (trace, 0, 0, "a[2,4](b[3,4]) c[6,8] open[9,12]");
  assert_track (trace, 0, 1, "x[5,7]");
  g_assert_true (
      weft_test_has_diagnostic (trace, "Ends without a begin in lane 0, shown as instants: 1"));
}

static void
test_old_spellings (void)
{
  g_autoptr (WeftTrace) offsets =
      load_records ("time.offset=2 event.begin#function=f\n"
                    "time.offset=5 time.duration=3 event.end#function=f\n");
  g_autoptr (WeftTrace) durations = load_records ("time.duration=2 event.begin#function=f\n"
                                                  "time.duration=3 event.end#function=f\n");
  g_autoptr (WeftTrace) timeless = load_records ("event.begin#function=f\nevent.set#function=g\n"
                                                 "event.end#function=g\n");

  assert_track (offsets, 0, 0, "f[2000,5000]");
  assert_track (durations, 0, 0, "f[2000,5000]");
  assert_track (timeless, 0, 0, "f[0,2]");
  g_assert_cmpuint (weft_trace_get_ticks_per_second (timeless), ==, WEFT_AXIS_ORDER);
}

/* Forward references, fields in any order, the id 11 redefined, and a value across two lines. */
static void
test_old_syntax (void)
{
  g_autofree char *path =
      weft_test_write ("old.cali",
                       "__rec=node,parent=3,data=usec,attr=40,id=30\n"
                       "__rec=node,id=11,attr=10,data=1,parent=2\n"
                       "__rec=node,id=18446744073709551614,attr=41,data=a\\,\\\nb\n"
                       "__rec=node,id=12,attr=8,data=time.offset.ns,parent=11\n"
                       "__rec=ctx,data=4,attr=12,ref=18446744073709551614\n"
                       "__rec=node,id=41,attr=8,data=event.begin#x,parent=3\n"
                       "__rec=ctx,attr=12,data=9",
                       -1);
  g_autoptr (WeftTrace) trace = weft_test_load (path);

  g_assert_true (weft_trace_is_complete (trace));
  g_assert_cmpuint (weft_trace_get_n_lanes (trace), ==, 1);
  assert_track (trace, 0, 0, "a,\nb[4,9]");
}

static void
test_circle (void)
{
  g_autofree char *path = weft_test_write ("circle.cali",
                                           "__rec=node,id=20,attr=8,data=x,parent=3\n"
                                           "__rec=node,id=21,attr=20,data=a,parent=22\n"
                                           "__rec=node,id=22,attr=20,data=b,parent=21\n"
                                           "__rec=ctx,ref=21\n"
                                           "__rec=node,id=20,attr=20,data=its own attribute\n",
                                           -1);
  g_autoptr (WeftTrace) trace = weft_test_load (path);

  g_assert_false (weft_trace_is_complete (trace));
  g_assert_true (weft_test_has_diagnostic (trace, "Line 4 uses a node that is not defined"));
}

static void
test_devices_and_counters (void)
{
  g_autoptr (WeftTrace) trace =
      load_records (T "100 cupti.timestamp=1700000000000000100 papi.CYC=5" BEGIN "a\n" T
                      "150 async.end=io event.duration.ns=30\n" T
                      "200 cupti.timestamp=1700000000000000200 papi.CYC=7 region=a" END "a\n"
                      "region=a cupti.kernel.name=k cupti.activity.start=1700000000000000120 "
                      "cupti.activity.duration=60\n"
                      "cupti.activity.kind=memcpy cupti.activity.start=1700000000000000190 "
                      "cupti.activity.duration=5\n");
  const WeftSeries *cycles = weft_trace_get_lane (trace, 0)->series;

  assert_track (trace, 0, 0, "a[100,200]");
  assert_track (trace, 0, 1, "io[120,150]");
  assert_track (trace, 1, 0, "k[120,180] memcpy[190,195]");
  g_assert_cmpint (weft_trace_get_lane_info (trace, 1)->kind, ==, WEFT_LANE_DEVICE);
  g_assert_cmpuint (weft_trace_get_lane_info (trace, 1)->process, ==, 0);
  assert_fact (trace, (WeftRef){ WEFT_REF_SPAN, 1, 0, 0 }, "region", "a");
  assert_fact (trace, (WeftRef){ WEFT_REF_SPAN, 0, 0, 0 }, "papi.CYC at the end", "7");
  g_assert_cmpfloat (cycles->values[1], ==, 12);
}

static void
test_communicators (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source ("data/samples/caliper-mpi");
  guint n_in_halves = 0;

  for (WeftLaneId id = 0; id < weft_trace_get_n_lanes (trace); id++)
    {
      const WeftLane *lane = weft_trace_get_lane (trace, id);

      g_assert_cmpuint (weft_trace_get_lane_info (trace, id)->rank, ==, id);
      for (guint32 row = 0; row < lane->endpoints.count; row++)
        {
          const WeftChannel *channel = weft_endpoints_get_channel (&lane->endpoints, row);
          const WeftScope *scope =
              weft_catalog_get_scope (weft_trace_get_catalog (trace), channel->scope);

          if (channel->role != WEFT_ROLE_SEND)
            continue;
          g_assert_cmpint (lane->endpoints.times[row], ==,
                           lane->tracks[0].times[weft_lane_find_call (lane, row)]);

          /* The halves are ranks 2 and 0, and 3 and 1. */
          if (g_str_has_prefix (weft_trace_get_string (trace, scope->name), "Ranks"))
            {
              g_assert_cmpuint (weft_trace_get_partner (trace, (WeftEndpointRef){ id, row }).lane,
                                ==, id - 2);
              n_in_halves++;
            }
        }
    }
  g_assert_cmpuint (n_in_halves, ==, 2);

  for (guint32 i = 0; i < weft_trace_get_n_collectives (trace); i++)
    {
      WeftCollective collective = weft_trace_get_collective (trace, i);
      gboolean has_root = collective.pattern == WEFT_PATTERN_ONE_TO_ALL
                          || collective.pattern == WEFT_PATTERN_ALL_TO_ONE;

      g_assert_true (collective.n_members == 2 || collective.n_members == 4);
      g_assert_cmpint (collective.root != WEFT_NONE, ==, has_root);
    }
}

static void
test_first_shifts (void)
{
  g_autoptr (WeftTrace) by_start = NULL;
  g_autoptr (WeftTrace) by_barrier = NULL;

  g_free (write_stream ("start/a.cali", T "0" BEGIN "a\n" T "9 mpi.rank=1" END "a\n"
                                          "!starttime.sec=51 starttime.nsec=2 cali.channel=one"));
  g_free (write_stream ("start/b.cali",
                        T "0 mpi.rank=0" BEGIN "b\n" T "9" END "b\n"
                          "!starttime.sec=50 starttime.nsec=999999999 cali.channel=one"));
  g_free (write_stream ("start/c.cali", T "0 mpi.rank=0" BEGIN "c\n" T "9" END "c\n"
                                          "!starttime.sec=51 starttime.nsec=99 cali.channel=two"));
  by_start = try_folder ("start", NULL);
  assert_track (by_start, 0, 0, "b[0,9]");
  assert_track (by_start, 1, 0, "c[100,109]");
  assert_track (by_start, 2, 0, "a[3,12]");
  g_assert_cmpuint (weft_trace_get_lane_info (by_start, 1)->process, ==, 0);

  g_free (write_stream ("barrier/a.cali",
                        T "10 mpi.rank=0" BEGIN "MPI_Barrier\n" T "20" END "MPI_Barrier\n"));
  g_free (write_stream ("barrier/b.cali",
                        T "97 mpi.rank=1" BEGIN "MPI_Barrier\n" T "99" END "MPI_Barrier\n"));
  by_barrier = try_folder ("barrier", NULL);
  assert_track (by_barrier, 1, 0, "MPI_Barrier[18,20]");
}

static void
test_several_files (void)
{
  g_autofree char *folder = weft_test_copy_folder ("data/samples/caliper-mpi");
  g_autofree char *victim = g_build_filename (folder, "rank-2.cali", NULL);
  g_autoptr (WeftTrace) trace = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_set_contents (victim, "__rec=nod\n", -1, NULL));
  trace = weft_test_load (folder);
  g_assert_false (weft_trace_is_complete (trace));
  g_assert_cmpuint (weft_trace_get_n_lanes (trace), ==, 3);
  g_assert_true (
      weft_test_has_diagnostic (trace, "rank-2.cali: Line 1 is not a well-formed record"));
  g_assert_true (weft_test_has_diagnostic (trace, "the first one missing is 2"));

  g_free (write_stream ("runs/a.cali", T "1 mpi.rank=0" BEGIN "a\n"));
  g_free (write_stream ("runs/b.cali", T "1 mpi.rank=0" BEGIN "a\n"));
  g_assert_null (try_folder ("runs", &error));
  g_assert_nonnull (strstr (error->message, "a.cali and b.cali are traces of different runs"));
}

static void
test_as_people_save_it (void)
{
  g_autofree char *contents = read_fixture ("threads.cali");
  g_autoptr (WeftTrace) clean = weft_test_load_source ("tests/fixtures/caliper/threads.cali");
  g_autofree char *expected = weft_test_dump_track (clean, 2, 0);
  g_autoptr (GString) text = g_string_new (g_strchomp (contents));
  g_autofree char *path = NULL;
  g_autoptr (WeftTrace) trace = NULL;

  g_string_replace (text, "\n", "\r\n\r\n", 0);
  path = weft_test_write ("saved.txt", g_string_prepend (text, "\xef\xbb\xbf")->str, -1);
  trace = weft_test_load (path);
  g_assert_true (weft_trace_is_complete (trace));
  assert_track (trace, 2, 0, expected);
}

static void
check_cut_is_noticed (WeftTrace *trace, gboolean is_cut, gsize place)
{
  /* Near the end, all that is lost is the last newline, or some of the globals. */
  if (is_cut && place < 14784 - strlen ("=255\n"))
    g_assert_false (weft_trace_is_complete (trace));
}

static void
test_damage (void)
{
  const char *const others[] = { "profile.cali", "samples.cali", "threads-noid.cali" };
  g_autofree char *contents = read_fixture ("trace.cali");
  g_autofree char *path = weft_test_write ("damaged.cali", contents, -1);
  g_autofree char *folder = weft_test_copy_folder ("data/samples/caliper-mpi");
  g_autofree char *rank = g_build_filename (folder, "rank-1.cali", NULL);

  weft_test_sweep_damage (path, path, 400, check_cut_is_noticed);
  weft_test_sweep_damage (rank, folder, 200, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_autofree char *other = read_fixture (others[i]);

      g_free (weft_test_write ("damaged.cali", other, -1));
      weft_test_sweep_damage (path, path, 200, NULL);
    }
}

/* A rank that is to get nothing may leave before another has come. */
static void
test_varying_counts (void)
{
  g_autofree char *path =
      write_stream ("alltoallv.cali",
                    "mpi.rank=0 mpi.function=MPI_Alltoallv mpi.coll.type=2 time.offset.ns=10\n");
  g_autoptr (WeftTrace) trace = weft_test_load (path);

  g_assert_cmpuint (weft_trace_get_n_collectives (trace), ==, 1);
  g_assert_cmpint (weft_trace_get_collective (trace, 0).pattern, ==, WEFT_PATTERN_LOCAL);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/caliper/recordings", test_recordings);
  g_test_add_func ("/caliper/context", test_context);
  g_test_add_func ("/caliper/threads-without-ids", test_threads_without_ids);
  g_test_add_func ("/caliper/gaps-make-no-threads", test_gaps_make_no_threads);
  g_test_add_func ("/caliper/unbalanced", test_unbalanced);
  g_test_add_func ("/caliper/old-spellings", test_old_spellings);
  g_test_add_func ("/caliper/old-syntax", test_old_syntax);
  g_test_add_func ("/caliper/circle", test_circle);
  g_test_add_func ("/caliper/devices-and-counters", test_devices_and_counters);
  g_test_add_func ("/caliper/communicators", test_communicators);
  g_test_add_func ("/caliper/first-shifts", test_first_shifts);
  g_test_add_func ("/caliper/several-files", test_several_files);
  g_test_add_func ("/caliper/as-people-save-it", test_as_people_save_it);
  g_test_add_func ("/caliper/damage", test_damage);
  g_test_add_func ("/caliper/varying-counts", test_varying_counts);

  return g_test_run ();
}
