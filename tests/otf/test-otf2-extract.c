/* Extracts: what Weft reads back, what otf2-print says, and what is left on the disk. */

#include "config.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#include "loading/weft-registry.h"
#include "otf/lane-dump.h"
#include "support/weft-test-program.h"

#define HALO "tests/fixtures/otf2/eztrace-halo"

static gboolean
try_save (WeftTrace *trace, WeftRange range, GArray *lanes, const char *path, GError **error)
{
  g_autoptr (GFile) output = g_file_new_for_path (path);

  return weft_registry_find ("otf2")->write_extract (
      &(WeftExtract){ trace, range, (const WeftLaneId *) lanes->data, lanes->len }, output, error);
}

/* Each lane is in it with a chance of @share, and the first at any rate. */
static GArray *
choose_lanes (WeftTrace *trace, double share)
{
  GArray *lanes = g_array_new (FALSE, FALSE, sizeof (WeftLaneId));

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    if (g_test_rand_double () < share
        || (lanes->len == 0 && lane + 1 == weft_trace_get_n_lanes (trace)))
      g_array_append_val (lanes, lane);

  return lanes;
}

static char *
print (const char *anchor)
{
  g_auto (WeftTestRun) run =
      weft_test_spawn ((const char *[]){ "otf2-print", "-Werror", "-A", anchor, NULL });

  g_assert_cmpstr (run.errors, ==, "");
  g_assert_cmpint (run.status, ==, 0);
  g_assert_null (strstr (run.output, "INVALID"));

  return g_steal_pointer (&run.output);
}

static WeftTrace *
round_trip (WeftTrace *trace, WeftRange range, GArray *lanes)
{
  g_autofree char *anchor = weft_test_scratch_path ("piece.otf2");
  g_autoptr (GError) error = NULL;

  try_save (trace, range, lanes, anchor, &error);
  g_assert_no_error (error);
  g_free (print (anchor));

  return weft_test_load (anchor);
}

/* A trace as an extract is to show it, told in terms that a copy shares with its source. */
typedef struct
{
  WeftTrace *trace;
  WeftRange range;
  GArray *lanes; /* NULL for a copy, whose recorded times count from the start of the range */
  GString *text;
  guint n_loose_ends;
} Account;

static WeftTime
get_time (const Account *self, WeftLaneId lane, WeftTime recorded)
{
  if (self->lanes == NULL)
    return recorded + self->range.begin;

  return weft_clock_to_drawn (weft_trace_get_clock (self->trace, lane), recorded);
}

static gboolean
is_inside (const Account *self, WeftTime time)
{
  return time >= self->range.begin && time <= self->range.end;
}

static guint32
renumber (const Account *self, WeftLaneId lane)
{
  for (guint i = 0; self->lanes != NULL && i < self->lanes->len; i++)
    if (g_array_index (self->lanes, WeftLaneId, i) == lane)
      return i;

  return self->lanes == NULL ? lane : WEFT_NONE;
}

static WeftTime
get_endpoint_time (const Account *self, WeftEndpointRef endpoint)
{
  return get_time (self, endpoint.lane,
                   weft_trace_get_lane (self->trace, endpoint.lane)->endpoints.times[endpoint.row]);
}

static void
tell_name (Account *self, WeftNameId id)
{
  const WeftName *name = weft_catalog_get_name (weft_trace_get_catalog (self->trace), id);

  g_string_append_printf (
      self->text, "%s (%s, %s:%u)", weft_trace_get_string (self->trace, name->text),
      weft_trace_get_category_name (self->trace, name->category),
      weft_trace_get_string (self->trace, name->source_file), name->source_line);
}

static void
tell_spans (Account *self, WeftLaneId lane, const WeftTrack *track)
{
  for (guint32 edge = 0; edge < track->n_edges; edge++)
    if (weft_track_enters (track, edge))
      {
        WeftTime begin = get_time (self, lane, track->times[edge]);
        WeftTime end = get_time (self, lane, track->times[weft_track_find_end (track, edge)]);

        if (end < self->range.begin || begin > self->range.end)
          continue;

        tell_name (self, weft_track_get_name (track, edge));
        g_string_append_printf (
            self->text, " at depth %u from %lld to %lld\n", weft_track_get_depth (track, edge),
            (long long) MAX (begin, self->range.begin), (long long) MIN (end, self->range.end));
      }
}

