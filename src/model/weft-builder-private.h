#pragma once

#include "model/lanes/weft-lane-builder-private.h"
#include "model/weft-builder.h"
#include "model/weft-contents-private.h"

G_BEGIN_DECLS

typedef struct
{
  guint64 count;
  WeftLaneId first_lane;
} WeftTally;

struct _WeftBuilder
{
  GObject parent_instance;

  GMutex mutex;
  WeftContents contents;
  WeftBlockFile *file;
  const WeftTeam *team;

  GPtrArray *open_lanes; /* by lane; NULL where none is open */
  GSList *spare_lanes;
  WeftArena *queue_arena;
  GArray *queues;      /* WeftQueues, by lane */
  GArray *first_lanes; /* WeftLaneId, by group */
  WeftTally oddities[WEFT_N_ODDITIES];
  guint64 n_unlisted_diagnostics;
  gboolean has_overflowed;

  WeftSnapshotFunc snapshot_func;
  gpointer snapshot_data;
  gint64 next_snapshot;
};

/* weft-builder-reports.c */
void _weft_builder_tally (WeftBuilder *self, WeftOddity oddity, WeftTally tally);
void _weft_builder_sort_diagnostics (WeftBuilder *self);
void _weft_builder_finish_diagnostics (WeftBuilder *self, guint64 n_disagreements);

/* weft-builder-team.c */
void _weft_builder_unify_catalogs (WeftBuilder *self);
gboolean _weft_builder_gather_lanes (WeftBuilder *self, GError **error);

G_END_DECLS
