#pragma once

#include "loaders/caliper/cali-labels.h"
#include "loaders/caliper/cali-threads.h"

G_BEGIN_DECLS

/**
 * CaliRun:
 * @files: (element-type CaliFile): those that could be read
 * @threads: (element-type CaliThread): by rank, and then in the order of the files
 * @lanes_by_rank: the first lane of each rank
 * @groups: the lane group of each process
 * @shared_globals: the keys of the globals in which all files agree
 *
 * One load.
 */
typedef struct
{
  const WeftLoadRequest *request;
  WeftBuilder *builder;
  WeftCatalog *catalog;
  GPtrArray *files;
  GArray *threads;
  WeftIdMap lanes_by_rank;
  WeftIdMap groups;
  WeftIdMap shared_globals;
} CaliRun;

/* cali-run.c */
void cali_run_add_metadata (CaliRun *self);
WeftPropertiesId cali_run_get_globals (CaliRun *self, CaliFile *file, gboolean with_shared);
WeftLaneId cali_run_add_lane (CaliRun *self,
                              CaliFile *file,
                              guint32 rank,
                              WeftLaneKind kind,
                              const char *name,
                              WeftPropertiesId properties);
char *cali_run_dup_process_name (const CaliFile *file, guint32 rank);
const char *cali_find_difference (const CaliFile *first, const CaliFile *second);
const char *cali_file_get_channel (const CaliFile *file);
WeftTime cali_file_get_start (const CaliFile *file);

/* cali-clocks.c */
void cali_run_align_clocks (CaliRun *self);

/* cali-lanes.c */
gboolean cali_run_add_threads (CaliRun *self, GError **error);

/* cali-events.c */
void cali_run_fill_lane (CaliRun *self, const CaliThread *thread, WeftLaneBuilder *lane);

/* cali-devices.c */
void cali_run_add_devices (CaliRun *self, CaliFile *file);

/* cali-profiles.c */
guint cali_run_add_profiles (CaliRun *self);

/* cali-series.c */
gboolean cali_facts_are_only_in_series (const CaliFacts *facts);
gboolean cali_run_add_series (CaliRun *self);

G_END_DECLS
