#pragma once

#include "model/lanes/weft-grid.h"
#include "model/weft-catalog.h"

G_BEGIN_DECLS

/* Edges from one checkpoint to the next. */
#define WEFT_TRACK_STRIDE 16

/**
 * WeftTrack:
 * @words: for each edge, whether it enters a span, and the innermost name after it
 * @properties: for each edge, a set in the lane's property columns
 * @categories: a bit for each category that occurs
 *
 * Properly nested spans, stored as the *edges* where one is entered or left. A span is known by
 * the edge that enters it. The edges are both a flat picture of the innermost calls and, read as
 * balanced parentheses, the call tree: two summaries answer each kind of question in O(log n).
 */
typedef struct
{
  guint32 n_edges;
  guint32 max_depth;
  const WeftTime *times;
  const guint32 *words;
  WeftColumn properties;

  /* At each checkpoint: its time, the depth before it, and the time so far in each category. */
  guint16 categories;
  const WeftTime *checkpoint_times;
  WeftColumn checkpoint_depths;
  const WeftTime *checkpoint_sums;

  /* The least depth in each stride, then in each stride of those, and so on up. */
  WeftColumn least_depths;

  /* For a long track: the time so far in each category, at the start of each cell and at the end.
   */
  WeftGrid grid;
  const WeftTime *grid_sums;
} WeftTrack;

/* Time in each category. %WEFT_CATEGORY_NONE is not counted. */
typedef struct
{
  WeftTime of[WEFT_N_CATEGORIES];
} WeftShares;

static inline guint32
weft_track_make_word (WeftNameId innermost, gboolean enters)
{
  return innermost << 1 | enters;
}

static inline gboolean
weft_track_enters (const WeftTrack *self, guint32 edge)
{
  return self->words[edge] & 1;
}

/* The innermost name from this edge to the next, or 0 between spans. */
static inline WeftNameId
weft_track_get_name (const WeftTrack *self, guint32 edge)
{
  return self->words[edge] >> 1;
}

/* Among the first @n_edges. */
static inline guint32
weft_track_count_checkpoints (guint32 n_edges)
{
  return (n_edges + WEFT_TRACK_STRIDE - 1) / WEFT_TRACK_STRIDE;
}

gsize weft_track_get_n_least_depths (const WeftTrack *self);
void weft_track_summarize (WeftTrack *self, WeftArena *arena);

guint32 weft_track_get_depth (const WeftTrack *self, guint32 edge);
guint32 weft_track_find_end (const WeftTrack *self, guint32 span);
guint32 weft_track_find_open_span (const WeftTrack *self, guint32 edge, guint32 depth);
guint32 weft_track_find_innermost (const WeftTrack *self, guint32 edge);
guint32 weft_track_find_parent (const WeftTrack *self, guint32 span);
guint32 weft_track_find_at (const WeftTrack *self, WeftTime time);
WeftTime weft_track_get_self_time (const WeftTrack *self, guint32 span);
void weft_track_sum_before (const WeftTrack *self, WeftTime time, WeftShares *shares);
WeftTime
weft_track_sum_near (const WeftTrack *self, WeftTime time, guint32 *n_edges, WeftShares *shares);
guint32 weft_track_sum_from_checkpoint (const WeftTrack *self,
                                        guint32 n_checkpoints_before,
                                        WeftTime time,
                                        WeftShares *shares);

G_END_DECLS
