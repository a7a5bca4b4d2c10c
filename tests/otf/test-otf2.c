#include "config.h"

#include "otf/scratch-archive.h"

#define NO_ROOT OTF2_COLLECTIVE_ROOT_NONE

/* Both want `archive`, and the first `events`, in scope. */
#define WRITE(Kind, ...)                                                                           \
  g_assert_cmpint (OTF2_EvtWriter_##Kind (events, NULL, __VA_ARGS__), ==, OTF2_SUCCESS)
#define DEFINE(Kind, ...)                                                                          \
  g_assert_cmpint (OTF2_GlobalDefWriter_Write##Kind (archive.definitions, __VA_ARGS__), ==,        \
                   OTF2_SUCCESS)
#define STRING(text) scratch_archive_string (&archive, text)

static const WeftName *
get_span_name (WeftTrace *trace, WeftLaneId lane, guint32 edge)
{
  return weft_catalog_get_name (
      weft_trace_get_catalog (trace),
      weft_track_get_name (&weft_trace_get_lane (trace, lane)->tracks[0], edge));
}

static char *
dump_edge_properties (WeftTrace *trace, WeftLaneId lane, guint track, guint32 edge)
{
  return weft_test_dump_properties (
      trace, lane,
      weft_column_get (&weft_trace_get_lane (trace, lane)->tracks[track].properties, edge));
}

static const char *
find_text (WeftTrace *trace, WeftPropertiesId properties, const char *key)
{
  WeftCatalog *catalog = weft_trace_get_catalog (trace);
  const WeftProperty *found =
      weft_catalog_find_property (catalog, properties, weft_catalog_add_string (catalog, key));

  return found != NULL ? weft_trace_get_string (trace, found->number) : NULL;
}

/* The expected counts are from otf2-print. synthetic-corners is generated; the rest are recorded.
 */
static void
test_recordings (void)
{
  static const struct
  {
    const char *path;
    guint lanes, records, spans, messages, backward, collectives, duration;
  } cases[] = {
    { "data/samples/eztrace-late", 6, 492, 146, 40, 16, 9, 591705393 },
    { "tests/fixtures/otf2/eztrace-ring", 4, 264, 88, 40, 20, 0, 281568945 },
    { "tests/fixtures/otf2/eztrace-halo", 9, 2754, 918, 0, 0, 10, 168418525 },
    { "tests/fixtures/otf2/eztrace-split", 8, 756, 212, 6, 6, 37, 132008760 },
    { "tests/fixtures/otf2/synthetic-corners", 3, 36, 12, 4, 1, 0, 810 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WeftTrace) trace = weft_test_load_source (cases[i].path);
      const WeftCounts *counts = weft_trace_get_counts (trace);
      WeftRange range = weft_trace_get_recorded_range (trace);

      g_assert_true (weft_trace_is_complete (trace));
      g_assert_cmpuint (weft_trace_get_n_lanes (trace), ==, cases[i].lanes);
      g_assert_cmpuint (counts->records, ==, cases[i].records);
      g_assert_cmpuint (counts->spans, ==, cases[i].spans);
      g_assert_cmpuint (counts->messages, ==, cases[i].messages);
      g_assert_cmpuint (counts->backward_messages, ==, cases[i].backward);
      g_assert_cmpuint (counts->collectives, ==, cases[i].collectives);
      g_assert_cmpint (range.end - range.begin, ==, cases[i].duration);
    }
}

static void
test_any_file_opens (void)
{
  static const char *const paths[] = { "eztrace_log.otf2", "eztrace_log.def", "eztrace_log",
                                       "eztrace_log/0.evt", "eztrace_log/0.def" };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autofree char *path = g_build_filename ("data/samples/eztrace-late", paths[i], NULL);
      g_autoptr (WeftTrace) trace = weft_test_load_source (path);

      g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==, 492);
    }
}

