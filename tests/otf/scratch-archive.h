#pragma once

/* Writes small OTF2 archives for tests. Each has the definitions below; a test adds events, and
 * perhaps definitions of its own, through libotf2. */

#include <otf2/otf2.h>

#include "otf/lane-dump.h"

enum
{
  REGION_MAIN,
  REGION_F,
  REGION_G,
  REGION_BARRIER
};

/* Every team and contingent has all the threads of one process. */
enum
{
  COMM_WORLD,
  COMM_REVERSED,
  COMM_SELF,
  COMM_FIRST_TEAM
};

/**
 * ScratchArchive:
 *
 * Lane N is thread N % n_threads of rank N / n_threads.
 */
typedef struct
{
  OTF2_Archive *archive;
  OTF2_GlobalDefWriter *definitions;
  char *folder;
  guint n_ranks;
  guint n_threads;
  OTF2_StringRef n_strings;
  OTF2_EvtWriter *current;
} ScratchArchive;

ScratchArchive scratch_archive_open (guint n_ranks, guint n_threads);
OTF2_LocationRef scratch_archive_get_location (const ScratchArchive *self, WeftLaneId lane);
OTF2_StringRef scratch_archive_string (ScratchArchive *self, const char *text);
/* Each lane can be written once, and the writer lasts until the next is asked for. */
OTF2_EvtWriter *scratch_archive_write_lane (ScratchArchive *self, WeftLaneId lane);
/* Returns the folder, which holds traces.otf2. */
char *scratch_archive_close (ScratchArchive *self);
WeftTrace *scratch_archive_load (ScratchArchive *self);
