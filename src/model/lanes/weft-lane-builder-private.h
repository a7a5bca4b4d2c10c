#pragma once

#include "model/lanes/weft-track-builder.h"
#include "util/weft-id-map.h"

G_BEGIN_DECLS

/* What a lane builder had to put right. */
typedef enum
{
  WEFT_ODDITY_TIME_REVERSED,
  WEFT_ODDITY_STRAY_LEAVE,
  WEFT_ODDITY_CUT_SHORT,
  WEFT_ODDITY_LEFT_OPEN,
  WEFT_ODDITY_OPEN_REQUEST,
  WEFT_N_ODDITIES,
} WeftOddity;

/**
 * WeftQueues:
 * @arena: where the other two are to come from
 * @rows: a lane's endpoints by channel, each channel in order of posting
 * @ends: where each channel ends in @rows
 *
 * Needed only until the endpoints are matched.
 */
typedef struct
{
  WeftArena *arena;
  guint32 *rows;
  guint32 *ends;
} WeftQueues;

typedef struct
{
  WeftVector rows;
  WeftVector channels;
  WeftIdMap channel_rows;

  WeftVector postings;
  WeftVector free_postings;
  WeftIdMap posting_rows; /* by request */
  WeftIdMap send_rows;    /* by request */
  guint32 sequence;
  gboolean is_out_of_order;
} WeftEndpointBuilder;

#define WEFT_RECENT_SETS 64

struct _WeftLaneBuilder
{
  WeftCatalog *catalog;
  WeftLaneId lane;
  guint64 n_records;
  WeftRange range;
  WeftTime last_edge;
  guint64 oddities[WEFT_N_ODDITIES];

  WeftTrackBuilder calls;
  WeftVector loose_spans;
  WeftVector instants;
  WeftVector series;
  WeftIdMap series_rows; /* by counter */
  WeftEndpointBuilder endpoints;

  WeftVector properties;
  WeftVector set_ends;
  WeftEventProperties recent_sets[WEFT_RECENT_SETS];

  WeftArena *scratch; /* holds the columns on their way to a file */
};

WeftLaneBuilder *_weft_lane_builder_new (WeftCatalog *catalog);
void _weft_lane_builder_free (WeftLaneBuilder *self);
void _weft_lane_builder_start (WeftLaneBuilder *self, WeftLaneId lane);
const WeftLane *
_weft_lane_builder_finish (WeftLaneBuilder *self, WeftArena *arena, WeftQueues *queues);

void _weft_lane_builder_drop_postings (WeftLaneBuilder *self);
void _weft_endpoint_builder_finish (WeftEndpointBuilder *self,
                                    WeftArena *arena,
                                    WeftLane *lane,
                                    WeftQueues *queues);
void _weft_endpoint_builder_clear (WeftEndpointBuilder *self);

static inline void
_weft_range_include (WeftRange *range, WeftTime time)
{
  range->begin = MIN (range->begin, time);
  range->end = MAX (range->end, time);
}

G_END_DECLS