static void
test_regions_and_attributes (void)
{
  ScratchArchive archive = scratch_archive_open (1, 1);
  OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, 0);
  OTF2_AttributeList *attributes = OTF2_AttributeList_New ();
  g_autoptr (WeftTrace) trace = NULL;

  DEFINE (Attribute, 0, STRING ("offset"), 0, OTF2_TYPE_INT16);
  DEFINE (Attribute, 1, STRING ("caller"), 0, OTF2_TYPE_REGION);
  DEFINE (Parameter, 0, STRING ("level"), OTF2_PARAMETER_TYPE_INT64);
  OTF2_AttributeList_AddInt16 (attributes, 0, -3);
  OTF2_AttributeList_AddRegionRef (attributes, 1, REGION_G);

  WRITE (ProgramBegin, 0, STRING ("a.out"), 1, &(OTF2_StringRef){ STRING ("-v") });
  WRITE (Enter, 1, REGION_MAIN);
  OTF2_EvtWriter_Enter (events, attributes, 2, REGION_BARRIER);
  WRITE (ParameterInt, 2, 0, -7);
  WRITE (Leave, 3, REGION_BARRIER);
  WRITE (BufferFlush, 4, 6);
  WRITE (Leave, 9, REGION_MAIN);
  WRITE (ProgramEnd, 9, OTF2_UNDEFINED_INT64);
  OTF2_AttributeList_Delete (attributes);
  trace = scratch_archive_load (&archive);

  assert_dump (weft_test_dump_track (trace, 0, 0), "main[1,9](barrier[2,3])");
  assert_dump (dump_edge_properties (trace, 0, 0, 1), "offset=-3, caller=g");
  assert_dump (dump_instants (trace, 0), "ProgramBegin@0{command=a.out -v} level@2{value=-7} "
                                         "BufferFlush@4{duration=2} ProgramEnd@9{}");
  g_assert_cmpint (get_span_name (trace, 0, 1)->category, ==, WEFT_CATEGORY_WAITING);
  g_assert_cmpstr (find_text (trace, get_span_name (trace, 0, 1)->properties, "role"), ==,
                   "implicit barrier");
  g_assert_cmpstr (weft_trace_get_string (trace, get_span_name (trace, 0, 1)->source_file), ==,
                   "main.c");
  g_assert_cmpuint (get_span_name (trace, 0, 1)->source_line, ==, 30);
}

static void
test_local_definitions (void)
{
  ScratchArchive archive = scratch_archive_open (1, 1);
  OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, 0);
  OTF2_DefWriter *local = OTF2_Archive_GetDefWriter (archive.archive, 0);
  OTF2_IdMap *map = OTF2_IdMap_CreateFromUint32Array (1, &(guint32){ REGION_G }, false);
  g_autoptr (WeftTrace) trace = NULL;

  OTF2_DefWriter_WriteMappingTable (local, OTF2_MAPPING_REGION, map);
  OTF2_DefWriter_WriteClockOffset (local, 0, 1000, 0);
  OTF2_DefWriter_WriteClockOffset (local, 100, 1100, 0);
  OTF2_IdMap_Free (map);
  WRITE (Enter, 10, 0);
  WRITE (Leave, 50, 0);
  trace = scratch_archive_load (&archive);

  assert_dump (weft_test_dump_track (trace, 0, 0), "g[1020,1100]");
}

