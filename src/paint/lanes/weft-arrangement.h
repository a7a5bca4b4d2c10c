#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_LANE_TOGGLED = 1 << 0, /* see weft_arrangement_expand() */
  WEFT_LANE_HIDDEN = 1 << 1,
  WEFT_LANE_PINNED = 1 << 2,
} WeftLaneFlags;

typedef enum
{
  WEFT_SORT_DEFINITION, /* the only order that shows the tree */
  WEFT_SORT_NAME,
  WEFT_SORT_CATEGORY, /* most time first; the key is a #WeftCategory */
  WEFT_SORT_PROPERTY, /* greatest first; the key is a #WeftStringId */
} WeftSortKind;

typedef struct
{
  WeftSortKind kind;
  guint32 key;
} WeftSort;

/**
 * WeftArrangement:
 * @lane_flags: #WeftLaneFlags by lane; it may be shorter than the trace
 * @toggled_groups: by group, whether the user has folded it, or unfolded one that starts folded
 * @shows_counters: under every lane, and not only under those that are expanded
 * @has_only_lanes: no call stacks and no counters, as in the Logical view
 * @kept_lanes: (nullable): by lane, whether a filter keeps it
 * @clusters: (nullable): a number for each lane, to group by in place of the tree
 *
 * How the user wants the lanes. It holds only ids, so it outlasts the snapshots of a load.
 */
typedef struct
{
  GArray *lane_flags;
  GArray *toggled_groups;
  WeftSort sort;
  gboolean shows_counters;
  gboolean has_only_lanes;
  const guint8 *kept_lanes;
  const guint32 *clusters;
} WeftArrangement;

static inline gboolean
weft_lane_has_only_counters (const WeftLane *self)
{
  return self->n_series > 0 && self->n_tracks == 0 && self->endpoints.count == 0;
}

void weft_arrangement_init (WeftArrangement *self);
void weft_arrangement_clear (WeftArrangement *self);

WeftLaneFlags weft_arrangement_get_flags (const WeftArrangement *self, WeftLaneId lane);
void weft_arrangement_set_flag (WeftArrangement *self,
                                WeftLaneId lane,
                                WeftLaneFlags flag,
                                gboolean value);
gboolean
weft_arrangement_is_expanded (const WeftArrangement *self, WeftTrace *trace, WeftLaneId lane);
void weft_arrangement_expand (WeftArrangement *self,
                              WeftTrace *trace,
                              WeftLaneId lane,
                              gboolean is_expanded);
void weft_arrangement_expand_all (WeftArrangement *self, WeftTrace *trace, gboolean is_expanded);
gboolean weft_arrangement_is_folded (const WeftArrangement *self, guint32 group);
void weft_arrangement_toggle_group (WeftArrangement *self, guint32 group);
void weft_arrangement_fold_all (WeftArrangement *self, WeftTrace *trace, gboolean is_folded);

GArray *weft_arrangement_dup_order (const WeftArrangement *self, WeftTrace *trace);
GArray *weft_list_sorts (WeftTrace *trace);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftArrangement, weft_arrangement_clear)

G_END_DECLS
