#include "config.h"

#include "otf/scratch-archive.h"

#define NO_STRING OTF2_UNDEFINED_STRING

OTF2_LocationRef
scratch_archive_get_location (const ScratchArchive *self, WeftLaneId lane)
{
  return (guint64) (lane % self->n_threads) << 32 | lane / self->n_threads;
}

OTF2_StringRef
scratch_archive_string (ScratchArchive *self, const char *text)
{
  OTF2_GlobalDefWriter_WriteString (self->definitions, self->n_strings, text);

  return self->n_strings++;
}

static void
define_comm (ScratchArchive *self,
             OTF2_CommRef id,
             const char *name,
             OTF2_Paradigm paradigm,
             guint count,
             const guint64 *members)
{
  OTF2_GroupType type = count > 0 ? OTF2_GROUP_TYPE_COMM_GROUP : OTF2_GROUP_TYPE_COMM_SELF;

  OTF2_GlobalDefWriter_WriteGroup (self->definitions, 2 + id, NO_STRING, type, paradigm, 0, count,
                                   members);
  OTF2_GlobalDefWriter_WriteComm (self->definitions, id, scratch_archive_string (self, name),
                                  2 + id, OTF2_UNDEFINED_COMM, 0);
}

static void
define_locations (ScratchArchive *self)
{
  guint n_lanes = self->n_ranks * self->n_threads;
  g_autofree guint64 *locations = g_new0 (guint64, n_lanes);
  g_autofree guint64 *ascending = g_new0 (guint64, n_lanes);
  g_autofree guint64 *descending = g_new0 (guint64, self->n_ranks);
  OTF2_StringRef name = scratch_archive_string (self, "node");

  OTF2_GlobalDefWriter_WriteSystemTreeNode (self->definitions, 0, name, name,
                                            OTF2_UNDEFINED_SYSTEM_TREE_NODE);
  for (guint rank = 0; rank < self->n_ranks; rank++)
    {
      g_autofree char *text = g_strdup_printf ("rank %u", rank);

      descending[rank] = self->n_ranks - 1 - rank;
      OTF2_GlobalDefWriter_WriteLocationGroup (
          self->definitions, rank, scratch_archive_string (self, text),
          OTF2_LOCATION_GROUP_TYPE_PROCESS, 0, OTF2_UNDEFINED_LOCATION_GROUP);
    }

  name = scratch_archive_string (self, "thread");
  for (guint lane = 0; lane < n_lanes; lane++)
    {
      ascending[lane] = lane;
      locations[lane] = scratch_archive_get_location (self, lane);
      OTF2_GlobalDefWriter_WriteLocation (self->definitions, locations[lane], name,
                                          OTF2_LOCATION_TYPE_CPU_THREAD, 0, lane / self->n_threads);
    }

  OTF2_GlobalDefWriter_WriteGroup (self->definitions, 0, NO_STRING, OTF2_GROUP_TYPE_COMM_LOCATIONS,
                                   OTF2_PARADIGM_MPI, 0, self->n_ranks, ascending);
  OTF2_GlobalDefWriter_WriteGroup (self->definitions, 1, NO_STRING, OTF2_GROUP_TYPE_COMM_LOCATIONS,
                                   OTF2_PARADIGM_OPENMP, 0, n_lanes, locations);
  define_comm (self, COMM_WORLD, "world", OTF2_PARADIGM_MPI, self->n_ranks, ascending);
  define_comm (self, COMM_REVERSED, "reversed", OTF2_PARADIGM_MPI, self->n_ranks, descending);
  define_comm (self, COMM_SELF, "self", OTF2_PARADIGM_MPI, 0, NULL);
  for (guint rank = 0; rank < self->n_ranks; rank++)
    define_comm (self, COMM_FIRST_TEAM + rank, "team", OTF2_PARADIGM_OPENMP, self->n_threads,
                 ascending + rank * self->n_threads);
}

static OTF2_FlushType
flush (void *data, OTF2_FileType type, OTF2_LocationRef location, void *caller, bool is_final)
{
  return OTF2_FLUSH;
}

ScratchArchive
scratch_archive_open (guint n_ranks, guint n_threads)
{
  static const OTF2_FlushCallbacks callbacks = { .otf2_pre_flush = flush };
  static const char *const regions[] = { "main", "f", "g", "barrier" };
  ScratchArchive self = { .folder = g_mkdtemp (weft_test_scratch_path ("otf2-XXXXXX")),
                          .n_ranks = n_ranks,
                          .n_threads = n_threads };

  self.archive =
      OTF2_Archive_Open (self.folder, "traces", OTF2_FILEMODE_WRITE, OTF2_CHUNK_SIZE_MIN,
                         OTF2_CHUNK_SIZE_MIN, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
  OTF2_Archive_SetFlushCallbacks (self.archive, &callbacks, NULL);
  OTF2_Archive_SetSerialCollectiveCallbacks (self.archive);
  OTF2_Archive_OpenEvtFiles (self.archive);
  OTF2_Archive_OpenDefFiles (self.archive);

  self.definitions = OTF2_Archive_GetGlobalDefWriter (self.archive);
  OTF2_GlobalDefWriter_WriteClockProperties (self.definitions, 1000000000, 0, 0,
                                             OTF2_UNDEFINED_TIMESTAMP);
  define_locations (&self);

  for (guint i = 0; i < G_N_ELEMENTS (regions); i++)
    OTF2_GlobalDefWriter_WriteRegion (
        self.definitions, i, scratch_archive_string (&self, regions[i]), NO_STRING, NO_STRING,
        i == REGION_BARRIER ? OTF2_REGION_ROLE_IMPLICIT_BARRIER : OTF2_REGION_ROLE_FUNCTION,
        i == REGION_BARRIER ? OTF2_PARADIGM_OPENMP : OTF2_PARADIGM_USER, 0,
        scratch_archive_string (&self, "main.c"), 10 * i, 0);

  return self;
}

OTF2_EvtWriter *
scratch_archive_write_lane (ScratchArchive *self, WeftLaneId lane)
{
  if (self->current != NULL)
    OTF2_Archive_CloseEvtWriter (self->archive, self->current);

  return self->current =
             OTF2_Archive_GetEvtWriter (self->archive, scratch_archive_get_location (self, lane));
}

char *
scratch_archive_close (ScratchArchive *self)
{
  g_assert_cmpint (OTF2_Archive_Close (self->archive), ==, OTF2_SUCCESS);

  return self->folder;
}

WeftTrace *
scratch_archive_load (ScratchArchive *self)
{
  g_autofree char *folder = scratch_archive_close (self);
  WeftTrace *trace = weft_test_load (folder);

  g_assert_true (weft_trace_is_complete (trace));

  return trace;
}