static void
test_accelerators_and_metrics (void)
{
  static const OTF2_Type types[] = { OTF2_TYPE_INT64, OTF2_TYPE_DOUBLE };
  ScratchArchive archive = scratch_archive_open (2, 1);
  OTF2_EvtWriter *events = OTF2_Archive_GetEvtWriter (archive.archive, 71);
  g_autoptr (WeftTrace) trace = NULL;
  const WeftLaneInfo *stream;

  DEFINE (SystemTreeNode, 1, STRING ("0"), STRING ("GPU"), 0);
  DEFINE (LocationGroup, 9, STRING ("context"), OTF2_LOCATION_GROUP_TYPE_ACCELERATOR, 1, 1);
  DEFINE (Location, 70, STRING ("stream"), OTF2_LOCATION_TYPE_ACCELERATOR_STREAM, 0, 9);
  DEFINE (Location, 71, STRING (""), OTF2_LOCATION_TYPE_METRIC, 1, 0);
  DEFINE (MetricMember, 0, STRING ("energy"), 0, 0, OTF2_METRIC_ACCUMULATED_START, types[0],
          OTF2_BASE_DECIMAL, -3, 0);
  DEFINE (MetricMember, 1, STRING ("heap"), 0, 0, OTF2_METRIC_ABSOLUTE_POINT, types[1],
          OTF2_BASE_BINARY, 10, 0);
  DEFINE (MetricClass, 0, 2, (OTF2_MetricMemberRef[]){ 0, 1 }, OTF2_METRIC_ASYNCHRONOUS, 0);
  DEFINE (MetricInstance, 1, 0, 71, OTF2_SCOPE_SYSTEM_TREE_NODE, 0);
  WRITE (Metric, 5, 1, 2, types,
         (OTF2_MetricValue[]){ { .signed_int = -2500 }, { .floating_point = 0.5 } });
  DEFINE (Region, 8, STRING ("hipDeviceSynchronize"), 0, 0, OTF2_REGION_ROLE_WRAPPER,
          OTF2_PARADIGM_HIP, 0, 0, 0, 0);
  DEFINE (Region, 9, STRING ("kernel"), 0, 0, OTF2_REGION_ROLE_FUNCTION, OTF2_PARADIGM_HIP, 0, 0, 0,
          0);
  events = scratch_archive_write_lane (&archive, 0);
  WRITE (Enter, 1, 8);
  WRITE (Enter, 2, 9);
  trace = scratch_archive_load (&archive);

  g_assert_cmpint (get_span_name (trace, 0, 0)->category, ==, WEFT_CATEGORY_WAITING);
  g_assert_cmpint (get_span_name (trace, 0, 1)->category, ==, WEFT_CATEGORY_DEVICE);

  stream = weft_trace_get_lane_info (trace, 2);
  g_assert_cmpint (stream->kind, ==, WEFT_LANE_DEVICE);
  g_assert_cmpuint (stream->process, ==, 1);
  g_assert_cmpuint (stream->rank, ==, 1);
  g_assert_cmpstr (find_text (trace, stream->properties, "device"), ==, "GPU 0");
  g_assert_cmpstr (weft_trace_get_string (trace, weft_trace_get_lane_info (trace, 3)->name), ==,
                   "energy");
  assert_dump (dump_samples (trace, 3), "energy in all: -2.5@5 heap: 512@5");
}

static void
test_communicators (void)
{
  ScratchArchive archive = scratch_archive_open (3, 2);
  OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, 0);
  g_autoptr (WeftTrace) trace = NULL;

  DEFINE (Group, 50, 0, OTF2_GROUP_TYPE_COMM_GROUP, OTF2_PARADIGM_MPI,
          OTF2_GROUP_FLAG_GLOBAL_MEMBERS, 2, (guint64[]){ 2, 0 });
  DEFINE (Comm, 50, 0, 50, COMM_WORLD, 0);

  WRITE (MpiSend, 1, 0, COMM_REVERSED, 7, 8);
  WRITE (MpiSend, 2, 2, 50, 7, 8);
  WRITE (MpiSend, 3, 0, COMM_SELF, 7, 8);
  WRITE (MpiRecv, 4, 0, COMM_SELF, 7, 8);
  WRITE (MpiSend, 5, G_MAXUINT32 - 1, COMM_WORLD, 7, 8);
  events = scratch_archive_write_lane (&archive, 5);
  WRITE (MpiRecv, 11, 0, 50, 7, 8);
  WRITE (MpiRecv, 12, 2, COMM_REVERSED, 7, 8);
  trace = scratch_archive_load (&archive);

  assert_dump (dump_endpoints (trace, 0), "send@1>5@12 send@2>5@11 send@3>0@4 recv@4<0@3 send@5>?");
}

static void
test_collectives (void)
{
  ScratchArchive archive = scratch_archive_open (2, 1);
  g_autoptr (WeftTrace) trace = NULL;

  for (guint lane = 0; lane < 2; lane++)
    {
      OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, lane);

      WRITE (NonBlockingCollectiveRequest, 1, 77);
      if (lane == 0)
        WRITE (NonBlockingCollectiveComplete, 2, OTF2_COLLECTIVE_OP_SCAN, COMM_REVERSED, NO_ROOT, 8,
               8, 77);
      WRITE (MpiCollectiveBegin, 3);
      WRITE (MpiCollectiveEnd, 4, OTF2_COLLECTIVE_OP_BCAST, COMM_REVERSED, 0, 8, 8);
      if (lane == 1)
        WRITE (NonBlockingCollectiveComplete, 5, OTF2_COLLECTIVE_OP_SCAN, COMM_REVERSED, NO_ROOT, 8,
               8, 77);
      WRITE (MpiCollectiveEnd, 6, OTF2_COLLECTIVE_OP_BARRIER, COMM_SELF, NO_ROOT, 0, 0);
      WRITE (MpiCollectiveEnd, 7, OTF2_COLLECTIVE_OP_ALLGATHERV, COMM_WORLD, NO_ROOT, lane, 1);
      WRITE (MpiCollectiveEnd, 8, OTF2_COLLECTIVE_OP_DESTROY_HANDLE, COMM_WORLD, NO_ROOT, 0, 0);
      WRITE (MpiCollectiveBegin, 9);
    }
  trace = scratch_archive_load (&archive);

  assert_dump (dump_endpoints (trace, 1),
               "Broadcast[3,4]/one-to-all/2 members/root 1 Scan[1,5]/scan/2 members "
               "Barrier[6,6]/all-to-all/1 members Allgatherv[7,7]/local/2 members "
               "Destroy handle[8,8]/local/2 members");
  assert_dump (dump_instants (trace, 1), "MpiCollectiveBegin@9{}");
}