/* Returns whether all of its members in the extract's lanes are in its range. */
static gboolean
tell_collective (Account *self, WeftCollective collective, GString *line)
{
  gboolean is_whole = TRUE;

  g_string_append_printf (
      line, " %s of pattern %u with",
      weft_trace_get_string (
          self->trace,
          weft_catalog_get_operation (weft_trace_get_catalog (self->trace), collective.operation)
              ->name),
      collective.root != WEFT_NONE
              && renumber (self, collective.members[collective.root].lane) == WEFT_NONE
          ? WEFT_PATTERN_LOCAL
          : collective.pattern);

  for (guint32 i = 0; i < collective.n_members; i++)
    if (renumber (self, collective.members[i].lane) != WEFT_NONE)
      {
        is_whole &= is_inside (self, get_endpoint_time (self, collective.members[i]));
        g_string_append_printf (line, " %u@%lld%s", renumber (self, collective.members[i].lane),
                                (long long) get_endpoint_time (self, collective.members[i]),
                                i == collective.root ? "*" : "");
      }

  return is_whole;
}

static void
tell_endpoint (Account *self, WeftEndpointRef own)
{
  const WeftEndpoints *endpoints = &weft_trace_get_lane (self->trace, own.lane)->endpoints;
  const WeftChannel *channel = weft_endpoints_get_channel (endpoints, own.row);
  const WeftScope *scope =
      weft_catalog_get_scope (weft_trace_get_catalog (self->trace), channel->scope);
  WeftEndpointRef other = weft_trace_get_partners (self->trace, own.lane)[own.row];
  WeftTime start = get_time (self, own.lane, weft_endpoints_get_start (endpoints, own.row));
  const char *name = weft_trace_get_string (self->trace, scope->name);
  g_autoptr (GString) line = g_string_new (NULL);
  gboolean is_whole;

  if (other.lane == WEFT_NONE || !is_inside (self, get_endpoint_time (self, own)))
    return;

  g_string_printf (line, "role %u, kind %u in %s from %lld to %lld, %llu bytes", channel->role,
                   scope->kind, g_str_has_prefix (name, "Communicator ") ? "" : name,
                   (long long) MAX (start, self->range.begin),
                   (long long) get_endpoint_time (self, own),
                   (unsigned long long) weft_column_get (&endpoints->bytes, own.row));
  if (weft_partner_is_endpoint (other))
    {
      is_whole = renumber (self, other.lane) != WEFT_NONE
                 && is_inside (self, get_endpoint_time (self, other));
      g_string_append_printf (line, " meets %u@%lld", renumber (self, other.lane),
                              (long long) get_endpoint_time (self, other));
    }
  else
    {
      is_whole = tell_collective (self, weft_trace_get_collective (self->trace, other.row), line);
    }

  if (is_whole)
    g_string_append_printf (self->text, "%s\n", line->str);
  self->n_loose_ends += !is_whole;
}

static void
tell_lane (Account *self, WeftLaneId lane)
{
  const WeftLane *events = weft_trace_get_lane (self->trace, lane);

  g_string_truncate (self->text, 0);
  if (events->n_tracks > 0)
    tell_spans (self, lane, &events->tracks[0]);
  for (guint32 row = 0; row < events->endpoints.count; row++)
    tell_endpoint (self, (WeftEndpointRef){ lane, row });

  for (guint32 row = 0; row < events->instants.count; row++)
    {
      WeftNameId name = weft_column_get (&events->instants.names, row);
      const char *text = weft_catalog_get_name_text (weft_trace_get_catalog (self->trace), name);
      WeftTime time = get_time (self, lane, events->instants.times[row]);

      self->n_loose_ends += g_str_has_suffix (text, " across the cut");
      if (!is_inside (self, time) || g_str_has_suffix (text, " across the cut")
          || g_str_has_prefix (text, "Unmatched ") || g_str_has_prefix (text, "No events "))
        continue;

      tell_name (self, name);
      g_string_append_printf (self->text, " at %lld\n", (long long) time);
    }
}

