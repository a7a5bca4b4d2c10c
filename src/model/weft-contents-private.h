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

/* A #WeftCollective without a pointer. */
typedef struct
{
  guint64 first_member;
  guint32 n_members;
  guint32 root;
  WeftOperationId operation;
  WeftPattern pattern;
} WeftStoredCollective;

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

  const WeftStoredCollective *collectives;
  guint32 n_collectives;
  const WeftEndpointRef *members;
  guint64 n_members;

  GArray *groups;      /* WeftLaneGroup */
  GArray *lanes;       /* WeftLaneEntry */
  GArray *markers;     /* WeftMarker */
  GArray *metadata;    /* WeftProperty */
  GArray *diagnostics; /* WeftDiagnostic */
  GPtrArray *attachments;
} WeftContents;

struct _WeftTrace
{
  GObject parent_instance;

  WeftContents contents;
  WeftTime duration;

  /* A trace as recorded has one clock for all lanes, which only moves the first event to 0. */
  WeftClock plain_clock;

  /* A repaired one has a clock for each lane, and knows what it was made from. */
  const WeftClock *clocks;
  WeftTime clock_spread; /* how far apart any two of them ever are */
  WeftTrace *recorded;
};

void _weft_contents_init (WeftContents *self);
void _weft_contents_copy (const WeftContents *self, WeftContents *copy);
void _weft_contents_clear (WeftContents *self);
void _weft_contents_count_lane (WeftContents *self, const WeftLane *lane);
GPtrArray *_weft_contents_dup_attachments (const WeftContents *self, GType type);
void _weft_counts_add_links (WeftCounts *self, const WeftCounts *more);

WeftTrace *_weft_trace_new (const WeftContents *contents);

static inline WeftLaneEntry *
_weft_contents_get_lane (const WeftContents *self, WeftLaneId lane)
{
  return &g_array_index (self->lanes, WeftLaneEntry, lane);
}

/* Which of @n_ranks fills @lane. Neighbours stay together, and so do most of their messages. */
static inline guint
_weft_contents_get_owner (const WeftContents *self, WeftLaneId lane, guint n_ranks)
{
  return (guint64) lane * n_ranks / self->lanes->len;
}

G_END_DECLS
