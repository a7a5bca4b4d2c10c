#pragma once

#include <glib.h>

G_BEGIN_DECLS

/**
 * WeftTime:
 *
 * Ticks of the trace's axis. Columns hold *recorded* times, as the loader gave them. Everything
 * that a user sees is in *drawn* time, which starts at 0 and comes from the lane's #WeftClock.
 */
typedef gint64 WeftTime;

/* Recorded times stay within this far of 0, so that differences and shifts cannot overflow. */
#define WEFT_TIME_LIMIT (G_MAXINT64 / 4)

typedef struct
{
  WeftTime begin;
  WeftTime end;
} WeftRange;

/* Ids in a #WeftCatalog. For the first three, 0 is the empty string, the empty set and no name. */
typedef guint32 WeftStringId;
typedef guint32 WeftPropertiesId;
typedef guint32 WeftNameId;
typedef guint32 WeftCounterId;
typedef guint32 WeftScopeId;
typedef guint32 WeftOperationId;

/* Numbered from 0 in order of definition, and the same in every snapshot of a load. */
typedef guint32 WeftLaneId;
typedef guint32 WeftLaneGroupId;

/* No lane, no group, no row. */
#define WEFT_NONE G_MAXUINT32

typedef enum
{
  WEFT_REF_NONE,
  WEFT_REF_LANE_GROUP, /* index: the group */
  WEFT_REF_LANE,
  WEFT_REF_SPAN, /* series: the track; index: the edge that enters the span */
  WEFT_REF_INSTANT,
  WEFT_REF_ENDPOINT,    /* stands for its link or collective too */
  WEFT_REF_COMPUTATION, /* what a lane did between two endpoints; index: the later one */
  WEFT_REF_SAMPLE,      /* series: which of the lane's counter series */
  WEFT_REF_MARKER,      /* index: the marker */
  WEFT_REF_GRAPH_GROUP, /* index: the group */
  WEFT_REF_GRAPH,
  WEFT_REF_NODE, /* index: its row in the graph, as for the next two */
  WEFT_REF_EDGE,
  WEFT_REF_BLOCK,
  WEFT_REF_CALL, /* owner: one of the trace's profiles; series: its part; index: its node */
} WeftRefKind;

/**
 * WeftRef:
 * @owner: the lane or the graph that holds the thing, where one does
 *
 * Names one thing in a trace. Views hold these, never pointers. Unused fields are 0.
 */
typedef struct
{
  WeftRefKind kind;
  guint32 owner;
  guint32 series;
  guint32 index;
} WeftRef;

static inline gboolean
weft_ref_equal (WeftRef a, WeftRef b)
{
  return a.kind == b.kind && a.owner == b.owner && a.series == b.series && a.index == b.index;
}

G_END_DECLS