static void
check_round_trip (WeftTrace *trace, WeftRange range, GArray *lanes)
{
  g_autoptr (WeftTrace) copy = round_trip (trace, range, lanes);
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autoptr (GString) found = g_string_new (NULL);
  Account source = { trace, range, lanes, expected, 0 };
  Account extract = { copy, range, NULL, found, 0 };

  for (guint i = 0; i < lanes->len; i++)
    {
      tell_lane (&source, g_array_index (lanes, WeftLaneId, i));
      tell_lane (&extract, i);
      g_assert_cmpstr (found->str, ==, expected->str);
    }

  g_assert_cmpuint (extract.n_loose_ends, ==, source.n_loose_ends);
  g_assert_true (weft_trace_is_complete (copy));
  g_assert_cmpint (weft_test_has_diagnostic (copy, "partial extract"), ==,
                   lanes->len < weft_trace_get_n_lanes (trace) || range.begin > 0
                       || range.end < weft_trace_get_duration (trace));
  g_assert_cmpuint (weft_trace_get_ticks_per_second (copy), ==,
                    weft_trace_get_ticks_per_second (trace));
}

static void
check_pieces (WeftTrace *trace, guint n_pieces)
{
  WeftTime duration = weft_trace_get_duration (trace);

  for (guint i = 0; i <= n_pieces; i++)
    {
      g_autoptr (GArray) lanes = choose_lanes (trace, i % 2 == 0 ? 1 : 0.6);
      WeftTime a = g_test_rand_double () * duration, b = g_test_rand_double () * duration;

      check_round_trip (trace,
                        i == 0 ? (WeftRange){ 0, duration } : (WeftRange){ MIN (a, b), MAX (a, b) },
                        lanes);
    }
}

static void
test_random_programs (void)
{
  for (guint round = 0; round < 12; round++)
    {
      g_autoptr (WeftTestProgram) program = weft_test_program_new (&(WeftTestProgramShape){
          .n_ranks = g_test_rand_int_range (2, 7),
          .n_operations = 120,
          .skew = round % 3 == 0 ? 500 : 0,
          .tick = round % 2 == 0 ? 0 : 64,
      });

      check_pieces (program->trace, 3);
    }
}

static void
test_input (gconstpointer path)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source (path);

  check_pieces (weft_trace_get_recorded (trace), 3);
}

static WeftTrace *
build_counters_and_properties (void)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("made");
  WeftCatalog *catalog = weft_builder_get_catalog (builder);
  WeftStringId key = weft_catalog_add_string (catalog, "size");
  WeftProperty properties[] = { weft_property_integer (key, -3), weft_property_real (key, 0.5),
                                weft_property_integer (key, 4) };
  WeftLaneBuilder *lane = weft_builder_open_lane (
      builder, weft_builder_add_lane (builder, &(WeftLaneInfo) WEFT_LANE_INFO_INIT));
  WeftNameId name = weft_catalog_add_plain_name (catalog, "f", WEFT_CATEGORY_COMPILATION);

  weft_builder_add_metadata_string (builder, "compiler flags", "-O2 -DX=1");
  weft_builder_add_marker (builder, &(WeftMarker){ { 40, 90 }, name, WEFT_NONE, 0 });
  weft_builder_add_marker (builder, &(WeftMarker){ { 80, 90 }, name, WEFT_NONE, 0 });
  weft_lane_builder_enter (lane, 0, name, weft_lane_builder_add_properties (lane, properties, 3));
  weft_lane_builder_leave (lane, 100, name, 0);
  weft_lane_builder_add_span (lane, (WeftRange){ 20, 50 }, name, WEFT_SPAN_ASIDE, 0);

  for (WeftCounterMode mode = 0; mode <= WEFT_COUNTER_TRAILING; mode++)
    for (WeftTime time = 0; time <= 100; time += 50)
      weft_lane_builder_add_sample (
          lane, time,
          weft_catalog_add_counter (catalog, &(WeftCounter){ .name = key, .mode = mode }),
          2.0 * time + 1, 0);

  return weft_builder_finish (builder, NULL);
}

