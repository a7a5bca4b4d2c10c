#include <err.h>
#include <otf2/otf2.h>

#include "trace-writer.h"

#define CHUNK_SIZE (1 << 20)
#define WORLD 0

static OTF2_Archive *archive;
static OTF2_EvtWriter *events;
static GArray *event_counts;
static OTF2_GlobalDefWriter *definitions;

static void
check (OTF2_ErrorCode code)
{
  if (code != OTF2_SUCCESS)
    errx (1, "%s", OTF2_Error_GetDescription (code));
}

static OTF2_FlushType
always_flush (void *data,
              OTF2_FileType type,
              OTF2_LocationRef location,
              void *caller,
              bool is_final)
{
  return OTF2_FLUSH;
}

static void
open_archive (const char *folder, const char *name, guint n_ranks)
{
  static const OTF2_FlushCallbacks flush = { .otf2_pre_flush = always_flush };

  archive = OTF2_Archive_Open (folder, name, OTF2_FILEMODE_WRITE, CHUNK_SIZE, CHUNK_SIZE,
                               OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
  check (OTF2_Archive_SetFlushCallbacks (archive, &flush, NULL));
  check (OTF2_Archive_SetSerialCollectiveCallbacks (archive));
  check (OTF2_Archive_SetCreator (archive, "Weft's trace generator"));
  check (OTF2_Archive_OpenEvtFiles (archive));
  check (OTF2_Archive_OpenDefFiles (archive));
  event_counts = g_array_new (FALSE, FALSE, sizeof (guint64));
}

static void
begin_rank (guint rank)
{
  check (OTF2_Archive_CloseDefWriter (archive, OTF2_Archive_GetDefWriter (archive, rank)));
  events = OTF2_Archive_GetEvtWriter (archive, rank);
}

static OTF2_ErrorCode
write_record (const Event *e)
{
  switch (e->kind)
    {
    case EVENT_ENTER:
      return OTF2_EvtWriter_Enter (events, NULL, e->time, e->subject);
    case EVENT_LEAVE:
      return OTF2_EvtWriter_Leave (events, NULL, e->time, e->subject);
    case EVENT_SEND:
      if (e->request == 0)
        return OTF2_EvtWriter_MpiSend (events, NULL, e->time, e->subject, WORLD, e->tag, e->amount);
      return OTF2_EvtWriter_MpiIsend (events, NULL, e->time, e->subject, WORLD, e->tag, e->amount,
                                      e->request);
    case EVENT_RECEIVE:
      if (e->request == 0)
        return OTF2_EvtWriter_MpiRecv (events, NULL, e->time, e->subject, WORLD, e->tag, e->amount);
      return OTF2_EvtWriter_MpiIrecv (events, NULL, e->time, e->subject, WORLD, e->tag, e->amount,
                                      e->request);
    case EVENT_POST_RECEIVE:
      return OTF2_EvtWriter_MpiIrecvRequest (events, NULL, e->time, e->request);
    case EVENT_COMPLETE_SEND:
      return OTF2_EvtWriter_MpiIsendComplete (events, NULL, e->time, e->request);
    case EVENT_BEGIN_ALLREDUCE:
      return OTF2_EvtWriter_MpiCollectiveBegin (events, NULL, e->time);
    case EVENT_END_ALLREDUCE:
      return OTF2_EvtWriter_MpiCollectiveEnd (events, NULL, e->time, OTF2_COLLECTIVE_OP_ALLREDUCE,
                                              WORLD, OTF2_COLLECTIVE_ROOT_NONE, e->amount,
                                              e->amount);
    default:
      return OTF2_EvtWriter_Metric (events, NULL, e->time, e->subject, 1,
                                    &(OTF2_Type){ OTF2_TYPE_UINT64 },
                                    &(OTF2_MetricValue){ .unsigned_int = e->amount });
    }
}

static void
write_event (const Event *event)
{
  check (write_record (event));
}

static void
end_rank (void)
{
  guint64 count;

  check (OTF2_EvtWriter_GetNumberOfEvents (events, &count));
  g_array_append_val (event_counts, count);
  check (OTF2_Archive_CloseEvtWriter (archive, events));
}

static OTF2_StringRef
define_string (const char *text)
{
  static OTF2_StringRef next;

  check (OTF2_GlobalDefWriter_WriteString (definitions, next, text));

  return next++;
}

static void
define_ranks (void)
{
  OTF2_StringRef node = define_string ("node");
  OTF2_StringRef thread = define_string ("Master thread");
  OTF2_StringRef world = define_string ("MPI_COMM_WORLD");
  guint n_ranks = event_counts->len;
  g_autofree guint64 *ranks = g_new (guint64, n_ranks);

  check (OTF2_GlobalDefWriter_WriteSystemTreeNode (definitions, 0, node, node,
                                                   OTF2_UNDEFINED_SYSTEM_TREE_NODE));
  for (guint rank = 0; rank < n_ranks; rank++)
    {
      g_autofree char *name = g_strdup_printf ("MPI Rank %u", rank);

      ranks[rank] = rank;
      check (OTF2_GlobalDefWriter_WriteLocationGroup (definitions, rank, define_string (name),
                                                      OTF2_LOCATION_GROUP_TYPE_PROCESS, 0,
                                                      OTF2_UNDEFINED_LOCATION_GROUP));
      check (OTF2_GlobalDefWriter_WriteLocation (
          definitions, rank, thread, OTF2_LOCATION_TYPE_CPU_THREAD,
          g_array_index (event_counts, guint64, rank), rank));
    }

  check (OTF2_GlobalDefWriter_WriteGroup (definitions, 0, world, OTF2_GROUP_TYPE_COMM_LOCATIONS,
                                          OTF2_PARADIGM_MPI, 0, n_ranks, ranks));
  check (OTF2_GlobalDefWriter_WriteGroup (definitions, 1, world, OTF2_GROUP_TYPE_COMM_GROUP,
                                          OTF2_PARADIGM_MPI, 0, n_ranks, ranks));
  check (OTF2_GlobalDefWriter_WriteComm (definitions, WORLD, world, 1, OTF2_UNDEFINED_COMM, 0));
}

static void
close_archive (GPtrArray *regions, guint64 last_time)
{
  OTF2_StringRef empty;

  check (OTF2_Archive_CloseEvtFiles (archive));
  check (OTF2_Archive_CloseDefFiles (archive));
  definitions = OTF2_Archive_GetGlobalDefWriter (archive);
  check (OTF2_GlobalDefWriter_WriteClockProperties (definitions, 1000000000, 0, last_time,
                                                    OTF2_UNDEFINED_TIMESTAMP));
  empty = define_string ("");
  define_ranks ();

  for (guint i = 0; i < regions->len; i++)
    {
      OTF2_StringRef name = define_string (regions->pdata[i]);

      check (OTF2_GlobalDefWriter_WriteRegion (
          definitions, i, name, name, empty, OTF2_REGION_ROLE_FUNCTION,
          i < REGION_MAIN ? OTF2_PARADIGM_MPI : OTF2_PARADIGM_USER, 0, OTF2_UNDEFINED_STRING, 0,
          0));
    }

  for (OTF2_MetricMemberRef i = 0; i < TRACE_N_COUNTERS; i++)
    {
      OTF2_StringRef name = define_string (trace_counters[i].name);
      OTF2_StringRef unit = define_string (trace_counters[i].unit);
      OTF2_MetricMode mode = trace_counters[i].is_accumulated ? OTF2_METRIC_ACCUMULATED_START
                                                              : OTF2_METRIC_ABSOLUTE_NEXT;

      check (OTF2_GlobalDefWriter_WriteMetricMember (definitions, i, name, empty,
                                                     OTF2_METRIC_TYPE_OTHER, mode, OTF2_TYPE_UINT64,
                                                     OTF2_BASE_DECIMAL, 0, unit));
      check (OTF2_GlobalDefWriter_WriteMetricClass (definitions, i, 1, &i, OTF2_METRIC_ASYNCHRONOUS,
                                                    OTF2_RECORDER_KIND_CPU));
    }

  check (OTF2_Archive_Close (archive));
  g_array_unref (event_counts);
}

const TraceWriter otf2_writer = { TRUE,        open_archive, begin_rank,
                                  write_event, end_rank,     close_archive };
