#pragma once

#include "model/lanes/weft-lane-builder-private.h"
#include "model/weft-contents-private.h"
#include "util/weft-team.h"

G_BEGIN_DECLS

/**
 * WeftVisitor:
 * @ref: the endpoint when it arrives, and its partner when it leaves
 *
 * What matching needs of an endpoint whose lane is with another rank.
 */
typedef struct
{
  guint64 tag;
  WeftTime time;
  WeftTime start;
  WeftEndpointRef ref;
} WeftVisitor;

/**
 * WeftQueue:
 * @party: the lane's process, or for a member of a team of threads the lane itself
 * @rank: of a member in its scope
 * @rows: (nullable) (array length=count): of the lane's endpoints, in order of posting
 * @visitors: (nullable) (array length=count): in place of @rows, if the lane is elsewhere
 *
 * One channel of one lane. The first fields sort it beside those that it has to meet.
 */
typedef struct
{
  WeftScopeId scope;
  WeftLaneId sender;
  WeftLaneId receiver;
  WeftRole role;
  WeftLaneId party;
  WeftLaneId lane;
  guint32 rank;
  guint32 count;
  const guint32 *rows;
  WeftVisitor *visitors;
} WeftQueue;

/* An endpoint, taken from its queue. */
typedef struct
{
  guint64 tag;
  WeftEndpointRef endpoint;
  WeftVisitor *visitor;
} WeftItem;

typedef struct
{
  WeftContents *contents;
  const WeftTeam *team;
  WeftVector link_queues;   /* WeftQueue, of those that this rank matches */
  WeftVector member_queues; /* the same */
  WeftVector absent_queues; /* WeftQueue, of this rank's lanes, that another matches */
  WeftVector meeting_starts;
  guint64 n_disagreements;
  GMutex mutex;
} WeftMatching;

/* Pairs sends with receives and gathers collectives, given the queues of each lane. The partners
 * come from @arena. In a team, each rank counts what it has matched, and the root has all the
 * collectives. Returns how many of those have members that disagree about the operation. */
guint64 _weft_match_endpoints (WeftContents *contents,
                               const WeftQueues *queues,
                               const WeftTeam *team,
                               WeftArena *arena);

void _weft_matching_add_queue (WeftMatching *self, const WeftQueue *queue);
void _weft_matching_merge_queues (const WeftMatching *self,
                                  const WeftQueue *first,
                                  const WeftQueue *end,
                                  WeftVector *items);

/* weft-matching-collectives.c */
void _weft_matching_gather_collectives (WeftMatching *self);

/* weft-matching-visits.c */
guint _weft_matching_get_host (const WeftMatching *self, const WeftQueue *queue);
WeftParcels _weft_matching_exchange_queues (WeftMatching *self);
void _weft_matching_return_partners (WeftMatching *self, const WeftParcels *visits);

static inline const WeftEndpoints *
_weft_matching_get_endpoints (const WeftMatching *self, WeftLaneId lane)
{
  return &_weft_contents_get_lane (self->contents, lane)->events->endpoints;
}

static inline WeftLaneId
_weft_matching_get_process (const WeftMatching *self, WeftLaneId lane)
{
  return _weft_contents_get_lane (self->contents, lane)->info.process;
}

static inline gboolean
_weft_matching_carries_messages (const WeftMatching *self, WeftScopeId scope)
{
  return weft_catalog_get_scope (self->contents->catalog, scope)->kind == WEFT_LINK_MESSAGE;
}

static inline void
_weft_matching_set_partner (const WeftMatching *self, const WeftItem *item, WeftEndpointRef partner)
{
  if (item->visitor != NULL)
    item->visitor->ref = partner;
  else
    _weft_contents_get_lane (self->contents, item->endpoint.lane)->partners[item->endpoint.row] =
        partner;
}

G_END_DECLS
