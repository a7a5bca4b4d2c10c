#pragma once

#include "model/lanes/weft-track.h"

G_BEGIN_DECLS

/* A lane's rows are numbered in 32 bits; the counts of a whole trace have 64. */
#define WEFT_MAX_ROWS (G_MAXUINT32 - 2 * WEFT_TRACK_STRIDE)

/* A set of properties in one lane's columns. 0 is the empty set. */
typedef guint32 WeftEventProperties;

typedef enum
{
  WEFT_LANE_GROUP_PLAIN,   /* a machine, a node, a namespace */
  WEFT_LANE_GROUP_PROCESS, /* its lanes share a clock and their message queues */
} WeftLaneGroupKind;

typedef struct
{
  WeftStringId name;
  WeftLaneGroupKind kind;
  WeftLaneGroupId parent;
  WeftPropertiesId properties;
} WeftLaneGroup;

typedef enum
{
  WEFT_LANE_THREAD,
  WEFT_LANE_DEVICE,
  WEFT_LANE_METRIC, /* holds only counters */
} WeftLaneKind;

/**
 * WeftLaneInfo:
 * @group: its place in the tree, or %WEFT_NONE
 * @detail_of: a lane that has to be expanded to show this one, or %WEFT_NONE
 * @rank: in the MPI world, or %WEFT_NONE
 * @process: the first lane of the same process; the builder fills it in
 * @properties: users can sort the lanes by any of these that is a number
 */
typedef struct
{
  WeftStringId name;
  WeftLaneKind kind;
  WeftLaneGroupId group;
  WeftLaneId detail_of;
  guint32 rank;
  WeftLaneId process;
  WeftPropertiesId properties;
} WeftLaneInfo;

#define WEFT_LANE_INFO_INIT                                                                        \
  {                                                                                                \
    .group = WEFT_NONE, .detail_of = WEFT_NONE, .rank = WEFT_NONE                                  \
  }

/**
 * WeftInstants:
 * @problems: the rows whose category is %WEFT_CATEGORY_PROBLEM
 */
typedef struct
{
  guint32 count;
  guint32 n_problems;
  guint16 categories;
  const WeftTime *times;
  WeftColumn names;
  WeftColumn properties;
  const guint32 *problems;
  const WeftTime *problem_times;
} WeftInstants;

typedef struct
{
  float least;
  float greatest;
} WeftExtremes;

/**
 * WeftSeries:
 * @extremes: of the drawn level in each stride of samples, then in each stride of those
 *
 * The samples of one counter in one lane.
 */
typedef struct
{
  WeftCounterId counter;
  WeftCounterMode mode;
  guint32 count;
  const WeftTime *times;
  const double *values;
  WeftColumn properties;
  const WeftExtremes *extremes;
} WeftSeries;

typedef enum
{
  WEFT_ROLE_SEND,
  WEFT_ROLE_RECEIVE,
  WEFT_ROLE_MEMBER, /* of a collective */
} WeftRole;

/* Peers that are not a lane: whoever has the tag, and a peer that does not exist. */
#define WEFT_PEER_ANY WEFT_NONE
#define WEFT_PEER_NOBODY (WEFT_NONE - 1)

/**
 * WeftChannel:
 * @peer: for a send or a receive, the other side; for a member, its rank in the scope
 *
 * What many endpoints of a lane have in common.
 */
typedef struct
{
  WeftRole role;
  WeftScopeId scope;
  guint32 peer;
} WeftChannel;

/**
 * WeftEndpoints:
 * @times: when a message was sent or received, or a collective was left
 * @channel_rows: each endpoint's row in @channels
 * @tags: for a member, its #WeftOperationId
 * @bytes_received: for a member; its @bytes are those that it sent
 * @lags: from the endpoint to its other moment: forward to where a send completed, back to where
 *   a receive was posted or a collective entered
 * @requests: the id of a nonblocking request plus one, else 0
 * @overtaken: how many of the lane's endpoints came between posting and completing this one
 * @edges: how many edges of the lane's first track came before it
 *
 * A lane's communication events, in order: the ends of links and its parts in collectives.
 */
typedef struct
{
  guint32 count;
  guint32 n_channels;
  const WeftChannel *channels;
  const WeftTime *times;
  WeftGrid grid;
  WeftColumn channel_rows;
  WeftColumn tags;
  WeftColumn bytes;
  WeftColumn bytes_received;
  WeftColumn lags;
  WeftColumn requests;
  WeftColumn overtaken;
  WeftColumn edges;
  WeftColumn properties;
} WeftEndpoints;

/**
 * WeftLane:
 * @range: of its recorded times
 * @set_ends: where each set of properties ends in @keys and @values
 *
 * The events of one lane. This struct is only a directory: the columns that it lists hold no
 * pointers, and refer to each other and to the catalog by number.
 */
typedef struct
{
  guint64 n_records;
  WeftRange range;
  gboolean has_events;
  guint32 n_tracks;
  guint32 n_series;
  const WeftTrack *tracks;
  const WeftSeries *series;
  WeftInstants instants;
  WeftEndpoints endpoints;

  guint32 n_property_sets; /* with the empty one */
  guint64 n_property_rows;
  WeftColumn set_ends;
  WeftColumn keys;
  WeftColumn types;
  WeftColumn values;
} WeftLane;

static inline const WeftChannel *
weft_endpoints_get_channel (const WeftEndpoints *self, guint32 row)
{
  return &self->channels[weft_column_get (&self->channel_rows, row)];
}

/* When a receive was posted or a collective entered. For a send, its own time. */
static inline WeftTime
weft_endpoints_get_start (const WeftEndpoints *self, guint32 row)
{
  if (weft_endpoints_get_channel (self, row)->role == WEFT_ROLE_SEND)
    return self->times[row];
  return self->times[row] - (WeftTime) weft_column_get (&self->lags, row);
}

guint32 weft_lane_get_n_properties (const WeftLane *self, WeftEventProperties set);
WeftProperty
weft_lane_get_property (const WeftLane *self, WeftEventProperties set, guint32 position);
guint32 weft_lane_find_call (const WeftLane *self, guint32 endpoint);

void weft_series_summarize (WeftSeries *self, WeftArena *arena);
gsize weft_series_get_n_extremes (const WeftSeries *self);
double weft_series_get_level (const WeftSeries *self, guint32 row);
WeftExtremes weft_series_get_extremes (const WeftSeries *self, guint32 first, guint32 end);

G_END_DECLS
