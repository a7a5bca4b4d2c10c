#pragma once

#include "paint/lanes/weft-arrangement.h"

G_BEGIN_DECLS

/* Rows of an expanded call stack. Whatever is deeper shows in the lane's own row. */
#define WEFT_MAX_LEVELS 128

typedef enum
{
  WEFT_ROW_GROUP,   /* a heading; when it is folded, the sum of its lanes */
  WEFT_ROW_CLUSTER, /* the same, for lanes that behave alike */
  WEFT_ROW_LANE,    /* the innermost spans of the first track, instants and links */
  WEFT_ROW_TRACK,   /* the innermost spans of a further track */
  WEFT_ROW_LEVEL,   /* the spans at one depth of a track */
  WEFT_ROW_COUNTER,
} WeftRowKind;

typedef enum
{
  WEFT_EXPANDER_NONE,
  WEFT_EXPANDER_CLOSED,
  WEFT_EXPANDER_OPEN,
} WeftExpander;

/**
 * WeftRow:
 * @owner: the lane, or the group or cluster
 * @series: the track or the counter series; for a heading, how many lanes it has
 * @top: in units of the viewport's row height, like @height
 * @first_member: with @n_members, the part of the rows' members that it shows: the lane itself,
 *   and any lanes that are folded into it
 * @has_short_label: the heading above it names its process
 */
typedef struct
{
  WeftRowKind kind;
  guint32 owner;
  guint32 series;
  guint32 top;
  guint32 first_member;
  guint32 n_members;
  guint16 level;
  guint8 height;
  guint8 indent;
  guint8 expander;
  guint8 has_short_label;
} WeftRow;

/**
 * WeftRowList:
 * @n_pinned: the first rows, which do not scroll
 * @row_of_lane: the row that shows each lane, or %WEFT_NONE
 *
 * An arrangement worked out for one trace. It does not change, so threads can share it.
 */
typedef struct
{
  WeftRow *rows;
  guint32 count;
  guint32 n_pinned;
  guint32 height;
  guint32 pinned_height;
  guint32 n_hidden;
  guint32 n_members;
  WeftLaneId *members;
  guint32 *row_of_lane;
} WeftRowList;

WeftRowList *weft_row_list_new (WeftTrace *trace, const WeftArrangement *arrangement);
WeftRowList *weft_row_list_new_folded (guint n_lanes);
WeftRowList *weft_row_list_ref (WeftRowList *self);
void weft_row_list_unref (WeftRowList *self);

guint32 weft_row_list_find_at (const WeftRowList *self, double position);
guint32 weft_row_list_find (const WeftRowList *self,
                            WeftRowKind kind,
                            WeftLaneId lane,
                            guint32 series,
                            guint level);
char *weft_row_list_dup_label (const WeftRowList *self, WeftTrace *trace, guint32 row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftRowList, weft_row_list_unref)

G_END_DECLS
