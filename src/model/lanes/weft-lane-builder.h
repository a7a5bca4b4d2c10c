#pragma once

#include "model/lanes/weft-lane.h"

G_BEGIN_DECLS

/**
 * WeftLaneBuilder:
 *
 * Takes the events of one lane, from one thread at a time. Enters and leaves come in order; a time
 * that runs backwards is clamped and reported. Everything else may come in any order, and is
 * sorted, keeping the order of equal times. Times are within %WEFT_TIME_LIMIT of 0.
 */
typedef struct _WeftLaneBuilder WeftLaneBuilder;

typedef enum
{
  WEFT_SPAN_NESTED, /* on the lane's call stack, if it nests there */
  WEFT_SPAN_ASIDE,  /* beside it, like an asynchronous operation */
} WeftSpanPlace;

/**
 * WeftLinkEnd:
 * @peer: any lane of the other process, %WEFT_PEER_ANY or %WEFT_PEER_NOBODY
 * @request: counts only if @has_request
 *
 * The k-th send meets the k-th receive with the same scope, processes and tag. Where both sides say
 * %WEFT_PEER_ANY the processes do not matter, so the tag serves as the id of the link.
 */
typedef struct
{
  WeftTime time;
  WeftScopeId scope;
  WeftLaneId peer;
  guint64 tag;
  guint64 bytes;
  guint64 request;
  gboolean has_request;
  WeftEventProperties properties;
} WeftLinkEnd;

/**
 * WeftMember:
 * @range: from entering the collective to leaving it; with a request, it begins at the posting
 * @rank: in the scope; it orders a scan
 *
 * The k-th call of each member in a scope is one collective. In a scope of %WEFT_LINK_MESSAGE the
 * members are processes, and in any other they are lanes.
 */
typedef struct
{
  WeftRange range;
  WeftScopeId scope;
  WeftOperationId operation;
  guint32 rank;
  guint64 bytes_sent;
  guint64 bytes_received;
  guint64 request;
  gboolean has_request;
  WeftEventProperties properties;
} WeftMember;

WeftEventProperties weft_lane_builder_add_properties (WeftLaneBuilder *self,
                                                      const WeftProperty *properties,
                                                      guint count);

void weft_lane_builder_enter (WeftLaneBuilder *self,
                              WeftTime time,
                              WeftNameId name,
                              WeftEventProperties properties);
/* @name may be 0, to leave the innermost span whatever it is. */
void weft_lane_builder_leave (WeftLaneBuilder *self,
                              WeftTime time,
                              WeftNameId name,
                              WeftEventProperties properties);
guint weft_lane_builder_get_depth (WeftLaneBuilder *self);

void weft_lane_builder_add_span (WeftLaneBuilder *self,
                                 WeftRange range,
                                 WeftNameId name,
                                 WeftSpanPlace place,
                                 WeftEventProperties properties);
void weft_lane_builder_add_instant (WeftLaneBuilder *self,
                                    WeftTime time,
                                    WeftNameId name,
                                    WeftEventProperties properties);
void weft_lane_builder_add_sample (WeftLaneBuilder *self,
                                   WeftTime time,
                                   WeftCounterId counter,
                                   double value,
                                   WeftEventProperties properties);

void weft_lane_builder_send (WeftLaneBuilder *self, const WeftLinkEnd *send);
void weft_lane_builder_receive (WeftLaneBuilder *self, const WeftLinkEnd *receive);
/* Both ends of a link at once. @tag must be the only one of its value in @scope. */
void weft_lane_builder_link (WeftLaneBuilder *self,
                             WeftTime sent,
                             WeftLaneBuilder *receiver,
                             WeftTime received,
                             WeftScopeId scope,
                             guint64 tag);
void weft_lane_builder_add_member (WeftLaneBuilder *self, const WeftMember *member);

/* A nonblocking receive or collective queues where it was posted. A posting that nothing
 * completes, or one with properties, is also shown as an instant called @name. */
void weft_lane_builder_post_request (WeftLaneBuilder *self,
                                     WeftTime time,
                                     guint64 request,
                                     WeftNameId name,
                                     WeftEventProperties properties);
/* Returns %FALSE if no send has @request, so that the loader can keep the record as an instant. */
gboolean weft_lane_builder_complete_send (WeftLaneBuilder *self, WeftTime time, guint64 request);
void weft_lane_builder_cancel_request (WeftLaneBuilder *self, guint64 request);

/* Records are counted as the format counts them, whatever they became. */
void weft_lane_builder_count_records (WeftLaneBuilder *self, guint64 count);
/* For the time of a record that became no event. Open spans end at the lane's last time. */
void weft_lane_builder_include_time (WeftLaneBuilder *self, WeftTime time);

G_END_DECLS