/* Both processes use the same numbers, and must not be mixed up. */
static void
test_threads_and_locks (void)
{
  ScratchArchive archive = scratch_archive_open (2, 2);
  g_autoptr (WeftTrace) trace = NULL;

  for (guint rank = 0; rank < 2; rank++)
    {
      OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, 2 * rank);
      guint late = 100 * rank;

      WRITE (ThreadCreate, 1, COMM_FIRST_TEAM, 5);
      WRITE (ThreadAcquireLock, 2, OTF2_PARADIGM_PTHREAD, 1, 1);
      WRITE (ThreadAcquireLock, 3, OTF2_PARADIGM_PTHREAD, 1, 1);
      WRITE (ThreadReleaseLock, 4, OTF2_PARADIGM_PTHREAD, 1, 1);
      WRITE (ThreadReleaseLock, 5, OTF2_PARADIGM_PTHREAD, 1, 1);
      WRITE (ThreadWait, 200, COMM_FIRST_TEAM, 5);
      events = scratch_archive_write_lane (&archive, 2 * rank + 1);
      WRITE (ThreadBegin, 106 - late, COMM_FIRST_TEAM, 5);
      WRITE (ThreadAcquireLock, 107 - late, OTF2_PARADIGM_PTHREAD, 1, 2);
      WRITE (ThreadEnd, 108 - late, COMM_FIRST_TEAM, 5);
    }
  trace = scratch_archive_load (&archive);

  assert_dump (dump_endpoints (trace, 0), "send@1>1@106 recv@2<? send@5>1@107 recv@200<1@108");
  assert_dump (dump_endpoints (trace, 2), "send@1>3@6 recv@2<? send@5>3@7 recv@200<3@8");
  g_assert_cmpuint (weft_trace_get_lane (trace, 0)->instants.count, ==, 2);
  g_assert_cmpuint (weft_trace_get_counts (trace)->messages, ==, 0);
}

static void
test_teams_and_tasks (void)
{
  ScratchArchive archive = scratch_archive_open (1, 2);
  OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, 0);
  g_autoptr (WeftTrace) trace = NULL;

  WRITE (ThreadFork, 1, OTF2_PARADIGM_OPENMP, 2);
  WRITE (ThreadTeamBegin, 3, COMM_FIRST_TEAM);
  WRITE (ThreadTaskCreate, 4, COMM_FIRST_TEAM, 0, 1);
  WRITE (ThreadTeamEnd, 8, COMM_FIRST_TEAM);
  WRITE (ThreadJoin, 10, OTF2_PARADIGM_OPENMP);
  events = scratch_archive_write_lane (&archive, 1);
  WRITE (ThreadTeamBegin, 2, COMM_FIRST_TEAM);
  WRITE (ThreadTaskSwitch, 5, COMM_FIRST_TEAM, 0, 1);
  WRITE (ThreadTaskSwitch, 6, COMM_FIRST_TEAM, 1, 0);
  WRITE (ThreadTaskSwitch, 7, COMM_FIRST_TEAM, 0, 1);
  WRITE (ThreadTaskComplete, 8, COMM_FIRST_TEAM, 0, 1);
  WRITE (ThreadTeamEnd, 9, COMM_FIRST_TEAM);
  trace = scratch_archive_load (&archive);

  assert_dump (
      dump_endpoints (trace, 0),
      "Fork[1,1]/one-to-all/2 members/root 0 send@4>1@5 Join[10,10]/all-to-one/2 members/root 0");
  assert_dump (
      dump_endpoints (trace, 1),
      "Fork[2,2]/one-to-all/2 members/root 0 recv@5<0@4 Join[9,9]/all-to-one/2 members/root 0");
  g_assert_cmpuint (weft_trace_get_lane (trace, 1)->instants.count, ==, 3);
  g_assert_cmpuint (weft_trace_get_counts (trace)->collectives, ==, 0);
}

