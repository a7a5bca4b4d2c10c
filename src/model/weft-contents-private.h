#pragma once

#include "model/graphs/weft-graph-store.h"
#include "model/weft-trace.h"

G_BEGIN_DECLS

typedef struct
{
  WeftLaneInfo info;
  guint32 n_process_lanes;   /* on the first lane of a process */
  const WeftLane *events;    /* %NULL until the lane is closed */
  WeftEndpointRef *partners; /* %NULL until the endpoints are matched */
} WeftLaneEntry;

/**
 * WeftContents:
 *
 * Everything in a trace but its clocks. The builder fills one, and each snapshot owns a copy: the
 * lists are copied, while the events in the arena and the catalog are shared.
 */
typedef struct
{
  WeftCatalog *catalog;
  WeftArena *arena;
  WeftGraphStore *graph_store; /* only in the builder */
  WeftGraphSet *graphs;        /* only in a snapshot */

  WeftStringId title;
  WeftStringId format;
  WeftStringId preferred_view;
  WeftStringId category_labels[WEFT_N_CATEGORIES];
  guint64 ticks_per_second;

  gboolean is_final;
  gboolean is_complete;
  gboolean has_events;
  guint16 categories;
  WeftRange range;
  WeftCounts counts;

  const WeftCollective *collectives;
  guint32 n_collectives;

  GArray *groups;      /* WeftLaneGroup */
  GArray *lanes;       /* WeftLaneEntry */
  GArray *markers;     /* WeftMarker */
  GArray *metadata;    /* WeftProperty */
  GArray *diagnostics; /* WeftDiagnostic */
  GPtrArray *attachments;
} WeftContents;

void _weft_contents_init (WeftContents *self);
void _weft_contents_copy (const WeftContents *self, WeftContents *copy);
void _weft_contents_clear (WeftContents *self);

WeftTrace *_weft_trace_new (const WeftContents *contents);

static inline WeftLaneEntry *
_weft_contents_get_lane (const WeftContents *self, WeftLaneId lane)
{
  return &g_array_index (self->lanes, WeftLaneEntry, lane);
}

G_END_DECLS