static void
test_counters_and_properties (void)
{
  g_autoptr (WeftTrace) trace = build_counters_and_properties ();
  g_autoptr (GArray) lanes = choose_lanes (trace, 1);
  g_autoptr (WeftTrace) copy = round_trip (trace, (WeftRange){ 30, 70 }, lanes);
  const WeftColumn *sets = &weft_trace_get_lane (copy, 0)->tracks[0].properties;
  g_autoptr (GString) metadata = g_string_new (NULL);
  guint count;
  const WeftMarker *markers = weft_trace_get_markers (copy, &count);
  const WeftProperty *entries;

  assert_dump (dump_samples (copy, 0), "size: 1@0 101@20 101@40 size in all: 61@0 101@20 141@40 "
                                       "size until: 101@0 101@20 201@40");
  g_assert_cmpfloat (weft_series_get_level (&weft_trace_get_lane (copy, 0)->series[2], 1), ==, 201);
  assert_dump (weft_test_dump_properties (copy, 0, weft_column_get (sets, 0)),
               "begins=before the extract, size=-3, size=0.5, size=4");
  assert_dump (weft_test_dump_properties (copy, 0, weft_column_get (sets, 1)),
               "ends=after the extract");
  assert_dump (weft_test_dump_track (copy, 1, 0), "f[0,20]");

  g_assert_cmpuint (count, ==, 1);
  g_assert_cmpint (markers[0].range.begin, ==, 10);
  g_assert_cmpint (markers[0].range.end, ==, 40);

  entries = weft_trace_get_metadata (copy, &count);
  for (guint i = 0; i < count; i++)
    g_string_append_printf (metadata, "%s: %s\n", weft_trace_get_string (copy, entries[i].key),
                            weft_trace_get_string (copy, entries[i].number));
  g_assert_nonnull (strstr (metadata->str, "compiler flags: -O2 -DX=1\n"));
}

static int export(const char *input, const char *output, const char *lanes, const char *complaint)
{
  g_auto (WeftTestRun) run = weft_test_run_cli ("export", "--format", "otf2", input, "--from",
                                                "1us", "--lanes", lanes, "-o", output, NULL);

  if (complaint != NULL && strstr (run.errors, complaint) == NULL)
    g_error ("“%s” is not in “%s”", complaint, run.errors);

  return run.status;
}

static void
test_command (void)
{
  g_autofree char *input = weft_test_source_path (HALO);
  g_autofree char *folder = weft_test_scratch_path ("home");
  g_autofree char *anchor = g_build_filename (folder, "traces.otf2", NULL);
  g_autofree char *stale = g_build_filename (folder, "traces", "2.evt", NULL);
  g_autofree char *again = weft_test_scratch_path ("again");
  g_autoptr (WeftTrace) copy = NULL;
  g_autofree char *text = NULL;
  g_auto (WeftTestRun) run = { 0 };

  g_assert_cmpint (export(input, folder, "0-2", NULL), ==, 0);
  g_assert_true (g_file_test (stale, G_FILE_TEST_EXISTS));
  g_assert_cmpint (export(input, folder, "3, 1", NULL), ==, 0);
  g_assert_false (g_file_test (stale, G_FILE_TEST_EXISTS));

  text = print (anchor);
  g_assert_nonnull (strstr (text, "Partial extract"));
  g_assert_nonnull (strstr (text, "original rank"));

  /* All of a part is still a part. */
  run = weft_test_run_cli ("export", "--format", "otf2", folder, "-o", again, NULL);
  copy = weft_test_load (again);
  g_assert_cmpuint (weft_trace_get_n_lanes (copy), ==, 2);
  g_assert_true (weft_test_has_diagnostic (copy, "in 2 of its"));

  g_assert_cmpint (export(input, folder, "2-1", "rising ranges"), ==, 2);
  g_assert_cmpint (export(input, folder, "", "rising ranges"), ==, 2);
  g_assert_cmpint (export(input, folder, "99", "no lane 99"), ==, 2);
  g_assert_cmpint (export(input, "-", "0", "several files"), ==, 2);
}