static void
test_remote_memory (void)
{
  ScratchArchive archive = scratch_archive_open (2, 1);
  OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, 0);
  g_autoptr (WeftTrace) trace = NULL;

  DEFINE (RmaWin, 0, STRING ("grid"), COMM_REVERSED, 0);
  WRITE (RmaPut, 1, 0, 0, 64, 9);
  WRITE (RmaGet, 2, 0, 1, 32, 9);
  WRITE (RmaOpCompleteNonBlocking, 5, 0, 9);
  WRITE (RmaAtomic, 6, 0, 0, OTF2_RMA_ATOMIC_TYPE_SWAP, 4, 4, 10);
  WRITE (RmaCollectiveBegin, 7);
  WRITE (RmaCollectiveEnd, 8, OTF2_COLLECTIVE_OP_BARRIER, OTF2_RMA_SYNC_LEVEL_MEMORY, 0, NO_ROOT, 0,
         0);
  trace = scratch_archive_load (&archive);

  assert_dump (weft_test_dump_track (trace, 0, 0), "RmaPut[1,5]");
  assert_dump (weft_test_dump_track (trace, 0, 1), "RmaGet[2,5]");
  assert_dump (dump_edge_properties (trace, 0, 0, 0), "window=grid, target=1, bytes=64, id=9");
  assert_dump (
      dump_instants (trace, 0),
      "RmaAtomic@6{window=grid, target=1, type=swap, bytes sent=4, bytes received=4, id=10}");
  assert_dump (dump_endpoints (trace, 0), "Barrier[7,8]/local/1 members");
}

static void
test_io (void)
{
  ScratchArchive archive = scratch_archive_open (1, 1);
  OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, 0);
  g_autoptr (WeftTrace) trace = NULL;

  DEFINE (IoRegularFile, 0, STRING ("out"), 0);
  DEFINE (IoHandle, 0, STRING ("fd"), 0, 0, 0, OTF2_UNDEFINED_COMM, OTF2_UNDEFINED_IO_HANDLE);
  WRITE (IoCreateHandle, 1, 0, OTF2_IO_ACCESS_MODE_WRITE_ONLY,
         OTF2_IO_CREATION_FLAG_CREATE | OTF2_IO_CREATION_FLAG_EXCLUSIVE, 0);
  WRITE (IoOperationBegin, 2, 0, OTF2_IO_OPERATION_MODE_WRITE, OTF2_IO_OPERATION_FLAG_NON_BLOCKING,
         100, 1);
  WRITE (IoOperationBegin, 3, 0, OTF2_IO_OPERATION_MODE_READ, 0, 10, 2);
  WRITE (IoOperationComplete, 7, 0, 6, 2);
  WRITE (IoOperationComplete, 9, 0, 90, 1);
  trace = scratch_archive_load (&archive);

  assert_dump (weft_test_dump_track (trace, 0, 0), "IoWrite[2,9]");
  assert_dump (dump_edge_properties (trace, 0, 0, 0),
               "handle=fd, file=out, bytes requested=100, collective=false, id=1, bytes=90");
  assert_dump (
      dump_instants (trace, 0),
      "IoCreateHandle@1{handle=fd, file=out, access=write, creation flags=create, exclusive} "
      "IoRead@3{handle=fd, file=out, bytes requested=10, collective=false, id=2, bytes=6, "
      "duration=4}");
}

static void
test_calling_contexts (void)
{
  ScratchArchive archive = scratch_archive_open (1, 1);
  OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, 0);
  g_autoptr (WeftTrace) trace = NULL;

  DEFINE (SourceCodeLocation, 0, STRING ("f.c"), 12);
  DEFINE (CallingContext, 0, REGION_MAIN, 0, OTF2_UNDEFINED_CALLING_CONTEXT);
  DEFINE (CallingContext, 1, REGION_F, 0, 0);
  DEFINE (CallingContext, 2, REGION_F, OTF2_UNDEFINED_SOURCE_CODE_LOCATION, 0);
  DEFINE (CallingContext, 3, REGION_G, 0, 2);
  WRITE (CallingContextSample, 1, 1, 3, 0);
  WRITE (CallingContextSample, 2, 2, 1, 0); /* the same call, at another line */
  WRITE (CallingContextSample, 3, 2, 2, 0); /* a new call of the same function */
  WRITE (CallingContextEnter, 4, 3, 2);
  WRITE (CallingContextLeave, 5, 3);
  WRITE (CallingContextSample, 6, 0, 1, 0);
  WRITE (CallingContextLeave, 7, 0);
  trace = scratch_archive_load (&archive);

  assert_dump (weft_test_dump_track (trace, 0, 0), "main[1,7](f[1,3] f[3,6](g[4,5]))");
  assert_dump (dump_edge_properties (trace, 0, 0, 4), "source=f.c:12");
}

/* Undefined numbers matter here: in some records they look like the start of a long length. */
static void
test_nothing_is_dropped (void)
{
  const guint64 none = OTF2_UNDEFINED_UINT64;
  ScratchArchive archive = scratch_archive_open (1, 1);
  OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, 0);
  g_autoptr (WeftTrace) trace = NULL;
  guint64 count;

  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  WRITE (OmpFork, 0, OTF2_UNDEFINED_UINT32);
  WRITE (OmpJoin, 0);
  WRITE (OmpTaskCreate, 0, none);
  WRITE (OmpTaskSwitch, 0, none);
  WRITE (OmpTaskComplete, 0, none);
  G_GNUC_END_IGNORE_DEPRECATIONS
  WRITE (MeasurementOnOff, 0, OTF2_MEASUREMENT_OFF);
  WRITE (MpiIsendComplete, 0, none);
  WRITE (MpiIrecvRequest, 0, none);
  WRITE (MpiRequestTest, 0, none);
  WRITE (MpiRequestCancelled, 0, none);
  WRITE (NonBlockingCollectiveRequest, 0, none);
  WRITE (CommCreate, 0, 0);
  WRITE (CommDestroy, 0, 0);
  WRITE (ParameterString, 0, 0, 0);
  WRITE (ParameterUnsignedInt, 0, 0, 1);
  WRITE (ThreadJoin, 0, 0);
  WRITE (ThreadFork, 0, 0, 1);
  WRITE (ThreadEnd, 0, 0, none);
  WRITE (RmaWinCreate, 0, 0);
  WRITE (RmaWinDestroy, 0, 0);
  WRITE (RmaGroupSync, 0, 3, 0, 0);
  WRITE (RmaRequestLock, 0, 0, 0, 0, 0);
  WRITE (RmaAcquireLock, 0, 0, 0, 0, 9);
  WRITE (RmaTryLock, 0, 0, 0, 0, 0);
  WRITE (RmaReleaseLock, 0, 0, 0, 0);
  WRITE (RmaSync, 0, 0, 0, 0);
  WRITE (RmaWaitChange, 0, 0);
  WRITE (RmaOpCompleteBlocking, 0, 0, 0);
  WRITE (RmaOpTest, 0, 0, 0);
  WRITE (RmaOpCompleteRemote, 0, 0, 0);
  WRITE (IoDestroyHandle, 0, OTF2_UNDEFINED_IO_HANDLE);
  WRITE (IoDuplicateHandle, 0, 0, 1, G_MAXUINT32);
  WRITE (IoSeek, 0, 0, -1, 0, 0);
  WRITE (IoChangeStatusFlags, 0, 0, 1);
  WRITE (IoDeleteFile, 0, 0, 0);
  WRITE (IoOperationTest, 0, 0, 0);
  WRITE (IoOperationIssued, 0, 0, 0);
  WRITE (IoOperationCancelled, 0, 0, 0);
  WRITE (IoAcquireLock, 0, 0, 0);
  WRITE (IoReleaseLock, 0, 0, 0);
  WRITE (IoTryLock, 0, 0, 0);
  WRITE (ProgramBegin, 0, 0, 300, (OTF2_StringRef[300]){ 0 });
  OTF2_EvtWriter_GetNumberOfEvents (events, &count);
  trace = scratch_archive_load (&archive);

  g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==, count);
  g_assert_cmpuint (weft_trace_get_counts (trace)->instants, ==, count);
}