static void
test_replaces_only_a_trace (void)
{
  g_autofree char *input = weft_test_source_path (HALO);
  g_autofree char *folder = weft_test_scratch_path ("own");
  g_autofree char *anchor = g_build_filename (folder, "traces.otf2", NULL);
  g_autofree char *inner = g_build_filename (folder, "traces", "0.otf2", NULL);
  g_autofree char *beside = NULL;
  g_autofree char *inside = NULL;

  g_assert_cmpint (export(input, folder, "0-1", NULL), ==, 0);
  g_assert_cmpint (export(folder, folder, "0", "is an input"), ==, 2);
  g_assert_cmpint (export(folder, anchor, "0", "is an input"), ==, 2);
  g_assert_cmpint (export(anchor, inner, "0", "is an input"), ==, 2);

  beside = weft_test_write ("own/notes.txt", "mine", -1);
  g_assert_cmpint (export(input, folder, "0", NULL), ==, 0);
  g_assert_true (g_file_test (beside, G_FILE_TEST_EXISTS));
  g_assert_cmpint (export(input, beside, "0", NULL), ==, 1);

  inside = weft_test_write ("own/traces/notes.txt", "mine", -1);
  g_assert_cmpint (export(input, anchor, "0", "in the way"), ==, 2);
  g_assert_true (g_file_test (inside, G_FILE_TEST_EXISTS));
}

/* A limit on the size of files fails writes as a full disk does. */
static void
test_failure_keeps_the_old (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source (HALO);
  g_autoptr (GArray) lanes = choose_lanes (trace, 1);
  g_autofree char *marker = weft_test_write ("full/keep", "", -1);
  g_autofree char *folder = g_path_get_dirname (marker);
  g_autofree char *anchor = g_build_filename (folder, "old.otf2", NULL);
  g_autofree char *before = NULL;
  struct rlimit usual;

  g_assert_true (try_save (trace, (WeftRange){ 0, 1 }, lanes, anchor, NULL));
  before = print (anchor);
  getrlimit (RLIMIT_FSIZE, &usual);
  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);

  for (rlim_t size = 1; size < 2000; size *= 4)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

      setrlimit (RLIMIT_FSIZE, &(struct rlimit){ size, usual.rlim_max });
      try_save (trace, (WeftRange){ 0, weft_trace_get_duration (trace) }, lanes, anchor, &error);
      setrlimit (RLIMIT_FSIZE, &usual);

      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_FAILED);
      assert_dump (print (anchor), before);
      for (const char *name; (name = g_dir_read_name (listing)) != NULL;)
        g_assert_false (g_str_has_prefix (name, "."));
    }
}

int
main (int argc, char **argv)
{
  static const char *const inputs[] = {
    HALO,
    "tests/fixtures/otf2/eztrace-split",
    "tests/fixtures/otf2/synthetic-corners",
    "data/samples/caliper-mpi",
    "data/samples/job.Rprof",
    "data/samples/r-dyntrace.revents",
    "data/samples/synthetic-gossip.log",
    "data/samples/synthetic-halo",
    "data/samples/synthetic-jit.rds.gz",
    "data/samples/synthetic-ring.json",
    "data/samples/synthetic-ring.paje",
  };

  weft_test_init (&argc, &argv);

  g_test_add_func ("/otf2-extract/random-programs", test_random_programs);
  for (gsize i = 0; i < G_N_ELEMENTS (inputs); i++)
    {
      g_autofree char *path = g_strconcat ("/otf2-extract/input", strrchr (inputs[i], '/'), NULL);

      g_test_add_data_func (path, inputs[i], test_input);
    }
  g_test_add_func ("/otf2-extract/counters-and-properties", test_counters_and_properties);
  g_test_add_func ("/otf2-extract/command", test_command);
  g_test_add_func ("/otf2-extract/replaces-only-a-trace", test_replaces_only_a_trace);
  g_test_add_func ("/otf2-extract/failure-keeps-the-old", test_failure_keeps_the_old);

  return g_test_run ();
}