static void
test_markers_and_properties (void)
{
  ScratchArchive archive = scratch_archive_open (2, 1);
  OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, 0);
  OTF2_MarkerWriter *writer = OTF2_Archive_GetMarkerWriter (archive.archive);
  g_autoptr (WeftTrace) trace = NULL;
  const WeftProperty *metadata;
  const WeftMarker *markers;
  guint count;

  WRITE (Enter, 0, REGION_MAIN);
  OTF2_Archive_SetProperty (archive.archive, "TEST::COLOUR", "blue", false);
  OTF2_MarkerWriter_WriteDefMarker (writer, 4, "checker", "Deadlock", OTF2_SEVERITY_HIGH);
  OTF2_MarkerWriter_WriteMarker (writer, 5, 2, 4, OTF2_MARKER_SCOPE_LOCATION, 1, "it waits");
  trace = scratch_archive_load (&archive);

  markers = weft_trace_get_markers (trace, &count);
  g_assert_cmpuint (count, ==, 1);
  g_assert_cmpint (markers->range.end, ==, 7);
  g_assert_cmpuint (markers->lane, ==, 1);
  g_assert_cmpint (weft_name_id_get_category (markers->name), ==, WEFT_CATEGORY_PROBLEM);
  g_assert_cmpstr (find_text (trace, markers->properties, "text"), ==, "it waits");

  metadata = weft_trace_get_metadata (trace, &count);
  g_assert_cmpstr (
      find_text (trace,
                 weft_catalog_add_properties (weft_trace_get_catalog (trace), metadata, count),
                 "TEST::COLOUR"),
      ==, "blue");
}

static void
test_metric_instances (void)
{
  ScratchArchive archive = scratch_archive_open (1, 1);
  OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, 0);
  const OTF2_Type type = OTF2_TYPE_DOUBLE;
  g_autoptr (WeftTrace) trace = NULL;

  DEFINE (MetricMember, 0, STRING ("energy"), 0, 0, OTF2_METRIC_ACCUMULATED_START, type,
          OTF2_BASE_DECIMAL, 0, 0);
  DEFINE (MetricClass, 0, 1, (OTF2_MetricMemberRef[]){ 0 }, OTF2_METRIC_ASYNCHRONOUS, 0);
  for (guint socket = 1; socket <= 2; socket++)
    {
      DEFINE (SystemTreeNode, socket, STRING (socket == 1 ? "left" : "right"), STRING ("socket"),
              0);
      DEFINE (MetricInstance, socket, 0, scratch_archive_get_location (&archive, 0),
              OTF2_SCOPE_SYSTEM_TREE_NODE, socket);
      WRITE (Metric, 5, socket, 1, &type, &(OTF2_MetricValue){ .floating_point = socket });
    }
  trace = scratch_archive_load (&archive);

  g_assert_cmpuint (weft_trace_get_lane (trace, 0)->n_series, ==, 2);
  g_assert_cmpfloat (weft_trace_get_lane (trace, 0)->series[1].values[0], ==, 2);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/otf2/recordings", test_recordings);
  g_test_add_func ("/otf2/any-file-opens", test_any_file_opens);
  g_test_add_func ("/otf2/regions-and-attributes", test_regions_and_attributes);
  g_test_add_func ("/otf2/local-definitions", test_local_definitions);
  g_test_add_func ("/otf2/accelerators-and-metrics", test_accelerators_and_metrics);
  g_test_add_func ("/otf2/communicators", test_communicators);
  g_test_add_func ("/otf2/collectives", test_collectives);
  g_test_add_func ("/otf2/threads-and-locks", test_threads_and_locks);
  g_test_add_func ("/otf2/teams-and-tasks", test_teams_and_tasks);
  g_test_add_func ("/otf2/remote-memory", test_remote_memory);
  g_test_add_func ("/otf2/io", test_io);
  g_test_add_func ("/otf2/calling-contexts", test_calling_contexts);
  g_test_add_func ("/otf2/nothing-is-dropped", test_nothing_is_dropped);
  g_test_add_func ("/otf2/markers-and-properties", test_markers_and_properties);
  g_test_add_func ("/otf2/metric-instances", test_metric_instances);

  return g_test_run ();
}
